//! The command, as a whole process. Every benchmark asserts its answer.

use std::process::Command;

use divan::Bencher;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::Value;
use tempfile::TempDir;

fn main() {
    divan::main();
}

fn run(folder: &TempDir, line: &str) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hotdice"));
    let output = command
        .current_dir(folder)
        .args(line.split(' '))
        .args(["--format", "json"])
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// A folder with an inventory of so many different dice.
fn with_inventory(dice: usize) -> TempDir {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut text = "die,w1,w2,w3,w4,w5,w6\n".to_string();
    for die in 1..=dice {
        let weights = [(); 6].map(|()| random.random_range(1..=9).to_string());
        text += &format!("die {die},{}\n", weights.join(","));
    }
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("dice.csv"), text).unwrap();
    folder
}

/// The rules of `kcd`, with the hand that `loadout` found best.
fn write_best_rules(folder: &TempDir) {
    let hand = std::fs::read_to_string(folder.path().join("out/best-hand.toml")).unwrap();
    let kcd = include_str!("../src/rules/presets/kcd.toml");
    std::fs::write(folder.path().join("best.toml"), format!("{kcd}\n{hand}")).unwrap();
}

#[divan::bench(args = ["farkle-facebook", "ten-thousand", "farkle --dice 7", "farkle --full"], sample_count = 3)]
fn game_to_a_goal(bencher: Bencher, game: &str) {
    let folder = TempDir::new().unwrap();
    let wins = match game {
        "farkle-facebook" => 0.534_870_262,
        "ten-thousand" => 0.476_694_781,
        "farkle --dice 7" => 0.547_193_543,
        _ => 0.528_850_749,
    };
    bencher.bench(|| {
        let game = run(&folder, &format!("game {game} --no-cache"));
        assert!((number(&game["first_player_wins"]) - wins).abs() < 1e-9);
    });
}

#[divan::bench(args = ["yahtzee", "yatzy", "generala", "yahtzee --full"], sample_count = 5)]
fn game_on_a_card(bencher: Bencher, game: &str) {
    let folder = TempDir::new().unwrap();
    let mean = match game {
        "yatzy" => 248.439_989_377_9,
        "generala" => 151.898_955_183_0,
        _ => 254.587_728_734_5,
    };
    bencher.bench(|| {
        let card = run(&folder, &format!("game {game} --no-cache"));
        assert!((number(&card["expected_points"]) - mean).abs() < 5e-11);
    });
}

#[divan::bench(args = ["farkle", "yatzy", "zombie-dice"], sample_count = 3)]
fn review(bencher: Bencher, rules: &str) {
    let folder = TempDir::new().unwrap();
    bencher.bench(|| {
        let review = run(&folder, &format!("review {rules} --no-cache"));
        let sections = review["sections"].as_array().unwrap();
        assert_eq!(sections.iter().filter(|section| section["method"].is_string()).count(), 7);
    });
}

#[divan::bench(sample_count = 1)]
fn the_largest_card(bencher: Bencher) {
    let folder = TempDir::new().unwrap();
    bencher.bench(|| {
        let card = run(&folder, "game maxi-yatzy --no-cache");
        // jokkebk/maxiyatzy publishes the mean after rounding it to a 32-bit float.
        assert_eq!(format!("{:.6}", number(&card["expected_points"]) as f32), "383.305389");
    });
}

#[divan::bench(args = ["yahtzee --target 300", "generala --target 150 --full"], sample_count = 1)]
fn target_on_a_card(bencher: Bencher, game: &str) {
    let folder = TempDir::new().unwrap();
    let chance = if game.starts_with("yahtzee") { 0.176_018_772_1 } else { 0.554_817_382_1 };
    bencher.bench(|| {
        let card = run(&folder, &format!("game {game} --no-cache"));
        assert!((number(&card["target_chance"]) - chance).abs() < 1e-10);
    });
}

/// The seventh turn, with all six boxes of the bonus open on both cards, which is the most work.
#[divan::bench(sample_count = 5)]
fn advice_against_a_card(bencher: Bencher) {
    let folder = TempDir::new().unwrap();
    let card = "three-of-a-kind=20,four-of-a-kind=0,full-house=25,small-straight=30,large-straight=40,yahtzee=50";
    bencher.bench(|| {
        let advice =
            run(&folder, &format!("advise yahtzee --card {card} --their-card {card} --no-cache"));
        // To reply to the mean can only do better than to play for it too.
        assert!((0.5..0.53).contains(&number(&advice["value"])));
    });
}

