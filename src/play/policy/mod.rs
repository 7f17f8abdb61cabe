//! Ways to choose. One routine gives the exact figures of any [`Policy`], and one plays it with a seed.

mod chooser;
mod course;
mod field;
mod flow;
mod foresight;
mod general;
mod keeps;
mod mean;
mod outcomes;
mod random;
mod remembered;
mod rival;
mod seeded;
mod strategy;
mod strength;

pub(crate) use chooser::{Mistakes, Policy};
pub(crate) use field::{Field, check_has_a_field};
pub(crate) use flow::{Flow, NEGLIGIBLE};
pub(crate) use foresight::{Foresight, WEIGHT_OF_THE_MEAN};
pub(crate) use general::PointsPlayer;
pub(crate) use keeps::{KeepPolicy, keeping_most};
pub(crate) use mean::{TurnMean, shares_of_counts};
pub(crate) use outcomes::Outcomes;
pub(crate) use random::{Random, Sampler};
pub(crate) use remembered::{ByRote, Memory, Remembered};
pub use strategy::Strategy;
pub use strength::Strength;
