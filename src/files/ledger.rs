//! The record of what hotdice wrote in a folder: each file's hash, and the question that it answers.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Seek};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use super::replace::replace;
use crate::base::{Error, Result};
use crate::rules::RuleFile;

const LEDGER: &str = ".hotdice-files";

/// What a file answers. A rule file that is edited stays the same `rules`, with another `text`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Asked {
    pub command: String,
    /// Those that bear on the answer, in order of name.
    pub options: String,
    /// Each preset or rule file, with the changes to it.
    pub rules: String,
    /// A hash of their text, and of those changes.
    pub text: String,
}

/// One line of a ledger.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct LedgerEntry {
    pub file: String,
    /// It is empty in the first form of the ledger, whose lines are only names.
    pub hash: String,
    #[serde(flatten)]
    pub asked: Asked,
}

/// One of a folder's ledgers. Each shard of a sweep has its own, so that no two runs write to one.
#[derive(Debug)]
pub(super) struct Ledger {
    folder: PathBuf,
    name: String,
}

impl Asked {
    pub fn new(command: String, options: String, rules: &[RuleFile], folder: &Path) -> Self {
        let origin = |file: &RuleFile| {
            let name = path_from(folder, &file.source.name).unwrap_or_else(|| file.name.clone());
            format!("{name} {}", file.changes).trim().to_string()
        };
        let text = rules.iter().map(|file| format!("{}\0{}", file.text(), file.changes)).join("\0");
        let text = format!("{:032x}", xxh3_128(text.as_bytes()));
        Self { command, options, rules: rules.iter().map(origin).join(", "), text }
    }

    pub fn has_rules_of(&self, other: &Self) -> bool {
        self.rules == other.rules || self.text == other.text
    }

    pub fn is_question_of(&self, other: &Self) -> bool {
        (&self.command, &self.options) == (&other.command, &other.options)
            && self.has_rules_of(other)
    }

    /// "`game` of farkle (full)"
    pub fn in_words(&self) -> String {
        let rules =
            if self.rules.is_empty() { String::new() } else { format!(" of {}", self.rules) };
        let options =
            if self.options.is_empty() { String::new() } else { format!(" ({})", self.options) };
        format!("`{}`{rules}{options}", self.command)
    }
}

impl Ledger {
    pub fn new(folder: &Path, shard: Option<&str>) -> Self {
        let name = shard.iter().fold(LEDGER.into(), |stem, shard| format!("{stem}-{shard}"));
        Self { folder: folder.into(), name }
    }

    /// The entries whose files still exist.
    pub fn entries(&self) -> Vec<LedgerEntry> {
        let text = fs::read_to_string(self.folder.join(&self.name)).unwrap_or_default();
        let entry = |line: &str| {
            serde_json::from_str(line)
                .unwrap_or_else(|_| LedgerEntry { file: line.into(), ..LedgerEntry::default() })
        };
        // A ledger may come with someone else's folder, and must not lead out of it.
        let is_here = |entry: &LedgerEntry| {
            Path::new(&entry.file).file_name() == Some(entry.file.as_ref())
                && self.folder.join(&entry.file).is_file()
        };
        text.lines().map(entry).filter(is_here).collect()
    }

    /// Those of every ledger in the folder.
    pub fn all_entries(&self) -> Vec<LedgerEntry> {
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let names = files.filter_map(|file| file.file_name().into_string().ok());
        let names: BTreeSet<_> = names.filter(|name| name.starts_with(LEDGER)).collect();
        names
            .into_iter()
            .flat_map(|name| Self { folder: self.folder.clone(), name }.entries())
            .collect()
    }

    pub fn write(&self, entries: &[LedgerEntry]) -> Result<()> {
        replace(&self.folder.join(&self.name), |out| {
            let mut entries = entries.iter().sorted_by_key(|entry| &entry.file);
            entries.try_for_each(|entry| writeln!(out, "{}", serde_json::to_string(entry)?))
        })
    }

    pub fn hash_of(&self, name: &str) -> Result<String> {
        let path = self.folder.join(name);
        File::open(&path)
            .and_then(|file| hash(&file))
            .map_err(|cause| Error::io("read", &path, cause))
    }
}

/// A file goes by its path from the folder, which holds wherever the two are moved together.
pub(super) fn path_from(folder: &Path, file: &str) -> Option<String> {
    let file = Path::new(file).canonicalize().ok().filter(|path| path.is_file())?;
    Some(pathdiff::diff_paths(file, folder.canonicalize().ok()?)?.display().to_string())
}

pub(super) fn hash(mut file: &File) -> io::Result<String> {
    file.rewind()?;
    let (mut bytes, mut hash) = (BufReader::with_capacity(1 << 16, file), Xxh3::new());
    while let chunk @ [_, ..] = bytes.fill_buf()? {
        hash.update(chunk);
        let len = chunk.len();
        bytes.consume(len);
    }
    Ok(format!("{:032x}", hash.digest128()))
}
