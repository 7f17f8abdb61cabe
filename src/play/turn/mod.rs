//! The question `turn`, for a turn of any kind: one throw, pressing one's luck, or re-rolls.

mod best;
mod findings;
mod question;
mod result;

pub(crate) use best::Ending;
pub use best::Turn;
pub use question::{TurnOptions, turn};
pub use result::{Opening, TurnResult};
