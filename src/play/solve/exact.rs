//! A turn in exact fractions, where it has a last throw and so is a finite sum.
//!
//! ```text
//! V(throw)  = Σ over the faces of the next die of weight × V(that face) / Σ weight
//! V(choice) = max V(option)
//! ```

use itertools::Itertools;
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::objective::Objective;
use crate::base::{Context, Error, Result, limits, message, option};
use crate::dice::Fraction;
use crate::play::graph::{Components, FxIndexSet};
use crate::play::state::{Mover, Rulebook, State, TurnEnd, TurnState};
use crate::rules::HotDice;

enum Point {
    /// One die lands. Each outcome has its chance.
    Throw(Vec<(u32, BigRational)>),
    /// Its options come in the order that breaks ties.
    Choice(Vec<u32>),
    End(TurnEnd),
}

pub(crate) struct ExactTurn<'a> {
    rulebook: &'a Rulebook<'a>,
    points: Vec<Point>,
    /// Each point comes after all that it leads to.
    order: Vec<u32>,
    roots: Vec<u32>,
}

fn no_finite_sum(why: &str) -> Error {
    Error::input(message![option("fractions"), format!(" needs a finite sum, but {why}")])
}

impl<'a> ExactTurn<'a> {
    /// Follows some points of the turn that a state is in.
    pub fn new(state: &State<'a>, roots: Vec<TurnState>, context: &Context) -> Result<Self> {
        let (rulebook, mut turns) = (state.rulebook, FxIndexSet::default());
        match rulebook.rules.turn {
            Some(turn) if turn.hot_dice != HotDice::Never || turn.draw.is_some() => {
                return Err(no_finite_sum("these dice can come back, so a turn has no last throw"));
            }
            Some(turn) if turn.penalty.is_some() => {
                return Err(no_finite_sum("a penalty ties each turn to those that follow"));
            }
            _ => {}
        }
        let number = |turns: &mut FxIndexSet<_>, mut turn: TurnState| {
            turn.sort_dice(&rulebook.hands);
            turns.insert_full(turn).0 as u32
        };
        let roots = roots.into_iter().map(|root| number(&mut turns, root)).collect();
        let mut points = Vec::new();
        while let Some(turn) = turns.get_index(points.len()) {
            context.check()?;
            context.limits.check_growing(limits::EXACT_POSITIONS, turns.len())?;
            let state = state.with_turn(turn.clone());
            let mut place = |next: Result<State>| next.map(|next| number(&mut turns, next.turn));
            points.push(match state.mover() {
                Mover::Nobody(end) => Point::End(end),
                Mover::Player => {
                    let decisions = state.decisions()?;
                    Point::Choice(
                        decisions.iter().map(|option| place(state.apply(option))).try_collect()?,
                    )
                }
                Mover::Chance => {
                    let next =
                        state.turn.dice.iter().position(|die| die.face.is_none()).unwrap_or(0);
                    let die = &rulebook.hands.kinds[state.turn.dice[next].kind].die;
                    let land = |(face, weight): &(_, u128)| {
                        let mut dice = state.turn.dice.clone();
                        dice[next].face = Some(*face);
                        Ok((place(state.land(dice))?, Fraction::new(*weight, die.total()).0))
                    };
                    Point::Throw(die.weights().iter().map(land).collect::<Result<_>>()?)
                }
            });
        }
        let successors = |point: u32| match &points[point as usize] {
            Point::Throw(outcomes) => {
                outcomes.iter().map(|(next, _)| *next).collect_vec().into_iter()
            }
            Point::Choice(options) => options.clone().into_iter(),
            Point::End(_) => Vec::new().into_iter(),
        };
        let Components { order, cycles } =
            Components::new(points.len(), 0..points.len() as u32, successors);
        if !cycles.is_empty() {
            return Err(no_finite_sum("a turn can come back to where it was"));
        }
        Ok(Self { rulebook, points, order, roots })
    }

    fn worths(&self, objective: Objective, context: &Context) -> Result<Vec<BigRational>> {
        let mut worths = vec![BigRational::zero(); self.points.len()];
        for point in self.order.iter().map(|point| *point as usize) {
            context.check()?;
            worths[point] = match &self.points[point] {
                Point::Throw(outcomes) => {
                    outcomes.iter().map(|(next, chance)| chance * &worths[*next as usize]).sum()
                }
                Point::Choice(options) => options
                    .iter()
                    .map(|next| &worths[*next as usize])
                    .max()
                    .cloned()
                    .unwrap_or_default(),
                Point::End(end) => {
                    BigRational::from_integer(objective.of_one_end(self.rulebook, *end, 0).into())
                }
            };
        }
        Ok(worths)
    }

    /// What each root is worth, for an objective of one turn.
    pub fn values(&self, objective: Objective, context: &Context) -> Result<Vec<Fraction>> {
        let worths = self.worths(objective, context)?;
        Ok(self.roots.iter().map(|root| Fraction(worths[*root as usize].clone())).collect())
    }

    /// How the turn that scores most ends from the first root, with the chance of each way.
    pub fn ends(&self, context: &Context) -> Result<Vec<(TurnEnd, BigRational)>> {
        let worths = self.worths(Objective::Points, context)?;
        let (mut chances, mut ends) = (vec![BigRational::zero(); self.points.len()], Vec::new());
        chances[self.roots[0] as usize] = BigRational::one();
        for point in self.order.iter().rev().map(|point| *point as usize) {
            context.check()?;
            let chance = std::mem::take(&mut chances[point]);
            match &self.points[point] {
                _ if chance.is_zero() => {}
                Point::Throw(outcomes) => {
                    outcomes
                        .iter()
                        .for_each(|(next, share)| chances[*next as usize] += &chance * share);
                }
                Point::Choice(options) => {
                    let best = options.iter().find(|next| worths[**next as usize] == worths[point]);
                    best.into_iter().for_each(|next| chances[*next as usize] += &chance);
                }
                Point::End(end) => ends.push((*end, chance)),
            }
        }
        Ok(ends)
    }
}
