//! Grades of bots, against figures that are found in other ways.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use hotdice::{
    Action, Bot, BotGrade, Context, ErrorKind, GradeOptions, Rules, Situation, SolvedGame,
    Strategy, TurnOptions,
};

use super::{about, assert_near, plain, solve, solved_toys};
use crate::play::simulation::simulate;
use crate::support::{ask, assert_mentions, on_threads, rules};

/// It has a whim for each roll, but stops where it can once the turn has 6 points.
fn whimsical(situation: &Situation) -> usize {
    let mut hasher = DefaultHasher::new();
    (situation.roll.to_string(), situation.total, &situation.scores).hash(&mut hasher);
    let stops = situation.actions.iter().position(|it| it.action == Action::Bank && it.total >= 6);
    stops.unwrap_or(hasher.finish() as usize % situation.actions.len())
}

fn grade(solved: &SolvedGame, bot: impl Into<Bot<'static>>, options: GradeOptions) -> BotGrade {
    let grade = solved.grade(bot.into(), &options, &Context::default());
    grade.unwrap_or_else(|error| panic!("{error}\n{}", about(solved)))
}

fn turn_of(rules: &Rules) -> SolvedGame {
    SolvedGame::of_a_turn(rules, &Context::default()).unwrap()
}

fn strategy(name: &str) -> Strategy {
    name.parse().unwrap()
}

/// The shares sum to the cost, and `advise` finds each loss.
fn assert_accounted_for(solved: &SolvedGame, grade: &BotGrade) {
    let shares: f64 = grade.mistakes.iter().map(|mistake| mistake.share).sum();
    assert_near(shares + grade.other_share, grade.cost, || about(solved));
    assert!(grade.mistakes.is_sorted_by(|a, b| a.share >= b.share));
    for mistake in &grade.mistakes {
        let context = || format!("{mistake:?}\n{}", about(solved));
        assert_near(mistake.frequency * mistake.loss, mistake.share, context);
        let (roll, options) = (&mistake.situation.roll, mistake.situation.options());
        let advice = solved.advise(roll, &options, &Context::default());
        let advice = advice.unwrap_or_else(|error| panic!("{error}\n{}", context()));
        let loses = |value: f64| (advice.value - value - mistake.loss).abs() < 1e-7;
        assert!(advice.options.iter().any(|option| loses(option.value)), "{}", context());
    }
}

fn check_toys(seeds: Range<u64>) {
    let mut compared = 0;
    for seed in seeds.clone() {
        for solved in solved_toys(seed) {
            let (is_a_race, text) = (solved.is_of_a_race(), solved.rules().as_ref().text());
            let seat = usize::from(is_a_race) * seed as usize % 2;
            // One turn alone is not the long run, which a penalty is spread over.
            let Some(plain) = (is_a_race || !text.contains("penalty"))
                .then(|| plain::value_of(whimsical, &solved, seat, 10_000))
                .flatten()
            else {
                continue;
            };
            let options = GradeOptions::default().seat(is_a_race.then_some(seat + 1));
            let grade = grade(&solved, Bot::new(whimsical), options);
            assert!(grade.exact && grade.margin == 0.0);
            let is_near = (grade.expected_points - plain).abs() < 1e-6;
            assert!(is_near, "{grade:?}, not {plain}\n{}", about(&solved));
            assert_accounted_for(&solved, &grade);
            compared += 1;
        }
    }
    assert!(compared >= 4 * seeds.count(), "only {compared} games were small enough");
}

#[test]
fn a_grade_is_what_plain_iteration_finds() {
    check_toys(0..4);
}

#[test]
#[ignore = "too slow for a debug build"]
fn many_more_grades_are_what_plain_iteration_finds() {
    check_toys(4..30);
}

#[test]
fn the_best_play_costs_nothing() {
    for solved in (0..3).flat_map(solved_toys) {
        let grade = grade(&solved, Strategy::Optimal, GradeOptions::default().max_cost(0.0));
        assert_eq!((grade.cost, grade.mistakes.len(), grade.passed), (0.0, 0, Some(true)));
        assert_eq!(grade.expected_points, solved.start_value());
    }
}

