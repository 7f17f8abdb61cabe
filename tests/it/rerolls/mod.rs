//! Turns of re-rolls, and the races and cards that are played with them.

mod agreement;
mod commands;
mod figures;
mod ladder;
mod plain;
mod refusals;
mod research;
mod simulation;
mod targets;
pub mod toy;

/// Two dice, one re-roll and three boxes, two of which count towards a bonus.
const SMALL: &str = r#"
name = "Small"
dice = 2
min_dice = 2
sides = 3
pick = "one"
[params]
pair = 5
[[combo]]
name = "ones"
dice = "1{1,}"
score = "sum"
[[combo]]
name = "twos"
dice = "2{1,}"
score = "sum"
[[combo]]
name = "a pair"
dice = "a a"
score = "pair"
[reroll]
times = 1
[card]
bonus = { boxes = ["ones", "twos"], from = 4, points = 3 }
repeat = { box = "a pair", points = 10 }
"#;

#[track_caller]
fn assert_near(found: impl Into<Option<f64>>, expected: f64, context: &str) {
    let found = found.into().unwrap();
    assert!((found - expected).abs() < 1e-8, "{found}, not {expected}: {context}");
}
