//! The positions of a turn: which dice are in hand, what is held, and whether a throw is due.

use std::ops::{Index, IndexMut};

use itertools::Itertools;

use super::held::HeldStates;
use crate::dice::Roll;
use crate::play::state::{Hands, Kind, Steps};

/// All that the next throw depends on. [`Positions`] says what its number stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Position(u32);

impl Position {
    /// The whole hand. A turn starts here, and hot dice lead back here.
    pub const WHOLE: Self = Self(0);

    /// The inverse of [`Self::index`].
    #[inline]
    pub fn of_index(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A total in a position: where a keep leads, and what a bank leaves under `piggyback`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Offer {
    pub total: Steps,
    pub position: Position,
}

/// Something for each position.
#[derive(Clone, Hash)]
pub(crate) struct ByPosition<T>(Vec<T>);

impl<T> ByPosition<T> {
    pub fn iter(&self) -> std::slice::Iter<'_, T> {
        self.0.iter()
    }

    pub fn iter_mut(&mut self) -> std::slice::IterMut<'_, T> {
        self.0.iter_mut()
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

/// What the number of a position stands for.
#[derive(Clone, Copy)]
struct Meaning {
    /// The dice in hand, as [`Hands`] numbers them, and how many they are.
    part: u32,
    size: usize,
    /// Its place among the [`HeldStates`] of that size, and the fewest dice held that lead there.
    state: u32,
    held: Roll,
    /// The keep that led here calls for another throw.
    is_forced: bool,
}

/// Numbers the positions. Those with nothing held and no throw due come first, under the numbers
/// of their dice. Under most rules there are no others.
#[derive(Clone)]
pub(crate) struct Positions {
    pub hands: Hands,
    meanings: Vec<Meaning>,
    /// By state, then by whether a throw is forced, then by the dice in hand.
    numbers: Vec<Position>,
}

impl Positions {
    pub(super) fn new(hands: Hands, states: &HeldStates) -> Self {
        let sizes = (0..hands.count).map(|part| hands.dice(part).count()).collect_vec();
        let (mut meanings, mut numbers) = (Vec::new(), Vec::new());
        for (state, is_forced) in (0..states.most()).cartesian_product([false, true]) {
            for (part, &size) in (0..).zip(&sizes) {
                let found = states
                    .get(size, state)
                    .filter(|_| !is_forced || states.forced.contains(&(size, state)));
                // Where there is no such position, the one of the layer before stands in.
                let before = numbers.len().checked_sub(sizes.len()).map(|below| numbers[below]);
                let own = Position(meanings.len() as u32);
                numbers.push(before.filter(|_| found.is_none()).unwrap_or(own));
                meanings.extend(found.map(|merged| Meaning {
                    part,
                    size,
                    state,
                    held: merged.held,
                    is_forced,
                }));
            }
        }
        Self { hands, meanings, numbers }
    }

    /// The position with the dice whose strides have this sum.
    #[inline]
    pub(super) fn find(&self, strides: u32, state: u32, is_forced: bool) -> Position {
        let layer = 2 * state as usize + usize::from(is_forced);
        self.numbers[layer * self.hands.count as usize + strides as usize]
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.meanings.len()
    }

    /// Every position, by number.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = Position> + Clone + use<> {
        (0..self.count() as u32).map(Position)
    }

    /// Every position, fewest dice first. But for hot dice, a choice leads to an earlier one.
    pub fn by_size(&self) -> Vec<Position> {
        self.all().sorted_by_key(|position| self.size(*position)).collect()
    }

    pub fn map<T>(&self, value: impl FnMut(Position) -> T) -> ByPosition<T> {
        ByPosition(self.all().map(value).collect())
    }

    pub fn are_alike(&self) -> bool {
        self.hands.are_alike()
    }

    /// Each die in hand: its kind, and how many of that kind come before it.
    pub fn dice(&self, position: Position) -> impl Iterator<Item = (&Kind, usize)> {
        self.hands.dice(self.meanings[position.index()].part)
    }

    /// How many pairs there are of a throw from here and a part of that throw.
    pub(super) fn count_keeps(&self, position: Position) -> u128 {
        self.hands.count_keeps(self.meanings[position.index()].part)
    }

    /// The number of dice in hand.
    #[inline]
    pub fn size(&self, position: Position) -> usize {
        self.meanings[position.index()].size
    }

    /// Whether all the dice are in hand, as they are after hot dice.
    pub fn is_whole(&self, position: Position) -> bool {
        self.meanings[position.index()].part == Hands::WHOLE
    }

    #[inline]
    pub(super) fn state(&self, position: Position) -> u32 {
        self.meanings[position.index()].state
    }

    /// The fewest dice that, set aside, lead here. It is `None` where that is no dice at all.
    pub fn held(&self, position: Position) -> Option<Roll> {
        Some(self.meanings[position.index()].held).filter(|held| !held.is_empty())
    }

    /// Whether the last keep calls for another throw.
    pub fn is_forced(&self, position: Position) -> bool {
        self.meanings[position.index()].is_forced
    }

    /// The places in the rule file of the dice in hand, from 1: "1,4,6".
    pub fn places(&self, position: Position) -> String {
        self.hands.places(self.meanings[position.index()].part)
    }

    /// The names of the dice in hand: "2 × Loaded die, fair die".
    pub fn names(&self, position: Position) -> String {
        self.hands.names(self.meanings[position.index()].part)
    }
}
