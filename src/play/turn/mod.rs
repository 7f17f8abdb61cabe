//! The turn that scores most, and what is read off it: when to bank, targets, habits, the cheat
//! sheet and the strategy file.

mod banking;
mod best;
mod dead;
mod general;
mod habits;
mod lookup;
#[cfg(feature = "report")]
mod map;
mod players;
mod sheet;
mod stops;
mod targets;
mod ways;

pub use banking::{ActionRun, BankFrom};
pub(crate) use banking::{BankTotal, Banking};
pub(crate) use best::Ending;
pub use best::{Opening, Turn};
pub(crate) use dead::warn_of_dead_combos;
pub use habits::{Habit, HabitName};
pub(crate) use lookup::StrategyFile;
pub use players::PlayerMean;
pub(crate) use players::{check_players, player_means};
pub use sheet::CheatSheet;
#[cfg(feature = "report")]
pub(crate) use sheet::{
    BoxRatings, HeldSheet, PressSheet, RatedSheet, RerollSheet, SheetCondition, SheetPlay,
    SheetRating,
};
pub use targets::TargetOdds;
pub(crate) use targets::{beside, check_target};
