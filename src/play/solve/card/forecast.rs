//! Follows a way of playing from some card to the full one: how likely each entry is, and
//! each final score.

use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::mean::CardPlay;
use super::scores::{Move, Scores};
use super::states::CardStates;
use super::turn::CardTurn;
use crate::base::{Context, Result};
use crate::play::graph::{CardGraph, Filling, Written};
use crate::play::state::Steps;

/// The distributions of two layers of states may hold this many chances, of 8 bytes each.
const MOST_CHANCES: usize = 100_000_000;
/// So many fillings are a piece of work. Their figures are added up in order, on any number of threads.
const FILLINGS_AT_ONCE: usize = 8;

#[derive(Default)]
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
#[derive(Clone, Copy, Default)]
struct Arrivals {
    chance: f64,
    /// The part of that in which no repeat was paid yet.
    without_repeat: f64,
    /// The sum of their scores, each times its chance.
    points: f64,
}

/// The games that come to some filled boxes, by their sum towards the bonus.
struct Reached {
    filling: Filling,
    arrivals: Vec<Arrivals>,
    /// `None` if they are not followed.
    scores: Option<Scores>,
}

/// The entries that those games make next, by their places, and each one's chance at each sum.
struct Departures {
    entries: Vec<usize>,
    chances: Vec<f64>,
}

/// The games of one filling that make one entry, with its chance at each sum.
type Inflow<'a> = (&'a Reached, usize, &'a [f64]);

impl Forecast {
    /// `start` is a card with the points that it has.
    pub fn new(
        states: &CardStates,
        (play, start): (CardPlay, Written),
        with_distribution: bool,
        context: &Context,
    ) -> Result<Self> {
        let (model, filling) = (&*states.model, start.card.filling);
        let mut forecast = Self {
            mean: start.points as f64,
            mean_square: (start.points as f64).powi(2),
            bonus: f64::from(start.wins_bonus),
            ..Self::blank(model)
        };
        let mut arrivals = vec![Arrivals::default(); model.bonus.sums(filling.filled.boxes).len()];
        arrivals[start.card.sum] =
            Arrivals { chance: 1.0, without_repeat: 1.0, points: forecast.mean };
        let sure = || Scores::sure(arrivals.len(), model.step.steps(start.points).0);
        let mut now = vec![Reached { filling, scores: with_distribution.then(sure), arrivals }];
        context.begin("Following every game", states.len as u64);
        // On a worker, so that the steps from layer to layer need wake no outside thread.
        rayon::scope(|_| {
            for _ in model.boxes.open(filling.filled) {
                now = forecast.play_a_turn((model, play), &now, context)?;
            }
            Result::Ok(())
        })?;
        forecast.distribution = final_scores(model, &now);
        Ok(forecast)
    }

    fn blank(model: &CardGraph) -> Self {
        Self { entries: vec![0.0; model.entries.len()], ..Self::default() }
    }

    /// Adds the figures of the turn that follows some cards, and gives the cards that it leads to.
    fn play_a_turn(
        &mut self,
        (model, play): (&CardGraph, CardPlay),
        now: &[Reached],
        context: &Context,
    ) -> Result<Vec<Reached>> {
        let depart = |turn: &mut CardTurn, from| Departures::new((turn, play), from, context);
        let departures: Vec<_> =
            now.par_iter().map_init(|| CardTurn::new(model), depart).collect::<Result<_>>()?;
        let stored: Option<usize> = now.iter().map(|from| Some(from.scores.as_ref()?.len())).sum();
        let stored = stored.map(AtomicUsize::new);
        let arrive = |fillings: &[(Filling, Vec<Inflow>)]| {
            let (mut part, mut moves) = (Self::blank(model), Vec::new());
            let reach = |(filling, inflows): &(Filling, Vec<_>)| {
                context.check()?;
                Ok(part.arrive(model, (*filling, inflows), &mut moves, stored.as_ref()))
            };
            let next = fillings.iter().map(reach).collect::<Result<Vec<_>>>()?;
            Ok((part, next))
        };
        let inflows = inflows_by_filling(model, now, &departures);
        let parts: Vec<_> =
            inflows.par_chunks(FILLINGS_AT_ONCE).map(arrive).collect::<Result<_>>()?;
        parts.iter().for_each(|(part, _)| self.add(part));
        Ok(parts.into_iter().flat_map(|(_, next)| next).collect())
    }

