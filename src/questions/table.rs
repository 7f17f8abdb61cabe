//! The question `table`: one exact table of a throw.

use derive_setters::Setters;
use serde::Deserialize;

use crate::analysis::{Table, TableName, ThrowTables};
use crate::base::{Context, Result};
use crate::rules::{Engine, Rules, Scope};

/// The options of [`table`].
#[derive(Clone, Debug, Default, Deserialize, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[setters(into)]
#[must_use]
pub struct TableOptions {
    /// The table to give, which is the summary by default.
    #[serde(skip)]
    #[cfg_attr(feature = "cli", arg(skip))]
    name: TableName,
    /// Compare this engine, and not the rules' own: greedy, pipeline, longest or greedy-recount
    /// (repeats).
    #[serde(rename = "engine")]
    #[cfg_attr(feature = "cli", arg(id = "engine", long, value_name = "NAME"))]
    engines: Vec<Engine>,
    /// Give each exact figure as a fraction in one cell, such as 5/216. CSV keeps its two parts in
    /// columns of their own.
    #[cfg_attr(feature = "cli", arg(long))]
    fractions: bool,
}

/// Gives one exact table of a throw. [`Analysis`] has the same figures as [`Fraction`]s.
///
/// Every roll is scored at once, but the rows of a long table are written out only as they are read.
///
/// ```
/// use hotdice::{Context, Rules, TableName, TableOptions};
///
/// let options = TableOptions::default().name(TableName::Rolls);
/// let table = hotdice::table(&Rules::preset("greed")?, &options, &Context::default())?;
/// assert_eq!((table.columns()[1].as_str(), table.rows().count()), ("dice", 923));
/// # Ok::<(), hotdice::Error>(())
/// ```
///
/// [`Analysis`]: crate::Analysis
/// [`Fraction`]: crate::Fraction
pub fn table(rules: &Rules, options: &TableOptions, context: &Context) -> Result<Table<'static>> {
    if !rules.file.dice.is_empty() && !matches!(options.name, TableName::Summary | TableName::Keeps)
    {
        let hand = rules.hand.names(rules.dice());
        context.note(format!("a throw of n dice is the first n of: {hand}"));
    }
    let tables = ThrowTables::new(rules, &[options.name], &options.engines, context)?;
    let scope = if options.name == TableName::Keeps { Scope::Keep } else { Scope::Roll };
    let mut table = tables.table(options.name);
    let remarks = table.remark.take().into_iter().chain(rules.left_out(scope));
    table.remark = remarks.reduce(|first, next| format!("{first} {next}"));
    Ok(if options.fractions { table.in_fractions() } else { table })
}
