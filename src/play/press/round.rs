//! One round of a turn, from the whole hand up to hot dice, for eight hands at once.
//!
//! Hands that differ only in their chances have the same classes of throws. So one model, in which
//! each die is a kind of its own and can show any face, serves them all, and each lane has the
//! chances of one hand.

use std::collections::BTreeSet;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8};
use itertools::Itertools;
use rayon::prelude::*;

use super::max_tree::MaxTree;
use super::tree::{Branch, Tree};
use crate::context::Context;
use crate::error::Result;
use crate::limits;
use crate::play::model::{
    ByPosition, Freedom, KeepTable, Position, Steps, TurnModel, class_of_each_throw,
};
use crate::play::vector::{BARRED, LEVEL, Vector};

/// The choices that a round of any hand offers.
pub(super) struct RoundModel {
    pub turn: TurnModel,
    /// The least that a round gains on its way to hot dice.
    pub least_gain: Steps,
    tree: MaxTree,
    classes_of_throws: ByPosition<Vec<u32>>,
    /// Each total and position that a round can lead to, highest first.
    reached: Vec<(Steps, Position)>,
}

/// A round with the chances of eight hands.
pub(super) struct Round<'a> {
    pub model: &'a RoundModel,
    /// Of a bust, and then of each class.
    chances: ByPosition<Vec<Vector>>,
    /// The worth of each total and position.
    table: Vec<Vector>,
    maxima: Vec<Vector>,
}

impl RoundModel {
    pub fn new(table: &KeepTable, turn: TurnModel, context: &Context) -> Result<Self> {
        let positions = &turn.positions;
        let mut totals = positions.map(|_| BTreeSet::new());
        let mut pairs = 0_usize;
        // A choice leads to fewer dice, or else ends the round.
        let partial = positions.by_size().into_iter().rev().filter(|it| !positions.is_whole(*it));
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
        let reached = positions.all().flat_map(|it| totals[it].iter().map(move |at| (*at, it)));
        let reached = reached.sorted().rev().collect_vec();
        let highest = reached.first().map_or(0, |(total, _)| total.0 as u128);
        limits::TURN_STATES.check(highest * positions.count() as u128)?;

        let all = positions.all().collect_vec().into_par_iter().with_max_len(1);
        let classes: Vec<_> = all
            .map(|it| class_of_each_throw(table, it, (&turn.throws[it], turn.step), context))
            .collect();
        let hot_dice = reached.iter().rfind(|(_, position)| positions.is_whole(*position));
        let least_gain = hot_dice.map_or(Steps::MAX, |(total, _)| *total);
        let tree = MaxTree::new(&turn, Steps::MAX, context)?;
        context.check().map(|()| Self {
            turn,
            least_gain,
            tree,
            classes_of_throws: classes.into(),
            reached,
        })
    }
}

impl<'a> Round<'a> {
    pub fn new(model: &'a RoundModel) -> Self {
        let RoundModel { turn, tree, reached, .. } = model;
        let rows = reached.first().map_or(0, |(total, _)| total.row()) + 1;
        let branches = tree.trees.iter().map(|it| it.branches.len()).max().unwrap_or(0);
        Self {
            model,
            chances: turn.positions.map(|it| vec![Vector::ZERO; turn.throws[it].classes.len() + 1]),
            table: vec![Vector::ZERO; rows * turn.positions.count()],
            maxima: vec![Vector([BARRED; Vector::LANES]); branches + 1],
        }
    }

    /// For each place in the hand, the chance of each of the model's faces.
    pub fn set_dice(&mut self, dice: &[Vec<Vector>]) {
        let RoundModel { turn, classes_of_throws, .. } = self.model;
        for position in turn.positions.all() {
            let in_hand = turn.positions.dice(position).map(|(kind, _)| &dice[kind.places[0]][..]);
            let (in_hand, chances) = (in_hand.collect_vec(), &mut self.chances[position]);
            dispatch!(*LEVEL, simd => add_up(simd, &in_hand, &classes_of_throws[position], chances));
        }
    }

    /// What the best play adds to a `stake` that a bust loses, if `least` must be added before a
    /// bank. `after` gives, for a lane, what a throw of the whole hand adds to the total then.
    pub fn gain(
        &mut self,
        stake: Vector,
        least: Steps,
        after: impl Fn(usize, f64) -> f64,
    ) -> Vector {
        let Self { model: RoundModel { turn, tree, reached, .. }, chances, table, maxima } = self;
        let (width, bust) = (turn.positions.count(), Vector::from_fn(|lane| -stake.0[lane]));
        let mut throw = |rows: &[Vector], position: Position| {
            let (tree, chances) = (&tree.trees[position.index()], &chances[position]);
            dispatch!(*LEVEL, simd => weigh(simd, tree, chances, rows, &bust, maxima))
        };
        for &(total, position) in reached {
            let (rows, gained) = (&mut table[total.row() * width..], total.to_f64());
            let thrown = match turn.freedoms[position] {
                Freedom::MustStop => bust,
                _ if turn.positions.is_whole(position) => {
                    Vector::from_fn(|lane| gained + after(lane, stake.0[lane] + gained))
                }
                _ => throw(rows, position),
            };
            let banked = if turn.may_bank(position) && total >= least { gained } else { BARRED };
            rows[position.index()] = Vector(thrown.0.map(|it| it.max(banked)));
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
    tree: &Tree,
    chances: &[Vector],
    rows: &[Vector],
    bust: &Vector,
    maxima: &mut [Vector],
) -> Vector {
    // Two sums, so that the additions of one need not wait for the other.
    let mut of_branches = chances[0].load(simd) * bust.load(simd);
    let mut of_leaves = f64x8::splat(simd, 0.0);
    let (alone, mut leaves) = tree.leaves.split_at(tree.leaves_of_the_root);
    for leaf in alone {
        of_leaves +=
            rows[leaf.offset as usize].load(simd) * chances[leaf.class as usize].load(simd);
    }
    for (place, Branch { node, parent, leaves: count }) in tree.branches.iter().enumerate() {
        let best = maxima[*parent as usize].load(simd).max(rows[node.offset as usize].load(simd));
        maxima[place + 1].store(best);
        if node.class > 0 {
            of_branches += best * chances[node.class as usize].load(simd);
        }
        for leaf in leaves.split_off(..*count as usize).unwrap_or_default() {
            let best = best.max(rows[leaf.offset as usize].load(simd));
            of_leaves += best * chances[leaf.class as usize].load(simd);
        }
    }
    let mut worth = Vector::ZERO;
    worth.store(of_branches + of_leaves);
    worth
}
