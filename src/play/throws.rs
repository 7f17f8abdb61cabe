//! What a throw of each hand offers. Throws that offer the same keeps are one class.

use std::cmp::Reverse;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::hands::{Hands, Kind, WHOLE};
use super::keeps::{Keeper, Keeps};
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
        points.max(0).unsigned_abs().div_ceil(self.step.unsigned_abs()) as usize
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
    fn of(classes: FxHashMap<Vec<Keep>, f64>, bust: f64) -> Self {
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

/// Goes through the throws of one hand, with the faces of each kind in ascending order.
struct Classifier<'a> {
    dice: Vec<(&'a Kind, usize)>,
    sides: usize,
    strides: usize,
    weigh: Weigh,
    keeps: Keeps<'a>,
    /// Keeps are in points here.
    classes: FxHashMap<Vec<Keep>, f64>,
    offered: Vec<Keep>,
}

impl Classifier<'_> {
    fn classify(keeper: &Keeper, hand: usize, step: i64, weigh: Weigh) -> Throw {
        let mut classifier = Classifier {
            dice: keeper.hands.dice(hand).collect(),
            sides: keeper.all.sides,
            strides: keeper.hands.strides(hand),
            weigh,
            keeps: Keeps::new(keeper),
            classes: FxHashMap::default(),
            offered: Vec::new(),
        };
        classifier.throw(0, (0, 0), 1.0);
        let bust = classifier.classes.remove(&[][..]).unwrap_or(0.0);
        let mut throw = Throw::of(classifier.classes, bust);
        throw
            .classes
            .iter_mut()
            .flat_map(|class| &mut class.keeps)
            .for_each(|keep| keep.points /= step as usize);
        throw
    }

    /// `last` is the face of the die before, by its place among the weights, and how many show it.
    fn throw(&mut self, thrown: usize, last: (usize, usize), chance: f64) {
        let Some(&(kind, before)) = self.dice.get(thrown) else { return self.record(chance) };
        let (lowest, run) = if before == 0 { (0, 0) } else { last };
        let share = chance * (before + 1) as f64 / kind.die.total() as f64;
        for (place, (face, weight)) in kind.die.weights().iter().enumerate().skip(lowest) {
            let alike = if place == lowest { run + 1 } else { 1 };
            self.keeps.push(kind.stride, face.index(self.sides), alike > 1);
            self.throw(thrown + 1, (place, alike), share * *weight as f64 / alike as f64);
            self.keeps.truncate(thrown);
        }
    }

    fn record(&mut self, chance: f64) {
        self.offered.clear();
        let legal = self.keeps.legal.iter();
        self.offered.extend(legal.map(|(part, points)| Keep {
            left: self.strides - part.strides as usize,
            points: *points as usize,
        }));
        self.offered.sort_unstable_by_key(|keep| (keep.left, Reverse(keep.points)));
        self.offered.dedup_by(|a, b| a == b || (a.left == b.left && self.weigh == Weigh::Richest));
        match self.classes.get_mut(&self.offered) {
            Some(sum) => *sum += chance,
            None => drop(self.classes.insert(self.offered.clone(), chance)),
        }
    }
}
