//! `hotdice analyze`

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use itertools::Itertools;

use super::Console;
use super::options::{Changes, Engines, Printing, RULES_HELP};
use super::saving::{self, Saving};
use crate::analysis::Analysis;
use crate::error::Result;
use crate::files::folder::Folder;
use crate::report::analysis::AnalysisReport;
use crate::report::throw::{CHARTS, TableName, ThrowReport};
use crate::report::turn::TurnReport;

/// Score every roll; write a report page, tables and charts, and say what they show
#[derive(clap::Args)]
#[command(mut_arg("out", |out| out.help("Write files to this folder [default: reports/<rules>]")))]
#[command(after_help = "\
Examples:
  hotdice analyze
  hotdice analyze farkle --set straight=2000 --out farkle-2000
  hotdice analyze house.toml --dice 8 --engine greedy")]
pub(super) struct Args {
    #[arg(default_value = "greed", help = RULES_HELP)]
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

        let tables = TableName::value_variants();
        let stems = tables.iter().map(|it| it.as_str()).collect_vec();
        let mut files = saving::names_with_page(&stems, &CHARTS);
        let (turn_tables, turn_charts) = TurnReport::STEMS;
        let turn_files = saving::names(turn_tables, turn_charts);
        let needed = [&files[..], if rules.turn.is_some() { &turn_files } else { &[] }].concat();
        let out = self.saving.out.clone().unwrap_or_else(|| default_folder(&self.rules));
        let folder = Folder::prepare(&out, &needed, self.saving.access(console))?;

        let analysis = Analysis::reporting(&rules, console)?;
        let throw = ThrowReport::new(&analysis, &self.engines.of(&rules), console)?;
        let tables = tables.iter().map(|name| throw.table(*name)).collect_vec();
        saving::tables_and_charts(&folder, &tables, &throw.charts())?;
        let turn = rules.turn.map(|_| TurnReport::new(&rules, console));
        let report = AnalysisReport { rules: &rules, throw: &throw, turn };
        match report.solved_turn() {
            Some(turn) => {
                saving::tables_and_charts(&folder, &turn.tables(), &turn.charts())?;
                files.extend(turn_files);
            }
            None if rules.turn.is_some() => {
                turn_files.iter().try_for_each(|name| folder.remove(name))?
            }
            None => {}
        }
        saving::page(&folder, &report.page(&files), console)?;
        self.printing.answer(&report.answer(&files), console)
    }
}

/// Named after the preset or the file, never after anything inside it.
fn default_folder(rules: &Path) -> PathBuf {
    let stem = rules.file_stem().filter(|stem| *stem != "." && *stem != "..");
    Path::new("reports").join(stem.unwrap_or("rules".as_ref()))
}