#[divan::bench(sample_count = 3)]
fn advice_at_a_table(bencher: Bencher) {
    let folder = TempDir::new().unwrap();
    bencher.bench(|| {
        let advice = run(&folder, "advise farkle --left 6 --scores 0,0,0,0");
        assert!((0.25..0.32).contains(&number(&advice["value"])));
    });
}

#[divan::bench(args = ["pickomino", "martian-dice", "zombie-dice", "great-rolled-ones"], sample_count = 5)]
fn turn_with_triggers(bencher: Bencher, rules: &str) {
    let folder = TempDir::new().unwrap();
    let mean = match rules {
        "pickomino" => 1.644_729_674_0,
        "martian-dice" => 3.110_381_746_8,
        "zombie-dice" => 2.259_115_392_4,
        _ => 8.918_054_196_5,
    };
    bencher.bench(|| {
        assert!(
            (number(&run(&folder, &format!("turn {rules}"))["expected_points"]) - mean).abs()
                < 1e-10
        )
    });
}

#[divan::bench(args = ["great-rolled-ones", "kcd-badges --set doppelganger=1", "zombie-dice"], sample_count = 3)]
fn game_with_triggers(bencher: Bencher, game: &str) {
    let folder = TempDir::new().unwrap();
    let wins = match game {
        "great-rolled-ones" => 0.449_553_413,
        "zombie-dice" => 0.476_676_038,
        _ => 0.732_852_675,
    };
    bencher.bench(|| {
        let game = run(&folder, &format!("game {game} --no-cache"));
        assert!((number(&game["first_player_wins"]) - wins).abs() < 1e-9);
    });
}

/// The shares are those that `game --full` gives, and four standard errors are allowed.
#[divan::bench(args = ["optimal optimal", "optimal max-points", "max-points max-points"], sample_count = 3)]
fn simulate_a_million_games(bencher: Bencher, players: &str) {
    let folder = TempDir::new().unwrap();
    let (first, second) = players.split_once(' ').unwrap();
    let line = format!("simulate farkle-simple --games 1000000 --player {first} --player {second}");
    bencher.bench(|| {
        let first = &run(&folder, &line)["players"][0];
        match players {
            "optimal optimal" => assert!((number(&first["wins"]) - 0.536_953).abs() < 0.002),
            "optimal max-points" => assert!((number(&first["wins"]) - 0.561_53).abs() < 0.002),
            // A little under the best turn's 446.57, as a last turn stops at the goal.
            _ => assert!((440.0..446.6).contains(&number(&first["turn_points"]))),
        }
    });
}

#[divan::bench(sample_count = 3)]
fn sweep_ten_thousand_variants(bencher: Bencher) {
    let folder = TempDir::new().unwrap();
    bencher.bench(|| {
        let rows =
            run(&folder, "sweep farkle --vary straight=50..5000:50 --vary three_pairs=50..5000:50");
        let as_published = &rows[29 * 100 + 29];
        assert_eq!(rows.as_array().unwrap().len(), 10_000);
        assert!((number(&as_published["turn_points"]) - 542.063_244).abs() < 5e-7);
    });
}

#[divan::bench(sample_count = 5)]
fn loadout_of_39_dice_by_throw(bencher: Bencher) {
    let folder = with_inventory(39);
    bencher.bench(|| {
        let best = &run(&folder, "loadout kcd --inventory dice.csv --by throw --out out")[0];
        write_best_rules(&folder);
        assert_eq!(best["exhaustive"], true);
        assert_eq!(best["value"], run(&folder, "table best.toml")[5]["mean"]);
    });
}

#[divan::bench(args = [16, 22], sample_count = 3)]
fn loadout_by_turn(bencher: Bencher, dice: usize) {
    let folder = with_inventory(dice);
    bencher.bench(|| {
        let best = &run(&folder, "loadout kcd --inventory dice.csv --by turn --out out")[0];
        write_best_rules(&folder);
        assert_eq!(best["exhaustive"], true);
        assert_eq!(best["value"], run(&folder, "turn best.toml")["expected_points"]);
    });
}

#[divan::bench(args = [100_000, 1_000_000], sample_count = 3)]
fn check_a_results_file(bencher: Bencher, rows: usize) {
    let folder = TempDir::new().unwrap();
    let text = format!("dice,score\n{}", "1 5 2 3 3 4,150\n2 2 2 6,200\n".repeat(rows / 2));
    std::fs::write(folder.path().join("results.csv"), text).unwrap();
    bencher
        .bench(|| assert_eq!(run(&folder, "check greed --results results.csv")["answers"], rows));
}
