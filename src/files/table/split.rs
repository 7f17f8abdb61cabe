//! Finds the tables among a sheet's rows. A row with figures under a header is data or is refused,
//! unless its format or the user says that it is none.

use itertools::Itertools;

use super::layout::{READ, SKIP};
use super::row::{Mark, Row, Sheet, in_row};
use super::workbook::UNCOMPUTED;
use super::{DataTable, Reader, Role};
use crate::dice::parse_face;
use crate::error::{Error, Result};
use crate::files::number::is_number;
use crate::message::message;
use crate::words::{counted, plain, shortened};

impl<'a> Reader<'a> {
    /// The tables, and a note on the other rows. A file with no header is one table.
    pub(super) fn split(
        &'a self,
        sheet: &'a Sheet,
        has_header: bool,
    ) -> Result<(Vec<DataTable<'a>>, Vec<String>)> {
        let mut tables = Vec::from_iter((!has_header).then(|| DataTable::new(self, sheet, None)));
        // While a table is open, the columns that it needs.
        let (mut open, mut outside) = ((!has_header).then(Vec::new), Vec::new());
        let is_figure = |cell: &str| cell == UNCOMPUTED || (self.is_figure)(cell);
        let has_figure = |row: &Row| row.mark != Mark::Prose && row.cells().any(is_figure);
        for (place, row) in sheet.rows.iter().enumerate() {
            if self.layout.picks(SKIP, sheet, row)? || row.mark == Mark::Prose {
                outside.push(row);
                continue;
            }
            if let Some(needed) = has_header.then(|| self.header_columns(row)).flatten() {
                let last = tables.last().and_then(|table| table.header);
                if last.is_none_or(|last| !last.cells().eq(row.cells())) {
                    tables.push(DataTable::new(self, sheet, Some(row)));
                }
                open = Some(needed);
                continue;
            }
            // Only the format can show that a table of something else begins.
            let is_begun = has_header || tables.iter().any(|table| !table.rows.is_empty());
            open.take_if(|_| row.mark == Mark::Header && is_begun);
            let Some((needed, table)) = open.as_ref().zip(tables.last_mut()) else {
                self.check_outside(sheet, row)?;
                outside.push(row);
                continue;
            };
            // Words that fill a table's columns beside its data are a bad row, or another header.
            let mut beside = sheet.rows[place.saturating_sub(1)..].iter().take(3);
            let is_data = (has_figure(row) || table.is_keyed() || row.len() == 0) && row.number > 0
                || !needed.is_empty()
                    && row.filled().count() > 1
                    && row.mark == Mark::Plain
                    && needed.iter().all(|column| row.has(*column))
                    && beside.any(|it| it.number.abs_diff(row.number) == 1 && has_figure(it));
            match row.mark {
                Mark::Doubtful(doubt) if is_data || doubt == "multiline" => {
                    if !self.layout.picks(READ, sheet, row)? {
                        return Err(sheet.unsettled(row, &format!("it is {}", in_words(doubt))));
                    }
                    table.rows.push(row);
                }
                _ if is_data => table.rows.push(row),
                _ => {
                    table.title = if table.rows.is_empty() { Some(row) } else { table.title };
                    outside.push(row);
                }
            }
        }
        tables.retain(|it| it.rows.iter().any(|row| it.is_keyed() || has_figure(row)));
        Ok((tables, passed_over(outside).into_iter().collect()))
    }

    /// Refuses data that has no header, unless the user has chosen a table by its columns.
    fn check_outside(&self, sheet: &Sheet, row: &Row) -> Result<()> {
        let mut needed = self.needed.iter().copied().flatten();
        let is_chosen = needed.any(|role| !self.layout.given(role.option).is_empty());
        let is_shown = matches!(row.mark, Mark::Plain | Mark::Header) && row.number > 0;
        if row.mark == Mark::Doubtful("multiline")
            || is_shown && !is_chosen && (self.is_record)(row)
        {
            let error = Error::input("it seems to hold data, but is under no header that is known");
            let advice =
                message!["give it one, or pass it over with ", sheet.option_for(SKIP, row)];
            return Err(in_row(row.number)(error.help(advice)));
        }
        Ok(())
    }

    /// If the row is a header, the columns of the roles that every table needs.
    pub(super) fn header_columns(&self, row: &Row) -> Option<Vec<usize>> {
        // Most rows are ruled out at once: a header with several numbers counts faces, from 1.
        let numbers = || row.cells().filter(|cell| is_number(cell));
        let is_a_face = |cell: &str| match self.faces.are_numbered() {
            true => plain(cell) == "1",
            false => parse_face(cell, self.faces).is_ok(),
        };
        let is_data = || numbers().count() > 1 && !numbers().any(is_a_face);
        let is_marked = row.mark == Mark::Header;
        (is_marked || row.mark != Mark::Prose && row.has_letters() && !is_data()).then_some(())?;
        let nowhere = Sheet::default();
        let table = DataTable::new(self, &nowhere, Some(row));
        let first_of =
            |roles: &&[&Role]| roles.iter().find_map(|it| table.candidates(it).into_iter().next());
        let columns = self.needed.iter().map(first_of).collect::<Option<Vec<_>>>()?.concat();
        // Figures are data, unless they number the faces beside a heading in words.
        let mut named = self.roles().flat_map(|role| table.named_columns(role)).collect_vec();
        let has_words = is_marked || named.iter().any(|it| !is_number(row.cell(*it)));
        named.retain(|_| has_words);
        let strays = row.cells().positions(self.is_figure).filter(|it| !named.contains(it));
        let allowed = usize::from(columns.iter().all(|it| named.contains(it)));
        (row.number == 0 || strays.count() <= allowed).then_some(columns)
    }
}

fn in_words(doubt: &str) -> &str {
    match doubt {
        "struck" => "struck out",
        "commented" => "marked like a comment, which this format does not have",
        "multiline" => "several lines in one, as a quote that opens in it closes in a later row",
        doubt => doubt,
    }
}

/// One note, which gives each run of rows and quotes the first.
fn passed_over(mut rows: Vec<&Row>) -> Option<String> {
    rows.retain(|row| row.number > 0);
    let first = shortened(&rows.first()?.filled().join(", "), 60);
    let ends = |run: &[&Row]| [0, run.len() - 1].map(|it| run[it].number).iter().dedup().join("-");
    let runs = rows.chunk_by(|a, b| b.number <= a.number + 2).map(ends).join(", ");
    let (count, runs) = (counted(rows.len(), "row"), shortened(&runs, 100));
    Some(format!("passed over {count} outside the table, at {runs}, starting: {first}"))
}
