//! The optimal score and partition of every roll.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Partition;
use super::best_moves::{BestMoves, best_single};
use super::by_throw::ByThrow;
use super::trail::Trail;
use crate::base::Context;
use crate::dice::{Fitting, Roll, Space, Spread};
use crate::rules::{Move, Pick, Rules};

/// No partition. Points added to it stay below zero, since no total passes 64 bits.
const NONE: i64 = i64::MIN;

#[derive(Clone, Copy)]
struct Points {
    best: i64,
    /// The best that uses every die.
    keep: i64,
}

const BUST: Points = Points { best: 0, keep: NONE };

/// The optimal points of every row, and its worth as a keep.
pub(crate) struct ScoreTable {
    pick: Pick,
    cells: Vec<Points>,
}

impl ScoreTable {
    pub fn new(rules: &Rules, space: &Space, context: &Context) -> Self {
        let cells = match rules.pick() {
            Pick::Many => ByThrow::new(rules, space, context, |space, thrown, context| {
                let moves = rules.moves.scoring.iter().filter(|fit| fit.counts_in(thrown));
                let mut cells = score_many(&moves.collect_vec(), space, context);
                BestMoves::busting(rules, space, thrown, context)
                    .inspect(|busting| busting.blank(&mut cells, BUST));
                cells
            })
            .joined(),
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

/// The optimal points of some rows of the whole hand, or `None` for a bust.
pub(crate) fn optimal_points(
    rules: &Rules,
    space: &Space,
    rows: &[usize],
    context: &Context,
) -> Vec<Option<i64>> {
    let rows = rows.iter().take_while(|_| !context.is_cancelled());
    if rules.pick() == Pick::Many || space.is_ordered() || !rules.moves.busting.is_empty() {
        let table = ScoreTable::new(rules, space, context);
        return rows.map(|row| table.best(*row)).collect();
    }
    // With no keeps and no ties to break, only the points count.
    let moves = rules.moves.scoring.iter().filter(|fit| fit.counts_in(rules.dice()));
    let (whole, parts): (Vec<_>, Vec<_>) = moves.partition(|fit| fit.dice.len() == rules.dice());
    let spread = Spread::new(&space.multisets, parts.iter().map(|fit| fit.dice), Fitting::Any);
    let mut best = spread.tabulate((NONE, NONE), context, |_, part, cells, _, _| {
        cells.iter_mut().for_each(|cell| *cell = parts[part].points.max(*cell));
    });
    for fit in whole.iter().take_while(|_| !context.is_cancelled()) {
        let cell = &mut best[space.row(&fit.dice)];
        *cell = fit.points.max(*cell);
    }
    rows.map(|row| Some(best[*row]).filter(|points| *points > NONE)).collect()
}

/// The points of every row as a keep under these moves, or 0 if it is not a legal one.
pub(crate) fn keep_points(moves: &[&Move], space: &Space, context: &Context) -> Vec<i64> {
    score_many(moves, space, context).iter().map(|cell| cell.keep.max(0)).collect()
}

/// The moves' dice, and after them each single die, which stands for leaving it unused.
fn lowest_die_choices(moves: impl Iterator<Item = Roll>, space: &Space) -> Spread<'_> {
    Spread::new(&space.multisets, moves.chain(space.multisets.singles()), Fitting::LowestDie)
}

fn score_many(moves: &[&Move], space: &Space, context: &Context) -> Vec<Points> {
    let points = moves.iter().map(|fit| fit.points).collect_vec();
    let start = (Points { best: 0, keep: 0 }, BUST);
    let spread = lowest_die_choices(moves.iter().map(|fit| fit.dice), space);
    spread.tabulate(start, context, |_, part, cells, rest, smaller| {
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

fn best_singles(rules: &Rules, space: &Space, context: &Context) -> ByThrow<BestMoves> {
    BestMoves::by_throw(
        (rules, &rules.moves.scoring),
        space,
        |_| true,
        |id| best_single(rules, id),
        context,
    )
}

fn score_one(rules: &Rules, space: &Space, context: &Context) -> Vec<Points> {
    let moves = &rules.moves.scoring;
    let best = best_singles(rules, space, context);
    let size_then_points = |id: usize| Reverse((moves[id].dice.len(), moves[id].points));
    let longest =
        BestMoves::by_throw((rules, moves), space, |_| true, size_then_points, &context.quiet());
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
    Many(ByThrow<Vec<Trail>>),
    One(ByThrow<BestMoves>),
}

impl PartitionTable {
    pub fn new(rules: &Rules, space: &Space, context: &Context) -> Self {
        if rules.pick() == Pick::One {
            return Self(Partitions::One(best_singles(rules, space, context)));
        }
        let trails =
            |space: &Space, thrown, context: &Context| trails(rules, space, thrown, context);
        Self(Partitions::Many(ByThrow::new(rules, space, context, trails)))
    }

    /// The moves of a row's partition, in no set order.
    pub fn moves(&self, row: usize) -> impl Iterator<Item = usize> {
        match &self.0 {
            Partitions::Many(trails) => {
                itertools::Either::Left(trails.at(row)[row].moves(trails.at(row)))
            }
            Partitions::One(choices) => itertools::Either::Right(choices.get(row).into_iter()),
        }
    }

    pub fn partition(&self, rules: &Rules, row: usize, roll: &Roll) -> Partition {
        Partition::of(rules, roll, self.moves(row).sorted_unstable())
    }
}

/// The best partition of each part of a throw of `thrown` dice.
fn trails(rules: &Rules, space: &Space, thrown: usize, context: &Context) -> Vec<Trail> {
    let moves = &rules.moves.scoring;
    let ids = moves.iter().positions(|fit| fit.counts_in(thrown)).collect_vec();
    let offer = |_, part: usize, cells: &mut [Trail], first: usize, smaller: &[Trail]| {
        let id = ids.get(part);
        for (cell, rest) in cells.iter_mut().zip(first..) {
            let trail = id.map_or(smaller[rest], |id| Trail::step(moves, *id, smaller, rest));
            cell.improve(trail, moves, smaller);
        }
    };
    let spread = lowest_die_choices(ids.iter().map(|id| moves[*id].dice), space);
    let mut trails = spread.tabulate(Default::default(), context, offer);
    if let Some(busting) = BestMoves::busting(rules, space, thrown, context) {
        busting.blank(&mut trails, Trail::default());
    }
    trails
}
