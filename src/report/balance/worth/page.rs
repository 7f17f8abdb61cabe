//! The page of `balance`.

use itertools::Itertools;

use super::{TABLES, WorthReport, breaking_rolls, engines_alike};
use crate::balance::safe_ranges::{SafeRange, SafeRanges};
use crate::balance::worth::Worth;
use crate::report::page::{Entry, Grid, Page, Section, with_code};
use crate::report::throw::{engines_named, explain_engines};
use crate::report::{Block, rules};
use crate::words::{from_to, grouped, listed, percent, rounded};

impl WorthReport<'_> {
    pub fn page(&self) -> Page {
        let findings =
            self.most_important().into_iter().chain([self.overview()]).chain(self.flags());
        let unsearched = self.ranges.is_err().then(|| self.safety()).into_iter().flatten();
        let sections = vec![
            Section::findings(findings.map(Block::Sentences).chain(unsearched))
                .with(self.leeway().into_iter().map(with_code)),
            Section::new("Rules").with(rules::describe(self.rules)),
            Section::new("Worth").with([self.chart()]).with([self.worth_grid()]),
            Section::new("Safe ranges").with(self.ranges_grid()),
            Section::files(TABLES),
        ];
        Page::about(self.rules, format!("Balance of {}", self.rules.name()), sections)
    }

    /// For each engine, how far each param can move, or must move to make it optimal.
    fn leeway(&self) -> Vec<String> {
        let searches = || self.ranges.iter().flatten();
        let around = |search: &SafeRanges| {
            let (from, to) = search.around_its_value()?.values.clone().into_inner();
            let values = if from == to { "at" } else { "from" };
            Some(format!("`{}` {values} {}", search.param, from_to(from, to)))
        };
        let mend = |search: &SafeRanges| {
            let values = search.nearest().map(grouped).join(" or ");
            (!values.is_empty()).then(|| format!("`{}` to {values}", search.param))
        };
        let of_engine = |engine| {
            let its = || searches().filter(move |it| it.engine == engine);
            match (
                its().map(around).collect::<Option<Vec<_>>>(),
                its().filter_map(mend).join(", or "),
            ) {
                (Some(ranges), _) => format!(
                    "is optimal on every roll. One change at a time, it stays \
                     so with {}.",
                    listed(ranges)
                ),
                (None, mends) if mends.is_empty() => {
                    "is wrong on some rolls, and no one change of a param that was \
                     searched mends that."
                        .into()
                }
                (None, mends) => format!(
                    "is wrong on some rolls. To mend it with the least change, \
                     set {mends}."
                ),
            }
        };
        let engines = || searches().map(|it| it.engine).unique();
        let groups = engines_alike(engines().map(|engine| (engine, of_engine(engine))));
        let sentences =
            groups.iter().map(|(engines, said)| format!("{} {said}", engines_named(engines)));
        explain_engines(engines()).into_iter().chain(sentences).collect()
    }

    fn worth_grid(&self) -> Grid {
        let row = |it: &Worth| {
            let (mean, bust, turn) = self.changes(it);
            vec![
                Entry::text(&it.name),
                Entry::chance(it.available),
                it.pay.map(|pay| Entry::range(pay.least, pay.most)).into(),
                Entry::change(mean, rounded),
                Entry::change(bust, percent),
                turn.map(|turn| Entry::change(turn, rounded)).into(),
            ]
        };
        let columns = ["Combination", "Fits", "Pays", "Mean throw", "Bust chance", "Best turn"];
        let title = "Each combination, and what changes without it";
        let grid = Grid::new(title, columns, self.worths.iter().map(row));
        grid.part_of(self.worths.len(), TABLES[0]).cards()
    }

    fn ranges_grid(&self) -> Option<Grid> {
        let row = |(search, range): (&SafeRanges, &SafeRange)| {
            let [below, above] = breaking_rolls(range);
            vec![
                Entry::code(&search.param),
                Entry::whole(search.value),
                Entry::text(search.engine.name()),
                Entry::range(*range.values.start(), *range.values.end()),
                below.as_ref().map(Entry::roll).into(),
                above.as_ref().map(Entry::roll).into(),
                Entry::range(*search.searched.start(), *search.searched.end()),
            ]
        };
        let ranges = self.each_range().filter_map(|(search, range)| Some((search, range?)));
        let rows = ranges.map(row).collect_vec();
        let columns = [
            "Param",
            "Now",
            "Engine",
            "Safe values",
            "Breaks below on",
            "Breaks above on",
            "Searched",
        ];
        let title = "The values of each param at which an engine is optimal on every roll";
        let total = rows.len();
        let grid = Grid::new(title, columns, rows);
        (total > 0).then(|| grid.part_of(total, TABLES[1]).cards())
    }
}
