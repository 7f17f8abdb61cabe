//! Two-player optimal play.

mod anderson;
mod doubling;
mod fixed_point;
mod game;
mod in_general;
mod length;
mod mirrors;
mod optimal;
mod payoff;
mod player;
mod press_game;
mod reroll_race;
mod runs;
mod stall;
mod states;
mod sweeps;
mod thresholds;
mod turns;

pub(super) use anderson::Anderson;
pub(crate) use fixed_point::{Played, SoughtFigure, filled};
pub use game::Game;
pub(crate) use in_general::GeneralRace;
pub(crate) use optimal::{Prospects, Solution};
pub(crate) use payoff::{Payoff, Reply, WithOffer};
pub(crate) use player::Player;
pub(crate) use press_game::PressGame;
pub(crate) use reroll_race::{RerollRace, worth_for_points};
pub(crate) use states::{TurnStart, TurnStarts};
