//! Every keep of the dice on the table, in the order that breaks ties.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::decision::Keep;
use super::hands::{Hands, TableDie};
use super::keeps::{KeepRules, PartEnumerator, ScoredPart, ThrownDie};
use super::scoring::KeepScoring;
use crate::rules::Effect;

/// What a throw offers.
pub(super) struct KeepListing {
    /// The strongest effect of the combinations that fit it.
    pub effect: Option<Effect>,
    /// There are none if it is a bust.
    pub keeps: Vec<Keep>,
}

impl KeepListing {
    /// With `by_kinds`, keeps also differ by which kind of die shows which face.
    pub fn new(
        (rules, scoring): (&KeepRules, &KeepScoring),
        dice: &[TableDie],
        (hands, by_kinds): (&Hands, bool),
    ) -> Self {
        let shown = |index: &usize| (dice[*index].kind, dice[*index].face);
        let indices = (0..dice.len()).sorted_by_key(shown).collect_vec();
        // Each run of equal dice gets a digit, so that what is left says which dice were taken.
        let (mut parts, mut runs, mut stride) =
            (PartEnumerator::unlocked(rules, scoring), Vec::new(), 1);
        for run in indices.chunk_by(|a, b| shown(a) == shown(b)) {
            if let Some(face) = dice[run[0]].face {
                parts.push_all(ThrownDie { stride, face }, run.len());
            }
            runs.push((run, stride));
            stride *= run.len() as u32 + 1;
        }
        let keep = |part: ScoredPart| {
            let taken = runs
                .iter()
                .flat_map(|(run, stride)| &run[(part.left / stride) as usize % (run.len() + 1)..]);
            let taken = taken.map(|index| 1 << index).sum();
            (
                Keep {
                    taken,
                    points: part.points,
                    calls_for_a_throw: scoring.forces_a_throw(part.row),
                },
                part.row,
            )
        };
        let order = |keep: &Keep| {
            let (count, part) =
                keep.left(dice, &rules.lock).fold((0, 0_u32), |(count, part), die| {
                    (count + 1, part.wrapping_add(hands.kinds[die.kind].stride))
                });
            (Reverse(keep.points), count, rules.freedom(count == 0, keep.calls_for_a_throw), part)
        };
        let ordered = parts.legal().map(keep).map(|(keep, row)| (order(&keep), row, keep));
        let ordered = ordered.sorted_by_key(|(order, ..)| *order);
        let mut seen = FxHashSet::default();
        let distinct = ordered.filter(|(order, row, keep)| {
            seen.insert((*order, *row, by_kinds.then_some(keep.taken)))
        });
        let (effect, mut keeps) = (parts.effect(), distinct.map(|(.., keep)| keep).collect_vec());
        if keeps.is_empty() && !rules.must_score() && !effect.is_some_and(Effect::busts) {
            keeps.push(Keep::default());
        }
        Self { effect, keeps }
    }
}
