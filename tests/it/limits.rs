//! Just past each limit comes a refusal with the limit and the size asked for; real use fits.

use itertools::Itertools;

use crate::support::{Sandbox, assert_mentions, files_in};

/// Rules with `count` copies of one combination.
fn rules(top: &str, count: usize, pattern: &str, score: &str) -> String {
    let keys = format!("dice = {pattern:?}\nscore = {score:?}\ndistinct = false");
    let combos = (0..count).map(|place| format!("[[combo]]\nname = \"c{place}\"\n{keys}\n"));
    format!("{top}\n{}", combos.format(""))
}

#[track_caller]
fn assert_past(text: &str, line: &str, asked: &str, limit: &str) {
    let message = Sandbox::with_rules(text).refusal(line);
    let cause = message.lines().next().unwrap().split(", when ").next().unwrap();
    let cause = cause.split("; ").next().unwrap();
    assert!(cause.ends_with(&format!("{asked}, and the limit is {limit}")), "{message}");
}

const TABLE: &str = "table house.toml";

#[test]
fn dice() {
    let singles = rules("dice = 60", 1, "1", "1");
    let score = |dice| format!("score house.toml {}", "1".repeat(dice));
    assert_eq!(Sandbox::with_rules(&singles).json(&score(60))["optimal"], 60);
    assert_past(&singles, &score(61), "dice: 61", "60");
    assert_past(&singles, "table house.toml --dice 61", "dice: 61", "60");
    assert_past(&rules("dice = 61", 1, "1", "1"), TABLE, "dice: 61", "60");
    assert_past(&rules("dice = 1000000000000", 1, "1", "1"), TABLE, "1,000,000,000,000", "60");
}

#[test]
fn sides() {
    let most = Sandbox::with_rules(rules("dice = 1\nsides = 250", 1, "a", "a"));
    assert_eq!(most.json(TABLE)[0]["max"], 250);
    assert_past(&rules("dice = 1\nsides = 251", 1, "a", "a"), TABLE, "sides: 251", "250");
}

#[test]
fn rolls() {
    let sandbox = Sandbox::new();
    assert_mentions(&sandbox.refusal("analyze greed --dice 46"), &["20,358,519", "20,000,000"]);
    assert!(!sandbox.path("reports").exists());
}

#[test]
fn ordered_rolls() {
    let text = rules("dice = 3\nsides = 171\npick = \"one\"", 1, "a a a", "a") + "ordered = true";
    assert_past(&text, TABLE, "5,029,623", "5,000,000");
}

#[test]
fn fits() {
    let text = rules("dice = 9\nsides = 20", 322, "a", "a");
    assert_past(&text, TABLE, "20,016,196,200", "20,000,000,000");
}

#[test]
fn bytes_of_exact_counts() {
    let text =
        rules("dice = 45\n[[die]]\nweights = [2043, 1, 1, 1, 1, 1]\ncount = 45", 1, "1", "1");
    let message = Sandbox::with_rules(text).refusal(TABLE);
    assert_mentions(&message, &["exact counts: 2,", "the limit is 2,000,000,000"]);
}

#[test]
fn bindings() {
    assert_past(
        &rules("dice = 4\nsides = 67", 1, "a b c d", "1"),
        TABLE,
        "20,151,121",
        "20,000,000",
    );
}

#[test]
fn ways_to_score() {
    let text = rules("dice = 3\nsides = 101\npick = \"one\"", 1, "a b c", "1") + "ordered = true";
    assert_past(&text, TABLE, "ways to score: over 1,000,000", "1,000,000");
}

#[test]
fn combinations() {
    assert_eq!(Sandbox::with_rules(rules("dice = 1", 1000, "1", "7")).json(TABLE)[0]["max"], 7);
    assert_past(&rules("dice = 1", 1001, "1", "7"), TABLE, "1,001", "1,000");
}

#[test]
fn params() {
    let with = |count| {
        let params = (0..count).map(|place| format!("p{place} = {place}")).join("\n");
        rules(&format!("dice = 1\n[params]\n{params}"), 1, "1", "p999")
    };
    assert_eq!(Sandbox::with_rules(with(1000)).json(TABLE)[0]["max"], 999);
    assert_past(&with(1001), TABLE, "params: 1,001", "1,000");
}

