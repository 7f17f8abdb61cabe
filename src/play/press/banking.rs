//! When to bank, read off a solved turn.

use itertools::Itertools;
use serde::Serialize;

use super::plan::Plan;
use super::solve::TurnStrategy;
use crate::play::model::{Action, Position, Steps, TurnModel};
use crate::words::{counted, grouped};

/// With more positions than this, sentences and charts go by the number of dice.
const MOST_POSITIONS_NAMED: usize = 16;

/// The total from which to bank with some dice left.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BankFrom {
    /// The busts in a row before this turn.
    pub busts: usize,
    /// The number of dice left to throw.
    pub left: usize,
    /// Where the dice differ, the places of those left in the rule file: `1,4,6`.
    pub hand: Option<String>,
    /// It is `None` where throwing is best at every total that was solved.
    pub bank_from: Option<i64>,
    /// The chance that a throw of these dice busts.
    pub bust: f64,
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
    /// The lowest of the totals.
    pub from: i64,
    /// The highest. The last run of some dice goes as far as is known.
    pub to: i64,
    /// What to do.
    pub action: Action,
}

/// A turn, and the strategy that scores most in it.
#[derive(Clone)]
pub(crate) struct Banking {
    pub turn: TurnModel,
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
    /// The positions from which a player can throw again, fewest dice first.
    fn throwable(&self) -> Vec<Position> {
        let mut positions = self.turn.positions.by_size();
        positions.retain(|it| self.turn.may_throw(*it) || self.turn.positions.count() == 1);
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

    pub(super) fn thresholds(&self) -> Vec<BankFrom> {
        let row = |((busts, plan), position): ((usize, &Plan), Position)| BankFrom {
            busts,
            left: self.turn.positions.size(position),
            hand: self.places(position),
            bank_from: plan.bank_from[position].map(|total| self.turn.step.points(total)),
            bust: self.turn.throws[position].bust,
        };
        self.cases().map(row).collect()
    }

    pub(super) fn runs(&self) -> Vec<ActionRun> {
        let mut runs = Vec::new();
        for ((busts, plan), position) in self.cases() {
            let totals = Steps::ONE.until(plan.sure_below(position));
            let mut from = Steps::ONE;
            for (count, banks) in totals.map(|it| self.banks(plan, it, position)).dedup_with_count()
            {
                let end = from + Steps::of_row(count);
                runs.push(ActionRun {
                    busts,
                    left: self.turn.positions.size(position),
                    hand: self.places(position),
                    from: self.turn.step.points(from),
                    to: self.turn.step.points(end - Steps::ONE),
                    action: if banks { Action::Bank } else { Action::Throw },
                });
                from = end;
            }
        }
        runs
    }

    /// Each position under its name or, where there are many, those of each size together.
    pub fn groups(&self) -> Vec<Group> {
        let positions = &self.turn.positions;
        let name = |it: &Position| match positions.are_alike()
            || positions.count() > MOST_POSITIONS_NAMED
        {
            true => counted(positions.size(*it), "die"),
            false => positions.names(*it),
        };
        let groups = self.throwable().into_iter().chunk_by(name);
        groups.into_iter().map(|(name, all)| Group { name, positions: all.collect() }).collect()
    }

    /// The name of each group, with its total for each count of busts.
    pub fn bank_totals(&self) -> Vec<(String, Vec<BankTotal>)> {
        let of_group = |group: Group| {
            let plans = self.strategy.plans.iter();
            let totals = plans.filter_map(|plan| self.bank_total(plan, &group.positions)).collect();
            (group.name, totals)
        };
        self.groups().into_iter().map(of_group).collect()
    }

    fn bank_total(&self, plan: &Plan, positions: &[Position]) -> Option<BankTotal> {
        let (turn, totals) = (&self.turn, positions.iter().map(|it| (*it, plan.bank_from[*it])));
        let (least, most) =
            totals.minmax_by_key(|(_, it)| it.unwrap_or(Steps::MAX)).into_option()?;
        let word = |(position, total): (Position, Option<Steps>)| match total {
            Some(total) => grouped(turn.step.points(total)),
            None if turn.throws[position].bust == 0.0 || !turn.may_bank(position) => "never".into(),
            // Throwing is best as far as totals were followed, and nothing is known past that.
            None => "at no total that was solved".into(),
        };
        let link = if most.1.is_some() { " to " } else { ", or with some dice " };
        let words = [least, most].map(word).into_iter().dedup().join(link);
        Some(BankTotal { least: least.1.map_or(f64::MAX, |it| turn.step.points(it) as f64), words })
    }

    /// The end of a sentence on when to bank, under rules that ask more of a first turn.
    pub fn once_opened(&self) -> &'static str {
        if self.turn.least(false) > self.turn.least(true) { ", once you have opened" } else { "" }
    }

    /// Whether the player ever throws on with a total that reaches the goal.
    pub(super) fn throws_past(&self, goal: i64) -> bool {
        self.cases().any(|((_, plan), position)| {
            let from = plan.bank_from[position];
            self.turn.may_bank(position) && from.is_none_or(|it| self.turn.step.points(it) > goal)
        })
    }
}
