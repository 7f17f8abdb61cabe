//! The report on a card.

use std::io::{self, Write};

use itertools::Itertools;

use super::chart::{Axis, Bars, Chart, Plot, Scale};
use super::format::json;
use super::page::{Entry, Grid, Part, Section};
use super::turn::targets_plot;
use super::{Answer, Block, Document};
use crate::analysis::{Cell, Table, row};
use crate::base::words::{percent, rounded};
use crate::base::{Context, message, option};
use crate::questions::{BonusOdds, BoxOdds, CardResult};

/// All but the first table need `full`, and so do the charts.
pub(super) const TABLES: [&str; 5] =
    ["card", "card-boxes", "card-bonuses", "card-habits", "card-distribution"];
pub(super) const CHARTS: [&str; 2] = ["card-boxes", "card-distribution"];
/// A table and a chart, which need a target.
pub(super) const TARGETS: &str = "card-targets";
const BOX_COLUMNS: &str = "box,mean,zero,greedy_mean,greedy_zero";
/// The chart of final scores stops at those that are reached this rarely.
const RAREST_DRAWN: f64 = 1e-4;

impl Answer for CardResult {
    fn blocks(&self, context: &Context) -> Vec<Block<'_>> {
        let adds = " adds the spread, each box and bonus, greedy play and the distribution.";
        let lacks_targets = self.target.is_some() && self.targets.is_none();
        let adds = [
            adds,
            if lacks_targets { " It also finds the chance of every other target." } else { "" },
        ]
        .concat();
        let last = match self.boxes {
            Some(_) => Block::Table(in_brief(self)),
            None => Block::sentences(context.spell(message![option("full"), adds])),
        };
        Block::findings(&self.findings).into_iter().chain([last]).collect()
    }

    fn csv(&self) -> Table<'_> {
        let target = if self.target.is_some() { ",target,target_chance,at_least" } else { "" };
        let duel = if self.first_player_wins.is_some() { ",first_player_wins" } else { "" };
        let mut figures = row![self.expected_points, self.std_dev, self.median, self.states];
        figures.extend(
            self.target
                .iter()
                .flat_map(|odds| row![odds.target, odds.target_chance, odds.at_least]),
        );
        figures.extend(self.first_player_wins.map(Cell::from));
        Table::new(
            TABLES[0],
            &format!("expected_points,std_dev,median,states{target}{duel}"),
            [figures],
        )
    }

    fn write_json(&self, out: &mut dyn Write, _: &Context) -> io::Result<()> {
        json::write(self, out)
    }

    fn sections(&self, context: &Context) -> Vec<Section> {
        let parts = parts(self);
        vec![Section::new("The card").with(Block::paragraphs(self.blocks(context))).with(parts)]
    }

    fn documents(&self, _: &Context) -> Vec<Document<'_>> {
        Document::all(tables(self), charts(self), None)
    }
}

/// A line of the card: its mean and its chance of 0, with the best play and with greedy play.
struct Line<'a> {
    name: &'a str,
    means: [f64; 2],
    zeros: [f64; 2],
}

/// The boxes, and then the bonuses.
fn lines<'a>(card: &'a CardResult) -> impl Iterator<Item = Line<'a>> {
    let of_box = |odds: &'a BoxOdds| Line {
        name: &odds.name,
        means: [odds.mean, odds.greedy_mean],
        zeros: [odds.zero, odds.greedy_zero],
    };
    let of_bonus = |odds: &BonusOdds| Line {
        name: if odds.bonus == "bonus" { "(bonus)" } else { "(repeats)" },
        means: [odds.mean, odds.greedy_mean],
        zeros: [1.0 - odds.chance, 1.0 - odds.greedy_chance],
    };
    card.boxes.iter().flatten().map(of_box).chain(card.bonuses.iter().flatten().map(of_bonus))
}

fn in_brief(card: &CardResult) -> Table<'_> {
    let rows = lines(card).map(|line| {
        let [mean, greedy_mean] = line.means.map(rounded).map(Cell::Digits);
        let [zero, greedy_zero] = line.zeros.map(percent).map(Cell::Digits);
        row![line.name, mean, zero, greedy_mean, greedy_zero]
    });
    Table::new("", BOX_COLUMNS, rows)
}

pub(super) fn tables(card: &CardResult) -> impl Iterator<Item = Table<'_>> {
    let bonus_columns = "bonus,chance,mean,greedy_chance,greedy_mean";
    let tables = [
        Some(card.csv()),
        (card.boxes.as_deref()).map(|boxes| Table::of_records(TABLES[1], BOX_COLUMNS, boxes)),
        card.bonuses.as_deref().map(|bonuses| Table::of_records(TABLES[2], bonus_columns, bonuses)),
        (card.habits.as_deref())
            .map(|habits| Table::of_records(TABLES[3], "habit,expected_points,cost", habits)),
        (card.distribution.as_deref())
            .map(|totals| Table::of_records(TABLES[4], "total,probability,at_least", totals)),
        (card.targets.as_deref())
            .map(|targets| Table::of_records(TARGETS, "target,target_chance,at_least", targets)),
    ];
    tables.into_iter().flatten()
}

pub(super) fn charts(card: &CardResult) -> Vec<Chart> {
    let chart = |name, title: &str, note: &str, plot| Chart {
        name,
        subject: card.rules.name().into(),
        title: title.into(),
        note: note.into(),
        plot,
    };
    let boxes = card.boxes.as_ref().map(|_| {
        let bars = Bars {
            axis: Axis::new("Points at the end of a game, on average", Scale::Linear),
            category: "Box",
            series: vec!["best play".into(), "greedy play".into()],
            groups: lines(card).map(|line| (line.name.into(), line.means.into())).collect(),
        };
        let note = "Greedy play goes for the most points in each turn";
        chart(CHARTS[0], "what each box holds", note, Plot::Bars(bars))
    });
    let scores = card.distribution.as_ref().map(|totals| {
        let chances = totals.iter().map(|odds| (odds.total, odds.probability)).collect_vec();
        let plot = Plot::distribution("Final score", &chances, RAREST_DRAWN);
        chart(CHARTS[1], "the final score", "For one player, who plays for the best mean", plot)
    });
    let targets = card.targets.as_deref().map(|targets| {
        let note = "Each target has a best way to play of its own";
        chart(TARGETS, "the chance of a final score", note, targets_plot(targets))
    });
    targets.into_iter().chain(boxes).chain(scores).collect()
}

pub(super) fn parts(card: &CardResult) -> Vec<Part> {
    let rows = lines(card).map(|line| {
        let [mean, greedy_mean] = line.means.map(Entry::decimal);
        let [zero, greedy_zero] = line.zeros.map(Entry::percent);
        vec![Entry::text(line.name), mean, zero, greedy_mean, greedy_zero]
    });
    let columns = ["Box", "Mean", "Is 0", "Mean if greedy", "Is 0 if greedy"];
    let grid = Grid::new("What each box holds at the end", columns, rows.collect_vec());
    let grid = card.boxes.as_ref().map(|_| grid.part_of(lines(card).count(), TABLES[1]).into());
    grid.into_iter().chain(charts(card).into_iter().map(Part::from)).collect()
}
