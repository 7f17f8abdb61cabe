//! A turn in which nobody chooses.

use std::borrow::Cow;
use std::convert::Infallible;
use std::sync::OnceLock;

use super::walk::{Node, Spot, Walk};
use crate::analysis::Analysis;
use crate::base::{Context, Error, Result};
use crate::play::state::{BankRules, Standing};
use crate::rules::Rules;

/// Its odds are found when they are first needed, as one roll can be scored without them.
#[derive(Default)]
pub(crate) struct OneThrow(OnceLock<Result<ThrowOdds>>);

/// The exact figures of a throw, each rounded once.
#[derive(Clone)]
pub(crate) struct ThrowOdds {
    pub mean: f64,
    pub bust: f64,
    /// The chance of each score, lowest first, with a bust as 0.
    pub scores: Vec<(i64, f64)>,
}

/// Such a turn, for a player with some standing.
pub(crate) struct ThrowWalk<'a> {
    pub odds: &'a ThrowOdds,
    pub banks: &'a BankRules,
    pub standing: Standing,
}

impl OneThrow {
    pub fn odds(&self, rules: &Rules, context: &Context) -> Result<&ThrowOdds> {
        let find = || {
            let analysis = Analysis::with(Cow::Borrowed(rules), &context.quiet())?;
            let summary = analysis.summarize(rules.dice());
            let (mean, bust) = (summary.mean.to_f64(), summary.bust.to_f64());
            Ok(ThrowOdds { mean, bust, scores: analysis.chances() })
        };
        self.0.get_or_init(find).as_ref().map_err(Error::clone)
    }
}

impl Walk for ThrowWalk<'_> {
    type Choice = Infallible;

    fn places(&self) -> usize {
        1
    }

    fn odds_count(&self) -> usize {
        1
    }

    fn odds_at(&self, _: Spot) -> usize {
        0
    }

    /// Each score, and then a bust.
    fn chances(&self, _: usize) -> impl Iterator<Item = f64> {
        let ThrowOdds { bust, scores, .. } = self.odds;
        let scored = move |&(score, chance): &(i64, f64)| {
            if score == 0 { (chance - bust).max(0.0) } else { chance }
        };
        scores.iter().map(scored).chain([*bust])
    }

    #[inline]
    fn outcome(&self, _: Spot, index: usize) -> Node<Infallible> {
        let score = self.odds.scores.get(index).map(|(score, _)| *score);
        Node::End(self.banks.stop_on(self.standing, score), 0)
    }

    fn options(&self, choice: Infallible) -> Vec<Node<Infallible>> {
        match choice {}
    }
}
