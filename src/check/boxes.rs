//! The answers in one combination alone, which may be those of another.

use itertools::Itertools;

use super::judge::judge;
use super::{Explanation, Sample, Verdict};
use crate::analysis::Finding;
use crate::base::words::counted;
use crate::base::{Context, Result};
use crate::dice::Roll;
use crate::rules::Rules;

const CAUSE: &str = "scored-as-another";
/// Fewer wrong answers than this fit another box by chance.
const ROLLS_TO_SAY: usize = 3;

/// `alone` are the `rules` with only that combination.
pub(super) fn judge_box(
    (rules, alone, combo): (&Rules, &Rules, usize),
    all: &[Roll],
    samples: Vec<Sample>,
    as_keeps: bool,
    context: &Context,
) -> Result<Verdict> {
    let answers = samples
        .iter()
        .map(|sample| (rules.arrange(sample.dice), sample.score))
        .unique()
        .collect_vec();
    let mut verdict = judge(alone, all, samples, as_keeps, context)?;
    let is_scored_as = |other: &usize| {
        let pays = |other: &Rules, (dice, score): &(Roll, i64)| {
            other.score(dice).is_ok_and(|best| best.points() == *score)
        };
        rules.in_combo(*other).is_ok_and(|other| answers.iter().all(|answer| pays(&other, answer)))
    };
    let is_telling = !as_keeps
        && verdict.differences.iter().filter(|difference| difference.score != 0).count()
            >= ROLLS_TO_SAY;
    let others = (0..rules.combos().len()).filter(|other| is_telling && *other != combo);
    let Ok(other) = others.filter(is_scored_as).exactly_one() else { return Ok(verdict) };
    let (name, other, first) =
        (rules.combo_name(combo), rules.combo_name(other), &verdict.differences[0]);
    let (rolls, smallest) = (verdict.differing, first.dice);
    let claim = format!(
        "\"{name}\" is scored as \"{other}\": {}. The smallest is {smallest}:",
        counted(rolls, "roll")
    );
    let text = Finding::with_lines(
        claim,
        vec![format!("right   {}", first.optimal), format!("scorer  {}", first.score)],
    );
    verdict.causes =
        vec![Explanation { cause: CAUSE, combination: Some(name.into()), rolls, smallest, text }];
    verdict.differences.iter_mut().for_each(|difference| difference.cause = CAUSE);
    Ok(verdict)
}
