//! Ranks hands by their best turn. Each gets an upper bound. The highest bounds are tightened step
//! by step, and last their hands are solved, until no bound is left above the best hands solved.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use itertools::{Itertools, iproduct};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::stock::{Picks, Stock, rules_with};
use crate::base::{Context, Result};
use crate::play::solve::{TurnBounder, TurnBounds, UpperBound};
use crate::play::turn::Turn;
use crate::rules::Rules;

/// At how many stakes each tightening bounds a turn. Each leaves about an eighth of the slack.
const STAKES: [usize; 6] = [1, 3, 8, 24, 72, 216];
/// Up to so many hands are all bounded. Of more, the sieves first leave most out.
const MOST_UNSIFTED: usize = 5_000;
/// Fewer hands do not repay the making of [`TurnBounds`].
const FEWEST_TO_BOUND: u128 = 20;

pub(super) struct Ranking<'a> {
    rules: &'a Rules,
    stock: &'a [Stock],
    /// Points past it count for nothing.
    goal: Option<i64>,
    context: &'a Context,
    bounds: Option<TurnBounds>,
    considered: usize,
    /// The hands that wait for each tightening, and last those that wait to be solved.
    open: [BinaryHeap<Bounded>; STAKES.len() + 1],
    /// Best first.
    solved: Vec<(f64, Picks)>,
}

struct Bounded(UpperBound, Picks);

impl<'a> Ranking<'a> {
    /// For some of so many `possible` hands.
    pub fn new(
        (rules, stock): (&'a Rules, &'a [Stock]),
        possible: u128,
        goal: Option<i64>,
        context: &'a Context,
    ) -> Result<Self> {
        let dice = stock.iter().map(|owned| &owned.die).collect_vec();
        let bounds = if possible < FEWEST_TO_BOUND {
            None
        } else {
            TurnBounds::new(rules, &dice, goal, context)?
        };
        let (considered, open, solved) = Default::default();
        Ok(Self { rules, stock, goal, context, bounds, considered, open, solved })
    }

    /// Whether a first bound takes microseconds, and not a rough solve.
    pub fn bounds_quickly(&self) -> bool {
        self.bounds.is_some()
    }

    /// Considers every hand that may be among the `top`. The first few should be good ones.
    pub fn consider_all(&mut self, mut hands: Vec<Picks>, top: usize) -> Result<()> {
        let has_a_sieve = self.bounds.as_ref().is_some_and(TurnBounds::has_a_sieve);
        if has_a_sieve && hands.len() > MOST_UNSIFTED.max(top * MOST_UNSIFTED / 50) {
            let seen = self.climb(hands[..top.max(TurnBounder::HANDS)].to_vec(), 1)?;
            let floor = self.best(top)?.get(top - 1).map_or(0.0, |(points, _)| *points);
            hands.retain(|hand| !seen.contains(hand));
            if let Some(bounds) = &self.bounds {
                hands = bounds.sieve(hands, floor, self.context)?;
            }
        }
        self.consider(hands)
    }

    /// Bounds more hands. The first should be a good one.
    fn consider(&mut self, hands: Vec<Picks>) -> Result<()> {
        let (context, goal) = (self.context, self.goal);
        let roughly = |rules: &Rules, quiet: &Context| match goal {
            Some(goal) => Turn::up_to(goal, rules, quiet).map(|points| (points, points)),
            None => Turn::bounds(rules, quiet),
        };
        self.considered += hands.len();
        context.begin("Bounding each hand's turn", hands.len() as u64);
        let Some(bounds) = &self.bounds else {
            let bound = |rules: &Rules, quiet: &Context| {
                roughly(rules, quiet).inspect(|_| context.advance(1))
            };
            for ((least, most), hand) in self.with_each(&hands, bound)?.into_iter().zip(hands) {
                if least < most {
                    self.put(0, Bounded(UpperBound::of_points(most), hand))
                } else {
                    self.solved.push((least, hand))
                }
            }
            return Ok(());
        };
        let guess = match self.solved.first() {
            Some((points, _)) => *points,
            None => self
                .with_each(&hands[..hands.len().min(1)], roughly)?
                .pop()
                .map_or(0.0, |top| top.0),
        };
        let bound = |bounder: &mut TurnBounder, hands: &[Picks]| {
            context.advance(hands.len() as u64);
            let hands = hands.iter().map(Vec::as_slice).collect_vec();
            context.check().map(|()| bounder.first(&hands, guess))
        };
        let batches = hands.par_chunks(TurnBounder::HANDS).map_init(|| bounds.bounder(), bound);
        let first = batches.collect::<Result<Vec<_>>>()?.into_iter().flatten();
        first.zip(hands).for_each(|(bound, hand)| self.put(0, Bounded(bound, hand)));
        Ok(())
    }

