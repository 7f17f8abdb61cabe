//! Simulation against the solvers. The seeds are fixed, so these pass or fail for good.

use serde_json::Value;

use super::number;
use super::toy::Toy;
use crate::support::Sandbox;

fn simulate(sandbox: &Sandbox, rules: &str, players: &[&str]) -> Value {
    let players = players.join(" --player ");
    sandbox.json(&format!("simulate {rules} --games 20000 --seed 5 --player {players}"))
}

/// Twice the 95% margin, since among so many comparisons one in 20 would miss the margin itself.
#[track_caller]
fn assert_covers(found: &Value, margin: f64, solved: &Value, context: &str) {
    let gap = (number(found) - number(solved)).abs();
    assert!(gap <= 2.0 * margin, "{found} ± {margin}, not {solved}: {context}");
}

#[track_caller]
fn assert_wins(player: &Value, solved: &Value, context: &str) {
    let margin = (number(&player["wins_high"]) - number(&player["wins_low"])) / 2.0;
    assert!(margin < 0.007, "{player}");
    assert_covers(&player["wins"], margin, solved, context);
}

#[test]
fn games_are_won_as_often_as_solved() {
    for toy in (0..24).map(Toy::new).chain((0..4).map(Toy::race)) {
        let rules = toy.toml();
        let sandbox = Sandbox::with_rules(&rules);
        let game = sandbox.json("game house.toml --full");
        let play = |players: [&str; 2]| simulate(&sandbox, "house.toml", &players);
        let even = play(["optimal", "optimal"]);
        assert_wins(&even["players"][0], &game["first_player_wins"], &rules);
        assert_covers(
            &even["turns"],
            number(&even["turns_margin"]),
            &game["expected_turns"],
            &rules,
        );
        if !toy.race {
            assert_wins(
                &play(["optimal", "max-points"])["players"][0],
                &game["moving_first"],
                &rules,
            );
            assert_wins(
                &play(["max-points", "optimal"])["players"][1],
                &game["moving_second"],
                &rules,
            );
        }
    }
}

#[test]
fn turns_score_as_solved() {
    for rules in ["pig", "zilch", "farkle-facebook", "greed --set turn.hot_dice=forced"] {
        let sandbox = Sandbox::new();
        let turn = sandbox.json(&format!("turn {rules}"));
        let (habits, best) = (&turn["habits"], &turn["expected_points"]);
        let bank_at = format!("bank-at:{}", habits[2]["bank_at"]);
        // One long game, in which the last turn and the floor hardly count.
        let goal = (number(best) * 100_000.0) as i64;
        for (player, solved) in [
            ("max-points", best),
            ("keep-most", &habits[0]["expected_points"]),
            (&bank_at, &habits[2]["expected_points"]),
        ] {
            let line =
                format!("simulate {rules} --set game.goal={goal} --games 1 --player {player}");
            let found = &sandbox.json(&line)["players"][0];
            assert_covers(
                &found["turn_points"],
                number(&found["turn_points_margin"]),
                solved,
                &line,
            );
        }
    }
}

#[test]
fn one_to_eight_players_win_as_their_seats_say() {
    // The first head wins, so seat i of n wins 2^-i / (1 - 2^-n).
    let sandbox = Sandbox::with_rules(super::COIN);
    for count in 1..=8 {
        let played = simulate(&sandbox, "house.toml --set game.goal=1", &vec!["bank-at:1"; count]);
        let players = played["players"].as_array().unwrap();
        assert_eq!(players.len(), count);
        for (player, seat) in players.iter().zip(1..) {
            let share = 0.5_f64.powi(seat) / (1.0 - 0.5_f64.powi(count as i32));
            assert_wins(player, &share.into(), &format!("seat {seat} of {count}"));
        }
    }
}

#[test]
fn a_seed_gives_the_same_bytes_on_any_threads() {
    for players in
        ["optimal --player max-points", "keep-most --player bank-at:350 --player max-points"]
    {
        let rules = "farkle-facebook --set game.goal=600 --set game.floor=-200";
        let line = format!("simulate {rules} --games 7001 --format csv --player {players}");
        let run = |flags| Sandbox::new().stdout(&format!("{line} {flags}"));
        let one = run("--seed 3 --threads 1");
        assert_eq!(one, run("--seed 3 --threads 3"));
        assert_ne!(one, run("--seed 4 --threads 1"));
    }
}

/// On many threads a few games share a position, and each is played by itself. On one thread they
/// are played side by side, with their choices remembered.
#[test]
fn games_come_out_alike_in_a_crowd_and_alone() {
    for rules in ["zilch --set game.goal=1000", "farkle --set game.goal=1000", "pig"] {
        let line = format!("simulate {rules} --games 480 --player optimal --player keep-most");
        let [crowded, alone] =
            [1, 32].map(|it| Sandbox::new().json(&format!("{line} --threads {it}")));
        assert_eq!(crowded, alone);
    }
}
