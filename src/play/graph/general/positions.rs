//! The positions of a turn: its states without their totals, and the steps between them.
//!
//! Most steps at most add to the total, and so are taken once for all totals.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::FxIndexSet;
use super::throws::KnownKeeps;
use crate::base::{Context, Result, limits};
use crate::play::state::{Action, Decision, Freedom, Phase, Rulebook, State, Steps, TurnState};

/// A step to a position, and what it adds to the total.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Link {
    pub position: u32,
    pub gain: Steps,
}

/// How play goes on from a position.
pub(super) enum Onward {
    /// It `lands` if that ends a throw, and is not a draw or the first of several dice.
    Chance {
        outcomes: Vec<(Link, f64)>,
        lands: bool,
    },
    Choice {
        options: Vec<Link>,
        is_of_keeps: bool,
    },
    /// The links are those of a bank, a throw and a bust. The standings say which are allowed.
    Kept {
        freedom: Freedom,
        links: [Link; 3],
    },
    /// A step of the rules that reads the total.
    ByTotal,
    End,
}

#[derive(Default)]
pub(super) struct Positions {
    pub turns: FxIndexSet<Arc<TurnState>>,
    pub onward: Vec<Option<Arc<Onward>>>,
    /// For each, a bit for every trigger that fires in some step from it.
    pub fired: Vec<u128>,
    /// The first position that offered some choices.
    pub classes: FxHashMap<Vec<Link>, u32>,
    pub keeps: KnownKeeps,
    /// How many steps were taken, or are due.
    work: usize,
}

/// What is lent to the work on positions.
#[derive(Clone, Copy)]
pub(super) struct Lent<'a> {
    pub rulebook: &'a Rulebook<'a>,
    pub context: &'a Context,
}

impl Positions {
    /// The position of a state, with its total as the gain.
    pub fn number(&mut self, mut turn: TurnState, rulebook: &Rulebook) -> Link {
        let gain = std::mem::take(&mut turn.total);
        turn.sort_dice(&rulebook.hands);
        let position = self.turns.get_index_of(&turn).unwrap_or_else(|| {
            self.onward.push(None);
            self.fired.push(0);
            // Its rolls are counted now, so that a turn with too many is refused before they fall.
            if turn.is_before_a_throw() && !turn.joins_others() {
                self.work = self.work.saturating_add(turn.count_outcomes(&rulebook.hands));
            }
            self.turns.insert_full(Arc::new(turn)).0
        });
        Link { position: position as u32, gain }
    }

    pub fn onward(&mut self, position: u32, lent: Lent) -> Result<Arc<Onward>> {
        if let Some(onward) = &self.onward[position as usize] {
            return Ok(onward.clone());
        }
        lent.context.check()?;
        lent.context.limits.check_growing(limits::POSITIONS, self.turns.len())?;
        let (state, mut fired) = (self.state(position, lent.rulebook), 0);
        let onward = Arc::new(self.explore(&state, &mut fired, lent)?);
        self.fired[position as usize] |= fired;
        Ok(self.onward[position as usize].insert(onward).clone())
    }

    /// Where the rules take a position that reads the total. The gain is the whole total then.
    pub fn at_a_total(&mut self, position: u32, total: Steps, lent: Lent) -> Result<Link> {
        let (mut state, mut fired) = (self.state(position, lent.rulebook), 0);
        state.turn.total = total;
        while state.is_unsettled() {
            state.step()?;
        }
        let link = self.link(state, &mut fired, lent)?;
        self.fired[position as usize] |= fired;
        Ok(link)
    }

    fn state<'a>(&self, position: u32, rulebook: &'a Rulebook) -> State<'a> {
        State::of_a_turn(rulebook, TurnState::clone(&self.turns[position as usize]))
    }

    fn explore(&mut self, state: &State, fired: &mut u128, lent: Lent) -> Result<Onward> {
        Ok(match state.turn.phase {
            _ if state.is_unsettled() => Onward::ByTotal,
            Phase::Draw | Phase::Throw => self.throw(state, fired, lent)?,
            Phase::Kept(freedom) => {
                let mut after =
                    |action| self.link(state.just_after(&Decision::Then(action))?, fired, lent);
                let throw = if freedom == Freedom::MustStop { Action::Bust } else { Action::Throw };
                Onward::Kept {
                    freedom,
                    links: [after(Action::Bank)?, after(throw)?, after(Action::Bust)?],
                }
            }
            Phase::Stopped | Phase::Ended(_) => Onward::End,
            Phase::Landed => {
                let options = self.options(state, fired, lent)?;
                let own = self.number(state.turn.clone(), lent.rulebook).position;
                match *self.classes.entry(options.clone()).or_insert(own) {
                    first if first == own => {
                        Onward::Choice { options, is_of_keeps: lent.rulebook.rules.turn.is_some() }
                    }
                    position => Onward::Choice {
                        options: vec![Link { position, gain: Steps::ZERO }],
                        is_of_keeps: false,
                    },
                }
            }
            _ => Onward::Choice { options: self.options(state, fired, lent)?, is_of_keeps: false },
        })
    }

    pub fn options(&mut self, state: &State, fired: &mut u128, lent: Lent) -> Result<Vec<Link>> {
        let decisions = state.decisions()?;
        decisions
            .iter()
            .map(|decision| self.link(state.just_after(decision)?, fired, lent))
            .collect()
    }

    pub fn link(&mut self, state: State, fired: &mut u128, lent: Lent) -> Result<Link> {
        self.spend(1, lent)?;
        let state = self.run(state, fired, lent)?;
        Ok(self.number(state.turn, lent.rulebook))
    }

    /// Lets the rules take their steps, up to one that reads the total.
    pub fn run<'a>(&self, mut state: State<'a>, fired: &mut u128, lent: Lent) -> Result<State<'a>> {
        lent.context.check()?;
        while state.is_unsettled() && !state.reads_total() {
            state.step()?;
        }
        state.fired.iter().for_each(|trigger| *fired |= 1 << trigger);
        Ok(state)
    }

    pub fn spend(&mut self, work: usize, lent: Lent) -> Result<()> {
        self.work = self.work.saturating_add(work);
        lent.context.limits.check_growing(limits::MOVES_TRIED, self.work)
    }

    /// The places of the triggers that have fired.
    pub fn all_fired(&self) -> Vec<usize> {
        let all = self.fired.iter().fold(0, |all, fired| all | fired);
        (0..u128::BITS as usize).filter(|trigger| all >> trigger & 1 == 1).collect_vec()
    }
}
