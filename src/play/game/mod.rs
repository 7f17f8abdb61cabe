//! Two-player optimal play.

mod board;
mod chase;
mod duel;
mod full;
mod optimal;
mod race;
mod settle;

use std::fmt::{self, Write};

use itertools::Itertools;
use rayon::prelude::*;

pub(crate) use board::State;
pub(crate) use duel::{Duel, check_can_end, game_step};
pub(crate) use optimal::Prospects;
pub(crate) use race::Race;
pub(crate) use settle::Settled;

use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::progress::{Progress, Silent};
use crate::rules::{GameRules, Rules};

/// A game for two, with both playing to win.
///
/// ```
/// let game = hotdice::Game::solve(&hotdice::Rules::preset("pig")?)?;
/// assert!((game.first_player_wins() - 0.530592725).abs() < 1e-9);
/// # Ok::<(), hotdice::Error>(())
/// ```
pub struct Game {
    pub(crate) kind: GameKind,
    first_player_wins: f64,
    error: f64,
}

pub(crate) enum GameKind {
    Duel(Duel, Vec<f64>),
    Race(Race),
}

/// What a solve is expected to take.
#[derive(Clone, Copy)]
pub(crate) struct Size {
    pub bytes: f64,
    /// Keeps weighed.
    pub work: f64,
}

/// Somewhere to keep a solved game, under a key that changes with anything that bears on it.
pub(crate) trait Store {
    fn load(&self, key: u128, states: usize) -> Option<Settled>;
    fn save(&self, key: u128, solved: &Settled);
}

/// How to go about a solve.
#[derive(Clone, Copy)]
pub(crate) struct Effort<'a> {
    pub limited: bool,
    pub store: Option<&'a dyn Store>,
    pub progress: &'a dyn Progress,
}

/// Less work than this takes about a second at most, and is not stored.
const WORTH_STORING: f64 = 1e10;

impl Effort<'_> {
    pub const PLAIN: Self = Self { limited: true, store: None, progress: &Silent };
}

impl Size {
    fn check(self) -> Result<()> {
        limits::GAME_BYTES.check(self.bytes as u128)?;
        limits::GAME_WORK.check(self.work as u128)
    }

    fn allow(self, effort: Effort, size_reason: &str) -> Result<()> {
        let advice = "use rounder scores or a lower game.goal; --no-limit lifts this limit";
        match effort.limited {
            true => self.check().map_err(|error| error.help(size_reason).help(advice)),
            false => limits::MACHINE_BYTES
                .check(self.bytes as u128)
                .map_err(|error| error.help(size_reason)),
        }
    }
}

pub(crate) fn cannot_end(why: &str) -> Error {
    Error::new(ErrorKind::Rules, format!("the game cannot end: {why}"))
}

impl Rules {
    pub(crate) fn game_rules(&self) -> Result<GameRules> {
        let missing = || {
            Error::input(format!("{} has no `[game]`, and so no goal", self.name()))
                .help("give one with --set game.goal=10000")
        };
        self.game.ok_or_else(missing)
    }
}

impl Game {
    /// Solves the game. It is refused at once if that would take too much memory or work.
    pub fn solve(rules: &Rules) -> Result<Self> {
        Self::between(&[rules], Effort::PLAIN)
    }

    /// `players` holds the rules of both or, if their dice differ, of the first and the second.
    pub(crate) fn between(players: &[&Rules], effort: Effort) -> Result<Self> {
        let game = players[0].game_rules()?;
        if players[0].turn.is_none() {
            let mut race = Race::new(players, game)?;
            race.limited = effort.limited;
            race.size().allow(effort, &race.size_reason)?;
            let (first, second) = (race.run(0, race.zero)?, race.run(1, race.zero)?);
            let (first_player_wins, error) =
                (race.first_wins(&first, &second), first.unfinished() + second.unfinished());
            return Ok(Self { kind: GameKind::Race(race), first_player_wins, error });
        }
        let duel = Duel::new(players, game)?;
        let size = duel.size();
        let store = effort.store.filter(|_| {
            size.work >= WORTH_STORING && size.bytes < limits::MACHINE_BYTES.most as f64
        });
        let store = store.map(|store| (store, fingerprint(&duel)));
        let solved = match store.and_then(|(store, key)| store.load(key, duel.board.len())) {
            Some(solved) => solved,
            None => {
                size.allow(effort, &duel.size_reason)?;
                let solved = duel.solve(effort.progress)?;
                store.inspect(|(store, key)| store.save(*key, &solved));
                solved
            }
        };
        let first_player_wins = solved.values[duel.board.index(duel.board.start(0, 0))];
        Ok(Self {
            kind: GameKind::Duel(duel, solved.values),
            first_player_wins,
            error: solved.error,
        })
    }

