//! The report on a sweep.

mod charts;
mod page;
#[cfg(feature = "files")]
pub(crate) mod stream;

use std::io::{self, Write};

use itertools::Itertools;

use crate::analysis::Table;
use crate::balance::sweep::SweepGrid;
use crate::balance::{Figure, SweepResult};
use crate::base::Context;
use crate::base::words::{grouped, percent, rounded};
use crate::play::simulate::Statistic;
use crate::report::chart::Scale;
use crate::report::{Answer, Block, Document, simulation};

/// The stems of the charts of [`Statistic::MAIN`].
const SIMULATED_CHARTS: [&str; Statistic::MAIN.len()] = [
    "sweep-rounds-median",
    "sweep-throws-median",
    "sweep-winning-margin-median",
    "sweep-lead-changes-mean",
    "sweep-comebacks",
    "sweep-seat-1-wins",
];

const MAIN_ONLY: &str = "These are the main figures of the simulated games. CSV and JSON have them \
    all, each with its 95% interval.";

impl Answer for SweepResult {
    fn blocks(&self, _: &Context) -> Vec<Block<'_>> {
        let grid = &self.all.grid;
        [Block::Table(for_people(grid, &self.rows))]
            .into_iter()
            .chain(closing_words(grid))
            .collect()
    }

    fn csv(&self) -> Table<'_> {
        self.rows.clone()
    }

    fn write_json(&self, out: &mut dyn Write, context: &Context) -> io::Result<()> {
        self.rows.write_json(out, context)
    }

    fn check_reads(&self) -> crate::base::Result<()> {
        self.all.check_reads()
    }

    fn documents(&self, _: &Context) -> Vec<Document<'_>> {
        Document::all([self.all.table()], charts::charts(self), Some(page::page(self)))
    }
}

/// Of simulated games, people get only the main figures.
fn for_people<'a>(grid: &SweepGrid, rows: &Table<'a>) -> Table<'a> {
    if grid.simulated.is_none() {
        return rows.clone();
    }
    let hidden =
        |figure: &Figure| figure.columns().into_iter().skip(is_shown(grid, *figure).into());
    let hidden = grid.figures.iter().flat_map(hidden).collect_vec();
    rows.select(|name| !hidden.iter().any(|hidden_name| hidden_name == name))
}

fn closing_words(grid: &SweepGrid) -> Option<Block<'static>> {
    how_simulated(grid).map(|how| Block::sentences(format!("{how} {MAIN_ONLY}")))
}

/// How the games were simulated, if any were.
fn how_simulated(grid: &SweepGrid) -> Option<String> {
    Some(format!("Each variant is simulated in {}.", grid.simulated.as_ref()?.options.in_words()))
}

/// The files of the page and of the charts of these figures.
#[cfg(feature = "files")]
pub(crate) fn page_and_charts(figures: &[Figure]) -> Vec<String> {
    let stems: Vec<_> = figures.iter().filter_map(|figure| wording(*figure).chart).collect();
    crate::report::document::names_with_page(&[], &stems)
}

/// The figures of a grid, if it gets charts.
#[cfg(feature = "files")]
pub(crate) fn charted(grid: &SweepGrid) -> &[Figure] {
    if charts::axes(grid).is_some() { &grid.figures } else { &[] }
}

/// Whether people get a figure, and not only programs.
fn is_shown(grid: &SweepGrid, figure: Figure) -> bool {
    wording(figure).chart.is_some() || grid.target.is_some_and(|goal| goal.figure == figure)
}

/// How a figure is shown.
struct FigureWords {
    chart: Option<&'static str>,
    label: String,
    scale: Scale,
    /// How a sentence names it, and writes its value.
    subject: String,
    write: fn(f64) -> String,
}

impl FigureWords {
    /// The label without its unit.
    fn name(&self) -> String {
        self.label.split(" (").take(1).collect()
    }
}

fn wording(figure: Figure) -> FigureWords {
    match figure {
        Figure::Mean => FigureWords {
            chart: Some("sweep-mean"),
            label: "Mean throw (points)".into(),
            scale: Scale::Linear,
            subject: "The mean throw".into(),
            write: rounded,
        },
        Figure::Bust => FigureWords {
            chart: Some("sweep-bust"),
            label: "Chance of a bust".into(),
            scale: Scale::Percent,
            subject: "The chance of a bust".into(),
            write: percent,
        },
        Figure::GreedyDiffering => FigureWords {
            chart: Some("sweep-greedy-differing"),
            label: "Rolls that greedy gets wrong".into(),
            scale: Scale::Whole,
            subject: "The number of rolls that greedy gets wrong".into(),
            write: grouped,
        },
        Figure::TurnPoints => FigureWords {
            chart: Some("sweep-turn-points"),
            label: "Best turn (points)".into(),
            scale: Scale::Linear,
            subject: "The best turn".into(),
            write: rounded,
        },
        Figure::FirstPlayerWins => FigureWords {
            chart: Some("sweep-first-player-wins"),
            label: "First player's chance".into(),
            scale: Scale::Linear,
            subject: "The first player's chance".into(),
            write: percent,
        },
        Figure::ExpectedTurns => FigureWords {
            chart: Some("sweep-expected-turns"),
            label: "Length of a game (turns)".into(),
            scale: Scale::Linear,
            subject: "The number of turns in a game, both players' together,".into(),
            write: rounded,
        },
        Figure::CardPoints => FigureWords {
            chart: Some("sweep-card-points"),
            label: "Whole card (points)".into(),
            scale: Scale::Linear,
            subject: "The best mean on the card".into(),
            write: rounded,
        },
        Figure::OpeningPoints => FigureWords {
            chart: Some("sweep-opening-points"),
            label: "Turn before opening (points)".into(),
            scale: Scale::Linear,
            subject: "The turn of a player who has yet to open".into(),
            write: rounded,
        },
        Figure::OpeningBust => FigureWords {
            chart: Some("sweep-opening-bust"),
            label: "Chance of failing to open".into(),
            scale: Scale::Percent,
            subject: "The chance that a turn fails to open".into(),
            write: percent,
        },
        Figure::Simulated(statistic) => {
            let (label, (write, scale)) =
                (simulation::label(statistic), simulation::style(statistic));
            let main = Statistic::MAIN.iter().position(|main| *main == statistic);
            let subject = simulation::subject(statistic);
            FigureWords {
                chart: main.map(|place| SIMULATED_CHARTS[place]),
                label,
                scale,
                subject,
                write,
            }
        }
    }
}
