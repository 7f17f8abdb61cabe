//! Sorts the throws from a position into classes, by the choices that they offer.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::hands::Kind;
use super::keeps::{KeepEnumerator, KeepTable};
use super::parts::ThrownDie;
use super::positions::Position;
use super::steps::{StepSize, Steps};
use super::throw::{Choice, Class, Throw};
use super::ties::TieOrder;
use super::turn::TurnModel;
use crate::context::Context;
use crate::rules::Effect;

/// Which of a throw's choices a model lists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Choices {
    /// Only the most points for each position, which is right where more points never hurt.
    Richest,
    /// All: in some games it may pay to keep less, as to stay short of the goal.
    All,
}

/// If it is cancelled, classes are missing.
pub(super) fn classify(
    table: &KeepTable,
    position: Position,
    (step, listed, ties): (StepSize, Choices, &TieOrder),
    context: &Context,
) -> Throw {
    // The classes of throws that win come second.
    let (mut classes, mut wipe) = (<[FxHashMap<Vec<Choice>, f64>; 2]>::default(), 0.0);
    for_each_throw((table, position), listed, context, |offered, effect, chance| {
        wipe += if effect == Some(Effect::Wipe) { chance } else { 0.0 };
        let classes = &mut classes[usize::from(effect == Some(Effect::Win))];
        match classes.get_mut(offered) {
            Some(sum) => *sum += chance,
            None => drop(classes.insert(offered.to_vec(), chance)),
        }
    });
    let [mut classes, winning] = classes;
    let bust = classes.remove(&[][..]).unwrap_or(0.0);
    let in_steps = |wins| {
        move |(mut choices, chance): (Vec<Choice>, f64)| {
            choices.iter_mut().for_each(|choice| choice.gain = step.steps(choice.gain.0));
            Class { chance, choices, wins }
        }
    };
    let classes = classes.into_iter().map(in_steps(false));
    let classes = classes.chain(winning.into_iter().map(in_steps(true)));
    let ends = Throw { bust, wipe, win: 0.0, classes: Vec::new() };
    ends.with(classes, |choice| ties.key(choice))
}

/// For each throw from a position, in the order of [`Positions::dice`] with the last die fastest:
/// the place from 1 of the first class that offers its richest choices, or 0 for a bust.
///
/// [`Positions::dice`]: super::Positions::dice
pub(crate) fn class_of_each_throw(
    (table, turn): (&KeepTable, &TurnModel),
    position: Position,
    context: &Context,
) -> Vec<u32> {
    let mut places = FxHashMap::default();
    for (place, Class { choices, .. }) in (1..).zip(&turn.throws[position].classes) {
        let in_points = |it: &Choice| Choice { gain: Steps(turn.step.points(it.gain)), ..*it };
        let offered = choices.iter().map(in_points).sorted_by_key(Choice::canonical).collect_vec();
        places.entry(offered).or_insert(place);
    }
    let mut classes = Vec::new();
    for_each_throw((table, position), Choices::Richest, context, |offered, _, _| {
        classes.push(places.get(offered).copied().unwrap_or(0));
    });
    classes
}

/// Gives `visit` the choices, the effect and the chance of each throw. Gains are in steps of one
/// point here, which spares each throw its divisions.
fn for_each_throw(
    (table, position): (&KeepTable, Position),
    listed: Choices,
    context: &Context,
    visit: impl FnMut(&[Choice], Option<Effect>, f64),
) {
    let dice = table.positions.dice(position).collect();
    let keeps = KeepEnumerator::new(table, position);
    ThrowEnumerator { dice, listed, keeps, offered: Vec::new(), visit, context }.throw(
        0,
        (0, 0),
        1.0,
    );
}

/// Goes through the throws of some dice, with the faces of each kind in ascending order.
struct ThrowEnumerator<'a, Visit> {
    dice: Vec<(&'a Kind, usize)>,
    listed: Choices,
    keeps: KeepEnumerator<'a>,
    offered: Vec<Choice>,
    visit: Visit,
    context: &'a Context,
}

impl<Visit: FnMut(&[Choice], Option<Effect>, f64)> ThrowEnumerator<'_, Visit> {
    /// `last` is the face of the die before, by its place among the weights, and how many show it.
    ///
    /// The chance is multinomial: the k-th die of a kind, if it is the j-th to show its face,
    /// multiplies it by `P(face) × k / j`.
    fn throw(&mut self, thrown: usize, last: (usize, usize), chance: f64) {
        let Some(&(kind, before)) = self.dice.get(thrown) else { return self.record(chance) };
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

    fn record(&mut self, chance: f64) {
        self.keeps.list(&mut self.offered, |it| Choice { next: it.next, gain: Steps(it.points) });
        self.offered.sort_unstable_by_key(Choice::canonical);
        self.offered
            .dedup_by(|a, b| a == b || (a.next == b.next && self.listed == Choices::Richest));
        (self.visit)(&self.offered, self.keeps.effect(), chance);
    }
}
