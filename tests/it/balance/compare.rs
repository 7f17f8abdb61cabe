//! Rule sets side by side.

use hotdice::Rules;
use itertools::Itertools;

use super::{SMALL, assert_close, assert_figures, figures, number, rows};
use crate::support::{Sandbox, assert_mentions};

#[test]
fn rules_are_compared_with_themselves_under_set() {
    let sandbox = Sandbox::with_rules(SMALL);
    let report = sandbox.json("compare house.toml --set run=900 --game --no-cache");
    for (place, rules) in ["house.toml", "house.toml --set run=900"].into_iter().enumerate() {
        let row = &report["rules"][place];
        assert_figures(row, ["mean", "bust", "turn_points"], figures(&sandbox, rules));
        let game = sandbox.json(&format!("game {rules} --full --no-cache"));
        for key in ["first_player_wins", "expected_turns"] {
            assert_close(&row[key], number(&game[key]));
        }
    }
    let differences = rows(&report["differences"]);
    let dice = differences.iter().map(|row| row["dice"].as_str().unwrap()).join(", ");
    assert_eq!(dice, "1 2 3, 2 3 4, 3 4 5, 4 5 6");
    assert!(differences.iter().all(|row| row["house.toml run=900"] == 900));
    assert_mentions(&sandbox.refusal("compare house.toml"), &["nothing to compare"]);
}

#[test]
fn differing_rolls_are_those_scored_differently() {
    let names = ["greed", "farkle", "zilch"];
    let presets = names.map(|name| Rules::preset(name).unwrap().with("straight", 700).unwrap());
    let scored = |faces: Vec<i32>| {
        let dice = faces.iter().join(" ");
        let scores =
            presets.each_ref().map(|it| it.score(&it.roll(&dice).unwrap()).unwrap().points());
        (dice, scores)
    };
    let rolls = (1..=6).flat_map(|n| (1..=6).combinations_with_replacement(n));
    let expected = rolls.map(scored).filter(|(_, scores)| !scores.iter().all_equal()).collect_vec();
    let report = Sandbox::new().json("compare greed farkle zilch --set straight=700");
    let found = rows(&report["differences"]).iter().map(|row| {
        (row["dice"].as_str().unwrap().to_owned(), names.map(|name| row[name].as_i64().unwrap()))
    });
    assert_eq!(found.collect_vec(), expected);
    assert_eq!(report["compared"], 923);
    let from_first = expected.iter().filter(|(_, scores)| scores[1] != scores[0]).count();
    assert_eq!(report["rules"][1]["differing"], from_first);
}
