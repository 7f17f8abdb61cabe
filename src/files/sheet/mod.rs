//! Rows and cells from CSV, TSV, JSON or JSON Lines, as people save them.

mod json;

use std::borrow::Cow;
use std::cmp::Reverse;
use std::io::{Read, Take};

use csv::StringRecord;
use itertools::Itertools;

use crate::error::{Error, Result};
use crate::limits;
use crate::words::counted;

/// A header is looked for among so many rows.
pub(crate) const MOST_TITLE_ROWS: usize = 100;

/// A row that is not blank. A file may have millions, so it is kept small.
pub(crate) struct Record {
    /// Its line in the file, or in a JSON document its place in the list, from 1.
    pub number: usize,
    /// The cells, run together, and where each ends.
    text: Box<str>,
    ends: Box<[u32]>,
}

impl Record {
    /// Empty past the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        let Some(&end) = self.ends.get(column) else { return "" };
        let start = self.ends[..column].last().map_or(0, |start| *start as usize);
        &self.text[start..end as usize]
    }

    /// The cells up to the last that holds anything.
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|column| self.cell(column))
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Has no cells if all are empty.
    fn new(number: usize, cells: &[impl AsRef<str>]) -> Result<Self> {
        let filled = cells.iter().rposition(|cell| !cell.as_ref().is_empty());
        let cells = &cells[..filled.map_or(0, |last| last + 1)];
        let size = cells.iter().map(|cell| cell.as_ref().len()).sum();
        limits::ROW_BYTES.check(size).map_err(in_row(number))?;
        let mut text = String::with_capacity(size);
        let mut add = |cell: &str| {
            text.push_str(cell);
            text.len() as u32
        };
        let ends = cells.iter().map(|cell| add(cell.as_ref())).collect();
        Ok(Self { number, text: text.into(), ends })
    }
}

/// The records read so far, within the limit on cells.
#[derive(Default)]
struct Records {
    list: Vec<Record>,
    widest: usize,
}

impl Records {
    fn push(&mut self, record: Record) -> Result<()> {
        // Readers go down whole columns, so a short row costs as much as the widest.
        self.widest = record.len().min(limits::COLUMNS.most as usize).max(self.widest);
        self.list.push(record);
        match self.list.len() as u64 * self.widest as u64 > limits::CELLS.most {
            true => Err(limits::CELLS.passed().help("leave out other columns, or split the file")),
            false => Ok(()),
        }
    }
}

/// Says in which row an error lies. The keys of JSON objects count as row 1.
pub(crate) fn in_row(number: usize) -> impl Fn(Error) -> Error {
    move |error| error.at(format_args!("row {}", number.max(1)))
}

fn check_rows(rows: usize) -> Result<()> {
    limits::ROWS.check(rows).map_err(|error| error.help("split the file"))
}

/// One reading of a file. The keys of JSON objects make a first record, numbered 0.
pub(crate) struct Sheet {
    pub records: Vec<Record>,
    /// What was passed over, or may surprise.
    pub notes: Vec<String>,
    pub delimiter: Option<u8>,
}

/// The ways to read a text as a table, the likeliest first.
pub(crate) fn readings(text: &str, delimiter: Option<u8>) -> impl Iterator<Item = Result<Sheet>> {
    let json = delimiter.is_none().then(|| json::read(text)).flatten();
    let delimiters = match delimiter {
        _ if json.is_some() => Vec::new(),
        Some(delimiter) => vec![delimiter],
        None => likely_delimiters(text),
    };
    json.into_iter().chain(delimiters.into_iter().map(|delimiter| read_delimited(text, delimiter)))
}

