//! How often each combination fits, how often it is used, and what it earns.

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::Zero;

use super::Analysis;
use super::sizes::SizesOfCombo;
use crate::dice::Fraction;

/// The part that a combination plays in one throw of `n` dice.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CombinationOdds {
    /// The number of dice.
    pub n: usize,
    /// Its name in the rule file.
    pub combination: String,
    /// The chance that it fits.
    pub available: Fraction,
    /// The chance that the optimal partition holds it.
    pub used: Fraction,
    /// Its part of the optimal mean, where all parts sum to 1. It is 0 if the mean is.
    pub points_share: Fraction,
}

impl Analysis<'_> {
    /// A row for each number of dice and each combination, in file order.
    pub fn combinations(&self) -> Vec<CombinationOdds> {
        self.combinations_with(&self.sizes_by_combo())
    }

    pub(super) fn combinations_with(&self, sizes: &[SizesOfCombo]) -> Vec<CombinationOdds> {
        let (moves, partitions) = (&self.rules.moves.scoring, self.partitions());
        let combos = 0..self.rules.combos().len();

        // Once cancelled, no size is worked on, so nothing reads a list that was cut short.
        let rows = self.for_each_size("Weighing combinations", |n| {
            let mut earned = vec![BigInt::ZERO; combos.len()];
            for (id, weight) in self.odds.tally(n, |row| partitions.moves(row)) {
                earned[moves[id].combo] += weight * moves[id].points;
            }
            let total: BigInt = earned.iter().sum();
            let mut used = vec![Fraction::default(); combos.len()];
            let combos_in =
                |row| partitions.moves(row).map(|id| moves[id].combo).sorted_unstable().dedup();
            for (combo, weight) in self.odds.tally(n, combos_in) {
                used[combo] = self.odds.share(n, weight);
            }
            let row = |(combo, (earned, used)): (usize, (BigInt, _))| CombinationOdds {
                n,
                combination: self.rules.combo_name(combo).into(),
                available: (sizes[combo][n - self.rules.min_dice].first())
                    .map(|smallest| smallest.at_least.clone())
                    .unwrap_or_default(),
                used,
                points_share: if total.is_zero() {
                    Fraction::default()
                } else {
                    Fraction::new(earned, total.clone())
                },
            };
            earned.into_iter().zip(used).enumerate().map(row).collect_vec()
        });
        rows.into_iter().concat()
    }
}
