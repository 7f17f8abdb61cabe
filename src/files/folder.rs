//! An output folder: files are replaced whole or not at all, and other people's are left alone.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use derive_setters::Setters;
use itertools::Itertools;

use super::replace::{clear_scraps, replace, scratch_file};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::message::{Message, message, option};
use crate::report::document::PAGE;
use crate::report::{Document, Format, Question, Report};
use crate::table::Table;
use crate::words::{counted, listed};

/// Lists the files that hotdice wrote in a folder, and so may replace.
const LEDGER: &str = ".hotdice-files";
/// Without it, Excel reads CSV in the system's legacy encoding.
pub(super) const BOM: &[u8] = "\u{feff}".as_bytes();

/// Where and how results are saved.
#[derive(Clone, Debug, Setters)]
#[must_use]
pub struct SaveOptions {
    /// The folder.
    #[setters(into)]
    pub(super) out: PathBuf,
    /// Replaces files that hotdice did not write, and the rows of an unfinished sweep.
    pub(super) force: bool,
    /// Opens each CSV file with a byte order mark, which Excel needs to read it as UTF-8.
    bom: bool,
    /// Goes on from the rows that an interrupted sweep left in the folder.
    pub(super) resume: bool,
}

impl SaveOptions {
    /// Saves to this folder, which is made if need be.
    pub fn new(out: impl Into<PathBuf>) -> Self {
        Self { out: out.into(), force: false, bom: false, resume: false }
    }
}

/// A folder that is ready for the files of one question, and that no other run may write to.
///
/// Each file is replaced whole or not at all, and files that hotdice did not write are left alone.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    /// The files that it was made ready for.
    names: Vec<String>,
    /// Those of them that every report on its question has.
    sure_names: Vec<String>,
    force: bool,
    /// How many levels of it were made for this run.
    made: usize,
    /// The name of this run's ledger.
    ledger: String,
    has_bom: bool,
    /// The folder itself, locked for as long as this run may write to it.
    lock: Option<fs::File>,
}

pub(super) fn another_folder() -> Message {
    message!["choose another ", option("out")]
}

impl Folder {
    /// Makes the folder, and fails now if the question's files could not be written later.
    pub fn prepare(options: &SaveOptions, question: Question<'_>) -> Result<Self> {
        let mut folder = Self::prepare_for(options, question.file_names(), None)?;
        folder.sure_names = question.sure_files();
        Ok(folder)
    }

