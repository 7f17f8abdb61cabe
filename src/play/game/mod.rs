//! Two-player optimal play.

mod anderson;
mod fixed_point;
mod full;
mod mirrors;
mod optimal;
mod payoff;
mod player;
mod press_game;
mod question;
mod race;
mod reroll_race;
mod rival;
mod solved;
mod stall;
mod states;
mod sweeps;
mod turns;

pub(super) use optimal::{Prospects, Solution};
pub use question::{GameOptions, GameResult, RaceResult, WinChances, game};
pub(super) use race::Race;
pub(super) use reroll_race::{Racer, RerollRace};
pub use solved::Game;
pub(super) use solved::GameKind;
pub(super) use states::State;
