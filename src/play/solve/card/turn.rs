//! Eight turns on a card at once, given what each entry is worth in each.

use fearless_simd::dispatch;
use itertools::Itertools;

use super::kernel::{Cells, follow_stops, weigh_stops};
use crate::base::{Context, Error, Result};
use crate::play::graph::{CardGraph, CardTurns, Filling, GeneralEntries, Leeway, RollEntries};
use crate::play::solve::general::{BestPlay, weigh};
use crate::play::solve::holds::{TurnPass, weigh_in_place};
use crate::play::solve::vector::{BARRED, LEVEL, Vector, is_narrow};
use crate::play::state::{Entry, Steps, ties};

/// Nobody banks on a card, so the standings bar no choice.
const ANY_CHOICE: &Leeway =
    &Leeway { actions: Vec::new(), keeps_most: false, stops_at: Steps::MAX };

pub(crate) struct CardTurn<'a> {
    pub model: &'a CardGraph,
    /// By entry. The caller fills in those that the turn can make.
    pub worths: Vec<Vector>,
    /// Those of eight more turns, which were [put aside](Self::put_aside).
    others: Vec<Vector>,
    pass: Pass<'a>,
    filling: Filling,
}

enum Pass<'a> {
    Lattice(&'a RollEntries, TurnPass),
    /// For the worth alone, with room for two vectors a set.
    InPlace(&'a RollEntries, Vec<Vector>),
    /// With the worth of each stop and of each vertex.
    General {
        entries: &'a GeneralEntries,
        stops: Vec<Vector>,
        values: Vec<Vector>,
    },
}

impl<'a> CardTurn<'a> {
    /// One that can also say how to play.
    pub fn new(model: &'a CardGraph) -> Self {
        Self::with_pass(model, |rolls| Pass::Lattice(rolls, TurnPass::new(&rolls.turn)))
    }

    /// One that is only to be solved.
    pub fn for_the_worth(model: &'a CardGraph) -> Self {
        Self::with_pass(model, |rolls| {
            if rolls.turn.is_memoryless() {
                return Pass::InPlace(rolls, vec![Vector::ZERO; 2 * rolls.turn.sets.len]);
            }
            Pass::Lattice(rolls, TurnPass::for_the_mean(&rolls.turn))
        })
    }

    fn with_pass(model: &'a CardGraph, of_a_lattice: fn(&RollEntries) -> Pass) -> Self {
        let pass = match &model.turns {
            CardTurns::Lattice(rolls) => of_a_lattice(rolls),
            CardTurns::General(entries) => {
                Pass::General { entries, stops: Vec::new(), values: Vec::new() }
            }
        };
        let worths = vec![Vector::ZERO; model.entries.len()];
        Self { model, others: worths.clone(), worths, pass, filling: Filling::EMPTY }
    }

    fn put_aside(&mut self) {
        std::mem::swap(&mut self.worths, &mut self.others);
    }

    /// Fills `solved` with the worths of as many turns. `weigh` fills in the worths of the entries,
    /// for the eight turns from some place on.
    #[inline(always)]
    pub fn solve_all(
        &mut self,
        filling: Filling,
        solved: &mut [f64],
        mut weigh: impl FnMut(&mut Self, usize),
        context: &Context,
    ) -> Result<()> {
        let has_room_for_two =
            matches!(self.pass, Pass::InPlace(..)) && !dispatch!(*LEVEL, simd => is_narrow(simd));
        let at_once = if has_room_for_two { 2 } else { 1 } * Vector::LANES;
        for (solved, first) in solved.chunks_mut(at_once).zip((0..).step_by(at_once)) {
            context.check()?;
            weigh(self, first);
            let mut both = [Vector::ZERO; 2];
            if solved.len() > Vector::LANES {
                self.put_aside();
                weigh(self, first + Vector::LANES);
            }
            match &mut self.pass {
                Pass::InPlace(rolls, table) if solved.len() > Vector::LANES => {
                    both =
                        in_place((self.model, rolls), filling, [&self.others, &self.worths], table);
                }
                _ => both[0] = self.solve(filling)?,
            }
            let lanes = both.iter().flat_map(|vector| vector.0);
            solved.iter_mut().zip(lanes).for_each(|(cell, worth)| *cell = worth);
        }
        Ok(())
    }

    /// The worth of each turn with the best play. Some box must be open.
    pub fn solve(&mut self, filling: Filling) -> Result<Vector> {
        self.filling = filling;
        let (model, worths, filled) = (self.model, &self.worths, filling.filled);
        match &mut self.pass {
            Pass::Lattice(rolls, pass) => {
                for (scoring, stops) in pass.stops.iter_mut().enumerate() {
                    weigh_stops(
                        (model, rolls),
                        (filled, Cells::ByRoll { scoring }),
                        [worths],
                        stops.as_chunks_mut().0,
                    );
                }
                Ok(pass.solve())
            }
            Pass::InPlace(rolls, table) => {
                Ok(in_place((model, rolls), filling, [worths], table)[0])
            }
            Pass::General { entries, stops, values } => {
                let turn = &entries.turns[filling.counters as usize];
                let best = |stop| {
                    let places = turn.entries_for(&model.boxes, filled, stop);
                    places.fold(Vector([BARRED; Vector::LANES]), |best, place| {
                        best.max(worths[*place as usize])
                    })
                };
                stops.clear();
                stops.extend((0..turn.stop_count()).map(best));
                // A throw from past the cut is too rare to count, and is worth what any end is.
                let worth = |end| stops[turn.stop_of.get(end).map_or(0, |stop| *stop as usize)];
                weigh(&turn.graph, &[ANY_CHOICE], worth, values)?;
                Ok(values[turn.graph.roots[0] as usize])
            }
        }
    }

    /// The pass of the last solve, if the turn is a lattice.
    #[inline(always)]
    pub fn lattice(&self) -> Option<&TurnPass> {
        if let Pass::Lattice(_, pass) = &self.pass { Some(pass) } else { None }
    }

    /// The entry that one lane then makes of a roll, after so many re-rolls.
    #[inline(always)]
    pub fn best_entry(&self, lane: usize, rerolls: usize, roll: usize) -> Option<Entry> {
        let Pass::Lattice(rolls, pass) = &self.pass else { return None };
        let scoring = rolls.turn.scoring(rerolls);
        let least = ties::least_tied(pass.stops[scoring][roll].0[lane]);
        let mut places = rolls.entries_for(self.filling.filled, scoring, roll);
        let best = places.find(|place| self.worths[*place as usize].0[lane] >= least)?;
        Some(self.model.entries[best as usize])
    }

    /// The chance of each entry with the play of the last solve, in some lanes at least.
    pub fn chances(&mut self, lanes: impl Iterator<Item = usize>) -> Result<Vec<Vector>> {
        let (mut chances, filled) = (vec![Vector::ZERO; self.worths.len()], self.filling.filled);
        match &mut self.pass {
            Pass::Lattice(rolls, pass) => {
                pass.find_ends();
                for (scoring, (stops, ends)) in pass.stops_and_ends().enumerate() {
                    follow_stops(
                        (self.model, rolls),
                        (filled, scoring),
                        (stops, ends),
                        &self.worths,
                        &mut chances,
                    );
                }
            }
            Pass::InPlace(..) => {
                return Err(Error::input("this turn was solved for its worth alone"));
            }
            Pass::General { entries, stops, values } => {
                let turn = &entries.turns[self.filling.counters as usize];
                for lane in lanes.dedup() {
                    let play = BestPlay { graph: &turn.graph, leeway: ANY_CHOICE, values, lane };
                    let ends = turn.stop_of.iter().map(|stop| *stop as usize).zip(play.visits()?);
                    for (stop, chance) in ends.filter(|(_, chance)| *chance > 0.0) {
                        let least = ties::least_tied(stops[stop].0[lane]);
                        let mut places = turn.entries_for(&self.model.boxes, filled, stop);
                        let best =
                            places.find(|place| self.worths[**place as usize].0[lane] >= least);
                        best.into_iter()
                            .for_each(|place| chances[*place as usize].0[lane] += chance);
                    }
                }
            }
        }
        Ok(chances)
    }
}

fn in_place<const N: usize>(
    (model, rolls): (&CardGraph, &RollEntries),
    filling: Filling,
    worths: [&[Vector]; N],
    table: &mut [Vector],
) -> [Vector; N] {
    let table = table.as_chunks_mut().0;
    weigh_stops((model, rolls), (filling.filled, Cells::ByHand), worths, table);
    weigh_in_place(&rolls.turn, table)
}
