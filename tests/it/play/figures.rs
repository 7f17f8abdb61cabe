//! Figures that other programs computed, to the digits in `data/turns-and-games.csv`.

use hotdice::GameOptions;

use crate::support::{Record, race, records, rules, turn};

fn figures() -> Vec<Record> {
    records(include_str!("../data/turns-and-games.csv"))
}

#[test]
fn turns_score_their_figures() {
    for expected in figures() {
        let name = &expected["rules"];
        let points = turn(&rules(name, "")).expected_points;
        assert_eq!(format!("{points:.6}"), expected["turn_points"], "{name}");
    }
}

fn check_games(slow: &str) {
    let games: Vec<_> = figures().into_iter().filter(|it| it["slow"] == slow).collect();
    assert!(!games.is_empty());
    for expected in games {
        let name = &expected["rules"];
        let game = race(&rules(name, ""), GameOptions::default());
        let wins = game.first_player_wins;
        assert_eq!(format!("{wins:.9}"), expected["first_player_wins"], "{name}");
        assert!(game.error <= 1e-9, "{name}: {game:?}");
        if !expected["head_start"].is_empty() {
            assert_eq!(game.head_start.to_string(), expected["head_start"], "{name}");
            let wins = game.first_player_wins_with_head_start;
            assert_eq!(format!("{wins:.6}"), expected["with_head_start"], "{name}");
        }
    }
}

#[test]
fn short_games_have_their_figures() {
    check_games("false");
}

#[test]
#[ignore = "too slow for a debug build"]
fn long_games_have_their_figures() {
    check_games("true");
}

#[test]
fn zilch_cannot_bust_on_six_dice_yet_is_finite() {
    let turn = turn(&rules("zilch", ""));
    let six = turn.strategy.iter().find(|it| it.left == 6).unwrap();
    assert_eq!((six.bust, six.bank_from), (0.0, None));
    assert!(turn.error < 1e-6, "{}", turn.error);
}

/// The distribution follows only the keeps that can be best, and the mean is solved with them all.
#[test]
fn the_totals_of_a_turn_with_many_dice_have_its_mean() {
    let turn = turn(&rules("farkle", "dice=11"));
    let mean: f64 = turn.distribution.iter().map(|odds| odds.total as f64 * odds.probability).sum();
    assert!((mean / turn.expected_points - 1.0).abs() < 1e-11, "{mean}, {}", turn.expected_points);
}
