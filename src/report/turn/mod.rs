//! The report on a turn.

mod fractions;
mod held_sheet;
mod map;
mod page;
mod prices;
mod rated_sheet;
mod sheet;

use std::io::{self, Write};

use itertools::Itertools;

pub(super) use page::{parts, rule_of_thumb};

use super::chart::{Axis, Chart, Mark, Panel, Plot, Scale, Series};
use super::document::names;
use super::format::json;
use super::{Answer, Block, Document};
use crate::analysis::{Cell, Table, row};
use crate::base::words::{grouped, percent, rounded};
use crate::base::{Context, message, option, option_with};
use crate::play::turn::{StrategyFile, TargetOdds};
use crate::questions::TurnResult;
use crate::rules::{Rules, Scope};

/// Rules with no `[turn]` have only the first table and the first chart.
pub(super) use map::chart as banking_chart;

const TABLES: [&str; 4] = ["turn-distribution", "turn-strategy", "turn-map", "turn-habits"];
const CHARTS: [&str; 2] = ["turn-distribution", "turn-map"];
/// Rules with `[reroll]` have this table too.
const COMBINATIONS: &str = "turn-combinations";
/// Any turn that has choices has this table and this chart.
const TARGETS: &str = "turn-targets";
/// This table and the next three files must be asked for.
const PLAYERS: &str = "turn-players";
const CHEAT_SHEET: &str = "cheat-sheet.html";
const STRATEGY: &str = "strategy.json";
const DECISIONS: &str = "strategy-decisions.json";
/// A turn's total has no end, so its charts stop at totals that are reached this rarely.
pub(super) const RAREST_DRAWN: f64 = 1e-6;
/// On a linear scale, smaller chances than this would lie on the axis.
const RAREST_DRAWN_LINEAR: f64 = 0.01;

/// Of more targets than this, a line joins an even sample.
const MOST_TARGETS_DRAWN: usize = 90;

const COLUMNS_IN_WORDS: &str = "In that turn, a combination is available if it fits the last roll, \
    and used if it is scored. Alone is its best chance for a player who wants nothing else.";

impl Answer for TurnResult {
    fn blocks(&self, context: &Context) -> Vec<Block<'_>> {
        let mut blocks = Block::findings(&self.findings);
        blocks.extend(precision(self).map(Block::sentences));
        if !self.combinations.is_empty() {
            blocks
                .extend([Block::sentences(COLUMNS_IN_WORDS.into()), Block::Table(in_brief(self))]);
        }
        blocks.extend(self.fractions.iter().flat_map(fractions::blocks));
        blocks.extend((!self.players.is_empty()).then(|| Block::Table(players_in_brief(self))));
        if !self.one_throw
            && self.target.is_none()
            && self.fractions.is_none()
            && self.players.is_empty()
            && self.cheat_sheet.is_none()
        {
            let target = message![option_with("target", "N"), " gives the chance of any total. "];
            let files = message![option("out"), " writes a cheat sheet, and a strategy for apps."];
            blocks.push(Block::sentences(context.spell(message![target, files])));
        }
        blocks
    }

    fn csv(&self) -> Table<'_> {
        if !self.players.is_empty() {
            return players(self);
        }
        let mut figures = row![self.expected_points, self.bust, self.error, self.cut];
        figures.extend(
            self.target
                .iter()
                .flat_map(|odds| row![odds.target, odds.target_chance, odds.at_least]),
        );
        let target = if self.target.is_some() { ",target,target_chance,at_least" } else { "" };
        let mut columns = format!("expected_points,bust,error,cut{target}");
        for (name, exact) in self.fractions.iter().flat_map(fractions::named) {
            columns += &format!(",{name}_num,{name}_den");
            figures.extend([exact.numerator(), exact.denominator()].map(Cell::Digits));
        }
        Table::new("turn", &columns, [figures])
    }

    fn write_json(&self, out: &mut dyn Write, _: &Context) -> io::Result<()> {
        json::write(self, out)
    }

    fn caveat(&self, context: &Context) -> Option<String> {
        let past_the_goal = self.past_the_goal(context).map(|finding| finding.paragraph());
        let caveats = [self.rules.left_out(Scope::Turn), past_the_goal];
        caveats.into_iter().flatten().reduce(|a, b| format!("{a} {b}"))
    }

    fn documents(&self, _: &Context) -> Vec<Document<'_>> {
        let players = (!self.players.is_empty()).then(|| players(self));
        let mut documents = Document::all(tables(self).chain(players), charts(self), None);
        let sheet = self.cheat_sheet.iter().map(|found| sheet::html(self, found));
        documents.extend(sheet.map(|html| Document::text(CHEAT_SHEET, html)));
        documents.extend(self.strategy_file.iter().flat_map(strategy_files));
        documents
    }
}

fn players(turn: &TurnResult) -> Table<'_> {
    Table::of_records(PLAYERS, "strategy,expected_points,bust,cost", &turn.players)
}

fn players_in_brief(turn: &TurnResult) -> Table<'_> {
    let rows = turn.players.iter().map(|player| {
        let [points, bust, cost] =
            [rounded(player.expected_points), percent(player.bust), turn.loss(player.cost)]
                .map(Cell::Digits);
        row![player.strategy.to_string(), points, bust, cost]
    });
    Table::new("", "strategy,expected_points,bust,cost", rows)
}

/// The strategy with no spaces, as an app ships it, and the decisions with a line for each.
fn strategy_files(file: &StrategyFile) -> [Document<'_>; 2] {
    let strategy = Document::new(STRATEGY, |out, _| {
        serde_json::to_writer(&mut *out, file)?;
        writeln!(out)
    });
    let decisions = Document::new(DECISIONS, |out, _| {
        let lines: Vec<_> = file.decisions.iter().map(serde_json::to_string).try_collect()?;
        writeln!(out, "[\n{}\n]", lines.join(",\n"))
    });
    [strategy, decisions]
}

