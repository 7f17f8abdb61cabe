//! Games with an optimal player move along together, by the sum of their scores. The prospects of
//! a state are then worked out once for all the games that pass through it, and stay in cache.

use std::ops::Range;

use itertools::Itertools;

use super::press::{RunningGame, ThreadScratch};
use super::simulator::Simulator;
use super::tally::Tally;
use crate::error::Result;
use crate::play::game::{Prospects, Solution, State};
use crate::play::model::{Seat, Standing, Standings};
use crate::play::press::kernel::LANES;
use crate::play::strategy::Strategy;

/// The games that wait in each state, by its sum of scores, its place in that sum, and the mover.
struct GameQueue<'a> {
    solution: &'a Solution,
    waiting: Vec<Vec<[Vec<RunningGame>; 2]>>,
}

impl GameQueue<'_> {
    #[inline(always)]
    fn push(&mut self, standings: &Standings<2>, game: RunningGame) {
        let states = &self.solution.game.states;
        let state = states.of(standings);
        let (model, counts) = (&states.game, states.game.penalty.counts);
        let places = &mut self.waiting[states.sum(state)];
        if places.is_empty() {
            places.resize(model.scores() * counts * counts, Default::default());
        }
        let place = (model.place(state.mine.score) * counts + state.mine.busts) * counts
            + state.theirs.busts;
        places[place][standings.mover.index()].push(game);
    }

    fn state(&self, sum: usize, (place, mover): (usize, Seat)) -> State {
        let model = &self.solution.game.states.game;
        let (counts, standing) =
            (model.penalty.counts, |place, busts| Standing { score: model.score(place), busts });
        let mine = place / counts / counts;
        State {
            mover: self.solution.game.states.told_apart(mover),
            mine: standing(mine, place / counts % counts),
            theirs: standing(sum - mine, place % counts),
        }
    }

    /// Each place and mover at which some games of a sum wait.
    fn occupied(&self, sum: usize) -> Vec<(usize, Seat)> {
        let all =
            (0..self.waiting[sum].len()).flat_map(|place| Seat::all(2).map(move |it| (place, it)));
        all.filter(|(place, mover)| !self.waiting[sum][*place][mover.index()].is_empty()).collect()
    }
}

impl Simulator<'_> {
    pub fn play_together(
        &self,
        solution: &Solution,
        seed: u64,
        numbers: Range<u64>,
        tally: &mut Tally,
    ) -> Result<()> {
        let sums = solution.game.states.sums();
        let mut queue = GameQueue { solution, waiting: vec![Vec::new(); sums.clone().count()] };
        let (start, mut scratch) =
            (Standings::new([self.start[0], self.start[1]], 2, Seat::FIRST), None);
        numbers.for_each(|number| queue.push(&start, RunningGame::new(seed, number)));
        // A penalty or a wipe sends a game back to a lower sum, where it waits for the next lap.
        while queue.waiting.iter().any(|places| !places.is_empty()) {
            for sum in sums.clone() {
                let over = tally.games();
                self.clear_sum(&mut queue, sum, &mut scratch, tally)?;
                self.context.advance(tally.games() - over);
            }
        }
        Ok(())
    }

    /// Plays until no game has this sum of scores. A bust leaves it as it was.
    fn clear_sum<'s>(
        &'s self,
        queue: &mut GameQueue,
        sum: usize,
        scratch: &mut Option<ThreadScratch<'s>>,
        tally: &mut Tally,
    ) -> Result<()> {
        /// So many turns take a few milliseconds, whatever the dice.
        const BETWEEN_CHECKS: usize = 8_192;
        let states = &queue.solution.game.states;
        let slot =
            |(place, mover): (usize, Seat)| place * states.seats + states.told_apart(mover).index();
        let mut known: Vec<Option<Prospects>> = Vec::new();
        known.resize_with(queue.waiting[sum].len() * states.seats, || None);
        loop {
            let occupied = queue.occupied(sum);
            if occupied.is_empty() {
                queue.waiting[sum] = Vec::new();
                return Ok(());
            }
            let optimal = occupied
                .iter()
                .filter(|it| *self.players[it.1.index()].meant() == Strategy::Optimal);
            let unknown = optimal
                .copied()
                .filter(|it| known[slot(*it)].is_none())
                .dedup_by(|a, b| slot(*a) == slot(*b))
                .collect_vec();
            for places in unknown.chunks(LANES) {
                let states = places.iter().map(|place| queue.state(sum, *place)).collect_vec();
                let prospects = queue.solution.prospects(&states, self.context)?;
                places.iter().zip(prospects).for_each(|(place, it)| known[slot(*place)] = Some(it));
            }
            for (place, mover) in occupied {
                let before = queue.state(sum, (place, mover)).standings(mover);
                let mut games = std::mem::take(&mut queue.waiting[sum][place][mover.index()]);
                for games in games.chunks_mut(BETWEEN_CHECKS) {
                    self.context.check()?;
                    self.play_turns(&before, games, known[slot((place, mover))].as_ref(), scratch)?;
                }
                for mut game in games {
                    let (mut standings, end) = (before, game.take_end(self.game.has_piggyback()));
                    match (
                        self.end_turn(&mut standings, &mut game, end, tally)?,
                        standings.leader(),
                    ) {
                        (false, _) => {}
                        (true, None) => queue.push(&standings, game),
                        (true, Some(_)) => self.play_out(standings, game, scratch, tally)?,
                    }
                }
            }
        }
    }
}
