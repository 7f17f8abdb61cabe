//! Sorts the throws from a position into classes, by the choices that they offer.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::positions::Position;
use super::table::{KeepTable, NumberedKeep};
use super::throw::{Choice, Class, Throw};
use super::throws::{SharedThrows, for_each_throw};
use super::tie_order::TieOrder;
use crate::base::Context;
use crate::play::state::{StepSize, Steps};
use crate::rules::Effect;

/// Which of a throw's choices a model lists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Choices {
    /// Only the most points for each position, which is right where more points never hurt.
    Richest,
    /// All: in some games it may pay to keep less, as to stay short of the goal.
    All,
}

/// The classes found so far. Gains are in steps of one point here, which spares each throw its
/// divisions.
struct Classifier {
    listed: Choices,
    /// The place of each class among the `chances`. The classes of throws that win come second.
    places: [FxHashMap<Vec<Choice>, usize>; 2],
    chances: Vec<f64>,
    /// The choices of the throw at hand.
    offered: Vec<Choice>,
    /// For each position, the last place that a choice which leads there took among those.
    last_places: Vec<usize>,
}

/// If it is cancelled, classes are missing.
pub(super) fn classify(
    table: &KeepTable,
    position: Position,
    (step, listed, ties): (StepSize, Choices, &TieOrder),
    context: &Context,
) -> Throw {
    let (mut found, mut wipe) = (Classifier::new(table, listed), 0.0);
    if let Some(shared) = SharedThrows::get(table, position, context) {
        let points = table.points(position);
        found.places[0].reserve(shared.lists.len());
        let class_of = |list: &Vec<(usize, Position)>| {
            found.offered.clear();
            found
                .offered
                .extend(list.iter().map(|&(row, next)| Choice { next, gain: Steps(points[row]) }));
            found.place(false)
        };
        let classes = shared.lists.iter().map(class_of).collect_vec();
        shared.throws.iter().for_each(|(list, chance)| found.chances[classes[*list]] += chance);
    } else {
        for_each_throw(table, position, context, |keeps, chance| {
            let effect = keeps.effect();
            wipe += if effect == Some(Effect::Wipe) { chance } else { 0.0 };
            keeps.list(&mut found.offered, in_points);
            let place = found.place(effect == Some(Effect::Win));
            found.chances[place] += chance;
        });
    }
    let Classifier { places: [mut classes, winning], chances, .. } = found;
    let bust = classes.remove(&[][..]).map_or(0.0, |place| chances[place]);
    let in_steps = |(mut choices, place): (Vec<Choice>, usize), wins| {
        choices.iter_mut().for_each(|choice| choice.gain = step.steps(choice.gain.0));
        Class { chance: chances[place], choices, wins }
    };
    let classes = classes.into_iter().map(|class| in_steps(class, false));
    let classes = classes.chain(winning.into_iter().map(|class| in_steps(class, true)));
    Throw { bust, wipe, win: 0.0, classes: Vec::new() }.with(classes, |choice| ties.key(choice))
}

/// For each throw from a position, in the order of [`Positions::dice`] with the last die fastest:
/// the place from 1 of the first class that offers its richest choices, or 0 for a bust.
///
/// [`Positions::dice`]: super::Positions::dice
pub(crate) fn class_of_each_throw(
    table: &KeepTable,
    position: Position,
    (throw, step): (&Throw, StepSize),
    context: &Context,
) -> Vec<u32> {
    let mut found = Classifier::new(table, Choices::Richest);
    // The number of each class that is found.
    let mut numbers = vec![0];
    found.place(false);
    for (number, Class { choices, .. }) in (1..).zip(&throw.classes) {
        let as_offered =
            |choice: &Choice| Choice { gain: Steps(step.points(choice.gain)), ..*choice };
        found.offered = choices.iter().map(as_offered).collect();
        numbers.resize(numbers.len().max(found.place(false) + 1), number);
    }
    let mut classes = Vec::new();
    for_each_throw(table, position, context, |keeps, _| {
        keeps.list(&mut found.offered, in_points);
        classes.push(numbers.get(found.place(false)).copied().unwrap_or(0));
    });
    classes
}

fn in_points(keep: NumberedKeep) -> Choice {
    Choice { next: keep.next, gain: Steps(keep.points) }
}

impl Classifier {
    fn new(table: &KeepTable, listed: Choices) -> Self {
        let (places, chances, offered) = Default::default();
        Self { listed, places, chances, offered, last_places: vec![0; table.positions.count()] }
    }

    /// Leaves the richest choice for each position, which spares a large throw most of its sort.
    #[inline]
    fn leave_the_richest(&mut self) {
        let mut left = 0;
        for place in 0..self.offered.len() {
            let choice = self.offered[place];
            let last = &mut self.last_places[choice.next.index()];
            match self.offered[..left].get_mut(*last).filter(|first| first.next == choice.next) {
                Some(first) => first.gain = first.gain.max(choice.gain),
                None => (self.offered[left], *last, left) = (choice, left, left + 1),
            }
        }
        self.offered.truncate(left);
    }

    /// The place of the class that has the choices `offered`, which may be a new one.
    #[inline]
    fn place(&mut self, wins: bool) -> usize {
        if self.listed == Choices::Richest {
            self.leave_the_richest();
        }
        self.offered.sort_unstable_by_key(Choice::canonical);
        self.offered.dedup();
        let places = &mut self.places[usize::from(wins)];
        places.get(&self.offered).copied().unwrap_or_else(|| {
            places.insert(self.offered.clone(), self.chances.len());
            self.chances.push(0.0);
            self.chances.len() - 1
        })
    }
}
