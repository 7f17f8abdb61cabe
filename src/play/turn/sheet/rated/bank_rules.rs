//! Finds a few rules for when to bank.
//!
//! Each case has a gain: what a bank is worth there less what a throw is, times how often a turn
//! comes to it. A rule is some tests, and the rules should cover the cases of the greatest sum.

use itertools::Itertools;

use super::cases::{Cases, Test, highest, sample};
use super::measures::Gauge;
use super::player::Lessons;

const MOST_CASES: usize = 2_500;
const MOST_RULES: usize = 8;
const MOST_TESTS: usize = 3;
/// A new rule is grown from at most so many tests of each measure.
const MOST_SEEDS: usize = 12;

struct BankSearch {
    cases: Cases,
    gains: Vec<f64>,
    /// What a rule or a test must gain to be worth reading.
    margin: f64,
}

/// `kept` are the vertices at which a player may bank or throw.
pub(super) fn bank_rules(gauge: &Gauge, kept: &[u32], lessons: &Lessons) -> Vec<Vec<Test>> {
    let gain = |vertex: &u32| {
        let edges = gauge.graph.successors(*vertex as usize);
        let [bank, throw] = [0, 1].map(|edge| lessons.worths[edges[edge] as usize]);
        gauge.banked(edges[0]).map_or(0.0, |_| lessons.visits[*vertex as usize] * (bank - throw))
    };
    let gains = kept.iter().map(gain).collect_vec();
    let picked = sample(&gains.iter().map(|gain| gain.abs()).collect_vec(), MOST_CASES);
    let search = BankSearch {
        cases: Cases::new(gauge, &picked.iter().map(|(place, _)| kept[*place]).collect_vec()),
        gains: picked.iter().map(|(place, weight)| weight.copysign(gains[*place])).collect(),
        margin: lessons.margin / 2.0,
    };
    let mut rules = Vec::new();
    while rules.len() < MOST_RULES {
        let open = search.not_covered(&rules);
        let rule = search.refined(search.seed(&open), &open);
        if search.sum(&rule, &open) <= search.margin {
            break;
        }
        rules.push(rule);
        // With the new rule beside it, an earlier one may do better with other bounds.
        for _ in 0..2 * rules.len() {
            let rule = rules.remove(0);
            rules.push(search.refined(rule, &search.not_covered(&rules)));
        }
    }
    for _ in 0..rules.len() {
        let rule = rules.remove(0);
        if search.sum(&rule, &search.not_covered(&rules)) > search.margin {
            rules.push(rule);
        }
    }
    rules
}

impl BankSearch {
    fn not_covered(&self, rules: &[Vec<Test>]) -> Vec<f64> {
        let mut open = self.gains.clone();
        for rule in rules {
            let covered = self.cases.passing(&open, rule);
            open.iter_mut().zip(covered).for_each(|(gain, covered)| *gain -= covered);
        }
        open
    }

    fn sum(&self, rule: &[Test], open: &[f64]) -> f64 {
        self.cases.passing(open, rule).iter().sum()
    }

    /// The rule with the one more test that gains most.
    fn extended(&self, rule: &[Test], open: &[f64]) -> Vec<Test> {
        let gains = self.cases.passing(open, rule);
        let splits = self.cases.0.iter().flat_map(|readings| readings.splits(&gains)).collect_vec();
        let best = highest(&mut splits.iter().map(|(_, gain)| *gain));
        rule.iter().copied().chain(best.map(|best| splits[best].0)).collect()
    }

    /// Each test must pay for itself.
    fn best_of(&self, mut rules: Vec<Vec<Test>>, open: &[f64]) -> Vec<Test> {
        let merit = |rule: &Vec<Test>| self.sum(rule, open) - self.margin * rule.len() as f64 / 2.0;
        highest(&mut rules.iter().map(merit))
            .map(|best| rules.swap_remove(best))
            .unwrap_or_default()
    }

    /// The best rule of two tests, as often no test gains anything alone.
    fn seed(&self, open: &[f64]) -> Vec<Test> {
        let mut rules = Vec::new();
        for readings in &self.cases.0 {
            let splits = readings.splits(open);
            // Floors and ceilings alternate, so an odd stride takes some of each.
            let some = splits.iter().step_by(splits.len().div_ceil(MOST_SEEDS) | 1);
            rules.extend(some.map(|(test, _)| self.extended(&[*test], open)));
        }
        self.best_of(rules, open)
    }

    /// Adds, drops or replaces one test at a time.
    fn refined(&self, mut rule: Vec<Test>, open: &[f64]) -> Vec<Test> {
        for _ in 0..2 * MOST_TESTS {
            let mut rules = vec![rule.clone()];
            for place in 0..rule.len() {
                let rest = [&rule[..place], &rule[place + 1..]].concat();
                rules.extend([self.extended(&rest, open), rest]);
            }
            rules.extend((rule.len() < MOST_TESTS).then(|| self.extended(&rule, open)));
            let best = self.best_of(rules, open);
            if best == rule {
                break;
            }
            rule = best;
        }
        rule
    }
}
