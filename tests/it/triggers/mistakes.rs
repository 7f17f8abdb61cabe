//! What is said of counters and triggers that are wrong, idle, endless or too large.

use hotdice::{ErrorKind, Game, Rules, Turn};
use itertools::Itertools;

use crate::support::{Sandbox, assert_mentions, rules};

const COUNTERS: &str =
    "[counters]\nheat = { most = 3 }\nsaves = { most = 1, start = 1, lasts = 'game' }\n";

/// Pig with two counters, and a trigger that has these lines.
fn pig_with(lines: &str) -> String {
    let (pig, lines) = (rules("pig", ""), lines.replace("; ", "\n"));
    format!("{}\n{COUNTERS}[[trigger]]\nname = 'odd'\n{lines}\n", pig.as_ref().text())
}

#[test]
fn a_mistake_has_its_caret_and_says_what_would_be_right() {
    for (lines, marked, parts) in [
        ("on = 'throw'; set = 'haet = 1'", "haet", &["did you mean `heat`"][..]),
        (
            "on = 'throw'; set = 'heat = left'",
            "left",
            &["known only to triggers on `keep` and `bank`"],
        ),
        ("on = 'keep'; set = 'heat = score'", "score", &["`game.bank_if`", "triggers on `end`"]),
        ("on = 'keep'; set = 'heat = their_saves'", "their_saves", &["triggers on `end`"]),
        ("on = 'end'; set = 'score = heat'", "heat", &["lasts only a turn", "lasts = \"game\""]),
        ("on = 'end'; set = 'total = 1'", "total", &["cannot be set here", "`score`"]),
        ("on = 'keep'; set = 'heat += 1'", "heat += 1", &["`name = expression`"]),
        (
            "on = 'bank'; do = 'throw'",
            "'throw'",
            &["on `bank` cannot `throw`", "it can `bust` and `win`"],
        ),
        ("on = 'keep'; reroll = 2", "2", &["cannot `reroll`, which is for `throw`"]),
        ("on = 'throw'; do = 'bust'; add = 1", "1", &["`add` stands in place of `do`"]),
        ("on = 'roll'; do = 'bust'", "'roll'", &["unknown moment"]),
        ("on = 'throw'; do = 'stop'", "'stop'", &["unknown do"]),
        ("on = 'throw'; change = 7", "7", &["7"]),
        ("on = 'throw'; where = 'a > 1'; do = 'bust'", "a", &["needs a `dice` pattern"]),
        ("on = 'bank'; where = 'count(1)'; do = 'bust'", "count(1)", &["`held(face)`"]),
        ("on = 'end'; optional = true; set = 'score = 0'", "true", &["never optional"]),
        ("on = 'throw'", "'odd'", &["does nothing"]),
    ] {
        let text = pig_with(lines);
        let error = Rules::from_toml(&text).unwrap_err();
        assert_mentions(&error.to_string(), parts);
        let span = error.span().unwrap();
        let line = text.lines().nth(span.line - 1).unwrap();
        assert_eq!(&line[span.column - 1..][..span.len], marked, "{error}");
    }
}

#[test]
fn keys_that_cannot_go_together_are_refused() {
    let with = |name, more: &str| {
        Rules::from_toml(&format!("{}\n{more}", rules(name, "").as_ref().text()))
    };
    let on = |moment: &str, rest: &str| format!("[[trigger]]\nname = 'x'\non = '{moment}'\n{rest}");
    for (found, cause) in [
        (with("yahtzee", &on("bust", "do = 'throw'")), "a card has only the moments"),
        (with("threes", &on("keep", "do = 'bank'")), "needs `[turn]`"),
        (with("midnight", &on("end", "set = 'score = 1'")), "needs `[game]`"),
        (with("zombie-dice", &on("throw", "add = 1")), "cannot go with `turn.draw`"),
        (rules("zombie-dice", "").with("turn.hot_dice", true), "a bag has no hot dice"),
        (rules("zombie-dice", "").with("game.piggyback", true), "cannot go with `turn.draw`"),
        (rules("zombie-dice", "").with("turn.draw", 14), "above `dice`"),
        (rules("kcd-badges", "").with("warlord", 4), "from 0 to 3, not 4"),
        (with("pig", "[counters]\nleft = { most = 1 }"), "is a built-in"),
        (with("pig", "[counters]\nheat = 3"), "{ most = 3 }"),
        (with("pig", "[counters]\nheat = { most = 3, start = [1, 0] }"), "lasts = \"game\""),
    ] {
        assert_mentions(&found.unwrap_err().to_string(), &[cause]);
    }
}

