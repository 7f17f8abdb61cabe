//! Goes through the throws from a position, each with its keeps.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::positions::Position;
use super::table::{KeepEnumerator, KeepTable};
use crate::base::{Context, Memo};
use crate::play::state::{Kind, ThrownDie};

/// Gives `visit` the keeps and the chance of each throw. Faces ascend within each kind of die, and
/// the last die changes fastest. If it is cancelled, throws are missing.
pub(super) fn for_each_throw(
    table: &KeepTable,
    position: Position,
    context: &Context,
    visit: impl FnMut(&KeepEnumerator, f64),
) {
    let dice = table.positions.dice(position).collect();
    let keeps = KeepEnumerator::new(table, position);
    ThrowEnumerator { dice, keeps, visit, context }.throw(0, (0, 0), 1.0);
}

struct ThrowEnumerator<'a, Visit> {
    dice: Vec<(&'a Kind, usize)>,
    keeps: KeepEnumerator<'a>,
    visit: Visit,
    context: &'a Context,
}

impl<Visit: FnMut(&KeepEnumerator, f64)> ThrowEnumerator<'_, Visit> {
    /// `last` is the face of the die before, by its place among the weights, and how many show it.
    ///
    /// The chance is multinomial: the k-th die of a kind, if it is the j-th to show its face,
    /// multiplies it by `P(face) × k / j`.
    fn throw(&mut self, thrown: usize, last: (usize, usize), chance: f64) {
        let Some(&(kind, before)) = self.dice.get(thrown) else {
            return (self.visit)(&self.keeps, chance);
        };
        if self.context.is_cancelled() {
            return;
        }
        let (lowest, run) = if before == 0 { (0, 0) } else { last };
        let share = chance * (before + 1) as f64 / kind.die.total() as f64;
        for (place, &(face, weight)) in kind.die.weights().iter().enumerate().skip(lowest) {
            let alike = if place == lowest { run + 1 } else { 1 };
            self.keeps.push(ThrownDie { stride: kind.stride, face });
            self.throw(thrown + 1, (place, alike), share * weight as f64 / alike as f64);
            self.keeps.truncate(thrown);
        }
    }
}

/// The throws from a position without their points, which is the same for all variants in which
/// the same dice score.
pub(super) struct SharedThrows {
    /// Each different list of keeps. A keep is the row of its faces, and where it leads.
    pub lists: Vec<Vec<(usize, Position)>>,
    /// The place of each throw's list, and its chance.
    pub throws: Vec<(usize, f64)>,
}

impl SharedThrows {
    /// It is `None` unless there are variants, their throws are few, and no keep depends on points.
    pub fn get(table: &KeepTable, position: Position, context: &Context) -> Option<Arc<Self>> {
        const MOST_KEEPS: u128 = 200_000;
        let (rolls, positions) = (&table.keeps.rolls, &table.positions);
        let is_small =
            rolls.len() <= Memo::MOST_ROLLS && positions.count_keeps(position) <= MOST_KEEPS;
        let memo = context.memo.as_ref().filter(|_| table.is_plain && is_small)?;
        let points = &table.points(position)[..rolls.level(positions.size(position)).end];
        let scores = points.iter().map(|points| u8::from(*points > 0)).collect_vec();
        let dice = positions
            .dice(position)
            .map(|(kind, before)| (kind.stride, (before == 0).then(|| kind.die.weights())));
        let source = (scores, dice.collect_vec(), &table.keeps.lock, rolls.kinds);
        memo.get(source, || Self::new(table, position, context))
    }

    fn new(table: &KeepTable, position: Position, context: &Context) -> Self {
        let (mut places, mut throws, mut list) = (FxHashMap::default(), Vec::new(), Vec::new());
        for_each_throw(table, position, context, |keeps, chance| {
            keeps.list(&mut list, |keep| (keep.row, keep.next));
            list.sort_unstable_by_key(|(row, next)| (*next, *row));
            let new = places.len();
            throws.push((*places.entry(list.clone()).or_insert(new), chance));
        });
        let lists = places.into_iter().sorted_by_key(|(_, place)| *place).map(|(list, _)| list);
        Self { lists: lists.collect(), throws }
    }
}
