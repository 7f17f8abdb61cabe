//! Turns and games: `turn`, `game`, `advise` and `simulate`.

mod agreement;
mod cache;
mod commands;
mod conformance;
mod figures;
mod hard_games;
mod ladder;
mod long_games;
mod paper;
mod plain;
mod plain_game;
mod rated_sheet;
mod refusals;
mod sheet;
pub mod simulation;
mod statistics;
mod strategy_file;
pub mod targets;
mod ties;
pub mod toy;

/// One face busts, and the other scores 1.
const COIN: &str = r#"
dice = 1
sides = 2
[[combo]]
name = "head"
dice = "2"
score = 1
[turn]
[game]
goal = 2
"#;

/// The same coin with no choices: a head scores `up`, and a tail `down`.
const RACE: &str = r#"
dice = 1
sides = 2
pick = "one"
[params]
up = 1
down = 0
[[combo]]
name = "toss"
dice = "a"
score = "if(a == 2, up, down)"
[game]
goal = 2
"#;

#[track_caller]
fn assert_near(found: impl Into<Option<f64>>, expected: f64, context: &str) {
    let found = found.into().unwrap();
    assert!((found - expected).abs() < 1e-7, "{found}, not {expected}: {context}");
}

/// Some random house rules make games of thousands of turns, which only the solver is quick at.
/// Past a million, a game with choices is more likely one with no end that the solver has missed.
fn is_long(game: &hotdice::RaceResult) -> bool {
    game.expected_turns.is_some_and(|turns| turns > 100.0 && (turns < 1e6 || game.one_throw))
}
