//! The report on a sweep, written as its variants finish.

use std::io::{self, Write};

use super::{closing_words, for_people};
use crate::analysis::Table;
use crate::balance::Variant;
use crate::balance::sweep::SweepGrid;
use crate::base::Context;
use crate::report::Format;
use crate::report::format::stream::RowStream;

pub(crate) struct VariantStream<'a> {
    grid: &'a SweepGrid,
    format: Format,
    rows: RowStream,
}

impl<'a> VariantStream<'a> {
    pub fn new(grid: &'a SweepGrid, format: Format) -> Self {
        Self { grid, format, rows: RowStream::new(&table(grid, format, &[]), format) }
    }

    /// As [`RowStream::write`].
    pub fn write(
        &mut self,
        variants: &[Variant],
        can_wait: bool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        self.rows.write(table(self.grid, self.format, variants).rows().collect(), can_wait, out)
    }

    pub fn close(self, out: &mut dyn Write, context: &Context) -> io::Result<()> {
        self.rows.close(out)?;
        let words = closing_words(self.grid).filter(|_| is_for_people(self.format));
        words.map_or(Ok(()), |words| {
            writeln!(out).and_then(|()| words.write(self.format, out, context))
        })
    }
}

fn table(grid: &SweepGrid, format: Format, variants: &[Variant]) -> Table<'static> {
    let rows = variants.iter().map(|variant| variant.row(&grid.figures));
    let table = Table::new("sweep", &grid.columns().join(","), rows);
    if is_for_people(format) { for_people(grid, &table) } else { table }
}

fn is_for_people(format: Format) -> bool {
    matches!(format, Format::Table | Format::Md)
}
