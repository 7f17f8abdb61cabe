//! How well a computer plays.

use std::fmt;

use crate::base::{Error, Result};

/// How well a player of [`Strategy::OfStrength`](crate::Strategy::OfStrength) plays.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Strength {
    /// Wins 20% of races against the best play, or scores 80% of the best mean.
    Easy,
    /// Wins 35%, or scores 90%.
    Medium,
    /// Wins 45%, or scores 97%.
    Hard,
    /// Wins this share of races against the best play, which is at most a half.
    Wins(f64),
    /// On a card or in rounds for points, scores this share of the best mean.
    Scores(f64),
}

impl Strength {
    pub(super) const LEVELS: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub(crate) fn is_a_level(self) -> bool {
        Self::LEVELS.contains(&self)
    }

    /// The share of races that it wins, or else of the best mean that it scores.
    pub(crate) fn share(self, is_a_race: bool) -> f64 {
        let [wins, scores] = match self {
            Self::Easy => [0.2, 0.8],
            Self::Medium => [0.35, 0.9],
            Self::Hard => [0.45, 0.97],
            Self::Wins(share) | Self::Scores(share) => [share; 2],
        };
        if is_a_race { wins } else { scores }
    }

    pub(crate) fn check_suits(self, is_a_race: bool) -> Result<()> {
        let problem = match self {
            Self::Wins(_) if !is_a_race => {
                "is for a race; give a share of the best mean, such as scores:90%"
            }
            Self::Scores(_) if is_a_race => {
                "is not for a race; give a share of wins, such as wins:40%"
            }
            Self::Wins(share) if !(share > 0.0 && share <= 0.5) => {
                "must be above 0 and at most 50%, which is what the best play wins against itself"
            }
            Self::Scores(share) if !(share > 0.0 && share <= 1.0) => {
                "must be above 0 and at most 100%"
            }
            _ => return Ok(()),
        };
        Err(Error::input(format!("`{self}` {problem}")).in_option("players"))
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Easy => f.write_str("easy"),
            Self::Medium => f.write_str("medium"),
            Self::Hard => f.write_str("hard"),
            Self::Wins(share) => write!(f, "wins:{share}"),
            Self::Scores(share) => write!(f, "scores:{share}"),
        }
    }
}
