//! What the playground asks otherwise than a script does.

use hotdice::{Limits, Spelling};

/// Work that a laptop's browser does in a few minutes at most, in memory that a phone has.
pub fn limits() -> Limits {
    Limits::default().rolls(100_000).game_bytes(500_000_000).game_work(400_000_000_000)
}

/// Spells options as the page's controls or, where it has none, as the command's flags.
pub struct Controls;

impl Spelling for Controls {
    fn option(&self, name: &str, _: Option<&str>) -> String {
        match name {
            "card" => "“My card”".into(),
            "counters" => "“Counters”".into(),
            "dice" => "dice".into(),
            "final_score" => "“A final score”".into(),
            "fractions" => "“Exact fractions”".into(),
            "full" => "“All figures”".into(),
            "held" => "“Set aside”".into(),
            "of_box" => "“One box”".into(),
            "places" => "“Which dice”".into(),
            "repeats" | "their_repeats" => "“Repeats paid”".into(),
            "rerolls" => "“Re-rolls made”".into(),
            "rounds" => "“Rounds”".into(),
            "scores" => "the scores".into(),
            "seats" => "“Players”".into(),
            "their_cards" => "an opponent's card".into(),
            "total" => "“Turn total”".into(),
            _ => format!("the command's --{}", hotdice::keyword(name).replace('_', "-")),
        }
    }

    fn question(&self, name: &str) -> String {
        match name {
            "advise" => "“Try a roll”".into(),
            "game" => "“Whole game”".into(),
            "turn" => "“Best turn”".into(),
            _ => format!("the command hotdice {name}"),
        }
    }
}
