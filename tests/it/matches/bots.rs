//! Bots that are programs.
#![cfg(unix)]

use crate::support::{Run, Sandbox, assert_mentions};

const FIRST_ACTION: &str = "while read -r _; do echo 0; done";

fn run(line: &str, script: &str) -> Run {
    let words: Vec<_> = line.split(' ').chain(["--", "sh", "-c", script]).collect();
    Sandbox::new().run_args(&words)
}

#[test]
fn a_program_is_graded_exactly() {
    let grade = run("grade pig --format json", FIRST_ACTION).success().json();
    // It banks its first throw.
    assert!((grade["expected_points"].as_f64().unwrap() - 20.0 / 6.0).abs() < 1e-12);
    assert_eq!(
        (&grade["exact"], &grade["margin"], &grade["situations"]),
        (&true.into(), &0.0.into(), &5.into())
    );
    assert_eq!(grade["mistakes"][0]["advise"], "2");
}

#[test]
fn the_most_cost_sets_the_exit_status() {
    for (most, status, words) in [("4.9", 0, "within"), ("4.8", 1, "over")] {
        let run = run(&format!("grade pig --max-cost {most}"), FIRST_ACTION);
        assert_eq!(run.status, Some(status));
        assert_mentions(&run.stdout, &[&format!("The cost is {words} the limit")]);
    }
    assert_mentions(
        &run("grade pig --game --max-cost 2", FIRST_ACTION).refusal(),
        &["give 0.02 for 2%"],
    );
}

#[test]
fn a_program_that_goes_wrong_is_told_how() {
    for (script, parts) in [
        ("while read -r _; do echo 7; done", &["chose action 7", "from 0 to 1"][..]),
        (
            "while read -r _; do echo bank; done",
            &["printed `bank`, which is no index", "\"roll\":\"2\""],
        ),
        ("while read -r _; do echo -1; done", &["`-1`"]),
        ("n=0; while read -r _; do n=$((1 - n)); echo $n; done", &["at random", "--games"]),
        ("read -r _; echo 0; echo oops >&2; exit 3", &["ended", "3", "after 1 answer", "oops"]),
        ("cat >/dev/null", &["gave no answer for 1 s", "flush", "--timeout"]),
    ] {
        assert_mentions(&run("grade pig --timeout 1", script).refusal(), parts);
    }
    assert_mentions(&Sandbox::new().refusal("grade pig -- absent-bot"), &["absent-bot"]);
}

#[test]
fn a_program_sits_in_a_simulation() {
    let line =
        "simulate pig --set game.goal=10 --games 300 --format json --player max-points --player";
    let of_the_bot = run(&format!("{line} bot"), FIRST_ACTION).success().json();
    let mean = of_the_bot["players"][1]["turn_points"].as_f64().unwrap();
    assert!((mean - 20.0 / 6.0).abs() < 0.4, "{mean}");
    assert_mentions(&Sandbox::new().refusal(&format!("{line} bot")), &["`bot` has 1 seat"]);
    assert_mentions(&run(&format!("{line} keep-most"), FIRST_ACTION).refusal(), &["`bot`"]);
}

#[test]
#[ignore = "needs Python"]
fn the_guides_bot_is_graded_as_the_guide_says() {
    let (sandbox, guide) = (Sandbox::new(), include_str!("../../../docs/bots.md"));
    sandbox
        .write("bot.py", guide.split("```python\n").nth(1).unwrap().split("```").next().unwrap());
    let by_program = sandbox.stdout("grade farkle -- python3 bot.py");
    assert_eq!(by_program, sandbox.stdout("grade farkle --player bank-at:350"));
}
