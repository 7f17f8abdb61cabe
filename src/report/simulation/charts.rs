//! The charts of simulated games.

use super::quantity_label;
use crate::base::words::grouped;
use crate::play::simulate::{Quantity, SimulateResult, in_words};
use crate::report::chart::{Axis, Chart, Mark, Panel, Plot, Scale, Series};

pub(in crate::report) const CHARTS: [&str; 3] =
    ["simulation-seats", "simulation-length", "simulation-closeness"];

/// With more values than this, neighbours share a bar.
const MOST_BARS: i64 = 60;
/// So large a share of the games at each end is left out, as it would squeeze the rest.
const TAIL: f64 = 0.001;

pub(super) fn charts(result: &SimulateResult) -> Vec<Chart> {
    let players: Vec<_> = result.players.iter().map(|player| player.strategy.clone()).collect();
    let games = in_words(&players, Some(players.len()), (result.games, result.seed));
    let chart = |name, title: &str, note: &str, panels| Chart {
        name,
        subject: result.rules.name().into(),
        title: title.into(),
        note: format!("{games}; {note}"),
        plot: Plot::Panels(panels),
    };
    let histograms = |name, title, quantities: [Quantity; 2]| {
        let panels = quantities.map(|quantity| histogram(result, quantity)).into();
        let note = format!("the rarest {}% at each end are left out", 100.0 * TAIL);
        chart(name, title, &note, panels)
    };
    let length =
        histograms(CHARTS[1], "the length of a game", [Quantity::Rounds, Quantity::Throws]);
    if result.players.len() == 1 {
        return vec![length];
    }
    vec![
        chart(CHARTS[0], "who wins", "whiskers are 95% intervals", vec![seats(result)]),
        length,
        histograms(
            CHARTS[2],
            "how close a game is",
            [Quantity::WinningMargin, Quantity::LeadChanges],
        ),
    ]
}

fn seats(result: &SimulateResult) -> Panel {
    let played =
        result.players.iter().map(|player| (player.wins, player.wins_low, player.wins_high));
    let evened = result.even_seats.iter().flat_map(|evened| &evened.wins);
    let evened =
        evened.map(|share| (share.value, share.low.unwrap_or(0.0), share.high.unwrap_or(1.0)));
    let series = |name, shares: Vec<(f64, f64, f64)>| {
        let points = (1..).zip(&shares).map(|(seat, share)| (f64::from(seat), share.0)).collect();
        let intervals = shares.iter().map(|share| [share.1, share.2]).collect();
        Series { intervals, ..Series::new(name, Mark::Line, points) }
    };
    let series = match result.even_seats {
        Some(_) => vec![
            series("as the rules stand", played.collect()),
            series("with head starts", evened.collect()),
        ],
        None => vec![series("", played.collect())],
    };
    let seats = (1..=result.players.len()).map(|seat| seat as f64).collect();
    Panel {
        x: Axis::through("Seat", seats),
        y: Axis::new("Share of games won", Scale::Percent),
        series,
    }
}

fn histogram(result: &SimulateResult, quantity: Quantity) -> Panel {
    let (counts, games) = (&result.histograms[quantity as usize].0, result.games as f64);
    let counts = without_tails(counts, TAIL * games);
    let (lowest, highest) = (counts[0].0, counts[counts.len() - 1].0);
    // A bar holds a whole number of the steps between values, or the bars would be ragged.
    let step = counts
        .iter()
        .fold(0, |step, count| num_integer::gcd(step, count.0.saturating_sub(lowest)))
        .max(1);
    let width = step * (highest.saturating_sub(lowest) / step / MOST_BARS + 1);
    let place = |(value, _): &(i64, u64)| value.saturating_sub(lowest) / width;
    let bars = counts.chunk_by(|a, b| place(a) == place(b)).map(|bar| {
        let start = lowest as f64 + place(&bar[0]) as f64 * width as f64;
        let count: u64 = bar.iter().map(|(_, count)| count).sum();
        (start + (width - step) as f64 / 2.0, count as f64 / games)
    });
    let y = if width == step {
        "Share of games".into()
    } else {
        format!("Share of games, in bars of {}", grouped(width))
    };
    Panel {
        x: Axis::new(quantity_label(quantity), Scale::Whole),
        y: Axis::new(&y, Scale::Percent),
        series: vec![Series::new("", Mark::Stems, bars.collect())],
    }
}

/// Leaves out the values at each end that hold no more than `tail` games between them.
fn without_tails(counts: &[(i64, u64)], tail: f64) -> &[(i64, u64)] {
    let within_tail = |sum: &mut u64, (_, count): &(i64, u64)| {
        *sum += count;
        (*sum as f64 <= tail).then_some(())
    };
    let low = counts.iter().scan(0, within_tail).count();
    let high = counts.iter().rev().scan(0, within_tail).count();
    &counts[low..counts.len() - high]
}
