//! Writes a table whose rows are still being worked out.

use std::io::{self, Write};

use super::text::{Layout, Style};
use super::{Format, csv, header, json};
use crate::analysis::{Row, Table};

/// Aligned columns are as wide as so many rows need, at most. A later row may push them wider.
const MOST_HELD: usize = 512;

/// CSV and JSON are the same bytes as those of the whole table.
pub(crate) struct RowStream {
    names: Vec<String>,
    form: Form,
}

enum Form {
    Csv {
        has_header: bool,
    },
    Json(json::RowList),
    /// With the first rows, until they have been measured and written.
    Aligned {
        layout: Layout,
        held: Option<Vec<Row>>,
    },
}

impl RowStream {
    /// For tables with the columns of this one.
    pub fn new(table: &Table, format: Format) -> Self {
        let aligned = |style| Form::Aligned {
            layout: Layout::new(&table.columns, style),
            held: Some(Vec::new()),
        };
        let form = match format {
            Format::Csv => Form::Csv { has_header: false },
            Format::Json => Form::Json(json::RowList::default()),
            Format::Table => aligned(Style::Terminal),
            Format::Md => aligned(Style::Markdown),
        };
        Self { names: table.columns.clone(), form }
    }

    /// Writes more rows. Those that are to be aligned may be held back, if they `can_wait`.
    pub fn write(&mut self, rows: Vec<Row>, can_wait: bool, out: &mut dyn Write) -> io::Result<()> {
        match &mut self.form {
            Form::Csv { has_header } => {
                let header = (!std::mem::replace(has_header, true)).then(|| header(&self.names));
                out.write_all(&csv::encode(header.into_iter().chain(rows).collect())?)
            }
            Form::Json(list) => list.write(&json::encode(&self.names, rows)?, out),
            Form::Aligned { layout, held } => {
                let (mut rows, mut text) = (rows, String::new());
                if let Some(first) = held {
                    first.append(&mut rows);
                    if can_wait && first.len() < MOST_HELD {
                        return Ok(());
                    }
                    rows = held.take().unwrap_or_default();
                    layout.make_room_for(rows[..rows.len().min(MOST_HELD)].to_vec());
                    text = layout.heading(&self.names);
                }
                for row in rows {
                    layout.make_room_for(vec![row.clone()]);
                    text += &layout.line(row);
                }
                out.write_all(text.as_bytes())
            }
        }?;
        out.flush()
    }

    pub fn close(mut self, out: &mut dyn Write) -> io::Result<()> {
        self.write(Vec::new(), false, out)?;
        if let Form::Json(list) = &self.form { list.close(out) } else { Ok(()) }
    }
}
