//! `hotdice sweep`: its arguments, its shards and its files.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use itertools::Itertools;

use super::SMALL;
use crate::support::{Sandbox, assert_mentions, files_in, records};

const GRID: &str = "sweep house.toml --vary run=-100..500:100 --vary triple=50,100";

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
        ("run=1 --game --target expected_turns=6", "--full"),
    ] {
        let refusal = sandbox.refusal(&format!("sweep house.toml --vary {options}"));
        assert_mentions(&refusal, &[message]);
    }
}

/// The whole sweep would take hours.
#[test]
fn rows_come_as_they_finish_and_a_closed_pipe_ends_the_sweep() {
    let sandbox = Sandbox::new();
    for (format, row) in [("csv", "50,50,"), ("json", "{\"straight\": 50,"), ("table", " 50 ")] {
        let line =
            "sweep farkle --vary straight=50..150000:50 --vary three_pairs=50..150000:50 --format";
        let mut command = sandbox.command();
        let command = command.args(line.split(' ')).arg(format);
        let mut sweep = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let lines = BufReader::new(sweep.stdout.take().unwrap()).lines();
        assert_mentions(&lines.take(3).map(Result::unwrap).join("\n"), &[row]);
        assert!(sweep.wait().unwrap().success(), "{format}");
    }
}

#[test]
fn streamed_rows_are_those_of_a_sweep_that_is_saved() {
    let sandbox = Sandbox::with_rules(SMALL);
    for (format, games) in
        ["csv", "json", "table", "md"].iter().cartesian_product(["", " --players 2 --games 50"])
    {
        let line = format!("{GRID}{games} --format {format}");
        assert_eq!(sandbox.stdout(&line), sandbox.stdout(&format!("{line} --out grid --force")));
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
    let other = "--shard 2/2 --dice 4";
    assert_mentions(&sandbox.refusal(&format!("{GRID} --out out {other}")), &["--force"]);
    assert_mentions(
        &run(&format!("{other} --force")),
        &["sweep-1-of-2.resume.json", "other rules"],
    );
}

#[test]
fn charts_of_an_earlier_sweep_do_not_stay() {
    let sandbox = Sandbox::with_rules(SMALL);
    let charts = |values| {
        sandbox.stdout(&format!("sweep house.toml --vary run={values} --out out --force"));
        files_in(&sandbox.path("out")).keys().filter(|name| name.ends_with(".png")).count()
    };
    assert_eq!((charts("100,200"), charts("300")), (4, 0));
}

#[test]
fn errors_are_counted_on_standard_error_and_name_flags() {
    let run = Sandbox::new().run("sweep greed --vary dice=0,3,50 --format csv").success();
    assert_mentions(&run.stderr, &["2 of 3 variants"]);
    assert_mentions(&records(&run.stdout)[2]["error"], &["use fewer --dice"]);
}

#[test]
fn rows_with_the_length_of_a_game_are_another_sweep() {
    let (sandbox, line) = (Sandbox::new(), "sweep pig --vary game.goal=10 --game --out out");
    sandbox.stdout(&format!("{line} --full"));
    assert_mentions(&sandbox.refusal(&format!("{line} --resume")), &["game=full", "--force"]);
}

#[test]
fn a_name_is_not_both_varied_and_set() {
    for (flags, by) in
        [("--vary sides=4,5 --set sides=8", "--set"), ("--vary dice=1,2 --dice 3", "--dice")]
    {
        assert_mentions(&Sandbox::new().refusal(&format!("sweep pig {flags}")), &["is varied", by]);
    }
}

#[test]
fn each_warning_of_the_variants_is_given_once() {
    let rules = SMALL
        .replace("triple = 100", "triple = 100, spare = 1")
        .replace("\"run\" }", "\"run / 3\" }");
    let run = Sandbox::with_rules(rules).run("sweep house.toml --vary run=100,200,300").success();
    assert_eq!(["`spare`", "remainder"].map(|it| run.stderr.matches(it).count()), [1, 1]);
}

#[test]
fn a_change_to_the_opening_shows_in_the_figures_of_an_opening_turn() {
    let sandbox = Sandbox::with_rules(SMALL);
    let alone = sandbox.json("turn house.toml --set turn.opening=500")["opening"].clone();
    let swept = sandbox.json("sweep house.toml --vary turn.opening=0,500");
    let compared = sandbox.json("compare house.toml --set turn.opening=500")["rules"].clone();
    for rows in [swept, compared] {
        assert_eq!(rows[1]["opening_points"], alone["expected_points"]);
        assert_eq!(rows[1]["opening_bust"], alone["bust"]);
        super::assert_close(
            rows[0]["opening_points"].as_f64(),
            rows[0]["turn_points"].as_f64().unwrap(),
        );
    }
}

#[test]
fn changes_to_a_copy_are_refused_where_their_aim_is_unclear() {
    for (line, said) in [
        ("greed greed farkle --set straight=2000", "which ones --set changes"),
        ("greed greed --set straight=2000 --set straight=3000", "two values"),
        ("greed greed --dice 5", "--set dice=N"),
    ] {
        assert_mentions(&Sandbox::new().refusal(&format!("compare {line}")), &[said]);
    }
}
