//! Going on with a sweep that was cut short.

use std::fs;
use std::sync::Arc;

use hotdice::{Cancel, Context, Progress, SaveOptions, SweepOptions, sweep_on_disk};

use super::SMALL;
use crate::support::{Sandbox, assert_mentions, file, files_in, records};
use serde_json::json;

/// Three axes, so that no time goes on charts.
const SWEEP: &str = "sweep house.toml --vary run=-100..100:100 --vary triple=50,100 --vary dice=3,4 --out out --format csv";

/// Runs the whole sweep, and gives its rows.
fn unbroken(sandbox: &Sandbox) -> String {
    sandbox.stdout(SWEEP);
    sandbox.read("out/sweep.csv")
}

fn interrupt(sandbox: &Sandbox, written: &str) {
    fs::remove_file(sandbox.path("out/sweep.csv")).unwrap();
    sandbox.write("out/sweep.partial.csv", written);
}

#[test]
fn a_journal_cut_anywhere_ends_as_an_unbroken_run() {
    let sandbox = Sandbox::with_rules(SMALL);
    let whole = unbroken(&sandbox);
    let ends = whole.match_indices('\n').map(|(place, _)| place + 1);
    for cut in ends.step_by(3).flat_map(|end| [end - 9, end - 1, end]).chain([0]) {
        interrupt(&sandbox, &whole[..cut]);
        let run = sandbox.run(&format!("{SWEEP} --resume")).success();
        let whole_lines =
            whole[..cut].lines().zip(whole.lines()).filter(|(cut, whole)| cut == whole);
        let kept = whole_lines.skip(1).filter(|row| row.0.ends_with(',')).count();
        assert!(kept == 0 || run.stderr.contains(&format!("note: {kept} of 12")), "{}", run.stderr);
        assert_eq!((&run.stdout, &sandbox.read("out/sweep.csv")), (&whole, &whole), "at {cut}");
        assert!(!sandbox.path("out/sweep.partial.csv").exists());
    }
}

#[test]
fn a_row_with_a_stray_carriage_return_is_worked_out_again() {
    let sandbox = Sandbox::with_rules(SMALL);
    let whole = unbroken(&sandbox);
    let (end_of_third_row, _) = whole.match_indices('\n').nth(3).unwrap();
    let (before, after) = whole.split_at(end_of_third_row);
    interrupt(&sandbox, &format!("{before}\r{}", &after[1..]));
    let run = sandbox.run(&format!("{SWEEP} --resume")).success();
    assert_mentions(&run.stderr, &["rows again"]);
    assert_eq!(sandbox.read("out/sweep.csv"), whole);
}

#[test]
fn rows_of_other_rules_are_refused_and_kept() {
    let sandbox = Sandbox::with_rules(SMALL);
    let whole = unbroken(&sandbox);
    let half = &whole[..whole.len() / 2];
    interrupt(&sandbox, half);
    assert_mentions(&sandbox.refusal(SWEEP), &["unfinished", "--resume"]);
    for change in ["--set turn.min_bank=300", "--game", "--vary game.goal=500"] {
        assert_mentions(&sandbox.refusal(&format!("{SWEEP} --resume {change}")), &["other rules"]);
    }
    sandbox.write("house.toml", SMALL.replace("score = 50", "score = 150"));
    assert_mentions(&sandbox.refusal(&format!("{SWEEP} --resume")), &["other rules"]);
    assert_eq!(sandbox.read("out/sweep.partial.csv"), half);
    assert_eq!(
        sandbox.stdout(&format!("{SWEEP} --force")),
        sandbox.stdout(&SWEEP.replace("--out out", ""))
    );
}

// Users have such folders, so these files must never be made anew.
pub const STORED_LABEL: &str = include_str!("../data/unfinished-sweep/sweep.resume.json");
pub const STORED_ROWS: &str = include_str!("../data/unfinished-sweep/sweep.partial.csv");
pub const RESUME_STORED: &str =
    "sweep house.toml --set bonus=6 --vary one=6..24:6,60 --out out --resume --format csv";

