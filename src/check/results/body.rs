//! The rows under a header, which settle what its names leave open.

use itertools::Itertools;

use super::is_absent;
use crate::error::{Error, Result};
use crate::files::number::parse_whole;
use crate::files::sheet::{Record, in_row};
use crate::words::{counted, listed};

pub(super) struct Body<'a> {
    pub header: &'a Record,
    pub rows: Vec<&'a Record>,
    pub notes: Vec<String>,
}

impl Body<'_> {
    /// The one candidate that reads, or the first of several if they agree on every row.
    pub fn choose<'c, T: PartialEq>(
        &mut self,
        candidates: impl Iterator<Item = &'c [usize]>,
        flag: &str,
        read: impl Fn(&Record, &[usize]) -> Result<T>,
    ) -> Result<&'c [usize]> {
        let mut candidates = candidates.collect_vec();
        if candidates.len() > 1 {
            self.drop_implausible(&mut candidates, flag, |row, it| read(row, it).is_ok());
        }
        let disagree = |row: &&&Record| !candidates.iter().map(|it| read(row, it).ok()).all_equal();
        if candidates.len() > 1
            && let Some(row) = self.rows.iter().find(disagree)
        {
            let names = listed(candidates.iter().map(|it| self.name(it)));
            let error = Error::input(format!("the columns {names} disagree"));
            return Err(in_row(row.number)(error.help(format!("say which to check with {flag}"))));
        }
        Ok(candidates[0])
    }

    /// A column that mostly fails is something else, such as `score_notes`, unless all do.
    fn drop_implausible(
        &mut self,
        candidates: &mut Vec<&[usize]>,
        flag: &str,
        reads: impl Fn(&Record, &[usize]) -> bool,
    ) {
        let (mut plausible, mut notes) = (Vec::new(), Vec::new());
        for &columns in candidates.iter() {
            let is_filled = |row: &&&Record| columns.iter().any(|it| !row.cell(*it).is_empty());
            let filled = self.rows.iter().filter(is_filled);
            let good = filled.clone().filter(|row| reads(row, columns)).count();
            if 2 * good > filled.count() {
                plausible.push(columns);
            } else if good > 0 {
                let name = self.name(columns);
                notes.push(format!("passed over the column {name}; {flag} picks it"));
            }
        }
        if !plausible.is_empty() {
            *candidates = plausible;
            self.notes.append(&mut notes);
        }
    }

    fn name(&self, columns: &[usize]) -> String {
        columns.iter().map(|it| format!("`{}`", self.header.cell(*it))).join(" ")
    }

    /// A die missing before others may be one that was not kept, or a cell that was lost.
    pub fn note_gaps(&mut self, dice: &[usize]) {
        let has_gap = |row: &&&Record| !dice.iter().is_sorted_by_key(|it| is_absent(row.cell(*it)));
        let mut gaps = self.rows.iter().filter(has_gap);
        if let Some(first) = gaps.next() {
            let (count, row) = (counted(1 + gaps.count(), "row"), first.number);
            self.notes
                .push(format!("read {count} with a gap in the dice as fewer dice, from row {row}"));
        }
    }

    /// An unquoted `1,050` spills into the next column, which shows if that is not for numbers.
    pub fn refuse_split_thousands(&self, column: usize) -> Result<()> {
        let is_split = |row: &&Record| {
            let (first, rest) = (row.cell(column), row.cell(column + 1));
            (1..=2).contains(&first.len())
                && rest.len() == 3
                && parse_whole(&format!("{first},{rest}"), None).is_ok()
                && first != "0"
        };
        let (split, whole): (Vec<&Record>, Vec<_>) = self.rows.iter().copied().partition(is_split);
        let has_number = |row: &&Record| row.cell(column + 1).parse::<f64>().is_ok();
        match split.first() {
            Some(row) if !whole.is_empty() && !whole.iter().any(has_number) => {
                let text = format!("{},{}", row.cell(column), row.cell(column + 1));
                let error = Error::input(format!("`{text}` may be one number or two cells"));
                let advice = "put quotes round one number; if they are two, give --score-column";
                Err(in_row(row.number)(error.help(advice)))
            }
            _ => Ok(()),
        }
    }
}
