//! Results that are one table, and tables of the records in other results.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

use super::format::json;
use super::{Answer, Block};
use crate::analysis::{Cell, Table};
use crate::base::Context;
use crate::questions::Presets;

impl<'a> Table<'a> {
    /// A row for each record, with the fields that `columns` names. So CSV says what JSON says.
    pub(super) fn of_records<T: Serialize + Sync>(
        name: &'static str,
        columns: &str,
        records: &'a [T],
    ) -> Self {
        let keys = columns.split(',').map(String::from).collect_vec();
        Self::of_items(name, columns, records, move |record| {
            let fields = serde_json::to_value(record).unwrap_or_default();
            keys.iter().map(|key| cell(&fields[key])).collect()
        })
    }
}

fn cell(field: &Value) -> Cell {
    match field {
        Value::Bool(flag) => (*flag).into(),
        Value::String(text) => text.as_str().into(),
        Value::Number(number) => number.as_i128().map_or(number.as_f64().into(), Cell::Whole),
        Value::Array(items) => items.iter().filter_map(Value::as_str).join("; ").into(),
        _ => Cell::Empty,
    }
}

impl Answer for Table<'_> {
    fn blocks(&self, _: &Context) -> Vec<Block<'_>> {
        [Block::Table(self.csv())]
            .into_iter()
            .chain(self.remark.clone().map(Block::sentences))
            .collect()
    }

    fn caveat(&self, _: &Context) -> Option<String> {
        self.remark.clone()
    }

    fn csv(&self) -> Table<'_> {
        self.clone()
    }

    fn write_json(&self, out: &mut dyn Write, context: &Context) -> io::Result<()> {
        json::write_table(self, out, context)
    }
}

impl Answer for Presets {
    fn blocks(&self, _: &Context) -> Vec<Block<'_>> {
        vec![Block::Table(self.csv())]
    }

    fn csv(&self) -> Table<'_> {
        Table::of_records("presets", "name,dice,about", &self.presets)
    }

    fn write_json(&self, out: &mut dyn Write, _: &Context) -> io::Result<()> {
        json::write(self, out)
    }
}
