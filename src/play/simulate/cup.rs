//! Throws real dice.

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rand::Rng;
use rand_xoshiro::SplitMix64;
use rustc_hash::FxHashMap;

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
    pub fn draw(&self, random: &mut SplitMix64) -> Face {
        let draw = random.next_u64();
        self.faces[match self.bounds.is_empty() {
            true => pick(draw, self.faces.len()),
            false => self.bounds.partition_point(|bound| *bound <= draw),
        }]
    }
}

/// Up to so many equally likely throws of a hand are listed, and one draw picks among them.
const MOST_THROWS_LISTED: u128 = 1 << 16;

/// Throws any hand, and lists the legal keeps.
pub(super) struct Cup {
    keeper: Keeper,
    step: i64,
    /// By hand, each die with its stride.
    dice: Vec<Vec<(usize, Sampler)>>,
    /// Where all dice are alike: for each roll, the place of its keeps in `offers`.
    of_roll: Vec<u32>,
    /// Rolls with the same keeps share one list, so that all of them stay in cache.
    offers: Vec<Vec<Keep>>,
    /// By hand, the offer of each equally likely throw, if they are few. Small, to stay in cache.
    of_throw: Vec<Vec<u16>>,
}

/// Room to list keeps in.
pub(super) struct Scratch<'a>(Keeps<'a>, Vec<Keep>);

impl Cup {
    pub fn new(keeper: Keeper, step: i64) -> Self {
        let hands = &keeper.hands;
        let dice = |hand| {
            hands.dice(hand).map(|(kind, _)| (kind.stride, Sampler::new(&kind.die))).collect()
        };
        let (dice, of_throw) =
            ((0..hands.count).map(dice).collect(), vec![Vec::new(); hands.count]);
        let mut cup =
            Self { dice, keeper, step, of_roll: Vec::new(), offers: Vec::new(), of_throw };
        if cup.keeper.hands.are_alike() {
            (cup.of_roll, cup.offers) = cup.list_rolls();
            cup.of_throw = (0..cup.dice.len()).map(|hand| cup.list_throws(hand)).collect();
        }
        cup
    }

    fn list_rolls(&self) -> (Vec<u32>, Vec<Vec<Keep>>) {
        let (mut scratch, mut offers, mut places) =
            (self.scratch(), Vec::new(), FxHashMap::default());
        let list = |row| {
            let roll = self.keeper.all.roll(row);
            let listed = self.list(roll.faces().iter().map(|face| (1, *face)), &mut scratch);
            let listed = listed.iter().copied().sorted().dedup().collect_vec();
            *places.entry(listed).or_insert_with_key(|listed| {
                offers.push(listed.clone());
                offers.len() as u32 - 1
            })
        };
        ((0..self.keeper.all.len()).map(list).collect(), offers)
    }

    fn list_throws(&self, hand: usize) -> Vec<u16> {
        let (die, dice) = (&self.keeper.hands.kinds[0].die, self.dice[hand].len());
        if die.total().saturating_pow(dice as u32).max(self.keeper.all.level(dice).end as u128)
            > MOST_THROWS_LISTED
        {
            return Vec::new();
        }
        let sides = die
            .weights()
            .iter()
            .flat_map(|(face, weight)| std::iter::repeat_n(*face, *weight as usize));
        let throws = std::iter::repeat_n(sides, dice).multi_cartesian_product();
        throws.map(|faces| self.of_roll[self.row(faces.into_iter())] as u16).collect()
    }

    #[inline]
    fn row(&self, faces: impl Iterator<Item = Face>) -> usize {
        faces.fold(0, |row, face| self.keeper.add(row, face.index(self.keeper.all.sides))) as usize
    }

    pub fn scratch(&self) -> Scratch<'_> {
        Scratch(Keeps::new(&self.keeper), Vec::new())
    }

    /// How many offers there are, if every throw of every hand is listed.
    pub fn listed_offers(&self) -> Option<usize> {
        self.of_throw.iter().all(|throws| !throws.is_empty()).then_some(self.offers.len())
    }

    /// Throws a hand whose throws are listed, and gives the number of its offer.
    #[inline(always)]
    pub fn throw_listed(&self, hand: usize, random: &mut SplitMix64) -> usize {
        let throws = &self.of_throw[hand];
        throws[pick(random.next_u64(), throws.len())].into()
    }

    pub fn offer(&self, number: usize) -> &[Keep] {
        &self.offers[number]
    }

    /// No keeps is a bust.
    #[inline(always)]
    pub fn throw<'s>(
        &'s self,
        hand: usize,
        random: &mut SplitMix64,
        scratch: &'s mut Scratch,
    ) -> &'s [Keep] {
        match self.of_throw[hand].is_empty() {
            true => self.throw_each_die(hand, random, scratch),
            false => self.offer(self.throw_listed(hand, random)),
        }
    }

    #[inline(never)]
    fn throw_each_die<'s>(
        &'s self,
        hand: usize,
        random: &mut SplitMix64,
        scratch: &'s mut Scratch,
    ) -> &'s [Keep] {
        let dice = self.dice[hand].iter().map(|(stride, die)| (*stride, die.draw(random)));
        match self.of_roll.is_empty() {
            true => self.list(dice, scratch),
            false => self.offer(self.of_roll[self.row(dice.map(|(_, face)| face))] as usize),
        }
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

/// One of `count` equally likely things.
#[inline]
fn pick(draw: u64, count: usize) -> usize {
    ((u128::from(draw) * count as u128) >> 64) as usize
}
