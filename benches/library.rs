//! The library, inside one process. Every benchmark asserts its answer.

use divan::Bencher;
use hotdice::{AdviseOptions, Analysis, Check, Context, Engine, Game, Rules, Turn, TurnOptions};

fn main() {
    divan::main();
}

fn preset(name: &str) -> Rules {
    Rules::preset(name).unwrap()
}

/// Greed's mean with 12 and with 20 dice is also what icepool gives.
#[divan::bench(args = [6, 12, 20, 30], sample_count = 10)]
fn summary_of_greed(bencher: Bencher, dice: usize) {
    let rules = preset("greed").with("dice", dice).unwrap();
    let (known, mean) = match dice {
        6 => (6, "270625/648"),
        12 => (12, "592427725/209952"),
        _ => (20, "227796512463826625/25389989167104"),
    };
    bencher.bench(|| {
        let summary = Analysis::new(&rules).unwrap().summary();
        assert_eq!((summary.len(), summary[known - 1].mean.to_string()), (dice, mean.into()));
    });
}

#[divan::bench]
fn engine_on_every_roll(bencher: Bencher) {
    let rules = preset("greed");
    let analysis = Analysis::new(&rules).unwrap();
    bencher.bench_local(|| {
        assert_eq!(analysis.compare(Engine::GreedyRecount).unwrap().differences().count(), 221);
    });
}

#[divan::bench]
fn score_thirty_dice(bencher: Bencher) {
    let rules = preset("greed").with("dice", 30).unwrap();
    let roll = rules.roll(&"123456".repeat(5)).unwrap();
    // Six sets of five: four times 1,000 + 200 + 300 + 400 + 500 + 600.
    bencher.bench(|| assert_eq!(rules.score(&roll).unwrap().points(), 12_000));
}

#[divan::bench(sample_count = 20)]
fn check_every_ordering(bencher: Bencher) {
    let rules = preset("farkle-simple");
    let scorer = |dice: &[u8]| {
        let of_face = |face: u8| {
            let count = dice.iter().filter(|die| **die == face).count();
            let (triple, single) = match face {
                1 => (1000, 100),
                5 => (500, 50),
                _ => (100 * usize::from(face), 0),
            };
            count / 3 * triple + count % 3 * single
        };
        (1..=6).map(of_face).sum::<usize>()
    };
    bencher.bench(|| Check::new(&rules).assert(scorer));
}

#[divan::bench(args = ["farkle-simple", "farkle", "greed", "farkle-facebook", "zilch", "ten-thousand", "pig"])]
fn turn(bencher: Bencher, name: &str) {
    let points = match name {
        "farkle-simple" => 446.571_440,
        "farkle" => 542.063_244,
        "greed" => 589.826_579,
        "farkle-facebook" => 545.902_143,
        "zilch" => 620.854_672,
        "ten-thousand" => 654.155_173,
        _ => 8.141_795,
    };
    let rules = preset(name);
    bencher
        .bench(|| assert!((Turn::solve(&rules).unwrap().expected_points() - points).abs() < 5e-7));
}

/// The whole question, whose table has the chance of every target. Read it beside `turn`.
#[divan::bench]
fn turn_with_habits_and_every_target(bencher: Bencher) {
    let (rules, options, context) = (preset("farkle"), TurnOptions::default(), Context::default());
    bencher.bench(|| {
        let targets = hotdice::turn(&rules, &options, &context).unwrap().targets;
        assert!((targets[19].target_chance - 0.277_080_332_2).abs() < 1e-10);
    });
}

/// The model of Farkle's turn and the chances of all its targets up to the last of that table.
#[divan::bench]
fn every_target(bencher: Bencher) {
    let (rules, context) = (preset("farkle"), Context::default());
    let options = AdviseOptions::default().left(6).target(18_400);
    bencher.bench(|| {
        assert!(
            (1e-9..2e-9).contains(&hotdice::advise(&rules, "", &options, &context).unwrap().value)
        );
    });
}

/// This counts all of it: listing the holds, scoring the rolls, and the solve.
#[divan::bench(args = ["yahtzee", "threes"])]
fn turn_of_rerolls(bencher: Bencher, name: &str) {
    let points = if name == "yahtzee" { 28.463_477_221 } else { -504_205_555.0 / 80_621_568.0 };
    let rules = preset(name);
    bencher
        .bench(|| assert!((Turn::solve(&rules).unwrap().expected_points() - points).abs() < 1e-9));
}

/// Dice that differ in the ninth digit are six kinds to the solver, yet play as fair ones do.
#[divan::bench(sample_count = 10)]
fn turn_with_six_kinds_of_dice(bencher: Bencher) {
    let die = |place| format!("[[die]]\nweights = [1, 1, 1.00000000{place}, 1, 1, 1]\n");
    let dice: String = (1..=6).map(die).collect();
    let kcd = include_str!("../src/rules/presets/kcd.toml");
    let rules = Rules::from_toml(&format!("{kcd}\n{dice}")).unwrap();
    bencher.bench(|| {
        assert!((Turn::solve(&rules).unwrap().expected_points() - 564.437_620).abs() < 1e-5)
    });
}

#[divan::bench(args = ["pig", "two-dice-pig", "greed-koans", "farkle-simple"], sample_count = 5)]
fn game(bencher: Bencher, name: &str) {
    let chance = match name {
        "pig" => 0.530_592_725,
        "two-dice-pig" => 0.519_558_894,
        "greed-koans" => 0.539_903_066,
        _ => 0.536_953_032,
    };
    let rules = preset(name);
    bencher.bench(|| {
        assert!((Game::solve(&rules).unwrap().first_player_wins() - chance).abs() < 1e-9)
    });
}

/// Read these beside `game` of `farkle-simple`.
#[divan::bench(args = ["exact", "piggyback"], sample_count = 3)]
fn game_with_a_house_rule(bencher: Bencher, rule: &str) {
    let chance = if rule == "exact" { 0.536_398_077 } else { 0.534_159_770 };
    let rules = preset("farkle-simple").with(&format!("game.{rule}"), true).unwrap();
    bencher.bench(|| {
        assert!((Game::solve(&rules).unwrap().first_player_wins() - chance).abs() < 1e-9)
    });
}
