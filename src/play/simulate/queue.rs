//! Games with a player who plays to win move along together, by the sum of their scores. A state is
//! then solved once for all the games that pass through it, and stays in cache.

use itertools::Itertools;

use super::players::{Alike, PlayTurns, RunningGame};
use super::simulator::Simulator;
use super::tally::Tally;
use crate::base::Result;
use crate::play::solve::TurnStarts;
use crate::play::state::{Seat, Stage, Standing, Standings, TurnEnd};

/// The games of so many states are played and then sent on, while they are still in cache.
const STATES_AT_ONCE: usize = 32;

/// The games that wait in each state: by its sum of scores, and then by its place in that sum.
struct GameQueue<'a> {
    states: &'a TurnStarts,
    waiting: Vec<Vec<Vec<RunningGame>>>,
}

type Waiting = (Standings, Vec<RunningGame>);

impl GameQueue<'_> {
    #[inline(always)]
    fn push(&mut self, standings: &Standings, game: RunningGame) {
        let (state, race) = (self.states.of(standings), &self.states.game);
        let (counts, places) = (race.penalty.counts, &mut self.waiting[self.states.sum(state)]);
        if places.is_empty() {
            places.resize(race.scores() * counts * counts * 2, Vec::new());
        }
        let place = (race.place(state.mine.score) * counts + state.mine.busts) * counts
            + state.theirs.busts;
        places[2 * place + standings.mover.index()].push(game);
    }

    /// Takes out all the games of one sum.
    fn take(&mut self, sum: usize) -> Vec<Waiting> {
        let (race, counts) = (&self.states.game, self.states.game.penalty.counts);
        let standings = |place: usize| {
            let (mover, place) = ([Seat::FIRST, Seat::SECOND][place % 2], place / 2);
            let own = place / counts / counts;
            let mine = Standing { score: race.score(own), busts: place / counts % counts };
            let theirs = Standing { score: race.score(sum - own), busts: place % counts };
            Standings::of_two(mover, mine, theirs)
        };
        let places = std::mem::take(&mut self.waiting[sum]).into_iter().enumerate();
        places
            .filter(|(_, games)| !games.is_empty())
            .map(|(place, games)| (standings(place), games))
            .collect()
    }
}

impl Simulator<'_> {
    pub fn play_by_sums(
        &self,
        states: &TurnStarts,
        games: impl Iterator<Item = RunningGame>,
        play: &mut PlayTurns,
        tally: &mut Tally,
    ) -> Result<()> {
        let mut queue = GameQueue { states, waiting: vec![Vec::new(); states.sums().count()] };
        games.for_each(|game| queue.push(&self.start, game));
        // A bust leaves the sum as it was. A fall sends a game back, where it waits for the next lap.
        while queue.waiting.iter().any(|places| !places.is_empty()) {
            for sum in states.sums() {
                while !queue.waiting[sum].is_empty() {
                    for waiting in queue.take(sum).chunks_mut(STATES_AT_ONCE) {
                        self.play_a_turn_each(waiting, &mut queue, play, tally)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn play_a_turn_each(
        &self,
        waiting: &mut [Waiting],
        queue: &mut GameQueue,
        play: &mut PlayTurns,
        tally: &mut Tally,
    ) -> Result<()> {
        let mut ends = vec![TurnEnd::Bust; waiting.iter().map(|(_, games)| games.len()).sum()];
        let mut unclaimed = &mut ends[..];
        let each = waiting.iter_mut().map(|(standings, games)| {
            let ends = unclaimed.split_off_mut(..games.len()).unwrap_or_default();
            Alike { standings, games, ends, between: None }
        });
        play(&mut each.collect_vec())?;
        let mut ends = ends.into_iter();
        let (mut standings, mut in_final_rounds, over) =
            (self.start.clone(), Vec::new(), tally.games());
        for (before, games) in waiting {
            self.context.check()?;
            for (mut game, end) in std::mem::take(games).into_iter().zip(&mut ends) {
                standings.reset_to(before);
                tally.add_turn(
                    before.mover,
                    self.rulebook.end_turn(&mut standings, end),
                    end.is_bust(),
                );
                tally.after_a_turn(self.rulebook, &standings, &mut game.history)?;
                match standings.stage {
                    Stage::Open => queue.push(&standings, game),
                    Stage::FinalRound { .. } => {
                        in_final_rounds.push((standings.clone(), game, None))
                    }
                    Stage::Over(_) => {}
                }
            }
        }
        self.context.advance(tally.games() - over);
        self.play_in_step(in_final_rounds, play, tally)
    }
}
