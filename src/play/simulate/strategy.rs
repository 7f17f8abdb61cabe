//! The named strategies.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::context::Context;
use crate::error::{Error, Result};
use crate::play::model::TurnModel;
use crate::play::press::{Policy, Terms, TurnSolver, keeping_most};
use crate::rules::Rules;
use crate::words::unknown;

/// How a simulated player chooses. It displays, and is parsed, as its name: `bank-at:350`.
///
/// All but `Optimal` also bank on reaching the goal, and in a last turn throw until they lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Plays for the win, as if the opponent did too.
    Optimal,
    /// Plays the turn strategy that scores most or, on a card, for the best mean final score.
    MaxPoints,
    /// Always keeps the most points, and banks when that scores most.
    KeepMost,
    /// Always keeps the most points, and banks from this total.
    BankAt(i64),
    /// With re-rolls or a card: goes for the most points in each turn, and fills the box that pays
    /// most.
    Greedy,
}

impl FromStr for Strategy {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        if let Some(total) = name.strip_prefix("bank-at:") {
            let total = total.parse().ok().filter(|total| *total >= 0);
            return total
                .map(Self::BankAt)
                .ok_or_else(|| Error::input("bank-at needs a total, as in bank-at:350"));
        }
        let named = [Self::Optimal, Self::MaxPoints, Self::KeepMost, Self::Greedy]
            .into_iter()
            .find(|it| it.to_string() == name);
        named.ok_or_else(|| Error::input(unknown("strategy", name, Self::EXAMPLES.iter().copied())))
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Optimal => f.write_str("optimal"),
            Self::MaxPoints => f.write_str("max-points"),
            Self::KeepMost => f.write_str("keep-most"),
            Self::Greedy => f.write_str("greedy"),
            Self::BankAt(total) => write!(f, "bank-at:{total}"),
        }
    }
}

impl Serialize for Strategy {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Strategy {
    /// A name of each kind.
    pub const EXAMPLES: &[&str] = &["optimal", "max-points", "keep-most", "bank-at:350", "greedy"];

    /// Refuses a strategy whose choices are not those of the rules.
    pub(super) fn check(self, rules: &Rules) -> Result<()> {
        let (problem, advice) = match self {
            Self::Greedy if rules.turn.is_some() => {
                ("needs `[reroll]` or `[card]`", "keep-most always keeps the most points")
            }
            Self::KeepMost | Self::BankAt(_) if rules.reroll.is_some() || rules.card.is_some() => {
                ("needs `[turn]`", "max-points and greedy play with re-rolls and cards")
            }
            Self::Optimal if rules.card.is_some() => {
                ("needs a `[game]` with a goal", "max-points plays a card for the best mean")
            }
            _ => return Ok(()),
        };
        Err(Error::input(format!("`{self}` {problem}")).help(advice).in_option("players"))
    }

    /// The policies by busts in a row, before and after opening. Optimal play has none.
    pub(super) fn policies(self, turn: &TurnModel, context: &Context) -> Result<[Vec<Policy>; 2]> {
        let policies = |opened| -> Result<Vec<Policy>> {
            let terms = Terms::at_least(turn.least(opened));
            let plans = |turn: &TurnModel| -> Result<_> {
                Ok(TurnSolver::new(turn, context)?.strategy(terms)?.plans.into_iter())
            };
            Ok(match self {
                Self::Optimal => Vec::new(),
                Self::MaxPoints | Self::Greedy => plans(turn)?.map(Policy::Planned).collect(),
                Self::KeepMost => plans(&keeping_most(turn, context)?)?
                    .map(|plan| Policy::keep_most(turn, plan))
                    .collect(),
                Self::BankAt(total) => vec![Policy::bank_at(turn, turn.step.steps(total))],
            })
        };
        Ok([policies(false)?, policies(true)?])
    }
}
