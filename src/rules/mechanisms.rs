//! What counters, triggers and bags bring to some rules, as those who play them need to know it.

use std::cmp::Reverse;

use itertools::Itertools;

use super::expand::expand;
use super::moves::Moves;
use super::{
    Combo, Counters, Deed, Fact, Keeping, Moment, Move, Pick, RuleFile, Rules, Trigger, TurnRules,
};
use crate::base::{Result, limits};
use crate::dice::{Die, Face, Roll};

impl Rules {
    /// Whether a turn has no trigger and always scores alike. With `[turn]` every throw must also raise
    /// the total or bust, and with `[reroll]` every turn must have the same re-rolls, and no lock.
    pub(crate) fn has_regular_turn(&self) -> bool {
        let rises = |turn: TurnRules| {
            turn.must_score
                && turn.draw.is_none()
                && turn.keep != Keeping::Face
                && self.pick() == Pick::Many
        };
        let is_constant = |counter: &usize| {
            !self.changing.contains(counter) && self.counters[*counter].starts.iter().all_equal()
        };
        self.turn.is_none_or(rises)
            && (self.reroll.is_none() || (self.lock.is_empty() && self.times_by_counters.is_none()))
            && self.combos().iter().flat_map(|combo| &combo.counters).all(is_constant)
            && self.triggers.iter().all(|trigger| trigger.moment == Moment::End)
    }

    /// Whether that holds, and nothing but the turn moves a score.
    pub(crate) fn has_regular_game(&self) -> bool {
        self.has_regular_turn() && self.triggers.is_empty()
    }

    pub(crate) fn triggers_on(&self, moment: Moment) -> impl Iterator<Item = &Trigger> {
        self.triggers.iter().filter(move |trigger| trigger.moment == moment)
    }

    /// These rules as they score at some counters, in a hand that has grown to so many dice and wilds.
    pub(crate) fn scoring_at(&self, counters: Counters, dice: usize, wilds: usize) -> Result<Self> {
        limits::DICE.check(dice)?;
        let (mut hand, file) = (self.hand.clone(), &self.file);
        hand.dice.resize(dice, Die::fair(hand.faces));
        let rerolls = self.reroll.map_or(0, |reroll| reroll.times);
        let expanded = expand(file, &hand, (wilds, rerolls), counters)
            .and_then(|(moves, _)| Ok((file.check_total(&moves, dice)?, moves)));
        let (most_points, mut moves) = expanded.map_err(|fault| file.source.error(fault))?;
        moves.retain(|fit| !self.without.contains(&fit.combo));
        Ok(Self { hand, moves, most_points, wilds, ..self.clone() })
    }

    /// Each trigger that can fire, once, however often it may do so.
    pub(crate) fn distinct_triggers(&self) -> impl Iterator<Item = &Trigger> {
        self.triggers.iter().filter(|trigger| trigger.copies_after == 0)
    }

    pub(crate) fn without_trigger(&self, name: &str) -> Result<Self> {
        let others = self.file.triggers.iter().filter(|trigger| trigger.name.value != name);
        RuleFile { triggers: others.cloned().collect(), ..self.file.clone() }
            .validate_for_wilds(self.wilds)
    }

    /// These rules as they score a throw of so many dice, after these were set aside.
    pub(crate) fn with_held(&self, thrown: usize, held: &Roll) -> Self {
        let best_first =
            |fit: &&Move| (fit.combo, Reverse(fit.dice.len()), fit.dice, Reverse(fit.points));
        let moves = self
            .moves_in(thrown, held)
            .sorted_by_key(best_first)
            .dedup_by(|a, b| (a.combo, a.dice) == (b.combo, b.dice));
        let (busting, scoring) = moves.cloned().partition(|fit| self.combos()[fit.combo].busts());
        Self { moves: Moves { scoring, busting, ..Moves::default() }, ..self.clone() }
    }

    pub(crate) fn has_a_bag(&self) -> bool {
        self.turn.is_some_and(|turn| turn.draw.is_some())
    }

    /// Whether a turn can change a counter for the turns after it.
    pub(crate) fn carries_counters(&self) -> bool {
        self.changing.iter().any(|counter| self.counters[*counter].lasts_the_game)
    }

    pub(crate) fn adds_dice(&self) -> bool {
        self.triggers.iter().any(|trigger| matches!(trigger.deed, Some(Deed::Add(_))))
    }

    /// Whether a turn's total may be less at its bank than it was after some keep.
    pub(crate) fn total_can_fall(&self) -> bool {
        let is_negative = || self.moves.all().any(|fit| fit.points < 0);
        let may_turn_negative = || self.combos().iter().any(|combo| !combo.counters.is_empty());
        self.triggers.iter().any(|trigger| trigger.sets(Fact::Total))
            || (self.turn.is_some()
                && self.pick() == Pick::One
                && (is_negative() || may_turn_negative()))
    }

    /// Each face of which a rule asks how many are held, and the count from which more is the same.
    pub(crate) fn held_needs(&self) -> Vec<(Face, usize)> {
        let (faces, triggers) = (self.hand.faces, self.triggers.iter());
        let formulas = (self.combos().iter().flat_map(Combo::expressions))
            .chain(triggers.flat_map(|trigger| trigger.written.expressions()));
        let of_faces = |(value, count): (Option<i64>, usize)| {
            let meant =
                faces.all().filter(move |face| value.is_none() || faces.value(*face) == value);
            meant.map(move |face| (face, count))
        };
        formulas.flat_map(|formula| formula.held_needs(&self.params)).flat_map(of_faces).collect()
    }
}
