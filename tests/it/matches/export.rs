//! What `export` writes is the solve, and is enough to play the best game.

use hotdice::{Action, AdviseOptions, Context};

use super::{solve, toys};
use crate::support::{Sandbox, assert_mentions, records, rules};

#[test]
fn the_tables_agree_with_advice() {
    let (sandbox, solved) = (Sandbox::new(), solve(&rules("farkle-simple", "game.goal=600")));
    sandbox.stdout("export farkle-simple --set game.goal=600 --games 5 --out solved");
    let table = |name: &str| records(&sandbox.read(&format!("solved/{name}.csv")));
    let at = |row: &crate::support::Record| {
        AdviseOptions::default().scores(["score", "their_score"].map(|it| row[it].parse().unwrap()))
    };
    let [values, banks, decisions] = ["values", "banks", "decisions"].map(table);
    assert_eq!((values.len(), banks.len()), (12 * 12, 12 * 12 * 6));
    for row in values {
        assert_eq!(solved.value_at("", &at(&row)).unwrap().to_string(), row["value"]);
    }
    for row in banks {
        let (left, from): (usize, i64) =
            (row["left"].parse().unwrap(), row["bank_from"].parse().unwrap());
        let best = |total| {
            let advice = solved.advise("", &at(&row).left(left).total(total), &Context::default());
            advice.unwrap().options[0].action
        };
        assert_eq!(best(from), Action::Bank, "{row:?}");
        assert!(from == 50 || best(from - 50) == Action::Throw, "{row:?}");
    }
    assert!(decisions.len() > 5);
    for row in decisions {
        let value =
            solved.value_at(&row["roll"], &at(&row).total(row["total"].parse::<i64>().unwrap()));
        assert!((value.unwrap() - row["value"].parse::<f64>().unwrap()).abs() < 1e-9, "{row:?}");
    }
}

#[test]
fn what_has_no_best_play_is_refused() {
    let sandbox = Sandbox::new();
    assert_mentions(&sandbox.refusal("export pig"), &["--out"]);
    assert_mentions(&sandbox.refusal("export pickomino --out a"), &["no goal"]);
    assert_mentions(&sandbox.refusal("export pig --games 10001 --out a"), &["the limit is 10,000"]);
}

/// Says whether the export has a turn. The reader that plays by it must then lose next to nothing.
fn reader_plays_the_best(sandbox: &Sandbox, rules: &str, grading: &str) -> bool {
    let run = sandbox.run(&format!("export {rules} --games 1 --out solved --force --format json"));
    if run.status != Some(0) || run.json()["has_turn"] == false {
        return false;
    }
    let line = format!(
        "grade {rules} --game {grading} --format json -- python3 reader.py solved/game.json"
    );
    let grade = sandbox.run(&line).success().json();
    let [cost, best] = ["cost", "optimal"].map(|key| grade[key].as_f64().unwrap());
    assert!(cost < 1e-6 * best.max(1.0), "{grade}\n{rules}\n{}", sandbox.read("house.toml"));
    true
}

#[test]
#[ignore = "needs Python"]
fn the_manuals_reader_plays_the_best_game() {
    let (sandbox, manual) = (Sandbox::with_rules(""), include_str!("../../../docs/export.md"));
    let parts = manual.split("```python\n").skip(1).map(|part| part.split("```").next().unwrap());
    sandbox.write("reader.py", parts.collect::<Vec<_>>().join("\n"));
    for (rules, grading) in [
        ("pig --set game.goal=25", ""),
        ("two-dice-pig --set game.goal=20", "--seat 2"),
        ("farkle --set game.goal=1000", "--games 6"),
        ("farkle-facebook --set game.goal=600 --set game.floor=-500", "--games 10"),
        ("yahtzee", "--games 2"),
    ] {
        assert!(reader_plays_the_best(&sandbox, rules, grading), "{rules}");
    }
    let is_read = |rules: &hotdice::Rules| {
        sandbox.write("house.toml", rules.as_ref().text());
        reader_plays_the_best(&sandbox, "house.toml", "--games 30")
    };
    let read = (0..12).flat_map(toys).filter(is_read).count();
    assert!(read >= 24, "only {read} exports have a turn");
}