#[test]
fn a_param_or_a_face_keeps_a_name_that_triggers_use() {
    let text = "dice = 2\nfaces = ['left', 'count']\n[params]\npoints = 7\n\
                [[combo]]\nname = 'x'\ndice = 'left count'\nscore = 'points + count'";
    let rules = Rules::from_toml(text).unwrap();
    assert_eq!(rules.score(&rules.roll("left count").unwrap()).unwrap().points(), 9);
}

#[test]
fn what_can_never_matter_gets_a_warning() {
    let warnings = |lines| Rules::from_toml(&pig_with(lines)).unwrap().warnings().join("\n");
    let idle = warnings("on = 'throw'; where = 'total > 2 and heat > 3'; set = 'heat = heat + 1'");
    assert_mentions(&idle, &["`odd` can never fire", "nothing reads the counter `saves`"]);
    assert!(!idle.contains("counter `heat`"));
    assert_mentions(
        &warnings("on = 'throw'; dice = 'a a'; do = 'bust'"),
        &["`odd` can never fire"],
    );
    assert_eq!(warnings("on = 'keep'; where = 'saves > heat'; set = 'heat = 1'"), "");

    // Only the turn shows that a keep of one die leaves none.
    let unreached = pig_with("on = 'keep'; where = 'left > heat + saves'; do = 'bank'");
    assert_mentions(
        &Sandbox::with_rules(unreached).run("turn house.toml").stderr,
        &["`odd` can never fire"],
    );
}

#[test]
fn a_turn_with_no_end_or_no_bound_is_refused_with_its_loop() {
    for (lines, cause) in [
        ("on = 'bust'; optional = true; do = 'throw'", "pay without bound"),
        ("on = 'throw'; optional = true; do = 'throw'", "go on for ever"),
        ("on = 'keep'; set = 'total = total * 2'", "pay without bound"),
        ("on = 'bust'; set = 'total = total + 1'; do = 'throw'", "pay without bound"),
    ] {
        let error = Turn::solve(&Rules::from_toml(&pig_with(lines)).unwrap()).unwrap_err();
        assert_mentions(&error.to_string(), &[cause, "a throw of 1 die", "`odd`"]);
        assert_eq!(error.kind(), ErrorKind::Rules);
    }
    // A loop that a high total ends is none.
    let ends =
        Rules::from_toml(&pig_with("on = 'bust'; where = 'total < 500'; do = 'throw'")).unwrap();
    assert!((500.0..506.0).contains(&Turn::solve(&ends).unwrap().expected_points()));
}

#[test]
fn a_game_with_no_end_is_refused() {
    for lines in ["on = 'end'; where = 'score > 5'; set = 'score = 0'", "on = 'bank'; do = 'bust'"]
    {
        let rules = Rules::from_toml(&pig_with(lines)).unwrap().with("game.goal", 10).unwrap();
        assert_mentions(
            &Game::solve(&rules).unwrap_err().to_string(),
            &["can go on for ever", "scores of 0 to 0"],
        );
    }
}

#[test]
fn a_fault_in_play_gives_the_values_that_caused_it() {
    let rules = Rules::from_toml(&pig_with("on = 'keep'; set = 'heat = 6 / (total - 4)'")).unwrap();
    assert_mentions(
        &Turn::solve(&rules).unwrap_err().to_string(),
        &["division by zero", "total = 4"],
    );
}

#[test]
#[ignore = "too slow for a debug build"]
fn too_many_positions_are_refused_with_what_multiplies_them() {
    let tallies = (1..=6).map(|face| format!("seen_{face} = {{ most = 40 }}")).join("\n");
    let sets =
        (1..=6).map(|face| format!("'seen_{face} = seen_{face} + count({face})'")).join(", ");
    let seen = (1..=6).map(|face| format!("seen_{face}")).join(" * ");
    let text = pig_with(&format!(
        "on = 'throw'; where = '{seen} < 9000000'; set = [{sets}, 'total = total + 1']"
    ))
    .replace(COUNTERS, &format!("[counters]\n{tallies}\n"));
    let error = Turn::solve(&Rules::from_toml(&text).unwrap()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert_mentions(&error.to_string(), &["the counter `seen_"]);

    let held = "dice = 12\nturn = { must_score = false }\n[[combo]]\nname = 'x'\ndice = 'a'\nwhere = 'a > 1'\nscore = 'held(a) + 1'";
    assert_mentions(
        &Turn::solve(&Rules::from_toml(held).unwrap()).unwrap_err().to_string(),
        &["too many", "`held("],
    );
}
