//! Faces, rolls and dice; every roll by rank, and its exact odds.

mod die;
mod face;
mod fraction;
mod multisets;
mod notation;
mod odds;
mod roll;
mod space;
mod spread;

pub(crate) use die::{Die, Hand, parse_weight};
pub use face::Face;
pub(crate) use face::{Faces, Label};
pub use fraction::Fraction;
pub(crate) use multisets::Multisets;
pub(crate) use notation::{no_such_face, parse_roll};
#[cfg(feature = "tables")]
pub(crate) use notation::{parse_dice, parse_face};
pub(crate) use odds::{Odds, WeightsBy};
pub use roll::Roll;
pub(crate) use space::Space;
pub(crate) use spread::{Fitting, Spread};
