//! The legal keeps of dice that are told apart.

use itertools::Itertools;
use num_integer::Integer;

use super::hands::Hands;
use crate::dice::{Face, Fitting, Multisets, Roll, Spread};
use crate::error::{Error, Result};
use crate::limits;
use crate::progress::Silent;
use crate::rules::{Rules, TurnRules};
use crate::score::ScoreTable;

/// What any dice are worth as a keep, found by adding them one at a time.
pub(crate) struct Keeper {
    pub turn: TurnRules,
    pub hands: Hands,
    pub all: Multisets,
    /// The greatest common divisor of all keeps, or 0 if nothing scores.
    pub step: i64,
    /// The most points of any keep.
    pub richest: i64,
    /// For each row and face, the row with that face added.
    next: Vec<u32>,
    /// For each row, its points as a keep, or 0.
    points: Vec<i64>,
}

impl Keeper {
    pub fn new(rules: &Rules) -> Result<Self> {
        let turn = rules.turn.ok_or_else(|| Error::input("these rules have no `[turn]`"))?;
        limits::PENALTY_BUSTS.check(turn.penalty.map_or(0, |penalty| penalty.busts))?;
        let (space, hands) = (rules.space()?, Hands::new(&rules.hand));
        limits::KEEPS
            .check(Self::count(&hands))
            .map_err(|error| error.help("use fewer dice, or fewer kinds of them"))?;
        let (scores, all) = (ScoreTable::new(rules, &space, &Silent), space.multisets);
        let points = (0..all.len()).map(|row| scores.keep(row).unwrap_or(0)).collect_vec();
        let step = points.iter().enumerate().fold(0, |step: i64, (row, points)| {
            let divides = *points == 0 || (step > 0 && points % step == 0);
            if divides || !rules.can_show(&all.roll(row)) { step } else { step.gcd(points) }
        });

        let richest = points.iter().enumerate().fold(0, |richest, (row, &points)| {
            if points > richest && rules.can_show(&all.roll(row)) { points } else { richest }
        });

        let faces = (0..all.kinds).map(|face| Roll::of([Face::at(face, all.sides)]));
        let spread = Spread::new(&all, faces, Fitting::Any);
        let mut next = vec![0; all.level(all.dice).start * all.kinds];
        for n in 1..=all.dice {
            let mut rows = all.level(n).map(|row| row as u32).collect_vec();
            spread.walk(n, 0, &mut rows, |face, rows, rest| {
                rows.iter()
                    .zip(rest..)
                    .for_each(|(row, rest)| next[rest * all.kinds + face] = *row);
            });
        }
        Ok(Self { turn, hands, all, step, richest, next, points })
    }

    /// How many pairs there are of a throw of some dice and a part of that throw.
    pub fn count(hands: &Hands) -> u128 {
        let of_kinds = hands
            .kinds
            .iter()
            .map(|it| Multisets::count(2 * it.die.weights().len(), it.places.len()));
        of_kinds.fold(1, u128::saturating_mul)
    }

    /// The row of a roll with one more die, whose face has this index.
    pub fn add(&self, row: u32, face: usize) -> u32 {
        self.next[row as usize * self.all.kinds + face]
    }
}

/// Some of the dice thrown.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    pub row: u32,
    /// The sum of their strides.
    pub strides: u32,
}

/// The parts of a throw, kept up to date as its dice are added and taken back.
pub(crate) struct Keeps<'a> {
    keeper: &'a Keeper,
    parts: Vec<Part>,
    /// The legal keeps among them, with their points.
    pub legal: Vec<(Part, i64)>,
    /// For each die, the lengths of both lists before it.
    marks: Vec<(usize, usize)>,
}

impl<'a> Keeps<'a> {
    pub fn new(keeper: &'a Keeper) -> Self {
        Self {
            keeper,
            parts: vec![Part { row: 0, strides: 0 }],
            legal: Vec::new(),
            marks: Vec::new(),
        }
    }

    /// Adds a die. If it is the `twin` of the last in kind and face, no part is listed twice.
    pub fn push(&mut self, stride: usize, face: usize, twin: bool) {
        let first = self.marks.last().filter(|_| twin).map_or(0, |(parts, _)| *parts);
        self.marks.push((self.parts.len(), self.legal.len()));
        for place in first..self.parts.len() {
            let without = self.parts[place];
            let part = Part {
                row: self.keeper.add(without.row, face),
                strides: without.strides + stride as u32,
            };
            self.parts.push(part);
            let points = self.keeper.points[part.row as usize];
            if points > 0 {
                self.legal.push((part, points));
            }
        }
    }

    /// Takes back all but the first `dice`.
    pub fn truncate(&mut self, dice: usize) {
        if let Some(&(parts, legal)) = self.marks.get(dice) {
            self.parts.truncate(parts);
            self.legal.truncate(legal);
            self.marks.truncate(dice);
        }
    }
}
