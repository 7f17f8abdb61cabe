//! Solves `W(s) = max E[offset + factor × W(next)]` for the start s of every turn of a game.
//!
//! The starts fall into strongly connected components, which are solved after all that they lead to.
//! Most are a pair, in which each player's bust leads to the other. Within a component, higher sums
//! of scores go first, and Anderson's method speeds up the sweeps. For a pair it is the secant method.
//! Eight turns with one graph are played at once, in vector lanes.

use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use rayon::prelude::*;

use super::links::{Links, Seated, TurnAhead};
use super::pass::{BestPlay, weigh};
use crate::base::{Context, Error, Result};
use crate::play::graph::{Components, Leeway, does_not_settle};
use crate::play::solve::objective::Objective;
use crate::play::solve::race::Anderson;
use crate::play::solve::size::Cached;
use crate::play::solve::vector::{BARRED, Vector};
use crate::play::state::{BankRules, BySeat, Rulebook, Steps};

/// The most by which a figure may fail its own equation. For one above 1, it is a share of its size.
const TOLERANCE: f64 = 1e-12;
const MOST_SWEEPS: usize = 20_000;
/// A component that has not settled after so many sweeps starts Anderson's method afresh.
const SWEEPS_TO_FORGET: usize = 100;

pub(crate) struct GeneralGame {
    pub(super) links: Links,
    objective: Objective,
    pub banks: BySeat<BankRules>,
    values: Vec<f64>,
    pub error: f64,
    /// Room for the worths of a turn's vertices, which may be too large to allocate for each.
    spare: Mutex<Vec<Vec<Vector>>>,
}

/// A component that is being solved.
struct Sweeper {
    /// Its turns, in the groups that are played together.
    phases: Vec<Vec<u32>>,
    /// Those that a sweep reads before it has played them.
    carried: Vec<u32>,
    anderson: Anderson,
}

impl GeneralGame {
    /// Solves all that can follow some turns.
    pub(in crate::play::solve) fn solve(
        seats: &Seated,
        objective: Objective,
        roots: impl IntoIterator<Item = TurnAhead>,
        context: &Context,
    ) -> Result<Self> {
        context.begin("Listing how the game can stand", 0);
        let links = Links::new(seats, objective, roots, context)?;
        let banks: BySeat<_> = seats.iter().map(|(rulebook, _)| rulebook.banks.clone()).collect();
        let mut game = Self {
            links,
            objective,
            banks,
            values: Vec::new(),
            error: 0.0,
            spare: Mutex::default(),
        };
        let Links { turns, graphs, rows, links, sequels, size, .. } = &game.links;
        let model = (turns.as_slice(), graphs, rows, links, sequels.as_slice(), &game.banks);
        let is_sound = |figures: &[f64]| figures.iter().all(|figure| figure.is_finite());
        let cached = Cached { model, len: || turns.len() + 1, is_sound };
        game.values = size.load_or_solve(cached, || game.iterate(context), context)?;
        game.error = game.values.pop().unwrap_or_default();
        Ok(game)
    }

    /// The number of a turn that the game can come to.
    pub fn find(&self, mut turn: TurnAhead, rulebook: &Rulebook) -> Result<u32> {
        if self.objective == Objective::Win {
            rulebook.simplify(&mut turn.standings, self.banks.iter().len() == 1);
        }
        self.find_as_it_is(&turn).ok_or_else(|| Error::input("no game comes to that state"))
    }

    pub(in crate::play::solve) fn find_as_it_is(&self, turn: &TurnAhead) -> Option<u32> {
        self.links.turns.get_index_of(turn).map(|number| number as u32)
    }

    /// What a turn is worth to its mover.
    pub fn value(&self, turn: u32) -> f64 {
        self.values[turn as usize]
    }

    /// Gives `read` the best play in each of some turns, with that turn's place among them.
    pub fn with_plays<T: Send>(
        &self,
        turns: &[u32],
        read: impl Fn(usize, &BestPlay<Vector>) -> Result<T> + Sync,
        context: &Context,
    ) -> Result<Vec<T>> {
        self.play(turns, &self.values, read, context)
    }

