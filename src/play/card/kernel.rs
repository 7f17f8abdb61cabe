//! The vector kernel of a card: for each roll, the best of the entries that it may make.

use fearless_simd::dispatch;

use crate::play::reroll::kernel::{Undecided, best_of, for_each_row};
use crate::play::vector::{LEVEL, Vector};

/// `entries` has `open` places among the `worths` for each roll.
pub(super) fn weigh_stops(entries: &[u32], open: usize, worths: &[Vector], stops: &mut [Vector]) {
    dispatch!(*LEVEL, simd => {
        let mut stops = stops.iter_mut();
        for_each_row!(row in entries, open, {
            let Some(stop) = stops.next() else { break };
            stop.store(best_of(worths[row[0] as usize].load(simd), &row[1..], worths));
        });
    });
}

/// Passes the chance of stopping on each roll on to the entry that is best.
pub(super) fn follow_stops(
    (entries, open): (&[u32], usize),
    (stops, ends): (&[Vector], &[Vector]),
    worths: &[Vector],
    chances: &mut [Vector],
) {
    dispatch!(*LEVEL, simd => {
        for ((row, stop), end) in entries.chunks_exact(open).zip(stops).zip(ends) {
            Undecided::new(end.load(simd), stop.load(simd)).offer(row, worths, chances);
        }
    });
}
