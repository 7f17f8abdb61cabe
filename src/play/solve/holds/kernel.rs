//! The vector kernel of a re-roll: one pass over some rows of sets, for eight turns at once.
//!
//! ```text
//! throw(s) = Σ over the faces f of one more die of P(f) × throw(s + f)
//! hold(s)  = max(throw′(s), max over the dice d of s of hold(s − d))
//! throw(h) = max(stop(h),   max over the dice d of h of hold(h − d))    for a whole hand h
//! ```
//!
//! Here throw′ belongs to the next re-roll. Going forward, chances flow along the same edges.
//!
//! It only compares, multiplies and adds, in one order and never fused, so every instruction set
//! gives the same bits.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8};

use crate::play::graph::{HoldGraph, Rows};
use crate::play::solve::vector::{LEVEL, Ordered, Vector};
use crate::play::state::ties;

/// Runs `$body` with `$row` as each row of some width. The usual widths get a loop of their own,
/// which the compiler unrolls.
macro_rules! for_each_row {
    ($row:ident in $cells:expr, $width:expr, $body:block) => {
        for_each_row!(@widths [2 3 4 5 6 7 8 9] $row in $cells, $width, $body)
    };
    (@widths [$($known:literal)*] $row:ident in $cells:expr, $width:expr, $body:block) => {
        match $width {
            $($known => for $row in $cells.as_chunks::<$known>().0 $body,)*
            width => for $row in $cells.chunks_exact(width) $body,
        }
    };
}

/// Some vectors side by side. With two, each row of sets is read half as often. The loops over them go
/// by index, as `zip` is not inlined in every build.
type Wide<S, const N: usize> = [f64x8<S>; N];

#[inline(always)]
pub(crate) fn load<S: Simd, const N: usize>(simd: S, cell: &[Vector; N]) -> Wide<S, N> {
    let mut wide = [f64x8::splat(simd, 0.0); N];
    for place in 0..N {
        wide[place] = cell[place].load(simd);
    }
    wide
}

#[inline(always)]
pub(crate) fn store<S: Simd, const N: usize>(cell: &mut [Vector; N], wide: Wide<S, N>) {
    for place in 0..N {
        cell[place].store(wide[place]);
    }
}

/// Changes each vector by the one beside it in a cell.
#[inline(always)]
pub(crate) fn merge<S: Simd, const N: usize>(
    mut wide: Wide<S, N>,
    cell: &[Vector; N],
    change: impl Fn(f64x8<S>, f64x8<S>) -> f64x8<S>,
) -> Wide<S, N> {
    for place in 0..N {
        wide[place] = change(wide[place], cell[place].load(wide[place].simd));
    }
    wide
}

