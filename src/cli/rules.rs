//! `hotdice rules`

use super::Console;
use super::options::Printing;
use crate::error::Result;
use crate::report::{Table, row};
use crate::rules::{RuleFile, Rules, preset_text};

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
        if let Some(name) = self.name {
            let text = preset_text(&name)?;
            return console.print(|out| out.write_all(text.as_bytes()));
        }
        let describe =
            |name| RuleFile::preset(name).map(|file| row![name, file.written_dice, file.about]);
        let rows: Vec<_> = Rules::presets().map(describe).collect::<Result<_>>()?;
        self.printing.table(&Table::new("presets", "name,dice,about", rows), console)
    }
}
