//! Which dice are still in hand. Dice with the same weights are not told apart.

use itertools::Itertools;

use crate::dice::{Die, Hand};
use crate::words::tallied;

/// The number of the whole hand. It is also what is left when every die has been kept.
pub(crate) const WHOLE: usize = 0;

/// Identical dice.
#[derive(Clone)]
pub(crate) struct Kind {
    pub die: Die,
    /// Their places in the rule file, from 0.
    pub places: Vec<usize>,
    /// What one of them adds to the number of a hand.
    pub stride: usize,
}

/// Numbers every part of the hand: a digit for each kind of die, modulo the whole hand's number.
#[derive(Clone)]
pub(crate) struct Hands {
    pub kinds: Vec<Kind>,
    pub count: usize,
    /// Of each die, by its place.
    names: Vec<String>,
}

impl Hands {
    pub fn new(hand: &Hand) -> Self {
        let mut kinds: Vec<Kind> = Vec::new();
        for (place, die) in hand.dice.iter().enumerate() {
            match kinds.iter_mut().find(|kind| kind.die.weights() == die.weights()) {
                Some(kind) => kind.places.push(place),
                None => kinds.push(Kind { die: die.clone(), places: vec![place], stride: 0 }),
            }
        }
        let mut stride = 1;
        for kind in &mut kinds {
            kind.stride = stride;
            stride *= kind.places.len() + 1;
        }
        Self {
            kinds,
            count: stride - 1,
            names: hand.dice.iter().map(|die| die.name.clone()).collect(),
        }
    }

    pub fn are_alike(&self) -> bool {
        self.kinds.len() == 1
    }

    /// The sum of the strides of a hand's dice.
    pub fn strides(&self, hand: usize) -> usize {
        if hand == WHOLE { self.count } else { hand }
    }

    /// Each die of a hand: its kind, and how many of that kind come before it.
    pub fn dice(&self, hand: usize) -> impl Iterator<Item = (&Kind, usize)> {
        let strides = self.strides(hand);
        self.kinds.iter().flat_map(move |kind| {
            (0..strides / kind.stride % (kind.places.len() + 1)).map(move |before| (kind, before))
        })
    }

    pub fn size(&self, hand: usize) -> usize {
        self.dice(hand).count()
    }

    /// The places of a hand's dice in the rule file, from 1: "1,4,6".
    pub fn places(&self, hand: usize) -> String {
        self.each_place(hand).map(|place| place + 1).join(",")
    }

    /// The names of a hand's dice: "2 × Loaded die, fair die".
    pub fn names(&self, hand: usize) -> String {
        tallied(self.each_place(hand).map(|place| self.names[place].as_str()))
    }

    fn each_place(&self, hand: usize) -> impl Iterator<Item = usize> {
        self.dice(hand).map(|(kind, before)| kind.places[before]).sorted()
    }

    /// Every hand, fewest dice first.
    pub fn by_size(&self) -> Vec<usize> {
        (0..self.count).sorted_by_key(|hand| (self.size(*hand), *hand)).collect()
    }

    /// For each hand a number below 1, higher with more dice: the tie-break of "keep the most".
    pub fn preferences(&self) -> Vec<f64> {
        let mut preferences = vec![0.0; self.count];
        for (rank, hand) in self.by_size().into_iter().enumerate() {
            preferences[hand] = rank as f64 / self.count as f64;
        }
        preferences
    }
}
