//! What `balance` says of each combination.

use hotdice::{BalanceOptions, BalanceResult};
use itertools::Itertools;

use super::{SMALL, assert_close, assert_figures, figures};
use crate::support::{Sandbox, ask, assert_mentions, rules};

fn balance(text: &str, settings: &str) -> BalanceResult {
    ask(hotdice::balance, &rules(text, settings), BalanceOptions::default())
}

#[test]
fn figures_are_those_of_the_file_without_the_combination() {
    let (balance, with) = (balance(SMALL, ""), figures(&rules(SMALL, "")));
    assert_figures([Some(balance.mean), Some(balance.bust), balance.turn_points], with);
    assert_eq!(balance.combinations.len(), 4);
    for it in &balance.combinations {
        let entry = format!("name = {:?}", it.combination);
        let without =
            figures(&rules(&SMALL.lines().filter(|line| !line.contains(&entry)).join("\n"), ""));
        assert_figures([Some(it.mean_without), Some(it.bust_without), it.turn_without], without);
        let changes = [0, 1, 2].map(|figure| without[figure] - with[figure]);
        assert_figures([Some(it.mean_change), Some(it.bust_change), it.turn_change], changes);
    }
    let triple = &balance.combinations[1];
    assert_close(triple.available, 6.0 / 216.0);
    assert_eq!(
        (triple.pays_min, triple.pays, triple.pays_max),
        (Some(100), Some(350.0), Some(600))
    );
}

#[test]
fn a_rare_combination_that_pays_less_is_flagged() {
    let outpaid = |run| {
        let worths = balance(SMALL, &format!("run={run}")).combinations;
        worths.into_iter().map(|it| it.outpaid_by.unwrap_or_default()).join(",")
    };
    // A triple pays 350 on average. Ones are as common as fives, so fives are not flagged.
    assert_eq!([351, 350, 90].map(outpaid), [",run,,", ",,,", "one,,,"]);
}

#[test]
fn a_combination_that_adds_nothing_is_flagged() {
    let idle = |dice: &str, score: i64, name: &str| {
        let extra = format!("combo = [{{ name = 'extra', dice = '{dice}', score = {score} }},");
        let worths = balance(&SMALL.replace("combo = [", &extra), "").combinations;
        let idle = worths.iter().filter(|it| it.never_worth_taking);
        assert_eq!(idle.map(|it| &it.combination).join(","), name, "{dice} for {score}");
    };
    idle("1 1", 200, "extra");
    idle("1 1", 250, "");
    // It never raises a throw's score, but it takes all the dice and so earns a fresh hand.
    idle("1 1 2", 150, "");
}

#[test]
fn a_combination_that_needs_held_dice_comes_later_or_is_warned_of() {
    let with = |held| {
        let extra = format!("{{ name = 'extra', dice = '2', where = '{held}', score = 70 }},");
        Sandbox::with_rules(SMALL.replace("combo = [", &format!("combo = [{extra}")))
    };
    let run = with("held(1) > 0").run("balance house.toml").success();
    let row = run.stdout.lines().find(|line| line.starts_with("extra")).unwrap();
    assert_mentions(row, &["later in a turn", "70"]);
    assert_eq!(run.stderr, "");
    // A single four is never set aside.
    for command in ["balance", "turn"] {
        let run = with("held(4) == 1").run(&format!("{command} house.toml")).success();
        assert_mentions(&run.stderr, &["`extra` can never score"]);
    }
}