    fn play<T: Send>(
        &self,
        turns: &[u32],
        values: &[f64],
        read: impl Fn(usize, &BestPlay<Vector>) -> Result<T> + Sync,
        context: &Context,
    ) -> Result<Vec<T>> {
        let graph_of = |place: &usize| self.links.rows[turns[*place] as usize].0;
        let places = (0..turns.len()).sorted_by_key(graph_of).collect_vec();
        let alike = places.chunk_by(|a, b| graph_of(a) == graph_of(b));
        let batches = alike.flat_map(|alike| alike.chunks(Vector::LANES)).collect_vec();
        let play = |batch: &[usize]| {
            context.check()?;
            let graph = self.links.graph(turns[batch[0]]);
            let leeways = batch.iter().map(|place| self.leeway(turns[*place])).collect_vec();
            let rows = batch.iter().map(|place| self.links.row(turns[*place])).collect_vec();
            let worth = |vertex: usize| match vertex {
                end if end < graph.open_ends => Vector::from_fn(|lane| {
                    rows.get(lane).map_or(0.0, |row| self.worth(row, end, values))
                }),
                other => Vector::from_fn(|_| f64::from(other < graph.ends)),
            };
            let spare = || self.spare.lock().unwrap_or_else(PoisonError::into_inner);
            let mut worths = spare().pop().unwrap_or_default();
            weigh(graph, &leeways.iter().collect_vec(), worth, &mut worths)?;
            let read = |(lane, place): (usize, &usize)| {
                read(*place, &BestPlay { graph, leeway: &leeways[lane], values: &worths, lane })
            };
            let found: Result<Vec<T>> = batch.iter().enumerate().map(read).collect();
            spare().push(worths);
            found
        };
        let found: Vec<_> =
            batches.into_par_iter().with_max_len(1).map(play).collect::<Result<_>>()?;
        let found = places.iter().zip(found.into_iter().flatten());
        Ok(found.sorted_unstable_by_key(|(place, _)| **place).map(|(_, found)| found).collect())
    }

    fn leeway(&self, turn: u32) -> Leeway {
        let standings = &self.links.turns[turn as usize].standings;
        let aim = self.banks[standings.mover].aim(standings.of_the_mover(), standings.leader());
        Leeway::of(self.links.graph(turn), &aim)
    }

    #[inline]
    fn worth(&self, row: &[u32], end: usize, values: &[f64]) -> f64 {
        let worth = |link: &u32| {
            let sequel = self.links.sequels[*link as usize];
            sequel.offset()
                + sequel.next.map_or(0.0, |next| self.objective.factor() * values[next as usize])
        };
        row[end * self.links.ways..][..self.links.ways].iter().map(worth).fold(BARRED, f64::max)
    }

    /// The figure of each turn, and after them the error.
    fn iterate(&self, context: &Context) -> Result<Vec<f64>> {
        let count = self.links.turns.len();
        self.links.size.note_if_long(crate::base::limits::SMALLER_RACE, context);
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
        let (mut values, mut error) = (vec![0.5; count], 0.0_f64);
        // On a worker, so that the many short parallel steps need wake no outside thread.
        rayon::scope(|_| {
            let mut phases = vec![usize::MAX; count];
            for stage in stages {
                let sweepers = stage
                    .iter()
                    .map(|turns| self.sweeper(turns, &mut phases, &mut values))
                    .collect();
                error = error.max(self.settle(sweepers, &mut values, context)?);
                context.advance(stage.iter().map(|turns| turns.len() as u64).sum());
            }
            values.push(error);
            Ok(values)
        })
    }

    /// It also makes a first guess at each figure that is carried. `phases` is scratch.
    fn sweeper(&self, turns: &[u32], phases: &mut [usize], values: &mut [f64]) -> Sweeper {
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
            let nearest = solved.map(|next| values[next as usize]).reduce(f64::max);
            values[*turn as usize] = nearest.map_or(0.5, |theirs| 1.0 - theirs);
        }
        turns.iter().for_each(|turn| phases[*turn as usize] = usize::MAX);
        Sweeper { phases: groups, anderson: Anderson::new(carried.len()), carried }
    }

    /// Sweeps some components until each has settled, and gives the largest last move.
    fn settle(&self, mut open: Vec<Sweeper>, values: &mut [f64], context: &Context) -> Result<f64> {
        let (mut error, mut most_moved) = (0.0_f64, 0.0_f64);
        for sweep in 1..=MOST_SWEEPS {
            let carried = |sweeper: &Sweeper, values: &[f64]| {
                sweeper.carried.iter().map(|turn| values[*turn as usize]).collect_vec()
            };
            let mut before =
                open.iter().map(|sweeper| carried(sweeper, values)).collect_vec().into_iter();
            for phase in 0..open.iter().map(|sweeper| sweeper.phases.len()).max().unwrap_or(0) {
                let turns = open
                    .iter()
                    .filter_map(|sweeper| sweeper.phases.get(phase))
                    .flatten()
                    .copied()
                    .collect_vec();
                let figures = self.play(
                    &turns,
                    values,
                    |_, play| Ok(play.worth(play.graph.roots[0])),
                    context,
                )?;
                turns
                    .iter()
                    .zip(figures)
                    .for_each(|(turn, figure)| values[*turn as usize] = figure);
            }
            most_moved = 0.0;
            open.retain_mut(|sweeper| {
                let (before, mut now) =
                    (before.next().unwrap_or_default(), carried(sweeper, values));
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
                    .for_each(|(turn, new)| values[*turn as usize] = new.clamp(0.0, 1.0));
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
