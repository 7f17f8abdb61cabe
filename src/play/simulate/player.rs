//! The named strategies.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::play::throws::Throws;
use crate::play::turn::{Policy, Solver, Terms};
use crate::words::unknown;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Player {
    /// Plays for the win, as if the opponent did too.
    Optimal,
    /// Plays the turn strategy that scores most.
    MaxPoints,
    /// Always keeps the most points, and banks when that scores most.
    KeepMost,
    /// Always keeps the most points, and banks from this total.
    BankAt(i64),
}

impl FromStr for Player {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        if let Some(total) = name.strip_prefix("bank-at:") {
            let total = total.parse().ok().filter(|total| *total >= 0);
            return total
                .map(Self::BankAt)
                .ok_or_else(|| Error::input("bank-at needs a total, as in bank-at:350"));
        }
        let named = [Self::Optimal, Self::MaxPoints, Self::KeepMost]
            .into_iter()
            .find(|it| it.to_string() == name);
        named.ok_or_else(|| Error::input(unknown("strategy", name, Self::EXAMPLES)))
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Optimal => f.write_str("optimal"),
            Self::MaxPoints => f.write_str("max-points"),
            Self::KeepMost => f.write_str("keep-most"),
            Self::BankAt(total) => write!(f, "bank-at:{total}"),
        }
    }
}

impl Player {
    pub const EXAMPLES: [&str; 4] = ["optimal", "max-points", "keep-most", "bank-at:350"];

    /// The policies by busts in a row, before and after opening. Optimal play has none.
    pub(super) fn policies(self, throws: &Throws) -> Result<[Vec<Policy>; 2]> {
        let solved = |throws: &Throws, opened| {
            Ok(Solver::new(throws)?
                .strategy(Terms { least: throws.least(opened), fixed: false })?
                .policies)
        };
        let policies = |opened| -> Result<Vec<Policy>> {
            Ok(match self {
                Self::Optimal => Vec::new(),
                Self::MaxPoints => solved(throws, opened)?,
                Self::KeepMost => solved(&throws.keeping_most(), opened)?
                    .into_iter()
                    .map(|it| it.keeping_most(throws))
                    .collect(),
                Self::BankAt(total) => vec![Policy::bank_at(throws.steps(total), throws)],
            })
        };
        Ok([policies(false)?, policies(true)?])
    }
}
