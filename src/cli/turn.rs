//! `hotdice turn`

use std::path::PathBuf;

use hotdice::{InventoryLayout, Question, TurnOptions};

use super::hand::read_hand;
use super::options::{Changes, Printing, RULES_HELP};
use super::saving::Saving;
use super::solving::limits;
use super::{Console, Result};

const OUT_HELP: &str =
    "Write tables, charts, a cheat sheet to print and a strategy file for apps to this folder";

/// Solve a turn: what it scores, and when to bank or what re-rolls can reach
#[derive(clap::Args)]
#[command(mut_arg("out", |out| out.help(OUT_HELP)))]
#[command(after_help = "\
Examples:
  hotdice turn farkle
  hotdice turn farkle --target 1000
  hotdice turn farkle --player bank-at:300,250,450,1050,3100,never --player keep-most:mistakes=10%
  hotdice turn yahtzee --target 50 --fractions
  hotdice turn zilch --set turn.min_bank=500 --out zilch-turn
  hotdice turn kcd --hand best-hand.toml")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: PathBuf,
    #[command(flatten)]
    options: TurnOptions,
    /// Play with these dice: [[die]] entries or an inventory table, or `fair`
    #[arg(long, value_name = "FILE")]
    hand: Option<PathBuf>,
    /// Solve a turn with triggers even if it is past the limits on its size
    #[arg(long)]
    no_limit: bool,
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
        let options = self
            .options
            .hand(read_hand(self.hand, &self.layout, &rules, console)?)
            .cheat_sheet(self.saving.out.is_some())
            .strategy_file(self.saving.out.is_some());
        let folder = self.saving.prepare(Question::Turn(&rules), &[&rules], console)?;
        let context = console.context.clone().limits(limits(self.no_limit));
        let result = hotdice::turn(&rules, &options, &context)?;
        folder.save(&result, console)?;
        self.printing.print(&result, console)
    }
}
