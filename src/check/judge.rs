//! From a scorer's answers to a verdict.

use std::cmp::Reverse;

use itertools::Itertools;

use super::evidence::{Case, Evidence};
use super::verdict::{Effect, Mismatch, Verdict};
use super::{Fit, Likeness, Sample};
use crate::analysis::Analysis;
use crate::dice::{Face, Roll};
use crate::error::Result;
use crate::progress::Progress;
use crate::rules::Rules;

/// `all` holds the rolls that the hand can show, in table order. Samples may lie outside them.
pub(crate) fn judge(
    rules: &Rules,
    all: &[Roll],
    mut samples: Vec<Sample>,
    as_keeps: bool,
    progress: &dyn Progress,
) -> Result<Verdict> {
    let most =
        |size: fn(&Roll) -> usize| samples.iter().map(|it| size(&it.dice)).max().unwrap_or(0);
    let widened = rules.widened(most(Roll::len), most(|dice| dice.count(Face::WILD)))?;
    let analysis = Analysis::reporting(&widened, progress)?;
    let answers = samples.len();
    let evidence = Evidence::gather(&analysis, all, &mut samples, as_keeps);

    let mut verdict = Verdict {
        checked: evidence.cases.len(),
        answers,
        coverage: evidence.coverage,
        effect: rules.sizes().rev().find_map(|n| evidence.effect(n)),
        ..Verdict::empty()
    };
    if evidence.cases.iter().any(Case::differs) {
        verdict.fits = evidence.fits();
        let diagnosis = evidence.diagnose();
        for fault in &diagnosis.faults {
            let Sample { dice, score } = *fault.case.example();
            verdict.mismatches.push(Mismatch {
                dice,
                optimal: fault.case.right,
                score,
                cause: fault.cause,
                category: None,
            });
        }
        let groups = diagnosis.faults.iter().into_group_map_by(|fault| fault.cause).into_values();
        let groups = groups.sorted_by_key(|faults| (Reverse(faults.len()), faults[0].cause));
        // A scorer that ignores the dice has one fault, however many combinations it misses.
        let shown = if let [Fit { likeness: Likeness::Constant(_), .. }] = verdict.fits[..] {
            1
        } else {
            usize::MAX
        };
        verdict.findings =
            groups.take(shown).map(|faults| evidence.finding(&faults, &diagnosis)).collect();
    }
    verdict.summary = evidence.summary(&verdict);
    Ok(verdict)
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
        effect.share = if effect.share > 1.0 - 1e-11 { 1.0 } else { effect.share };
        (effect.share > 0.0).then_some(effect)
    }
}
