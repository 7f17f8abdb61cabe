//! Which dice a player may throw again.

use std::cmp::Reverse;

use itertools::Itertools;

use super::turn::TurnState;
use crate::rules::{Holding, RerollRules, Rules};

impl RerollRules {
    /// Without `[reroll]`, there are none.
    pub fn of(rules: &Rules) -> Self {
        let rerolls =
            rules.reroll.map(|given| Self { times: given.times_with(rules.dice()), ..given });
        rerolls.filter(|rerolls| rerolls.times > 0).unwrap_or(Self::NONE)
    }

    /// How many numbers of re-rolls score a roll differently: one, or all.
    pub fn scorings(rules: &Rules) -> usize {
        if rules.reads_rerolls() { Self::of(rules).times + 1 } else { 1 }
    }

    pub fn held_dice_stay(self) -> bool {
        self.hold != Holding::Free
    }

    /// Whether a player may throw all but some dice, given whether any of those is newly held.
    pub fn may_hold(self, holds_one_more: bool) -> bool {
        holds_one_more || self.hold != Holding::OneMore
    }

    /// Each set of dice that may be thrown again, by their indices. They come in the order that
    /// breaks ties: the lowest die first, and with it each set of the higher ones.
    pub(super) fn pick_ups(self, turn: &TurnState) -> Vec<Vec<usize>> {
        let shown = |index: usize| (turn.dice[index].kind, turn.dice[index].face);
        let loose = turn.dice.iter().positions(|die| !die.stays && turn.rerolls < self.times);
        let loose = loose.sorted_by_key(|index| (shown(*index), Reverse(*index))).collect_vec();
        // Of dice that are alike and show one face, it matters only how many are picked up.
        let alike = loose.chunk_by(|a, b| shown(*a) == shown(*b));
        let some_of_each = alike.map(|dice| (0..=dice.len()).map(|count| &dice[..count]));
        let all = some_of_each.multi_cartesian_product().map(|parts| parts.concat());
        all.filter(|picked| !picked.is_empty() && self.may_hold(picked.len() < loose.len()))
            .sorted_by_cached_key(|picked| picked.iter().copied().map(shown).collect_vec())
            .collect()
    }
}
