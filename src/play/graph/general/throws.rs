//! Where the rolls of a throw lead. Rolls that offer the same choices are one position.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::FxIndexSet;
use super::positions::{Lent, Link, Onward, Positions};
use crate::base::{Result, limits};
use crate::play::state::{Decision, Phase, State, Steps, TableDie};
use crate::rules::{Counters, Moment};

/// The keeps of so many rolls are remembered, which take about 50 MB.
const MOST_ROLLS: usize = 1_000_000;
/// A choice is this many times less work than a roll.
const CHOICES_A_ROLL: usize = 4;

/// The dice as they lie, and their chance.
type Outcome = (Vec<TableDie>, f64);
/// The address of a scoring, and the dice that are thrown.
type Throw = (usize, Vec<TableDie>);

#[derive(Default)]
pub(super) struct KnownKeeps {
    /// Numbers each keep by its points, any call for a throw, and the dice that leave.
    numbers: FxIndexSet<(i64, bool, Vec<TableDie>)>,
    /// Where each has led, among the rolls of the throw that is being explored.
    links: FxHashMap<(Counters, u32), Link>,
    /// The keeps of each roll. Many positions throw the same dice for the same points.
    by_throw: FxHashMap<Throw, Vec<Vec<u32>>>,
    rolls: usize,
}

impl KnownKeeps {
    fn numbered(&mut self, landed: &State, decisions: &[Decision]) -> Vec<u32> {
        let number = |decision: &Decision| {
            let Decision::Keep(keep) = decision else { return None };
            let leaving = keep.leaving(&landed.turn.dice, &landed.rulebook.rules.lock);
            let leaving = leaving.map(|die| TableDie { place: 0, ..die }).collect();
            Some(self.numbers.insert_full((keep.points, keep.calls_for_a_throw, leaving)).0 as u32)
        };
        decisions.iter().filter_map(number).collect()
    }

    fn take(&mut self, throw: &Throw) -> Option<Vec<Vec<u32>>> {
        self.by_throw.remove(throw).inspect(|keeps| self.rolls -= keeps.len())
    }

    fn put(&mut self, throw: Throw, keeps: Vec<Vec<u32>>) {
        if self.rolls + keeps.len() <= MOST_ROLLS {
            self.rolls += keeps.len();
            self.by_throw.insert(throw, keeps);
        }
    }
}

impl Positions {
    /// Dice that join others on the table fall one at a time, which takes far fewer steps in all.
    pub(super) fn throw(&mut self, state: &State, fired: &mut u128, lent: Lent) -> Result<Onward> {
        let (turn, hands) = (&state.turn, &lent.rulebook.hands);
        let joins_others = turn.joins_others();
        self.spend(0, lent)?;
        let next = turn.dice.iter().position(|die| die.face.is_none()).filter(|_| joins_others);
        let outcomes = match next {
            Some(next) => {
                let show = |(faces, chance): (Vec<_>, f64)| {
                    let mut dice = turn.dice.clone();
                    dice[next].face = faces.first().copied();
                    (dice, chance)
                };
                hands.kinds[turn.dice[next].kind].rolls(1).into_iter().map(show).collect()
            }
            None => state.outcomes(),
        };
        let throw = if turn.phase == Phase::Throw && !joins_others {
            what_keeps_depend_on(state)?
        } else {
            None
        };
        let known = throw.as_ref().and_then(|throw| self.keeps.take(throw));
        if known.is_none() {
            self.check_choices(state, &outcomes, lent)?;
        }
        let mut keeps = known.unwrap_or_else(|| vec![Vec::new(); outcomes.len()]);
        let mut links = indexmap::IndexMap::<_, _, FxBuildHasher>::default();
        self.keeps.links.clear();
        for ((dice, chance), keeps) in outcomes.into_iter().zip(&mut keeps) {
            lent.context.check()?;
            let mut landed = state.just_landed(dice);
            if keeps.is_empty() {
                landed = self.run(landed, fired, lent)?;
            } else {
                (landed.turn.phase, landed.turn.trigger) = (Phase::Landed, 0);
            }
            let is_met_once = !joins_others && landed.turn.phase == Phase::Landed;
            let link = if is_met_once {
                self.class(landed, keeps, fired, lent)?
            } else {
                self.number(landed.turn, lent.rulebook)
            };
            *links.entry(link).or_insert(0.0) += chance;
        }
        if let Some(throw) = throw {
            self.keeps.put(throw, keeps);
        }
        let lands = turn.phase == Phase::Throw && (!joins_others || turn.unthrown().count() <= 1);
        Ok(Onward::Chance { outcomes: links.into_iter().collect(), lands })
    }

