//! The parts of a throw that may be kept.

use std::sync::Arc;

use itertools::Itertools;

use super::scoring::Scoring;
use crate::context::Context;
use crate::dice::{Face, Fitting, Multisets, Spread};
use crate::error::Result;
use crate::memo::Memo;
use crate::rules::{Effect, Keeping, Rules};

/// What a player may set aside, in whatever throw.
pub(crate) struct KeepRules {
    pub rolls: Multisets,
    /// For each row and face, the row with that face added.
    next: Vec<u32>,
    pub(super) lock: Vec<Face>,
    keeping: Keeping,
}

impl KeepRules {
    pub(super) fn new(rules: &Rules, rolls: Multisets, context: &Context) -> Result<Self> {
        let keeping = rules.turn.map_or(Keeping::Any, |turn| turn.keep);
        let next = || with_each_face(&rolls, context);
        let memo = context.memo.as_ref().filter(|_| rolls.len() <= Memo::MOST_ROLLS);
        let shared = memo.and_then(|it| it.get((rolls.kinds, rolls.dice), next));
        Ok(Self {
            next: shared.map_or_else(next, Arc::unwrap_or_clone)?,
            rolls,
            lock: rules.lock.clone(),
            keeping,
        })
    }

    /// The row of a roll with one more die.
    #[inline]
    pub fn add(&self, row: u32, face: Face) -> u32 {
        self.next[row as usize * self.rolls.kinds + self.rolls.faces.index(face)]
    }
}

fn with_each_face(rolls: &Multisets, context: &Context) -> Result<Vec<u32>> {
    let spread = Spread::new(rolls, rolls.singles(), Fitting::Any);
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
    /// The sum of their strides. Locked dice count for nothing, as they leave the hand anyway.
    strides: u32,
}

/// A part in which every die scores.
#[derive(Clone, Copy)]
pub(super) struct ScoredPart {
    /// Its faces, as a row of [`KeepRules::rolls`].
    pub row: usize,
    pub points: i64,
    /// The sum of the strides of the dice that stay in hand.
    pub left: u32,
}

/// The parts of a throw, kept up to date as its dice are added and taken back.
pub(super) struct PartEnumerator<'a> {
    rules: &'a KeepRules,
    pub scoring: &'a Scoring,
    parts: Vec<Part>,
    /// Those in which every die scores, with their points.
    scored: Vec<(Part, i64)>,
    /// Each die, with the lengths of both lists before it.
    dice: Vec<(ThrownDie, usize, usize)>,
}

impl<'a> PartEnumerator<'a> {
    pub fn new(rules: &'a KeepRules, scoring: &'a Scoring) -> Self {
        let parts = vec![Part { row: 0, strides: 0 }];
        Self { rules, scoring, parts, scored: Vec::new(), dice: Vec::new() }
    }

    /// Adds a die. If equal dice come one after another, no part is listed twice.
    pub fn push(&mut self, die: ThrownDie) {
        let first = self.dice.last().filter(|last| last.0 == die).map_or(0, |last| last.1);
        self.dice.push((die, self.parts.len(), self.scored.len()));
        let stride = if self.rules.lock.contains(&die.face) { 0 } else { die.stride };
        let (rules, points) = (self.rules, &self.scoring.points[..]);
        let (next, kinds) = (&rules.next[rules.rolls.faces.index(die.face)..], rules.rolls.kinds);
        for place in first..self.parts.len() {
            let Part { row, strides } = self.parts[place];
            let part = Part { row: next[row as usize * kinds], strides: strides + stride };
            self.parts.push(part);
            if points[part.row as usize] > 0 {
                self.scored.push((part, points[part.row as usize]));
            }
        }
    }

    /// Takes back all but the first `dice`.
    pub fn truncate(&mut self, dice: usize) {
        if let Some(&(_, parts, scored)) = self.dice.get(dice) {
            self.parts.truncate(parts);
            self.scored.truncate(scored);
            self.dice.truncate(dice);
        }
    }

    /// The last part holds every die.
    #[inline]
    fn whole(&self) -> Part {
        self.parts[self.parts.len() - 1]
    }

    /// The strongest effect of the combinations that fit the throw.
    #[inline]
    pub fn effect(&self) -> Option<Effect> {
        self.scoring.effect(self.whole().row as usize)
    }

    /// The parts in which every die scores.
    #[inline]
    pub fn scored(&self) -> impl Iterator<Item = ScoredPart> + Clone {
        let thrown = self.whole().strides;
        self.scored.iter().map(move |&(part, points)| ScoredPart {
            row: part.row as usize,
            points,
            left: thrown - part.strides,
        })
    }

    /// Those of them that may be kept. There are none if the throw is a bust.
    pub fn legal(&self) -> impl Iterator<Item = ScoredPart> {
        let is_bust = self.effect().is_some_and(Effect::busts);
        let merit = |it: &ScoredPart| (it.points, self.rules.rolls.size(it.row));
        let most =
            (self.rules.keeping == Keeping::All).then(|| self.scored().map(|it| merit(&it)).max());
        self.scored()
            .filter(move |it| !is_bust && most.flatten().is_none_or(|most| merit(it) == most))
    }

    /// The row of the dice that leave the hand with a keep: its own, and all that are locked.
    pub fn leaving(&self, keep: usize) -> usize {
        let KeepRules { rolls, lock, .. } = self.rules;
        if lock.is_empty() {
            return keep;
        }
        let (keep, thrown) = (rolls.roll(keep), self.dice.iter().map(|(die, ..)| die.face));
        let free = keep.faces().iter().copied().filter(|face| !lock.contains(face));
        let leaving = free.chain(thrown.filter(|face| lock.contains(face)));
        leaving.fold(0, |row, face| self.rules.add(row, face)) as usize
    }
}
