//! The exact chance of every roll: a whole weight over one denominator for each number of dice.

use std::hash::Hash;
use std::ops::{AddAssign, Range};

use num_bigint::{BigInt, BigUint};
use num_traits::{One, ToPrimitive, Zero};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Fitting, Fraction, Hand, Roll, Space, Spread};
use crate::base::{Context, Result, limits};

/// The weight of each row of a [`Space`], when `n` dice means the first `n` of a hand, or `n` drawn
/// from its bag.
pub(crate) struct Odds {
    weights: Weights,
    totals: Vec<BigUint>,
    levels: Vec<Range<usize>>,
}

/// Machine words where the total fits them, which it does up to 49 fair six-sided dice.
enum Weights {
    Small(Vec<u128>),
    Big(Vec<BigUint>),
}

trait Weight: Clone + Send + Sync + Zero + One + for<'a> AddAssign<&'a Self> + Into<BigInt> {
    fn times(&self, factor: u128) -> Self;
}

impl Weight for u128 {
    fn times(&self, factor: u128) -> Self {
        self * factor
    }
}

impl Weight for BigUint {
    fn times(&self, factor: u128) -> Self {
        self * factor
    }
}

impl Odds {
    /// Refuses weights that would take too much memory.
    pub fn check_size(space: &Space, hand: &Hand) -> Result<()> {
        let bits: u64 = hand.all().iter().map(|die| u64::from(die.total().ilog2() + 1)).sum();
        let bytes_each = bits / 8 + 2 * size_of::<BigUint>() as u64;
        limits::COUNT_BYTES.check(space.len() as u64 * bytes_each)
    }

    pub fn new(space: &Space, hand: &Hand, context: &Context) -> Self {
        if !hand.bag.is_empty() {
            return Self::of_a_bag(space, hand, context);
        }
        let mut total = BigUint::one();
        let mut totals = vec![total.clone()];
        for die in &hand.dice {
            total *= die.total();
            totals.push(total.clone());
        }
        let weights = if total.to_u128().is_some() {
            Weights::Small(weigh(space, hand, context))
        } else {
            Weights::Big(weigh(space, hand, context))
        };
        let levels = (0..totals.len()).map(|n| space.level(n)).collect();
        Self { weights, totals, levels }
    }

    /// A draw of n dice is a draw from all but the last die of the bag, or one of n - 1 and that die.
    /// A die that stays in the bag weighs as all its faces do, so that all draws are equally likely.
    fn of_a_bag(space: &Space, hand: &Hand, context: &Context) -> Self {
        let levels: Vec<_> = (0..=hand.dice.len()).map(|n| space.level(n)).collect();
        let mut weights = vec![BigUint::zero(); space.len()];
        weights[0] = BigUint::one();
        for die in hand.bag.iter().take_while(|_| !context.is_cancelled()) {
            for row in (0..space.len()).rev() {
                let roll = space.roll(row);
                let with_it = roll.groups().filter_map(|(face, _)| {
                    let rest = roll.without(&Roll::of(hand.faces, [face]))?;
                    Some(weights[space.row(&rest)].times(die.weight(face)))
                });
                weights[row] = with_it.sum::<BigUint>() + weights[row].times(die.total());
            }
        }
        let totals = levels.iter().map(|rows| weights[rows.clone()].iter().sum()).collect();
        Self { weights: Weights::Big(weights), totals, levels }
    }

    pub fn can_occur(&self, row: usize) -> bool {
        match &self.weights {
            Weights::Small(weights) => weights[row] != 0,
            Weights::Big(weights) => !weights[row].is_zero(),
        }
    }

    /// The chance of a row of `n` dice.
    pub fn chance(&self, n: usize, row: usize) -> Fraction {
        match &self.weights {
            Weights::Small(weights) => self.share(n, weights[row]),
            Weights::Big(weights) => self.share(n, weights[row].clone()),
        }
    }

    /// A weight, or a sum of weighted values, over the total weight of `n` dice.
    pub fn share(&self, n: usize, weight: impl Into<BigInt>) -> Fraction {
        Fraction::new(weight, self.totals[n].clone())
    }

    /// The weight of all the throws of `n` dice.
    pub fn total(&self, n: usize) -> &BigUint {
        &self.totals[n]
    }

    /// The chance that `n` dice show a row for which `holds` does.
    pub fn chance_that(&self, n: usize, holds: impl Fn(usize) -> bool) -> Fraction {
        let rows = self.levels[n].clone().filter(|row| holds(*row));
        match &self.weights {
            Weights::Small(weights) => self.share(n, rows.map(|row| weights[row]).sum::<u128>()),
            Weights::Big(weights) => self.share(n, rows.map(|row| &weights[row]).sum::<BigUint>()),
        }
    }

    /// Sums the weights of the rolls of `n` dice that can occur, under each of a row's keys.
    pub fn tally<K, Keys>(&self, n: usize, keys: impl Fn(usize) -> Keys) -> WeightsBy<K>
    where
        K: Ord + Hash,
        Keys: IntoIterator<Item = K>,
    {
        let rows = self.levels[n].clone();
        match &self.weights {
            Weights::Small(weights) => tally(weights, rows, keys),
            Weights::Big(weights) => tally(weights, rows, keys),
        }
    }
}

/// Keys in ascending order, each with its weight.
pub(crate) type WeightsBy<K> = Vec<(K, BigInt)>;

fn tally<W: Weight, K: Ord + Hash, Keys: IntoIterator<Item = K>>(
    weights: &[W],
    rows: Range<usize>,
    keys: impl Fn(usize) -> Keys,
) -> WeightsBy<K> {
    let mut sums = FxHashMap::<K, W>::default();
    for row in rows.filter(|row| !weights[*row].is_zero()) {
        for key in keys(row) {
            *sums.entry(key).or_insert_with(W::zero) += &weights[row];
        }
    }
    let mut tally: WeightsBy<K> = sums.into_iter().map(|(key, sum)| (key, sum.into())).collect();
    tally.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    tally
}

fn weigh<W: Weight>(space: &Space, hand: &Hand, context: &Context) -> Vec<W> {
    if space.is_ordered() {
        let weigh_sequence = |row| {
            if context.is_cancelled() {
                return W::zero();
            }
            let shown = std::iter::zip(&hand.dice, space.roll(row).faces().to_vec());
            shown.fold(W::one(), |weight, (die, face)| weight.times(die.weight(face)))
        };
        return (0..space.len()).into_par_iter().map(weigh_sequence).collect();
    }
    // A roll of n dice is a roll of the first n - 1, and a face of the last.
    let all = &space.multisets;
    let factors: Vec<Vec<u128>> = hand
        .dice
        .iter()
        .map(|die| all.each_face().map(|face| die.weight(face)).collect())
        .collect();
    let spread = Spread::new(all, all.singles(), Fitting::Any);
    spread.tabulate((W::one(), W::zero()), context, |n, face, cells, rest, smaller| {
        let pairs = cells.iter_mut().zip(&smaller[rest..]);
        match factors[n - 1][face] {
            0 => {}
            1 => pairs.for_each(|(cell, rest)| *cell += rest),
            factor => pairs.for_each(|(cell, rest)| *cell += &rest.times(factor)),
        }
    })
}
