//! Results with no header: the dice, then the score.

use itertools::Itertools;

use super::{NAME_THE_COLUMNS, Reader, Results, in_row, numbered_column};
use crate::check::Sample;
use crate::dice::{parse_face, parse_roll};
use crate::error::{Error, Result};
use crate::files::sheet::{Record, Sheet};

impl Reader<'_> {
    /// Whether a cell is dice or a number, even a wrong one, and not words.
    fn is_figure(&self, cell: &str) -> bool {
        let is_number =
            cell.contains(|c: char| c.is_ascii_digit()) && !cell.contains(char::is_alphabetic);
        is_number
            || parse_roll(cell, self.sides).is_ok_and(|roll| !roll.is_empty())
            || self.is_score(cell)
    }

    fn is_score(&self, cell: &str) -> bool {
        crate::files::number::parse_whole(cell, self.layout.decimal).is_ok()
    }

    /// Whether a row is surely no title or header. A date in a title does not make it data.
    pub(super) fn is_data(&self, record: &Record) -> bool {
        let figures = record.cells().filter(|cell| self.is_figure(cell)).count();
        let has_dice = || parse_roll(record.cell(0), self.sides).is_ok();
        record.number > 0
            && (figures >= 2
                || (figures == 1 && has_dice())
                || self.is_figure(record.cell(0)) && record.len() == 2)
            && !self.numbers_its_dice(record)
    }

    /// A header such as `0,1,2,score`, which a data frame writes.
    fn numbers_its_dice(&self, record: &Record) -> bool {
        let count_up = record
            .cells()
            .take(record.len().saturating_sub(1))
            .zip(0..)
            .all(|(cell, n)| cell.parse() == Ok(n));
        record.len() > 2 && count_up && !self.is_figure(record.cell(record.len() - 1))
    }

    /// Also gives the number of title rows.
    pub(super) fn read_headless(&self, sheet: &Sheet) -> Result<(usize, Results)> {
        let titles = sheet.records.iter().take_while(|record| !self.is_data(record)).count();
        let rows = &sheet.records[titles..];
        let place = |flag: &String| {
            numbered_column(flag)
                .ok_or_else(|| Error::input(format!("no header names a column `{flag}`")))
        };
        let dice_flags: Vec<_> = self.layout.dice_columns.iter().map(place).try_collect()?;
        let score_flag = self.layout.score_column.as_ref().map(place).transpose()?;
        // A column with no figure in any row is a remark.
        let width = rows.iter().map(Record::len).max().unwrap_or(0);
        crate::limits::COLUMNS.check(width)?;
        let figures = (0..width)
            .filter(|it| rows.iter().any(|row| self.is_figure(row.cell(*it))))
            .collect_vec();
        let several_dice =
            |cell: &str| parse_roll(cell, self.sides).is_ok_and(|roll| roll.len() > 1);
        let dice_share_a_cell = figures
            .first()
            .is_some_and(|first| rows.iter().any(|row| several_dice(row.cell(*first))));

        let read = |row: &Record| {
            let free = figures.iter().copied().filter(|it| !dice_flags.contains(it));
            let last = free.clone().rfind(|it| !row.cell(*it).is_empty());
            let score = score_flag.or(last).ok_or_else(|| Error::input("it has no score"))?;
            let mut dice = dice_flags.clone();
            if dice.is_empty() {
                dice.extend(free.filter(|it| *it < score || (*it > score && score_flag.is_some())));
            }
            let filled = dice.iter().filter(|it| !row.cell(**it).is_empty()).count();
            let is_a_die = |it: &usize| {
                row.cell(*it).is_empty() || parse_face(row.cell(*it), self.sides).is_ok()
            };
            let guessed = dice_flags.is_empty();
            if guessed && filled == 0 && score == 0 && sheet.delimiter.is_some() {
                let advice =
                    "a row is the dice, then the score; give --delimiter if it is not , ; | or tab";
                return Err(Error::input("it has one cell only").help(advice));
            }
            if guessed && filled > 1 && (dice_share_a_cell || !dice.iter().all(is_a_die)) {
                let message = format!(
                    "with no header, it is unclear which of its {} cells are dice",
                    row.len()
                );
                return Err(Error::input(message).help(NAME_THE_COLUMNS));
            }
            dice.retain(|it| filled != 1 || !row.cell(*it).is_empty());
            let dice = self.dice(row, &dice).map_err(|error| error.help(NAME_THE_COLUMNS))?;
            Ok((row.number, Sample { dice, score: self.score(row, score)? }))
        };
        let samples = rows.iter().map(|row| read(row).map_err(in_row(row))).try_collect()?;
        Ok((titles, Results { samples, notes: Vec::new() }))
    }
}
