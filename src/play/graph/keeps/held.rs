//! What a turn must remember of the dice that have left the hand.
//!
//! Two sets of dice held are one *state* if every roll of the dice that are left offers the same
//! keeps for the same points, and those lead to the same states again. A keep leaves fewer dice, so
//! that can be settled from the smallest throws up.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::Xxh3;

use crate::base::words::{counted, listed, shortened};
use crate::base::{Context, Result, limits};
use crate::dice::Roll;
use crate::play::state::{KeepRules, KeepScoring, PartEnumerator, ThrownDie};
use crate::rules::{Effect, Rules};

#[derive(Clone)]
pub(super) struct HeldState {
    pub scoring: Arc<KeepScoring>,
    /// The next state, by the row of the dice that leave. It is empty if nothing is remembered.
    pub after: Vec<u32>,
    /// The fewest dice held that lead here.
    pub held: Roll,
}

/// A part of the listing of a state, which has every keep, roll after roll.
#[derive(Hash)]
enum Listed {
    /// A roll begins. It wins or wipes, or does neither.
    Roll(Option<Effect>),
    Keep {
        row: u32,
        points: i64,
        next: u32,
        forces: bool,
    },
}

/// The states of each number of dice thrown. The first of each is that of no dice held.
#[derive(Clone)]
pub(super) struct HeldStates {
    by_size: Vec<Vec<HeldState>>,
    /// The sizes and states to which a keep that calls for another throw can lead.
    pub forced: FxHashSet<(usize, u32)>,
    of_held: FxHashMap<(usize, Roll), u32>,
    /// By a digest of 128 bits, as the listings themselves can take half a gigabyte.
    of_listing: FxHashMap<(usize, u128), u32>,
    work: u64,
}

/// What states are worked out from.
#[derive(Clone, Copy)]
pub(super) struct HeldSource<'a> {
    pub rules: &'a Rules,
    pub keeps: &'a KeepRules,
    pub context: &'a Context,
}

impl HeldStates {
    pub fn new(source: HeldSource) -> Result<Self> {
        let (rules, none) = (source.rules, Roll::of(source.rules.hand.faces, []));
        let (forced, of_held, of_listing, work) = Default::default();
        let by_size = vec![Vec::new(); rules.dice() + 1];
        let mut states = Self { by_size, forced, of_held, of_listing, work };
        if !source.keeps.remembered.is_empty() || rules.has_effect(Effect::Throw) {
            (1..=rules.dice())
                .try_for_each(|thrown| states.explore(source, thrown, none).map(drop))?;
            return Ok(states);
        }
        let largest = states.scoring(source, rules.dice(), &none)?;
        let sizes_differ = rules.moves.depend_on_thrown();
        for thrown in 1..=rules.dice() {
            let scoring =
                if sizes_differ { states.scoring(source, thrown, &none)? } else { largest.clone() };
            states.by_size[thrown].push(HeldState { scoring, after: Vec::new(), held: none });
        }
        Ok(states)
    }

    #[inline]
    pub fn of(&self, thrown: usize, state: u32) -> &HeldState {
        &self.by_size[thrown][state as usize]
    }

    pub fn get(&self, thrown: usize, state: u32) -> Option<&HeldState> {
        self.by_size[thrown].get(state as usize)
    }

    /// Each set of dice that can be remembered beside a throw of so many, with its state.
    pub fn by_held(&self, thrown: usize) -> impl Iterator<Item = (Roll, u32)> {
        let others = self
            .of_held
            .iter()
            .filter(move |((size, held), _)| *size == thrown && !held.is_empty());
        [(Roll::EMPTY, 0)].into_iter().chain(others.map(|((_, held), state)| (*held, *state)))
    }

    /// The most states that any size has.
    pub fn most(&self) -> u32 {
        self.by_size.iter().map(Vec::len).max().unwrap_or(0) as u32
    }

