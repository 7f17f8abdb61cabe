//! What a graph shows of its banks, whatever the ends of a turn are worth.

use super::state_graph::{StateGraph, VertexKind};
use crate::play::state::{Freedom, Steps, TurnEnd};

impl StateGraph {
    /// For each vertex, the most that can be banked from there with no further throw. A win counts
    /// as the most that there is.
    pub fn best_banks(&self) -> &[Steps] {
        self.best_banks.get_or_init(|| {
            let mut best = vec![Steps::MIN; self.vertices.len()];
            for (run, is_cyclic) in [(0..self.ends, false)].into_iter().chain(self.runs()) {
                let mut raise = |vertex: usize| {
                    let mut onward =
                        self.successors(vertex).iter().map(|next| best[*next as usize]);
                    let new = match self.vertices[vertex].kind {
                        VertexKind::End if self.end(vertex) == TurnEnd::Win => Some(Steps::MAX),
                        VertexKind::End if let TurnEnd::Bank(total) = self.end(vertex) => {
                            Some(total)
                        }
                        VertexKind::Choice { .. } => onward.max(),
                        VertexKind::Kept { gate }
                            if self.gates[gate as usize].freedom != Freedom::MustThrow =>
                        {
                            onward.next()
                        }
                        _ => None,
                    };
                    new.is_some_and(|new| std::mem::replace(&mut best[vertex], new) != new)
                };
                while run.clone().filter(|vertex| raise(*vertex)).count() > 0 && is_cyclic {}
            }
            best
        })
    }

    /// Whether a player who is free to bank can always get the total, or more, for it.
    pub fn banks_pay_in_full(&self) -> bool {
        let mut free = self.kept().filter(|(_, gate)| self.gates[*gate].freedom == Freedom::Free);
        free.all(|(vertex, gate)| self.best_banks()[vertex] >= self.gates[gate].total)
    }

    /// For each vertex, the least total such that a player who throws on by choice from no higher one
    /// can get there.
    pub fn passed_up(&self) -> &[Steps] {
        self.passed_up.get_or_init(|| {
            let mut least = vec![Steps::MAX; self.vertices.len()];
            self.roots.iter().for_each(|root| least[*root as usize] = Steps::MIN);
            for (run, is_cyclic) in self.runs().rev() {
                let mut lower = |vertex: usize| {
                    let mut has_changed = false;
                    for (edge, next) in self.successors(vertex).iter().enumerate() {
                        let new = match self.vertices[vertex].kind {
                            VertexKind::Kept { gate }
                                if edge == 1
                                    && self.gates[gate as usize].freedom == Freedom::Free =>
                            {
                                least[vertex].max(self.gates[gate as usize].total)
                            }
                            _ => least[vertex],
                        };
                        has_changed |= new < least[*next as usize];
                        least[*next as usize] = new.min(least[*next as usize]);
                    }
                    has_changed
                };
                while run.clone().rev().filter(|vertex| lower(*vertex)).count() > 0 && is_cyclic {}
            }
            least
        })
    }
}
