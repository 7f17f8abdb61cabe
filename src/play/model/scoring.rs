//! What dice are worth in one throw, given its size and the dice held.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::context::Context;
use crate::dice::Space;
use crate::rules::{Effect, Move, Rules};
use crate::score::{BestMoves, keep_points};

/// Its lists have an entry for each row of a table of rolls, or none if the rules have no use for
/// them.
pub(super) struct Scoring {
    /// The points as a keep, or 0 if it is not a legal one.
    pub points: Vec<i64>,
    /// As a throw, the strongest of the effects that fit.
    effects: Vec<Option<Effect>>,
    /// As a keep, whether it calls for another throw.
    forces: Vec<bool>,
}

impl Scoring {
    /// `moves` are those that count in the throw. Cancelling leaves it unfinished.
    pub fn new(rules: &Rules, moves: &[&Move], space: &Space, context: &Context) -> Self {
        let strongest = |wanted: fn(Effect) -> bool| {
            let moves = moves.iter().filter(|it| rules.effect(it).is_some_and(wanted));
            let moves = moves.copied().cloned().collect_vec();
            if moves.is_empty() {
                return Vec::new();
            }
            let effect = |id: usize| rules.effect(&moves[id]);
            let best =
                BestMoves::new(&moves, space, 0..moves.len(), |id| Reverse(effect(id)), context);
            (0..space.len()).map(|row| effect(best.get(row)?)).collect()
        };
        let scoring = moves.iter().copied().filter(|it| it.points > 0).collect_vec();
        Self {
            points: keep_points(&scoring, space, context),
            effects: strongest(|it| it != Effect::Throw),
            forces: strongest(|it| it == Effect::Throw).iter().map(Option::is_some).collect(),
        }
    }

    #[inline]
    pub fn effect(&self, throw: usize) -> Option<Effect> {
        self.effects.get(throw).copied().flatten()
    }

    #[inline]
    pub fn forces_a_throw(&self, keep: usize) -> bool {
        self.forces.get(keep) == Some(&true)
    }
}
