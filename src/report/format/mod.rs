//! The formats that a table is written in.

pub(crate) mod csv;
pub(super) mod html;
pub(super) mod json;
#[cfg(feature = "files")]
pub(super) mod stream;
pub(super) mod text;

use std::io::{self, Write};

use rayon::prelude::*;

use crate::analysis::{Row, Table};
use crate::base::Context;

/// How a result is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// Aligned for the terminal, with decimals rounded
    Table,
    /// Comma-separated, at full precision
    Csv,
    /// JSON, at full precision
    Json,
    /// Markdown, with decimals rounded
    Md,
}

impl Format {
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Table => "txt",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Md => "md",
        }
    }

    pub(crate) fn write(
        self,
        table: &Table,
        out: &mut dyn Write,
        context: &Context,
    ) -> io::Result<()> {
        match self {
            Self::Table => text::write(table, text::Style::Terminal, out, context),
            Self::Csv => csv::write(table.for_csv.as_deref().unwrap_or(table), out, context),
            Self::Json => json::write_table(table, out, context),
            Self::Md => text::write(table, text::Style::Markdown, out, context),
        }
    }
}

fn header(names: &[String]) -> Row {
    names.iter().map(|name| name.as_str().into()).collect()
}

/// Maps the batches of a table on all threads, a few at a time, and hands the results on in order.
fn for_each_batch<T: Send>(
    table: &Table,
    context: &Context,
    map: impl Fn(Vec<Row>) -> T + Sync,
    mut take: impl FnMut(T) -> io::Result<()>,
) -> io::Result<()> {
    if table.batches == 1 {
        return take(map((table.batch)(0)));
    }
    context.begin(&format!("Writing {}", table.name), table.batches as u64);
    let at_once = 4 * rayon::current_num_threads().min(16);
    for first in (0..table.batches).step_by(at_once) {
        context.check().map_err(io::Error::other)?;
        let batches = (first..table.batches.min(first + at_once)).into_par_iter();
        let mapped: Vec<T> = batches.map(|batch| map((table.batch)(batch))).collect();
        context.advance(mapped.len() as u64);
        mapped.into_iter().try_for_each(&mut take)?;
    }
    Ok(())
}
