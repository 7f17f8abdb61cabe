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
    ByPosition, Choice, KeepEnumerator, KeepTable, Position, ThrownDie, TurnEnd, TurnModel,
};
use crate::rules::Effect;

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
        self.faces[self.draw_place(random)]
    }

    /// The place of a face among those that the die can show.
    #[inline]
    pub fn draw_place(&self, random: &mut Random) -> usize {
        if self.bounds.is_empty() {
            return random.below(self.faces.len());
        }
        let draw = random.next();
        self.bounds.partition_point(|bound| *bound <= draw)
    }
}

/// Up to so many equally likely throws of a position are listed, and one draw picks among them.
const MOST_THROWS_LISTED: u128 = 1 << 16;

/// What a throw leaves open.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Thrown {
    pub choices: Vec<Choice>,
    /// How the turn ends if there are none.
    pub end: TurnEnd,
}

/// Throws the dice of any position, and lists the choices in the order that breaks ties.
pub(super) struct RollSampler {
    pub turn: TurnModel,
    table: KeepTable,
    /// Each die, with its stride.
    dice: ByPosition<Vec<(u32, DieSampler)>>,
    /// Where all dice are alike: for each roll of so many, the place of its choices in `classes`.
    of_roll: ByPosition<Vec<u32>>,
    /// Rolls with the same choices share one list, so that all of them stay in cache.
    classes: Vec<Thrown>,
    /// The class of each equally likely throw, if they are few. Small, to stay in cache.
    of_throw: ByPosition<Vec<u16>>,
}

/// Room to list choices in.
pub(super) struct ChoiceBuffer<'a>(KeepEnumerator<'a>, Thrown);

impl RollSampler {
    pub fn new(turn: TurnModel, table: KeepTable, context: &Context) -> Result<Self> {
        let positions = &turn.positions;
        let dice = positions.map(|position| {
            positions
                .dice(position)
                .map(|(kind, _)| (kind.stride, DieSampler::new(&kind.die)))
                .collect()
        });
        let (of_roll, of_throw) = (positions.map(|_| Vec::new()), positions.map(|_| Vec::new()));
        let mut sampler = Self { turn, table, dice, of_roll, classes: Vec::new(), of_throw };
        if sampler.turn.positions.are_alike() {
            (sampler.of_roll, sampler.classes) = sampler.list_rolls(context)?;
            sampler.of_throw = sampler.turn.positions.map(|position| sampler.list_throws(position));
        }
        Ok(sampler)
    }

    fn list_rolls(&self, context: &Context) -> Result<(ByPosition<Vec<u32>>, Vec<Thrown>)> {
        let (mut buffer, mut classes, mut places) =
            (self.buffer(), Vec::new(), FxHashMap::default());
        let (rolls, positions) = (&self.table.keeps.rolls, &self.turn.positions);
        let mut list = |position, row| {
            context.check()?;
            let roll = rolls.roll(row);
            let dice = roll.faces().iter().map(|&face| ThrownDie { stride: 1, face });
            let mut thrown = self.list(position, dice, &mut buffer).clone();
            thrown.choices.dedup();
            Ok(*places.entry(thrown).or_insert_with_key(|thrown| {
                classes.push(thrown.clone());
                classes.len() as u32 - 1
            }))
        };
        let of_position = |it| rolls.level(positions.size(it)).map(|row| list(it, row)).collect();
        let of_roll: Vec<_> = positions.all().map(of_position).collect::<Result<_>>()?;
        Ok((of_roll.into(), classes))
    }

    fn list_throws(&self, position: Position) -> Vec<u16> {
        let (die, dice) = (&self.turn.positions.hands.kinds[0].die, self.dice[position].len());
        let fits = |class: &u32| u16::try_from(*class).is_ok();
        let rolls = self.table.keeps.rolls.level(dice).end as u128;
        if die.total().saturating_pow(dice as u32).max(rolls) > MOST_THROWS_LISTED
            || !self.of_roll[position].iter().all(fits)
        {
            return Vec::new();
        }
        let sides = die.weights().iter().flat_map(|it| std::iter::repeat_n(it.0, it.1 as usize));
        let throws = std::iter::repeat_n(sides, dice).multi_cartesian_product();
        throws.map(|faces| self.class_of(position, faces.into_iter()) as u16).collect()
    }

    #[inline]
    fn class_of(&self, position: Position, faces: impl Iterator<Item = Face>) -> usize {
        let keeps = &self.table.keeps;
        let row = faces.fold(0, |row, face| keeps.add(row, face)) as usize;
        self.of_roll[position][row - keeps.rolls.level(self.dice[position].len()).start] as usize
    }

    pub fn buffer(&self) -> ChoiceBuffer<'_> {
        let thrown = Thrown { choices: Vec::new(), end: TurnEnd::Bust };
        ChoiceBuffer(KeepEnumerator::new(&self.table, Position::WHOLE), thrown)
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
    pub fn class(&self, number: usize) -> &Thrown {
        &self.classes[number]
    }

    #[inline(always)]
    pub fn throw<'s>(
        &'s self,
        position: Position,
        random: &mut Random,
        buffer: &'s mut ChoiceBuffer,
    ) -> &'s Thrown {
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
    ) -> &'s Thrown {
        let dice = self.dice[position].iter();
        let dice = dice.map(|(stride, die)| ThrownDie { stride: *stride, face: die.draw(random) });
        match self.of_roll[position].is_empty() {
            true => self.list(position, dice, buffer),
            false => self.class(self.class_of(position, dice.map(|die| die.face))),
        }
    }

    fn list<'s>(
        &self,
        position: Position,
        dice: impl Iterator<Item = ThrownDie>,
        ChoiceBuffer(keeps, thrown): &'s mut ChoiceBuffer,
    ) -> &'s Thrown {
        keeps.restart(position);
        dice.for_each(|die| keeps.push(die));
        thrown.end = match keeps.effect() {
            Some(Effect::Win) => TurnEnd::Win,
            Some(Effect::Wipe) => TurnEnd::Wipe,
            _ => TurnEnd::Bust,
        };
        keeps.list(&mut thrown.choices, |keep| self.turn.choice(keep));
        if thrown.end == TurnEnd::Win {
            thrown.choices.clear();
        }
        thrown.choices.sort_unstable_by_key(|choice| self.turn.ties.key(choice));
        thrown
    }
}
