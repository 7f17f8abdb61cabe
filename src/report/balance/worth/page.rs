//! The page of `balance`.

use itertools::Either::{Left, Right};
use itertools::Itertools;

use super::{TABLES, WorthReport, breaking_rolls};
use crate::balance::safe_ranges::{SafeRange, SafeRanges};
use crate::balance::worth::Worth;
use crate::report::page::{Entry, Grid, Page, Section, with_code};
use crate::report::throw::engines_named;
use crate::report::{Block, rules};
use crate::words::{from_to, listed, percent, rounded};

impl WorthReport<'_> {
    pub fn page(&self) -> Page {
        let findings = [self.overview()].into_iter().chain(self.flags());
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

    /// For each engine, how far each param can move from its value.
    fn leeway(&self) -> Vec<String> {
        let searches = || self.ranges.iter().flatten();
        let around = |search: &SafeRanges| {
            let range = search.ranges.iter().find(|it| it.values.contains(&search.value))?;
            Some(format!(
                "`{}` from {}",
                search.param,
                from_to(*range.values.start(), *range.values.end())
            ))
        };
        let (safe, wrong): (Vec<_>, Vec<_>) =
            searches().map(|it| it.engine).unique().partition_map(|engine| {
                let ranges = searches().filter(|it| it.engine == engine).map(around);
                ranges
                    .collect::<Option<Vec<_>>>()
                    .map_or(Right(engine), |ranges| Left((engine, ranges)))
            });
        let safe = safe.into_iter().map(|(engine, ranges)| {
            format!(
                "The engine {engine} is optimal on every roll. One change at a time, it stays so \
                 with {}.",
                listed(ranges)
            )
        });
        let wrong = (!wrong.is_empty()).then(|| {
            format!("{} is wrong on some rolls as the rules stand.", engines_named(&wrong))
        });
        safe.chain(wrong).collect()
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
        let row = |(search, range): (&SafeRanges, Option<&SafeRange>)| {
            let safe = range.map(|it| Entry::range(*it.values.start(), *it.values.end()));
            let [below, above] = range.map_or([None; 2], breaking_rolls);
            vec![
                Entry::code(&search.param),
                Entry::whole(search.value),
                Entry::text(search.engine.name()),
                safe.unwrap_or(Entry::text("never")),
                below.as_ref().map(Entry::roll).into(),
                above.as_ref().map(Entry::roll).into(),
                Entry::range(*search.searched.start(), *search.searched.end()),
            ]
        };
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
        let total = self.each_range().count();
        let grid = Grid::new(title, columns, self.each_range().map(row));
        (total > 0).then(|| grid.part_of(total, TABLES[1]).cards())
    }
}
