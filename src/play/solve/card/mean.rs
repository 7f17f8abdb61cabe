//! The best mean from every state of a card.
//!
//! The points still to come, V, solve `V(card) = max over ways to play the turn of
//! E[points + V(card with the entry)]`. Every turn fills a box, so one pass from the full card back
//! to the empty one is exact.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::dispatch;
use itertools::Itertools;
use rayon::prelude::*;

use super::states::CardStates;
use super::turn::CardTurn;
use crate::base::limits::SMALLER_CARD;
use crate::base::{Context, Result};
use crate::play::graph::{CardGraph, Filling, Sums, Written};
use crate::play::solve::size::{Cached, allocate};
use crate::play::solve::vector::{LEVEL, Vector};
use crate::play::state::Filled;
use crate::rules::Rules;

/// The whole card is solved in place of a part only if it takes at most so many times the work.
const MOST_WIDENING: f64 = 100.0;
/// Any part counts as this much work, so that a card of a few seconds is always solved whole.
const SMALL_WORK: f64 = 1e9;

pub(crate) struct SolvedCard {
    pub states: CardStates,
    /// By state.
    to_come: Vec<f64>,
}

/// What a player who wants points takes an entry to be worth.
#[derive(Clone, Copy)]
pub(crate) enum CardPlay<'a> {
    /// Its points and what is still to come, which these means give by state.
    Best(&'a CardStates, &'a [f64]),
    /// Its points, with those of a repeat. That is the same for every sum.
    Greedy,
}

impl SolvedCard {
    /// It is refused at once if it would pass the limits of the context.
    pub fn new(rules: &Rules, context: &Context) -> Result<Self> {
        Self::after(&Self::model_of(rules, context)?, Filled::default(), context)
    }

    /// The graph of a card, unless its boxes alone are too many to solve.
    pub fn model_of(rules: &Rules, context: &Context) -> Result<Arc<CardGraph>> {
        CardStates::check_boxes(rules, context)?;
        CardGraph::new(rules, context).map(Arc::new)
    }

    /// Solves the cards that can follow one with some boxes filled.
    pub fn after(model: &Arc<CardGraph>, filled: Filled, context: &Context) -> Result<Self> {
        let mut states = CardStates::new(model, filled, context)?;
        // The cache then has one solve for the whole game, and not one for each turn.
        if filled.boxes != 0 && model.boxes.can_be(filled) && states.size().will_be_cached(context)
        {
            let most = MOST_WIDENING * states.size().work.max(SMALL_WORK);
            let whole = CardStates::new(model, Filled::default(), context).ok();
            states = whole.filter(|whole| whole.size().work <= most).unwrap_or(states);
        }
        let is_sound = |means: &[f64]| means.iter().all(|mean| mean.is_finite());
        let cached = Cached { model: (model, states.first_filled), len: || states.len, is_sound };
        let to_come = states.size().load_or_solve(cached, || solve(&states, context), context)?;
        Ok(Self { states, to_come })
    }

    /// The mean final score, if the rules have a card.
    pub fn mean_if_any(rules: &Rules, context: &Context) -> Option<Result<f64>> {
        rules.card.as_ref().map(|_| Self::new(rules, context).map(|card| card.mean()))
    }

    pub fn model(&self) -> &Arc<CardGraph> {
        &self.states.model
    }

    pub fn play(&self) -> CardPlay<'_> {
        CardPlay::Best(&self.states, &self.to_come)
    }

    /// The mean final score of a card that has these points.
    pub fn mean_from(&self, Written { card, points, .. }: Written) -> f64 {
        points as f64 + self.to_come[self.states.number(card)]
    }

    /// That of an empty card.
    pub fn mean(&self) -> f64 {
        self.mean_from(self.model().start())
    }

    /// The same, if a box holds 0 from the start.
    pub fn mean_without(&self, of_box: usize, context: &Context) -> Result<f64> {
        let (model, start) = (self.model(), self.model().without(of_box));
        if model.boxes.can_be(start.card.filling.filled) {
            return Ok(self.mean_from(start));
        }
        Ok(Self::after(model, start.card.filling.filled, context)?.mean_from(start))
    }

    /// For each box, the points that it can get first, each with what that adds to the mean. There
    /// are none if the player has no choice of box.
    pub fn ratings(&self) -> Vec<Vec<(i64, f64)>> {
        let (model, start) = (self.model(), self.model().start());
        let rating = |place: usize| {
            let written = model.write(start.card, place);
            let mean = self.mean_from(Written { points: start.points + written.points, ..written });
            (model.entries[place].points, mean - self.mean())
        };
        let of_box = |places: &Range<usize>| {
            places.clone().filter(|place| !model.entries[*place].is_repeat).map(rating).collect()
        };
        model.entries_of.iter().filter(|_| !model.boxes.rules.in_order).map(of_box).collect()
    }
}

