//! Exact fractions of a turn, against counts by hand and against the figures in floating point.

use hotdice::{AdviseOptions, Context, Rules, TurnOptions};
use itertools::{Itertools, zip_eq};

use super::assert_near;
use crate::rerolls::toy::{Toy, read};
use crate::support::Sandbox;

#[test]
fn known_turns_have_their_fractions() {
    let exact = |name, target: Option<i64>| {
        let options = TurnOptions::default().target(target).fractions(true);
        hotdice::turn(&Rules::preset(name).unwrap(), &options, &Context::default())
            .unwrap()
            .fractions
            .unwrap()
    };
    let yahtzee = exact("yahtzee", Some(50));
    assert_eq!(yahtzee.target.unwrap().target_chance.to_string(), "347897/7558272");
    // No 1 shows in 15 throws of a die.
    assert_eq!(
        yahtzee.combinations[0].alone.to_string(),
        format!("{}/{}", 6_u64.pow(15) - 5_u64.pow(15), 6_u64.pow(15))
    );
    // icepool's notebook has 6.254.
    assert_eq!(exact("threes", None).expected_points.to_string(), "-504205555/80621568");
}

#[test]
fn fractions_agree_with_the_floats_on_random_turns() {
    for seed in 0..24 {
        let toml = Toy::new(seed).toml(if seed % 4 == 3 { "lock = [1]" } else { "" });
        let turn = hotdice::turn(
            &read(&toml),
            &TurnOptions::default().fractions(true),
            &Context::default(),
        )
        .unwrap();
        let exact = turn.fractions.as_ref().unwrap();
        assert_near(exact.expected_points.to_f64(), turn.expected_points, &toml);
        assert_near(exact.bust.to_f64(), turn.bust, &toml);
        for (exact, odds) in zip_eq(&exact.targets, &turn.targets) {
            assert_near(exact.target_chance.to_f64(), odds.target_chance, &toml);
            assert_near(exact.at_least.to_f64(), odds.at_least, &toml);
        }
        for (exact, odds) in zip_eq(&exact.distribution, &turn.distribution) {
            assert_near(exact.probability.to_f64(), odds.probability, &toml);
        }
        for (exact, odds) in exact.combinations.iter().zip(&turn.combinations) {
            assert_near(exact.alone.to_f64(), odds.alone, &toml);
        }
    }
}

#[test]
fn advice_for_a_box_has_every_open_one() {
    let options =
        AdviseOptions::default().rerolls(1_usize).of_box("Full House").card([("fours".into(), 12)]);
    let rules = Rules::preset("yahtzee").unwrap();
    let advice =
        hotdice::advise(&rules, "4 4 1 2 6", &options.fractions(true), &Context::default())
            .unwrap();
    // Three dice show three alike but for 4s in 5 ways, and a 4 with a pair in 15.
    assert_eq!(
        (advice.options[0].keep.to_string(), advice.fraction.unwrap().to_string()),
        ("4 4".into(), "5/54".into())
    );
    assert_near(advice.value, 20.0 / 216.0, "");
    let names = advice.boxes.iter().map(|odds| odds.name.clone()).collect_vec();
    assert_eq!(
        names,
        rules.pieces().boxes.into_iter().filter(|name| name != "fours").collect_vec()
    );
    assert_near(
        advice.boxes.iter().find(|odds| odds.name == "yahtzee").unwrap().chance,
        1.0 / 216.0,
        "",
    );
    advice.options.iter().for_each(|option| {
        assert_near(option.fraction.as_ref().unwrap().to_f64(), option.value, "")
    });
}

#[test]
fn text_has_a_fraction_in_one_cell_and_csv_in_two() {
    let sandbox = Sandbox::new();
    assert!(
        sandbox
            .stdout("table farkle grid --fractions")
            .lines()
            .any(|line| line.ends_with(" 5/216"))
    );
    assert!(!sandbox.stdout("table pig --fractions").contains("_num"));
    let throw = &sandbox.csv("table pig --fractions")[0];
    assert_eq!([&throw["bust_num"], &throw["bust_den"]], ["1", "6"]);
    assert!(throw.values().all(|cell| !cell.contains('/')));
    let turn = &sandbox.csv("turn yahtzee --target 50 --fractions")[0];
    assert_eq!([&turn["target_chance_num"], &turn["target_chance_den"]], ["347897", "7558272"]);
    let best = &sandbox.csv("advise yahtzee 4 4 1 2 6 --rerolls 1 --box full-house --fractions")[0];
    assert_eq!([&best["value_num"], &best["value_den"]], ["5", "54"]);
}
