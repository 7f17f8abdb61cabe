//! Results files as people save them.

use serde_json::json;

use crate::support::{Run, Sandbox, assert_mentions};

/// The last score is wrong, so that a lost row or a misread cell shows.
const CLEAN: &str = "dice,score\n1 1 5,250\n1 1 1,1000\n5 2,500\n";

fn check(file: impl AsRef<[u8]>, flags: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write("scores", file);
    sandbox.run(&format!("check greed-koans --results scores --format json {flags}"))
}

#[track_caller]
fn assert_reads_as_clean(file: impl AsRef<[u8]>, flags: &str) -> Run {
    let (run, shown) = (check(&file, flags), String::from_utf8_lossy(file.as_ref()));
    assert_eq!(run.status, Some(1), "{shown}\n{}", run.stderr);
    let report = run.json();
    let wrong = json!([{"dice": "5 2", "optimal": 50, "score": 500, "cause": "too-high"}]);
    assert_eq!((&report["answers"], &report["differences"]), (&json!(3), &wrong), "{shown}");
    run
}

#[test]
fn encodings_and_line_ends() {
    let wide = |unit: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(unit).collect()
    };
    for file in [
        CLEAN.into(),
        format!("\u{feff}{CLEAN}").into(),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        wide(u16::to_le_bytes),
        wide(u16::to_be_bytes),
        b"D\xe9s;Points\n115;250\n111;1\xa0000\n52;500".to_vec(),
    ] {
        assert_reads_as_clean(file, "");
    }
}

#[test]
fn layouts_under_a_header() {
    for file in [
        &CLEAN.replace(',', ";"),
        &CLEAN.replace(',', "\t"),
        &CLEAN.replace('\n', "\n\n,\n"),
        &CLEAN.replace("dice,score", " ROLL , Points "),
        &CLEAN.replace("score", "Expected score"),
        &format!("My tests\nSaved,2024-01-31\n\n{CLEAN}"),
        &format!("```csv\n{CLEAN}# the end\n```\n"),
        "id,expected,note,dice\n1,250,a,115\n2,1000,\"b, c\",111\n3,500,,52\n",
        "dice,expected,actual\n115,250,250\n111,1000,1000\n52,500,500\n",
        "d1,d2,d3,score\n1,1,5,250\n1,1,1,1000\n5,2,,500\n",
        "score,Die 3,Die 2,Die 1\n250,5,1,1\n1000,1,1,1\n500,,2,5\n",
        "d1;d2;d3;score\n1,00;1,00;5,00;250\n1.0;1.0;1.0;1000\n5;2;NA;500\n",
        "| dice | score |\n|---|--:|\n| 115 | 250 |\n| 111 | 1000 |\n| 52 | 500 |\n",
    ] {
        assert_reads_as_clean(file, "");
    }
}

#[test]
fn layouts_without_a_header() {
    for file in [
        "1 1 5,250\n1 1 1,1000\n5 2,500\n",
        "My tests\n115\t250\n111\t1000\n52\t500\n",
        "1,1,5;250\n1,1,1;1000\n5,2;500\n",
        "1,1,5,250\n1,1,1,1000\n5,2,500\n",
        "1,1,5,250\n1,1,1,1000\n5,2,,500\n",
        "[1, 1, 5],250\n[1, 1, 1],1000\n[5, 2],500\n",
        "first,115,250\nsecond,111,1000\nthird,52,500\n",
        "0,1,2,score\n1,1,5,250\n1,1,1,1000\n5,2,,500\n",
    ] {
        assert_reads_as_clean(file, "");
    }
}

