//! Rolls scored in one combination, by `--combo` or by a column.

use hotdice::{Check, ErrorKind, Roll};
use serde_json::json;

use crate::support::{Run, Sandbox, assert_mentions, rules};

const YACHT: &str = "\
dice,category,expected
2 2 3 5 6,twos,4
2 2 3 5 6,sixes,6
4 4 4 6 6,full house,24
4 4 4 4 1,full house,0
";

fn check(rules: &str, file: &str, flags: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write("scores", file);
    sandbox.run(&format!("check {rules} --results scores --format json {flags}"))
}

#[test]
fn each_row_is_scored_in_its_own_combination() {
    for file in [
        YACHT.into(),
        YACHT.replace("category", "scoreType"),
        YACHT.replace("dice,category,expected\n", ""),
        YACHT.replace("category", "Box").replace("full house", "FullHouse").replace("twos", "2s"),
        YACHT.replace("category", "combination").replace("full house", "Category.FULL_HOUSE"),
    ] {
        assert_eq!(check("yacht", &file, "").success().json()["checked"], 4, "{file}");
    }
}

#[test]
fn a_difference_names_its_category() {
    let report = check("yacht", &format!("{YACHT}3 3 3 3 3,4 of a kind,15"), "").json();
    let wrong = json!({"dice": "3 3 3 3 3", "optimal": 12, "score": 15,
        "cause": "paid-another-amount", "category": "four of a kind"});
    assert_eq!(report["differences"], json!([wrong]));
}

#[test]
fn an_unknown_category_is_refused_where_it_could_matter() {
    let message = check("yacht", &YACHT.replace("sixes", "sixxes"), "").refusal();
    assert_mentions(&message, &["row 3", "did you mean `sixes`", "--category-column none"]);
    assert_eq!(check("yacht", YACHT, "--category-column none").json()["differing"], 2);
}

#[test]
fn a_column_of_labels_is_passed_over() {
    for (rules, file) in [
        ("greed", "dice,score,category\n1115,1050,set\n2,0,misses\n"),
        ("cul-de-chouette", "dice,score,category\n113,1,easy\n"),
    ] {
        assert_mentions(&check(rules, file, "").success().stderr, &["passed over", "`category`"]);
    }
}

#[test]
fn the_flag_names_the_combination_of_every_row() {
    check("yacht", "22356,4\n33333,0\n", "--combo twos").success();
    let run = check("yacht", YACHT, "--combo full-house").success();
    assert_eq!(run.json()["checked"], 2);
    assert_mentions(&run.stderr, &["2 rows of other combinations"]);
    let with_a_blank = format!("{YACHT}6 6 6 6 6,,50");
    assert_eq!(check("yacht", &with_a_blank, "--combo twos").success().json()["checked"], 1);
    assert_mentions(&check("yacht", YACHT, "--combo yacht").refusal(), &["no row is left"]);
}

#[cfg(unix)]
#[test]
fn a_command_is_checked_in_one_combination() {
    let line = ["check", "yacht", "--combo", "twos", "--", "awk", "{ print 2 * gsub(/2/, 2) }"];
    let text = Sandbox::new().run_args(&line).success().stdout;
    assert_mentions(&text, &["252 rolls", "in \"twos\" alone"]);
}

#[test]
fn one_missed_row_does_not_show_that_a_combination_is_never_scored() {
    let causes = |rows: &str| {
        let report = check("yacht", &format!("dice,category,expected\n{rows}"), "").json();
        report["differences"][0]["cause"].clone()
    };
    let row = |face: usize| format!("{face} {face} {face} 6 6,full house,0\n");
    assert_ne!(causes(&row(1)), "never-scored");
    assert_eq!(causes(&[1, 2, 3].map(row).concat()), "never-scored");
}

#[test]
fn a_box_is_known_in_the_singular_and_a_flag_maps_the_rest() {
    let file = "dice,box,score\n33661,TwoPair,18\n22356,Two,4\n22556,Pair,10\n66666,Yahtzee,50\n";
    let message = check("yatzy", file, "").refusal();
    assert_mentions(&message, &["row 4", "`Pair` and `Yahtzee`", "--category Pair=COMBINATION"]);
    let flags = "--category pair=one-pair --category Yahtzee=yatzy";
    assert_eq!(check("yatzy", file, flags).success().json()["checked"], 4);
}

/// The right score in a box.
fn in_box(name: &str, roll: &Roll) -> i64 {
    let count = |face| roll.values().iter().filter(|it| **it == Some(face)).count() as i64;
    let face = name.parse().unwrap();
    face * count(face)
}

const UPPER: &str = "dice = 3\nmin_dice = 3\npick = 'one'\ncombo = [\n\
    { name = '1', dice = '1{1,}', score = 'sum' }, { name = '2', dice = '2{1,}', score = 'sum' },\n\
    { name = '3', dice = '3{1,}', score = 'sum' }]\n";

#[test]
fn one_box_scored_as_another_is_one_cause() {
    let swapped = |name: &str, roll: &Roll| in_box(&name.replace('3', "2"), roll);
    let verdict = Check::new(&rules(UPPER, "")).run_by_box(swapped).unwrap();
    let [cause] = &verdict.causes[..] else { panic!("{verdict}") };
    // All 56 rolls, but for the 20 with neither face.
    assert_eq!((cause.cause, cause.rolls), ("scored-as-another", 36));
    assert_mentions(&verdict.to_string(), &["\"3\" is scored as \"2\""]);
}

#[test]
fn a_crash_in_one_box_does_not_hide_the_others() {
    let faulty = |name: &str, roll: &Roll| match name {
        "1" => panic!("no such box"),
        _ => in_box(name, roll).min(6),
    };
    let error = Check::new(&rules(UPPER, "")).run_by_box(faulty).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Scorer);
    assert_mentions(&error.to_string(), &["in \"1\"", "In the other boxes", "3 3 3"]);
}

#[test]
fn the_verdict_says_what_of_a_card_was_not_checked() {
    let file = "dice,box,score\n22356,twos,4\n";
    let summary = |rules| check(rules, file, "").success().json()["summary"].to_string();
    assert_mentions(&summary("yahtzee"), &["Not checked", "bonus", "repeats", "jokers"]);
    assert!(!summary("yacht").contains("Not checked"));
}

#[test]
fn numbers_under_an_unknown_heading_name_no_box() {
    check("yacht", "id,dice,score\n1,11234,11\n2,23456,30\n3,55555,50\n", "").success();
}
