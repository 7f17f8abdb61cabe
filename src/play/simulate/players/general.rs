//! Players of a game of any shape. Each turn is walked on the graph of its start.

use std::sync::{Arc, Mutex, MutexGuard};

use crate::base::lock;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::is_a_table;
use super::table::TableSolves;
use super::turns::{Alike, PlayTurns, Players, Seating};
use crate::base::Result;
use crate::play::graph::{Graph, Node, Spot, StateGraph, StateWalk, TurnGraphs};
use crate::play::policy::{PointsPlayer, Policy, Sampler};
use crate::play::solve::{BestPlay, GeneralGame, TurnAhead, Vector};
use crate::play::state::{Steps, TurnState};
use crate::rules::Counters;

pub(super) struct GeneralPlayers<'a> {
    seats: Seating<'a>,
    graphs: Arc<TurnGraphs>,
    table: Option<TableSolves>,
    known: Mutex<KnownPlayers>,
}

/// The first seat with a strategy, the least total to bank, and how the turn starts.
type PlayerKey = (usize, Steps, Counters, Option<Arc<TurnState>>);
type ReadyPlayer = Arc<(PointsPlayer, Arc<Sampler>)>;

#[derive(Default)]
struct KnownPlayers {
    players: FxHashMap<PlayerKey, ReadyPlayer>,
    /// By the address of a graph, all of which outlive the games.
    samplers: FxHashMap<usize, Arc<Sampler>>,
}

impl<'a> GeneralPlayers<'a> {
    pub fn new(seats: Seating<'a>, graph: &Graph, graphs: Arc<TurnGraphs>) -> Result<Self> {
        let table = is_a_table(seats.strategies).then(|| TableSolves::new(seats, graph, &graphs));
        Ok(Self { seats, table: table.transpose()?, graphs, known: Mutex::default() })
    }

