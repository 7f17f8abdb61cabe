//! What a wrong, doubtful or oddly saved rule file gets.

use hotdice::{Analysis, Rules};
use itertools::Itertools;

use crate::support::{Sandbox, assert_mentions};

const PAIRS: &str = r#"dice = 3

[params]
bonus = 10

[[combo]]
name = "pair"
dice = "a a"
score = "bonus * a"
"#;

/// Checks that a message names the file and the line, and has a caret under `culprit`.
#[track_caller]
fn assert_points_at(message: &str, line: usize, culprit: &str) {
    assert_mentions(message, &[&format!("house.toml:{line}:")]);
    let mut pairs = message.lines().tuple_windows();
    let quoted = pairs.find(|(it, _)| it.trim_start().starts_with(&format!("{line} |")));
    let (source, carets) = quoted.unwrap_or_else(|| panic!("no line is quoted in:\n{message}"));
    let marked = source.chars().zip(carets.chars()).filter(|(_, below)| *below == '^');
    let marked: String = marked.map(|(above, _)| above).collect();
    assert!(marked.contains(culprit), "the carets miss `{culprit}`:\n{message}");
}

/// Spoils `PAIRS` by one replacement, and checks the place and the cause in the refusal.
#[track_caller]
fn assert_refused((old, new): (&str, &str), line: usize, culprit: &str, cause: &[&str]) {
    let message = Sandbox::with_rules(PAIRS.replace(old, new)).refusal("table house.toml");
    assert_points_at(&message, line, culprit);
    assert_mentions(message.lines().next().unwrap(), cause);
}

#[track_caller]
fn assert_warned((old, new): (&str, &str), line: usize, culprit: &str, cause: &[&str]) {
    let sandbox = Sandbox::with_rules(PAIRS.replace(old, new));
    let run = sandbox.run("table house.toml --format json").success();
    assert_eq!(run.json().as_array().unwrap().len(), 3);
    assert!(run.stderr.starts_with("warning"), "{}", run.stderr);
    assert_points_at(&run.stderr, line, culprit);
    assert_mentions(&run.stderr, cause);
}

#[test]
fn an_unknown_key_suggests_the_nearest() {
    assert_refused(("score =", "scroe ="), 9, "scroe", &["unknown key", "mean `score`"]);
    assert_refused(("dice = 3", "dice = 3\nside = 8"), 2, "side", &["mean `sides`"]);
    assert_refused(("[params]", "[turn]\nopenin = 5\n[params]"), 4, "openin", &["`opening`"]);
}

#[test]
fn an_unknown_name_is_refused() {
    assert_refused(("bonus * a", "bonsu * a"), 9, "bonsu", &["unknown name", "mean `bonus`"]);
    assert_refused(("bonus * a", "bonus * b"), 9, "b", &["`b` is not in the pattern"]);
    assert_refused(("dice = 3", "dice = 3\nengines = [\"gredy\"]"), 2, "gredy", &["`greedy`"]);
}

#[test]
fn a_face_that_the_dice_lack_is_refused() {
    assert_refused(("a a", "a 7"), 8, "7", &["no face 7"]);
    assert_refused(("[params]", "[[die]]\nfaces = [1, 0]\n[params]"), 4, "0", &["no face 0"]);
}

#[test]
fn bad_arithmetic_names_the_binding_that_caused_it() {
    assert_refused(("bonus * a", "60 / abs(a - 4)"), 9, "/", &["zero", "a = 4"]);
    assert_refused(("bonus * a", "60 % abs(a - 2)"), 9, "%", &["zero", "a = 2"]);
    assert_refused(("bonus * a", "10 ^ (9 * a)"), 9, "^", &["overflow", "a = 3"]);
    assert_refused(("bonus * a", "2 ^ (4 - a)"), 9, "^", &["negative", "a = 5"]);
    assert_refused(("bonus * a", "5 - a"), 9, "5 - a", &["negative score", "a = 6"]);
}

#[test]
fn scores_that_overflow_only_when_added_are_refused() {
    let rich = ("a a\"\nscore = \"bonus * a", "1\"\nscore = \"2 ^ 62");
    assert_refused(rich, 9, "2 ^ 62", &["overflow"]);
}

#[test]
fn broken_syntax_is_refused() {
    assert_refused(("dice = 3", "dice = three"), 1, "three", &["TOML"]);
    assert_refused(("bonus * a", "1 < a < 4"), 9, "<", &["compar"]);
    assert_refused(("a a", "a{0}"), 8, "0", &["at least 1"]);
}

#[test]
fn rules_that_contradict_themselves_are_refused() {
    assert_refused(("a a", "a b"), 8, "a b", &["distinct"]);
    assert_refused(("score =", "ordered = true\nscore ="), 9, "true", &["pick"]);
    assert_refused(("dice = 3", "dice = 3\nmin_dice = 4"), 2, "4", &["min_dice"]);
    assert_refused(("bonus = 10", "bonus = 10\nsum = 1"), 5, "sum", &["`sum`"]);
}

