//! `hotdice simulate`

use std::path::PathBuf;

use hotdice::{Question, SimulateOptions, Strategy};

use super::layout::InventoryLayout;
use super::options::{Changes, Printing, RULES_HELP};
use super::saving::Saving;
use super::solving::Solving;
use super::{Console, Result};

/// Play seeded games between named strategies
#[derive(clap::Args)]
#[command(after_help = "\
Strategies:
  optimal      Plays to win; needs two players
  max-points   The turn strategy that scores most; on a card, the best mean final score
  greedy       With re-rolls or a card: the most points each turn, into the box that pays most
  keep-most    Always keeps the most points, and banks when that scores most
  bank-at:N    Always keeps the most points, and banks from N
In a race, all but optimal also bank on reaching the goal, and in a last turn play for the lead.

Examples:
  hotdice simulate farkle-simple --player optimal --player bank-at:350
  hotdice simulate yahtzee --player max-points --player greedy
  hotdice simulate pig --player max-points --games 1000000 --seed 7")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: PathBuf,
    /// A player's strategy, once for each of 1 to 8 players, in playing order
    #[arg(long, value_name = "STRATEGY", required = true)]
    player: Vec<Strategy>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The same seed gives the same games, on any number of threads
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Give every player these dice: [[die]] entries or an inventory table, or `fair`
    #[arg(long, value_name = "FILE")]
    hand: Option<PathBuf>,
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
        let options = SimulateOptions::default()
            .players(self.player)
            .games(self.games)
            .seed(self.seed)
            .hand(self.layout.hand(self.hand, &rules, console)?);
        let folder = self.saving.prepare(Question::Simulate, console)?;
        let result = hotdice::simulate(&rules, &options, &self.solving.context(console))?;
        folder.save(&result, console)?;
        self.printing.print(&result, console)
    }
}
