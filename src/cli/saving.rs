//! `--out`: tables, charts and the page as files in a folder.

use std::path::PathBuf;

use hotdice::{Folder, Question, Report, RuleFile, SaveOptions};

use super::{Console, Result};

#[derive(clap::Args)]
pub(super) struct Saving {
    /// Write files to this folder
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub out: Option<PathBuf>,

    /// Replace files that were edited, that answer another question or that hotdice did not write
    #[arg(long)]
    force: bool,
}

/// The folder of `--out`, if that was given.
pub(super) struct Out(pub Option<Folder>);

impl Saving {
    pub fn to(&self, out: PathBuf, console: &Console) -> SaveOptions {
        let saving = SaveOptions::new(out).force(self.force).bom(console.wants_bom);
        console.given.iter().fold(saving, |saving, (name, value)| saving.option(name, value))
    }

    pub fn options(&self, console: &Console) -> Option<SaveOptions> {
        self.out.clone().map(|out| self.to(out, console))
    }

    pub fn prepare(
        &self,
        question: Question,
        rules: &[impl AsRef<RuleFile>],
        console: &Console,
    ) -> Result<Out> {
        let saving = self.options(console).map(|saving| saving.rules(rules));
        Ok(Out(saving.map(|saving| Folder::prepare(&saving, question)).transpose()?))
    }
}

impl Out {
    pub fn save<'a>(&self, result: impl Into<Report<'a>>, console: &Console) -> Result<()> {
        self.0.as_ref().map(|folder| folder.save(result, &console.context)).transpose()?;
        Ok(())
    }
}
