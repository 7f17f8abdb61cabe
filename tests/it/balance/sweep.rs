//! A sweep's rows, grids and shards.

use itertools::Itertools;

use super::{SMALL, assert_close, assert_figures, figures, number, rows};
use crate::support::{Record, Sandbox, assert_mentions, files_in, records};

const GRID: &str = "sweep house.toml --vary run=-100..500:100 --vary triple=50,100";

fn column(rows: &[Record], name: &str) -> String {
    rows.iter().map(|row| &row[name]).join(" ")
}

#[test]
fn a_row_is_what_table_turn_and_game_give() {
    let sandbox = Sandbox::with_rules(SMALL);
    let grid = "--vary run=100,400 --vary dice=3,4 --vary turn.min_bank=0,300 --vary game.goal=500";
    let sweep = sandbox.json(&format!("sweep house.toml {grid} --game"));
    assert_eq!(rows(&sweep).len(), 8);
    for row in rows(&sweep) {
        let sets = ["run", "dice", "turn.min_bank", "game.goal"]
            .map(|name| format!("--set {name}={}", row[name]));
        let variant = format!("house.toml {}", sets.join(" "));
        assert_figures(row, ["mean", "bust", "turn_points"], figures(&sandbox, &variant));
        let wrong = sandbox.csv(&format!("table {variant} differences --engine greedy"));
        assert_eq!(row["greedy_differing"], wrong.len());
        let game = sandbox.json(&format!("game {variant} --no-cache"));
        assert_close(&row["first_player_wins"], number(&game["first_player_wins"]));
    }
    assert!(rows(&sweep).iter().any(|row| row["greedy_differing"] != 0));
}

#[test]
fn an_invalid_variant_has_its_error_in_its_row() {
    let sandbox = Sandbox::with_rules(SMALL);
    let run = sandbox.run("sweep house.toml --vary dice=0,3,61 --format csv").success();
    let rows = records(&run.stdout);
    assert_mentions(&rows[0]["error"], &["at least 1"]);
    assert_mentions(&rows[2]["error"], &["too many dice"]);
    assert_eq!(rows.iter().map(|row| row["mean"].is_empty()).collect_vec(), [true, false, true]);
    assert_eq!(rows[1]["error"], "");
    assert_mentions(&run.stderr, &["2 of 3 variants"]);
}

#[test]
fn lists_ranges_and_words_make_a_grid() {
    let sandbox = Sandbox::with_rules(SMALL);
    let rows = sandbox
        .csv("sweep house.toml --vary run=900,100..350:100 --vary turn.hot_dice=false,forced");
    assert_eq!(column(&rows, "run"), "900 900 100 100 200 200 300 300");
    assert_eq!(column(&rows[..3], "turn.hot_dice"), "false forced false");
    assert_ne!(rows[0]["turn_points"], rows[1]["turn_points"]);
}

#[test]
fn a_target_lists_the_five_nearest() {
    let sandbox = Sandbox::with_rules(SMALL);
    // Runs are 24 of the 216 throws, so 90 more points for one add 10 to the mean.
    let wanted = figures(&sandbox, "house.toml --set run=580")[0] + 1.0;
    let line = format!("sweep house.toml --vary run=220..1030:90 --target mean={wanted}");
    let nearest = sandbox.json(&line);
    assert_eq!(rows(&nearest).iter().map(|row| &row["run"]).join(" "), "580 670 490 760 400");
    assert_close(&nearest[1]["off_target"], 9.0);
}

#[test]
fn slips_and_huge_grids_are_refused() {
    let sandbox = Sandbox::with_rules(SMALL);
    for (options, message) in [
        ("run=1..10000 --vary triple=1..10000", "100,000,000"),
        ("run=1..100001 --game", "100,001"),
        ("run=1..2000000 --vary triple=1..2000000 --shard 1/1000000", "4,000,000,000,000"),
        ("run=1,000..3,000", "not 1,000"),
        ("run=5..1", "smaller number"),
        ("run=1..5:0", "step"),
        ("rnu=1", "rnu"),
        ("run=1 --vary run=2", "twice"),
        ("run=1 --shard 0/2", "from 1"),
        ("run=1 --target first_player_wins=0.5", "--game"),
    ] {
        let refusal = sandbox.refusal(&format!("sweep house.toml --vary {options}"));
        assert_mentions(&refusal, &[message]);
    }
}

