//! `hotdice compare`

use std::path::PathBuf;

use hotdice::{CompareOptions, Question, RuleFile};
use itertools::Itertools;

use super::options::{Changes, Printing};
use super::players::Players;
use super::saving::Saving;
use super::solving::Solving;
use super::{Console, Result};

/// Set rule sets side by side, and list the rolls that they score differently
#[derive(clap::Args)]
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
    /// Also solve each game, for the first player's edge and the length
    #[arg(long)]
    game: bool,
    #[command(flatten)]
    players: Players,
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
        let options = CompareOptions::default()
            .changes(changes)
            .game(self.game)
            .simulate(self.players.if_given());
        let result = hotdice::compare(&files, &options, &self.solving.context(console))?;
        folder.save(&result, console)?;
        self.printing.print(&result, console)
    }
}
