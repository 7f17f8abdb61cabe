//! The rule sets that some files and changes stand for, where they are set side by side.

use itertools::Itertools;

use crate::base::words::printable;
use crate::base::{Context, Error, Result, limits, message, option, option_with, question};
use crate::rules::{Changes, RuleFile, Rules};

/// What each rule set is called in sentences and charts, and whether the second of two is the first
/// with changes.
pub(super) fn names(
    files: &[RuleFile],
    changes: &Changes,
    sets: &[(String, Rules)],
) -> (Vec<String>, bool) {
    let is_before_and_after = !changes.settings.is_empty()
        && files.len() <= 2
        && files.iter().map(RuleFile::text).all_equal();
    let own_names = sets.iter().map(|(_, rules)| rules.name().to_string());
    let names = if is_before_and_after {
        vec!["Before".into(), "After".into()]
    } else if own_names.clone().all_unique() {
        own_names.collect()
    } else {
        sets.iter().map(|(label, _)| label.clone()).collect()
    };
    (names, is_before_and_after)
}

/// Each rule set with its changes made, under a label that no other has.
pub(super) fn labelled(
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
