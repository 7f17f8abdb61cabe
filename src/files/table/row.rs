//! Rows of cells, whatever format they came from.

use crate::error::{Error, Result};
use crate::limits;

/// A row that is not blank. A file may have millions, so it is kept small.
pub(crate) struct Row {
    /// Its line in the file, or in a JSON document its place among the rows, from 1. The keys of
    /// JSON objects make a row numbered 0.
    pub number: usize,
    /// Whether the format marks it as a header, with a rule under it or as the keys of objects.
    pub is_header: bool,
    /// The cells, run together, and where each ends.
    text: Box<str>,
    ends: Box<[u32]>,
}

impl Row {
    /// Trims the cells, and drops the empty ones at the end.
    pub(super) fn new(number: usize, cells: &[impl AsRef<str>]) -> Result<Self> {
        let filled = cells.iter().rposition(|cell| !trim(cell.as_ref()).is_empty());
        let cells = cells[..filled.map_or(0, |last| last + 1)].iter().map(|it| trim(it.as_ref()));
        let size = cells.clone().map(str::len).sum();
        limits::ROW_BYTES.check(size).map_err(in_row(number))?;
        let mut text = String::with_capacity(size);
        let add = |cell| {
            text.push_str(cell);
            text.len() as u32
        };
        let ends = cells.map(add).collect();
        Ok(Self { number, is_header: number == 0, text: text.into(), ends })
    }

    /// Empty past the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        let Some(&end) = self.ends.get(column) else { return "" };
        let start = self.ends[..column].last().map_or(0, |start| *start as usize);
        &self.text[start..end as usize]
    }

    pub fn has(&self, column: usize) -> bool {
        !self.cell(column).is_empty()
    }

    pub fn has_letters(&self) -> bool {
        self.text.contains(char::is_alphabetic)
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|column| self.cell(column))
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells().filter(|cell| !cell.is_empty())
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }
}

/// The rows of a text, read one way, or of one sheet of a workbook.
#[derive(Default)]
pub(super) struct Sheet {
    pub name: Option<String>,
    /// A space for aligned columns, and 0 for JSON and workbooks.
    pub delimiter: u8,
    pub rows: Vec<Row>,
    pub widest: usize,
    pub notes: Vec<String>,
}

impl Sheet {
    pub fn placed(&self, message: impl std::fmt::Display) -> String {
        self.name.as_ref().map_or(message.to_string(), |name| format!("sheet `{name}`: {message}"))
    }

    pub fn blame(&self, error: Error) -> Error {
        self.name.iter().fold(error, |error, name| error.at(format_args!("sheet `{name}`")))
    }

    pub fn push(&mut self, row: Row) -> Result<()> {
        // Readers go down whole columns, so a short row costs as much as the widest.
        self.widest = row.len().min(limits::COLUMNS.most as usize).max(self.widest);
        self.rows.push(row);
        let fits = self.rows.len() as u64 * self.widest as u64 <= limits::CELLS.most;
        fits.then_some(()).ok_or_else(|| limits::CELLS.passed().help("split the file"))
    }
}

/// Says in which row an error lies. The keys of JSON objects count as row 1.
pub(crate) fn in_row(number: usize) -> impl Fn(Error) -> Error {
    move |error| error.at(format_args!("row {}", number.max(1)))
}

pub(super) fn check_rows(rows: usize) -> Result<()> {
    limits::ROWS.check(rows).map_err(|error| error.help("split the file"))
}

pub(super) fn trim(cell: &str) -> &str {
    cell.trim_matches(|c| matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}') || c.is_whitespace())
}
