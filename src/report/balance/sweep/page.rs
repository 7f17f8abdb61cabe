//! The page of `sweep`.

use itertools::Itertools;

use super::{Figure, Target, failures, figures};
use crate::balance::sweep::Sweep;
use crate::report::chart::Chart;
use crate::report::page::{Entry, Grid, Page, Section, with_code};
use crate::report::{Cell, Row, Table, rules};
use crate::words::{counted, grouped, listed};

pub(crate) fn page(
    sweep: &Sweep,
    table: &Table,
    charts: Vec<Chart>,
    target: Option<Target>,
) -> Page {
    let varied = listed(sweep.varied.iter().map(|it| format!("`{}`", it.name)));
    let lead = format!("This sweep varies {varied}, in {}.", counted(sweep.len, "variant"));
    let nearest = target.map(|target| (target, target.nearest(table)));
    let nearest = nearest.filter(|(_, nearest)| nearest.rows().next().is_some());
    let aim = nearest.as_ref().and_then(|(target, nearest)| {
        let (row, figure) =
            (nearest.rows().next()?, &figures(sweep)[target.column - sweep.varied.len()]);
        Some(format!(
            "The variant nearest to `{}` = {} is {}, with {}.",
            figure.column,
            grouped(target.value),
            variant(sweep, &row),
            (figure.write)(row[target.column].number()?),
        ))
    });
    let failures = failures(sweep, table).map(|text| text + ".");
    let findings = [lead].into_iter().chain(aim).chain(extremes(sweep, table)).chain(failures);
    let no_charts = charts.is_empty().then(|| {
        format!(
            "Charts take one or two names that vary, and at most {} variants.",
            grouped(super::MOST_DRAWN)
        )
    });
    // The rules may be valid only with the values that the sweep gives them.
    let rules = sweep.file.clone().validate().ok();
    let before =
        rules.as_ref().map(|_| format!("These are the rules before the sweep changes {varied}."));
    let sections = vec![
        Section::new("Findings").with(findings.map(with_code)),
        Section::new("Rules")
            .with(before.map(with_code))
            .with(rules.iter().flat_map(rules::describe)),
        Section::new("Charts").with(charts).with(no_charts),
        Section::new("Variants")
            .with(nearest.map(|(_, nearest)| grid("Nearest to the target", sweep, &nearest)))
            .with([grid("Each variant", sweep, table).part_of(sweep.len, table.name)]),
        Section::files([table.name]),
    ];
    let (title, about) = (format!("Sweep of {}", sweep.file.name), sweep.file.about.clone());
    Page { title, about, sides: rules.map_or(0, |rules| rules.hand.sides), sections }
}

/// A row's values, as `--set` takes them.
fn variant(sweep: &Sweep, row: &Row) -> String {
    let value = |cell: &Cell| serde_json::Value::from(cell.clone()).to_string().replace('"', "");
    let mut values =
        sweep.varied.iter().zip(row).map(|(vary, cell)| format!("`{}={}`", vary.name, value(cell)));
    values.join(", ")
}

/// For each figure, the first variants at which it is lowest and highest.
fn extremes(sweep: &Sweep, table: &Table) -> Vec<String> {
    let mut ends: Vec<Option<[(f64, Row); 2]>> = vec![None; figures(sweep).len()];
    let mut has_gaps = false;
    for row in table.rows() {
        for (ends, value) in ends.iter_mut().zip(&row[sweep.varied.len()..]) {
            let Some(value) = value.number() else {
                has_gaps = true;
                continue;
            };
            let [low, high] = ends.get_or_insert_with(|| [(); 2].map(|()| (value, row.clone())));
            if value < low.0 {
                *low = (value, row.clone());
            } else if value > high.0 {
                *high = (value, row.clone());
            }
        }
    }
    let sentence = |(figure, ends): (&Figure, Option<[(f64, Row); 2]>)| {
        let [low, high] = ends?.map(|(value, row)| ((figure.write)(value), variant(sweep, &row)));
        Some(match low.0 == high.0 {
            true if has_gaps => {
                format!("{} is {} wherever it was worked out.", figure.subject, low.0)
            }
            true => format!("{} is {} throughout.", figure.subject, low.0),
            false => format!(
                "{} runs from {} ({}) to {} ({}).",
                figure.subject, low.0, low.1, high.0, high.1
            ),
        })
    };
    figures(sweep).iter().zip(ends).filter_map(sentence).collect()
}

fn grid(title: &str, sweep: &Sweep, table: &Table) -> Grid {
    let row = |row: Row| {
        let (values, rest) = row.split_at(sweep.varied.len());
        let figure = |(figure, cell): (&Figure, &Cell)| {
            cell.number().map(|value| Entry::figure(value, &(figure.write)(value))).into()
        };
        let error = Entry::cell(&rest[figures(sweep).len()]);
        let figures = figures(sweep).iter().zip(rest).map(figure);
        values.iter().map(Entry::cell).chain(figures).chain([error]).collect()
    };
    let varied = sweep.varied.iter().map(|it| it.name.as_str());
    let columns = varied.chain(figures(sweep).iter().map(|it| it.name())).chain(["Error"]);
    Grid::new(title, columns.collect_vec(), table.rows().map(row))
}
