//! The optimal scorer, keeps and the engines: for one roll by search, for all rolls as tables.

mod choice;
mod engine;
mod listing;
mod partition;
mod parts;
mod paying;
mod search;
mod table;
mod trail;

pub(crate) use choice::Choices;
pub(crate) use engine::EngineTable;
pub(crate) use listing::all_partitions;
pub use partition::{Combination, Partition};
pub(crate) use paying::partitions_paying;
pub(crate) use table::{PartitionTable, ScoreTable};
