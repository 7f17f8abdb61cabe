//! Weights under which the better of two ways rates higher, by logistic regression.
//!
//! ```text
//! loss = Σ stake × ln(1 + exp(−lead)) + RIDGE × Σ (spread × weight)² / 2
//! lead = head start + Σ weight × difference
//! ```
//!
//! The first sum is over pairs of ways, and the stakes add up to 1. A term's difference is what it
//! counts in the better way less what it counts in the worse, and its spread is the root mean
//! square of those.

use itertools::Itertools;

/// It keeps the weights finite where some term decides every pair rightly, and is too small to
/// matter elsewhere.
const RIDGE: f64 = 2e-6;
const MOST_STEPS: usize = 12;
/// Newton's method stops when a step would lower the loss by less than about this.
const SETTLED: f64 = 1e-6;

/// Its lists of differences go by term, and then by pair.
#[derive(Default)]
pub(super) struct Regression {
    pub stakes: Vec<f64>,
    pub head_starts: Vec<f64>,
    pub differences: Vec<Vec<f64>>,
    pub weights: Vec<f64>,
    /// Those that are rounded, and move no more.
    pub is_fixed: Vec<bool>,
}

/// For each pair, how fast its loss falls with its lead, and the second derivative.
pub(super) struct Slopes {
    pub pulls: Vec<f64>,
    pub curvatures: Vec<f64>,
}

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub(super) fn product(a: &[f64], b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a * b).collect()
}

impl Regression {
    pub fn push(&mut self, differences: Vec<f64>) {
        self.differences.push(differences);
        self.weights.push(0.0);
        self.is_fixed.push(false);
    }

    pub fn pop(&mut self) {
        self.differences.pop();
        self.weights.pop();
        self.is_fixed.pop();
    }

    fn leads(&self, weights: &[f64]) -> Vec<f64> {
        let mut leads = self.head_starts.clone();
        for (weight, differences) in weights.iter().zip(&self.differences) {
            leads.iter_mut().zip(differences).for_each(|(lead, more)| *lead += weight * more);
        }
        leads
    }

    fn ridge(&self, term: usize) -> f64 {
        let differences = &self.differences[term];
        RIDGE * dot(&product(differences, differences), &self.stakes)
    }

    fn loss(&self, weights: &[f64]) -> f64 {
        let soft = |lead: f64| (-lead).max(0.0) + (1.0 + (-lead.abs()).exp()).ln();
        let ridges = (0..weights.len()).map(|term| self.ridge(term) * weights[term].powi(2) / 2.0);
        dot(&self.leads(weights).into_iter().map(soft).collect_vec(), &self.stakes)
            + ridges.sum::<f64>()
    }

    pub fn slopes(&self) -> Slopes {
        let errs =
            self.leads(&self.weights).iter().map(|lead| 1.0 / (1.0 + lead.exp())).collect_vec();
        let pulls = product(&errs, &self.stakes);
        // With a floor, pairs that are far wrong do not call for an endless step.
        let curvatures = pulls.iter().zip(errs).map(|(pull, err)| pull * (1.0 - err).max(0.05));
        Slopes { curvatures: curvatures.collect(), pulls }
    }

    /// A step of Newton's method, and twice what it would take off the loss.
    pub fn step(&self, slopes: &Slopes) -> (Vec<f64>, f64) {
        let count = self.weights.len();
        let (mut rows, mut pulls) = (vec![vec![0.0; count + 1]; count], vec![0.0; count]);
        for term in (0..count).filter(|term| !self.is_fixed[*term]) {
            let curved = product(&self.differences[term], &slopes.curvatures);
            for other in (0..=term).filter(|other| !self.is_fixed[*other]) {
                rows[term][other] = dot(&curved, &self.differences[other]);
                rows[other][term] = rows[term][other];
            }
            let ridge = self.ridge(term);
            pulls[term] = dot(&self.differences[term], &slopes.pulls) - ridge * self.weights[term];
            (rows[term][term], rows[term][count]) = (rows[term][term] + ridge, pulls[term]);
        }
        let step = solve(rows);
        let fall = dot(&step, &pulls);
        (step, fall)
    }

    pub fn fit(&mut self) {
        let mut loss = self.loss(&self.weights);
        for _ in 0..MOST_STEPS {
            let (step, fall) = self.step(&self.slopes());
            let shortened = |halvings: i32| {
                let moved = self.weights.iter().zip(&step);
                let weights =
                    moved.map(|(old, step)| old + step / 2_f64.powi(halvings)).collect_vec();
                Some((self.loss(&weights), weights)).filter(|(new, _)| *new < loss)
            };
            match (0..12).filter(|_| fall > SETTLED).find_map(shortened) {
                Some(better) => (loss, self.weights) = better,
                None => return,
            }
        }
    }
}

/// Gauss–Jordan elimination, which needs no pivoting as the matrix is positive semidefinite. Each
/// row ends with its right-hand side. An unknown that no equation has is 0.
fn solve(mut rows: Vec<Vec<f64>>) -> Vec<f64> {
    for pivot in 0..rows.len() {
        let size = rows[pivot][pivot];
        let unit =
            rows[pivot].iter().map(|cell| if size > 0.0 { cell / size } else { 0.0 }).collect_vec();
        for row in &mut rows {
            let factor = row[pivot];
            row.iter_mut().zip(&unit).for_each(|(cell, unit)| *cell -= factor * unit);
        }
        rows[pivot] = unit;
    }
    rows.iter().map(|row| row[rows.len()]).collect()
}
