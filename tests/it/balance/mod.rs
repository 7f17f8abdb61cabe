//! `balance`, `compare`, `sweep`, `loadout`, and games between two hands.

mod compare;
mod inventory;
mod loadout;
pub mod resume;
mod safe_ranges;
mod simulated;
mod sweep;
mod sweep_command;
mod versus;
mod worth;

use hotdice::{Analysis, Rules, Turn};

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
fn assert_close(found: impl Into<Option<f64>>, expected: f64) {
    let found = found.into().unwrap();
    assert!(
        (found - expected).abs() <= 1e-7 * expected.abs().max(1.0),
        "{found} is not {expected}"
    );
}

/// The mean throw, the bust chance and the best turn, each solved by itself.
fn figures(rules: &Rules) -> [f64; 3] {
    let throw = Analysis::new(rules).unwrap().summary().pop().unwrap();
    [throw.mean.to_f64(), throw.bust.to_f64(), Turn::solve(rules).unwrap().expected_points()]
}

#[track_caller]
fn assert_figures(found: [Option<f64>; 3], expected: [f64; 3]) {
    found.into_iter().zip(expected).for_each(|(found, expected)| assert_close(found, expected));
}
