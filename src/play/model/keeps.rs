//! The legal keeps of a throw.

use itertools::Itertools;
use num_integer::Integer;

use super::penalty::Penalty;
use super::positions::{Position, Positions};
use crate::context::Context;
use crate::dice::{Face, Fitting, Multisets, Roll, Spread};
use crate::error::{Error, Result};
use crate::limits;
use crate::rules::{Rules, TurnRules};
use crate::score::ScoreTable;

/// What any dice are worth as a keep, found by adding them one at a time.
pub(crate) struct KeepTable {
    pub(super) rules: TurnRules,
    pub penalty: Penalty,
    pub positions: Positions,
    pub rolls: Multisets,
    /// The greatest common divisor of all keeps, or 0 if nothing scores.
    pub divisor: i64,
    /// The most points of any keep.
    pub(super) richest: i64,
    /// For each row and face, the row with that face added.
    next: Vec<u32>,
    /// For each row, its points as a keep, or 0.
    points: Vec<i64>,
}

impl KeepTable {
    pub fn new(rules: &Rules, context: &Context) -> Result<Self> {
        let turn = rules.turn.ok_or_else(|| Error::input("these rules have no `[turn]`"))?;
        let penalty = Penalty::of(turn)?;
        let (space, positions) = (rules.space()?, Positions::new(&rules.hand));
        limits::KEEPS
            .check(count_keeps(&positions))
            .map_err(|error| error.help("use fewer dice, or fewer kinds of them"))?;
        let (scores, rolls) = (ScoreTable::new(rules, &space, &context.quiet()), space.multisets);
        context.check()?;
        let points = (0..rolls.len()).map(|row| scores.keep(row).unwrap_or(0)).collect_vec();
        let (mut divisor, mut richest) = (0_i64, 0);
        for (row, &points) in points.iter().enumerate().filter(|(_, points)| **points > 0) {
            let is_news = points > richest || points % divisor != 0;
            if is_news && !context.is_cancelled() && rules.can_show(&rolls.roll(row)) {
                (divisor, richest) = (divisor.gcd(&points), richest.max(points));
            }
        }
        let next = with_each_face(&rolls, context)?;
        Ok(Self { rules: turn, penalty, positions, rolls, divisor, richest, next, points })
    }

    /// The row of a roll with one more die.
    #[inline]
    pub fn add(&self, row: u32, face: Face) -> u32 {
        self.next[row as usize * self.rolls.kinds + face.index(self.rolls.sides)]
    }
}

/// How many pairs there are of a throw of some dice and a part of that throw.
pub(super) fn count_keeps(positions: &Positions) -> u128 {
    let kinds = positions.kinds.iter();
    let of_kinds = kinds.map(|it| Multisets::count(2 * it.die.weights().len(), it.places.len()));
    of_kinds.fold(1, u128::saturating_mul)
}

fn with_each_face(rolls: &Multisets, context: &Context) -> Result<Vec<u32>> {
    let faces = (0..rolls.kinds).map(|face| Roll::of([Face::at(face, rolls.sides)]));
    let spread = Spread::new(rolls, faces, Fitting::Any);
    let mut next = vec![0; rolls.level(rolls.dice).start * rolls.kinds];
    for n in 1..=rolls.dice {
        context.check()?;
        let mut rows = rolls.level(n).map(|row| row as u32).collect_vec();
        spread.walk(n, 0, &mut rows, |face, rows, rest| {
            rows.iter().zip(rest..).for_each(|(row, rest)| next[rest * rolls.kinds + face] = *row);
        });
    }
    Ok(next)
}

/// A die as it fell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ThrownDie {
    /// That of its kind.
    pub stride: u32,
    pub face: Face,
}

/// Some of the dice thrown.
#[derive(Clone, Copy)]
struct Part {
    row: u32,
    /// The sum of their strides.
    strides: u32,
}

/// A legal keep of the dice thrown.
#[derive(Clone, Copy)]
pub(crate) struct Keep {
    /// Its faces, as a row of [`KeepTable::rolls`].
    pub row: usize,
    pub points: i64,
    pub next: Position,
}

/// The keeps of a throw, kept up to date as its dice are added and taken back.
pub(crate) struct KeepEnumerator<'a> {
    table: &'a KeepTable,
    parts: Vec<Part>,
    /// The legal keeps among them, with their points.
    legal: Vec<(Part, i64)>,
    /// Each die, with the lengths of both lists before it.
    dice: Vec<(ThrownDie, usize, usize)>,
}

impl<'a> KeepEnumerator<'a> {
    pub fn new(table: &'a KeepTable) -> Self {
        Self {
            table,
            parts: vec![Part { row: 0, strides: 0 }],
            legal: Vec::new(),
            dice: Vec::new(),
        }
    }

    /// Adds a die. If equal dice come one after another, no keep is listed twice.
    pub fn push(&mut self, die: ThrownDie) {
        let first = self.dice.last().filter(|last| last.0 == die).map_or(0, |last| last.1);
        self.dice.push((die, self.parts.len(), self.legal.len()));
        for place in first..self.parts.len() {
            let Part { row, strides } = self.parts[place];
            let part = Part { row: self.table.add(row, die.face), strides: strides + die.stride };
            self.parts.push(part);
            let points = self.table.points[part.row as usize];
            if points > 0 {
                self.legal.push((part, points));
            }
        }
    }

    /// Takes back all but the first `dice`.
    pub fn truncate(&mut self, dice: usize) {
        if let Some(&(_, parts, legal)) = self.dice.get(dice) {
            self.parts.truncate(parts);
            self.legal.truncate(legal);
            self.dice.truncate(dice);
        }
    }

    #[inline]
    pub fn keeps(&self) -> impl Iterator<Item = Keep> {
        // The last part holds every die.
        let thrown = self.parts.last().map_or(0, |all| all.strides);
        self.legal.iter().map(move |&(part, points)| Keep {
            row: part.row as usize,
            points,
            next: Position::of_strides(thrown - part.strides),
        })
    }
}
