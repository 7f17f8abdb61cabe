//! The page of `sweep`.

use itertools::Itertools;

use super::charts::{MOST_DRAWN, charts};
use super::{MAIN_ONLY, how_simulated, is_shown, wording};
use crate::analysis::Cell;
use crate::balance::sweep::{Extremes, SweepGrid, Tie};
use crate::balance::{Figure, SweepResult, Variant};
use crate::base::words::{counted, grouped, listed, printable};
use crate::report::page::{Entry, Grid, Page, Section, with_code};
use crate::report::rules;
use crate::rules::Scope;

const TABLE: &str = "sweep";

pub(super) fn page(result: &SweepResult) -> Page {
    let (sweep, rules, charts) = (&result.all.grid, result.rules.as_ref(), charts(result));
    let varied = listed(sweep.varied.iter().map(|axis| format!("`{}`", axis.name)));
    let lead = format!("This sweep varies {varied}, in {}.", counted(sweep.len, "variant"));
    let shown = result.survey.extremes.iter().filter(|extreme| is_shown(sweep, extreme.figure));
    let extremes = shown.filter_map(|extreme| extremes(result, extreme));
    let failures = result.failures().map(|text| text + ".");
    let findings = [lead]
        .into_iter()
        .chain(how_simulated(sweep))
        .chain(aim(result))
        .chain(extremes)
        .chain(failures);
    let no_charts = charts.is_empty().then(|| {
        format!(
            "Charts take one or two names that vary, and at most {} variants.",
            grouped(MOST_DRAWN)
        )
    });
    let before = rules.map(|_| format!("These are the rules before the sweep changes {varied}."));
    let nearest = (!result.nearest.is_empty())
        .then(|| grid("Nearest to the target", result, result.nearest.iter().cloned()));
    let sections = vec![
        Section::new("Findings")
            .with(findings.map(with_code))
            .with(rules.and_then(|rules| rules.left_out(Scope::RollAndTurn))),
        Section::new("Rules")
            .with(before.map(with_code))
            .with(rules.into_iter().flat_map(rules::describe)),
        Section::new("Charts").with(charts).with(no_charts),
        Section::new("Variants")
            .with(sweep.simulated.as_ref().map(|_| MAIN_ONLY.to_string()))
            .with(nearest)
            .with([grid("Each variant", result, result.variants()).part_of(sweep.len, TABLE)]),
        Section::files([TABLE]),
    ];
    let (title, about) = (format!("Sweep of {}", sweep.file.name), sweep.file.about.clone());
    Page { title, about, has_pips: rules.is_none_or(|rules| rules.has_pips()), sections }
}

fn aim(result: &SweepResult) -> Option<String> {
    let target = result.all.grid.target?;
    let words = wording(target.figure);
    Some(format!(
        "{} comes nearest to the target of {} {}, {}.",
        words.subject,
        (words.write)(target.value),
        place(&result.all.grid, &result.survey.equally_near),
        match target.off_by(result.nearest.first()?)?.abs() {
            0.0 => "and meets it there".into(),
            miss => format!("and misses it by {}", (words.write)(miss)),
        },
    ))
}

/// One variant goes by its values, as they would be set. Several are counted.
fn place(sweep: &SweepGrid, tie: &Tie) -> String {
    let values = sweep.varied.iter().zip(&tie.common);
    let values = values.filter_map(|(vary, value)| {
        Some(format!("`{}={}`", vary.name, printable(value.as_ref()?)))
    });
    match (tie.count, listed(values)) {
        (1, values) => format!("at {values}"),
        (count, values) if values.is_empty() => format!("in {}", counted(count, "variant")),
        (count, values) => format!("in {}, all with {values}", counted(count, "variant")),
    }
}

/// A figure's lowest and highest values, and where they are.
fn extremes(result: &SweepResult, Extremes { figure, values, ties }: &Extremes) -> Option<String> {
    let (subject, [from, to]) = (wording(*figure).subject, values.map(wording(*figure).write));
    let [lowest, highest] = ties.each_ref().map(|tie| place(&result.all.grid, tie));
    (values[0] <= values[1]).then(|| match from == to {
        true if result.survey.has_gaps => {
            format!("{subject} is {from} in each variant that has this figure.")
        }
        true => format!("{subject} is {from} throughout."),
        false => format!("{subject} runs from {from} ({lowest}) to {to} ({highest})."),
    })
}

fn grid(title: &str, result: &SweepResult, variants: impl Iterator<Item = Variant>) -> Grid {
    let sweep = &result.all.grid;
    // A phone shows few columns, so the target comes first and figures that never move come last.
    let is_aimed_at = |figure: &&Figure| sweep.target.is_some_and(|aim| aim.figure == **figure);
    let is_constant = |figure: &Figure| {
        let mut extremes = result.survey.extremes.iter();
        extremes.any(|ends| ends.figure == *figure && ends.values[0] >= ends.values[1])
    };
    let figures = sweep.figures.iter().filter(|figure| is_shown(sweep, **figure));
    let figures = figures.sorted_by_key(|figure| (!is_aimed_at(figure), is_constant(figure)));
    let row = |variant: Variant| {
        let figure = |figure: &Figure| {
            let entry = |value| Entry::figure(value, &(wording(*figure).write)(value));
            variant.figure(*figure).map(entry).into()
        };
        let values = variant.value_cells().map(|cell| match cell {
            Cell::Flag(as_typed) => Entry::text(&as_typed.to_string()),
            cell => Entry::cell(&cell),
        });
        let error = variant.error.as_deref().map(Entry::text).into();
        values.chain(figures.clone().map(figure)).chain([error]).collect()
    };
    let varied = sweep.varied.iter().map(|axis| axis.name.clone());
    let columns =
        varied.chain(figures.clone().map(|figure| wording(*figure).name())).chain(["Error".into()]);
    Grid::new(title, columns.collect_vec(), variants.map(row)).pinned(sweep.varied.len())
}
