//! Locks that outlive a panic on another thread.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// What the locks here guard is whole between any two steps, so a poisoned one is as good as any.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
