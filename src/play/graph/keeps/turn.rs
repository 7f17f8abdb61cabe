//! A turn in which every choice raises the total: its positions, and what a throw from each offers.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::classify::{Choices, classify};
use super::positions::{ByPosition, Position, Positions};
use super::table::{KeepTable, NumberedKeep};
use super::throw::{Choice, Class, Throw};
use super::tie_order::TieOrder;
use crate::base::{Context, Result, limits};
use crate::play::state::{Freedom, Penalty, StepSize, Steps, blame_step, least_banks};
use crate::rules::Rules;

/// With fewer choices, to [narrow](KeepGraph::narrowed) a turn costs more than it saves a scalar pass.
pub(crate) const MANY_CHOICES: usize = 5_000;

/// The steps of a turn by number, with points counted in steps. A turn opens with a throw of the whole hand.
#[derive(Clone)]
pub(crate) struct KeepGraph {
    pub table: Arc<KeepTable>,
    pub positions: Positions,
    pub step: StepSize,
    pub throws: ByPosition<Throw>,
    pub freedoms: ByPosition<Freedom>,
    pub penalty: Penalty,
    pub ties: TieOrder,
    /// The least total that may be banked, before opening and after.
    least: [Steps; 2],
}

impl KeepGraph {
    /// `step` divides every keep.
    pub fn new(
        (rules, table): (&Rules, Arc<KeepTable>),
        step: StepSize,
        listed: Choices,
        context: &Context,
    ) -> Result<Self> {
        /// Below this, threads cost more than they save.
        const KEEPS_TO_SHARE: u128 = 100_000;
        let positions = table.positions.clone();
        let (all, ties) = (positions.all().collect_vec(), TieOrder::new(&positions));
        let classify = |position| classify(&table, position, (step, listed, &ties), context);
        let throws: Vec<_> = if positions.count_keeps(Position::WHOLE) > KEEPS_TO_SHARE {
            context.begin("Listing the keeps of every throw", 0);
            all.into_par_iter().with_max_len(1).map(classify).collect()
        } else {
            all.into_iter().map(classify).collect()
        };
        context.check()?;
        let freedoms = positions.map(|position| {
            table.keeps.freedom(positions.is_whole(position), positions.is_forced(position))
        });
        let (throws, penalty, least) =
            (throws.into(), Penalty::of(rules)?, least_banks(rules, step));
        Ok(Self { table, positions, step, throws, freedoms, penalty, ties, least })
    }

    /// A turn that is played for points. It is refused first if one keep is too rich for that.
    pub fn for_points(rules: &Rules, table: Arc<KeepTable>, context: &Context) -> Result<Self> {
        let step = StepSize::dividing([table.divisor]);
        let states = step.steps(table.richest).0 as u128 * table.positions.count() as u128;
        limits::TURN_STATES.check(states).map_err(blame_step(rules, step))?;
        Self::new((rules, table), step, Choices::Richest, context)
    }

    /// The same turn with every keep listed, as a mistake may be any of them.
    pub fn with_all_choices(&self, rules: &Rules, context: &Context) -> Result<Self> {
        Self::new((rules, self.table.clone()), self.step, Choices::All, context)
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
        Ok(Self { table: self.table.clone(), throws, positions, freedoms, ties, ..*self })
    }

    /// Of the keeps that lead to one position only the richest counts then. The others are left out
    /// if that pays.
    pub fn where_points_never_hurt(&self, context: &Context) -> Result<Cow<'_, Self>> {
        if self.choice_count() <= MANY_CHOICES {
            return Ok(Cow::Borrowed(self));
        }
        // The order of ties has the richest first.
        let richest = |_, choices: &[Choice]| {
            let mut is_met = self.positions.map(|_| false);
            let is_first = |choice: &Choice| !std::mem::replace(&mut is_met[choice.next], true);
            Some(choices.iter().copied().filter(is_first).collect())
        };
        self.narrowed(richest, context).map(Cow::Owned)
    }

    /// The same turn as part of a game, where a throw that wins offers nothing more.
    pub fn in_a_game(self: &Arc<Self>) -> Arc<Self> {
        if !self.throws.iter().flat_map(|throw| &throw.classes).any(|class| class.wins) {
            return self.clone();
        }
        let mut turn = Self::clone(self);
        for position in self.positions.all() {
            let Throw { classes, win, .. } = &mut turn.throws[position];
            classes.extract_if(.., |class| class.wins).for_each(|class| *win += class.chance);
        }
        Arc::new(turn)
    }

    /// Whether any keep can call for another throw.
    pub fn can_force_a_throw(&self) -> bool {
        self.freedoms.iter().any(|freedom| *freedom == Freedom::MustThrow)
    }

    #[inline]
    pub fn choice(&self, keep: NumberedKeep) -> Choice {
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
        self.throws
            .iter()
            .flat_map(Throw::choices)
            .map(|choice| choice.gain)
            .max()
            .unwrap_or_default()
    }
}

/// Hashes all that bears on play, which the names of the dice do not.
impl Hash for KeepGraph {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { table: _, positions: _, step, throws, freedoms, penalty, ties, least } = self;
        (step, throws, freedoms, penalty, ties, least).hash(state);
    }
}
