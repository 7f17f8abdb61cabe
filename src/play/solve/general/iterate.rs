//! Finds the figure of the start of every turn of a game.
//!
//! The starts fall into strongly connected components, which are solved after all that they lead to.
//! Most are a pair, in which each player's bust leads to the other. Within a component, higher sums
//! of scores go first, and Anderson's method speeds up the sweeps. For a pair it is the secant method.

use std::cmp::Reverse;

use itertools::Itertools;

use super::game::GeneralGame;
use crate::base::{Context, Result, limits};
use crate::play::graph::{Components, does_not_settle};
use crate::play::solve::race::Anderson;
use crate::play::state::Steps;

/// The most by which a figure may fail its own equation. For one above 1, it is a share of its size.
const TOLERANCE: f64 = 1e-11;
const MOST_SWEEPS: usize = 20_000;
/// A component that has not settled after so many sweeps starts Anderson's method afresh.
const SWEEPS_TO_FORGET: usize = 100;

/// A component that is being solved.
struct Sweeper {
    /// Its turns, in the groups that are played together.
    phases: Vec<Vec<u32>>,
    /// Those that a sweep reads before it has played them.
    carried: Vec<u32>,
    anderson: Anderson,
}

/// The figure of each turn so far, and by those the worth of each sequel.
struct Figures<'a> {
    game: &'a GeneralGame,
    values: Vec<f64>,
    worths: Vec<f64>,
    /// For each turn, the sequels that lead to it.
    sequels: Vec<Vec<u32>>,
}

impl<'a> Figures<'a> {
    fn new(game: &'a GeneralGame) -> Self {
        let values = vec![0.5; game.links.turns.len()];
        let mut sequels = vec![Vec::new(); values.len()];
        for (sequel, place) in game.links.sequels.iter().zip(0..) {
            sequel.next.into_iter().for_each(|next| sequels[next as usize].push(place));
        }
        Self { game, worths: game.sequel_worths(&values), values, sequels }
    }

    fn of(&self, turns: &[u32]) -> Vec<f64> {
        turns.iter().map(|turn| self.values[*turn as usize]).collect()
    }

    fn set(&mut self, turn: u32, value: f64) {
        self.values[turn as usize] = value;
        for place in self.sequels[turn as usize].iter().map(|place| *place as usize) {
            self.worths[place] = self.game.worth(&self.game.links.sequels[place], &self.values);
        }
    }
}

impl GeneralGame {
    /// The figure of each turn, and after them the error.
    pub(super) fn iterate(&self, context: &Context) -> Result<Vec<f64>> {
        let count = self.links.turns.len();
        self.links.size.note_if_long(limits::SMALLER_RACE, context);
        context.begin("Solving the game", count as u64);
        let components =
            Components::new(count, 0..count as u32, |turn| self.links.successors(turn));
        // Components of one depth do not lead to each other, and so are solved side by side.
        let (mut depths, mut stages) = (vec![0; count], Vec::<Vec<&[u32]>>::new());
        for (turns, _) in components.all() {
            let onward = turns.iter().flat_map(|turn| self.links.successors(*turn));
            let depth = onward.map(|next| depths[next as usize]).max().unwrap_or(0);
            turns.iter().for_each(|turn| depths[*turn as usize] = depth + 1);
            stages.resize(stages.len().max(depth + 1), Vec::new());
            stages[depth].push(turns);
        }
        let (mut figures, mut error) = (Figures::new(self), 0.0_f64);
        // On a worker, so that the many short parallel steps need wake no outside thread.
        rayon::scope(|_| {
            let mut phases = vec![usize::MAX; count];
            for stage in stages {
                let sweepers = stage
                    .iter()
                    .map(|turns| self.sweeper(turns, &mut phases, &mut figures))
                    .collect();
                error = error.max(self.settle(sweepers, &mut figures, context)?);
                context.advance(stage.iter().map(|turns| turns.len() as u64).sum());
            }
            figures.values.push(error);
            Ok(figures.values)
        })
    }

