//! The question `presets`: which rule sets are built in.

use serde::Serialize;

use crate::base::Result;
use crate::rules::{RuleFile, Rules};

/// The built-in rule sets.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
#[non_exhaustive]
pub struct Presets {
    /// Each of them.
    pub presets: Vec<Preset>,
}

/// A built-in rule set.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Preset {
    /// The name by which it is asked for.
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
