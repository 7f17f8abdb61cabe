//! The rows of xlsx, ods and xls files.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, Reader, SheetType, SheetVisible, Sheets};
use itertools::Itertools;

use super::outline::{Fallible, Outline, outlines};
use super::row::{Row, RowMark, Sheet, UNCOMPUTED};
use crate::base::{Error, Result, limits};

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Sheet>> {
    let unreadable =
        |cause| Error::input(format!("this does not open as a workbook: {cause}")).caused_by(cause);
    sheets(bytes).map_err(|cause| cause.downcast().map_or_else(unreadable, |error| *error))
}

fn sheets(bytes: &[u8]) -> Fallible<Vec<Sheet>> {
    let outlines = outlines(bytes)?;
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?;
    let mut sheets = Vec::new();
    for (about, outline) in book.sheets_metadata().to_vec().into_iter().zip(outlines) {
        let mut sheet = Sheet { name: Some(about.name.clone()), ..Sheet::default() };
        let is_grid = about.typ == SheetType::WorkSheet;
        let cells = is_grid.then(|| cells(&mut book, &about.name, &outline)).transpose()?;
        for (row, cells) in &cells.into_iter().flatten().chunk_by(|((row, _), _)| *row) {
            let mut texts = Vec::new();
            for ((_, column), text) in cells {
                // A stray cell far to the right costs no more than one just past the limit.
                texts.resize(column.min(limits::COLUMNS.most as u32) as usize, String::new());
                texts.push(text);
            }
            let is_hidden = about.visible != SheetVisible::Visible || outline.hidden.contains(&row);
            let doubt =
                is_hidden.then_some("hidden").or(outline.struck.contains(&row).then_some("struck"));
            let mark = doubt.map_or(RowMark::Plain, RowMark::Doubtful);
            let row = Row::new(row as usize + 1, &texts, mark);
            (row.len() > 0).then(|| sheet.push(row)).transpose()?;
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

/// The cells that are filled, by row and column. A merged cell fills each of its rows.
fn cells(
    book: &mut Sheets<Cursor<&[u8]>>,
    name: &str,
    outline: &Outline,
) -> Fallible<BTreeMap<(u32, u32), String>> {
    let (mut cells, mut merged) = (BTreeMap::new(), outline.merged.clone());
    if let Sheets::Xlsx(book) = book {
        merged = book.merge_cells_by_sheet_name(name)?;
        let mut reader = book.worksheet_cells_reader(name)?;
        while let Some(cell) = reader.next_cell_with_formula()? {
            let value = Data::from(cell.value);
            // A program that cannot compute saves nothing, or saves 0 and asks for a calculation.
            let is_unsaved = value == Data::Empty || outline.is_stale && value == Data::Float(0.0);
            let text =
                if cell.formula.is_some() && is_unsaved { UNCOMPUTED.into() } else { text(&value) };
            cells.extend((!text.is_empty()).then_some((cell.pos, text)));
        }
    } else {
        let range = book.worksheet_range(name)?;
        let (top, left) = range.start().unwrap_or_default();
        let place = |row, column| (top + row as u32, left + column as u32);
        cells
            .extend(range.used_cells().map(|(row, column, cell)| (place(row, column), text(cell))));
        cells.extend(outline.uncomputed.iter().map(|place| (*place, UNCOMPUTED.into())));
    }
    if let Sheets::Xls(book) = book {
        merged = book.merge_cells_by_sheet_name(name)?;
    }
    for area in merged.iter().filter(|area| area.start < area.end) {
        let rows = cells.range(area.start..(area.end.0 + 1, 0)).map(|((row, _), _)| *row).dedup();
        let text = |row| Some(((row, area.start.1), cells.get(&area.start)?.clone()));
        cells.extend(rows.filter_map(text).collect_vec());
    }
    Ok(cells)
}

fn text(cell: &Data) -> String {
    match cell {
        // A spreadsheet turns 1-1-5 into a date, whose serial number could pass for dice.
        Data::DateTime(_) | Data::DateTimeIso(_) => "#DATE".into(),
        cell => cell.to_string(),
    }
}
