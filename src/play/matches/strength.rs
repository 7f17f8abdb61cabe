//! Players of a stated strength, who misjudge each action a little.
//!
//! Such a player sees `value + slack × stakes × u`, where u is from 0 to 1 and is fixed by the situation
//! and the action. So no mistake costs more than `slack × stakes`, and a situation always gets the same
//! answer. In a race the stakes are `4 v (1 − v)` for a chance v, so a sure win is never thrown away.
//!
//! What a player gives up in a game is, on average, the sum of what each decision gives up. The slack is
//! fitted so that this sum is right in some sample games.

use std::hash::{Hash, Hasher};

use rayon::prelude::*;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::arena::Board;
use super::situation::Next;
use super::solved::{SolvedGame, first_best};
use crate::base::words::percent;
use crate::base::{Context, Error, Result, limits};
use crate::play::policy::{Random, Strength};

/// Each sample is played with the slack that was fitted to the one before.
const FIRST_SAMPLES: [u64; 2] = [16, 48];
/// The last sample has at least so many games, and enough for a margin of this share of the stakes.
const LAST_SAMPLE: f64 = 240.0;
const WIDEST_MARGIN: f64 = 0.01;
/// But a person is waiting to play, so it has no more decisions than this. Each counts once more for
/// so many bytes in the solve of a turn, which is what takes the time where turns are large.
const MOST_DECISIONS: f64 = 30_000.0;
const BYTES_A_DECISION: f64 = 100_000.0;

/// How strong a player of a stated strength is.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Handicap {
    /// In a race, its chance against the best play, over both seats. Otherwise its mean score.
    pub value: f64,
    /// Half the width of the 95% interval of that.
    pub margin: f64,
    /// No single mistake costs more than this.
    pub largest_mistake: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Misjudging {
    slack: f64,
    is_a_chance: bool,
}

/// A decision of a sample game: the hash of its board, and the worth of each action.
type Decision = (u64, Vec<f64>);

/// What a player's decisions cost in a game, on average over a sample.
#[derive(Default)]
struct Cost {
    mean: f64,
    margin: f64,
    decisions: f64,
}

/// Hashes alike whatever the width of `usize`, so that a player is the same one in WebAssembly.
struct PortableHasher(u64);

impl Hasher for PortableHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = xxh3_64_with_seed(bytes, self.0);
    }

    fn write_usize(&mut self, number: usize) {
        self.write_u32(number as u32);
    }
}

fn hash_of(board: &Board) -> u64 {
    let mut hasher = PortableHasher(0);
    board.hash(&mut hasher);
    hasher.finish()
}

fn best_of(worths: &[f64]) -> f64 {
    worths.iter().copied().fold(f64::MIN, f64::max)
}

impl Misjudging {
    /// What it takes each action to be worth.
    pub fn judged(self, board: &Board, worths: &[f64]) -> Vec<f64> {
        self.seen(hash_of(board), worths)
    }

    fn seen(self, board: u64, worths: &[f64]) -> Vec<f64> {
        let (best, mut noise) = (best_of(worths), Random::of_game(board, 0));
        let stakes = if self.is_a_chance { 4.0 * best * (1.0 - best) } else { 1.0 };
        worths.iter().map(|worth| worth + self.slack * stakes * noise.unit()).collect()
    }

    fn cost(self, decisions: &[Decision]) -> f64 {
        let loss = |(board, worths): &Decision| {
            best_of(worths) - worths[first_best(&self.seen(*board, worths))]
        };
        decisions.iter().map(loss).sum()
    }