#[test]
fn impossible_dice_are_refused() {
    let die = |keys| format!("[[die]]\n{keys}\n[params]");
    assert_refused(("[params]", &die("count = 4")), 3, "die", &["more dice"]);
    assert_refused(("[params]", &die("weights = [1, 2]")), 4, "[1, 2]", &["2 weights", "6 faces"]);
    assert_refused(("[params]", &die("weights = [0, 0, 0, 0, 0, 0]")), 4, "0", &["above 0"]);
    assert_refused(("[params]", &die("weights = [1, -1, 1, 1, 1, 1]")), 4, "-1", &["negative"]);
}

#[test]
fn a_combination_that_can_never_match_is_a_warning() {
    assert_warned(("a a", "a a+6"), 8, "a a+6", &["`pair` can never match"]);
    assert_warned(("a a", "a{4}"), 8, "a{4}", &["`pair` can never match"]);
}

#[test]
fn a_score_that_loses_a_remainder_is_a_warning() {
    assert_warned(("bonus * a", "bonus / a"), 9, "/", &["remainder", "a = 3"]);
}

#[test]
fn a_fault_far_into_a_long_line_keeps_its_place() {
    let padding = " ".repeat(5000);
    let text = PAIRS.replace("bonus * a", &format!("{padding}bonsu{padding}"));
    let message = Sandbox::with_rules(text).refusal("table house.toml");
    assert_points_at(&message, 9, "bonsu");
    assert_mentions(&message, &["house.toml:9:5010\n"]);
}

#[test]
fn presets_have_no_warnings() {
    for name in Rules::presets() {
        assert_eq!(Rules::preset(name).unwrap().warnings(), [""; 0], "{name}");
    }
}

#[test]
fn expressions_follow_the_stated_precedence_and_rounding() {
    for (expression, value) in [
        ("2 ^ 3 ^ 2", 512),
        ("-2 ^ 2", -4),
        ("-7 / 2", -4),
        ("-7 % 3", 2),
        ("7 % -3", -2),
        ("10 - 3 - 2 * 2", 3),
        ("not 1 == 2", 1),
        ("5 or 1 and 0", 1),
        ("(0 and 1 / 0) + (1 or 1 / 0) + if(1, 5, 1 / 0)", 6),
        ("min(n, sum) + max(n, sum) * abs(-a)", 20),
        ("2 ^ 62 - 1 + 2 ^ 62", i64::MAX),
    ] {
        let text = format!("pick = \"one\"\n{}", PAIRS.replace("bonus * a", expression));
        let rules = Rules::from_toml(&text).unwrap();
        assert_eq!(rules.score(&rules.roll("3 3").unwrap()).unwrap().points(), value, "{text}");
    }
}

#[test]
fn where_runs_before_score() {
    let text = PAIRS.replace("bonus * a", "60 / (a - 1)") + "where = \"a > 1\"";
    assert_eq!(Sandbox::with_rules(text).json("score house.toml 3 3")["optimal"], 30);
}

fn savings(text: &str) -> [Vec<u8>; 4] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        format!("\u{feff}{text}").into_bytes(),
        text.replace('\n', "\r\n").into_bytes(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ]
}

#[test]
fn every_encoding_reads_as_a_clean_file_does() {
    let text = PAIRS.replace("pair", "Pâire 対 🎲");
    let clean = Sandbox::with_rules(&text).stdout("table house.toml rolls");
    assert_mentions(&clean, &["Pâire 対 🎲"]);
    for bytes in savings(&text) {
        assert_eq!(Sandbox::with_rules(bytes).stdout("table house.toml rolls"), clean);
    }
}

#[test]
fn every_encoding_gets_the_same_error() {
    let text = PAIRS.replace("pair", "Pâire").replace("a a", "a 7");
    let clean = Sandbox::with_rules(&text).refusal("table house.toml");
    for bytes in savings(&text) {
        assert_eq!(Sandbox::with_rules(bytes).refusal("table house.toml"), clean);
    }
}

#[test]
fn what_is_no_rule_file_is_refused_by_name() {
    for bytes in [&b""[..], b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\xff\xfed"] {
        assert_mentions(&Sandbox::with_rules(bytes).refusal("table house.toml"), &["house.toml"]);
    }
    assert_mentions(&Sandbox::new().refusal("table absent.toml"), &["cannot read absent.toml"]);
    assert_mentions(&Sandbox::new().refusal("table farkel"), &["mean `farkle`"]);
}

