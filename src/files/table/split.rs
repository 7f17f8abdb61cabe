//! Finds the tables among a sheet's rows. A row with figures under a header is data or is refused,
//! unless its format or the user says that it is none.

use itertools::Itertools;

use super::layout::{Layout, READ, SKIP};
use super::row::{Row, RowMark, Sheet, UNCOMPUTED, in_row};
use super::{DataTable, Reader, Role};
use crate::base::words::{counted, plain, shortened};
use crate::base::{Error, Result, message};
use crate::dice::parse_face;
use crate::files::number::is_number;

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
        // Whether the rows are those of a table that the user has turned down for another.
        let (unaided, mut is_unchosen) = (Reader { layout: &Layout::default(), ..*self }, false);
        for (place, row) in sheet.rows.iter().enumerate() {
            if self.layout.picks(SKIP, sheet, row)? || row.mark == RowMark::Prose {
                outside.push(row);
                continue;
            }
            if let Some(needed) = has_header.then(|| self.header_columns(row)).flatten() {
                let last = tables.last().and_then(|table| table.header);
                if last.is_none_or(|last| !last.cells().eq(row.cells())) {
                    tables.push(DataTable::new(self, sheet, Some(row)));
                }
                (open, is_unchosen) = (Some(needed), false);
                continue;
            }
            // Only the format can show that a table of something else begins.
            let is_begun = has_header || tables.iter().any(|table| !table.rows.is_empty());
            let is_other = has_header
                && !self.layout.words.values().all(Vec::is_empty)
                && unaided.header_columns(row).is_some();
            is_unchosen = is_other || is_unchosen && row.mark != RowMark::Header;
            let goes_on = |needed: &[usize]| {
                let fits = || needed.iter().all(|column| (self.is_figure)(row.cell(*column)));
                sheet.delimiter != 0 && !needed.is_empty() && fits()
            };
            open.take_if(|needed| {
                is_other || row.mark == RowMark::Header && is_begun && !goes_on(needed)
            });
            let Some((needed, table)) = open.as_ref().zip(tables.last_mut()) else {
                (!is_unchosen).then(|| self.check_outside(sheet, row)).transpose()?;
                outside.push(row);
                continue;
            };
            let is_data =
                row.number > 0 && (table.is_keyed() || self.is_data(sheet, place, needed));
            match row.mark {
                RowMark::Doubtful(doubt) if is_data || doubt == "multiline" => {
                    if !self.layout.picks(READ, sheet, row)? {
                        return Err(sheet.unsettled(row, &format!("it is {}", in_words(doubt))));
                    }
                    table.rows.push(row);
                }
                _ if is_data => table.rows.push(row),
                RowMark::Plain if is_begun && (self.is_record)(&row.by_words()) => {
                    let error = Error::input(
                        "it seems to hold data, but does not part into the table's columns",
                    );
                    let advice =
                        message!["mend it, or pass it over with ", sheet.option_for(SKIP, row)];
                    return Err(in_row(row.number)(error.help(advice)));
                }
                _ => {
                    table.title = if table.rows.is_empty() { Some(row) } else { table.title };
                    outside.push(row);
                }
            }
        }
        tables
            .retain(|table| table.rows.iter().any(|row| table.is_keyed() || self.has_figure(row)));
        Ok((tables, passed_over(outside).into_iter().collect()))
    }

    fn has_figure(&self, row: &Row) -> bool {
        row.mark != RowMark::Prose
            && row.cells().any(|cell| cell == UNCOMPUTED || (self.is_figure)(cell))
    }

    /// Whether the row at a place is meant as one of a table that needs those columns.
    fn is_data(&self, sheet: &Sheet, place: usize, needed: &[usize]) -> bool {
        let (row, mut beside) =
            (&sheet.rows[place], sheet.rows[place.saturating_sub(1)..].iter().take(3));
        let Some(last) = needed.iter().max() else { return self.has_figure(row) || row.len() == 0 };
        match row.filled().count() {
            0 => true,
            // A number alone, to the right of the table, is a remark.
            1 => self.has_figure(row) && !(row.len() > last + 1 && row.cells().any(is_number)),
            // Words that fill a table's columns beside its data are a bad row, or another header.
            _ => {
                self.has_figure(row)
                    || row.mark == RowMark::Plain
                        && needed.iter().all(|column| row.has(*column))
                        && beside.any(|other| {
                            other.number.abs_diff(row.number) == 1 && self.has_figure(other)
                        })
            }
        }
    }

    /// Refuses data that has no header.
    fn check_outside(&self, sheet: &Sheet, row: &Row) -> Result<()> {
        let is_shown = matches!(row.mark, RowMark::Plain | RowMark::Header) && row.number > 0;
        if row.mark == RowMark::Doubtful("multiline") || is_shown && (self.is_record)(row) {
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
        let is_a_face = |cell: &str| {
            if self.faces.are_numbered() {
                plain(cell) == "1"
            } else {
                parse_face(cell, self.faces).is_ok()
            }
        };
        let is_data = || numbers().count() > 1 && !numbers().any(is_a_face);
        let is_marked = row.mark == RowMark::Header;
        (is_marked || row.mark != RowMark::Prose && row.has_letters() && !is_data())
            .then_some(())?;
        let nowhere = Sheet::default();
        let table = DataTable::new(self, &nowhere, Some(row));
        let first_of = |roles: &&[&Role]| {
            roles.iter().find_map(|role| table.candidates(role).into_iter().next())
        };
        let columns = self.needed.iter().map(first_of).collect::<Option<Vec<_>>>()?.concat();
        // Figures are data, unless they number the faces beside a heading in words.
        let mut named = self.roles().flat_map(|role| table.named_columns(role)).collect_vec();
        let has_words = is_marked || named.iter().any(|column| !is_number(row.cell(*column)));
        named.retain(|_| has_words);
        let strays = row.cells().positions(self.is_figure).filter(|column| !named.contains(column));
        let allowed = usize::from(columns.iter().all(|column| named.contains(column)));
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
    let ends =
        |run: &[&Row]| [0, run.len() - 1].map(|index| run[index].number).iter().dedup().join("-");
    let runs = rows.chunk_by(|a, b| b.number <= a.number + 2).map(ends).join(", ");
    let (count, runs) = (counted(rows.len(), "row"), shortened(&runs, 100));
    Some(format!("passed over {count} outside the table, at {runs}, starting: {first}"))
}
