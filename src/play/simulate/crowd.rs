//! Games with an optimal player move along together, by the sum of their scores. The prospects of
//! a state are then worked out once for all the games that pass through it, and stay in cache.

use std::ops::Range;

use itertools::Itertools;

use super::Tally;
use super::referee::{Match, Parked, Referee};
use crate::error::Result;
use crate::play::game::{Duel, Prospects, State};
use crate::play::kernel::LANES;
use crate::progress::Progress;

/// The games that wait at each state, by its sum of scores and then by its place in that sum.
struct Crowd<'a> {
    duel: &'a Duel,
    waiting: Vec<Vec<Vec<Parked>>>,
}

impl Crowd<'_> {
    #[inline]
    fn park(&mut self, game: &mut Match<2>) {
        let (state, counts) = (game.state(self.duel), self.duel.board.bust_counts);
        let places = &mut self.waiting[state.mine + state.theirs];
        if places.is_empty() {
            places.resize(self.duel.board.goal * counts * counts, Vec::new());
        }
        places[(state.mine * counts + state.my_busts) * counts + state.their_busts]
            .push(game.park());
    }

    fn state(&self, sum: usize, place: usize) -> State {
        let counts = self.duel.board.bust_counts;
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
        numbers.for_each(|number| crowd.park(&mut Match::new(seed, number)));
        // A penalty sends a game back to a lower sum, where it waits for the next lap.
        while crowd.waiting.iter().any(|places| !places.is_empty()) {
            for sum in duel.board.sums() {
                let over = tally.games.count;
                self.clear_sum(&mut crowd, sum, wins, tally)?;
                progress.advance(tally.games.count - over);
            }
        }
        Ok(())
    }

    /// Plays until no game has this sum of scores. A bust leaves it as it was.
    fn clear_sum(
        &self,
        crowd: &mut Crowd,
        sum: usize,
        wins: &[f64],
        tally: &mut Tally,
    ) -> Result<()> {
        let (duel, mut scratch) = (crowd.duel, None);
        let mut known: Vec<Option<Prospects>> = crowd.waiting[sum].iter().map(|_| None).collect();
        loop {
            let places =
                crowd.waiting[sum].iter().positions(|games| !games.is_empty()).collect_vec();
            if places.is_empty() {
                crowd.waiting[sum] = Vec::new();
                return Ok(());
            }
            let unknown =
                places.iter().copied().filter(|place| known[*place].is_none()).collect_vec();
            for places in unknown.chunks(LANES) {
                let states = places.iter().map(|place| crowd.state(sum, *place)).collect_vec();
                places
                    .iter()
                    .zip(duel.prospects(&states, wins))
                    .for_each(|(place, it)| known[*place] = Some(it));
            }
            for place in places {
                let state = crowd.state(sum, place);
                for parked in std::mem::take(&mut crowd.waiting[sum][place]) {
                    let mut game = parked.resume(state, duel);
                    let mut goes_on =
                        self.turn(&mut game, known[place].as_ref(), &mut scratch, tally)?;
                    while goes_on && game.chased.is_some() {
                        goes_on = self.turn(&mut game, None, &mut scratch, tally)?;
                    }
                    if goes_on {
                        crowd.park(&mut game);
                    }
                }
            }
        }
    }
}
