//! Players who play to win a race of three or more. Each turn is solved for what its ends are worth.

use std::sync::Arc;

use itertools::Itertools;

use super::turns::Seating;
use crate::base::Result;
use crate::play::graph::{Graph, Leeway, StateGraph, TurnGraphs};
use crate::play::policy::{Field, Foresight, Strategy};
use crate::play::solve::{BestPlay, Objective, Values, Vector, weigh};
use crate::play::state::{Standings, State};

/// What those players go by.
pub(super) struct TableSolves {
    /// For `optimal`.
    field: Option<Field>,
    /// For `against-leader`.
    duel: Option<Values>,
}

impl TableSolves {
    pub fn new(seats: Seating, graph: &Graph, graphs: &Arc<TurnGraphs>) -> Result<Self> {
        let Seating { rulebook, strategies, context, .. } = seats;
        let is_played = |strategy| strategies.iter().any(|player| *player.meant() == strategy);
        let field = || {
            Field::new(rulebook, graphs.clone(), rulebook.start(strategies.len()).scores(), context)
        };
        let duel = || {
            Values::new(graph, Objective::Win, &State::new(rulebook, rulebook.start(2)), context)
        };
        let has_a_field = strategies.len() > 2 && is_played(Strategy::Optimal);
        let has_a_duel = is_played(Strategy::AgainstLeader);
        Ok(Self {
            field: has_a_field.then(field).transpose()?,
            duel: has_a_duel.then(duel).transpose()?,
        })
    }

    /// What each open end of the mover's turn is worth to them.
    fn worths(
        &self,
        seats: Seating,
        graph: &StateGraph,
        standings: &Standings,
    ) -> Result<Vec<f64>> {
        let (ends, rulebook) =
            ((0..graph.open_ends).map(|end| graph.position(end)), seats.rulebook);
        match (&self.field, &self.duel) {
            (Some(field), _) if *seats.strategy(standings).meant() == Strategy::Optimal => {
                let is_exact = Foresight::OF_A_SIMULATION.solves_final_round;
                let outlook = field.outlook(rulebook, standings, is_exact, seats.context)?;
                let mut next = standings.clone();
                let worth = |ended| {
                    next.copy_from(standings);
                    rulebook.finish_turn(&mut next, ended).map(|_| field.chance(&outlook, &next))
                };
                ends.map(worth).collect()
            }
            (_, Some(duel)) => {
                let state = State::new(rulebook, standings.as_a_duel());
                ends.map(|ended| duel.value(&state.with_turn(ended.clone()))).collect()
            }
            _ => Ok(vec![0.0; graph.open_ends]),
        }
    }

    /// Solves up to eight turns that have one graph, and gives `play` each one's place and best play.
    pub fn with_plays(
        &self,
        seats: Seating,
        (graph, turns): (&StateGraph, &[&Standings]),
        values: &mut Vec<Vector>,
        mut play: impl FnMut(usize, &BestPlay<Vector>) -> Result<()>,
    ) -> Result<()> {
        let worths: Vec<_> =
            turns.iter().map(|turn| self.worths(seats, graph, turn)).try_collect()?;
        let leeway = |standings: &&Standings| {
            let aim = seats.rulebook.banks.aim(standings.of_the_mover(), standings.leader());
            let may_slip = seats.strategy(standings).mistakes().are_made();
            let leeway = Leeway::of(graph, &aim);
            if graph.stops_at_a_win && !may_slip {
                leeway.stopping_at(graph, aim.enough)
            } else {
                leeway
            }
        };
        let leeways = turns.iter().map(leeway).collect_vec();
        let worth = |end: usize| {
            let open = |lane: usize| worths.get(lane)?.get(end).copied();
            Vector::from_fn(|lane| open(lane).unwrap_or(f64::from(end < graph.ends)))
        };
        weigh(graph, &leeways.iter().collect_vec(), worth, values)?;
        let mut lanes = leeways.iter().enumerate();
        lanes.try_for_each(|(lane, leeway)| play(lane, &BestPlay { graph, leeway, values, lane }))
    }
}
