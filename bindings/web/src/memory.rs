//! Solved games in memory, so that an app's second call for advice does not solve again.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use hotdice::Cache;

/// 256 MB, of the 4 GB that WebAssembly can have.
const MOST_NUMBERS: usize = 32_000_000;

type Solves = Vec<(u128, Vec<f64>)>;

/// The latest comes first.
static SOLVES: Mutex<Solves> = Mutex::new(Vec::new());

pub struct Memory;

fn solves() -> MutexGuard<'static, Solves> {
    SOLVES.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Cache for Memory {
    fn load(&self, key: u128, _: usize) -> io::Result<Option<Vec<f64>>> {
        Ok(solves().iter().find(|(known, _)| *known == key).map(|(_, numbers)| numbers.clone()))
    }

    fn save(&self, key: u128, numbers: &[f64]) -> io::Result<()> {
        if numbers.len() <= MOST_NUMBERS {
            let (mut solves, mut held) = (solves(), numbers.len());
            solves.retain(|(_, earlier)| {
                held = held.saturating_add(earlier.len());
                held <= MOST_NUMBERS
            });
            solves.insert(0, (key, numbers.into()));
        }
        Ok(())
    }

    fn keeps_small_solves(&self) -> bool {
        true
    }
}
