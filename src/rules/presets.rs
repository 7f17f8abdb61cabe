//! The list of presets.

use serde::Serialize;

use super::{RuleFile, Rules};
use crate::base::Result;

/// The built-in rule sets.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct Presets {
    /// Each of them.
    pub presets: Vec<Preset>,
}

/// A built-in rule set.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Preset {
    /// What [`Rules::preset`] takes.
    pub name: &'static str,
    /// The dice in a hand.
    pub dice: i64,
    /// What game it is.
    pub about: String,
}

/// Describes the built-in rule sets.
pub fn presets() -> Result<Presets> {
    let describe = |name| {
        RuleFile::preset(name).map(|file| Preset {
            name,
            dice: file.written_dice,
            about: file.about,
        })
    };
    Ok(Presets { presets: Rules::presets().map(describe).collect::<Result<_>>()? })
}
