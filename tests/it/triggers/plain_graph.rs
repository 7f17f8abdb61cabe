//! A turn as a graph of chances and choices, and value iteration on it.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::plain_dice::Die;
use super::toy::Counters;

/// A place in [`Graph::nodes`].
pub type Id = usize;

/// A total, with the kinds of the dice left and the face and kind of each die held.
pub type Offer = (i64, Vec<usize>, Vec<Die>);

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The offer is there only under `piggyback`.
    Bank(i64, Option<Offer>),
    Bust,
    Wipe,
    Win,
}

/// How a turn ends, and the counters that the player carries on.
pub type Ending = (Outcome, Counters);

/// What only the player's score can say about a total.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Question {
    MayBank(i64),
    PassesGoal(i64),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Node {
    /// A place in [`Graph::endings`].
    End(usize),
    Choice(Vec<Id>),
    /// Each chance is the bits of an `f64`, so that nodes can be hashed.
    Chance(Vec<(Id, u64)>),
    /// Where a yes leads, and where a no.
    Ask(Question, Id, Id),
}

#[derive(Default)]
pub struct Graph {
    nodes: Vec<Node>,
    known: FxHashMap<Node, Id>,
    pub endings: Vec<Ending>,
    known_endings: FxHashMap<Ending, usize>,
    /// The order of a sweep.
    order: Vec<Id>,
}

impl Graph {
    pub fn add(&mut self, node: Node) -> Id {
        *self.known.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            self.nodes.len() - 1
        })
    }

    pub fn end(&mut self, ending: Ending) -> Id {
        let place = *self.known_endings.entry(ending).or_insert_with_key(|ending| {
            self.endings.push(ending.clone());
            self.endings.len() - 1
        });
        self.add(Node::End(place))
    }

    pub fn choice(&mut self, options: Vec<Id>) -> Id {
        let options = options.into_iter().sorted().dedup().collect_vec();
        assert!(!options.is_empty());
        if let [only] = options[..] { only } else { self.add(Node::Choice(options)) }
    }

    /// A node whose chances come later, which lets a turn come back to where it was.
    pub fn reserve(&mut self) -> Id {
        self.nodes.push(Node::Chance(vec![]));
        self.nodes.len() - 1
    }

    pub fn fill(&mut self, id: Id, chances: Vec<(Id, f64)>) {
        let merged = chances.into_iter().into_grouping_map().sum().into_iter();
        let merged = merged.map(|(next, chance)| (next, chance.to_bits())).sorted();
        self.nodes[id] = Node::Chance(merged.collect());
    }

    /// Puts each node after those that it leads to, as far as cycles allow. This only saves sweeps.
    pub fn sort(&mut self) {
        let mut is_entered = vec![false; self.nodes.len()];
        let mut stack = (0..self.nodes.len()).rev().map(|id| (id, false)).collect_vec();
        self.order.clear();
        while let Some((id, is_done)) = stack.pop() {
            if is_done {
                self.order.push(id);
            } else if !std::mem::replace(&mut is_entered[id], true) {
                let children = match &self.nodes[id] {
                    Node::End(_) => vec![],
                    Node::Choice(options) => options.clone(),
                    Node::Chance(chances) => chances.iter().map(|(next, _)| *next).collect(),
                    Node::Ask(_, yes, no) => vec![*yes, *no],
                };
                stack.push((id, true));
                stack.extend(children.into_iter().map(|child| (child, false)));
            }
        }
    }

    pub fn zeros(&self) -> Vec<f64> {
        vec![0.0; self.nodes.len()]
    }

    /// One step of value iteration, given the worth of each ending. Gives the largest change.
    pub fn sweep(
        &self,
        values: &mut [f64],
        worths: &[f64],
        answer: impl Fn(Question) -> bool,
    ) -> f64 {
        let mut change = 0.0_f64;
        for &id in &self.order {
            let value = match &self.nodes[id] {
                Node::End(place) => worths[*place],
                Node::Choice(options) => {
                    options.iter().map(|option| values[*option]).fold(f64::MIN, f64::max)
                }
                Node::Chance(chances) => {
                    chances.iter().map(|(next, bits)| f64::from_bits(*bits) * values[*next]).sum()
                }
                Node::Ask(question, yes, no) => values[if answer(*question) { *yes } else { *no }],
            };
            change = change.max((value - values[id]).abs());
            values[id] = value;
        }
        change
    }
}

/// Repeats a step until the change that it reports is negligible.
pub fn until_still(mut step: impl FnMut() -> f64) {
    assert!((0..5000).any(|_| step() < 1e-12), "value iteration does not settle");
}

/// Doubles the cap on totals until the figure no longer depends on it. `solve` gives the figure,
/// and whether any total met the cap.
pub fn without_cap(solve: impl Fn(i64) -> (f64, bool)) -> f64 {
    let mut last = f64::NAN;
    for cap in [12, 24, 48, 96, 192, 384] {
        let (figure, is_capped) = solve(cap);
        if !is_capped || (figure - last).abs() < 1e-10 {
            return figure;
        }
        last = figure;
    }
    panic!("the figure grows with the cap on totals");
}
