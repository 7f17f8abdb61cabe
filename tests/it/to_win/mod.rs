//! Cards that are played for a target or to win, races of three or more, and exact fractions.

mod cards;
mod fractions;
mod plain_card;
mod questions;
mod tables;

#[track_caller]
fn assert_near(found: f64, expected: f64, context: &str) {
    assert!((found - expected).abs() < 1e-9, "{found}, not {expected}: {context}");
}
