//! The rows and charts of a sweep.

mod page;

pub(crate) use page::page;

use itertools::Itertools;

use crate::balance::grid::Vary;
use crate::balance::sweep::{Depth, Outcome, Sweep};
use crate::error::{Error, Result};
use crate::report::chart::{Axis, Chart, Map, Mark, Panel, Plot, Scale, Series, Shading};
use crate::report::{Cell, Row, Table, row};
use crate::words::{counted, grouped, percent, rounded, unknown};

/// What a sweep works out for each variant.
struct Figure {
    column: &'static str,
    chart: &'static str,
    label: &'static str,
    scale: Scale,
    /// How a sentence names it, and writes its value.
    subject: &'static str,
    write: fn(f64) -> String,
}

const FIGURES: [Figure; 6] = [
    Figure {
        column: "mean",
        chart: "sweep-mean",
        label: "Mean throw (points)",
        scale: Scale::Linear,
        subject: "The mean throw",
        write: rounded,
    },
    Figure {
        column: "bust",
        chart: "sweep-bust",
        label: "Chance of a bust",
        scale: Scale::Percent,
        subject: "The chance of a bust",
        write: percent,
    },
    Figure {
        column: "greedy_differing",
        chart: "sweep-greedy-differing",
        label: "Rolls that greedy gets wrong",
        scale: Scale::Whole,
        subject: "The number of rolls that greedy gets wrong",
        write: grouped,
    },
    Figure {
        column: "turn_points",
        chart: "sweep-turn-points",
        label: "Best turn (points)",
        scale: Scale::Linear,
        subject: "The best turn",
        write: rounded,
    },
    Figure {
        column: "first_player_wins",
        chart: "sweep-first-player-wins",
        label: "First player's chance",
        scale: Scale::Linear,
        subject: "The first player's chance",
        write: percent,
    },
    Figure {
        column: "expected_turns",
        chart: "sweep-expected-turns",
        label: "Length of a game (turns)",
        scale: Scale::Linear,
        subject: "The number of turns in a game, both players' together,",
        write: rounded,
    },
];
/// Figures that differ by no more than this share, which is a solver's error, are a tie.
const TIE: f64 = 1e-9;
const NEAREST_SHOWN: usize = 5;
/// A chart has room for no more.
const MOST_DRAWN: usize = 100_000;

impl Figure {
    /// The label without its unit.
    fn name(&self) -> &'static str {
        self.label.split(" (").next().unwrap_or(self.label)
    }
}

/// A figure, by its column in a row, and the value that is wanted of it.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    column: usize,
    value: f64,
}

impl Target {
    pub fn new(sweep: &Sweep, figure: &str, value: f64) -> Result<Self> {
        match figure_names(sweep).position(|name| name == figure) {
            Some(place) => Ok(Self { column: sweep.varied.len() + place, value }),
            None if figure == "first_player_wins" => {
                Err(Error::input("--target first_player_wins needs --game"))
            }
            None if figure == "expected_turns" => {
                Err(Error::input("--target expected_turns needs --game and --full"))
            }
            None => Err(Error::input(unknown("figure", figure, figure_names(sweep)))),
        }
    }

    /// How many variants are as near to it as the nearest.
    pub fn ties(self, table: &Table) -> usize {
        self.tied_rows(table).count()
    }

    fn tied_rows(self, table: &Table) -> impl Iterator<Item = Row> {
        let least = table.rows().filter_map(|row| self.gap(&row)).fold(f64::INFINITY, f64::min);
        table.rows().filter(move |row| self.is_within(least, row))
    }

    fn gap(self, row: &Row) -> Option<f64> {
        Some((row[self.column].number()? - self.value).abs())
    }

    fn is_within(self, most: f64, row: &Row) -> bool {
        self.gap(row).is_some_and(|gap| gap <= most + TIE * (self.value.abs() + most))
    }

    /// The variants nearest to it, nearest first, each with how far off it is.
    pub fn nearest(self, table: &Table) -> Table<'static> {
        let with_gap = |(place, row): (usize, Row)| {
            Some((row[self.column].number()? - self.value, place, row))
        };
        let nearest =
            table.rows().enumerate().filter_map(with_gap).k_smallest_by(NEAREST_SHOWN, |a, b| {
                a.0.abs().total_cmp(&b.0.abs()).then(a.1.cmp(&b.1))
            });
        let rows = nearest.map(|(gap, _, row)| row.into_iter().chain([gap.into()]).collect());
        Table::new("nearest", &format!("{},off_target", table.columns.join(",")), rows)
    }
}

pub(crate) fn failures(sweep: &Sweep, table: &Table) -> Option<String> {
    let failed = table.rows().filter(|row| row.last() != Some(&Cell::Empty)).count();
    let all = counted(sweep.len, "variant");
    (failed > 0).then(|| format!("{} of {all} gave an error, which is in the row", grouped(failed)))
}

