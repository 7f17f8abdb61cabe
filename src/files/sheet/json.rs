//! The rows in JSON or JSON Lines.

use itertools::Itertools;
use serde_json::{Map, Value};

use super::{Record, Records, Sheet, check_rows, comments_note, in_row, trim};
use crate::error::{Error, Result};
use crate::limits;
use crate::words::{listed, shortened};

/// `None` if the text is not meant as JSON: a row of CSV may open with `[1, 1, 5]` too.
pub(super) fn read(text: &str) -> Option<Result<Sheet>> {
    let content = text.lines().filter(|line| !is_comment(line)).flat_map(str::chars);
    let opening: String = content.filter(|c| !c.is_whitespace()).take(2).collect();
    if !opening.starts_with(['[', '{']) {
        return None;
    }
    let surely_json = ["{\"", "{'", "{}", "[{", "[["].contains(&opening.as_str());
    let comments = text.lines().filter(|line| is_comment(line)).count();
    let text = text.lines().map(|line| if is_comment(line) { "" } else { line }).join("\n");
    let values = match values_by_line(&text, surely_json) {
        Ok(None) => return None,
        Ok(Some(values)) => values,
        Err(error) => return Some(Err(error)),
    };
    let (mut keys, mut notes) = (Vec::new(), Vec::from_iter(comments_note(comments)));
    let rows = match <[_; 1]>::try_from(values) {
        Ok([(_, document)]) => {
            rows_of(document, &text, &mut keys, &mut notes).map(|rows| (1..).zip(rows).collect())
        }
        Err(lines) => Ok(lines),
    };
    let records = rows.and_then(|rows| records(keys, rows));
    Some(records.map(|records| Sheet { records, notes, delimiter: None }))
}

/// No line of JSON can start like these.
fn is_comment(line: &str) -> bool {
    ["//", "#", "```"].iter().any(|mark| line.trim_start().starts_with(mark))
}

/// Each value in the text, with the line on which it ends. `None` if it may be CSV after all.
fn values_by_line(text: &str, surely_json: bool) -> Result<Option<Vec<(usize, Value)>>> {
    // A value takes a hundred bytes or more in memory, for as few as two in the text.
    if let Err(error) = limits::JSON_VALUES.check(count_values(text)) {
        let opening = &text.as_bytes()[..text.len().min(limits::ROW_BYTES.most as usize)];
        let mut values = serde_json::Deserializer::from_slice(opening).into_iter::<Value>();
        let is_csv =
            values.any(|value| value.map_or_else(|it| it.is_syntax(), |it| it.is_number()));
        return if is_csv && !surely_json { Ok(None) } else { Err(error.help("save it as CSV")) };
    }
    let mut stream = serde_json::Deserializer::from_str(text).into_iter::<Value>();
    let (mut values, mut line, mut start) = (Vec::new(), 1, 0);
    while let Some(value) = stream.next() {
        if !surely_json && value.as_ref().map_or(true, Value::is_number) {
            return Ok(None);
        }
        let value = value.map_err(|cause| Error::input(format!("this is not JSON: {cause}")))?;
        line += text[start..stream.byte_offset()].matches('\n').count();
        start = stream.byte_offset();
        values.push((line, value));
    }
    Ok(Some(values))
}

/// Counts lists, objects, strings and bare words, but not keys, without parsing.
fn count_values(text: &str) -> usize {
    let (mut bytes, mut count, mut in_word, mut after_string) = (text.bytes(), 0, false, false);
    while let Some(byte) = bytes.next() {
        let was_in_word = std::mem::take(&mut in_word);
        match byte {
            b' ' | b'\t' | b'\n' => continue,
            b':' => count -= usize::from(after_string),
            b',' | b']' | b'}' => {}
            b'[' | b'{' => count += 1,
            b'"' => {
                while bytes.find(|byte| b"\"\\".contains(byte)) == Some(b'\\') {
                    bytes.next();
                }
                count += 1;
            }
            _ => (count, in_word) = (count + usize::from(!was_in_word), true),
        }
        after_string = byte == b'"';
    }
    count
}

/// The rows of a file that is one value. Fills `keys` if it names its columns apart from its rows.
fn rows_of(
    document: Value,
    text: &str,
    keys: &mut Vec<String>,
    notes: &mut Vec<String>,
) -> Result<Vec<Value>> {
    let fields = match document {
        Value::Array(items) if items.is_empty() || are_rows(&items) => return Ok(items),
        Value::Object(fields) => fields,
        row => return Ok(vec![row]),
    };
    if let Some(rows) = rows_from_columns(&fields) {
        limits::COLUMNS.check(fields.len())?;
        keys.extend(fields.keys().cloned());
        Ok(rows)
    } else if fields.values().any(holds_rows) {
        let (mut rows, mut others) = (Vec::new(), Vec::new());
        gather_lists(fields, &mut rows, &mut others);
        if !others.is_empty() {
            notes.push(format!("passed over {}", shortened(&listed(others), 200)));
        }
        Ok(rows)
    } else if are_named_rows(&fields) {
        Ok(fields.into_values().collect())
    } else if !fields.keys().any(|key| is_word(key)) {
        // The parser keeps only the last of two like keys.
        if text.matches(':').count() > fields.len() {
            let error = Error::input("a roll is a key twice, or its score is not a plain number");
            return Err(error.help("list each roll once, or save a list of rows"));
        }
        Ok(fields.into_iter().map(|(dice, score)| vec![dice.into(), score].into()).collect())
    } else {
        Ok(vec![fields.into()])
    }
}

