//! What a result shows, in plain sentences.

use std::fmt;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use crate::base::words::wrapped;
use crate::score::Partition;

/// A paragraph on a result. It displays as one line of text, and is serialized as that line without
/// any hint on what to ask next.
#[derive(Clone, Debug)]
pub struct Finding {
    pub(crate) sentences: String,
    /// Names an option in the terms of one front end, and so is left out of the JSON.
    pub(crate) hint: Option<String>,
    pub(crate) details: Details,
}

/// What is set off beneath the sentences.
#[derive(Clone, Debug)]
pub(crate) enum Details {
    Lines(Vec<String>),
    /// The partition that each of some scorers takes from one roll.
    Partitions(Vec<(&'static str, Partition)>),
}

impl Finding {
    pub(crate) fn new(sentences: String) -> Self {
        Self::with_lines(sentences, Vec::new())
    }

    pub(crate) fn with_lines(sentences: String, lines: Vec<String>) -> Self {
        Self::with_details(sentences, Details::Lines(lines))
    }

    pub(crate) fn with_details(sentences: String, details: Details) -> Self {
        Self { sentences, hint: None, details }
    }

    pub(crate) fn with_hint(self, hint: String) -> Self {
        Self { hint: Some(hint), ..self }
    }

    /// The sentences, and then any hint.
    pub(crate) fn paragraph(&self) -> String {
        [&self.sentences].into_iter().chain(&self.hint).join(" ")
    }

    /// For a terminal: the sentences wrapped, and the details indented beneath them.
    pub(crate) fn wrapped(&self) -> String {
        [wrapped(&self.paragraph())].into_iter().chain(self.lines()).join("\n  ")
    }

    fn on_one_line(&self, opening: &str) -> String {
        [opening].into_iter().chain(self.lines().join("; ").split_whitespace()).join(" ")
    }

    /// For a page, on which spaces make no columns: `1 die  300` becomes `1 die: 300`.
    #[cfg(feature = "report")]
    pub(crate) fn lines_in_prose(&self) -> Vec<String> {
        let in_prose = |line: &String| match line.split_once("  ") {
            Some((name, cells)) => {
                let mut cells = cells.split("  ").map(str::trim).filter(|cell| !cell.is_empty());
                format!("{}: {}", name.trim_end_matches(':'), cells.join(", "))
            }
            None => line.clone(),
        };
        self.lines().iter().map(in_prose).collect()
    }

    pub(crate) fn lines(&self) -> Vec<String> {
        match &self.details {
            Details::Lines(lines) => lines.clone(),
            Details::Partitions(taken) => {
                let width = taken.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
                taken
                    .iter()
                    .map(|(name, partition)| format!("{name:width$}  {}", with_total(partition)))
                    .collect()
            }
        }
    }
}

/// A partition, with its total where that is not plain to see.
fn with_total(partition: &Partition) -> String {
    match partition.combinations().len() {
        0 | 1 => partition.to_string(),
        _ => format!("{partition} = {}", partition.points()),
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.on_one_line(&self.paragraph()).fmt(f)
    }
}

impl Serialize for Finding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.on_one_line(&self.sentences))
    }
}

crate::base::schema_as!(Finding, String);
