//! A turn that is part of no game, played for points or for a target.
//!
//! With a penalty it solves `g + h(c) = T(c)` by policy iteration. There g is the mean gain a turn,
//! h(c) is what having c busts in a row is worth, and T(c) is the worth of the best turn from there.

use itertools::Itertools;

use super::pass::{BestPlay, weigh};
use crate::base::Result;
use crate::play::graph::{Leeway, StateGraph, does_not_settle};
use crate::play::solve::vector::Vector;
use crate::play::state::{Rulebook, Steps, TurnEnd};

/// The cut may move a mean by this share of it, or of a step if that is more.
const CUT_TOLERANCE: f64 = 1e-11;
const MOST_ROUNDS: usize = 100;

/// The play that gains most in the long run, within some leeway. Its lists go by busts in a row,
/// and its figures are in steps.
#[derive(Clone)]
pub(crate) struct ForPoints {
    pub leeway: Leeway,
    /// The worth of each vertex. A throw from past the cut counts as a bust.
    pub values: Vec<Vec<f64>>,
    pub bust_worths: Vec<f64>,
    pub gain: f64,
}

/// How a way to play that has this chance to pass the cut compares with the most that it may have.
pub(crate) fn beyond_error(graph: &StateGraph, chance: f64, mean: f64) -> f64 {
    chance * 2.0 * graph.highest().to_f64() / (CUT_TOLERANCE * mean.abs().max(1.0))
}

fn worths(graph: &StateGraph, leeway: &Leeway, [bust, beyond]: [f64; 2]) -> Result<Vec<f64>> {
    let worth = |vertex: usize| match graph.end(vertex) {
        TurnEnd::Bank(total) => total.to_f64(),
        TurnEnd::Win => graph.highest().to_f64(),
        _ if vertex >= graph.ends => beyond,
        _ => bust,
    };
    let mut values = Vec::new();
    weigh(graph, &[leeway], worth, &mut values).map(|()| values)
}

impl ForPoints {
    pub fn solve(graph: &StateGraph, leeway: Leeway, rulebook: &Rulebook) -> Result<Self> {
        let penalty = rulebook.race().penalty;
        let cost = rulebook.step().fractional_steps(penalty.points);
        let mut found =
            Self { leeway, values: Vec::new(), bust_worths: vec![0.0; penalty.counts], gain: 0.0 };
        found.bust_worths[penalty.counts - 1] -= cost;
        let mut moved = f64::MAX;
        for _ in 0..MOST_ROUNDS {
            let solve = |bust: &f64| worths(graph, &found.leeway, [*bust; 2]);
            found.values = found.bust_worths.iter().map(solve).try_collect()?;
            found.gain = found.values[0][graph.roots[0] as usize];
            if penalty.counts == 1 || moved <= 1e-13 * found.gain.abs().max(cost) {
                return Ok(found);
            }
            // Going back from the last count, each h(c) is some `fixed - g × turns`, and h(0) is 0.
            let (mut fixed, mut turns, mut after) = (-cost, 0.0, Vec::new());
            for busts in (0..penalty.counts).rev() {
                let visits = found.play(graph, busts).visits()?;
                let mean: f64 =
                    graph.banks().map(|(end, total)| visits[end] * total.to_f64()).sum();
                let bust: f64 = (0..graph.beyond.end)
                    .filter(|end| graph.end(*end).is_bust())
                    .map(|end| visits[end])
                    .sum();
                after.push((fixed, turns));
                (fixed, turns) = (mean + bust * fixed, 1.0 + bust * turns);
            }
            let new = after
                .into_iter()
                .rev()
                .map(|(its_fixed, its_turns)| its_fixed - fixed / turns * its_turns);
            let moves = found
                .bust_worths
                .iter_mut()
                .zip(new)
                .map(|(old, new)| (std::mem::replace(old, new) - new).abs());
            moved = moves.fold(0.0, f64::max);
        }
        Err(does_not_settle(moved))
    }

    pub fn play<'a>(&'a self, graph: &'a StateGraph, busts: usize) -> BestPlay<'a, f64> {
        BestPlay { graph, leeway: &self.leeway, values: &self.values[busts], lane: 0 }
    }

    /// The worths if a throw from past the cut were sure to pay twice the highest total.
    pub fn hopeful(&self, graph: &StateGraph, busts: usize) -> Result<Vec<f64>> {
        if graph.beyond.is_empty() {
            return Ok(self.values[busts].clone());
        }
        worths(
            graph,
            &self.leeway,
            [self.bust_worths[busts], 2.0 * graph.highest().to_f64().max(1.0)],
        )
    }

    /// The most that this would add to any root, and that as a multiple of the most that it may be.
    pub fn error(&self, graph: &StateGraph) -> Result<(f64, f64)> {
        let (mut error, mut multiple) = (0.0_f64, 0.0_f64);
        for (busts, values) in self.values.iter().enumerate() {
            let hopeful = self.hopeful(graph, busts)?;
            for root in graph.roots.iter().map(|root| *root as usize) {
                let gap = hopeful[root] - values[root];
                // Measured against the mean, an error that grows with it would seem to stand still.
                let scale = values[root].abs().max(1.0);
                (error, multiple) = (error.max(gap), multiple.max(gap / (CUT_TOLERANCE * scale)));
            }
        }
        Ok((error, multiple))
    }
}

/// For up to four targets: the least and the most that the best chance of each can be, from each root.
pub(crate) fn target_chances(
    (graph, leeway): (&StateGraph, &Leeway),
    targets: &[Steps],
    values: &mut Vec<Vector>,
) -> Result<Vec<Vec<[f64; 2]>>> {
    let worth = |vertex: usize| {
        let total = if let TurnEnd::Bank(total) = graph.end(vertex) { total } else { Steps::ZERO };
        Vector::from_fn(|lane| match targets.get(lane / 2) {
            _ if vertex >= graph.ends => (lane % 2) as f64,
            target => f64::from(target.is_some_and(|target| total >= *target)),
        })
    };
    weigh(graph, &[leeway], worth, values)?;
    let of_root = |root: &u32| values[*root as usize].0.as_chunks().0[..targets.len()].to_vec();
    Ok(graph.roots.iter().map(of_root).collect())
}
