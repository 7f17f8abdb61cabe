//! Rule sets side by side.

use hotdice::{Cell, CompareOptions, CompareResult, Context};
use itertools::Itertools;

use super::{SMALL, assert_close, assert_figures, figures};
use crate::support::{assert_mentions, changes, file, full_game, rules};

fn compare(files: &[&str], settings: &str, game: bool) -> hotdice::Result<CompareResult> {
    let options = CompareOptions::default().changes(changes(settings)).game(game);
    hotdice::compare(&files.iter().copied().map(file).collect_vec(), &options, &Context::default())
}

/// Each roll that differs, and its scores.
fn differences(compared: &CompareResult) -> Vec<Vec<Cell>> {
    compared.differences.rows().map(|row| row[1..].into()).collect()
}

fn row(dice: &str, scores: &[i64]) -> Vec<Cell> {
    [dice.into()].into_iter().chain(scores.iter().map(|score| Cell::from(*score))).collect()
}

#[test]
fn rules_are_compared_with_themselves_under_changes() {
    let compared = compare(&[SMALL], "run=900", true).unwrap();
    for (found, settings) in compared.rules.iter().zip_eq(["", "run=900"]) {
        let rules = rules(SMALL, settings);
        assert_figures([Some(found.mean), Some(found.bust), found.turn_points], figures(&rules));
        let (found, game) = (found.game.unwrap(), full_game(&rules));
        assert_close(found.first_player_wins, game.first_player_wins);
        assert_close(found.expected_turns, game.expected_turns.unwrap());
    }
    assert_eq!(compared.differences.columns(), ["n", "dice", "rules", "rules run=900"]);
    assert_eq!(
        differences(&compared),
        ["1 2 3", "2 3 4", "3 4 5", "4 5 6"].map(|it| row(it, &[400, 900]))
    );
    for files in [&[SMALL][..], &[]] {
        assert_mentions(
            &compare(files, "", false).unwrap_err().to_string(),
            &["nothing to compare"],
        );
    }
}

#[test]
fn two_texts_of_one_name_are_two_rule_sets() {
    let compared = compare(&[SMALL, &SMALL.replace("400", "900")], "triple=50", false).unwrap();
    assert_eq!(compared.rules.iter().map(|it| &it.rules).collect_vec(), ["rules", "rules (2)"]);
    assert_eq!(compared.differing, 4);
}

#[test]
fn differing_rolls_are_those_scored_differently() {
    let names = ["greed", "farkle", "zilch"];
    let presets = names.map(|name| rules(name, "straight=700"));
    let scored = |faces: Vec<i32>| {
        let dice = faces.iter().join(" ");
        let scores =
            presets.each_ref().map(|it| it.score(&it.roll(&dice).unwrap()).unwrap().points());
        (dice, scores)
    };
    let rolls = (1..=6).flat_map(|n| (1..=6).combinations_with_replacement(n));
    let expected = rolls.map(scored).filter(|(_, scores)| !scores.iter().all_equal()).collect_vec();
    let compared = compare(&names, "straight=700", false).unwrap();
    assert_eq!(
        differences(&compared),
        expected.iter().map(|(dice, scores)| row(dice, scores)).collect_vec()
    );
    assert_eq!(compared.compared, 923);
    let from_first = expected.iter().filter(|(_, scores)| scores[1] != scores[0]).count();
    assert_eq!(compared.rules[1].differing, from_first);
}
