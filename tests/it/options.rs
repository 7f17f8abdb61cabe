//! Choosing rules, and changing them with `--set`, `--dice` and `--engine`.

use hotdice::Rules;
use itertools::Itertools;

use crate::support::{Sandbox, assert_mentions};

fn column(sandbox: &Sandbox, line: &str, name: &str) -> String {
    sandbox.csv(line).iter().map(|row| &row[name]).join(" ")
}

#[test]
fn a_copy_of_a_preset_gives_its_tables() {
    let listing = Sandbox::new().stdout("rules");
    for name in Rules::presets() {
        assert_mentions(&listing, &[name]);
        let sandbox = Sandbox::with_rules(Sandbox::new().stdout(&format!("rules {name}")));
        assert_eq!(sandbox.csv("table house.toml"), sandbox.csv(&format!("table {name}")));
    }
}

#[test]
fn a_file_comes_before_a_preset_of_its_name_and_a_folder_does_not() {
    let sandbox = Sandbox::new();
    sandbox.write("greed", sandbox.stdout("rules pig"));
    sandbox.write("farkle/notes", "");
    assert_eq!(sandbox.json("score greed 6")["optimal"], 6);
    assert_eq!(sandbox.json("score farkle 1")["optimal"], 100);
}

#[test]
fn set_changes_params_and_settings() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json("score greed 123456 --set straight=5000")["optimal"], 5000);
    assert_eq!(sandbox.json("score greed 123456 --set straight=0")["optimal"], 150);
    assert_eq!(column(&sandbox, "table pig --set sides=8 --set game.goal=50", "max"), "8");
}

#[test]
fn a_wrong_option_is_refused_with_its_cause() {
    for (options, cause) in [
        ("--set straigth=1", "mean `straight`"),
        ("--set straight", "NAME=VALUE"),
        ("--set straight=1.5", "whole number"),
        ("--set straight=-1", "negative"),
        ("--set game.goal=0", "at least 1"),
        ("--dice 0", "at least 1"),
        ("--dice 5..3", "smaller number comes first"),
        ("--dice many", "a number"),
        ("--engine gredy", "mean `greedy`"),
        ("--format xml", "csv"),
        ("--threads 0", "--threads"),
    ] {
        assert_mentions(&Sandbox::new().refusal(&format!("table greed {options}")), &[cause]);
    }
}

#[test]
fn dice_chooses_the_rows() {
    let sandbox = Sandbox::new();
    assert_eq!(column(&sandbox, "table greed --dice 3", "n"), "1 2 3");
    assert_eq!(column(&sandbox, "table greed --dice 5..7", "n"), "5 6 7");
    assert_eq!(column(&sandbox, "table yacht --dice 3", "n"), "3");
    assert_eq!(column(&sandbox, "table yacht --dice 6", "n"), "5 6");
}

#[test]
fn dice_keeps_the_first_listed_dice_and_fills_up_with_fair_ones() {
    let sandbox = Sandbox::with_rules(
        r#"
        dice = 3
        die = [{ name = "Two", faces = [2] }, { name = "Six", faces = [6], count = 2 }]
        combo = [{ name = "pips", dice = "a", score = "a" }]
        "#,
    );
    assert_eq!(column(&sandbox, "table house.toml --dice 2", "mean"), "2 8");
    assert_eq!(column(&sandbox, "table house.toml --dice 4", "mean"), "2 8 14 17.5");
    assert_mentions(&sandbox.stdout("table house.toml --dice 2"), &["Two, Six"]);
}

#[test]
fn engines_come_from_the_option_then_the_file_then_the_default() {
    let engines = |line| column(&Sandbox::new(), line, "engine");
    assert_eq!(engines("table greed engines --dice 1 --engine longest"), "longest");
    assert_eq!(engines("table greed engines --dice 1"), "greedy greedy-recount pipeline");
    assert_eq!(engines("table pig engines"), "greedy pipeline longest");
}

#[test]
fn of_two_hand_sizes_the_later_stands_with_all_its_listed_dice() {
    let sandbox = Sandbox::new();
    for flags in ["--set dice=2 --set dice=6", "--set dice=2 --dice 6"] {
        let table = sandbox.stdout(&format!("table wreck-divers {flags}"));
        assert_eq!(table, sandbox.stdout("table wreck-divers"), "{flags}");
    }
}
