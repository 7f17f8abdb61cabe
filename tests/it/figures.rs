//! Figures that other programs computed, from the files in `data/`.
//!
//! In `one-throw.csv` an engine's column counts the rolls on which it differs from the optimum,
//! and `mean` and `bust` are those of a full hand. The means in `many-dice.csv` are icepool
//! 2.1.3's.

use hotdice::{Analysis, Engine, Rules};
use itertools::Itertools;

use crate::support::{Sandbox, records};

#[test]
fn every_preset_has_its_figures() {
    let figures = records(include_str!("data/one-throw.csv"));
    let listed = figures.iter().map(|it| it["rules"].as_str()).sorted().collect_vec();
    assert_eq!(listed, Rules::presets().sorted().collect_vec());
    for expected in &figures {
        let name = &expected["rules"];
        let rules = Rules::preset(name).unwrap();
        let analysis = Analysis::new(&rules).unwrap();
        let full_hand = analysis.summary().pop().unwrap();
        assert_eq!(analysis.rolls().count().to_string(), expected["rolls"], "{name}");
        assert_eq!(full_hand.mean.to_string(), expected["mean"], "{name}");
        assert_eq!(full_hand.bust.to_string(), expected["bust"], "{name}");
        for engine in [Engine::Greedy, Engine::Pipeline, Engine::Longest] {
            let differing = analysis.compare(engine).unwrap().differences().count();
            assert_eq!(differing.to_string(), expected[engine.name()], "{name}, {engine}");
        }
    }
}

#[test]
fn means_of_many_dice_are_exact() {
    for expected in records(include_str!("data/many-dice.csv")) {
        let line = format!("table {} --dice {}", expected["rules"], expected["dice"]);
        let last = Sandbox::new().csv(&line).pop().unwrap();
        assert_eq!(format!("{}/{}", last["mean_num"], last["mean_den"]), expected["mean"]);
    }
}

#[test]
fn notable_rolls_have_their_scores() {
    for expected in records(include_str!("data/single-rolls.csv")) {
        let rules = Rules::preset(&expected["rules"]).unwrap();
        let roll = rules.roll(&expected["dice"]).unwrap();
        let partition = match expected["scorer"].as_str() {
            "optimal" => rules.score(&roll),
            engine => engine.parse::<Engine>().unwrap().score(&rules, &roll),
        };
        assert_eq!(partition.unwrap().points().to_string(), expected["points"], "{expected:?}");
    }
}

#[test]
fn the_recount_slip_overpays_221_rolls_of_greed() {
    let rules = Rules::preset("greed").unwrap();
    let analysis = Analysis::new(&rules).unwrap();
    let comparison = analysis.compare(Engine::GreedyRecount).unwrap();
    let gaps =
        comparison.differences().map(|it| (it.taken.points() - it.optimal.points(), it.dice));
    let gaps = gaps.collect_vec();
    assert_eq!(gaps.len(), 221);
    assert!(gaps.iter().all(|(gap, _)| *gap > 0));
    let (_, worst) = gaps.iter().min_by_key(|(gap, _)| -gap).unwrap();
    assert_eq!(worst.to_string(), "1 1 5 5");
}

#[test]
fn the_kata_and_the_game_of_cul_de_chouette_differ_on_30_throws() {
    let both = ["cul-de-chouette-kata", "cul-de-chouette"].map(|it| Rules::preset(it).unwrap());
    let throws = (0..3).map(|_| 1..=6).multi_cartesian_product().map(|it| it.iter().join(" "));
    let points = |rules: &Rules, dice| rules.score(&rules.roll(dice).unwrap()).unwrap().points();
    let throws = throws.collect_vec();
    assert_eq!(throws.iter().filter(|it| points(&both[0], it) != points(&both[1], it)).count(), 30);
}
