//! Ways to play a rising turn that do not look at the opponent.

use super::chooser::Policy;
use crate::base::{Context, Result};
use crate::play::graph::{
    ByPosition, Choice, KeepChoice, KeepGraph, KeepWalk, Node, Offer, Position, best_choice,
};
use crate::play::solve::Plan;
use crate::play::state::{Aim, Steps, ties};

/// Puts the priority of a total that ends the game above that of any other.
const DECISIVE: f64 = 1e100;

/// How a player who looks at the turn alone chooses.
#[derive(Clone)]
// A tag of its own is quicker to read, and a simulation does so for every choice.
#[repr(u8)]
pub(crate) enum KeepPolicy {
    /// Keeps and banks by a plan.
    Planned(Plan),
    /// Keeps the most points, and banks by a plan.
    KeepMost(MostPoints, Plan),
    /// Keeps the most points, and banks from a total for each position.
    BankAt(MostPoints, ByPosition<Steps>),
}

/// The habit of keeping the most points and, of such keeps, the one that leaves most to throw.
#[derive(Clone)]
pub(crate) struct MostPoints {
    /// Below 1, so that it never outweighs a step.
    bonus: ByPosition<f64>,
}

impl MostPoints {
    fn new(turn: &KeepGraph) -> Self {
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
pub(crate) fn keeping_most(turn: &KeepGraph, context: &Context) -> Result<KeepGraph> {
    let habit = MostPoints::new(turn);
    let best =
        |choices: &[Choice]| best_choice(choices, |keep| habit.priority(keep.gain, keep.next));
    turn.narrowed(|_, choices| Some(Vec::from_iter(best(choices))), context)
}

impl KeepPolicy {
    pub fn keep_most(turn: &KeepGraph, plan: Plan) -> Self {
        Self::KeepMost(MostPoints::new(turn), plan)
    }

    /// `total` is by the number of dice left.
    pub fn bank_at(turn: &KeepGraph, total: impl Fn(usize) -> Steps) -> Self {
        Self::BankAt(
            MostPoints::new(turn),
            turn.positions.map(|position| total(turn.positions.size(position))),
        )
    }

    /// Its choices in a turn.
    #[inline(always)]
    pub fn on<'a>(
        &self,
        walk: KeepWalk<'a>,
    ) -> Policy<impl Fn(KeepChoice<'a>) -> Node<KeepChoice<'a>>> {
        Policy::new(walk.by_worth(
            move |at| self.priority(walk.turn, &walk.aim, at.total, at.position),
            move |at| self.banks(&walk.aim, at.total, at.position),
        ))
    }

    /// The player takes the choice for which this is highest. `total` counts its gain.
    #[inline]
    fn priority(&self, turn: &KeepGraph, aim: &Aim, total: Steps, position: Position) -> f64 {
        if total >= aim.enough && (total > aim.ceiling || turn.may_bank(position)) {
            return if total > aim.ceiling { -DECISIVE } else { DECISIVE * total.to_f64() };
        }
        match self {
            Self::Planned(plan) => plan.worth(total, position),
            Self::KeepMost(habit, _) | Self::BankAt(habit, _) => habit.priority(total, position),
        }
    }

    /// Whether the player banks, given the choice.
    #[inline]
    fn banks(&self, aim: &Aim, total: Steps, position: Position) -> bool {
        match self {
            _ if total >= aim.enough => true,
            _ if aim.is_last => false,
            Self::Planned(plan) | Self::KeepMost(_, plan) => plan.banks(total, position),
            Self::BankAt(_, least) => total >= least[position],
        }
    }

    /// Whether the player takes an offer: if to throw from it is worth more points than to start
    /// afresh, and it is still short of an exact goal. With no plan, one throw is looked ahead.
    pub fn takes(&self, turn: &KeepGraph, aim: &Aim, offer: Offer) -> bool {
        let worth = |total: Steps, position| {
            turn.throws[position].worth(0.0, |keep| match self {
                Self::Planned(plan) | Self::KeepMost(_, plan) => {
                    plan.worth(total + keep.gain, keep.next)
                }
                Self::BankAt(..) => (total + keep.gain).to_f64(),
            })
        };
        offer.total < aim.ceiling
            && ties::beats(worth(offer.total, offer.position), worth(Steps::ZERO, Position::WHOLE))
    }
}
