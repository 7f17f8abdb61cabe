//! A turn under `piggyback`, with its policy fixed, in a form that gives its worth for any stakes.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::flow::{Flow, NEGLIGIBLE};
use super::keeps::KeepPolicy;
use crate::base::{Context, Result};
use crate::play::graph::{Ends, KeepGraph, KeepWalk, Node, Offer, Spot, Walk};
use crate::play::state::{Steps, TurnEnd};

/// Every throw and every bank that a turn can come to, from its start or from some offers.
///
/// Its figures are numbered: a bust, a wipe and a win, then each bank, and then each throw.
pub(super) struct Course {
    banks: Vec<Offer>,
    /// The last first. Each has the figures that it leads to, with their chances.
    throws: Vec<Vec<(usize, f64)>>,
    /// The figure of a turn that has each offer, by total from `first_offer` on and then by position.
    offered: Vec<usize>,
    first_offer: Steps,
    width: usize,
}

const ENDS: [TurnEnd; 3] = [TurnEnd::Bust, TurnEnd::Wipe, TurnEnd::Win];

impl Course {
    /// `offers` are the totals that the turn may be offered. `for_points` is the turn by which the
    /// player judges them.
    pub fn new(
        policy: &KeepPolicy,
        (walk, for_points): (KeepWalk, &KeepGraph),
        offers: Range<Steps>,
        context: &Context,
    ) -> Result<Self> {
        let start = |(total, position)| {
            let offer = Offer { total, position };
            if policy.takes(for_points, &walk.aim, offer) { offer.spot() } else { Spot::START }
        };
        let all = offers.start.until(offers.end).cartesian_product(walk.turn.positions.all());
        let (starts, mut flow) = (all.map(start).collect_vec(), Flow::new(&walk, NEGLIGIBLE));
        starts.iter().filter(|spot| **spot != Spot::START).for_each(|spot| flow.add(*spot, 1.0));

        let (policy, mut spots, mut banks) = (policy.on(walk), Vec::new(), FxHashMap::default());
        let hear = |node, _| match node {
            Node::Throw(spot) => spots.push(spot),
            Node::End(TurnEnd::Bank(total), place) => {
                let new = ENDS.len() + banks.len();
                banks.entry(Spot { level: total.0, place }).or_insert(new);
            }
            _ => {}
        };
        policy.follow(&walk, (&mut flow, i64::MAX), hear, context)?;

        let throws: FxHashMap<_, _> =
            spots.iter().rev().copied().zip(ENDS.len() + banks.len()..).collect();
        let figure = |node| match node {
            Node::Throw(spot) => throws.get(&spot).copied(),
            Node::End(TurnEnd::Bank(total), place) => Some(banks[&Spot { level: total.0, place }]),
            Node::End(end, _) => ENDS.iter().position(|other| *other == end),
            Node::Choice(_) => None,
        };
        let onward = |spot: &Spot| {
            let mut onward = FxHashMap::default();
            policy.throw(&walk, *spot, |node, chance| {
                figure(node)
                    .into_iter()
                    .for_each(|next| *onward.entry(next).or_insert(0.0) += chance);
            });
            onward.into_iter().sorted_by_key(|(next, _)| *next).collect()
        };
        Ok(Self {
            throws: spots.iter().rev().map(onward).collect(),
            banks: banks
                .iter()
                .sorted_by_key(|(_, number)| **number)
                .map(|(spot, _)| Offer::at(*spot))
                .collect(),
            offered: starts.iter().map(|spot| throws[spot]).collect(),
            first_offer: offers.start,
            width: walk.places(),
        })
    }

    /// The figure of a turn that starts afresh, and of one with each offer of these totals.
    pub fn figures(
        &self,
        ends: Ends<f64>,
        bank: impl Fn(Offer) -> f64,
        offers: Range<Steps>,
    ) -> (f64, Vec<f64>) {
        let mut figures = vec![ends.bust, ends.wipe, ends.win];
        figures.extend(self.banks.iter().copied().map(bank));
        for onward in &self.throws {
            figures.push(onward.iter().map(|(next, chance)| chance * figures[*next]).sum());
        }
        let [from, to] =
            [offers.start, offers.end].map(|total| (total - self.first_offer).row() * self.width);
        (
            figures[figures.len() - 1],
            self.offered[from..to].iter().map(|start| figures[*start]).collect(),
        )
    }
}
