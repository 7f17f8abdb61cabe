//! `hotdice balance`

use std::path::PathBuf;

use itertools::Itertools;
use rayon::prelude::*;

use super::Console;
use super::options::{Changes, Engines, Printing, RULES_HELP};
use super::saving::{self, Saving};
use crate::balance::safe_ranges::safe_ranges;
use crate::balance::worth::worths;
use crate::error::Result;
use crate::progress::Progress;
use crate::report::balance::worth::{CHART, TABLES, WorthReport};

/// Say what each combination is worth, and how far each param can move before an engine breaks
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hotdice balance greed
  hotdice balance greed-straight --engine greedy --out straights")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: PathBuf,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    engines: Engines,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    saving: Saving,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let rules = self.changes.load(&self.rules, console)?;
        let folder = self.saving.prepare(&saving::names_with_page(&TABLES, &[CHART]), console)?;
        let (figures, worths) = worths(&rules, console)?;
        let searches =
            (0..rules.file.params.len()).cartesian_product(self.engines.of(&rules)).collect_vec();
        console.begin("Searching safe ranges", searches.len() as u64);
        let ranges = searches
            .into_par_iter()
            .with_max_len(1)
            .map(|(param, engine)| safe_ranges(&rules, param, engine));
        let ranges: Vec<_> = ranges.inspect(|_| console.advance(1)).collect();
        let report =
            WorthReport { rules: &rules, figures, worths, ranges: ranges.into_iter().collect() };
        if let Some(folder) = folder {
            saving::tables_and_charts(&folder, &report.tables(), &[report.chart()])?;
            saving::page(&folder, &report.page(), console)?;
        }
        self.printing.answer(&report.answer(), console)
    }
}
