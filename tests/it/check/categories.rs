//! Rolls scored in one combination, by `--combo` or by a column.

use serde_json::json;

use crate::support::{Run, Sandbox, assert_mentions};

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
