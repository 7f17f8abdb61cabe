//! The page of `compare`.

use maud::html;

use super::{TABLES, charts, estimates, named, statistics, subject};
use crate::analysis::Finding;
use crate::balance::compare::ScoredByEach;
use crate::balance::{CompareResult, Contender};
use crate::report::page::{Entry, Grid, Page, Part, Section};
use crate::report::{rules, simulation};

/// More partitions than this do not fit side by side, so the points stand alone.
const MOST_PARTITIONS: usize = 3;

pub(super) fn page(result: &CompareResult) -> Page {
    // The findings say how the rules before a change differ from those after it.
    let rules = named(result).skip(usize::from(result.is_before_and_after)).flat_map(
        |(name, contender)| {
            let heading = Part::from(html! { h3.rules { (name) } });
            [heading].into_iter().chain(rules::describe(&contender.solved.analysis.rules))
        },
    );
    let mut sections = sections(result);
    sections.extend([Section::new("Rules").with(rules), Section::files(TABLES)]);
    Page {
        title: subject(result),
        about: String::new(),
        has_pips: result.rules.iter().all(|contender| contender.solved.analysis.rules.has_pips()),
        sections,
    }
}

pub(super) fn sections(result: &CompareResult) -> Vec<Section> {
    let change = result.change.iter().map(|text| Finding::new(format!("{text}.")));
    // The last finding leads up to a list of rolls, which a page has elsewhere.
    let others = result.findings.split_last().map_or(&[][..], |(_, others)| others);
    let findings =
        change.chain(others.iter().cloned()).chain([Finding::new(result.verdict() + ".")]);
    vec![
        Section::findings(findings),
        Section::new("Side by side").with([figures_grid(result)]).with(charts(result)),
        Section::new("Simulated games").with(result.simulation.clone()).with(games_grid(result)),
        Section::new("Differences").with((result.differing > 0).then(|| rolls_grid(result))),
    ]
}

fn figures_grid(result: &CompareResult) -> Grid {
    let rows = named(result).map(|(name, contender)| {
        let (first_player_wins, turns) = contender.solved_game().unzip();
        vec![
            Entry::text(name),
            Entry::decimal(contender.mean),
            Entry::chance(contender.bust),
            contender.turn_points.map(Entry::decimal).into(),
            contender.turn_bust.map(Entry::percent).into(),
            contender.opening_points.map(Entry::decimal).into(),
            contender.opening_bust.map(Entry::percent).into(),
            contender.card_points.map(Entry::decimal).into(),
            first_player_wins.map(Entry::percent).into(),
            turns.map(Entry::decimal).into(),
            (result.compared > 0).then(|| Entry::whole(contender.differing)).into(),
        ]
    });
    let columns = [
        "Rules",
        "Mean throw",
        "Throw busts",
        "Best turn",
        "Turn busts",
        "Turn before opening",
        "Fails to open",
        "Whole card",
        "First player wins",
        "Turns a game",
        "Rolls unlike the first",
    ];
    Grid::new("With a full hand", columns, rows).cards()
}

fn games_grid(result: &CompareResult) -> Option<Grid> {
    let row = |statistic| {
        let entries = estimates(result, statistic)
            .map(|found| found.map(|estimate| simulation::entry(statistic, estimate)));
        [Entry::text(&simulation::label(statistic))]
            .into_iter()
            .chain(entries.map(Entry::from))
            .collect()
    };
    let statistics = Some(statistics(result)).filter(|names| !names.is_empty())?;
    let columns = ["Figure"].into_iter().chain(named(result).map(|(name, _)| name));
    Some(
        Grid::new("Each figure, with its 95% interval", columns, statistics.into_iter().map(row))
            .cards(),
    )
}

fn rolls_grid(result: &CompareResult) -> Grid {
    let row = |(roll, scores): &ScoredByEach| {
        let score = |(scored, points): (&Contender, &i64)| {
            let drawn = (scores.len() <= MOST_PARTITIONS).then(|| scored.partition(roll));
            drawn.as_ref().map_or(Entry::whole(*points), Entry::partition)
        };
        [Entry::roll(roll)].into_iter().chain(result.rules.iter().zip(scores).map(score)).collect()
    };
    let columns = ["Roll"].into_iter().chain(named(result).map(|(name, _)| name));
    Grid::new("Rolls that they score differently", columns, result.rolls.iter().map(row))
        .part_of(result.differing, TABLES[1])
        .cards()
}