#[test]
fn tables_in_documents() {
    let gherkin = "Feature: Points, 3 ways\n  Scenario Outline: A throw\n    When I throw <dice>\n\n\
        Examples: Two\n  | dice | score |\n  | \"1,1,5\" | 250 |\n# | 1 | 7 |\n  | 1 1 1 | 1000 |\n\n\
        Examples: Other\n  | seat | turn |\n  | 1 | 2 |\n\n\
        Examples: One\n  | score | dice |\n  | 500 | 5 2 |\n";
    let markdown = "# Tests\n\nRoll, and score the points,\nas here, in 3 rows.\n\n\
        | Roll | Score |\n|:-|-:|\n| `1 1 5` | **250** |\n| `1` `1` `1` | _1000_ |\n\
        | [5 2](#five) | 500 |\n| **Total** | 1750 |\n\n1 1 1 pays most.\n\n\
        | Face | Times seen |\n|---|---|\n| 1 | 5 |\n";
    for file in [
        gherkin,
        markdown,
        "Throw      Score\n1 1 5      250\n1 1 1      1,000\n5 2        500\n",
        "| dice | score |\n| 115 | 250 |\n#| 1 | 7 |\n| **Sets** | |\n| 111 | 1000 |\n<!-- x -->\n| 52 | 500 |\n",
        "│ dice │ score │\n├──────┼───────┤\n│ 115 │ 250 │\n│ 111 │ 1000 │\n│ 52 │ 500 │\n",
        "    dice  score\n0  1 1 5    250\n1  1 1 1   1000\n2    5 2    500\n",
        "  d1 d2 d3 score\n1  1  1  5   250\n2  1  1  1  1000\n3  5  2  -   500\n",
        "dice,score\n115,250\n\nAnd now the sets:\n111,1000\n52,500\n",
        "sum,115,250\nset,111,1000\nlast,52,500\nTotal,,1750\n",
        "1 1 5    250\n1 1 1   1000\n  5 2    500\n",
        "Throw Note Score\n----- ---- -----\n1 1 5        250\n1 1 1 set   1000\n5 2   low    500\n",
        "Some rolls:\n\n Throw   Score\n -----   -----\n 1 1 5   2 * 100 + 50 = 250\n \
         1 1 1   1000:  a set\n 5 2     500\n\nThat is all.\n",
        "+------+-------+\n| dice | score |\n+------+-------+\n| 115  | 250   |\n+------+-------+\n\
         | 111  | 1000  |\n+------+-------+\n| 52   | 500   |\n+------+-------+\n",
        "dice,score\n115,250\nSets\n111,1000\n\nAnd now, a miss\n\n52,500\nTotal,1750\n",
        "label,dice,score\nsum,115,250\nroll,111,1000\nlast,52,500\n\nSaved,2024-01-31\n",
    ] {
        assert_reads_as_clean(file, "");
    }
    let notes = assert_reads_as_clean(markdown, "").stderr;
    assert_mentions(&notes, &["row 11, a total or a mean", "at 1-4, 13-17", "starting: # Tests"]);
    assert_mentions(&assert_reads_as_clean(gherkin, "").stderr, &["read 2 tables"]);
}

#[test]
fn a_space_as_the_delimiter_loses_no_dice() {
    let sandbox = Sandbox::new();
    sandbox.write("scores", "Throw        Score\n1 5 2 3 3    150\n");
    sandbox.run_args(&["check", "greed", "--results", "scores", "--delimiter", " "]).success();
}

#[test]
fn every_sheet_of_a_workbook_is_read() {
    let run = assert_reads_as_clean(include_bytes!("../data/scores.xlsx"), "");
    assert_mentions(
        &run.stderr,
        &["sheet `About`: passed over 1 row", "`Hard`: passed over row 3"],
    );
    let date = check(include_bytes!("../data/date.xlsx"), "").refusal();
    assert_mentions(&date, &["sheet `Rolls`: row 2: `#DATE` is not a face"]);
    let torn = check(&include_bytes!("../data/scores.xlsx")[..900], "").refusal();
    assert_mentions(&torn, &["does not open as a workbook"]);
}

/// With the flipped bit the last sheet still unpacks, but to no rows, and all would seem right.
#[test]
fn a_workbook_that_fails_its_checksum_is_refused() {
    let mut book = include_bytes!("../data/scores.xlsx").to_vec();
    book[3154] ^= 0b100;
    assert_mentions(&check(book, "").refusal(), &["scores: this workbook is damaged"]);
}

