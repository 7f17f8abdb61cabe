//! Simulation against the solvers. The seeds are fixed, so these pass or fail for good.

use std::ops::Range;

use hotdice::Strategy::{self, BankAt, KeepMost, MaxPoints, Optimal};
use hotdice::{Game, PlayerResult, Rules, SimulateOptions, SimulateResult};

use super::is_long;
use super::toy::Toy;
use crate::support::{ask, full_game, on_threads, rules, turn};

pub fn simulate(rules: &Rules, players: &[Strategy], games: u64, seed: u64) -> SimulateResult {
    ask(
        hotdice::simulate,
        rules,
        SimulateOptions::default().players(players).games(games).seed(seed),
    )
}

/// Twice the 95% margin, since among so many comparisons one in 20 would miss the margin itself.
#[track_caller]
fn assert_covers(found: f64, margin: f64, solved: f64, context: &str) {
    assert!((found - solved).abs() <= 2.0 * margin, "{found} ± {margin}, not {solved}: {context}");
}

#[track_caller]
pub fn assert_wins(player: &PlayerResult, solved: f64, context: &str) {
    let margin = (player.wins_high - player.wins_low) / 2.0;
    assert!(margin < 0.007, "{player:?}");
    assert_covers(player.wins, margin, solved, context);
}

#[test]
fn games_are_won_as_often_as_solved() {
    check_games((0..24).map(Toy::new).chain((0..4).map(Toy::race)));
}

#[test]
fn games_with_house_rules_are_won_as_often_as_solved() {
    check_house_rules(0..12);
}

#[test]
#[ignore = "too slow for a debug build"]
fn many_more_games_with_house_rules_are_won_as_often_as_solved() {
    check_house_rules(12..100);
}

fn check_house_rules(seeds: Range<u64>) {
    let toys =
        seeds.clone().flat_map(|it| [Toy::with_house_rules(it), Toy::race_with_house_rules(it)]);
    let toys: Vec<_> = toys
        .filter(|toy| Game::solve(&toy.rules()).is_ok() && !is_long(&full_game(&toy.rules())))
        .collect();
    assert!(toys.len() > seeds.count());
    check_games(toys);
}

fn check_games(toys: impl IntoIterator<Item = Toy>) {
    for toy in toys {
        let (rules, text) = (toy.rules(), toy.toml());
        let (game, play) =
            (full_game(&rules), |players: [_; 2]| simulate(&rules, &players, 20_000, 5));
        let even = play([Optimal, Optimal]);
        assert_wins(&even.players[0], game.first_player_wins, &text);
        assert_covers(even.turns, even.turns_margin.unwrap(), game.expected_turns.unwrap(), &text);
        if !toy.race {
            assert_wins(&play([Optimal, MaxPoints]).players[0], game.moving_first.unwrap(), &text);
            assert_wins(&play([MaxPoints, Optimal]).players[1], game.moving_second.unwrap(), &text);
        }
    }
}

#[test]
fn turns_score_as_solved() {
    for (name, settings) in
        [("pig", ""), ("zilch", ""), ("farkle-facebook", ""), ("greed", "turn.hot_dice=forced")]
    {
        let turn = turn(&rules(name, settings));
        // One long game, in which the last turn and the floor hardly count.
        let long =
            rules(name, settings).with("game.goal", (turn.expected_points * 1e5) as i64).unwrap();
        for (player, solved) in [
            (MaxPoints, turn.expected_points),
            (KeepMost, turn.habits[0].expected_points),
            (BankAt(turn.habits[2].bank_at.unwrap()), turn.habits[2].expected_points),
        ] {
            let found = &simulate(&long, std::slice::from_ref(&player), 1, 1).players[0];
            let (points, margin) = (found.turn_points.unwrap(), found.turn_points_margin.unwrap());
            assert_covers(points, margin, solved, &format!("{name}, {player}"));
        }
    }
}

#[test]
fn one_to_eight_players_win_as_their_seats_say() {
    // The first head wins, so seat i of n wins 2^-i / (1 - 2^-n).
    let rules = rules(super::COIN, "game.goal=1");
    for count in 1..=8 {
        let players = simulate(&rules, &vec![BankAt(1); count], 20_000, 5).players;
        assert_eq!(players.len(), count);
        for (player, seat) in players.iter().zip(1..) {
            let share = 0.5_f64.powi(seat) / (1.0 - 0.5_f64.powi(count as i32));
            assert_wins(player, share, &format!("seat {seat} of {count}"));
        }
    }
}

#[test]
fn a_seed_gives_the_same_games_on_any_threads() {
    let rules = rules("farkle-facebook", "game.goal=600 game.floor=-200");
    for players in [&[Optimal, MaxPoints][..], &[KeepMost, BankAt(350), MaxPoints]] {
        let run = |seed, threads| {
            on_threads(threads, || format!("{:?}", simulate(&rules, players, 7001, seed).players))
        };
        assert_eq!(run(3, 1), run(3, 3));
        assert_ne!(run(3, 1), run(4, 1));
    }
}

/// On many threads a few games share a state, and each is played by itself. On one thread they
/// are played side by side, with their choices remembered.
#[test]
fn games_come_out_alike_together_and_alone() {
    for (name, settings) in [("zilch", "game.goal=1000"), ("farkle", "game.goal=1000"), ("pig", "")]
    {
        let play =
            || format!("{:?}", simulate(&rules(name, settings), &[Optimal, KeepMost], 480, 1));
        assert_eq!(on_threads(1, play), on_threads(32, play));
    }
}
