//! `hotdice loadout`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use hotdice::{LoadoutOptions, Question, RankBy};

use super::layout::InventoryLayout;
use super::options::{Changes, Printing, RULES_HELP};
use super::saving::Saving;
use super::solving::limits;
use super::{Console, Result};

/// Find the best hands from the dice that you own
#[derive(clap::Args)]
#[command(after_help = "\
The inventory is [[die]] entries, or a table such as:
  die,w1,w2,w3,w4,w5,w6,count,wild
  Loaded die,10,1,1,1,1,1,2,
  Joker die,1,1,1,1,1,1,1,1
where `wild` is the face that shows a joker.

Examples:
  hotdice loadout kcd --inventory dice.csv
  hotdice loadout kcd --inventory dice.toml --by throw --top 25 --fair")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: PathBuf,
    /// The dice owned
    #[arg(long, value_name = "FILE")]
    inventory: PathBuf,
    /// What to rank by [default: card or game if the rules have one, else turn]
    #[arg(long)]
    by: Option<RankBy>,
    /// How many hands to list
    #[arg(long, value_name = "N", default_value = "10")]
    top: NonZeroUsize,
    /// Allow any number of fair dice, not only as many as the inventory lacks
    #[arg(long)]
    fair: bool,
    /// Rank only this many likely hands, which is quicker but may miss the best
    #[arg(long, value_name = "N")]
    shortlist: Option<NonZeroUsize>,
    /// Solve a game or a card even if it is past the limits on memory and work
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
        let inventory = self.layout.read(&self.inventory, &rules, console)?;
        let folder = self.saving.prepare(Question::Loadout, &[&rules], console)?;
        let options = LoadoutOptions::default()
            .by(self.by)
            .top(self.top.get())
            .fair(self.fair)
            .shortlist(self.shortlist.map(NonZeroUsize::get));
        let context = console.context.clone().limits(limits(self.no_limit));
        let result = hotdice::loadout(&rules, &inventory, &options, &context)?;
        folder.save(&result, console)?;
        self.printing.print(&result, console)
    }
}
