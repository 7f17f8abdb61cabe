//! The best mean from every state of a card.
//!
//! The points still to come, V, solve `V(card) = max over ways to play the turn of
//! E[points + V(card with the entry)]`. Every turn fills a box, so one pass from the full card back
//! to the empty one is exact.

use std::ops::Range;

use itertools::Itertools;
use rayon::prelude::*;

use super::states::CardStates;
use super::turn::{CardPlay, CardTurn};
use crate::base::limits::SMALLER_CARD;
use crate::base::{Context, Result};
use crate::play::graph::{CardGraph, NumberedCard, Written};
use crate::play::solve::holds::TurnPass;
use crate::play::solve::size::{Cached, allocate};
use crate::play::solve::vector::Vector;
use crate::play::state::{Card, Entry, Filled};
use crate::rules::Rules;

pub(crate) struct SolvedCard {
    pub states: CardStates,
    /// By state.
    to_come: Vec<f64>,
}

impl SolvedCard {
    /// It is refused at once if it would pass the limits of the context.
    pub fn new(rules: &Rules, context: &Context) -> Result<Self> {
        Self::solve(CardStates::new(rules, context)?, context)
    }

    /// The mean final score, if the rules have a card.
    pub fn mean_if_any(rules: &Rules, context: &Context) -> Option<Result<f64>> {
        rules.card.as_ref().map(|_| Self::new(rules, context).map(|card| card.mean()))
    }

    fn solve(states: CardStates, context: &Context) -> Result<Self> {
        let is_sound = |means: &[f64]| means.iter().all(|mean| mean.is_finite());
        let cached = Cached { model: &states.model, len: || states.len, is_sound };
        let solve = || solve(&states, context);
        let to_come = states.size().load_or_solve(cached, solve, context)?;
        Ok(Self { states, to_come })
    }

    pub fn model(&self) -> &CardGraph {
        &self.states.model
    }

    pub fn play(&self) -> CardPlay<'_> {
        CardPlay::Best(&self.states, &self.to_come)
    }

    fn to_come(&self, card: NumberedCard) -> f64 {
        self.to_come[self.states.number(card)]
    }

    /// The mean of the points that a card has yet to be paid.
    pub fn still_to_come(&self, card: Card) -> f64 {
        let Written { card, points, .. } = self.model().number(card);
        points as f64 + self.to_come(card)
    }

    /// The mean final score.
    pub fn mean(&self) -> f64 {
        let Written { card, points, .. } = self.model().start();
        points as f64 + self.to_come(card)
    }

    /// The same, if a box holds 0 from the start.
    pub fn mean_without(&self, of_box: usize) -> f64 {
        self.mean_after(Entry { of_box, points: 0, is_repeat: false })
    }

    /// For each box, the points that it can get first, each with what that adds to the mean.
    pub fn ratings(&self) -> Vec<Vec<(i64, f64)>> {
        let of_box = |entries: &Range<usize>| {
            let entries =
                self.model().entries[entries.clone()].iter().filter(|entry| !entry.is_repeat);
            let rated = entries.map(|entry| (entry.points, self.mean_after(*entry) - self.mean()));
            rated.sorted_by_key(|(points, _)| *points).collect()
        };
        self.model().entries_of.iter().map(of_box).collect()
    }

    fn mean_after(&self, first: Entry) -> f64 {
        let start = self.model().start();
        let written = self.model().write(start.card, first);
        (start.points + written.points) as f64 + self.to_come(written.card)
    }
}

fn solve(states: &CardStates, context: &Context) -> Result<Vec<f64>> {
    let (model, mut to_come) = (&states.model, allocate(states.len, 0.0, context)?);
    states.size().note_if_long(SMALLER_CARD, context);
    context.begin("Solving the card", states.len as u64);
    // On a worker, so that the steps from layer to layer need wake no outside thread.
    rayon::scope(|_| {
        (1..=model.boxes.count).try_for_each(|open| {
            let (fillings, numbers) = states.layer(open);
            let (solved, mut unsolved) = to_come[..numbers.end].split_at_mut(numbers.start);
            let cells = |filled: &Filled| {
                let sums = model.bonus.sums(filled.boxes).len();
                (*filled, unsolved.split_off_mut(..sums).unwrap_or_default())
            };
            let play = CardPlay::Best(states, solved);
            let turn = || CardTurn::new(model, play, TurnPass::for_the_mean(&model.turn));
            let solve = |turn: &mut CardTurn, (filled, means): (Filled, &mut [f64])| {
                for (vector, means) in means.chunks_mut(Vector::LANES).enumerate() {
                    context.check()?;
                    let solved = turn.solve(filled, vector * Vector::LANES);
                    means.copy_from_slice(&solved.0[..means.len()]);
                }
                context.advance(means.len() as u64);
                Ok(())
            };
            fillings.iter().map(cells).collect_vec().into_par_iter().try_for_each_init(turn, solve)
        })
    })?;
    Ok(to_come)
}
