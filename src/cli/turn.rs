//! `hotdice turn`

use std::path::PathBuf;

use super::Console;
use super::options::{Changes, Printing, RULES_HELP};
use super::saving::{self, Saving};
use crate::error::Result;

use crate::report::turn::TurnReport;

/// Solve a turn: when to bank, what it scores, and what simpler habits cost
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hotdice turn farkle
  hotdice turn zilch --set turn.min_bank=500 --out zilch-turn")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: PathBuf,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    saving: Saving,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let rules = self.changes.load(&self.rules, console)?;
        let (tables, charts) = TurnReport::stems(&rules);
        let folder = self.saving.prepare(&saving::names(tables, charts))?;
        let report = TurnReport::new(&rules, console)?;
        if let Some(folder) = folder {
            saving::tables_and_charts(&folder, &report.tables(), &report.charts())?;
            saving::tell(&folder, "tables and charts", console);
        }
        self.printing.answer(&report.answer(), console)
    }
}
