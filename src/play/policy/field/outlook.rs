//! The asker's chance after each way to end the turn at hand.

use fearless_simd::dispatch;
use fearless_simd::f64x8;
use fearless_simd::prelude::*;
use itertools::Itertools;

use super::Field;
use super::last_round::Survival;
use crate::base::{Context, Result};
use crate::play::solve::{LEVEL, Vector};
use crate::play::state::{Rulebook, Seat, Stage, Standing, Standings};

#[derive(Default)]
pub(crate) struct Outlook {
    /// While the race is open: R(0, y), by the number of the asker's standing.
    by_standing: Vec<f64>,
    /// In a final round that is solved exactly.
    survival: Option<Survival>,
}

impl Field {
    pub fn outlook(
        &self,
        rulebook: &Rulebook,
        standings: &Standings,
        context: &Context,
    ) -> Result<Outlook> {
        let Stage::FinalRound { score, turns, .. } = standings.stage else {
            return Ok(Outlook { by_standing: self.after_this_turn(standings), survival: None });
        };
        let later = standings.others(standings.mover).take(turns - 1);
        let later = later.map(|seat| standings.of(seat)).collect_vec();
        let survival = self
            .foresight
            .solves_final_round
            .then(|| self.survival(rulebook, (score, &later), context));
        Ok(Outlook { survival: survival.transpose()?, ..Outlook::default() })
    }

    /// The chance of the player who has just moved, in the standings that this has led to.
    pub fn chance(&self, outlook: &Outlook, next: &Standings) -> f64 {
        let asker = next.last_mover();
        match (next.stage, &outlook.survival) {
            (Stage::Open, _) => outlook.by_standing[self.scores.number(next.of(asker))],
            (Stage::Over(_), _) => next.share_of(asker),
            (Stage::FinalRound { leader, .. }, _) if leader != asker => 0.0,
            (Stage::FinalRound { score, .. }, Some(survival)) => survival.of(score),
            (Stage::FinalRound { score, turns, .. }, None) => {
                let later = next.others(asker).take(turns);
                later.map(|seat| 1.0 - self.last_turns.passes(next.of(seat), score)).product()
            }
        }
    }

    /// Whether a seat gets a last turn, once another has reached the goal.
    fn replies(&self, standings: &Standings, finisher: Seat, seat: Seat) -> bool {
        let stage =
            self.race.stage_after(Stage::Open, (finisher, standings.players.len()), self.race.goal);
        matches!(stage, Stage::FinalRound { turns, .. } if standings.others(finisher).take(turns).contains(&seat))
    }

    fn after_this_turn(&self, standings: &Standings) -> Vec<f64> {
        let (asker, count, lasts) = (standings.mover, self.scores.count(), self.scores.lasts);
        let others =
            standings.others(asker).map(|seat| (seat, self.scores.number(standings.of(seat))));
        let others = others.collect_vec();
        let is_open = |turns: &usize| {
            others.iter().map(|(_, at)| self.course(*turns, *at).short).product::<f64>()
                > self.foresight.rarest * 10.0
        };
        // Leaves of some chances, by last score, the part in which another does not get ahead.
        let outlast = |chances: &mut [f64],
                       finisher: Seat,
                       (seat, at): (Seat, usize),
                       turns: usize| {
            let course = self.course(turns, at);
            if self.replies(standings, finisher, seat) {
                chances.iter_mut().zip(course.fails).for_each(|(chance, fails)| *chance *= fails);
            } else {
                chances.iter_mut().for_each(|chance| *chance *= course.short);
            }
        };
        let can_fall = self.race.can_fall || self.race.has_penalty();
        let own = Standing::with_score(standings.of_the_mover().score);
        let lowest = if can_fall { 0 } else { self.scores.number(own) };
        // U(t + 1, ·) and R(t, ·). Each goes on with the worth of every last score.
        let (mut starts, mut ends) = (vec![0.0; count], vec![0.0; count + lasts]);
        for turns in (0..(0..self.courses.len() - 1).take_while(is_open).count()).rev() {
            let mut to_pass = vec![0.0; lasts];
            for (place, (finisher, at)) in others.iter().copied().enumerate() {
                if self.replies(standings, finisher, asker) {
                    let mut chances = self.course(turns, at).finishes.to_vec();
                    for (other_place, other) in
                        others.iter().enumerate().filter(|(other, _)| *other != place)
                    {
                        outlast(
                            &mut chances,
                            finisher,
                            *other,
                            turns + usize::from(other_place < place),
                        );
                    }
                    to_pass.iter_mut().zip(chances).for_each(|(sum, chance)| *sum += chance);
                }
            }
            // Few last scores are likely, and those lie just past the goal.
            let likely = to_pass
                .iter()
                .rposition(|chance| *chance > self.foresight.rarest / 100.0)
                .map_or(0, |last| last + 1);
            for standing in lowest..count {
                ends[standing] =
                    starts[standing] + dot(&to_pass[..likely], &self.passes[standing * lasts..]);
            }
            ends[count..].fill(1.0);
            others.iter().for_each(|other| outlast(&mut ends[count..], asker, *other, turns));
            if turns > 0 {
                self.play_the_best_plan(&ends, lowest, &mut starts);
            }
        }
        ends
    }

    fn play_the_best_plan(&self, ends: &[f64], lowest: usize, starts: &mut [f64]) {
        dispatch!(*LEVEL, simd => {
            for (start, plans) in starts.iter_mut().zip(&self.plans.0).skip(lowest) {
                // Two sums, so that each addition need not wait for the one before.
                let [mut sum, mut other] = [f64x8::splat(simd, 0.0); 2];
                for (next, chances) in plans {
                    (sum, other) = (other, sum + chances.load(simd) * ends[*next]);
                }
                let mut means = Vector::ZERO;
                means.store(sum + other);
                *start = means.0.into_iter().fold(0.0, f64::max);
            }
        });
    }
}

/// It adds in eight lanes, which the compiler can do side by side.
fn dot(first: &[f64], second: &[f64]) -> f64 {
    let ((whole, rest), mut sums) = (first.as_chunks::<{ Vector::LANES }>(), Vector::ZERO);
    for (first, second) in whole.iter().zip(second.as_chunks::<{ Vector::LANES }>().0) {
        sums = Vector::from_fn(|lane| sums.0[lane] + first[lane] * second[lane]);
    }
    let others = rest.iter().zip(&second[first.len() - rest.len()..]).map(|(a, b)| a * b);
    sums.0.into_iter().chain(others).sum()
}
