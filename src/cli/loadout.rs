//! `hotdice loadout`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::Console;
use super::layout::InventoryLayout;
use super::options::{Changes, Printing, RULES_HELP};
use super::saving::{self, Saving};
use crate::balance::loadout::{Request, loadout};
use crate::error::Result;
use crate::report::balance::loadout as report;

const BEST_HAND: &str = "best-hand.toml";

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
    /// What to rank by
    #[arg(long, default_value = "turn")]
    by: Measure,
    /// How many hands to list
    #[arg(long, value_name = "N", default_value = "10")]
    top: NonZeroUsize,
    /// Allow any number of fair dice, not only as many as the inventory lacks
    #[arg(long)]
    fair: bool,
    /// Rank this many of the best hands by throw by their turn [default: all up to 1,500, else 200]
    #[arg(long, value_name = "N")]
    shortlist: Option<NonZeroUsize>,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    layout: InventoryLayout,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Measure {
    /// The mean score of one throw
    Throw,
    /// The expected points of the best turn
    Turn,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let rules = self.changes.load(&self.rules, console)?;
        let inventory = self.layout.read(&self.inventory, &rules, console)?;
        if !rules.file.dice.is_empty() {
            console.note("the inventory takes the place of the dice that the rule file lists");
        }
        let rules = rules.with_dice(&[])?;
        let folder = self.saving.prepare(
            &[saving::names(&[report::TABLE], &[]), vec![BEST_HAND.into()]].concat(),
            console,
        )?;
        let request = Request {
            by_turn: self.by == Measure::Turn,
            top: self.top.get(),
            fair: self.fair,
            shortlist: self.shortlist.map(NonZeroUsize::get),
        };
        let loadout = loadout(&rules, &inventory, &request, console)?;
        let method = report::method(&rules, &loadout, request.by_turn);
        if self.printing.is_for_programs() {
            console.tell(&method);
        }
        let answer = report::answer(&loadout, method);
        if let Some((folder, best)) = folder.zip(loadout.best.as_ref()) {
            saving::table(&folder, &answer.csv)?;
            folder.write(BEST_HAND, |out| out.write_all(report::as_toml(best).as_bytes()))?;
            saving::tell(&folder, "the ranking and the best hand", console);
        }
        self.printing.answer(&answer, console)
    }
}
