//! The question `turn`, for a turn of any kind: one throw, pressing one's luck, or re-rolls.

mod best;
mod dead;
mod findings;
mod lookup;
mod players;
mod question;
mod result;
mod sheet;
mod targets;

pub(crate) use best::Ending;
pub use best::{Opening, Turn};
pub(crate) use dead::warn_of_dead_combos;
#[cfg(feature = "report")]
pub(crate) use lookup::StrategyFile;
pub use players::PlayerMean;
pub use question::{TurnOptions, turn};
pub use result::TurnResult;
pub use sheet::CheatSheet;
#[cfg(feature = "report")]
pub(crate) use sheet::{BoxRatings, HeldSheet, PressSheet, RerollSheet, SheetPlay};
pub use targets::TargetOdds;
pub(super) use targets::check_target;