fn in_brief(turn: &TurnResult) -> Table<'_> {
    let rows = turn.combinations.iter().map(|odds| {
        let [available, used, alone] =
            [odds.available, odds.used, odds.alone].map(percent).map(Cell::Digits);
        row![odds.combination.as_str(), available, used, alone]
    });
    Table::new("", "combination,available,used,alone", rows)
}

pub(super) fn file_names(rules: &Rules) -> Vec<String> {
    match (rules.turn, rules.reroll) {
        (turn, _) if !rules.has_regular_turn() => {
            let tables = &TABLES[..if turn.is_some() { TABLES.len() } else { 1 }];
            [names(tables, &CHARTS[..1]), names(&[TARGETS], &[TARGETS])].concat()
        }
        (Some(_), _) => [names(&TABLES, &CHARTS), names(&[TARGETS], &[TARGETS])].concat(),
        (_, Some(_)) => names(&[TABLES[0], COMBINATIONS, TARGETS], &[CHARTS[0], TARGETS]),
        _ => names(&TABLES[..1], &CHARTS[..1]),
    }
}

/// The files that a turn has only if they were asked for.
pub(super) fn optional_file_names() -> Vec<String> {
    [names(&[PLAYERS], &[]), [CHEAT_SHEET, STRATEGY, DECISIONS].map(String::from).into()].concat()
}

pub(super) fn tables(turn: &TurnResult) -> impl Iterator<Item = Table<'_>> {
    let rules = &turn.rules;
    let (is_regular, has_a_bag) = (rules.has_regular_turn(), rules.has_a_bag());
    let columns = [
        (
            ",held",
            !rules.moves.with_held.is_empty() || turn.strategy.iter().any(|row| row.held.is_some()),
        ),
        (",aside", has_a_bag),
        (",counters", !is_regular && !rules.changing.is_empty()),
    ];
    let held: String =
        columns.into_iter().filter(|(_, is_there)| *is_there).map(|(name, _)| name).collect();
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
    let combinations = rules.reroll.filter(|_| is_regular).map(|_| {
        Table::of_records(COMBINATIONS, "combination,available,used,alone", &turn.combinations)
    });
    tables
        .into_iter()
        .take(if rules.turn.is_some() { TABLES.len() } else { 1 })
        .chain(combinations)
        .chain(
            (!turn.one_throw).then(|| {
                Table::of_records(TARGETS, "target,target_chance,at_least", &turn.targets)
            }),
        )
}

pub(super) fn charts(turn: &TurnResult) -> Vec<Chart> {
    let chances = turn.distribution.iter().map(|odds| (odds.total, odds.probability)).collect_vec();
    let distribution = Chart {
        name: CHARTS[0],
        subject: turn.rules.name().into(),
        title: format!(
            "what a turn {}",
            if turn.rules.reroll.is_some() { "scores" } else { "banks" }
        ),
        note: format!(
            "Playing for the most points on average, and for no target{}",
            if turn.bust > 0.0 { "; a bust is 0" } else { "" }
        ),
        plot: Plot::distribution("Turn total", &chances, RAREST_DRAWN),
    };
    let map = turn.banking.iter().map(|banking| map::chart(turn.rules.name(), banking));
    map.chain([distribution]).chain((!turn.one_throw).then(|| targets_chart(turn))).collect()
}

fn targets_chart(turn: &TurnResult) -> Chart {
    Chart {
        name: TARGETS,
        subject: turn.rules.name().into(),
        title: "the chance of a target in one turn".into(),
        note: "Each target has a best way to play of its own".into(),
        plot: targets_plot(&turn.targets),
    }
}

/// The best chance of each target, beside that of play for points.
pub(super) fn targets_plot(all: &[TargetOdds]) -> Plot {
    let panel = |y, rarest: f64| {
        let targets = all.iter().filter(|odds| odds.target_chance >= rarest);
        let stride = targets.clone().count().div_ceil(MOST_TARGETS_DRAWN).max(1);
        let (targets, mark) =
            (targets.step_by(stride), if stride == 1 { Mark::Steps } else { Mark::Line });
        let series = |name, chance: fn(&TargetOdds) -> f64| {
            let points = targets.clone().map(|odds| (odds.target as f64, chance(odds)));
            Series::new(name, mark, points.filter(|point| point.1 >= RAREST_DRAWN).collect())
        };
        let series = vec![
            series("playing for that target", |odds| odds.target_chance),
            series("playing for the most points", |odds| odds.at_least),
        ];
        Panel { x: Axis::new("Target (points)", Scale::Whole), y, series }
    };
    Plot::Panels(vec![
        panel(Axis::new("Chance of this or more", Scale::Percent), RAREST_DRAWN_LINEAR),
        panel(Axis::new("The same on a log scale", Scale::Rarity), RAREST_DRAWN),
    ])
}

fn precision(turn: &TurnResult) -> Option<String> {
    let (points, is_regular) = (turn.expected_points, turn.rules.has_regular_turn());
    let Some(cut) = turn.cut.map(grouped) else {
        return (!is_regular).then(|| format!("The mean is {points:.6}."));
    };
    Some(match turn.error {
        0.0 if !is_regular => format!("The mean is {points:.6}; totals are followed up to {cut}."),
        0.0 => format!(
            "The mean is {points:.6}. Totals are followed up to {cut}, and higher ones \
             provably add nothing."
        ),
        error => format!(
            "The mean is {points:.6}, to within {error:.0e}; totals are followed up to {cut}."
        ),
    })
}