#[test]
fn a_repeated_key_loses_no_row() {
    let named = r#"{"a": {"dice": 52, "score": 500}, "a": {"dice": 115, "score": 250},
        "b": {"dice": 111, "score": 1000}}"#;
    assert_mentions(&assert_reads_as_clean(named, "").stderr, &["keys named `a`"]);
    assert_eq!(check(r#"{"115": 0, "115": 250}"#, "").json()["differing"], 1);
    let twice = check(r#"[{"dice": 1, "score": 5, "score": 100}]"#, "").refusal();
    assert_mentions(&twice, &["disagree", "--score-column"]);
}

#[test]
fn a_column_that_is_passed_over_is_named() {
    let run = assert_reads_as_clean("id,dice,score,why\n1,115,250\n2,111,1000\n3,52,500,b\n", "");
    assert_mentions(&run.stderr, &["2 columns: `id` and `why`"]);
    let run = assert_reads_as_clean("a,115,250\nb,111,1000\nc,52,500\n", "");
    assert_mentions(&run.stderr, &["1 column: 1"]);
}

#[test]
fn zero_is_a_wild() {
    let sandbox = Sandbox::new();
    for file in ["022346,750", "dice,score\n2 2 3 4 6 0,750", "d1,d2,d3,score\n2,0,2,200"] {
        sandbox.write("scores", file);
        let run = sandbox.run("check kcd --results scores").success();
        assert_mentions(&run.stderr, &["read 0 as a wild, in 1 row"]);
    }
    sandbox.write("scores", "250,115\n1000,111\n");
    assert_mentions(&sandbox.refusal("check kcd --results scores"), &["--score-column"]);
}

#[test]
fn spellings_of_dice_and_scores() {
    for dice in ["115", "1-1-5", "[1, 1, 5]", "\"[1, 1, 5]\"", "\"1,1,5\"", "⚀⚀⚄"] {
        assert_reads_as_clean(CLEAN.replace("1 1 5", dice), "");
    }
    for score in ["\"1,000\"", "1 000", "1000.0", "1.000E+03"] {
        assert_reads_as_clean(CLEAN.replace("1000", score), "");
    }
}

#[test]
fn shapes_of_json() {
    let [a, b, c] = [
        r#"{"dice": [1, 1, 5], "score": 250}"#,
        r#"{"Score": 1000.0, "Dice": "111", "note": null}"#,
        r#"{"input": {"dice": [5, 2]}, "score": "500"}"#,
    ];
    for file in [
        &format!("[{a}, {b}, {c}]"),
        &format!("{a}\n\n{b}\n{c}\n"),
        &format!("// saved by hand\n{a}\n{b}\n{c}\n"),
        &format!("```json\n[{a}, {b}, {c}]\n```"),
        &format!(r#"{{"name": "x", "easy": [{a}], "more": {{"hard": [{b}, {c}]}}}}"#),
        r#"{"a": {"dice": 115, "score": 250}, "b": {"dice": 111, "score": 1000}, "c": {"dice": 52, "score": 500}}"#,
        &format!(r#"{{"meta": {{"1": 2}}, "cases": [{{"group": 1, "cases": [{a}, {b}]}}, {c}]}}"#),
        &format!(r#"{{"players": [{{"id": 1}}], "tests": {{"a": {a}, "b": {b}, "c": {c}}}}}"#),
        "[[[1, 1, 5], 250], [[1, 1, 1], 1000], [[5, 2], 500]]",
        r#"{"115": 250, "111": 1000, "52": 500}"#,
        r#"{"dice": [[1, 1, 5], [1, 1, 1], [5, 2]], "score": [250, 1000, 500]}"#,
        r#"{"dice": {"0": "115", "1": "111", "2": "52"}, "score": {"0": 250, "1": 1000, "2": 500}}"#,
    ] {
        assert_reads_as_clean(file, "");
    }
}

#[test]
fn an_ambiguous_file_is_refused_with_the_flag_that_settles_it() {
    let cases = [
        (&*CLEAN.replace("1000", "1.000"), "row 3", "--decimal comma"),
        (
            "dice,expected,actual\n115,250,250\n111,1000,1000\n52,50,500\n",
            "row 4",
            "--score-column actual",
        ),
        (
            "dice,actual,expected\n115,,250\n111,,1000\n52,0,500\n",
            "row 2",
            "--score-column expected",
        ),
        ("roll,dice,score\n1,115,250\n2,111,1000\n3,52,500\n", "row 2", "--dice-column dice"),
        ("1,115,250\n2,111,1000\n3,52,500\n", "row 1", "--dice-column 2"),
        ("250,115\n1000,111\n500,52\n", "row 1", "--score-column 1"),
        ("1 1 5: 250\n1 1 1: 1000\n5 2: 500\n", "row 1", "--delimiter :"),
        ("dice,,,score\n1,1,5,250\n1,1,1,1000\n5,2,,500\n", "row 2", "--dice-column 1..3"),
        (
            r#"[{"in": 115, "score": 250}, {"in": 111, "score": 1000}, {"in": 52, "score": 500}]"#,
            "in, score",
            "--dice-column in",
        ),
        (
            "dice,mine,why\n115,250,a\n111,1000,b\n52,500,c\n",
            "dice, mine, why",
            "--score-column mine",
        ),
    ];
    for (file, place, flag) in cases {
        assert_mentions(&check(file, "").refusal(), &[place, flag.split(' ').next().unwrap()]);
        assert_reads_as_clean(file, flag);
    }
}

#[test]
fn columns_given_by_place_leave_a_title_a_title() {
    let file = CLEAN.replace("dice,score", "My tests");
    let run = assert_reads_as_clean(file, "--dice-column 1 --score-column 2");
    assert_mentions(&run.stderr, &["passed over 1 row", "My tests"]);
}

#[test]
fn a_bad_row_is_refused_and_never_skipped() {
    let cases = [
        ("dice,score\n1,100\n1 7,100\n", "row 3: `7` is not a face"),
        ("dice,score\n1,100\n\n5,\n", "row 4: it has no score"),
        ("dice,score\n1,12.5\n", "row 2: `12.5` is not a whole number"),
        ("dice,score\n2,0each\n", "row 2: `0each` is not a whole number"),
        ("dice,score\n111,1,000\n", "row 2: it has 3 cells"),
        ("dice,score,note\n1,100,a\n1115,1,050\n", "row 3: `1,050` may be one number"),
        ("dice,score\n1,\"100\n5,50\n", "row 2: a quote opens"),
        ("one one,200\n115,250\n", "row 1"),
        ("1 1 x,oops\n115,250\n", "row 1"),
        ("1  1  1;a;1000\n5  7;b;50\n", "row 2"),
        ("|x|id|score|\n|5|a|50|\n|\"1, 1, 5\"|b|250|\n", "among: x, id, score"),
        ("1 1 7\n115,250\n", "row 1"),
        ("one,0\ntwo,0\n", "row 1: with no header, it is unclear which cells are dice"),
        ("1,1,5,250\n1,5,5,\n", "row 2: it has no score"),
        (r#"{"a": [{"dice": 1, "score": 100}], "b": [{"dice": 5, "score": 50}, null]}"#, "row 3"),
        ("dice,score\n1,100\nfive,fifty\n", "row 3"),
        ("dice,score\n1,100\n\n1 1 5\n", "row 4: it has no score"),
        ("Throw    Score\n1 1 5    250\n1 5 250\n", "row 3"),
        ("d1,d2,d3,score\n1,5,0,150\n", "row 2: `0` could be a wild, or a die that was not thrown"),
        ("{\"dice\": 1, \"score\": 100}\n{\"dice\": 1,", "line 2"),
    ];
    for (file, message) in cases {
        assert_mentions(&check(file, "").refusal(), &[message]);
    }
}

#[test]
fn a_column_that_is_not_there_is_refused() {
    for file in [CLEAN, "115,250\n"] {
        assert_mentions(&check(file, "--dice-column 9").refusal(), &["column `9`"]);
    }
    assert_mentions(&check(CLEAN, "--score-column scoer").refusal(), &["did you mean `score`"]);
}

#[test]
fn a_file_with_no_rows_is_never_a_pass() {
    for file in ["", "\n\n", "dice,score\n", "Just a title\n", "[]", "{}"] {
        assert_mentions(&check(file, "").refusal(), &["no rows"]);
    }
}

#[test]
fn a_long_name_in_a_data_frame_is_not_copied_for_each_row() {
    let (name, ones) = ("x".repeat(900_000), json!(vec![1; 50_000]));
    let file = json!({"dice": ones, "score": ones, name: ones}).to_string();
    assert_eq!(check(file, "").json()["answers"], 50_000);
}

#[test]
fn a_gap_among_the_dice_is_noted() {
    let run = assert_reads_as_clean("d1,d2,d3,score\n1,1,5,250\n1,1,1,1000\n5,n/a,2,500\n", "");
    assert_mentions(&run.stderr, &["a gap in the dice", "row 4"]);
}

#[test]
fn the_empty_roll_is_worth_nothing() {
    let run = check("dice,score\n1,100\n,0\n[],0\n", "").success();
    assert_mentions(&run.stderr, &["the empty roll, in 2 rows from row 3"]);
    assert_eq!(check("dice,score\n,50\n", "").json()["differences"][0]["optimal"], 0);
}

#[test]
fn the_table_of_rolls_reads_back_from_standard_input() {
    let sandbox = Sandbox::new();
    for (rules, rolls) in [("greed", 923), ("cul-de-chouette-kata", 216)] {
        for format in ["csv", "json"] {
            let table = sandbox.stdout(&format!("table {rules} rolls --format {format}"));
            let mut command = assert_cmd::Command::from_std(sandbox.command());
            let run = command.args(["check", rules, "--results", "-"]).write_stdin(table).assert();
            let text = String::from_utf8_lossy(&run.success().get_output().stdout).into_owned();
            assert_mentions(&text, &["Right on every roll", &format!("all {rolls} rolls")]);
        }
    }
}

#[test]
fn no_row_is_lost_after_a_subheading_or_a_quote() {
    let gherkin = "Examples:\n  |note|dice|score|\n  |\"a \\| b|115|250|\n  |c|111|1000|\n  |6\" die|52|500|\n";
    for file in [
        "label,dice,score\na,115,250\n\nSets,and misses\nb,111,1000\nc,52,500\n",
        "\"Two\n\n| dice | score |\n|-|-|\n| 52 | 500 |\n\ntables\"\n\n| score | dice |\n|-|-|\n| 250 | 115 |\n| 1000 | 111 |\n",
        "| dice | score |\n|-|-|\n| 115 | 250 |\n\n| 111 | ~~300~~ 1000 |\n<!--\n| 1 | 7 |\n-->\n| 52 | 500 |\n",
        "dice,score,note\n115,250,\"two\nlines, of words\"\n111,1000\n52,500\n",
        "dice,score\n115,250\n111,1000\nSubtotal,1250\n52,500\nTotal score,1750\n",
        "|n|dice|score|\n|-|-|-|\n|a|115|250|\n\n|b|111|1000|\n|-|-|-|\n|c|52|500|\n",
        "dice,score,note\n115,250\n111,1000\n,,2024\n52,500\n",
        gherkin,
    ] {
        assert_reads_as_clean(file, "");
    }
}

#[test]
fn a_row_that_may_not_be_data_is_refused_with_the_flag_that_settles_it() {
    let table = "| dice | score |\n|-|-|\n| 115 | 250 |\n| 111 | 1000 |\n| 52 | 500 |\n";
    for (file, place, flag) in [
        ("dice,score\n115,250\n\nSets,part two\n111,1000\n52,500\n", "row 4", "--skip-rows 4"),
        (&format!("{CLEAN}# 1 1,200\n"), "row 5", "--skip-rows commented"),
        (&format!("2 2 2,9\n{CLEAN}"), "row 1", "--skip-rows 1"),
        (&format!("{CLEAN}Total,9\n"), "row 5", "--skip-rows 5"),
        (&format!("{CLEAN},1750\n"), "row 5", "--skip-rows 5"),
        (&CLEAN.replace("\n5", "\n# 5"), "row 4", "--read-rows commented"),
        (&format!("{CLEAN}b;1 5 5;999\n"), "row 5", "--skip-rows 5"),
        (&format!("1,1,5,999\n{CLEAN}"), "row 1", "--skip-rows 1"),
        (&format!("{table}| <del>5</del> | 7 |\n"), "row 6", "--skip-rows struck"),
        (&format!("{table}| 1 5<sup>1</sup> | 150 |\n"), "row 6", "--skip-rows 6"),
        (&format!("{table}| ~~5~~ | 7 |\n"), "row 6", "--skip-rows struck"),
        (&table.replace("52", "~~52~~"), "row 5", "--read-rows struck"),
        (&format!("{table}\n| Wurf | Wert |\n|-|-|\n| 2 2 2 | 9 |\n"), "row 9", "--skip-rows 9"),
        (
            "note,dice,score\n,115,250\n,111,1000\n,52,500\n\"a,1,7\n6\" die,5,50\n",
            "row 5",
            "--skip-rows multiline",
        ),
    ] {
        assert_mentions(&check(file, "").refusal(), &[place, flag]);
        assert_reads_as_clean(file, flag);
    }
    assert_mentions(&check(CLEAN, "--skip-rows last").refusal(), &["--skip-rows takes 4, 4..9"]);
}

#[test]
fn a_row_with_dice_is_no_total() {
    assert_eq!(check("dice,score\n1,100\n1,100\n2,200\n", "").json()["differing"], 1);
}

#[test]
fn a_bust_may_be_a_dash_or_a_word() {
    for bust in ["-", "—", "Bust"] {
        let report = check(format!("dice,score\n2 3,{bust}\n1 5,{bust}\n"), "").json();
        assert_eq!((&report["answers"], &report["differing"]), (&json!(2), &json!(1)));
    }
}

#[test]
fn merged_cells_fill_their_rows_and_hidden_rows_need_a_flag() {
    let books: [&[u8]; 3] = [
        include_bytes!("../data/merged-and-hidden.xlsx"),
        include_bytes!("../data/merged-and-hidden.ods"),
        include_bytes!("../data/merged-and-hidden.xls"),
    ];
    for book in books {
        let sandbox = Sandbox::new();
        sandbox.write("scores", book);
        let line = "check yacht --results scores";
        assert_mentions(&sandbox.refusal(line), &["row 4: it is hidden", "--read-rows hidden"]);
        assert_eq!(sandbox.json(&format!("{line} --skip-rows hidden"))["checked"], 2);
        let all = sandbox.run(&format!("{line} --read-rows Boxes:4 --format json")).json();
        assert_eq!((&all["checked"], &all["differing"]), (&json!(3), &json!(1)));
    }
}

/// XlsxWriter saves 0 for a formula, unless it is told the result.
#[test]
fn a_formula_that_was_never_computed_is_refused_where_it_is_read() {
    let book = include_bytes!("../data/formulas.xlsx");
    assert_mentions(&check(book, "").refusal(), &["row 3: column `score` has a formula"]);
    assert_eq!(check(book, "--skip-rows Rolls:3").success().json()["checked"], 1);
}

#[test]
fn no_second_answer_is_passed_over() {
    let two = "|dice|score|\n|-|-|\n|1 5|150|\n\n|dice|should be|\n|-|-|\n|5 5|999|\n";
    for (file, flags, said) in [
        ("dice,expected,actual\n115,250,250\n15,150,NaN\n", "", "disagree"),
        ("dice,expected,got\n115,250,200\n", "", "disagree"),
        ("dice,score\n15,150: 99\n", "", "row 2"),
        ("dice,score,,,note\n15,150,1 1 5,999\n", "", "columns with no heading"),
        (two, "--dice-column dice", "row 7"),
    ] {
        assert_mentions(&check(file, flags).refusal(), &[said]);
    }
}

#[test]
fn a_row_that_is_struck_through_in_a_workbook_needs_a_flag() {
    let book = include_bytes!("../data/struck.xlsx");
    assert_mentions(&check(book, "").refusal(), &["row 3: it is struck out"]);
    for flags in ["--skip-rows struck", "--skip-rows 3"] {
        assert_eq!(check(book, flags).success().json()["checked"], 1);
    }
}