    /// The best hands of those considered, best first.
    pub fn best(&mut self, top: usize) -> Result<Vec<(f64, Picks)>> {
        let (threads, mut settled) = (rayon::current_num_threads(), 0);
        self.context.begin("Solving the best hands' turns", top.min(self.considered) as u64);
        self.sort_solved();
        while let Some((step, highest)) = self.highest_bound() {
            let above = self.solved.partition_point(|(points, _)| *points > highest).min(top);
            self.context.advance((above - std::mem::replace(&mut settled, above)) as u64);
            if above == top {
                break;
            }
            // So many hands must be solved anyway, and the finest bounds would hardly change which.
            let stakes =
                STAKES.get(step).filter(|_| step + 1 < STAKES.len() || self.solved.len() >= top);
            // Enough hands to keep the threads busy, and few that would not have been needed.
            let count = match stakes {
                Some(stakes) => threads * TurnBounder::HANDS * (32 / stakes).max(1),
                None => (top - above).clamp(threads, 8 * threads),
            };
            let floor = self.solved.get(top - 1).map_or(f64::NEG_INFINITY, |(points, _)| *points);
            let hands = std::iter::from_fn(|| {
                self.open[step].peek().filter(|best| best.0.points >= floor)?;
                self.open[step].pop().map(|Bounded(bound, hand)| (bound, hand))
            });
            let (mut known, hands): (Vec<_>, Vec<_>) = hands.take(count).unzip();
            match self.bounds.as_ref().zip(stakes) {
                Some((bounds, &stakes)) => {
                    tighten(bounds, (&hands, &mut known), stakes, self.context)?;
                    known
                        .into_iter()
                        .zip(hands)
                        .for_each(|(bound, hand)| self.put(step + 1, Bounded(bound, hand)));
                }
                None => {
                    let turns = self.with_each(&hands, |rules, quiet| match self.goal {
                        Some(goal) => Turn::up_to(goal, rules, quiet),
                        None => Turn::solve_in(rules, quiet).map(|turn| turn.expected_points()),
                    })?;
                    self.solved.extend(turns.into_iter().zip(hands));
                    self.sort_solved();
                }
            }
        }
        Ok(self.solved.iter().take(top).cloned().collect())
    }

    /// Considers some hands, and then swaps one die of each of the `top` for every other, until they
    /// stay the best. Gives all the hands that it has considered.
    pub fn climb(&mut self, mut hands: Vec<Picks>, top: usize) -> Result<FxHashSet<Picks>> {
        let mut seen = FxHashSet::from_iter(hands.clone());
        let (stock, dice) = (self.stock, self.rules.hand.all().len());
        let swap = |(mut hand, place, kind): (Picks, usize, usize)| {
            hand[place] = kind;
            hand.sort_unstable();
            (hand.iter().filter(|other| **other == kind).count() <= stock[kind].names.len())
                .then_some(hand)
        };
        while !hands.is_empty() {
            self.consider(hands)?;
            let best = self.best(top)?.into_iter().map(|(_, hand)| hand);
            let swapped = iproduct!(best, 0..dice, 0..stock.len()).filter_map(swap);
            hands = swapped.filter(|hand| seen.insert(hand.clone())).collect();
        }
        Ok(seen)
    }

    fn put(&mut self, step: usize, hand: Bounded) {
        self.open[if hand.0.can_tighten() { step } else { STAKES.len() }].push(hand);
    }

    /// The highest bound of any hand that is not solved, and the step that it waits for.
    fn highest_bound(&self) -> Option<(usize, f64)> {
        let highest =
            (0..).zip(&self.open).filter_map(|(step, heap)| Some((step, heap.peek()?.0.points)));
        highest.max_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn sort_solved(&mut self) {
        self.solved.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
    }

    /// Works something out under the rules with each hand.
    fn with_each<T: Send>(
        &self,
        hands: &[Picks],
        work: impl Fn(&Rules, &Context) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let quiet = self.context.quiet();
        let work = |hand: &Picks| {
            quiet.check()?;
            let rules = rules_with(self.rules, self.stock, hand)?;
            work(&rules, &quiet)
                .map_err(|error| error.at(format_args!("with {}", rules.hand.names(rules.dice()))))
        };
        // The error is that of the first hand, whichever thread comes to one first.
        hands.par_iter().with_max_len(1).map(work).collect::<Vec<_>>().into_iter().collect()
    }
}

fn tighten(
    bounds: &TurnBounds,
    (hands, known): (&[Picks], &mut [UpperBound]),
    stakes: usize,
    context: &Context,
) -> Result<()> {
    let tighten = |bounder: &mut TurnBounder, (hands, known): (&[Picks], _)| {
        bounder.tighten((&hands.iter().map(Vec::as_slice).collect_vec(), known), stakes, context)
    };
    let batches =
        hands.par_chunks(TurnBounder::HANDS).zip(known.par_chunks_mut(TurnBounder::HANDS));
    batches.try_for_each_init(|| bounds.bounder(), tighten)
}

impl Ord for Bounded {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.points.total_cmp(&other.0.points).then_with(|| other.1.cmp(&self.1))
    }
}

impl PartialOrd for Bounded {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Bounded {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Bounded {}
