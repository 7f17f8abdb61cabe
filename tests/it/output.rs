//! Where results go: the output folder, pipes, formats, and names that must stay text.

use std::io::Read;
use std::process::Stdio;

use itertools::Itertools;

use crate::support::{Sandbox, assert_mentions, files_in, records};

const TABLES: [&str; 6] =
    ["summary", "rolls", "engines", "differences", "distribution", "combinations"];

#[test]
fn analyze_writes_every_table_and_chart_and_tells_its_findings() {
    let sandbox = Sandbox::new();
    let findings = sandbox.stdout("analyze").split_whitespace().join(" ");
    assert_mentions(&findings, &["optimal on every roll", "221 of 923", "= 200", "= 300"]);
    let files = files_in(&sandbox.path("reports/greed"));
    for table in TABLES {
        let printed = sandbox.stdout(&format!("table greed {table} --format csv"));
        assert_eq!(files[&format!("{table}.csv")], printed.as_bytes(), "{table}");
    }
    for chart in ["summary", "distribution", "combinations", "engines"] {
        assert!(files[&format!("{chart}.png")].starts_with(b"\x89PNG"), "{chart}");
        assert!(files[&format!("{chart}.svg")].trim_ascii_end().ends_with(b"</svg>"), "{chart}");
    }
}

#[test]
fn a_second_run_replaces_its_own_files_and_leaves_the_rest() {
    let sandbox = Sandbox::new();
    sandbox.write("out/notes.csv", "mine");
    sandbox.write("house.toml", sandbox.stdout("rules greed"));
    sandbox.stdout("table house.toml --out out");
    sandbox.stdout("table house.toml rolls --out out");
    sandbox.write("house.toml", sandbox.stdout("rules pig"));
    let run = sandbox.run("table ./house.toml --out out").success();
    assert_mentions(&run.stderr, &["`table rolls.csv`", "before the rules were edited"]);
    assert_eq!(sandbox.read("out/summary.csv"), sandbox.stdout("table pig --format csv"));
    assert_eq!(sandbox.read("out/notes.csv"), "mine");
    let names = files_in(&sandbox.path("out")).into_keys().collect_vec();
    assert_eq!(names, [".hotdice-files", "notes.csv", "rolls.csv", "summary.csv"]);
}

#[test]
fn only_unchanged_files_of_the_same_question_are_replaced() {
    for (first, second, said) in [
        ("game pig --full", "game pig", "answers `game` of Pig (full)"),
        ("table pig", "table greed rolls", "answers `table summary.csv` of Pig"),
        ("table pig", "table pig --set sides=8", "answers"),
        ("table a/rules.toml", "table b/rules.toml", "a/rules.toml"),
        ("sweep pig --vary sides=4", "sweep pig --vary sides=5", "answers `sweep`"),
        ("simulate pig --players 2 --games 9", "simulate pig --players 2 --games 1", "games=9"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("a/rules.toml", sandbox.stdout("rules pig"));
        sandbox.write("b/rules.toml", sandbox.stdout("rules threes"));
        for _ in 0..2 {
            sandbox.stdout(&format!("{first} --out out"));
        }
        let before = files_in(&sandbox.path("out"));
        assert_mentions(&sandbox.refusal(&format!("{second} --out out")), &[said, "--force"]);
        assert!(files_in(&sandbox.path("out")) == before, "{second}");
        sandbox.stdout(&format!("{second} --out out --force"));
        sandbox.stdout(&format!("{second} --out out"));
    }
}

#[test]
fn an_inventory_is_known_by_its_place_and_not_by_its_spelling() {
    let sandbox = Sandbox::new();
    let loadout = |within: &str, flags: &str| {
        sandbox.write(&format!("{within}/dice.csv"), "Six,1,1,1,1,1,5\n");
        let line = format!("loadout pig --by throw --out ../out --inventory {flags}");
        let mut command = sandbox.command();
        command
            .current_dir(sandbox.path(within))
            .args(line.split(' '))
            .output()
            .unwrap()
            .status
            .code()
    };
    let runs = [("a", "dice.csv"), ("a", "./dice.csv --top 10"), ("b", "dice.csv")];
    assert_eq!(runs.map(|(within, flags)| loadout(within, flags)), [0, 0, 2].map(Some));
}

#[test]
fn a_folder_that_mixes_rules_is_warned_of_each_time() {
    let sandbox = Sandbox::new();
    sandbox.stdout("table pig --out out");
    for flag in ["--force", ""] {
        let run = sandbox.run(&format!("table greed rolls --out out {flag}")).success();
        assert_mentions(&run.stderr, &["also has a file that answers `table summary.csv` of Pig"]);
    }
    sandbox.write("old/.hotdice-files", "game.csv\n");
    sandbox.write("old/game.csv", "");
    assert_mentions(&sandbox.run("table pig --out old").success().stderr, &["an earlier hotdice"]);
}

#[test]
fn a_file_that_was_edited_or_may_have_been_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.stdout("table pig --out out");
    sandbox.write("out/summary.csv", "my notes");
    assert_mentions(
        &sandbox.refusal("table pig --out out"),
        &["summary.csv was changed", "--force"],
    );
    sandbox.write("out/.hotdice-files", "summary.csv\n");
    assert_mentions(&sandbox.refusal("table pig --out out"), &["an earlier hotdice", "--force"]);
    assert_eq!(sandbox.read("out/summary.csv"), "my notes");
}