#[test]
fn parts_of_a_roll_to_search() {
    let line = format!("score house.toml {}", (1..=44).join(" "));
    let text = rules("dice = 44\nsides = 44", 1, "a a+22", "1");
    assert_past(&text, &line, "over 500,000", "500,000");

    // The most unlike faces that a roll can have.
    let line = format!("score house.toml {}", (1..=60).join(" "));
    let pairs = Sandbox::with_rules(rules("dice = 60\nsides = 60", 1, "a a+1", "sum"));
    assert_eq!(pairs.json(&line)["optimal"], 1830);
}

#[test]
fn partitions_to_list() {
    // Each of 17 unlike dice is taken or not.
    let line = format!("score house.toml {} --all", (1..=17).join(" "));
    assert_past(&rules("dice = 17\nsides = 17", 1, "a", "a"), &line, "131,071", "100,000");
}

#[test]
fn expression_depth() {
    let nested = |depth| format!("{}7{}", "(".repeat(depth), ")".repeat(depth));
    let deep = Sandbox::with_rules(rules("dice = 1", 1, "1", &nested(199)));
    assert_eq!(deep.json(TABLE)[0]["max"], 7);
    let chains = ["-", "not ", "1 ^ ", "1 + "].map(|link| link.repeat(50_000) + "1");
    for score in [nested(201), nested(50_000)].into_iter().chain(chains) {
        assert_past(&rules("dice = 1", 1, "1", &score), TABLE, "over 200", "200");
    }
}

#[test]
fn a_limit_on_work_says_what_to_change() {
    for (line, advice) in [
        ("table greed --set sides=250", "; use fewer sides, or fewer letters in the pattern"),
        ("turn midnight --dice 20", "help: these multiply"),
        ("turn yahtzee --dice 20 --player random", "or simulate that player"),
    ] {
        assert_mentions(&Sandbox::new().refusal(line), &["too many", advice]);
    }
}

#[test]
fn steps_of_arithmetic() {
    let text = rules("dice = 4\nsides = 66", 1, "a b c d", &["a"; 52].join(" + "));
    let message = Sandbox::with_rules(text).refusal(TABLE);
    assert_mentions(&message, &["steps of arithmetic: 2,0", "the limit is 2,000,000,000"]);
}

#[test]
fn file_size() {
    let text = rules("dice = 1", 1, "1", "7");
    let padded = |size: usize| text.clone() + &"#".repeat(size - text.len());
    assert_eq!(Sandbox::with_rules(padded(1_000_000)).json(TABLE)[0]["max"], 7);
    assert_past(&padded(1_000_001), TABLE, "1,000,001", "1,000,000");
}

#[test]
fn digits_of_weights() {
    let die = |weight| {
        rules(&format!("dice = 1\n[[die]]\nfaces = [1, 2]\nweights = [1, {weight}]"), 1, "1", "1")
    };
    let mean = &Sandbox::with_rules(die("1e29")).json(TABLE)[0]["mean_den"];
    assert_eq!(*mean, (10_u128.pow(29) + 1).to_string());
    assert_past(&die("1e30"), TABLE, "31", "30");
    assert_past(&die("1e999999999"), TABLE, "1,000,000,000", "30");
}

#[test]
fn rolls_to_check_and_runs_of_the_scorer() {
    assert_past("", "check greed --dice 31 -- absent", "2,324,783", "2,000,000");
    assert_past("", "check greed --dice 17 -- absent {}", "100,946", "100,000");
}

#[test]
fn bytes_in_a_results_file() {
    let sandbox = Sandbox::new();
    std::fs::File::create(sandbox.path("scores")).unwrap().set_len(500_000_001).unwrap();
    let message = sandbox.refusal("check greed --results scores");
    assert_mentions(&message, &["500,000,001, and the limit is 500,000,000"]);
}

/// Reads the sandbox's one file as results.
const RESULTS: &str = "check greed --results house.toml";

#[test]
fn columns() {
    let headed = |width: usize| format!("dice,score{}\n1,100", ",note".repeat(width - 2));
    Sandbox::with_rules(headed(1000)).run(RESULTS).success();
    let keyed = format!("[{{{}}}]", (0..1001).map(|it| format!("\"k{it}\": 1")).join(","));
    for file in [headed(1001), "1,".repeat(1001), keyed] {
        assert_past(&file, RESULTS, "columns: 1,001", "1,000");
    }
}

