//! Results with no header: the dice, then the score.

use itertools::Itertools;

use super::{NAME_THE_COLUMNS, Reader, Results, numbered_column, read_rows};
use crate::check::Sample;
use crate::dice::parse_roll;
use crate::error::{Error, Result};
use crate::files::number::parse_whole;
use crate::files::sheet::{Record, Sheet};
use crate::limits;
use crate::words::counted;

/// What the flags and all the rows together say about the columns.
struct Columns {
    /// Those that hold a figure in some row. The rest are remarks.
    figures: Vec<usize>,
    /// Empty unless flags give them.
    dice: Vec<usize>,
    /// `None` if each row ends in its score, wherever that falls.
    score: Option<usize>,
    dice_share_a_cell: bool,
}

impl Reader<'_> {
    /// Whether a cell is dice or a number, even a wrong one, and not words.
    fn is_figure(&self, cell: &str) -> bool {
        let is_number =
            cell.contains(|c: char| c.is_ascii_digit()) && !cell.contains(char::is_alphabetic);
        is_number || (!cell.is_empty() && (self.dice_in(cell) > 0 || self.is_score(cell)))
    }

    fn dice_in(&self, cell: &str) -> usize {
        parse_roll(cell, self.sides).map_or(0, |roll| roll.len())
    }

    fn is_score(&self, cell: &str) -> bool {
        parse_whole(cell, self.layout.decimal).is_ok()
    }

    /// Whether a row is surely no title or header. A date in a title does not make it data.
    pub(super) fn is_data(&self, record: &Record) -> bool {
        if record.number == 0 || self.numbers_its_dice(record) {
            return false;
        }
        let first = record.cell(0);
        match record.cells().filter(|cell| self.is_figure(cell)).count() {
            0 => false,
            1 if parse_roll(first, self.sides).is_ok() => true,
            1 => record.len() == 2 && self.is_figure(first),
            _ => true,
        }
    }

    /// With no header to end the titles, a mistyped first row must not pass for one.
    fn may_be_data(&self, record: &Record) -> bool {
        let opens_with_dice = record
            .cell(0)
            .split_whitespace()
            .next_tuple()
            .is_some_and(|(a, b)| self.face(a).is_ok() && self.face(b).is_ok());
        let has_score = record.cells().skip(1).any(|cell| self.is_score(cell));
        self.is_data(record) || opens_with_dice || has_score
    }

    /// A header such as `0,1,2,score`, which a data frame writes.
    pub(super) fn numbers_its_dice(&self, record: &Record) -> bool {
        let last = record.len().saturating_sub(1);
        let counts_up = (0..last).all(|column| record.cell(column).parse() == Ok(column));
        last > 1 && counts_up && !self.is_figure(record.cell(last))
    }

    /// Also gives the number of title rows.
    pub(super) fn read_headless(&self, sheet: &Sheet) -> Result<(usize, Results)> {
        let titles = sheet.records.iter().take_while(|record| !self.may_be_data(record)).count();
        let rows = &sheet.records[titles..];
        let columns = self.survey(rows)?;
        let samples = read_rows(rows.iter(), |row| self.sample(row, &columns))?;
        Ok((titles, Results { samples, notes: Vec::new() }))
    }

    fn survey(&self, rows: &[Record]) -> Result<Columns> {
        let width = rows.iter().map(Record::len).max().unwrap_or(0);
        limits::COLUMNS.check(width)?;
        let place = |flag: &String| {
            numbered_column(flag, width).ok_or_else(|| {
                let has = counted(width, "column");
                Error::input(format!(
                    "there is no column `{flag}`: the file has {has} and no header"
                ))
            })
        };
        let dice: Vec<_> = self.layout.dice_columns.iter().map(place).try_collect()?;
        let holds_figures =
            |column: &usize| rows.iter().any(|row| self.is_figure(row.cell(*column)));
        let figures =
            (0..width).filter(|it| !dice.contains(it)).filter(holds_figures).collect_vec();

        // Short rows that end in what could be a die lack their score, unless others show that
        // rows do vary in length.
        let last = figures.last().copied();
        let ends_early = |row: &Record| {
            last_filled(row, &figures).is_some_and(|end| {
                Some(end) != last && end > figures[0] && self.face(row.cell(end)).is_err()
            })
        };
        let score = match &self.layout.score_column {
            Some(flag) => Some(place(flag)?),
            None if rows.iter().any(ends_early) => None,
            None => last,
        };
        let dice_share_a_cell = figures
            .iter()
            .find(|it| Some(**it) != score)
            .is_some_and(|first| rows.iter().any(|row| self.dice_in(row.cell(*first)) > 1));
        Ok(Columns { figures, dice, score, dice_share_a_cell })
    }

    fn sample(&self, row: &Record, columns: &Columns) -> Result<Sample> {
        if row.len() == 1 {
            let advice =
                "a row is the dice, then the score; give --delimiter if it is not , ; | or tab";
            return Err(Error::input("it has one cell only").help(advice));
        }
        let score = columns.score.or_else(|| last_filled(row, &columns.figures));
        let score = score.ok_or_else(|| Error::input("it has no score"))?;
        let dice = match &columns.dice[..] {
            [] => self.guess_dice(row, columns, score).and_then(|dice| self.dice(row, &dice)),
            flagged => self.dice(row, flagged),
        };
        let dice = dice.map_err(|error| error.help(NAME_THE_COLUMNS))?;
        Ok(Sample { dice, score: self.score(row, score)? })
    }

    /// The row's figures beside its score, which must be one roll or a die each.
    fn guess_dice(&self, row: &Record, columns: &Columns, score: usize) -> Result<Vec<usize>> {
        let others = columns.figures.iter().copied().filter(|it| *it != score).collect_vec();
        if others.is_empty() {
            return Err(Error::input("none of its cells reads as dice"));
        }
        let filled = others.into_iter().filter(|it| !row.cell(*it).is_empty()).collect_vec();
        let a_die_each =
            !columns.dice_share_a_cell && filled.iter().all(|it| self.face(row.cell(*it)).is_ok());
        if filled.len() > 1 && !a_die_each {
            let cells = row.len();
            return Err(Error::input(format!(
                "with no header, it is unclear which of its {cells} cells are dice"
            )));
        }
        Ok(filled)
    }
}

fn last_filled(row: &Record, columns: &[usize]) -> Option<usize> {
    columns.iter().copied().rfind(|it| !row.cell(*it).is_empty())
}
