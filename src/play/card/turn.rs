//! One turn on a card, for up to eight cards that differ only in their sum towards the bonus.

use std::ops::Range;

use super::kernel::{follow_stops, weigh_stops};
use super::states::CardStates;
use crate::play::model::{CardModel, Entry, Filled, ties};
use crate::play::reroll::TurnPass;
use crate::play::vector::Vector;

/// What a player takes an entry to be worth.
#[derive(Clone, Copy)]
pub(crate) enum CardPlay<'a> {
    /// Its points and what is still to come, which these means give by state.
    Best(&'a CardStates, &'a [f64]),
    /// Its points, with those of a repeat. That is the same for every sum.
    Greedy,
}

pub(crate) struct CardTurn<'a> {
    model: &'a CardModel,
    play: CardPlay<'a>,
    pub pass: TurnPass,
    filled: Filled,
    open: usize,
    /// By scoring, as the model lists them.
    entries: Vec<Vec<u32>>,
    /// Of each of the model's entries, if its box is open.
    worths: Vec<Vector>,
    /// What each adds to the sum towards the bonus.
    steps: Vec<i64>,
}

impl CardPlay<'_> {
    /// The first of the sums that are solved together with this one, and its lane among them.
    pub fn lane_of(self, sum: usize) -> (usize, usize) {
        match self {
            Self::Best(..) => (sum - sum % Vector::LANES, sum % Vector::LANES),
            Self::Greedy => (0, 0),
        }
    }
}

impl<'a> CardTurn<'a> {
    pub fn new(model: &'a CardModel, play: CardPlay<'a>, pass: TurnPass) -> Self {
        Self {
            model,
            play,
            pass,
            filled: Filled::default(),
            open: 0,
            entries: vec![Vec::new(); model.turn.scorings],
            worths: vec![Vector::ZERO; model.entries.len()],
            steps: model.entries.iter().map(|entry| model.towards_bonus(*entry)).collect(),
        }
    }

    /// Solves the turn for the sums from the place `first` on. Some box must be open.
    pub fn solve(&mut self, filled: Filled, first: usize) -> Vector {
        if self.open == 0 || filled != self.filled {
            (self.filled, self.open) = (filled, self.model.open_boxes(filled).count());
            for (scoring, list) in self.entries.iter_mut().enumerate() {
                self.model.list_entries(filled, scoring, list);
            }
        }
        let sums = self.model.bonus.sums(filled.boxes);
        let sums = std::array::from_fn(|lane| sums.sum(first + lane));
        for of_box in self.model.open_boxes(filled) {
            self.weigh_entries(of_box, first, sums);
        }
        for (entries, stops) in self.entries.iter().zip(&mut self.pass.stops) {
            weigh_stops(entries, self.open, &self.worths, stops);
        }
        self.pass.solve()
    }

    /// What [`CardModel::write`] comes to, for a box's entries and eight sums.
    #[inline]
    fn weigh_entries(&mut self, of_box: usize, first: usize, sums: [i64; Vector::LANES]) {
        let Self { model, filled, .. } = *self;
        let after = model.bonus.sums(filled.boxes | 1 << of_box);
        let (moves_sum, bonus) = (model.bonus_boxes >> of_box & 1 == 1, model.bonus.points as f64);
        // Most boxes leave the sum alone, and lead to the same states whatever they are given.
        let mut last = None;
        for place in model.entries_of[of_box].clone() {
            let entry = model.entries[place];
            let (next, steps) = (model.fill(filled, entry), self.steps[place]);
            let to_come = match (self.play, last) {
                (CardPlay::Greedy, _) => Vector::ZERO,
                (_, Some((same, to_come))) if same == next && !moves_sum => to_come,
                (CardPlay::Best(states, means), _) => {
                    let means = &means[states.first(next)..][..after.len()];
                    Vector::from_fn(|lane| match moves_sum {
                        true => {
                            let (place, wins_bonus) = after.place(sums[lane] + steps);
                            means[place] + if wins_bonus { bonus } else { 0.0 }
                        }
                        false => means.get(first + lane).copied().unwrap_or(0.0),
                    })
                }
            };
            last = Some((next, to_come));
            let points = (entry.points + model.repeat_points(filled, entry)) as f64;
            self.worths[place] = Vector(to_come.0.map(|to_come| points + to_come));
        }
    }

    fn entries_of(&self, roll: usize) -> Range<usize> {
        roll * self.open..(roll + 1) * self.open
    }

    /// The entries that a roll may make after so many re-rolls, with their worths in one lane.
    /// Some may come more than once.
    pub fn options(
        &self,
        lane: usize,
        rerolls: usize,
        roll: usize,
    ) -> impl Iterator<Item = (Entry, f64)> {
        let places = &self.entries[self.model.turn.scoring(rerolls)][self.entries_of(roll)];
        let option = move |place: usize| (self.model.entries[place], self.worths[place].0[lane]);
        places.iter().map(move |place| option(*place as usize))
    }

    /// The one of those that the player makes.
    pub fn best_entry(&self, lane: usize, rerolls: usize, roll: usize) -> Option<Entry> {
        let least =
            ties::least_tied(self.pass.stops[self.model.turn.scoring(rerolls)][roll].0[lane]);
        self.options(lane, rerolls, roll).find(|(_, worth)| *worth >= least).map(|(entry, _)| entry)
    }

    /// The chance of each of the model's entries, with the play of the last solve.
    pub fn chances(&mut self) -> Vec<Vector> {
        let mut chances = vec![Vector::ZERO; self.worths.len()];
        self.pass.find_ends();
        let scorings = self.entries.iter().zip(&self.pass.stops).zip(self.pass.ends());
        for ((entries, stops), ends) in scorings {
            follow_stops((entries, self.open), (stops, ends), &self.worths, &mut chances);
        }
        chances
    }
}
