//! A match and its solved game against each other, and against `advise`, in games of random play.

use std::ops::Range;

use hotdice::{Context, GameLog, Match, MatchOptions, Measure, Next, Rules, SolvedGame};

use super::{about, assert_near, solve, solved_toys, step_at_random};
use crate::play::toy::Random;

/// What a match is worth to a seat. Only in a race can that seat be another than the mover.
fn worth_to(seat: usize, solved: &SolvedGame, game: &Match) -> f64 {
    let value = solved.value(game).unwrap();
    if game.mover() == seat { value } else { 1.0 - value }
}

/// A throw is worth the mean of its outcomes, and an action what follows it.
fn assert_consistent(solved: &SolvedGame, game: &Match) {
    let context = || format!("{game:?}\n{}", about(solved));
    let after = |step: &dyn Fn(&mut Match) -> hotdice::Result<()>| {
        let mut next = game.clone();
        step(&mut next).unwrap_or_else(|error| panic!("{error}\n{}", context()));
        worth_to(game.mover(), solved, &next)
    };
    let outcomes = game.outcomes().unwrap();
    if game.next() == Next::Dice {
        assert_near(outcomes.iter().map(|outcome| outcome.chance).sum(), 1.0, context);
        let each = outcomes.iter().map(|it| it.chance * after(&|next| next.roll(&it.roll)));
        assert_near(solved.value(game).unwrap(), each.sum(), context);
    }
    for (action, value) in solved.action_values(game).unwrap().into_iter().enumerate() {
        assert_near(value, after(&|next| next.apply(action)), context);
    }
}

/// Each decision of a review is a situation to which `advise` gives the same values.
fn assert_advised(solved: &SolvedGame, game: &Match) {
    let context = Context::default();
    let review = solved.grade_log(&GameLog::from_iter([game.clone()]), &context).unwrap();
    for decision in &review.decisions {
        let about = || format!("{}\n{}", decision.advise, about(solved));
        let advice =
            solved.advise(&decision.situation.roll, &decision.situation.options(), &context);
        let advice = advice.unwrap_or_else(|error| panic!("{error}\n{}", about()));
        let loses = |value: f64| (advice.value - value - decision.cost).abs() < 1e-7;
        assert!(advice.options.iter().any(|option| loses(option.value)), "{}", about());
        if solved.measure() != Measure::ExpectedPoints {
            assert_near(advice.value, decision.value + decision.cost, about);
        }
    }
    for player in &review.players {
        let sum = player.expected.unwrap() + player.luck + player.skill;
        assert!((sum - player.result).abs() < 1e-6, "{player:?}\n{}", about(solved));
    }
}

fn assert_saved(game: &Match) {
    let json = game.to_json().unwrap();
    let read = Match::from_json(&json).unwrap_or_else(|error| panic!("{error}\n{json}"));
    assert_eq!((read.situation(), read.to_json().unwrap()), (game.situation(), json));
}

/// An action that shows as no other does is found by those words.
fn assert_typed(game: &Match) {
    let all = game.actions();
    for action in &all {
        let words = action.to_string();
        if all.iter().filter(|other| other.to_string() == words).count() == 1 {
            let found = game.find(&words).map_err(|error| error.to_string());
            assert_eq!(
                found,
                Ok(action.index),
                "{words}\n{game:?}\n{}",
                game.rules().as_ref().text()
            );
        }
    }
}

fn check(solved: &SolvedGame, seed: u64, steps: usize) {
    // More turns for points follow than are played, as the last leaves a penalty unpaid.
    let mut game = match solved.measure() {
        Measure::ExpectedPoints => {
            let options = MatchOptions::default().seats(1_usize).rounds(1_000_usize).seed(seed);
            Match::new(solved.rules(), &options).unwrap()
        }
        _ => solved.start(seed),
    };
    let random = &mut Random(seed);
    for _ in 0..steps {
        if game.next() == Next::Nobody {
            break;
        }
        assert_consistent(solved, &game);
        assert_typed(&game);
        let before = game.situation();
        step_at_random(&mut game, random);
        let mut back = game.clone();
        assert!(back.undo().unwrap());
        assert_eq!(back.situation(), before);
    }
    assert_advised(solved, &game);
    assert_saved(&game);
}

fn check_toys(seeds: Range<u64>) {
    for seed in seeds {
        for solved in solved_toys(seed) {
            (0..3).for_each(|game| check(&solved, game, 40));
        }
    }
}

#[test]
fn random_rules_agree() {
    check_toys(0..8);
}

#[test]
#[ignore = "too slow for a debug build"]
fn many_more_random_rules_agree() {
    check_toys(8..80);
}

/// A race is cut down to about three turns. Maxi Yatzy takes too long, and is Yatzy with more boxes.
#[test]
#[ignore = "too slow for a debug build"]
fn every_preset_agrees() {
    let with_a_badge = Rules::preset("kcd-badges").unwrap().with("might", 1).unwrap();
    let names = Rules::presets().filter(|name| *name != "maxi-yatzy");
    for rules in names.map(|name| Rules::preset(name).unwrap()).chain([with_a_badge]) {
        let turn = SolvedGame::of_a_turn(&rules, &Context::default()).unwrap();
        check(&turn, 1, 60);
        if rules.as_ref().text().contains("\n[game]") {
            let short = rules.with("game.goal", 2 * turn.start_value().ceil() as i64).unwrap();
            check(&solve(&short.with("game.floor", 0).unwrap()), 2, 60);
        }
    }
}
