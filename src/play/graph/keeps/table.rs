//! The keeps of a throw, each with the number of the position that it leads to.

use std::sync::Arc;

use num_integer::Integer;

use super::held::{HeldSource, HeldState, HeldStates};
use super::positions::{Offer, Position, Positions};
use crate::base::words::counted;
use crate::base::{Context, Error, Result, limits, message, option};
use crate::dice::Roll;
use crate::play::state::{
    KeepRules, PartEnumerator, Rulebook, ScoredPart, State, ThrownDie, TurnState,
};
use crate::rules::Effect;

/// What any dice are worth as a keep, in any position.
pub(crate) struct KeepTable {
    pub positions: Positions,
    pub keeps: Arc<KeepRules>,
    pub(super) states: HeldStates,
    /// Whether every part that scores is a keep, and a position is no more than its dice.
    pub(super) is_plain: bool,
    /// The greatest common divisor of all keeps, or 0 if nothing scores.
    pub divisor: i64,
    /// The most points of any keep.
    pub(super) richest: i64,
}

impl KeepTable {
    pub fn new(rulebook: &Rulebook, keeps: Arc<KeepRules>, context: &Context) -> Result<Self> {
        let rules = rulebook.rules;
        let states = HeldStates::new(HeldSource { rules, keeps: &keeps, context })?;
        let positions = Positions::new(rulebook.hands.clone(), &states);
        // Beside the hands themselves, each other position has its throws listed again.
        let others = positions.all().skip(positions.hands.count as usize);
        let again = others.map(|position| positions.count_keeps(position)).sum::<u128>();
        limits::KEEPS.check(positions.count_keeps(Position::WHOLE) + again)?;

        let (is_plain, scorings) = (keeps.are_plain(rules), keeps.scorings.all());
        let (mut divisor, mut richest) = (0_i64, 0);
        let rows = scorings.iter().flat_map(|scoring| scoring.points.iter().enumerate());
        for (row, &points) in rows.filter(|(_, points)| **points > 0) {
            let is_news = points > richest || points % divisor != 0;
            if is_news && !context.is_cancelled() && rules.can_show(&keeps.rolls.roll(row)) {
                (divisor, richest) = (divisor.gcd(&points), richest.max(points));
            }
        }
        context.check().map(|()| Self { positions, keeps, states, is_plain, divisor, richest })
    }

    /// The total and the position of a state, which a turn must be able to come to.
    pub fn offer_of(&self, state: &State, context: &Context) -> Result<Offer> {
        let (TurnState { dice, total, .. }, held) =
            (&state.turn, &state.turn.held(self.keeps.rolls.faces));
        let source = HeldSource { rules: state.rulebook.rules, keeps: &self.keeps, context };
        let Some(remembered) = self.states.find(source, dice.len(), held)? else {
            let thrown = counted(dice.len(), "die");
            return Err(Error::input(format!(
                "no turn comes to throw {thrown} with only {held} set aside"
            ))
            .help(message![
                "give ",
                option("held"),
                " all the dice that have left the hand"
            ]));
        };
        let position = self.positions.find(self.positions.hands.part(dice), remembered, false);
        Ok(Offer { total: *total, position })
    }

    /// Each set of dice that is remembered as held in a position.
    pub fn held_in(&self, position: Position) -> impl Iterator<Item = Roll> {
        let (size, state) = (self.positions.size(position), self.positions.state(position));
        self.states.by_held(size).filter(move |(_, other)| *other == state).map(|(held, _)| held)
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
pub(crate) struct NumberedKeep {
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
    pub fn list<T>(&self, list: &mut Vec<T>, item: impl Fn(NumberedKeep) -> T) {
        list.clear();
        // This runs for every throw of every position, so most rules skip what they do not use.
        if self.table.is_plain {
            let keep = |ScoredPart { row, points, left }| NumberedKeep {
                row,
                points,
                next: Position::of_index(left as usize),
            };
            return list.extend(self.parts.scored().map(keep).map(item));
        }
        let HeldState { scoring, after, .. } = self.state;
        let keep = |ScoredPart { row, points, left }| {
            let state = if after.is_empty() { 0 } else { after[self.parts.leaving(row)] };
            NumberedKeep {
                row,
                points,
                next: self.table.positions.find(left, state, scoring.forces_a_throw(row)),
            }
        };
        list.extend(self.parts.legal().map(keep).map(item));
    }
}