#[test]
fn rows_in_a_file() {
    assert_past(&"1\n".repeat(10_000_001), RESULTS, "10,000,001", "10,000,000");
}

#[test]
fn cells_in_a_file() {
    let file = format!("dice,score{}\n{}", ",note".repeat(998), "1,100\n".repeat(200_000));
    assert_past(&file, RESULTS, "over 200,000,000", "200,000,000");
}

/// Each has one stray cell, some 6,000 rows down and 16,000 columns along.
#[test]
fn cells_in_a_workbook() {
    let run = Sandbox::with_rules(include_bytes!("data/far-cell.xlsx")).run(RESULTS).success();
    assert_mentions(&run.stderr, &["passed over 1 row outside the table, at 6104"]);
    let message = Sandbox::with_rules(include_bytes!("data/far-cell.ods")).refusal(RESULTS);
    assert_mentions(&message, &["the limit is 5,000,000", "a stray cell in row 6005"]);
}

#[test]
fn bytes_in_a_row() {
    let gap = "\n".repeat(1_100_000);
    let file = |note: String| format!("dice,score,note\n{gap}1,100,{note}\n{gap}5,50");
    assert_eq!(Sandbox::with_rules(file("x".repeat(999_994))).json(RESULTS)["answers"], 2);
    for note in ["x".repeat(999_995), "対".repeat(400_000), "\"".into()] {
        let asked = "row 1100002: too many bytes in a row: over 1,000,000";
        assert_past(&file(note), RESULTS, asked, "1,000,000");
    }
    let json = format!("[[\"{}\", 1]]", "1".repeat(1_000_000));
    assert_past(&json, RESULTS, "1,000,002", "1,000,000");
}

#[test]
fn commas_and_brackets_in_a_json_file() {
    let file = format!("[[{}1]]", "1,".repeat(49_999_999));
    assert_past(&file, RESULTS, "50,000,001", "50,000,000");
}

#[test]
fn rolls_for_a_search_of_safe_ranges() {
    let text = rules("dice = 15\n[params]\nprice = 5", 1, "1", "price");
    let report = Sandbox::with_rules(text).stdout("balance house.toml").replace('\n', " ");
    assert_mentions(&report, &["54,263, and the limit is 50,000"]);
}

#[test]
fn rule_sets_to_compare() {
    assert_past("", &format!("compare{}", " pig".repeat(17)), "17", "16");
}

#[test]
fn variants() {
    let sweep = |rest| format!("sweep greed --vary straight=0..{rest}");
    assert_past("", &sweep("1000000000000"), "1,000,000,000,001", "1,000,000,000,000");
    assert_past("", &sweep("10000000"), "10,000,001", "10,000,000");
    assert_past("", &sweep("100000 --game"), "100,001", "100,000");
}

#[test]
fn inventories_and_hands_to_list() {
    let line = "loadout kcd --by throw --inventory house.toml";
    let dice = |count| "[[die]]\n".repeat(count);
    Sandbox::with_rules(dice(1000)).run(line).success();
    assert_past(&dice(1001), line, "1,001", "1,000");
    assert_past(&"#".repeat(1_000_001), line, "1,000,001", "1,000,000");
    for flag in ["--top", "--shortlist"] {
        assert_past(&dice(1), &format!("{line} {flag} 1000001"), "1,000,001", "1,000,000");
    }
}

#[test]
fn hands_to_rank() {
    let dice = |count: usize| {
        (1..=count).map(|it| format!("[[die]]\nweights = [{it}, 1, 1, 1, 1, 1]\n")).join("")
    };
    let line = |rest| format!("loadout {rest} --inventory house.toml");
    assert_past(&dice(98), &line("kcd --by throw"), "1,052,618,392", "1,000,000,000");
    assert_past(&dice(37), &line("kcd"), "2,324,784", "2,000,000");
    assert_past(&dice(17), &line("yahtzee --by turn"), "6,188", "5,000");
    assert_past(&dice(9), &line("yahtzee"), "126", "100");
}

