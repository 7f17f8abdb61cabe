//! One round of a turn, from the whole hand up to hot dice, for eight hands at once.
//!
//! Hands that differ only in their chances have the same classes of throws. So one model, whose dice
//! can show any face, serves them all, and each lane has the chances of one hand.
//!
//! The model tells the first few dice apart, and has the rest as one kind, the *pool*. It knows only
//! how many of those are left, so each throw is made with whichever of them are best for it. That
//! can only raise a worth. With one die in the pool it is exact, and with more it is far less work.

use std::collections::BTreeSet;
use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8};
use itertools::Itertools;
use rayon::prelude::*;

use crate::base::{Context, Result, limits};
use crate::play::graph::{ByPosition, KeepGraph, Position, class_of_each_throw};
use crate::play::solve::vector::{BARRED, LEVEL, Ordered, Vector};
use crate::play::state::{Freedom, Steps};

/// The choices that a round of any hand offers.
pub(super) struct RoundGraph {
    pub turn: Arc<KeepGraph>,
    /// The least that a round gains on its way to hot dice.
    pub least_gain: Steps,
    classes: ByPosition<Classes>,
    /// Each total and position that a round can lead to, highest first.
    reached: Vec<(Steps, Position)>,
    /// How many dice stand before the pool.
    apart: usize,
    /// For each number of dice of the pool, by their roll and then by face: the roll with one more.
    with_face: Vec<Vec<u32>>,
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
    /// For each part of the pool, whose dice are the bits of its place, the chance of each roll.
    pooled: Vec<Vec<Vector>>,
    /// For each part of the pool that may be in hand, the chance of a bust and then of each class.
    chances: ByPosition<Vec<Vector>>,
    /// Room for the chances of the throws of two halves of the dice.
    halves: [Vec<Vector>; 2],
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
        let pool = positions.dice(Position::WHOLE).last().map(|(kind, _)| kind);
        let (pooled, faces) =
            pool.map_or((0, 0), |kind| (kind.places.len(), kind.die.weights().len()));
        let apart = positions.size(Position::WHOLE) - pooled;
        let with_face = (0..pooled).map(|dice| with_one_more(dice, faces)).collect();
        context.check()?;
        Ok(Self { turn, least_gain, classes: classes.into(), reached, apart, with_face })
    }

    /// The faces with which one die alone can be kept.
    pub fn faces_that_score(&self) -> impl Iterator<Item = usize> {
        let positions = &self.turn.positions;
        let last_die = positions.all().find(|position| positions.size(*position) == 1);
        let throws = last_die.map_or(&[][..], |position| &self.classes[position].of_throws);
        throws.iter().positions(|class| *class > 0)
    }
}

