//! Toy games solved on paper.

use super::{COIN, RACE, assert_near};
use crate::support::{full_game, rules, turn};

const PENALTY: &str = "turn.penalty.busts=1 turn.penalty.points=1";

fn game(text: &str, settings: &str) -> hotdice::RaceResult {
    full_game(&rules(text, settings))
}

#[test]
fn the_coin_game_to_two() {
    // Throwing on wins a turn in 4: w = 1/4 + 3/4 (1 - w), and the game lasts 4 turns.
    let game = game(COIN, "");
    assert_near(game.first_player_wins, 4.0 / 7.0, "wins");
    assert_near(game.expected_turns, 4.0, "turns");
}

#[test]
fn a_race_to_two() {
    // With w(i, j) for i and j heads to go: w(1,1) = 2/3, and w(1,2) = 1/2 + (1 - w(2,1)) / 2 with
    // w(2,1) = (1/3 + 1 - w(1,2)) / 2 give 8/9 and 2/9. So w = (7/9 + 1 - w) / 2 = 16/27.
    // Turns likewise: t(1,1) = 2, t(1,2) = 8/3, t(2,1) = 10/3, t = 1 + (10/3 + t) / 2 = 16/3.
    let game = game(RACE, "");
    assert_near(game.first_player_wins, 16.0 / 27.0, "wins");
    assert_near(game.expected_turns, 16.0 / 3.0, "turns");
}

#[test]
fn a_final_round() {
    // To goal 1, a lead of k is beaten with 2^-(k+1), so banking 1 wins 3/4, and a throw at most
    // 1/2 + 1/2 (1 - w). w = 3/8 + (1 - w) / 2 = 7/12, and the throw's 17/24 is indeed less.
    // Two turns pass until a head, and then comes the last.
    let game = game(COIN, "game.goal=1 game.final_round=true");
    assert_near(game.first_player_wins, 7.0 / 12.0, "wins");
    assert_near(game.expected_turns, 3.0, "turns");
}

#[test]
fn a_penalty_in_a_turn() {
    // Banking one head scores 1/2 a turn. With every second bust in a row costing 3, counts of
    // 0 and 1 have shares 2/3 and 1/3, so a turn in 6 pays it.
    let settings = "turn.penalty.busts=2 turn.penalty.points=3";
    let turn = turn(&rules(COIN, settings));
    assert_near(turn.expected_points, 0.0, "points");
    assert_near(turn.bust, 0.5, "bust");
}

#[test]
fn a_penalty_in_a_game() {
    // To goal 1, a bust drops a player to the floor of -1, from where a win takes two heads. Both
    // there is the game to two, so w(0,-1) = 1/2 + (1 - 4/7) / 2 = 5/7 and w = 1/2 + (2/7) / 2.
    let game = game(COIN, &format!("{PENALTY} game.goal=1 game.floor=-1"));
    assert_near(game.first_player_wins, 9.0 / 14.0, "wins");
}

/// A turn wins with q = 2^-heads, or changes nothing: w = 1 / (2 - q), in 1 / q turns.
fn check_rare_banks(heads: i32, settings: &str) {
    let (game, q) = (game(COIN, &format!("turn.min_bank={heads} {settings}")), 0.5_f64.powi(heads));
    assert!((game.first_player_wins - 1.0 / (2.0 - q)).abs() < 2e-9, "{game:?}");
    assert!((game.expected_turns.unwrap() * q - 1.0).abs() < 1e-5, "{game:?}");
}

#[test]
fn rare_banks() {
    check_rare_banks(12, "");
}

#[test]
fn rare_banks_under_a_penalty_that_the_floor_cancels() {
    check_rare_banks(12, PENALTY);
}

#[test]
fn a_turn_that_can_never_bank_always_busts() {
    let turn = turn(&rules("pig", "turn.hot_dice=forced"));
    assert_eq!(turn.bust, 1.0);
    assert!(turn.findings[0].to_string().contains("busts 100% of"), "{turn:?}");
}
