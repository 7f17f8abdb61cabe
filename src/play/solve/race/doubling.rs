//! A game of one throw a turn that lasts very long, solved by doubling the rounds (Smith's method).
//!
//! Let P and Q hold the chances that a turn takes the mover and the opponent from one score to
//! another, short of the goal. A figure X of each pair of scores solves `X = C + P X Qᵀ`, where C is
//! what the first round adds. If Xₖ is its sum over k rounds, then `X₂ₖ = Xₖ + Pᵏ Xₖ Qᵏᵀ`. So a
//! game of a million rounds takes some twenty steps.

use fearless_simd::dispatch;
use itertools::{Itertools, iproduct};
use rayon::prelude::*;

use super::runs::{Runs, UNFINISHED};
use super::states::{TurnStart, TurnStarts};
use crate::base::{Context, Error, ErrorKind, Result, limits};
use crate::play::solve::size::Size;
use crate::play::solve::vector::LEVEL;
use crate::play::state::{Seat, Standings, Steps};

/// That is 10¹⁹ rounds.
const MOST_DOUBLINGS: u64 = 64;
/// A smaller chance is dropped, so that no product is too small for the processor's fast path.
const NEGLIGIBLE: f64 = 1e-100;

pub(crate) struct LongRace {
    pub race: Runs,
    pub states: TurnStarts,
    /// The mover's chance in each state.
    pub wins: Vec<f64>,
    /// The chance that was not followed to the end.
    pub error: f64,
}

/// Some turns of one player. Scores go by their places.
struct Leap {
    /// The chance to go from each score to each, short of the goal.
    moves: Vec<f64>,
    /// The chance to reach the goal from each.
    finishes: Vec<f64>,
}

impl Runs {
    /// That of a [`LongRace`], if the game is long and that is less work than its runs.
    pub(super) fn size_by_doubling(&self) -> Option<Size> {
        const LONG: f64 = 1_000.0;
        /// A step of the first round is scalar.
        const WEIGHT: f64 = 50.0;
        let (scores, turns) = (self.game.scores() as f64, self.most_turns());
        let throws = 2 + i32::from(self.game.has_final_round());
        let first_round = WEIGHT * (self.outcomes() as f64).powi(throws);
        let work = scores.powi(2) * (first_round + 4.0 * scores * turns.log2());
        // The chance of a player who is stuck never dies away.
        let can_be_stuck = || {
            let mut all = iproduct!(self.banks.iter(), self.game.floor.until(self.game.goal));
            all.any(|(banks, score)| banks.is_out_of_reach(score))
        };
        let size = Size { bytes: 8.0 * size_of::<f64>() as f64 * scores.powi(2), work };
        ((LONG..2.0_f64.powi(MOST_DOUBLINGS as i32)).contains(&turns)
            && work < self.size().work
            && !can_be_stuck())
        .then_some(size)
    }

    /// The sum over a player's throws of a figure of the score that each makes.
    fn mean_after(&self, seat: Seat, score: Steps, figure: impl Fn(Steps) -> f64) -> f64 {
        let after =
            |(points, chance): &(Steps, f64)| chance * figure(self.after(seat, score, *points));
        self.throws[seat].iter().map(after).sum()
    }

    /// The sum over all rounds of a figure, by the mover's score and then the opponent's, and the
    /// chance that was left. `round` gives what one round adds to it.
    fn add_up(
        &self,
        mover: Seat,
        round: impl Fn(Steps, Steps) -> f64 + Sync,
        context: &Context,
    ) -> Result<(Vec<f64>, f64)> {
        let (game, scores) = (&self.game, self.game.scores());
        context.begin("Doubling the rounds", self.most_turns().log2() as u64);
        let (mine, round) = (|place| game.score(place), &round);
        let row = |place| {
            let theirs = game.floor.until(game.goal).take_while(|_| !context.is_cancelled());
            theirs.map(move |theirs| round(mine(place), theirs))
        };
        let mut sums: Vec<_> = (0..scores).into_par_iter().flat_map_iter(row).collect();
        let [mut ours, mut theirs] = [mover, mover.next(2)].map(|seat| Leap::of_a_turn(self, seat));
        for _ in 0..MOST_DOUBLINGS {
            context.check()?;
            let unfinished = ours.unfinished() * theirs.unfinished();
            if unfinished <= UNFINISHED {
                return Ok((sums, unfinished));
            }
            let places = iproduct!(0..scores, 0..scores);
            let back = places.map(|(to, from)| theirs.moves[from * scores + to]).collect_vec();
            let later = product(&product(&ours.moves, &sums, context), &back, context);
            sums.iter_mut().zip(later).for_each(|(sum, later)| *sum += later);
            (ours, theirs) = (ours.doubled(context), theirs.doubled(context));
            context.advance(1);
        }
        let error = Error::new(ErrorKind::Limit, "the game is too long: it can take 10^19 rounds");
        Err(error.help(&*self.size_reason).help(limits::SMALLER_RACE))
    }
}

