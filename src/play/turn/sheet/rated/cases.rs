//! The positions that a sheet is fitted to, and tests that tell them apart.

use itertools::Itertools;

use super::measures::{Gauge, Measure};

/// No more measures than this are tried.
const MOST_MEASURES: usize = 40;

/// That a measure is at least some bound, or at most.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Test {
    pub measure: Measure,
    pub bound: i64,
    pub is_a_floor: bool,
}

impl Test {
    pub fn passes(self, value: i64) -> bool {
        if self.is_a_floor { value >= self.bound } else { value <= self.bound }
    }
}

/// One measure, in every case.
pub(super) struct Readings {
    pub measure: Measure,
    pub values: Vec<i64>,
    /// Each value with its case, in ascending order.
    ascending: Vec<(i64, usize)>,
}

/// The measures that differ between some vertices.
pub(super) struct Cases(pub Vec<Readings>);

impl Cases {
    pub fn new(gauge: &Gauge, vertices: &[u32]) -> Self {
        let mut all: Vec<Readings> = Vec::new();
        for measure in gauge.measures() {
            let values = vertices.iter().map(|vertex| gauge.read(measure, *vertex)).collect_vec();
            let is_new = all.iter().all(|earlier| earlier.values != values);
            if is_new && !values.iter().all_equal() && all.len() < MOST_MEASURES {
                let ascending = values.iter().copied().zip(0..).sorted_unstable().collect();
                all.push(Readings { measure, values, ascending });
            }
        }
        Self(all)
    }

    /// A figure for each case, with 0 in place of those that fail any test.
    pub fn passing(&self, figures: &[f64], tests: &[Test]) -> Vec<f64> {
        let mut figures = figures.to_vec();
        for test in tests {
            for readings in self.0.iter().filter(|readings| readings.measure == test.measure) {
                for (figure, value) in figures.iter_mut().zip(&readings.values) {
                    *figure = if test.passes(*value) { *figure } else { 0.0 };
                }
            }
        }
        figures
    }
}

impl Readings {
    /// Each test that splits the cases, with the sum of the figures of those that pass it.
    pub fn splits(&self, figures: &[f64]) -> Vec<(Test, f64)> {
        let (all, mut below, mut splits) = (figures.iter().sum::<f64>(), 0.0, Vec::new());
        let test = |bound, is_a_floor| Test { measure: self.measure, bound, is_a_floor };
        for pair in self.ascending.windows(2) {
            let ((value, case), (next, _)) = (pair[0], pair[1]);
            below += figures[case];
            if next > value {
                splits.extend([(test(next, true), all - below), (test(value, false), below)]);
            }
        }
        splits
    }
}

/// The place of the first of the highest figures.
pub(super) fn highest(figures: &mut dyn Iterator<Item = f64>) -> Option<usize> {
    let best = figures.enumerate().reduce(|best, next| if next.1 > best.1 { next } else { best });
    best.map(|(place, _)| place)
}

/// Picks about `most` of some weights, by systematic sampling. Each comes as its place, with the
/// weight that it stands for. A weight that is heavy enough stands for itself.
pub(super) fn sample(weights: &[f64], most: usize) -> Vec<(usize, f64)> {
    let has_room = weights.iter().filter(|weight| **weight > 0.0).count() <= most;
    let stride = if has_room { 0.0 } else { weights.iter().sum::<f64>() / most as f64 };
    let (mut picked, mut passed) = (Vec::new(), 0.0);
    for (place, weight) in weights.iter().copied().enumerate().filter(|(_, weight)| *weight > 0.0) {
        if weight >= stride {
            picked.push((place, weight));
            continue;
        }
        passed += weight;
        if passed >= stride {
            picked.push((place, stride));
            passed -= stride;
        }
    }
    picked
}
