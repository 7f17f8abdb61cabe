//! What a check found.

use std::fmt;

use serde::{Serialize, Serializer};

use super::Likeness;
use crate::analysis::{Finding, Table, row};
use crate::base::words::wrapped;
use crate::dice::Roll;

/// Whether a scorer is right and, if not, why.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Verdict {
    /// How many distinct rolls were checked.
    pub checked: usize,
    /// How many of them the scorer got wrong.
    pub differing: usize,
    /// How many answers there were, counting each order of a roll.
    pub answers: usize,
    /// How many of the rolls that the hand can show were checked.
    pub covered: usize,
    /// How many rolls the hand can show.
    pub rolls: usize,
    /// The paragraphs that open the diagnosis.
    pub summary: Vec<String>,
    /// What the differences come to, with the most dice that have any.
    pub effect: Option<Effect>,
    /// What gives the very same answers as a wrong scorer.
    pub matches: Vec<Likeness>,
    /// If nothing does, what comes nearest and explains most of the differences.
    pub near_matches: Vec<NearMatch>,
    /// The differences by cause, the commonest first.
    pub causes: Vec<Explanation>,
    /// The distinct rolls that it got wrong, in table order.
    #[serde(serialize_with = "as_rows")]
    pub differences: Vec<Mismatch>,
}

/// A roll that a scorer gets wrong.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Mismatch {
    /// The dice, in the first order in which the scorer got them wrong.
    pub dice: Roll,
    /// The right score.
    pub optimal: i64,
    /// The scorer's.
    pub score: i64,
    /// The name of its cause, such as `never-scored`.
    pub cause: &'static str,
    /// The combination that its row of a results file names.
    #[cfg_attr(feature = "schema", schemars(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schemars(extend("nullable" = true)))]
    pub category: Option<String>,
}

/// What a scorer's differences come to in throws of `n` dice.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Effect {
    /// The number of dice.
    pub n: usize,
    /// The chance of a throw that it gets wrong.
    pub share: f64,
    /// The points that it pays too few, on average over all throws.
    pub lost: f64,
    /// The points that it pays too many.
    pub gained: f64,
}

/// Something that gives nearly the same answers as a scorer.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct NearMatch {
    /// What it is.
    #[serde(flatten)]
    pub likeness: Likeness,
    /// How many rolls it still scores otherwise.
    pub differing: usize,
}

/// The differences that have one cause.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Explanation {
    /// The name of the cause.
    pub cause: &'static str,
    /// The combination that it is about.
    pub combination: Option<String>,
    /// How many rolls it explains.
    pub rolls: usize,
    /// The first of them, in table order.
    pub smallest: Roll,
    /// The cause in words, with that roll scored rightly and by the scorer.
    pub text: Finding,
}

impl Verdict {
    pub(super) fn empty() -> Self {
        let (checked, differing, answers, covered, rolls) = Default::default();
        let (summary, effect, matches, near_matches, causes, differences) = Default::default();
        Self {
            checked,
            differing,
            answers,
            covered,
            rolls,
            summary,
            effect,
            matches,
            near_matches,
            causes,
            differences,
        }
    }

    /// Whether the scorer was right on every roll.
    pub fn is_right(&self) -> bool {
        self.differences.is_empty()
    }
}

/// It has the column `category` only if some row names one.
pub(crate) fn differences_table(differences: &[Mismatch]) -> Table<'_> {
    let has_categories = differences.iter().any(|difference| difference.category.is_some());
    let mut table =
        Table::of_items("check", "dice,optimal,score,cause", differences, move |difference| {
            let mut row =
                row![difference.dice, difference.optimal, difference.score, difference.cause];
            row.extend(has_categories.then(|| difference.category.as_deref().into()));
            row
        });
    table.columns.extend(has_categories.then(|| "category".into()));
    table
}

fn as_rows<S: Serializer>(differences: &[Mismatch], serializer: S) -> Result<S::Ok, S::Error> {
    differences_table(differences).serialize(serializer)
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let summary: Vec<_> = self.summary.iter().map(|paragraph| wrapped(paragraph)).collect();
        f.write_str(&summary.join("\n\n"))?;
        self.causes.iter().try_for_each(|cause| write!(f, "\n\n{}", cause.text.wrapped()))
    }
}

impl fmt::Debug for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
