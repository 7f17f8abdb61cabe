//! The graphs of one player's turns. They share their positions.

use std::sync::{Arc, Mutex, MutexGuard};

use rustc_hash::FxHashMap;

use super::explorer::Explorer;
use super::positions::{Lent, Positions};
use super::state_graph::StateGraph;
use crate::base::{Context, Result, limits, lock};
use crate::play::state::{Rulebook, Steps, TurnState};

/// In a game, no play may have more than this chance to throw from past the cut.
const MOST_BEYOND: f64 = 1e-11;

/// Every call must be given the same rulebook.
#[derive(Default)]
pub(crate) struct TurnGraphs {
    /// A bank of so much wins the game however it stands, so no throw is followed in its place.
    sure_to_win: Option<Steps>,
    known: Mutex<KnownGraphs>,
}

#[derive(Default)]
struct KnownGraphs {
    /// Whoever explores takes one, so that no lock is held meanwhile.
    positions: Vec<Positions>,
    by_start: FxHashMap<TurnState, Arc<StateGraph>>,
    edges: usize,
}

impl TurnGraphs {
    /// For players who never throw on with a total that wins.
    pub fn stopping_at_a_win(rulebook: &Rulebook) -> Self {
        Self { sure_to_win: rulebook.banks.sure_to_win(rulebook.rules), ..Self::default() }
    }

    fn known(&self) -> MutexGuard<'_, KnownGraphs> {
        lock(&self.known)
    }

    /// Explores from some roots, and raises the cut until `judge` is content. That gives what it finds
    /// in a graph, and the error that the cut causes as a multiple of the most that it may be.
    pub fn explore<T>(
        &self,
        (rulebook, roots): (&Rulebook, &[TurnState]),
        judge: impl Fn(&StateGraph) -> Result<(T, f64)>,
        context: &Context,
    ) -> Result<(StateGraph, T)> {
        let mut positions = self.known().positions.pop().unwrap_or_default();
        let explorer = Explorer::new(&mut positions, self.sure_to_win, Lent { rulebook, context });
        let explored = explorer.explore(roots, judge)?;
        self.known().positions.push(positions);
        Ok(explored)
    }

    /// A graph that serves any way to play. With it comes the best chance to pass its cut.
    pub fn for_any_play(
        &self,
        rulebook: &Rulebook,
        roots: &[TurnState],
        context: &Context,
    ) -> Result<(StateGraph, f64)> {
        let judge =
            |graph: &StateGraph| graph.chance_beyond().map(|chance| (chance, chance / MOST_BEYOND));
        self.explore((rulebook, roots), judge, context)
    }

    /// Such a graph of a whole turn of a game, which is kept for later ones that start alike.
    pub fn of_a_start(
        &self,
        rulebook: &Rulebook,
        start: &TurnState,
        context: &Context,
    ) -> Result<Arc<StateGraph>> {
        if let Some(graph) = self.known().by_start.get(start) {
            return Ok(graph.clone());
        }
        let (mut graph, _) = self.for_any_play(rulebook, std::slice::from_ref(start), context)?;
        graph.stops_at_a_win = self.sure_to_win.is_some() && graph.banks_pay_in_full();
        let mut known = self.known();
        known.edges += graph.edge_count() + graph.turns.len();
        context.limits.check_growing(limits::GAME_EDGES, known.edges).map_err(|error| {
            error.help("each offer, and each value of the counters that last the game, has a turn of its own")
        })?;
        Ok(known.by_start.entry(start.clone()).or_insert(graph.into()).clone())
    }
}
