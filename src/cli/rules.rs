//! `hotdice rules`

use hotdice::RuleFile;

use super::options::Printing;
use super::{Console, Result};

/// List the presets, or print one's rule file to copy and edit
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hotdice rules
  hotdice rules farkle > house.toml")]
pub(super) struct Args {
    /// A preset
    #[arg(conflicts_with = "format")]
    name: Option<String>,
    #[command(flatten)]
    printing: Printing,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let Some(name) = self.name else {
            return self.printing.print(&hotdice::presets()?, console);
        };
        let file = RuleFile::preset(&name)?;
        console.print(|out| out.write_all(file.text().as_bytes()))
    }
}
