//! Results as JSON, indented, with a line for each row of a long table.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Serializer;
use serde_json::ser::Formatter;

use super::for_each_batch;
use crate::analysis::{NamedRow, Row, Table};
use crate::base::Context;

/// The field of a result that may have millions of rows.
const LONG_TABLE: &str = "differences";

pub(in crate::report) fn write(result: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    result.serialize(&mut Serializer::with_formatter(&mut *out, Indenter::default()))?;
    writeln!(out)
}

/// Gives the same bytes as [`write`], but works on all threads.
pub(in crate::report) fn write_table(
    table: &Table,
    out: &mut dyn Write,
    context: &Context,
) -> io::Result<()> {
    let mut list = RowList::default();
    let encode = |rows| encode(&table.columns, rows);
    for_each_batch(table, context, encode, |bytes| list.write(&bytes?, out))?;
    list.close(out)
}

/// Each row comes after a comma.
pub(super) fn encode(columns: &[String], rows: Vec<Row>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for row in rows {
        bytes.extend(b",\n  ");
        let layout = Indenter { in_rows: true, ..Indenter::default() };
        NamedRow(columns, row).serialize(&mut Serializer::with_formatter(&mut bytes, layout))?;
    }
    Ok(bytes)
}

/// Puts the brackets around encoded rows.
#[derive(Default)]
pub(super) struct RowList {
    is_open: bool,
}

impl RowList {
    pub fn write(&mut self, rows: &[u8], out: &mut dyn Write) -> io::Result<()> {
        let Some(after_the_comma) = rows.get(1..) else { return Ok(()) };
        out.write_all(if std::mem::replace(&mut self.is_open, true) { b"," } else { b"[" })?;
        out.write_all(after_the_comma)
    }

    pub fn close(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(if self.is_open { b"\n]\n" } else { b"[]\n" })
    }
}

/// Indents by two spaces. A list of rows starts again at the margin, and each row is one line.
#[derive(Default)]
struct Indenter {
    depth: usize,
    /// Whether the list or object that is about to close has anything in it.
    is_filled: bool,
    follows_long_key: bool,
    in_rows: bool,
}

impl Indenter {
    fn open<W: ?Sized + Write>(&mut self, out: &mut W, bracket: &[u8]) -> io::Result<()> {
        (self.depth, self.is_filled) = (self.depth + 1, false);
        out.write_all(bracket)
    }

    fn close<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        bracket: &[u8],
        indent: Option<usize>,
    ) -> io::Result<()> {
        if let Some(indent) = indent.filter(|_| self.is_filled) {
            new_line(out, true, indent)?;
        }
        (self.depth, self.is_filled) = (self.depth - 1, true);
        out.write_all(bracket)
    }
}

fn new_line<W: ?Sized + Write>(out: &mut W, is_first: bool, indent: usize) -> io::Result<()> {
    write!(out, "{}\n{:2$}", if is_first { "" } else { "," }, "", 2 * indent)
}

impl Formatter for Indenter {
    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.in_rows = self.depth == 0 || self.depth == 1 && self.follows_long_key;
        self.open(out, b"[")
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.is_filled = true;
        new_line(out, first, if self.in_rows { 1 } else { self.depth })
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        let indent = if std::mem::take(&mut self.in_rows) { 0 } else { self.depth - 1 };
        self.close(out, b"]", Some(indent))
    }

    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"{")
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.is_filled = true;
        if self.in_rows {
            out.write_all(if first { b"" } else { b", " })
        } else {
            new_line(out, first, self.depth)
        }
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    fn end_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"}", (!self.in_rows).then_some(self.depth - 1))
    }

    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        self.follows_long_key = text == LONG_TABLE;
        out.write_all(text.as_bytes())
    }
}
