//! `--out`: tables, charts and the page as files in a folder.

use std::path::PathBuf;

use hotdice::{Folder, Question, Report, SaveOptions};

use super::{Console, Result};

#[derive(clap::Args)]
pub(super) struct Saving {
    /// Write files to this folder
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub out: Option<PathBuf>,

    /// Replace files of the same names that hotdice did not write
    #[arg(long)]
    force: bool,
}

/// The folder of `--out`, if that was given.
pub(super) struct Out(pub Option<Folder>);

impl Saving {
    pub fn to(&self, out: PathBuf, console: &Console) -> SaveOptions {
        SaveOptions::new(out).force(self.force).bom(console.wants_bom)
    }

    pub fn options(&self, console: &Console) -> Option<SaveOptions> {
        self.out.clone().map(|out| self.to(out, console))
    }

    pub fn prepare(&self, question: Question, console: &Console) -> Result<Out> {
        Ok(Out(self.options(console).map(|it| Folder::prepare(&it, question)).transpose()?))
    }
}

impl Out {
    pub fn save<'a>(&self, result: impl Into<Report<'a>>, console: &Console) -> Result<()> {
        self.0.as_ref().map(|folder| folder.save(result, &console.context)).transpose()?;
        Ok(())
    }
}
