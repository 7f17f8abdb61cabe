//! The figures of the well-known presets, beside which a review sets its own.

use hotdice::{Context, ReviewFigure, ReviewOptions, RuleFile};
use itertools::Itertools;

const PRESETS: [&str; 3] = ["pig", "farkle", "yahtzee"];

/// So many decimals are the same on every platform, and are read back as they were written.
fn rounded(number: f64) -> f64 {
    (number * 1e6).round() / 1e6
}

fn line(mut figure: ReviewFigure) -> String {
    figure.value = rounded(figure.value);
    (figure.low, figure.high) = (figure.low.map(rounded), figure.high.map(rounded));
    serde_json::to_string(&figure).unwrap()
}

pub fn presets() -> String {
    let figures = PRESETS.into_iter().flat_map(|name| {
        let files = [RuleFile::preset(name).unwrap()];
        hotdice::review(&files, &ReviewOptions::default(), &Context::default()).unwrap().figures
    });
    format!("[\n{}\n]\n", figures.map(line).join(",\n"))
}
