//! `hotdice score`

use serde_json::{Value, json};

use crate::support::{Sandbox, assert_mentions};

fn score(line: &str) -> Value {
    Sandbox::new().json(&format!("score {line}"))
}

#[test]
fn the_optimum_stands_beside_each_engine() {
    let answer = score("greed 1 1 5 5");
    assert_eq!((&answer["optimal"], &answer["bust"]), (&json!(300), &json!(false)));
    assert_eq!(answer["engines"], json!({"greedy": 300, "greedy-recount": 450, "pipeline": 300}));
    let shown = Sandbox::new().stdout("score greed-straight 123456");
    assert_mentions(&shown, &["straight [2 3 4 5 6]", "2100", "straight [1 2 3 4 5]", "2000"]);
}

#[test]
fn a_bust_scores_nothing_and_goes_by_its_name() {
    let answer = score("zilch 2 3 4");
    assert_eq!((&answer["optimal"], &answer["bust"]), (&json!(0), &json!(true)));
    assert_mentions(&Sandbox::new().stdout("score zilch 2 3 4"), &["Zilch"]);
}

#[test]
fn dice_may_be_typed_in_any_way_and_order() {
    let expected = score("greed 1 1 5");
    for typed in ["1,1,5", "[1, 1, 5]", "115", "5 1 1"] {
        let run = Sandbox::new().run_args(&["score", "greed", typed, "--format", "json"]);
        assert_eq!(run.success().json(), expected, "{typed}");
    }
    assert_eq!(score("pig 12 --set sides=12")["optimal"], 12);
    assert_eq!(score("pig 23 --set sides=9")["optimal"], 5);
}

#[test]
fn what_is_no_face_is_refused() {
    for face in ["7", "0", "-1", "x", "1.5", "99999999999999999999"] {
        let message = Sandbox::new().refusal(&format!("score greed 1 {face}"));
        assert_mentions(&message, &[face, "1 to 6"]);
    }
}

#[test]
fn a_wild_stands_in_unless_the_combination_forbids_it() {
    assert_eq!(score("kcd w 2 3 4 5")["optimal"], 750);
    assert_eq!(score("kcd w")["bust"], true);
    assert_eq!(score("greed w")["optimal"], 100);
}

#[test]
fn thirty_dice_raise_the_hand_to_fit() {
    assert_eq!(score(&format!("greed {}", "1".repeat(30)))["optimal"], 1000_i64 << 27);
    // Five straights, against 12,000 for six sets of five.
    let line = format!("greed {}", "123456".repeat(5));
    assert_eq!(score(&format!("{line} --set straight=3000"))["optimal"], 15_000);
}

#[test]
fn a_roll_is_scored_where_a_table_would_be_too_large() {
    let line = format!("pig {} --set sides=100", "100 ".repeat(30));
    assert_eq!(score(&line)["optimal"], 3000);
}

#[test]
fn a_keep_is_legal_only_if_every_die_scores() {
    let (legal, illegal) = (score("greed 1 5 --keep"), score("greed 1 5 2 --keep"));
    assert_eq!((&legal["optimal"], &legal["legal"]), (&json!(150), &json!(true)));
    assert_eq!((&illegal["optimal"], &illegal["legal"]), (&json!(0), &json!(false)));
}

#[test]
fn a_keep_may_be_worth_less_than_the_roll() {
    assert_eq!(score("zilch 1 1 1 1 2 2")["optimal"], 2000);
    assert_eq!(score("zilch 1 1 1 1 2 2 --keep")["optimal"], 1500);
}

#[test]
fn combo_scores_with_one_combination_only() {
    assert_eq!(score("yacht 3 3 3 5 5 --combo threes")["optimal"], 9);
    assert_eq!(score("yacht 3 3 3 5 5 --combo yacht")["bust"], true);
    assert_eq!(score("greed 1 1 1 5 --combo set")["optimal"], 1000);
    let message = Sandbox::new().refusal("score yacht 33355 --combo yatch");
    assert_mentions(&message, &["unknown combination", "yacht"]);
}
