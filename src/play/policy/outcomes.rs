//! How a rising turn ends for a player who follows a policy.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::flow::{Flow, NEGLIGIBLE};
use super::keeps::KeepPolicy;
use crate::base::{Context, Result};
use crate::play::graph::{Ends, KeepChoice, KeepGraph, KeepWalk, MANY_CHOICES, Node};
use crate::play::state::{Aim, Steps, TurnEnd};

/// How turns end that start with the whole hand.
#[derive(Clone, Default)]
pub(crate) struct Outcomes {
    pub ends: Ends<f64>,
    /// Totals in ascending order, each with the chance that it is banked.
    pub banked: Vec<(Steps, f64)>,
}

impl Outcomes {
    /// The chance of a bust, wipes included.
    pub fn bust(&self) -> f64 {
        self.ends.bust + self.ends.wipe
    }

    /// The mean of something that a banked total gives, with any other end giving 0.
    pub fn mean(&self, value: impl Fn(Steps) -> f64) -> f64 {
        self.banked.iter().fold(0.0, |sum, (total, chance)| sum + chance * value(*total))
    }
}

impl KeepPolicy {
    pub fn outcomes(&self, walk: KeepWalk, context: &Context) -> Result<Outcomes> {
        let (mut ends, mut banks) = (Ends::default(), FxHashMap::default());
        let mut hear = |node: Node<KeepChoice>, chance: f64| match node {
            Node::End(TurnEnd::Bank(total), place) => {
                *banks.entry((total, place)).or_insert(0.0) += chance
            }
            Node::End(TurnEnd::Wipe, _) => ends.wipe += chance,
            Node::End(TurnEnd::Win, _) => ends.win += chance,
            Node::End(..) => ends.bust += chance,
            _ => {}
        };
        let mut flow = Flow::new(&walk, NEGLIGIBLE);
        // Near a goal, the player no longer chooses by the plan.
        if let Self::Planned(plan) = self
            && walk.aim.enough == Steps::MAX
            && walk.turn.choice_count() > MANY_CHOICES
        {
            let mut totals = Steps::ZERO..Steps::ZERO;
            while totals.end < plan.cut && !flow.is_over() {
                // The higher the totals, the less the choices change.
                totals = totals.end..totals.end + Steps(32 + totals.end.0 / 32);
                let walk =
                    KeepWalk { turn: &plan.narrowed(walk.turn, totals.clone(), context)?, ..walk };
                self.on(walk).follow(&walk, (&mut flow, totals.end.0), &mut hear, context)?;
            }
        }
        self.on(walk).follow(&walk, (&mut flow, i64::MAX), hear, context)?;
        let banks = banks
            .into_iter()
            .filter(|(_, chance)| *chance > NEGLIGIBLE)
            .sorted_by_key(|(at, _)| *at);
        let banked = banks.map(|((total, _), chance)| (total, chance));
        let add_up = |a: (Steps, f64), b: (Steps, f64)| {
            if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) }
        };
        Ok(Outcomes { ends, banked: banked.coalesce(add_up).collect() })
    }

    /// The chance to win a last turn, for each total that may be needed, from 0 up to `most`.
    ///
    /// While that total is out of one throw's reach, all these turns go alike. So they are followed
    /// together up to there, and only their ends apart.
    pub fn last_turns(
        &self,
        turn: &KeepGraph,
        (least, most): (Steps, Steps),
        context: &Context,
    ) -> Result<Vec<f64>> {
        let (mut shared, mut won_so_far) =
            (Flow::new(&KeepWalk::for_points(turn), NEGLIGIBLE), 0.0);
        let reach = turn.most_gain();
        let chance = |needed: Steps| {
            let walk = KeepWalk { turn, aim: Aim::last(least, needed) };
            let wins = |flow: &mut Flow, until: Steps| {
                let mut wins = 0.0;
                let hear = |node, chance: f64| match node {
                    Node::End(TurnEnd::Win, _) => wins += chance,
                    Node::End(TurnEnd::Bank(total), _) if total >= needed => wins += chance,
                    _ => {}
                };
                self.on(walk).follow(&walk, (flow, until.0), hear, context).map(|()| wins)
            };
            won_so_far += wins(&mut shared, needed - reach)?;
            Ok(won_so_far + wins(&mut shared.clone(), Steps::MAX)?)
        };
        Steps::ZERO.until(most + Steps::ONE).map(chance).collect()
    }
}
