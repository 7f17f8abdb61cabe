//! `hotdice turn`

use std::path::PathBuf;

use super::Console;
use super::options::{self, Changes, Printing, RULES_HELP, Saving};
use crate::error::Result;
use crate::files::folder::Folder;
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
        let folder = self.saving.prepare(&options::file_names(tables, charts))?;
        let report = TurnReport::new(&rules, console)?;
        if let Some(folder) = folder {
            save(&report, charts, &folder)?;
            options::tell_saved(&folder, "tables and charts", console);
        }
        self.printing.answer(&report.answer(), console)
    }
}

pub(super) fn save(report: &TurnReport, chart_stems: &[&str], folder: &Folder) -> Result<()> {
    report.tables().iter().try_for_each(|table| options::save_table(folder, table))?;
    chart_stems
        .iter()
        .zip(report.charts())
        .try_for_each(|(stem, chart)| options::save_chart(folder, stem, &chart))
}