#[test]
fn totals_past_64_bits() {
    let text = rules(
        "dice = 1\nturn = {}\ngame = { goal = 9_000_000_000_000_000_000 }",
        1,
        "a",
        "2 * 10 ^ 18",
    );
    let sandbox = Sandbox::with_rules(text + "\nwhere = 'a < 6'");
    for command in ["turn", "simulate --players 2"] {
        assert_mentions(&sandbox.refusal(&format!("{command} house.toml")), &["overflow"]);
    }
}

#[test]
fn a_row_of_many_numbered_headings_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("dice.csv", format!("die,w{}\nLoaded,2,1,1,1,1,1", (1..=50_000).join(",w")));
    let message = sandbox.refusal("loadout kcd --inventory dice.csv");
    assert_mentions(&message, &["dice.csv: row 1: found no columns for the weights"]);
}

#[test]
fn rerolls_and_cards() {
    let pairs = rules("dice = 5\nreroll = { times = 2 }", 1, "a a", "a");
    assert_past(&pairs, "turn house.toml --dice 28", "4,034,712", "4,000,000");
    let mistaken = "turn house.toml --dice 20 --player max-points:mistakes=0.1";
    assert_past(&pairs, mistaken, "451,585,680", "100,000,000");
    let card = |boxes, score| rules("dice = 1\npick = 'one'\ncard = {}", boxes, "1", score);
    assert_past(&card(31, "1"), "game house.toml", "31", "30");
    let rich = card(1, "1000000000001");
    assert_past(&rich, "game house.toml", "1,000,000,000,001", "1,000,000,000,000");
    assert_past("", "sweep yahtzee --vary card.bonus.points=0..100000", "100,001", "100,000");
    assert_past("", "check yahtzee --boxes --dice 19 -- true", "14,444,274", "10,000,000");
}

#[test]
fn a_cheat_sheet_and_a_strategy_file_are_left_out() {
    let sandbox = Sandbox::with_rules(rules("dice = 5\nreroll = { times = 2 }", 1, "a a", "a"));
    for (dice, times, warning, has_strategy) in [
        (8, 34, "for a cheat sheet: 102,102, and the limit is 100,000", true),
        (13, 37, "in a strategy file: 1,003,884, and the limit is 1,000,000", false),
    ] {
        let line = format!("turn house.toml --dice {dice} --set reroll.times={times} --out {dice}");
        assert_mentions(&sandbox.run(&line).success().stderr, &[warning]);
        let files = files_in(&sandbox.path(&dice.to_string()));
        assert!(files.contains_key("turn-targets.csv"));
        assert!(!files.keys().any(|name| name.contains("sheet")));
        assert_eq!(files.contains_key("strategy.json"), has_strategy);
    }
}

#[test]
fn keeps_for_the_dice_held() {
    let text = rules("dice = 12\nturn = {}", 1, "a", "held(a) + 1");
    assert_past(&text, "turn house.toml", "dice held: over 20,000,000", "20,000,000");
}

#[test]
fn forced_throws_and_starts() {
    let forced = "dice = 1\nsides = 3\ndie = [{ weights = [1, 1000000, 1] }]\nturn = {}\n\
        game = { goal = 10 }\ncombo = [{ name = 'stop', dice = '3', score = 1 },\n\
        { name = 'go', dice = '2', score = 1, effect = 'throw' }]";
    assert_past(forced, "game house.toml", "over 100,000", "100,000");
    let nine =
        rules("dice = 1\ngame = { goal = 5, start = [0, 0, 0, 0, 0, 0, 0, 0, 0] }", 1, "1", "1");
    assert_past(&nine, "game house.toml", "9", "8");
}

#[test]
fn sets_and_runs_work_on_large_hands() {
    let text = r#"
        dice = 2
        [[combo]]
        name = "set"
        dice = "a{2,}"
        score = "a * 10 ^ 12 * n"
        [[combo]]
        name = "run"
        dice = ["a a+1", "a a+1 a+2", "a a+1 a+2 a+3 a+4"]
        score = "sum"
    "#;
    let sandbox = Sandbox::with_rules(text);
    for (dice, sides, rolls) in
        [(30_i64, 6, 324_632), (12, 12, 1_352_078), (6, 20, 177_100), (2, 100, 5050)]
    {
        let table = sandbox.json(&format!("{TABLE} --dice {dice}..{dice} --set sides={sides}"));
        assert_eq!(table[0]["rolls"], rolls);
        assert_eq!(table[0]["max"], dice * sides * 10_i64.pow(12));
    }
}
