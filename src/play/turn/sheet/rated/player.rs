//! A player who follows a sheet, and exactly what that scores.

use std::cell::Cell;

use super::cases::Test;
use super::measures::{Gauge, Measure};
use crate::base::Result;
use crate::play::graph::{Leeway, VertexKind};
use crate::play::solve::visits;
use crate::play::turn::ways::is_a_move;

/// What a sheet is fitted to. Its lists go by vertex.
pub(super) struct Lessons<'a> {
    /// Under the best play.
    pub worths: &'a [f64],
    pub visits: Vec<f64>,
    /// The size of a usual turn, in points.
    pub usual: f64,
    /// What a line of the sheet must gain a turn to be worth reading.
    pub margin: f64,
}

/// A line of the rating of a throw. It adds its weight if all its tests pass.
#[derive(Clone, Default)]
pub(super) struct Term {
    pub weight: f64,
    pub for_each: Option<Measure>,
    pub tests: Vec<Test>,
}

#[derive(Clone, Default)]
pub(super) struct Draft {
    pub bank_rules: Vec<Vec<Test>>,
    /// What an end rates for each point that it scores.
    pub scale: f64,
    pub terms: Vec<Term>,
}

pub(super) struct SheetPlayer<'a> {
    pub gauge: &'a Gauge<'a>,
    pub leeway: &'a Leeway,
    pub draft: &'a Draft,
}

impl SheetPlayer<'_> {
    fn passes(&self, tests: &[Test], vertex: u32) -> bool {
        tests.iter().all(|test| test.passes(self.gauge.read(test.measure, vertex)))
    }

    /// Those that the rules for banking leave to the ratings.
    pub fn options(&self, vertex: u32) -> Vec<u32> {
        let graph = self.gauge.graph;
        let options: Vec<u32> = graph.options(vertex as usize, self.leeway).collect();
        match (graph.vertices[vertex as usize].kind, &options[..]) {
            (VertexKind::Kept { .. }, &[bank, throw]) => {
                let banks = self.gauge.banked(bank).is_some()
                    && self.draft.bank_rules.iter().any(|rule| self.passes(rule, vertex));
                vec![if banks { bank } else { throw }]
            }
            _ => options,
        }
    }

    /// The highest of any way on from a vertex. `known` has those found so far, and else NaN.
    fn rating(&self, vertex: u32, known: &[Cell<f64>]) -> f64 {
        let (gauge, slot) = (self.gauge, &known[vertex as usize]);
        if slot.get().is_nan() {
            slot.set(if is_a_move(gauge.graph, vertex) {
                let options = self.options(vertex).into_iter();
                options.map(|next| self.rating(next, known)).fold(f64::MIN, f64::max)
            } else if (vertex as usize) < gauge.graph.ends {
                self.draft.scale * gauge.banked(vertex).unwrap_or(0) as f64
            } else {
                let count = |term: &Term| term.for_each.map_or(1, |each| gauge.read(each, vertex));
                let terms = self.draft.terms.iter().filter(|term| self.passes(&term.tests, vertex));
                terms.map(|term| term.weight * count(term) as f64).sum()
            });
        }
        slot.get()
    }

    /// How often a turn comes to each vertex.
    pub fn visits(&self) -> Result<Vec<f64>> {
        let known = vec![Cell::new(f64::NAN); self.gauge.graph.vertices.len()];
        visits(self.gauge.graph, |vertex, go| {
            let best = self.rating(vertex, &known);
            let mut options = self.options(vertex).into_iter();
            go(options.find(|next| self.rating(*next, &known) == best).unwrap_or(0), 1.0);
        })
    }
}
