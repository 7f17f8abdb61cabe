//! The report on simulated games.

mod charts;
mod findings;
mod page;

use std::io::{self, Write};

use itertools::Itertools;

pub(super) use charts::CHARTS;
pub(super) use page::entry;

use super::chart::Scale;
use super::format::json;
use super::{Answer, Block, Document, story};
use crate::analysis::{Cell, Table, row};
use crate::base::Context;
use crate::base::words::{grouped, percent, rounded};
use crate::play::simulate::{
    Estimate, Quantity, Reduction, SimulateResult, Statistic, StatisticKind,
};

pub(super) const TABLES: [&str; 3] =
    ["simulation", "simulation-statistics", "simulation-distribution"];

impl Answer for SimulateResult {
    fn blocks(&self, context: &Context) -> Vec<Block<'_>> {
        let lead = [Block::sentences(findings::overview(self)), Block::Table(self.csv())];
        let others = findings::on_the_games(self, context).map(Block::sentences);
        let sample = sample(self).into_iter().map(Block::sentences);
        lead.into_iter().chain(others).chain([Block::Table(in_brief(self))]).chain(sample).collect()
    }

    fn csv(&self) -> Table<'_> {
        let columns = "player,strategy,wins,wins_low,wins_high,turn_points,turn_points_margin,bust";
        let on_a_card = if self.ties.is_some() { ",ties,score,score_margin" } else { "" };
        Table::of_records(TABLES[0], &format!("{columns}{on_a_card}"), &self.players)
    }

    fn write_json(&self, out: &mut dyn Write, _: &Context) -> io::Result<()> {
        json::write(self, out)
    }

    fn documents(&self, context: &Context) -> Vec<Document<'_>> {
        let statistics = self.statistics.iter().map(|(name, _)| {
            [name.to_string().into()].into_iter().chain(self.statistics.cells(name)).collect()
        });
        let counts =
            Quantity::ALL.iter().zip(&self.histograms).flat_map(|(quantity, histogram)| {
                let share = |count: u64| count as f64 / self.games as f64;
                histogram.0.iter().map(move |&(value, count)| {
                    row![quantity.name(), value, count as i64, share(count)]
                })
            });
        let tables = [
            self.csv(),
            Table::new(TABLES[1], "statistic,value,low,high", statistics),
            Table::new(TABLES[2], "quantity,value,games,share", counts),
        ];
        Document::all(tables, charts::charts(self), Some(page::page(self, context)))
    }
}

/// The sample game in words, if there is one.
fn sample(result: &SimulateResult) -> Vec<String> {
    let Some(steps) = &result.sample else { return Vec::new() };
    let opening = "Here is one game between these players.".into();
    [opening].into_iter().chain(story::turns(steps)).chain(story::ending(steps)).collect()
}

/// Each quantity that the games have, with its summaries.
fn quantities(
    result: &SimulateResult,
) -> impl Iterator<Item = (Quantity, Vec<(Statistic, Estimate)>)> {
    Quantity::ALL.into_iter().filter_map(|quantity| {
        let names = Reduction::ALL.map(|summary| Statistic::of(quantity, summary));
        let estimates: Option<_> =
            names.iter().map(|name| Some((*name, result.statistics.get(*name)?))).collect();
        Some((quantity, estimates?))
    })
}

fn in_brief(result: &SimulateResult) -> Table<'_> {
    let rows = quantities(result).map(|(quantity, estimates)| {
        let cells = estimates
            .into_iter()
            .map(|(name, estimate)| Cell::Digits(with_interval(name, estimate)));
        [quantity.name().into()].into_iter().chain(cells).collect()
    });
    Table::new("", "in a game,mean,p10,median,p90", rows)
}

/// How a statistic's values are written, and the scale that they are drawn on.
pub(super) fn style(statistic: Statistic) -> (fn(f64) -> String, Scale) {
    match statistic.0 {
        StatisticKind::Of(_, Reduction::Mean) => (rounded, Scale::Linear),
        StatisticKind::Of(..) => (grouped, Scale::Whole),
        _ => (percent, Scale::Percent),
    }
}

/// With its unit, as an axis has it.
pub(super) fn label(statistic: Statistic) -> String {
    let (quantity, summary) = match statistic.0 {
        StatisticKind::Of(quantity, summary) => (quantity, summary),
        StatisticKind::Comebacks => return "Games won from behind at half-way".into(),
        StatisticKind::Wins(seat) => return format!("Games won by seat {seat}"),
    };
    let summary = match summary {
        Reduction::Mean => "Mean",
        Reduction::P10 => "10th percentile of the",
        Reduction::Median => "Median",
        Reduction::P90 => "90th percentile of the",
    };
    format!("{summary} {}", quantity_label(quantity).to_lowercase())
}

/// As a sentence opens with it.
pub(super) fn subject(statistic: Statistic) -> String {
    let label = label(statistic).to_lowercase();
    match statistic.0 {
        StatisticKind::Of(Quantity::WinningMargin, _) => {
            format!("The {}", label.trim_end_matches(" (points)"))
        }
        StatisticKind::Of(quantity, _) => {
            let things = quantity_label(quantity).to_lowercase();
            format!("The {}", label.replace(&things, &format!("number of {things}")))
        }
        _ => format!("The share of {label}"),
    }
}

fn quantity_label(quantity: Quantity) -> &'static str {
    match quantity {
        Quantity::Rounds => "Rounds in a game",
        Quantity::Throws => "Throws in a game",
        Quantity::WinningMargin => "Winning margin (points)",
        Quantity::LeadChanges => "Lead changes in a game",
    }
}

/// "18.20 (18.17 to 18.23)", or "18" where the interval is no wider than that, or unknown.
pub(super) fn with_interval(statistic: Statistic, estimate: Estimate) -> String {
    let (write, _) = style(statistic);
    let (value, ends) =
        (write(estimate.value), [estimate.low, estimate.high].map(|end| end.map(write)));
    if ends == [None, None] || ends.iter().all(|end| end.as_ref() == Some(&value)) {
        return value;
    }
    format!("{value} ({})", ends.iter().map(|end| end.as_deref().unwrap_or("?")).join(" to "))
}
