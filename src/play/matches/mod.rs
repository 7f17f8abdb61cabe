//! Games that are stepped through with real dice, solved games that are kept, and who plays them.

mod arena;
mod bot;
mod computer;
mod dice;
mod game;
mod habits;
mod saved;
mod situation;
mod solved;
mod solved_file;
mod story;
mod strength;
mod to_win;
mod typed;

pub(crate) use arena::{Arena, Board, Contest, Pad};
pub use bot::Bot;
pub(crate) use bot::{Ask, Player, play_series};
pub use computer::Computer;
pub use dice::Outcome;
pub(crate) use dice::ThrownFace;
pub use game::{Match, MatchOptions, Participant};
pub(crate) use game::{Replayed, Taken};
pub use situation::{Next, Situation};
pub use solved::SolvedGame;
pub(crate) use solved::first_best;
pub use story::Step;
pub use strength::Handicap;
#[cfg(feature = "tables")]
pub(crate) use typed::Wanted;
