//! Balance research: what each rule is worth, what a change does, and which dice to bring.

pub(crate) mod compare;
mod loadout;
pub(crate) mod review;
pub(crate) mod sweep;
mod versions;
pub(crate) mod worth;

pub use compare::{CompareOptions, CompareResult, Contender, GameFigures, compare};
pub use loadout::{LoadoutOptions, LoadoutResult, RankBy, RankedBadge, RankedHand, loadout};
pub use review::{
    Gauge, ReviewFigure, ReviewOptions, ReviewResult, ReviewSection, Topic, review,
    review_step_by_step,
};
pub use sweep::{Figure, Shard, SweepOptions, SweepResult, Target, Variant, Vary, sweep};
pub use worth::{BalanceOptions, BalanceResult, SafeRange, TriggerWorth, Worth, balance};

use crate::base::{Context, message, option};

/// A setting of the game moves no figure of a throw or a turn.
fn note_unsolved_game<'a>(mut changed: impl Iterator<Item = &'a String>, context: &Context) {
    if let Some(name) = changed.find(|name| name.starts_with("game.")) {
        context.note(message![
            format!("{name} shows only in the figures that "),
            option("game"),
            " adds"
        ]);
    }
}