    /// It also makes a first guess at each figure that is carried. `phases` is scratch.
    fn sweeper(&self, turns: &[u32], phases: &mut [usize], figures: &mut Figures) -> Sweeper {
        let key = |turn: &u32| {
            let standings = &self.links.turns[*turn as usize].standings;
            let sum = standings.scores().fold(Steps::ZERO, |sum, score| sum + score);
            let busts: usize = standings.players.iter().map(|player| player.busts).sum();
            let leads = standings.of_the_mover().score + standings.of_the_mover().score > sum;
            (Reverse((sum, busts)), standings.mover.index(), leads)
        };
        let sorted = turns.iter().copied().sorted_by_cached_key(key).collect_vec();
        let groups = sorted.chunk_by(|a, b| key(a) == key(b)).map(<[u32]>::to_vec).collect_vec();
        for (phase, group) in groups.iter().enumerate() {
            group.iter().for_each(|turn| phases[*turn as usize] = phase);
        }
        let phase = |turn: u32| phases[turn as usize];
        let not_yet_played = |turn: &u32| {
            let own = phase(*turn);
            self.links
                .successors(*turn)
                .filter(move |next| (own..usize::MAX).contains(&phase(*next)))
        };
        let carried = turns.iter().flat_map(not_yet_played).unique().collect_vec();
        for turn in &carried {
            // The least that a bank is worth is near what the turn is.
            let solved = self.links.successors(*turn).filter(|next| phase(*next) == usize::MAX);
            let nearest = solved.map(|next| figures.values[next as usize]).reduce(f64::max);
            figures.set(*turn, nearest.map_or(0.5, |theirs| 1.0 - theirs));
        }
        turns.iter().for_each(|turn| phases[*turn as usize] = usize::MAX);
        Sweeper { phases: groups, anderson: Anderson::new(carried.len()), carried }
    }

    /// Sweeps some components until each has settled, and gives the largest last move.
    fn settle(
        &self,
        mut open: Vec<Sweeper>,
        figures: &mut Figures,
        context: &Context,
    ) -> Result<f64> {
        let (mut error, mut most_moved) = (0.0_f64, 0.0_f64);
        for sweep in 1..=MOST_SWEEPS {
            let mut before =
                open.iter().map(|sweeper| figures.of(&sweeper.carried)).collect_vec().into_iter();
            for phase in 0..open.iter().map(|sweeper| sweeper.phases.len()).max().unwrap_or(0) {
                let turns = open
                    .iter()
                    .filter_map(|sweeper| sweeper.phases.get(phase))
                    .flatten()
                    .copied()
                    .collect_vec();
                let values = self.play(
                    &turns,
                    &figures.worths,
                    |_, play| Ok(play.worth(play.graph.roots[0])),
                    context,
                )?;
                turns.iter().zip(values).for_each(|(turn, value)| figures.set(*turn, value));
            }
            most_moved = 0.0;
            open.retain_mut(|sweeper| {
                let (before, mut now) =
                    (before.next().unwrap_or_default(), figures.of(&sweeper.carried));
                let moves = before
                    .iter()
                    .zip(&now)
                    .map(|(old, new)| (new - old).abs() / new.abs().max(1.0));
                let moved = moves.fold(0.0, f64::max);
                if moved <= TOLERANCE {
                    error = error.max(moved);
                    return false;
                }
                if sweep % SWEEPS_TO_FORGET == 0 {
                    sweeper.anderson = Anderson::new(now.len());
                }
                // The second half of each round is plain, in case the method has lost its way.
                if sweep % (2 * SWEEPS_TO_FORGET) < SWEEPS_TO_FORGET {
                    sweeper.anderson.improve(&before, &mut now);
                }
                sweeper
                    .carried
                    .iter()
                    .zip(now)
                    .for_each(|(turn, new)| figures.set(*turn, new.clamp(0.0, 1.0)));
                most_moved = most_moved.max(moved);
                true
            });
            if open.is_empty() {
                return Ok(error);
            }
        }
        Err(does_not_settle(most_moved))
    }
}