#[test]
fn a_file_that_it_did_not_write_is_replaced_only_by_force() {
    let sandbox = Sandbox::new();
    sandbox.write("out/engines.svg", "mine");
    let before = files_in(&sandbox.path("out"));
    assert_mentions(&sandbox.refusal("analyze pig --out out"), &["engines.svg", "--force"]);
    assert_eq!(files_in(&sandbox.path("out")), before);
    sandbox.stdout("analyze pig --out out --force");
    assert_mentions(&sandbox.read("out/engines.svg"), &["<svg"]);
}

#[test]
fn a_file_is_replaced_whole_and_not_rewritten_in_place() {
    let sandbox = Sandbox::new();
    sandbox.stdout("table greed --out out");
    let old = sandbox.read("out/summary.csv");
    std::fs::hard_link(sandbox.path("out/summary.csv"), sandbox.path("old.csv")).unwrap();
    sandbox.stdout("table pig --out out --force");
    assert_ne!(sandbox.read("out/summary.csv"), old);
    assert_eq!(sandbox.read("old.csv"), old);
}

#[test]
fn an_unwritable_folder_is_refused_with_nothing_written() {
    let sandbox = Sandbox::new();
    sandbox.write("plain-file", "mine");
    for line in ["analyze --out plain-file", "table greed --out plain-file/below"] {
        assert_mentions(&sandbox.refusal(line), &["cannot write", "plain-file"]);
    }
    sandbox.write("out/engines.png/inner", "mine");
    assert_mentions(&sandbox.refusal("analyze --out out --force"), &["engines.png"]);
    assert!(files_in(&sandbox.path("out")).is_empty());
}

#[test]
fn a_closed_pipe_is_quiet() {
    let sandbox = Sandbox::new();
    for format in ["table", "csv", "json", "md"] {
        let mut command = sandbox.command();
        // Far more than a pipe holds, so that the command is still writing when it closes.
        command.args(["table", "greed", "rolls", "--dice", "10", "--format", format]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(0), &b""[..]));
    }
}

#[test]
fn threads_do_not_change_a_byte() {
    let [one, three] = [1, 3].map(|threads| {
        let sandbox = Sandbox::new();
        // Enough rolls for several batches.
        let line = format!("analyze farkle-flat --dice 10 --out out --threads {threads}");
        (sandbox.stdout(&line), files_in(&sandbox.path("out")))
    });
    assert_eq!(one.0, three.0);
    assert!(one.1.keys().eq(three.1.keys()));
    for (name, bytes) in one.1 {
        assert!(three.1[&name] == bytes, "{name} differs");
    }
}

