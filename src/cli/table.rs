//! `hotdice table`

use std::path::PathBuf;

use hotdice::{Format, Question, TableName, TableOptions};

use super::options::{Changes, Printing, RULES_HELP};
use super::saving::Saving;
use super::{Console, Result};

const OUT_HELP: &str =
    "Write the table to a file in this folder, as CSV unless --format says otherwise";

/// Print one exact table
#[derive(clap::Args)]
#[command(mut_arg("out", |out| out.help(OUT_HELP)))]
#[command(after_help = "\
Examples:
  hotdice table farkle
  hotdice table farkle grid --fractions
  hotdice table greed distribution --dice 6..6 --format csv
  hotdice table zilch differences --engine pipeline")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: PathBuf,
    /// The table
    #[arg(default_value = "summary")]
    name: TableName,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    options: TableOptions,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    saving: Saving,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let rules = self.changes.load(&self.rules, console)?;
        let format = self.printing.format.unwrap_or(Format::Csv);
        let folder = self.saving.prepare(Question::Table(self.name, format), &[&rules], console)?;
        let options = self.options.name(self.name);
        let table = hotdice::table(&rules, &options, &console.context)?;
        match folder.0 {
            Some(folder) => Ok(folder.save_table(&table, format, &console.context)?),
            None => self.printing.print(&table, console),
        }
    }
}
