//! The page of `balance`.

use itertools::Itertools;

use super::{LATER, TABLES, TRIGGERS, chart};
use crate::analysis::{Finding, engines_named};
use crate::balance::worth::{SafeValues, engines_alike};
use crate::balance::{BalanceResult, SafeRange, TriggerWorth, Worth};
use crate::base::words::{from_to, grouped, listed, percent, rounded};
use crate::report::page::{Entry, Grid, Page, Section, with_code};
use crate::report::rules;
use crate::report::throw::explain_engines;
use crate::rules::Scope;

pub(super) fn page(result: &BalanceResult) -> Page {
    let findings =
        result.most_important().into_iter().chain([result.overview()]).chain(result.oddities());
    let findings = findings.chain(result.rules.left_out(Scope::RollAndTurn));
    let unsearched = result.searches.is_err().then(|| result.safety()).into_iter().flatten();
    let sections = vec![
        Section::findings(findings.map(Finding::new).chain(unsearched))
            .with(leeway(result).into_iter().map(with_code)),
        Section::new("Rules").with(rules::describe(&result.rules)),
        Section::new("Worth")
            .with([chart(result)])
            .with([worth_grid(result)])
            .with(triggers_grid(result)),
        Section::new("Safe ranges").with(ranges_grid(result)),
        Section::files(TABLES),
    ];
    Page::about(&result.rules, format!("Balance of {}", result.rules.name()), sections)
}

/// For each engine, how far each param can move, or must move to make it optimal.
fn leeway(result: &BalanceResult) -> Vec<String> {
    let searches = || result.searches.iter().flatten();
    let around = |search: &SafeValues| {
        let (from, to) = search.around_its_value()?.values.clone().into_inner();
        let values = if from == to { "at" } else { "from" };
        Some(format!("`{}` {values} {}", search.param, from_to(from, to)))
    };
    let mend = |search: &SafeValues| {
        let values = search.nearest().map(grouped).join(" or ");
        (!values.is_empty()).then(|| format!("`{}` to {values}", search.param))
    };
    let of_engine = |engine| {
        let its = || searches().filter(move |search| search.engine == engine);
        match (its().map(around).collect::<Option<Vec<_>>>(), its().filter_map(mend).join(", or "))
        {
            (Some(ranges), _) => format!(
                "is optimal on every roll. One change at a time, it stays so with {}.",
                listed(ranges)
            ),
            (None, mends) if mends.is_empty() => {
                "is wrong on some rolls, and no one change of a param that was searched mends that."
                    .into()
            }
            (None, mends) => {
                format!("is wrong on some rolls. To mend it with the least change, set {mends}.")
            }
        }
    };
    let engines = || searches().map(|search| search.engine).unique();
    let groups = engines_alike(engines().map(|engine| (engine, of_engine(engine))));
    let sentences =
        groups.iter().map(|(engines, said)| format!("{} {said}", engines_named(engines)));
    explain_engines(engines()).into_iter().chain(sentences).collect()
}

fn worth_grid(result: &BalanceResult) -> Grid {
    let row = |worth: &Worth| {
        vec![
            Entry::text(&worth.combination),
            if worth.pays_later.is_some() {
                Entry::text(LATER)
            } else {
                Entry::chance(worth.available)
            },
            worth
                .pays_min
                .zip(worth.pays_max)
                .or(worth.pays_later)
                .map(|(least, most)| Entry::range(least, most))
                .into(),
            Entry::change(worth.mean_change, rounded),
            Entry::change(worth.bust_change, percent),
            worth.turn_change.map(|turn| Entry::change(turn, rounded)).into(),
            worth.card_change.map(|card| Entry::change(card, rounded)).into(),
        ]
    };
    let columns =
        ["Combination", "Fits", "Pays", "Mean throw", "Bust chance", "Best turn", "Whole card"];
    let title = "Each combination, and what changes without it";
    let grid = Grid::new(title, columns, result.combinations.iter().map(row));
    grid.part_of(result.combinations.len(), TABLES[0]).cards()
}

fn triggers_grid(result: &BalanceResult) -> Option<Grid> {
    let row = |worth: &TriggerWorth| {
        vec![
            Entry::text(&worth.trigger),
            worth.turn_change.map(|turn| Entry::change(turn, rounded)).into(),
            worth.first_player_wins_change.map(|chance| Entry::change(chance, percent)).into(),
        ]
    };
    let (title, columns) = (
        "Each trigger, and what changes without it",
        ["Trigger", "Best turn", "First player's chance"],
    );
    let grid = Grid::new(title, columns, result.triggers.iter().map(row));
    (!result.triggers.is_empty()).then(|| grid.part_of(result.triggers.len(), TRIGGERS).cards())
}

fn ranges_grid(result: &BalanceResult) -> Option<Grid> {
    let row = |range: &SafeRange| {
        Some(vec![
            Entry::code(&range.param),
            Entry::whole(range.value),
            Entry::text(range.engine.name()),
            Entry::range(range.from?, range.to?),
            range.breaks_below.as_ref().map(Entry::roll).into(),
            range.breaks_above.as_ref().map(Entry::roll).into(),
            Entry::range(range.searched_from, range.searched_to),
        ])
    };
    let rows = result.safe_ranges.iter().filter_map(row).collect_vec();
    let columns =
        ["Param", "Now", "Engine", "Safe values", "Breaks below on", "Breaks above on", "Searched"];
    let title = "The values of each param at which an engine is optimal on every roll";
    let total = rows.len();
    let grid = Grid::new(title, columns, rows);
    (total > 0).then(|| grid.part_of(total, TABLES[1]).cards())
}
