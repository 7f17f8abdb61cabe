//! Solves `W(s) = max E[offset + factor × W(next)]` for the start s of every turn of a game.
//!
//! Eight turns with one graph are played at once, in vector lanes.

use std::sync::Mutex;

use itertools::Itertools;
use rayon::prelude::*;

use super::links::{Links, Seated, Sequel, TurnAhead};
use super::pass::{BestPlay, weigh};
use crate::base::{Context, Error, Result, lock};
use crate::play::graph::Leeway;
use crate::play::solve::objective::Objective;
use crate::play::solve::size::Cached;
use crate::play::solve::vector::Vector;
use crate::play::state::{BankRules, BySeat, Rulebook};

pub(crate) struct GeneralGame {
    pub(super) links: Links,
    objective: Objective,
    pub banks: BySeat<BankRules>,
    values: Vec<f64>,
    /// Of each sequel, by those values.
    worths: Vec<f64>,
    pub error: f64,
    /// Room for the worths of a turn's vertices, which may be too large to allocate for each.
    spare: Mutex<Vec<Vec<Vector>>>,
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
            worths: Vec::new(),
            error: 0.0,
            spare: Mutex::default(),
        };
        let Links { turns, graphs, rows, links, sequels, size, .. } = &game.links;
        let model = (turns.as_slice(), graphs, rows, links, sequels.as_slice(), &game.banks);
        let is_sound = |figures: &[f64]| figures.iter().all(|figure| figure.is_finite());
        let cached = Cached { model, len: || turns.len() + 1, is_sound };
        game.values = size.load_or_solve(cached, || game.iterate(context), context)?;
        game.error = game.values.pop().unwrap_or_default();
        game.worths = game.sequel_worths(&game.values);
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

    pub fn turns(&self) -> impl Iterator<Item = &TurnAhead> {
        self.links.turns.iter()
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
        self.play(turns, &self.worths, read, context)
    }

    pub(super) fn play<T: Send>(
        &self,
        turns: &[u32],
        sequel_worths: &[f64],
        read: impl Fn(usize, &BestPlay<Vector>) -> Result<T> + Sync,
        context: &Context,
    ) -> Result<Vec<T>> {
        let graph_of = |place: &usize| self.links.rows[turns[*place] as usize].0;
        // Turns from like scores stop at like totals, and so skip the same vertices.
        let score_of =
            |place: &usize| self.links.turns[turns[*place] as usize].standings.of_the_mover().score;
        let places = (0..turns.len())
            .sorted_by_cached_key(|place| (graph_of(place), score_of(place)))
            .collect_vec();
        let alike = places.chunk_by(|a, b| graph_of(a) == graph_of(b));
        let batches = alike.flat_map(|alike| alike.chunks(Vector::LANES)).collect_vec();
        let play = |batch: &[usize]| {
            context.check()?;
            let graph = self.links.graph(turns[batch[0]]);
            let leeways = batch.iter().map(|place| self.leeway(turns[*place])).collect_vec();
            let rows: [_; Vector::LANES] =
                std::array::from_fn(|lane| self.links.row(turns[batch[lane.min(batch.len() - 1)]]));
            let of_way =
                |way: usize| Vector::from_fn(|lane| sequel_worths[rows[lane][way] as usize]);
            let worth = |vertex: usize| match vertex * self.links.ways {
                first if vertex < graph.open_ends => (first + 1..first + self.links.ways)
                    .map(of_way)
                    .fold(of_way(first), Vector::max),
                _ => Vector::from_fn(|_| f64::from(vertex < graph.ends)),
            };
            let spare = || lock(&self.spare);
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
        let (graph, leeway) = (self.links.graph(turn), Leeway::of(self.links.graph(turn), &aim));
        if graph.stops_at_a_win { leeway.stopping_at(graph, aim.enough) } else { leeway }
    }

    pub(super) fn worth(&self, sequel: &Sequel, values: &[f64]) -> f64 {
        sequel.offset()
            + sequel.next.map_or(0.0, |next| self.objective.factor() * values[next as usize])
    }

    pub(super) fn sequel_worths(&self, values: &[f64]) -> Vec<f64> {
        self.links.sequels.iter().map(|sequel| self.worth(sequel, values)).collect()
    }
}
