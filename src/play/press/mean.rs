//! What a turn scores for a player whose every decision is given, and may be left to chance.

use std::collections::BTreeMap;

use crate::context::Context;
use crate::error::Result;
use crate::limits;
use crate::play::model::{Action, Choice, Position, Steps, TurnModel};

/// What a player does with a throw that scores: each choice and action, with its chance.
pub(crate) type Decisions = Vec<(Choice, Action, f64)>;

/// The mean of what a turn adds to a score, in steps, and the chance that it busts.
#[derive(Clone, Copy, Default)]
pub(crate) struct TurnMean {
    pub gain: f64,
    pub bust: f64,
}

impl TurnMean {
    /// Follows the chance of every total and position forward, as long as it is above `negligible`.
    /// `decide` gets the total before a throw, the position and the choices.
    pub fn follow(
        turn: &TurnModel,
        negligible: f64,
        decide: impl Fn(Steps, Position, &[Choice], &mut Decisions),
        context: &Context,
    ) -> Result<Self> {
        let (mut mean, mut decisions, mut work) = (Self::default(), Decisions::new(), 0);
        let start = turn.positions.map(|position| f64::from(position == Position::WHOLE));
        // The chance of a throw from each total and position.
        let mut ahead = BTreeMap::from([(Steps::ZERO, start)]);
        while let Some((total, row)) = ahead.pop_first() {
            context.check()?;
            for position in turn.positions.all().filter(|it| row[*it] > negligible) {
                mean.bust += row[position] * turn.throws[position].bust;
                for class in &turn.throws[position].classes {
                    work += class.choices.len() as u64;
                    decide(total, position, &class.choices, &mut decisions);
                    for (choice, action, share) in decisions.drain(..) {
                        let (total, chance) =
                            (choice.added_to(total), row[position] * class.chance * share);
                        match action {
                            Action::Bank => mean.gain += chance * total.to_f64(),
                            Action::Throw => {
                                let row = ahead.entry(total);
                                row.or_insert_with(|| turn.positions.map(|_| 0.0))[choice.next] +=
                                    chance;
                            }
                            _ => mean.bust += chance,
                        }
                    }
                }
            }
            if work > limits::TURN_WORK.most {
                return Err(limits::TURN_WORK
                    .passed()
                    .help("a strategy hardly ever banks or busts"));
            }
        }
        Ok(mean)
    }

    /// Per turn in the long run and net of penalties, given the turn after each count of busts.
    pub fn in_the_long_run(turn: &TurnModel, by_busts: &[Self]) -> Self {
        let cost = turn.step.fractional_steps(turn.penalty.points);
        let mut mean = Self::default();
        let shares = shares_of_counts(by_busts.iter().map(|it| it.bust));
        for (busts, (it, share)) in by_busts.iter().zip(shares).enumerate() {
            let lost = if turn.penalty.after_bust(busts).1 { cost * it.bust } else { 0.0 };
            mean.gain += share * (it.gain - lost);
            mean.bust += share * it.bust;
        }
        mean
    }
}

/// The share of turns that start after each count of busts in a row, given the chance of a bust at
/// each. A count is reached only by a bust at the count before.
pub(crate) fn shares_of_counts(busts: impl Iterator<Item = f64>) -> Vec<f64> {
    let reach = |chance: &mut f64, bust| Some(std::mem::replace(chance, *chance * bust));
    let visits: Vec<f64> = busts.scan(1.0, reach).collect();
    let all: f64 = visits.iter().sum();
    visits.iter().map(|visits| visits / all).collect()
}