/// The folder of the stored sweep, with this label and these rows.
pub fn stored_sweep(label: &str, rows: &str) -> Sandbox {
    let sandbox = Sandbox::with_rules(include_str!("../data/unfinished-sweep/house.toml"));
    sandbox.write("out/sweep.resume.json", label);
    sandbox.write("out/sweep.partial.csv", rows);
    sandbox.write("out/.hotdice-files", "sweep.partial.csv\nsweep.resume.json\n");
    sandbox
}

#[test]
fn a_stored_sweep_of_format_1_resumes() {
    let run = stored_sweep(STORED_LABEL, STORED_ROWS).run(RESUME_STORED).success();
    assert_mentions(&run.stderr, &["0 of 5 variants", "solving 3 rows again"]);
    let means: Vec<_> = records(&run.stdout).iter().map(|row| row["mean"].clone()).collect();
    assert_eq!(means, ["2", "3", "4", "5", "11"]);
}

/// The last release was killed in the middle of this sweep.
#[test]
fn a_stored_sweep_of_whole_games_resumes() {
    let label = include_str!("../data/unfinished-races/sweep.resume.json");
    let sandbox = stored_sweep(label, include_str!("../data/unfinished-races/sweep.partial.csv"));
    let line = "sweep pig --vary game.goal=10,20,30,250 --game --out out --resume --format csv";
    let rows = records(&sandbox.run(line).success().stdout);
    let wins: Vec<_> = rows.iter().map(|row| &row["first_player_wins"][..8]).collect();
    assert_eq!((&wins[..2], wins.len()), (&["0.709424", "0.615558"][..], 4));
}

/// The hashes are those that the first release wrote.
#[test]
fn a_stored_sweep_of_a_preset_resumes_though_its_comments_change() {
    for row in records(include_str!("../data/unfinished-sweep/presets.csv")) {
        let (sandbox, preset) = (Sandbox::new(), &row["preset"]);
        let line = format!("sweep {preset} --vary min_dice=1 --shard 1/2 --out out");
        sandbox.stdout(&line);
        let (path, sweep) = ("out/sweep-1-of-2.resume.json", "min_dice=1+1x1 game=false shard=1/2");
        sandbox
            .write(path, json!({ "format": 1, "rules": row["rules"], "sweep": sweep }).to_string());
        fs::remove_file(sandbox.path("out/.hotdice-sweep-1-of-2.checks")).unwrap();
        let [whole, partial] = ["", ".partial"].map(|it| format!("out/sweep-1-of-2{it}.csv"));
        fs::rename(sandbox.path(&whole), sandbox.path(&partial)).unwrap();
        let run = sandbox.run(&format!("{line} --resume")).success();
        assert_mentions(&run.stderr, &["solving 1 row again"]);
    }
}

/// The first release let a player of `greed-koans` choose a keep, for 293.60 points a turn.
#[test]
fn a_sweep_begun_before_a_preset_was_corrected_ends_right() {
    let (sandbox, hash) = (Sandbox::new(), "40ef657bdd8309051350016a34a19da2");
    let label =
        json!({ "format": 1, "rules": hash, "sweep": "min_dice=1+1x2 game=false shard=1/1" });
    sandbox.write("out/sweep.resume.json", label.to_string());
    let header = "min_dice,mean,bust,greedy_differing,turn_points,error";
    sandbox.write("out/sweep.partial.csv", format!("{header}\n1,215.5,0.077,0,293.6009,\n"));
    sandbox.write("out/.hotdice-files", "sweep.partial.csv\nsweep.resume.json\n");
    let points = |flag: &str| -> Vec<String> {
        let rows = sandbox.csv(&format!("sweep greed-koans --vary min_dice=1..2 --out out {flag}"));
        rows.iter().map(|row| row["turn_points"][..8].into()).collect()
    };
    assert_eq!(points("--resume"), ["278.8163"; 2]);
    // Nothing showed that they were of this preset.
    assert_mentions(&sandbox.read("out/sweep.partial.earlier-1.csv"), &["293.6009"]);
}

