//! What `balance` says of each combination.

use itertools::Itertools;

use super::{SMALL, assert_close, assert_figures, figures, rows};
use crate::support::Sandbox;

#[test]
fn figures_are_those_of_the_file_without_the_combination() {
    let sandbox = Sandbox::with_rules(SMALL);
    let (report, with) = (sandbox.json("balance house.toml"), figures(&sandbox, "house.toml"));
    assert_figures(&report, ["mean", "bust", "turn_points"], with);
    assert_eq!(rows(&report["combinations"]).len(), 4);
    for row in rows(&report["combinations"]) {
        let entry = format!("name = {}", row["combination"]);
        sandbox.write("less.toml", SMALL.lines().filter(|line| !line.contains(&entry)).join("\n"));
        let without = figures(&sandbox, "less.toml");
        assert_figures(row, ["mean_without", "bust_without", "turn_without"], without);
        let changes = [0, 1, 2].map(|figure| without[figure] - with[figure]);
        assert_figures(row, ["mean_change", "bust_change", "turn_change"], changes);
    }
    let triple = &report["combinations"][1];
    assert_close(&triple["available"], 6.0 / 216.0);
    assert_figures(triple, ["pays_min", "pays", "pays_max"], [100.0, 350.0, 600.0]);
}

#[test]
fn a_rare_combination_that_pays_less_is_flagged() {
    let sandbox = Sandbox::with_rules(SMALL);
    let outpaid = |run| {
        let rows = sandbox.csv(&format!("balance house.toml --set run={run}"));
        rows.iter().map(|row| &row["outpaid_by"]).join(",")
    };
    // A triple pays 350 on average. Ones are as common as fives, so fives are not flagged.
    assert_eq!([351, 350, 90].map(outpaid), [",run,,", ",,,", "one,,,"]);
}

#[test]
fn a_combination_that_adds_nothing_is_flagged() {
    let idle = |dice: &str, score: i64, name: &str| {
        let extra = format!("combo = [{{ name = 'extra', dice = '{dice}', score = {score} }},");
        let rows =
            Sandbox::with_rules(SMALL.replace("combo = [", &extra)).csv("balance house.toml");
        let idle = rows.iter().filter(|row| row["never_worth_taking"] == "true");
        assert_eq!(idle.map(|row| &row["combination"]).join(","), name, "{dice} for {score}");
    };
    idle("1 1", 200, "extra");
    idle("1 1", 250, "");
    // It never raises a throw's score, but it takes all the dice and so earns a fresh hand.
    idle("1 1 2", 150, "");
}
