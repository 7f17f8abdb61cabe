//! Turns and whole games: one model of the rules of play, and the questions that read it.

mod model;

mod press;

mod game;

mod advise;
mod simulate;

pub use advise::{Advice, AdviseOptions, AdviseResult, Measure, advise};
pub use game::{Game, GameOptions, GameResult, WinChances, game};
pub use model::Action;
pub(crate) use press::Ending;
pub use press::{
    ActionRun, BankFrom, Habit, HabitName, Opening, TotalOdds, Turn, TurnOptions, TurnResult, turn,
};
#[cfg(feature = "report")]
pub(crate) use press::{BankTotal, Banking};
pub use simulate::{PlayerResult, SimulateOptions, SimulateResult, Strategy, simulate};
