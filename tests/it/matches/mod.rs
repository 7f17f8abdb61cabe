//! Games that are stepped, kept, graded and exported.

mod agreement;
mod bots;
mod export;
mod grading;
mod logs;
mod plain;
mod sitting;
mod stepping;
mod stored;
mod strength;

use hotdice::{Context, ErrorKind, Match, MatchOptions, Next, Rules, SolvedGame};

use crate::play::toy::{Random, Toy};
use crate::{rerolls, triggers};

fn start(rules: &Rules, seats: usize, seed: u64) -> Match {
    Match::new(rules, &MatchOptions::default().seats(seats).seed(seed)).unwrap()
}

fn solve(rules: &Rules) -> SolvedGame {
    SolvedGame::new(rules, &Context::default()).unwrap()
}

/// Takes some steps. Each is dice, or an action as it is typed.
#[track_caller]
fn take(game: &mut Match, steps: &[&str]) {
    for step in steps {
        match game.next() {
            Next::Dice => game.roll(step).unwrap(),
            _ => game.apply(game.find(step).unwrap()).unwrap(),
        }
    }
}

fn step_at_random(game: &mut Match, random: &mut Random) {
    match game.next() {
        Next::Dice => game.throw().unwrap(),
        _ => game.apply(random.within(0, game.action_count() as i64 - 1) as usize).unwrap(),
    }
}

/// Small random rules of every kind: races of keeps and of re-rolls, a card, and one with triggers.
fn toys(seed: u64) -> Vec<Rules> {
    let of_rerolls = rerolls::toy::Toy::new(seed);
    let ending = ["", "exact = true", "final_round = true", "final_round = 'equal'"];
    let race = format!("[game]\ngoal = 11\nfloor = -2\n{}", ending[seed as usize % 4]);
    let texts = [
        Toy::new(seed).toml(),
        Toy::with_house_rules(seed).toml(),
        Toy::race_with_house_rules(seed).toml(),
        of_rerolls.toml(&race),
        of_rerolls.card_toml(),
        triggers::toy::Toy::new(seed).toml(),
    ];
    texts.iter().map(|text| rerolls::toy::read(text)).collect()
}

/// The game of each toy that has an end, and its turn for points.
fn solved_toys(seed: u64) -> Vec<SolvedGame> {
    let (context, mut all) = (Context::default(), Vec::new());
    for rules in toys(seed) {
        match SolvedGame::new(&rules, &context) {
            Ok(game) if !game.is_of_a_race() => all.push(game),
            Ok(race) => all.extend([race, SolvedGame::of_a_turn(&rules, &context).unwrap()]),
            Err(error) => {
                let is_endless = error.to_string().contains(" end");
                assert!(error.kind() == ErrorKind::Rules && is_endless, "{error}");
            }
        }
    }
    assert!(all.len() >= 5, "seed {seed} has only {} games", all.len());
    all
}

/// What to print if a test of this game fails.
fn about(solved: &SolvedGame) -> String {
    format!("{:?} of\n{}", solved.measure(), solved.rules().as_ref().text())
}

#[track_caller]
fn assert_near(found: f64, expected: f64, context: impl FnOnce() -> String) {
    let is_near = (found - expected).abs() <= 2e-8 * expected.abs().max(1.0);
    assert!(is_near, "{found}, not {expected}: {}", context());
}
