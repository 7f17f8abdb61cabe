//! Numbers every set of dice that can lie on the table in a turn of re-rolls.
//!
//! Dice of one kind are not told apart. A set's number has a digit for each kind, which is the
//! rank of a multiset of *symbols*. A symbol is a face or, where held dice stay, a face together
//! with whether the die was held.

use crate::dice::{Die, Face, Fraction, Multisets};
use crate::play::state::{Hands, Kind};
use crate::rules::Rules;

/// Some of the hand's dice, each with its face.
pub(crate) type Set = u32;

/// One die of a [`Set`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct ShownDie {
    pub kind: usize,
    pub face: Face,
    /// It was held before, and must stay.
    pub stays: bool,
}

/// The multisets of up to so many dice of one kind, smallest first.
pub(crate) struct KindSets {
    pub die: Die,
    /// The places of these dice in the rule file, from 0.
    pub places: Vec<usize>,
    /// Of each of the die's faces.
    pub chances: Vec<f64>,
    /// The faces just thrown come first, and then any that stay.
    symbols: usize,
    stride: u32,
    multisets: Vec<Multiset>,
    /// For each multiset that has room for a die, the one with each symbol more.
    larger: Vec<u32>,
}

/// A smaller multiset, and a symbol that is no lower than any of its own.
#[derive(Clone, Copy, Default)]
struct Multiset {
    rest: u32,
    highest: u16,
    size: u8,
}

pub(crate) struct Sets {
    pub kinds: Vec<KindSets>,
    pub len: usize,
}

impl KindSets {
    fn new(die: Die, places: Vec<usize>, symbols: usize, stride: u32) -> Self {
        let (mut multisets, mut larger) = (vec![Multiset::default()], Vec::<u32>::new());
        let mut first = 0;
        for size in 1..=places.len() as u8 {
            let level = first..multisets.len();
            first = level.end;
            for rank in level {
                let Multiset { rest, highest, .. } = multisets[rank];
                // A lower symbol joins the rest first, which gives a multiset of a lower rank.
                for symbol in 0..usize::from(highest) {
                    let lower = larger[rest as usize * symbols + symbol] as usize;
                    larger.push(larger[lower * symbols + usize::from(highest)]);
                }
                for highest in highest..symbols as u16 {
                    larger.push(multisets.len() as u32);
                    multisets.push(Multiset { rest: rank as u32, highest, size });
                }
            }
        }
        let chance = |(_, weight): &(Face, u128)| Fraction::new(*weight, die.total()).to_f64();
        let chances = die.weights().iter().map(chance).collect();
        Self { die, places, chances, symbols, stride, multisets, larger }
    }

    #[inline]
    fn digit(&self, set: Set) -> u32 {
        let count = self.multisets.len() as u32;
        // Dice that are all alike need no division.
        if self.stride == 1 && set < count { set } else { set / self.stride % count }
    }

    #[inline]
    fn size(&self, set: Set) -> usize {
        self.multisets[self.digit(set) as usize].size.into()
    }

    /// The set with one die more, for each symbol. It must have room for one.
    #[inline]
    fn larger(&self, set: Set) -> impl Iterator<Item = Set> {
        let digit = self.digit(set);
        let larger = &self.larger[digit as usize * self.symbols..][..self.symbols];
        larger.iter().map(move |larger| set + (larger - digit) * self.stride)
    }

    /// The same for each face that a throw can show.
    #[inline]
    pub fn after_throw(&self, set: Set) -> impl Iterator<Item = Set> {
        self.larger(set).take(self.chances.len())
    }

    /// One of those, by the place of the face.
    #[inline]
    pub fn with_face(&self, set: Set, face: usize) -> Set {
        let digit = self.digit(set);
        set + (self.larger[digit as usize * self.symbols + face] - digit) * self.stride
    }

    #[inline]
    pub fn has_room(&self, set: Set) -> bool {
        self.size(set) < self.places.len()
    }
}

impl Sets {
    fn kinds(rules: &Rules, stays: bool) -> impl Iterator<Item = (Die, Vec<usize>, usize)> {
        Hands::new(rules).kinds.into_iter().map(move |Kind { die, places, .. }| {
            let symbols = die.weights().len() * if stays { 2 } else { 1 };
            (die, places, symbols)
        })
    }

    /// How many there would be, saturating.
    pub fn count(rules: &Rules, stays: bool) -> u128 {
        let kinds = Self::kinds(rules, stays);
        let each = kinds.map(|(_, places, symbols)| Multisets::count(symbols, places.len()));
        each.fold(1, u128::saturating_mul)
    }

    /// Their [`Self::count`] must be within its limit.
    pub fn new(rules: &Rules, stays: bool) -> Self {
        let mut sets = Self { kinds: Vec::new(), len: 1 };
        for (die, places, symbols) in Self::kinds(rules, stays) {
            let kind = KindSets::new(die, places, symbols, sets.len as u32);
            sets.len *= kind.multisets.len();
            sets.kinds.push(kind);
        }
        sets
    }

    pub fn all(&self) -> std::ops::Range<Set> {
        0..self.len as Set
    }

    #[inline]
    pub fn size(&self, set: Set) -> usize {
        self.kinds.iter().map(|kind| kind.size(set)).sum()
    }

    /// The kind of the die that is thrown next, unless the set is the whole hand.
    #[inline]
    pub fn next_kind(&self, set: Set) -> Option<usize> {
        self.kinds.iter().position(|kind| kind.has_room(set))
    }

    /// Kind after kind, and in each from the last symbol to the first.
    pub fn dice(&self, set: Set) -> impl Iterator<Item = ShownDie> + Clone {
        self.kinds.iter().enumerate().flat_map(move |(kind, sets)| {
            let (at, faces) = (|rank: u32| sets.multisets[rank as usize], sets.die.weights());
            let chain = std::iter::successors(Some(at(sets.digit(set))), move |multiset| {
                Some(at(multiset.rest))
            });
            chain.take_while(|multiset| multiset.size > 0).map(move |multiset| {
                let symbol = usize::from(multiset.highest);
                let stays = symbol >= faces.len();
                ShownDie {
                    kind,
                    face: faces[symbol - if stays { faces.len() } else { 0 }].0,
                    stays,
                }
            })
        })
    }

    /// The set of these dice, if the hand has them and they can show their faces.
    pub fn of(&self, dice: impl IntoIterator<Item = ShownDie>) -> Option<Set> {
        dice.into_iter().try_fold(0, |set, die| {
            let kind = Some(&self.kinds[die.kind]).filter(|kind| kind.has_room(set))?;
            let face = kind.die.weights().iter().position(|(face, _)| *face == die.face)?;
            kind.larger(set).nth(face + if die.stays { kind.chances.len() } else { 0 })
        })
    }
}
