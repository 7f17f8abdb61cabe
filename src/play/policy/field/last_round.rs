//! The final round: each player has one turn to pass the leader, and only the last leader wins.
//!
//! With K(j, L) as the chance that a lead of L survives the players from j on,
//!
//! ```text
//! K(j, L) = (1 − P(j passes L)) × K(j + 1, L)
//! ```
//!
//! Player j plays for their own win, which is K(j + 1, y) for a score y above L. So they may throw on
//! after passing, and one pass from the last player back is exact.

use itertools::Itertools;
use rayon::prelude::*;

use super::Field;
use crate::base::{Context, Result};
use crate::play::graph::{Leeway, StateGraph};
use crate::play::solve::{BestPlay, Vector, weigh};
use crate::play::state::{Aim, Rulebook, Standing, Steps, TurnEnd};

/// A total that is reached this rarely counts as out of reach.
const NEGLIGIBLE: f64 = 1e-13;
/// Last scores are told apart as far as a player at the goal has this chance to pass them.
const WORTH_TELLING_APART: f64 = 1e-4;

/// The best chance of each total in a last turn.
pub(super) struct LastTurns {
    grain: Steps,
    /// Before opening and after, by the grains that are needed. The last stands for all more.
    by_need: [Vec<f64>; 2],
}

/// K for the players after the mover, by the grains that a lead is above the one that stands.
pub(super) struct Survival {
    lowest: Steps,
    grain: Steps,
    chances: Vec<f64>,
}

fn at(chances: &[f64], place: i64) -> f64 {
    chances[Steps(place.max(0)).row().min(chances.len() - 1)]
}

/// What an end adds to the score. Only a bank can pass the leader, unless the end is a win at once.
fn gain(graph: &StateGraph, end: usize) -> Option<Steps> {
    match graph.end(end) {
        TurnEnd::Bank(total) => Some(total),
        TurnEnd::Win => Some(Steps::MAX),
        _ => None,
    }
}

impl LastTurns {
    pub fn new(
        rulebook: &Rulebook,
        graph: &StateGraph,
        grain: Steps,
        context: &Context,
    ) -> Result<Self> {
        let of_least = |least: Steps| {
            let (leeway, mut values) = (Leeway::of(graph, &Aim::for_points(least)), Vec::new());
            let (mut chances, highest) = (Vec::new(), graph.highest());
            while chances.last().is_none_or(|last| *last > NEGLIGIBLE) {
                context.check()?;
                let need = |lane: usize| Steps((chances.len() + lane) as i64 * grain.0);
                let is_past_all = need(0) > highest;
                let worth =
                    |end| Vector::from_fn(|lane| f64::from(gain(graph, end) >= Some(need(lane))));
                weigh(graph, &[&leeway], worth, &mut values)?;
                chances.extend(values[graph.roots[0] as usize].0);
                if is_past_all {
                    break;
                }
            }
            Ok(chances)
        };
        let least = [Steps::ZERO, Steps::ONE]
            .map(|score| rulebook.banks.aim(Standing::with_score(score), None).least);
        let by_need = if !rulebook.race().has_final_round() {
            [vec![0.0], vec![0.0]]
        } else if least[0] == least[1] {
            of_least(least[0]).map(|chances: Vec<f64>| [chances.clone(), chances])?
        } else {
            let (before, after) = rayon::join(|| of_least(least[0]), || of_least(least[1]));
            [before?, after?]
        };
        Ok(Self { grain, by_need })
    }

    /// The best chance to pass a leader.
    #[inline]
    pub fn passes(&self, standing: Standing, leader: Steps) -> f64 {
        let chances = &self.by_need[usize::from(standing.has_opened())];
        at(chances, ((leader - standing.score).0 / self.grain.0).saturating_add(1))
    }

    /// How many last scores are worth telling apart.
    pub fn reach(&self) -> usize {
        let (chances, sure) = (&self.by_need[1], at(&self.by_need[1], i64::MAX));
        chances.iter().take_while(|chance| *chance - sure > WORTH_TELLING_APART).count() + 1
    }
}

impl Survival {
    pub fn of(&self, lead: Steps) -> f64 {
        at(&self.chances, (lead - self.lowest).0 / self.grain.0)
    }
}

impl Field {
    /// For leads from `lowest` on, against the players who are still to move, in their order.
    pub(super) fn survival(
        &self,
        rulebook: &Rulebook,
        (lowest, later): (Steps, &[Standing]),
        context: &Context,
    ) -> Result<Survival> {
        let (graph, grain) = (&*self.graph, self.scores.grain);
        let best = later.iter().map(|standing| standing.score).max().unwrap_or(lowest);
        let count = self.last_turns.by_need[1].len() as i64 - (lowest - best).0 / grain.0;
        let leads = (0..count.max(1)).map(|place| lowest + Steps(place * grain.0)).collect_vec();
        let mut survival = Survival { lowest, grain, chances: vec![1.0; leads.len()] };
        context.begin("Solving the final round", 0);
        for (after, standing) in later.iter().rev().enumerate() {
            let leeway =
                Leeway::of(graph, &Aim::for_points(rulebook.banks.aim(*standing, None).least));
            let passing = |end, lead: Steps| {
                gain(graph, end).map(|gain| standing.score + gain).filter(|score| *score > lead)
            };
            let pass = |values: &mut Vec<Vector>, leads: &[Steps]| {
                context.check()?;
                // The last player needs no more than to pass.
                if after == 0 {
                    return Ok(leads
                        .iter()
                        .map(|lead| self.last_turns.passes(*standing, *lead))
                        .collect());
                }
                let worth = |end| {
                    let of_score = |score| {
                        if graph.end(end) == TurnEnd::Win { 1.0 } else { survival.of(score) }
                    };
                    Vector::from_fn(|lane| {
                        leads.get(lane).and_then(|lead| passing(end, *lead)).map_or(0.0, of_score)
                    })
                };
                weigh(graph, &[&leeway], worth, values)?;
                let chance = |(lane, lead): (usize, &Steps)| {
                    let visits = BestPlay { graph, leeway: &leeway, values, lane }.visits()?;
                    Ok((0..graph.ends)
                        .filter(|end| passing(*end, *lead).is_some())
                        .map(|end| visits[end])
                        .sum())
                };
                leads.iter().enumerate().map(chance).collect::<Result<Vec<f64>>>()
            };
            let passes: Vec<_> =
                leads.par_chunks(Vector::LANES).map_init(Vec::new, pass).collect::<Result<_>>()?;
            survival
                .chances
                .iter_mut()
                .zip(passes.concat())
                .for_each(|(chance, pass)| *chance *= 1.0 - pass);
        }
        Ok(survival)
    }
}
