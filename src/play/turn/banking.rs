//! When to bank, read off a solved turn.

use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use crate::base::words::{counted, grouped};
use crate::dice::Roll;
use crate::play::graph::{KeepGraph, Position};
use crate::play::solve::{Plan, TurnStrategy};
use crate::play::state::{Action, Steps};

/// With more positions than this, sentences and charts go by the number of dice.
const MOST_POSITIONS_NAMED: usize = 16;
/// The same, where the dice are alike and positions differ in what is held.
const MOST_HELD_NAMED: usize = 30;

/// The total from which to bank with some dice left.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct BankFrom {
    /// The busts in a row before this turn.
    pub busts: usize,
    /// The number of dice left to throw.
    pub left: usize,
    /// Where the dice differ, the places of those left in the rule file: `1,4,6`.
    pub hand: Option<String>,
    /// Where it matters what was set aside, the fewest such dice that stand for this row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held: Option<Roll>,
    /// With a bag, the kinds of the dice that are set aside.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aside: Option<String>,
    /// The counters that can change: `saves = 1, heat = 2`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counters: Option<String>,
    /// The least total to bank, unless throwing is best at every total that was solved.
    pub bank_from: Option<i64>,
    /// The chance that a throw of these dice busts.
    pub bust: f64,
    /// Whether to bank at every total that a turn can have here.
    #[serde(skip)]
    pub(crate) is_always: bool,
}

/// Totals at which the best action with some dice left is the same.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ActionRun {
    /// The busts in a row before this turn.
    pub busts: usize,
    /// The number of dice left to throw.
    pub left: usize,
    /// Where the dice differ, the places of those left in the rule file.
    pub hand: Option<String>,
    /// Where it matters what was set aside, the fewest such dice that stand for this row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held: Option<Roll>,
    /// With a bag, the kinds of the dice that are set aside.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aside: Option<String>,
    /// The counters that can change.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counters: Option<String>,
    /// The lowest of the totals.
    pub from: i64,
    /// The highest. The last run of some dice goes as far as is known.
    pub to: i64,
    /// What to do.
    pub action: Action,
}

impl BankFrom {
    /// Some totals of the same position.
    pub(super) fn run(&self, totals: RangeInclusive<i64>, action: Action) -> ActionRun {
        let Self { busts, left, hand, held, aside, counters, .. } = self.clone();
        ActionRun {
            busts,
            left,
            hand,
            held,
            aside,
            counters,
            from: *totals.start(),
            to: *totals.end(),
            action,
        }
    }
}

/// A turn, and the strategy that scores most in it.
#[derive(Clone)]
pub(crate) struct Banking {
    pub turn: Arc<KeepGraph>,
    pub strategy: TurnStrategy,
}

/// Positions that go by one name.
pub(crate) struct Group {
    pub name: String,
    pub positions: Vec<Position>,
}

/// The total from which the positions of a group bank.
pub(crate) struct BankTotal {
    /// The least of any of them, or `f64::MAX` if none banks.
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub least: f64,
    pub words: String,
}

impl Banking {
    /// The positions from which a player can throw again, fewest dice first. Those that a keep has
    /// forced a throw from are left out, as there is nothing to decide.
    fn throwable(&self) -> Vec<Position> {
        let mut positions = self.turn.positions.by_size();
        positions
            .retain(|position| self.turn.may_throw(*position) || self.turn.positions.count() == 1);
        positions.retain(|position| !self.turn.positions.is_forced(*position));
        positions
    }

    /// Each count of busts and its plan, with each position from which a player can throw again.
    fn cases(&self) -> impl Iterator<Item = ((usize, &Plan), Position)> {
        self.strategy.plans.iter().enumerate().cartesian_product(self.throwable())
    }

    fn places(&self, position: Position) -> Option<String> {
        (!self.turn.positions.are_alike()).then(|| self.turn.positions.places(position))
    }

    /// Whether the player banks. One who must stop with too little does not.
    pub fn banks(&self, plan: &Plan, total: Steps, position: Position) -> bool {
        self.turn.may_bank(position) && plan.banks(total, position)
    }

    pub fn can_bank(&self) -> bool {
        self.turn.can_bank(self.turn.least(true))
    }

    pub fn thresholds(&self) -> Vec<BankFrom> {
        let row = |((busts, plan), position): ((usize, &Plan), Position)| BankFrom {
            busts,
            left: self.turn.positions.size(position),
            hand: self.places(position),
            held: self.turn.positions.held(position),
            aside: None,
            counters: None,
            bank_from: plan.bank_from[position].map(|total| self.turn.step.points(total)),
            bust: self.turn.throws[position].bust,
            is_always: false,
        };
        self.cases().map(row).collect()
    }

