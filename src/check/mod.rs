//! Other people's scorers: running them, reading their results, naming their faults.

#[cfg(feature = "cli")]
pub(crate) mod categories;
mod cause;
mod closure;
#[cfg(feature = "cli")]
pub(crate) mod command;
mod evidence;
mod judge;
mod likeness;
mod paid_twice;
mod prices;
pub(crate) mod questions;
#[cfg(feature = "cli")]
pub(crate) mod results;
mod summary;
mod verdict;
mod wording;

pub(crate) use cause::Cause;
pub use closure::Check;
pub(crate) use judge::judge;
pub(crate) use likeness::{Fit, Likeness};
pub use verdict::{Mismatch, Verdict};

use crate::dice::Roll;

/// One answer of a scorer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sample {
    /// In the order given.
    pub dice: Roll,
    pub score: i64,
}
