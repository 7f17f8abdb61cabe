//! Tables as CSV.

use std::io::{self, Write};

use crate::report::{Cell, Row, Table};

pub(super) fn write(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(&encode(vec![table.columns.iter().map(|name| name.as_str().into()).collect()])?)?;
    table.write_rows(out, encode)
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
        // A spreadsheet would run these as formulas; the apostrophe is its mark for text.
        Cell::Text(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
            format!("'{text}")
        }
        Cell::Text(text) | Cell::Digits(text) => text,
        Cell::Whole(number) => number.to_string(),
        Cell::Decimal(number) if number != 0.0 && number.abs() < 1e-7 => format!("{number:e}"),
        Cell::Decimal(number) => number.to_string(),
        Cell::Flag(flag) => flag.to_string(),
    }
}