#[test]
fn a_slip_of_one_character_is_read_or_explained_but_never_panics() {
    let text = PAIRS.replace("a a", "a{1,2} a+1") + "[[die]]\nfaces = [1, 2]\nweights = [1.5, 2]\n";
    for (place, slip) in (0..text.len()).cartesian_product(["", "0", "-", "é", "\"", "(", "{"]) {
        let slipped = format!("{}{slip}{}", &text[..place], &text[place + 1..]);
        match Rules::from_toml(&slipped) {
            Ok(rules) => assert!(!Analysis::new(&rules).unwrap().summary().is_empty(), "{slipped}"),
            Err(error) => assert_mentions(&error.to_string(), &["rules:", "^"]),
        }
    }
}

#[test]
fn an_unused_param_is_warned_of() {
    let rules = Rules::from_toml(&PAIRS.replace("bonus * a", "10 * a")).unwrap();
    assert_eq!(rules.warnings(), ["rules: nothing uses the param `bonus`"]);
    assert!(Rules::from_toml(PAIRS).unwrap().warnings().is_empty());
}

#[test]
fn letters_run_together_are_told_to_part() {
    assert_refused(("\"a a\"", "\"aab\""), 8, "aab", &["put spaces between dice: `a a b`"]);
}

#[test]
fn listed_faces_must_be_told_apart() {
    for (faces, culprit, cause) in [
        ("[1, 2, 2]", "2", "listed twice"),
        ("['Map', 'map']", "'map'", "listed twice"),
        ("[2, 'map']", "'map'", "both have the value 2"),
        ("['sum']", "'sum'", "built-in"),
        ("['bonus']", "'bonus'", "a param too"),
        ("['x']", "'x'", "two or more letters"),
        ("['7']", "'7'", "no quotes"),
        ("[1, 'wild']", "'wild'", "`[[die]]`"),
        ("[]", "[]", "one or more"),
        ("[1, 2]\nsides = 2", "[1, 2]", "in place of `sides`"),
    ] {
        assert_refused(("dice = 3", &format!("dice = 3\nfaces = {faces}")), 2, culprit, &[cause]);
    }
}

#[test]
fn house_rules_that_cannot_go_together_are_refused_where_they_stand() {
    for (lines, line, culprit, cause) in [
        ("score = 1\neffect = 'win'", 10, "'win'", "needs `[turn]`"),
        ("score = 'held(a)'", 9, "held(a)", "needs `[turn]`"),
        ("score = 1\neffect = 'bust'\n[turn]", 9, "1", "scores nothing"),
        ("wild = true\neffect = 'wipe'\n[turn]", 9, "true", "wilds never stand in"),
        ("score = 1\neffect = 'bsut'\n[turn]", 10, "'bsut'", "did you mean `bust`"),
        ("score = 'held(7)'\n[turn]", 9, "7", "no face 7"),
        ("score = '6 / (1 - held(2))'\n[turn]", 9, "6 / (1 - held(2)", "held(2) = 1"),
        ("effect = 'win'\n[turn]", 9, "'win'", "still needs a `score`"),
        ("score = 'total'", 9, "total", "only to `game.bank_if`"),
        ("score = 1\n[turn]\nlock = ['shark']", 11, "'shark'", "no face shark"),
        ("score = 1\n[turn]\nkeep = 'most'", 11, "'most'", "any, all"),
        (
            "score = 1\n[game]\ngoal = 9\nexact = true\nfinal_round = 'equal'",
            12,
            "true",
            "final round",
        ),
        ("score = 1\n[game]\ngoal = 9\npiggyback = true", 12, "true", "needs `[turn]`"),
        ("score = 1\n[game]\ngoal = 9\nstart = [0, 9]", 12, "9", "below the goal"),
        ("score = 1\n[game]\ngoal = 9\nbank_if = 'totl > 3'", 12, "totl", "did you mean `total`"),
    ] {
        assert_refused(("score = \"bonus * a\"", lines), line, culprit, &[cause]);
    }
    assert_warned(
        ("\"bonus * a\"", "'0 * bonus'\neffect = 'win'\n[turn]"),
        9,
        "0 * bonus",
        &["effect and all"],
    );
    assert_refused(("a a\"", "a thrown\""), 8, "thrown", &["only in `where` and `score`"]);
}

/// A file of the first release may have had such params.
#[test]
fn later_built_ins_give_way_to_params() {
    let text = PAIRS.replace("bonus = 10", "held = 2\nthrown = 30\nrerolls = 400");
    let rules = Rules::from_toml(&text.replace("bonus * a", "held + thrown + rerolls")).unwrap();
    assert_eq!(rules.score(&rules.roll("1 1").unwrap()).unwrap().points(), 432);
    let rules = Rules::from_toml(&PAIRS.replace("bonus * a", "bonus * thrown + rerolls")).unwrap();
    assert_eq!(rules.score(&rules.roll("1 1 2").unwrap()).unwrap().points(), 30);
}