/// A column's name without case, spacing, punctuation or a unit in brackets.
pub(crate) fn plain_name(name: &str) -> String {
    let name = name.split(['(', '[']).next().unwrap_or(name);
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<Take<&[u8]>> {
    let mut builder = csv::ReaderBuilder::new();
    let source = text.as_bytes().take(limits::ROW_BYTES.most);
    builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(source)
}

fn likely_delimiters(text: &str) -> Vec<u8> {
    let rows_parted = |delimiter| {
        let mut reader = reader(text.trim_start_matches('\n'), delimiter);
        reader.records().take(200).flatten().filter(|record| record.len() > 1).count()
    };
    // Commas come last in a tie, as they also stand inside dice and numbers.
    let counts = [b'\t', b';', b',', b'|'].map(|delimiter| (delimiter, rows_parted(delimiter)));
    let found =
        counts.into_iter().filter(|(_, rows)| *rows > 0).sorted_by_key(|(_, rows)| Reverse(*rows));
    found.map(|(delimiter, _)| delimiter).pad_using(1, |_| b',').collect()
}

fn read_delimited(text: &str, delimiter: u8) -> Result<Sheet> {
    check_rows(text.lines().filter(|line| !line.is_empty()).count())?;
    let (mut reader, mut cells) = (reader(text, delimiter), StringRecord::new());
    let (mut start, mut line, mut comments, mut spanning) = (0, 1, 0, Vec::new());
    let mut records = Records::default();
    loop {
        let blank_lines = text[start..].bytes().take_while(|byte| *byte == b'\n').count();
        let number = line + blank_lines;
        // The reader holds a whole row, so it is given just enough to show that one is too long.
        reader.get_mut().set_limit(blank_lines as u64 + limits::ROW_BYTES.most + 2);
        let found = reader.read_record(&mut cells);
        let end = text.ceil_char_boundary(reader.position().byte() as usize);
        let raw = &text[start + blank_lines..end];
        if raw.strip_suffix('\n').unwrap_or(raw).len() as u64 > limits::ROW_BYTES.most {
            let error = in_row(number)(limits::ROW_BYTES.passed());
            return Err(error.help("look for a quote that is never closed"));
        }
        if !found.map_err(Error::input)? {
            break;
        }
        (start, line) = (end, number + raw.matches('\n').count());
        if raw.trim_end().contains('\n') {
            if raw.matches('"').count() % 2 == 1 {
                return Err(Error::input(format!(
                    "row {number}: a quote opens and is never closed"
                )));
            }
            spanning.push(number);
        }
        match Record::new(number, &mend_cells(&cells, delimiter.into()))? {
            record if is_comment(&record) => comments += 1,
            record if record.len() > 0 => records.push(record)?,
            _ => {}
        }
    }
    let mut notes = Vec::from_iter(comments_note(comments));
    if let [first, ..] = spanning[..] {
        let count = counted(spanning.len(), "row");
        notes.push(format!(
            "in {count} a quoted cell runs over several lines, first in row {first}"
        ));
    }
    Ok(Sheet { records: records.list, notes, delimiter: Some(delimiter) })
}

/// A comment, or a fence or ruled line of Markdown.
fn is_comment(record: &Record) -> bool {
    // `#` by itself heads a column of row numbers, and `#7` is one.
    let opens_one = ["# ", "```"].iter().any(|mark| record.cell(0).starts_with(mark));
    let is_ruled = record.cells().all(|cell| cell.chars().all(|c| "-:".contains(c)))
        && record.cells().any(|cell| cell.contains("---"));
    (opens_one && record.len() == 1) || is_ruled
}

fn comments_note(count: usize) -> Option<String> {
    (count > 0).then(|| format!("passed over {} of comment or markup", counted(count, "line")))
}

/// Trims cells, and rejoins those that a delimiter split inside brackets or padded quotes.
fn mend_cells(cells: &StringRecord, delimiter: char) -> Vec<Cow<'_, str>> {
    let mut mended = Vec::with_capacity(cells.len());
    let mut place = 0;
    while let Some(cell) = cells.get(place).map(trim) {
        let closer = ["[]", "()", "{}", "\"\""].iter().find(|pair| cell.starts_with(&pair[..1]));
        let closer = closer.map(|pair| &pair[1..]).filter(|closer| !cell[1..].contains(closer));
        let reach = (place + 1..cells.len()).take(limits::DICE.most as usize);
        let last = closer.and_then(|closer| {
            reach.into_iter().find(|last| trim(&cells[*last]).ends_with(closer))
        });
        mended.push(match last {
            Some(last) => {
                (place..=last).map(|it| trim(&cells[it])).join(&delimiter.to_string()).into()
            }
            None => cell.into(),
        });
        place = last.unwrap_or(place) + 1;
    }
    mended
}

fn trim(cell: &str) -> &str {
    cell.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
    })
}