    pub fn fit(
        solved: &SolvedGame,
        strength: Strength,
        context: &Context,
    ) -> Result<(Self, Handicap)> {
        let is_a_chance = solved.is_of_a_race();
        let best = if is_a_chance { 0.5 } else { solved.start_value() };
        let share = strength.share(is_a_chance);
        let wanted = if is_a_chance { best - share } else { (1.0 - share) * best.abs() };
        let whole = if is_a_chance { 1.0 } else { best.abs() };
        // With so much slack, a player as good as chooses by lot.
        let most = 1e3 * best.abs().max(1.0);
        let (mut player, mut cost) = (Self { slack: 0.0, is_a_chance }, Cost::default());
        if wanted > 0.0 {
            for games in FIRST_SAMPLES {
                cost = player.refit(solved, games, (wanted, most), context)?;
            }
            let so_far = FIRST_SAMPLES[1];
            let needed = so_far as f64 * (cost.margin / (WIDEST_MARGIN * whole)).powi(2);
            let work = cost.decisions * (1.0 + solved.bytes_of_a_turn()? as f64 / BYTES_A_DECISION);
            let games = needed.max(LAST_SAMPLE).min(MOST_DECISIONS / work.max(1.0)) as u64;
            if games > so_far {
                cost = player.refit(solved, games, (wanted, most), context)?;
            }
        }
        let Cost { mean: cost, margin, .. } = cost;
        let handicap = Handicap { value: best - cost, margin, largest_mistake: player.slack };
        if player.slack == most && !strength.is_a_level() {
            let weakest = if is_a_chance { handicap.value } else { 1.0 - cost / best.abs() };
            return Err(Error::input(format!(
                "no player is as weak as `{strength}` under these rules"
            ))
            .help(format!("one who chooses by lot gets about {}", percent(weakest)))
            .in_option("players"));
        }
        let largest = if is_a_chance { player.slack.min(1.0) } else { player.slack };
        Ok((player, Handicap { largest_mistake: largest, ..handicap }))
    }

    /// Plays some games, and takes the slack, up to the most, under which they cost what is wanted.
    fn refit(
        &mut self,
        solved: &SolvedGame,
        count: u64,
        (wanted, most): (f64, f64),
        context: &Context,
    ) -> Result<Cost> {
        context.begin("Setting the computer's strength", count);
        let play = |number| self.sample(solved, count << 32 | number, context);
        let games: Vec<_> = (0..count).into_par_iter().map(play).collect::<Result<_>>()?;
        let count = count as f64;
        let costs_at = |slack| {
            let player = Self { slack, ..*self };
            games.iter().map(move |game| player.cost(game))
        };
        let (mut low, mut high) = (1e-9 * most, most);
        for _ in 0..14 {
            let middle = (low * high).sqrt();
            let is_too_strong = costs_at(middle).sum::<f64>() / count < wanted;
            *(if is_too_strong { &mut low } else { &mut high }) = middle;
        }
        let mean = costs_at(high).sum::<f64>() / count;
        let variance = costs_at(high).map(|own| (own - mean).powi(2)).sum::<f64>() / (count - 1.0);
        let decisions = games.iter().map(Vec::len).sum::<usize>() as f64 / count;
        self.slack = high;
        Ok(Cost { mean, margin: 1.96 * (variance / count).sqrt(), decisions })
    }

    /// Its decisions in one game. In a race, it takes each seat in turn against the best play.
    fn sample(self, solved: &SolvedGame, seed: u64, context: &Context) -> Result<Vec<Decision>> {
        let (mut game, mut decisions) = (solved.start(seed), Vec::new());
        let seat = if self.is_a_chance { seed as usize % 2 } else { 0 };
        for _ in 0..limits::MATCH_STEPS.most {
            context.check()?;
            match game.next() {
                Next::Dice => game.throw()?,
                Next::Player if game.action_count() == 1 => game.apply(0)?,
                Next::Player if game.mover() != seat => game.apply(solved.best(&game)?)?,
                Next::Player => {
                    let (board, worths) = (hash_of(&game.board), solved.action_values(&game)?);
                    game.apply(first_best(&self.seen(board, &worths)))?;
                    decisions.push((board, worths));
                }
                Next::Nobody => {
                    context.advance(1);
                    return Ok(decisions);
                }
            }
        }
        Err(limits::MATCH_STEPS.passed())
    }
}
