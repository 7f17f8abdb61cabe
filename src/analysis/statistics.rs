//! The distribution of the optimal score, and its summary.

use itertools::Itertools;
use num_bigint::BigInt;

use super::Analysis;
use crate::dice::{Fraction, WeightsBy};

/// The optimal score of one throw of `n` dice, in brief.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// The number of dice.
    pub n: usize,
    /// How many distinct rolls can occur.
    pub rolls: usize,
    /// The mean score.
    pub mean: Fraction,
    /// The standard deviation: the root of the exact variance, good to 15 digits.
    pub std_dev: f64,
    /// The least score reached or undercut by half the throws.
    pub median: i64,
    /// The highest score.
    pub max: i64,
    /// The chance of a bust.
    pub bust: Fraction,
    /// The chance that all the dice are a legal keep.
    pub all_score: Fraction,
}

/// The chance of one optimal score with `n` dice.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScoreOdds {
    /// The number of dice.
    pub n: usize,
    /// The score.
    pub score: i64,
    /// The chance of exactly this score.
    pub probability: Fraction,
    /// The chance of this score or more.
    pub at_least: Fraction,
}

impl Analysis<'_> {
    /// A summary for each number of dice, fewest first.
    pub fn summary(&self) -> Vec<Summary> {
        self.for_each_size("Summing up", |n| self.summarize(n))
    }

    pub(crate) fn summarize(&self, n: usize) -> Summary {
        let scores = self.score_weights(n);
        let total = BigInt::from(self.odds.total(n).clone());
        let (mut sum, mut squares, mut so_far) = (BigInt::ZERO, BigInt::ZERO, BigInt::ZERO);
        let half: BigInt = (&total + 1) / 2;
        let mut median = 0;
        for (score, weight) in &scores {
            if so_far < half {
                so_far += weight;
                median = *score;
            }
            let weighted = weight * score;
            sum += &weighted;
            squares += weighted * score;
        }
        let variance = Fraction::new(squares * &total - &sum * &sum, &total * &total);
        Summary {
            n,
            rolls: self.space.level(n).filter(|row| self.odds.can_occur(*row)).count(),
            mean: self.odds.share(n, sum),
            std_dev: variance.to_f64().sqrt(),
            median,
            max: scores.last().map_or(0, |(score, _)| *score),
            bust: self.bust(n),
            all_score: self.odds.chance_that(n, |row| self.scores.keep(row).is_some()),
        }
    }

    /// The chance of each score, by number of dice and then by score.
    pub fn distribution(&self) -> Vec<ScoreOdds> {
        self.for_each_size("Counting scores", |n| self.distribution_of(n)).into_iter().concat()
    }

    pub(crate) fn distribution_of(&self, n: usize) -> Vec<ScoreOdds> {
        let mut remaining = BigInt::from(self.odds.total(n).clone());
        let odds = |(score, weight): (i64, BigInt)| {
            let at_least = self.odds.share(n, remaining.clone());
            remaining -= &weight;
            ScoreOdds { n, score, probability: self.odds.share(n, weight), at_least }
        };
        self.score_weights(n).into_iter().map(odds).collect()
    }

    /// Each score of the whole hand in ascending order, with its chance.
    pub(crate) fn chances(&self) -> Vec<(i64, f64)> {
        let scores = self.distribution_of(self.rules.dice());
        scores.iter().map(|odds| (odds.score, odds.probability.to_f64())).collect()
    }

    fn score_weights(&self, n: usize) -> WeightsBy<i64> {
        self.odds.tally(n, |row| [self.scores.optimal(row)])
    }

    /// The mean over throws of `n` dice of a number that each row has.
    pub(crate) fn mean_of(&self, n: usize, value: impl Fn(usize) -> i64) -> Fraction {
        let weights = self.odds.tally(n, |row| [value(row)]);
        self.odds
            .share(n, weights.into_iter().map(|(value, weight)| weight * value).sum::<BigInt>())
    }

    /// The mean optimal score of `n` dice.
    pub(crate) fn mean(&self, n: usize) -> Fraction {
        self.mean_of(n, |row| self.scores.optimal(row))
    }

    pub(crate) fn bust(&self, n: usize) -> Fraction {
        self.odds.chance_that(n, |row| self.scores.best(row).is_none())
    }
}
