//! `hotdice export`

use std::path::PathBuf;

use hotdice::{ExportOptions, Question};

use super::options::{Changes, Printing, RULES_HELP};
use super::saving::Saving;
use super::solving::Solving;
use super::{Console, Failure, Result};

/// Write the values and the best play of a whole race or card, for an app or for training
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hotdice export pig --out pig-solved
  hotdice export generala --games 100 --out generala-solved
  hotdice export farkle --set game.goal=2000 --format csv")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: PathBuf,
    #[command(flatten)]
    options: ExportOptions,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    solving: Solving,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    saving: Saving,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        if self.saving.out.is_none() && self.printing.format.is_none() {
            return Err(Failure(
                "give --out a folder for the files, or print the values with --format csv".into(),
            ));
        }
        let rules = self.changes.load(&self.rules, console)?;
        let folder = self.saving.prepare(Question::Export, &[&rules], console)?;
        let export = hotdice::export(&rules, &self.options, &self.solving.context(console))?;
        folder.save(&export, console)?;
        self.printing.print(&export, console)
    }
}
