//! Solves eight turns of re-rolls at once, given what it is worth in each to stop on each roll.

use std::sync::Arc;

use super::kernel::{
    Weighted, follow_holds, follow_throws, weigh_first_throw, weigh_hands, weigh_holds,
    weigh_in_place, weigh_throws,
};
use crate::play::graph::{HoldGraph, Rows, Set};
use crate::play::solve::vector::{BARRED, Vector};
use crate::play::state::ties;

type Worths = Vec<Vector>;

pub(crate) struct TurnPass {
    pub model: Arc<HoldGraph>,
    /// The worth of stopping, by scoring and then by roll. The caller fills it in.
    pub stops: Vec<Worths>,
    /// By re-rolls made: the worth of each set as the dice are thrown, and that of the best hold
    /// within it. A pass that wants only the mean has one of each, so that they stay in cache.
    thrown: Vec<Worths>,
    held: Vec<Worths>,
    /// Room for the chance of each set, as it is thrown and as it is held.
    chances: [Worths; 2],
    /// The chance of each stop.
    ends: Vec<Worths>,
}

impl TurnPass {
    /// A pass that can also say how to play.
    pub fn new(model: &Arc<HoldGraph>) -> Self {
        Self::with_tables(model, model.rules.times)
    }

    /// A pass for [`Self::solve`] alone.
    pub fn for_the_mean(model: &Arc<HoldGraph>) -> Self {
        Self::with_tables(model, 0)
    }

    fn with_tables(model: &Arc<HoldGraph>, rerolls: usize) -> Self {
        let table = |_| vec![Vector([BARRED; Vector::LANES]); model.barred() as usize + 1];
        Self {
            model: model.clone(),
            stops: vec![vec![Vector::ZERO; model.rolls.len()]; model.scorings],
            thrown: (0..=rerolls).map(table).collect(),
            held: (0..rerolls.max(usize::from(!model.is_memoryless()))).map(table).collect(),
            chances: Default::default(),
            ends: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.stops
            .iter()
            .chain(&self.thrown)
            .chain(&self.held)
            .map(|table| size_of_val(&table[..]))
            .sum()
    }

    /// The worth of each turn with the best play.
    pub fn solve(&mut self) -> Vector {
        let Self { model, stops, thrown, held, .. } = self;
        let (times, tables) = (model.rules.times, thrown.len());
        let table = |rerolls: usize| rerolls % tables;
        weigh_hands(model, &stops[model.scoring(times)], None, &mut thrown[table(times)]);
        if tables == 1 && model.is_memoryless() {
            return weigh_in_place::<1>(model, thrown[0].as_chunks_mut().0)[0];
        }
        for rerolls in (0..times).rev() {
            let (now, next) = (table(rerolls), table(rerolls + 1));
            weigh_throws::<1>(model, thrown[next].as_chunks_mut().0);
            weigh_holds(model, &thrown[next], &mut held[now]);
            weigh_hands(model, &stops[model.scoring(rerolls)], Some(&held[now]), &mut thrown[now]);
        }
        weigh_first_throw::<1>(model, thrown[0].as_chunks().0)[0]
    }

    /// For each scoring, the stops and what [`Self::find_ends`] found last, which may be used up.
    pub fn stops_and_ends(&mut self) -> impl Iterator<Item = (&[Vector], &mut [Vector])> {
        self.stops.iter().zip(&mut self.ends).map(|(stops, ends)| (&stops[..], &mut ends[..]))
    }

    /// The chance that the play of the last solve stops on each roll, laid out as the `stops` are.
    pub fn find_ends(&mut self) -> &[Worths] {
        let Self { model, stops, thrown, held, chances: [of_thrown, of_held], ends } = self;
        // Each step leaves zeros where it has passed a chance on.
        of_thrown.resize(thrown[0].len(), Vector::ZERO);
        of_held.resize(thrown[0].len(), Vector::ZERO);
        ends.resize(model.scorings, Vec::new());
        for table in &mut *ends {
            table.clear();
            table.resize(model.rolls.len(), Vector::ZERO);
        }
        for (hand, chance) in &model.first_throw {
            of_thrown[*hand as usize] = Vector([*chance; Vector::LANES]);
        }
        for rerolls in 0..model.rules.times {
            let scoring = model.scoring(rerolls);
            follow_holds(
                model,
                &thrown[rerolls],
                Weighted { worths: &stops[scoring], chances: &mut ends[scoring] },
                Weighted { worths: &held[rerolls], chances: of_held },
                Weighted { worths: &thrown[rerolls + 1], chances: of_thrown },
            );
            follow_throws(model, of_thrown);
        }
        let last = &mut ends[model.scorings - 1];
        for row in model.hands.iter().flat_map(Rows::iter) {
            let chance = std::mem::replace(&mut of_thrown[row[0] as usize], Vector::ZERO);
            let end = &mut last[row[1] as usize];
            *end = Vector::from_fn(|lane| end.0[lane] + chance.0[lane]);
        }
        ends
    }

    /// The worth in one lane of throwing all but a set of dice, in the throw after so many re-rolls.
    pub fn worth_of_throwing(&self, lane: usize, rerolls: usize, set: Set) -> f64 {
        if rerolls == 0 {
            return weigh_first_throw::<1>(&self.model, self.thrown[0].as_chunks().0)[0].0[lane];
        }
        self.thrown[rerolls][set as usize].0[lane]
    }

    /// The worth in one lane of holding a set after so many re-rolls, if that is allowed.
    pub fn worth_of_holding(&self, lane: usize, rerolls: usize, set: Set) -> Option<f64> {
        let worth = self.thrown.get(rerolls + 1)?[self.model.row(set).0 as usize].0[lane];
        (worth > BARRED).then_some(worth)
    }

    /// The dice that one lane holds of a whole hand, after so many re-rolls, unless it stops.
    #[inline(always)]
    pub fn hold(&self, lane: usize, rerolls: usize, hand: Set) -> Option<Set> {
        let at = |table: &Worths, place: u32| table[place as usize].0[lane];
        let (next, held) = (self.thrown.get(rerolls + 1)?, &self.held[rerolls]);
        let (roll, mut smaller) = self.model.row(hand);
        let mut least = ties::least_tied(at(&self.thrown[rerolls], hand));
        if at(&self.stops[self.model.scoring(rerolls)], roll) >= least {
            return None;
        }
        loop {
            let set = *smaller.iter().find(|set| at(held, **set) >= least)?;
            let start;
            ((start, smaller), least) = (self.model.row(set), ties::least_tied(at(held, set)));
            if at(next, start) >= least {
                return Some(set);
            }
        }
    }
}
