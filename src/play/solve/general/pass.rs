//! One pass over the vertices of a turn, backwards for their worths or forwards for their chances.
//!
//! ```text
//! V(throw)  = Σ P(outcome) × V(outcome)
//! V(choice) = max V(option that is allowed)
//! ```
//!
//! A vertex that is on no cycle is exact after one update. A cycle is solved by value iteration,
//! which converges from any start, as no play can stay in it for sure.

use fearless_simd::dispatch;

use crate::base::Result;
use crate::play::graph::{Leeway, StateGraph, VertexKind};
use crate::play::solve::vector::{BARRED, LEVEL, Vector};
use crate::play::state::{Steps, ties};

/// One figure, or several side by side.
pub(crate) trait Lanes: Copy {
    const COUNT: usize;

    fn from_fn(figure: impl FnMut(usize) -> f64) -> Self;

    fn get(&self, lane: usize) -> f64;
}

impl Lanes for f64 {
    const COUNT: usize = 1;

    #[inline(always)]
    fn from_fn(mut figure: impl FnMut(usize) -> f64) -> Self {
        figure(0)
    }

    #[inline(always)]
    fn get(&self, _: usize) -> f64 {
        *self
    }
}

impl Lanes for [f64; 2] {
    const COUNT: usize = 2;

    #[inline(always)]
    fn from_fn(figure: impl FnMut(usize) -> f64) -> Self {
        std::array::from_fn(figure)
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> f64 {
        self[lane]
    }
}

impl Lanes for Vector {
    const COUNT: usize = Vector::LANES;

    #[inline(always)]
    fn from_fn(figure: impl FnMut(usize) -> f64) -> Self {
        Vector::from_fn(figure)
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> f64 {
        self.0[lane]
    }
}

/// Fills `values` with the worth of each vertex, from that of each end and each throw past the cut.
/// Each lane has a leeway, and lanes past the last have that one.
pub(crate) fn weigh<L: Lanes>(
    graph: &StateGraph,
    leeways: &[&Leeway],
    worth: impl Fn(usize) -> L,
    values: &mut Vec<L>,
) -> Result<()> {
    let zero = L::from_fn(|_| 0.0);
    values.resize(values.len().max(graph.vertices.len()), zero);
    values[..graph.beyond.end].iter_mut().enumerate().for_each(|(end, value)| *value = worth(end));
    // What is added to the worth of a bank, a throw and a bust.
    let bars = |gate: usize| {
        [0, 1, 2].map(|edge| {
            L::from_fn(|lane| {
                let actions = leeways[lane.min(leeways.len() - 1)].actions[gate];
                if actions.iter().any(|action| *action as usize == edge) { 0.0 } else { BARRED }
            })
        })
    };
    let (bars, keeps_most) =
        ((0..graph.gates.len()).map(bars).collect::<Vec<_>>(), leeways[0].keeps_most);
    let stops_at = leeways.iter().map(|leeway| leeway.stops_at).max().unwrap_or(Steps::MAX);
    let passed_up = if stops_at < Steps::MAX { graph.passed_up() } else { &[] };
    let is_reached = |vertex: &usize| passed_up.get(*vertex).is_none_or(|total| *total < stops_at);
    dispatch!(*LEVEL, _simd => {
        for (run, is_cyclic) in graph.runs() {
            if !is_cyclic {
                for vertex in run.filter(is_reached) {
                    values[vertex] = worth_of(graph, vertex, (&bars, keeps_most), values);
                }
                continue;
            }
            values[run.clone()].fill(zero);
            StateGraph::settle(#[inline(always)] || {
                let mut moved = zero;
                for vertex in run.clone().filter(is_reached) {
                    let (old, new) = (values[vertex], worth_of(graph, vertex, (&bars, keeps_most), values));
                    let movement = |lane| (new.get(lane) - old.get(lane)).abs() / higher(new.get(lane).abs(), 1.0);
                    (moved, values[vertex]) = (L::from_fn(|lane| higher(moved.get(lane), movement(lane))), new);
                }
                (0..L::COUNT).map(|lane| moved.get(lane)).fold(0.0, f64::max)
            })?;
        }
        Ok(())
    })
}

/// What a turn is worth from its first root, given the worth of each end and each throw past the cut.
pub(crate) fn mean_of_the_best(
    graph: &StateGraph,
    leeway: &Leeway,
    worth: impl Fn(usize) -> f64,
) -> Result<f64> {
    let mut values = Vec::new();
    weigh(graph, &[leeway], worth, &mut values).map(|()| values[graph.roots[0] as usize])
}

/// Unlike `f64::max`, it is one instruction.
#[inline(always)]
fn higher(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline(always)]
fn worth_of<L: Lanes>(
    graph: &StateGraph,
    vertex: usize,
    (bars, keeps_most): (&[[L; 3]], bool),
    values: &[L],
) -> L {
    let edges = graph.successors(vertex);
    match graph.vertices[vertex].kind {
        VertexKind::Chance { odds, .. } => {
            let mut sum = L::from_fn(|_| 0.0);
            for (next, chance) in edges.iter().zip(&graph.odds[odds as usize]) {
                let next = &values[*next as usize];
                sum = L::from_fn(|lane| sum.get(lane) + chance * next.get(lane));
            }
            sum
        }
        VertexKind::Kept { gate } => {
            let mut best = L::from_fn(|_| BARRED);
            for (next, bar) in edges.iter().zip(&bars[gate as usize]) {
                let next = &values[*next as usize];
                best = L::from_fn(|lane| higher(best.get(lane), next.get(lane) + bar.get(lane)));
            }
            best
        }
        VertexKind::Choice { is_of_keeps: true } if keeps_most => values[edges[0] as usize],
        _ => {
            let mut best = values[edges[0] as usize];
            for next in &edges[1..] {
                let next = &values[*next as usize];
                best = L::from_fn(|lane| higher(best.get(lane), next.get(lane)));
            }
            best
        }
    }
}

/// The choices of a player who knows what each vertex is worth.
pub(crate) struct BestPlay<'a, L> {
    pub graph: &'a StateGraph,
    pub leeway: &'a Leeway,
    pub values: &'a [L],
    pub lane: usize,
}

