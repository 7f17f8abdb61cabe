//! The scores to start with under which every seat wins equally often.

use itertools::Itertools;
use serde::Serialize;

use super::estimate::Estimate;
use super::simulator::Simulator;
use super::tally::Tally;
use crate::base::{ErrorKind, Result};
use crate::play::state::{Standing, Steps};

/// How often the games are played again at most.
const MOST_TRIES: usize = 6;
/// A head start of h multiplies a seat's odds by about e^(kh/σ), where σ is the spread of one
/// player's final score. For normal scores, k runs from 1.13 with two players to 1.63 with eight.
const SENSITIVITY: f64 = 1.4;
/// The games are noisy, so a measured slope is kept within this factor of the one that k gives.
const MOST_CORRECTION: f64 = 3.0;

/// The `game.start` that came nearest to giving every seat the same share of the games.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct EvenSeats {
    /// The score that each seat starts with.
    pub start: Vec<i64>,
    /// The share of games that each then wins, with the same seed.
    pub wins: Vec<Estimate>,
}

impl EvenSeats {
    /// Whether the games cannot tell any seat's share from an even one.
    pub(crate) fn is_even(&self) -> bool {
        self.wins.iter().all(|wins| wins.covers(1.0 / self.wins.len() as f64))
    }

    fn unevenness(&self) -> f64 {
        self.wins.iter().map(|wins| (wins.value - 1.0 / self.wins.len() as f64).powi(2)).sum()
    }

    /// `tally` is of the games as the rules start them, with this seed.
    pub(super) fn search(simulator: &mut Simulator, tally: &Tally, seed: u64) -> Result<Self> {
        let game = simulator.rulebook.race();
        let in_points = |simulator: &Simulator| {
            simulator.start.scores().map(|score| game.step.points(score)).collect()
        };
        let mut tried = vec![Self { start: in_points(simulator), wins: tally.wins() }];
        let mut wanted = simulator.start.scores().map(Steps::to_f64).collect_vec();
        let guess = SENSITIVITY / spread_of_scores(tally);
        let (mut edges, mut slope) = (edges_of(&tally.wins()), guess);
        for _ in 0..MOST_TRIES {
            if tried.iter().any(Self::is_even) {
                break;
            }
            wanted.iter_mut().zip(&edges).for_each(|(wanted, edge)| *wanted -= edge / slope);
            let lowest = wanted.iter().copied().fold(f64::MAX, f64::min);
            for (seat, wanted) in wanted.iter().enumerate() {
                let Steps(grain) = simulator.grain;
                let highest = (((wanted - lowest) / grain as f64).round() as i64)
                    .min((game.goal.0 - 1) / grain);
                let mut scores = (0..=highest).map(|count| Steps(count * grain));
                let score = scores.rfind(|start| !simulator.rulebook.banks.is_out_of_reach(*start));
                simulator.start.players[seat] = Standing::with_score(score.unwrap_or_default());
            }
            let start: Vec<i64> = in_points(simulator);
            let wins = match tried.iter().find(|known| known.start == start) {
                Some(known) => known.wins.clone(),
                None => match simulator.play(tally.games(), seed) {
                    // Under `exact` or `bank_if`, some starts lead to games with no end.
                    Err(error) if error.kind() == ErrorKind::Limit => break,
                    played => played?.wins(),
                },
            };
            // The secant method: how much of the edges this move took away corrects the slope.
            let before = std::mem::replace(&mut edges, edges_of(&wins));
            let along = |edges: &[f64]| edges.iter().zip(&before).map(|(a, b)| a * b).sum::<f64>();
            let taken = 1.0 - along(&edges) / along(&before).max(f64::MIN_POSITIVE);
            slope = (slope * taken).clamp(guess / MOST_CORRECTION, guess * MOST_CORRECTION);
            tried.push(Self { start, wins });
        }
        let best = tried.iter().position_min_by(|a, b| a.unevenness().total_cmp(&b.unevenness()));
        Ok(tried.swap_remove(best.unwrap_or(0)))
    }
}

/// The logarithm of each seat's share over an even one. A share of 0 counts as a tenth.
fn edges_of(wins: &[Estimate]) -> Vec<f64> {
    wins.iter().map(|share| (share.value * wins.len() as f64).max(0.1).ln()).collect()
}

/// The standard deviation of a final score in steps, as a sum of independent turns.
fn spread_of_scores(tally: &Tally) -> f64 {
    let variances = tally.players.iter().filter_map(|player| player.gains.variance());
    let seats = tally.players.len() as f64;
    let rounds = tally.lengths.mean().unwrap_or_default() / seats;
    (variances.sum::<f64>() / seats * rounds).sqrt().max(1.0)
}
