//! Small tables that the variants of some rules have in common, each made once.

use std::any::{Any, TypeId};
use std::hash::Hash;
use std::sync::{Arc, RwLock};

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3Default;

/// A table takes a megabyte or so at most.
const MOST_TABLES: usize = 200;

type Shared = Arc<dyn Any + Send + Sync>;

#[derive(Default)]
pub(crate) struct Memo(RwLock<FxHashMap<(TypeId, u128), Shared>>);

impl Memo {
    /// Past this many rolls, tables are not shared.
    pub const MOST_ROLLS: usize = 4096;

    /// `source` is all that `make` reads. It is `None` if the table is new and there is no room.
    pub fn get<T: Any + Send + Sync>(
        &self,
        source: impl Hash,
        make: impl FnOnce() -> T,
    ) -> Option<Arc<T>> {
        let mut hasher = Xxh3Default::new();
        source.hash(&mut hasher);
        let key = (TypeId::of::<T>(), hasher.digest128());
        let (known, is_full) = self
            .0
            .read()
            .map(|tables| (tables.get(&key).cloned(), tables.len() >= MOST_TABLES))
            .ok()?;
        if known.is_some() || is_full {
            return known?.downcast().ok();
        }
        // Made outside the lock: two threads may both make it, but none waits.
        let table = Arc::new(make());
        self.0.write().ok()?.insert(key, table.clone());
        Some(table)
    }
}
