//! Games that are hard on the solver: rare banks, long last turns, and figures out of reach.

use super::assert_near;
use crate::support::{Sandbox, ask, assert_mentions, full_game, rules};

const RARE_OPENING: &str = "
dice = 4
sides = 3
combo = [{ name = 'set', dice = 'a{3,}', score = 100 }]
turn = { opening = 396, penalty = { busts = 1, points = 175 } }
game = { goal = 500 }
";

const RARE_BANKS: &str = "
dice = 4
sides = 5
combo = [{ name = 'set', dice = 'a{3,}', score = 100 }]
die = [{ weights = [3, 1, 2, 1, 3] }, { weights = [1, 3, 1, 1, 3], count = 2 }]
turn = { hot_dice = 'forced', min_bank = 62, opening = 175, penalty = { busts = 1, points = 75 } }
game = { goal = 200, floor = -125 }
";

/// The figures are from policy iteration, with each policy's equations solved by elimination.
#[test]
fn games_with_rare_banks_converge() {
    for (text, wins, turns) in [
        (RARE_OPENING, 0.500_001_548_448, 161_454.356_889),
        (RARE_BANKS, 0.500_019_950_057, 13_300.746_233),
    ] {
        let game = full_game(&rules(text, ""));
        assert!((game.first_player_wins - wins).abs() < 1e-9, "{game:?}");
        assert_near(game.expected_turns.unwrap() / turns, 1.0, text);
        assert!(game.optimal_beats_max_points.unwrap() > 0.5 - 1e-9);
    }
}

#[test]
fn last_turns_are_followed_as_a_simulation_plays_them() {
    let rules = rules("pig", "game.goal=20 game.final_round=true");
    let (exact, games) = (full_game(&rules).moving_first.unwrap(), 400_000);
    let players = ["optimal", "max-points"].map(|it| it.parse().unwrap());
    let options = hotdice::SimulateOptions::default().players(players).games(games);
    let played = ask(hotdice::simulate, &rules, options).players[0].wins;
    assert!((played - exact).abs() < 4.0 * 0.5 / (games as f64).sqrt(), "{played}, not {exact}");
}

#[test]
fn a_game_whose_keeps_all_gain_one_step_can_force_a_throw() {
    let game = full_game(&rules("farkle-simple", "game.goal=50 turn.hot_dice=forced dice=2"));
    // Two dice bust 4 times in 9, and whoever scores first keeps one die and banks.
    assert_near(game.first_player_wins, 9.0 / 13.0, "");
}

#[test]
fn a_figure_out_of_reach_is_named_and_the_others_are_kept() {
    let sandbox = Sandbox::new();
    let line = "game greed --set game.goal=500 --set straight=500000000";
    let run = sandbox.run(&format!("{line} --full --format json")).success();
    assert_mentions(&run.stderr, &["against the turn strategy is missing", "too many totals"]);
    assert_eq!(run.json()["first_player_wins"], sandbox.json(line)["first_player_wins"]);
    assert!(run.json()["expected_turns"].is_f64() && run.json()["moving_first"].is_null());
}

#[test]
fn scores_that_cannot_reach_an_exact_goal_do_not_spoil_the_length_of_a_game_of_rerolls() {
    let text = "dice = 2\nsides = 4\nreroll = { times = 0 }\ngame = { goal = 3, exact = true }\n\
                combo = [{ name = 'two', dice = 'a b', distinct = true, score = 'sum' }]";
    // Only 1 and 2 win, which is one throw in 8.
    assert_near(full_game(&rules(text, "")).expected_turns, 8.0, text);
}
