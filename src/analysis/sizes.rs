//! How many dice each combination can take from a roll, and how many score in all.

use std::cmp::Reverse;

use itertools::Itertools;
use num_bigint::BigInt;

use super::Analysis;
use crate::dice::Fraction;
use crate::rules::Move;
use crate::score::BestMoves;

/// The chance that a combination fits with some number of dice, in one throw of `n`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SizeOdds {
    /// The number of dice thrown.
    pub n: usize,
    /// Its name in the rule file.
    pub combination: String,
    /// The number of dice that it takes.
    pub size: usize,
    /// The chance that its largest fit has this size.
    pub exactly: Fraction,
    /// The chance that its largest fit has this size or more.
    pub at_least: Fraction,
}

/// The chance that the optimal partition of a throw of `n` dice uses some number of them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScoringDice {
    /// The number of dice thrown.
    pub n: usize,
    /// The number that score, which is 0 for a bust.
    pub scoring: usize,
    /// The chance of just so many.
    pub probability: Fraction,
}

/// For each number of dice that tables cover, the odds of one combination, smallest size first.
pub(super) type SizesOfCombo = Vec<Vec<SizeOdds>>;

impl Analysis<'_> {
    /// A row for each number of dice, each combination in file order, and each size that it can
    /// have among so many dice.
    ///
    /// ```
    /// let rules = hotdice::Rules::preset("farkle")?;
    /// let sizes = hotdice::Analysis::new(&rules)?.sizes();
    /// let five_alike = |it: &&hotdice::SizeOdds| it.combination == "big set" && it.size == 5;
    /// assert_eq!(sizes.iter().rfind(five_alike).unwrap().exactly.to_string(), "5/1296");
    /// # Ok::<(), hotdice::Error>(())
    /// ```
    pub fn sizes(&self) -> Vec<SizeOdds> {
        by_dice_thrown(self.sizes_by_combo())
    }

    pub(super) fn sizes_by_combo(&self) -> Vec<SizesOfCombo> {
        (0..self.rules.combos().len()).map(|combo| self.sizes_of(combo)).collect()
    }

    fn sizes_of(&self, combo: usize) -> SizesOfCombo {
        let (rules, name) = (&*self.rules, self.rules.combo_name(combo));
        let moves =
            if rules.combos()[combo].busts() { &rules.moves.busting } else { &rules.moves.scoring };
        let (is_its, size) = (|fit: &Move| fit.combo == combo, |id: usize| moves[id].dice.len());
        let largest = BestMoves::by_throw(
            (rules, moves),
            &self.space,
            is_its,
            |id| Reverse(size(id)),
            &self.context.quiet(),
        );
        self.for_each_size(&format!("Fitting {name}"), |n| {
            let weights = self.odds.tally(n, |row| largest.get(row).map(size));
            let chance = |holds: &dyn Fn(usize) -> bool| {
                let weights = weights.iter().filter(|(size, _)| holds(*size));
                self.odds.share(n, weights.map(|(_, weight)| weight).sum::<BigInt>())
            };
            let odds = |size| SizeOdds {
                n,
                combination: name.into(),
                size,
                exactly: chance(&|taken| taken == size),
                at_least: chance(&|taken| taken >= size),
            };
            let possible = moves.iter().filter(|fit| is_its(fit) && fit.fits_a_throw_of(n));
            possible.map(|fit| fit.dice.len()).sorted_unstable().dedup().map(odds).collect()
        })
    }

    /// A row for each number of dice thrown, and each number of them from 0 up.
    pub fn scoring_dice(&self) -> Vec<ScoringDice> {
        let (moves, partitions) = (&self.rules.moves.scoring, self.partitions());
        let used = |row| [partitions.moves(row).map(|id| moves[id].dice.len()).sum::<usize>()];
        let rows = self.for_each_size("Counting scoring dice", |n| {
            let never = |scoring| ScoringDice { n, scoring, probability: Fraction::default() };
            let mut rows = (0..=n).map(never).collect_vec();
            for (scoring, weight) in self.odds.tally(n, used) {
                rows[scoring].probability = self.odds.share(n, weight);
            }
            rows
        });
        rows.into_iter().concat()
    }
}

pub(super) fn by_dice_thrown(sizes: Vec<SizesOfCombo>) -> Vec<SizeOdds> {
    sizes.into_iter().flatten().flatten().sorted_by_key(|odds| odds.n).collect()
}