    /// The state of a throw after these dice were set aside, if a turn can get there.
    pub fn find(&self, source: HeldSource, thrown: usize, held: &Roll) -> Result<Option<u32>> {
        if held.is_empty() {
            return Ok(Some(0));
        }
        if let Some(state) = self.of_held.get(&(thrown, *held)) {
            return Ok(Some(*state));
        }
        let state = self.clone().explore(source, thrown, *held)?;
        Ok(self.get(thrown, state).map(|_| state))
    }

    fn scoring(
        &mut self,
        source: HeldSource,
        thrown: usize,
        held: &Roll,
    ) -> Result<Arc<KeepScoring>> {
        let (scorings, known) = (&source.keeps.scorings, source.keeps.scorings.count());
        let scoring = scorings.get(source.rules, (thrown, held), source.context)?;
        if scorings.count() > known {
            let of_a_row = 2 * work_of_a_roll(source) - 1;
            self.work += source.rules.moves.len() as u64 + scoring.points.len() as u64 * of_a_row;
        }
        Ok(scoring)
    }

    /// Finds the state of a throw, and those of all the throws that can follow it.
    fn explore(&mut self, source: HeldSource, thrown: usize, held: Roll) -> Result<u32> {
        if let Some(state) = self.of_held.get(&(thrown, held)) {
            return Ok(*state);
        }
        let scoring = self.scoring(source, thrown, &held)?;
        let (listing, after) = self.list(source, thrown, &held, &scoring)?;
        let states = &mut self.by_size[thrown];
        let state = *self.of_listing.entry((thrown, listing)).or_insert_with(|| {
            states.push(HeldState { scoring, after, held });
            states.len() as u32 - 1
        });
        states[state as usize].held = held.min(states[state as usize].held);
        self.of_held.insert((thrown, held), state);
        Ok(state)
    }

    /// Gives the digest of its listing, and the state that follows each row of dice that leave.
    fn list(
        &mut self,
        source: HeldSource,
        thrown: usize,
        held: &Roll,
        scoring: &KeepScoring,
    ) -> Result<(u128, Vec<u32>)> {
        let (rolls, dice) = (&source.keeps.rolls, source.rules.dice());
        let (mut listing, mut after) = (Xxh3::new(), vec![None; rolls.level(thrown).end]);
        let mut parts = PartEnumerator::new(source.keeps, scoring);
        let throws = rolls.level(thrown).map(|row| rolls.roll(row));
        for roll in throws.filter(|roll| source.rules.can_show(roll)) {
            source.context.check()?;
            parts.truncate(0);
            roll.faces().iter().for_each(|&face| parts.push(ThrownDie { stride: 1, face }));
            Listed::Roll(parts.effect().filter(|effect| *effect != Effect::Bust))
                .hash(&mut listing);
            self.work += work_of_a_roll(source);
            for keep in parts.legal() {
                let (leaving, left) = (parts.leaving(keep.row), keep.left as usize);
                let next = match after[leaving] {
                    Some(next) => next,
                    None if left == 0 => 0,
                    None => self.explore(source, left, parts.held_after(held, keep))?,
                };
                after[leaving] = Some(next);
                let forces = scoring.forces_a_throw(keep.row);
                if source.keeps.freedom(left == 0, forces) != source.keeps.freedom(left == 0, false)
                {
                    self.forced.insert((if left == 0 { dice } else { left }, next));
                }
                Listed::Keep { row: keep.row as u32, points: keep.points, next, forces }
                    .hash(&mut listing);
                self.work += 1;
            }
        }
        if self.work > limits::HELD_KEEPS.most {
            let faces =
                source.keeps.remembered.iter().map(|face| source.rules.hand.faces.label(*face));
            let (count, faces) = (counted(faces.len(), "face"), shortened(&listed(faces), 60));
            let error =
                limits::HELD_KEEPS.passed().help(format!("`held` asks about {count}: {faces}"));
            return Err(error.help("use fewer dice, or `held` of fewer faces"));
        }
        Ok((listing.digest128(), after.into_iter().map(Option::unwrap_or_default).collect()))
    }
}

/// With very many faces, it takes longer to look a roll up and to score it than to list a keep.
fn work_of_a_roll(source: HeldSource) -> u64 {
    (source.keeps.rolls.kinds as u64 / 32).max(1)
}
