//! `hotdice turn`

use std::path::PathBuf;

use super::Console;
use super::layout::InventoryLayout;
use super::options::{Changes, Printing, RULES_HELP};
use super::saving::{self, Saving};
use crate::error::Result;

use crate::report::turn::TurnReport;

/// Solve a turn: when to bank, what it scores, and what simpler habits cost
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hotdice turn farkle
  hotdice turn zilch --set turn.min_bank=500 --out zilch-turn
  hotdice turn kcd --hand best-hand.toml")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: PathBuf,
    /// Play with these dice: [[die]] entries or an inventory table, or `fair`
    #[arg(long, value_name = "FILE")]
    hand: Option<PathBuf>,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    layout: InventoryLayout,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let rules = self.changes.load(&self.rules, console)?;
        let rules = self.layout.with_hand(&rules, self.hand.as_deref(), console)?;
        let (tables, charts) = TurnReport::stems(&rules);
        let folder = self.saving.prepare(&saving::names(tables, charts), console)?;
        let report = TurnReport::new(&rules, console)?;
        if let Some(folder) = folder {
            saving::tables_and_charts(&folder, &report.tables(), &report.charts())?;
            saving::tell(&folder, "tables and charts", console);
        }
        self.printing.note(report.past_the_goal(), console);
        self.printing.answer(&report.answer(), console)
    }
}
