//! Finds a few terms that rate a throw, so that the way which rates highest loses little.
//!
//! Terms are added one at a time, each the one that most lowers the loss of a [`Regression`]. Their
//! weights are then rounded, and moved for as long as that lowers the regret: what the ways that
//! rate highest lose a turn beside the best ones.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::cases::{Cases, highest, sample};
use super::logistic::{Regression, dot, product};
use super::measures::Measure;
use super::player::{Lessons, SheetPlayer, Term};
use crate::base::{Context, Result};
use crate::play::graph::FxIndexSet;
use crate::play::turn::ways::ways;

const MOST_DECISIONS: usize = 2_000;
const MOST_PAIRS: usize = 5_000;
const MOST_TERMS: usize = 14;
const MOST_TESTS: usize = 2;
/// So many of the terms that look best alone are tried together with those already chosen.
const SHORTLIST: usize = 8;
/// From so many terms on, a weight for each point is whole, and later terms make up for that.
const TERMS_BEFORE_ROUNDING: usize = 5;
/// A usual turn rates at least so many times the least step of a weight.
const STEPS_IN_A_TURN: f64 = 25.0;

/// Its ways are numbered, with the throws before the ends.
struct RatingSearch {
    cases: Cases,
    /// How often each decision comes up, and its ways.
    decisions: Vec<(f64, Vec<usize>)>,
    worths: Vec<f64>,
    /// What each way rates with no terms.
    bases: Vec<f64>,
    throws: usize,
    /// The better way and the worse one.
    pairs: Vec<(usize, usize)>,
    /// The lead in rating that the regression counts as 1.
    blur: f64,
    terms: Vec<Term>,
    /// For each term, what it counts in each throw.
    counts: Vec<Vec<f64>>,
    regression: Regression,
}

/// The power of ten by which points are multiplied, so that whole ratings are fine enough.
pub(super) fn scale(usual: f64) -> f64 {
    [1.0, 10.0, 100.0].into_iter().find(|scale| scale * usual >= STEPS_IN_A_TURN).unwrap_or(1e3)
}

/// `blur` is a share of a usual turn. Leads that are less count as close calls.
pub(super) fn terms(
    player: &SheetPlayer,
    (choices, blur): (&[u32], f64),
    lessons: &Lessons,
    context: &Context,
) -> Result<Vec<Term>> {
    let usual = player.draft.scale * lessons.usual;
    let round = (0..18).flat_map(|power| [1.0, 5.0].map(|lead| lead * 10_f64.powi(power)));
    let unit = round.take_while(|unit| unit * STEPS_IN_A_TURN <= usual).last().unwrap_or(1.0);
    let unit =
        |term: &Term| if term.for_each.is_some_and(Measure::is_in_points) { 1.0 } else { unit };
    let mut search = RatingSearch::new(player, choices, lessons, blur * usual);
    search.add(Term::default());
    search.add(Term { for_each: Some(Measure::Total), ..Term::default() });
    let (mut least, mut worth_reading) = (f64::MAX, search.terms.len());
    loop {
        context.check()?;
        for place in 0..search.terms.len() {
            let is_for_points = search.terms[place].for_each.is_some_and(Measure::is_in_points);
            if is_for_points && search.terms.len() >= TERMS_BEFORE_ROUNDING {
                search.round(place, 1.0);
            }
        }
        let (regret, count) = (search.regret(&search.regression.weights), search.terms.len());
        if regret + lessons.margin * (count as f64) < least {
            (least, worth_reading) = (regret + lessons.margin * count as f64, count);
        }
        if regret < lessons.margin || count == MOST_TERMS {
            break;
        }
        let Some(term) = search.next_term(player) else { break };
        search.add(term);
    }
    search.truncate(worth_reading);
    // The constant is rounded last, as it can make up for any other term.
    for place in (1..search.terms.len()).chain([0]) {
        search.round(place, unit(&search.terms[place]));
    }
    let weights = search.polished(&search.terms.iter().map(unit).collect_vec(), lessons.margin);
    let terms = search.terms.into_iter().zip(weights).filter(|(_, weight)| *weight != 0.0);
    Ok(terms.map(|(term, weight)| Term { weight, ..term }).collect())
}

