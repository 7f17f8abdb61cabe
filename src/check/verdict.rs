//! What a check found.

use std::fmt;

use super::{Cause, Fit};
use crate::dice::Roll;
use crate::words::wrapped;

/// Whether a scorer is right and, if not, why. It displays as a diagnosis in plain sentences.
#[derive(Clone)]
pub struct Verdict {
    pub(crate) checked: usize,
    /// How many answers there were, counting each order of a roll.
    pub(crate) answers: usize,
    /// How many of the rolls that the hand can show were checked, and how many there are.
    pub(crate) coverage: (usize, usize),
    pub(crate) mismatches: Vec<Mismatch>,
    pub(crate) effect: Option<Effect>,
    pub(crate) fits: Vec<Fit>,
    /// The commonest first.
    pub(crate) findings: Vec<Finding>,
    /// The paragraphs before the findings.
    pub(crate) summary: Vec<String>,
}

/// A roll that a scorer gets wrong.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mismatch {
    /// The dice, in the first order in which the scorer got them wrong.
    pub dice: Roll,
    /// The right score.
    pub optimal: i64,
    /// The scorer's.
    pub score: i64,
    pub(crate) cause: Cause,
    /// The combination that its row names.
    pub(crate) category: Option<String>,
}

/// What the differences come to in throws of `n` dice.
#[derive(Clone, Copy)]
pub(crate) struct Effect {
    pub n: usize,
    pub share: f64,
    /// Points a throw, on average.
    pub lost: f64,
    pub gained: f64,
}

/// The differences that have one cause.
#[derive(Clone)]
pub(crate) struct Finding {
    pub cause: Cause,
    pub combination: Option<String>,
    pub rolls: usize,
    pub smallest: Roll,
    pub sentences: String,
    /// The smallest roll, scored rightly and by the scorer.
    pub example: Vec<String>,
}

impl Verdict {
    pub(super) fn empty() -> Self {
        let (coverage, mismatches, fits, findings, summary) = Default::default();
        Self { checked: 0, answers: 0, coverage, mismatches, effect: None, fits, findings, summary }
    }

    /// Whether the scorer was right on every roll.
    pub fn is_right(&self) -> bool {
        self.mismatches.is_empty()
    }

    /// How many distinct rolls were checked.
    pub fn checked(&self) -> usize {
        self.checked
    }

    /// The distinct rolls that it got wrong, in table order.
    pub fn differences(&self) -> &[Mismatch] {
        &self.mismatches
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let summary: Vec<_> = self.summary.iter().map(|paragraph| wrapped(paragraph)).collect();
        f.write_str(&summary.join("\n\n"))?;
        for finding in &self.findings {
            write!(f, "\n\n{}", wrapped(&finding.sentences))?;
            finding.example.iter().try_for_each(|line| write!(f, "\n  {line}"))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
