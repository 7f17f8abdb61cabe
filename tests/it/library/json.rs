//! A result, serialized, is what the command prints.

use hotdice::*;
use serde_json::{Value, to_value};

use crate::support::{Sandbox, ask, changes, file, rules};

#[track_caller]
fn assert_printed(result: impl serde::Serialize, line: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("dice.toml", DICE);
    let words: Vec<_> = line.split(' ').collect();
    let printed =
        sandbox.run_args(&[&words[..1], &["--format", "json"], &words[1..]].concat()).json();
    // Both go through text, since reading a float may move its last digit.
    let text = to_value(result).unwrap().to_string();
    assert_eq!(serde_json::from_str::<Value>(&text).unwrap(), printed, "{line}");
}

const DICE: &str = "[[die]]\nname = 'Six'\nweights = [1, 1, 1, 1, 1, 5]";

#[test]
fn questions_on_a_throw() {
    let (koans, context) = (rules("greed-koans", ""), Context::default());
    assert_printed(presets().unwrap(), "rules");
    for name in TableName::ALL {
        let table = ask(table, &rules("greed-straight", ""), TableOptions::default().name(*name));
        assert_printed(table, &format!("table greed-straight {}", name.as_str()));
    }
    let options = ScoreOptions::default().all(true).keep(true);
    assert_printed(
        score(&koans, "1 1 1 5", &options, &context).unwrap(),
        "score greed-koans 1115 --all --keep",
    );
    let mut analysis = ask(analyze, &rules("pig", ""), AnalyzeOptions::default());
    analysis.files = Question::Analyze(&rules("pig", "")).file_names();
    assert_printed(analysis, "analyze pig");
}

#[cfg(unix)]
#[test]
fn a_check() {
    let scorer = Scorer::function(|dice| dice[0]);
    let verdict = check(&rules("pig", ""), scorer, &CheckOptions::default(), &Context::default());
    assert_printed(verdict.unwrap(), "check pig -- cat");
}

#[test]
fn questions_on_play() {
    let (pig, context) = (rules("pig", "game.goal=30"), Context::default());
    let hand = Inventory::from_toml(DICE, &pig).unwrap();
    assert_printed(ask(turn, &rules("pig", ""), TurnOptions::default()), "turn pig");
    let options = GameOptions::default().full(true).versus(hand);
    assert_printed(
        ask(game, &pig, options),
        "game pig --set game.goal=30 --full --versus dice.toml",
    );
    let advice = advise(&pig, "4", &AdviseOptions::default().total(9).scores([5, 20]), &context);
    assert_printed(advice.unwrap(), "advise pig 4 --set game.goal=30 --total 9 --scores 5,20");
    let options = SimulateOptions::default().players([Strategy::KeepMost]).games(50);
    assert_printed(
        ask(simulate, &pig, options),
        "simulate pig --set game.goal=30 --player keep-most --games 50",
    );
}

#[test]
fn questions_on_balance() {
    let (pig, context) = (rules("pig", ""), Context::default());
    assert_printed(
        ask(balance, &rules("greed-kata", ""), BalanceOptions::default()),
        "balance greed-kata",
    );
    let options = CompareOptions::default().changes(changes("straight=2500"));
    assert_printed(
        compare(&[file("greed")], &options, &context).unwrap(),
        "compare greed --set straight=2500",
    );
    let options = SweepOptions::default().vary(["sides=4..8".parse().unwrap()]);
    assert_printed(sweep(&file("pig"), &options, &context).unwrap(), "sweep pig --vary sides=4..8");
    let (dice, options) =
        (Inventory::from_toml(DICE, &pig).unwrap(), LoadoutOptions::default().fair(true));
    assert_printed(
        loadout(&pig, &dice, &options, &context).unwrap(),
        "loadout pig --inventory dice.toml --fair",
    );
}
