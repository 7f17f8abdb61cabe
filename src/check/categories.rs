//! Answers that each name a combination, in which alone their roll is scored.

use std::cmp::Reverse;

use itertools::Itertools;

use super::boxes::judge_box;
use super::judge::judge;
use super::summary::headline;
use super::{Record, Verdict};
use crate::base::words::counted;
use crate::base::{Context, Result};
use crate::dice::Roll;
use crate::rules::Rules;

/// Judges each combination's answers by themselves. Those that name none get the whole rules.
pub(super) fn judge_by_category(
    rules: &Rules,
    all: &[Roll],
    answers: Vec<Record>,
    as_keeps: bool,
    context: &Context,
) -> Result<Verdict> {
    if answers.iter().all(|(_, combo)| combo.is_none()) {
        return judge(
            rules,
            all,
            answers.into_iter().map(|answer| answer.0).collect(),
            as_keeps,
            context,
        );
    }
    let rolls = answers.iter().map(|(sample, _)| rules.arrange(sample.dice)).unique();
    let covered = rolls.filter(|roll| all.binary_search(roll).is_ok()).count();
    let mut whole =
        Verdict { answers: answers.len(), covered, rolls: all.len(), ..Verdict::empty() };
    let groups = answers.into_iter().map(|(sample, combo)| (combo, sample)).into_group_map();
    let named = groups.keys().flatten().count();
    for (combo, samples) in groups.into_iter().sorted_by_key(|(combo, _)| *combo) {
        let mut part = match combo {
            Some(combo) => {
                judge_box((rules, &rules.in_combo(combo)?, combo), all, samples, as_keeps, context)?
            }
            None => judge(rules, all, samples, as_keeps, context)?,
        };
        if let Some(name) = combo.map(|combo| rules.combo_name(combo)) {
            part.differences
                .iter_mut()
                .for_each(|difference| difference.category = Some(name.into()));
            for finding in
                part.causes.iter_mut().filter(|explanation| explanation.combination.is_none())
            {
                finding.text.sentences = format!("Under \"{name}\": {}", finding.text.sentences);
                finding.combination = Some(name.into());
            }
        }
        whole.checked += part.checked;
        whole.differing += part.differing;
        whole.differences.append(&mut part.differences);
        whole.causes.append(&mut part.causes);
    }
    whole.causes.sort_by_key(|finding| Reverse(finding.rolls));
    let (answers, combos) = (counted(whole.answers, "answer"), rules.combos().len());
    whole.summary = vec![
        format!("{}, each in one combination alone.", headline(&whole, rules, as_keeps)),
        format!(
            "The check has {answers}, and covers {named} of the {}.",
            counted(combos, "combination")
        ),
    ];
    Ok(whole)
}
