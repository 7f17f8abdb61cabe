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

use super::note_unsolved_game;
use crate::analysis::{Cell, Finding, Table, row};
use crate::base::words::printable;
use crate::base::{Context, Error, Result, limits, message, option, option_with, question};
use crate::dice::Roll;
use crate::questions::SimulateOptions;
use crate::rules::{Changes, RuleFile, Rules};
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
    let (sets, settings) = (labelled(files, &options.changes, context)?, &options.changes.settings);
    if let Some(games) = &options.simulate {
        games.check_beside_other_figures()?;
        games.seated()?;
    } else if !options.game {
        note_unsolved_game(settings.iter().map(|(name, _)| name), context);
    }
    let openings = sets.iter().map(|(_, rules)| rules.turn.map_or(0, |turn| turn.opening));
    let with_opening = !openings.collect_vec().iter().all_equal();
    let contend = |(label, rules)| Contender::new(label, rules, (options, with_opening), context);
    let mut contenders: Vec<_> = sets.into_iter().map(contend).try_collect()?;
    let (compared, rolls) = differing_rolls(&contenders, context)?;
    for (place, contender) in contenders.iter_mut().enumerate() {
        contender.differing = rolls.iter().filter(|(_, scores)| scores[place] != scores[0]).count();
    }
    let is_before_and_after =
        !settings.is_empty() && files.len() <= 2 && files.iter().map(RuleFile::text).all_equal();
    let own_names =
        contenders.iter().map(|contender| contender.solved.analysis.rules.name().to_string());
    let names = match is_before_and_after {
        true => vec!["Before".into(), "After".into()],
        false if own_names.clone().all_unique() => own_names.collect(),
        false => contenders.iter().map(|contender| contender.rules.clone()).collect(),
    };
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

/// Each rule set with its changes made, under a label that no other has.
fn labelled(
    files: &[RuleFile],
    changes: &Changes,
    context: &Context,
) -> Result<Vec<(String, Rules)>> {
    limits::RULE_SETS.check(files.len())?;
    if files.is_empty() || files.len() == 1 && changes.settings.is_empty() {
        let error = Error::input("there is nothing to compare with");
        return Err(error.help(message!["name more rules, or a change with ", option("set")]));
    }
    let (given, files) = (files.len(), files.iter().cycle().take(files.len().max(2)).collect_vec());
    let with_itself = !files.iter().map(|file| file.text()).all_unique();
    if with_itself && given > 1 {
        check_before_and_after(given, changes)?;
    }
    let dice_only = Changes { settings: Vec::new(), ..*changes };
    let mut sets: Vec<(String, Rules)> = Vec::new();
    for (place, file) in files.iter().enumerate() {
        let is_repeat = files[..place].iter().any(|other| other.text() == file.text());
        let (name, suffix) =
            (&file.source.name, if is_repeat { changes.spelled() } else { String::new() });
        let mut label = printable(format!("{name} {suffix}").trim());
        // A label heads a column.
        if ["n", "dice"].contains(&label.as_str()) || sets.iter().any(|(other, _)| *other == label)
        {
            label += &format!(" ({})", place + 1);
        }
        let rules = file.rules(if with_itself && !is_repeat { &dice_only } else { changes });
        let rules = rules.map_err(|error| error.help(format!("this is about {name}")))?;
        rules.warnings().iter().for_each(|warning| context.warn(warning.as_str()));
        sets.push((label, rules));
    }
    Ok(sets)
}

/// Refuses changes that could be meant for other rule sets than they would go to.
fn check_before_and_after(sets: usize, changes: &Changes) -> Result<()> {
    let names = || changes.settings.iter().map(|(name, _)| name);
    let twice = names()
        .duplicates()
        .chain(names().filter(|set| changes.option_that_sets(set) == Some("dice")))
        .next();
    if sets > 2 && !changes.settings.is_empty() {
        let error = Error::input(message![
            "some rules are given twice, so it is unclear which ones ",
            option("set"),
            " changes"
        ]);
        Err(error.help("give one rule set, to see it before and after; or each only once"))
    } else if let Some(name) = twice {
        let error = Error::input(format!(
            "`{name}` is given two values, and only the second copy is changed"
        ));
        Err(error.help(message!["give one, or try several with ", question("sweep")]))
    } else if changes.settings.is_empty() && changes.dice.is_some() {
        let error = Error::input(message![option("dice"), " would change both copies alike"]);
        Err(error.help(message!["change only the second with ", option_with("set", "dice=N")]))
    } else {
        Ok(())
    }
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
