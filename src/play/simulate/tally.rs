//! What simulated games add up to.

use super::estimate::{Counts, Estimate, Moments};
use super::history::{History, Lead, Leaders};
use crate::base::limits::{self, Limit};
use crate::base::{Error, Result};
use crate::play::state::{Rulebook, Seat, Stage, Standings, Steps};

#[derive(Clone, Copy, Default)]
pub(super) struct PlayerTally {
    wins: u64,
    /// Games in which the player shared the highest score.
    pub ties: u64,
    busts: u64,
    /// Of each turn's steps, net of penalties.
    pub gains: Moments,
    /// Of the final score.
    pub scores: Moments,
}

#[derive(Clone, Default)]
pub(super) struct Tally {
    pub players: Vec<PlayerTally>,
    /// Of each game's turns.
    pub lengths: Moments,
    /// Games that nobody won.
    pub ties: u64,
    pub rounds: Counts,
    pub throws: Counts,
    /// In steps. This and what follows need two players or more.
    pub margins: Counts,
    pub lead_changes: Counts,
    /// Games that got to half-way before they ended, and those of them won from behind.
    pub past_half_way: u64,
    pub comebacks: u64,
}

impl PlayerTally {
    /// The share of turns that bust.
    pub fn bust(&self) -> Option<f64> {
        (self.gains.count > 0).then(|| self.busts as f64 / self.gains.count as f64)
    }
}

impl Tally {
    pub fn new(players: usize) -> Self {
        Self { players: vec![PlayerTally::default(); players], ..Self::default() }
    }

    pub fn games(&self) -> u64 {
        self.lengths.count
    }

    /// The share of games that each seat won.
    pub fn wins(&self) -> Vec<Estimate> {
        self.players.iter().map(|player| Estimate::share(player.wins, self.games())).collect()
    }

    #[inline]
    pub fn add_turn(&mut self, mover: Seat, gain: Steps, is_bust: bool) {
        let player = &mut self.players[mover.index()];
        player.gains.add(gain.0);
        player.busts += u64::from(is_bust);
    }

    /// Tallies a game that is over, or a round.
    #[inline(always)]
    pub fn after_a_turn(
        &mut self,
        rulebook: &Rulebook,
        standings: &Standings,
        history: &mut History,
    ) -> Result<()> {
        if let Stage::Over(winner) = standings.stage {
            self.add_game(winner, *history, standings);
        } else if u64::from(history.turns) >= limits::SIMULATED_TURNS.most {
            return Err(self.no_end(limits::SIMULATED_TURNS));
        } else if u64::from(history.throws) >= limits::FRUITLESS_THROWS.most && self.all_bust() {
            return Err(self.no_end(limits::FRUITLESS_THROWS));
        } else if standings.mover == Seat::FIRST {
            let Lead { score, leaders } = Lead::of(standings);
            history.end_round(leaders, rulebook.is_past_half_way(standings, score));
        }
        Ok(())
    }

    fn all_bust(&self) -> bool {
        self.players.iter().all(|player| player.busts == player.gains.count)
    }

    #[cold]
    fn no_end(&self, limit: Limit) -> Error {
        limit.passed().help(if self.all_bust() {
            "these players never bank: every turn so far was a bust"
        } else {
            "these players hardly get nearer the goal"
        })
    }

    #[inline(never)]
    pub fn add_game(&mut self, winner: Option<Seat>, mut history: History, standings: &Standings) {
        let (seats, turns, leaders) =
            (self.players.len(), history.turns, Lead::of(standings).leaders);
        let scores = Seat::all(seats).zip(standings.scores().map(|score| score.0));
        for (player, (seat, score)) in self.players.iter_mut().zip(scores.clone()) {
            player.scores.add(score);
            player.ties += u64::from(winner.is_none() && leaders.has(seat));
        }
        match winner {
            Some(winner) => self.players[winner.index()].wins += 1,
            None => self.ties += 1,
        }
        self.lengths.add(turns.into());
        self.rounds.add(turns.div_ceil(seats as u32).into());
        self.throws.add(history.throws.into());
        if seats == 1 {
            return;
        }
        let [mut own, mut others] = [i64::MIN; 2];
        for (seat, score) in scores {
            let highest = if Some(seat) == winner { &mut own } else { &mut others };
            *highest = score.max(*highest);
        }
        self.margins.add(winner.map_or(0, |_| own.saturating_sub(others)));
        history.end_round(winner.map(Leaders::only).unwrap_or_default(), false);
        self.lead_changes.add(history.lead_changes.into());
        if let Some(is_a_comeback) = history.is_a_comeback(winner) {
            self.past_half_way += 1;
            self.comebacks += u64::from(is_a_comeback);
        }
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.lengths.merge(other.lengths);
        self.ties += other.ties;
        self.rounds.merge(other.rounds);
        self.throws.merge(other.throws);
        self.margins.merge(other.margins);
        self.lead_changes.merge(other.lead_changes);
        self.past_half_way += other.past_half_way;
        self.comebacks += other.comebacks;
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
