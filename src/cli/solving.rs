//! The options on how a game is solved.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use hotdice::{Cache, Context, DiskCache, Limits};

use super::Console;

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
    pub fn context(&self, console: &Console) -> Context {
        let context = console.context.clone().limits(limits(self.no_limit));
        let chosen =
            std::env::var_os("HOTDICE_CACHE").filter(|it| !it.is_empty()).map(PathBuf::from);
        match chosen.or_else(|| Some(dirs::cache_dir()?.join("hotdice"))) {
            Some(folder) if !self.no_cache => {
                context.cache(Arc::new(UsersCache(DiskCache::new(folder))))
            }
            _ => context,
        }
    }
}

pub(super) fn limits(no_limit: bool) -> Limits {
    if no_limit { Limits::NONE } else { Limits::default() }
}

/// Says how to move a cache that cannot be written.
struct UsersCache(DiskCache);

impl Cache for UsersCache {
    fn load(&self, key: u128, len: usize) -> io::Result<Option<Vec<f64>>> {
        self.0.load(key, len)
    }

    fn save(&self, key: u128, numbers: &[f64]) -> io::Result<()> {
        let advice = "set HOTDICE_CACHE to a folder that can be written";
        self.0
            .save(key, numbers)
            .map_err(|cause| io::Error::other(format!("{cause}\nhelp: {advice}")))
    }
}
