//! The chances of a count of hits in independent tries.

/// Counts less likely than this, beside the likeliest, are left out.
const NEGLIGIBLE: f64 = 1e-40;

pub(super) struct Binomial {
    first: u64,
    chances: Vec<f64>,
}

impl Binomial {
    /// Each chance follows from its neighbour's, as `P(k + 1) / P(k) = (n − k) / (k + 1) × p / (1 − p)`.
    pub fn new(tries: u64, chance: f64) -> Self {
        let (mode, odds) =
            (tries.min(((tries + 1) as f64 * chance) as u64), chance / (1.0 - chance));
        let ratio = |hits: u64| (tries - hits) as f64 / (hits + 1) as f64 * odds;
        let scaled = |weight: &mut f64, by: f64| {
            *weight *= by;
            (*weight > NEGLIGIBLE).then_some(*weight)
        };
        let mut weights: Vec<f64> =
            (0..mode).rev().map(|hits| 1.0 / ratio(hits)).scan(1.0, scaled).collect();
        let first = mode - weights.len() as u64;
        weights.reverse();
        weights.extend([1.0].into_iter().chain((mode..tries).map(ratio).scan(1.0, scaled)));
        let sum: f64 = weights.iter().sum();
        Self { first, chances: weights.into_iter().map(|weight| weight / sum).collect() }
    }

    fn below(&self, hits: u64) -> usize {
        self.chances.len().min(hits.saturating_sub(self.first) as usize)
    }

    pub fn at_least(&self, hits: u64) -> f64 {
        self.chances[self.below(hits)..].iter().rev().fold(0.0, |sum, chance| sum + chance)
    }

    pub fn at_most(&self, hits: u64) -> f64 {
        self.chances[..self.below(hits + 1)].iter().fold(0.0, |sum, chance| sum + chance)
    }

    /// The least count that is reached with no more than this chance.
    pub fn rare_from(&self, chance: f64) -> u64 {
        let tails = self.chances.iter().rev().scan(0.0, |tail, own| {
            *tail += own;
            (*tail <= chance).then_some(())
        });
        self.first + (self.chances.len() - tails.count()) as u64
    }
}
