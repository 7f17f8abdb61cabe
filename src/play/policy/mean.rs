//! What a policy scores in a turn, and in the long run.

use super::chooser::Policy;
use super::flow::Flow;
use crate::base::{Context, Result};
use crate::play::graph::{HoldChoice, HoldWalk, KeepGraph, Node, ScoredTurn, Set, Walk};
use crate::play::state::{Steps, TurnEnd};

/// The mean of what a turn adds to a score, in steps, and the chance that it busts.
#[derive(Clone, Copy, Default)]
pub(crate) struct TurnMean {
    pub gain: f64,
    pub bust: f64,
}

impl<Choose> Policy<Choose> {
    /// Follows the turn as long as its chance is above `negligible`.
    pub fn mean<W: Walk>(&self, walk: &W, negligible: f64, context: &Context) -> Result<TurnMean>
    where
        Choose: Fn(W::Choice) -> Node<W::Choice>,
    {
        let mut mean = TurnMean::default();
        let hear = |node, chance: f64| match node {
            Node::End(TurnEnd::Bank(total), _) => mean.gain += chance * total.to_f64(),
            Node::End(..) => mean.bust += chance,
            _ => {}
        };
        self.follow(walk, (&mut Flow::new(walk, negligible), i64::MAX), hear, context)?;
        Ok(mean)
    }
}

impl TurnMean {
    /// Per turn in the long run and net of penalties, given the turn after each count of busts.
    pub fn in_the_long_run(turn: &KeepGraph, by_busts: &[Self]) -> Self {
        let cost = turn.step.fractional_steps(turn.penalty.points);
        let mut mean = Self::default();
        let shares = shares_of_counts(by_busts.iter().map(|mean| mean.bust));
        for (busts, (after, share)) in by_busts.iter().zip(shares).enumerate() {
            let lost = if turn.penalty.is_due(busts) { cost * after.bust } else { 0.0 };
            mean.gain += share * (after.gain - lost);
            mean.bust += share * after.bust;
        }
        mean
    }
}

/// The share of turns that start after each count of busts in a row, given the chance of a bust at
/// each. A count is reached only by a bust at the count before.
pub(crate) fn shares_of_counts(busts: impl Iterator<Item = f64>) -> Vec<f64> {
    let reach = |chance: &mut f64, bust| Some(std::mem::replace(chance, *chance * bust));
    let visits: Vec<f64> = busts.scan(1.0, reach).collect();
    let all: f64 = visits.iter().sum();
    visits.iter().map(|visits| visits / all).collect()
}

impl ScoredTurn {
    /// How a turn that is part of no game ends on a roll.
    fn end(&self, rerolls: usize, roll: usize) -> TurnEnd {
        self.score(rerolls, roll).map_or(TurnEnd::Bust, |points| TurnEnd::Bank(Steps(points)))
    }

    /// Such a turn, counted in single points.
    pub fn walk(&self) -> HoldWalk<'_, impl Fn(usize, usize) -> Vec<TurnEnd>> {
        HoldWalk { turn: &self.model, ends: |rerolls, roll| vec![self.end(rerolls, roll)] }
    }

    /// The policy that makes this hold of a hand after some re-rolls, or else stops.
    pub fn holding(
        &self,
        hold: impl Fn(usize, Set) -> Option<Set>,
    ) -> Policy<impl Fn(HoldChoice) -> Node<HoldChoice>> {
        Policy::new(self.model.choosing(hold, |rerolls, roll| self.end(rerolls, roll)))
    }
}
