//! Solvers for one turn of pressing one's luck, and their vector kernel.

mod banking;
mod cut;
mod findings;
mod habits;
pub(super) mod kernel;
mod last_turn;
#[cfg(feature = "report")]
mod map;
mod max_tree;
mod outcomes;
mod plan;
mod policy;
mod question;
mod result;
mod solve;
mod turn;

pub use banking::{ActionRun, BankFrom};
#[cfg(feature = "report")]
pub(crate) use banking::{BankTotal, Banking};
pub use habits::{Habit, HabitName};
pub(super) use last_turn::{HOPELESS, LastTurn, check_can_end, has_moved};
pub(super) use max_tree::{MaxTree, NodeOrder};
pub(super) use outcomes::{Course, Outcomes};
pub(super) use policy::{Policy, keeping_most};
pub use question::{TurnOptions, turn};
pub use result::{Opening, TotalOdds, TurnResult};
pub(super) use solve::{Terms, TurnSolver};
pub(crate) use turn::Ending;
pub use turn::Turn;
