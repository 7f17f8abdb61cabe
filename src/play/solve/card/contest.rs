//! The best chance on a card, where all that counts in the end is the *lead*: the asker's points, less
//! those of any opponent who plays to win too.
//!
//! ```text
//! W(mine, theirs, lead) = max E[W(mine with the entry, theirs, lead + points)]    if the asker moves
//! W(mine, theirs, lead) = min E[W(mine, theirs with the entry, lead − points)]    if the other does
//! ```
//!
//! Every turn fills a box, so one pass from the full cards back is exact. The kernel plays a turn for
//! 16 leads at once. A lead is left out if no game comes to it, or if no later points can matter.

use fearless_simd::dispatch;
use itertools::{Itertools, iproduct};
use rayon::prelude::*;

use super::ahead::{Ahead, Reached, Span};
use super::turn::CardTurn;
use crate::base::words::grouped;
use crate::base::{Context, Result};
use crate::play::graph::{Filling, NumberedCard};
use crate::play::solve::size::{Cached, Size, allocate};
use crate::play::solve::vector::{LEVEL, Vector};

const SMALLER: &str = "use fewer open boxes, or rounder scores";

/// Stands for the opponent's card where there is none.
const NOBODY: &[Reached] = &[Reached {
    card: NumberedCard { filling: Filling::EMPTY, sum: 0 },
    gained: [0, 0],
    to_come: [0, 0],
}];

/// A chance for each lead, in steps. It is 0 below those that are listed, and 1 above them.
#[derive(Clone, Copy)]
pub(super) struct ByLead<'a> {
    pub lowest: i64,
    pub chances: &'a [f64],
}

pub(super) struct Contest {
    /// The asker, who moves first.
    pub mine: Ahead,
    pub theirs: Option<Ahead>,
    /// What each last lead is worth, as in [`ByLead`].
    pub worths: (i64, Vec<f64>),
    /// The first leads to solve for.
    pub leads: Span,
}

/// The chances after some number of turns, by the asker's card and then by the other's.
#[derive(Default)]
pub(super) struct Layer {
    /// For each pair, its lowest lead and where its chances end.
    rows: Vec<(i64, usize)>,
    chances: Vec<f64>,
}

impl ByLead<'_> {
    #[inline(always)]
    pub fn at(self, lead: i64) -> f64 {
        match usize::try_from(lead - self.lowest) {
            Ok(place) => self.chances.get(place).copied().unwrap_or(1.0),
            Err(_) => f64::from(lead > self.lowest),
        }
    }

    #[inline(always)]
    fn eight_from(self, lead: i64) -> Vector {
        let (place, len) = (lead - self.lowest, self.chances.len() as i64);
        if place >= len || place <= -(Vector::LANES as i64) {
            return Vector([f64::from(place >= 0); Vector::LANES]);
        }
        let whole =
            usize::try_from(place).ok().and_then(|place| self.chances[place..].first_chunk());
        whole.map_or_else(
            || Vector::from_fn(|lane| self.at(lead + lane as i64)),
            |whole| Vector(*whole),
        )
    }
}

impl Layer {
    #[inline]
    pub fn row(&self, pair: usize) -> ByLead<'_> {
        let (start, (lowest, end)) =
            (pair.checked_sub(1).map_or(0, |before| self.rows[before].1), self.rows[pair]);
        ByLead { lowest, chances: &self.chances[start..end] }
    }

    fn len(&self) -> usize {
        self.rows.last().map_or(0, |(_, end)| *end)
    }
}

impl Contest {
    fn turns(&self) -> usize {
        [Some(&self.mine), self.theirs.as_ref()]
            .iter()
            .flatten()
            .map(|side| side.stages.len() - 1)
            .sum()
    }

    /// The cards that each side can have after so many turns.
    fn cards(&self, turns: usize) -> [&[Reached]; 2] {
        match &self.theirs {
            Some(theirs) => [&self.mine.stages[turns.div_ceil(2)], &theirs.stages[turns / 2]],
            None => [&self.mine.stages[turns], NOBODY],
        }
    }

    /// For each pair of those, the lowest lead to solve for and how many there are.
    fn windows(&self, turns: usize) -> impl Iterator<Item = (i64, usize)> {
        let ([mine, theirs], (lowest, worths)) = (self.cards(turns), &self.worths);
        let highest = lowest + worths.len() as i64 - 1;
        iproduct!(mine, theirs).map(move |(mine, theirs)| {
            let reached =
                [0, 1].map(|end| self.leads[end] + mine.gained[end] - theirs.gained[1 - end]);
            let from = reached[0].max(lowest - mine.to_come[1] + theirs.to_come[0]);
            let to = reached[1].min(highest - mine.to_come[0] + theirs.to_come[1]);
            (from, usize::try_from((to + 1 - from).max(0)).unwrap_or(usize::MAX))
        })
    }

    /// What the pairs of cards take, before any lead is counted.
    pub fn least_size(&self) -> Size {
        let pairs =
            |turns| self.cards(turns).map(|cards| cards.len() as f64).iter().product::<f64>();
        let pairs: f64 = (0..=self.turns()).map(pairs).sum();
        Size { bytes: pairs * size_of::<(i64, usize)>() as f64, work: pairs * Vector::LANES as f64 }
    }

