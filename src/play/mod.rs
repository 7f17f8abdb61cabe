//! Turns and whole games: solved, advised on and simulated.

#[cfg(feature = "cli")]
pub(crate) mod advise;
mod classify;
pub(crate) mod game;
mod grid;
pub(crate) mod hands;
mod keeps;
mod kernel;
mod program;
#[cfg(feature = "cli")]
pub(crate) mod simulate;
pub(crate) mod throws;
pub(crate) mod turn;

pub use game::Game;
pub use turn::Turn;
