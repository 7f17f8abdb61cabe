//! Players who play to win a race of three or more. Each turn is solved for what its ends are worth.

use std::sync::Arc;

use itertools::Itertools;

use super::turns::Seating;
use crate::base::Result;
use crate::play::graph::{Graph, Leeway, StateGraph, TurnGraphs};
use crate::play::policy::{Field, Foresight, Strategy};
use crate::play::solve::{BestPlay, Objective, Values, Vector, weigh};
use crate::play::state::{Aim, Standings, State, Steps, TurnEnd};

/// What those players go by.
pub(super) struct TableSolves {
    /// For `optimal`.
    field: Option<Field>,
    /// For `against-leader`.
    duel: Option<Values>,
    /// They bank from this total if they may, as hardly any turn gets there.
    highest: Steps,
}

/// A total that no play has more than a negligible chance of.
fn highest_total(graph: &StateGraph) -> Result<Steps> {
    let (mut values, eighth) = (Vec::new(), graph.highest().0 / Vector::LANES as i64);
    let total = |lane: usize| Steps(eighth * (lane as i64 + 1));
    let worth = |end| {
        Vector::from_fn(|lane| {
            f64::from(matches!(graph.end(end), TurnEnd::Bank(bank) if bank >= total(lane)))
        })
    };
    weigh(graph, &[&Leeway::of(graph, &Aim::for_points(Steps::MIN))], worth, &mut values)?;
    let is_rare = |chance: &f64| *chance < Foresight::OF_A_SIMULATION.rarest;
    Ok(values[graph.roots[0] as usize].0.iter().position(is_rare).map_or(Steps::MAX, total))
}

impl TableSolves {
    pub fn new(seats: Seating, graph: &Graph, graphs: &Arc<TurnGraphs>) -> Result<Self> {
        let Seating { rulebook, strategies, context, .. } = seats;
        let is_played = |strategy| strategies.iter().any(|player| *player.meant() == strategy);
        let field = || {
            Field::new(
                rulebook,
                graphs.clone(),
                rulebook.start(strategies.len()).scores(),
                Foresight::OF_A_SIMULATION,
                context,
            )
        };
        let duel = || {
            Values::new(graph, Objective::Win, &State::new(rulebook, rulebook.start(2)), context)
        };
        let has_a_field = strategies.len() > 2 && is_played(Strategy::Optimal);
        let has_a_duel = is_played(Strategy::AgainstLeader);
        let highest = highest_total(&*graphs.of_a_start(
            rulebook,
            &State::new(rulebook, rulebook.start(1)).turn,
            context,
        )?)?;
        Ok(Self {
            highest,
            field: has_a_field.then(field).transpose()?,
            duel: has_a_duel.then(duel).transpose()?,
        })
    }

    /// What each open end of the mover's turn is worth to them, if it can be reached.
    fn worths(
        &self,
        seats: Seating,
        (graph, leeway): (&StateGraph, &Leeway),
        standings: &Standings,
    ) -> Result<Vec<f64>> {
        let (rulebook, mut worths) = (seats.rulebook, vec![0.0; graph.open_ends]);
        let is_reached =
            |end: usize| leeway.stops_at == Steps::MAX || graph.passed_up()[end] < leeway.stops_at;
        let ends = worths.iter_mut().enumerate().filter(|(end, _)| is_reached(*end));
        let ends = ends.map(|(end, worth)| (graph.position(end), worth));
        let plays_the_field = *seats.strategy(standings).meant() == Strategy::Optimal;
        if let Some(field) = self.field.as_ref().filter(|_| plays_the_field) {
            let (outlook, mut next) =
                (field.outlook(rulebook, standings, seats.context)?, standings.clone());
            for (ended, worth) in ends {
                next.copy_from(standings);
                rulebook.finish_turn(&mut next, ended)?;
                *worth = field.chance(&outlook, &next);
            }
        } else if let Some(duel) = &self.duel {
            let mut state = State::new(rulebook, standings.as_a_duel());
            for (ended, worth) in ends {
                state.turn = ended.clone();
                *worth = duel.value(&state)?;
            }
        }
        Ok(worths)
    }

    /// Solves up to eight turns that have one graph, and gives `play` each one's place and best play.
    pub fn with_plays(
        &self,
        seats: Seating,
        (graph, turns): (&StateGraph, &[&Standings]),
        values: &mut Vec<Vector>,
        mut play: impl FnMut(usize, &BestPlay<Vector>) -> Result<()>,
    ) -> Result<()> {
        let leeway = |standings: &&Standings| {
            let aim = seats.rulebook.banks.aim(standings.of_the_mover(), standings.leader());
            let highest = graph.total(graph.roots[0] as usize) + self.highest;
            let stop = if graph.stops_at_a_win { aim.enough.min(highest) } else { highest };
            let may_slip = seats.strategy(standings).mistakes().are_made();
            Leeway::of(graph, &aim).stopping_at(graph, if may_slip { Steps::MAX } else { stop })
        };
        let leeways = turns.iter().map(leeway).collect_vec();
        let worths = leeways
            .iter()
            .zip(turns)
            .map(|(leeway, turn)| self.worths(seats, (graph, leeway), turn));
        let worths: Vec<_> = worths.try_collect()?;
        let worth = |end: usize| {
            let open = |lane: usize| worths.get(lane)?.get(end).copied();
            Vector::from_fn(|lane| open(lane).unwrap_or(f64::from(end < graph.ends)))
        };
        weigh(graph, &leeways.iter().collect_vec(), worth, values)?;
        let mut lanes = leeways.iter().enumerate();
        lanes.try_for_each(|(lane, leeway)| play(lane, &BestPlay { graph, leeway, values, lane }))
    }
}
