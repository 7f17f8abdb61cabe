//! An output folder. It replaces only unchanged files of the same question, and only once all the
//! new ones are whole.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use tempfile::NamedTempFile;

use super::ledger::{Asked, Ledger, LedgerEntry, hash};
use super::replace::{clear_scraps, scratch_file, write_beside};
use super::save_options::SaveOptions;
use crate::analysis::Table;
use crate::base::words::{counted, listed, printable};
use crate::base::{Context, Error, Message, Result, message, option};
use crate::report::document::PAGE;
use crate::report::{Document, Format, Question, Report};

/// Without it, Excel reads CSV in the system's legacy encoding.
pub(super) const BOM: &[u8] = "\u{feff}".as_bytes();

/// A folder that is ready for the files of one question, and that no other run may write to.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    asked: Asked,
    ledger: Ledger,
    /// The files that it was made ready for.
    names: Vec<String>,
    /// Those of them that every report on its question has.
    sure_names: Vec<String>,
    may_replace: MayReplace,
    /// How many levels of it were made for this run.
    made: usize,
    has_bom: bool,
    /// The folder itself, locked for as long as this run may write to it.
    lock: Option<fs::File>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum MayReplace {
    /// Unchanged files of the same question.
    Own,
    /// Unchanged files of any question. This was settled when a sweep that now goes on was begun.
    Unchanged,
    Any,
}

/// A file that is whole, and that has yet to get its name.
pub(super) struct Whole {
    pub name: String,
    pub path: PathBuf,
    pub hash: String,
    /// It is removed when dropped.
    pub scratch: Option<NamedTempFile>,
}

pub(super) fn another_folder() -> Message {
    message!["choose another ", option("out")]
}

impl Folder {
    /// Makes the folder, and fails now if the question's files could not be written later.
    pub fn prepare(options: &SaveOptions, question: Question<'_>) -> Result<Self> {
        let options = &question
            .rules()
            .into_iter()
            .fold(options.clone(), |options, rules| options.rules([rules]));
        let mut folder = Self::open(options, (question.name(), None), None)?;
        folder.sure_names = question.sure_files();
        folder.expect(question.file_names(), MayReplace::Own).map(|()| folder)
    }

