//! What a command says: sentences and tables for people, and the same facts for programs.

use std::io::{self, Write};

use itertools::Itertools;
use serde_json::Value;

use super::format::text::escape_markdown;
use super::{Format, Table};
use crate::score::Partition;
use crate::words::wrapped;

pub(crate) enum Block<'a> {
    Sentences(String),
    /// Sentences, and short lines set off beneath them.
    Listing(String, Vec<String>),
    /// Sentences, and the partition that each of some scorers takes from one roll.
    Scorings(String, Vec<(&'static str, Partition)>),
    Table(Table<'a>),
}

pub(crate) struct Answer<'a> {
    pub blocks: Vec<Block<'a>>,
    pub csv: Table<'a>,
    pub json: Json<'a>,
}

pub(crate) enum Json<'a> {
    Whole(Value),
    /// The rows of the CSV.
    Rows,
    /// An object with some fields, and under one more key rows that may be too many to hold.
    Ending(Value, &'static str, Table<'a>),
}

impl Answer<'_> {
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Csv => format.write(&self.csv, out),
            Format::Json => match &self.json {
                Json::Whole(value) => writeln!(out, "{value:#}"),
                Json::Rows => format.write(&self.csv, out),
                Json::Ending(fields, key, rows) => {
                    let fields = format!("{fields:#}");
                    write!(
                        out,
                        "{},\n  \"{key}\": ",
                        fields.strip_suffix("\n}").unwrap_or(&fields)
                    )?;
                    format.write(rows, out)?;
                    writeln!(out, "}}")
                }
            },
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
    fn text(&self) -> Option<(&str, Vec<String>)> {
        match self {
            Self::Table(_) => None,
            Self::Sentences(sentences) => Some((sentences, Vec::new())),
            Self::Listing(sentences, lines) => Some((sentences, lines.clone())),
            Self::Scorings(sentences, scorings) => {
                let width = scorings.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
                let line = |(name, it): &(&str, _)| format!("{name:width$}  {}", with_total(it));
                Some((sentences, scorings.iter().map(line).collect()))
            }
        }
    }

    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        if let Self::Table(table) = self {
            return format.write(table, out);
        }
        let (sentences, lines) = self.text().unwrap_or_default();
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
        let (sentences, lines) = self.text()?;
        Some([sentences].into_iter().chain(lines.join("; ").split_whitespace()).join(" "))
    }
}

/// A partition, with its total where that is not plain to see.
fn with_total(partition: &Partition) -> String {
    match partition.combinations().len() {
        0 | 1 => partition.to_string(),
        _ => format!("{partition} = {}", partition.points()),
    }
}
