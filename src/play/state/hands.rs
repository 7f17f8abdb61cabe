//! The parts of a hand: which dice can be left to throw.

use std::hash::{Hash, Hasher};

use itertools::Itertools;

use crate::base::words::tallied;
use crate::dice::{Die, Face, Multisets};
use crate::rules::Rules;

/// Dice that are not told apart.
#[derive(Clone)]
pub(crate) struct Kind {
    pub die: Die,
    /// Their places in the rule file, from 0.
    pub places: Vec<usize>,
    /// What one of them adds to the number of a part.
    pub stride: u32,
}

/// Numbers every part of the hand. A number has a digit for each kind of die, which counts those
/// in hand, but the whole hand takes 0, the number of the empty one.
#[derive(Clone)]
pub(crate) struct Hands {
    pub kinds: Vec<Kind>,
    pub count: u32,
    /// The kind of the dice that a trigger adds, if one does.
    pub fair: usize,
    /// Of each die, by its place.
    names: Vec<String>,
}

/// A die in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TableDie {
    /// The place of its kind among those of the hand.
    pub kind: usize,
    /// It was held before, and may not be thrown again.
    pub stays: bool,
    /// It has none until it is thrown.
    pub face: Option<Face>,
    /// Its place in the rule file, from 0.
    pub place: usize,
}

impl TableDie {
    /// That of a die which a trigger has added to the hand.
    pub const NO_PLACE: usize = usize::MAX - 1;

    pub fn is_locked_by(&self, lock: &[Face]) -> bool {
        self.face.is_some_and(|face| lock.contains(&face))
    }

    /// One more die to throw.
    pub fn more_of(kind: usize) -> Self {
        Self { kind, stays: false, face: None, place: Self::NO_PLACE }
    }
}

/// One word for each, as a turn is explored by hashing millions of dice.
impl Hash for TableDie {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let face = self.face.map_or(0, |face| face.pips().unwrap_or(u8::MAX));
        state.write_u32(u32::from_le_bytes([
            self.kind as u8,
            self.stays.into(),
            face,
            self.place as u8,
        ]));
    }
}

impl Kind {
    /// Each roll of so many of these dice, with its chance, which is multinomial.
    pub fn rolls(&self, count: usize) -> Vec<(Vec<Face>, f64)> {
        let with_chance = |roll: Vec<Face>| {
            let runs = roll.iter().dedup_with_count().flat_map(|(alike, face)| {
                (1..=alike).map(|nth| self.die.chance(*face) / nth as f64)
            });
            let chance = runs.zip(1..).map(|(share, nth)| share * f64::from(nth)).product();
            (roll, chance)
        };
        let faces = self.die.weights().iter().map(|(face, _)| *face);
        faces.combinations_with_replacement(count).map(with_chance).collect()
    }

    /// How many of these dice are in a part.
    fn count_in(&self, part: u32) -> usize {
        match part {
            Hands::WHOLE => self.places.len(),
            _ => (part / self.stride) as usize % (self.places.len() + 1),
        }
    }
}

impl Hands {
    pub const WHOLE: u32 = 0;

    /// Dice with the same weights are of one kind, unless the order of the dice matters. The
    /// numbers saturate for hands that are far past the limit on keeps.
    pub fn new(rules: &Rules) -> Self {
        let (hand, is_ordered) = (&rules.hand, rules.is_ordered());
        let mut kinds: Vec<Kind> = Vec::new();
        for (place, die) in hand.all().iter().enumerate() {
            match kinds.iter_mut().find(|kind| !is_ordered && kind.die.weights() == die.weights()) {
                Some(kind) => kind.places.push(place),
                None => kinds.push(Kind { die: die.clone(), places: vec![place], stride: 0 }),
            }
        }
        let fair_die = Die::fair(hand.faces);
        let fair = kinds
            .iter()
            .position(|kind| kind.die.weights() == fair_die.weights())
            .unwrap_or(kinds.len());
        if fair == kinds.len() && rules.adds_dice() {
            kinds.push(Kind { die: fair_die, places: Vec::new(), stride: 0 });
        }
        let mut stride = 1_u32;
        for kind in &mut kinds {
            kind.stride = stride;
            stride = stride.saturating_mul(kind.places.len() as u32 + 1);
        }
        let names = hand.all().iter().map(|die| die.name.clone()).collect();
        Self { kinds, count: stride - 1, fair, names }
    }

    pub fn are_alike(&self) -> bool {
        self.kinds.len() == 1
    }

    /// How many pairs there are of a throw of a part and some of the dice thrown.
    pub fn count_keeps(&self, part: u32) -> u128 {
        let of_kind =
            |kind: &Kind| Multisets::count(2 * kind.die.weights().len(), kind.count_in(part));
        self.kinds.iter().map(of_kind).fold(1, u128::saturating_mul)
    }

    /// Each die in a part: its kind, and how many of that kind come before it.
    pub fn dice(&self, part: u32) -> impl Iterator<Item = (&Kind, usize)> {
        self.kinds
            .iter()
            .flat_map(move |kind| (0..kind.count_in(part)).map(move |before| (kind, before)))
    }

    /// The dice of a part, about to be thrown.
    pub fn unthrown(&self, part: u32) -> Vec<TableDie> {
        let of_kind = |(number, kind): (usize, &Kind)| {
            let die =
                |place: &usize| TableDie { kind: number, stays: false, face: None, place: *place };
            kind.places[..kind.count_in(part)].iter().map(die).collect_vec()
        };
        self.kinds.iter().enumerate().flat_map(of_kind).collect()
    }

    /// The part that some dice make.
    pub fn part(&self, dice: &[TableDie]) -> u32 {
        dice.iter().map(|die| self.kinds[die.kind].stride).sum::<u32>() % self.count
    }

    /// The places in the rule file of the dice in a part, from 1: "1,4,6".
    pub fn places(&self, part: u32) -> String {
        self.each_place(part).map(|place| place + 1).join(",")
    }

    /// The names of the dice in a part: "2 × Loaded die, fair die".
    pub fn names(&self, part: u32) -> String {
        tallied(self.each_place(part).map(|place| self.names[place].as_str()))
    }

    pub fn name(&self, die: &TableDie) -> &str {
        self.names.get(die.place).unwrap_or(&self.kinds[die.kind].die.name)
    }

    /// The place of each die from 1. Those that a trigger has added follow the rule file's.
    pub fn numbers<'a>(
        &self,
        dice: impl Iterator<Item = &'a TableDie>,
    ) -> impl Iterator<Item = usize> {
        let (size, mut added) = (self.names.len(), self.names.len() + 1..);
        dice.filter_map(
            move |die| if die.place < size { Some(die.place + 1) } else { added.next() },
        )
    }

    fn each_place(&self, part: u32) -> impl Iterator<Item = usize> {
        self.dice(part).map(|(kind, before)| kind.places[before]).sorted()
    }
}
