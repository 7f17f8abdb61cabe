//! The forms in which an inventory is read.

use itertools::Itertools;

use crate::support::{Run, Sandbox, assert_mentions};

const CLEAN: &str = "\
die,w1,w2,w3,w4,w5,w6,count,wild
Loaded,2.5,1,1,1,1,1,2,
Joker,1,1,1,1,1,3,1,6
";

fn rank(inventory: impl AsRef<[u8]>) -> Run {
    rank_with(inventory, "")
}

fn rank_with(inventory: impl AsRef<[u8]>, flags: &str) -> Run {
    let sandbox = Sandbox::with_rules(super::SMALL);
    sandbox.write("dice.txt", inventory);
    let line = "loadout house.toml --inventory dice.txt --by throw --fair --format csv";
    sandbox.run(&format!("{line} {flags}"))
}

#[test]
fn other_forms_read_as_the_clean_file() {
    let clean = rank(CLEAN).success().stdout;
    assert_mentions(&clean, &["2 × Loaded", "Joker"]);
    for form in [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace(',', ";").replace('.', ","),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " , "),
        format!("My dice\n\n{CLEAN}\n"),
        format!("{CLEAN}Total,3.5,2,2,2,2,4,3,\n"),
        format!("{CLEAN}{}\nSold,9,1,1,1,1,1,0,\n", CLEAN.lines().next().unwrap()),
        "Qty,Name,Joker,Weights\n2,Loaded,no,5 2 2 2 2 2\n,Joker,6,1 1 1 1 1 3\n".into(),
        "Die,6,5,4,3,2,1,Owned,Wild\nLoaded,10%,10%,10%,10%,10%,25%,2,-\nJoker,3,1,1,1,1,1,1,6\n"
            .into(),
        "[[die]]\nname = 'Loaded'\nweights = [2.5, 1, 1, 1, 1, 1]\ncount = 2\n\
         [[die]]\nname = 'Joker'\nfaces = [1, 2, 3, 4, 5, 'wild']\nweights = [1, 1, 1, 1, 1, 3]\n"
            .into(),
    ] {
        assert_eq!(rank(&form).success().stdout, clean, "{form}");
    }
    let utf16: Vec<_> =
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(rank(utf16).success().stdout, clean);
    assert_eq!(rank(include_bytes!("../data/inventory.ods")).success().stdout, clean);
    assert_eq!(rank(include_bytes!("../data/inventory.xlsx")).success().stdout, clean);
}

/// Two dice with no count, as rows of tab-separated cells.
const ROWS: &str = "Oak\t5\t1\t1\t1\t1\t1\nBone\t1\t1\t1\t1\t3\t1\n";

fn headed(heading: &str) -> String {
    let headings = (1..=6).map(|face| heading.replace('N', &face.to_string())).join("\t");
    format!("Die\t{headings}\n{ROWS}")
}

