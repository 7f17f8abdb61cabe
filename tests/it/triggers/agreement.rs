//! The solvers against plain value iteration, on small random games with counters and triggers.

use std::ops::Range;

use hotdice::Strategy::Optimal;
use hotdice::{Context, Game, Rules, SimulateOptions, Turn, TurnOptions};

use super::plain_game::{expected_points, first_player_wins, target_chance};
use super::toy::Toy;
use crate::play::simulation::assert_wins;

/// A toy, with what to print if it fails.
fn case(seed: u64) -> (Toy, String) {
    let toy = Toy::new(seed);
    let context = format!("seed {seed}\n{}", toy.toml());
    (toy, context)
}

#[track_caller]
fn answered<T>(result: hotdice::Result<T>, context: &str) -> T {
    match result {
        Ok(answer) => answer,
        Err(error) => panic!("{error}\n{context}"),
    }
}

#[track_caller]
fn rules(toy: &Toy, context: &str) -> Rules {
    answered(Rules::from_toml(&toy.toml()), context)
}

#[track_caller]
fn assert_agrees(found: f64, plain: f64, context: &str) {
    assert!((found - plain).abs() < 1e-8, "{found}, not {plain}: {context}");
}

fn check_turns(seeds: Range<u64>) {
    for (toy, context) in seeds.map(case) {
        let turn = answered(Turn::solve(&rules(&toy, &context)), &context);
        assert_agrees(turn.expected_points(), expected_points(&toy), &context);
    }
}

fn check_targets(seeds: Range<u64>) {
    for (toy, context) in seeds.map(case) {
        for target in [2, 5] {
            let context = format!("target {target}, {context}");
            let options = TurnOptions::default().target(target);
            let turn = hotdice::turn(&rules(&toy, &context), &options, &Context::default());
            let odds = answered(turn, &context).target.expect(&context);
            assert_agrees(odds.target_chance, target_chance(&toy, target), &context);
        }
    }
}

fn check_games(seeds: Range<u64>) {
    for (toy, context) in seeds.map(case) {
        let game = answered(Game::solve(&rules(&toy, &context)), &context);
        assert_agrees(game.first_player_wins(), first_player_wins(&toy), &context);
    }
}

/// The seed of the dice is fixed, so this passes or fails for good.
fn check_simulations(seeds: Range<u64>) {
    let players: &[_] = &[Optimal, Optimal];
    let options = SimulateOptions::default().players(players).games(20_000_u64).seed(5_u64);
    for (toy, context) in seeds.map(case) {
        let rules = rules(&toy, &context);
        let solved = answered(Game::solve(&rules), &context).first_player_wins();
        let played = answered(hotdice::simulate(&rules, &options, &Context::default()), &context);
        assert_wins(&played.players[0], solved, &context);
    }
}

#[test]
fn turns_agree() {
    check_turns(0..12);
}

#[test]
fn targets_agree() {
    check_targets(0..12);
}

#[test]
fn games_agree() {
    check_games(0..12);
}

#[test]
fn games_are_won_as_often_as_solved() {
    check_simulations(0..12);
}

#[test]
#[ignore = "too slow for a debug build"]
fn many_more_turns_and_targets_agree() {
    check_turns(12..160);
    check_targets(12..160);
}

#[test]
#[ignore = "too slow for a debug build"]
fn many_more_games_agree() {
    check_games(12..160);
}

#[test]
#[ignore = "too slow for a debug build"]
fn many_more_games_are_won_as_often_as_solved() {
    check_simulations(12..60);
}