fn solve(states: &CardStates, context: &Context) -> Result<Vec<f64>> {
    let (model, mut to_come) = (&*states.model, allocate(states.len, 0.0, context)?);
    states.size().note_if_long(SMALLER_CARD, context);
    context.begin("Solving the card", states.len as u64);
    // On a worker, so that the steps from layer to layer need wake no outside thread.
    rayon::scope(|_| {
        (1..=states.most_open()).try_for_each(|open| {
            let (fillings, numbers) = states.layer(open);
            let (solved, mut unsolved) = to_come[..numbers.end].split_at_mut(numbers.start);
            let cells = |filling: &Filling| {
                let sums = model.bonus.sums(filling.filled.boxes).len();
                (*filling, unsolved.split_off_mut(..sums).unwrap_or_default())
            };
            let play = CardPlay::Best(states, solved);
            let solve = |turn: &mut CardTurn, (filling, means): (Filling, &mut [f64])| {
                turn.solve_all(
                    filling,
                    means,
                    |turn, first| play.weigh(turn, filling, first),
                    context,
                )?;
                context.advance(means.len() as u64);
                Ok(())
            };
            let cells = fillings.iter().map(cells).collect_vec().into_par_iter();
            cells.try_for_each_init(|| CardTurn::for_the_worth(model), solve)
        })
    })?;
    Ok(to_come)
}

impl<'a> CardPlay<'a> {
    /// The sums towards the bonus that the player tells apart, with these boxes filled.
    fn bonus_sums(self, filled: u32) -> Option<&'a Sums> {
        let Self::Best(states, _) = self else { return None };
        Some(states.model.bonus.sums(filled))
    }

    /// The first of the sums that are solved together with this one, and its lane among them.
    pub fn lane_of(self, sum: usize) -> (usize, usize) {
        match self {
            Self::Best(..) => (sum - sum % Vector::LANES, sum % Vector::LANES),
            Self::Greedy => (0, 0),
        }
    }

    /// Fills in the worths of a turn, for eight sums from the place `first` on.
    pub fn weigh(self, turn: &mut CardTurn, filling: Filling, first: usize) {
        let sums = self.bonus_sums(filling.filled.boxes);
        let sums = std::array::from_fn(|lane| sums.map_or(0, |sums| sums.sum(first + lane)));
        dispatch!(*LEVEL, _ => {
            for of_box in turn.model.boxes.fillable(filling.filled) {
                self.weigh_entries(turn, (filling, of_box), first, sums);
            }
        });
    }

    /// What [`CardGraph::write`] comes to, for a box's entries and eight sums.
    #[inline(always)]
    fn weigh_entries(
        self,
        turn: &mut CardTurn,
        (filling, of_box): (Filling, usize),
        first: usize,
        sums: [i64; Vector::LANES],
    ) {
        let (model, filled) = (turn.model, filling.filled);
        let after = model
            .boxes
            .is_of_the_bonus(of_box)
            .then(|| self.bonus_sums(filled.boxes | 1 << of_box));
        let after = after.flatten().map(|sums| (sums, model.bonus.points as f64));
        // Most boxes leave the sum alone, and lead to the same states whatever they are given.
        let mut last = (filling, Vector::ZERO);
        for place in model.entries_of[of_box].clone() {
            let (next, points, steps) = model.effect(filled, place);
            if next != last.0 || after.is_some() {
                last = (next, Vector::ZERO);
                if let Self::Best(states, means) = self {
                    // Lanes past the last sum read other states, and nobody reads them.
                    let means = &means[states.first(next)..];
                    last.1 = match (after, means.get(first..first + Vector::LANES)) {
                        (Some((after, bonus)), _) => Vector::from_fn(|lane| {
                            let (place, wins_bonus) = after.place(sums[lane] + steps);
                            means[place] + if wins_bonus { bonus } else { 0.0 }
                        }),
                        (None, Some(means)) => Vector::from_fn(|lane| means[lane]),
                        (None, None) => {
                            Vector::from_fn(|lane| *means.get(first + lane).unwrap_or(&0.0))
                        }
                    };
                }
            }
            turn.worths[place] = Vector::from_fn(|lane| points as f64 + last.1.0[lane]);
        }
    }
}