impl RatingSearch {
    fn new(player: &SheetPlayer, choices: &[u32], lessons: &Lessons, blur: f64) -> Self {
        let (gauge, graph) = (player.gauge, player.gauge.graph);
        let visits = choices.iter().map(|vertex| lessons.visits[*vertex as usize]).collect_vec();
        let picked = sample(&visits, MOST_DECISIONS).into_iter().map(|(place, visits)| {
            (visits, ways(graph, choices[place], &|vertex| player.options(vertex)))
        });
        let picked = picked.filter(|(_, ways)| ways.len() > 1).collect_vec();
        let all = || picked.iter().flat_map(|(_, ways)| ways).copied();
        let mut numbers: FxIndexSet<u32> =
            all().filter(|way| *way as usize >= graph.ends).collect();
        let (cases, throws) =
            (Cases::new(gauge, &numbers.iter().copied().collect_vec()), numbers.len());
        let mut number = |way: &u32| numbers.insert_full(*way).0;
        let decisions = picked
            .iter()
            .map(|(visits, ways)| (*visits, ways.iter().map(&mut number).collect_vec()));
        let decisions = decisions.collect_vec();
        let worths = numbers.iter().map(|way| lessons.worths[*way as usize]).collect_vec();
        let mut bases = vec![0.0; throws];
        let banked = numbers.iter().skip(throws).map(|end| gauge.banked(*end).unwrap_or(0));
        bases.extend(banked.map(|points| player.draft.scale * points as f64));

        let (mut places, mut pairs, mut visits) = (FxHashMap::default(), Vec::new(), Vec::new());
        for (often, ways) in &decisions {
            let best = ways[highest(&mut ways.iter().map(|way| worths[*way])).unwrap_or(0)];
            // No term bears on a choice between two ends.
            for way in ways.iter().filter(|way| **way != best && best.min(**way) < throws) {
                let place = *places.entry((best, *way)).or_insert(pairs.len());
                if place == pairs.len() {
                    pairs.push((best, *way));
                    visits.push(0.0);
                }
                visits[place] += often;
            }
        }
        let (pairs, visits): (Vec<_>, Vec<_>) = sample(&visits, MOST_PAIRS)
            .into_iter()
            .map(|(place, often)| (pairs[place], often))
            .unzip();
        let mut stakes = product(&visits, &differences(&pairs, &worths, 1.0));
        let sum = stakes.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        stakes.iter_mut().for_each(|stake| *stake /= sum);
        let head_starts = differences(&pairs, &bases, blur);
        let regression = Regression { stakes, head_starts, ..Regression::default() };
        let (terms, counts) = Default::default();
        Self { cases, decisions, worths, bases, throws, pairs, blur, terms, counts, regression }
    }

    /// A measure that is the same in every throw counts as 0.
    fn count(&self, term: &Term) -> Vec<f64> {
        let readings = self.cases.0.iter().find(|readings| Some(readings.measure) == term.for_each);
        let counts = match readings {
            Some(readings) => readings.values.iter().map(|value| *value as f64).collect(),
            None => vec![f64::from(term.for_each.is_none()); self.throws],
        };
        self.cases.passing(&counts, &term.tests)
    }

    fn add(&mut self, term: Term) {
        let counts = self.count(&term);
        self.regression.push(differences(&self.pairs, &counts, self.blur));
        self.regression.fit();
        self.counts.push(counts);
        self.terms.push(term);
    }

    fn truncate(&mut self, count: usize) {
        (count..self.terms.len()).for_each(|_| self.regression.pop());
        self.terms.truncate(count);
        self.counts.truncate(count);
        self.regression.fit();
    }

    fn round(&mut self, term: usize, unit: f64) {
        let Regression { weights, is_fixed, .. } = &mut self.regression;
        if !std::mem::replace(&mut is_fixed[term], true) {
            weights[term] = (weights[term] / unit).round() * unit;
            self.regression.fit();
        }
    }

