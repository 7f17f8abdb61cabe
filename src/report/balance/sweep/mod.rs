//! The report on a sweep.

mod charts;
mod page;

use std::io::{self, Write};

use crate::balance::{Figure, SweepResult};
use crate::context::Context;
use crate::report::chart::Scale;
use crate::report::{Answer, Block, Document};
use crate::table::Table;
use crate::words::{grouped, percent, rounded};

impl Answer for SweepResult {
    fn blocks(&self, context: &Context) -> Vec<Block<'_>> {
        self.rows.blocks(context)
    }

    fn csv(&self) -> Table<'_> {
        self.rows.clone()
    }

    fn write_json(&self, out: &mut dyn Write, context: &Context) -> io::Result<()> {
        self.rows.write_json(out, context)
    }

    fn check_reads(&self) -> crate::error::Result<()> {
        self.all.check_reads()
    }

    fn documents(&self, _: &Context) -> Vec<Document<'_>> {
        Document::all([self.all.table()], charts::charts(self), Some(page::page(self)))
    }
}

/// The files of the page and of the charts of these figures.
#[cfg(feature = "files")]
pub(crate) fn page_and_charts(figures: &[Figure]) -> Vec<String> {
    let stems: Vec<_> = figures.iter().map(|figure| wording(*figure).chart).collect();
    crate::report::document::names_with_page(&[], &stems)
}

/// The figures of a grid that get a chart.
#[cfg(feature = "files")]
pub(crate) fn charted(grid: &crate::balance::sweep::SweepGrid) -> &[Figure] {
    if charts::axes(grid).is_some() { grid.figures } else { &[] }
}

/// How a figure is shown.
struct Wording {
    chart: &'static str,
    label: &'static str,
    scale: Scale,
    /// How a sentence names it, and writes its value.
    subject: &'static str,
    write: fn(f64) -> String,
}

impl Wording {
    /// The label without its unit.
    fn name(&self) -> &'static str {
        self.label.split(" (").next().unwrap_or(self.label)
    }
}

fn wording(figure: Figure) -> Wording {
    match figure {
        Figure::Mean => Wording {
            chart: "sweep-mean",
            label: "Mean throw (points)",
            scale: Scale::Linear,
            subject: "The mean throw",
            write: rounded,
        },
        Figure::Bust => Wording {
            chart: "sweep-bust",
            label: "Chance of a bust",
            scale: Scale::Percent,
            subject: "The chance of a bust",
            write: percent,
        },
        Figure::GreedyDiffering => Wording {
            chart: "sweep-greedy-differing",
            label: "Rolls that greedy gets wrong",
            scale: Scale::Whole,
            subject: "The number of rolls that greedy gets wrong",
            write: grouped,
        },
        Figure::TurnPoints => Wording {
            chart: "sweep-turn-points",
            label: "Best turn (points)",
            scale: Scale::Linear,
            subject: "The best turn",
            write: rounded,
        },
        Figure::FirstPlayerWins => Wording {
            chart: "sweep-first-player-wins",
            label: "First player's chance",
            scale: Scale::Linear,
            subject: "The first player's chance",
            write: percent,
        },
        Figure::ExpectedTurns => Wording {
            chart: "sweep-expected-turns",
            label: "Length of a game (turns)",
            scale: Scale::Linear,
            subject: "The number of turns in a game, both players' together,",
            write: rounded,
        },
        Figure::CardPoints => Wording {
            chart: "sweep-card-points",
            label: "Whole card (points)",
            scale: Scale::Linear,
            subject: "The best mean on the card",
            write: rounded,
        },
    }
}
