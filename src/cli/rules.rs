//! `hotdice rules`

use hotdice::RuleFile;

use super::options::Printing;
use super::{Console, Result};

/// List the presets, or print one's rule file to copy and edit
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hotdice rules
  hotdice rules farkle > house.toml
  hotdice rules --schema > rule-file.json")]
pub(super) struct Args {
    /// A preset
    #[arg(conflicts_with = "format")]
    name: Option<String>,
    /// Print the JSON Schema of a rule file, which editors can use
    #[arg(long, conflicts_with_all = ["name", "format"])]
    schema: bool,
    #[command(flatten)]
    printing: Printing,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        if self.schema {
            return console.print(|out| writeln!(out, "{:#}", RuleFile::schema().as_value()));
        }
        let Some(name) = self.name else {
            return self.printing.print(&hotdice::presets()?, console);
        };
        let file = RuleFile::preset(&name)?;
        console.print(|out| out.write_all(file.text().as_bytes()))
    }
}
