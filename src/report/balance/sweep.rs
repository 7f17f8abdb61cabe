//! The rows and charts of a sweep.

use itertools::Itertools;

use crate::balance::sweep::{Outcome, Sweep, Vary};
use crate::report::chart::{Axis, Chart, Map, Mark, Panel, Plot, Scale, Series, Shading};
use crate::report::{Cell, Row, row};

/// Each figure's column, what a chart calls it, and its scale.
const FIGURES: [(&str, &str, Scale); 5] = [
    ("mean", "Mean throw (points)", Scale::Linear),
    ("bust", "Chance of a bust", Scale::Percent),
    ("greedy_differing", "Rolls that greedy gets wrong", Scale::Whole),
    ("turn_points", "Best turn (points)", Scale::Linear),
    ("first_player_wins", "First player's chance", Scale::Linear),
];
/// A chart has room for no more.
const MOST_DRAWN: usize = 100_000;

fn figures(sweep: &Sweep) -> &'static [(&'static str, &'static str, Scale)] {
    &FIGURES[..if sweep.with_game { 5 } else { 4 }]
}

pub(crate) fn figure_names(sweep: &Sweep) -> impl Iterator<Item = &'static str> + use<> {
    figures(sweep).iter().map(|(name, ..)| *name)
}

pub(crate) fn columns(sweep: &Sweep) -> Vec<String> {
    let figures = figure_names(sweep).chain(["error"]).map(String::from);
    sweep.varied.iter().map(|it| it.name.clone()).chain(figures).collect()
}

pub(crate) fn row(sweep: &Sweep, place: usize, outcome: &Outcome) -> Row {
    let mut row: Row = sweep.values(place).iter().map(|value| read_cell("", value)).collect();
    row.extend(row![outcome.mean, outcome.bust, outcome.greedy_differing, outcome.turn_points]);
    row.extend(sweep.with_game.then(|| outcome.first_player_wins.into()));
    row.push(outcome.error.as_ref().map(|error| error.on_one_line()).into());
    row
}

/// The cell that a field of a sweep's CSV was written from.
pub(crate) fn read_cell(column: &str, field: &str) -> Cell {
    let is_decimal =
        FIGURES.iter().any(|(name, _, scale)| *name == column && *scale != Scale::Whole);
    match (field.parse::<i64>(), field.parse::<f64>(), field.parse::<bool>()) {
        _ if field.is_empty() => Cell::Empty,
        (_, Ok(number), _) if is_decimal => number.into(),
        (Ok(number), ..) => number.into(),
        (.., Ok(flag)) => flag.into(),
        _ => field.strip_prefix('\'').unwrap_or(field).into(),
    }
}

/// The names that take more than one value, if they are one or two and the whole grid is at hand.
fn axes(sweep: &Sweep) -> Option<Vec<&Vary>> {
    let axes = sweep.varied.iter().filter(|it| it.count() > 1).collect_vec();
    (sweep.shard.of == 1 && sweep.len <= MOST_DRAWN && (1..=2).contains(&axes.len()))
        .then_some(axes)
}

/// The charts that any sweep may draw.
pub(crate) fn all_chart_stems() -> Vec<String> {
    FIGURES.iter().map(|(name, ..)| format!("sweep-{}", name.replace('_', "-"))).collect()
}

pub(crate) fn chart_stems(sweep: &Sweep) -> Vec<String> {
    let drawn = if axes(sweep).is_some() { figures(sweep).len() } else { 0 };
    all_chart_stems().into_iter().take(drawn).collect()
}

/// A chart for each figure, in the order of [`chart_stems`].
pub(crate) fn charts(sweep: &Sweep, subject: &str, rows: impl Iterator<Item = Row>) -> Vec<Chart> {
    let Some(axes) = axes(sweep) else { return Vec::new() };
    let values: Vec<Vec<f64>> = rows
        .map(|row| {
            row[sweep.varied.len()..].iter().map(|cell| cell.number().unwrap_or(f64::NAN)).collect()
        })
        .collect();
    let (x, across) = lay_out(axes[axes.len() - 1]);
    let chart = |(figure, (_, label, scale)): (usize, &(&str, &str, Scale))| {
        let value = Axis::new(label, *scale);
        let plot = if let [outer, _] = axes[..] {
            let ((y, up), width) = (lay_out(outer), axes[1].count() as usize);
            let cells = up
                .iter()
                .cartesian_product(&across)
                .map(|(y, x)| values[y.1 * width + x.1][figure]);
            let positions =
                |places: &[(f64, usize)]| places.iter().map(|(position, _)| *position).collect();
            Plot::Map(Map {
                x: x.clone(),
                y,
                xs: positions(&across),
                ys: positions(&up),
                row_names: Vec::new(),
                values: cells.collect(),
                shading: Shading::Scale(value),
            })
        } else {
            let points = across
                .iter()
                .map(|(position, place)| (*position, values[*place][figure]))
                .collect();
            Plot::Panels(vec![Panel {
                x: x.clone(),
                y: value,
                series: vec![Series::new("", Mark::Line, points)],
            }])
        };
        let title = label.split(" (").next().unwrap_or(label).to_lowercase();
        let note = format!(
            "By {}; a variant whose rules are refused is left out",
            axes.iter().map(|it| &it.name).join(" and ")
        );
        Chart { subject: subject.into(), title, note, plot }
    };
    figures(sweep).iter().enumerate().map(chart).collect()
}

/// An axis, and each distinct value's position on it with its place in the list, in
/// ascending order.
fn lay_out(vary: &Vary) -> (Axis, Vec<(f64, usize)>) {
    let values = (0..vary.count()).map(|place| vary.value(place)).collect_vec();
    let Ok(numbers) = values.iter().map(|it| it.parse::<f64>()).collect::<Result<Vec<_>, _>>()
    else {
        return (
            Axis::named(&vary.name, values.clone()),
            (0..values.len()).map(|place| (place as f64, place)).collect(),
        );
    };
    let places = numbers
        .into_iter()
        .zip(0..)
        .sorted_by(|a, b| a.0.total_cmp(&b.0))
        .dedup_by(|a, b| a.0 == b.0);
    (Axis::new(&vary.name, Scale::Whole), places.collect())
}
