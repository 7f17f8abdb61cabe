//! Leaves out weak hands by one round of a coarse model, which tells only a few dice apart.

use itertools::Itertools;
use rayon::prelude::*;

use super::upper_bound::{TurnBounder, TurnBounds, raised, round_of_any_hand};
use crate::base::{Context, Result};
use crate::play::solve::vector::Vector;
use crate::play::state::Steps;

/// How many dice each sieve tells apart.
const APART: [usize; 2] = [1, 2];

impl TurnBounds {
    fn sieves(&self) -> impl Iterator<Item = usize> {
        APART.into_iter().filter(|apart| apart + 1 < self.rules.dice() && !self.rules.is_ordered())
    }

    pub fn has_a_sieve(&self) -> bool {
        self.sieves().next().is_some()
    }

    /// Drops hands whose turns are sure to score less than `floor`, for a small part of the work of a
    /// first bound. It keeps many of those too.
    pub fn sieve(
        &self,
        mut hands: Vec<Vec<usize>>,
        floor: f64,
        context: &Context,
    ) -> Result<Vec<Vec<usize>>> {
        // To choose among the pool helps most with the dice that score most often, so those stand apart.
        let scores =
            |chances: &Vec<f64>| self.model.faces_that_score().map(|face| chances[face]).sum();
        let scores: Vec<f64> = self.chances.iter().map(scores).collect();
        for apart in self.sieves() {
            let Some(model) = &round_of_any_hand(&self.rules, &self.faces, apart, context)? else {
                continue;
            };
            context.begin("Leaving out weak hands", hands.len() as u64);
            let sift = |bounder: &mut TurnBounder, hands: &[Vec<usize>]| {
                let mut sorted = hands.to_vec();
                for hand in &mut sorted {
                    hand.sort_by(|a, b| scores[*b].total_cmp(&scores[*a]));
                }
                context.advance(hands.len() as u64);
                context.check().map(|()| {
                    bounder.may_reach(&sorted.iter().map(Vec::as_slice).collect_vec(), floor)
                })
            };
            let batches =
                hands.par_chunks(TurnBounder::HANDS).map_init(|| self.bounder_of(model), sift);
            let mut may_reach = batches.collect::<Result<Vec<_>>>()?.into_iter().flatten();
            hands.retain(|_| may_reach.next() == Some(true));
        }
        Ok(hands)
    }
}

impl TurnBounder<'_> {
    /// A turn scores less than `floor` if one round does, with that much more after hot dice.
    fn may_reach(&mut self, hands: &[&[usize]], floor: f64) -> [bool; Vector::LANES] {
        self.set_hands(hands);
        let (floor, step) = (floor / self.points(1.0), self.round.model.turn.step);
        let most = self.goal.map_or(f64::INFINITY, |goal| step.fractional_steps(goal));
        let after = |_, gained: Steps| floor.min(most - gained.to_f64());
        let gains = self.round.gain_up_to(Vector::ZERO, (Steps::ZERO, most), after);
        gains.0.map(|gain| raised(gain) >= floor)
    }
}
