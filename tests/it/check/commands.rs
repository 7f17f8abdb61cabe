//! Scorers run as commands, well or badly behaved.

use std::fs::File;
use std::io::Read;
use std::process::{Command, Stdio};
use std::sync::Arc;

use crate::support::{Run, Sandbox, assert_mentions};

const ONES: &str = "dice = 3\n[[combo]]\nname = 'one'\ndice = '1'\nscore = 1\n";
const RIGHT: &str = "awk '{ print gsub(/1/, 1) }'";

fn check(flags: &str, command: &[&str]) -> Run {
    let line = format!("check house.toml {flags} --");
    let args: Vec<_> = line.split_whitespace().chain(command.iter().copied()).collect();
    Sandbox::with_rules(ONES).run_args(&args)
}

fn shell(flags: &str, script: &str) -> Run {
    check(flags, &["sh", "-c", script])
}

#[test]
fn a_scorer_may_answer_as_it_reads_or_at_the_end() {
    let line_by_line =
        "while read -r roll; do n=0; for d in $roll; do n=$((n + (d == 1))); done; echo $n; done";
    assert_eq!(shell("--format json", line_by_line).success().json()["answers"], 258);
    // More than a pipe holds, each way.
    for script in [RIGHT, &format!("cat > rolls; {RIGHT} rolls")] {
        assert_eq!(shell("--dice 6 --format json", script).success().json()["answers"], 55_986);
    }
}

#[test]
fn answers_may_be_floats_or_end_as_on_windows() {
    let run = check("", &["awk", r#"{ printf "%.1f\r\n", gsub(/1/, 1) } END { print "" }"#]);
    assert_mentions(&run.success().stdout, &["Right on every roll"]);
}

#[test]
fn a_difference_exits_with_1() {
    let run = shell("--keep --format csv", RIGHT);
    assert_eq!(
        (run.status, run.stdout.lines().nth(1)),
        (Some(1), Some("1 2,0,1,illegal-keep-paid"))
    );
}

#[test]
fn braces_run_it_once_a_roll_with_an_argument_a_die() {
    let count = "n=0; for d; do n=$((n + (d == 1))); done; echo $n";
    let report = check("--format json", &["sh", "-c", count, "sh", "{}"]).success().json();
    assert_eq!(report["answers"], 83);
    let failure = check("", &["sh", "-c", "echo 0; test $# -lt 2", "sh", "{}"]).refusal();
    assert_mentions(&failure, &["failed", "on the roll 1 1\n"]);
    assert_mentions(&check("", &["echo", "--dice={}"]).refusal(), &["an argument by itself"]);
}

#[test]
fn a_missing_scorer_is_named() {
    assert_mentions(&check("", &["./absent"]).refusal(), &["cannot start", "./absent"]);
    assert_mentions(&check("", &["echo 0"]).refusal(), &["no shell"]);
}

#[test]
fn each_failure_names_the_roll_and_shows_standard_error() {
    let cases = [
        ("echo 1; echo 0; exit 3", ["exit status: 3", "roll 3,"]),
        ("echo 1; kill -KILL $$", ["signal: 9", "roll 2,"]),
        ("echo 1", ["too few lines", "1 of 258"]),
        ("echo 1; echo two", ["`two`", "for the roll 2"]),
        ("echo 1; echo; echo 0", ["a blank line", "for the roll 2"]),
        ("echo 0.5", ["`0.5`", "for the roll 1"]),
        ("cat", ["`1 1`", "for the roll 1 1"]),
        ("yes 0", ["too many lines", "258 rolls"]),
        ("yes 0 | tr -d '\\n'", ["over 4,096 bytes", "for the roll 1"]),
        (&format!("{RIGHT}; yes ''"), ["too many lines", "258 rolls"]),
        (&format!("{RIGHT}; exit 1"), ["failed", "all 258"]),
    ];
    for (script, parts) in cases {
        let message = shell("", &format!("echo last words >&2; {script}")).refusal();
        assert_mentions(&message, &parts);
        assert_mentions(&message, &["last words"]);
    }
}

#[test]
fn a_scorer_that_hangs_or_never_reads_is_stopped() {
    for script in ["sleep 600", "exec >&- 2>&-; sleep 600", "yes noise >&2"] {
        let message = shell("--dice 6 --timeout 0.1", script).refusal();
        assert_mentions(&message, &["no answer for 0.1 s", "roll 1,", "--timeout"]);
        assert!(message.len() < 1000, "{message}");
    }
}

#[test]
fn a_flood_on_standard_error_does_no_harm() {
    let run = shell("", &format!("yes noise | head -n 200000 >&2; {RIGHT}")).success();
    assert_eq!(run.stderr, "");
}

/// The scorer and its child hold a named pipe open, which ends when both are dead.
fn assert_nothing_survives(rest: &str, last_argument: &str, signal: Option<&str>, status: i32) {
    let sandbox = Sandbox::with_rules(ONES);
    assert!(Command::new("mkfifo").arg(sandbox.path("alive")).status().unwrap().success());
    let script = format!("exec 3> alive; (sleep 20; echo survived >&3) & {rest}");
    let mut command = sandbox.command();
    command.args(["check", "house.toml", "--", "sh", "-c", &script, "sh", last_argument]);
    let mut hotdice = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut pipe = File::open(sandbox.path("alive")).unwrap();
    if let Some(signal) = signal {
        let kill = format!("kill -{signal} {}", hotdice.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }
    assert_eq!(hotdice.wait().unwrap().code(), Some(status));
    let mut heard = String::new();
    pipe.read_to_string(&mut heard).unwrap();
    assert_eq!(heard, "");
}

#[test]
fn no_grandchild_outlives_a_pass_or_a_failure() {
    assert_nothing_survives(RIGHT, "", None, 0);
    assert_nothing_survives("echo words; wait", "", None, 2);
}

#[test]
fn no_child_outlives_an_interruption() {
    // If the tests run under `nohup`, children ignore hangups too, unless this process handles them.
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::default()).unwrap();
    for signal in ["INT", "TERM", "HUP"] {
        assert_nothing_survives("wait", "", Some(signal), 130);
        assert_nothing_survives("wait", "{}", Some(signal), 130);
    }
}

#[test]
fn a_hangup_does_not_stop_a_check_under_nohup() {
    let sandbox = Sandbox::with_rules(ONES);
    let script = format!("kill -HUP $PPID; sleep 0.2; {RIGHT}");
    let mut nohup = Command::new("nohup");
    nohup.arg(env!("CARGO_BIN_EXE_hotdice")).arg("check").arg(sandbox.path("house.toml"));
    assert_eq!(nohup.args(["--", "sh", "-c", &script]).output().unwrap().status.code(), Some(0));
}

#[test]
fn coloured_answers_are_read() {
    check("", &["awk", r#"{ printf "\033[33m%d\033[39m\n", gsub(/1/, 1) }"#]).success();
}
