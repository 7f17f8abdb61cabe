//! What a command says: sentences and tables for people, and the same facts for programs.

use std::io::{self, Write};

use itertools::Itertools;
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use super::format::text::escape_markdown;
use super::{Format, Table};

/// Fixed, so that output is the same bytes on every terminal.
const LINE_WIDTH: usize = 100;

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

/// Breaks lines between words, but never between two numbers, which are probably dice.
fn wrapped(text: &str) -> String {
    let is_die = |word: &str| word.trim_end_matches([':', ',', '.']).parse::<u8>().is_ok();
    let words = text.split(' ').collect_vec();
    let mut lines = vec![String::new()];
    for unit in words.chunk_by(|a, b| is_die(a) && is_die(b)).map(|unit| unit.join(" ")) {
        match lines.last_mut() {
            Some(line) if line.is_empty() => *line = unit,
            Some(line) if line.width() + 1 + unit.width() <= LINE_WIDTH => {
                *line += &format!(" {unit}")
            }
            _ => lines.push(unit),
        }
    }
    lines.join("\n")
}
