//! Means, shares and percentiles of a sample, each with its 95% interval.
//!
//! Sums are whole numbers, so the order in which games are added does not matter.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Serialize;

/// The normal quantile of a 95% interval.
const Z: f64 = 1.959_963_984_540_054;

/// A figure of some simulated games, with the 95% interval of its true value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Estimate {
    /// The figure in these games.
    pub value: f64,
    /// The low end of its interval, unless the games were too few to give one.
    pub low: Option<f64>,
    /// The high end, likewise.
    pub high: Option<f64>,
}

impl Estimate {
    /// A share of some games, which are not none, with Wilson's interval:
    ///
    /// `(p + z²/2n ± z √(p (1 − p)/n + z²/4n²)) / (1 + z²/n)`
    pub(super) fn share(count: u64, games: u64) -> Self {
        Self::of_a_share(count as f64 / games as f64, games)
    }

    pub(super) fn of_a_share(share: f64, games: u64) -> Self {
        let n = games as f64;
        let reach = Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt();
        let [low, high] =
            [-reach, reach].map(|reach| (share + Z * Z / (2.0 * n) + reach) / (1.0 + Z * Z / n));
        Self { value: share, low: Some(low.clamp(0.0, share)), high: Some(high.clamp(share, 1.0)) }
    }

    fn around(value: f64, margin: Option<f64>) -> Self {
        Self { value, low: margin.map(|by| value - by), high: margin.map(|by| value + by) }
    }

    /// `Σx / Σy` over independent pairs, unless every y is 0. By the delta method, its variance is
    /// `n Σ(x − ratio × y)² / ((n − 1) (Σy)²)`.
    pub(crate) fn ratio(pairs: &[(f64, f64)]) -> Option<Self> {
        let (n, whole) = (pairs.len() as f64, pairs.iter().map(|(_, y)| y).sum::<f64>());
        let ratio = pairs.iter().map(|(x, _)| x).sum::<f64>() / whole;
        let squares: f64 = pairs.iter().map(|(x, y)| (x - ratio * y).powi(2)).sum();
        let margin = (n > 1.0).then(|| Z * (squares * n / (n - 1.0)).sqrt() / whole);
        (whole > 0.0).then(|| Self::around(ratio, margin))
    }

    /// The share by which this mean is above another. Their errors are taken to be independent, which
    /// overstates the margin of games with one seed.
    pub(crate) fn change_from(self, base: Self) -> Self {
        let ratio = self.value / base.value;
        let share = |mean: Self| Some((mean.high? - mean.value) / mean.value);
        let margin = share(self).zip(share(base)).map(|(own, other)| ratio * together(own, other));
        Self::around(ratio - 1.0, margin)
    }

    pub(crate) fn covers(self, value: f64) -> bool {
        self.low.is_none_or(|low| low <= value) && self.high.is_none_or(|high| value <= high)
    }
}

/// The margin of two independent errors. `hypot` may round otherwise on another platform.
fn together(own: f64, other: f64) -> f64 {
    (own * own + other * other).sqrt()
}

#[derive(Clone, Copy, Default)]
pub(super) struct Moments {
    pub count: u64,
    sum: i128,
    squares: u128,
}

impl Moments {
    #[inline]
    pub fn add(&mut self, value: i64) {
        self.add_times(value, 1);
    }

    #[inline]
    fn add_times(&mut self, value: i64, count: u64) {
        self.merge(Self {
            count,
            sum: i128::from(value) * i128::from(count),
            squares: u128::from(value.unsigned_abs()).pow(2).saturating_mul(count.into()),
        });
    }

    #[inline]
    pub fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares = self.squares.saturating_add(other.squares);
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum as f64 / self.count as f64)
    }

    pub fn variance(&self) -> Option<f64> {
        let (count, mean) = (self.count as f64, self.mean()?);
        let variance = (self.squares as f64 - count * mean * mean).max(0.0) / (count - 1.0);
        (self.count > 1 && self.squares < u128::MAX).then_some(variance)
    }

    /// Half the width of the mean's interval.
    pub fn margin(&self) -> Option<f64> {
        self.variance().map(|variance| Z * (variance / self.count as f64).sqrt())
    }
}

/// How many games had each value of something.
#[derive(Clone, Default)]
pub(super) struct Counts(FxHashMap<i64, u64>);

impl Counts {
    #[inline]
    pub fn add(&mut self, value: i64) {
        *self.0.entry(value).or_default() += 1;
    }

    pub fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(value, count)| *self.0.entry(value).or_default() += count);
    }

    /// With each value in other units.
    pub fn histogram(&self, scale: impl Fn(i64) -> i64) -> Histogram {
        Histogram(self.0.iter().map(|(value, count)| (scale(*value), *count)).sorted().collect())
    }
}

/// Each value in ascending order, with the number of games that had it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Histogram(pub Vec<(i64, u64)>);

impl Histogram {
    pub fn games(&self) -> u64 {
        self.0.iter().map(|(_, count)| count).sum()
    }

    pub(super) fn mean(&self) -> Option<Estimate> {
        let mut moments = Moments::default();
        self.0.iter().for_each(|(value, count)| moments.add_times(*value, *count));
        Some(Estimate::around(moments.mean()?, moments.margin()))
    }

    /// The least value that so many games in a hundred do not pass.
    ///
    /// The number of the n games that lie below the true percentile is binomial, so its interval
    /// runs between the games of rank `np ± z √(np (1 − p))`, rounded outwards.
    pub(super) fn percentile(&self, percent: u64) -> Option<Estimate> {
        let (games, share) = (self.games(), percent as f64 / 100.0);
        let (middle, reach) =
            (games as f64 * share, Z * (games as f64 * share * (1.0 - share)).sqrt());
        Some(Estimate {
            value: self.of_rank((games * percent).div_ceil(100))?,
            low: self.of_rank((middle - reach).floor() as u64),
            high: self.of_rank((middle + reach).ceil() as u64 + 1),
        })
    }

    /// Ranks count from 1.
    fn of_rank(&self, rank: u64) -> Option<f64> {
        let mut so_far = 0;
        let reached = self.0.iter().find(|(_, count)| {
            so_far += count;
            so_far >= rank
        });
        reached.filter(|_| rank > 0).map(|(value, _)| *value as f64)
    }
}
