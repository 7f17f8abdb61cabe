//! A game of one throw a turn. Nobody has a choice, so it is two independent races to the goal.

use itertools::Itertools;
use num_integer::Integer;

use super::{Size, cannot_end};
use crate::analysis::Analysis;
use crate::error::Result;
use crate::play::grid::{explain_step, steps_to_cover};
use crate::rules::{GameRules, Rules};

/// A race is followed until less than this chance of it is left.
const UNFINISHED: f64 = 1e-13;

/// Scores are in steps above the lowest score.
pub(crate) struct Race {
    pub step: i64,
    pub zero: usize,
    pub goal: usize,
    pub size_reason: String,
    pub final_round: bool,
    /// For each player, the chance of each score of a throw, in steps.
    throws: Vec<Vec<(i64, f64)>>,
    /// Whether to stop at the limit on work, as the number of turns is not known beforehand.
    pub limited: bool,
}

/// One player's way to the goal.
pub(crate) struct Run {
    /// For each turn, the chance of reaching the goal in it, by the steps past the goal.
    /// With no final round those do not matter, and are all counted as 0.
    finishes: Vec<Vec<f64>>,
    /// The chance of being short of the goal after no turn, one turn, and so on.
    short: Vec<f64>,
}

impl Race {
    pub fn new(players: &[&Rules], game: GameRules) -> Result<Self> {
        let chances = |rules: &&Rules| {
            let scores = Analysis::new(rules)?.chances();
            match scores.last().is_some_and(|(best, _)| *best > 0) {
                true => Ok(scores),
                false => Err(cannot_end("no throw scores above 0")),
            }
        };
        let mut throws: Vec<_> = players.iter().map(chances).try_collect()?;
        let scores = || throws.iter().flatten().map(|(score, _)| *score);
        let floor = if scores().any(|score| score < 0) { game.floor.max(-i64::MAX) } else { 0 };
        let step = scores().fold(floor.abs(), |step, score| step.gcd(&score));
        throws.iter_mut().flatten().for_each(|(score, _)| *score /= step);
        let steps = |points| steps_to_cover(points, step);
        let drifts_away = throws.iter().any(|throw| {
            throw.iter().map(|(score, chance)| *score as f64 * chance).sum::<f64>() <= 0.0
        });
        let size_reason = match drifts_away {
            true => "a throw gains nothing on average, so the game is very long".into(),
            false => explain_step(players[0], step, &[("game.floor", floor)]),
        };
        Ok(Self {
            step,
            zero: steps(floor),
            goal: steps(floor).saturating_add(steps(game.goal)),
            size_reason,
            final_round: game.final_round,
            throws,
            limited: true,
        })
    }

    fn overshoots(&self) -> usize {
        let highest = self.throws.iter().flatten().map(|(score, _)| *score).max().unwrap_or(1);
        if self.final_round { highest as usize } else { 1 }
    }

    /// The work of one turn, weighted for being scalar and for the search of a head start.
    fn work_of_a_turn(&self) -> f64 {
        let outcomes = self.throws.iter().map(Vec::len).max().unwrap_or(1);
        200.0 * (self.goal as f64 * outcomes as f64 + self.overshoots() as f64 + 50.0)
    }

    /// About how many turns a run is followed for.
    fn turns(&self, throw: &[(i64, f64)]) -> f64 {
        let goal = self.goal as f64;
        let mean_of = |value: &dyn Fn(f64) -> f64| {
            throw
                .iter()
                .map(|(score, chance)| value((*score as f64).clamp(-goal, goal)) * chance)
                .sum::<f64>()
        };
        let (drift, wandering) =
            (mean_of(&|score| score), 10.0 * goal * goal / mean_of(&|score| score * score));
        if drift > 0.0 {
            return 30.0 + wandering.min(2.0 * goal / drift);
        }
        // Against the drift, the goal is reached about once in e^(rate × goal) tries (Lundberg).
        let rates = std::iter::successors(Some(50.0 / goal), |rate| Some(rate * 0.9)).take(100);
        let rate = rates
            .into_iter()
            .find(|rate| mean_of(&|score| (rate * score).exp()) <= 1.0)
            .unwrap_or(0.0);
        30.0 + wandering.max(30.0 * (rate * goal).exp())
    }

