//! The text of the built-in rule files.

use crate::base::words::unknown;
use crate::base::{Error, Result};

macro_rules! presets {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("presets/", $name, ".toml")))),*]
    };
}

/// Each preset's name and text.
pub(crate) const PRESETS: &[(&str, &str)] = presets![
    "greed",
    "greed-kata",
    "greed-straight",
    "greed-koans",
    "farkle",
    "farkle-simple",
    "farkle-flat",
    "farkle-facebook",
    "zilch",
    "kcd",
    "kcd-badges",
    "cul-de-chouette",
    "cul-de-chouette-kata",
    "yacht",
    "yahtzee",
    "kniffel",
    "yatzy",
    "forced-yatzy",
    "maxi-yatzy",
    "generala",
    "threes",
    "pig",
    "two-dice-pig",
    "ten-thousand",
    "wreck-divers",
    "zombie-dice",
    "martian-dice",
    "pickomino",
    "great-rolled-ones",
    "ship-captain-crew",
    "midnight",
    "shut-the-box",
];

pub(crate) fn preset_text(name: &str) -> Result<&'static str> {
    let found = PRESETS.iter().find(|(preset, _)| *preset == name).map(|(_, text)| *text);
    found
        .ok_or_else(|| Error::input(unknown("preset", name, PRESETS.iter().map(|(name, _)| *name))))
}
