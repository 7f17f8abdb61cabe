//! Tables as CSV.

use std::io::{self, Write};

use super::{for_each_batch, header};
use crate::analysis::{Cell, Row, Table};
use crate::base::Context;

pub(super) fn write(table: &Table, out: &mut dyn Write, context: &Context) -> io::Result<()> {
    out.write_all(&encode(vec![header(&table.columns)])?)?;
    for_each_batch(table, context, encode, |bytes| out.write_all(&bytes?))
}

pub(crate) fn encode(rows: Vec<Row>) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.into_iter().map(field))?;
    }
    writer.into_inner().map_err(|error| error.into_error())
}

fn field(cell: Cell) -> String {
    match cell {
        Cell::Empty => String::new(),
        Cell::Text(text) => as_text(text),
        Cell::Digits(text) => text,
        Cell::Whole(number) => number.to_string(),
        Cell::Decimal(number) if number != 0.0 && number.abs() < 1e-7 => format!("{number:e}"),
        Cell::Decimal(number) => number.to_string(),
        Cell::Exact(exact) => as_text(exact.to_string()),
        Cell::Flag(flag) => flag.to_string(),
    }
}

/// Puts an apostrophe, a spreadsheet's mark for text, before what it would run as a formula. Where
/// `;` parts cells, each `;` starts one, even inside these quotes.
fn as_text(text: String) -> String {
    let is_formula = |cell: &str| {
        cell.trim_start_matches(|c: char| c.is_whitespace() || c == '"')
            .starts_with(['=', '+', '-', '@'])
    };
    if !text.split(';').any(is_formula) {
        return text;
    }
    text.split_inclusive(';')
        .flat_map(|cell| [if is_formula(cell) { "'" } else { "" }, cell])
        .collect()
}

/// The text that [`as_text`] was given.
#[cfg(feature = "files")]
pub(crate) fn unmarked(field: &str) -> String {
    field.strip_prefix('\'').unwrap_or(field).replace(";'", ";")
}
