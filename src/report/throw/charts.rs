//! The charts of one throw.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::analysis::{CombinationOdds, EngineSummary, Summary, ThrowTables};
use crate::base::words::counted;
use crate::report::chart::{Axis, Bars, Chart, Mark, Panel, Plot, Scale, Series};

/// The stems of the chart files.
pub(crate) const CHARTS: [&str; 4] = ["summary", "distribution", "combinations", "engines"];

const MOST_COMBINATIONS: usize = 16;

pub(in crate::report) fn charts(throw: &ThrowTables) -> [Chart; 4] {
    [
        summary_chart(throw),
        distribution_chart(throw),
        combinations_chart(throw),
        engines_chart(throw),
    ]
}

fn chart(throw: &ThrowTables, name: &'static str, title: &str, note: String, plot: Plot) -> Chart {
    Chart { name, title: title.into(), subject: throw.rules().name().into(), note, plot }
}

fn summary_chart(throw: &ThrowTables) -> Chart {
    let panel = |y, value: fn(&Summary) -> f64| {
        let points =
            throw.summary.iter().map(|summary| (summary.n as f64, value(summary))).collect();
        Panel { x: dice_axis(), y, series: vec![Series::new("", Mark::Columns, points)] }
    };
    let panels = vec![
        panel(Axis::new("Mean score (points)", Scale::Linear), |summary| summary.mean.to_f64()),
        panel(Axis::new("Chance of a bust", Scale::Percent), |summary| summary.bust.to_f64()),
    ];
    let note = "One throw, at its optimal score".into();
    chart(
        throw,
        CHARTS[0],
        "mean score and bust chance by number of dice",
        note,
        Plot::Panels(panels),
    )
}

fn distribution_chart(throw: &ThrowTables) -> Chart {
    let n = throw.rules().dice();
    let chances = throw.analysis.chances();
    let note = format!("One throw of {}, at its optimal score", counted(n, "die"));
    chart(throw, CHARTS[1], "score distribution", note, Plot::distribution("Score", &chances, 0.0))
}

fn combinations_chart(throw: &ThrowTables) -> Chart {
    let n = throw.rules().dice();
    let all = throw.combinations.iter().filter(|odds| odds.n == n).collect_vec();
    let shown = all
        .iter()
        .sorted_by_key(|odds| Reverse((&odds.used, &odds.available)))
        .take(MOST_COMBINATIONS);
    let values = |odds: &CombinationOdds| {
        [&odds.available, &odds.used, &odds.points_share].map(|exact| exact.to_f64())
    };
    let bars = Bars {
        axis: Axis::new("Share of throws, or of points", Scale::Percent),
        category: "Combination",
        series: ["fits the roll", "is in the best partition", "share of all points"]
            .map(String::from)
            .into(),
        groups: shown.map(|odds| (odds.combination.clone(), values(odds).into())).collect(),
    };
    let mut note = format!("One throw of {}", counted(n, "die"));
    if all.len() > MOST_COMBINATIONS {
        note += &format!("; the {MOST_COMBINATIONS} most used of {}", all.len());
    }
    chart(throw, CHARTS[2], "combination odds", note, Plot::Bars(bars))
}

fn engines_chart(throw: &ThrowTables) -> Chart {
    let panel = |y, value: fn(&EngineSummary) -> f64| {
        let series = throw.engines().map(|(engine, sizes)| {
            let label = match sizes.iter().map(|size| size.differing).sum::<usize>() {
                0 => format!("{}: always optimal", engine.engine()),
                rolls => format!("{}: differs on {}", engine.engine(), counted(rolls, "roll")),
            };
            Series::new(
                &label,
                Mark::Line,
                sizes.iter().map(|size| (size.n as f64, value(size))).collect(),
            )
        });
        Panel { x: dice_axis(), y, series: series.collect() }
    };
    let panels = vec![
        panel(Axis::new("Throws scored otherwise", Scale::Percent), |size| {
            size.probability.to_f64()
        }),
        panel(Axis::new("Mean less the optimal mean (points)", Scale::Linear), |size| {
            size.mean_difference.to_f64()
        }),
    ];
    let note = if throw.engines().next().is_none() {
        "No engine was compared".into()
    } else {
        "An engine that is optimal lies on zero".into()
    };
    chart(throw, CHARTS[3], "each engine against the optimum", note, Plot::Panels(panels))
}

fn dice_axis() -> Axis {
    Axis::new("Dice thrown", Scale::Whole)
}
