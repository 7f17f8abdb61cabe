//! The share of throws and the points, against a plain count over all throws.

use serde_json::{Value, json};

use super::scorers::{best, chouette, koans};
use super::{report, rolls, throws};
use crate::support::{Sandbox, assert_mentions};

/// `gap` is the scorer's answer less the right one, and `weight` a throw's relative chance.
#[track_caller]
fn assert_effect(report: &Value, n: usize, gap: impl Fn(&[u8]) -> i64, weight: fn(&[u8]) -> i64) {
    let throws = throws(n);
    let sum = |of: fn(i64) -> i64| throws.iter().map(|it| weight(it) * of(gap(it))).sum::<i64>();
    let figures = [
        ("share", sum(|gap| (gap != 0).into())),
        ("lost", sum(|gap| (-gap).max(0))),
        ("gained", sum(|gap| gap.max(0))),
    ];
    assert_eq!(report["effect"]["n"], n);
    for (key, total) in figures {
        let (given, counted) =
            (report["effect"][key].as_f64().unwrap(), total as f64 / sum(|_| 1) as f64);
        assert!(total > 0 && (given - counted).abs() < 1e-9, "{key}: {given}, not {counted}");
    }
}

/// Too much for a 6, too little for two 1s.
fn slip(dice: &[u8]) -> i64 {
    let count = |face| dice.iter().filter(|it| **it == face).count();
    10 * i64::from(count(6) == 1) - 100 * i64::from(count(1) == 2)
}

#[test]
fn fair_dice() {
    let moves = koans();
    let report =
        report(&Sandbox::new(), "greed-koans", &rolls(5), |it| best(&moves, it) + slip(it));
    assert_effect(&report, 5, slip, |_| 1);
    assert_eq!(report["checked"], 461);
    assert_eq!(report["differing"], rolls(5).iter().filter(|it| slip(it) != 0).count());
}

#[test]
fn a_loaded_die() {
    let (sandbox, moves) = (Sandbox::new(), koans());
    let die = "\n[[die]]\nweights = [7, 1, 1, 1, 1, 1]\n";
    sandbox.write("house.toml", sandbox.stdout("rules greed-koans") + die);
    let report = report(&sandbox, "house.toml", &rolls(5), |it| best(&moves, it) + slip(it));
    assert_effect(&report, 5, slip, |dice| if dice[0] == 1 { 7 } else { 1 });
}

#[test]
fn only_the_wrong_orders_of_a_roll_count() {
    let gap = |dice: &[u8]| i64::from(dice[0] == 1) - 3 * i64::from(dice[2] == 2);
    let report =
        report(&Sandbox::new(), "cul-de-chouette", &throws(3), |it| chouette(it) + gap(it));
    assert_effect(&report, 3, gap, |_| 1);
}

#[test]
fn a_partial_file_states_its_coverage_and_a_lower_bound() {
    let some = [vec![1, 2, 3, 4, 6], vec![6, 4, 3, 2, 1], vec![2], vec![2; 7]];
    let report = report(&Sandbox::new(), "greed-koans", &some, |_| 0);
    let counts = ["answers", "checked", "covered", "rolls"].map(|key| report[key].clone());
    assert_eq!(json!(counts), json!([4, 3, 2, 461]));
    assert_mentions(
        &report["summary"].to_string(),
        &["at least 1.54%", "2 of the 461", "1 roll outside"],
    );
}

#[test]
fn a_share_from_some_orders_is_called_an_estimate() {
    let some = [vec![1, 2, 3], vec![3, 2, 1]];
    let report = report(&Sandbox::new(), "greed", &some, |dice| 100 * i64::from(dice[0] == 1));
    assert_mentions(&report["summary"].to_string(), &["affects about 1.39%"]);
}
