//! The forms in which an inventory is read.

use crate::support::{Run, Sandbox, assert_mentions};

const CLEAN: &str = "\
die,w1,w2,w3,w4,w5,w6,count,wild
Loaded,2.5,1,1,1,1,1,2,
Joker,1,1,1,1,1,3,1,6
";

fn rank(inventory: impl AsRef<[u8]>) -> Run {
    let sandbox = Sandbox::with_rules(super::SMALL);
    sandbox.write("dice.txt", inventory);
    sandbox.run("loadout house.toml --inventory dice.txt --by throw --fair --format csv")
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
}

#[test]
fn a_first_row_of_decimals_is_no_header() {
    let rows = "A,0.1,0.2,0.3,0.4,0.5,0.6\nB,1,1,1,1,5,1\n";
    let headed = rank(format!("die,w1,w2,w3,w4,w5,w6\n{rows}")).success();
    assert_eq!(rank(rows).success().stdout, headed.stdout);
}

#[test]
fn what_is_passed_over_is_named() {
    let run = rank(CLEAN.replace("count", "in bag") + "TOTAL,3.5,2,2,2,2,4,3,\n").success();
    assert_mentions(&run.stderr, &["`in bag`", "row 4, a total"]);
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
        ("10,1,1,1,1,1,3\n".into(), ["row 1", "name or a weight"]),
    ] {
        assert_mentions(&rank(inventory).refusal(), &parts);
    }
}
