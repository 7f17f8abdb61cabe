//! `hotdice balance`

use std::path::PathBuf;

use hotdice::{BalanceOptions, Question};

use super::options::{Changes, Printing, RULES_HELP};
use super::saving::Saving;
use super::solving::Solving;
use super::{Console, Result};

/// Say what each combination is worth, and how far each param can move before an engine breaks
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hotdice balance greed
  hotdice balance yahtzee
  hotdice balance greed-straight --engine greedy --out straights")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: PathBuf,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    options: BalanceOptions,
    #[command(flatten)]
    solving: Solving,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    saving: Saving,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let rules = self.changes.load(&self.rules, console)?;
        let folder = self.saving.prepare(Question::Balance, &[&rules], console)?;
        let result = hotdice::balance(&rules, &self.options, &self.solving.context(console))?;
        folder.save(&result, console)?;
        self.printing.print(&result, console)
    }
}
