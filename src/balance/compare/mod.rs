//! The question `compare`: rule sets side by side, and the rolls that they score differently.

mod contender;
mod findings;

use std::fmt;
use std::sync::Arc;

use derive_setters::Setters;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub use contender::{Contender, GameFigures};
#[cfg(feature = "report")]
pub(crate) use findings::ROLLS_SHOWN;

use super::{note_unsolved_game, versions};
use crate::analysis::{Cell, Finding, Table, row};
use crate::base::{Context, Result};
use crate::dice::Roll;
use crate::questions::SimulateOptions;
use crate::rules::{Changes, RuleFile};
use findings::describe_change;

/// The options of [`compare`].
#[derive(Clone, Debug, Default, Deserialize, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[must_use]
pub struct CompareOptions {
    /// Change all the rule sets. Rules that are given alone, or twice, are instead compared with
    /// themselves under what this sets.
    #[serde(skip)]
    #[cfg_attr(feature = "cli", arg(skip))]
    changes: Changes,
    /// Also solve each game, for the first player's edge and the length.
    #[cfg_attr(feature = "cli", arg(long))]
    game: bool,
    /// Also simulate the games of each, for their [`Statistics`](crate::Statistics).
    #[setters(into)]
    #[serde(skip)]
    #[cfg_attr(feature = "cli", command(flatten))]
    simulate: Option<SimulateOptions>,
    /// Leave cards unsolved, which take far longer than throws and turns.
    #[cfg_attr(feature = "cli", arg(long))]
    skip_card: bool,
}

/// What [`compare`] finds.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CompareResult {
    /// Each rule set, in the order given.
    pub rules: Vec<Contender>,
    /// What the figures show.
    pub findings: Vec<Finding>,
    /// How many rolls all the rule sets can show.
    pub compared: usize,
    /// How many of those they score differently.
    pub differing: usize,
    /// Those rolls, under `n` and `dice`, with a column of scores for each rule set.
    pub differences: Table<'static>,
    #[serde(skip)]
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub(crate) rolls: Arc<[ScoredByEach]>,
    /// What each rule set is called in sentences and charts.
    #[serde(skip)]
    pub(crate) names: Vec<String>,
    /// Whether the second of two rule sets is the first with changes.
    #[serde(skip)]
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub(crate) is_before_and_after: bool,
    /// If so, those changes in words.
    #[serde(skip)]
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub(crate) change: Option<String>,
    /// How any games were simulated, as a sentence.
    #[serde(skip)]
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub(crate) simulation: Option<String>,
}

/// A roll, and its optimal score under each rule set.
pub(crate) type ScoredByEach = (Roll, Vec<i64>);

impl fmt::Debug for CompareResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CompareResult").field("rules", &self.rules).finish_non_exhaustive()
    }
}

/// Sets rule sets side by side. A turn or a game that cannot be solved is a finding.
///
/// ```
/// use hotdice::{Changes, CompareOptions, Context, RuleFile};
///
/// let options = CompareOptions::default().changes(Changes::default().set("straight", 2500));
/// let compared = hotdice::compare(&[RuleFile::preset("greed")?], &options, &Context::default())?;
/// assert_eq!((compared.compared, compared.differing), (923, 1));
/// # Ok::<(), hotdice::Error>(())
/// ```
pub fn compare(
    files: &[RuleFile],
    options: &CompareOptions,
    context: &Context,
) -> Result<CompareResult> {
    let (sets, settings) =
        (versions::labelled(files, &options.changes, context)?, &options.changes.settings);
    if let Some(games) = &options.simulate {
        games.check_beside_other_figures()?;
        games.seated()?;
    } else if !options.game {
        note_unsolved_game(settings.iter().map(|(name, _)| name), context);
    }
    let (names, is_before_and_after) = versions::names(files, &options.changes, &sets);
    let openings = sets.iter().map(|(_, rules)| rules.turn.map_or(0, |turn| turn.opening));
    let with_opening = !openings.collect_vec().iter().all_equal();
    let contend = |(label, rules)| Contender::new(label, rules, (options, with_opening), context);
    let mut contenders: Vec<_> = sets.into_iter().map(contend).try_collect()?;
    let (compared, rolls) = differing_rolls(&contenders, context)?;
    for (place, contender) in contenders.iter_mut().enumerate() {
        contender.differing = rolls.iter().filter(|(_, scores)| scores[place] != scores[0]).count();
    }
    let mut differences =
        Table::of_items("compare-rolls", "n,dice", rolls.clone(), |(roll, scores)| {
            row![roll.len(), *roll]
                .into_iter()
                .chain(scores.iter().copied().map(Cell::from))
                .collect()
        });
    differences.columns.extend(contenders.iter().map(|contender| contender.rules.clone()));
    let mut result = CompareResult {
        change: describe_change(settings, &contenders).filter(|_| is_before_and_after),
        simulation: (options.simulate.as_ref())
            .map(|games| format!("Each rule set is simulated in {}.", games.in_words())),
        rules: contenders,
        findings: Vec::new(),
        compared,
        differing: rolls.len(),
        differences,
        rolls,
        names,
        is_before_and_after,
    };
    result.findings = result.describe(context);
    Ok(result)
}

/// How many rolls all the rule sets can show, and in table order those that they score
/// differently. The rolls are sequences if order matters to any.
fn differing_rolls(
    contenders: &[Contender],
    context: &Context,
) -> Result<(usize, Arc<[ScoredByEach]>)> {
    let analyses = contenders.iter().map(|contender| &contender.solved.analysis);
    let finest = analyses.find_or_first(|analysis| analysis.space.is_ordered());
    let (mut common, mut differing) = (0, Vec::new());
    for roll in
        finest.into_iter().flat_map(|analysis| analysis.rows().map(|row| analysis.space.roll(row)))
    {
        context.check()?;
        let scores: Option<Vec<_>> =
            contenders.iter().map(|contender| contender.score(&roll)).collect();
        common += usize::from(scores.is_some());
        differing.extend(
            scores.filter(|scores| !scores.iter().all_equal()).map(|scores| (roll, scores)),
        );
    }
    Ok((common, differing.into()))
}
