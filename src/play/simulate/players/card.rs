//! Players of a card. Cards that differ only in their sum towards the bonus share a solve.

use super::turns::{Alike, PlayTurns, Players, Seating};
use crate::base::Result;
use crate::play::graph::{CardGraph, HoldWalk, Spot};
use crate::play::policy::{Sampler, Strategy};
use crate::play::solve::{CardPlay, CardTurn, SolvedCard, TurnPass};
use crate::play::state::TurnEnd;

pub(super) struct CardPlayers<'a> {
    seats: Seating<'a>,
    card: &'a CardGraph,
    /// Present unless all play greedily.
    solved: Option<SolvedCard>,
}

impl<'a> CardPlayers<'a> {
    pub fn new(seats: Seating<'a>, card: &'a CardGraph) -> Result<Self> {
        let needs_solving =
            seats.strategies.iter().any(|player| *player.meant() != Strategy::Greedy);
        let solved = needs_solving.then(|| SolvedCard::new(seats.rulebook.rules, seats.context));
        Ok(Self { seats, card, solved: solved.transpose()? })
    }

    /// Every game has the same mover, as all have the same number of turns.
    fn play(&self, turns: &mut [Alike], sampler: &Sampler) -> Result<()> {
        let is_greedy = *self.seats.strategy(turns[0].standings).meant() == Strategy::Greedy;
        let solved = self.solved.as_ref().filter(|_| !is_greedy);
        let (card, play) =
            solved.map_or((self.card, CardPlay::Greedy), |solved| (solved.model(), solved.play()));
        // The boxes that are filled, the first sum of a solve, and the lane in it.
        let situation = |alike: &Alike| {
            let own = alike.standings.card_of_the_mover();
            (own.filled, play.lane_of(solved.map_or(0, |_| card.number(own).card.sum)))
        };
        turns.sort_by_cached_key(situation);
        let (mut turn, mut last) = (CardTurn::new(card, play, TurnPass::new(&card.turn)), None);
        for alike in turns {
            let (filled, (first, lane)) = situation(alike);
            if last.replace((filled, first)) != Some((filled, first)) {
                turn.solve(filled, first);
            }
            let ends = |rerolls, roll| {
                let places = card.entries_for(filled, card.turn.scoring(rerolls), roll);
                places.map(|place| TurnEnd::Fill(card.entries[place as usize])).collect()
            };
            let choose = card.turn.choosing(
                |rerolls, hand| turn.pass.hold(lane, rerolls, hand),
                |rerolls, roll| {
                    turn.best_entry(lane, rerolls, roll).map_or(TurnEnd::Bust, TurnEnd::Fill)
                },
            );
            self.seats.play(
                alike,
                (&HoldWalk { turn: &card.turn, ends }, sampler),
                choose,
                |_| Spot::START,
            )?;
        }
        Ok(())
    }
}

impl Players for CardPlayers<'_> {
    fn on_this_thread(&self) -> PlayTurns<'_> {
        let sampler = Sampler::new(&HoldWalk { turn: &self.card.turn, ends: |_, _| Vec::new() });
        Box::new(move |turns| self.play(turns, &sampler))
    }

    fn share_solves(&self) -> bool {
        true
    }
}
