//! The report on an exported game.

use std::io::{self, Write};

use super::format::{Format, json};
use super::{Answer, Block, Document};
use crate::analysis::{Finding, Table};
use crate::base::Context;
use crate::base::words::{counted, percent, rounded};
use crate::questions::{Export, Measure};

pub(super) const TABLES: [&str; 3] = ["values", "decisions", "banks"];
pub(super) const COMPACT: &str = "game.json";

impl Answer for Export {
    fn blocks(&self, _: &Context) -> Vec<Block<'_>> {
        let start = match self.measure {
            Measure::WinChance => format!(
                "The first player wins {} of games with the best play.",
                percent(self.value)
            ),
            _ => format!("The best play scores {} on average.", rounded(self.value)),
        };
        let compact = if self.has_turn {
            "those values and the turn, from which a short reader finds every best action"
        } else {
            "those values alone, as a turn under these rules needs the library"
        };
        let lines = [
            Some(format!(
                "values.csv     the value of {} at the start of a turn",
                counted(self.states, "state")
            )),
            Some(format!("{COMPACT}      {compact}")),
            self.has_banks.then(|| {
                "banks.csv      the totals at which to bank in each of those states".into()
            }),
            Some(format!(
                "decisions.csv  the best action in {} of sample games",
                counted(self.decisions, "decision")
            )),
        ];
        vec![Block::Text(Finding::with_lines(
            format!("{start} The export has these files:"),
            lines.into_iter().flatten().collect(),
        ))]
    }

    fn csv(&self) -> Table<'_> {
        self.tables[0].clone()
    }

    fn write_json(&self, out: &mut dyn Write, _: &Context) -> io::Result<()> {
        json::write(self, out)
    }

    fn documents(&self, _: &Context) -> Vec<Document<'_>> {
        let tables = self.tables.iter().map(|table| Document::table(table.clone(), Format::Csv));
        tables
            .chain([Document::new(COMPACT, |out, _| writeln!(out, "{}", self.compact.0))])
            .collect()
    }
}
