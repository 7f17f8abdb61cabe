//! Opponents of a stated strength are as strong as they say.

use hotdice::{Context, GradeOptions, SolvedGame, Strategy};

use super::solve;
use crate::support::{assert_mentions, rules};

/// Gives its exact value, over both seats of a race.
fn graded(solved: &SolvedGame, name: &str) -> f64 {
    let (strategy, context): (Strategy, _) = (name.parse().unwrap(), Context::default());
    let handicap = *solved.computer(&strategy, &context).unwrap().handicap().unwrap();
    let seats = if solved.is_of_a_race() { vec![Some(1), Some(2)] } else { vec![None] };
    let in_seat = |seat: &Option<usize>| {
        let options = GradeOptions::default().seat(*seat).top(usize::MAX);
        let grade = solved.grade(strategy.clone().into(), &options, &context).unwrap();
        assert!(grade.exact);
        assert!(grade.mistakes.iter().all(|mistake| mistake.loss <= handicap.largest_mistake));
        grade.expected_points
    };
    let value = seats.iter().map(in_seat).sum::<f64>() / seats.len() as f64;
    assert!((value - handicap.value).abs() < 2.0 * handicap.margin, "{value}, not {handicap:?}");
    value
}

#[test]
fn one_wins_its_share_of_races() {
    let solved = solve(&rules("pig", "game.goal=40"));
    for (name, share) in [("medium", 0.35), ("wins:40%", 0.4), ("hard", 0.45)] {
        let wins = graded(&solved, name);
        assert!((wins - share).abs() < 0.02, "{name} wins {wins}");
    }
}

#[test]
fn one_scores_its_share_of_the_best_mean() {
    let solved = SolvedGame::of_a_turn(&rules("farkle", ""), &Context::default()).unwrap();
    let share = graded(&solved, "scores:90%") / solved.start_value();
    assert!((share - 0.9).abs() < 0.01, "{share}");
}

#[test]
fn a_strength_that_cannot_be_had_is_refused() {
    let solved = solve(&rules("pig", "game.goal=20"));
    for (name, why) in [
        ("wins:60%", "at most 50%"),
        ("wins:1%", "one who chooses by lot gets about"),
        ("scores:90%", "is not for a race"),
    ] {
        let refusal = name.parse().and_then(|it| solved.computer(&it, &Context::default()));
        assert_mentions(&refusal.unwrap_err().to_string(), &[why]);
    }
}
