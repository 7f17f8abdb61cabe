//! Results as people and programs read them: sentences, tables in four formats, charts and pages.

mod advice;
mod analysis;
mod answer;
pub(crate) mod balance;
mod card;
mod chart;
mod check;
pub(crate) mod document;
mod export;
pub(crate) mod format;
mod grade;
mod page;
mod plain_words;
mod question;
mod race;
mod roll;
mod rules;
mod simulation;
mod story;
mod tables;
mod throw;
mod triggers;
mod turn;

use std::fmt;
use std::io::{self, Write};

pub(crate) use answer::Answer;
use answer::Block;
pub use document::Document;
pub use format::Format;
pub use question::Question;

use crate::base::Context;
use crate::questions::GameResult;

/// The result of any question, as the command prints and saves it.
///
/// ```
/// use hotdice::{Context, Format, Report, Rules, TurnOptions};
///
/// let context = Context::default();
/// let turn = hotdice::turn(&Rules::preset("pig")?, &TurnOptions::default(), &context)?;
/// let mut text = Vec::new();
/// Report::from(&turn).write(Format::Table, &mut text, &context)?;
/// assert!(text.starts_with(b"The best turn of Pig scores 8.14 points"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Report<'a>(pub(crate) &'a dyn Answer);

impl<'a> Report<'a> {
    /// Writes the answer. What CSV and JSON have no sentence for goes to the context as a note.
    ///
    /// A failure that is not one of `out` holds an [`Error`](crate::Error).
    pub fn write(self, format: Format, out: &mut dyn Write, context: &Context) -> io::Result<()> {
        if let (Format::Csv | Format::Json, Some(caveat)) = (format, self.0.caveat(context)) {
            context.note(caveat);
        }
        match format {
            Format::Csv => format.write(&self.0.csv(), out, context),
            Format::Json => self.0.write_json(out, context),
            Format::Table | Format::Md => {
                self.0.blocks(context).iter().enumerate().try_for_each(|(place, block)| {
                    out.write_all(if place == 0 { b"" } else { b"\n" })?;
                    block.write(format, out, context)
                })
            }
        }?;
        self.0.check_reads().map_err(io::Error::other)
    }

    /// What a reader of the CSV or the JSON should know as well, such as what was assumed.
    pub fn caveat(self, context: &Context) -> Option<String> {
        self.0.caveat(context)
    }

    /// What a terminal shows, as HTML that needs no style sheet. Long tables are cut.
    pub fn html(self, context: &Context) -> String {
        self.0.blocks(context).into_iter().map(|block| block.html().0).collect()
    }

    /// The title and the HTML of each section, for showing inside another page.
    ///
    /// They need the style sheet of the report page, and for dice with [pips](crate::Rules::has_pips)
    /// the class `pips` around them. They have no script, and link to [`Self::documents`] by name.
    /// Titles and markup may change.
    pub fn sections(self, context: &Context) -> io::Result<Vec<(&'static str, String)>> {
        /// Few enough for a browser to read at each keystroke.
        const TABLE_BYTES: usize = 120_000;
        self.sections_within(TABLE_BYTES, context)
    }

    /// As [`Self::sections`], but a table is not cut to keep the sections small.
    pub fn long_sections(self, context: &Context) -> io::Result<Vec<(&'static str, String)>> {
        self.sections_within(usize::MAX, context)
    }

    fn sections_within(
        self,
        table_bytes: usize,
        context: &Context,
    ) -> io::Result<Vec<(&'static str, String)>> {
        let sections = page::render(&self.0.sections(context), table_bytes)?;
        Ok(sections.into_iter().map(|(title, parts)| (title, parts.0)).collect())
    }

    /// The tables, the charts and the page, as files that link to each other by name.
    pub fn documents(self, context: &Context) -> Vec<Document<'a>> {
        self.0.documents(context)
    }
}

impl fmt::Debug for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Report").finish_non_exhaustive()
    }
}

impl<'a> From<&'a GameResult> for Report<'a> {
    fn from(result: &'a GameResult) -> Self {
        match result {
            GameResult::Race(race) => Self(race),
            GameResult::Card(card) => Self(&**card),
        }
    }
}

macro_rules! reports_from {
    ($($result:ty),* $(,)?) => {
        $(impl<'a> From<&'a $result> for Report<'a> {
            fn from(result: &'a $result) -> Self {
                Self(result)
            }
        })*
    };
}

reports_from![
    crate::questions::AnalyzeResult,
    crate::balance::BalanceResult,
    crate::balance::CompareResult,
    crate::balance::LoadoutResult,
    crate::balance::ReviewResult,
    crate::balance::ReviewSection,
    crate::balance::SweepResult,
    crate::check::Verdict,
    crate::questions::AdviseResult,
    crate::questions::BotGrade,
    crate::questions::LogGrade,
    crate::questions::Export,
    crate::questions::CardResult,
    crate::questions::RaceResult,
    crate::play::simulate::SimulateResult,
    crate::questions::TurnResult,
    crate::questions::Presets,
    crate::questions::ScoreResult,
    crate::analysis::Table<'_>,
];