fn figures(sweep: &Sweep) -> &'static [Figure] {
    match sweep.depth {
        Depth::Turn => &FIGURES[..4],
        Depth::Game => &FIGURES[..5],
        Depth::Length => &FIGURES,
    }
}

fn figure_names(sweep: &Sweep) -> impl Iterator<Item = &'static str> + use<> {
    figures(sweep).iter().map(|it| it.column)
}

pub(crate) fn columns(sweep: &Sweep) -> Vec<String> {
    let figures = figure_names(sweep).chain(["error"]).map(String::from);
    sweep.varied.iter().map(|it| it.name.clone()).chain(figures).collect()
}

pub(crate) fn row(sweep: &Sweep, place: usize, outcome: &Outcome) -> Row {
    let mut row: Row = sweep.values(place).iter().map(|value| read_cell("", value)).collect();
    row.extend(row![outcome.mean, outcome.bust, outcome.greedy_differing, outcome.turn_points]);
    row.extend(row![outcome.first_player_wins, outcome.expected_turns]);
    row.truncate(sweep.varied.len() + figures(sweep).len());
    row.push(outcome.error.as_ref().map(|error| error.on_one_line()).into());
    row
}

/// The cell that a field of a sweep's CSV was written from.
pub(crate) fn read_cell(column: &str, field: &str) -> Cell {
    let is_decimal = FIGURES.iter().any(|it| it.column == column && it.scale != Scale::Whole);
    match (field.parse::<i64>(), field.parse::<f64>(), field.parse::<bool>()) {
        _ if field.is_empty() => Cell::Empty,
        (_, Ok(number), _) if is_decimal => number.into(),
        (Ok(number), ..) => number.into(),
        (.., Ok(flag)) => flag.into(),
        _ => field.strip_prefix('\'').unwrap_or(field).replace(";'", ";").into(),
    }
}

/// The names that take more than one value, if they are one or two and the whole grid is at hand.
fn axes(sweep: &Sweep) -> Option<Vec<&Vary>> {
    let axes = sweep.varied.iter().filter(|it| it.count() > 1).collect_vec();
    (sweep.shard.of == 1 && sweep.len <= MOST_DRAWN && (1..=2).contains(&axes.len()))
        .then_some(axes)
}

/// The charts that any sweep may draw.
pub(crate) fn all_chart_stems() -> Vec<&'static str> {
    FIGURES.iter().map(|it| it.chart).collect()
}

pub(crate) fn chart_stems(sweep: &Sweep) -> Vec<&'static str> {
    figures(sweep).iter().filter(|_| axes(sweep).is_some()).map(|it| it.chart).collect()
}

pub(crate) fn charts(sweep: &Sweep, rows: impl Iterator<Item = Row>) -> Vec<Chart> {
    let Some(axes) = axes(sweep) else { return Vec::new() };
    let values: Vec<Vec<f64>> = rows
        .map(|row| {
            row[sweep.varied.len()..].iter().map(|cell| cell.number().unwrap_or(f64::NAN)).collect()
        })
        .collect();
    let (x, across) = lay_out(axes[axes.len() - 1]);
    let chart = |(figure, it): (usize, &Figure)| {
        let value = Axis::new(it.label, it.scale);
        let plot = if let [outer, _] = axes[..] {
            let ((y, up), width) = (lay_out(outer), axes[1].count() as usize);
            let cells = up
                .iter()
                .cartesian_product(&across)
                .map(|(y, x)| values[y.1 * width + x.1][figure]);
            let positions =
                |places: &[(f64, usize)]| places.iter().map(|(position, _)| *position).collect();
            Plot::Map(Box::new(Map {
                x: x.clone(),
                y,
                xs: positions(&across),
                ys: positions(&up),
                row_names: Vec::new(),
                row_marks: Vec::new(),
                contour: None,
                values: cells.collect(),
                shading: Shading::Scale(value),
            }))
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
        let title = it.name().to_lowercase();
        let mut note = format!("By {}", axes.iter().map(|it| &it.name).join(" and "));
        if values.iter().any(|row| row[figure].is_nan()) {
            note += "; variants that gave an error are left out";
        }
        Chart { name: it.chart, subject: sweep.file.name.clone(), title, note, plot }
    };
    figures(sweep).iter().enumerate().map(chart).collect()
}

/// An axis, and each distinct value's position on it with its place in the list, in
/// ascending order.
fn lay_out(vary: &Vary) -> (Axis, Vec<(f64, usize)>) {
    let values = (0..vary.count()).map(|place| vary.value(place)).collect_vec();
    let Ok(numbers) = values.iter().map(|it| it.parse::<f64>()).try_collect::<_, Vec<_>, _>()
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
    let places = places.collect_vec();
    (Axis::through(&vary.name, places.iter().map(|(value, _)| *value).collect()), places)
}