#[test]
fn threads_change_no_byte() {
    let sandbox = Sandbox::with_rules(SMALL);
    sandbox.write("dice.csv", "die,weights,count\nA,3 1 1 1 1 1,2\nB,1 1 1 1 3 1,2\n");
    let others = [
        "balance house.toml",
        "compare house.toml --set run=100 --game --no-cache",
        "loadout house.toml --inventory dice.csv --fair",
    ];
    for line in others.into_iter().chain([format!("{GRID} --game").as_str()]) {
        let on = |threads| sandbox.stdout(&format!("{line} --format json --threads {threads}"));
        assert_eq!(on(1), on(3), "{line}");
    }
}

#[track_caller]
fn assert_shards_are_the_whole(sandbox: &Sandbox, of: usize) {
    let shard = |number| records(&sandbox.read(&format!("out/sweep-{number}-of-{of}.csv")));
    let joined = (1..=of).flat_map(shard).sorted().collect_vec();
    assert_eq!(joined.len(), 14);
    assert_eq!(joined, sandbox.csv(GRID).into_iter().sorted().collect_vec());
}

#[test]
fn shards_run_at_once_are_the_whole() {
    // With 15, the last shard is empty.
    for of in [3, 15] {
        let sandbox = &Sandbox::with_rules(SMALL);
        std::thread::scope(|scope| {
            for number in 1..=of {
                let line = format!("{GRID} --shard {number}/{of} --out out");
                scope.spawn(move || sandbox.stdout(&line));
            }
        });
        assert_shards_are_the_whole(sandbox, of);
        assert!(!sandbox.path("out/.hotdice-files").exists());
        // Each knows its own files, and replaces them unasked.
        sandbox.stdout(&format!("{GRID} --shard 1/{of} --out out"));
    }
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_runs_the_shards() {
    let sandbox = Sandbox::with_rules(SMALL);
    let output = std::process::Command::new("parallel")
        .current_dir(sandbox.path(""))
        .env("PARALLEL_HOME", sandbox.path(""))
        .args(["--quote", env!("CARGO_BIN_EXE_hotdice")])
        .args(
            format!("{GRID} --threads 1 --shard {{}}/4 --out out --resume ::: 1 2 3 4").split(' '),
        )
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_shards_are_the_whole(&sandbox, 4);
}

#[test]
fn a_shard_of_other_rules_in_the_folder_is_named() {
    let sandbox = Sandbox::with_rules(SMALL);
    let run = |options| sandbox.run(&format!("{GRID} --out out {options}")).success().stderr;
    run("--shard 1/2");
    assert!(!run("--shard 2/2").contains("other rules"));
    assert_mentions(&run("--shard 2/2 --dice 4"), &["sweep-1-of-2.resume.json", "other rules"]);
}

#[test]
fn charts_of_an_earlier_sweep_do_not_stay() {
    let sandbox = Sandbox::with_rules(SMALL);
    let charts = |values| {
        sandbox.stdout(&format!("sweep house.toml --vary run={values} --out out"));
        files_in(&sandbox.path("out")).keys().filter(|name| name.ends_with(".png")).count()
    };
    assert_eq!((charts("100,200"), charts("300")), (4, 0));
}

#[test]
fn a_full_sweep_finds_the_goal_that_gives_a_game_its_length() {
    let sandbox = Sandbox::new();
    let sweep = "sweep pig --vary game.goal=10..40:10 --target expected_turns=6";
    let nearest = &sandbox.json(&format!("{sweep} --game --full --out out"))[0];
    let length = |goal| {
        number(&sandbox.json(&format!("game pig --full --set game.goal={goal}"))["expected_turns"])
    };
    let goal =
        [10, 20, 30, 40].into_iter().min_by_key(|goal| (1e6 * (length(*goal) - 6.0).abs()) as u64);
    assert_eq!(nearest["game.goal"], goal.unwrap());
    assert_close(&nearest["expected_turns"], length(goal.unwrap()));
    assert_mentions(&sandbox.refusal(&format!("{sweep} --game")), &["--full"]);
    let shallower = "sweep pig --vary game.goal=10..40:10 --game --out out --resume";
    assert_mentions(&sandbox.refusal(shallower), &["another sweep"]);
}
