//! The rows of xlsx, ods and xls files.

use std::io::{self, Cursor};

use calamine::{Data, Reader, Sheets};
use itertools::Itertools;
use zip::ZipArchive;

use super::row::{Row, Sheet};
use crate::error::{Error, Result};

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Sheet>> {
    let unreadable = |cause| Error::input(format!("this does not open as a workbook: {cause}"));
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    if !matches!(book, Sheets::Xls(_)) {
        verify_checksums(bytes)
            .map_err(|cause| Error::input(format!("this workbook is damaged: {cause}")))?;
    }
    let mut sheets = Vec::new();
    for name in book.sheet_names() {
        let range = book.worksheet_range(&name).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();
        let mut sheet = Sheet { name: Some(name), ..Sheet::default() };
        for (number, cells) in (top as usize + 1..).zip(range.rows()) {
            let cells = (0..left).map(|_| String::new()).chain(cells.iter().map(text));
            let row = Row::new(number, &cells.collect_vec())?;
            (row.len() > 0).then(|| sheet.push(row)).transpose()?;
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

/// A part of a zip file is verified only at its end, and calamine stops after the last cell.
fn verify_checksums(bytes: &[u8]) -> io::Result<()> {
    let mut parts = ZipArchive::new(Cursor::new(bytes))?;
    (0..parts.len())
        .try_for_each(|it| io::copy(&mut parts.by_index(it)?, &mut io::sink()).map(drop))
}

fn text(cell: &Data) -> String {
    match cell {
        // A spreadsheet turns 1-1-5 into a date, whose serial number could pass for dice.
        Data::DateTime(_) | Data::DateTimeIso(_) => "#DATE".into(),
        cell => cell.to_string(),
    }
}