#[test]
fn headings_and_shapes_are_read_by_their_meaning() {
    let clean = rank(headed("wN")).success().stdout;
    assert_mentions(&clean, &["Oak, Bone"]);
    let (oak, bone) = ("[5, 1, 1, 1, 1, 1]", "[1, 1, 1, 1, 3, 1]");
    let by_face = r#"{"1": 5, "2": 1, "3": 1, "4": 1, "5": 1, "6": 1}"#;
    let forms = [
        format!("Kind\tOnes\tTwos\tThrees\tFours\tFives\tSixes\n{ROWS}"),
        format!("My dice\n\nI counted 2, by hand.\n\n{}\nThat is all\n", headed("N")),
        headed("Prob N").replace('\t', "   "),
        "| Kind | 1 | 2 | 3 | 4 | 5 | 6 |\n|:--|-|-|-|-|-|-|\n| **Oak** | 50% | 10% | 10% | 10% | 10% \
         | 10% |\n| [Bone](b.md) | 1/8 | 1/8 | 1/8 | 1/8 | 3/8 | 1/8 |\n\n## Notes\n\nFound in 1403.\n".into(),
        format!(r#"{{"Oak": {oak}, "Bone": {bone}}}"#),
        format!(r#"{{"version": 2, "dice": {{"Oak": {oak}, "Bone": {bone}}}}}"#),
        format!(r#"{{"Oak": {{"probabilities": {oak}}}, "Bone": {{"probabilities": {bone}}}}}"#),
        format!(r#"[{{"label": "Oak", "sideWeights": {oak}}}, {{"label": "Bone", "sideWeights": {bone}}}]"#),
        format!(r#"{{"Oak": {by_face}, "Bone": {{"1": 1, "2": 1, "3": 1, "4": 1, "5": 3, "6": 1}}}}"#),
        ROWS.into(),
        format!("\t0\t1\t2\t3\t4\t5\n{ROWS}"),
        format!("{}\t6\t2\t2\t2\t4\t2\n", headed("wN")),
        format!("{}Summe\t6\t2\t2\t2\t4\t2\n", headed("wN")),
    ];
    let headings = ["Prob of N", "Side N Weight", "Weight of N", "P(N)", "Грань N"].map(headed);
    for form in forms.into_iter().chain(headings) {
        assert_eq!(rank(&form).success().stdout, clean, "{form}");
    }
}

#[test]
fn a_joker_may_have_a_weight_of_its_own() {
    let clean = rank("die,w1,w2,w3,w4,w5,w6,wild\nImp,2,1,1,1,1,2,1\n").success().stdout;
    for form in [
        "Name,0,1,2,3,4,5,6\nImp,2,0,1,1,1,1,2\n",
        "Name,1,2,3,4,5,6,Joker\nImp,0,.125,.125,.125,.125,.25,0.25\n",
        "Name,wild,1,2,3,4,5,6\nImp,25%,0,12.5%,12.5%,12.5%,12.5%,25%\n",
        "Name,Joker weight,1,2,3,4,5,6\nImp,2,0,1,1,1,1,2\n",
        "Name,Joker,1,2,3,4,5,6\nImp,1,0,0.5,0.5,0.5,0.5,1\n",
    ] {
        assert_eq!(rank(form).success().stdout, clean, "{form}");
    }
}

#[test]
fn an_ambiguous_column_is_refused_with_the_flag_that_settles_it() {
    let clean = rank(headed("wN")).success().stdout;
    let totals = "Oak,5,1,1,1,1,1,10\nBone,1,1,1,1,3,1,8\n";
    let two_sets = "die,a1,a2,a3,a4,a5,a6,b1,b2,b3,b4,b5,b6\nOak,1,1,1,1,1,1,5,1,1,1,1,1\n\
                    Bone,1,1,1,1,1,1,1,1,1,1,3,1\n";
    for (file, flags) in [
        (totals, "--count-column none"),
        (
            &format!("{}\n{}", headed("wN"), headed("pN")),
            "--weight-column p1 --weight-column p2 --weight-column p3 --weight-column p4 --weight-column p5 --weight-column p6",
        ),
        (two_sets, "--weight-column 8..13"),
        (&format!("who\ta\tb\tc\td\te\tf\n{ROWS}"), "--weight-column 2..7 --name-column who"),
        (
            &headed("wN").replace("w6", "w6\tcount\towned").replace("1\n", "1\t1\t2\n"),
            "--count-column count",
        ),
        (
            r#"[{"n": "Oak", "x": [5,1,1,1,1,1]}, {"n": "Bone", "x": [1,1,1,1,3,1]}]"#,
            "--weight-column x",
        ),
    ] {
        assert_mentions(&rank(file).refusal(), &[flags.split(' ').next().unwrap()]);
        assert_eq!(rank_with(file, flags).success().stdout, clean, "{file}");
    }
}

#[test]
fn with_no_header_a_last_column_that_is_no_total_is_the_count() {
    let rows = "Fair,1,1,1,1,1,1,6\nOak,5,1,1,1,1,1,2\n";
    let run = rank(rows).success();
    assert_eq!(run.stdout, rank(format!("die,1,2,3,4,5,6,count\n{rows}")).success().stdout);
    assert_mentions(&run.stderr, &["column 8 as the count"]);
}

#[test]
fn names_keep_their_letters_in_the_encodings_of_excel() {
    use encoding_rs::{WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
    for (name, encoding) in [
        ("Šťastná kostka starého hráče", WINDOWS_1250),
        ("Těžká kostka", WINDOWS_1250),
        ("Счастливая кость", WINDOWS_1251),
        ("Dé pipé", WINDOWS_1252),
        ("Glückswürfel", WINDOWS_1252),
    ] {
        let file = format!("die;w1;w2;w3;w4;w5;w6\n{name};5;1;1;1;1;1\n");
        assert_mentions(&rank(encoding.encode(&file).0).success().stdout, &[name]);
    }
}

#[test]
fn a_first_row_of_decimals_is_no_header() {
    let rows = "A,0.1,0.2,0.3,0.4,0.5,0.6\nB,1,1,1,1,5,1\n";
    let headed = rank(format!("die,w1,w2,w3,w4,w5,w6\n{rows}")).success();
    assert_eq!(rank(rows).success().stdout, headed.stdout);
}

#[test]
fn what_is_passed_over_is_named() {
    let run = rank(CLEAN.replace("count", "price") + "TOTAL,3.5,2,2,2,2,4,3,\n").success();
    assert_mentions(&run.stderr, &["`price` (see --count-column)", "row 4, a total"]);
    let run = rank(CLEAN.replace(",2,", ",,")).success();
    assert_mentions(&run.stderr, &["an empty count as 1, from row 2"]);
}

#[test]
fn doubtful_cells_are_refused_with_their_row() {
    for (inventory, parts) in [
        (CLEAN.replace("2.5", "many"), ["row 2", "`many`"]),
        (CLEAN.replace("2.5", ""), ["row 2", "5 weights"]),
        (CLEAN.replace("2.5", "\"1,500\""), ["row 2", "ambiguous"]),
        (CLEAN.replace(",2,", ",-2,"), ["row 2", "negative"]),
        (CLEAN.replace("1,6", "1,7"), ["row 3", "joker"]),
        (CLEAN.replace("w6", "w7"), ["row 1", "w1 to w6"]),
        ("Die,0,1,2,3,4,5\nOak,5,1,1,1,1,1\n".into(), ["row 1", "w1 to w6"]),
        (headed("Die N"), ["row 1", "w1 to w6"]),
        (r#"{"Oak": 3}"#.into(), ["row 1", "1 weight for 6 faces"]),
        ("10,1,1,1,1,1,3\n".into(), ["row 1", "name or a weight"]),
    ] {
        assert_mentions(&rank(inventory).refusal(), &parts);
    }
}

#[test]
fn a_sum_or_a_mean_is_no_die_whatever_its_label() {
    let clean = rank(headed("wN")).success().stdout;
    for row in ["\t6\t2\t2\t2\t4\t2", "Average\t3\t1\t1\t1\t2\t1"] {
        let run = rank(format!("{}{row}\n", headed("wN"))).success();
        assert_eq!(run.stdout, clean);
        assert_mentions(&run.stderr, &["row 4, a total or a mean"]);
    }
    let three = headed("wN") + "Tin\t1\t1\t1\t1\t1\t2\n";
    for row in ["Ø\t2.33\t1\t1\t1\t1.67\t1.33", "Kaikki\t7\t3\t3\t3\t5\t4"] {
        assert_eq!(rank(format!("{three}{row}\n")).success().stdout, rank(&three).success().stdout);
    }
}

#[test]
fn what_could_be_a_die_or_not_is_refused() {
    let table = "die,1,2,3,4,5,6\nOdd,1,0,1,0,1,0\nEven,0,1,0,1,0,1\n";
    for (file, flag) in [
        (&*format!("{table}Fair,1,1,1,1,1,1\n"), "--read-rows 4"),
        (&format!("{table}Total owned,1,1,1,1,1,2\n"), "--skip-rows 4"),
        (&format!("{table}Gold;9;1;1;1;1;1\n"), "--skip-rows 4"),
        ("die,1,2,3,4,5,6,have\nOdd,1,0,1,0,1,0,x2\n", "--count-column 8"),
        (r#"{"A": {"weights": [9,1,1,1,1,1], "count": 2}, "B": [1,1,1,1,9,1]}"#, "--skip-rows 2"),
        (r#"{"A": [9,1,1,1,1,1], "B": "1 1 1 1 9 1"}"#, "--skip-rows 2"),
    ] {
        assert_mentions(&rank(file).refusal(), &[flag]);
    }
}

#[test]
fn a_die_is_not_lost_to_a_word_or_to_its_twin() {
    let rows = "die,1,2,3,4,5,6,note\nA,2,1,1,1,1,1,total\nB,2,1,1,1,1,1\nC,2,1,1,1,1,1\n";
    assert_mentions(&rank(rows).success().stdout, &["A, B, C"]);
}

#[test]
fn what_has_two_readings_is_refused_with_the_flag_that_settles_it() {
    let (table, clean) = (headed("wN"), rank(headed("wN")).success().stdout);
    let with_column = table.replace("w6", "w6\tin bag").replace("1\n", "1\t3\n");
    let thousands = table.replace("5\t1\t1\t1\t1\t1", "1.000\t200\t200\t200\t200\t200");
    for (file, said, flag) in [
        (
            format!("{table}# Gold\t9\t1\t1\t1\t1\t1\n").into_bytes(),
            "row 4",
            "--skip-rows commented",
        ),
        (format!("{table}Between\t3\t1\t1\t1\t2\t1\n").into(), "row 4", "--skip-rows 4"),
        (format!("{table}Max\t5\t1\t1\t1\t3\t1\n").into(), "row 4", "--skip-rows 4"),
        (format!("{table}\nBadge\tTier\nTin\t1\n").into(), "row 6", "--skip-rows 6"),
        (with_column.into(), "`in bag`", "--count-column"),
        (thousands.into(), "`1.000` is ambiguous", "--decimal comma"),
        (headed("Side N").into(), "weights, or faces", "--weight-column 2..7"),
        (include_bytes!("../data/hidden-sheet.xlsx").into(), "`Shop`", "--skip-rows hidden"),
    ] {
        assert_mentions(&rank(&file).refusal(), &[said, flag]);
        let flag = if flag.contains(' ') { flag.into() } else { format!("{flag} none") };
        assert_eq!(rank_with(file, &flag).success().stdout, clean, "{flag}");
    }
}

#[test]
fn chances_that_add_up_settle_how_they_are_written() {
    let clean = rank("die,w1,w2,w3,w4,w5,w6\nOak,5,1,1,1,1,1\n").success().stdout;
    for weights in ["0.5;0.1;0.1;0.1;0.1;10%", "50%;10;10;10;10;10", "50.000;10;10;10;10;10"] {
        assert_eq!(rank(format!("die;1;2;3;4;5;6\nOak;{weights}\n")).success().stdout, clean);
    }
    let mixed = rank("die,w1,w2,w3,w4,w5,w6\nOak,5,1,1,1,1,1%\n").refusal();
    assert_mentions(&mixed, &["row 2: only some of its weights are percentages"]);
}

#[test]
fn a_die_may_be_given_by_its_faces() {
    let clean = rank("die,w1,w2,w3,w4,w5,w6,wild\nImp,2,1,0,1,1,1,6\n").success().stdout;
    for form in [
        "| Name | Faces |\n|-|-|\n| Imp | [1,1,2,4,5,wild] |\n",
        "die,side 1,side 2,side 3,side 4,side 5,side 6\nImp,1,1,2,4,5,w\n",
        "| Name | Weights |\n|-|-|\n| Imp | `[2,1,0,1,1,1]`, wild: 6 |\n",
        r#"[{"name": "Imp", "faces": [1, 2, 4, 5, "wild"], "weights": [2, 1, 1, 1, 1]}]"#,
        "```\nweights: [a, b];\n```\n\n| Name | Weights | Joker |\n|-|-|-|\n| Imp | 2 1 0 1 1 1 | 6 |\n",
    ] {
        assert_eq!(rank(form).success().stdout, clean, "{form}");
    }
    let sides = "die,face 1,face 2,face 3,face 4,face 5,face 6,wild\nImp,1,1,2,4,5,6,6\n";
    assert_eq!(rank_with(sides, "--face-column 2..7").success().stdout, clean);
}

#[test]
fn a_heading_that_decoding_has_damaged_is_refused() {
    let file = ["nom;1;2;3;4;5;6;quantité\n".as_bytes(), b"D\xe9;4;1;4;1;4;1;6\n"].concat();
    assert_mentions(&rank(file).refusal(), &["row 1: the heading", "damaged"]);
}