    /// Two layers are held at a time.
    pub fn size(&self) -> Size {
        let (mut size, mut before) = (Size::default(), 0.0);
        for turns in 0..=self.turns() {
            let (mut bytes, mut vectors) = (0.0, 0.0);
            for (_, len) in self.windows(turns) {
                bytes += len as f64 * size_of::<f64>() as f64 + size_of::<(i64, usize)>() as f64;
                vectors += len.div_ceil(Vector::LANES) as f64;
            }
            size.bytes = size.bytes.max(bytes + std::mem::replace(&mut before, bytes));
            if turns < self.turns() {
                size.work += vectors * Vector::LANES as f64 * self.mine.states.model.turn_work();
            }
        }
        size
    }

    /// The chances now, and after the asker's turn.
    pub fn solve(&self, context: &Context) -> Result<[Layer; 2]> {
        let cards = |side: &Ahead| grouped(side.stages.iter().map(Vec::len).sum::<usize>());
        let reason = match &self.theirs {
            Some(theirs) => format!(
                "{} cards can follow for one player and {} for the other, and each pair is solved at every lead",
                cards(&self.mine),
                cards(theirs)
            ),
            None => {
                format!("{} cards can follow, and each is solved at every score", cards(&self.mine))
            }
        };
        self.least_size().check(&reason, SMALLER, context)?;
        let size = self.size();
        size.check(&reason, SMALLER, context)?;

        let [mut now, mut next] = [0, 1].map(|turns| self.layer(turns));
        let firsts = [0, 1].map(|side| self.cards(0)[side][0].card);
        let worths = self.worths.1.iter().map(|worth| worth.to_bits()).collect_vec();
        let model =
            (&self.mine.states.model, firsts, self.turns(), self.leads, self.worths.0, worths);
        let is_sound = |chances: &[f64]| chances.iter().all(|chance| (0.0..=1.0).contains(chance));
        let cached = Cached { model, len: || now.len() + next.len(), is_sound };
        let solve = || {
            size.note_if_long(SMALLER, context);
            // On a worker, so that the steps from layer to layer need wake no outside thread.
            rayon::scope(|_| self.first_chances(context))
        };
        now.chances = size.load_or_solve(cached, solve, context)?;
        next.chances = now.chances.split_off(now.len());
        Ok([now, next])
    }

    /// It has no chances yet.
    fn layer(&self, turns: usize) -> Layer {
        let rows = self.windows(turns).scan(0, |end, (lowest, len)| {
            *end += len;
            Some((lowest, *end))
        });
        Layer { rows: rows.collect(), chances: Vec::new() }
    }

    /// Those of the first two layers, one after the other.
    fn first_chances(&self, context: &Context) -> Result<Vec<f64>> {
        let all = (0..self.turns()).flat_map(|turns| self.windows(turns));
        context.begin("Solving the card at every score", all.map(|(_, len)| len as u64).sum());
        let last = ByLead { lowest: self.worths.0, chances: &self.worths.1 };
        let leads = self.windows(self.turns()).flat_map(|(lowest, len)| (lowest..).take(len));
        let chances = leads.map(|lead| last.at(lead)).collect();
        let mut next = Layer { chances, ..self.layer(self.turns()) };
        for turns in (1..self.turns()).rev() {
            next = self.before(&next, turns, context)?;
        }
        Ok([self.before(&next, 0, context)?.chances, next.chances].concat())
    }

    fn before(&self, next: &Layer, turns: usize, context: &Context) -> Result<Layer> {
        let (mut layer, [mine, theirs]) = (self.layer(turns), self.cards(turns));
        let mut chances = allocate(layer.len(), 0.0, context)?;
        let (mut unsolved, mut start, mut rows) = (&mut chances[..], 0, Vec::new());
        for (pair, (lowest, end)) in layer.rows.iter().copied().enumerate() {
            let row = unsolved.split_off_mut(..end - std::mem::replace(&mut start, end));
            rows.extend(row.filter(|row| !row.is_empty()).map(|row| (pair, lowest, row)));
        }
        let (model, across) = (&*self.mine.states.model, self.cards(turns + 1)[1].len());
        // The other player wants the least, which is the most of the opposite.
        let other = self.theirs.as_ref().filter(|_| turns % 2 == 1);
        let sign = if other.is_some() { -1.0 } else { 1.0 };
        let solve = |(turn, onward): &mut (CardTurn, Vec<_>),
                     (pair, lowest, row): (usize, i64, &mut [f64])| {
            let (my_place, their_place) = (pair / theirs.len(), pair % theirs.len());
            let card = if other.is_some() { theirs[their_place].card } else { mine[my_place].card };
            onward.clear();
            onward.extend(model.made(card.filling).map(|entry| {
                let (place, steps) = other.unwrap_or(&self.mine).after(card, entry);
                match other {
                    Some(_) => (entry, next.row(my_place * across + place), -steps),
                    None => (entry, next.row(place * across + their_place), steps),
                }
            }));
            let weigh = |turn: &mut CardTurn, first: usize| {
                dispatch!(*LEVEL, simd => {
                    for (entry, after, steps) in onward.iter() {
                        let chances = ByLead::eight_from(*after, lowest + first as i64 + steps);
                        turn.worths[*entry].store(chances.load(simd) * sign);
                    }
                });
            };
            turn.solve_all(card.filling, row, weigh, context)?;
            row.iter_mut().for_each(|best| *best = (sign * *best).clamp(0.0, 1.0));
            context.advance(row.len() as u64);
            Ok(())
        };
        let scratch = || (CardTurn::for_the_worth(model), Vec::new());
        rows.into_par_iter().with_min_len(16).try_for_each_init(scratch, solve)?;
        layer.chances = chances;
        Ok(layer)
    }
}
