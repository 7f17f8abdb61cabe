//! Which dice a player may throw again.

use std::cmp::Reverse;

use itertools::Itertools;

use super::turn::TurnState;
use crate::dice::Face;
use crate::rules::{Counters, Holding, RerollRules, Rules};

impl RerollRules {
    /// Without `[reroll]`, there are none.
    pub fn of(rules: &Rules) -> Self {
        let rerolls =
            rules.reroll.map(|given| Self { times: given.times_with(rules.dice()), ..given });
        rerolls.filter(|rerolls| rerolls.times > 0).unwrap_or(Self::NONE)
    }

    /// The re-rolls of a turn that starts with these counters.
    pub(super) fn times_at(self, rules: &Rules, counters: Counters) -> u8 {
        let times = rules.times_by_counters.as_ref().map_or(u8::MAX, |times| times.at(counters));
        times.min(self.times as u8)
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

    /// Each set of dice that may be thrown again.
    pub(super) fn pick_ups(self, turn: &TurnState, lock: &[Face]) -> Vec<Vec<usize>> {
        let loose = turn.dice.iter().filter(|die| !die.stays).count();
        let most = if self.may_hold(false) { loose } else { loose.saturating_sub(1) };
        turn.pick_ups(if turn.rerolls_left() > 0 { most } else { 0 }, lock)
    }
}

impl TurnState {
    /// Each set of 1 to `most` dice that need not stay and show no `lock`, by their indices. They come
    /// in the order that breaks ties: the lowest die first, and with it each set of the higher ones.
    pub(super) fn pick_ups(&self, most: usize, lock: &[Face]) -> Vec<Vec<usize>> {
        let shown = |index: usize| (self.dice[index].kind, self.dice[index].face);
        let loose = self.dice.iter().positions(|die| !die.stays && !die.is_locked_by(lock));
        let loose = loose.sorted_by_key(|index| (shown(*index), Reverse(*index))).collect_vec();
        let mut all = Vec::new();
        let mut open = vec![(Vec::new(), 0)];
        while let Some((picked, next)) = open.pop() {
            // Of dice that are alike and show one face, it matters only how many are picked up.
            let is_new = |at: &usize| *at == next || shown(loose[*at]) != shown(loose[at - 1]);
            let more = (next..loose.len()).filter(|_| picked.len() < most).filter(is_new);
            open.extend(more.rev().map(|at| ([&picked[..], &[loose[at]]].concat(), at + 1)));
            all.push(picked);
        }
        all.split_off(1)
    }
}
