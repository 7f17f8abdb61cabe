//! The chance of each score so far, in each of some states of a card.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8};

use crate::play::solve::vector::{LEVEL, Vector};

const LANES: usize = Vector::LANES;

/// All the states' chances lie in one list, with a vector of zeros before and after each state's.
pub(super) struct Scores {
    /// By state: its lowest score, in steps, and the places of the chances from there on.
    states: Vec<(i64, Range<usize>)>,
    chances: Vec<f64>,
}

/// The games that come from one state, and gain so many steps on their way.
#[derive(Clone)]
pub(super) struct Move<'a> {
    /// Their lowest score after that.
    lowest: i64,
    /// With the zeros around them.
    chances: &'a [f64],
    share: f64,
}

impl Move<'_> {
    fn scores(&self) -> Range<i64> {
        self.lowest..self.lowest + (self.chances.len() - 2 * LANES) as i64
    }
}

impl Scores {
    /// Every one of so many states is sure to have this score.
    pub fn sure(states: usize, score: i64) -> Self {
        let chances = [&[0.0; LANES][..], &[1.0], &[0.0; LANES]].concat();
        Self { states: vec![(score, LANES..LANES + 1); states], chances }
    }

    /// A share of the games in one state, with so many more steps.
    #[inline(always)]
    pub fn moved(&self, state: usize, steps: i64, share: f64) -> Move<'_> {
        let (lowest, places) = &self.states[state];
        let chances = &self.chances[places.start - LANES..places.end + LANES];
        Move { lowest: lowest + steps, chances, share }
    }

    /// Those of the states that some moves lead to, unless `has_room` denies so many chances.
    pub fn after(moves: &[Vec<Move>], has_room: impl FnOnce(usize) -> bool) -> Option<Self> {
        let (mut states, mut len) = (Vec::with_capacity(moves.len()), LANES);
        for moves in moves {
            let all = moves.iter().map(Move::scores);
            let scores = all.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
            let Range { start, end } = scores.unwrap_or_default();
            let places = len..len.checked_add(usize::try_from(end - start).ok()?)?;
            len = places.end.checked_add(LANES)?;
            states.push((start, places));
        }
        let mut chances = has_room(len).then(|| Vec::with_capacity(len + 2 * LANES))?;
        let mut sums = Vec::new();
        for (moves, (lowest, places)) in moves.iter().zip(&states) {
            sums.clear();
            sums.resize(places.len().div_ceil(LANES) + 1, Vector::ZERO);
            add_up(moves, *lowest, &mut sums);
            chances.resize(places.start, 0.0);
            sums.iter().for_each(|sum| chances.extend_from_slice(&sum.0));
        }
        chances.resize(len, 0.0);
        Some(Self { states, chances })
    }

    /// Each score of a state, with its chance.
    pub fn of(&self, state: usize) -> impl Iterator<Item = (i64, f64)> {
        let (lowest, places) = self.states[state].clone();
        (lowest..).zip(self.chances[places].iter().copied())
    }

    pub fn len(&self) -> usize {
        self.chances.len()
    }
}

/// Each move adds to whole vectors of the sums, and starts among its zeros to be in line with them.
fn add_up(moves: &[Move], lowest: i64, sums: &mut [Vector]) {
    dispatch!(*LEVEL, simd => {
        for one in moves {
            let above = (one.lowest - lowest) as usize;
            let parts = &one.chances[LANES - above % LANES..one.chances.len() - 1];
            for (sum, parts) in sums[above / LANES..].iter_mut().zip(parts.as_chunks().0) {
                sum.add(f64x8::load_array_ref(simd, parts) * one.share);
            }
        }
    });
}
