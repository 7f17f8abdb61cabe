//! The vector kernel of a card: for each roll, the best of the entries that it may make.

use fearless_simd::dispatch;
use fearless_simd::f64x8;
use fearless_simd::prelude::*;

use crate::play::graph::{CardGraph, RollEntries};
use crate::play::solve::holds::Undecided;
use crate::play::solve::vector::{BARRED, LEVEL, Vector};
use crate::play::state::Filled;

/// Most rolls do not fit most boxes. So all start from the best box to cross out, and each entry
/// then visits only the rolls that make it.
pub(super) fn weigh_stops(
    (model, rolls): (&CardGraph, &RollEntries),
    (filled, scoring): (Filled, usize),
    worths: &[Vector],
    stops: &mut [Vector],
) {
    dispatch!(*LEVEL, simd => {
        let mut least = f64x8::splat(simd, BARRED);
        for place in model.boxes.fillable(filled).filter_map(|of_box| rolls.least_entry[of_box]) {
            least = least.max(worths[place].load(simd));
        }
        for stop in &mut *stops {
            stop.store(least);
        }
        for of_box in model.boxes.fillable(filled) {
            for place in model.entries_of[of_box].clone() {
                let worth = worths[place].load(simd);
                for roll in rolls.rolls_making(scoring, place) {
                    let stop = &mut stops[*roll as usize];
                    stop.store(worth.max(stop.load(simd)));
                }
            }
        }
        for roll in rolls.repeats(filled, scoring) {
            let mut best = f64x8::splat(simd, BARRED);
            for place in rolls.entries_for(filled, scoring, roll) {
                best = best.max(worths[place as usize].load(simd));
            }
            stops[roll].store(best);
        }
    });
}

/// Passes the chance of stopping on each roll on to the entry that is best.
pub(super) fn follow_stops(
    rolls: &RollEntries,
    (filled, scoring): (Filled, usize),
    (stops, ends): (&[Vector], &[Vector]),
    worths: &[Vector],
    chances: &mut [Vector],
) {
    dispatch!(*LEVEL, simd => {
        for (roll, (stop, end)) in stops.iter().zip(ends).enumerate() {
            let mut undecided = Undecided::new(end.load(simd), stop.load(simd));
            for place in rolls.entries_for(filled, scoring, roll) {
                undecided.offer(&[place], worths, chances);
            }
        }
    });
}
