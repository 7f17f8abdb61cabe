//! Races in turns of re-rolls move along together, a turn at a time.

use std::ops::Range;

use itertools::Itertools;

use super::press::RunningGame;
use super::reroll::RerollTurns;
use super::simulator::Simulator;
use super::tally::Tally;
use crate::error::Result;
use crate::play::model::{Seat, Standings};
use crate::play::reroll::TurnPass;
use crate::play::strategy::Strategy;
use crate::play::vector::Vector;

impl Simulator<'_> {
    /// Plays some games a turn at a time, so that those which stand alike share the turn's solve.
    pub fn play_in_step(
        &self,
        RerollTurns { racer, dice, solved }: &RerollTurns,
        (seed, numbers): (u64, Range<u64>),
        tally: &mut Tally,
    ) -> Result<()> {
        let (start, mut pass) = (
            Standings::new(self.start, self.players.len(), Seat::FIRST),
            TurnPass::new(&racer.turn.model),
        );
        let mut games = numbers.map(|number| (start, RunningGame::new(seed, number))).collect_vec();
        let mut is_over = vec![false; games.len()];
        let mut running = (0..games.len()).collect_vec();
        while let Some(&first) = running.first() {
            let mover = games[first].0.mover;
            let player = &self.players[mover.index()];
            let solved = solved.filter(|_| *player.meant() == Strategy::Optimal);
            // All that the mover's play depends on.
            let situation = |standings: &Standings<_>| {
                let theirs = solved.map(|_| standings.of(mover.next(2)).score);
                (standings.of(mover).score, theirs.or(standings.leader()))
            };
            let sorted = running.iter().map(|it| (situation(&games[*it].0), *it)).sorted_unstable();
            let sorted = sorted.collect_vec();
            for lanes in sorted.chunk_by(|a, b| a.0 == b.0).collect_vec().chunks(Vector::LANES) {
                self.context.check()?;
                racer.turn.solve(&mut pass, |lane, score| {
                    let Some(standings) = lanes.get(lane).map(|it| &games[it[0].1].0) else {
                        return 0.0;
                    };
                    match solved {
                        Some(race) => race.chance_after(race.states.of(standings), score),
                        None => racer.for_points(standings.of(mover), standings.leader(), score),
                    }
                });
                for (lane, alike) in lanes.iter().enumerate() {
                    for &(_, place) in *alike {
                        let (standings, game) = &mut games[place];
                        let (rerolls, roll) =
                            dice.play(&pass, lane, player.mistakes(), &mut game.random);
                        game.history.add_throws(1 + rerolls);
                        let end = racer.end(standings.of(mover), racer.turn.score(rerolls, roll));
                        is_over[place] = !self.end_turn(standings, game, end, tally)?;
                    }
                }
            }
            running.retain(|it| !is_over[*it]);
            self.context.advance((sorted.len() - running.len()) as u64);
        }
        Ok(())
    }
}
