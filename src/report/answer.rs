//! What a command says: sentences and tables for people, and the same facts for programs.

use std::io::{self, Write};

use itertools::Itertools;
use serde_json::Value;

use super::format::text::escape_markdown;
use super::{Format, Table};
use crate::words::wrapped;

pub(crate) enum Block<'a> {
    Sentences(String),
    /// Sentences, and short lines set off beneath them.
    Listing(String, Vec<String>),
    Table(Table<'a>),
}

pub(crate) struct Answer<'a> {
    pub blocks: Vec<Block<'a>>,
    pub csv: Table<'a>,
    pub json: Value,
}

impl Answer<'_> {
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Csv => format.write(&self.csv, out),
            Format::Json => writeln!(out, "{:#}", self.json),
            Format::Table | Format::Md => {
                self.blocks.iter().enumerate().try_for_each(|(place, block)| {
                    out.write_all(if place == 0 { b"" } else { b"\n" })?;
                    block.write(format, out)
                })
            }
        }
    }
}

impl Block<'_> {
    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        let (sentences, lines) = match self {
            Self::Table(table) => return format.write(table, out),
            Self::Sentences(sentences) => (sentences, &[][..]),
            Self::Listing(sentences, lines) => (sentences, &lines[..]),
        };
        if format == Format::Md {
            let items = lines.iter().map(|line| format!("\n- {}", escape_markdown(line))).join("");
            let gap = if lines.is_empty() { "" } else { "\n" };
            return writeln!(out, "{}{gap}{items}", escape_markdown(sentences));
        }
        writeln!(out, "{}", wrapped(sentences))?;
        lines.iter().try_for_each(|line| writeln!(out, "  {line}"))
    }

    /// The words of a block that has any, on one line.
    pub fn words(&self) -> Option<String> {
        match self {
            Self::Table(_) => None,
            Self::Sentences(sentences) => Some(sentences.clone()),
            Self::Listing(sentences, lines) => {
                Some(format!("{sentences} {}", lines.join("; ").split_whitespace().join(" ")))
            }
        }
    }
}
