//! The text by which a sweep's resume file knows a preset.
//!
//! That file holds a hash of the rules' text. So that sweeps resume after a preset's comments are
//! reworded, the hash is always of the wording that the preset was first released with. A preset
//! whose rules were corrected gets a new hash, and a sweep begun before keeps the old rules.

use crate::rules::{PRESETS, RuleFile};

/// What stood before the line `dice = …`, in the presets where that has changed.
const OPENINGS: [(&str, &str); 5] = [
    (
        "greed",
        r#"# Scoring from FranksBrain, "Intro to Test Driven Development Part 3: Using a Rules Engine"
# (2019), which scores one throw. The turn and the goal are the customary ones.
format = 1
name = "Greed"
about = "The Greed kata: sets that double, a straight and three pairs""#,
    ),
    (
        "kcd",
        r#"# From players' guides to the game. That a joker cannot score alone is unconfirmed.
format = 1
name = "Kingdom Come: Deliverance dice"
about = "The tavern game of Kingdom Come: Deliverance, ready for loaded and joker dice""#,
    ),
    (
        "cul-de-chouette",
        r#"# Any two dice may sum to the third. The thrower takes a suite's -10.
# Shouting races, bets and Grelottine challenges are left out.
format = 1
name = "Cul de Chouette"
about = "The three-dice game from Kaamelott, as played""#,
    ),
    (
        "cul-de-chouette-kata",
        r#"# From a Haskell kata. Two owls are thrown, then the bottom die, and only the bottom die can be
# the sum of a velute. The thrower takes a suite's -10.
# Shouting races, bets and Grelottine challenges are left out.
format = 1
name = "Cul de Chouette (kata)"
about = "Cul de Chouette as a kata has it, where the order of the dice matters""#,
    ),
    (
        "yacht",
        r#"# No rethrows and no score card. To score one category: hotdice score yacht 33355 --combo "full house"
format = 1
name = "Yacht (one throw)"
about = "One throw of Yacht, scored in its best category""#,
    ),
];

/// Any text but a reworded preset's comes back as it is.
pub(crate) fn first_wording(text: &str) -> String {
    let is_it = |name: &str| PRESETS.contains(&(name, text));
    match OPENINGS.iter().find(|(name, _)| is_it(name)).zip(text.find("\ndice = ")) {
        Some(((_, opening), end)) => format!("{opening}{}", &text[end..]),
        None => text.into(),
    }
}

/// The line that was added to correct a preset, by its start.
const CORRECTIONS: [(&str, &str); 1] = [("greed-koans", "keep = ")];

/// A corrected preset as it was first released.
pub(crate) fn uncorrected(file: &RuleFile) -> Option<RuleFile> {
    let (_, added) = CORRECTIONS.iter().find(|(name, _)| PRESETS.contains(&(name, file.text())))?;
    let text = first_wording(file.text());
    let lines = text.split_inclusive('\n').filter(|line| !line.starts_with(added));
    RuleFile::from_toml(&lines.collect::<String>()).ok()
}
