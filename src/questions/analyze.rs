//! The question `analyze`: every table of one throw, and any turn and card.

use std::fmt;
use std::sync::Arc;

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use super::game::{CardResult, GameOptions, solve_card};
use super::turn::{TurnOptions, TurnResult, turn};
use crate::analysis::{Finding, Table, TableName, ThrowTables};
use crate::base::{Context, Error, ErrorKind, Result, message, question};
use crate::rules::{Engine, Rules};

/// The options of [`analyze`].
#[derive(Clone, Debug, Default, Deserialize, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[setters(into)]
#[must_use]
pub struct AnalyzeOptions {
    /// Compare this engine, and not the rules' own: greedy, pipeline, longest or greedy-recount
    /// (repeats).
    #[serde(rename = "engine")]
    #[cfg_attr(feature = "cli", arg(id = "engine", long, value_name = "NAME"))]
    engines: Vec<Engine>,
    /// Leave a card unsolved, which takes far longer than all the rest.
    #[cfg_attr(feature = "cli", arg(long))]
    skip_card: bool,
}

/// What [`analyze`] finds.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct AnalyzeResult {
    /// The name of the rules.
    pub name: String,
    /// What the figures show: first a throw, then the engines, and last any turn and card.
    pub findings: Vec<Finding>,
    /// The table [`summary`](TableName::Summary).
    pub summary: Table<'static>,
    /// The table [`engines`](TableName::Engines).
    pub engines: Table<'static>,
    /// The best turn, if the rules have a `[turn]` or `[reroll]` and it could be solved.
    pub turn: Option<TurnResult>,
    /// The card with all its figures, if the rules have one and it is soon solved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<CardResult>,
    /// The files that hold this result. It is empty until whoever saves them fills it in.
    pub files: Vec<String>,
    #[serde(skip)]
    pub(crate) throw: Arc<ThrowTables>,
    /// How many of the findings, the last ones, are about the turn and the card.
    #[serde(skip)]
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub(crate) findings_on_play: usize,
}

impl AnalyzeResult {
    /// Any of the tables of a throw.
    pub fn table(&self, name: TableName) -> Table<'static> {
        self.throw.table(name)
    }
}

impl fmt::Debug for AnalyzeResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnalyzeResult").field("findings", &self.findings).finish_non_exhaustive()
    }
}

/// Scores every roll, compares the engines with the optimum, and solves the turn and any card.
///
/// A turn or a card that cannot be solved is a finding, and no reason to withhold the rest.
///
/// ```
/// use hotdice::{AnalyzeOptions, Context, Rules};
///
/// let rules = Rules::preset("greed")?;
/// let analysis = hotdice::analyze(&rules, &AnalyzeOptions::default(), &Context::default())?;
/// assert!(analysis.findings[0].to_string().starts_with("Greed: 923 distinct rolls"));
/// # Ok::<(), hotdice::Error>(())
/// ```
pub fn analyze(
    rules: &Rules,
    options: &AnalyzeOptions,
    context: &Context,
) -> Result<AnalyzeResult> {
    let throw = ThrowTables::new(rules, TableName::ALL, &options.engines, context)?;
    let of_throw = throw.overview().into_iter().chain(throw.engine_findings(context));
    let turn = rules.has_turn().then(|| turn(rules, &TurnOptions::default(), context));
    let card =
        (rules.card.is_some() && !options.skip_card).then(|| solve_small_card(rules, context));
    context.check()?;
    let unsolved = |what, error: &Error| {
        let cause = error.on_one_line(context.spelling);
        vec![Finding::new(format!("The {what} is not solved: {cause}."))]
    };
    let of_turn = turn.iter().flat_map(|turn| match turn {
        Ok(turn) => turn.findings.iter().take(1).cloned().collect(),
        Err(error) => unsolved("turn", error),
    });
    let of_card = card.iter().flat_map(|card| match card {
        Ok(card) => card.findings.clone(),
        Err(error) => unsolved("card", error),
    });
    let of_play: Vec<_> = of_turn.chain(of_card).collect();
    Ok(AnalyzeResult {
        name: rules.name().into(),
        findings_on_play: of_play.len(),
        findings: of_throw.chain(of_play).collect(),
        summary: throw.table(TableName::Summary),
        engines: throw.table(TableName::Engines),
        turn: turn.and_then(Result::ok),
        card: card.and_then(Result::ok),
        files: Vec::new(),
        throw,
    })
}

/// An analysis should take seconds, so it leaves a larger card to the question `game`.
fn solve_small_card(rules: &Rules, context: &Context) -> Result<CardResult> {
    let limits = context.limits.for_a_side_figure();
    solve_card(rules.clone(), &GameOptions::default().full(true), &context.clone().limits(limits))
        .map_err(|error| {
            let instead = message!["it is too large for an analysis; ask ", question("game")];
            if error.kind() == ErrorKind::Limit {
                Error::new(ErrorKind::Limit, instead)
            } else {
                error
            }
        })
}
