//! Ranks hands by their best turn. A rough solve bounds each, and only contenders are
//! solved in full.

use std::collections::BTreeMap;

use itertools::Itertools;
use rayon::prelude::*;

use super::stock::{Picks, Stock, rules_with};
use crate::context::Context;
use crate::error::Result;
use crate::play::Turn;
use crate::rules::Rules;

pub(super) struct Ranking<'a> {
    pub rules: &'a Rules,
    pub stock: &'a [Stock],
    pub context: &'a Context,
    /// The least and the most that each hand can be worth. They are equal once it is solved
    /// in full.
    pub bounds: BTreeMap<Picks, (f64, f64)>,
}

impl Ranking<'_> {
    /// Bounds the hands that are new, and says whether any were.
    pub fn consider(&mut self, hands: impl Iterator<Item = Picks>) -> Result<bool> {
        let hands = hands.filter(|hand| !self.bounds.contains_key(hand)).unique().collect_vec();
        self.solve("Bounding each hand's turn", &hands, Turn::bounds)?;
        Ok(!hands.is_empty())
    }

    fn solve(
        &mut self,
        task: &str,
        hands: &[Picks],
        bounds: fn(&Rules, &Context) -> Result<(f64, f64)>,
    ) -> Result<()> {
        self.context.begin(task, hands.len() as u64);
        let quiet = self.context.quiet();
        let solve = |hand: &Picks| {
            quiet.check()?;
            let rules = rules_with(self.rules, self.stock, hand)?;
            let bounds = bounds(&rules, &quiet)
                .map_err(|error| error.at(format_args!("with {}", rules.hand.names(rules.dice()))));
            self.context.advance(1);
            bounds
        };
        let solved: Vec<_> = hands.par_iter().with_max_len(1).map(solve).collect();
        for (hand, bounds) in hands.iter().zip(solved) {
            self.bounds.insert(hand.clone(), bounds?);
        }
        Ok(())
    }

    /// The best hands of those considered, best first.
    pub fn best(&mut self, top: usize) -> Result<Vec<(f64, Picks)>> {
        loop {
            // Once the highest upper bounds are all exact, no other hand can pass them.
            let by_most = self
                .bounds
                .iter()
                .sorted_by(|a, b| b.1.1.total_cmp(&a.1.1))
                .take(top)
                .collect_vec();
            let open = by_most
                .iter()
                .filter(|(_, (least, most))| least < most)
                .map(|(hand, _)| (*hand).clone())
                .collect_vec();
            if open.is_empty() {
                return Ok(by_most
                    .into_iter()
                    .map(|(hand, (points, _))| (*points, hand.clone()))
                    .collect());
            }
            self.solve("Solving the best hands' turns", &open, |rules, context| {
                Turn::solve_in(rules, context)
                    .map(|it| (it.expected_points(), it.expected_points()))
            })?;
        }
    }

    /// Swaps one die of the best hand for every other, until the best stays the best.
    pub fn climb(&mut self) -> Result<()> {
        let stock = self.stock;
        while let Some((_, best)) = self.best(1)?.pop() {
            let swap = |(place, kind): (usize, usize)| {
                let mut hand = best.clone();
                hand[place] = kind;
                hand.sort_unstable();
                (hand.iter().filter(|it| **it == kind).count() <= stock[kind].names.len())
                    .then_some(hand)
            };
            if !self.consider((0..best.len()).cartesian_product(0..stock.len()).filter_map(swap))? {
                break;
            }
        }
        Ok(())
    }
}
