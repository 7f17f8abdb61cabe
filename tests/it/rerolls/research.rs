//! `analyze`, `balance`, `compare`, `sweep` and `loadout` use the turn of re-rolls, and the card.

use hotdice::{Context, Inventory, LoadoutOptions, RankBy};

use super::SMALL;
use crate::support::{Sandbox, assert_mentions, card, files_in, rules, turn};

fn figures(settings: &str) -> [f64; 2] {
    let rules = rules(SMALL, settings);
    [turn(&rules).expected_points, card(&rules, false).expected_points]
}

#[test]
fn an_analysis_has_the_turn_and_the_card() {
    let sandbox = Sandbox::with_rules(SMALL);
    let found = sandbox.json("analyze house.toml --out out");
    assert_eq!(
        ["turn", "card"].map(|it| found[it]["expected_points"].as_f64().unwrap()),
        figures("")
    );
    let files = files_in(&sandbox.path("out"));
    for name in ["turn-combinations.csv", "card-boxes.csv", "card-distribution.svg"] {
        assert!(files.contains_key(name), "{name}");
    }
    let page = sandbox.read("out/index.html");
    assert_mentions(&page, &["The card", "A bonus of 3 points", "for up to 1 re-roll", "Alone"]);
}

#[test]
fn an_analysis_leaves_a_large_card_to_game() {
    let combo = |place| format!("[[combo]]\nname = 'box {place}'\ndice = 'a'\nscore = {place}\n");
    let combos: String = (1..=23).map(combo).collect();
    let large = format!("dice = 5\npick = 'one'\n{combos}[reroll]\ntimes = 2\n[card]");
    let said = Sandbox::with_rules(large).stdout("analyze house.toml --out out");
    assert_mentions(&said.replace('\n', " "), &["The best turn", "The card is not solved", "game"]);
}

#[test]
fn a_box_is_never_said_to_be_idle_or_underpaid() {
    let rows = Sandbox::with_rules(SMALL).csv("balance house.toml --set pair=0");
    for row in rows {
        assert_eq!((row["never_worth_taking"].as_str(), row["outpaid_by"].as_str()), ("false", ""));
        assert!(row["card_change"].parse::<f64>().unwrap() < 0.0);
    }
}

#[test]
fn compare_and_sweep_give_the_turn_and_the_card_of_each_variant() {
    let sandbox = Sandbox::with_rules(SMALL);
    for line in [
        "compare house.toml --set reroll.times=2 --game",
        "sweep house.toml --vary reroll.times=1,2 --out out",
        "sweep house.toml --vary reroll.times=1,2 --out out --resume",
    ] {
        let of_row = |row: &crate::support::Record| {
            ["turn_points", "card_points"].map(|it| row[it].parse().unwrap())
        };
        let found: Vec<[f64; 2]> = sandbox.csv(line).iter().map(of_row).collect();
        assert_eq!(found, [figures(""), figures("reroll.times=2")], "{line}");
    }
    assert!(sandbox.path("out/sweep-card-points.svg").exists());
    let line = format!(
        "sweep house.toml --vary card.bonus.points=0..9:1 --target card_points={}",
        figures("")[1]
    );
    assert_eq!(sandbox.csv(&line)[0]["card.bonus.points"], "3");
    assert_mentions(
        &sandbox.refusal("sweep pig --vary dice=1 --target card_points=1"),
        &["[card]"],
    );
}

#[test]
fn a_param_with_the_name_of_the_card_column_is_varied_only_without_a_card() {
    let plain = "dice = 2\npick = 'one'\n[params]\ncard_points = 1\n\
                 [[combo]]\nname = 'pair'\ndice = 'a a'\nscore = 'card_points'\n";
    let line = "sweep house.toml --vary card_points=6,12";
    let rows = Sandbox::with_rules(plain).csv(line);
    assert_eq!((rows[1]["card_points"].as_str(), rows[1]["mean"].parse()), ("12", Ok(2.0)));
    let with_card = Sandbox::with_rules(format!("{plain}[reroll]\ntimes = 1\n[card]"));
    assert_mentions(&with_card.refusal(line), &["`card_points` is a column", "rename the param"]);
}

#[test]
fn a_loadout_goes_by_the_card_unless_it_is_told_otherwise() {
    let rules = rules(SMALL, "");
    let dice = "[[die]]\nname = 'Two'\nweights = [1, 3, 1]\n[[die]]\nname = 'Three'\nweights = [0, 0, 1]\ncount = 2";
    let owned = Inventory::from_toml(dice, &rules).unwrap();
    let rank = |options: LoadoutOptions| {
        hotdice::loadout(&rules, &owned, &options.fair(true), &Context::default()).unwrap()
    };
    let by_card = rank(LoadoutOptions::default());
    let with_best = hotdice::GameOptions::default().hand(by_card.best);
    let best = crate::support::ask(hotdice::game, &rules, with_best).card().unwrap();
    assert_eq!((by_card.hands.len(), by_card.hands[0].value), (5, best.expected_points));
    assert!(by_card.hands.iter().any(|it| it.value == figures("")[1] && it.exhaustive));
    // Two dice that always show a 3 always make a pair.
    assert_eq!(rank(LoadoutOptions::default().by(RankBy::Turn)).hands[0].value, 5.0);
    let short = rank(LoadoutOptions::default().top(1).shortlist(2));
    assert!(!short.hands[0].exhaustive);
    assert_mentions(&short.method, &["the 2 hands with the best turn"]);
}
