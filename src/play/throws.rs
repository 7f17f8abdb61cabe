//! What a throw of each hand offers. Throws that offer the same keeps are one class.

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::classify::Classifier;
use super::grid::steps_to_cover;
use super::hands::{Hands, WHOLE};
use super::keeps::Keeper;
use crate::error::Result;
use crate::limits;
use crate::rules::{HotDice, TurnRules};

/// A keep, as far as the rest of the turn cares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Keep {
    /// The hand left to throw.
    pub left: usize,
    /// In steps.
    pub points: usize,
}

#[derive(Debug)]
pub(crate) struct Class {
    pub chance: f64,
    pub keeps: Vec<Keep>,
}

#[derive(Debug)]
pub(crate) struct Throw {
    pub bust: f64,
    pub classes: Vec<Class>,
}

/// Which keeps a solver has to weigh.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Weigh {
    /// More points never hurt, so only the most for each hand left.
    Richest,
    /// All: with a final round, it may pay to stay short of the goal.
    All,
}

/// A turn's rules, with points counted in steps.
pub(crate) struct Throws {
    pub rules: TurnRules,
    pub hands: Hands,
    /// The points in a step.
    pub step: i64,
    /// By hand.
    pub throws: Vec<Throw>,
    /// The most steps of any keep.
    pub reach: usize,
}

impl Throws {
    /// `step` divides that of `keeper`.
    pub fn new(keeper: &Keeper, step: i64, weigh: Weigh) -> Self {
        /// Below this, threads cost more than they save.
        const KEEPS_TO_SHARE: u128 = 100_000;
        let classify = |hand| Classifier::classify(keeper, hand, step, weigh);
        let throws = match Keeper::count(&keeper.hands) > KEEPS_TO_SHARE {
            true => (0..keeper.hands.count).into_par_iter().with_max_len(1).map(classify).collect(),
            false => (0..keeper.hands.count).map(classify).collect(),
        };
        Self::of(keeper.turn, keeper.hands.clone(), step, throws)
    }

    /// The throws of a turn played for points, which is refused first if one keep is too
    /// rich for it.
    pub fn for_points(keeper: &Keeper) -> Result<Self> {
        let step = keeper.step.max(1);
        limits::TURN_STATES.check((keeper.richest / step) as u128 * keeper.hands.count as u128)?;
        Ok(Self::new(keeper, step, Weigh::Richest))
    }

    fn of(rules: TurnRules, hands: Hands, step: i64, throws: Vec<Throw>) -> Self {
        let keeps = throws.iter().flat_map(|throw| &throw.classes).flat_map(|class| &class.keeps);
        let reach = keeps.map(|keep| keep.points).max().unwrap_or(0);
        Self { rules, hands, step, throws, reach }
    }

    /// The throws of a player who always keeps the most points, and then the most dice in hand.
    pub fn keeping_most(&self) -> Self {
        let liking = self.hands.preferences();
        self.narrowed(
            |_| true,
            |class| {
                Keep::best(&class.keeps, |keep| keep.points as f64 + liking[keep.left])
                    .into_iter()
                    .collect()
            },
        )
    }

    /// The throws of a player who takes hot dice whenever no other keep pays more.
    pub fn taking_hot_dice(&self) -> Self {
        self.narrowed(
            |_| true,
            |class| {
                let hot = class
                    .keeps
                    .iter()
                    .filter(|keep| keep.left == WHOLE)
                    .map(|keep| keep.points)
                    .max();
                class
                    .keeps
                    .iter()
                    .copied()
                    .filter(|keep| keep.left == WHOLE || Some(keep.points) > hot)
                    .collect()
            },
        )
    }

    /// The throws of a player who banks with some hands. Of the keeps that leave those, only the
    /// richest counts, and their own throws are dropped.
    pub fn banking_with(&self, banks: impl Fn(usize) -> bool) -> Self {
        let a_banker = (0..self.hands.count).find(|hand| banks(*hand));
        self.narrowed(
            |hand| !banks(hand),
            |class| {
                let (banked, mut thrown): (Vec<Keep>, Vec<_>) =
                    class.keeps.iter().partition(|keep| banks(keep.left));
                let richest = banked.iter().map(|keep| keep.points).max();
                thrown.extend(richest.zip(a_banker).map(|(points, left)| Keep { left, points }));
                thrown
            },
        )
    }

