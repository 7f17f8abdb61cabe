//! The charts of one throw.

use std::cmp::Reverse;

use itertools::Itertools;

use super::ThrowReport;
use crate::analysis::{CombinationOdds, EngineSummary, Summary};
use crate::report::chart::{Axis, Bars, Chart, Mark, Panel, Plot, Scale, Series};
use crate::words::counted;

/// The stems of the chart files.
pub(crate) const CHARTS: [&str; 4] = ["summary", "distribution", "combinations", "engines"];

const MOST_COMBINATIONS: usize = 16;

impl ThrowReport<'_> {
    pub fn charts(&self) -> [Chart; 4] {
        [
            self.summary_chart(),
            self.distribution_chart(),
            self.combinations_chart(),
            self.engines_chart(),
        ]
    }

    fn chart(&self, name: &'static str, title: &str, note: String, plot: Plot) -> Chart {
        Chart { name, title: title.into(), subject: self.analysis.rules.name().into(), note, plot }
    }

    fn summary_chart(&self) -> Chart {
        let panel = |y, value: fn(&Summary) -> f64| {
            let points = self.summary().iter().map(|it| (it.n as f64, value(it))).collect();
            Panel { x: dice_axis(), y, series: vec![Series::new("", Mark::Columns, points)] }
        };
        let panels = vec![
            panel(Axis::new("Mean score (points)", Scale::Linear), |it| it.mean.to_f64()),
            panel(Axis::new("Chance of a bust", Scale::Percent), |it| it.bust.to_f64()),
        ];
        let note = "One throw, at its optimal score".into();
        self.chart(
            CHARTS[0],
            "mean score and bust chance by number of dice",
            note,
            Plot::Panels(panels),
        )
    }

    fn distribution_chart(&self) -> Chart {
        let n = self.analysis.rules.dice();
        let chances = self.analysis.chances();
        let note = format!("One throw of {}, at its optimal score", counted(n, "die"));
        self.chart(
            CHARTS[1],
            "score distribution",
            note,
            Plot::distribution("Score", &chances, 0.0),
        )
    }

    fn combinations_chart(&self) -> Chart {
        let n = self.analysis.rules.dice();
        let all = self.combinations().iter().filter(|it| it.n == n).collect_vec();
        let shown = all
            .iter()
            .sorted_by_key(|it| Reverse((&it.used, &it.available)))
            .take(MOST_COMBINATIONS);
        let values = |it: &CombinationOdds| {
            [&it.available, &it.used, &it.points_share].map(|it| it.to_f64())
        };
        let bars = Bars {
            axis: Axis::new("Share of throws, or of points", Scale::Percent),
            category: "Combination",
            series: ["fits the roll", "is in the best partition", "share of all points"]
                .map(String::from)
                .into(),
            groups: shown.map(|it| (it.combination.clone(), values(it).into())).collect(),
        };
        let mut note = format!("One throw of {}", counted(n, "die"));
        if all.len() > MOST_COMBINATIONS {
            note += &format!("; the {MOST_COMBINATIONS} most used of {}", all.len());
        }
        self.chart(CHARTS[2], "combination odds", note, Plot::Bars(bars))
    }

    fn engines_chart(&self) -> Chart {
        let panel = |y, value: fn(&EngineSummary) -> f64| {
            let series = self.engine_summaries().map(|(engine, sizes)| {
                let label = match sizes.iter().map(|it| it.differing).sum::<usize>() {
                    0 => format!("{}: always optimal", engine.engine()),
                    rolls => format!("{}: differs on {}", engine.engine(), counted(rolls, "roll")),
                };
                Series::new(
                    &label,
                    Mark::Line,
                    sizes.iter().map(|it| (it.n as f64, value(it))).collect(),
                )
            });
            Panel { x: dice_axis(), y, series: series.collect() }
        };
        let panels = vec![
            panel(Axis::new("Throws scored otherwise", Scale::Percent), |it| {
                it.probability.to_f64()
            }),
            panel(Axis::new("Mean less the optimal mean (points)", Scale::Linear), |it| {
                it.mean_difference.to_f64()
            }),
        ];
        let note = match self.engines.is_empty() {
            true => "No engine was compared".into(),
            false => "An engine that is optimal lies on zero".into(),
        };
        self.chart(CHARTS[3], "each engine against the optimum", note, Plot::Panels(panels))
    }
}

fn dice_axis() -> Axis {
    Axis::new("Dice thrown", Scale::Whole)
}