    /// Refuses a large throw at once, if half its rolls alone have too many choices. A few rolls
    /// that are evenly spread stand for all.
    fn check_choices(&self, state: &State, outcomes: &[Outcome], lent: Lent) -> Result<()> {
        const SAMPLE: usize = 31;
        if outcomes.len() < 100 * SAMPLE {
            return Ok(());
        }
        let choices = |(dice, _): &Outcome| {
            let landed = self.run(state.just_landed(dice.clone()), &mut 0, lent)?;
            Ok(if landed.turn.phase == Phase::Landed { landed.decisions()?.len() } else { 0 })
        };
        let sample = outcomes.iter().step_by(outcomes.len() / SAMPLE).map(choices);
        let median = sample.process_results(|counts| counts.sorted().nth(SAMPLE / 2))?;
        let work = (median.unwrap_or(0) / CHOICES_A_ROLL).saturating_mul(outcomes.len() / 2);
        lent.context.limits.check_growing(limits::MOVES_TRIED, work)
    }

    /// The first roll that offered the same choices. The others are not stored.
    fn class(
        &mut self,
        landed: State,
        keeps: &mut Vec<u32>,
        fired: &mut u128,
        lent: Lent,
    ) -> Result<Link> {
        let is_of_keeps = lent.rulebook.rules.turn.is_some();
        let options = if is_of_keeps {
            self.after_each_keep(&landed, keeps, fired, lent)?
        } else {
            self.options(&landed, fired, lent)?
        };
        self.spend(options.len() / CHOICES_A_ROLL, lent)?;
        if let [only] = options[..] {
            return Ok(only);
        }
        if let Some(position) = self.classes.get(&options) {
            return Ok(Link { position: *position, gain: Steps::ZERO });
        }
        let link = self.number(landed.turn, lent.rulebook);
        self.classes.insert(options.clone(), link.position);
        self.onward[link.position as usize] = Some(Onward::Choice { options, is_of_keeps }.into());
        Ok(link)
    }

    /// It fills in the numbers of the roll's `keeps`, unless they are known.
    fn after_each_keep(
        &mut self,
        landed: &State,
        keeps: &mut Vec<u32>,
        fired: &mut u128,
        lent: Lent,
    ) -> Result<Vec<Link>> {
        let mut decisions = Vec::new();
        if keeps.is_empty() {
            decisions = landed.decisions()?;
            *keeps = self.keeps.numbered(landed, &decisions);
        }
        let mut links = Vec::with_capacity(keeps.len());
        for (place, keep) in keeps.iter().enumerate() {
            let key = (landed.turn.counters, *keep);
            if let Some(link) = self.keeps.links.get(&key) {
                links.push(*link);
                continue;
            }
            if decisions.is_empty() {
                decisions = landed.decisions()?;
            }
            links.push(self.link(landed.just_after(&decisions[place])?, fired, lent)?);
            self.keeps.links.insert(key, links[place]);
        }
        Ok(links)
    }
}

/// For a fresh throw. It is `None` if a trigger can step in as the dice land.
fn what_keeps_depend_on(State { rulebook, turn, .. }: &State) -> Result<Option<Throw>> {
    if rulebook.rules.turn.is_none() || rulebook.rules.triggers_on(Moment::Throw).next().is_some() {
        return Ok(None);
    }
    let scoring = rulebook.keep_scoring(turn)?;
    Ok(scoring.map(|(_, scoring)| (Arc::as_ptr(&scoring).addr(), turn.dice.clone())))
}
