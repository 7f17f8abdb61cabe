//! The report on a turn.

mod map;
mod page;

use std::io::{self, Write};

use itertools::Itertools;

pub(super) use page::{parts, rule_of_thumb};

use super::chart::{Chart, Plot};
use super::document::names;
use super::format::json;
use super::{Answer, Block, Document};
use crate::context::Context;
use crate::play::TurnResult;
use crate::rules::{Rules, Scope};
use crate::table::{Cell, Table, row};
use crate::words::{grouped, percent};

/// Rules with no `[turn]` have only the first table and the first chart.
const TABLES: [&str; 4] = ["turn-distribution", "turn-strategy", "turn-map", "turn-habits"];
const CHARTS: [&str; 2] = ["turn-distribution", "turn-map"];
/// Rules with `[reroll]` have this table too.
const COMBINATIONS: &str = "turn-combinations";
/// A turn's total has no end, so its charts stop at totals that are reached this rarely.
pub(super) const RAREST_DRAWN: f64 = 1e-6;

const COLUMNS_IN_WORDS: &str = "In that turn, a combination is available if it fits the last roll, \
    and used if it is scored. Alone is its best chance for a player who wants nothing else.";

impl Answer for TurnResult {
    fn blocks(&self, _: &Context) -> Vec<Block<'_>> {
        let mut blocks = Block::findings(&self.findings);
        blocks.extend(precision(self).map(Block::sentences));
        if self.rules.reroll.is_some() {
            blocks
                .extend([Block::sentences(COLUMNS_IN_WORDS.into()), Block::Table(in_brief(self))]);
        }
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

fn in_brief(turn: &TurnResult) -> Table<'_> {
    let rows = turn.combinations.iter().map(|it| {
        let [available, used, alone] =
            [it.available, it.used, it.alone].map(percent).map(Cell::Digits);
        row![it.combination.as_str(), available, used, alone]
    });
    Table::new("", "combination,available,used,alone", rows)
}

pub(super) fn file_names(rules: &Rules) -> Vec<String> {
    match (rules.turn, rules.reroll) {
        (Some(_), _) => names(&TABLES, &CHARTS),
        (_, Some(_)) => names(&[TABLES[0], COMBINATIONS], &CHARTS[..1]),
        _ => names(&TABLES[..1], &CHARTS[..1]),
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
    let combinations = turn.rules.reroll.map(|_| {
        Table::of_records(COMBINATIONS, "combination,available,used,alone", &turn.combinations)
    });
    tables
        .into_iter()
        .take(if turn.banking.is_some() { TABLES.len() } else { 1 })
        .chain(combinations)
}

pub(super) fn charts(turn: &TurnResult) -> Vec<Chart> {
    let chances = turn.distribution.iter().map(|it| (it.total, it.probability)).collect_vec();
    let distribution = Chart {
        name: CHARTS[0],
        subject: turn.rules.name().into(),
        title: format!(
            "what a turn {}",
            if turn.rules.reroll.is_some() { "scores" } else { "banks" }
        ),
        note: format!(
            "Under the strategy that scores most{}",
            if turn.bust > 0.0 { "; a bust is 0" } else { "" }
        ),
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
