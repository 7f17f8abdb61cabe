//! One turn on a card, for up to eight cards that differ only in their sum towards the bonus.

use super::kernel::{follow_stops, weigh_stops};
use super::states::CardStates;
use crate::play::graph::{CardGraph, Sums};
use crate::play::solve::holds::TurnPass;
use crate::play::solve::vector::Vector;
use crate::play::state::{Entry, Filled, ties};

/// What a player takes an entry to be worth.
#[derive(Clone, Copy)]
pub(crate) enum CardPlay<'a> {
    /// Its points and what is still to come, which these means give by state.
    Best(&'a CardStates, &'a [f64]),
    /// Its points, with those of a repeat. That is the same for every sum.
    Greedy,
}

pub(crate) struct CardTurn<'a> {
    model: &'a CardGraph,
    play: CardPlay<'a>,
    pub pass: TurnPass,
    filled: Filled,
    /// Of each of the model's entries, if its box is open.
    worths: Vec<Vector>,
    /// What each adds to the sum towards the bonus.
    steps: Vec<i64>,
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
}

impl<'a> CardTurn<'a> {
    pub fn new(model: &'a CardGraph, play: CardPlay<'a>, pass: TurnPass) -> Self {
        Self {
            model,
            play,
            pass,
            filled: Filled::default(),
            worths: vec![Vector::ZERO; model.entries.len()],
            steps: model.entries.iter().map(|entry| model.towards_bonus(*entry)).collect(),
        }
    }

    /// Solves the turn for the sums from the place `first` on. Some box must be open.
    pub fn solve(&mut self, filled: Filled, first: usize) -> Vector {
        self.filled = filled;
        let sums = self.play.bonus_sums(filled.boxes);
        let sums = std::array::from_fn(|lane| sums.map_or(0, |sums| sums.sum(first + lane)));
        for of_box in self.model.boxes.open(filled) {
            self.weigh_entries(of_box, first, sums);
        }
        for (scoring, stops) in self.pass.stops.iter_mut().enumerate() {
            weigh_stops((self.model, filled, scoring), &self.worths, stops);
        }
        self.pass.solve()
    }

    /// What [`CardGraph::write`] comes to, for a box's entries and eight sums.
    #[inline]
    fn weigh_entries(&mut self, of_box: usize, first: usize, sums: [i64; Vector::LANES]) {
        let Self { model, filled, .. } = *self;
        let after = model
            .boxes
            .is_of_the_bonus(of_box)
            .then(|| self.play.bonus_sums(filled.boxes | 1 << of_box));
        let after = after.flatten().map(|sums| (sums, model.bonus.points as f64));
        let to_come = |next: Filled, steps: i64| {
            let CardPlay::Best(states, means) = self.play else { return Vector::ZERO };
            // Lanes past the last sum read other states, and nobody reads them.
            let means = &means[states.first(next)..];
            Vector::from_fn(|lane| match after {
                Some((after, bonus)) => {
                    let (place, wins_bonus) = after.place(sums[lane] + steps);
                    means[place] + if wins_bonus { bonus } else { 0.0 }
                }
                None => means.get(first + lane).copied().unwrap_or(0.0),
            })
        };
        // Most boxes leave the sum alone, and lead to the same states whatever they are given.
        let mut last = (filled, Vector::ZERO);
        for place in model.entries_of[of_box].clone() {
            let entry = model.entries[place];
            let next = model.boxes.fill(filled, entry);
            if next != last.0 || after.is_some() {
                last = (next, to_come(next, self.steps[place]));
            }
            let points = (entry.points + model.boxes.repeat_points(filled, entry)) as f64;
            self.worths[place] = Vector(last.1.0.map(|to_come| points + to_come));
        }
    }

    /// The entry that one lane makes of a roll, after so many re-rolls.
    #[inline(always)]
    pub fn best_entry(&self, lane: usize, rerolls: usize, roll: usize) -> Option<Entry> {
        let scoring = self.model.turn.scoring(rerolls);
        let least = ties::least_tied(self.pass.stops[scoring][roll].0[lane]);
        let mut places = self.model.entries_for(self.filled, scoring, roll);
        let best = places.find(|place| self.worths[*place as usize].0[lane] >= least)?;
        Some(self.model.entries[best as usize])
    }

    /// The chance of each of the model's entries, with the play of the last solve.
    pub fn chances(&mut self) -> Vec<Vector> {
        let mut chances = vec![Vector::ZERO; self.worths.len()];
        self.pass.find_ends();
        for (scoring, (stops, ends)) in self.pass.stops.iter().zip(self.pass.ends()).enumerate() {
            let card = (self.model, self.filled, scoring);
            follow_stops(card, (stops, ends), &self.worths, &mut chances);
        }
        chances
    }
}
