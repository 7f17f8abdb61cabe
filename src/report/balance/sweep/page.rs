//! The page of `sweep`.

use itertools::{Itertools, izip};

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
        let mut tie = Tie::default();
        target.tied_rows(table).for_each(|row| tie.add(&row));
        let (variants, value) = (tie.describe(sweep), row[target.column].number()?);
        let (goal, gap) = (grouped(target.value), (figure.write)((value - target.value).abs()));
        Some(format!(
            "The sweep comes nearest to `{}` = {goal}, and misses it by {gap}, {variants}.",
            figure.column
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

/// Variants that share a figure: how many they are, and the values that they have in common.
#[derive(Default)]
struct Tie {
    count: usize,
    common: Vec<Option<Cell>>,
}

impl Tie {
    fn add(&mut self, row: &Row) {
        if self.count == 0 {
            self.common = row.iter().cloned().map(Some).collect();
        }
        for (common, cell) in self.common.iter_mut().zip(row) {
            common.take_if(|common| common != cell);
        }
        self.count += 1;
    }

    /// One variant goes by its values, as `--set` takes them. Several are counted.
    fn describe(&self, sweep: &Sweep) -> String {
        let value = |cell: Cell| serde_json::Value::from(cell).to_string().replace('"', "");
        let values = sweep.varied.iter().zip(self.common.iter().cloned());
        let values =
            values.filter_map(|(vary, cell)| Some(format!("`{}={}`", vary.name, value(cell?))));
        match (self.count, listed(values)) {
            (1, values) => format!("at {values}"),
            (count, values) if values.is_empty() => format!("in {}", counted(count, "variant")),
            (count, values) => format!("in {}, all with {values}", counted(count, "variant")),
        }
    }
}

/// For each figure, its lowest and highest values and where they are.
fn extremes(sweep: &Sweep, table: &Table) -> Vec<String> {
    let mut ends = vec![(f64::INFINITY, f64::NEG_INFINITY); figures(sweep).len()];
    let mut has_gaps = false;
    for row in table.rows() {
        for ((low, high), cell) in ends.iter_mut().zip(&row[sweep.varied.len()..]) {
            has_gaps |= cell.number().is_none();
            (*low, *high) = cell.number().map_or((*low, *high), |it| (it.min(*low), it.max(*high)));
        }
    }
    let mut ties = ends.iter().map(|_| <[Tie; 2]>::default()).collect_vec();
    for row in table.rows() {
        for (column, (&(low, high), ties)) in (sweep.varied.len()..).zip(ends.iter().zip(&mut ties))
        {
            for (value, tie) in [low, high].into_iter().zip(ties) {
                if (Target { column, value }).is_within(0.0, &row) {
                    tie.add(&row);
                }
            }
        }
    }
    let sentence = |(figure, (low, high), ties): (&Figure, (f64, f64), [Tie; 2])| {
        let (subject, [from, to]) = (figure.subject, [low, high].map(figure.write));
        let [lowest, highest] = ties.map(|tie| tie.describe(sweep));
        match from == to {
            true if has_gaps => format!("{subject} is {from} wherever it was worked out."),
            true => format!("{subject} is {from} throughout."),
            false => format!("{subject} runs from {from} ({lowest}) to {to} ({highest})."),
        }
    };
    izip!(figures(sweep), ends, ties)
        .filter(|(_, (low, high), _)| low <= high)
        .map(sentence)
        .collect()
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
    Grid::new(title, columns.collect_vec(), table.rows().map(row)).pinned(sweep.varied.len())
}
