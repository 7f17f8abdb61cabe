//! `balance`, `compare`, `sweep`, `loadout`, and games between two hands.

mod compare;
mod inventory;
mod loadout;
mod resume;
mod safe_ranges;
mod sweep;
mod versus;
mod worth;

use serde_json::Value;

use crate::support::Sandbox;

/// Small enough that its turn and its game are solved at once.
const SMALL: &str = r#"
dice = 3
params = { run = 400, triple = 100 }
turn = { hot_dice = true }
game = { goal = 600 }
combo = [
    { name = "run", dice = "a a+1 a+2", score = "run" },
    { name = "triple", dice = "a a a", score = "triple * a" },
    { name = "one", dice = "1", score = 100, wild = false },
    { name = "five", dice = "5", score = 50, wild = false },
]
"#;

#[track_caller]
fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

#[track_caller]
fn rows(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[track_caller]
fn assert_close(found: &Value, expected: f64) {
    let gap = (number(found) - expected).abs();
    assert!(gap <= 1e-7 * expected.abs().max(1.0), "{found} is not {expected}");
}

/// The mean throw, the bust chance and the best turn, as `table` and `turn` give them.
fn figures(sandbox: &Sandbox, rules: &str) -> [f64; 3] {
    let (table, turn) =
        (sandbox.json(&format!("table {rules}")), sandbox.json(&format!("turn {rules}")));
    let throw = rows(&table).last().unwrap();
    [&throw["mean"], &throw["bust"], &turn["expected_points"]].map(number)
}

#[track_caller]
fn assert_figures(row: &Value, keys: [&str; 3], expected: [f64; 3]) {
    keys.into_iter().zip(expected).for_each(|(key, figure)| assert_close(&row[key], figure));
}
