//! The solvers of a scorecard: for the best mean, and for a chance such as that to win.

mod ahead;
mod chances;
mod contest;
mod forecast;
mod kernel;
mod mean;
mod scores;
mod states;
mod turn;

pub(crate) use chances::CardChances;
pub(crate) use forecast::Forecast;
pub(crate) use mean::{CardPlay, SolvedCard};
pub(crate) use turn::CardTurn;
