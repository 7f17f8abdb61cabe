//! Takes an entry of a `list`, such as `combo` or `trigger`, out of a rule file's text, and puts it
//! back. No other line changes.

use std::ops::Range;

use toml_edit::{Document, Item, Table, Value};
use wasm_bindgen::prelude::*;

/// An entry's name, and its own text: whole lines, unless it shares one with others.
struct Entry {
    name: String,
    span: Range<usize>,
    is_inline: bool,
}

/// The text without the entry at a place. Comments around it stay, as they may be others'.
#[wasm_bindgen]
pub fn remove_entry(text: &str, list: &str, place: usize) -> Option<String> {
    let cut = with_its_gap(text, entries(text, list)?.get(place)?);
    Some([&text[..cut.start], &text[cut.end..]].concat())
}

/// The text with an entry of `base` where `base` has it. It is `None` if the two files list
/// their entries in different ways.
#[wasm_bindgen]
pub fn put_back_entry(text: &str, list: &str, base: &str, name: &str) -> Option<String> {
    let (present, mut base) = (entries(text, list)?, base.to_string());
    let find = |name: &str| present.iter().find(|entry| entry.name == name);
    // What then stands between it and its neighbours in `base` should do so in `text` too.
    while let Some(place) = entries(&base, list)?
        .iter()
        .position(|entry| entry.name != name && find(&entry.name).is_none())
    {
        base = remove_entry(&base, list, place)?;
    }
    let all = entries(&base, list)?;
    let place = all.iter().position(|entry| entry.name == name)?;
    let (entry, own) = (&all[place], with_its_gap(&base, &all[place]));
    let at = if let Some(before) = all[..place].last() {
        let (gap, end) = (&base[before.span.end..own.start], find(&before.name)?.span.end);
        end + if text[end..].starts_with(gap) { gap.len() } else { 0 }
    } else if let Some(after) = all.get(1) {
        let (gap, start) = (&base[own.end..after.span.start], find(&after.name)?.span.start);
        start - if text[..start].ends_with(gap) { gap.len() } else { 0 }
    } else {
        text.starts_with(&base[..own.start]).then_some(own.start)?
    };
    let is_ended = entry.is_inline || text[..at].ends_with('\n') || at == 0;
    let whole = [&text[..at], if is_ended { "" } else { "\n" }, &base[own], &text[at..]].concat();
    (entries(&whole, list)?.len() == present.len() + 1).then_some(whole)
}

/// Its text and, if a blank line sets it off from what is above, the blank lines below. At the
/// end of the file there are none, so it takes the one above.
fn with_its_gap(text: &str, Entry { span, .. }: &Entry) -> Range<usize> {
    let below = text[span.end..].split_inclusive('\n').take_while(|line| line.trim().is_empty());
    let is_set_off = text[..span.start].ends_with("\n\n");
    let end = span.end + if is_set_off { below.map(str::len).sum() } else { 0 };
    span.start - usize::from(is_set_off && span.end == text.len())..end
}

fn entries(text: &str, list: &str) -> Option<Vec<Entry>> {
    let line_start = |at: usize| text[..at].rfind('\n').map_or(0, |end| end + 1);
    let line_end = |at: usize| text[at..].find('\n').map_or(text.len(), |end| at + end + 1);
    let name = |name: Option<&str>| name.unwrap_or_default().to_string();
    let of_table = |table: &Table| {
        let (header, values) = (table.span()?, table.get_values());
        let end = values.iter().filter_map(|(_, value)| value.span()).map(|span| span.end).max();
        let span = line_start(header.start)..line_end(end.unwrap_or(header.end));
        Some(Entry { name: name(table.get("name").and_then(Item::as_str)), span, is_inline: false })
    };
    let of_value = |value: &Value| {
        let Range { start, end } = value.span()?;
        let rest = text[end..].trim_start_matches(' ');
        let rest = rest.strip_prefix(',').unwrap_or(rest).trim_start_matches(' ');
        let is_alone =
            text[line_start(start)..start].trim().is_empty() && rest.starts_with(['\n', '#']);
        let span = if is_alone {
            line_start(start)..line_end(end)
        } else {
            start..text.len() - rest.len()
        };
        let name = name(value.as_inline_table()?.get("name").and_then(Value::as_str));
        Some(Entry { name, span, is_inline: true })
    };
    match Document::parse(text).ok()?.get(list) {
        Some(Item::ArrayOfTables(tables)) => tables.iter().map(of_table).collect(),
        Some(Item::Value(Value::Array(values))) => values.iter().map(of_value).collect(),
        _ => Some(Vec::new()),
    }
}
