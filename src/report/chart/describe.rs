//! What a chart shows, in words, for those who cannot see it.

use itertools::Itertools;

use super::{Axis, Bars, Chart, Map, Panel, Plot, Series, Shading};
use crate::base::words::shortened;

/// Of a longer series, only the ends and the extremes are told.
const MOST_POINTS: usize = 12;
const LONGEST_NAME: usize = 60;

impl Chart {
    pub fn describe(&self) -> String {
        match &self.plot {
            Plot::Panels(panels) => panels.iter().flat_map(Panel::describe).join(" "),
            Plot::Bars(bars) => bars.describe(),
            Plot::Map(map) => map.describe(),
        }
    }
}

impl Axis {
    fn figure(&self, value: f64) -> String {
        self.fit([value].into_iter(), [0.0; 2]).figure(value)
    }

    fn place(&self, value: f64) -> String {
        self.fit([value].into_iter(), [0.0; 2]).label(value)
    }
}

impl Panel {
    fn describe(&self) -> impl Iterator<Item = String> {
        let of_series = |series: &Series| {
            let known = series.points.iter().filter(|(_, y)| y.is_finite()).collect_vec();
            let (low, high) =
                known.iter().position_minmax_by(|a, b| a.1.total_cmp(&b.1)).into_option()?;
            let is_told = |place: &usize| {
                known.len() <= MOST_POINTS || [0, low, high, known.len() - 1].contains(place)
            };
            let point = |place: usize| {
                format!("{} at {}", self.y.figure(known[place].1), self.x.place(known[place].0))
            };
            let points = (0..known.len()).filter(is_told).map(point).join("; ");
            let which = if known.len() > MOST_POINTS { ", at its ends and extremes" } else { "" };
            let name = if series.name.is_empty() {
                String::new()
            } else {
                format!(" for {}", shortened(&series.name, LONGEST_NAME))
            };
            Some(format!(
                "{} by {}{name}{which}: {points}.",
                self.y.label,
                self.x.label.to_lowercase()
            ))
        };
        self.series.iter().filter_map(of_series)
    }
}

impl Bars {
    fn describe(&self) -> String {
        let group = |(name, values): &(String, Vec<f64>)| {
            let bars = self.series.iter().zip(values).filter(|(_, value)| value.is_finite());
            let bars = bars.map(|(series, value)| format!("{series} {}", self.axis.figure(*value)));
            format!("{}: {}.", shortened(name, LONGEST_NAME), bars.format(", "))
        };
        format!("{}. {}", self.axis.label, self.groups.iter().map(group).join(" "))
    }
}

impl Map {
    fn describe(&self) -> String {
        let Shading::Scale(axis) = &self.shading else {
            let rows = self.row_names.iter().zip(&self.row_marks);
            let row = |(name, (_, mark)): (&String, &(f64, String))| {
                format!("{}: {mark}.", shortened(name, LONGEST_NAME))
            };
            return format!("{}. {}", self.y.label, rows.map(row).join(" "));
        };
        let ends =
            |values: &[f64]| [0, values.len().saturating_sub(1)].into_iter().dedup().collect_vec();
        let corner = |(row, column): (usize, usize)| {
            let value = self
                .values
                .get(row * self.xs.len() + column)
                .filter(|figure| figure.is_finite())?;
            let (x, y) = (self.x.place(self.xs[column]), self.y.place(self.ys[row]));
            Some(format!("{} at {x} and {y}", axis.figure(*value)))
        };
        let corners =
            ends(&self.ys).into_iter().cartesian_product(ends(&self.xs)).filter_map(corner);
        let (x, y) = (self.x.label.to_lowercase(), self.y.label.to_lowercase());
        format!("{} by {x} and {y}, in the corners: {}.", axis.label, corners.format("; "))
    }
}
