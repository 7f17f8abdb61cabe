//! `turn`, `game`, `advise` and `check`, as they are typed.

use hotdice::Check;
use itertools::Itertools;

use super::SMALL;
use crate::support::{Sandbox, assert_mentions, files_in, rules};

#[test]
fn a_card_has_its_keys_with_and_without_full() {
    let sandbox = Sandbox::with_rules(SMALL);
    let (brief, full) =
        (sandbox.json("game house.toml"), sandbox.json("game house.toml --full --out out"));
    assert_eq!(brief["expected_points"], full["expected_points"]);
    for key in ["std_dev", "boxes", "habits", "distribution"] {
        assert!(brief.get(key).unwrap().is_null() && !full[key].is_null(), "{key}");
    }
    assert_eq!(
        (&full["boxes"][2]["box"], &full["habits"][0]["habit"]),
        (&"a pair".into(), &"greedy".into())
    );
    let files = files_in(&sandbox.path("out"));
    assert!(files.contains_key("card-distribution.png") && files.contains_key("card-boxes.csv"));
}

#[test]
fn advice_lists_every_hold_and_box_with_what_the_card_holds() {
    let sandbox = Sandbox::with_rules(SMALL);
    let ask = |flags: &[&str]| {
        let line = ["advise", "house.toml", "2", "2", "--format", "json"];
        sandbox.run_args(&[&line, flags].concat()).success().json()
    };
    // 1 and 5 are on the card, two twos make the bonus of 3, and the repeat pays 10.
    let last = ask(&["--card", "ones=1, a pair=5", "--rerolls", "1"]);
    let option = &last["options"].as_array().unwrap().iter().exactly_one().unwrap();
    assert_eq!((&option["action"], &option["box"]), (&"score".into(), &"twos".into()));
    assert_eq!(option["value"], 23.0);
    assert_eq!(ask(&["--card", "A_PAIR=5", "--card", "ones=1", "--rerolls", "1"]), last);
    assert_eq!(
        ask(&["--card", "ones=1,a pair=5", "--rerolls", "1", "--repeats", "1"])["value"],
        33.0
    );

    let first = ask(&[]);
    let actions =
        first["options"].as_array().unwrap().iter().counts_by(|it| it["action"].as_str().unwrap());
    assert_eq!((actions["reroll"], actions["score"]), (2, 3));
}

#[test]
fn advice_without_a_card_plays_for_the_turn_or_the_race() {
    let sandbox = Sandbox::new();
    let said = sandbox.stdout("advise threes 0 0 1 5 6");
    assert_mentions(&said, &["With 4 re-rolls left, hold 0 0"]);
    // Only five alike score the 50 that win at once, and the opponent is sure to win next.
    let race = "advise yacht 2 2 2 2 6 --set reroll.times=1 --set game.goal=50 --scores 0,49";
    let found = sandbox.json(race);
    assert_eq!(found["options"][0]["keep"], "2 2 2 2");
    assert!((found["value"].as_f64().unwrap() - 1.0 / 6.0).abs() < 1e-9);
}

#[test]
fn a_score_that_may_not_be_banked_is_advised_as_a_bust() {
    let race = "advise yacht 6 6 6 6 5 --rerolls 1 --set reroll.times=1 --set game.goal=40";
    let action = |flags: &str| {
        Sandbox::new().json(&format!("{race} {flags}"))["options"][0]["action"].clone()
    };
    assert_eq!(action("--scores 5,0"), "score");
    assert_eq!(action("--scores 5,0 --set game.bank_if=total<29"), "bust");
}

#[test]
fn rerolls_past_the_last_die_cost_nothing_under_one_more() {
    let mean = |times: usize| {
        let flags = format!("--set reroll.times={times} --set reroll.hold=one-more");
        Sandbox::new().json(&format!("turn yacht {flags}"))["expected_points"].clone()
    };
    assert_eq!(mean(50), mean(4));
    assert_ne!(mean(4), mean(3));
}

