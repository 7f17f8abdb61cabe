//! What dice are worth in one throw, given its size and the dice held.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex, MutexGuard};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::base::{Context, Result, lock};
use crate::dice::{Roll, Space};
use crate::rules::{Effect, Move, Pick, Rules};
use crate::score::{BestMoves, keep_points};

/// Its lists have an entry for each row of a table of rolls, or none if the rules have no use for
/// them.
pub(crate) struct KeepScoring {
    /// The points as a keep. It is not a legal one if they are below `least`, which is 1 unless a keep
    /// is one combination.
    pub points: Vec<i64>,
    pub least: i64,
    /// As a throw, the strongest of the effects that fit.
    effects: Vec<Option<Effect>>,
    /// As a keep, whether it calls for another throw.
    forces: Vec<bool>,
}

impl KeepScoring {
    /// `moves` are those that count in the throw. Cancelling leaves it unfinished.
    fn new(rules: &Rules, moves: &[&Move], space: &Space, context: &Context) -> Self {
        let strongest = |wanted: fn(Effect) -> bool| {
            let moves = moves.iter().filter(|fit| rules.effect(fit).is_some_and(wanted));
            let moves = moves.copied().cloned().collect_vec();
            if moves.is_empty() {
                return Vec::new();
            }
            let effect = |id: usize| rules.effect(&moves[id]);
            let best =
                BestMoves::new(&moves, space, 0..moves.len(), |id| Reverse(effect(id)), context);
            (0..space.len()).map(|row| effect(best.get(row)?)).collect()
        };
        let scoring = moves.iter().copied().filter(|fit| !rules.combos()[fit.combo].busts());
        let (points, least) = match rules.pick() {
            Pick::Many => (keep_points(&scoring.collect_vec(), space, context), 1),
            Pick::One => {
                let mut points = vec![i64::MIN; space.len()];
                for fit in scoring {
                    let best = &mut points[space.row(&fit.dice)];
                    *best = fit.points.max(*best);
                }
                (points, i64::MIN + 1)
            }
        };
        Self {
            points,
            least,
            effects: strongest(|effect| effect != Effect::Throw),
            forces: strongest(|effect| effect == Effect::Throw)
                .iter()
                .map(Option::is_some)
                .collect(),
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

/// Works out each [`KeepScoring`] when it is first asked for.
pub(crate) struct Scorings {
    space: Space,
    known: Mutex<KnownScorings>,
}

#[derive(Default)]
struct KnownScorings {
    by_throw: FxHashMap<(usize, Roll), Arc<KeepScoring>>,
    /// Many throws count the same moves. Each table comes with the most dice that it covers.
    by_moves: FxHashMap<Vec<Move>, (usize, Arc<KeepScoring>)>,
}

impl Scorings {
    pub fn new(space: Space) -> Self {
        Self { space, known: Mutex::default() }
    }

    fn known(&self) -> MutexGuard<'_, KnownScorings> {
        lock(&self.known)
    }

    /// That of a throw of so many dice, after these were set aside.
    pub fn get(
        &self,
        rules: &Rules,
        (thrown, held): (usize, &Roll),
        context: &Context,
    ) -> Result<Arc<KeepScoring>> {
        if let Some(scoring) = self.known().by_throw.get(&(thrown, *held)) {
            return Ok(scoring.clone());
        }
        let moves = rules.moves_in(thrown, held).cloned().collect_vec();
        let shared = self.known().by_moves.get(&moves).filter(|(dice, _)| *dice >= thrown).cloned();
        let (dice, scoring) = shared.unwrap_or_else(|| {
            let fitting = moves.iter().filter(|fit| fit.dice.len() <= thrown).collect_vec();
            let space = self.space.up_to(thrown);
            (thrown, Arc::new(KeepScoring::new(rules, &fitting, &space, &context.quiet())))
        });
        context.check()?;
        let mut known = self.known();
        known.by_moves.insert(moves, (dice, scoring.clone()));
        known.by_throw.insert((thrown, *held), scoring.clone());
        Ok(scoring)
    }

    /// All that were asked for so far.
    pub fn all(&self) -> Vec<Arc<KeepScoring>> {
        self.known().by_moves.values().map(|(_, scoring)| scoring.clone()).collect()
    }

    pub fn count(&self) -> usize {
        self.known().by_moves.len()
    }
}
