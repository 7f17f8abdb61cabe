//! Which dice of a throw a player may set aside, and what is then left.

use std::sync::Arc;

use itertools::Itertools;

use super::decision::Freedom;
use super::hands::Hands;
use super::scoring::{KeepScoring, Scorings};
use crate::base::{Context, Memo, Result, limits};
use crate::dice::{Face, Fitting, Multisets, Roll, Spread};
use crate::rules::{Effect, HotDice, Keeping, Rules, TurnRules};

/// What a player may set aside, in whatever throw.
pub(crate) struct KeepRules {
    pub rolls: Multisets,
    /// For each row and face, the row with that face added.
    next: Vec<u32>,
    pub scorings: Scorings,
    /// The faces whose dice leave the hand whether or not they are kept.
    pub lock: Vec<Face>,
    /// The faces of which a rule asks how many are held. No others are remembered.
    pub remembered: Vec<Face>,
    turn: TurnRules,
}

impl KeepRules {
    pub(super) fn new(rules: &Rules, turn: TurnRules, context: &Context) -> Result<Self> {
        let space = rules.space()?;
        let hands = Hands::new(rules);
        let sides = hands.kinds.iter().map(|kind| kind.die.weights().len());
        limits::KEEPS.check(match turn.draw {
            Some(draw) => Multisets::count(2 * sides.sum::<usize>(), draw),
            None => hands.count_keeps(Hands::WHOLE),
        })?;
        let rolls = space.multisets.clone();
        let next = || with_each_face(&rolls, context);
        let memo = context.memo.as_ref().filter(|_| rolls.len() <= Memo::MOST_ROLLS);
        let shared = memo.and_then(|memo| memo.get((rolls.kinds, rolls.dice), next));
        Ok(Self {
            next: shared.map_or_else(next, Arc::unwrap_or_clone)?,
            rolls,
            scorings: Scorings::new(space),
            lock: rules.lock.clone(),
            remembered: rules.moves.held_faces(),
            turn,
        })
    }

    /// Whether every part of a throw that scores is a keep, and nothing but the dice left follows
    /// from it. [`PartEnumerator::scored`] then says all there is to say.
    pub fn are_plain(&self, rules: &Rules) -> bool {
        self.turn.keep == Keeping::Any
            && rules.combos().iter().all(|combo| combo.effect.is_none() && !combo.reads_held)
    }

    /// What is open to a player after a keep. After hot dice, `hot_dice` has the last word unless
    /// it leaves a choice.
    pub fn freedom(&self, is_hot: bool, calls_for_a_throw: bool) -> Freedom {
        match (is_hot, self.turn.hot_dice) {
            (true, HotDice::Must) => Freedom::MustThrow,
            (true, HotDice::Never) => Freedom::MustStop,
            _ if calls_for_a_throw => Freedom::MustThrow,
            _ => Freedom::Free,
        }
    }

    /// Those of some dice that count as held once they have left the hand.
    pub fn remember<'a>(&self, dice: impl IntoIterator<Item = &'a Face>) -> Roll {
        let remembered = dice.into_iter().copied().filter(|face| self.remembered.contains(face));
        Roll::of(self.rolls.faces, remembered).sorted()
    }

    pub(super) fn must_score(&self) -> bool {
        self.turn.must_score
    }

    /// The row of a roll with one more die.
    #[inline]
    fn add(&self, row: u32, face: Face) -> u32 {
        self.next[row as usize * self.rolls.kinds + self.rolls.faces.index(face)]
    }
}

