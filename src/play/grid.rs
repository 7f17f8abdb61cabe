//! The steps in which totals move, and why they are as small as they are.

use itertools::Itertools;
use num_integer::Integer;

use crate::rules::Rules;
use crate::words::counted;

/// The fewest steps that span so many points, up or down.
pub(super) fn steps_to_cover(points: i64, step: i64) -> usize {
    points.unsigned_abs().div_ceil(step.unsigned_abs()) as usize
}

/// Names the score that does most to make the step small. `others` are settings that share in it.
pub(crate) fn explain_step(rules: &Rules, step: i64, others: &[(&str, i64)]) -> String {
    let scores = rules.moves.iter().map(|it| (rules.combo_name(it.combo), it.points));
    let scores = scores.chain(others.iter().copied()).unique().collect_vec();
    let step_without =
        |name: &str| scores.iter().filter(|it| it.0 != name).fold(0, |step, it| it.1.gcd(&step));
    let names = scores.iter().map(|(name, _)| *name).unique().collect_vec();
    let culprit =
        names.into_iter().map(|name| (step_without(name), name)).max_by_key(|(step, _)| *step);
    let odd_score = culprit.and_then(|(coarser, name)| {
        let (_, points) =
            scores.iter().find(|it| it.0 == name && coarser > step && it.1 % coarser != 0)?;
        Some(format!(" because \"{name}\" is {points}; the other scores allow steps of {coarser}"))
    });
    format!("totals move in steps of {}{}", counted(step, "point"), odd_score.unwrap_or_default())
}
