//! `hotdice game`

use std::path::PathBuf;

use hotdice::{GameOptions, InventoryLayout, Question};

use super::hand::read_hand;
use super::options::{Changes, Printing, RULES_HELP};
use super::saving::Saving;
use super::solving::Solving;
use super::{Console, Result};

/// Solve the whole game: the first player's edge in a race, or the best play on a card
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hotdice game farkle-simple
  hotdice game pig --full --out pig-game
  hotdice game yahtzee --full
  hotdice game generala --target 200 --out generala-targets
  hotdice game zilch --set game.goal=5000
  hotdice game kcd --hand best-hand.toml --versus fair")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: PathBuf,
    #[command(flatten)]
    options: GameOptions,
    /// Give the first player these dice: [[die]] entries or an inventory table, or `fair`
    #[arg(long, value_name = "FILE")]
    hand: Option<PathBuf>,
    /// Give the second player these dice, and find each side's chance [default: the same dice]
    #[arg(long, value_name = "FILE")]
    versus: Option<PathBuf>,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    solving: Solving,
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
            .versus(read_hand(self.versus, &self.layout, &rules, console)?)
            .win_chances(self.saving.out.is_some());
        let folder = self.saving.prepare(Question::Game(&rules), &[&rules], console)?;
        let result = hotdice::game(&rules, &options, &self.solving.context(console))?;
        folder.save(&result, console)?;
        self.printing.print(&result, console)
    }
}