fn with_each_face(rolls: &Multisets, context: &Context) -> Result<Vec<u32>> {
    let spread = Spread::new(rolls, rolls.singles(), Fitting::Any);
    let mut next = vec![0; rolls.level(rolls.dice).start * rolls.kinds];
    for n in 1..=rolls.dice {
        context.check()?;
        let mut rows = rolls.level(n).map(|row| row as u32).collect_vec();
        spread.level(n).walk(0, &mut rows, context, |face, rows, rest| {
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
struct SomeDice {
    row: u32,
    /// The sum of their strides. Locked dice count for nothing, as they leave the hand anyway.
    strides: u32,
}

/// A part in which every die scores.
#[derive(Clone, Copy)]
pub(crate) struct ScoredPart {
    /// Its faces, as a row of [`KeepRules::rolls`].
    pub row: usize,
    pub points: i64,
    /// The sum of the strides of the dice that stay in hand.
    pub left: u32,
}

/// The parts of a throw, kept up to date as its dice are added and taken back.
pub(crate) struct PartEnumerator<'a> {
    rules: &'a KeepRules,
    pub scoring: &'a KeepScoring,
    lock: &'a [Face],
    parts: Vec<SomeDice>,
    /// Those in which every die scores, with their points.
    scored: Vec<(SomeDice, i64)>,
    /// Each die, with the lengths of both lists before it.
    dice: Vec<(ThrownDie, usize, usize)>,
}

impl<'a> PartEnumerator<'a> {
    pub fn new(rules: &'a KeepRules, scoring: &'a KeepScoring) -> Self {
        let parts = vec![SomeDice { row: 0, strides: 0 }];
        Self { rules, scoring, lock: &rules.lock, parts, scored: Vec::new(), dice: Vec::new() }
    }

    /// The same, where a part leaves locked dice as it does any others.
    pub(super) fn unlocked(rules: &'a KeepRules, scoring: &'a KeepScoring) -> Self {
        Self { lock: &[], ..Self::new(rules, scoring) }
    }

    /// Adds a die. If equal dice come one after another, no part is listed twice.
    pub fn push(&mut self, die: ThrownDie) {
        let first = self.dice.last().filter(|last| last.0 == die).map_or(0, |last| last.1);
        self.dice.push((die, self.parts.len(), self.scored.len()));
        let stride = if self.lock.contains(&die.face) { 0 } else { die.stride };
        let (rules, points) = (self.rules, &self.scoring.points[..]);
        let (next, kinds) = (&rules.next[rules.rolls.faces.index(die.face)..], rules.rolls.kinds);
        for place in first..self.parts.len() {
            let SomeDice { row, strides } = self.parts[place];
            let part = SomeDice { row: next[row as usize * kinds], strides: strides + stride };
            self.parts.push(part);
            if points[part.row as usize] >= self.scoring.least {
                self.scored.push((part, points[part.row as usize]));
            }
        }
    }

    /// Adds some equal dice for good. Where a keep takes whole faces, no part has only some of them.
    pub(super) fn push_all(&mut self, die: ThrownDie, count: usize) {
        let (parts, scored) = (self.parts.len(), self.scored.len());
        (0..count).for_each(|_| self.push(die));
        if let (Keeping::Face, Some(last)) = (self.rules.turn.keep, self.dice.last()) {
            self.parts.drain(parts..last.1);
            self.scored.drain(scored..last.2);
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
    fn whole(&self) -> SomeDice {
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
        let merit = |part: &ScoredPart| (part.points, self.rules.rolls.size(part.row));
        let most = (self.rules.turn.keep == Keeping::All)
            .then(|| self.scored().map(|part| merit(&part)).max());
        let takes_whole_faces = move |part: &ScoredPart| {
            let thrown = |face| self.dice.iter().filter(|(die, ..)| die.face == face).count();
            self.rules.rolls.roll(part.row).groups().all(|(face, count)| count == thrown(face))
        };
        self.scored()
            .filter(move |part| !is_bust && most.flatten().is_none_or(|most| merit(part) == most))
            .filter(move |part| self.rules.turn.keep != Keeping::Face || takes_whole_faces(part))
    }

    /// The dice that count as held after a keep. Hot dice start afresh.
    pub fn held_after(&self, held: &Roll, keep: ScoredPart) -> Roll {
        let leaving = self.rules.rolls.roll(self.leaving(keep.row));
        let all = held.faces().iter().chain(leaving.faces());
        self.rules.remember(all.filter(|_| keep.left != Hands::WHOLE))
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
