//! The question `analyze`: every table of one throw, and the turn where the rules have one.

use std::fmt;
use std::sync::Arc;

use derive_setters::Setters;
use serde::Serialize;

use crate::analysis::{TableName, ThrowTables};
use crate::context::Context;
use crate::error::Result;
use crate::finding::Finding;
use crate::play::{TurnOptions, TurnResult, turn};
use crate::rules::{Engine, Rules};
use crate::table::Table;

/// The options of [`analyze`].
#[derive(Clone, Debug, Default, Setters)]
#[setters(into)]
#[must_use]
pub struct AnalyzeOptions {
    /// Compares these engines, and not those of the rules.
    engines: Vec<Engine>,
}

/// What [`analyze`] finds.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct AnalyzeResult {
    /// The name of the rules.
    pub name: String,
    /// What the figures show: first a throw, then the engines, and last any turn.
    pub findings: Vec<Finding>,
    /// The table [`TableName::Summary`].
    pub summary: Table<'static>,
    /// The table [`TableName::Engines`].
    pub engines: Table<'static>,
    /// The best turn, if the rules have a `[turn]` and it could be solved.
    pub turn: Option<TurnResult>,
    /// The files that hold this result. It is empty until whoever saves them fills it in.
    pub files: Vec<String>,
    #[serde(skip)]
    pub(crate) throw: Arc<ThrowTables>,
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

/// Scores every roll, compares the engines with the optimum, and solves the turn.
///
/// A turn that cannot be solved is a finding, and no reason to withhold the rest.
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
    let turn = rules.turn.map(|_| turn(rules, &TurnOptions::default(), context));
    context.check()?;
    let turn_finding = turn.as_ref().and_then(|turn| match turn {
        Ok(turn) => turn.findings.first().cloned(),
        Err(error) => {
            let cause = error.on_one_line(context.spelling);
            Some(Finding::new(format!("The turn is not solved: {cause}.")))
        }
    });
    Ok(AnalyzeResult {
        name: rules.name().into(),
        findings: of_throw.chain(turn_finding).collect(),
        summary: throw.table(TableName::Summary),
        engines: throw.table(TableName::Engines),
        turn: turn.and_then(Result::ok),
        files: Vec::new(),
        throw,
    })
}
