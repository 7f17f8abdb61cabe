//! Rows of cells, whatever format they came from.

use itertools::Itertools;

use crate::base::{Error, Result, limits};

/// Stands in a cell for a formula that has no result.
pub(super) const UNCOMPUTED: &str = "#UNCOMPUTED";

/// Ends each cell in a row's text. A file may have millions of rows, so each is one string.
const END: char = '\0';

/// A row that is not blank.
pub(crate) struct Row {
    /// Its line in the file, or in a JSON document its place among the rows, from 1. The keys of
    /// JSON objects make a row numbered 0.
    pub number: usize,
    pub(super) mark: RowMark,
    text: Box<str>,
    /// Where each cell ends, as readers go down a column many times.
    ends: Box<[u32]>,
}

/// What a row's format says of it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum RowMark {
    Plain,
    /// It has a rule under it, or holds the keys of objects.
    Header,
    /// The format puts it outside any table, as it does a comment or a paragraph of Markdown.
    Prose,
    /// It may not be meant to count. This is one of [`DOUBTS`].
    Doubtful(&'static str),
}

pub(super) const DOUBTS: [&str; 4] = ["hidden", "struck", "commented", "multiline"];

impl Row {
    /// Trims the cells, and drops the empty ones at the end.
    pub(super) fn new(number: usize, cells: &[impl AsRef<str>], mark: RowMark) -> Self {
        let text = cells.iter().map(|cell| trim(cell.as_ref()).replace(END, " ")).join("\0");
        let signs: &[_] =
            if mark == RowMark::Doubtful("commented") { &['#', '/', ' '] } else { &[] };
        let text = text.trim_start_matches(signs).trim_end_matches(END);
        let last = (!text.is_empty()).then_some(text.len());
        let ends = text.bytes().positions(|byte| byte == END as u8).chain(last);
        Self { number, mark, text: text.into(), ends: ends.map(|end| end as u32).collect() }
    }

    /// Empty past the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        let Some(&end) = self.ends.get(column) else { return "" };
        let start = self.ends[..column].last().map_or(0, |before| *before as usize + 1);
        &self.text[start..end as usize]
    }

    pub fn has(&self, column: usize) -> bool {
        !self.cell(column).is_empty()
    }

    pub fn has_letters(&self) -> bool {
        self.text.contains(char::is_alphabetic)
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len()).map(|column| self.cell(column))
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells().filter(|cell| !cell.is_empty())
    }

    /// The row with a cell for each word, whatever parts them.
    pub(super) fn by_words(&self) -> Self {
        let words =
            self.text.split([END, ' ', '\t', ',', ';', '|']).filter(|cell| !cell.is_empty());
        Self::new(self.number, &words.collect_vec(), self.mark)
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
    /// Adds a row that is not blank. A rule marks the header above it.
    pub fn add(&mut self, line: &str, row: Row) -> Result<()> {
        let number = row.number;
        if row.len() > 0 && !is_rule(line) {
            self.push(row)?;
        } else if let [before @ .., last] = &mut self.rows[..] {
            // Only the first row of a block is a header: a rule also stands above a total.
            let is_alike = |row: &Row| row.number + 3 >= number && row.len() == last.len();
            let is_first = last.len() > 1 && !before.last().is_some_and(is_alike);
            let is_ruled =
                last.number + 1 == number && is_rule(line) && line.contains(['|', '+', ' ']);
            if is_first && is_ruled && last.has_letters() {
                last.mark = RowMark::Header;
            }
        }
        Ok(())
    }

    pub fn push(&mut self, row: Row) -> Result<()> {
        limits::ROW_BYTES.check(row.text.len()).map_err(in_row(row.number))?;
        // Readers go down whole columns, so a short row costs as much as the widest.
        self.widest = row.len().min(limits::COLUMNS.most as usize).max(self.widest);
        self.rows.push(row);
        let fits = self.rows.len() as u64 * self.widest as u64 <= limits::CELLS.most;
        fits.then_some(()).ok_or_else(|| limits::CELLS.passed())
    }
}

/// Says in which row an error lies. The keys of JSON objects count as row 1.
pub(crate) fn in_row(number: usize) -> impl Fn(Error) -> Error {
    move |error| error.at(format_args!("row {}", number.max(1)))
}

/// A line of dashes, as in `|---|--:|` or `=====  =====`.
pub(super) fn is_rule(line: &str) -> bool {
    line.chars().all(|c| "-=+:|,; \t".contains(c)) && line.matches(['-', '=']).count() > 1
}

pub(super) fn trim(cell: &str) -> &str {
    cell.trim_matches(|c| matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}') || c.is_whitespace())
}
