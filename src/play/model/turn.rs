//! A turn: its positions, what a throw from each offers, and when it banks, throws or busts.

use std::hash::{Hash, Hasher};

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::classify::{Choices, classify};
use super::keeps::{Keep, KeepTable};
use super::penalty::Penalty;
use super::positions::{ByPosition, Position, Positions};
use super::steps::{StepSize, Steps, blame_step};
use super::throw::{Choice, Class, Throw};
use super::ties::TieOrder;
use crate::context::Context;
use crate::error::Result;
use crate::limits;
use crate::rules::{HotDice, Rules};

/// What a player does after a keep or a hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Action {
    /// Ends the turn, and adds its total to the score.
    Bank,
    /// Throws the dice that are left.
    Throw,
    /// The turn must end with a total that may not be banked, or has passed an exact goal.
    Bust,
    /// Under `[reroll]`: throws the dice that are not held.
    Reroll,
    /// Under `[reroll]` or `[card]`: ends the turn, and scores the roll.
    Score,
}

/// What the rules leave open to a player whose keep has led to a position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Freedom {
    Free,
    MustThrow,
    MustStop,
}

impl Freedom {
    /// The actions that are allowed, given whether the total is enough to bank.
    #[inline(always)]
    pub fn actions(self, is_enough: bool) -> &'static [Action] {
        match (self, is_enough) {
            (Self::Free, true) => &[Action::Bank, Action::Throw],
            (Self::Free, false) | (Self::MustThrow, _) => &[Action::Throw],
            (Self::MustStop, true) => &[Action::Bank],
            (Self::MustStop, false) => &[Action::Bust],
        }
    }

    /// The action that is taken. `banks` is asked only if the player has a choice.
    #[inline(always)]
    pub fn act(self, is_enough: bool, banks: impl FnOnce() -> bool) -> Action {
        match self.actions(is_enough) {
            [only] => *only,
            _ if banks() => Action::Bank,
            _ => Action::Throw,
        }
    }
}

/// The rules of a turn, with points counted in steps. A turn opens with a throw of the whole hand.
#[derive(Clone)]
pub(crate) struct TurnModel {
    pub positions: Positions,
    pub step: StepSize,
    pub throws: ByPosition<Throw>,
    pub freedoms: ByPosition<Freedom>,
    pub penalty: Penalty,
    pub ties: TieOrder,
    /// The least total that may be banked, before opening and after.
    least: [Steps; 2],
}

impl TurnModel {
    /// `step` divides every keep.
    pub fn new(
        table: &KeepTable,
        step: StepSize,
        listed: Choices,
        context: &Context,
    ) -> Result<Self> {
        /// Below this, threads cost more than they save.
        const KEEPS_TO_SHARE: u128 = 100_000;
        let (rules, positions) = (table.turn, table.positions.clone());
        let (all, ties) = (positions.all().collect_vec(), TieOrder::new(&positions));
        let classify = |position| classify(table, position, (step, listed, &ties), context);
        let throws: Vec<_> = match positions.count_keeps(Position::WHOLE) > KEEPS_TO_SHARE {
            true => {
                context.begin("Listing the keeps of every throw", 0);
                all.into_par_iter().with_max_len(1).map(classify).collect()
            }
            false => all.into_iter().map(classify).collect(),
        };
        context.check()?;
        let freedoms =
            positions.map(|position| match (positions.is_whole(position), rules.hot_dice) {
                (true, HotDice::Must) => Freedom::MustThrow,
                (true, HotDice::Never) => Freedom::MustStop,
                _ if positions.is_forced(position) => Freedom::MustThrow,
                _ => Freedom::Free,
            });
        let least = [rules.opening, 0].map(|least| step.steps(least.max(rules.min_bank).max(1)));
        let (throws, penalty) = (throws.into(), table.penalty);
        Ok(Self { positions, step, throws, freedoms, penalty, ties, least })
    }

    /// A turn that is played for points. It is refused first if one keep is too rich for that.
    pub fn for_points(rules: &Rules, table: &KeepTable, context: &Context) -> Result<Self> {
        let step = StepSize::dividing([table.divisor]);
        let states = step.steps(table.richest).0 as u128 * table.positions.count() as u128;
        limits::TURN_STATES.check(states).map_err(blame_step(rules, step))?;
        Self::new(table, step, Choices::Richest, context)
    }

    /// The same turn for a player who weighs only some choices. `weighed` gives them for a class,
    /// or `None` for the classes of a position from which that player never throws.
    pub fn narrowed(
        &self,
        weighed: impl Fn(Position, &[Choice]) -> Option<Vec<Choice>>,
        context: &Context,
    ) -> Result<Self> {
        let narrow = |position| {
            let (throw, mut classes) = (&self.throws[position], FxHashMap::default());
            for class in throw.classes.iter().take_while(|_| !context.is_cancelled()) {
                let Some(mut choices) = weighed(position, &class.choices) else { continue };
                choices.sort_unstable_by_key(Choice::canonical);
                *classes.entry((choices, class.wins)).or_default() += class.chance;
            }
            let class = |((choices, wins), chance)| Class { chance, choices, wins };
            throw.with(classes.into_iter().map(class), |choice| self.ties.key(choice))
        };
        let throws = self.positions.map(narrow);
        context.check()?;
        let Self { positions, freedoms, ties, .. } = self;
        let (positions, freedoms, ties) = (positions.clone(), freedoms.clone(), ties.clone());
        Ok(Self { throws, positions, freedoms, ties, ..*self })
    }

    /// The same turn as part of a game, where a throw that wins offers nothing more. It is `None`
    /// if no throw does.
    pub fn in_a_game(&self) -> Option<Self> {
        self.throws.iter().flat_map(|throw| &throw.classes).find(|class| class.wins)?;
        let mut turn = self.clone();
        for position in self.positions.all() {
            let Throw { classes, win, .. } = &mut turn.throws[position];
            classes.extract_if(.., |class| class.wins).for_each(|class| *win += class.chance);
        }
        Some(turn)
    }

    /// Whether any keep can call for another throw.
    pub fn can_force_a_throw(&self) -> bool {
        self.freedoms.iter().any(|freedom| *freedom == Freedom::MustThrow)
    }

    #[inline]
    pub fn choice(&self, keep: Keep) -> Choice {
        Choice { next: keep.next, gain: self.step.steps(keep.points) }
    }

    /// The least total that may be banked.
    #[inline]
    pub fn least(&self, opened: bool) -> Steps {
        self.least[usize::from(opened)]
    }

    /// The least total with which a player who has opened can end a turn on `target` or more.
    pub fn needed_for(&self, target: i64) -> Steps {
        self.step.steps(target).max(self.least(true))
    }

    /// Whether a total that is enough may be banked here.
    #[inline]
    pub fn may_bank(&self, position: Position) -> bool {
        self.freedoms[position] != Freedom::MustThrow
    }

    #[inline]
    pub fn may_throw(&self, position: Position) -> bool {
        self.freedoms[position] != Freedom::MustStop
    }

    /// The choices of all classes, which is the work at one total.
    pub fn choice_count(&self) -> usize {
        self.throws.iter().flat_map(Throw::choices).count()
    }

    /// The most that any choice gains.
    pub fn most_gain(&self) -> Steps {
        self.throws.iter().flat_map(Throw::choices).map(|it| it.gain).max().unwrap_or_default()
    }
}

/// Hashes all that bears on play, which the names of the dice do not.
impl Hash for TurnModel {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { positions: _, step, throws, freedoms, penalty, ties, least } = self;
        (step, throws, freedoms, penalty, ties, least).hash(state);
    }
}
