//! Solved games on disk. The cache only saves time, so nothing that goes wrong with it is an error.

use std::cmp::Reverse;
use std::fs;
use std::path::PathBuf;

use itertools::Itertools;
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use super::Console;
use crate::files::folder::replace;
use crate::play::game::{Effort, Settled, Store};

const EXTENSION: &str = "hotdice-game";
/// Past this, the files that were solved longest ago are removed.
const MOST_BYTES: u64 = 2_000_000_000;

/// How a game is solved.
#[derive(clap::Args)]
pub(super) struct Solving {
    /// Solve a game even if it is past the limits on memory and work
    #[arg(long)]
    no_limit: bool,
    /// Neither read nor write the cache of solved games
    #[arg(long)]
    no_cache: bool,
}

impl Solving {
    pub fn with<T>(&self, console: &Console, work: impl FnOnce(Effort) -> T) -> T {
        let chosen =
            std::env::var_os("HOTDICE_CACHE").filter(|it| !it.is_empty()).map(PathBuf::from);
        let folder =
            chosen.or_else(|| Some(dirs::cache_dir()?.join("hotdice"))).filter(|_| !self.no_cache);
        let cache = folder.map(|folder| Cache { folder, console });
        work(Effort {
            limited: !self.no_limit,
            store: cache.as_ref().map(|it| it as &dyn Store),
            progress: console,
        })
    }
}

/// A file holds the key, the error and the values, all little-endian, and then their hash.
struct Cache<'a> {
    folder: PathBuf,
    console: &'a Console,
}

impl Cache<'_> {
    fn path(&self, key: u128) -> PathBuf {
        self.folder.join(format!("{key:032x}.{EXTENSION}"))
    }

    fn make_room(&self) -> Option<()> {
        let entries = fs::read_dir(&self.folder).ok()?.flatten();
        let ours =
            entries.filter(|entry| entry.path().extension().is_some_and(|it| it == EXTENSION));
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

impl Store for Cache<'_> {
    fn load(&self, key: u128, states: usize) -> Option<Settled> {
        let path = self.path(key);
        let read = |size: u64| {
            let bytes = (size == 8 * (states as u64 + 5)).then(|| fs::read(&path).ok())??;
            let (body, _) = bytes
                .split_last_chunk()
                .filter(|(body, hash)| xxh3_128(body).to_le_bytes() == **hash)?;
            let numbers = body.strip_prefix(&key.to_le_bytes())?;
            let mut numbers = numbers.as_chunks().0.iter().map(|bytes| f64::from_le_bytes(*bytes));
            Some(Settled { error: numbers.next()?, values: numbers.collect() })
        };
        let solved = read(path.metadata().ok()?.len());
        if solved.is_none() {
            self.console.note("the cached solution is damaged, so the game is solved again");
        }
        solved
    }

    fn save(&self, key: u128, solved: &Settled) {
        fs::create_dir_all(&self.folder).ok();
        self.make_room();
        let saved = replace(&self.path(key), |out| {
            let mut hash = Xxh3::new();
            let mut put = |bytes: &[u8]| {
                hash.update(bytes);
                out.write_all(bytes)
            };
            put(&key.to_le_bytes())?;
            [solved.error]
                .iter()
                .chain(&solved.values)
                .try_for_each(|number| put(&number.to_le_bytes()))?;
            out.write_all(&hash.digest128().to_le_bytes())
        });
        if let Err(error) = saved {
            self.console.warn(format_args!(
                "the solution is not cached: {error}\n\
                 help: set HOTDICE_CACHE to a folder that can be written"
            ));
        }
    }
}
