//! `hotdice analyze`

use std::path::{Path, PathBuf};

use hotdice::{AnalyzeOptions, Folder, Question};

use super::options::{Changes, Printing, RULES_HELP};
use super::saving::Saving;
use super::{Console, Result};

/// Score every roll; write a report page, tables and charts, and say what they show
#[derive(clap::Args)]
#[command(mut_arg("out", |out| out.help("Write files to this folder [default: reports/<rules>]")))]
#[command(after_help = "\
Examples:
  hotdice analyze
  hotdice analyze farkle --set straight=2000 --out farkle-2000
  hotdice analyze house.toml --dice 8 --engine greedy")]
pub(super) struct Args {
    #[arg(default_value = "greed", help = RULES_HELP)]
    rules: PathBuf,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    options: AnalyzeOptions,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    saving: Saving,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let rules = self.changes.load(&self.rules, console)?;
        let out = self.saving.out.clone().unwrap_or_else(|| default_folder(&self.rules));
        let folder = Folder::prepare(&self.saving.to(out, console), Question::Analyze(&rules))?;
        let mut result = hotdice::analyze(&rules, &self.options, &console.context)?;
        result.files = folder.save(&result, &console.context)?;
        self.printing.print(&result, console)
    }
}

/// Named after the preset or the file, never after anything inside it.
fn default_folder(rules: &Path) -> PathBuf {
    let stem = rules.file_stem().filter(|stem| *stem != "." && *stem != "..");
    Path::new("reports").join(stem.unwrap_or("rules".as_ref()))
}
