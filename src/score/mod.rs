//! The optimal scorer, keeps and the engines: for one roll by search, for all rolls as tables.

mod best_moves;
mod by_throw;
mod engine;
#[cfg(feature = "report")]
mod example;
mod listing;
mod partition;
mod parts;
mod paying;
mod search;
mod table;
mod trail;

pub(crate) use best_moves::BestMoves;
pub(crate) use engine::EngineTable;
#[cfg(feature = "report")]
pub(crate) use example::example;
pub(crate) use listing::all_partitions;
pub use partition::{Combination, Partition};
pub(crate) use paying::partitions_paying;
pub(crate) use table::{PartitionTable, ScoreTable, keep_points, optimal_points};
