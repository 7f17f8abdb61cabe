//! The cache of solved games that all of a user's programs share.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use super::cache::DiskCache;
use crate::base::{Cache, Context};

impl Context {
    /// Shares solved games with the command: in the folder `HOTDICE_CACHE`, or else in the user's
    /// cache folder.
    #[must_use]
    pub fn users_cache(self) -> Self {
        let chosen = std::env::var_os("HOTDICE_CACHE")
            .filter(|folder| !folder.is_empty())
            .map(PathBuf::from);
        match chosen.or_else(|| Some(dirs::cache_dir()?.join("hotdice"))) {
            Some(folder) => self.cache(Arc::new(UsersCache(DiskCache::new(folder)))),
            None => self,
        }
    }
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