#[test]
fn a_card_without_rerolls_is_not_told_of_a_turn_section() {
    let sandbox = Sandbox::with_rules(SMALL.replace("[reroll]\ntimes = 1", ""));
    for line in ["turn house.toml", "compare house.toml --set pair=6"] {
        assert_mentions(&sandbox.stdout(line), &["has no [reroll]"]);
    }
}

#[test]
#[ignore = "only cards too slow for a debug build are cached"]
fn a_card_that_took_long_is_cached() {
    let sandbox = Sandbox::new();
    let ask = || sandbox.stdout("advise yatzy 1 2 3 4 6");
    let fresh = ask();
    let name = files_in(&sandbox.path("cache")).into_keys().exactly_one().unwrap();
    let written = || sandbox.path("cache").join(&name).metadata().unwrap().modified().unwrap();
    let before = written();
    assert_eq!((ask(), written()), (fresh, before));
    sandbox.stdout("game yatzy --set card.bonus.points=35");
    assert_eq!(files_in(&sandbox.path("cache")).len(), 2);
}

#[test]
fn a_function_is_checked_box_by_box() {
    let score = |name: &str, roll: &hotdice::Roll| {
        let count = |face| roll.values().iter().filter(|it| **it == Some(face)).count();
        match name {
            "ones" => count(1),
            "twos" => 2 * count(2),
            _ => 5 * usize::from(roll.values().iter().all_equal()),
        }
    };
    Check::new(&rules(SMALL, "")).assert_by_box(score);
    let verdict = Check::new(&rules(SMALL, "pair=6")).run_by_box(score).unwrap();
    assert_eq!((verdict.checked, verdict.differing), (18, 3));
    assert!(verdict.differences.iter().all(|it| it.category.as_deref() == Some("a pair")));
}

#[cfg(unix)]
#[test]
fn a_command_is_told_its_box_in_each_line_or_as_an_argument() {
    const SCORE: &str = r#"case $box in
        ones) echo $(((a == 1) + (b == 1)));; twos) echo $((2 * (a == 2) + 2 * (b == 2)));;
        "a pair") echo $((5 * (a == b)));; esac"#;
    let sandbox = Sandbox::with_rules(SMALL);
    let check = |flags: &str, script: String, arguments: &[&str]| {
        let line = format!("check house.toml {flags} -- sh -c");
        let words =
            line.split_whitespace().chain([script.as_str(), "sh"]).chain(arguments.iter().copied());
        sandbox.run_args(&words.collect_vec())
    };
    let by_line = || {
        format!("while IFS='\t' read -r box roll; do a=${{roll% *}} b=${{roll#* }}; {SCORE}; done")
    };
    for run in [
        check("--boxes", by_line(), &[]),
        check("--boxes --combo twos", by_line(), &[]),
        check("--boxes", format!("box=$1; while read -r a b; do {SCORE}; done"), &["{box}"]),
        check("--boxes", format!("box=$1 a=$2 b=$3; {SCORE}"), &["{box}", "{}"]),
    ] {
        assert_mentions(&run.success().stdout, &["Right on"]);
    }
    let wrong = check("--boxes --set pair=6 --format csv", by_line(), &[]);
    assert_eq!((wrong.status, wrong.stdout.matches("a pair").count() >= 3), (Some(1), true));
    assert_mentions(&check("--boxes", "exit 3".into(), &[]).refusal(), &["in \"ones\"", "failed"]);
    assert_mentions(&check("--boxes", "echo 0".into(), &["{}"]).refusal(), &["{box}"]);
    let unboxed = check("", "while read -r _; do echo 0; done".into(), &[]);
    assert_mentions(&unboxed.stdout, &["--boxes"]);
}

#[test]
fn a_large_mean_is_shown_to_no_more_digits_than_are_right() {
    let rules =
        "dice = 1\npick = 'one'\n[[combo]]\nname = 'six'\ndice = '6'\nscore = 100000000\n[card]\n";
    let run = Sandbox::with_rules(rules).run("game house.toml").success();
    assert_mentions(&run.stdout, &["(16666666.66667)"]);
}
