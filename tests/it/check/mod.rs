//! `hotdice check` and `hotdice::Check`.

mod categories;
mod causes;
mod closure;
#[cfg(unix)]
mod commands;
mod figures;
mod files;
mod fits;
mod scorers;

use itertools::Itertools;
use serde_json::Value;

use crate::support::Sandbox;

/// Every sorted roll of 1 to `most` six-sided dice.
fn rolls(most: usize) -> Vec<Vec<u8>> {
    (1..=most).flat_map(|n| (1..=6).combinations_with_replacement(n)).collect()
}

/// Every throw of just `n` dice, in each order.
fn throws(n: usize) -> Vec<Vec<u8>> {
    (0..n).map(|_| 1..=6).multi_cartesian_product().collect()
}

/// The JSON report on a file of the scorer's answers, which must hold a wrong one.
#[track_caller]
fn report(
    sandbox: &Sandbox,
    rules: &str,
    rolls: &[Vec<u8>],
    scorer: impl Fn(&[u8]) -> i64,
) -> Value {
    let face = |pips: &u8| if *pips == 0 { "w".into() } else { pips.to_string() };
    let row = |dice: &Vec<u8>| format!("{},{}", dice.iter().map(face).join(" "), scorer(dice));
    sandbox.write("scores.csv", format!("dice,score\n{}", rolls.iter().map(row).join("\n")));
    let run = sandbox.run(&format!("check {rules} --results scores.csv --format json"));
    assert_eq!(run.status, Some(1), "{}{}", run.stdout, run.stderr);
    run.json()
}
