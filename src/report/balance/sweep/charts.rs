//! The charts of a sweep: a line for one name that varies, and a map for two.

use itertools::Itertools;

use super::wording;
use crate::balance::sweep::SweepGrid;
use crate::balance::{Figure, SweepResult, Vary};
use crate::report::chart::{Axis, Chart, Map, Mark, Panel, Plot, Series, Shading};

/// A chart has room for no more.
pub(super) const MOST_DRAWN: usize = 100_000;

/// The names that take more than one value, if they are one or two and the whole grid is at hand.
pub(super) fn axes(grid: &SweepGrid) -> Option<Vec<&Vary>> {
    let axes = grid.varied.iter().filter(|axis| axis.count() > 1).collect_vec();
    (grid.shard.of == 1 && grid.len <= MOST_DRAWN && (1..=2).contains(&axes.len())).then_some(axes)
}

pub(super) fn charts(result: &SweepResult) -> Vec<Chart> {
    let grid = &result.all.grid;
    let Some(axes) = axes(grid) else { return Vec::new() };
    let variants = result.variants().collect_vec();
    let chart = |&figure: &Figure| {
        let (words, name) = (wording(figure), wording(figure).chart?);
        let values =
            variants.iter().map(|variant| variant.figure(figure).unwrap_or(f64::NAN)).collect_vec();
        let mut note = format!("By {}", axes.iter().map(|axis| &axis.name).join(" and "));
        if let (Figure::Simulated(_), Some(simulated)) = (figure, &grid.simulated) {
            note += &format!("; simulated in {}", simulated.options.in_words());
        }
        if values.iter().any(|value| value.is_nan()) {
            note += "; variants that lack this figure are left out";
        }
        let plot = plot(&axes, Axis::new(&words.label, words.scale), &values);
        let title = words.name().to_lowercase();
        Some(Chart { name, subject: grid.file.name.clone(), title, note, plot })
    };
    grid.figures.iter().filter_map(chart).collect()
}

fn plot(axes: &[&Vary], value: Axis, values: &[f64]) -> Plot {
    let (x, across) = lay_out(axes[axes.len() - 1]);
    let [outer, inner] = axes else {
        let points = across.iter().map(|(position, place)| (*position, values[*place])).collect();
        return Plot::Panels(vec![Panel {
            x,
            y: value,
            series: vec![Series::new("", Mark::Line, points)],
        }]);
    };
    let ((y, up), width) = (lay_out(outer), inner.count() as usize);
    let cells = up.iter().cartesian_product(&across).map(|(y, x)| values[y.1 * width + x.1]);
    let positions =
        |places: &[(f64, usize)]| places.iter().map(|(position, _)| *position).collect();
    Plot::Map(Box::new(Map {
        x,
        y,
        xs: positions(&across),
        ys: positions(&up),
        row_names: Vec::new(),
        row_marks: Vec::new(),
        contour: None,
        values: cells.collect(),
        shading: Shading::Scale(value),
    }))
}

/// An axis, and each distinct value's position on it with its place in the list, in
/// ascending order.
fn lay_out(vary: &Vary) -> (Axis, Vec<(f64, usize)>) {
    let values = (0..vary.count()).map(|place| vary.value(place)).collect_vec();
    let Ok(numbers) = values.iter().map(|text| text.parse::<f64>()).try_collect::<_, Vec<_>, _>()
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
