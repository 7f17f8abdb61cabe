//! What a result says: sentences and tables for people, and the same facts for programs.

use std::io::{self, Write};

use itertools::Itertools;
use maud::Markup;

use super::format::html;
use super::format::text::escape_markdown;
use super::page::{Section, words};
use super::{Document, Format};
use crate::analysis::{Finding, Table};
use crate::base::Context;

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
    fn check_reads(&self) -> crate::base::Result<()> {
        Ok(())
    }

    /// For showing inside another page.
    fn sections(&self, context: &Context) -> Vec<Section> {
        vec![Section::new("Findings").with(self.blocks(context).into_iter().map(Block::html))]
    }

    /// Any page comes last, so that all that it links to is there before it.
    fn documents(&self, _: &Context) -> Vec<Document<'_>> {
        vec![Document::table(self.csv(), Format::Csv)]
    }
}

pub(crate) enum Block<'a> {
    Heading(&'static str),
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

    pub fn html(self) -> Markup {
        match self {
            Self::Heading(title) => maud::html! { h3 { (title) } },
            Self::Table(table) => html::table(&table),
            // Dice need a style sheet, so partitions are written out.
            Self::Text(text) => words(Finding::with_lines(text.paragraph(), text.lines())),
        }
    }

    /// The paragraphs among some blocks.
    pub fn paragraphs(blocks: Vec<Self>) -> impl Iterator<Item = Markup> {
        blocks.into_iter().filter(|block| matches!(block, Self::Text(_))).map(Self::html)
    }

    pub(super) fn write(
        &self,
        format: Format,
        out: &mut dyn Write,
        context: &Context,
    ) -> io::Result<()> {
        match self {
            Self::Table(table) => format.write(table, out, context),
            Self::Heading(title) if format == Format::Md => writeln!(out, "## {title}"),
            Self::Heading(title) => writeln!(out, "{title}\n{}", "=".repeat(title.len())),
            Self::Text(text) if format == Format::Md => {
                let items = text
                    .lines()
                    .iter()
                    .map(|line| format!("\n- {}", escape_markdown(line)))
                    .join("");
                let gap = if items.is_empty() { "" } else { "\n" };
                writeln!(out, "{}{gap}{items}", escape_markdown(&text.paragraph()))
            }
            Self::Text(text) => writeln!(out, "{}", text.wrapped()),
        }
    }
}
