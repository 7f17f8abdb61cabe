//! Rows and cells from CSV, TSV, JSON or JSON Lines, as people save them.

use std::cmp::Reverse;

use csv::StringRecord;
use itertools::Itertools;
use serde_json::Value;

use crate::error::{Error, Result};

/// A row that is not blank.
pub(crate) struct Record {
    /// Its line in the file, or in a JSON document its place in the list, from 1.
    pub number: usize,
    cells: StringRecord,
}

impl Record {
    /// Empty past the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default()
    }

    /// The cells up to the last that holds anything.
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter()
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    fn new(number: usize, cells: &[impl AsRef<str>]) -> Option<Self> {
        let last = cells.iter().rposition(|cell| !cell.as_ref().is_empty())?;
        Some(Self { number, cells: cells[..=last].iter().collect() })
    }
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
    let json = delimiter.is_none().then(|| read_json(text)).flatten();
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

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes())
}

fn likely_delimiters(text: &str) -> Vec<u8> {
    let rows_parted = |delimiter| {
        let mut reader = reader(text, delimiter);
        reader.records().take(200).flatten().filter(|record| record.len() > 1).count()
    };
    // Commas come last in a tie, as they also stand inside dice and numbers.
    let counts = [b'\t', b';', b',', b'|'].map(|delimiter| (delimiter, rows_parted(delimiter)));
    let found =
        counts.into_iter().filter(|(_, rows)| *rows > 0).sorted_by_key(|(_, rows)| Reverse(*rows));
    found.map(|(delimiter, _)| delimiter).pad_using(1, |_| b',').collect()
}

fn read_delimited(text: &str, delimiter: u8) -> Result<Sheet> {
    let mut sheet = Sheet { records: Vec::new(), notes: Vec::new(), delimiter: Some(delimiter) };
    let (mut reader, mut cells) = (reader(text, delimiter), StringRecord::new());
    let (mut start, mut line, mut comments, mut spanning) = (0, 1, 0, Vec::new());
    while reader.read_record(&mut cells).map_err(Error::input)? {
        let end = reader.position().byte() as usize;
        let raw = text[start..end].trim_start_matches('\n');
        let number = line + (end - start - raw.len());
        (start, line) = (end, number + raw.matches('\n').count());
        if raw.trim_end().contains('\n') {
            if raw.matches('"').count() % 2 == 1 {
                return Err(Error::input(format!(
                    "row {number}: a quote opens and is never closed"
                )));
            }
            spanning.push(number);
        }
        let cells = mend_cells(&cells, delimiter.into());
        let record = Record::new(number, &cells);
        // `#` by itself heads a column of row numbers, and `#7` is one.
        let is_comment = |it: &Record| it.cell(0).starts_with("# ") && it.len() == 1;
        comments += usize::from(record.as_ref().is_some_and(is_comment));
        sheet.records.extend(record.filter(|it| !is_comment(it)));
    }
    if comments > 0 {
        sheet
            .notes
            .push(format!("passed over {}", crate::words::counted(comments, "comment line")));
    }
    if let [first, ..] = spanning[..] {
        let count = crate::words::counted(spanning.len(), "row");
        sheet.notes.push(format!(
            "in {count} a quoted cell runs over several lines, first in row {first}"
        ));
    }
    Ok(sheet)
}

/// Trims cells, and rejoins those that a delimiter split inside brackets or padded quotes.
fn mend_cells(cells: &StringRecord, delimiter: char) -> Vec<std::borrow::Cow<'_, str>> {
    let mut mended = Vec::with_capacity(cells.len());
    let mut place = 0;
    while let Some(cell) = cells.get(place).map(trim) {
        let closer = ["[]", "()", "{}", "\"\""].iter().find(|pair| cell.starts_with(&pair[..1]));
        let closer = closer.map(|pair| &pair[1..]).filter(|closer| !cell[1..].contains(closer));
        let reach = (place + 1..cells.len()).take(crate::limits::DICE.most as usize);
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

/// `None` if the text is not meant as JSON: a row of CSV may open with `[1, 1, 5]` too.
fn read_json(text: &str) -> Option<Result<Sheet>> {
    let opening: String = text.chars().filter(|c| !c.is_whitespace()).take(2).collect();
    let surely_json = ["{\"", "{'", "{}", "[{", "[["].contains(&opening.as_str());
    if !opening.starts_with(['[', '{']) {
        return None;
    }
    let (mut line, mut start) = (1, 0);
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<Value>();
    let mut rows = Vec::new();
    while let Some(value) = values.next() {
        let raw = &text[start..values.byte_offset()];
        (line, start) = (line + raw.matches('\n').count(), values.byte_offset());
        match value {
            Ok(value) => rows.push((line, value)),
            Err(cause) => {
                return surely_json
                    .then(|| Err(Error::input(format!("this is not JSON: {cause}"))));
            }
        }
    }
    if !surely_json && rows.iter().any(|(_, row)| row.is_number()) {
        return None;
    }
    if let [(_, document)] = &mut rows[..]
        && let Some(list) = take_list(document)
    {
        rows = (1..).zip(list).collect();
    }
    Some(Ok(json_sheet(rows)))
}

/// The rows of a document: a list, a list under some key, or a map from dice to scores.
fn take_list(document: &mut Value) -> Option<Vec<Value>> {
    let is_list = |value: &Value| {
        value.as_array().is_some_and(|items| items.iter().all(|it| it.is_object() || it.is_array()))
    };
    if is_list(document) {
        return document.as_array_mut().map(std::mem::take);
    }
    let fields = document.as_object_mut()?;
    if fields.keys().all(|key| !key.contains(|c: char| c.is_alphabetic() && c != 'w')) {
        return Some(
            std::mem::take(fields)
                .into_iter()
                .map(|(key, it)| vec![key.into(), it].into())
                .collect(),
        );
    }
    let has_rows = |value: &Value| is_list(value) && value.get(0).is_some();
    let lists = fields.values_mut().filter(|value| has_rows(value)).filter_map(Value::as_array_mut);
    lists.map(std::mem::take).reduce(|all, more| [all, more].concat())
}

fn json_sheet(rows: Vec<(usize, Value)>) -> Sheet {
    /// Keys past these cannot all be columns, and would make every row as wide.
    const MOST_KEYS: usize = 200;
    fn place(value: Value, keys: &mut Vec<String>, cells: &mut Vec<String>) {
        let Value::Object(fields) = value else { return };
        for (key, value) in fields {
            if value.is_object() {
                place(value, keys, cells);
                continue;
            }
            let mut columns = keys.iter().positions(|known| *known == key);
            let free = columns.find(|column| cells.get(*column).is_none_or(String::is_empty));
            let column = free.unwrap_or(keys.len());
            if column < MOST_KEYS {
                keys.extend(free.is_none().then_some(key));
                cells.resize(cells.len().max(column + 1), String::new());
                cells[column] = cell_text(value);
            }
        }
    }
    let (mut keys, mut records) = (Vec::new(), Vec::new());
    for (number, row) in rows {
        let mut cells = Vec::new();
        match row {
            Value::Array(items) => cells.extend(items.into_iter().map(cell_text)),
            Value::Object(_) => place(row, &mut keys, &mut cells),
            other => cells.push(cell_text(other)),
        }
        records.push(
            Record::new(number, &cells).unwrap_or(Record { number, cells: StringRecord::new() }),
        );
    }
    records.splice(0..0, Record::new(0, &keys));
    Sheet { records, notes: Vec::new(), delimiter: None }
}

fn cell_text(value: Value) -> String {
    match value {
        Value::String(text) => trim(&text).into(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}
