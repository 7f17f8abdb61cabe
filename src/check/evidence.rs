//! A scorer's answers, gathered by roll and set beside the right ones.

use itertools::Itertools;

use super::Sample;
use crate::analysis::Analysis;
use crate::base::Context;
use crate::dice::{Roll, Space};
use crate::rules::Rules;
use crate::score::ScoreTable;

/// All the answers to one roll, in whatever order its dice were given.
#[derive(Clone, Copy)]
pub(super) struct Case<'a> {
    pub row: usize,
    pub right: i64,
    pub samples: &'a [Sample],
}

impl<'a> Case<'a> {
    pub fn wrong(&self) -> impl Iterator<Item = &'a Sample> + use<'a> {
        let right = self.right;
        self.samples.iter().filter(move |sample| sample.score != right)
    }

    pub fn differs(&self) -> bool {
        self.wrong().next().is_some()
    }

    /// The first wrong answer, or else the first.
    pub fn example(&self) -> &'a Sample {
        self.wrong().next().unwrap_or(&self.samples[0])
    }

    /// Whether the answer is `other`, or falls short of both that and the right one.
    pub fn does_no_better_than(&self, other: i64) -> bool {
        self.score().is_some_and(|score| {
            score == other || (other < self.right && (0..other).contains(&score))
        })
    }

    /// The answer, if it is always the same.
    pub fn score(&self) -> Option<i64> {
        self.samples.iter().map(|sample| sample.score).all_equal_value().ok()
    }
}

pub(super) struct Evidence<'a> {
    pub analysis: &'a Analysis<'a>,
    pub as_keeps: bool,
    pub context: &'a Context,
    /// In table order.
    pub cases: Vec<Case<'a>>,
    /// How many of the rolls that the hand can show are among them, and how many there are.
    pub coverage: (usize, usize),
}

impl<'a> Evidence<'a> {
    /// Sorts `samples`, which the rules of `analysis` must cover.
    pub fn gather(
        analysis: &'a Analysis<'a>,
        all: &[Roll],
        samples: &'a mut [Sample],
        as_keeps: bool,
        context: &'a Context,
    ) -> Self {
        let row = |sample: &Sample| analysis.space.row(&analysis.rules.arrange(sample.dice));
        let mut rows = samples.iter().map(row).collect_vec();
        if !rows.is_sorted() {
            samples.sort_by_cached_key(row);
            rows.sort_unstable();
        }
        let mut rest: &[Sample] = samples;
        let case = |(count, row): (usize, usize)| {
            let samples = rest.split_off(..count).unwrap_or_default();
            Case { row, right: points(&analysis.scores, row, as_keeps), samples }
        };
        let cases = rows.into_iter().dedup_with_count().map(case).collect_vec();
        let covered =
            cases.iter().filter(|case| all.binary_search(&analysis.space.roll(case.row)).is_ok());
        Self { analysis, as_keeps, context, coverage: (covered.count(), all.len()), cases }
    }

    pub fn is_complete(&self) -> bool {
        self.coverage.0 == self.coverage.1
    }

    pub fn rules(&self) -> &'a Rules {
        &self.analysis.rules
    }

    /// Each combination, by its place in the file, until the check is cancelled.
    pub fn combos(&self) -> impl Iterator<Item = usize> {
        (0..self.rules().combos().len()).take_while(|_| !self.context.is_cancelled())
    }

    pub fn space(&self) -> &'a Space {
        &self.analysis.space
    }

    pub fn roll(&self, case: &Case) -> Roll {
        self.rules().arrange(case.samples[0].dice)
    }

    /// The right answer to each row, had the same dice been scored by other rules.
    pub fn under(&self, variant: &Rules) -> impl Fn(usize) -> i64 + use<> {
        let (table, as_keeps) =
            (ScoreTable::new(variant, self.space(), &Context::default()), self.as_keeps);
        move |row| points(&table, row, as_keeps)
    }

    /// As [`Self::under`], with one combination struck out.
    pub fn without(&self, rules: &Rules, combo: usize) -> impl Fn(usize) -> i64 + use<> {
        self.under(&rules.only(|other| other != combo))
    }

    /// As [`Self::under`], for whole rolls even where keeps are checked.
    pub fn of_rolls_under(&self, variant: &Rules) -> impl Fn(usize) -> i64 + use<> {
        let table = ScoreTable::new(variant, self.space(), &Context::default());
        move |row| table.optimal(row)
    }
}

pub(super) fn points(table: &ScoreTable, row: usize, as_keep: bool) -> i64 {
    if as_keep { table.keep(row).unwrap_or(0) } else { table.optimal(row) }
}
