//! Sorts the throws of a hand into classes, by the keeps that they offer.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::hands::Kind;
use super::keeps::{Keeper, Keeps};
use super::throws::{Keep, Throw, Weigh};

/// Goes through the throws of one hand, with the faces of each kind in ascending order.
pub(super) struct Classifier<'a> {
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
    pub fn classify(keeper: &Keeper, hand: usize, step: i64, weigh: Weigh) -> Throw {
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
