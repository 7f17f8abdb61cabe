//! Rules that have no answer, questions that make no sense, and limits.

use super::{COIN, RACE};
use crate::support::{Sandbox, assert_mentions, rules, turn};

#[track_caller]
fn assert_refused(rules: &str, cases: &[(&str, &[&str])]) {
    let sandbox = Sandbox::with_rules(rules);
    for (line, parts) in cases {
        assert_mentions(&sandbox.refusal(line), parts);
    }
}

#[test]
fn a_turn_with_no_risk_is_infinite_or_endless() {
    assert_refused(
        &COIN.replace(r#"dice = "2""#, r#"dice = "a""#),
        &[
            ("turn house.toml", &["infinite"]),
            ("advise house.toml 1", &["infinite"]),
            ("turn house.toml --set turn.hot_dice=forced", &["cannot end"]),
            ("game house.toml --set turn.hot_dice=forced", &["cannot end"]),
            ("simulate house.toml --set turn.hot_dice=forced --player bank-at:1", &["cannot end"]),
        ],
    );
}

#[test]
fn games_that_cannot_end_are_refused() {
    let never_scores = format!("{COIN}[[die]]\nweights = [1, 0]");
    for (rules, flags) in [
        (COIN, "--set turn.hot_dice=forced"),
        (COIN, "--set turn.hot_dice=false --set turn.min_bank=2"),
        (COIN, "--set turn.hot_dice=false --set turn.opening=2"),
        (&never_scores, ""),
        (RACE, "--set up=0 --set down=-1"),
    ] {
        for command in ["game", "simulate --player max-points"] {
            assert_refused(rules, &[(&format!("{command} house.toml {flags}"), &["cannot end"])]);
        }
    }
}

#[test]
fn too_fine_a_grid_names_the_score_and_the_flag() {
    let parts = ["keeps to weigh in a game", "\"straight\" is 1201", "steps of 50", "--no-limit"];
    assert_mentions(&Sandbox::new().refusal("game greed --set straight=1201"), &parts);
}

#[test]
fn advise_refuses_positions_that_cannot_arise() {
    assert_refused(
        &format!(
            "{}[[die]]\nname = 'Heads'\nweights = [0, 1]",
            COIN.replace("dice = 1", "dice = 2")
        ),
        &[
            ("advise pig 2 2", &["1 die, not 2"]),
            ("advise pig 7", &["7"]),
            ("advise pig w", &["cannot show w"]),
            ("advise greed 1 --total 75", &["--total", "multiple of 50"]),
            ("advise pig 2 --scores 100,0", &["game is over"]),
            ("advise pig 2 --scores 0,100", &["game is over"]),
            ("advise pig 2 --scores -1,0", &["below 0"]),
            ("advise pig 2 --scores 5", &["--scores", "opponent"]),
            ("advise pig 2 --busts 1,0", &["no penalty"]),
            ("advise zilch 1 --busts 3,0", &["below 3"]),
            ("advise yacht 11111 --total 5", &["no --total"]),
            ("advise house.toml 2", &["--hand", "1 is Heads"]),
            ("advise house.toml 2 2 --hand 1,1", &["different place"]),
            ("advise house.toml 2 --hand 3", &["1 to 2"]),
            ("advise house.toml 1 --hand 1", &["Heads", "cannot show 1"]),
        ],
    );
}

#[test]
fn simulate_refuses_players_it_cannot_seat() {
    assert_refused(
        COIN,
        &[
            ("simulate pig --player optimal", &["two players"]),
            ("simulate pig --player max-point", &["max-points"]),
            ("simulate pig --player bank-at:-1", &["bank-at:350"]),
        ],
    );
}

#[test]
fn a_goal_is_suggested_only_where_one_could_be_reached() {
    let sandbox = Sandbox::new();
    sandbox.write("house.toml", sandbox.stdout("rules zilch").split("[game]").next().unwrap());
    let refusal = |rules| sandbox.refusal(&format!("simulate {rules} --players 2"));
    assert_mentions(&refusal("house.toml"), &["no `[game]`", "--set game.goal=10000"]);
    assert_mentions(&refusal("threes"), &["no `[game]`", "no goal could be reached"]);
}

#[test]
fn limits_are_named() {
    let nine = format!("simulate pig{}", " --player max-points".repeat(9));
    let sure = "simulate house.toml --games 1 --player bank-at:2000000 --set game.goal=2000000";
    assert_refused(
        &COIN.replace(r#"dice = "2""#, r#"dice = "a""#),
        &[
            ("turn farkle --dice 30", &["keeps to list", "500,000,000"]),
            ("turn zilch --set turn.penalty.busts=21", &["busts before a penalty: 21"]),
            ("turn pig --set turn.min_bank=4000000", &["totals and hands in a turn", "4,000,000"]),
            ("turn farkle --dice 12 --set turn.min_bank=15000000", &["keeps to weigh in a turn"]),
            ("game pig --set game.goal=20000", &["bytes for a game", "--no-limit"]),
            ("game pig --set game.goal=1000000 --no-limit", &["bytes for any game"]),
            (&nine, &["players: 9"]),
            ("simulate pig --player max-points --games 1000000001", &["games: 1,000,000,001"]),
            (
                "simulate pig --player bank-at:1 --games 1 --set game.goal=100000000",
                &["turns in a simulated game"],
            ),
            (sure, &["throws in a simulated turn"]),
        ],
    );
}

#[test]
fn a_limit_gets_only_help_that_bears_on_it() {
    let refusal = Sandbox::new().refusal("turn zilch --set turn.penalty.busts=21");
    assert!(!refusal.contains("totals move in steps"), "{refusal}");
}

#[test]
fn a_game_too_large_for_its_min_bank_says_so() {
    let refusal = Sandbox::new().refusal("game pig --set turn.min_bank=1000000000");
    assert_mentions(&refusal, &["min_bank"]);
}

#[test]
fn a_race_against_the_drift_is_refused_as_such() {
    let rules = "dice = 1\nsides = 2\npick = 'one'\n[game]\ngoal = 400\n\
                 [[combo]]\nname = 'step'\ndice = 'a'\nscore = 'if(a == 1, 1, -3)'";
    let refusal = Sandbox::with_rules(rules).refusal("game house.toml");
    assert_mentions(&refusal, &["gains nothing on average"]);
}

#[test]
fn a_min_bank_that_is_all_but_out_of_reach_scores_nothing() {
    let turn = turn(&rules("pig", "turn.min_bank=30000"));
    assert!(turn.expected_points < 1e-100);
    assert_eq!(turn.habits[1].bank_at, Some(30_000));
}

#[test]
#[ignore = "listing the keeps of so many dice is slow in a debug build"]
fn a_turn_or_a_game_with_too_many_dice_names_them() {
    for line in ["game farkle --dice 16", "turn greed --dice 16"] {
        let refusal = Sandbox::new().refusal(line);
        assert_mentions(&refusal, &["16 dice", "use fewer"]);
        assert!(!refusal.contains("single five"), "{refusal}");
    }
}

/// A turn takes ten thousand throws here, so the limit on turns is hours away.
#[test]
fn players_who_never_bank_are_stopped_however_long_their_turns() {
    let rules = "dice = 1\nsides = 2\ndie = [{ weights = [1, 9999] }]\n\
                 combo = [{ name = 'two', dice = '2', score = 1 }]\n[turn]\n[game]\ngoal = 900000";
    let line = "simulate house.toml --players 2 --player bank-at:900000";
    assert_mentions(&Sandbox::with_rules(rules).refusal(line), &["with no bank", "never bank"]);
}