/// Fills in the worth of each set before a throw, from those of the whole hands.
pub(super) fn weigh_throws<const N: usize>(model: &HoldGraph, thrown: &mut [[Vector; N]]) {
    dispatch!(*LEVEL, simd => {
        for (kind, Rows { width, sets }) in &model.throws {
            let chances = &model.sets.kinds[*kind].chances[..];
            if chances.iter().all(|chance| *chance == chances[0]) {
                let chance = chances[0];
                for_each_row!(row in sets, *width, {
                    let mut sum = load(simd, &thrown[row[1] as usize]);
                    for set in &row[2..] {
                        sum = merge(sum, &thrown[*set as usize], #[inline(always)] |sum, worth| sum + worth);
                    }
                    for vector in &mut sum {
                        *vector *= chance;
                    }
                    store(&mut thrown[row[0] as usize], sum);
                });
                continue;
            }
            for_each_row!(row in sets, *width, {
                let mut sum = [f64x8::splat(simd, 0.0); N];
                for (set, chance) in row[1..].iter().zip(&chances[..row.len() - 1]) {
                    sum = merge(sum, &thrown[*set as usize], #[inline(always)] |sum, worth| sum + worth * *chance);
                }
                store(&mut thrown[row[0] as usize], sum);
            });
        }
    });
}

/// Fills in the worth of the best hold within each set.
pub(super) fn weigh_holds(model: &HoldGraph, thrown: &[Vector], held: &mut [Vector]) {
    dispatch!(*LEVEL, simd => {
        for Rows { width, sets } in &model.holds {
            for_each_row!(row in sets, *width, {
                let best = best_of(thrown[row[1] as usize].load(simd), &row[2..], held);
                held[row[0] as usize].store(best);
            });
        }
    });
}

/// Fills in the worth of each whole hand. With no re-roll left, there is no `held`.
pub(super) fn weigh_hands(
    model: &HoldGraph,
    stops: &[Vector],
    held: Option<&[Vector]>,
    thrown: &mut [Vector],
) {
    dispatch!(*LEVEL, simd => {
        for rows in &model.hands {
            let Some(held) = held else {
                rows.iter().for_each(|row| thrown[row[0] as usize] = stops[row[1] as usize]);
                continue;
            };
            for_each_row!(row in rows.sets, rows.width, {
                let best = best_of(stops[row[1] as usize].load(simd), &row[2..], held);
                thrown[row[0] as usize].store(best);
            });
        }
    });
}

/// A whole turn in one table, which halves what must stay in cache. The whole hands there must have
/// the worths of stopping, and the graph must [allow that](HoldGraph::is_memoryless).
///
/// A whole hand's worth with one re-roll less stands for that of stopping: it is no less, and still
/// to be had.
pub(crate) fn weigh_in_place<const N: usize>(
    model: &HoldGraph,
    worths: &mut [[Vector; N]],
) -> [Vector; N] {
    for _ in 0..model.rules.times {
        weigh_throws(model, worths);
        dispatch!(*LEVEL, simd => {
            for Rows { width, sets } in model.holds.iter().chain(&model.hands) {
                for_each_row!(row in sets, *width, {
                    let mut best = load(simd, &worths[row[0] as usize]);
                    for set in &row[2..] {
                        best = merge(best, &worths[*set as usize], #[inline(always)] |best, worth| best.higher(worth));
                    }
                    store(&mut worths[row[0] as usize], best);
                });
            }
        });
    }
    weigh_first_throw(model, worths)
}

/// The worth of the turn.
pub(super) fn weigh_first_throw<const N: usize>(
    model: &HoldGraph,
    thrown: &[[Vector; N]],
) -> [Vector; N] {
    let mut means = [Vector::ZERO; N];
    dispatch!(*LEVEL, simd => {
        // Two sums, so that each addition need not wait for the one before.
        let [mut sum, mut other] = [[f64x8::splat(simd, 0.0); N]; 2];
        for (hand, chance) in &model.first_throw {
            let more = merge(sum, &thrown[*hand as usize], #[inline(always)] |sum, worth| sum + worth * *chance);
            (sum, other) = (other, more);
        }
        store(&mut means, other);
        let both = merge(sum, &means, #[inline(always)] |sum, other| sum + other);
        store(&mut means, both);
    });
    means
}

#[inline(always)]
fn best_of<S: Simd>(first: f64x8<S>, others: &[u32], worths: &[Vector]) -> f64x8<S> {
    let mut best = first;
    for other in others {
        best = best.higher(worths[*other as usize].load(first.simd));
    }
    best
}

/// [`ties::least_tied`] in each lane.
#[inline(always)]
pub(crate) fn least_tied<S: Simd>(best: f64x8<S>) -> f64x8<S> {
    best - best.abs() * ties::TOLERANCE
}

/// The chance of coming to a choice, on its way to the first option that ties with the best.
pub(crate) struct Undecided<S: Simd> {
    chance: f64x8<S>,
    least_tied: f64x8<S>,
}

impl<S: Simd> Undecided<S> {
    #[inline(always)]
    pub fn new(chance: f64x8<S>, best: f64x8<S>) -> Self {
        Self { chance, least_tied: least_tied(best) }
    }

    /// Adds to the chance of each of some options the lanes that take it.
    #[inline(always)]
    pub fn offer(&mut self, options: &[u32], worths: &[Vector], chances: &mut [Vector]) {
        let (simd, zero) = (self.chance.simd, f64x8::splat(self.chance.simd, 0.0));
        for option in options {
            let is_taken = worths[*option as usize].load(simd).simd_ge(self.least_tied);
            chances[*option as usize].add(is_taken.select(self.chance, zero));
            self.chance = is_taken.select(zero, self.chance);
        }
    }
}

/// A worth for each set or roll, and the chance of coming to it.
pub(super) struct Weighted<'a> {
    pub worths: &'a [Vector],
    pub chances: &'a mut [Vector],
}

/// Passes the chance of each whole hand on to stopping, or to the holds that are best.
///
/// `hands` are the worths before that choice. Their chances stand in those of `next`, which then
/// holds the chance of each set before the next throw.
pub(super) fn follow_holds(
    model: &HoldGraph,
    hands: &[Vector],
    stops: Weighted,
    held: Weighted,
    next: Weighted,
) {
    dispatch!(*LEVEL, simd => {
        for row in model.hands.iter().flat_map(Rows::iter) {
            let chance = std::mem::replace(&mut next.chances[row[0] as usize], Vector::ZERO);
            let mut undecided = Undecided::new(chance.load(simd), hands[row[0] as usize].load(simd));
            undecided.offer(&row[1..2], stops.worths, stops.chances);
            undecided.offer(&row[2..], held.worths, held.chances);
        }
        for row in model.holds.iter().rev().flat_map(Rows::iter) {
            let chance = std::mem::replace(&mut held.chances[row[0] as usize], Vector::ZERO);
            let best = held.worths[row[0] as usize].load(simd);
            let mut undecided = Undecided::new(chance.load(simd), best);
            undecided.offer(&row[1..2], next.worths, next.chances);
            undecided.offer(&row[2..], held.worths, held.chances);
        }
    });
}

/// Passes the chance of each set on to the whole hands that a throw makes of it.
pub(super) fn follow_throws(model: &HoldGraph, chances: &mut [Vector]) {
    dispatch!(*LEVEL, simd => {
        for (kind, rows) in model.throws.iter().rev() {
            for row in rows.iter().rev() {
                let before = std::mem::replace(&mut chances[row[0] as usize], Vector::ZERO);
                for (set, chance) in row[1..].iter().zip(&model.sets.kinds[*kind].chances) {
                    chances[*set as usize].add(before.load(simd) * *chance);
                }
            }
        }
    });
}
