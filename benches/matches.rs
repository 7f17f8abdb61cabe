//! Stepping through games, and asking a solved one. Every benchmark asserts its answer.

use divan::Bencher;
use divan::counter::ItemsCount;
use hotdice::{Bot, Context, GradeOptions, Match, MatchOptions, Next, Rules, SolvedGame};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const STEPS: usize = 200_000;

fn main() {
    divan::main();
}

fn preset(name: &str) -> Rules {
    Rules::preset(name).unwrap()
}

/// A step is a throw or an action, and the players choose by lot.
#[divan::bench(args = ["pig", "farkle", "yahtzee", "zombie-dice"], sample_count = 10)]
fn steps(bencher: Bencher, name: &str) {
    let start = Match::new(&preset(name), &MatchOptions::default()).unwrap();
    bencher.counter(ItemsCount::new(STEPS)).bench(|| {
        let (mut game, mut games) = (start.again(0), 0);
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..STEPS {
            if game.next() == Next::Nobody {
                games += 1;
                game = start.again(games);
            }
            match game.next() {
                Next::Dice => game.throw().unwrap(),
                _ => game.apply(random.random_range(0..game.action_count())).unwrap(),
            }
        }
        assert!(games > 20, "only {games} games ended");
    });
}

/// Each decision of some games of the best play.
fn decisions(solved: &SolvedGame) -> Vec<Match> {
    let mut all = Vec::new();
    for mut game in (0..5).map(|seed| solved.start(seed)) {
        while game.next() != Next::Nobody {
            if game.next() == Next::Dice {
                game.throw().unwrap();
            } else {
                all.push(game.clone());
                game.apply(solved.best(&game).unwrap()).unwrap();
            }
        }
    }
    all
}

fn assert_the_best_is_the_value(solved: &SolvedGame, game: &Match, value: f64) {
    assert_eq!(solved.action_values(game).unwrap().into_iter().fold(f64::MIN, f64::max), value);
}

/// The value of every action of a decision, in a turn that was asked about before.
#[divan::bench(args = ["pig", "farkle", "yahtzee"], sample_count = 10)]
fn values_in_a_known_turn(bencher: Bencher, name: &str) {
    let solved = SolvedGame::new(&preset(name), &Context::default()).unwrap();
    let games = decisions(&solved);
    let values: Vec<_> = games.iter().map(|game| solved.value(game).unwrap()).collect();
    bencher.counter(ItemsCount::new(games.len())).bench(|| {
        for (game, value) in games.iter().zip(&values) {
            assert_the_best_is_the_value(&solved, game, *value);
        }
    });
}

/// The same along games that are new to it, so that each turn is worked out as it comes.
#[divan::bench(args = ["pig", "farkle", "yahtzee"], sample_count = 10, sample_size = 1)]
fn values_in_new_games(bencher: Bencher, name: &str) {
    let context = Context::default();
    let solved = SolvedGame::new(&preset(name), &context).unwrap();
    let (games, bytes) = (decisions(&solved), solved.to_bytes().unwrap());
    let values: Vec<_> = games.iter().map(|game| solved.value(game).unwrap()).collect();
    let fresh = || SolvedGame::from_bytes(&bytes, &context).unwrap();
    bencher.counter(ItemsCount::new(games.len())).with_inputs(fresh).bench_refs(|fresh| {
        for (game, value) in games.iter().zip(&values) {
            assert_the_best_is_the_value(fresh, game, *value);
        }
    });
}

/// The bot keeps the most points and banks from 350, so its mean is that of `turn --player`.
#[divan::bench(sample_count = 10)]
fn grade_a_bot_of_farkle(bencher: Bencher) {
    let (rules, options, context) = (preset("farkle"), GradeOptions::default(), Context::default());
    bencher.bench(|| {
        let bot = Bot::new(|situation| {
            let richest = &situation.actions[0];
            let has_a_throw = situation.actions.get(1).is_some_and(|it| it.keep == richest.keep);
            usize::from(has_a_throw && richest.total < 350)
        });
        let grade = hotdice::grade(&rules, bot, &options, &context).unwrap();
        assert!(grade.exact && (grade.expected_points - 432.06).abs() < 0.005, "{grade:?}");
    });
}
