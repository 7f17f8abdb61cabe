//! The solver of a scorecard, for one player who wants the best mean.

mod forecast;
mod kernel;
mod result;
mod solve;
mod states;
mod turn;

pub(crate) use result::solve_card;
pub use result::{BonusOdds, BoxOdds, CardResult};
pub(crate) use solve::SolvedCard;
pub(super) use states::{CardStates, unsolved_card};
pub(super) use turn::{CardPlay, CardTurn};
