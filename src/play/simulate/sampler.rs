//! Throws real dice.

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::random::Random;
use crate::context::Context;
use crate::dice::{Die, Face};
use crate::error::Result;
use crate::play::model::{
    ByPosition, Choice, KeepEnumerator, KeepTable, Position, ThrownDie, TurnModel,
};

/// Draws the faces of one die, each to within 2^-64 of its chance.
pub(super) struct DieSampler {
    faces: Vec<Face>,
    /// The least draw that gives each face but the first, or nothing if all are equally likely.
    bounds: Vec<u64>,
}

impl DieSampler {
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
    pub fn draw(&self, random: &mut Random) -> Face {
        if self.bounds.is_empty() {
            return self.faces[random.below(self.faces.len())];
        }
        let draw = random.next();
        self.faces[self.bounds.partition_point(|bound| *bound <= draw)]
    }
}

/// Up to so many equally likely throws of a position are listed, and one draw picks among them.
const MOST_THROWS_LISTED: u128 = 1 << 16;

/// Throws the dice of any position, and lists the choices in the order that breaks ties.
pub(super) struct RollSampler {
    pub turn: TurnModel,
    table: KeepTable,
    /// Each die, with its stride.
    dice: ByPosition<Vec<(u32, DieSampler)>>,
    /// Where all dice are alike: for each roll, the place of its choices in `classes`.
    of_roll: Vec<u32>,
    /// Rolls with the same choices share one list, so that all of them stay in cache.
    classes: Vec<Vec<Choice>>,
    /// The class of each equally likely throw, if they are few. Small, to stay in cache.
    of_throw: ByPosition<Vec<u16>>,
}

/// Room to list choices in.
pub(super) struct ChoiceBuffer<'a>(KeepEnumerator<'a>, Vec<Choice>);

impl RollSampler {
    pub fn new(turn: TurnModel, table: KeepTable, context: &Context) -> Result<Self> {
        let positions = &turn.positions;
        let dice = positions.map(|position| {
            positions
                .dice(position)
                .map(|(kind, _)| (kind.stride, DieSampler::new(&kind.die)))
                .collect()
        });
        let of_throw = positions.map(|_| Vec::new());
        let mut sampler =
            Self { turn, table, dice, of_roll: Vec::new(), classes: Vec::new(), of_throw };
        if sampler.turn.positions.are_alike() {
            (sampler.of_roll, sampler.classes) = sampler.list_rolls(context)?;
            sampler.of_throw = sampler.turn.positions.map(|position| sampler.list_throws(position));
        }
        Ok(sampler)
    }

    fn list_rolls(&self, context: &Context) -> Result<(Vec<u32>, Vec<Vec<Choice>>)> {
        let (mut buffer, mut classes, mut places) =
            (self.buffer(), Vec::new(), FxHashMap::default());
        let list = |row| {
            context.check()?;
            let roll = self.table.rolls.roll(row);
            let dice = roll.faces().iter().map(|&face| ThrownDie { stride: 1, face });
            let choices = self.list(dice, &mut buffer).iter().copied().dedup().collect_vec();
            Ok(*places.entry(choices).or_insert_with_key(|choices| {
                classes.push(choices.clone());
                classes.len() as u32 - 1
            }))
        };
        Ok(((0..self.table.rolls.len()).map(list).collect::<Result<_>>()?, classes))
    }

    fn list_throws(&self, position: Position) -> Vec<u16> {
        let (die, dice) = (&self.turn.positions.kinds[0].die, self.dice[position].len());
        let rolls = self.table.rolls.level(dice).end as u128;
        if die.total().saturating_pow(dice as u32).max(rolls) > MOST_THROWS_LISTED {
            return Vec::new();
        }
        let sides = die.weights().iter().flat_map(|it| std::iter::repeat_n(it.0, it.1 as usize));
        let throws = std::iter::repeat_n(sides, dice).multi_cartesian_product();
        throws.map(|faces| self.of_roll[self.row(faces.into_iter())] as u16).collect()
    }

    #[inline]
    fn row(&self, faces: impl Iterator<Item = Face>) -> usize {
        faces.fold(0, |row, face| self.table.add(row, face)) as usize
    }

    pub fn buffer(&self) -> ChoiceBuffer<'_> {
        ChoiceBuffer(KeepEnumerator::new(&self.table), Vec::new())
    }

    /// How many classes there are, if every throw of every position is listed.
    pub fn listed_classes(&self) -> Option<usize> {
        self.of_throw.iter().all(|throws| !throws.is_empty()).then_some(self.classes.len())
    }

    /// Throws from a position whose throws are listed, and gives the number of the class.
    #[inline(always)]
    pub fn throw_listed(&self, position: Position, random: &mut Random) -> usize {
        let throws = &self.of_throw[position];
        throws[random.below(throws.len())].into()
    }

    #[inline]
    pub fn class(&self, number: usize) -> &[Choice] {
        &self.classes[number]
    }

    /// No choices is a bust.
    #[inline(always)]
    pub fn throw<'s>(
        &'s self,
        position: Position,
        random: &mut Random,
        buffer: &'s mut ChoiceBuffer,
    ) -> &'s [Choice] {
        match self.of_throw[position].is_empty() {
            true => self.throw_each_die(position, random, buffer),
            false => self.class(self.throw_listed(position, random)),
        }
    }

    #[inline(never)]
    fn throw_each_die<'s>(
        &'s self,
        position: Position,
        random: &mut Random,
        buffer: &'s mut ChoiceBuffer,
    ) -> &'s [Choice] {
        let dice = self.dice[position].iter();
        let dice = dice.map(|(stride, die)| ThrownDie { stride: *stride, face: die.draw(random) });
        match self.of_roll.is_empty() {
            true => self.list(dice, buffer),
            false => self.class(self.of_roll[self.row(dice.map(|die| die.face))] as usize),
        }
    }

    fn list<'s>(
        &self,
        dice: impl Iterator<Item = ThrownDie>,
        ChoiceBuffer(keeps, choices): &'s mut ChoiceBuffer,
    ) -> &'s [Choice] {
        keeps.truncate(0);
        dice.for_each(|die| keeps.push(die));
        choices.clear();
        choices.extend(keeps.keeps().map(|keep| self.turn.choice(keep)));
        choices.sort_unstable_by_key(|choice| self.turn.ties.key(choice));
        choices
    }
}
