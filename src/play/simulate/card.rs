//! Plays games on a card. Nobody's turn bears on another's, so each seat plays all its turns at once.

use std::ops::Range;

use itertools::Itertools;

use super::random::Random;
use super::reroll::HandSampler;
use super::tally::Tally;
use crate::context::Context;
use crate::error::Result;
use crate::play::card::{CardPlay, CardTurn};
use crate::play::model::{CardModel, Seat, Steps, Written};
use crate::play::reroll::TurnPass;

pub(super) struct CardSimulator<'a> {
    pub model: &'a CardModel,
    pub players: Vec<CardPlay<'a>>,
    pub context: &'a Context,
}

impl CardSimulator<'_> {
    pub fn play(&self, seed: u64, numbers: Range<u64>, tally: &mut Tally) -> Result<()> {
        let mut randoms = numbers.map(|number| Random::of_game(seed, number)).collect_vec();
        let seats = Seat::all(self.players.len());
        let scores: Vec<_> =
            seats.map(|seat| self.fill_cards(seat, &mut randoms, tally)).try_collect()?;
        for game in 0..randoms.len() {
            tally.add_cards(scores.iter().map(|of_seat| of_seat[game]), self.model.boxes());
        }
        self.context.advance(randoms.len() as u64);
        Ok(())
    }

    /// One seat's final score in each game. Cards that stand alike share the solve of their turn.
    fn fill_cards(
        &self,
        seat: Seat,
        randoms: &mut [Random],
        tally: &mut Tally,
    ) -> Result<Vec<i64>> {
        let (model, play) = (self.model, self.players[seat.index()]);
        let mut turn = CardTurn::new(model, play, TurnPass::new(&model.turn));
        let dice = HandSampler::new(&model.turn);
        let mut cards = (0..randoms.len()).map(|game| (model.start(), game)).collect_vec();
        let solve_of = |(it, _): &(Written, usize)| (it.card.filled, play.lane_of(it.card.sum).0);
        for _ in 0..model.boxes() {
            cards.sort_unstable_by_key(solve_of);
            for alike in cards.chunk_by_mut(|a, b| solve_of(a) == solve_of(b)) {
                self.context.check()?;
                let (filled, first) = solve_of(&alike[0]);
                turn.solve(filled, first);
                for (so_far, game) in alike {
                    let (_, lane) = play.lane_of(so_far.card.sum);
                    let (rerolls, roll) = dice.play(&turn.pass, lane, &mut randoms[*game]);
                    let Some(entry) = turn.best_entry(lane, rerolls, roll) else { continue };
                    let written = model.write(so_far.card, entry);
                    tally.add_turn(seat, Steps(written.points), entry.points == 0);
                    *so_far = Written { points: so_far.points + written.points, ..written };
                }
            }
        }
        cards.sort_unstable_by_key(|(_, game)| *game);
        Ok(cards.into_iter().map(|(card, _)| card.points).collect())
    }
}
