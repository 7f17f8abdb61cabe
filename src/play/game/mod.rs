//! Two-player optimal play.

mod fixed_point;
mod full;
mod optimal;
mod payoff;
mod player;
mod press_game;
mod question;
mod race;
mod rival;
mod size;
mod solved;
mod stall;
mod states;
mod turns;

pub(super) use optimal::{Prospects, Solution};
pub use question::{GameOptions, GameResult, WinChances, game};
pub(super) use race::Race;
pub use solved::Game;
pub(super) use solved::GameKind;
pub(super) use states::State;