impl<L: Lanes> BestPlay<'_, L> {
    #[inline]
    pub fn worth(&self, vertex: u32) -> f64 {
        self.values[vertex as usize].get(self.lane)
    }

    /// The first of some options that ties with the best of them.
    #[inline]
    pub fn best_of(&self, mut options: impl Iterator<Item = u32> + Clone) -> Option<u32> {
        let best = options.clone().map(|next| self.worth(next)).fold(f64::MIN, f64::max);
        options.find(|next| !ties::beats(best, self.worth(*next)))
    }

    #[inline]
    pub fn choose(&self, vertex: u32) -> u32 {
        self.best_of(self.graph.options(vertex as usize, self.leeway)).unwrap_or(0)
    }

    /// How often a turn from the first root comes to each vertex.
    pub fn visits(&self) -> Result<Vec<f64>> {
        visits(self.graph, |vertex, go| go(self.choose(vertex), 1.0))
    }
}

/// How often a turn from the first root comes to each vertex. For an end, that is its chance.
/// `choose` shares a choice among its options.
pub(crate) fn visits(
    graph: &StateGraph,
    choose: impl Fn(u32, &mut dyn FnMut(u32, f64)),
) -> Result<Vec<f64>> {
    let (mut waiting, mut visits) =
        (vec![0.0; graph.vertices.len()], vec![0.0; graph.vertices.len()]);
    waiting[graph.roots[0] as usize] = 1.0;
    for (run, is_cyclic) in graph.runs().rev() {
        let arrived: f64 = if is_cyclic { waiting[run.clone()].iter().sum() } else { 1.0 };
        let mut sweep = || {
            for vertex in run.clone().rev() {
                let chance = std::mem::take(&mut waiting[vertex]);
                if chance == 0.0 {
                    continue;
                }
                visits[vertex] += chance;
                let mut go = |next: u32, share: f64| waiting[next as usize] += chance * share;
                if let VertexKind::Chance { odds, .. } = graph.vertices[vertex].kind {
                    let outcomes = graph.successors(vertex).iter().zip(&graph.odds[odds as usize]);
                    outcomes.for_each(|(next, share)| go(*next, *share));
                } else {
                    choose(vertex as u32, &mut go);
                }
            }
            if is_cyclic { waiting[run.clone()].iter().sum::<f64>() / arrived } else { 0.0 }
        };
        if arrived > 0.0 {
            StateGraph::settle(&mut sweep)?;
        }
    }
    visits[..graph.beyond.end].copy_from_slice(&waiting[..graph.beyond.end]);
    Ok(visits)
}
