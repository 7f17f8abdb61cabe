//! The report on rule sets side by side.

mod page;

use std::io::{self, Write};

use itertools::Itertools;

use crate::analysis::{Cell, Summary, Table};
use crate::balance::compare::ROLLS_SHOWN;
use crate::balance::{CompareResult, Contender};
use crate::base::Context;
use crate::play::simulate::{Estimate, Statistic};
use crate::report::chart::{Axis, Chart, Mark, Panel, Plot, Scale, Series};
use crate::report::format::json;
use crate::report::page::Section;
use crate::report::{Answer, Block, Document, simulation, turn};

pub(in crate::report) const TABLES: [&str; 2] = ["compare", "compare-rolls"];
pub(in crate::report) const CHARTS: [&str; 2] = ["compare-summary", "compare-distribution"];

impl Answer for CompareResult {
    fn blocks(&self, _: &Context) -> Vec<Block<'_>> {
        let mut blocks = Block::findings(&self.findings);
        let figures = [
            Some(Block::Table(solved_figures(self))),
            self.simulation.clone().map(Block::sentences),
            simulated_in_brief(self).map(Block::Table),
        ];
        let after_overviews = self.rules.len().min(blocks.len());
        blocks.splice(after_overviews..after_overviews, figures.into_iter().flatten());
        let mut first_rolls = Table::new("", "", self.differences.rows().take(ROLLS_SHOWN));
        first_rolls.columns.clone_from(&self.differences.columns);
        blocks.extend((self.differing > 0).then_some(Block::Table(first_rolls)));
        blocks
    }

    fn csv(&self) -> Table<'_> {
        let (solved, statistics) = (solved_figures(self), statistics(self));
        let row = |(solved, contender): (Vec<Cell>, &Contender)| {
            let games = contender.statistics.clone().unwrap_or_default();
            solved
                .into_iter()
                .chain(statistics.iter().flat_map(|statistic| games.cells(*statistic)))
                .collect()
        };
        let columns = solved
            .columns
            .iter()
            .cloned()
            .chain(statistics.iter().flat_map(|statistic| statistic.columns()));
        Table::new(
            TABLES[0],
            &columns.collect_vec().join(","),
            solved.rows().zip(&self.rules).map(row),
        )
    }

    fn write_json(&self, out: &mut dyn Write, _: &Context) -> io::Result<()> {
        json::write(self, out)
    }

    fn sections(&self, _: &Context) -> Vec<Section> {
        page::sections(self)
    }

    fn documents(&self, _: &Context) -> Vec<Document<'_>> {
        Document::all([self.csv(), self.differences.clone()], charts(self), Some(page::page(self)))
    }
}

fn solved_figures(result: &CompareResult) -> Table<'_> {
    let with_game = result.rules.iter().any(|contender| contender.game.is_some());
    let game = if with_game { ",first_player_wins,expected_turns" } else { "" };
    let with_card =
        result.rules.iter().any(|contender| contender.solved.analysis.rules.card.is_some());
    let card = if with_card { ",card_points" } else { "" };
    let with_opening = result.rules.iter().any(|contender| contender.opening_bust.is_some());
    let opening = if with_opening { ",opening_points,opening_bust" } else { "" };
    let columns = format!("rules,n,mean,bust,turn_points,turn_bust,differing{game}{card}{opening}");
    Table::of_records(TABLES[0], &columns, &result.rules)
}

/// Those that the simulated games of any rule set have.
fn statistics(result: &CompareResult) -> Vec<Statistic> {
    let all = result
        .rules
        .iter()
        .flat_map(|contender| &contender.statistics)
        .flat_map(|games| games.iter());
    all.map(|(statistic, _)| statistic).sorted().dedup().collect()
}

fn estimates(
    result: &CompareResult,
    statistic: Statistic,
) -> impl Iterator<Item = Option<Estimate>> {
    result.rules.iter().map(move |contender| contender.statistics.as_ref()?.get(statistic))
}

fn simulated_in_brief(result: &CompareResult) -> Option<Table<'_>> {
    let row = |statistic: Statistic| {
        let cell = |estimate| Cell::Digits(simulation::with_interval(statistic, estimate));
        let cells = estimates(result, statistic).map(|estimate| estimate.map_or(Cell::Empty, cell));
        [statistic.to_string().into()].into_iter().chain(cells).collect()
    };
    let statistics = Some(statistics(result)).filter(|names| !names.is_empty())?;
    let mut table = Table::new("", "simulated (95% interval)", statistics.into_iter().map(row));
    table.columns.extend(result.names.iter().cloned());
    Some(table)
}

fn named(result: &CompareResult) -> impl Iterator<Item = (&str, &Contender)> {
    result.names.iter().map(String::as_str).zip(&result.rules)
}

fn subject(result: &CompareResult) -> String {
    match (result.rules.first().filter(|_| result.is_before_and_after), result.names.len()) {
        (Some(first), _) => format!("{}, before and after", first.solved.analysis.rules.name()),
        (None, count @ 4..) => format!("{count} rule sets compared"),
        (None, _) => result.names.join(" against "),
    }
}

fn charts(result: &CompareResult) -> [Chart; 2] {
    let by_dice = |y, value: fn(&Summary) -> f64| {
        let points = |contender: &Contender| {
            contender
                .solved
                .summary
                .iter()
                .map(|summary| (summary.n as f64, value(summary)))
                .collect()
        };
        let series =
            named(result).map(|(name, contender)| Series::new(name, Mark::Line, points(contender)));
        Panel { x: Axis::new("Dice thrown", Scale::Whole), y, series: series.collect() }
    };
    let summary = vec![
        by_dice(Axis::new("Mean score (points)", Scale::Linear), |summary| summary.mean.to_f64()),
        by_dice(Axis::new("Chance of a bust", Scale::Percent), |summary| summary.bust.to_f64()),
    ];
    let tails = |what, rarest, chances: fn(&Contender) -> &[(i64, f64)]| {
        Panel::tails(
            what,
            named(result).map(|(name, contender)| (name, chances(contender).into())).collect(),
            rarest,
        )
    };
    let tails = vec![
        tails("Throw", 0.0, |contender| &contender.solved.throw_chances),
        tails("Turn", turn::RAREST_DRAWN, |contender| &contender.solved.turn_chances),
    ];
    let chart = |name, title: &str, note: &str, panels| Chart {
        name,
        subject: subject(result),
        title: title.into(),
        note: result.change.iter().fold(note.into(), |note, change| format!("{note}. {change}")),
        plot: Plot::Panels(panels),
    };
    [
        chart(CHARTS[0], "mean score and bust chance", "One throw, at its optimal score", summary),
        chart(
            CHARTS[1],
            "a throw and a turn",
            "One throw of all dice, and the turn that scores most",
            tails,
        ),
    ]
}
