//! Games with a player who plays to win move along together, by the sum of their scores. A state is
//! then solved once for all the games that pass through it, and stays in cache.

use itertools::Itertools;

use super::players::{Alike, PlayTurns, RunningGame};
use super::simulator::Simulator;
use super::tally::Tally;
use crate::base::Result;
use crate::play::solve::TurnStarts;
use crate::play::state::{Stage, Standings};

/// The games that wait in each state: by its sum of scores, and then by its place in that sum.
struct GameQueue<'a> {
    states: &'a TurnStarts,
    waiting: Vec<Vec<Option<Waiting>>>,
}

type Waiting = (Standings, Vec<RunningGame>);

impl GameQueue<'_> {
    #[inline(always)]
    fn push(&mut self, standings: &Standings, game: RunningGame) {
        let (state, race) = (self.states.of(standings), &self.states.game);
        let (counts, places) = (race.penalty.counts, &mut self.waiting[self.states.sum(state)]);
        if places.is_empty() {
            places.resize(race.scores() * counts * counts * 2, None);
        }
        let busts = state.mine.busts * counts + state.theirs.busts;
        let place =
            (race.place(state.mine.score) * counts * counts + busts) * 2 + standings.mover.index();
        places[place].get_or_insert_with(|| (standings.clone(), Vec::new())).1.push(game);
    }

    /// Takes out all the games of one sum.
    fn take(&mut self, sum: usize) -> Vec<Waiting> {
        std::mem::take(&mut self.waiting[sum]).into_iter().flatten().collect()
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
                    self.play_a_turn_each(queue.take(sum), &mut queue, play, tally)?;
                }
            }
        }
        Ok(())
    }

    fn play_a_turn_each(
        &self,
        mut waiting: Vec<Waiting>,
        queue: &mut GameQueue,
        play: &mut PlayTurns,
        tally: &mut Tally,
    ) -> Result<()> {
        play(
            &mut waiting
                .iter_mut()
                .map(|(standings, games)| Alike { standings, games })
                .collect_vec(),
        )?;
        let (mut standings, mut in_final_rounds, over) =
            (self.start.clone(), Vec::new(), tally.games());
        for (before, games) in waiting {
            self.context.check()?;
            for mut game in games {
                standings.reset_to(&before);
                self.end_turn(&mut standings, &mut game, tally)?;
                match standings.stage {
                    Stage::Open => queue.push(&standings, game),
                    Stage::FinalRound { .. } => in_final_rounds.push((standings.clone(), game)),
                    Stage::Over(_) => {}
                }
            }
        }
        self.context.advance(tally.games() - over);
        self.play_in_step(in_final_rounds, play, tally)
    }
}
