//! When to bank, read off the best turn on a graph of any shape.

use itertools::Itertools;

use super::banking::{ActionRun, BankFrom};
use super::general::GeneralTurn;
use crate::base::Result;
use crate::base::words::tallied;
use crate::play::graph::{StateGraph, VertexKind};
use crate::play::solve::BestPlay;
use crate::play::state::{Action, Hands, TurnState};

impl GeneralTurn {
    /// A row for each position in which the player may bank or throw, and the runs of totals with
    /// one action. Totals at which the cut could change that action are left out.
    pub(super) fn stops(&self) -> Result<(Vec<BankFrom>, Vec<ActionRun>)> {
        let (graph, hands) = (&self.graph, Hands::new(&self.rules));
        let free = graph
            .kept()
            .filter(|(_, gate)| self.play.leeway.actions[*gate].len() > 1)
            .map(|(vertex, _)| vertex);
        let by_position =
            free.into_group_map_by(|vertex| graph.position_number(*vertex)).into_values();
        let mut by_position = by_position
            .map(|vertices| (self.row(graph.position(vertices[0]), &hands), vertices))
            .collect_vec();
        by_position.sort_by(|(a, _), (b, _)| a.order().cmp(&b.order()));
        by_position
            .iter_mut()
            .for_each(|(_, vertices)| vertices.sort_by_key(|vertex| graph.total(*vertex)));
        let (mut rows, mut runs) = (Vec::new(), Vec::new());
        for busts in 0..self.play.values.len() {
            let (play, hopeful) = (self.play.play(graph, busts), self.play.hopeful(graph, busts)?);
            let hopeful = BestPlay { values: &hopeful, ..play };
            let action = |vertex: &usize| {
                let chosen = Some(play.choose(*vertex as u32))
                    .filter(|chosen| *chosen == hopeful.choose(*vertex as u32))?;
                let banks = chosen == graph.successors(*vertex)[0];
                Some((graph.total(*vertex).0, if banks { Action::Bank } else { Action::Throw }))
            };
            for (row, vertices) in &by_position {
                let actions = vertices.iter().map_while(action).collect_vec();
                let bank_from = actions
                    .iter()
                    .find(|(_, action)| *action == Action::Bank)
                    .map(|(total, _)| *total);
                let bust = bust_chance(graph, graph.successors(vertices[0])[1] as usize);
                let is_always = bank_from.is_some()
                    && actions.iter().all(|(_, action)| *action == Action::Bank);
                let row = BankFrom { busts, bank_from, bust, is_always, ..row.clone() };
                runs.extend(
                    actions
                        .chunk_by(|a, b| a.1 == b.1)
                        .map(|run| row.run(run[0].0..=run[run.len() - 1].0, run[0].1)),
                );
                rows.push(row);
            }
        }
        Ok((rows, runs))
    }

    fn row(&self, turn: &TurnState, hands: &Hands) -> BankFrom {
        let rules = &self.rules;
        let (has_a_bag, whole) = (rules.has_a_bag(), hands.unthrown(Hands::WHOLE));
        let dice = if turn.dice.is_empty() && !has_a_bag { &whole } else { &turn.dice };
        let places = dice.iter().map(|die| die.place.min(whole.len()) + 1).sorted();
        let kinds =
            turn.aside.iter().map(|die| (hands.kinds[die.kind].die.name.as_str(), die.stays));
        let kinds = kinds
            .map(|(name, is_locked)| format!("{name}{}", if is_locked { " (locked)" } else { "" }))
            .collect_vec();
        BankFrom {
            busts: 0,
            left: dice.len(),
            hand: (!hands.are_alike()).then(|| { places }.join(",")),
            held: Some(turn.held(rules.hand.faces)).filter(|held| !held.is_empty()),
            aside: (has_a_bag && !kinds.is_empty())
                .then(|| tallied(kinds.iter().map(String::as_str))),
            counters: Some(turn.counters.spelled(&rules.counters, &rules.changing))
                .filter(|text| !text.is_empty()),
            bank_from: None,
            bust: 0.0,
            is_always: false,
        }
    }
}

impl BankFrom {
    fn order(&self) -> impl Ord {
        (self.left, &self.hand, self.held, &self.aside, &self.counters)
    }
}

/// The chance that a throw leaves no choice but a bust.
fn bust_chance(graph: &StateGraph, vertex: usize) -> f64 {
    let VertexKind::Chance { odds, lands } = graph.vertices[vertex].kind else { return 0.0 };
    let bust = |next: usize| match next {
        end if end < graph.ends => f64::from(graph.end(end).is_bust()),
        _ if lands => 0.0,
        _ => bust_chance(graph, next),
    };
    let outcomes = graph.successors(vertex).iter().zip(&graph.odds[odds as usize]);
    outcomes.map(|(next, chance)| chance * bust(*next as usize)).sum::<f64>() + 0.0
}
