//! `hotdice turn`

use std::path::PathBuf;

use hotdice::{Question, TurnOptions};

use super::layout::InventoryLayout;
use super::options::{Changes, Printing, RULES_HELP};
use super::saving::Saving;
use super::{Console, Result};

/// Solve a turn: what it scores, and when to bank or what re-rolls can reach
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hotdice turn farkle
  hotdice turn yahtzee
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
        let options = TurnOptions::default().hand(self.layout.hand(self.hand, &rules, console)?);
        let folder = self.saving.prepare(Question::Turn(&rules), console)?;
        let result = hotdice::turn(&rules, &options, &console.context)?;
        folder.save(&result, console)?;
        self.printing.print(&result, console)
    }
}
