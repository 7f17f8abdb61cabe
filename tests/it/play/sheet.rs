//! What the cheat sheet tells a player.

use crate::support::{Sandbox, assert_mentions};

/// Each pearl is worth more than the last, and the third shark ends the turn.
const DIVE: &str = r#"
dice = 5
faces = ["coin", "pearl", "shark", "weed"]
turn = { lock = ["shark"], hot_dice = false }
combo = [
    { name = "coin", dice = "coin", score = 1 },
    { name = "pearls", dice = "pearl{1,}", score = "(held(pearl) + n)^2 - held(pearl)^2" },
    { name = "eaten", dice = "shark{1,}", where = "held(shark) + n >= 3", effect = "bust" },
]
"#;

/// The words of the page, without its markup, and the sheet's figures.
fn sheet(sandbox: &Sandbox, rules: &str) -> (String, serde_json::Value) {
    let turn = sandbox.json(&format!("turn {rules} --out turn --force"));
    let page = sandbox.read("turn/cheat-sheet.html");
    let body = page.split_once("<header>").unwrap().1.split_once("<script").unwrap().0;
    (body.split('<').map(|part| part.split_once('>').unwrap_or_default().1).collect(), turn)
}

#[test]
fn a_player_who_has_not_opened_is_never_told_to_bank_below_the_opening() {
    let (words, _) = sheet(&Sandbox::new(), "farkle-simple --set turn.opening=750");
    assert_mentions(&words, &["never bank less than 750", "Before you open750750750"]);
}

#[test]
fn conditions_are_said_in_words() {
    let (words, _) = sheet(&Sandbox::with_rules(DIVE), "house.toml");
    assert_mentions(&words, &["the number of shark held plus the number of dice is at least 3"]);
    for code in ["held(", "^", "&gt;=", "or the like"] {
        assert!(!words.contains(code), "{words}");
    }
}

#[test]
fn where_dice_held_matter_the_sheet_goes_by_them() {
    let (_, turn) = sheet(&Sandbox::with_rules(DIVE), "house.toml");
    let points = |of: &serde_json::Value| of["expected_points"].as_f64().unwrap();
    let share = points(&turn["cheat_sheet"]) / points(&turn);
    assert!((0.97..1.0 + 1e-9).contains(&share), "{share}");
    assert!(turn["cheat_sheet"]["by_held"].as_array().unwrap().len() > 5);
}

#[test]
fn a_cards_sheet_rates_every_box() {
    let (words, _) = sheet(&Sandbox::new(), "generala");
    let ratings = words.split_once("Which box to fill").unwrap().1;
    assert_mentions(ratings, &["ones", "sixes", "generala"]);
}
