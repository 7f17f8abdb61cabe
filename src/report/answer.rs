//! What a result says: sentences and tables for people, and the same facts for programs.

use std::io::{self, Write};

use itertools::Itertools;

use super::format::text::escape_markdown;
use super::{Document, Format};
use crate::context::Context;
use crate::finding::Finding;
use crate::table::Table;

/// How one type of result is reported.
pub(crate) trait Answer: Sync {
    /// For a terminal, and for Markdown.
    fn blocks(&self, context: &Context) -> Vec<Block<'_>>;

    fn csv(&self) -> Table<'_>;

    /// Writes the result as it is serialized.
    fn write_json(&self, out: &mut dyn Write, context: &Context) -> io::Result<()>;

    /// What a reader of the CSV or the JSON should know as well.
    fn caveat(&self, _: &Context) -> Option<String> {
        None
    }

    /// Fails if rows that are read as they are written were lost.
    fn check_reads(&self) -> crate::error::Result<()> {
        Ok(())
    }

    /// Any page comes last, so that all that it links to is there before it.
    fn documents(&self, _: &Context) -> Vec<Document<'_>> {
        vec![Document::table(self.csv(), Format::Csv)]
    }
}

pub(crate) enum Block<'a> {
    Text(Finding),
    Table(Table<'a>),
}

impl Block<'_> {
    pub fn sentences(sentences: String) -> Self {
        Self::Text(Finding::new(sentences))
    }

    pub fn findings(findings: &[Finding]) -> Vec<Self> {
        findings.iter().cloned().map(Self::Text).collect()
    }

    pub(super) fn write(
        &self,
        format: Format,
        out: &mut dyn Write,
        context: &Context,
    ) -> io::Result<()> {
        match self {
            Self::Table(table) => format.write(table, out, context),
            Self::Text(text) if format == Format::Md => {
                let items =
                    text.lines().iter().map(|it| format!("\n- {}", escape_markdown(it))).join("");
                let gap = if items.is_empty() { "" } else { "\n" };
                writeln!(out, "{}{gap}{items}", escape_markdown(&text.sentences))
            }
            Self::Text(text) => writeln!(out, "{}", text.wrapped()),
        }
    }
}