    /// Each number of dice that a turn can throw, with the least and the most chance of a bust.
    #[cfg(feature = "report")]
    pub fn bust_odds(&self) -> Vec<(usize, [f64; 2])> {
        let positions = self.turn.reached().into_iter().chain([Position::WHOLE]);
        let odds = positions
            .map(|position| (self.turn.positions.size(position), self.turn.throws[position].bust));
        let ends = odds.into_grouping_map().minmax_by(|_, a, b| a.total_cmp(b)).into_iter();
        let ends = ends.filter_map(|(size, ends)| Some((size, ends.into_option()?.into())));
        ends.sorted_by_key(|(size, _)| *size).collect()
    }

    pub fn runs(&self) -> Vec<ActionRun> {
        let mut runs = Vec::new();
        for (((_, plan), position), row) in self.cases().zip(self.thresholds()) {
            let totals = Steps::ONE.until(plan.sure_below(position));
            let mut from = Steps::ONE;
            for (count, banks) in
                totals.map(|total| self.banks(plan, total, position)).dedup_with_count()
            {
                let end = from + Steps::of_row(count);
                let totals = self.turn.step.points(from)..=self.turn.step.points(end - Steps::ONE);
                runs.push(row.run(totals, if banks { Action::Bank } else { Action::Throw }));
                from = end;
            }
        }
        runs
    }

    /// Each position that a turn can come to, under its name. Where there are many, or `by_size`
    /// asks for it, those of each size stand together.
    pub fn groups(&self, by_size: bool) -> Vec<Group> {
        let (positions, reached, mut shown) =
            (&self.turn.positions, self.turn.reached(), self.throwable());
        if shown.iter().any(|position| reached.contains(position)) {
            shown.retain(|position| reached.binary_search(position).is_ok());
        }
        let most = if positions.are_alike() { MOST_HELD_NAMED } else { MOST_POSITIONS_NAMED };
        let by_size = by_size || shown.len().max(positions.hands.count as usize) > most;
        let name = |position: &Position| {
            let dice = if positions.are_alike() || by_size {
                counted(positions.size(*position), "die")
            } else {
                positions.names(*position)
            };
            let held = positions.held(*position).filter(|_| !by_size);
            held.map_or(dice.clone(), |held| format!("{dice}, holding {held}"))
        };
        shown.sort_by_key(|position| (positions.size(*position), positions.held(*position)));
        let groups = shown.into_iter().chunk_by(name);
        groups.into_iter().map(|(name, all)| Group { name, positions: all.collect() }).collect()
    }

    /// The name of each group, with its total for each count of busts.
    pub fn bank_totals(&self, by_size: bool) -> Vec<(String, Vec<BankTotal>)> {
        let of_group = |group: Group| {
            let plans = self.strategy.plans.iter();
            let totals = plans.filter_map(|plan| self.bank_total(plan, &group.positions)).collect();
            (group.name, totals)
        };
        self.groups(by_size).into_iter().map(of_group).collect()
    }

    fn bank_total(&self, plan: &Plan, positions: &[Position]) -> Option<BankTotal> {
        let (turn, totals) =
            (&self.turn, positions.iter().map(|position| (*position, plan.bank_from[*position])));
        let (least, most) =
            totals.minmax_by_key(|(_, total)| total.unwrap_or(Steps::MAX)).into_option()?;
        let word = |(position, total): (Position, Option<Steps>)| match total {
            Some(total) => grouped(turn.step.points(total)),
            None if turn.throws[position].bust == 0.0 || !turn.may_bank(position) => "never".into(),
            // Throwing is best as far as totals were followed, and nothing is known past that.
            None => "at no total that was solved".into(),
        };
        let words = match (least.1, most.1) {
            (Some(_), None) => format!("{} or higher, depending on the dice", word(least)),
            (None, _) => word(most),
            _ => [least, most].map(word).into_iter().dedup().join(" to "),
        };
        Some(BankTotal {
            least: least.1.map_or(f64::MAX, |total| turn.step.points(total) as f64),
            words,
        })
    }

    /// The end of a sentence on when to bank, under rules that ask more of a first turn.
    pub fn once_opened(&self) -> &'static str {
        if self.turn.least(false) > self.turn.least(true) { ", once you have opened" } else { "" }
    }

    /// Whether the player ever throws on with a total that reaches the goal.
    pub fn throws_past(&self, goal: i64) -> bool {
        self.cases().any(|((_, plan), position)| {
            let from = plan.bank_from[position];
            self.turn.may_bank(position)
                && from.is_none_or(|total| self.turn.step.points(total) > goal)
        })
    }
}
