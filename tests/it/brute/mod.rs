//! A brute force that shares no code with the product, and its agreement on every preset.

pub mod compare;
pub mod model;
mod presets;
mod tables;

use hotdice::{Analysis, Engine, RuleFile, Rules};

use crate::support::Sandbox;
use compare::{assert_library_agrees, assert_listing_agrees, assert_tables_agree};
use model::{Game, WILD};

fn assert_all_agree(game: &Game, rules: &Rules, sandbox: &Sandbox, argument: &str) {
    let scored = assert_library_agrees(game, rules);
    assert_tables_agree(game, &scored, sandbox, argument);
    // A listing costs a process, so only the richest roll and a spread of others get one.
    let richest = scored.iter().max_by_key(|it| it.partitions.len());
    for roll in scored.iter().step_by(scored.len().div_ceil(10)).chain(richest) {
        assert_listing_agrees(game, roll, sandbox, argument);
    }
}

/// The brute force knows no names, so those of `wreck-divers` give way to their places.
pub fn with_numbered_faces(text: &str) -> String {
    let names = ["coin", "pearl", "map", "shark", "weed"];
    let number = |piece: &str| {
        let word = piece.trim_end_matches(|c: char| !c.is_alphabetic());
        names
            .iter()
            .position(|name| *name == word)
            .map_or(piece.into(), |place| piece.replace(word, &(place + 1).to_string()))
    };
    let text: String = text.split_inclusive(|c: char| !c.is_alphabetic()).map(number).collect();
    let unquoted = |line: &str| {
        if line.starts_with("faces") || line.starts_with("lock") {
            line.replace('"', "")
        } else {
            line.into()
        }
    };
    text.split_inclusive('\n').map(unquoted).collect()
}

#[test]
fn every_preset_agrees() {
    // The brute force knows no bag, no 13 dice, no `must_score` and no condition on `thrown`. A separate
    // program found the figures of these in `data/one-throw.csv`.
    let beyond_it =
        ["zombie-dice", "martian-dice", "pickomino", "ship-captain-crew", "great-rolled-ones"];
    for name in Rules::presets().filter(|name| !beyond_it.contains(name)) {
        let text = with_numbered_faces(RuleFile::preset(name).unwrap().text());
        let rules = Rules::from_toml(&text).unwrap();
        assert_all_agree(&presets::preset(name), &rules, &Sandbox::with_rules(&text), "house.toml");
    }
}

#[test]
fn a_hand_with_jokers_and_a_loaded_die_agrees() {
    let dice = r#"
        [[die]]
        faces = ["wild", 2, 3, 4, 5, 6]
        count = 2

        [[die]]
        weights = [28.6, 0, 4.8, 4.8, 28.6, 33.2]
    "#;
    let text = Sandbox::new().stdout("rules kcd") + dice;
    let mut game = presets::preset("kcd");
    game.hand[0][0].0 = WILD;
    game.hand[1][0].0 = WILD;
    game.hand[2] = (1..).zip([286, 0, 48, 48, 286, 332]).collect();
    let rules = Rules::from_toml(&text).unwrap();
    assert_all_agree(&game, &rules, &Sandbox::with_rules(&text), "house.toml");
}

/// Past the reach of brute force, and where tables are split among threads, the two algorithms
/// check each other.
#[test]
fn tables_of_many_dice_agree_with_the_scorer_of_one_roll() {
    let text =
        Sandbox::new().stdout("rules zilch") + "[[die]]\nfaces = [1, 2, \"wild\"]\ncount = 2";
    let rules = Rules::from_toml(&text).unwrap().with("dice", 11).unwrap();
    let analysis = Analysis::new(&rules).unwrap();
    let comparison = analysis.compare(Engine::Longest).unwrap();
    let mut differences = comparison.differences().map(|it| (it.dice, it.taken));
    for roll in analysis.rolls() {
        assert_eq!(rules.score(&roll.dice).unwrap(), roll.optimal, "{}", roll.dice);
        let taken = Engine::Longest.score(&rules, &roll.dice).unwrap();
        if taken.points() != roll.optimal.points() {
            assert_eq!(differences.next(), Some((roll.dice, taken)));
        }
    }
    assert_eq!(differences.next(), None);
}
