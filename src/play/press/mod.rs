//! Solvers for one turn of pressing one's luck, and their vector kernel.

mod banking;
mod cut;
mod habits;
pub(super) mod kernel;
mod last_turn;
#[cfg(feature = "report")]
mod map;
mod max_tree;
mod mean;
mod outcomes;
mod plan;
mod policy;
mod pruning;
mod round;
mod solve;
mod tree;
mod up_to;
mod upper_bound;

pub use banking::{ActionRun, BankFrom};
pub(crate) use banking::{BankTotal, Banking};
pub(super) use habits::habits;
pub use habits::{Habit, HabitName};
pub(super) use last_turn::{HOPELESS, LastTurn, check_can_end, has_moved};
pub(super) use max_tree::MaxTree;
pub(super) use mean::{Decisions, TurnMean, shares_of_counts};
pub(super) use outcomes::{Course, NEGLIGIBLE, Outcomes};
pub(super) use plan::Plan;
pub(super) use policy::{Policy, keeping_most};
pub(super) use solve::{Terms, TurnSolver};
pub(super) use up_to::mean_up_to;
pub(crate) use upper_bound::{TurnBounder, TurnBounds, UpperBound};
