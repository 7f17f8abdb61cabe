//! Carries the totals from which a player banks over to the same player with one step less.
//!
//! Against one standing of the opponent, a bank is worth what the score that it makes is worth,
//! whatever part of that was the turn's. So two such turns differ only in what a bust is worth. A
//! throw is worth no more where a bust is worth less. So wherever the player with the higher score
//! banks, the other banks too, and no throw needs weighing there. That is most of a turn's table.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI64, AtomicU64};

use super::states::{TurnStart, TurnStarts};
use crate::play::graph::{ByPosition, Ends, Position};
use crate::play::state::Steps;

/// It serves one solve, which must go through the sums of scores from the highest down, and leave
/// the figures of a sum as they are until it starts again from the highest.
///
/// It holds the turns of the last odd and the last even sum. No two threads have the same state,
/// and none reads a turn of the sum that is being played.
pub(crate) struct Thresholds {
    states: TurnStarts,
    positions: usize,
    /// For each turn, the bits of what a bust and a wipe were worth.
    stakes: Vec<[AtomicU64; 2]>,
    /// By turn and position, the total from which the player banks at every higher total too.
    totals: Vec<AtomicI64>,
}

impl Thresholds {
    pub(super) fn new(states: TurnStarts, positions: usize) -> Self {
        let turns = 2 * states.starts() / states.game.scores();
        let never = |_| AtomicI64::new(Steps::MAX.0);
        let stakes = (0..turns).map(|_| Default::default()).collect();
        Self { states, positions, stakes, totals: (0..turns * positions).map(never).collect() }
    }

    /// The place of a turn, or of the one that has `more` steps of score.
    fn place(&self, state: TurnStart, more: usize) -> usize {
        let (plane, game) = (self.states.plane(state), &self.states.game);
        (2 * plane + (self.states.sum(state) + more) % 2) * game.scores()
            + game.place(state.theirs.score)
    }

    fn totals(&self, place: usize) -> &[AtomicI64] {
        &self.totals[place * self.positions..][..self.positions]
    }

    /// Raises `thresholds` to totals from which the mover is sure to bank, given what the `ends`
    /// are worth.
    pub(super) fn raise(
        &self,
        thresholds: &mut ByPosition<Steps>,
        state: TurnStart,
        ends: Ends<f64>,
    ) {
        let above = self.place(state, 1);
        let [bust, wipe] =
            self.stakes[above].each_ref().map(|bits| f64::from_bits(bits.load(Relaxed)));
        let is_like = state.mine.score + Steps::ONE < self.states.game.goal
            && ends.bust <= bust
            && ends.wipe <= wipe;
        for (threshold, total) in thresholds.iter_mut().zip(self.totals(above)) {
            let total = if is_like { Steps(total.load(Relaxed)) + Steps::ONE } else { Steps::MAX };
            *threshold = total.max(*threshold);
        }
    }

    /// Keeps the thresholds that a turn was found to have.
    pub(super) fn note(
        &self,
        state: TurnStart,
        ends: Ends<f64>,
        threshold: impl Fn(Position) -> Steps,
    ) {
        let place = self.place(state, 0);
        for (bits, worth) in self.stakes[place].iter().zip([ends.bust, ends.wipe]) {
            bits.store(worth.to_bits(), Relaxed);
        }
        for (position, total) in self.totals(place).iter().enumerate() {
            total.store(threshold(Position::of_index(position)).0, Relaxed);
        }
    }
}
