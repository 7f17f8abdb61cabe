//! The page of `simulate`.

use super::charts::charts;
use super::{TABLES, findings, quantities, quantity_label, with_interval};
use crate::base::Context;
use crate::base::words::counted;
use crate::play::simulate::{Estimate, PlayerResult, SimulateResult, Statistic, StatisticKind};
use crate::report::page::{Entry, Grid, Page, Section, with_code};
use crate::report::rules;

const TERMS: &str = "A round is one turn for each player, and the throws are those of all players \
    together. The lead is taken after each round and at the end. Half-way is the end of the first \
    round in which someone has half the goal or, on a card, in which half the boxes are filled. \
    Figures in brackets are 95% intervals.";

pub(super) fn page(result: &SimulateResult, context: &Context) -> Page {
    let (of_seats, of_games): (Vec<_>, Vec<_>) =
        charts(result).into_iter().partition(|chart| chart.name == super::CHARTS[0]);
    let sections = vec![
        Section::new("Findings")
            .with([findings::overview(result)])
            .with(findings::on_the_games(result, context).map(with_code)),
        Section::new("Seats").with([seats_grid(result)]).with(of_seats),
        Section::new("Games").with([TERMS.to_string()]).with([games_grid(result)]).with(of_games),
        Section::new("A game").with(super::sample(result)),
        Section::new("Rules").with(rules::describe(&result.rules)),
        Section::files(TABLES),
    ];
    let title = format!("{} for {}", result.rules.name(), counted(result.players.len(), "player"));
    Page::about(&result.rules, title, sections)
}

pub(in crate::report) fn entry(statistic: Statistic, estimate: Estimate) -> Entry {
    Entry::figure(estimate.value, &with_interval(statistic, estimate))
}

fn seats_grid(result: &SimulateResult) -> Grid {
    let row = |player: &PlayerResult| {
        let (wins, evened) =
            (Statistic(StatisticKind::Wins(player.player)), result.even_seats.as_ref());
        vec![
            Entry::whole(player.player),
            Entry::text(&player.strategy.to_string()),
            result.statistics.get(wins).map(|estimate| entry(wins, estimate)).into(),
            player.turn_points.map(Entry::decimal).into(),
            player.card.map(|card| Entry::decimal(card.score)).into(),
            evened.map(|seats| Entry::whole(seats.start[player.player - 1])).into(),
            evened.map(|seats| entry(wins, seats.wins[player.player - 1])).into(),
        ]
    };
    let columns =
        ["Seat", "Strategy", "Wins", "Points a turn", "Final score", "Head start", "Wins with it"];
    Grid::new("Each seat", columns, result.players.iter().map(row)).cards()
}

fn games_grid(result: &SimulateResult) -> Grid {
    let rows = quantities(result).map(|(quantity, estimates)| {
        let entries = estimates.into_iter().map(|(statistic, estimate)| entry(statistic, estimate));
        [Entry::text(quantity_label(quantity))].into_iter().chain(entries).collect()
    });
    let columns = ["Figure", "Mean", "10th percentile", "Median", "90th percentile"];
    Grid::new("Length and closeness", columns, rows).cards()
}
