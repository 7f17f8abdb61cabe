//! `hotdice simulate`

use std::path::PathBuf;

use hotdice::{InventoryLayout, Question, SimulateOptions};

use super::hand::read_hand;
use super::options::{Changes, Printing, RULES_HELP};
use super::program::BotCommand;
use super::saving::Saving;
use super::solving::Solving;
use super::{Console, Result};

/// Play seeded games between named strategies: who wins, how long it takes and how close it is
#[derive(clap::Args)]
#[command(group = seated())]
#[command(after_help = "\
Strategies:
  optimal         Plays to win, as `hotdice advise` does; needs two players or more
  against-leader  Plays a race to win, as if the best of the others were the only opponent
  max-points      The turn strategy that scores most; on a card, the best mean final score
  greedy          With re-rolls or a card: the most points each turn, into the box that pays most
  keep-most       Always keeps the most points, and banks when that scores most
  bank-at:N       Always keeps the most points, and banks from N
  bank-at:A,B…    The same with a total, or `never`, for each number of dice left, from 1 die up
  random          Takes each legal option as often as any other
  wins:40%        Makes small mistakes, and wins this share against optimal; on a card, scores:90%
  bot             The program after --, which answers as it does for `hotdice grade`
In a race, those that play for points bank on reaching the goal, and in a last turn play for the lead.
Add :mistakes=10% to any strategy, and it takes another option in so many of its decisions.

Examples:
  hotdice simulate farkle --players 4 --even-seats --out farkle-4
  hotdice simulate farkle --player max-points --player keep-most:mistakes=10%
  hotdice simulate farkle-simple --player optimal --player bank-at:350
  hotdice simulate yahtzee --player max-points --player greedy
  hotdice simulate pig --player max-points --games 1000000 --seed 7
  hotdice simulate pig --players 2 --set game.goal=30 --show
  hotdice simulate farkle --player bot --player optimal --games 1000 -- python3 bot.py")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: PathBuf,
    #[command(flatten)]
    options: SimulateOptions,
    /// Give every player these dice: [[die]] entries or an inventory table, or `fair`
    #[arg(long, value_name = "FILE")]
    hand: Option<PathBuf>,
    #[command(flatten)]
    bot: BotCommand,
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

/// Unlike `compare` and `sweep`, it has nothing to say unless someone plays.
fn seated() -> clap::ArgGroup {
    clap::ArgGroup::new("seated").args(["player", "players"]).multiple(true).required(true)
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let rules = self.changes.load(&self.rules, console)?;
        let options = self.options.hand(read_hand(self.hand, &self.layout, &rules, console)?);
        let folder = self.saving.prepare(Question::Simulate, &[&rules], console)?;
        let (bots, context) = (Vec::from_iter(self.bot.bot()?), self.solving.context(console));
        let result = hotdice::simulate_with_bots(&rules, bots, &options, &context)?;
        folder.save(&result, console)?;
        self.printing.print(&result, console)
    }
}
