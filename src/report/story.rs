//! A game in words, a turn to a paragraph.

use itertools::Itertools;

use crate::base::words::{grouped, listed};
use crate::play::matches::Step;

pub(super) fn turns(steps: &[Step]) -> impl Iterator<Item = String> {
    steps.split_inclusive(|step| step.ends_turn).map(|turn| {
        let throws = turn.chunk_by(|_, next| next.action.is_some());
        let mut throws = throws.map(|steps| steps.iter().map(|step| &step.words).join(", "));
        format!("Player {} {}.", turn[0].mover + 1, throws.join("; then "))
    })
}

pub(super) fn ending(steps: &[Step]) -> Option<String> {
    Some(format!("The game ends at {}.", listed(steps.last()?.scores.iter().map(grouped))))
}