    fn known(&self) -> MutexGuard<'_, KnownPlayers> {
        lock(&self.known)
    }

    fn sampler(&self, walk: &StateWalk) -> Arc<Sampler> {
        let address = std::ptr::from_ref(walk.graph).addr();
        self.known().samplers.entry(address).or_insert_with(|| Sampler::new(walk).into()).clone()
    }

    fn walk<'g>(&self, graph: &'g StateGraph, alike: &Alike) -> StateWalk<'g>
    where
        'a: 'g,
    {
        let standings = alike.standings;
        StateWalk {
            graph,
            aim: self.seats.rulebook.banks.aim(standings.of_the_mover(), standings.leader()),
        }
    }

    fn player(&self, key: &PlayerKey, alike: &Alike) -> Result<ReadyPlayer> {
        if let Some(player) = self.known().players.get(key) {
            return Ok(player.clone());
        }
        let Seating { rulebook, strategies, context, .. } = self.seats;
        let graph = self.graphs.of_a_start(rulebook, &ahead(alike).start(rulebook), context)?;
        let sampler = self.sampler(&self.walk(&graph, alike));
        let player =
            Arc::new((PointsPlayer::new(&strategies[key.0], graph, rulebook, key.1)?, sampler));
        Ok(self.known().players.entry(key.clone()).or_insert(player).clone())
    }

    fn play_for_points(
        &self,
        alike: &mut Alike,
        ready: &mut FxHashMap<PlayerKey, ReadyPlayer>,
    ) -> Result<()> {
        let (standings, rulebook) = (alike.standings, self.seats.rulebook);
        let strategy = self.seats.strategy(standings);
        let seat = self.seats.strategies.iter().position(|other| other == strategy).unwrap_or(0);
        let least = rulebook.banks.aim(standings.of_the_mover(), None).least;
        let key = (seat, least, standings.counters_of_the_mover(), alike.offer().cloned());
        if !ready.contains_key(&key) {
            ready.insert(key.clone(), self.player(&key, alike)?);
        }
        let (player, sampler) = &*ready[&key];
        self.play(alike, (&player.graph, sampler), player.choosing(rulebook, standings))
    }

    fn play_to_win(&self, turns: Vec<&mut Alike>, game: &GeneralGame) -> Result<()> {
        let find = |alike: &Alike| game.find(ahead(alike), self.seats.rulebook);
        let mut turns: Vec<_> = turns
            .into_iter()
            .map(|alike| find(alike).map(|number| (number, alike)))
            .try_collect()?;
        turns.sort_unstable_by_key(|(number, _)| *number);
        let (numbers, sharing): (Vec<_>, Vec<_>) = turns
            .chunk_by_mut(|a, b| a.0 == b.0)
            .map(|sharing| (sharing[0].0, Mutex::new(sharing)))
            .unzip();
        let play = |place: usize, best: &BestPlay<Vector>| {
            let mut sharing = lock(&sharing[place]);
            let sampler = self.sampler(&self.walk(best.graph, sharing[0].1));
            sharing.iter_mut().try_for_each(|(_, alike)| {
                self.play(alike, (best.graph, &sampler), |vertex| best.choose(vertex))
            })
        };
        game.with_plays(&numbers, play, self.seats.context).map(drop)
    }

    fn play_at_a_table(
        &self,
        turns: Vec<&mut Alike>,
        table: &TableSolves,
        values: &mut Vec<Vector>,
    ) -> Result<()> {
        let Seating { rulebook, context, .. } = self.seats;
        let graph_of = |alike: &Alike| {
            self.graphs.of_a_start(rulebook, &ahead(alike).start(rulebook), context)
        };
        let turns = turns.into_iter().map(|alike| graph_of(alike).map(|graph| (graph, alike)));
        let mut turns: Vec<_> = turns.try_collect()?;
        // Turns from like scores stop at like totals, and so skip the same vertices.
        turns.sort_by_key(|(graph, alike)| {
            (Arc::as_ptr(graph), alike.standings.of_the_mover().score)
        });
        for alike in turns.chunk_by_mut(|a, b| Arc::ptr_eq(&a.0, &b.0)) {
            for lanes in alike.chunks_mut(Vector::LANES) {
                let (graph, standings) = (
                    lanes[0].0.clone(),
                    lanes.iter().map(|(_, alike)| alike.standings).collect_vec(),
                );
                let sampler = self.sampler(&self.walk(&graph, lanes[0].1));
                table.with_plays(self.seats, (&graph, &standings), values, |lane, best| {
                    self.play(lanes[lane].1, (&graph, &sampler), |vertex| best.choose(vertex))
                })?;
            }
        }
        Ok(())
    }

    fn play(
        &self,
        alike: &mut Alike,
        (graph, sampler): (&StateGraph, &Sampler),
        choose: impl Fn(u32) -> u32,
    ) -> Result<()> {
        let walk = self.walk(graph, alike);
        let policy = Policy::new(|vertex| walk.node(choose(vertex)))
            .with(self.seats.strategy(alike.standings).mistakes());
        // An offer is a choice that comes before the first throw.
        let mut start = walk.node(graph.roots[0]);
        while let Node::Choice(vertex) = start {
            start = walk.node(choose(vertex));
        }
        let start = if let Node::Throw(spot) = start { spot } else { Spot::START };
        self.seats.play(alike, (&walk, sampler), &policy, |_| start)?;
        if let Some(between) = &mut alike.between {
            **between = Some(graph.shared_position(alike.games[0].place as usize));
        }
        Ok(())
    }
}

fn ahead(alike: &Alike) -> TurnAhead {
    TurnAhead {
        standings: alike.standings.clone(),
        offer: alike.offer().map(|offer| TurnState::clone(offer).into()),
    }
}

impl Players for GeneralPlayers<'_> {
    fn on_this_thread(&self) -> PlayTurns<'_> {
        let (mut ready, mut values) = (FxHashMap::default(), Vec::new());
        Box::new(move |turns| {
            let plays_to_win =
                |alike: &&mut Alike| self.seats.strategy(alike.standings).plays_to_win();
            let (to_win, others): (Vec<_>, Vec<_>) = turns.iter_mut().partition(plays_to_win);
            others.into_iter().try_for_each(|alike| self.play_for_points(alike, &mut ready))?;
            if let Some(table) = &self.table {
                return self.play_at_a_table(to_win, table, &mut values);
            }
            let race = self.seats.game.and_then(|game| game.of_any_shape());
            race.map_or(Ok(()), |race| self.play_to_win(to_win, &race.game))
        })
    }

    fn share_solves(&self) -> bool {
        self.seats.game.is_some() && self.table.is_none()
    }
}