#[test]
fn every_format_holds_the_same_rows() {
    let sandbox = Sandbox::new();
    for table in TABLES {
        let line = format!("table zilch {table}");
        let (csv, json) = (sandbox.csv(&line), sandbox.json(&line));
        for (record, object) in csv.iter().zip_eq(json.as_array().unwrap()) {
            assert!(record.keys().eq(object.as_object().unwrap().keys().sorted()), "{table}");
            for (column, cell) in record {
                let is_exact = column.ends_with("_num") || column.ends_with("_den");
                match object[column].as_f64() {
                    Some(number) if !is_exact => {
                        let gap = number - cell.parse::<f64>().unwrap();
                        // The JSON reader may miss the last bit.
                        assert!(gap.abs() <= number.abs() * 1e-15, "{table}, {column}");
                    }
                    _ => assert_eq!(object[column].as_str().unwrap_or(""), cell, "{column}"),
                }
            }
        }
        assert_eq!(sandbox.stdout(&line).lines().count(), csv.len() + 2, "{table}");
        let markdown = sandbox.stdout(&format!("{line} --format md"));
        let bars = markdown.lines().map(|line| line.matches('|').count()).collect_vec();
        assert_eq!(bars, vec![csv[0].len() + 1; csv.len() + 2], "{table}");
    }
}

#[test]
fn a_table_with_no_rows_is_still_well_formed() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json("table pig differences"), serde_json::json!([]));
    assert!(sandbox.stdout("table pig differences --format csv").starts_with("engine,n,dice,"));
}

/// Rules that use `name`, given as the inside of a TOML string, wherever a name can go.
fn named(name: &str) -> Sandbox {
    Sandbox::with_rules(format!(
        r#"
        name = "{name}"
        bust = "{name}"
        dice = 2
        engines = ["greedy-recount"]
        die = [{{ name = "{name}" }}]
        combo = [{{ name = "{name}", dice = "1", score = 1 }}]
        "#
    ))
}

/// Commands that between them print every name.
const SHOWING_NAMES: [&str; 6] = [
    "table house.toml",
    "table house.toml rolls",
    "table house.toml differences",
    "table house.toml combinations",
    "score house.toml 1 1 --all",
    "score house.toml 2 2",
];

