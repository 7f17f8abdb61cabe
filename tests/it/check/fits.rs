//! A flag, a param or a preset that explains most differences leads the report.

use itertools::Itertools;
use serde_json::{Value, json};

use super::scorers::*;
use super::{report, rolls};
use crate::support::{Sandbox, assert_mentions};

fn lead(report: &Value) -> &str {
    report["summary"][0].as_str().unwrap()
}

#[test]
fn a_scorer_of_keeps_with_a_fault_of_its_own() {
    let moves = kcd();
    let straight_and_spare = |dice: &[u8]| dice.len() == 6 && dice.iter().unique().count() == 5;
    let scorer =
        |dice: &[u8]| keep(&moves, dice).filter(|_| !straight_and_spare(dice)).unwrap_or(0);
    let report = report(&Sandbox::new(), "kcd", &rolls(6), scorer);
    assert_eq!(report["matches"], json!([]));
    assert_eq!(report["near_matches"], json!([{"kind": "keeps", "differing": 3}]));
    assert_mentions(lead(&report), &["scores keeps", "with --keep: then 3 rolls differ"]);
}

#[test]
fn one_row_at_another_price() {
    let report = report(&Sandbox::new(), "greed", &[vec![2, 2, 3, 3, 4, 4]], |_| 800);
    let set = json!({"kind": "set", "params": {"three_pairs": 800}});
    assert_eq!(report["matches"], json!([set, {"kind": "preset", "name": "greed-kata"}]));
    assert_mentions(lead(&report), &["--set three_pairs=800", "greed-kata"]);
}

#[test]
fn two_other_prices_and_a_fault() {
    let price = |dice: &[u8], points| match (points, dice.iter().unique().count()) {
        (1800, _) => 150,
        (1200, 6) => 2000,
        _ => points,
    };
    let moves =
        greed().into_iter().map(|(dice, points)| (dice.clone(), price(&dice, points))).collect();
    let scorer = |dice: &[u8]| if dice == [5, 5] { 7 } else { best(&moves, dice) };
    let report = report(&Sandbox::new(), "greed", &rolls(6), scorer);
    let params = json!({"straight": 2000, "three_pairs": 150});
    assert_eq!(report["near_matches"], json!([{"kind": "set", "params": params, "differing": 1}]));
}

#[test]
fn a_scorer_for_other_rules_with_a_fault() {
    let moves = kcd();
    let scorer = |dice: &[u8]| if dice == [1] { 0 } else { best(&moves, dice) };
    let report = report(&Sandbox::new(), "farkle", &rolls(6), scorer);
    assert_eq!(report["near_matches"], json!([{"kind": "preset", "name": "kcd", "differing": 1}]));
    assert_mentions(lead(&report), &["against the preset kcd"]);
}

#[test]
fn what_explains_few_differences_is_not_offered() {
    let moves = greed();
    let scorer = |dice: &[u8]| {
        best(&moves, dice) + if dice.len() < 3 || dice == [1, 2, 3, 4, 5, 6] { 7 } else { 0 }
    };
    let report = report(&Sandbox::new(), "greed", &rolls(6), scorer);
    assert_eq!(report["near_matches"], json!([]));
    assert!(lead(&report).starts_with("Wrong on 28 of"));
}
