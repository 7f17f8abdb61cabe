//! Anderson's method, which speeds up an iteration `x → G(x)` that closes in on a fixed point.
//!
//! With the residual `r = G(x) − x`, and the changes Δr and ΔG between the last few rounds, it
//! finds the weights w that make `r − Σ w Δr` shortest, and goes on from `G(x) − Σ w ΔG`. Where G is
//! linear, each Δr removes one direction in which the iteration is slow.

use std::collections::VecDeque;

use itertools::izip;

/// The residual and the image of one round, or their changes between two.
struct Iterate {
    residual: Vec<f64>,
    image: Vec<f64>,
}

pub(in crate::play::solve) struct Anderson {
    /// How many changes are remembered.
    depth: usize,
    last: Option<Iterate>,
    /// The newest first.
    changes: VecDeque<Iterate>,
    /// The most by which the image has been seen to change for a change of the residual. A point is
    /// off by up to about so many times its residual.
    pub amplification: f64,
}

impl Anderson {
    /// For so many figures. It remembers as much as fits its share of memory, which may be nothing.
    pub fn new(figures: usize) -> Self {
        const MOST_NUMBERS: usize = 1 << 24;
        const DEEPEST: usize = 20;
        let depth = (MOST_NUMBERS / 3 / figures.max(1)).saturating_sub(1).min(DEEPEST);
        Self { depth, last: None, changes: VecDeque::new(), amplification: 1.0 }
    }

    /// Replaces `image`, which is G of `point`, with the point to try next.
    pub fn improve(&mut self, point: &[f64], image: &mut [f64]) {
        if self.depth == 0 {
            return;
        }
        let round = Iterate { residual: minus(image, point), image: image.to_vec() };
        if let Some(last) = &self.last {
            self.changes.truncate(self.depth - 1);
            let (residual, image) =
                (minus(&round.residual, &last.residual), minus(&round.image, &last.image));
            let ratio = (dot(&image, &image) / dot(&residual, &residual)).sqrt();
            self.amplification = self.amplification.max(ratio);
            self.changes.push_front(Iterate { residual, image });
        }
        for (weight, change) in self.weights(&round.residual).into_iter().zip(&self.changes) {
            subtract(image, weight, &change.image);
        }
        self.last = Some(round);
    }

    /// Least squares by Gram and Schmidt. It stops at a change that the newer ones all but span.
    fn weights(&self, residual: &[f64]) -> Vec<f64> {
        /// The least share of a change's squared length that must be new.
        const INDEPENDENT: f64 = 1e-16;
        // Each change less its parts along those before, its squared length, and those parts.
        let mut basis: Vec<(Vec<f64>, f64, Vec<f64>)> = Vec::new();
        for Iterate { residual: change, .. } in &self.changes {
            let (mut rest, mut parts) = (change.clone(), Vec::new());
            for (earlier, square, _) in &basis {
                let part = dot(earlier, &rest) / square;
                subtract(&mut rest, part, earlier);
                parts.push(part);
            }
            let square = dot(&rest, &rest);
            if square <= INDEPENDENT * dot(change, change) {
                break;
            }
            basis.push((rest, square, parts));
        }
        let mut weights: Vec<_> =
            basis.iter().map(|(rest, square, _)| dot(rest, residual) / square).collect();
        for (place, (_, _, parts)) in basis.iter().enumerate().rev() {
            let weight = weights[place];
            subtract(&mut weights, weight, parts);
        }
        weights
    }
}

fn minus(a: &[f64], b: &[f64]) -> Vec<f64> {
    izip!(a, b).map(|(a, b)| a - b).collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    izip!(a, b).map(|(a, b)| a * b).sum()
}

fn subtract(from: &mut [f64], times: f64, other: &[f64]) {
    izip!(from, other).for_each(|(from, other)| *from -= times * other);
}
