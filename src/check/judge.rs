//! From a scorer's answers to a verdict.

use std::borrow::Cow;
use std::cmp::Reverse;

use itertools::Itertools;

use super::Sample;
use super::cause::Discrepancy;
use super::evidence::{Case, Evidence};
use super::likeness::{Likeness, Resemblance};
use super::verdict::{Effect, Mismatch, NearMatch, Verdict};
use crate::analysis::Analysis;
use crate::base::{Context, Result};
use crate::dice::{Face, Roll};
use crate::rules::Rules;

/// A sum of chances that is this near to 1 is 1, but for rounding.
const ROUNDING_ERROR: f64 = 1e-11;

/// `all` holds the rolls that the hand can show, in table order. Samples may lie outside them.
pub(super) fn judge(
    rules: &Rules,
    all: &[Roll],
    mut samples: Vec<Sample>,
    as_keeps: bool,
    context: &Context,
) -> Result<Verdict> {
    let most = |size: fn(&Roll) -> usize| {
        samples.iter().map(|sample| size(&sample.dice)).max().unwrap_or(0)
    };
    let widened = rules.widened(most(Roll::len), most(|dice| dice.count(Face::WILD)))?;
    let analysis = Analysis::with(Cow::Borrowed(&widened), context)?;
    let answers = samples.len();
    let evidence = Evidence::gather(&analysis, all, &mut samples, as_keeps, context);

    let mut verdict = Verdict {
        checked: evidence.cases.len(),
        answers,
        covered: evidence.coverage.0,
        rolls: evidence.coverage.1,
        effect: rules.sizes().rev().find_map(|n| evidence.effect(n)),
        ..Verdict::empty()
    };
    let mut fits = Vec::new();
    if evidence.cases.iter().any(Case::differs) {
        fits = evidence.fits();
        let diagnosis = evidence.diagnose()?;
        verdict.differing = diagnosis.faults.len();
        verdict.differences = diagnosis.faults.iter().map(mismatch).collect();
        let groups = diagnosis.faults.iter().into_group_map_by(|fault| fault.cause).into_values();
        let groups = groups.sorted_by_key(|faults| (Reverse(faults.len()), faults[0].cause));
        // A scorer that ignores the dice has one fault, however many combinations it misses.
        let is_constant =
            matches!(fits[..], [Resemblance { likeness: Likeness::Constant { .. }, .. }]);
        let groups = groups.take(if is_constant { 1 } else { usize::MAX });
        verdict.causes = groups.map(|faults| evidence.explain(&faults, &diagnosis)).collect();
    }
    verdict.summary = evidence.summary(&verdict, &fits);
    for Resemblance { likeness, left } in fits {
        match left.len() {
            0 => verdict.matches.push(likeness),
            differing => verdict.near_matches.push(NearMatch { likeness, differing }),
        }
    }
    context.check().map(|()| verdict)
}

fn mismatch(fault: &Discrepancy) -> Mismatch {
    let Sample { dice, score } = *fault.case.example();
    Mismatch { dice, optimal: fault.case.right, score, cause: fault.cause.key(), category: None }
}

impl Evidence<'_> {
    /// The orders in which a roll was tried count as equally likely.
    fn effect(&self, n: usize) -> Option<Effect> {
        let mut effect = Effect { n, share: 0.0, lost: 0.0, gained: 0.0 };
        let level = self.space().level(n);
        for case in self.cases.iter().filter(|case| level.contains(&case.row) && case.differs()) {
            let chance =
                self.analysis.odds.chance(n, case.row).to_f64() / case.samples.len() as f64;
            for sample in case.wrong() {
                let gap = chance * sample.score.abs_diff(case.right) as f64;
                *(if sample.score < case.right { &mut effect.lost } else { &mut effect.gained }) +=
                    gap;
                effect.share += chance;
            }
        }
        // Rounding must not turn "every throw" into a hair more or less.
        effect.share = if effect.share > 1.0 - ROUNDING_ERROR { 1.0 } else { effect.share };
        (effect.share > 0.0).then_some(effect)
    }
}
