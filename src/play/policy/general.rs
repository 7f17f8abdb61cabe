//! The named strategies on a graph of any shape, for players who do not look at the opponent.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::chooser::Mistakes;
use super::strategy::Strategy;
use crate::base::{Context, Result};
use crate::play::graph::{FxIndexSet, Gate, Graph, Leeway, Shape, StateGraph, VertexKind};
use crate::play::solve::{BestPlay, Chain, ForPoints, GeneralRace, TurnAhead, Vector, visits};
use crate::play::state::{
    Action, Aim, Freedom, Rulebook, Seat, Stage, Standing, Standings, State, Steps, TurnEnd,
};
use crate::rules::Moment;

/// Plays for points within its habits. In a game it also banks on reaching the goal, and in a last
/// turn throws until it leads.
pub(crate) struct PointsPlayer {
    pub graph: Arc<StateGraph>,
    play: ForPoints,
    /// By the place of a score, if the rules can leave the goal out of reach from some.
    is_out_of_reach: Vec<bool>,
}

impl Strategy {
    /// What its habits leave to choose. It uses optional triggers as is best for its points.
    pub(crate) fn leeway(&self, graph: &StateGraph, rulebook: &Rulebook, least: Steps) -> Leeway {
        let leeway = Leeway::of(graph, &Aim::for_points(least));
        let banks = |gate: &Gate| self.banks(rulebook, gate.total, gate.left);
        Leeway { keeps_most: self.keeps_most(), ..leeway.banking(graph, banks) }
    }
}

impl Mistakes {
    /// How often a turn comes to each vertex, for a player who means to play so.
    pub fn visits(self, play: &BestPlay<f64>, aim: &Aim) -> Result<Vec<f64>> {
        if !self.are_made() {
            return play.visits();
        }
        visits(play.graph, |vertex, go| {
            let (meant, options) = (play.choose(vertex), play.graph.allowed(vertex as usize, aim));
            let count = options.clone().count();
            options.for_each(|next| go(next, self.chance(next == meant, count)));
        })
    }
}

impl PointsPlayer {
    /// `least` is the least total that it may bank.
    pub fn new(
        strategy: &Strategy,
        graph: Arc<StateGraph>,
        rulebook: &Rulebook,
        least: Steps,
    ) -> Result<Self> {
        let play = ForPoints::solve(&graph, strategy.leeway(&graph, rulebook, least), rulebook)?;
        Ok(Self { is_out_of_reach: out_of_reach(&graph, rulebook), graph, play })
    }

    /// What a throw or the end of a turn is worth to it, in steps, if its graph has that.
    pub fn worth(&self, state: &State, busts: usize) -> Option<f64> {
        match state.turn.end() {
            _ if !state.turn.has_ended() => Some(
                self.play.values[busts][self
                    .graph
                    .find(state)
                    .filter(|vertex| !self.graph.beyond.contains(&(*vertex as usize)))?
                    as usize],
            ),
            TurnEnd::Bank(total) => Some(total.to_f64()),
            _ => Some(self.play.bust_worths[busts]),
        }
    }

    /// Whether a bank would pass an exact goal, or leave the goal out of reach.
    pub fn is_ruin(&self, rulebook: &Rulebook, standing: Standing, total: Steps) -> bool {
        let race = rulebook.race();
        total > race.ceiling(standing.score)
            || self.is_out_of_reach.get(race.place(standing.score + total)) == Some(&true)
    }

    /// Its choices in the turn of some standings.
    pub fn choosing<'a>(
        &'a self,
        rulebook: &'a Rulebook,
        standings: &Standings,
    ) -> impl Fn(u32) -> u32 + use<'a> {
        let (graph, standing, race) = (&*self.graph, standings.of_the_mover(), rulebook.race());
        let (aim, ceiling) =
            (rulebook.banks.aim(standing, standings.leader()), race.ceiling(standing.score));
        let (play, best_bank) = (self.play.play(graph, standing.busts), |vertex: u32| {
            graph.best_banks()[vertex as usize]
        });
        let is_enough = move |vertex: &u32| {
            (aim.enough..=ceiling).contains(&best_bank(*vertex)) || best_bank(*vertex) == Steps::MAX
        };
        move |vertex: u32| {
            let (options, edges) =
                (graph.allowed(vertex as usize, &aim), graph.successors(vertex as usize));
            match graph.vertices[vertex as usize].kind {
                VertexKind::Kept { gate } => {
                    let Gate { freedom, total, .. } = graph.gates[gate as usize];
                    let is_ruin = self.is_ruin(rulebook, standing, best_bank(edges[0]));
                    let banks = || {
                        is_enough(&edges[0])
                            || (!aim.is_last && !is_ruin && play.choose(vertex) == edges[0])
                    };
                    edges[aim.act(freedom, total, banks) as usize]
                }
                _ => options
                    .clone()
                    .filter(is_enough)
                    .min_by_key(|next| Reverse(best_bank(*next)))
                    .unwrap_or_else(|| {
                        let mut open =
                            options.filter(|next| graph.total(*next as usize) <= aim.ceiling);
                        let keeps_most = play.leeway.keeps_most
                            && graph.vertices[vertex as usize].kind
                                == VertexKind::Choice { is_of_keeps: true };
                        if keeps_most { open.next() } else { play.best_of(open) }
                            .unwrap_or(edges[0])
                    }),
            }
        }
    }
}

