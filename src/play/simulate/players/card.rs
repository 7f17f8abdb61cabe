//! Players of a card whose turn is a lattice. Cards that differ only in their sum towards the bonus
//! share a solve for the mean.

use std::hint::black_box;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::turns::{Alike, PlayTurns, Players, Seating};
use crate::base::Result;
use crate::play::graph::{CardGraph, Filling, HoldWalk, NumberedCard, RollEntries, Spot};
use crate::play::policy::{Foresight, Policy, Sampler, Strategy, WEIGHT_OF_THE_MEAN};
use crate::play::solve::{CardChances, CardPlay, CardTurn, SolvedCard, Vector};
use crate::play::state::{Filled, Standings, TurnEnd};

const READ_AHEAD: usize = 64;

pub(super) struct CardPlayers<'a> {
    seats: Seating<'a>,
    card: &'a Arc<CardGraph>,
    rolls: &'a RollEntries,
    /// Present unless all play greedily.
    solved: Option<SolvedCard>,
}

impl<'a> CardPlayers<'a> {
    pub fn new(
        seats: Seating<'a>,
        card: &'a Arc<CardGraph>,
        rolls: &'a RollEntries,
    ) -> Result<Self> {
        let needs_solving =
            seats.strategies.iter().any(|player| *player.meant() != Strategy::Greedy);
        let solved =
            needs_solving.then(|| SolvedCard::after(card, Filled::default(), seats.context));
        Ok(Self { seats, card, rolls, solved: solved.transpose()? })
    }

    /// Every game has the same mover, as all have the same number of turns.
    fn play(&self, turns: &mut [Alike], sampler: &Sampler) -> Result<()> {
        let strategy = self.seats.strategy(turns[0].standings).meant();
        let solved = self.solved.as_ref().filter(|_| *strategy != Strategy::Greedy);
        let play = solved.map_or(CardPlay::Greedy, SolvedCard::play);
        let situation = |standings: &Standings| match solved {
            Some(_) => self.card.number(standings, standings.mover).map(|own| own.card),
            None => {
                let filling =
                    Filling { filled: standings.card_of_the_mover().filled, ..Filling::EMPTY };
                Ok(NumberedCard { filling, sum: 0 })
            }
        };
        let sorted =
            turns.iter_mut().map(|alike| situation(alike.standings).map(|card| (card, alike)));
        let mut sorted: Vec<_> = sorted.try_collect()?;
        sorted.sort_unstable_by_key(|(card, _)| (card.filling.filled, card.sum / Vector::LANES));
        let (mut turn, mut last) = (CardTurn::new(self.card), None);
        let mut to_win = FxHashMap::default();
        for place in 0..sorted.len() {
            // In this order games lie far apart. Read together, they wait for memory side by side.
            if place % READ_AHEAD == 0 {
                let ahead = sorted[place..].iter().take(READ_AHEAD);
                black_box(ahead.map(|(_, alike)| alike.games[0].place).max());
            }
            let (NumberedCard { filling, sum }, ref mut alike) = sorted[place];
            let (first, lane) = play.lane_of(sum);
            let is_new = last.replace((filling, first)) != Some((filling, first));
            if is_new {
                to_win.clear();
            }
            if *strategy == Strategy::Optimal && !to_win.contains_key(alike.standings) {
                to_win.insert(alike.standings, self.chances_to_win(alike.standings, filling)?);
            }
            let chances = to_win.get(alike.standings).map_or(&[][..], Vec::as_slice);
            if is_new || !chances.is_empty() {
                play.weigh(&mut turn, filling, first);
                for (entry, chance) in chances {
                    let worth = &mut turn.worths[*entry].0[lane];
                    *worth = chance + WEIGHT_OF_THE_MEAN * *worth;
                }
                turn.solve(filling)?;
            }
            self.play_one(alike, (&turn, lane), filling.filled, sampler)?;
        }
        Ok(())
    }

    /// Each entry with the chance to win after it. There are none while the mover plays for the mean.
    fn chances_to_win(&self, standings: &Standings, filling: Filling) -> Result<Vec<(usize, f64)>> {
        let context = self.seats.context.lasting();
        let Some(objective) =
            Foresight::OF_A_SIMULATION.objective(self.card, standings, &context)?
        else {
            return Ok(Vec::new());
        };
        let chances = CardChances::new(self.card, objective, standings, &context)?;
        Ok(self.card.made(filling).map(|entry| (entry, chances.after_entry(entry))).collect())
    }

    #[inline(always)]
    fn play_one(
        &self,
        alike: &mut Alike,
        (turn, lane): (&CardTurn, usize),
        filled: Filled,
        sampler: &Sampler,
    ) -> Result<()> {
        let holds = &*self.rolls.turn;
        let ends = |rerolls, roll| {
            let places = self.rolls.entries_for(filled, holds.scoring(rerolls), roll);
            places.map(|place| TurnEnd::Fill(self.card.entries[place as usize])).collect()
        };
        let choose = holds.choosing(
            |rerolls, hand| turn.lattice()?.hold(lane, rerolls, hand),
            |rerolls, roll| {
                turn.best_entry(lane, rerolls, roll).map_or(TurnEnd::Bust, TurnEnd::Fill)
            },
        );
        let policy = Policy::new(choose).with(self.seats.strategy(alike.standings).mistakes());
        self.seats.play(alike, (&HoldWalk { turn: holds, ends }, sampler), &policy, |_| Spot::START)
    }
}

impl Players for CardPlayers<'_> {
    fn on_this_thread(&self) -> PlayTurns<'_> {
        let sampler = Sampler::new(&HoldWalk { turn: &self.rolls.turn, ends: |_, _| Vec::new() });
        Box::new(move |turns| self.play(turns, &sampler))
    }

    /// Where each turn has a solve of its own, small blocks show how far the games have come.
    fn share_solves(&self) -> bool {
        !self.seats.strategies.iter().any(Strategy::plays_to_win)
    }
}
