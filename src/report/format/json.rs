//! Tables as JSON: an array of rows, one to a line.

use std::io::{self, Write};

use serde_json::Value;

use crate::report::{Cell, Row, Table};

pub(super) fn write(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let keys: Vec<String> =
        table.columns.iter().map(|key| Value::from(key.as_str()).to_string()).collect();
    let encode = |rows: Vec<Row>| -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        for row in rows {
            for (place, (key, cell)) in keys.iter().zip(row).enumerate() {
                write!(bytes, "{}{key}: ", if place == 0 { ",\n  {" } else { ", " })?;
                serde_json::to_writer(&mut bytes, &Value::from(cell))?;
            }
            bytes.push(b'}');
        }
        Ok(bytes)
    };
    out.write_all(b"[")?;
    let mut any = false;
    table.digest(encode, |bytes| {
        let bytes = bytes?;
        // Every row comes after a comma, which the very first must lose.
        let skipped = usize::from(!any && !bytes.is_empty());
        any |= !bytes.is_empty();
        out.write_all(&bytes[skipped..])
    })?;
    out.write_all(if any { b"\n]\n" } else { b"]\n" })
}

impl Table<'_> {
    /// The rows, for a table that is part of a larger answer.
    pub fn to_json(&self) -> Value {
        let object = |row: Row| Value::from_iter(self.columns.iter().cloned().zip(row));
        self.rows().map(object).collect()
    }
}

impl From<Cell> for Value {
    fn from(cell: Cell) -> Self {
        match cell {
            Cell::Empty => Self::Null,
            Cell::Text(text) | Cell::Digits(text) => text.into(),
            Cell::Whole(number) => serde_json::Number::from_i128(number)
                .map_or_else(|| (number as f64).into(), Self::Number),
            Cell::Decimal(number) => number.into(),
            Cell::Flag(flag) => flag.into(),
        }
    }
}
