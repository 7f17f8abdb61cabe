//! Players of a race in turns of re-rolls. Each turn is solved for what its scores are worth.

use itertools::Itertools;

use super::turns::{PlayTurns, Players, Seating};
use crate::play::graph::{HoldWalk, ScoredTurn, Spot};
use crate::play::policy::{Policy, Sampler, Strategy};
use crate::play::solve::{RerollRace, TurnPass, Vector, worth_for_points};
use crate::play::state::{Standings, Steps};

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
        let theirs = theirs.or(standings.leader()).unwrap_or(Steps::MIN);
        (standings.of_the_mover().score, theirs, standings.mover.index())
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
            let mut sorted = turns
                .iter_mut()
                .map(|alike| (self.situation(alike.standings), alike))
                .collect_vec();
            sorted.sort_unstable_by_key(|(situation, _)| *situation);
            for lanes in
                sorted.chunk_by_mut(|a, b| a.0 == b.0).collect_vec().chunks_mut(Vector::LANES)
            {
                self.turn.solve(&mut pass, |lane, score| {
                    lanes.get(lane).map_or(0.0, |sharing| self.worth(sharing[0].1.standings, score))
                });
                for (lane, sharing) in lanes.iter_mut().enumerate() {
                    let standings = sharing[0].1.standings;
                    let end = |rerolls, roll| {
                        banks.stop_on(standings.of_the_mover(), self.turn.score(rerolls, roll))
                    };
                    let walk = HoldWalk { turn, ends: |rerolls, roll| vec![end(rerolls, roll)] };
                    let choose = turn.choosing(|rerolls, hand| pass.hold(lane, rerolls, hand), end);
                    let policy =
                        Policy::new(choose).with(self.seats.strategy(standings).mistakes());
                    for (_, alike) in &mut **sharing {
                        self.seats.play(alike, (&walk, &sampler), &policy, |_| Spot::START)?;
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
