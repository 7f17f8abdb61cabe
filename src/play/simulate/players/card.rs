//! Players of a card. Cards that differ only in their sum towards the bonus share a solve.

use std::hint::black_box;

use itertools::Itertools;

use super::turns::{Alike, PlayTurns, Players, Seating};
use crate::base::Result;
use crate::play::graph::{CardGraph, HoldWalk, NumberedCard, Spot};
use crate::play::policy::{Policy, Sampler, Strategy};
use crate::play::solve::{CardPlay, CardTurn, SolvedCard, TurnPass, Vector};
use crate::play::state::{Standings, TurnEnd};

const READ_AHEAD: usize = 64;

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
        let strategy = self.seats.strategy(turns[0].standings);
        let solved = self.solved.as_ref().filter(|_| *strategy.meant() != Strategy::Greedy);
        let (card, play) =
            solved.map_or((self.card, CardPlay::Greedy), |solved| (solved.model(), solved.play()));
        let situation = |standings: &Standings| {
            let own = standings.card_of_the_mover();
            NumberedCard {
                filled: own.filled,
                sum: solved.map_or(0, |_| card.number(own).card.sum),
            }
        };
        let mut sorted =
            turns.iter_mut().map(|alike| (situation(alike.standings), alike)).collect_vec();
        sorted.sort_unstable_by_key(|(card, _)| {
            (card.filled.boxes, card.filled.repeats_pay, card.sum / Vector::LANES)
        });
        let (mut turn, mut last) = (CardTurn::new(card, play, TurnPass::new(&card.turn)), None);
        for place in 0..sorted.len() {
            // In this order games lie far apart. Read together, they wait for memory side by side.
            if place % READ_AHEAD == 0 {
                let ahead = sorted[place..].iter().take(READ_AHEAD);
                black_box(ahead.map(|(_, alike)| alike.games[0].place).max());
            }
            let (NumberedCard { filled, sum }, ref mut alike) = sorted[place];
            let (first, lane) = play.lane_of(sum);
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
            let (walk, policy) = (
                HoldWalk { turn: &card.turn, ends },
                Policy::new(choose).with(strategy.mistakes()),
            );
            self.seats.play(alike, (&walk, sampler), &policy, |_| Spot::START)?;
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