#[test]
fn a_name_is_no_formula_in_csv() {
    for name in ["=SUM(A1)", "+SUM(A1)", "-SUM(A1)", "@SUM(A1)", r"\t=SUM(A1)", r#"=SUM(\"a\",1)"#]
    {
        let sandbox = named(name);
        for line in SHOWING_NAMES {
            let cells = sandbox.csv(line).into_iter().flat_map(|row| row.into_values());
            let cells = cells.filter(|cell| cell.contains("SUM")).collect_vec();
            let is_formula = |cell: &String| cell.trim_start().starts_with(['=', '+', '-', '@']);
            assert!(!cells.is_empty() && !cells.iter().any(is_formula), "{line}: {cells:?}");
        }
    }
}

#[test]
fn a_name_is_no_formula_where_a_semicolon_parts_cells() {
    for name in ["x;=1+1", "x; @SUM(A1)", r#"x;\"-1"#] {
        let csv = named(name).stdout("table house.toml combinations --format csv");
        let cells = csv.split(';').skip(1).collect_vec();
        assert!(!cells.is_empty() && cells.iter().all(|it| it.starts_with('\'')), "{csv}");
    }
}

#[test]
fn bom_opens_every_csv_with_a_mark_and_changes_nothing_else() {
    let sandbox = Sandbox::new();
    let line = "table cul-de-chouette rolls --format csv";
    let marked = format!("\u{feff}{}", sandbox.stdout(line));
    assert_eq!(sandbox.stdout(&format!("{line} --bom")), marked);
    sandbox.stdout("analyze cul-de-chouette --bom --out out");
    assert_eq!(sandbox.read("out/rolls.csv"), marked);
    assert!(sandbox.read("out/summary.svg").starts_with("<svg"));
    assert!(sandbox.json("table pig --bom").is_array());

    let sweep = "sweep pig --vary dice=1..3 --shard 1/2 --format csv";
    let marked = format!("\u{feff}{}", sandbox.stdout(sweep));
    for flags in ["--bom", "--bom --resume"] {
        assert_eq!(sandbox.stdout(&format!("{sweep} --out grid {flags}")), marked);
        assert_eq!(sandbox.read("grid/sweep-1-of-2.csv"), marked);
    }
}

#[cfg(unix)]
#[test]
fn a_second_run_into_a_folder_in_use_is_refused() {
    let sandbox = Sandbox::new();
    // The scorer of the first run starts the second.
    let second = format!(
        "'{}' table pig --out out 2> said; awk '{{ print 0 }}'",
        env!("CARGO_BIN_EXE_hotdice")
    );
    sandbox.run_args(&["check", "pig", "--out", "out", "--", "sh", "-c", &second]);
    assert_mentions(&sandbox.read("said"), &["another run is writing to out"]);
    assert!(sandbox.path("out/check.csv").exists() && !sandbox.path("out/summary.csv").exists());
}

#[test]
fn a_name_is_no_markup_in_svg_and_no_path() {
    let sandbox = named(r"../<b>&x;\u0001");
    sandbox.stdout("analyze house.toml");
    let files = files_in(&sandbox.path("reports/house"));
    for (name, bytes) in files.iter().filter(|(name, _)| name.ends_with(".svg")) {
        let svg = String::from_utf8_lossy(bytes);
        assert_mentions(&svg, &["&lt;b&gt;&amp;x;"]);
        assert!(!svg.contains("<b>") && !svg.contains('\u{1}'), "{name}");
    }
    let rows = records(&sandbox.read("reports/house/combinations.csv"));
    assert!(rows[0]["combination"].starts_with("../<b>&x;"));
    let entries = |folder| sandbox.path(folder).read_dir().unwrap().count();
    assert_eq!((entries("."), entries("reports")), (2, 1));
    assert!(files.keys().all(|name| !name.contains("x;")));
}

#[test]
fn a_name_is_no_markup_in_markdown() {
    let sandbox = named("a|b <i> *c* [d](e)");
    for line in SHOWING_NAMES.into_iter().chain(["analyze house.toml"]) {
        let markdown = sandbox.stdout(&format!("{line} --format md"));
        // Inside a code fence, text is literal already.
        let prose = markdown.split("```").step_by(2).join("");
        assert_mentions(&prose, &[r"a\|b \<i> \*c\* [d]\(e)"]);
        assert!(["a|b", " <i>", "*c*", "](e)"].iter().all(|it| !prose.contains(it)), "{markdown}");
    }
}

#[test]
fn a_name_cannot_drive_the_terminal() {
    let sandbox = named(r"red\u001b[31m\u0007\r\u009b\u202e");
    let others = ["analyze house.toml", "score house.toml 1 --combo other"];
    for line in SHOWING_NAMES.into_iter().chain(others) {
        let run = sandbox.run(line);
        let shown = run.stdout + &run.stderr;
        assert_mentions(&shown, &["red"]);
        assert!(!shown.contains(['\u{1b}', '\u{7}', '\r', '\u{9b}', '\u{202e}']), "{shown:?}");
    }
}

#[test]
fn a_refused_run_leaves_no_folder_of_its_own_making() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("mine")).unwrap();
    for command in ["analyze greed --dice 46", "game greed --set straight=1201"] {
        sandbox.refusal(&format!("{command} --out mine/new/deep"));
        assert!(sandbox.path("mine").exists() && !sandbox.path("mine/new").exists());
    }
}

#[test]
fn analyze_leaves_the_files_of_a_turn_of_one_throw() {
    let sandbox = Sandbox::new();
    sandbox.stdout("turn yacht --out out");
    sandbox.stdout("analyze yacht --out out");
    assert!(sandbox.path("out/turn-distribution.csv").exists());
}

#[test]
fn a_wide_name_is_cut_to_fit_its_chart() {
    let sandbox = named(&"対".repeat(30));
    sandbox.stdout("analyze house.toml --out out");
    // At 12 pixels each, the 320 for a row's label hold 26 at most.
    let svg = sandbox.read("out/combinations.svg");
    let label = svg.lines().find(|line| line.starts_with('対') && line.ends_with('…')).unwrap();
    assert!((20..=26).contains(&label.chars().count()), "{label}");
}

#[test]
fn a_chance_too_small_to_draw_gets_no_bar() {
    let rules = "dice = 1\ndie = [{ weights = [1, 99999, 0, 0, 0, 0] }]\n\
                 combo = [{ name = 'pips', dice = 'a', score = 'a' }]";
    let sandbox = Sandbox::with_rules(rules);
    sandbox.stdout("analyze house.toml --out out");
    let svg = sandbox.read("out/distribution.svg");
    // The bars are in the left half, where the second panel's steps are not.
    let x = |line: &str| line.strip_prefix("<rect x=\"")?.split('"').next()?.parse::<u32>().ok();
    let bars = svg.lines().filter(|line| line.contains("#0072B2")).filter_map(x);
    assert_eq!(bars.filter(|x| *x < 480).count(), 1);
}