/// `turn` follows a strategy through the graph, and `grade` sums its losses on real dice.
#[test]
fn a_strategy_scores_what_turn_says() {
    for (name, player) in [
        ("farkle", "bank-at:350"),
        ("farkle", "keep-most"),
        ("farkle-facebook", "bank-at:300,250,400,950,2800,3000"),
        ("ten-thousand", "bank-at:500"),
        ("two-dice-pig", "bank-at:12"),
        ("great-rolled-ones", "bank-at:6"),
    ] {
        let (rules, player) = (rules(name, ""), strategy(player));
        let turn = ask(hotdice::turn, &rules, TurnOptions::default().players([player.clone()]));
        let (solved, context) = (turn_of(&rules), || format!("{player} in {name}"));
        let grade = grade(&solved, player.clone(), GradeOptions::default());
        assert_near(grade.expected_points, turn.players[0].expected_points, context);
        assert_accounted_for(&solved, &grade);
    }
}

#[test]
fn a_sample_covers_the_exact_cost_and_repeats_on_any_threads() {
    let small_card = crate::rerolls::toy::read(&crate::rerolls::toy::Toy::new(2).card_toml());
    for solved in
        [solve(&rules("pig", "game.goal=20")), turn_of(&rules("zilch", "")), solve(&small_card)]
    {
        let exact = grade(&solved, Bot::new(whimsical), GradeOptions::default());
        let sample = || grade(&solved, Bot::new(whimsical), GradeOptions::default().games(4_000));
        let (one, two) = (on_threads(1, sample), on_threads(2, sample));
        assert_eq!((one.exact, one.games, one.cost), (false, Some(4_000), two.cost));
        assert!(one.margin > 0.0 && one.margin < exact.cost / 8.0, "{one:?}");
        assert!((one.cost - exact.cost).abs() < 2.0 * one.margin, "{one:?}, not {}", exact.cost);
        assert_accounted_for(&solved, &one);
    }
}

#[test]
fn a_game_with_too_many_situations_is_sampled() {
    let solved = solve(&rules("generala", ""));
    let grade = grade(&solved, Strategy::Greedy, GradeOptions::default());
    assert_eq!((grade.exact, grade.games), (false, Some(2_000)));
    let played = simulate(solved.rules(), &[Strategy::Greedy], 100_000, 1);
    let mean = played.players[0].card.as_ref().unwrap().score;
    assert!((grade.expected_points - mean).abs() < 2.0 * grade.margin, "{grade:?}, not {mean}");
}

#[test]
fn a_bot_wins_as_often_in_a_simulation_as_its_grade_says() {
    let solved = solve(&rules("pig", "game.goal=20"));
    let exact = grade(&solved, Bot::new(whimsical), GradeOptions::default().seat(2));
    let options = hotdice::SimulateOptions::default().games(24_000_u64);
    let options = options.players([Strategy::Optimal, Strategy::Bot]);
    let bots = vec![Bot::new(whimsical)];
    let played = hotdice::simulate_with_bots(solved.rules(), bots, &options, &Context::default());
    crate::play::simulation::assert_wins(
        &played.unwrap().players[1],
        exact.win_chance.unwrap(),
        "",
    );
}

#[test]
fn a_closure_that_goes_wrong_is_told_how() {
    let refusal = |bot: Bot| {
        let (pig, options) = (rules("pig", ""), GradeOptions::default());
        let error = hotdice::grade(&pig, bot, &options, &Context::default()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Bot);
        error.to_string()
    };
    assert_mentions(&refusal(Bot::new(|_| 2)), &["chose action 2", "from 0 to 1", "\"roll\""]);
    assert_mentions(&refusal(Bot::batch(|_| Ok(vec![0]))), &["gave 1 answer to"]);
    let mut flips = [0, 1].into_iter().cycle();
    let fickle = Bot::new(move |_| flips.next().unwrap());
    assert_mentions(&refusal(fickle), &["answers at random", "games"]);
}
