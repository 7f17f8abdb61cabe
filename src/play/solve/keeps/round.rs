//! One round of a turn, from the whole hand up to hot dice, for eight hands at once.
//!
//! Hands that differ only in their chances have the same classes of throws. So one model, in which
//! each die is a kind of its own and can show any face, serves them all, and each lane has the
//! chances of one hand.

use std::collections::BTreeSet;
use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8};
use itertools::Itertools;
use rayon::prelude::*;

use crate::base::{Context, Result, limits};
use crate::play::graph::{ByPosition, KeepGraph, Position, class_of_each_throw};
use crate::play::solve::vector::{BARRED, LEVEL, Vector};
use crate::play::state::{Freedom, Steps};

/// The choices that a round of any hand offers.
pub(super) struct RoundGraph {
    pub turn: Arc<KeepGraph>,
    /// The least that a round gains on its way to hot dice.
    pub least_gain: Steps,
    classes: ByPosition<Classes>,
    /// Each total and position that a round can lead to, highest first.
    reached: Vec<(Steps, Position)>,
}

/// The classes of one position, in the form that the loops here read. Such dice have too many for
/// a tree of maxima to stay in the processor's cache.
struct Classes {
    /// The class of each throw, where a bust is 0.
    of_throws: Vec<u32>,
    /// Each class, and how many choices it has. Loops of one length follow each other.
    sizes: Vec<(u32, u32)>,
    /// Where each of those choices leads, in a table of totals by positions.
    offsets: Vec<u32>,
}

/// A round with the chances of eight hands.
pub(super) struct Round<'a> {
    pub model: &'a RoundGraph,
    /// Of a bust, and then of each class.
    chances: ByPosition<Vec<Vector>>,
    /// The worth of each total and position.
    table: Vec<Vector>,
}

impl RoundGraph {
    pub fn new(turn: Arc<KeepGraph>, context: &Context) -> Result<Self> {
        let positions = &turn.positions;
        let mut totals = positions.map(|_| BTreeSet::new());
        let mut pairs = 0_usize;
        // A choice leads to fewer dice, or else ends the round.
        let partial =
            positions.by_size().into_iter().rev().filter(|position| !positions.is_whole(*position));
        for position in [Position::WHOLE].into_iter().chain(partial) {
            let before = match position {
                Position::WHOLE => vec![Steps::ZERO],
                _ => totals[position].iter().copied().collect(),
            };
            for choice in turn.throws[position].choices().unique() {
                totals[choice.next].extend(before.iter().map(|total| choice.added_to(*total)));
                pairs += before.len();
                limits::TURN_STATES.check(pairs)?;
            }
        }
        let reached = positions
            .all()
            .flat_map(|position| totals[position].iter().map(move |at| (*at, position)));
        let reached = reached.sorted().rev().collect_vec();
        let highest = reached.first().map_or(0, |(total, _)| total.0 as u128);
        limits::TURN_STATES.check(highest * positions.count() as u128)?;

        let all = positions.all().collect_vec().into_par_iter().with_max_len(1);
        let classes: Vec<_> = all.map(|position| Classes::new(&turn, position, context)).collect();
        let hot_dice = reached.iter().rfind(|(_, position)| positions.is_whole(*position));
        let least_gain = hot_dice.map_or(Steps::MAX, |(total, _)| *total);
        context.check().map(|()| Self { turn, least_gain, classes: classes.into(), reached })
    }
}

impl Classes {
    fn new(turn: &KeepGraph, position: Position, context: &Context) -> Self {
        let (throw, width) = (&turn.throws[position], turn.positions.count());
        let by_size = (1..).zip(&throw.classes).sorted_by_key(|(_, class)| class.choices.len());
        let choices = by_size.clone().flat_map(|(_, class)| &class.choices);
        Self {
            of_throws: class_of_each_throw(&turn.table, position, (throw, turn.step), context),
            offsets: choices
                .map(|choice| (choice.gain.row() * width + choice.next.index()) as u32)
                .collect(),
            sizes: by_size.map(|(class, alike)| (class, alike.choices.len() as u32)).collect(),
        }
    }
}

impl<'a> Round<'a> {
    pub fn new(model: &'a RoundGraph) -> Self {
        let RoundGraph { turn, reached, .. } = model;
        let rows = reached.first().map_or(0, |(total, _)| total.row()) + 1;
        Self {
            model,
            chances: turn
                .positions
                .map(|position| vec![Vector::ZERO; turn.throws[position].classes.len() + 1]),
            table: vec![Vector::ZERO; rows * turn.positions.count()],
        }
    }

