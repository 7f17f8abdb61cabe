//! The optimal score and partition of every roll.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Partition;
use super::best_moves::{BestMoves, best_single};
use super::trail::Trail;
use crate::context::Context;
use crate::dice::{Face, Fitting, Roll, Space, Spread};
use crate::rules::{Pick, Rules};

/// No partition. Points added to it stay below zero, since no total passes 64 bits.
const NONE: i64 = i64::MIN;

#[derive(Clone, Copy)]
struct Points {
    best: i64,
    /// The best that uses every die.
    keep: i64,
}

/// The optimal points of every row, and its worth as a keep.
pub(crate) struct ScoreTable {
    pick: Pick,
    cells: Vec<Points>,
}

impl ScoreTable {
    pub fn new(rules: &Rules, space: &Space, context: &Context) -> Self {
        let cells = match rules.pick() {
            Pick::Many => score_many(rules, space, context),
            Pick::One => score_one(rules, space, context),
        };
        Self { pick: rules.pick(), cells }
    }

    /// The optimal points, or `None` for a bust.
    pub fn best(&self, row: usize) -> Option<i64> {
        self.present(self.cells[row].best)
    }

    pub fn optimal(&self, row: usize) -> i64 {
        self.best(row).unwrap_or(0)
    }

    /// The points of the roll as a keep, or `None` if it is not a legal one.
    pub fn keep(&self, row: usize) -> Option<i64> {
        self.present(self.cells[row].keep)
    }

    fn present(&self, points: i64) -> Option<i64> {
        let absent = if self.pick == Pick::Many { 0 } else { NONE };
        (points > absent).then_some(points)
    }
}

/// The moves, and after them each single die, which stands for leaving it unused.
fn lowest_die_choices<'a>(rules: &Rules, space: &'a Space) -> Spread<'a> {
    let all = &space.multisets;
    let unused = (0..all.kinds).map(|index| Roll::of([Face::at(index, all.sides)]));
    Spread::new(all, rules.moves.iter().map(|it| it.dice).chain(unused), Fitting::LowestDie)
}

fn score_many(rules: &Rules, space: &Space, context: &Context) -> Vec<Points> {
    let points = rules.moves.iter().map(|it| it.points).collect_vec();
    let start = (Points { best: 0, keep: 0 }, Points { best: 0, keep: NONE });
    lowest_die_choices(rules, space).tabulate(start, context, |_, part, cells, rest, smaller| {
        let pairs = cells.iter_mut().zip(&smaller[rest..]);
        match points.get(part) {
            Some(points) => pairs.for_each(|(cell, rest)| {
                cell.best = cell.best.max(points + rest.best);
                cell.keep = cell.keep.max(points + rest.keep);
            }),
            None => pairs.for_each(|(cell, rest)| cell.best = cell.best.max(rest.best)),
        }
    })
}

fn best_singles(rules: &Rules, space: &Space, context: &Context) -> BestMoves {
    BestMoves::new(rules, space, 0..rules.moves.len(), |id| best_single(rules, id), context)
}

fn score_one(rules: &Rules, space: &Space, context: &Context) -> Vec<Points> {
    let moves = &rules.moves;
    let best = best_singles(rules, space, context);
    let size_then_points = |id: usize| Reverse((moves[id].dice.len(), moves[id].points));
    let longest = BestMoves::new(rules, space, 0..moves.len(), size_then_points, &context.quiet());
    let points = |id: Option<usize>| id.map_or(NONE, |id| moves[id].points);
    let cell = |n, row| Points {
        best: points(best.get(row)),
        keep: points(longest.get(row).filter(|id| moves[*id].dice.len() == n)),
    };
    let sizes = (0..=rules.dice()).take_while(|_| !context.is_cancelled());
    sizes.flat_map(|n| space.level(n).map(move |row| cell(n, row))).collect()
}

/// The optimal partition of every row.
pub(crate) struct PartitionTable(Partitions);

enum Partitions {
    Many(Vec<Trail>),
    One(BestMoves),
}

impl PartitionTable {
    pub fn new(rules: &Rules, space: &Space, context: &Context) -> Self {
        if rules.pick() == Pick::One {
            return Self(Partitions::One(best_singles(rules, space, context)));
        }
        let moves = &rules.moves;
        let offer = |_, part: usize, cells: &mut [Trail], first: usize, smaller: &[Trail]| {
            for (cell, rest) in cells.iter_mut().zip(first..) {
                let trail = match part < moves.len() {
                    true => Trail::step(moves, part, smaller, rest),
                    false => smaller[rest],
                };
                cell.improve(trail, moves, smaller);
            }
        };
        let spread = lowest_die_choices(rules, space);
        Self(Partitions::Many(spread.tabulate(Default::default(), context, offer)))
    }

    /// The moves of a row's partition, in no set order.
    pub fn moves(&self, row: usize) -> impl Iterator<Item = usize> {
        match &self.0 {
            Partitions::Many(trails) => itertools::Either::Left(trails[row].moves(trails)),
            Partitions::One(choices) => itertools::Either::Right(choices.get(row).into_iter()),
        }
    }

    pub fn partition(&self, rules: &Rules, row: usize, roll: &Roll) -> Partition {
        Partition::of(rules, roll, self.moves(row).sorted_unstable())
    }
}
