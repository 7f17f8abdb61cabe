//! Games with an optimal player move along together, by the sum of their scores. The prospects of
//! a state are then worked out once for all the games that pass through it, and stay in cache.

use std::ops::Range;

use itertools::Itertools;

use super::Tally;
use super::press::{Desk, Match};
use super::referee::{Referee, Standing};
use crate::error::Result;
use crate::play::game::{Duel, Prospects, State};
use crate::play::kernel::LANES;
use crate::progress::Progress;

/// The games that wait at each standing, by its sum of scores and then by its place in that sum.
struct Crowd<'a> {
    duel: &'a Duel,
    waiting: Vec<Vec<Vec<Match>>>,
}

impl Crowd<'_> {
    /// The two places of a state, one for each mover, lie side by side.
    #[inline(always)]
    fn park(&mut self, standing: &Standing<2>, game: Match) {
        let (state, counts) = (standing.state(self.duel), self.duel.board.bust_counts);
        let places = &mut self.waiting[state.mine + state.theirs];
        if places.is_empty() {
            places.resize(2 * self.duel.board.goal * counts * counts, Vec::new());
        }
        let place = (state.mine * counts + state.my_busts) * counts + state.their_busts;
        places[2 * place + standing.mover].push(game);
    }

    fn state(&self, sum: usize, place: usize) -> State {
        let (counts, place) = (self.duel.board.bust_counts, place / 2);
        let (mine, my_busts) = (place / counts / counts, place / counts % counts);
        State { side: 0, mine, theirs: sum - mine, my_busts, their_busts: place % counts }
    }
}

impl Referee<'_> {
    pub fn play_together(
        &self,
        duel: &Duel,
        wins: &[f64],
        seed: u64,
        numbers: Range<u64>,
        tally: &mut Tally,
        progress: &dyn Progress,
    ) -> Result<()> {
        let mut crowd = Crowd { duel, waiting: vec![Vec::new(); duel.board.sums().count()] };
        let mut desk = None;
        numbers.for_each(|number| crowd.park(&Standing::START, Match::new(seed, number)));
        // A penalty sends a game back to a lower sum, where it waits for the next lap.
        while crowd.waiting.iter().any(|places| !places.is_empty()) {
            for sum in duel.board.sums() {
                let over = tally.games.count;
                self.clear_sum(&mut crowd, sum, wins, &mut desk, tally)?;
                progress.advance(tally.games.count - over);
            }
        }
        Ok(())
    }

    /// Plays until no game has this sum of scores. A bust leaves it as it was.
    fn clear_sum<'s>(
        &'s self,
        crowd: &mut Crowd,
        sum: usize,
        wins: &[f64],
        desk: &mut Option<Desk<'s>>,
        tally: &mut Tally,
    ) -> Result<()> {
        let duel = crowd.duel;
        let mut known: Vec<Option<Prospects>> =
            crowd.waiting[sum].chunks(2).map(|_| None).collect();
        loop {
            let places =
                crowd.waiting[sum].iter().positions(|games| !games.is_empty()).collect_vec();
            if places.is_empty() {
                crowd.waiting[sum] = Vec::new();
                return Ok(());
            }
            let unknown =
                |place: &&usize| self.is_optimal(*place % 2) && known[*place / 2].is_none();
            let unknown =
                places.iter().filter(unknown).dedup_by(|a, b| *a / 2 == *b / 2).collect_vec();
            for places in unknown.chunks(LANES) {
                let states = places.iter().map(|place| crowd.state(sum, **place)).collect_vec();
                for (place, prospects) in places.iter().zip(duel.prospects(&states, wins)) {
                    known[*place / 2] = Some(prospects);
                }
            }
            for place in places {
                let before = Standing::at(crowd.state(sum, place), place % 2, duel);
                let mut games = std::mem::take(&mut crowd.waiting[sum][place]);
                self.press(&before, &mut games, known[place / 2].as_ref(), desk)?;
                for mut game in games {
                    let (mut standing, banked) = (before, game.take_banked());
                    match (self.end_turn(&mut standing, &mut game, banked, tally)?, standing.chased)
                    {
                        (false, _) => {}
                        (true, None) => crowd.park(&standing, game),
                        (true, Some(_)) => self.play_out(standing, game, desk, tally)?,
                    }
                }
            }
        }
    }
}
