//! Turns and whole games: solved, advised on and simulated.

pub(crate) mod advise;
mod classify;
pub(crate) mod game;
mod grid;
pub(crate) mod hands;
mod keeps;
mod kernel;
mod program;
pub(crate) mod simulate;
pub(crate) mod throws;
pub(crate) mod turn;

pub use game::Game;
pub use turn::Turn;
