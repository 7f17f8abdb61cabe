//! Takes a graph and an [`Objective`], and gives [`Values`].
//!
//! `general` solves any finite graph. The other folders hold a vector kernel for each shape, and the
//! solver of a race, which plays its turns with those. Each file states its equation.

mod card;
mod exact;
mod general;
mod holds;
mod keeps;
mod objective;
mod odds;
mod race;
mod size;
mod throws;
mod values;
mod vector;

pub(crate) use card::{CardChances, CardPlay, CardTurn, Forecast, SolvedCard};
pub(crate) use exact::ExactTurn;
pub(crate) use general::{
    BestPlay, Chain, ForPoints, GeneralGame, TurnAhead, beyond_error, mean_of_the_best,
    target_chances, visits, weigh,
};
pub use holds::CombinationChances;
pub(crate) use holds::{TurnPass, combination_chances};
pub(crate) use keeps::{
    LANES, LastTurn, Plan, Terms, TurnBounder, TurnBounds, TurnSolver, TurnStrategy, UpperBound,
    mean_up_to,
};
pub(crate) use objective::Objective;
pub use odds::TotalOdds;
pub(crate) use odds::{at_least, distribution, quantile};
pub use race::Game;
pub(crate) use race::{
    GeneralRace, Payoff, Played, Player, PressGame, Prospects, Reply, RerollRace, Solution,
    SoughtFigure, TurnStart, TurnStarts, WithOffer, filled, worth_for_points,
};
#[cfg(feature = "files")]
pub(crate) use size::SOLVER_VERSION;
pub(crate) use values::Values;
pub(crate) use vector::{LEVEL, Vector};
