//! Follows a way of playing from some card to the full one: how likely each entry is, and
//! each final score.

use std::ops::Range;

use itertools::Itertools;
use rayon::prelude::*;

use super::mean::CardPlay;
use super::states::CardStates;
use super::turn::CardTurn;
use crate::base::{Context, Result};
use crate::play::graph::{Filling, NumberedCard, Written};
use crate::play::solve::size::allocate;
use crate::play::state::Steps;

/// The distributions of two layers of states may hold this many chances, of 8 bytes each.
const MOST_CHANCES: usize = 100_000_000;
/// The turns of so many fillings are solved side by side, and then added up in order.
const FILLINGS_AT_ONCE: usize = 256;

pub(crate) struct Forecast {
    pub mean: f64,
    /// The mean of the square of the final score.
    pub mean_square: f64,
    /// The chance of each of the model's entries.
    pub entries: Vec<f64>,
    pub bonus: f64,
    /// The chance that some repeat is paid, and the mean number of those.
    pub any_repeat: f64,
    pub repeats: f64,
    /// The chance of each final score, lowest first, if it was wanted and not too large.
    pub distribution: Option<Vec<(i64, f64)>>,
}

/// The games that come to one state.
#[derive(Clone, Default)]
struct Arrivals {
    chance: f64,
    /// The part of that in which no repeat was paid yet.
    without_repeat: f64,
    /// The sum of their scores, each times its chance.
    points: f64,
    /// The chance of each score from `lowest` on, in steps.
    scores: Vec<f64>,
    lowest: i64,
    /// The scores that it has or is about to get.
    reserved: Option<Range<i64>>,
}

/// An entry that leads from one state to another, and its chance in the first.
struct Transition {
    from: usize,
    entry: usize,
    chance: f64,
    written: Written,
    to: usize,
    pays_repeat: bool,
}

impl Arrivals {
    /// Widens `reserved` for a call of [`Self::add_scores`], so that many need one allocation.
    fn reserve_scores(&mut self, other: &Self, steps: i64) {
        let start = other.lowest + steps;
        let end = start + other.scores.len() as i64;
        let so_far = self.reserved.take().unwrap_or(start..end);
        self.reserved = Some(so_far.start.min(start)..so_far.end.max(end));
    }

    /// Adds another's distribution, moved up by some steps. `room` counts down the chances that
    /// may still be stored, and nothing is added once there is none.
    fn add_scores(&mut self, other: &Self, steps: i64, chance: f64, room: &mut Option<usize>) {
        let Range { start, end } = self.reserved.clone().unwrap_or_default();
        let len = usize::try_from(end - start).unwrap_or(usize::MAX);
        *room = room.and_then(|room| room.checked_sub(len - self.scores.len()));
        if room.is_none() {
            return;
        }
        if len > self.scores.len() {
            let below = if self.scores.is_empty() { 0 } else { (self.lowest - start) as usize };
            let mut wider = vec![0.0; len];
            wider[below..][..self.scores.len()].copy_from_slice(&self.scores);
            (self.scores, self.lowest) = (wider, start);
        }
        let sums = self.scores[(other.lowest + steps - start) as usize..].iter_mut();
        sums.zip(&other.scores).for_each(|(sum, part)| *sum += chance * part);
    }
}

