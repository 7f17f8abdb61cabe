//! The rows in JSON or JSON Lines. A key that is repeated keeps each of its values.

use itertools::Itertools;
use serde_json::Deserializer;
use serde_json_borrow::Value;

use super::Reader;
use super::row::{Row, RowMark, Sheet, in_row};
use crate::base::words::{listed, shortened};
use crate::base::{Error, Result, limits};

/// So much of a text is parsed to tell JSON from CSV.
const BYTES_TO_TELL: usize = 100_000;

/// `None` if the text is not meant as JSON: a row of CSV may open with `[1, 1, 5]` too.
pub(super) fn read(text: &str, reader: &Reader) -> Option<Result<Sheet>> {
    let is_comment =
        |line: &&str| ["//", "#", "```"].iter().any(|mark| line.trim().starts_with(mark));
    let content = text.lines().filter(|line| !is_comment(line)).flat_map(str::chars);
    let opening: String = content.filter(|c| !c.is_whitespace()).take(2).collect();
    opening.strip_prefix(['[', '{']).filter(|_| reader.layout.delimiter.is_none())?;
    let json = text.lines().map(|line| if is_comment(&line) { "" } else { line }).join("\n");
    let mut start =
        Deserializer::from_str(&json[..json.floor_char_boundary(BYTES_TO_TELL)]).into_iter();
    let is_csv = start.any(|first| {
        first.map_or_else(|error| error.is_syntax(), |first: Value| first.is_number())
    });
    let is_json = !is_csv || ["{\"", "{'", "{}", "[{", "[["].contains(&opening.as_str());
    let walk = || JsonWalk { reader, sheet: Sheet::default(), rows: 0, plain: Vec::new() };
    is_json.then(|| walk().read(&values_by_line(&json)?))
}

fn values_by_line(text: &str) -> Result<Vec<(usize, Value<'_>)>> {
    // A value takes far more memory than its text, and each follows one of these marks.
    let marks = text.bytes().filter(|byte| b",[{".contains(byte)).count();
    limits::JSON_MARKS.check(marks)?;
    let mut stream = Deserializer::from_str(text).into_iter();
    let (mut values, mut line, mut start) = (Vec::new(), 1, 0);
    while let Some(value) = stream.next() {
        let value = value
            .map_err(|cause| Error::input(format!("this is not JSON: {cause}")).caused_by(cause))?;
        line += text[start..stream.byte_offset()].matches('\n').count();
        start = stream.byte_offset();
        values.push((line, value));
    }
    Ok(values)
}

/// A value and its key, which is empty in a list.
type JsonField<'a> = (&'a str, &'a Value<'a>);

struct JsonWalk<'a> {
    reader: &'a Reader<'a>,
    sheet: Sheet,
    rows: usize,
    /// The fields outside any row.
    plain: Vec<JsonField<'a>>,
}

