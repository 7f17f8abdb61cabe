//! Charts: what they show is described here, and drawn with plotters as SVG and PNG.

mod axis;
mod bars;
mod canvas;
mod describe;
mod layout;
mod map;
mod panels;
#[cfg(not(target_arch = "wasm32"))]
mod png;

use itertools::Itertools;

pub(crate) use axis::{Axis, Scale};
pub(crate) use layout::ChartLayout;

pub(crate) struct Chart {
    /// The stem of its files.
    pub name: &'static str,
    /// The name of the rules, which opens the title.
    pub subject: String,
    pub title: String,
    pub note: String,
    pub plot: Plot,
}

pub(crate) enum Plot {
    /// Side by side, with the first one's series in the legend.
    Panels(Vec<Panel>),
    Bars(Bars),
    Map(Box<Map>),
}

pub(crate) struct Panel {
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
}

pub(crate) struct Series {
    /// Empty for a series that needs no legend.
    pub name: String,
    pub mark: Mark,
    /// In ascending order of x.
    pub points: Vec<(f64, f64)>,
    /// For a line, the ends of a whisker at each point, or none.
    pub intervals: Vec<[f64; 2]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    Line,
    Columns,
    /// A thin line up to each point.
    Stems,
    /// Each value holds from the point before up to its own.
    Steps,
}

/// Horizontal bars: a group for each category, and in it a bar for each series.
pub(crate) struct Bars {
    pub axis: Axis,
    pub category: &'static str,
    pub series: Vec<String>,
    pub groups: Vec<(String, Vec<f64>)>,
}

/// A value at each pair of `xs` and `ys`, both ascending.
pub(crate) struct Map {
    pub x: Axis,
    pub y: Axis,
    pub xs: Vec<f64>,
    pub ys: Vec<f64>,
    /// If given, these stand in place of numbers along y.
    pub row_names: Vec<String>,
    /// For each named row: an x, and words to print there. Past the last x, they end at the edge.
    pub row_marks: Vec<(f64, String)>,
    /// A value along which to draw a line.
    pub contour: Option<f64>,
    /// Row by row from the lowest y. Not a number leaves a cell blank.
    pub values: Vec<f64>,
    pub shading: Shading,
}

pub(crate) enum Shading {
    Scale(Axis),
    /// Values are places in this list.
    Named(Vec<String>),
}

impl Series {
    pub fn new(name: &str, mark: Mark, points: Vec<(f64, f64)>) -> Self {
        Self { name: name.into(), mark, points, intervals: Vec::new() }
    }
}

impl Plot {
    /// Whether it shows two different values in some one panel or map.
    pub fn varies(&self) -> bool {
        let varies = |values: &mut dyn Iterator<Item = f64>| {
            let ends = values.filter(|value| !value.is_nan()).minmax().into_option();
            ends.is_some_and(|(low, high)| !axis::is_flat(low, high))
        };
        match self {
            Self::Panels(panels) => panels.iter().any(|panel| {
                varies(&mut panel.series.iter().flat_map(|line| &line.points).map(|(_, y)| *y))
            }),
            Self::Map(map) => varies(&mut map.values.iter().copied()),
            Self::Bars(bars) => {
                varies(&mut bars.groups.iter().flat_map(|(_, group)| group).copied())
            }
        }
    }

    /// The chance of each value, beside the chance of at least it on a scale that shows the tail.
    pub fn distribution(what: &str, chances: &[(i64, f64)], rarest: f64) -> Self {
        let tail = Panel::tails(what, vec![("", chances.into())], rarest);
        let drawn = as_points(&chances[..tail.series[0].points.len()]);
        let series = vec![Series::new("", Mark::Stems, drawn)];
        let y = Axis::new("Chance of exactly this", Scale::Percent);
        Self::Panels(vec![Panel { x: tail.x.clone(), y, series }, tail])
    }
}

impl Panel {
    /// For each named distribution, the chance of at least each value, down to `rarest`.
    pub fn tails(what: &str, distributions: Vec<(&str, Vec<(i64, f64)>)>, rarest: f64) -> Self {
        let all = distributions.iter().flat_map(|(_, chances)| chances);
        let typical = all.map(|(value, chance)| value.unsigned_abs() as f64 * chance).sum::<f64>()
            / distributions.len() as f64;
        let tail = |(name, chances): (&str, Vec<(i64, f64)>)| {
            let mut chances = as_points(&chances);
            for place in (1..chances.len()).rev() {
                chances[place - 1].1 += chances[place].1;
            }
            chances.retain(|(_, at_least)| *at_least >= rarest);
            Series::new(name, Mark::Steps, chances)
        };
        let series: Vec<_> = distributions.into_iter().map(tail).collect();
        let points = series.iter().flat_map(|series| &series.points);
        let sizes = points.map(|(value, _)| value.abs()).filter(|size| *size > 0.0);
        let x = if sizes.clone().fold(0.0, f64::max) > 10.0 * typical {
            Axis::new(
                &format!("{what} (points, log scale)"),
                Scale::Stretched(sizes.fold(f64::MAX, f64::min)),
            )
        } else {
            Axis::new(&format!("{what} (points)"), Scale::Whole)
        };
        Self { x, y: Axis::new("Chance of at least this (log scale)", Scale::Rarity), series }
    }
}

fn as_points(chances: &[(i64, f64)]) -> Vec<(f64, f64)> {
    chances.iter().map(|(value, chance)| (*value as f64, *chance)).collect()
}
