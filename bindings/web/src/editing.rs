//! A rule file as the playground's controls read and change it. Comments and layout are kept.

use serde_json::Value as Json;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TableLike, Value};
use wasm_bindgen::prelude::*;

/// The values of a TOML text as JSON, if it can be read. A number too large for a script is a
/// string.
#[wasm_bindgen]
pub fn read_toml(text: &str) -> Option<String> {
    let table = text.parse::<DocumentMut>().ok()?.into_table().into_inline_table();
    Some(to_json(&table.into()).to_string())
}

/// The text with a value put at a path, both of which are JSON. A path has keys and places in
/// lists. Null takes a key away, and a place in a list adds to its end.
#[wasm_bindgen]
pub fn edit_toml(text: &str, path: &str, value: &str) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    let path: Vec<Json> = serde_json::from_str(path).ok()?;
    let (last, parents) = path.split_last()?;
    let mut parent = document.as_item_mut();
    for (depth, step) in parents.iter().enumerate() {
        parent = match step.as_str() {
            Some(key) => {
                // A section gets a heading, and anything within one stays on its line.
                let absent =
                    if depth == 0 { Table::new().into() } else { InlineTable::new().into() };
                parent.as_table_like_mut()?.entry(key).or_insert(absent)
            }
            None => parent.get_mut(step.as_u64()? as usize)?,
        };
    }
    let value = from_json(serde_json::from_str(value).ok()?);
    match last.as_str() {
        Some(key) => set(parent.as_table_like_mut()?, key, value),
        None => add(parent, value?)?,
    }
    Some(document.to_string())
}

fn set(table: &mut dyn TableLike, key: &str, value: Option<Value>) {
    match (table.get_mut(key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (None, Some(new)) => drop(table.insert(key, new.into())),
        (_, None) => drop(table.remove(key)),
    }
}

fn add(list: &mut Item, value: Value) -> Option<()> {
    // A list that was absent, as after its last item was removed, arrives as an empty section.
    if list.as_table().is_some_and(Table::is_empty) {
        *list = toml_edit::array();
    }
    match (list, value) {
        (Item::ArrayOfTables(list), Value::InlineTable(table)) => list.push(table.into_table()),
        (Item::Value(Value::Array(list)), value) => list.push(value),
        _ => return None,
    }
    Some(())
}

fn to_json(value: &Value) -> Json {
    match value {
        Value::String(text) => text.value().as_str().into(),
        Value::Integer(number) if number.value().unsigned_abs() < 1 << 53 => {
            (*number.value()).into()
        }
        Value::Integer(number) => number.value().to_string().into(),
        Value::Boolean(flag) => (*flag.value()).into(),
        Value::Array(items) => items.iter().map(to_json).collect(),
        Value::InlineTable(table) => table.iter().map(|(key, item)| (key, to_json(item))).collect(),
        Value::Float(_) | Value::Datetime(_) => value.clone().decorated("", "").to_string().into(),
    }
}

fn from_json(json: Json) -> Option<Value> {
    Some(match json {
        Json::Null => return None,
        Json::Bool(flag) => flag.into(),
        Json::Number(number) => number.as_i64()?.into(),
        Json::String(text) => text.into(),
        Json::Array(items) => items.into_iter().filter_map(from_json).collect::<Array>().into(),
        Json::Object(fields) => {
            let fields =
                fields.into_iter().filter_map(|(key, field)| Some((key, from_json(field)?)));
            fields.collect::<InlineTable>().into()
        }
    })
}
