//! Turns that cannot be solved, and what causes that: a loop, or what multiplies the positions.

use std::collections::VecDeque;
use std::hash::Hash;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::explorer::Explorer;
use super::state_graph::VertexKind;
use crate::base::words::{counted, grouped, listed};
use crate::base::{Error, ErrorKind, Result};
use crate::play::state::TurnState;

impl Explorer<'_> {
    fn turn(&self, vertex: u32) -> &TurnState {
        &self.positions.turns[self.found[vertex as usize].position as usize]
    }

    /// Refuses a cycle in which a player can stay for sure, whatever the dice show.
    pub(super) fn check_can_end(&self, cycle: &[u32]) -> Result<()> {
        let mut safe: FxHashSet<_> = cycle.iter().copied().collect();
        let mut before = usize::MAX;
        while std::mem::replace(&mut before, safe.len()) > safe.len() {
            self.lent.context.check()?;
            for vertex in cycle {
                let mut onward = self.successors(*vertex).iter().map(|next| safe.contains(next));
                let is_safe = match self.found[*vertex as usize].kind {
                    VertexKind::Chance { .. } => onward.all(|is_safe| is_safe),
                    _ => onward.any(|is_safe| is_safe),
                };
                if !is_safe {
                    safe.remove(vertex);
                }
            }
        }
        let vertices =
            cycle.iter().rev().copied().filter(|vertex| safe.contains(vertex)).collect_vec();
        if vertices.is_empty() {
            return Ok(());
        }
        let message = format!(
            "a turn can go on for ever: {}, with no risk that the turn ends",
            self.describe(&vertices)
        );
        Err(Error::new(ErrorKind::Rules, message)
            .help("limit it with a counter, or add a way to bust"))
    }

    /// Some vertices on a way to the cut that leads from a throw to the same throw at a higher total.
    pub(super) fn climbing_loop(&self) -> Option<Vec<u32>> {
        let highest =
            (0..self.found.len() as u32).filter(|vertex| self.turn(*vertex).is_before_a_throw());
        let highest = highest.max_by_key(|vertex| self.found[*vertex as usize].total)?;
        let mut came_from = vec![None; self.found.len()];
        let mut open = VecDeque::from_iter(self.roots.iter().copied());
        while let Some(vertex) = open.pop_front() {
            for next in self.successors(vertex).iter().filter(|next| !self.roots.contains(next)) {
                if came_from[*next as usize].is_none() {
                    came_from[*next as usize] = Some(vertex);
                    open.push_back(*next);
                }
            }
        }
        let way = std::iter::successors(Some(highest), |vertex| came_from[*vertex as usize])
            .collect_vec();
        let mut seen = FxHashMap::default();
        way.iter()
            .enumerate()
            .filter(|(_, vertex)| self.turn(**vertex).is_before_a_throw())
            .find_map(|(place, vertex)| {
                let later = seen.insert(self.found[*vertex as usize].position, place)?;
                Some(way[later + 1..=place].iter().rev().copied().collect())
            })
    }

    pub(super) fn pays_without_bound(&self, vertices: &[u32]) -> Error {
        let message = format!(
            "a turn can pay without bound: {} at a higher total, and gains more than it risks",
            self.describe(vertices)
        );
        Error::new(ErrorKind::Rules, message)
            .help("limit it with a counter, or make a bust likelier")
    }

    /// "from a throw of 2 dice with saves = 1, `second chance` leads back to it"
    fn describe(&self, vertices: &[u32]) -> String {
        let rules = self.lent.rulebook.rules;
        let mut throws = vertices.iter().map(|vertex| self.turn(*vertex));
        let throw = throws.find(|turn| turn.is_before_a_throw()).unwrap_or(self.turn(vertices[0]));
        let dice = if !rules.has_a_bag() { throw.dice.len() } else { rules.dice() };
        let counters = Some(throw.counters.spelled(&rules.counters, &rules.changing))
            .filter(|text| !text.is_empty());
        // A trigger beside the loop may be what takes the risk out of it.
        let beside = vertices.iter().flat_map(|vertex| self.successors(*vertex));
        let beside = beside
            .filter(|next| matches!(self.found[**next as usize].kind, VertexKind::Choice { .. }));
        let fired = vertices
            .iter()
            .chain(beside)
            .fold(0, |all, vertex| all | self.found[*vertex as usize].fired);
        let triggers =
            rules.triggers.iter().enumerate().filter(|(place, _)| fired >> place & 1 == 1);
        let mut causes =
            triggers.map(|(_, trigger)| format!("`{}`", trigger.name())).dedup().collect_vec();
        causes.extend(
            rules.turn.filter(|turn| !turn.must_score).map(|_| "`must_score = false`".into()),
        );
        let by = if causes.is_empty() { "its keeps".into() } else { listed(causes) };
        let with = counters.map(|counters| format!(" with {counters}")).unwrap_or_default();
        format!("a throw of {}{with} leads back to itself by way of {by}", counted(dice, "die"))
    }

    /// Adds to a refusal for size the things that take most values.
    pub(super) fn blame_size(&self, error: Error) -> Error {
        let (rules, hands) = (self.lent.rulebook.rules, &self.lent.rulebook.hands);
        let turns = || self.positions.turns.iter();
        let of_counter = |counter: &usize| {
            let values = count_distinct(turns().map(|turn| turn.counters[*counter]));
            (
                values,
                format!(
                    "the counter `{}` takes {}",
                    rules.counters[*counter].name,
                    counted(values, "value")
                ),
            )
        };
        let of_face = |face| {
            let held =
                turns().map(|turn| turn.aside.iter().filter(|die| die.face == Some(face)).count());
            let values = count_distinct(held);
            (
                values,
                format!(
                    "`held({})` takes {}",
                    rules.hand.faces.label(face),
                    counted(values, "value")
                ),
            )
        };
        let totals = count_distinct(self.found.iter().map(|found| found.total));
        let rolls = self.lent.rulebook.fresh_turn(Default::default()).count_outcomes(hands);
        let all = (rules.changing.iter().map(of_counter))
            .chain(rules.hand.faces.all().filter(|_| rules.hand.faces.sides <= 20).map(of_face))
            .chain([(totals, format!("the total takes {}", counted(totals, "value")))]);
        let most = all
            .filter(|(values, _)| *values > 1)
            .sorted_by_key(|(values, _)| std::cmp::Reverse(*values));
        let rolls = (rolls > 1).then(|| format!("a first throw has {} rolls", grouped(rolls)));
        let causes = most.take(4).map(|(_, words)| words).chain(rolls).collect_vec();
        if causes.is_empty() {
            error
        } else {
            error.help(format!("these multiply: {}", listed(causes)))
        }
    }
}

fn count_distinct<T: Hash + Eq>(values: impl Iterator<Item = T>) -> usize {
    let mut distinct = FxHashSet::default();
    values.for_each(|value| _ = distinct.insert(value));
    distinct.len()
}