    fn narrowed(
        &self,
        thrown: impl Fn(usize) -> bool,
        weighed: impl Fn(&Class) -> Vec<Keep>,
    ) -> Self {
        let narrow = |(hand, throw): (usize, &Throw)| {
            let mut classes = FxHashMap::default();
            for class in throw.classes.iter().filter(|_| thrown(hand)) {
                *classes.entry(weighed(class)).or_default() += class.chance;
            }
            Throw::of(classes, throw.bust)
        };
        Self::of(
            self.rules,
            self.hands.clone(),
            self.step,
            self.throws.iter().enumerate().map(narrow).collect(),
        )
    }

    /// The steps that make at least so many points.
    pub fn steps(&self, points: i64) -> usize {
        steps_to_cover(points.max(0), self.step)
    }

    /// The least total that may be banked.
    pub fn least(&self, opened: bool) -> usize {
        self.steps(self.rules.min_bank.max(if opened { 0 } else { self.rules.opening })).max(1)
    }

    pub fn may_bank(&self, left: usize) -> bool {
        left != WHOLE || self.rules.hot_dice != HotDice::Must
    }

    pub fn may_throw(&self, left: usize) -> bool {
        left != WHOLE || self.rules.hot_dice != HotDice::Never
    }

    /// How many busts in a row a player's state tells apart.
    pub fn bust_counts(&self) -> usize {
        self.rules.penalty.map_or(1, |penalty| penalty.busts)
    }

    /// Whether a player can go on scoring for ever with no risk.
    pub fn can_score_for_ever(&self) -> bool {
        // Every endless turn passes through the whole hand, so one round of it decides.
        let mut safe = vec![self.may_throw(WHOLE); self.hands.count];
        for hand in self.hands.by_size() {
            let throw = &self.throws[hand];
            safe[hand] = throw.bust == 0.0
                && throw.classes.iter().all(|it| it.keeps.iter().any(|keep| safe[keep.left]));
        }
        safe[WHOLE] && self.may_throw(WHOLE)
    }

    /// Whether the turn goes on for ever, whatever the player does.
    pub fn is_endless(&self) -> bool {
        let whole = &self.throws[WHOLE];
        !self.may_bank(WHOLE) && whole.bust == 0.0 && whole.keeps().all(|keep| keep.left == WHOLE)
    }

    /// Whether any turn can bank `least` steps.
    pub fn can_bank(&self, least: usize) -> bool {
        // For each hand: the most that can be banked before the dice run out, and whether they can.
        let mut best = vec![(0, true); self.hands.count];
        for hand in self.hands.by_size() {
            let onward = |keep: &Keep| match keep.left {
                WHOLE if !self.may_bank(WHOLE) => 0,
                left => keep.points + best[left].0,
            };
            let throw = &self.throws[hand];
            best[hand] = (
                throw.keeps().map(onward).max().unwrap_or(0),
                throw.keeps().any(|keep| best[keep.left].1),
            );
        }
        let (most, runs_out) = best[WHOLE];
        most >= least || (most > 0 && runs_out && self.may_throw(WHOLE))
    }
}

impl Throw {
    pub(super) fn of(classes: FxHashMap<Vec<Keep>, f64>, bust: f64) -> Self {
        let classes = classes.into_iter().map(|(keeps, chance)| Class { chance, keeps });
        Self { bust, classes: classes.sorted_unstable_by(|a, b| a.keeps.cmp(&b.keeps)).collect() }
    }

    pub fn keeps(&self) -> impl Iterator<Item = &Keep> {
        self.classes.iter().flat_map(|class| &class.keeps)
    }

    /// The worth of this throw to a player who takes the best keep.
    pub fn worth(&self, bust: f64, worth: impl Fn(Keep) -> f64) -> f64 {
        let best =
            |class: &Class| class.keeps.iter().map(|keep| worth(*keep)).fold(f64::MIN, f64::max);
        self.classes.iter().fold(self.bust * bust, |sum, class| sum + class.chance * best(class))
    }
}

impl Keep {
    /// The first of `keeps` that is worth most.
    #[inline]
    pub fn best(keeps: &[Self], worth: impl Fn(Self) -> f64) -> Option<Self> {
        let (mut best, mut most) = (0, f64::NEG_INFINITY);
        for (place, keep) in keeps.iter().enumerate() {
            // Which keep wins is as good as random, so a branch would be mispredicted.
            let worth = worth(*keep);
            best = std::hint::select_unpredictable(worth > most, place, best);
            most = if worth > most { worth } else { most };
        }
        keeps.get(best).copied()
    }
}
