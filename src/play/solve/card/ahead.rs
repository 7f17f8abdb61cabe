//! The cards that can follow one, and the points that lie before and after each.

use std::sync::Arc;

use rayon::prelude::*;

use super::states::CardStates;
use crate::base::{Context, Result};
use crate::play::graph::{CardGraph, Filling, NumberedCard};
use crate::play::solve::size::allocate;

/// The least and the most of some steps of points.
pub(super) type Span = [i64; 2];

const NO_SPAN: Span = [i64::MAX, i64::MIN];

#[derive(Clone, Copy)]
pub(super) struct Reached {
    pub card: NumberedCard,
    /// On the way from the first card.
    pub gained: Span,
    pub to_come: Span,
}

pub(super) struct Ahead {
    pub states: CardStates,
    /// By the turns that were played.
    pub stages: Vec<Vec<Reached>>,
    /// By state, its place in its stage.
    places: Vec<u32>,
}

fn widened(span: Span, other: Span, steps: i64) -> Span {
    [span[0].min(other[0] + steps), span[1].max(other[1] + steps)]
}

impl Ahead {
    pub fn new(model: &Arc<CardGraph>, first: NumberedCard, context: &Context) -> Result<Self> {
        let room = size_of::<(Reached, Span, u32)>();
        let states = CardStates::with_room(model, first.filling.filled, room, context)?;
        let mut gained = allocate(states.len, NO_SPAN, context)?;
        gained[states.number(first)] = [0, 0];
        let (mut stages, mut places) = (Vec::new(), allocate(states.len, 0, context)?);
        for open in (0..=states.most_open()).rev() {
            let (mut stage, mut entries) = (Vec::new(), Vec::new());
            for &filling in states.layer(open).0 {
                context.check()?;
                entries.clear();
                entries.extend(model.extremes(filling));
                for card in cards(model, filling) {
                    let (number, so_far) = (states.number(card), gained[states.number(card)]);
                    if so_far == NO_SPAN {
                        continue;
                    }
                    places[number] = stage.len() as u32;
                    stage.push(Reached { card, gained: so_far, to_come: [0, 0] });
                    for written in entries.iter().map(|entry| model.write(card, *entry)) {
                        let next = &mut gained[states.number(written.card)];
                        *next = widened(*next, so_far, model.step.steps(written.points).0);
                    }
                }
            }
            stages.push(stage);
        }
        let mut ahead = Self { states, stages, places };
        for turns in (0..ahead.states.most_open()).rev() {
            context.check()?;
            let mut stage = std::mem::take(&mut ahead.stages[turns]);
            stage.par_iter_mut().with_min_len(256).for_each(|reached| {
                let onward = model
                    .extremes(reached.card.filling)
                    .map(|entry| ahead.after(reached.card, entry));
                reached.to_come = onward.fold(NO_SPAN, |span, (next, steps)| {
                    widened(span, ahead.stages[turns + 1][next].to_come, steps)
                });
            });
            ahead.stages[turns] = stage;
        }
        Ok(ahead)
    }

    /// The place in the next stage of the card that an entry makes, and the steps that it pays.
    #[inline]
    pub fn after(&self, card: NumberedCard, entry: usize) -> (usize, i64) {
        let model = &self.states.model;
        let written = model.write(card, entry);
        (self.places[self.states.number(written.card)] as usize, model.step.steps(written.points).0)
    }
}

fn cards(model: &CardGraph, filling: Filling) -> impl Iterator<Item = NumberedCard> {
    (0..model.bonus.sums(filling.filled.boxes).len()).map(move |sum| NumberedCard { filling, sum })
}
