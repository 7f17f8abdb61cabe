//! `hotdice compare`

use std::path::PathBuf;

use hotdice::{CompareOptions, Question, RuleFile};
use itertools::Itertools;

use super::options::{Changes, Printing};
use super::saving::Saving;
use super::solving::Solving;
use super::{Console, Result};

/// Set rule sets side by side, and list the rolls that they score differently
#[derive(clap::Args)]
// The library refuses these options of simulated games.
#[command(mut_arg("even_seats", |flag| flag.hide(true)))]
#[command(mut_arg("show", |flag| flag.hide(true)))]
#[command(after_help = "\
Rules that are given alone, or twice, are compared with themselves under --set.
Otherwise --set changes them all. --dice always does.

Examples:
  hotdice compare farkle farkle-flat zilch
  hotdice compare farkle zilch --players 4
  hotdice compare greed --set straight=2500 --game --out repriced")]
pub(super) struct Args {
    /// Rule files, or presets' names
    #[arg(required = true)]
    rules: Vec<PathBuf>,
    #[command(flatten)]
    options: CompareOptions,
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
        let files: Vec<_> = self.rules.iter().map(RuleFile::open).try_collect()?;
        let changes = self.changes.into();
        let changed: Vec<_> =
            files.iter().map(|file| file.changed(&changes).unwrap_or(file.clone())).collect();
        let folder = self.saving.prepare(Question::Compare, &changed, console)?;
        let options = self.options.changes(changes);
        let result = hotdice::compare(&files, &options, &self.solving.context(console))?;
        folder.save(&result, console)?;
        self.printing.print(&result, console)
    }
}
