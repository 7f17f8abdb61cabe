//! Plays games on a card. Nobody's turn bears on another's, so each seat plays all its turns at once.

use std::ops::Range;

use itertools::Itertools;

use super::history::{History, Lead};
use super::random::Random;
use super::reroll::HandSampler;
use super::tally::Tally;
use crate::context::Context;
use crate::error::Result;
use crate::play::card::{CardPlay, CardTurn};
use crate::play::model::{CardModel, Seat, Steps, Written};
use crate::play::reroll::TurnPass;
use crate::play::strategy::Mistakes;

pub(super) struct CardSimulator<'a> {
    pub model: &'a CardModel,
    pub players: Vec<(CardPlay<'a>, Mistakes)>,
    pub context: &'a Context,
}

/// What some games each have of their own.
struct Games {
    each: Vec<(Random, History)>,
    /// By round and then by game, among the seats that have played.
    leads: Vec<Vec<Lead>>,
}

impl CardSimulator<'_> {
    pub fn play(&self, seed: u64, numbers: Range<u64>, tally: &mut Tally) -> Result<()> {
        let each = numbers.map(|it| (Random::of_game(seed, it), History::default())).collect_vec();
        let (seats, boxes, count) = (Seat::all(self.players.len()), self.model.boxes(), each.len());
        let mut games = Games { leads: vec![vec![Lead::NOBODY; count]; boxes - 1], each };
        let scores: Vec<_> =
            seats.map(|seat| self.fill_cards(seat, &mut games, tally)).try_collect()?;
        for (game, (_, mut history)) in games.each.into_iter().enumerate() {
            for (round, leads) in (1..).zip(&games.leads) {
                history.end_round(leads[game].leaders, 2 * round >= boxes);
            }
            tally.add_cards(scores.iter().map(|of_seat| of_seat[game]), boxes, history);
        }
        self.context.advance(count as u64);
        Ok(())
    }

    /// One seat's final score in each game. Cards that stand alike share the solve of their turn.
    fn fill_cards(&self, seat: Seat, games: &mut Games, tally: &mut Tally) -> Result<Vec<i64>> {
        let (model, (play, mistakes)) = (self.model, self.players[seat.index()]);
        let mut turn = CardTurn::new(model, play, TurnPass::new(&model.turn));
        let dice = HandSampler::new(&model.turn);
        let mut cards = (0..games.each.len()).map(|game| (model.start(), game)).collect_vec();
        let solve_of = |(it, _): &(Written, usize)| (it.card.filled, play.lane_of(it.card.sum).0);
        for round in 0..model.boxes() {
            cards.sort_unstable_by_key(solve_of);
            for alike in cards.chunk_by_mut(|a, b| solve_of(a) == solve_of(b)) {
                self.context.check()?;
                let (filled, first) = solve_of(&alike[0]);
                turn.solve(filled, first);
                for (so_far, game) in alike {
                    let (_, lane) = play.lane_of(so_far.card.sum);
                    let (random, history) = &mut games.each[*game];
                    let (rerolls, roll) = dice.play(&turn.pass, lane, mistakes, random);
                    history.add_throws(1 + rerolls);
                    let Some(entry) = turn.best_entry(lane, rerolls, roll) else { continue };
                    let entries = || turn.options(lane, rerolls, roll).map(|(entry, _)| entry);
                    let entry = random.with_mistakes(mistakes, entry, entries);
                    let written = model.write(so_far.card, entry);
                    tally.add_turn(seat, Steps(written.points), entry.points == 0);
                    *so_far = Written { points: so_far.points + written.points, ..written };
                }
            }
            if let Some(leads) = games.leads.get_mut(round) {
                cards
                    .iter()
                    .for_each(|(card, game)| leads[*game] = leads[*game].with((seat, card.points)));
            }
        }
        cards.sort_unstable_by_key(|(_, game)| *game);
        Ok(cards.into_iter().map(|(card, _)| card.points).collect())
    }
}
