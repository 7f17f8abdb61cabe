//! The question `score`.

use hotdice::{Context, Engine, ScoreOptions, ScoreResult};

use crate::support::{Sandbox, assert_mentions, rules};

fn ask(
    preset: &str,
    settings: &str,
    dice: &str,
    options: ScoreOptions,
) -> hotdice::Result<ScoreResult> {
    hotdice::score(&rules(preset, settings), dice, &options, &Context::default())
}

fn score(preset: &str, settings: &str, dice: &str) -> ScoreResult {
    ask(preset, settings, dice, ScoreOptions::default()).unwrap()
}

fn keep(preset: &str, dice: &str) -> (i64, Option<bool>) {
    let keep = ask(preset, "", dice, ScoreOptions::default().keep(true)).unwrap();
    (keep.optimal, keep.legal)
}

#[test]
fn the_optimum_stands_beside_each_engine() {
    let answer = score("greed", "", "1 1 5 5");
    assert_eq!((answer.optimal, answer.bust), (300, false));
    assert_eq!(
        answer.engines,
        [(Engine::Greedy, 300), (Engine::GreedyRecount, 450), (Engine::Pipeline, 300)]
    );
}

#[test]
fn a_bust_scores_nothing_and_goes_by_its_name() {
    let answer = score("zilch", "", "2 3 4");
    assert_eq!((answer.optimal, answer.bust, answer.partition.text.as_str()), (0, true, "Zilch"));
}

#[test]
fn dice_may_be_typed_in_any_way_and_order() {
    for typed in ["1 1 5", "1,1,5", "[1, 1, 5]", "115", "5 1 1"] {
        assert_eq!(score("greed", "", typed).dice.to_string(), "1 1 5", "{typed}");
    }
    assert_eq!(score("pig", "sides=12", "12").optimal, 12);
    assert_eq!(score("pig", "sides=9", "23").optimal, 5);
}

#[test]
fn what_is_no_face_is_refused() {
    for face in ["7", "0", "-1", "x", "1.5", "99999999999999999999"] {
        let error = ask("greed", "", &format!("1 {face}"), ScoreOptions::default()).unwrap_err();
        assert_mentions(&error.to_string(), &[face, "1 to 6"]);
    }
}

#[test]
fn a_wild_stands_in_unless_the_combination_forbids_it() {
    assert_eq!(score("kcd", "", "w 2 3 4 5").optimal, 750);
    assert!(score("kcd", "", "w").bust);
    assert_eq!(score("greed", "", "w").optimal, 100);
}

#[test]
fn thirty_dice_raise_the_hand_to_fit() {
    assert_eq!(score("greed", "", &"1".repeat(30)).optimal, 1000 << 27);
    // Five straights, against 12,000 for six sets of five.
    assert_eq!(score("greed", "straight=3000", &"123456".repeat(5)).optimal, 15_000);
}

#[test]
fn a_roll_is_scored_where_a_table_would_be_too_large() {
    assert_eq!(score("pig", "sides=100", &"100 ".repeat(30)).optimal, 3000);
}

#[test]
fn a_keep_is_legal_only_if_every_die_scores() {
    assert_eq!(keep("greed", "1 5"), (150, Some(true)));
    assert_eq!(keep("greed", "1 5 2"), (0, Some(false)));
}

#[test]
fn a_keep_may_be_worth_less_than_the_roll() {
    assert_eq!(score("zilch", "", "1 1 1 1 2 2").optimal, 2000);
    assert_eq!(keep("zilch", "1 1 1 1 2 2").0, 1500);
}

#[test]
fn combo_scores_with_one_combination_only() {
    let only =
        |preset, dice, combo: &str| ask(preset, "", dice, ScoreOptions::default().combo(combo));
    assert_eq!(only("yacht", "3 3 3 5 5", "threes").unwrap().optimal, 9);
    assert!(only("yacht", "3 3 3 5 5", "yacht").unwrap().bust);
    assert_eq!(only("greed", "1 1 1 5", "set").unwrap().optimal, 1000);
    let error = only("yacht", "33355", "yatch").unwrap_err();
    assert_mentions(&error.to_string(), &["unknown combination", "yacht"]);
    assert_eq!(error.option(), Some("combo"));
}

#[test]
fn the_command_shows_each_partition_and_takes_no_face_for_a_flag() {
    let shown = Sandbox::new().stdout("score greed-straight 123456");
    assert_mentions(&shown, &["straight [2 3 4 5 6]", "2100", "straight [1 2 3 4 5]", "2000"]);
    assert_mentions(&Sandbox::new().refusal("score greed 1 -1"), &["-1", "1 to 6"]);
}