    /// Adds the figures of the games that come to one filling. `moves` is only room to work in, and
    /// `stored` counts the chances of scores that are held, if they are followed.
    fn arrive<'a>(
        &mut self,
        model: &CardGraph,
        (filling, inflows): (Filling, &[Inflow<'a>]),
        moves: &mut Vec<Vec<Move<'a>>>,
        stored: Option<&AtomicUsize>,
    ) -> Reached {
        let sums = model.bonus.sums(filling.filled.boxes).len();
        let mut arrivals = vec![Arrivals::default(); sums];
        moves.iter_mut().for_each(Vec::clear);
        moves.resize(moves.len().max(sums), Vec::new());
        for inflow in inflows {
            self.add_inflow(model, *inflow, &mut arrivals, moves);
        }
        let scores = stored.and_then(|stored| {
            let total_with = |more| stored.fetch_add(more, Ordering::Relaxed) + more;
            Scores::after(&moves[..sums], |more| {
                more <= MOST_CHANCES && total_with(more) <= MOST_CHANCES
            })
        });
        Reached { filling, arrivals, scores }
    }

    #[inline]
    fn add_inflow<'a>(
        &mut self,
        model: &CardGraph,
        (source, entry, chances): Inflow<'a>,
        arrivals: &mut [Arrivals],
        moves: &mut [Vec<Move<'a>>],
    ) {
        let write = model.writer(source.filling, entry);
        let pays_repeat =
            model.boxes.repeat_points(source.filling.filled, model.entries[entry]) != 0;
        // Dividing is slow, so it is done once for the entry and once for the bonus.
        let (_, points, _) = model.effect(source.filling.filled, entry);
        let [steps, bonus_steps] =
            [points, model.bonus.points].map(|points| model.step.steps(points).0);
        let (mut all, mut mean, mut mean_square, mut bonus, mut first_repeat) =
            (0.0, 0.0, 0.0, 0.0, 0.0);
        for (sum, (from, &share)) in source.arrivals.iter().zip(chances).enumerate() {
            if share <= 0.0 {
                continue;
            }
            let Written { card, points, wins_bonus } = write(sum);
            let (chance, points, to) =
                (from.chance * share, points as f64, &mut arrivals[card.sum]);
            all += chance;
            mean += chance * points;
            // (x + p)² = x² + 2 x p + p²
            mean_square += points * (2.0 * from.points * share + chance * points);
            bonus += chance * f64::from(wins_bonus);
            *if pays_repeat { &mut first_repeat } else { &mut to.without_repeat } +=
                from.without_repeat * share;
            to.chance += chance;
            to.points += from.points * share + chance * points;
            if let Some(scores) = &source.scores {
                let steps = steps + bonus_steps * i64::from(wins_bonus);
                moves[card.sum].push(scores.moved(sum, steps, share));
            }
        }
        self.entries[entry] += all;
        self.repeats += all * f64::from(pays_repeat);
        self.mean += mean;
        self.mean_square += mean_square;
        self.bonus += bonus;
        self.any_repeat += first_repeat;
    }

    fn add(&mut self, part: &Self) {
        self.mean += part.mean;
        self.mean_square += part.mean_square;
        self.bonus += part.bonus;
        self.any_repeat += part.any_repeat;
        self.repeats += part.repeats;
        self.entries.iter_mut().zip(&part.entries).for_each(|(sum, chance)| *sum += chance);
    }
}

impl Departures {
    fn new(
        (turn, play): (&mut CardTurn, CardPlay),
        from: &Reached,
        context: &Context,
    ) -> Result<Self> {
        let (filling, sums) = (from.filling, from.arrivals.len());
        let entries = turn.model.made(filling).collect_vec();
        let mut chances = vec![0.0; entries.len() * sums];
        let reached = from.arrivals.iter().positions(|arrivals| arrivals.chance > 0.0);
        for (first_sum, together) in &reached.chunk_by(|sum| play.lane_of(*sum).0) {
            context.check()?;
            play.weigh(turn, filling, first_sum);
            turn.solve(filling)?;
            let together = together.map(|sum| (sum, play.lane_of(sum).1)).collect_vec();
            let by_entry = turn.chances(together.iter().map(|(_, lane)| *lane))?;
            for (entry, chances) in entries.iter().zip(chances.chunks_mut(sums)) {
                together.iter().for_each(|&(sum, lane)| chances[sum] = by_entry[*entry].0[lane]);
            }
        }
        context.advance(sums as u64);
        Ok(Self { entries, chances })
    }
}

/// Each filling that some departures lead to, in order, with the games that flow into it.
fn inflows_by_filling<'a>(
    model: &CardGraph,
    now: &'a [Reached],
    departures: &'a [Departures],
) -> Vec<(Filling, Vec<Inflow<'a>>)> {
    let mut by_filling = FxHashMap::<_, Vec<_>>::default();
    for (from, Departures { entries, chances }) in now.iter().zip(departures) {
        let inflows = entries.iter().zip(chances.chunks(from.arrivals.len()));
        let next = |(entry, _): &(&usize, _)| model.effect(from.filling.filled, **entry).0;
        for (filling, inflows) in &inflows.chunk_by(next) {
            let inflows = inflows.map(|(entry, chances)| (from, *entry, chances));
            by_filling.entry(filling).or_default().extend(inflows);
        }
    }
    by_filling.into_iter().sorted_unstable_by_key(|(filling, _)| *filling).collect()
}

/// The chance of each score on the full cards, if they were followed and do not lie too far apart.
fn final_scores(model: &CardGraph, full: &[Reached]) -> Option<Vec<(i64, f64)>> {
    let mut moves = Vec::new();
    for reached in full {
        let scores = reached.scores.as_ref()?;
        let sums = reached.arrivals.iter().positions(|arrivals| arrivals.chance > 0.0);
        moves.extend(sums.map(|sum| scores.moved(sum, 0, 1.0)));
    }
    let all = Scores::after(&[moves], |len| len <= MOST_CHANCES)?;
    let scores = all.of(0).filter(|(_, chance)| *chance > 0.0);
    Some(scores.map(|(steps, chance)| (model.step.points(Steps(steps)), chance)).collect())
}