impl LongRace {
    pub(super) fn solve(race: Runs, size: Size, context: &Context) -> Result<Self> {
        size.check(&race.size_reason, limits::SMALLER_RACE, context)?;
        size.note_if_long(limits::SMALLER_RACE, context);
        let game = race.game;
        let seats = if game.tells_seats_apart() { 2 } else { race.throws.iter().count() };
        let (mut wins, mut error) = (Vec::new(), 0.0_f64);
        for mover in Seat::all(seats) {
            let opponent = mover.next(2);
            let caught = |leader: Seat, lead, score| {
                if game.has_reply(leader) { race.beats(leader.next(2), score, lead) } else { 0.0 }
            };
            let round = |mine, theirs| {
                race.mean_after(mover, mine, |mine| {
                    if mine >= game.goal {
                        return 1.0 - caught(mover, mine, theirs);
                    }
                    race.mean_after(opponent, theirs, |theirs| {
                        if theirs >= game.goal { caught(opponent, theirs, mine) } else { 0.0 }
                    })
                })
            };
            let (chances, unfinished) = race.add_up(mover, round, context)?;
            wins.extend(chances);
            error = error.max(unfinished);
        }
        Ok(Self { race, states: TurnStarts { game, seats, offer_positions: 0 }, wins, error })
    }

    /// The mover's chance at the start of a turn.
    pub fn chance(&self, standings: &Standings) -> f64 {
        match standings.leader() {
            Some(lead) => self.race.beats(standings.mover, standings.of_the_mover().score, lead),
            None => self.wins[self.states.index(self.states.of(standings))],
        }
    }

    /// The expected number of turns of both players together.
    pub(super) fn length(&self, start: TurnStart, context: &Context) -> Result<f64> {
        let (race, game) = (&self.race, &self.race.game);
        let turns = |seat, score, short_of_the_goal: f64| {
            let last = f64::from(game.has_reply(seat));
            1.0 + race.mean_after(seat, score, |score| {
                if score >= game.goal { last } else { short_of_the_goal }
            })
        };
        let round = |mine, theirs| turns(Seat::FIRST, mine, turns(Seat::SECOND, theirs, 0.0));
        Ok(race.add_up(Seat::FIRST, round, context)?.0[self.states.index(start)])
    }
}

impl Leap {
    fn of_a_turn(race: &Runs, seat: Seat) -> Self {
        let (game, scores) = (&race.game, race.game.scores());
        let mut leap = Self { moves: vec![0.0; scores * scores], finishes: vec![0.0; scores] };
        for (from, (points, chance)) in iproduct!(0..scores, &race.throws[seat]) {
            match game.place(race.after(seat, game.score(from), *points)) {
                to if to < scores => leap.moves[from * scores + to] += chance,
                _ => leap.finishes[from] += chance,
            }
        }
        leap
    }

    /// The highest chance to be short of the goal after it.
    fn unfinished(&self) -> f64 {
        self.moves.chunks(self.finishes.len()).map(|row| row.iter().sum()).fold(0.0, f64::max)
    }

    fn doubled(&self, context: &Context) -> Self {
        let (scores, mut moves) = (self.finishes.len(), product(&self.moves, &self.moves, context));
        let twice = |(row, at_first): (&[f64], &f64)| {
            at_first + row.iter().zip(&self.finishes).map(|(a, b)| a * b).sum::<f64>()
        };
        let finishes = self.moves.chunks(scores).zip(&self.finishes).map(twice).collect_vec();
        // A row's rounding would double each time, and could swamp a small chance to finish. That
        // chance is a sum with no such loss, so the row is scaled to leave just that.
        for (row, finish) in
            moves.chunks_mut(scores).zip(&finishes).filter(|(_, finish)| **finish < 0.5)
        {
            let scale = (1.0 - finish) / row.iter().sum::<f64>();
            row.iter_mut().for_each(|chance| *chance *= scale);
        }
        Self { moves, finishes }
    }
}

/// Of two square matrices. If it is cancelled, rows are blank.
fn product(left: &[f64], right: &[f64], context: &Context) -> Vec<f64> {
    let (size, mut product) = (left.len().isqrt(), vec![0.0; left.len()]);
    let rows = product.par_chunks_mut(size).zip(left.par_chunks(size));
    rows.filter(|_| !context.is_cancelled()).for_each(|(sums, factors)| {
        dispatch!(*LEVEL, _ => {
            for (factor, row) in factors.iter().zip(right.chunks(size)) {
                if *factor > 0.0 {
                    for (sum, cell) in sums.iter_mut().zip(row) {
                        *sum += factor * cell;
                    }
                }
            }
        });
        sums.iter_mut().filter(|sum| **sum < NEGLIGIBLE).for_each(|sum| *sum = 0.0);
    });
    product
}
