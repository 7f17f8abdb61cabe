//! `hotdice review`

use std::path::PathBuf;

use hotdice::{Format, Question, Report, ReviewOptions, ReviewResult, RuleFile};
use itertools::Itertools;

use super::options::{Changes, Printing};
use super::saving::Saving;
use super::solving::Solving;
use super::{Console, Result};

/// Say in plain words how long, fair, skilful and close a game is, and which rules matter
#[derive(clap::Args)]
#[command(after_help = "\
With two rule files, or with one and --set, it reviews both versions and says what changed.

Examples:
  hotdice review pig
  hotdice review wreck-divers --out divers-review
  hotdice review pig --set game.goal=50")]
pub(super) struct Args {
    /// A rule file or a preset's name, and perhaps a second version of it
    #[arg(required = true, num_args = 1..=2)]
    rules: Vec<PathBuf>,
    #[command(flatten)]
    options: ReviewOptions,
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
        let folder = self.saving.prepare(Question::Review, &changed, console)?;
        let format = self.printing.format.unwrap_or(Format::Table);
        let is_read = matches!(format, Format::Table | Format::Md);
        let mut printed = Ok(());
        let print_the_latest = |so_far: &ReviewResult| {
            let Some((latest, earlier)) = so_far.sections.split_last() else { return };
            if is_read && printed.is_ok() {
                printed = console.print(|out| {
                    out.write_all(if earlier.is_empty() { b"" } else { b"\n" })?;
                    Report::from(latest).write(format, out, &console.context)
                });
            }
        };
        let (options, context) = (self.options.changes(changes), self.solving.context(console));
        let result = hotdice::review_step_by_step(&files, &options, print_the_latest, &context)?;
        folder.save(&result, console)?;
        if is_read { printed } else { self.printing.print(&result, console) }
    }
}
