//! `hotdice table`

use std::path::PathBuf;

use super::Console;
use super::options::{Changes, Engines, Printing, RULES_HELP};
use super::saving::{self, Saving};
use crate::analysis::Analysis;
use crate::error::Result;
use crate::report::Format;
use crate::report::throw::{TableName, ThrowReport};

const OUT_HELP: &str =
    "Write the table to a file in this folder, as CSV unless --format says otherwise";

/// Print one exact table
#[derive(clap::Args)]
#[command(mut_arg("out", |out| out.help(OUT_HELP)))]
#[command(after_help = "\
Examples:
  hotdice table farkle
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
    engines: Engines,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    saving: Saving,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let rules = self.changes.load(&self.rules, console)?;

        let format = self.printing.format.unwrap_or(Format::Csv);
        let file = format!("{}.{}", self.name.as_str(), format.extension());
        let folder = self.saving.prepare(std::slice::from_ref(&file), console)?;
        if !rules.file.dice.is_empty() && self.name != TableName::Summary {
            let hand = rules.hand.names(rules.dice());
            console.note(format_args!("a throw of n dice is the first n of: {hand}"));
        }

        let analysis = Analysis::reporting(&rules, console)?;
        let engines = if self.name.needs_engines() { self.engines.of(&rules) } else { Vec::new() };
        let report = ThrowReport::new(&analysis, &engines, console)?;
        let table = report.table(self.name);
        let Some(folder) = folder else { return self.printing.table(&table, console) };
        folder.write(&file, |out| format.write(&table, out))?;
        saving::tell(&folder, &file, console);
        Ok(())
    }
}
