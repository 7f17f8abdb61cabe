//! Random tokens for each parser. What is read must mean what it says, and the rest is explained.

use hotdice::{Analysis, Rules};
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::support::{Sandbox, assert_mentions};

const NOISE: [&str; 24] = [
    "(",
    ")",
    "{",
    "}",
    "[",
    "]",
    ",",
    ";",
    "-",
    "^",
    ".",
    "\"",
    "0",
    "7",
    "w",
    "n",
    "e",
    " ",
    "\t",
    "\u{301}",
    "対",
    "⚄",
    "\u{202e}",
    "9223372036854775807",
];

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1_155);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Items with links between them. One token in ten is noise, so that much of it still reads.
fn soup(
    items: &'static [&'static str],
    links: &'static [&'static str],
) -> impl Strategy<Value = String> {
    let token = |usual| prop_oneof![9 => select(usual), 1 => select(&NOISE)];
    (token(items), vec((token(links), token(items)), 0..4)).prop_map(|(first, rest)| {
        rest.into_iter().fold(first.to_string(), |text, (link, item)| text + link + item)
    })
}

/// `None` if the rules are refused, which must be with a caret on line 6 or 7.
fn read(pattern: &str, score: &str) -> Option<Rules> {
    let top = "dice = 4\npick = 'one'\n[[combo]]\nname = 'x'\ndistinct = false";
    let text = format!("{top}\ndice = '{pattern}'\nscore = '{score}'");
    let explained = |error: hotdice::Error| {
        let message = error.to_string();
        assert!(message.contains("rules:6:") || message.contains("rules:7:"), "{message}");
        assert!(message.trim_end().ends_with('^') && !message.contains('\u{202e}'), "{message}");
    };
    Rules::from_toml(&text).map_err(explained).ok()
}

fn scores(rules: &Rules) -> Vec<i64> {
    Analysis::new(rules).unwrap().rolls().map(|it| it.optimal.points()).collect()
}

fn value(score: &str) -> Option<i64> {
    read("3", score).map(|rules| rules.score(&rules.roll("3").unwrap()).unwrap().points())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_order_of_terms_does_not_matter(
        pattern in soup(&["1", "6", "a", "b", "a+1", "7-a", "a{2}", "b{1,}", "5{1,2}"], &[" "]),
    ) {
        if let Some(rules) = read(&pattern, "sum") {
            let reversed = read(&pattern.split_whitespace().rev().join(" "), "sum").unwrap();
            prop_assert_eq!(scores(&rules), scores(&reversed));
        }
    }

    #[test]
    fn a_quotient_and_its_remainder_make_up_the_value(
        score in soup(
            &["2", "-5", "63", "n", "sum", "(1 - 8)", "abs(-4)", "min(n, 0)", "if(n, 9, 1 / 0)"],
            &["+", "-", "*", "/", "%", "^", "<", "==", " and ", " or not "],
        ),
    ) {
        if let Some(whole) = value(&score) {
            prop_assert_eq!(value(&format!("({score}) / 7")), Some(whole.div_euclid(7)));
            prop_assert_eq!(value(&format!("({score}) % 7")), Some(whole.rem_euclid(7)));
        }
    }

    #[test]
    fn a_roll_holds_the_faces_typed_and_reads_back(
        text in soup(&["1", "2", "6", "w", "5.0", "⚄"], &[" ", ",", "-", ", ", ""]),
    ) {
        let rules = read("1", "1").unwrap();
        match rules.roll(&text) {
            Ok(roll) => {
                let typed = text.replace('⚄', "5");
                let faces = typed.chars().filter(|c| matches!(c, '1'..='9' | 'w'));
                prop_assert_eq!(roll.to_string(), faces.sorted().join(" "));
                prop_assert_eq!(rules.roll(&roll.to_string()).unwrap(), roll);
            }
            Err(error) => assert_mentions(&error.to_string(), &["is not a face"]),
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_row_of_results_is_checked_refused_or_noted_but_never_lost(
        rows in vec(soup(&["1 5,150", "[2, 5],\"1,000\"", "115,2.5e2", "⚄,50,"], &["\n", "\r\n"]), 1..3),
        header in select(&["dice,score\n", "\u{feff}Title\r\rRoll,Points,Note\r"]),
    ) {
        let (sandbox, rows) = (Sandbox::new(), rows.join("\n"));
        sandbox.write("scores", format!("{header}{rows}"));
        let run = sandbox.run("check greed-koans --results scores --format json");
        if run.status == Some(2) {
            assert_mentions(&run.refusal(), &["scores: ", "row"]);
        } else if !run.stderr.contains("runs over several lines") {
            let filled = rows.lines().filter(|row| !row.trim_matches([' ', '\t', ',']).is_empty());
            let notes = run.stderr.split("passed over ").filter(|it| it.contains("outside the"));
            let noted: usize = notes.flat_map(|it| it.split(' ').next()?.parse::<usize>().ok()).sum();
            let titles = usize::from(header.contains("Title"));
            prop_assert_eq!(&run.json()["answers"], filled.count() + titles - noted);
        }
    }
}