    /// A bonus for each one of some measure, or a term that is there already with one more test.
    fn candidates(&self, player: &SheetPlayer, pulls: &[f64]) -> Vec<Term> {
        let mut by_way = vec![0.0; self.worths.len()];
        for ((better, worse), pull) in self.pairs.iter().zip(pulls) {
            by_way[*better] += pull;
            by_way[*worse] -= pull;
        }
        let measures = self.cases.0.iter().map(|readings| readings.measure);
        let countable = measures.filter(|measure| player.gauge.is_countable(*measure));
        let mut terms =
            countable.map(|each| Term { for_each: Some(each), ..Term::default() }).collect_vec();
        for (term, counts) in self.terms.iter().zip(&self.counts) {
            if term.tests.len() + usize::from(term.for_each.is_some()) >= MOST_TESTS {
                continue;
            }
            let pulls = product(counts, &by_way);
            for readings in &self.cases.0 {
                let splits = readings.splits(&pulls);
                // Floors and ceilings alternate, and the best of each is tried.
                for first in 0..2 {
                    let mut some = splits.iter().skip(first).step_by(2).map(|(_, pull)| pull.abs());
                    let best = highest(&mut some).map(|best| splits[first + 2 * best].0);
                    terms.push(Term {
                        tests: term.tests.iter().copied().chain(best).collect(),
                        ..*term
                    });
                }
            }
        }
        terms.retain(|new| {
            self.terms.iter().all(|old| (old.for_each, &old.tests) != (new.for_each, &new.tests))
        });
        terms
    }

    fn next_term(&mut self, player: &SheetPlayer) -> Option<Term> {
        let slopes = self.regression.slopes();
        let terms = self.candidates(player, &slopes.pulls);
        let promise = |term: &Term| {
            let differences = differences(&self.pairs, &self.count(term), self.blur);
            let curvature = dot(&product(&differences, &differences), &slopes.curvatures);
            dot(&differences, &slopes.pulls).powi(2) / curvature.max(f64::MIN_POSITIVE)
        };
        let mut promises = terms.iter().map(promise).collect_vec();
        let (mut best, mut most) = (None, 0.0);
        for _ in 0..SHORTLIST {
            let place = highest(&mut promises.iter().copied())?;
            promises[place] = 0.0;
            self.regression.push(differences(&self.pairs, &self.count(&terms[place]), self.blur));
            // A term that is harder to read must do a little more.
            let fall =
                self.regression.step(&slopes).1 * 0.9_f64.powi(terms[place].tests.len() as i32);
            self.regression.pop();
            if fall > most {
                (best, most) = (Some(terms[place].clone()), fall);
            }
        }
        best
    }

    fn regret(&self, weights: &[f64]) -> f64 {
        let mut ratings = self.bases.clone();
        for (weight, counts) in weights.iter().zip(&self.counts) {
            ratings.iter_mut().zip(counts).for_each(|(rating, count)| *rating += weight * count);
        }
        let regret = |(visits, ways): &(f64, Vec<usize>)| {
            let taken = ways[highest(&mut ways.iter().map(|way| ratings[*way])).unwrap_or(0)];
            let best = ways.iter().map(|way| self.worths[*way]).fold(f64::MIN, f64::max);
            visits * (best - self.worths[taken])
        };
        self.decisions.iter().map(regret).sum()
    }

    /// Moves one weight at a time. One that saves less than `margin` goes to 0.
    fn polished(&self, units: &[f64], margin: f64) -> Vec<f64> {
        let cost = |weights: &[f64]| {
            self.regret(weights)
                + margin * weights.iter().filter(|weight| **weight != 0.0).count() as f64
        };
        let mut weights = self.regression.weights.clone();
        let mut least = cost(&weights);
        for _ in 0..MOST_TERMS {
            let before = least;
            for (term, unit) in units.iter().enumerate().rev() {
                let moved =
                    [1.0, -1.0, 2.0, -2.0, 5.0, -5.0].map(|steps| weights[term] + steps * unit);
                for weight in [0.0].into_iter().chain(moved) {
                    let old = std::mem::replace(&mut weights[term], weight);
                    let new = cost(&weights);
                    if new < least - margin / 100.0 { least = new } else { weights[term] = old }
                }
            }
            if least == before {
                break;
            }
        }
        weights
    }
}

/// For each pair, the figure of the better way less that of the worse, in some unit. Ways past the
/// last figure have 0.
fn differences(pairs: &[(usize, usize)], figures: &[f64], unit: f64) -> Vec<f64> {
    let figure = |way: usize| figures.get(way).copied().unwrap_or(0.0);
    pairs.iter().map(|(better, worse)| (figure(*better) - figure(*worse)) / unit).collect()
}