impl Forecast {
    /// `start` is a card with the points that it has.
    pub fn new(
        states: &CardStates,
        (play, start): (CardPlay, Written),
        with_distribution: bool,
        context: &Context,
    ) -> Result<Self> {
        let (model, step) = (&*states.model, states.model.step);
        let most_open = model.boxes.open(start.card.filling.filled).count();
        let mut forecast = Self {
            mean: start.points as f64,
            mean_square: (start.points as f64).powi(2),
            entries: vec![0.0; model.entries.len()],
            bonus: f64::from(start.wins_bonus),
            any_repeat: 0.0,
            repeats: 0.0,
            distribution: None,
        };
        let arrivals = |open| allocate(states.layer(open).1.len(), Arrivals::default(), context);
        let mut now = arrivals(most_open)?;
        now[states.number(start.card) - states.layer(most_open).1.start] = Arrivals {
            chance: 1.0,
            without_repeat: 1.0,
            points: forecast.mean,
            scores: vec![1.0],
            lowest: step.steps(start.points).0,
            reserved: None,
        };
        let mut room = with_distribution.then_some(MOST_CHANCES);
        context.begin("Following every game", states.len as u64);
        for open in (1..=most_open).rev() {
            let mut next = arrivals(open - 1)?;
            for fillings in states.layer(open).0.chunks(FILLINGS_AT_ONCE) {
                let turn = || CardTurn::new(model);
                let list = |turn: &mut CardTurn, filling: &Filling| {
                    list_transitions(states, (turn, play), *filling, &now, context)
                };
                let transitions: Vec<_> =
                    fillings.par_iter().map_init(turn, list).collect::<Result<_>>()?;
                let steps = |transition: &Transition| step.steps(transition.written.points).0;
                for transition in transitions.iter().flatten() {
                    let (from, to) = (&now[transition.from], &mut next[transition.to]);
                    forecast.add(transition, from, to);
                    to.reserve_scores(from, steps(transition));
                }
                for transition in transitions.iter().flatten() {
                    context.check()?;
                    let (from, to) = (&now[transition.from], &mut next[transition.to]);
                    to.add_scores(from, steps(transition), transition.chance, &mut room);
                }
            }
            room = room
                .map(|room| room + now.iter().map(|arrivals| arrivals.scores.len()).sum::<usize>());
            now = next;
        }
        let mut all = Arrivals::default();
        now.retain(|arrivals| arrivals.chance > 0.0);
        now.iter().for_each(|arrivals| all.reserve_scores(arrivals, 0));
        now.iter().for_each(|arrivals| all.add_scores(arrivals, 0, 1.0, &mut room));
        let scores = (all.lowest..).map(|steps| step.points(Steps(steps))).zip(all.scores);
        forecast.distribution = room.map(|_| scores.filter(|(_, chance)| *chance > 0.0).collect());
        Ok(forecast)
    }

    fn add(&mut self, transition: &Transition, from: &Arrivals, to: &mut Arrivals) {
        let (chance, points) = (from.chance * transition.chance, transition.written.points as f64);
        self.mean += chance * points;
        // (x + p)² = x² + 2 x p + p²
        self.mean_square += points * (2.0 * from.points * transition.chance + chance * points);
        self.entries[transition.entry] += chance;
        self.bonus += chance * f64::from(transition.written.wins_bonus);
        self.repeats += chance * f64::from(transition.pays_repeat);
        let without_repeat = from.without_repeat * transition.chance;
        *if transition.pays_repeat { &mut self.any_repeat } else { &mut to.without_repeat } +=
            without_repeat;
        to.chance += chance;
        to.points += from.points * transition.chance + chance * points;
    }
}

/// Every entry that is made with these boxes filled. States are counted from the start of their
/// layers.
fn list_transitions(
    states: &CardStates,
    (turn, play): (&mut CardTurn, CardPlay),
    filling: Filling,
    layer: &[Arrivals],
    context: &Context,
) -> Result<Vec<Transition>> {
    let (model, filled) = (&states.model, filling.filled);
    let open = model.boxes.open(filled).count();
    let [start, next_start] = [open, open - 1].map(|open| states.layer(open).1.start);
    let (first, sums) = (states.first(filling) - start, model.bonus.sums(filled.boxes).len());
    let reached = (0..sums).filter(|sum| layer[first + sum].chance > 0.0);
    let mut transitions = Vec::new();
    for (first_sum, together) in &reached.chunk_by(|sum| play.lane_of(*sum).0) {
        context.check()?;
        play.weigh(turn, filling, first_sum);
        turn.solve(filling)?;
        let together = together.collect_vec();
        let chances = turn.chances(together.iter().map(|sum| play.lane_of(*sum).1))?;
        for sum in together {
            let chances = chances.iter().map(|lanes| lanes.0[play.lane_of(sum).1]).enumerate();
            transitions.extend(chances.filter(|(_, chance)| *chance > 0.0).map(
                |(place, chance)| {
                    let written = model.write(NumberedCard { filling, sum }, place);
                    let to = states.number(written.card) - next_start;
                    let pays_repeat = model.boxes.repeat_points(filled, model.entries[place]) != 0;
                    Transition { from: first + sum, entry: place, chance, written, to, pays_repeat }
                },
            ));
        }
    }
    context.advance(sums as u64);
    Ok(transitions)
}
