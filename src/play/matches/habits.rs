//! The strategies that play for points, on real dice.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::arena::{Arena, Board};
use super::solved::first_best;
use crate::base::{Context, Result, lock};
use crate::play::graph::TurnGraphs;
use crate::play::policy::{PointsPlayer, Strategy};
use crate::play::state::{Action, Aim, Menu, State, Steps, TurnEnd, TurnState, Way};

/// Plays as a [`PointsPlayer`] does on a graph.
pub(super) struct Habits {
    strategy: Strategy,
    graphs: TurnGraphs,
    /// By the root of its graph, and the least total to bank.
    known: Mutex<FxHashMap<(TurnState, Steps), Arc<PointsPlayer>>>,
    context: Context,
}

impl Habits {
    pub fn new(strategy: &Strategy, context: &Context) -> Self {
        let (graphs, known) = Default::default();
        Self { strategy: strategy.meant().clone(), graphs, known, context: context.lasting() }
    }

    fn player(&self, arena: &Arena, root: TurnState, least: Steps) -> Result<Arc<PointsPlayer>> {
        let (key, known) = ((root, least), || lock(&self.known));
        if let Some(player) = known().get(&key) {
            return Ok(player.clone());
        }
        let graph = self.graphs.of_a_start(arena.rulebook(), &key.0, &self.context)?;
        let player = PointsPlayer::new(&self.strategy, graph, arena.rulebook(), least)?;
        Ok(known().entry(key).or_insert(player.into()).clone())
    }

    /// The action that it takes, of those whose ways begin with some decisions.
    pub fn choose(
        &self,
        arena: &Arena,
        board: &Board,
        menu: &Menu,
        begun: &[usize],
    ) -> Result<usize> {
        let (rulebook, standings) = (arena.rulebook(), &board.standings);
        let (standing, aim) = (
            standings.of_the_mover(),
            rulebook.banks.aim(standings.of_the_mover(), standings.leader()),
        );
        let open = (0..menu.legal.len())
            .filter(|action| menu.way(*action).path.starts_with(begun))
            .collect_vec();
        let enough =
            |action: &usize| match rulebook.banks.judge(standings, menu.after(*action).end()) {
                TurnEnd::Win => Some((Reverse(Steps::MAX), *action)),
                TurnEnd::Bank(total) if total >= aim.enough => Some((Reverse(total), *action)),
                _ => None,
            };
        if let Some((_, action)) = open.iter().filter_map(enough).min() {
            return Ok(action);
        }

        let fresh = rulebook.fresh_turn(standings.counters_of_the_mover());
        let player = self.player(arena, fresh, aim.least)?;
        let is_habit = |way: &&Way| {
            way.path.starts_with(begun)
                && way.gate.is_none_or(|gate| {
                    let total = menu.total_at(gate.total);
                    let allowed = Aim::for_points(aim.least).actions(gate.freedom, total);
                    let banks = self
                        .strategy
                        .banks(rulebook, total, way.shown().left)
                        .filter(|_| allowed.len() > 1);
                    total <= aim.ceiling
                        && allowed.contains(&gate.action)
                        && banks.is_none_or(|banks| banks == (gate.action == Action::Bank))
                })
        };
        let mut ways = menu.ways.iter().filter(is_habit).collect_vec();
        if self.strategy.keeps_most() {
            let keep = |way: &Way| way.keep.filter(|(depth, _)| *depth >= begun.len());
            // Each roll that triggers can make has a keep of most points of its own.
            let same_roll = |a: &Way, b: &Way| {
                keep(a).zip(keep(b)).filter(|(x, y)| a.path[..x.0] == b.path[..y.0])
            };
            let all = ways.clone();
            ways.retain(|way| {
                !all.iter()
                    .any(|other| same_roll(way, other).is_some_and(|(own, its)| its.1 < own.1))
            });
        }
        let worth = |way: &&Way| {
            let state = State::of_a_turn(rulebook, menu.after_way(way));
            match player.worth(&state, standing.busts) {
                Some(worth) => Ok(worth),
                None => Ok(self
                    .player(arena, state.turn.clone(), aim.least)?
                    .worth(&state, standing.busts)
                    .unwrap_or(0.0)),
            }
        };
        let worths = ways.iter().map(worth).collect::<Result<Vec<_>>>()?;
        let Some(meant) = ways.get(first_best(&worths)) else { return Ok(open[0]) };

        // The game may bar that bank, or make it useless.
        let end = menu.after_way(meant).end();
        let is_useless = aim.is_last
            || matches!(end, TurnEnd::Bank(total) if player.is_ruin(rulebook, standing, total));
        let same = open.iter().copied().find(|action| std::ptr::eq(menu.way(*action), *meant));
        let instead = meant.gate.filter(|_| is_useless || same.is_none()).and_then(|gate| {
            open.iter().copied().find(|action| {
                let way = menu.way(*action);
                way.path.starts_with(&meant.path[..gate.depth])
                    && way.gate.is_some_and(|gate| gate.action == Action::Throw)
            })
        });
        Ok(instead.or(same).unwrap_or(open[0]))
    }
}