#[test]
fn a_damaged_resume_file_is_called_so_and_the_rows_are_kept() {
    let sandbox = Sandbox::with_rules(SMALL);
    let whole = unbroken(&sandbox);
    interrupt(&sandbox, &whole);
    let label = sandbox.read("out/sweep.resume.json");
    for (stored, said) in [
        (&label[..label.len() / 2], "sweep.resume.json is damaged"),
        ("", "is damaged"),
        ("[1]", "is damaged"),
        (&label.replace("rules", "ruels"), "is damaged"),
        (&label.replace(": 1,", ": 2,"), "newer hotdice"),
    ] {
        sandbox.write("out/sweep.resume.json", stored);
        assert_mentions(&sandbox.refusal(&format!("{SWEEP} --resume")), &[said]);
        assert_eq!(sandbox.read("out/sweep.partial.csv"), whole);
    }
}

#[test]
fn only_edited_rows_and_errors_are_solved_again() {
    let sandbox = Sandbox::with_rules(SMALL);
    let whole = unbroken(&sandbox);
    let mut rows: Vec<_> = whole.lines().map(String::from).collect();
    rows[7] = rows[7].replacen('.', ".0", 1);
    interrupt(&sandbox, &(rows.join("\n") + "\n"));
    let run = sandbox.run(&format!("{SWEEP} --resume")).success();
    // The four variants in which a run costs points are errors.
    assert_mentions(&run.stderr, &["7 of 12", "solving 5 rows again"]);
    assert_eq!(sandbox.read("out/sweep.csv"), whole);
}

#[test]
fn a_finished_sweep_stands_until_the_next_is_whole() {
    struct Interrupt(Cancel);
    impl Progress for Interrupt {
        fn advance(&self, _: u64) {
            self.0.cancel();
        }
    }
    let (sandbox, cancel) = (Sandbox::new(), Cancel::default());
    let options = SweepOptions::default().vary(["sides=4..9".parse().unwrap()]);
    let saving = SaveOptions::new(sandbox.path("out"));
    let sweep = |context| sweep_on_disk(&file("pig"), &options, Some(&saving), &context);
    sweep(Context::default()).unwrap();
    let finished = files_in(&sandbox.path("out"));
    sweep(Context::default().cancel(cancel.clone()).progress(Arc::new(Interrupt(cancel))))
        .unwrap_err();
    let left = files_in(&sandbox.path("out"));
    assert!(finished.iter().all(|(name, bytes)| left[name] == *bytes));
}

#[test]
fn resuming_loses_no_edit_to_a_finished_sweep() {
    let (sandbox, resume) = (Sandbox::with_rules(SMALL), format!("{SWEEP} --resume"));
    let whole = unbroken(&sandbox);
    let noted = format!("{whole}my conclusions\n");
    sandbox.write("out/sweep.csv", &noted);
    assert_mentions(&sandbox.run(&resume).success().stderr, &["sweep.earlier-1.csv"]);
    assert_eq!(
        [sandbox.read("out/sweep.csv"), sandbox.read("out/sweep.earlier-1.csv")],
        [&*whole, &noted]
    );
    sandbox.write("out/sweep.partial.csv", &whole);
    sandbox.write("out/sweep.csv", &noted);
    assert_mentions(&sandbox.refusal(&resume), &["sweep.csv was changed"]);
}

#[test]
fn after_an_edit_to_the_rules_the_same_command_starts_again() {
    let (sandbox, resume) = (Sandbox::with_rules(SMALL), format!("{SWEEP} --resume"));
    let before = sandbox.stdout(&resume);
    sandbox.write("house.toml", SMALL.replace("score = 50", "score = 150"));
    let after = sandbox.stdout(&resume);
    assert_ne!(after, before);
    assert_eq!(after, sandbox.stdout(&SWEEP.replace("--out out", "")));
}
