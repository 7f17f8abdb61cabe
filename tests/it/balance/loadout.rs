//! Rankings of hands, against solving every hand by itself.

use hotdice::{Analysis, Rules, Turn};
use itertools::Itertools;
use serde_json::Value;

use super::{SMALL, assert_close, figures, number, rows};
use crate::support::{Sandbox, assert_mentions};

const FAIR: &str = "weights = [1, 1, 1, 1, 1, 1]";
const ONES: &str = "weights = [4, 1, 1, 1, 1, 1]";
const MIDDLE: &str = "weights = [1, 2, 5, 3, 1, 0]";
const FIVES: &str = "weights = [1, 1, 1, 2, 6, 1]";
const JOKER: &str = "faces = [1, 2, 'wild', 4, 5, 6]";
const INVENTORY: &str = "\
die,weights,count,wild
Ones,4 1 1 1 1 1,1,
Twin,8 2 2 2 2 2,1,
Middle,1 2 5 3 1 0,2,
Fives,1 1 1 2 6 1,1,
Joker,1 1 1 1 1 1,2,3
";
const OWNED: [&str; 7] = [ONES, ONES, MIDDLE, MIDDLE, FIVES, JOKER, JOKER];

fn mean(rules: &Rules) -> f64 {
    Analysis::new(rules).unwrap().summary().last().unwrap().mean.to_f64()
}

fn turn(rules: &Rules) -> f64 {
    Turn::solve(rules).unwrap().expected_points()
}

/// The value of each distinct hand, best first.
fn brute<'a>(
    rules: &str,
    hands: impl Iterator<Item = Vec<&'a str>>,
    value: fn(&Rules) -> f64,
) -> Vec<f64> {
    let solve = |hand: Vec<&str>| {
        let dice = hand.iter().map(|die| format!("[[die]]\n{die}\n")).join("");
        value(&Rules::from_toml(&format!("{rules}{dice}")).unwrap())
    };
    hands.unique().map(solve).sorted_by(|a, b| b.total_cmp(a)).collect()
}

fn ranking(rules: &str, inventory: &str, options: &str) -> Value {
    let sandbox = Sandbox::with_rules(rules);
    sandbox.write("dice.csv", inventory);
    sandbox.json(&format!("loadout house.toml --inventory dice.csv {options}"))
}

#[track_caller]
fn assert_ranking(ranking: &Value, values: &[f64]) {
    assert_eq!(rows(ranking).len(), values.len());
    for (row, value) in rows(ranking).iter().zip(values) {
        assert_close(&row["value"], *value);
        assert_eq!(row["exhaustive"], true);
    }
}

#[test]
fn rankings_equal_a_brute_force() {
    for (by, value) in [("throw", mean as fn(&Rules) -> f64), ("turn", turn)] {
        for (fair, extra) in [("", 0), ("--fair", 3)] {
            let dice = OWNED.into_iter().chain([FAIR].repeat(extra));
            let values = brute(SMALL, dice.combinations(3), value);
            // A short list takes the path that prunes hands.
            for top in [2, 100] {
                let found = ranking(SMALL, INVENTORY, &format!("--by {by} --top {top} {fair}"));
                assert_ranking(&found, &values[..top.min(values.len())]);
            }
        }
    }
}

#[test]
fn fair_dice_fill_a_hand() {
    let found = ranking(SMALL, "Ones,4,1,1,1,1,1\n", "");
    assert_ranking(&found, &brute(SMALL, [vec![ONES, FAIR, FAIR]].into_iter(), turn));
    assert_eq!(found[0]["dice"], "Ones, 2 × fair die");
}

#[test]
fn under_ordered_rules_each_arrangement_is_a_hand() {
    let rules = "dice = 3\npick = 'one'\ncombo = [\n\
        { name = 'rise', dice = 'a a+1 a+2', ordered = true, score = '50 * a' },\n\
        { name = 'pair', dice = 'a a', score = 'a' }]\n";
    let values = brute(rules, OWNED[..5].iter().copied().permutations(3), mean);
    let inventory = &INVENTORY[..INVENTORY.find("Joker").unwrap()];
    assert_ranking(&ranking(rules, inventory, "--top 100"), &values);
    assert_ranking(&ranking(rules, inventory, "--top 1"), &values[..1]);
}

#[test]
fn a_shortlist_says_so() {
    let sandbox = Sandbox::with_rules(SMALL);
    sandbox.write("dice.csv", INVENTORY);
    let line = "loadout house.toml --inventory dice.csv --fair --top 1 --shortlist 2 --format json";
    let run = sandbox.run(line).success();
    assert_mentions(&run.stderr, &["A shortlist", "2 hands with the best mean throw"]);
    assert_eq!(run.json()[0]["exhaustive"], false);
}

#[test]
fn the_saved_hand_has_the_figures_of_the_best() {
    let sandbox = Sandbox::with_rules(SMALL);
    sandbox.write("dice.csv", INVENTORY);
    let ranking = sandbox.json("loadout house.toml --inventory dice.csv --out out");
    sandbox.write("best.toml", SMALL.to_owned() + &sandbox.read("out/best-hand.toml"));
    super::assert_figures(&ranking[0], ["mean", "bust", "value"], figures(&sandbox, "best.toml"));
    assert!(number(&ranking[0]["value"]) > number(&ranking[1]["value"]));
}
