//! `hotdice loadout`

use std::path::PathBuf;

use hotdice::{Inventory, InventoryLayout, LoadoutOptions, Question};

use super::options::{Changes, Printing, RULES_HELP};
use super::saving::Saving;
use super::solving::limits;
use super::{Console, Failure, Result};

/// Find the best hands from the dice that you own, and the best badge
#[derive(clap::Args)]
#[command(after_help = "\
The inventory is [[die]] entries, or a table such as:
  die,w1,w2,w3,w4,w5,w6,count,wild
  Loaded die,10,1,1,1,1,1,2,
  Joker die,1,1,1,1,1,1,1,1
where `wild` is the face that shows a joker.

Examples:
  hotdice loadout kcd --inventory dice.csv
  hotdice loadout kcd --inventory dice.toml --by throw --top 25 --fair
  hotdice loadout kcd-badges --inventory dice.csv --set warlord=1 --set fortune=2")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: PathBuf,
    /// The dice owned. Rules with badges need none
    #[arg(long, value_name = "FILE")]
    inventory: Option<PathBuf>,
    #[command(flatten)]
    options: LoadoutOptions,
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
        let inventory = match &self.inventory {
            Some(path) => Inventory::read(path, &rules, &self.layout, &console.context)?,
            None if rules.has_badges() => Inventory::default(),
            None => return Err(Failure("--inventory FILE must list the dice that you own".into())),
        };
        let folder = self.saving.prepare(Question::Loadout, &[&rules], console)?;
        let context = console.context.clone().limits(limits(self.no_limit));
        let result = hotdice::loadout(&rules, &inventory, &self.options, &context)?;
        folder.save(&result, console)?;
        self.printing.print(&result, console)
    }
}