/// For each roll of so many dice and each face, the place of the roll with that face added.
fn with_one_more(dice: usize, faces: usize) -> Vec<u32> {
    let rolls = |dice| (0..faces).combinations_with_replacement(dice);
    let larger = rolls(dice + 1).collect_vec();
    let place = |(mut roll, face): (Vec<usize>, usize)| {
        roll.insert(roll.partition_point(|other| *other < face), face);
        larger.partition_point(|other| *other < roll) as u32
    };
    rolls(dice).cartesian_product(0..faces).map(place).collect()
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
            pooled: vec![vec![Vector::ONE]; 1 << model.with_face.len()],
            chances: turn.positions.map(|_| Vec::new()),
            halves: Default::default(),
            table: vec![Vector::ZERO; rows * turn.positions.count()],
        }
    }

    /// For each place in the hand, the chance of each of the model's faces.
    pub fn set_dice(&mut self, dice: &[Vec<Vector>]) {
        let Self {
            model: RoundGraph { turn, classes, apart, with_face, .. },
            pooled,
            chances,
            halves,
            ..
        } = self;
        dispatch!(*LEVEL, simd => {
            for part in 1..pooled.len() {
                let (smaller, rest) = pooled.split_at_mut(part);
                let (die, others) = (&dice[apart + part.trailing_zeros() as usize], part & (part - 1));
                let (rolls, places) = (&mut rest[0], &with_face[others.count_ones() as usize]);
                rolls.clear();
                rolls.resize(places[places.len() - 1] as usize + 1, Vector::ZERO);
                add_products(simd, [&smaller[others], die], places, rolls);
            }
            let mut factors = Vec::new();
            for position in turn.positions.all() {
                let places = turn.positions.dice(position).map(|(kind, _)| kind.places[0]);
                factors.clear();
                factors.extend(places.filter(|place| place < apart).map(|place| &dice[place][..]));
                let (size, chances) = (turn.positions.size(position), &mut chances[position]);
                let (first, second) = factors.split_at(factors.len().min(size / 2));
                throws_of(simd, first, &[Vector::ONE], &mut halves[0]);
                chances.clear();
                for (part, rolls) in pooled.iter().enumerate() {
                    if part.count_ones() as usize == size - factors.len() {
                        throws_of(simd, second, rolls, &mut halves[1]);
                        let (start, throws) = (chances.len(), &classes[position].of_throws);
                        chances.resize(start + classes[position].sizes.len() + 1, Vector::ZERO);
                        add_products(simd, [&halves[0], &halves[1]], throws, &mut chances[start..]);
                    }
                }
            }
        });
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
        let Self { model: RoundGraph { turn, classes, reached, .. }, chances, table, .. } = self;
        let (width, bust) = (turn.positions.count(), Vector::from_fn(|lane| -stake.0[lane]));
        let throw = |rows: &[Vector], position: Position| {
            let (classes, chances) = (&classes[position], &chances[position]);
            dispatch!(*LEVEL, simd => {
                let (mut best, mut worth) = (f64x8::splat(simd, BARRED), Vector::ZERO);
                for chances in chances.chunks(classes.sizes.len() + 1) {
                    best = best.higher(weigh(simd, classes, chances, rows, &bust));
                }
                worth.store(best);
                worth
            })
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

/// Adds the chance of each pair of two throws, with the second fastest, to the sum at its place.
#[inline(always)]
fn add_products<S: Simd>(
    simd: S,
    [first, second]: [&[Vector]; 2],
    places: &[u32],
    sums: &mut [Vector],
) {
    for (first, places) in first.iter().zip(places.chunks(second.len())) {
        let first = first.load(simd);
        for (second, place) in second.iter().zip(places) {
            sums[*place as usize].add(first * second.load(simd));
        }
    }
}

/// Lists the chance of each throw of some dice with each of the `last` throws, which change fastest.
#[inline(always)]
fn throws_of<S: Simd>(simd: S, dice: &[&[Vector]], last: &[Vector], throws: &mut Vec<Vector>) {
    throws.clear();
    throws.extend_from_slice(last);
    for faces in dice.iter().rev() {
        let count = throws.len();
        throws.resize(count * faces.len(), Vector::ZERO);
        for (face, chance) in faces.iter().enumerate().rev() {
            for place in 0..count {
                let product = throws[place].load(simd) * chance.load(simd);
                throws[face * count + place].store(product);
            }
        }
    }
}

/// The worth of a throw. `rows` starts at the total before it.
#[inline(always)]
fn weigh<S: Simd>(
    simd: S,
    classes: &Classes,
    chances: &[Vector],
    rows: &[Vector],
    bust: &Vector,
) -> f64x8<S> {
    let (mut sum, mut offsets) = (chances[0].load(simd) * bust.load(simd), &classes.offsets[..]);
    for &(class, size) in &classes.sizes {
        let mut best = f64x8::splat(simd, BARRED);
        for offset in offsets.split_off(..size as usize).unwrap_or_default() {
            best = best.higher(rows[*offset as usize].load(simd));
        }
        sum += best * chances[class as usize].load(simd);
    }
    sum
}
