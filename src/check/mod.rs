//! Other people's scorers: judging their answers, and naming their faults.

mod boxes;
mod categories;
mod cause;
mod closure;
mod diagnosis;
mod evidence;
mod judge;
mod likeness;
mod paid_twice;
mod prices;
mod question;
mod rolls;
mod summary;
mod unfitting;
mod verdict;
mod wording;

pub use closure::Check;
pub use likeness::Likeness;
#[cfg(feature = "tables")]
pub(crate) use question::Exam;
#[cfg(feature = "files")]
pub(crate) use question::recorded;
pub use question::{CheckOptions, Scorer, check};
#[cfg(feature = "report")]
pub(crate) use verdict::differences_table;
pub use verdict::{Effect, Explanation, Mismatch, NearMatch, Verdict};

use crate::dice::Roll;

/// One answer of a scorer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sample {
    /// In the order given.
    pub dice: Roll,
    pub score: i64,
}

/// An answer, and the combination in which alone its roll was scored, if it names one.
pub(crate) type Record = (Sample, Option<usize>);
