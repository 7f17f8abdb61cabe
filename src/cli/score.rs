//! `hotdice score`

use std::path::PathBuf;

use hotdice::ScoreOptions;

use super::options::{Changes, Engines, Printing, RULES_HELP};
use super::{Console, Result};

/// Find the best partition of one roll, beside each engine's
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hotdice score greed-straight 1 2 3 4 5 6
  hotdice score farkle 111155 --all
  hotdice score kcd w 2 3 4 5 --keep
  hotdice score yacht 3,3,3,5,5 --combo \"full house\"")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: PathBuf,
    /// The dice, as 1 1 5, 1,1,5, [1, 1, 5] or 115; w is wild
    #[arg(value_name = "DICE", required = true, allow_negative_numbers = true)]
    roll: Vec<String>,
    /// List every partition
    #[arg(long)]
    all: bool,
    /// Score the dice as a keep: all of them must score
    #[arg(long)]
    keep: bool,
    /// Score with this combination only
    #[arg(long, value_name = "NAME")]
    combo: Option<String>,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    engines: Engines,
    #[command(flatten)]
    printing: Printing,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let rules = self.changes.load(&self.rules, console)?;
        let options = ScoreOptions::default()
            .all(self.all)
            .keep(self.keep)
            .combo(self.combo.as_deref())
            .engines(self.engines.engine);
        let result = hotdice::score(&rules, &self.roll.join(" "), &options, &console.context)?;
        self.printing.print(&result, console)
    }
}