    /// For each place in the hand, the chance of each of the model's faces.
    pub fn set_dice(&mut self, dice: &[Vec<Vector>]) {
        let RoundGraph { turn, classes, .. } = self.model;
        for position in turn.positions.all() {
            let in_hand = turn.positions.dice(position).map(|(kind, _)| &dice[kind.places[0]][..]);
            let (in_hand, chances) = (in_hand.collect_vec(), &mut self.chances[position]);
            dispatch!(*LEVEL, simd => add_up(simd, &in_hand, &classes[position].of_throws, chances));
        }
    }

    /// What the best play adds to a `stake` that a bust loses, if `least` must be added before a
    /// bank. `after` gives what a throw of the whole hand adds, in a lane that has gained so much.
    pub fn gain(
        &mut self,
        stake: Vector,
        least: Steps,
        after: impl Fn(usize, Steps) -> f64,
    ) -> Vector {
        self.gain_up_to(stake, (least, f64::INFINITY), after)
    }

    /// The same, if a bank adds no more than `most`.
    pub fn gain_up_to(
        &mut self,
        stake: Vector,
        (least, most): (Steps, f64),
        after: impl Fn(usize, Steps) -> f64,
    ) -> Vector {
        let Self { model: RoundGraph { turn, classes, reached, .. }, chances, table } = self;
        let (width, bust) = (turn.positions.count(), Vector::from_fn(|lane| -stake.0[lane]));
        let throw = |rows: &[Vector], position: Position| {
            let (classes, chances) = (&classes[position], &chances[position]);
            dispatch!(*LEVEL, simd => weigh(simd, classes, chances, rows, &bust))
        };
        for &(total, position) in reached {
            let (rows, gained) = (&mut table[total.row() * width..], total.to_f64());
            let thrown = match turn.freedoms[position] {
                Freedom::MustStop => bust,
                _ if turn.positions.is_whole(position) => {
                    Vector::from_fn(|lane| gained + after(lane, total))
                }
                _ => throw(rows, position),
            };
            let banked =
                if turn.may_bank(position) && total >= least { gained.min(most) } else { BARRED };
            rows[position.index()] = Vector(thrown.0.map(|worth| worth.max(banked)));
        }
        throw(table, Position::WHOLE)
    }
}

/// Adds the chance of each throw to that of its class.
#[inline(always)]
fn add_up<S: Simd>(simd: S, dice: &[&[Vector]], classes: &[u32], chances: &mut [Vector]) {
    // A throw is a throw of each half of the dice.
    let (first, second) = dice.split_at(dice.len() / 2);
    let (first, second) = (throws_of(simd, first), throws_of(simd, second));
    chances.fill(Vector::ZERO);
    for (first, classes) in first.into_iter().zip(classes.chunks(second.len())) {
        for (second, class) in second.iter().zip(classes) {
            chances[*class as usize].add(first * *second);
        }
    }
}

/// The chance of each throw of some dice, with the last die fastest.
#[inline(always)]
fn throws_of<S: Simd>(simd: S, dice: &[&[Vector]]) -> Vec<f64x8<S>> {
    let mut throws = vec![f64x8::splat(simd, 1.0)];
    for faces in dice {
        let before = std::mem::replace(&mut throws, Vec::with_capacity(faces.len()));
        for (throw, face) in before.into_iter().cartesian_product(*faces) {
            throws.push(throw * face.load(simd));
        }
    }
    throws
}

/// The worth of a throw. `rows` starts at the total before it.
#[inline(always)]
fn weigh<S: Simd>(
    simd: S,
    classes: &Classes,
    chances: &[Vector],
    rows: &[Vector],
    bust: &Vector,
) -> Vector {
    let (mut sum, mut offsets) = (chances[0].load(simd) * bust.load(simd), &classes.offsets[..]);
    for &(class, size) in &classes.sizes {
        let mut best = f64x8::splat(simd, BARRED);
        for offset in offsets.split_off(..size as usize).unwrap_or_default() {
            best = best.max(rows[*offset as usize].load(simd));
        }
        sum += best * chances[class as usize].load(simd);
    }
    let mut worth = Vector::ZERO;
    worth.store(sum);
    worth
}
