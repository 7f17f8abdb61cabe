//! `hotdice score`

use std::path::PathBuf;

use hotdice::ScoreOptions;

use super::options::{Changes, Printing, RULES_HELP};
use super::{Console, Result};

/// Find the best partition of one roll, beside each engine's
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hotdice score greed-straight 1 2 3 4 5 6
  hotdice score farkle 111155 --all
  hotdice score kcd w 2 3 4 5 --keep
  hotdice score ten-thousand 4 2 6 --held 4,4,4
  hotdice score yacht 3,3,3,5,5 --combo \"full house\"")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: PathBuf,
    /// The dice, as 1 1 5, 1,1,5, [1, 1, 5] or 115; w is wild
    #[arg(value_name = "DICE", required = true, allow_negative_numbers = true)]
    roll: Vec<String>,
    #[command(flatten)]
    options: ScoreOptions,
    /// The dice that were set aside in earlier throws, under rules that use `held`
    #[arg(long, value_name = "DICE", num_args = 1.., allow_negative_numbers = true)]
    held: Option<Vec<String>>,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    printing: Printing,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let rules = self.changes.load(&self.rules, console)?;
        let options = self.options.held(self.held.map(|dice| dice.join(" ")).as_deref());
        let result = hotdice::score(&rules, &self.roll.join(" "), &options, &console.context)?;
        self.printing.print(&result, console)
    }
}
