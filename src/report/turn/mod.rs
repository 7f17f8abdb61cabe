//! The report on a turn.

mod map;
mod page;

use std::io::{self, Write};

use itertools::Itertools;

pub(super) use page::{parts, rule_of_thumb};

use super::chart::{Chart, Plot};
use super::format::json;
use super::{Answer, Block, Document};
use crate::context::Context;
use crate::play::TurnResult;
use crate::rules::Scope;
use crate::table::{Table, row};
use crate::words::grouped;

/// Rules with no `[turn]` have only the first table and the first chart.
pub(super) const TABLES: [&str; 4] =
    ["turn-distribution", "turn-strategy", "turn-map", "turn-habits"];
pub(super) const CHARTS: [&str; 2] = ["turn-distribution", "turn-map"];
/// A turn's total has no end, so its charts stop at totals that are reached this rarely.
pub(super) const RAREST_DRAWN: f64 = 1e-6;

impl Answer for TurnResult {
    fn blocks(&self, _: &Context) -> Vec<Block<'_>> {
        let mut blocks = Block::findings(&self.findings);
        blocks.extend(precision(self).map(Block::sentences));
        blocks
    }

    fn csv(&self) -> Table<'_> {
        let figures = row![self.expected_points, self.bust, self.error, self.cut];
        Table::new("turn", "expected_points,bust,error,cut", [figures])
    }

    fn write_json(&self, out: &mut dyn Write, _: &Context) -> io::Result<()> {
        json::write(self, out)
    }

    fn caveat(&self, context: &Context) -> Option<String> {
        let caveats = [self.rules.left_out(Scope::Turn), self.past_the_goal(context)];
        caveats.into_iter().flatten().reduce(|a, b| format!("{a} {b}"))
    }

    fn documents(&self, _: &Context) -> Vec<Document<'_>> {
        Document::all(tables(self), charts(self), None)
    }
}

pub(super) fn tables(turn: &TurnResult) -> impl Iterator<Item = Table<'_>> {
    let held = if turn.rules.moves.with_held.is_empty() { "" } else { ",held" };
    let tables = [
        Table::of_records(TABLES[0], "total,probability,at_least", &turn.distribution),
        Table::of_records(
            TABLES[1],
            &format!("busts,left,hand,bank_from,bust{held}"),
            &turn.strategy,
        ),
        Table::of_records(TABLES[2], &format!("busts,left,hand,from,to,action{held}"), &turn.map),
        Table::of_records(TABLES[3], "habit,bank_at,expected_points,cost", &turn.habits),
    ];
    tables.into_iter().take(if turn.one_throw { 1 } else { TABLES.len() })
}

pub(super) fn charts(turn: &TurnResult) -> Vec<Chart> {
    let chances = turn.distribution.iter().map(|it| (it.total, it.probability)).collect_vec();
    let distribution = Chart {
        name: CHARTS[0],
        subject: turn.rules.name().into(),
        title: "what a turn banks".into(),
        note: "Under the strategy that scores most; a bust is 0".into(),
        plot: Plot::distribution("Turn total", &chances, RAREST_DRAWN),
    };
    let map = turn.banking.iter().map(|banking| map::chart(turn.rules.name(), banking));
    [distribution].into_iter().chain(map).collect()
}

fn precision(turn: &TurnResult) -> Option<String> {
    let (points, cut) = (turn.expected_points, grouped(turn.cut?));
    Some(match turn.error {
        0.0 => format!(
            "The mean is {points:.6}. Totals are followed up to {cut}, and higher ones \
             provably add nothing."
        ),
        error => format!(
            "The mean is {points:.6}, to within {error:.0e}; totals are followed up to {cut}."
        ),
    })
}
