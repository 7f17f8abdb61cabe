//! The formats that a table is written in.

mod csv;
mod json;
pub(super) mod text;

use std::io::{self, Write};

pub(crate) use self::csv::encode as encode_csv;
use super::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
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
    pub fn extension(self) -> &'static str {
        match self {
            Self::Table => "txt",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Md => "md",
        }
    }

    pub fn write(self, table: &Table, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Table => text::write(table, text::Style::Terminal, out),
            Self::Csv => csv::write(table, out),
            Self::Json => json::write(table, out),
            Self::Md => text::write(table, text::Style::Markdown, out),
        }
    }
}