impl<'a> JsonWalk<'a> {
    fn read(mut self, lines: &'a [(usize, Value<'a>)]) -> Result<Sheet> {
        let is_map =
            |object| fields(object).count() < 2 || fields(object).any(|field| is_list(field.1));
        match lines {
            [(_, all)] if self.data_frame(all)? => {}
            [(_, all @ Value::Object(_))] if is_map(all) || !self.is_row(all) => self.walk(all)?,
            [(_, all)] if is_list(all) => self.walk(all)?,
            _ => self.table(lines.iter().map(|(line, value)| (*line, ("", value))))?,
        }
        // With no rows, the document maps names to weights, or rolls to scores.
        let (is_map, has_lists) =
            (self.rows == 0, self.plain.iter().any(|field| field.1.is_array()));
        let mut passed = Vec::new();
        for (key, value) in std::mem::take(&mut self.plain) {
            if is_map && value.is_array() == has_lists {
                self.add(None, &[key.into(), text(value)])?
            } else {
                passed.push((key, value))
            }
        }
        // What could be data becomes a row outside the table, where it is refused.
        let loose = passed.iter().filter(|(key, _)| !self.are_headings(&[key]));
        let loose = loose.flat_map(|(key, value)| [format!("the key `{key}`"), text(value)]);
        let loose = Row::new(self.rows + 1, &loose.collect_vec(), RowMark::Header);
        (self.reader.is_record)(&loose).then(|| self.sheet.push(loose)).transpose()?;
        let passed = passed.iter().map(|(key, _)| format!("`{key}`")).collect_vec();
        let passed = shortened(&listed(passed.iter().unique()), 200);
        self.sheet.notes.extend((!passed.is_empty()).then(|| format!("passed over {passed}")));
        Ok(self.sheet)
    }

    /// Reads `{"dice": […], "score": […]}`, whose cells may also have numbers as keys.
    fn data_frame(&mut self, frame: &'a Value) -> Result<bool> {
        let keys = fields(frame).map(|(key, _)| key).collect_vec();
        let columns = fields(frame).map(|(_, column)| fields(column).collect_vec()).collect_vec();
        let is_cell =
            |field: &JsonField| field.0.bytes().all(|c| c.is_ascii_digit()) && !field.1.is_object();
        let length = columns.iter().map(Vec::len).all_equal_value().unwrap_or(0);
        if length > 0 && columns.iter().flatten().all(is_cell) && self.are_headings(&keys) {
            self.sheet.push(header(&keys))?;
            let row = |at: usize| columns.iter().map(|column| text(column[at].1)).collect_vec();
            (0..length).try_for_each(|at| self.add(None, &row(at)))?;
        }
        Ok(self.rows > 0)
    }

    /// Gathers the rows of a list or a map, and then those of the lists and maps in it.
    fn walk(&mut self, parent: &'a Value) -> Result<()> {
        let (mut rows, mut nested) = (Vec::new(), Vec::new());
        for (key, value) in fields(parent) {
            let is_group = value.is_object() && fields(value).any(|field| is_list(field.1));
            match is_group || parent.is_object() && (value.is_object() || is_list(value)) {
                true if !self.is_row(value) => nested.push(value),
                false if parent.is_object() => self.plain.push((key, value)),
                _ => rows.push((key, value)),
            }
        }
        let repeated =
            parent.as_object().into_iter().flat_map(|object| object.keys().duplicates().take(5));
        self.sheet.notes.extend(repeated.map(|key| format!("read each of the keys named `{key}`")));
        self.table((self.rows + 1..).zip(rows))?;
        nested.into_iter().try_for_each(|value| self.walk(value))
    }

    fn are_headings(&self, keys: &[&str]) -> bool {
        self.reader.header_columns(&header(keys)).is_some()
    }

    /// Whether an object's keys name the columns, and not because it holds several rows.
    fn is_row(&self, value: &Value) -> bool {
        let keys = |object| leaves(object).into_iter().map(|(key, _)| key).collect_vec();
        let inner = fields(value).filter(|field| self.are_headings(&keys(field.1))).at_most_one();
        let is_record = |field: JsonField| {
            (self.reader.is_record)(&Row::new(0, &[text(field.1)], RowMark::Plain))
        };
        let has_record = fields(value).filter(|field| field.1.is_array()).any(is_record);
        let is_single =
            inner.is_ok_and(|inner| inner.is_none_or(|field| self.is_row(field.1) && !has_record));
        is_single && self.are_headings(&keys(value))
    }

    fn add(&mut self, number: Option<usize>, cells: &[String]) -> Result<()> {
        self.rows += 1;
        limits::ROWS.check(self.rows)?;
        self.sheet.push(Row::new(number.unwrap_or(self.rows), cells, RowMark::Plain))
    }

    /// The keys of the objects, if any, and then the rows. A row's own key is its column `key`.
    fn table(&mut self, rows: impl Iterator<Item = (usize, JsonField<'a>)>) -> Result<()> {
        let (mut keys, first) = (Vec::<&str>::new(), self.sheet.rows.len());
        for (number, (name, value)) in rows {
            let items = value.as_array().unwrap_or(std::slice::from_ref(value));
            let mut cells = items.iter().filter(|_| !value.is_object()).map(text).collect_vec();
            let name = (!name.is_empty()).then(|| ("key", name.into()));
            let leaves = leaves(value).into_iter().map(|(key, value)| (key, text(value)));
            for (key, cell) in name.into_iter().chain(leaves) {
                let mut named = keys.iter().positions(|known| known.eq_ignore_ascii_case(key));
                let free = named.find(|place| cells.get(*place).is_none_or(String::is_empty));
                let column = free.unwrap_or(keys.len());
                keys.extend(free.is_none().then_some(key));
                limits::COLUMNS.check(keys.len()).map_err(in_row(number))?;
                cells.resize(cells.len().max(column + 1), String::new());
                cells[column] = cell;
            }
            self.add(Some(number), &cells)?;
        }
        if !keys.is_empty() {
            self.sheet.push(header(&keys))?;
            self.sheet.rows[first..].rotate_right(1);
        }
        Ok(())
    }
}

fn header(keys: &[&str]) -> Row {
    Row::new(0, keys, RowMark::Header)
}

fn fields<'a>(value: &'a Value) -> impl Iterator<Item = JsonField<'a>> {
    let items = value.iter_array().into_iter().flatten().map(|item| ("", item));
    items.chain(value.iter_object().into_iter().flatten())
}

/// The fields of an object, however deeply nested.
fn leaves<'a>(value: &'a Value) -> Vec<JsonField<'a>> {
    let fields = value.iter_object().into_iter().flatten();
    fields
        .flat_map(|field| if field.1.is_object() { leaves(field.1) } else { vec![field] })
        .collect()
}

/// Whether it is a list of rows. `[[1, 1, 5], 250]` is one row.
fn is_list(value: &Value) -> bool {
    let Value::Array(items) = value else { return false };
    let lists = items.iter().filter(|item| item.is_array()).count();
    items.iter().any(Value::is_object) || 2 * lists > items.len()
}

fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        _ => value.as_str().map_or_else(|| value.to_string(), String::from),
    }
}