    /// The chance that the player who starts wins.
    pub fn first_player_wins(&self) -> f64 {
        self.first_player_wins
    }

    /// The most by which any state's chance may differ from what one more turn of play gives it.
    pub fn error(&self) -> f64 {
        self.error
    }

    /// The points in a step, the score of no points in steps, and the number of scores.
    fn scale(&self) -> (i64, usize, usize) {
        match &self.kind {
            GameKind::Duel(duel, _) => (duel.step, duel.board.zero, duel.board.goal),
            GameKind::Race(race) => (race.step, race.zero, race.goal),
        }
    }

    /// The chance of `side`, who is to move with no busts behind either, at each pair of scores.
    fn chances(&self, side: usize, mine: &[usize], theirs: &[usize]) -> Result<Vec<f64>> {
        match &self.kind {
            GameKind::Duel(duel, wins) => {
                let start = duel.board.start(side % duel.board.sides, 0);
                let pairs = mine.iter().cartesian_product(theirs);
                Ok(pairs
                    .map(|(&mine, &theirs)| wins[duel.board.index(State { mine, theirs, ..start })])
                    .collect())
            }
            GameKind::Race(race) => {
                let runs = |player, starts: &[usize]| {
                    starts
                        .par_iter()
                        .map(|start| race.run(player, *start))
                        .collect::<Result<Vec<_>>>()
                };
                let (ours, theirs) = (runs(side, mine)?, runs(side + 1, theirs)?);
                Ok(ours
                    .iter()
                    .cartesian_product(&theirs)
                    .map(|(ours, theirs)| race.first_wins(ours, theirs))
                    .collect())
            }
        }
    }

    /// The chance that the second of two unlike players wins when that one starts.
    pub(crate) fn second_player_wins_starting(&self) -> Result<f64> {
        let (_, zero, _) = self.scale();
        Ok(self.chances(1, &[zero], &[zero])?[0])
    }

    /// The second player's head start that brings the first's chance nearest a half, and
    /// that chance.
    pub(crate) fn fairest_head_start(&self) -> Result<(i64, f64)> {
        let (step, zero, goal) = self.scale();
        let mut scores = zero..goal;
        // A race costs a run for each head start, so it is narrowed down first.
        while matches!(self.kind, GameKind::Race(_)) && scores.len() > 3 {
            let middle = scores.start + scores.len() / 2;
            let still_ahead = self.chances(0, &[zero], &[middle])?[0] > 0.5;
            scores = if still_ahead { middle..scores.end } else { scores.start..middle + 1 };
        }
        let chances = self.chances(0, &[zero], &scores.clone().collect_vec())?;
        let fairest =
            scores.zip(chances).min_by(|a, b| (a.1 - 0.5).abs().total_cmp(&(b.1 - 0.5).abs()));
        Ok(fairest.map_or((0, self.first_player_wins), |(score, chance)| {
            ((score - zero) as i64 * step, chance)
        }))
    }

    /// Evenly spaced scores, and the mover's chance at each pair, with the mover's score outermost.
    pub(crate) fn chance_map(&self, most_scores: usize) -> Result<(Vec<i64>, Vec<f64>)> {
        let (step, zero, goal) = self.scale();
        let stride = goal.div_ceil(most_scores);
        let scores = (zero % stride..goal).step_by(stride).collect_vec();
        let points = scores.iter().map(|score| (*score as i64 - zero as i64) * step).collect();
        Ok((points, self.chances(0, &scores, &scores)?))
    }

    /// The expected number of turns of both players together.
    pub(crate) fn length(&self, progress: &dyn Progress) -> Result<f64> {
        match &self.kind {
            GameKind::Duel(duel, wins) => duel.length(wins, progress),
            GameKind::Race(race) => {
                Ok(race.length(&race.run(0, race.zero)?, &race.run(1, race.zero)?))
            }
        }
    }
}

/// A hash of all that the solve reads, so that rules which play alike share it.
fn fingerprint(duel: &Duel) -> u128 {
    let mut text = format!("{} {:?} {}", env!("CARGO_PKG_VERSION"), duel.board, duel.step);
    for seat in &duel.seats {
        write!(text, "{:?} {} {:?}", seat.throws.rules, seat.chase.is_some(), seat.throws.throws)
            .ok();
    }
    xxhash_rust::xxh3::xxh3_128(text.as_bytes())
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("first_player_wins", &self.first_player_wins)
            .finish_non_exhaustive()
    }
}
