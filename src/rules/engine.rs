//! The names of the simple scorers that a rule file may ask to compare.

use std::fmt;
use std::str::FromStr;

use crate::base::words::unknown;
use crate::base::{Error, Result};

/// A way of scoring that takes one combination at a time and never looks back.
///
/// Ties go to file order, then more dice, then lower faces, then fewer wilds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Engine {
    /// Takes the combination worth most.
    Greedy,
    /// Takes the first combination in file order that fits.
    Pipeline,
    /// Takes the combination with most dice, then the one worth most.
    Longest,
    /// As `Greedy`, with a slip: a one-die combination is worth its score times the dice showing
    /// that face, but removes one die. A wild is paid once.
    GreedyRecount,
}

impl Engine {
    /// Every engine.
    pub const ALL: &[Self] = &[Self::Greedy, Self::Pipeline, Self::Longest, Self::GreedyRecount];
    pub(crate) const NAMES: [&str; 4] = ["greedy", "pipeline", "longest", "greedy-recount"];
    pub(crate) const DEFAULT: [Self; 3] = [Self::Greedy, Self::Pipeline, Self::Longest];

    /// The name in rule files, on the command line and in tables.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// What it does, in words that follow its name.
    pub(crate) fn habit(self) -> &'static str {
        match self {
            Self::Greedy => "takes the combination worth most, and never looks back",
            Self::Pipeline => "takes the first combination in file order that fits",
            Self::Longest => "takes the combination with most dice",
            Self::GreedyRecount => {
                "counts a die twice: it pays a single for every die of that face, but removes one"
            }
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = Self::ALL.iter().copied().find(|engine| engine.name() == name);
        found.ok_or_else(|| Error::input(unknown("engine", name, Self::NAMES)))
    }
}

crate::base::deserialize_from_text!(Engine);