    /// Writes the files of a report, and gives their names.
    ///
    /// It removes those that the question could have had and this report lacks, since an earlier
    /// run's would pass for part of it. A report on another question is refused.
    pub fn save<'a>(
        &self,
        report: impl Into<Report<'a>>,
        context: &Context,
    ) -> Result<Vec<String>> {
        self.save_all(&report.into().documents(context), context)
    }

    /// Writes one table, in any format.
    pub fn save_table(&self, table: &Table<'_>, format: Format, context: &Context) -> Result<()> {
        self.save_all(&[Document::table(table.clone(), format)], context).map(drop)
    }

    fn save_all(&self, documents: &[Document], context: &Context) -> Result<Vec<String>> {
        let is_given = |name: &String| documents.iter().any(|it| it.name() == name);
        let (given, stale): (Vec<_>, Vec<_>) = self.names.iter().cloned().partition(is_given);
        if given.len() < documents.len() || !self.sure_names.iter().all(is_given) {
            let folder = self.path.display();
            return Err(Error::input(format!(
                "{folder} was prepared for another question, or another format"
            )));
        }
        context.check()?;
        stale.iter().try_for_each(|name| self.remove(name))?;
        self.write_all(documents, context).map(|()| given)
    }

    pub(super) fn write_all(&self, documents: &[Document], context: &Context) -> Result<()> {
        for document in documents {
            context.check()?;
            let written = self.write(document.name(), |out| document.write(out, context));
            context.check().and(written)?;
        }
        let (names, folder) =
            (documents.iter().map(Document::name).collect_vec(), self.path.display());
        context.saved(&match names[..] {
            [.., PAGE] => {
                let page = self.path.join(PAGE);
                format!("Wrote the report {}, with its tables and charts beside it", page.display())
            }
            [_] | [_, _] => format!("Wrote {} to {folder}", listed(names)),
            _ => format!("Wrote {} of tables and charts to {folder}", counted(names.len(), "file")),
        });
        Ok(())
    }

    /// The shards of a sweep share a folder with each other, and with nothing else.
    pub(super) fn prepare_for(
        options: &SaveOptions,
        names: Vec<String>,
        shard: Option<&str>,
    ) -> Result<Self> {
        let SaveOptions { out: path, force, bom: has_bom, .. } = options.clone();
        if path.as_os_str().is_empty() {
            return Err(Error::input(message![option("out"), " needs the name of a folder"]));
        }
        let unwritable = |cause| Error::io("write to", &options.out, &cause).help(another_folder());
        let is_missing =
            |folder: &&Path| !folder.as_os_str().is_empty() && folder.symlink_metadata().is_err();
        let made = path.ancestors().take_while(is_missing).count();
        // NFS loses lines when several machines append to one file, so each shard has a ledger.
        let ledger = shard.iter().fold(LEDGER.into(), |stem, it| format!("{stem}-{it}"));
        let mut folder =
            Self { path, names, sure_names: Vec::new(), force, made, ledger, has_bom, lock: None };
        fs::create_dir_all(&folder.path).map_err(unwritable)?;
        folder.lock(shard.is_some())?;
        scratch_file(&folder.path).map_err(unwritable)?;
        clear_scraps(&folder.path);
        folder.names.iter().try_for_each(|name| folder.check_replaceable(name))?;
        Ok(folder)
    }

    /// Where a folder cannot be locked, as on Windows, the run goes ahead.
    fn lock(&mut self, shared: bool) -> Result<()> {
        self.lock = fs::File::open(&self.path).ok();
        let attempt = if shared { fs::File::try_lock_shared } else { fs::File::try_lock };
        if let Some(Err(fs::TryLockError::WouldBlock)) = self.lock.as_ref().map(attempt) {
            // It may still be empty, and is the other run's to remove.
            self.made = 0;
            let error = Error::input(format!("another run is writing to {}", self.path.display()));
            return Err(error.help(message!["wait for it to end, or ", another_folder()]));
        }
        Ok(())
    }

    /// What a file of this name opens with.
    pub(super) fn opening(&self, name: &str) -> &'static [u8] {
        if self.has_bom && name.ends_with(".csv") { BOM } else { b"" }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Writes one file. If `fill` fails, or the process dies, the old file stands.
    pub(super) fn write(
        &self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        self.claim(name)?;
        replace(&self.path.join(name), |out| {
            out.write_all(self.opening(name)).and_then(|()| fill(out))
        })
    }

    /// Enters a name in the ledger, before its file is written.
    pub(super) fn claim(&self, name: &str) -> Result<()> {
        self.check_replaceable(name)?;
        if self.ledger().contains(name) {
            return Ok(());
        }
        let path = self.path.join(&self.ledger);
        let ledger = fs::File::options().append(true).create(true).open(&path);
        let added = ledger.and_then(|mut ledger| ledger.write_all(format!("{name}\n").as_bytes()));
        added.map_err(|cause| Error::io("write", &path, &cause))
    }

    /// Removes a file of an earlier run, which would pass for a result of this one.
    pub(super) fn remove(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        match self.ledger().contains(name) && path.exists() {
            true => fs::remove_file(&path).map_err(|cause| Error::io("remove", &path, &cause)),
            false => Ok(()),
        }
    }

    fn ledger(&self) -> BTreeSet<String> {
        let read = |name: &str| fs::read_to_string(self.path.join(name)).unwrap_or_default();
        [LEDGER, &self.ledger]
            .map(read)
            .iter()
            .flat_map(|it| it.lines())
            .map(String::from)
            .collect()
    }

    fn check_replaceable(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        let Ok(found) = path.symlink_metadata() else { return Ok(()) };
        if found.is_dir() {
            let message = format!("cannot write {}: a folder has that name", path.display());
            return Err(Error::input(message).help(another_folder()));
        }
        if self.force || self.ledger().contains(name) {
            return Ok(());
        }
        let message = format!("{} exists, and hotdice did not write it", path.display());
        Err(Error::input(message).help(message![
            another_folder(),
            ", or replace it with ",
            option("force")
        ]))
    }
}

/// A run that is refused leaves no folder behind. One that holds anything cannot be removed.
impl Drop for Folder {
    fn drop(&mut self) {
        self.path.ancestors().take(self.made).try_for_each(fs::remove_dir).ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scraps_are_cleared_unless_still_in_use() {
        let home = tempfile::tempdir().unwrap();
        let dead = home.path().join(".hotdice-dead.tmp");
        fs::write(&dead, "half").unwrap();
        let mut live = scratch_file(home.path()).unwrap();
        live.write_all(b"half").unwrap();
        Folder::prepare_for(&SaveOptions::new(home.path()), Vec::new(), None).unwrap();
        assert!(!dead.exists() && live.path().exists());
    }

    #[cfg(unix)]
    #[test]
    fn only_shards_share_a_folder() {
        let home = tempfile::tempdir().unwrap();
        let open = |shard: Option<&str>| {
            Folder::prepare_for(&SaveOptions::new(home.path()), Vec::new(), shard)
        };
        let shards = (open(Some("1-of-2")).unwrap(), open(Some("2-of-2")).unwrap());
        assert!(open(None).is_err());
        drop(shards);
        let _whole = open(None).unwrap();
        assert!(open(None).is_err() && open(Some("1-of-2")).is_err());
    }

    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_scrap() {
        let home = tempfile::tempdir().unwrap();
        let folder = Folder::prepare_for(&SaveOptions::new(home.path()), Vec::new(), None).unwrap();
        folder.write("a.csv", |out| out.write_all(b"old")).unwrap();
        let failed = folder.write("a.csv", |out| {
            out.write_all(b"half")?;
            Err(io::Error::other("disk full"))
        });
        assert!(failed.unwrap_err().to_string().ends_with("a.csv: disk full"));
        assert_eq!(fs::read(home.path().join("a.csv")).unwrap(), b"old");
        assert_eq!(fs::read_dir(home.path()).unwrap().count(), 2);
    }
}
