//! Throws real dice.

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::dice::{Die, Face};
use crate::play::keeps::{Keeper, Keeps};
use crate::play::throws::Keep;

/// Draws the faces of one die, each to within 2^-64 of its chance.
pub(super) struct Sampler {
    faces: Vec<Face>,
    /// The least draw that gives each face but the first, or nothing if all are equally likely.
    bounds: Vec<u64>,
}

impl Sampler {
    pub fn new(die: &Die) -> Self {
        let (faces, weights): (Vec<_>, Vec<_>) = die.weights().iter().copied().unzip();
        let bound = |faces: usize| {
            (BigUint::from(weights[..faces].iter().sum::<u128>()) << 64_u32) / die.total()
        };
        let bounds = (1..faces.len())
            .filter(|_| !weights.iter().all_equal())
            .map(|faces| bound(faces).to_u64().unwrap_or(u64::MAX));
        Self { bounds: bounds.collect(), faces }
    }

    #[inline]
    pub fn draw(&self, random: &mut Xoshiro256PlusPlus) -> Face {
        let draw = random.next_u64();
        self.faces[match self.bounds.is_empty() {
            true => ((u128::from(draw) * self.faces.len() as u128) >> 64) as usize,
            false => self.bounds.partition_point(|bound| *bound <= draw),
        }]
    }
}

/// Throws any hand, and lists the legal keeps.
pub(super) struct Cup {
    pub keeper: Keeper,
    step: i64,
    /// By hand, each die with its stride.
    dice: Vec<Vec<(usize, Sampler)>>,
    /// Where all dice are alike, the keeps of each roll.
    listed: Vec<Vec<Keep>>,
}

/// Room to list keeps in.
pub(super) struct Scratch<'a>(Keeps<'a>, Vec<Keep>);

impl Cup {
    pub fn new(keeper: Keeper, step: i64) -> Self {
        let hands = &keeper.hands;
        let dice = |hand| {
            hands.dice(hand).map(|(kind, _)| (kind.stride, Sampler::new(&kind.die))).collect()
        };
        let mut cup =
            Self { dice: (0..hands.count).map(dice).collect(), keeper, step, listed: Vec::new() };
        if cup.keeper.hands.are_alike() {
            let mut scratch = cup.scratch();
            let list = |row| {
                let dice =
                    cup.keeper.all.roll(row).faces().iter().map(|face| (1, *face)).collect_vec();
                cup.list(dice.into_iter(), &mut scratch).iter().copied().unique().collect()
            };
            cup.listed = (0..cup.keeper.all.len()).map(list).collect();
        }
        cup
    }

    pub fn scratch(&self) -> Scratch<'_> {
        Scratch(Keeps::new(&self.keeper), Vec::new())
    }

    /// No keeps is a bust.
    #[inline]
    pub fn throw<'s>(
        &'s self,
        hand: usize,
        random: &mut Xoshiro256PlusPlus,
        scratch: &'s mut Scratch,
    ) -> &'s [Keep] {
        let dice = self.dice[hand].iter().map(|(stride, die)| (*stride, die.draw(random)));
        if self.listed.is_empty() {
            return self.list(dice, scratch);
        }
        &self.listed[dice
            .fold(0, |row, (_, face)| self.keeper.add(row, face.index(self.keeper.all.sides)))
            as usize]
    }

    fn list<'s>(
        &self,
        dice: impl Iterator<Item = (usize, Face)>,
        Scratch(keeps, listed): &'s mut Scratch,
    ) -> &'s [Keep] {
        keeps.truncate(0);
        let (mut strides, mut last) = (0, None);
        for die in dice {
            keeps.push(die.0, die.1.index(self.keeper.all.sides), last.replace(die) == Some(die));
            strides += die.0;
        }
        listed.clear();
        listed.extend(keeps.legal.iter().map(|(part, points)| Keep {
            left: strides - part.strides as usize,
            points: (points / self.step) as usize,
        }));
        listed
    }
}
