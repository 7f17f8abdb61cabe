//! The vector kernel of a card: for each roll, the best of the entries that it may make.

use fearless_simd::dispatch;
use fearless_simd::f64x8;
use fearless_simd::prelude::*;

use crate::play::graph::{CardGraph, RollEntries};
use crate::play::solve::holds::{Undecided, least_tied, load, merge, store};
use crate::play::solve::vector::{BARRED, LEVEL, Ordered, Vector};
use crate::play::state::Filled;

/// Where the worths of stopping go: a cell for each roll after some re-rolls, or for each whole hand.
#[derive(Clone, Copy)]
pub(super) enum Cells {
    ByRoll { scoring: usize },
    ByHand,
}

/// Most rolls do not fit most boxes. So all start from the best box to cross out, and each entry
/// then visits only the rolls that make it.
pub(super) fn weigh_stops<const N: usize>(
    (model, rolls): (&CardGraph, &RollEntries),
    (filled, cells): (Filled, Cells),
    worths: [&[Vector]; N],
    stops: &mut [[Vector; N]],
) {
    let scoring = if let Cells::ByRoll { scoring } = cells { scoring } else { 0 };
    dispatch!(*LEVEL, simd => {
        let least = best_crossed(simd, (model, rolls), filled, worths);
        match cells {
            Cells::ByRoll { .. } => for stop in &mut *stops {
                store(stop, least);
            },
            Cells::ByHand => for rows in &rolls.turn.hands {
                for row in rows.iter() {
                    store(&mut stops[row[0] as usize], least);
                }
            },
        }
        for of_box in model.boxes.fillable(filled) {
            for place in model.entries_of[of_box].clone() {
                let worth = load(simd, &of_entry(worths, place));
                let making = match cells {
                    Cells::ByRoll { .. } => rolls.rolls_making(scoring, place),
                    Cells::ByHand => &rolls.hands_making[place],
                };
                for cell in making {
                    let stop = &mut stops[*cell as usize];
                    store(stop, merge(worth, stop, #[inline(always)] |worth, stop| worth.higher(stop)));
                }
            }
        }
        for roll in rolls.repeats(filled, scoring) {
            let mut best = [f64x8::splat(simd, BARRED); N];
            for place in rolls.entries_for(filled, scoring, roll) {
                best = merge(best, &of_entry(worths, place as usize), #[inline(always)] |best, worth| best.higher(worth));
            }
            match cells {
                Cells::ByRoll { .. } => store(&mut stops[roll], best),
                Cells::ByHand => for hand in &rolls.hands_of[roll] {
                    store(&mut stops[*hand as usize], best);
                },
            }
        }
    });
}

/// The worth of the best box to cross out.
#[inline(always)]
fn best_crossed<S: Simd, const N: usize>(
    simd: S,
    (model, rolls): (&CardGraph, &RollEntries),
    filled: Filled,
    worths: [&[Vector]; N],
) -> [f64x8<S>; N] {
    let mut best = [f64x8::splat(simd, BARRED); N];
    for place in model.boxes.fillable(filled).filter_map(|of_box| rolls.least_entry[of_box]) {
        best = merge(
            best,
            &of_entry(worths, place),
            #[inline(always)]
            |best, worth| best.higher(worth),
        );
    }
    best
}

#[inline(always)]
fn of_entry<const N: usize>(worths: [&[Vector]; N], place: usize) -> [Vector; N] {
    let mut cell = [Vector::ZERO; N];
    for vector in 0..N {
        cell[vector] = worths[vector][place];
    }
    cell
}

/// Passes the chance of stopping on each roll on to the first entry that is best, and leaves zeros.
///
/// Again each entry visits only the rolls that make it. A box is crossed out by any roll that is
/// still undecided after the box's other entries, as those are worth more.
pub(super) fn follow_stops(
    (model, rolls): (&CardGraph, &RollEntries),
    (filled, scoring): (Filled, usize),
    (stops, ends): (&[Vector], &mut [Vector]),
    worths: &[Vector],
    chances: &mut [Vector],
) {
    dispatch!(*LEVEL, simd => {
        for roll in rolls.repeats(filled, scoring) {
            let end = std::mem::replace(&mut ends[roll], Vector::ZERO);
            let mut undecided = Undecided::new(end.load(simd), stops[roll].load(simd));
            for place in rolls.entries_for(filled, scoring, roll) {
                undecided.offer(&[place], worths, chances);
            }
        }
        let [best_crossed] = best_crossed(simd, (model, rolls), filled, [worths]);
        for of_box in model.boxes.fillable(filled) {
            for place in model.entries_of[of_box].clone() {
                let making = rolls.rolls_making(scoring, place).iter().map(|roll| *roll as usize);
                chances[place].add(take(worths[place].load(simd), making, stops, ends));
            }
            if let Some(place) = rolls.least_entry[of_box]
                && worths[place].load(simd).simd_ge(least_tied(best_crossed)).any_true()
            {
                chances[place].add(take(worths[place].load(simd), 0..stops.len(), stops, ends));
            }
        }
    });
}

/// Takes out of `ends` the chance of each of some rolls, where an entry ties with their best.
#[inline(always)]
fn take<S: Simd>(
    worth: f64x8<S>,
    rolls: impl Iterator<Item = usize>,
    stops: &[Vector],
    ends: &mut [Vector],
) -> f64x8<S> {
    let (simd, zero) = (worth.simd, f64x8::splat(worth.simd, 0.0));
    let mut taken = zero;
    for roll in rolls {
        let (is_best, end) =
            (worth.simd_ge(least_tied(stops[roll].load(simd))), ends[roll].load(simd));
        taken += is_best.select(end, zero);
        ends[roll].store(is_best.select(zero, end));
    }
    taken
}
