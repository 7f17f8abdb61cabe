//! The positions of a turn: which dice are still in hand.

use std::ops::{Index, IndexMut};

use itertools::Itertools;

use crate::dice::{Die, Hand};
use crate::words::tallied;

/// All that the next throw depends on. [`Positions`] says what its number stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Position(u32);

impl Position {
    /// The whole hand. A turn starts here, and hot dice lead back here.
    pub const WHOLE: Self = Self(0);
    /// Marks a turn that is over, where an `Option` would take more room.
    pub const NONE: Self = Self(u32::MAX);

    /// The position of the dice whose strides have this sum.
    #[inline]
    pub(super) fn of_strides(strides: u32) -> Self {
        Self(strides)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Something for each position.
#[derive(Clone, Hash)]
pub(crate) struct ByPosition<T>(Vec<T>);

impl<T> ByPosition<T> {
    pub fn iter(&self) -> std::slice::Iter<'_, T> {
        self.0.iter()
    }
}

impl<T> Index<Position> for ByPosition<T> {
    type Output = T;

    #[inline]
    fn index(&self, position: Position) -> &T {
        &self.0[position.index()]
    }
}

impl<T> IndexMut<Position> for ByPosition<T> {
    #[inline]
    fn index_mut(&mut self, position: Position) -> &mut T {
        &mut self.0[position.index()]
    }
}

impl<T> From<Vec<T>> for ByPosition<T> {
    fn from(items: Vec<T>) -> Self {
        Self(items)
    }
}

/// Dice with the same weights, which are not told apart.
#[derive(Clone)]
pub(crate) struct Kind {
    pub die: Die,
    /// Their places in the rule file, from 0.
    pub places: Vec<usize>,
    /// What one of them adds to the number of a position.
    pub stride: u32,
}

/// Numbers every part of the hand. A number has a digit for each kind of die, which counts those
/// in hand, but the whole hand takes the number of the empty one.
#[derive(Clone)]
pub(crate) struct Positions {
    pub kinds: Vec<Kind>,
    count: u32,
    /// Of each die, by its place.
    names: Vec<String>,
}

impl Positions {
    /// The numbers saturate for hands that are far past the limit on keeps.
    pub fn new(hand: &Hand) -> Self {
        let mut kinds: Vec<Kind> = Vec::new();
        for (place, die) in hand.dice.iter().enumerate() {
            match kinds.iter_mut().find(|kind| kind.die.weights() == die.weights()) {
                Some(kind) => kind.places.push(place),
                None => kinds.push(Kind { die: die.clone(), places: vec![place], stride: 0 }),
            }
        }
        let mut stride = 1_u32;
        for kind in &mut kinds {
            kind.stride = stride;
            stride = stride.saturating_mul(kind.places.len() as u32 + 1);
        }
        let names = hand.dice.iter().map(|die| die.name.clone()).collect();
        Self { kinds, count: stride - 1, names }
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.count as usize
    }

    /// Every position, by number.
    pub fn all(&self) -> impl Iterator<Item = Position> + Clone + use<> {
        (0..self.count).map(Position)
    }

    /// Every position, fewest dice first. But for hot dice, a choice leads to an earlier one.
    pub fn by_size(&self) -> Vec<Position> {
        self.all().sorted_by_cached_key(|position| self.size(*position)).collect()
    }

    pub fn map<T>(&self, value: impl FnMut(Position) -> T) -> ByPosition<T> {
        ByPosition(self.all().map(value).collect())
    }

    pub fn are_alike(&self) -> bool {
        self.kinds.len() == 1
    }

    /// Each die in hand: its kind, and how many of that kind come before it.
    pub fn dice(&self, position: Position) -> impl Iterator<Item = (&Kind, usize)> {
        let strides = if position == Position::WHOLE { self.count } else { position.0 };
        self.kinds.iter().flat_map(move |kind| {
            let in_hand = (strides / kind.stride) as usize % (kind.places.len() + 1);
            (0..in_hand).map(move |before| (kind, before))
        })
    }

    /// The number of dice in hand.
    pub fn size(&self, position: Position) -> usize {
        self.dice(position).count()
    }

    /// The places in the rule file of the dice in hand, from 1: "1,4,6".
    pub fn places(&self, position: Position) -> String {
        self.each_place(position).map(|place| place + 1).join(",")
    }

    /// The names of the dice in hand: "2 × Loaded die, fair die".
    pub fn names(&self, position: Position) -> String {
        tallied(self.each_place(position).map(|place| self.names[place].as_str()))
    }

    fn each_place(&self, position: Position) -> impl Iterator<Item = usize> {
        self.dice(position).map(|(kind, before)| kind.places[before]).sorted()
    }
}
