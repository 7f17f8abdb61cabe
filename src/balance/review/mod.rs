//! The question `review`: what a designer asks of a game, in plain sentences.

mod changes;
mod decisions;
mod figure;
mod games;
mod parts;
mod play;
mod reviewer;
mod sample;
mod seats;
mod skill;
mod weights;

use std::fmt;

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

#[cfg(feature = "report")]
pub(crate) use decisions::KINDS_OF_MOVE;
pub use figure::{Gauge, ReviewFigure};
use reviewer::Reviewer;
#[cfg(feature = "report")]
pub(crate) use skill::OPPONENTS;

use super::versions;
use crate::analysis::Finding;
use crate::base::{Context, Error, Result, limits, message, option, question};
use crate::questions::TurnResult;
use crate::rules::{Changes, RuleFile, Rules};

const SEED: u64 = 1;

/// The options of [`review`].
#[derive(Clone, Debug, Deserialize, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[setters(into)]
#[must_use]
pub struct ReviewOptions {
    /// Changes to the rules. One rule set is reviewed before and after them.
    #[serde(skip)]
    #[cfg_attr(feature = "cli", arg(skip))]
    changes: Changes,
    /// How many games to play for each number of players. The default is as many as take about a
    /// second in all.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    games: Option<u64>,
    /// The same seed gives the same games, on any number of threads.
    #[setters(into = false)]
    #[cfg_attr(feature = "cli", arg(long, value_name = "S", default_value_t = SEED))]
    seed: u64,
    /// Solve the race for two, and the turn without each rule, even if that takes more than a second
    /// or so.
    #[cfg_attr(feature = "cli", arg(long))]
    full: bool,
}

impl Default for ReviewOptions {
    fn default() -> Self {
        Self { changes: Changes::default(), games: None, seed: SEED, full: false }
    }
}

/// What [`review`] finds.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ReviewResult {
    /// The answers in words. Of two versions they are about the second, and end with the changes.
    pub sections: Vec<ReviewSection>,
    /// The figures of each version.
    pub figures: Vec<ReviewFigure>,
    /// The same figures of some well-known presets, with the default options.
    pub presets: Vec<ReviewFigure>,
    /// What each version is called.
    #[serde(skip)]
    pub(crate) names: Vec<String>,
    /// This and what follows are of the last version.
    #[serde(skip)]
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub(crate) rules: Rules,
    #[serde(skip)]
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub(crate) seed: u64,
    #[serde(skip)]
    pub(crate) turn: Option<Box<TurnResult>>,
    /// Each total at which the best player may bank or throw, with how often they bank.
    #[serde(skip)]
    pub(crate) stops: Vec<(i64, f64)>,
}

/// One question of a review, and its answer.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ReviewSection {
    /// Which it is.
    pub topic: Topic,
    /// The question.
    pub title: &'static str,
    /// The answer.
    pub findings: Vec<Finding>,
    /// Which of its figures are exact, and how the others were simulated.
    pub method: Option<String>,
}

/// What a [`ReviewSection`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Topic {
    /// How long a game lasts.
    Length,
    /// What the first seat is worth.
    Seats,
    /// How much skill counts.
    Skill,
    /// How many decisions are real ones.
    Decisions,
    /// How often a player who trails comes back.
    Comebacks,
    /// Which rules matter.
    Rules,
    /// How the best player plays.
    Play,
    /// What differs between two versions.
    Changes,
}

impl Topic {
    fn title(self) -> &'static str {
        match self {
            Self::Length => "How long is a game?",
            Self::Seats => "What is the first seat worth?",
            Self::Skill => "How much does skill count?",
            Self::Decisions => "How many decisions are real?",
            Self::Comebacks => "Can a player come back?",
            Self::Rules => "Which rules matter?",
            Self::Play => "How does the best player play?",
            Self::Changes => "What changed?",
        }
    }
}

impl fmt::Debug for ReviewResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ReviewResult").field("sections", &self.sections).finish_non_exhaustive()
    }
}