/// Each entry lists texts that one rule file must have together. A `!` marks one that it must lack.
const MECHANISMS: &[&[&str]] = &[
    &["heat = {"],
    &["start = [1, 0], lasts = 'game'"],
    &["start = [0, 1], lasts = 'game'"],
    &["score = '1 + heat'"],
    &["where = 'marks > 0'\nscore"],
    &["score = 'n + count(2)'"],
    &["on = 'throw'\ndo = 'throw'\noptional"],
    &["on = 'throw'\ndo = 'throw'\ndice = 'a a'"],
    &["on = 'throw'\ndo = 'bust'", "[turn]"],
    &["on = 'throw'\ndo = 'win'"],
    &["on = 'bust'\ndo = 'throw'"],
    &["on = 'bust'\ndo = 'bank'"],
    &["on = 'keep'\ndo = 'throw'"],
    &["on = 'keep'\ndo = 'bank'"],
    &["on = 'keep'\ndo = 'bust'"],
    &["on = 'keep'\ndo = 'win'"],
    &["on = 'bank'\ndo = 'bust'"],
    &["on = 'bank'\ndo = 'win'"],
    &["on = 'bank'\noptional"],
    &["reroll = 1"],
    &["reroll = 2"],
    &["change = "],
    &["add = "],
    &["release = "],
    &["keep = 'any'"],
    &["keep = 'all'"],
    &["keep = 'face'"],
    &["pick = 'one'", "score = '0'", "[turn]"],
    &["pick = 'one'", "score = '-1'", "[turn]"],
    &["lock = ", "!must_score"],
    &["must_score = false", "!draw"],
    &["must_score = false", "draw"],
    &["hot_dice = true"],
    &["hot_dice = false"],
    &["hot_dice = 'forced'"],
    &["[[die]]", "draw"],
    &["[[die]]", "[turn]", "!draw"],
    &["effect = 'bust'"],
    &["effect = 'wipe'"],
    &["effect = 'win'"],
    &["effect = 'throw'"],
    &["min_bank"],
    &["opening"],
    &["penalty"],
    &["bank_if"],
    &["exact", "[turn]", "total = "],
    &["exact", "[turn]", "!total = ", "!score = '-1'"],
    &["final_round = true"],
    &["final_round = 'equal'"],
    &["piggyback"],
    &["their_score = "],
    &["their_marks = "],
    &["before < leader"],
    &["busted"],
    &["hold = 'free'"],
    &["hold = 'stays'"],
    &["hold = 'one-more'"],
    &["[reroll]", "rerolls"],
    &["[reroll]", "on = 'throw'", "on = 'bank'", "on = 'end'"],
    &["![reroll]", "![turn]", "on = 'throw'", "on = 'bank'", "on = 'end'"],
];

#[test]
fn the_seeds_cover_every_mechanism() {
    let files: Vec<_> = (0..60).map(|seed| Toy::new(seed).toml()).collect();
    let has = |file: &String, part: &str| match part.strip_prefix('!') {
        Some(absent) => !file.contains(absent),
        None => file.contains(part),
    };
    let is_covered =
        |parts: &[&str]| files.iter().any(|file| parts.iter().all(|part| has(file, part)));
    let missing: Vec<_> = MECHANISMS.iter().filter(|parts| !is_covered(parts)).collect();
    assert!(missing.is_empty(), "no seed has {missing:?}");
}

/// Positions share the keeps of their rolls, unless a trigger is asked as the dice land.
#[test]
fn a_trigger_on_throw_that_never_fires_changes_nothing() {
    let idle = "[[trigger]]\nname = 'idle'\non = 'throw'\nwhere = 'thrown > 50'\ndo = 'bust'\n";
    for (preset, dice) in [("pickomino", 6), ("midnight", 4), ("shut-the-box", 2)] {
        let text = hotdice::RuleFile::preset(preset).unwrap().text().to_string();
        let [shared, plain] = [text.clone(), format!("{text}\n{idle}")].map(|text| {
            let rules = Rules::from_toml(&text).unwrap().with("dice", dice).unwrap();
            Turn::solve(&rules).unwrap().expected_points()
        });
        assert!(
            plain != 0.0 && (shared / plain - 1.0).abs() < 1e-12,
            "{preset}: {shared}, {plain}"
        );
    }
}
