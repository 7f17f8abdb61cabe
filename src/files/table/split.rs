//! Finds the tables among a sheet's rows, and what is prose, a total or a table of something else.

use itertools::Itertools;

use super::row::{Row, Sheet};
use super::{DataTable, Reader};
use crate::dice::parse_face;
use crate::files::number::is_number;
use crate::words::{counted, plain, shortened};

/// What a spreadsheet calls the row that sums up the others.
const TOTAL: &str = "total totals grandtotal subtotal sum summe gesamt somme celkem итого";

/// The tables that have data, and the rows outside them.
type Parts<'a> = (Vec<DataTable<'a>>, Vec<&'a Row>);

impl<'a> Reader<'a> {
    /// With no headers, there is one table.
    pub(super) fn split(&'a self, sheet: &'a Sheet, headers: bool) -> Parts<'a> {
        let new = |header| DataTable::new(self, sheet.delimiter, header);
        let mut tables = Vec::from_iter((!headers).then(|| new(None)));
        // While a table is open, the columns in which a figure shows a row to be data.
        let mut open = (!headers).then(|| (0..sheet.widest).collect_vec());
        let (mut outside, mut table_end, mut other_header) = (Vec::new(), None, None);
        for row in &sheet.rows {
            if headers && let Some(columns) = self.header_columns(row) {
                match tables.last().and_then(|table| table.header) {
                    Some(last) if last.cells().eq(row.cells()) => outside.push(row),
                    _ => tables.push(new(Some(row))),
                }
                (open, table_end, other_header) = (Some(columns), Some(row.number), None);
                continue;
            }
            let (Some(columns), Some(table)) = (&open, tables.last_mut()) else {
                outside.push(row);
                continue;
            };
            let follows = |above: Option<usize>| above.is_some_and(|it| it + 1 == row.number);
            let is_remark = ["# ", "#|", "//"].iter().any(|mark| row.cell(0).starts_with(mark));
            let is_wide = table_end.is_some() && row.filled().nth(1).is_some();
            let is_data = (row.len() == 0 || table.is_keyed())
                || follows(table_end) && !is_remark && (is_wide || (self.is_figure)(row.cell(0)))
                || row.number > 0 && columns.iter().any(|it| (self.is_figure)(row.cell(*it)));
            if row.is_header && table_end.is_some() || is_data && follows(other_header) {
                open = None;
                outside.push(row);
            } else if !is_data {
                let is_sentence = row.filled().last().is_some_and(|it| it.ends_with(['.', ':']));
                other_header = (is_wide && !is_sentence && !is_remark).then_some(row.number);
                table.title = if table_end.is_none() { Some(row) } else { table.title };
                outside.push(row);
            } else if self.is_total(table, row) {
                table.notes.push(format!("passed over row {}, a total", row.number));
            } else {
                table.rows.push(row);
                table_end = Some(row.number);
            }
        }
        let has_data = |it: &DataTable| it.rows.iter().any(|row| row.cells().any(self.is_figure));
        let is_empty = |it: &mut DataTable| it.rows.is_empty() || !it.is_keyed() && !has_data(it);
        let empty = tables.extract_if(.., is_empty);
        outside.extend(empty.flat_map(|table| table.header.into_iter().chain(table.rows)));
        (tables, outside)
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
        (row.is_header || row.has_letters() && !is_data()).then_some(())?;
        let (table, roles) = (DataTable::new(self, 0, Some(row)), self.layout.columns.iter());
        let needed = roles.clone().filter(|it| it.0.is_needed).map(|it| table.candidates(it.0));
        let columns = needed.map(|it| it.into_iter().next()).collect::<Option<Vec<_>>>()?.concat();
        // Figures are data, unless they number the faces beside a heading in words.
        let mut named = roles.flat_map(|it| table.named_columns(it.0)).collect_vec();
        let has_words = row.is_header || named.iter().any(|it| !is_number(row.cell(*it)));
        named.retain(|_| has_words);
        let strays = row.cells().positions(self.is_figure).filter(|it| !named.contains(it));
        let allowed = usize::from(columns.iter().all(|it| named.contains(it)));
        (row.number == 0 || strays.count() <= allowed).then_some(columns)
    }

    /// A row that has dice is no total, though its test may be labelled `sum`.
    fn is_total(&self, table: &DataTable, row: &Row) -> bool {
        let subject = self.layout.columns[0].0;
        let has_subject = || match table.candidates(subject).concat() {
            none if none.is_empty() => row.cells().filter(|it| (self.is_figure)(it)).count() > 1,
            columns => columns.iter().any(|column| (self.is_figure)(row.cell(*column))),
        };
        let mut labels = row.cells().filter(|it| it.len() < 14 && !is_number(it)).map(plain);
        labels.any(|it| TOTAL.split(' ').contains(&&*it)) && !(subject.is_needed && has_subject())
    }
}

/// One note, which gives each run of rows and quotes the first.
pub(super) fn passed_over(mut rows: Vec<&Row>) -> Option<String> {
    rows.retain(|row| row.number > 0);
    rows.sort_by_key(|row| row.number);
    let first = shortened(&rows.first()?.filled().join(", "), 60);
    let ends = |run: &[&Row]| [0, run.len() - 1].map(|it| run[it].number).iter().dedup().join("-");
    let runs = rows.chunk_by(|a, b| b.number <= a.number + 2).map(ends).join(", ");
    let (count, runs) = (counted(rows.len(), "row"), shortened(&runs, 100));
    Some(format!("passed over {count} outside the table, at {runs}, starting: {first}"))
}
