//! A hash of each row that a sweep wrote, so that a later run trusts no other row.
//!
//! The file holds eight bytes for the header, and then eight for each row. A row's hash covers the
//! rules and the solver's version too. A row with an error has 0.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::folder::BOM;
use crate::balance::sweep::SweepGrid;
use crate::base::{Error, Result};
use crate::play::solve::SOLVER_VERSION;

pub(super) struct Checks {
    /// Locked for as long as the sweep runs.
    file: File,
    path: PathBuf,
    seed: u64,
}

impl Checks {
    /// `sweep` spells out all that the rows depend on, but for the rules.
    pub fn open(path: PathBuf, grid: &SweepGrid, sweep: &str) -> Result<Self> {
        let file = File::options().write(true).create(true).truncate(false).open(&path);
        let file = file.map_err(|cause| Error::io("write", &path, cause))?;
        // Windows would not let a locked file be read, and there runs are not kept apart anyway.
        if cfg!(unix) && matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            return Err(Error::input(format!("another run is writing {}", path.display())));
        }
        let (release, rules) = (env!("CARGO_PKG_VERSION"), &grid.file);
        let all =
            format!("{release} {SOLVER_VERSION} {sweep}\0{}\0{}", rules.changes, rules.text());
        Ok(Self { file, path, seed: xxh3_64(all.as_bytes()) })
    }

    pub fn record_header(&self, line: &[u8]) -> io::Result<()> {
        self.write(0, [xxh3_64(line.trim_ascii_end())])
    }

    /// The lines of the rows from `first` on, or `None` for a row that must be solved again.
    pub fn record<'a>(
        &self,
        first: usize,
        lines: impl Iterator<Item = Option<&'a [u8]>>,
    ) -> io::Result<()> {
        self.write(first + 1, lines.map(|line| line.map_or(0, |line| hash(line, self.seed))))
    }

    fn write(&self, place: usize, hashes: impl IntoIterator<Item = u64>) -> io::Result<()> {
        let bytes: Vec<_> = hashes.into_iter().flat_map(u64::to_le_bytes).collect();
        (&self.file).seek(SeekFrom::Start((place * size_of::<u64>()) as u64))?;
        (&self.file).write_all(&bytes)
    }

    /// Each row of a file, as its line if that is the one that was recorded.
    pub fn trusted(
        &self,
        rows: &Path,
    ) -> io::Result<impl Iterator<Item = Option<Vec<u8>>> + use<>> {
        let (mut hashes, seed) = (BufReader::new(File::open(&self.path)?), self.seed);
        let mut next = move || {
            let mut bytes = [0; size_of::<u64>()];
            hashes.read_exact(&mut bytes).ok().map(|()| u64::from_le_bytes(bytes))
        };
        let mut lines = BufReader::new(File::open(rows)?).split(b'\n');
        let header = lines.next().transpose()?.unwrap_or_default();
        let header = header.strip_prefix(BOM).unwrap_or(&header).trim_ascii_end();
        if next().is_some_and(|recorded| recorded != xxh3_64(header)) {
            return Err(io::Error::other("it is damaged, or its columns were changed"));
        }
        Ok(lines
            .map_while(io::Result::ok)
            .map(move |line| (next() == Some(hash(&line, seed))).then_some(line)))
    }
}

fn hash(line: &[u8], seed: u64) -> u64 {
    xxh3_64_with_seed(line.trim_ascii_end(), seed)
}