    /// Writes the files of a report, and gives their names. A report on another question is refused.
    ///
    /// It removes the question's files from earlier rules that this report lacks, since they would
    /// pass for part of it.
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
        let is_given = |name: &&String| documents.iter().any(|document| document.name() == *name);
        let given = self.names.iter().filter(is_given).cloned().collect_vec();
        if given.len() < documents.len() || !self.sure_names.iter().all(|sure| is_given(&sure)) {
            let folder = self.path.display();
            return Err(Error::input(format!(
                "{folder} was prepared for another question, or another format"
            )));
        }
        self.publish(self.draft_all(documents, context)?, context).map(|()| given)
    }

    /// The shards of a sweep share a folder with each other, and with nothing else.
    pub(super) fn open(
        saving: &SaveOptions,
        (command, options): (String, Option<String>),
        shard: Option<&str>,
    ) -> Result<Self> {
        let path = &saving.out;
        if path.as_os_str().is_empty() {
            return Err(Error::input(message![option("out"), " needs the name of a folder"]));
        }
        let unwritable = |cause| Error::io("write to", path, cause).help(another_folder());
        let is_missing =
            |folder: &&Path| !folder.as_os_str().is_empty() && folder.symlink_metadata().is_err();
        let mut folder = Self {
            path: path.clone(),
            asked: Asked::default(),
            ledger: Ledger::new(path, shard),
            names: Vec::new(),
            sure_names: Vec::new(),
            may_replace: if saving.force { MayReplace::Any } else { MayReplace::Own },
            made: path.ancestors().take_while(is_missing).count(),
            has_bom: saving.bom,
            lock: None,
        };
        fs::create_dir_all(path).map_err(unwritable)?;
        let options = options.unwrap_or_else(|| saving.spelled());
        folder.asked = Asked::new(command, options, &saving.rules, path);
        folder.lock(shard.is_some())?;
        scratch_file(path).map_err(unwritable)?;
        clear_scraps(path);
        Ok(folder)
    }

    /// Fails if files of these names would destroy something, or would stand beside other rules'.
    pub(super) fn expect(&mut self, names: Vec<String>, may_replace: MayReplace) -> Result<()> {
        self.names = names;
        if self.may_replace != MayReplace::Any {
            self.may_replace = may_replace;
        }
        self.check_replaceable(&self.names)?;
        let entries = self.ledger.all_entries();
        let is_repeated = entries.iter().any(|entry| entry.asked.is_question_of(&self.asked));
        // Where the question was answered before, the user has accepted whatever else is there.
        let is_open = self.may_replace == MayReplace::Own && !is_repeated;
        match entries.iter().find(|entry| is_open && self.clashes_with(entry)) {
            Some(other) => Err(self.refusal(&other.file, &self.describe(other))),
            None => Ok(()),
        }
    }

    /// Whether a file is about other rules, or is this command's with other options.
    fn clashes_with(&self, LedgerEntry { asked, .. }: &LedgerEntry) -> bool {
        let are_known = !asked.rules.is_empty() && !self.asked.rules.is_empty();
        are_known && asked.text != self.asked.text
            || asked.command == self.asked.command && !asked.is_question_of(&self.asked)
    }

    fn describe(&self, LedgerEntry { asked, .. }: &LedgerEntry) -> String {
        let is_outdated = asked.rules == self.asked.rules && asked.text != self.asked.text;
        let when = if is_outdated { ", from before the rules were edited" } else { "" };
        format!("answers {}{when}", asked.in_words())
    }

    fn check_replaceable<'a>(&self, names: impl IntoIterator<Item = &'a String>) -> Result<()> {
        let entries = self.ledger.entries();
        for name in names {
            let path = self.path.join(name);
            let Ok(found) = path.symlink_metadata() else { continue };
            if found.is_dir() {
                let message = format!("cannot write {}: a folder has that name", path.display());
                return Err(Error::input(message).help(another_folder()));
            }
            let named = entries.iter().filter(|entry| entry.file == *name).collect_vec();
            let is_resumed = self.may_replace == MayReplace::Unchanged;
            let problem = match named.first() {
                _ if self.may_replace == MayReplace::Any => continue,
                None => "exists, and hotdice did not write it".into(),
                Some(entry) if entry.hash.is_empty() => {
                    "is from an earlier hotdice, and may have been edited".into()
                }
                Some(_) => {
                    let hash = self.ledger.hash_of(name)?;
                    match named.iter().rfind(|entry| entry.hash == hash) {
                        Some(entry) if is_resumed || entry.asked.is_question_of(&self.asked) => {
                            continue;
                        }
                        Some(other) => self.describe(other),
                        None => "was changed after hotdice wrote it".into(),
                    }
                }
            };
            return Err(self.refusal(name, &problem));
        }
        Ok(())
    }

    fn refusal(&self, name: &str, problem: &str) -> Error {
        let error = Error::input(format!("{} {problem}", self.path.join(name).display()));
        error.help(message![another_folder(), ", or go ahead with ", option("force")])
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

    /// Whether a file is as hotdice wrote it.
    pub(super) fn is_unchanged(&self, name: &str) -> bool {
        let hash = self.ledger.hash_of(name).ok();
        self.ledger
            .entries()
            .iter()
            .any(|entry| entry.file == name && Some(&entry.hash) == hash.as_ref())
    }

    pub(super) fn draft_all(
        &self,
        documents: &[Document],
        context: &Context,
    ) -> Result<Vec<Whole>> {
        let draft = |document: &Document| {
            context.check()?;
            let whole = self.draft(document.name(), |out| document.write(out, context));
            context.check().and(whole)
        };
        documents.iter().map(draft).collect()
    }

    /// Writes a file under a name of no meaning.
    pub(super) fn draft(
        &self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Whole> {
        let path = self.path.join(name);
        let file =
            write_beside(&path, |out| out.write_all(self.opening(name)).and_then(|()| fill(out)))?;
        let hash = hash(file.as_file()).map_err(|cause| Error::io("write", &path, cause))?;
        Ok(Whole { name: name.into(), path: file.path().into(), hash, scratch: Some(file) })
    }

    /// Gives files their names. Wherever a crash falls, the ledger knows each file, old or new.
    pub(super) fn commit(&self, files: Vec<Whole>) -> Result<()> {
        self.check_replaceable(
            files.iter().map(|whole| &whole.name).filter(|whole| self.names.contains(whole)),
        )?;
        let entry = |whole: &Whole| LedgerEntry {
            file: whole.name.clone(),
            hash: whole.hash.clone(),
            asked: self.asked.clone(),
        };
        let (mut old, new) = (self.ledger.entries(), files.iter().map(entry).collect_vec());
        self.ledger.write(&[&old[..], &new].concat())?;
        for Whole { name, path, scratch, .. } in files {
            let target = self.path.join(name);
            fs::rename(path, &target).map_err(|cause| Error::io("write", &target, cause))?;
            scratch.into_iter().for_each(|mut file| file.disable_cleanup(true));
        }
        old.retain(|entry| new.iter().all(|other| other.file != entry.file));
        self.ledger.write(&[old, new].concat())
    }

    /// Commits a whole answer, and clears away what is left of the one before it.
    pub(super) fn publish(&self, files: Vec<Whole>, context: &Context) -> Result<()> {
        let (names, folder) =
            (files.iter().map(|whole| whole.name.clone()).collect_vec(), self.path.display());
        self.commit(files)?;
        for entry in self.ledger.entries() {
            let is_outdated =
                entry.asked.command == self.asked.command && self.clashes_with(&entry);
            if is_outdated && self.is_unchanged(&entry.file) {
                let path = self.path.join(&entry.file);
                fs::remove_file(&path).map_err(|cause| Error::io("remove", &path, cause))?;
            }
        }
        self.ledger.write(&self.ledger.entries())?;
        let other = |entry: &LedgerEntry| {
            if entry.hash.is_empty() {
                Some("is from an earlier hotdice, and may be about other rules".into())
            } else {
                self.clashes_with(entry).then(|| self.describe(entry))
            }
        };
        for other in self.ledger.all_entries().iter().filter_map(other).unique() {
            context.warn(printable(&format!("{folder} also has a file that {other}")));
        }
        context.saved(&match &names[..] {
            [.., page] if page == PAGE => {
                let page = self.path.join(PAGE);
                format!("Wrote the report {}, with its tables and charts beside it", page.display())
            }
            [_] | [_, _] => format!("Wrote {} to {folder}", listed(names)),
            _ => format!("Wrote {} to {folder}", counted(names.len(), "file")),
        });
        Ok(())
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
        Folder::open(&SaveOptions::new(home.path()), Default::default(), None).unwrap();
        assert!(!dead.exists() && live.path().exists());
    }

    #[cfg(unix)]
    #[test]
    fn only_shards_share_a_folder() {
        let home = tempfile::tempdir().unwrap();
        let open = |shard: Option<&str>| {
            Folder::open(&SaveOptions::new(home.path()), Default::default(), shard)
        };
        let shards = (open(Some("1-of-2")).unwrap(), open(Some("2-of-2")).unwrap());
        assert!(open(None).is_err());
        drop(shards);
        let _whole = open(None).unwrap();
        assert!(open(None).is_err() && open(Some("1-of-2")).is_err());
    }

    #[test]
    fn a_failed_write_leaves_all_the_old_files_and_no_scrap() {
        let home = tempfile::tempdir().unwrap();
        let folder =
            Folder::open(&SaveOptions::new(home.path()), Default::default(), None).unwrap();
        let draft = |name, text: &str| folder.draft(name, |out| out.write_all(text.as_bytes()));
        folder.commit(vec![draft("a.csv", "old").unwrap()]).unwrap();
        let failed =
            [draft("a.csv", "new"), folder.draft("b.csv", |_| Err(io::Error::other("disk full")))];
        let error = failed.into_iter().find_map(Result::err).unwrap();
        assert!(error.to_string().ends_with("b.csv: disk full"));
        assert_eq!(fs::read(home.path().join("a.csv")).unwrap(), b"old");
        assert_eq!(fs::read_dir(home.path()).unwrap().count(), 2);
    }
}