    pub fn size(&self) -> Size {
        let turns = self.throws.iter().map(|throw| self.turns(throw)).fold(0.0, f64::max);
        Size {
            bytes: 16.0 * (self.goal as f64 + turns * (self.overshoots() as f64 + 8.0)),
            work: turns * self.work_of_a_turn(),
        }
    }

    pub fn run(&self, player: usize, start: usize) -> Result<Run> {
        let throw = &self.throws[player % self.throws.len()];
        let (mut run, overshoots) =
            (Run { finishes: Vec::new(), short: vec![1.0] }, self.overshoots());
        let mut scores = vec![0.0; self.goal];
        scores[start] = 1.0;
        while run.short[run.finishes.len()] > UNFINISHED {
            let turns = run.finishes.len() as f64;
            let work = if self.limited { turns * self.work_of_a_turn() } else { 0.0 };
            let size = Size { work, bytes: 16.0 * turns * (overshoots as f64 + 8.0) };
            size.check().map_err(|error| error.help("scores hardly drift towards the goal"))?;
            let (mut next, mut finish) = (vec![0.0; self.goal], vec![0.0; overshoots]);
            for ((score, chance), (points, share)) in
                scores.iter().enumerate().filter(|(_, it)| **it > 1e-30).cartesian_product(throw)
            {
                let score = score.saturating_add_signed(*points as isize);
                match score.checked_sub(self.goal) {
                    Some(past) => finish[past.min(overshoots - 1)] += chance * share,
                    None => next[score] += chance * share,
                }
            }
            scores = next;
            run.short.push(scores.iter().sum());
            run.finishes.push(finish);
        }
        Ok(run)
    }

    /// The chance that the player who throws first wins.
    pub fn first_wins(&self, first: &Run, second: &Run) -> f64 {
        let of_turn = |(turn, ours): (usize, &Vec<f64>)| {
            if !self.final_round {
                return ours[0] * second.short_after(turn);
            }
            // We finish and their last throw does not beat us, or they finished and ours
            // beats them.
            let (mut not_beaten, mut beaten, mut sum) = (second.short_after(turn + 1), 0.0, 0.0);
            for (past, chance) in ours.iter().enumerate() {
                not_beaten += second.finish(Some(turn), past);
                sum += chance * (not_beaten + beaten);
                beaten += second.finish(turn.checked_sub(1), past);
            }
            sum
        };
        first.finishes.iter().enumerate().map(of_turn).sum()
    }

    /// The chance that a last throw from `score` beats `leader`.
    pub fn overtakes(&self, score: usize, leader: usize) -> f64 {
        let beats =
            |(points, _): &&(i64, f64)| score.saturating_add_signed(*points as isize) > leader;
        self.throws[0].iter().filter(beats).fold(0.0, |sum, (_, chance)| sum + chance)
    }

    /// The expected number of turns of both players together.
    pub fn length(&self, first: &Run, second: &Run) -> f64 {
        let round = |turn| {
            (first.short_after(turn) + first.short_after(turn + 1)) * second.short_after(turn)
        };
        (0..first.short.len()).map(round).sum::<f64>() + f64::from(self.final_round)
    }
}

impl Run {
    fn short_after(&self, turns: usize) -> f64 {
        self.short.get(turns).copied().unwrap_or(0.0)
    }

    fn finish(&self, turn: Option<usize>, past: usize) -> f64 {
        turn.and_then(|turn| self.finishes.get(turn)).map_or(0.0, |finish| finish[past])
    }

    /// The chance that was not followed to the end.
    pub fn unfinished(&self) -> f64 {
        self.short_after(self.finishes.len())
    }
}
