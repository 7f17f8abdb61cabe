//! The legal keeps of a throw, and the positions that they lead to.

use num_integer::Integer;

use super::hands::Hands;
use super::held::{HeldState, HeldStates, Source};
use super::parts::{KeepRules, PartEnumerator, ScoredPart, ThrownDie};
use super::penalty::Penalty;
use super::positions::{Position, Positions};
use crate::context::Context;
use crate::dice::Roll;
use crate::error::{Error, Result};
use crate::limits;
use crate::rules::{Effect, Keeping, Rules, TurnRules};

/// What any dice are worth as a keep, in any position.
pub(crate) struct KeepTable {
    pub(super) turn: TurnRules,
    pub penalty: Penalty,
    pub positions: Positions,
    pub keeps: KeepRules,
    pub(super) states: HeldStates,
    /// Whether every part that scores is a keep, and a position is no more than its dice.
    pub(super) is_plain: bool,
    /// The greatest common divisor of all keeps, or 0 if nothing scores.
    pub divisor: i64,
    /// The most points of any keep.
    pub(super) richest: i64,
}

impl KeepTable {
    pub fn new(rules: &Rules, context: &Context) -> Result<Self> {
        let turn = rules.turn.ok_or_else(|| Error::input("these rules have no `[turn]`"))?;
        let penalty = Penalty::of(turn)?;
        let (space, hands) = (rules.space()?, Hands::new(&rules.hand));
        let check_keeps = |keeps: u128| {
            limits::KEEPS
                .check(keeps)
                .map_err(|it| it.help("use fewer dice, or fewer kinds of them"))
        };
        check_keeps(hands.count_keeps(Hands::WHOLE))?;
        let keeps = KeepRules::new(rules, space.multisets.clone(), context)?;
        let states = HeldStates::new(Source { rules, keeps: &keeps, space: &space, context })?;
        let positions = Positions::new(hands, &states);
        // Beside the hands themselves, each other position has its throws listed again.
        let others = positions.all().skip(positions.hands.count as usize);
        let again = others.map(|it| positions.count_keeps(it)).sum::<u128>();
        check_keeps(positions.count_keeps(Position::WHOLE) + again)?;

        let is_plain = turn.keep == Keeping::Any
            && rules.combos().iter().all(|combo| combo.effect.is_none() && !combo.reads_held);
        let (mut divisor, mut richest) = (0_i64, 0);
        let rows = states.scorings().flat_map(|scoring| scoring.points.iter().enumerate());
        for (row, &points) in rows.filter(|(_, points)| **points > 0) {
            let is_news = points > richest || points % divisor != 0;
            if is_news && !context.is_cancelled() && rules.can_show(&keeps.rolls.roll(row)) {
                (divisor, richest) = (divisor.gcd(&points), richest.max(points));
            }
        }
        context.check().map(|()| Self {
            turn,
            penalty,
            positions,
            keeps,
            states,
            is_plain,
            divisor,
            richest,
        })
    }

    /// The position in which these dice are thrown after those `held`, if a turn can get there.
    pub fn position_of(
        &self,
        (thrown, held): (&[ThrownDie], &Roll),
        rules: &Rules,
        context: &Context,
    ) -> Result<Option<Position>> {
        let source = Source { rules, keeps: &self.keeps, space: &rules.space()?, context };
        let strides = thrown.iter().map(|die| die.stride).sum::<u32>() % self.positions.hands.count;
        let state = self.states.find(source, thrown.len(), held)?;
        Ok(state.map(|state| self.positions.find(strides, state, false)))
    }

    /// Each set of dice that is remembered as held in a position.
    pub fn held_in(&self, position: Position) -> impl Iterator<Item = Roll> {
        let (size, state) = (self.positions.size(position), self.positions.state(position));
        self.states.by_held(size).filter(move |(_, it)| *it == state).map(|(held, _)| held)
    }

    /// The points of each row as a keep from a position, or 0.
    pub(super) fn points(&self, position: Position) -> &[i64] {
        &self.state(position).scoring.points
    }

    #[inline]
    pub(super) fn state(&self, position: Position) -> &HeldState {
        self.states.of(self.positions.size(position), self.positions.state(position))
    }
}

/// A legal keep of the dice thrown.
#[derive(Clone, Copy)]
pub(crate) struct Keep {
    /// Its faces, as a row of [`KeepRules::rolls`].
    pub row: usize,
    pub points: i64,
    pub next: Position,
}

/// The keeps of a throw, kept up to date as its dice are added and taken back.
pub(crate) struct KeepEnumerator<'a> {
    table: &'a KeepTable,
    state: &'a HeldState,
    parts: PartEnumerator<'a>,
}

impl<'a> KeepEnumerator<'a> {
    /// For a throw from a position, with none of its dice added yet.
    pub fn new(table: &'a KeepTable, position: Position) -> Self {
        let state = table.state(position);
        Self { table, state, parts: PartEnumerator::new(&table.keeps, &state.scoring) }
    }

    /// The same as [`Self::new`], in the memory that it has.
    pub fn restart(&mut self, position: Position) {
        self.state = self.table.state(position);
        self.parts.truncate(0);
        self.parts.scoring = &self.state.scoring;
    }

    /// Adds a die. If equal dice come one after another, no keep is listed twice.
    #[inline]
    pub fn push(&mut self, die: ThrownDie) {
        self.parts.push(die);
    }

    /// Takes back all but the first `dice`.
    #[inline]
    pub fn truncate(&mut self, dice: usize) {
        self.parts.truncate(dice);
    }

    /// The strongest effect of the combinations that fit the throw.
    #[inline]
    pub fn effect(&self) -> Option<Effect> {
        self.parts.effect()
    }

    /// Replaces a list with something for each keep. There are none if the throw is a bust.
    #[inline]
    pub fn list<T>(&self, list: &mut Vec<T>, item: impl Fn(Keep) -> T) {
        list.clear();
        // This runs for every throw of every position, so most rules skip what they do not use.
        if self.table.is_plain {
            let keep = |ScoredPart { row, points, left }| Keep {
                row,
                points,
                next: Position::of_index(left as usize),
            };
            return list.extend(self.parts.scored().map(keep).map(item));
        }
        let HeldState { scoring, after, .. } = self.state;
        let keep = |ScoredPart { row, points, left }| {
            let state = if after.is_empty() { 0 } else { after[self.parts.leaving(row)] };
            Keep {
                row,
                points,
                next: self.table.positions.find(left, state, scoring.forces_a_throw(row)),
            }
        };
        list.extend(self.parts.legal().map(keep).map(item));
    }
}
