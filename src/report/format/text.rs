//! Tables aligned in columns, for the terminal and for Markdown.

use std::io::{self, Write};

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::{for_each_batch, header};
use crate::analysis::{Cell, Row, Table};
use crate::base::Context;
use crate::base::words::percent;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::report) enum Style {
    Terminal,
    Markdown,
}

#[derive(Clone, Copy, Default)]
struct Column {
    width: usize,
    has_numbers: bool,
}

/// How wide each column is, and to which side it is aligned.
pub(super) struct Layout {
    columns: Vec<Column>,
    style: Style,
}

/// Goes over the rows twice, first to measure them, so that none need be kept.
pub(in crate::report) fn write(
    table: &Table,
    style: Style,
    out: &mut dyn Write,
    context: &Context,
) -> io::Result<()> {
    let mut layout = Layout::new(&table.columns, style);
    let worded = |rows| if table.is_in_percent { in_percent(rows) } else { rows };
    for_each_batch(
        table,
        context,
        |rows| measure(worded(rows), style),
        |measured| {
            layout.widen(measured);
            Ok(())
        },
    )?;
    out.write_all(layout.heading(&table.columns).as_bytes())?;
    let lines = |rows| worded(rows).into_iter().map(|row| layout.line(row)).join("");
    for_each_batch(table, context, lines, |text| out.write_all(text.as_bytes()))
}

impl Layout {
    pub fn new(names: &[String], style: Style) -> Self {
        Self { columns: measure(vec![header(names)], style), style }
    }

    #[cfg(feature = "files")]
    pub fn make_room_for(&mut self, rows: Vec<Row>) {
        self.widen(measure(rows, self.style));
    }

    fn widen(&mut self, measured: Vec<Column>) {
        self.columns.iter_mut().zip(measured).for_each(|(column, other)| column.widen(other));
    }

    /// The names, and the rule below them.
    pub fn heading(&self, names: &[String]) -> String {
        let rule = |column: &Column| match (self.style, column.has_numbers) {
            (Style::Markdown, true) => "-".repeat(column.width - 1) + ":",
            _ => "-".repeat(column.width),
        };
        let rule = self.columns.iter().map(|column| Cell::Digits(rule(column))).collect();
        self.line(header(names)) + &self.line(rule)
    }

    pub fn line(&self, row: Row) -> String {
        line(row, &self.columns, self.style)
    }
}

pub(super) fn in_percent(mut rows: Vec<Row>) -> Vec<Row> {
    for cell in rows.iter_mut().flatten() {
        if let Cell::Decimal(chance) = cell {
            *cell = Cell::Digits(percent(*chance));
        }
    }
    rows
}

impl Column {
    fn widen(&mut self, other: Self) {
        self.width = self.width.max(other.width);
        self.has_numbers |= other.has_numbers;
    }
}

fn measure(rows: Vec<Row>, style: Style) -> Vec<Column> {
    let least = Column { width: if style == Style::Markdown { 3 } else { 1 }, has_numbers: false };
    let mut columns = vec![least; rows.first().map_or(0, Vec::len)];
    for row in rows {
        for (column, cell) in columns.iter_mut().zip(row) {
            let has_numbers = matches!(cell, Cell::Whole(_) | Cell::Decimal(_) | Cell::Digits(_));
            column.widen(Column { width: shown(cell, style).width(), has_numbers });
        }
    }
    columns
}

fn line(row: Row, columns: &[Column], style: Style) -> String {
    let mut cells = row.into_iter().zip(columns).map(|(cell, column)| {
        let text = shown(cell, style);
        let gap = " ".repeat(column.width.saturating_sub(text.width()));
        if column.has_numbers { gap + &text } else { text + &gap }
    });
    match style {
        Style::Terminal => format!("{}\n", cells.join("  ").trim_end()),
        Style::Markdown => format!("| {} |\n", cells.join(" | ")),
    }
}

pub(super) fn shown(cell: Cell, style: Style) -> String {
    match cell {
        Cell::Empty => String::new(),
        Cell::Text(text) if style == Style::Markdown => escape_markdown(&text),
        Cell::Text(text) | Cell::Digits(text) => text,
        Cell::Whole(number) => number.to_string(),
        Cell::Decimal(number) if number != 0.0 && number.abs() < 1e-4 => format!("{number:.2e}"),
        // Six decimals of these would be more digits than a float holds.
        Cell::Decimal(number) if number.abs() >= 1e9 => format!("{number:.14e}"),
        Cell::Decimal(number) => format!("{number:.6}"),
        Cell::Exact(exact) => exact.to_string(),
        Cell::Flag(flag) => if flag { "yes" } else { "no" }.into(),
    }
}

/// Escapes what Markdown would read as markup, and leaves `mean_num` and `[1 1 5]` readable.
pub(in crate::report) fn escape_markdown(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let padded = [' '].into_iter().chain(text.chars()).chain([' ']);
    for (before, c, after) in padded.tuple_windows() {
        let is_markup = match c {
            '_' => !(before.is_alphanumeric() && after.is_alphanumeric()),
            '(' | ':' => before == ']',
            '#' | '>' => escaped.is_empty(),
            _ => "\\|<&*`~$".contains(c),
        };
        escaped.extend(is_markup.then_some('\\').into_iter().chain([c]));
    }
    escaped
}