/// The scores from which no banks of this turn add up to the goal, under `exact` or `bank_if`.
fn out_of_reach(graph: &StateGraph, rulebook: &Rulebook) -> Vec<bool> {
    let (banks, race) = (&rulebook.banks, rulebook.race());
    if !banks.are_conditional() || rulebook.rules.triggers_on(Moment::End).next().is_some() {
        return Vec::new();
    }
    let totals = graph
        .banks()
        .map(|(_, total)| total)
        .filter(|total| *total > Steps::ZERO)
        .sorted()
        .dedup()
        .collect_vec();
    let mut is_out_of_reach = vec![true; race.scores()];
    for score in race.floor.until(race.goal).rev() {
        let aim = banks.aim(Standing::with_score(score), None);
        let mut allowed = totals.iter().filter(|total| {
            **total <= race.ceiling(score)
                && aim.actions(Freedom::MustStop, **total) == [Action::Bank]
        });
        is_out_of_reach[race.place(score)] =
            allowed.all(|total| is_out_of_reach.get(race.place(score + *total)) == Some(&true));
    }
    is_out_of_reach
}

impl GeneralRace {
    /// How often optimal play beats the turn that scores most, moving first and moving second.
    pub(super) fn against_max_points(&self, context: &Context) -> Result<[f64; 2]> {
        let graph = Graph::of_a_game(&self.rules, 2, context)?;
        context.begin("Playing the turn strategy", 0);
        let wins = |optimal| {
            self.chain_against_points(&graph, optimal, context)?.first_player_wins(context)
        };
        Ok([wins(Seat::FIRST)?, 1.0 - wins(Seat::SECOND)?])
    }

    /// The optimal player chooses as if the opponent were optimal too.
    fn chain_against_points(
        &self,
        graph: &Graph,
        optimal: Seat,
        context: &Context,
    ) -> Result<Chain> {
        let (Graph { rulebook, shape }, mut players) = (graph, FxHashMap::default());
        let Shape::General(graphs) = shape else { return Ok(Chain::default()) };
        let mut turns =
            FxIndexSet::from_iter([TurnAhead { standings: self.start.clone(), offer: None }]);
        let mut chain = Chain::default();
        let ends = |graph: &StateGraph, visits: Vec<f64>| {
            let likely = (0..graph.ends).filter(|end| visits[*end] > 0.0);
            likely.map(|end| (graph.shared_position(end), visits[end])).collect_vec()
        };
        while chain.turns.len() < turns.len() {
            // The players take turns, so all of a wave have the same mover.
            let wave = turns.iter().skip(chain.turns.len()).cloned().collect_vec();
            let by_points = |turn: &TurnAhead| {
                context.check()?;
                let (start, least) = (
                    turn.start(rulebook),
                    rulebook.banks.aim(turn.standings.of_the_mover(), None).least,
                );
                let player = match players.entry((start.clone(), least)) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => {
                        let graph = graphs.of_a_start(rulebook, &start, context)?;
                        new.insert(PointsPlayer::new(&Strategy::MaxPoints, graph, rulebook, least)?)
                    }
                };
                let choose = player.choosing(rulebook, &turn.standings);
                Ok(ends(
                    &player.graph,
                    visits(&player.graph, |vertex, go| go(choose(vertex), 1.0))?,
                ))
            };
            let all: Vec<_> = if wave[0].standings.mover == optimal {
                let numbers: Vec<_> =
                    wave.iter().map(|turn| self.game.find(turn.clone(), rulebook)).try_collect()?;
                self.game.with_plays(
                    &numbers,
                    |_, play: &BestPlay<Vector>| Ok(ends(play.graph, play.visits()?)),
                    context,
                )?
            } else {
                wave.iter().map(by_points).collect::<Result<_>>()?
            };
            for (turn, ends) in wave.iter().zip(all) {
                let (mut wins, mut onward) = (0.0, Vec::new());
                for (ended, chance) in ends {
                    let mut standings = turn.standings.clone();
                    let (end, _) = rulebook.finish_turn(&mut standings, &ended)?;
                    if let Stage::Over(winner) = standings.stage {
                        wins += if winner == Some(turn.standings.mover) { chance } else { 0.0 };
                        continue;
                    }
                    let offer = rulebook.offer((&ended, end), &standings).map(Box::new);
                    onward
                        .push((turns.insert_full(TurnAhead { standings, offer }).0 as u32, chance));
                }
                chain.turns.push((wins, onward));
            }
        }
        Ok(chain)
    }
}
