//! A race in which every choice is made already, so that only chance is left.

use itertools::Itertools;

use super::game::GeneralGame;
use crate::base::words::grouped;
use crate::base::{Context, Error, ErrorKind, Result};
use crate::play::graph::{Components, FxIndexSet, StateGraph};
use crate::play::state::Rulebook;
use crate::rules::Moment;

/// Chances below this do not count as a way to the end of the game.
const NEGLIGIBLE: f64 = 1e-30;

/// The turns that a game comes to. It starts with the first.
#[derive(Default)]
pub(crate) struct Chain {
    /// For each, the chance that its mover wins with it, and that of each turn that may follow.
    pub turns: Vec<(f64, Vec<(u32, f64)>)>,
}

impl Chain {
    /// The first turn from which the game never ends, if there is one.
    pub fn first_endless(&self) -> Option<usize> {
        let mut can_end = vec![false; self.turns.len()];
        for (turns, _) in self.components().all() {
            let leads_out = |turn: &u32| {
                let onward = &self.turns[*turn as usize].1;
                let goes_on: f64 = onward.iter().map(|(_, chance)| chance).sum();
                goes_on < 1.0 - 1e-9 || onward.iter().any(|(next, _)| can_end[*next as usize])
            };
            let ends = turns.iter().any(leads_out);
            turns.iter().for_each(|turn| can_end[*turn as usize] = ends);
        }
        can_end.iter().position(|can_end| !can_end)
    }

    /// The mean number of turns.
    pub fn length(&self, context: &Context) -> Result<f64> {
        self.solve(|_, onward| 1.0 + onward, context)
    }

    pub fn first_player_wins(&self, context: &Context) -> Result<f64> {
        let figure = |turn: usize, theirs: f64| {
            let (wins, onward) = &self.turns[turn];
            wins + onward.iter().map(|(_, chance)| chance).sum::<f64>() - theirs
        };
        self.solve(figure, context)
    }

    fn components(&self) -> Components {
        let successors = |turn: u32| self.turns[turn as usize].1.iter().map(|(next, _)| *next);
        Components::new(self.turns.len(), 0..self.turns.len() as u32, successors)
    }

    /// `figure` gives that of a turn from the mean of those that follow it.
    fn solve(&self, figure: impl Fn(usize, f64) -> f64, context: &Context) -> Result<f64> {
        let mut figures = vec![0.0; self.turns.len()];
        for (turns, _) in self.components().all() {
            StateGraph::settle(|| {
                let update = |turn: &u32| {
                    let onward = self.turns[*turn as usize]
                        .1
                        .iter()
                        .map(|(next, chance)| chance * figures[*next as usize]);
                    let new = figure(*turn as usize, onward.sum());
                    // A hundredth, as these figures need fewer digits than the worths of a turn.
                    0.01 * (std::mem::replace(&mut figures[*turn as usize], new) - new).abs()
                        / new.abs().max(1.0)
                };
                let moved = turns.iter().map(update).fold(0.0, f64::max);
                if context.is_cancelled() { 0.0 } else { moved }
            })?;
        }
        context.check().map(|()| figures[0])
    }
}

impl GeneralGame {
    /// The game from some turn, if both play to win. One that may then never end is refused.
    pub fn chain(&self, start: u32, context: &Context) -> Result<Chain> {
        let (mut chain, mut numbers) = (Chain::default(), FxIndexSet::from_iter([start]));
        while chain.turns.len() < numbers.len() {
            let wave = numbers.iter().skip(chain.turns.len()).copied().collect_vec();
            let ends = self.with_plays(
                &wave,
                |_, play| Ok(play.visits()?[..play.graph.open_ends].to_vec()),
                context,
            )?;
            for (turn, chances) in wave.into_iter().zip(ends) {
                let links = self
                    .links
                    .row(turn)
                    .iter()
                    .zip(chances)
                    .filter(|(_, chance)| *chance > NEGLIGIBLE);
                let onward = links.filter_map(|(link, chance)| {
                    Some((self.links.sequels[*link as usize].next?, chance))
                });
                chain.turns.push((
                    0.0,
                    onward
                        .map(|(next, chance)| (numbers.insert_full(next).0 as u32, chance))
                        .collect(),
                ));
            }
        }
        let Some(endless) = chain.first_endless() else { return Ok(chain) };
        let standings = &self.links.turns[numbers[endless] as usize].standings;
        let (mover, step) = (standings.mover, self.banks[standings.mover].race.step);
        let [mine, theirs] =
            [mover, mover.next(2)].map(|seat| grouped(step.points(standings.of(seat).score)));
        let message = format!(
            "the game can go on for ever: from scores of {mine} to {theirs}, the best play of both leads \
             round in a loop, and never to the goal"
        );
        Err(Error::new(ErrorKind::Rules, message))
    }

    /// Whether some turns lead only to each other, however they are played.
    fn has_a_dead_end(&self) -> bool {
        let links = &self.links;
        let components = Components::new(links.turns.len(), 0..links.turns.len() as u32, |turn| {
            links.successors(turn)
        });
        let mut can_end = vec![false; links.turns.len()];
        components.all().any(|(turns, _)| {
            let leads_out = |turn: &u32| {
                let mut sequels = links.row(*turn).iter().map(|link| links.sequels[*link as usize]);
                links.graph(*turn).ends > links.graph(*turn).open_ends
                    || sequels.any(|sequel| sequel.next.is_none_or(|next| can_end[next as usize]))
            };
            let ends = turns.iter().any(leads_out);
            turns.iter().for_each(|turn| can_end[*turn as usize] = ends);
            !ends
        })
    }

    /// Refuses a race that may never end from its first turn. Unless points can hurt, the best play
    /// ends any game that can be ended.
    pub fn check_ends(&self, rulebook: &Rulebook, context: &Context) -> Result<()> {
        let rules = rulebook.rules;
        let can_stall = rulebook.race().can_punish_points()
            || rules.bank_if.is_some()
            || rules.triggers_on(Moment::End).next().is_some();
        if can_stall || self.has_a_dead_end() {
            self.chain(0, context)?;
        }
        Ok(())
    }
}
