//! The solver of a scorecard, for one player who wants the best mean.

mod forecast;
mod kernel;
mod solve;
mod states;
mod turn;

pub(crate) use forecast::Forecast;
pub(crate) use solve::SolvedCard;
pub(crate) use turn::{CardPlay, CardTurn};
