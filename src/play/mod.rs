//! Turns and whole games: one model of the rules of play, and the questions that read it.

mod model;

mod odds;
mod size;
mod vector;

mod press;
mod reroll;

mod strategy;

mod card;
mod turn;

mod game;

mod advise;
mod simulate;

pub use advise::{Advice, AdviseOptions, AdviseResult, Measure, advise};
pub use card::{BonusOdds, BoxOdds, CardResult};
pub(crate) use card::{SolvedCard, solve_card};
pub use game::{Game, GameOptions, GameResult, RaceResult, WinChances, game};
pub use model::Action;
pub use odds::TotalOdds;
pub use press::{ActionRun, BankFrom, Habit, HabitName};
#[cfg(feature = "report")]
pub(crate) use press::{BankTotal, Banking};
pub(crate) use press::{TurnBounder, TurnBounds, UpperBound};
pub use reroll::CombinationChances;
pub use simulate::{
    CardFigures, Estimate, EvenSeats, PlayerResult, SimulateOptions, SimulateResult, Statistic,
    Statistics, simulate,
};
#[cfg(feature = "report")]
pub(crate) use simulate::{Quantity, StatisticKind, Summary};

#[cfg(feature = "files")]
pub(crate) use size::SOLVER_VERSION;
pub use strategy::Strategy;
#[cfg(feature = "report")]
pub(crate) use turn::{BoxRatings, HeldSheet, PressSheet, RerollSheet, SheetPlay, StrategyFile};
pub use turn::{CheatSheet, Opening, PlayerMean, TargetOdds, Turn, TurnOptions, TurnResult, turn};
pub(crate) use turn::{Ending, warn_of_dead_combos};