/// Says how long, fair, skilful and close a game is, which of its rules matter and how it is best
/// played. Of two versions, it also says what changed.
///
/// ```
/// use hotdice::{Context, Gauge, ReviewOptions, RuleFile};
///
/// let options = ReviewOptions::default().games(500);
/// let review = hotdice::review(&[RuleFile::preset("pig")?], &options, &Context::default())?;
/// let first = review.figures.iter().find(|figure| figure.figure == Gauge::FirstSeatToWin).unwrap();
/// assert!((first.value - 0.530592725).abs() < 1e-9);
/// # Ok::<(), hotdice::Error>(())
/// ```
pub fn review(
    files: &[RuleFile],
    options: &ReviewOptions,
    context: &Context,
) -> Result<ReviewResult> {
    review_step_by_step(files, options, |_| (), context)
}

/// The same, where `see` is shown the review so far each time that it gains a section.
pub fn review_step_by_step(
    files: &[RuleFile],
    options: &ReviewOptions,
    mut see: impl FnMut(&ReviewResult),
    context: &Context,
) -> Result<ReviewResult> {
    options.check()?;
    let (sets, names) = named_versions(files, &options.changes, context)?;
    let last = sets.len() - 1;
    let mut result = ReviewResult {
        sections: Vec::new(),
        figures: Vec::new(),
        presets: presets_beside(&sets, &names),
        names,
        rules: sets[last].clone(),
        seed: options.seed,
        turn: None,
        stops: Vec::new(),
    };
    for (place, rules) in sets.iter().enumerate() {
        let (name, mut ignore) = (result.names[place].clone(), |_: &ReviewResult| ());
        let see: &mut dyn FnMut(&ReviewResult) = if place == last { &mut see } else { &mut ignore };
        result.sections.clear();
        Reviewer { rules, name, options, context, result: &mut result, see }.review()?;
    }
    if last > 0 {
        result.sections.push(changes::section(&result));
        see(&result);
    }
    Ok(result)
}

impl ReviewOptions {
    fn check(&self) -> Result<()> {
        /// With fewer, a figure has no interval.
        const LEAST_GAMES: u64 = 10;
        let Some(games) = self.games else { return Ok(()) };
        if games < LEAST_GAMES {
            let problem = format!(" must be at least {LEAST_GAMES}");
            return Err(Error::input(message![option("games"), problem]));
        }
        limits::GAMES.check(games).map_err(|error| error.in_option("games"))
    }
}

fn named_versions(
    files: &[RuleFile],
    changes: &Changes,
    context: &Context,
) -> Result<(Vec<Rules>, Vec<String>)> {
    match files {
        [] | [_, _, _, ..] => Err(Error::input("a review is of one rule set, or of two versions")
            .help(message![question("compare"), " sets more side by side"])),
        [file] if changes.settings.is_empty() => {
            let rules = file.rules(changes)?;
            rules.warnings().iter().for_each(|warning| context.warn(warning.as_str()));
            let name = rules.name().into();
            Ok((vec![rules], vec![name]))
        }
        _ => {
            let sets = versions::labelled(files, changes, context)?;
            let (names, _) = versions::names(files, changes, &sets);
            Ok((sets.into_iter().map(|(_, rules)| rules).collect(), names))
        }
    }
}

/// The figures of the well-known presets, but for any that is under review itself.
///
/// They take seconds to find, so a test writes them to a file and checks that they are fresh.
fn presets_beside(sets: &[Rules], names: &[String]) -> Vec<ReviewFigure> {
    let mut figures: Vec<ReviewFigure> =
        serde_json::from_str(include_str!("presets.json")).unwrap_or_default();
    let is_reviewed = |preset: &str| {
        let preset = RuleFile::preset(&preset.to_lowercase());
        let is_it = |rules: &Rules| {
            rules.file.settings_made.is_empty()
                && preset.as_ref().is_ok_and(|preset| preset.text() == rules.file.text())
        };
        sets.iter().any(is_it)
    };
    figures = figures
        .chunk_by(|a, b| a.rules == b.rules)
        .filter(|preset| !is_reviewed(&preset[0].rules))
        .flatten()
        .cloned()
        .collect();
    let is_taken =
        |name: &String| names.contains(name) || sets.iter().any(|rules| rules.name() == name);
    for figure in figures.iter_mut().filter(|figure| is_taken(&figure.rules)) {
        figure.rules += " as built in";
    }
    figures
}
