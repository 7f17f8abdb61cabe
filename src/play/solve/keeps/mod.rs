//! Solvers for one rising turn, and their vector kernel.

mod cut;
mod fixed_totals;
mod kernel;
mod last_turn;
mod max_tree;
mod plan;
mod pruning;
mod round;
mod sieve;
mod solve;
mod tree;
mod up_to;
mod upper_bound;

pub(crate) use kernel::{
    Figures, LANES, Lanes, OVERSHOT, Stakes, WIDE, backward_induction, lane, lanes, set_lane,
    with_table,
};
pub(crate) use last_turn::{HOPELESS, LastTurn, has_moved};
pub(crate) use max_tree::MaxTree;
pub(crate) use plan::Plan;
pub(crate) use solve::{Terms, TurnSolver, TurnStrategy};
pub(crate) use up_to::mean_up_to;
pub(crate) use upper_bound::{TurnBounder, TurnBounds, UpperBound};
