//! The rows under a header, which settle what its names leave open.

use itertools::Itertools;

use super::{in_row, is_absent};
use crate::error::{Error, Result};
use crate::files::number::parse_whole;
use crate::files::sheet::Record;
use crate::words::{counted, listed};

pub(super) struct Body<'a> {
    pub header: &'a Record,
    pub rows: Vec<&'a Record>,
    pub notes: Vec<String>,
}

/// Some columns, read as dice or as scores.
struct Reading<T> {
    name: String,
    values: Vec<Result<T>>,
    /// How many rows have anything in these columns, and how many of those read.
    filled: usize,
    good: usize,
}

impl<T> Reading<T> {
    /// A column that mostly fails is something else, such as `score_notes`.
    fn is_plausible(&self) -> bool {
        2 * self.good > self.filled
    }
}

impl Body<'_> {
    /// The values of the one candidate that reads, or of several if they agree on every row.
    pub fn choose<'c, T: PartialEq>(
        &mut self,
        candidates: impl Iterator<Item = &'c [usize]>,
        flag: &str,
        read: impl Fn(&Record, &[usize]) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut readings = candidates.map(|columns| self.reading(columns, &read)).collect_vec();
        if readings.iter().any(Reading::is_plausible) {
            let dropped = readings.extract_if(.., |it| !it.is_plausible());
            let note =
                |it: Reading<T>| format!("passed over the column {}; {flag} picks it", it.name);
            self.notes.extend(dropped.filter(|it| it.good > 0).map(note));
        }
        let value = |row: usize| readings.iter().map(move |it| it.values[row].as_ref().ok());
        if let Some(row) = (0..self.rows.len()).find(|row| !value(*row).all_equal()) {
            let names = listed(readings.iter().map(|it| &it.name));
            let error = Error::input(format!("the columns {names} disagree"));
            return Err(in_row(self.rows[row])(
                error.help(format!("say which to check with {flag}")),
            ));
        }
        readings.into_iter().take(1).flat_map(|it| it.values).collect()
    }

    fn reading<T>(
        &self,
        columns: &[usize],
        read: impl Fn(&Record, &[usize]) -> Result<T>,
    ) -> Reading<T> {
        let name = columns.iter().map(|it| format!("`{}`", self.header.cell(*it))).join(" ");
        let mut reading = Reading { name, values: Vec::new(), filled: 0, good: 0 };
        for row in &self.rows {
            let value = read(row, columns).map_err(in_row(row));
            if columns.iter().any(|it| !row.cell(*it).is_empty()) {
                reading.filled += 1;
                reading.good += usize::from(value.is_ok());
            }
            reading.values.push(value);
        }
        reading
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
                Err(in_row(row)(error.help(advice)))
            }
            _ => Ok(()),
        }
    }
}
