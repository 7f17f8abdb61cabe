//! Players of a race in turns of re-rolls. Each turn is solved for what its scores are worth.

use itertools::Itertools;

use super::turns::{Alike, PlayTurns, Players, Seating};
use crate::play::graph::{HoldWalk, ScoredTurn, Spot};
use crate::play::policy::{Sampler, Strategy};
use crate::play::solve::{RerollRace, TurnPass, Vector, worth_for_points};
use crate::play::state::Standings;

pub(super) struct HoldPlayers<'a> {
    pub seats: Seating<'a>,
    pub turn: &'a ScoredTurn,
}

impl HoldPlayers<'_> {
    /// The solved game, if the mover plays by it.
    fn solved(&self, standings: &Standings) -> Option<&RerollRace> {
        let plays_to_win = *self.seats.strategy(standings).meant() == Strategy::Optimal;
        self.seats.game.filter(|_| plays_to_win)?.of_rerolls()
    }

    /// All that the mover's play depends on.
    fn situation(&self, standings: &Standings) -> impl Ord + Copy + use<> {
        let theirs = self.solved(standings).map(|_| standings.of(standings.mover.next(2)).score);
        (standings.mover.index(), standings.of_the_mover().score, theirs.or(standings.leader()))
    }

    fn worth(&self, standings: &Standings, score: Option<i64>) -> f64 {
        match self.solved(standings).filter(|_| standings.leader().is_none()) {
            Some(race) => race.chance_after(race.states.of(standings), score),
            None => {
                let banks = &self.seats.rulebook.banks;
                worth_for_points(banks, standings.of_the_mover(), standings.leader(), score)
            }
        }
    }
}

impl Players for HoldPlayers<'_> {
    fn on_this_thread(&self) -> PlayTurns<'_> {
        let (turn, banks) = (&*self.turn.model, &self.seats.rulebook.banks);
        let mut pass = TurnPass::new(&self.turn.model);
        let sampler = Sampler::new(&HoldWalk { turn, ends: |_, _| Vec::new() });
        Box::new(move |turns| {
            turns.sort_by_cached_key(|alike| self.situation(alike.standings));
            let same =
                |a: &Alike, b: &Alike| self.situation(a.standings) == self.situation(b.standings);
            for lanes in turns.chunk_by_mut(same).collect_vec().chunks_mut(Vector::LANES) {
                self.turn.solve(&mut pass, |lane, score| {
                    lanes.get(lane).map_or(0.0, |alike| self.worth(alike[0].standings, score))
                });
                for (lane, sharing) in lanes.iter_mut().enumerate() {
                    let standing = sharing[0].standings.of_the_mover();
                    let end =
                        |rerolls, roll| banks.stop_on(standing, self.turn.score(rerolls, roll));
                    let walk = HoldWalk { turn, ends: |rerolls, roll| vec![end(rerolls, roll)] };
                    let choose = turn.choosing(|rerolls, hand| pass.hold(lane, rerolls, hand), end);
                    for alike in &mut **sharing {
                        self.seats.play(alike, (&walk, &sampler), &choose, |_| Spot::START)?;
                    }
                }
            }
            Ok(())
        })
    }

    fn share_solves(&self) -> bool {
        true
    }
}
