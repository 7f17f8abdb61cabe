//! What simulated games add up to. Sums are whole numbers, so their order does not matter.

use crate::play::model::{Seat, Steps};

/// The normal quantile of a 95% interval.
const Z: f64 = 1.959_963_984_540_054;

#[derive(Clone, Copy, Default)]
pub(super) struct Moments {
    count: u64,
    sum: i128,
    squares: u128,
}

#[derive(Clone, Copy, Default)]
pub(super) struct PlayerTally {
    wins: u64,
    /// Games in which the player shared the highest score.
    pub ties: u64,
    busts: u64,
    /// Of each turn's steps, net of penalties.
    pub gains: Moments,
    /// Of the final score on a card.
    pub scores: Moments,
}

#[derive(Clone)]
pub(super) struct Tally {
    pub players: Vec<PlayerTally>,
    /// Of each game's turns.
    pub lengths: Moments,
    /// Games that nobody won.
    pub ties: u64,
}

impl Moments {
    #[inline]
    fn add(&mut self, value: i64) {
        self.merge(Self {
            count: 1,
            sum: value.into(),
            squares: u128::from(value.unsigned_abs()).pow(2),
        });
    }

    #[inline]
    fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares = self.squares.saturating_add(other.squares);
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum as f64 / self.count as f64)
    }

    /// Half the width of the mean's 95% interval.
    pub fn margin(&self) -> Option<f64> {
        let (count, mean) = (self.count as f64, self.mean()?);
        let variance = (self.squares as f64 - count * mean * mean).max(0.0) / (count - 1.0);
        (self.count > 1 && self.squares < u128::MAX).then(|| Z * (variance / count).sqrt())
    }
}

impl PlayerTally {
    /// The share of turns that bust.
    pub fn bust(&self) -> Option<f64> {
        (self.gains.count > 0).then(|| self.busts as f64 / self.gains.count as f64)
    }

    /// The share of `games` won, and Wilson's 95% interval for it:
    ///
    /// `(p + z²/2n ± z √(p (1 − p)/n + z²/4n²)) / (1 + z²/n)`
    pub fn share(&self, games: u64) -> (f64, [f64; 2]) {
        let (n, share) = (games as f64, self.wins as f64 / games as f64);
        let reach = Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt();
        let [low, high] =
            [-reach, reach].map(|reach| (share + Z * Z / (2.0 * n) + reach) / (1.0 + Z * Z / n));
        (share, [low.clamp(0.0, share), high.clamp(share, 1.0)])
    }
}

impl Tally {
    pub fn new(players: usize) -> Self {
        Self {
            players: vec![PlayerTally::default(); players],
            lengths: Moments::default(),
            ties: 0,
        }
    }

    pub fn games(&self) -> u64 {
        self.lengths.count
    }

    #[inline]
    pub fn add_turn(&mut self, mover: Seat, gain: Steps, is_bust: bool) {
        let player = &mut self.players[mover.index()];
        player.gains.add(gain.0);
        player.busts += u64::from(is_bust);
    }

    pub fn add_game(&mut self, winner: Seat, turns: u32) {
        self.players[winner.index()].wins += 1;
        self.lengths.add(turns.into());
    }

    /// A game on a card, by the final score of each seat.
    pub fn add_cards(&mut self, scores: impl Iterator<Item = i64> + Clone, boxes: usize) {
        let highest = scores.clone().max();
        let is_tie = scores.clone().filter(|score| Some(*score) == highest).count() > 1;
        for (player, score) in self.players.iter_mut().zip(scores) {
            player.scores.add(score);
            *if is_tie { &mut player.ties } else { &mut player.wins } +=
                u64::from(Some(score) == highest);
        }
        self.ties += u64::from(is_tie);
        self.lengths.add((boxes * self.players.len()) as i64);
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.lengths.merge(other.lengths);
        self.ties += other.ties;
        for (ours, theirs) in self.players.iter_mut().zip(other.players) {
            ours.wins += theirs.wins;
            ours.ties += theirs.ties;
            ours.scores.merge(theirs.scores);
            ours.busts += theirs.busts;
            ours.gains.merge(theirs.gains);
        }
        self
    }
}
