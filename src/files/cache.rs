//! Solved games on disk.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::{fs, io};

use itertools::Itertools;
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use super::replace::{clear_scraps, replace};
use crate::base::Cache;

const EXTENSION: &str = "hotdice-game";
/// Past this, the files that were solved longest ago are removed.
const MOST_BYTES: u64 = 2_000_000_000;
/// What a file holds beside its numbers: the key and the hash.
const OVERHEAD_BYTES: u64 = 2 * size_of::<u128>() as u64;

/// A [`Cache`] in a folder. Past 2 GB, it removes the games that were solved longest ago.
#[derive(Clone, Debug)]
pub struct DiskCache {
    folder: PathBuf,
}

impl DiskCache {
    /// The folder is made when it is first needed.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    fn path(&self, key: u128) -> PathBuf {
        self.folder.join(format!("{key:032x}.{EXTENSION}"))
    }

    fn make_room(&self) -> Option<()> {
        let entries = fs::read_dir(&self.folder).ok()?.flatten();
        let ours = entries.filter(|entry| {
            entry.path().extension().is_some_and(|extension| extension == EXTENSION)
        });
        let files = ours.filter_map(|entry| Some((entry.path(), entry.metadata().ok()?)));
        let mut bytes = 0;
        for (path, metadata) in
            files.sorted_by_key(|(_, metadata)| Reverse(metadata.modified().ok()))
        {
            bytes += metadata.len();
            if bytes > MOST_BYTES {
                fs::remove_file(path).ok()?;
            }
        }
        Some(())
    }
}

/// A file holds the key and the numbers, all little-endian, and then their hash.
impl Cache for DiskCache {
    fn load(&self, key: u128, len: usize) -> io::Result<Option<Vec<f64>>> {
        clear_scraps(&self.folder);
        let path = self.path(key);
        let read = |size: u64| {
            let expected = size_of::<f64>() as u64 * len as u64 + OVERHEAD_BYTES;
            let bytes = (size == expected).then(|| fs::read(&path).ok())??;
            let (body, _) = bytes
                .split_last_chunk()
                .filter(|(body, hash)| xxh3_128(body).to_le_bytes() == **hash)?;
            let (numbers, _) = body.strip_prefix(&key.to_le_bytes())?.as_chunks();
            Some(numbers.iter().map(|bytes| f64::from_le_bytes(*bytes)).collect())
        };
        let Ok(found) = path.metadata() else { return Ok(None) };
        read(found.len())
            .map(Some)
            .ok_or_else(|| io::Error::other("the cached solution is damaged"))
    }

    fn save(&self, key: u128, numbers: &[f64]) -> io::Result<()> {
        fs::create_dir_all(&self.folder).ok();
        clear_scraps(&self.folder);
        self.make_room();
        let saved = replace(&self.path(key), |out| {
            let mut hash = Xxh3::new();
            let mut put = |bytes: &[u8]| {
                hash.update(bytes);
                out.write_all(bytes)
            };
            put(&key.to_le_bytes())?;
            numbers.iter().try_for_each(|number| put(&number.to_le_bytes()))?;
            out.write_all(&hash.digest128().to_le_bytes())
        });
        saved.map_err(io::Error::other)
    }
}