/// A key that cannot be dice.
fn is_word(key: &str) -> bool {
    key.contains(|c: char| c.is_alphabetic() && c != 'w')
}

/// `[[1, 1, 5], 250]` is a row, and not a list of them.
fn are_rows(items: &[Value]) -> bool {
    let lists = items.iter().filter(|item| item.is_array()).count();
    items.iter().any(Value::is_object) || 2 * lists > items.len()
}

fn holds_rows(value: &Value) -> bool {
    match value {
        Value::Array(items) => are_rows(items),
        Value::Object(fields) => fields.values().any(holds_rows),
        _ => false,
    }
}

/// Gathers every list of rows, and the keys of whatever else could have held a row.
fn gather_lists(fields: Map<String, Value>, rows: &mut Vec<Value>, others: &mut Vec<String>) {
    for (key, value) in fields {
        match (holds_rows(&value), value) {
            (true, Value::Array(items)) => rows.extend(items),
            (true, Value::Object(fields)) => gather_lists(fields, rows, others),
            (_, Value::Array(_) | Value::Object(_)) => others.push(format!("`{key}`")),
            _ => {}
        }
    }
}

/// `{"first": {"dice": …, "score": …}, "second": {"dice": …, "score": …}}`
fn are_named_rows(fields: &Map<String, Value>) -> bool {
    let rows: Option<Vec<_>> = fields.values().map(Value::as_object).collect();
    rows.is_some_and(|rows| {
        rows.windows(2).all(|pair| pair[0].keys().any(|key| pair[1].contains_key(key)))
    })
}

/// A data frame saved by column: `{"dice": […], "score": […]}`, or with numbered cells.
fn rows_from_columns(fields: &Map<String, Value>) -> Option<Vec<Value>> {
    let columns: Vec<_> = fields.values().map(column).collect::<Option<_>>()?;
    let length = columns.iter().map(Vec::len).all_equal_value().ok()?;
    let has_numbers = columns.iter().flatten().any(|cell| cell.is_number());
    let is_named = fields.keys().any(|key| is_word(key));
    let row = |place: usize| columns.iter().map(|column| column[place].clone()).collect();
    (has_numbers && is_named).then(|| (0..length).map(row).collect())
}

fn column(value: &Value) -> Option<Vec<&Value>> {
    let cells = match value {
        Value::Array(cells) => cells.iter().collect_vec(),
        Value::Object(cells) if cells.keys().all(|key| key.parse::<u64>().is_ok()) => {
            cells.values().collect()
        }
        _ => return None,
    };
    cells.iter().all(|cell| !cell.is_object()).then_some(cells)
}

/// The keys of the objects, if any, and then the rows.
fn records(mut keys: Vec<String>, rows: Vec<(usize, Value)>) -> Result<Vec<Record>> {
    check_rows(rows.len())?;
    let mut records = Records::default();
    for (number, row) in rows {
        let mut cells = Vec::new();
        match row {
            Value::Array(items) => cells.extend(items.into_iter().map(cell_text)),
            Value::Object(fields) => {
                place(fields, &mut keys, &mut cells).map_err(in_row(number))?
            }
            other => cells.push(cell_text(other)),
        }
        // A row of JSON is never a blank line, so it must be refused and not dropped.
        records.push(Record::new(number, &cells)?)?;
    }
    let header = Record::new(0, &keys)?;
    if header.len() > 0 {
        records.push(header)?;
        records.list.rotate_right(1);
    }
    Ok(records.list)
}

/// Puts each field, however deeply nested, in the first free column of its name.
fn place(
    fields: Map<String, Value>,
    keys: &mut Vec<String>,
    cells: &mut Vec<String>,
) -> Result<()> {
    for (key, value) in fields {
        if let Value::Object(inner) = value {
            place(inner, keys, cells)?;
            continue;
        }
        let is_free = |column: &usize| cells.get(*column).is_none_or(String::is_empty);
        let mut named = keys.iter().positions(|known| known.eq_ignore_ascii_case(&key));
        let column = named.find(is_free).unwrap_or(keys.len());
        if column == keys.len() {
            keys.push(key);
            limits::COLUMNS.check(keys.len())?;
        }
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = cell_text(value);
    }
    Ok(())
}

fn cell_text(value: Value) -> String {
    match value {
        Value::String(text) => trim(&text).into(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_counted_without_their_keys() {
        assert_eq!(count_values(r#"{"a\":[" : [1.5e3, -2, "x,\\"], "b": null} 1 true"#), 8);
    }
}
