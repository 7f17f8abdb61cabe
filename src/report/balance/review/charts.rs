//! The chart of each section of a review, with the rules beside the presets.

use itertools::Itertools;

use crate::balance::review::{KINDS_OF_MOVE, OPPONENTS};
use crate::balance::{Gauge, ReviewFigure, ReviewResult, Topic};
use crate::base::words::counted;
use crate::report::chart::{Axis, Bars, Chart, Mark, Panel, Plot, Scale, Series};
use crate::report::turn;

pub(in crate::report) const CHARTS: [&str; 7] = [
    "review-length",
    "review-seats",
    "review-skill",
    "review-decisions",
    "review-comebacks",
    "review-rules",
    "review-play",
];

const MOST_BARS: usize = 24;

/// The chart of a section, if its figures make one.
pub(super) fn of(review: &ReviewResult, topic: Topic) -> Option<Chart> {
    let percent = |label| Axis::new(label, Scale::Percent);
    let value = |_: &ReviewFigure, value| value;
    let (title, gauge, plot) = match topic {
        Topic::Length => {
            let panel =
                |gauge, label| by_players(review, gauge, Axis::new(label, Scale::Linear), value);
            let panels = [
                panel(Gauge::Throws, "Throws in a game, on average")?,
                panel(Gauge::Rounds, "Rounds in a game, on average")?,
            ];
            ("the length of a game", Gauge::Throws, Plot::Panels(panels.into()))
        }
        Topic::Seats => {
            let edge = |of: &ReviewFigure, wins| wins - 1.0 / of.players.unwrap_or(1) as f64;
            let axis = percent("Wins above an even share");
            let panel = by_players(review, Gauge::FirstSeat, axis, edge)?;
            ("the edge of the first seat", Gauge::FirstSeat, Plot::Panels(vec![panel]))
        }
        Topic::Skill => {
            let axis = percent("Games that the best player wins");
            let bars = by_kind(review, Gauge::BestPlayWins, &OPPONENTS, "Opponent", axis)?;
            ("the best player's wins", Gauge::BestPlayWins, bars)
        }
        Topic::Decisions => {
            let axis = percent("Share of all moves");
            let bars = by_kind(review, Gauge::Moves, &KINDS_OF_MOVE, "Moves that", axis)?;
            ("kinds of move", Gauge::Moves, bars)
        }
        Topic::Comebacks => {
            let axis = percent("Games won from behind at half-way");
            let panel = by_players(review, Gauge::Comebacks, axis, value)?;
            ("comebacks", Gauge::Comebacks, Plot::Panels(vec![panel]))
        }
        Topic::Rules => {
            let axis = percent("Change in points without it");
            let bars = by_name(review, Gauge::PointsWithout, "Rule", axis)?;
            ("what each rule is worth", Gauge::PointsWithout, bars)
        }
        Topic::Play => return best_play(review),
        _ => return None,
    };
    Some(chart(review, CHARTS[topic as usize], title, &how_found(review, gauge), plot))
}

/// A chart may travel without its page, so it says how the figures under review were found.
fn how_found(review: &ReviewResult, gauge: Gauge) -> String {
    let mut figures = review.figures.iter().rev().filter(|figure| figure.figure == gauge);
    let Some(count) = figures.find_map(|figure| figure.sample) else {
        return "Exact".into();
    };
    let seed = review.seed;
    match gauge {
        Gauge::BestPlayWins => format!(
            "Simulated in {} over both seats, from seed {seed}; exact against play for points",
            counted(count, "game")
        ),
        Gauge::Moves => {
            format!("Simulated in {} of max-points, with seed {seed}", counted(count, "turn"))
        }
        _ => format!("Simulated in {} of max-points, with seed {seed}", counted(count, "game")),
    }
}

fn chart(review: &ReviewResult, name: &'static str, title: &str, note: &str, plot: Plot) -> Chart {
    Chart {
        name,
        subject: review.rules.name().into(),
        title: title.into(),
        note: note.into(),
        plot,
    }
}

