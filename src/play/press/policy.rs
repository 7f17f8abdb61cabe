//! Ways to play a turn, and how the turn then ends.

use std::collections::VecDeque;

use super::plan::Plan;
use crate::context::Context;
use crate::error::Result;
use crate::play::model::{Action, Aim, ByPosition, Choice, Position, Steps, TurnModel, ties};

/// A chance too small to move any figure that is reported.
const NEGLIGIBLE: f64 = 1e-22;
/// Puts the priority of a total that ends the game above that of any other.
const DECISIVE: f64 = 1e100;

/// How a player who looks at the turn alone chooses.
#[derive(Clone)]
// A tag of its own is quicker to read, and a simulation does so for every choice.
#[repr(u8)]
pub(crate) enum Policy {
    /// Keeps and banks by a plan.
    Planned(Plan),
    /// Keeps the most points, and banks by a plan.
    KeepMost(MostPoints, Plan),
    /// Keeps the most points, and banks from a total.
    BankAt(MostPoints, Steps),
}

/// The habit of keeping the most points and, of such keeps, the one that leaves most to throw.
#[derive(Clone)]
pub(crate) struct MostPoints {
    /// Below 1, so that it never outweighs a step.
    bonus: ByPosition<f64>,
}

/// How turns end.
#[derive(Clone, Default)]
pub(crate) struct Outcomes {
    pub bust: f64,
    /// Totals in ascending order, each with the chance that it is banked.
    pub banked: Vec<(Steps, f64)>,
}

impl MostPoints {
    fn new(turn: &TurnModel) -> Self {
        let mut bonus = turn.positions.map(|_| 0.0);
        for (rank, position) in turn.positions.by_size().into_iter().enumerate() {
            bonus[position] = rank as f64 / turn.positions.count() as f64;
        }
        Self { bonus }
    }

    #[inline]
    fn priority(&self, total: Steps, position: Position) -> f64 {
        total.to_f64() + self.bonus[position]
    }
}

/// The turn of a player who always keeps the most points.
pub(crate) fn keeping_most(turn: &TurnModel, context: &Context) -> Result<TurnModel> {
    let habit = MostPoints::new(turn);
    let best = |choices: &[Choice]| ties::best(choices, |it| habit.priority(it.gain, it.next));
    turn.narrowed(|_, choices| Some(Vec::from_iter(best(choices))), context)
}

impl Policy {
    pub fn keep_most(turn: &TurnModel, plan: Plan) -> Self {
        Self::KeepMost(MostPoints::new(turn), plan)
    }

    pub fn bank_at(turn: &TurnModel, total: Steps) -> Self {
        Self::BankAt(MostPoints::new(turn), total)
    }

    /// The player takes the choice for which this is highest. `total` counts its gain.
    #[inline]
    pub fn priority(&self, turn: &TurnModel, aim: Aim, total: Steps, position: Position) -> f64 {
        match self {
            _ if total >= aim.enough && turn.may_bank(position) => DECISIVE * total.to_f64(),
            Self::Planned(plan) => plan.worth(total, position),
            Self::KeepMost(habit, _) | Self::BankAt(habit, _) => habit.priority(total, position),
        }
    }

    /// Whether the player banks, given the choice.
    #[inline]
    pub fn banks(&self, aim: Aim, total: Steps, position: Position) -> bool {
        match self {
            _ if total >= aim.enough => true,
            _ if aim.is_last => false,
            Self::Planned(plan) | Self::KeepMost(_, plan) => plan.banks(total, position),
            Self::BankAt(_, least) => total >= *least,
        }
    }

    /// Follows the chance of every total and position forward through a turn.
    pub fn outcomes(&self, turn: &TurnModel, aim: Aim, context: &Context) -> Result<Outcomes> {
        let mut outcomes = Outcomes::default();
        // The chances at the present total and at those above it, by position.
        let start = turn.positions.map(|position| f64::from(position == Position::WHOLE));
        let (mut ahead, mut total) = (VecDeque::from([Some(start)]), Steps::ZERO);
        while let Some(row) = ahead.pop_front() {
            context.check()?;
            let mut banked = 0.0;
            let reached = row.iter().flat_map(|row| turn.positions.all().zip(row.iter()));
            for (position, chance) in reached.filter(|(_, chance)| **chance > NEGLIGIBLE) {
                let banks = || self.banks(aim, total, position);
                let action = match total {
                    Steps::ZERO => Action::Throw,
                    _ => turn.freedoms[position].act(total >= aim.least, banks),
                };
                match action {
                    Action::Bank => banked += chance,
                    Action::Bust => outcomes.bust += chance,
                    Action::Throw => {
                        outcomes.bust += chance * turn.throws[position].bust;
                        let priority =
                            |it: Choice| self.priority(turn, aim, total + it.gain, it.next);
                        for class in &turn.throws[position].classes {
                            let Some(choice) = ties::best(&class.choices, priority) else {
                                continue;
                            };
                            ahead.resize(ahead.len().max(choice.gain.row()), None);
                            let row = &mut ahead[choice.gain.row() - 1];
                            let row = row.get_or_insert_with(|| turn.positions.map(|_| 0.0));
                            row[choice.next] += chance * class.chance;
                        }
                    }
                }
            }
            outcomes.banked.extend((banked > 0.0).then_some((total, banked)));
            total = total + Steps::ONE;
        }
        Ok(outcomes)
    }
}

impl Outcomes {
    /// The mean of something that a banked total gives, with a bust giving 0.
    pub fn mean(&self, value: impl Fn(Steps) -> f64) -> f64 {
        self.banked.iter().fold(0.0, |sum, (total, chance)| sum + chance * value(*total))
    }
}