fn best_play(review: &ReviewResult) -> Option<Chart> {
    let name = CHARTS[Topic::Play as usize];
    let turn = review.turn.as_ref()?;
    if let Some(banking) = turn.banking.as_ref().filter(|banking| banking.can_bank()) {
        return Some(Chart { name, ..turn::banking_chart(review.rules.name(), banking) });
    }
    let turns = Axis::new("Turn in which it is filled, on average", Scale::Linear);
    if let Some(bars) = by_name(review, Gauge::FilledInTurn, "Box", turns) {
        return Some(chart(
            review,
            name,
            "the order of the boxes",
            &how_found(review, Gauge::FilledInTurn),
            bars,
        ));
    }
    let share = Axis::new("Share of turns that score it", Scale::Percent);
    if let Some(bars) = by_name(review, Gauge::Scored, "Combination", share) {
        return Some(chart(review, name, "what the best turn scores", "Exact", bars));
    }
    let points = review.stops.iter().map(|(total, banks)| (*total as f64, *banks)).collect_vec();
    let panel = (points.len() > 1).then(|| Panel {
        x: Axis::new("The most that could be banked (points)", Scale::Whole),
        y: Axis::new("How often the best player banks", Scale::Percent),
        series: vec![Series::new("", Mark::Line, points)],
    })?;
    let note = how_found(review, Gauge::Moves) + "; rare totals are left out";
    Some(chart(review, name, "bank or throw", &note, Plot::Panels(vec![panel])))
}

/// The figures of one gauge, for each version and then for each preset that has any.
fn by_rules(review: &ReviewResult, gauge: Gauge) -> Option<Vec<Vec<&ReviewFigure>>> {
    let figures = review.figures.iter().chain(&review.presets);
    let figures = figures.filter(|figure| figure.figure == gauge).collect_vec();
    let is_own = |figure: &&ReviewFigure| review.names.last() == Some(&figure.rules);
    let groups = figures.chunk_by(|a, b| a.rules == b.rules).map(Vec::from);
    figures.iter().any(is_own).then(|| groups.collect())
}

/// `drawn` turns a figure's value, or an end of its interval, into a height.
fn by_players(
    review: &ReviewResult,
    gauge: Gauge,
    y: Axis,
    drawn: fn(&ReviewFigure, f64) -> f64,
) -> Option<Panel> {
    let players = |figure: &ReviewFigure| figure.players.unwrap_or(0) as f64;
    let line = |figures: &Vec<&ReviewFigure>| {
        let points = figures.iter().map(|of| (players(of), drawn(of, of.value))).collect();
        let ends =
            |of: &&ReviewFigure| [of.low, of.high].map(|end| drawn(of, end.unwrap_or(of.value)));
        let is_own = review.names.contains(&figures[0].rules);
        let intervals = figures.iter().filter(|_| is_own).map(ends).collect();
        Series { intervals, ..Series::new(&figures[0].rules, Mark::Line, points) }
    };
    let groups = by_rules(review, gauge)?;
    let tables = groups.iter().max_by_key(|figures| figures.len())?;
    let x = Axis::through("Players", tables.iter().map(|figure| players(figure)).collect());
    Some(Panel { x, y, series: groups.iter().map(line).collect() })
}

fn bars(
    groups: &[Vec<&ReviewFigure>],
    kinds: &[(&str, &str)],
    category: &'static str,
    axis: Axis,
) -> Plot {
    let values = |(key, words): &(&str, &str)| {
        let value = |figures: &Vec<&ReviewFigure>| {
            let figure = figures.iter().find(|figure| figure.of.as_deref() == Some(key));
            figure.map_or(f64::NAN, |figure| figure.value)
        };
        (words.to_string(), groups.iter().map(value).collect())
    };
    let name = |figures: &Vec<&ReviewFigure>| match groups.len() {
        1 => String::new(),
        _ => figures[0].rules.clone(),
    };
    let series = groups.iter().map(name).collect();
    Plot::Bars(Bars { axis, category, series, groups: kinds.iter().map(values).collect() })
}

/// Bars for kinds that all rules have in common.
fn by_kind(
    review: &ReviewResult,
    gauge: Gauge,
    kinds: &[(&str, &str)],
    category: &'static str,
    axis: Axis,
) -> Option<Plot> {
    Some(bars(&by_rules(review, gauge)?, kinds, category, axis))
}

/// Bars for the parts of the rules under review, which no preset shares.
fn by_name(
    review: &ReviewResult,
    gauge: Gauge,
    category: &'static str,
    axis: Axis,
) -> Option<Plot> {
    let mut groups = by_rules(review, gauge)?;
    groups.retain(|figures| review.names.contains(&figures[0].rules));
    let names = groups.iter().rev().flatten().filter_map(|figure| figure.of.as_deref()).unique();
    let kinds = names.take(MOST_BARS).map(|name| (name, name)).collect_vec();
    Some(bars(&groups, &kinds, category, axis))
}
