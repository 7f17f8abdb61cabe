//! Errors are data, and each front end words the mend.

use hotdice::*;

use crate::support::{assert_mentions, changes, file, rules};

#[test]
fn a_fault_in_a_rule_file_has_its_place() {
    let text = "dice = 2\n[[combo]]\nname = 'é'\ndice = 'a'\nscore = 'a + bonus'";
    let error = Rules::from_toml(text).unwrap_err();
    let span = error.span().unwrap();
    assert_eq!((error.kind(), span.line, span.column, span.len), (ErrorKind::Rules, 5, 14, 5));
}

#[test]
fn a_file_that_cannot_be_read_keeps_the_systems_error() {
    let error = Rules::from_path("no/such/rules.toml").unwrap_err();
    let source = std::error::Error::source(&error).unwrap();
    assert_eq!(
        source.downcast_ref::<std::io::Error>().unwrap().kind(),
        std::io::ErrorKind::NotFound
    );
}

#[test]
fn a_wrong_option_is_named() {
    let (pig, context) = (rules("pig", ""), Context::default());
    let advised = |options| advise(&pig, "4", &options, &context).map(drop);
    let simulated = |options| simulate(&pig, &options, &context).map(drop);
    let swept = |options| sweep(&file("pig"), &options, &context).map(drop);
    let ranked = |options| loadout(&pig, &Inventory::default(), &options, &context).map(drop);
    let sides = || SweepOptions::default().vary(["sides=4,6".parse().unwrap()]);
    for (result, option) in [
        (file("pig").rules(&changes("sidse=4")).map(drop), "set"),
        (advised(AdviseOptions::default().total(-1)), "total"),
        (advised(AdviseOptions::default().scores([100, 0])), "scores"),
        (advised(AdviseOptions::default().busts([1, 0])), "busts"),
        (advised(AdviseOptions::default().places([0])), "places"),
        (simulated(SimulateOptions::default()), "players"),
        (simulated(SimulateOptions::default().players([Strategy::KeepMost]).games(0)), "games"),
        (simulated(SimulateOptions::default().players([Strategy::BankAt(-5)])), "players"),
        (swept(SweepOptions::default()), "vary"),
        (Folder::prepare(&SaveOptions::new(""), Question::Check).map(drop), "out"),
        (swept(sides().target(Target::new(Figure::ExpectedTurns, 5.0))), "target"),
        (swept(sides().target(Target::new(Figure::Mean, f64::NAN))), "target"),
        (ranked(LoadoutOptions::default().top(0)), "top"),
        (ranked(LoadoutOptions::default().shortlist(0)), "shortlist"),
    ] {
        let error = result.unwrap_err();
        assert_eq!((error.kind(), error.option()), (ErrorKind::Input, Some(option)), "{error}");
    }
}

struct Keywords;

impl Spelling for Keywords {
    fn option(&self, name: &str, value: Option<&str>) -> String {
        format!("{name}={}", value.unwrap_or("…"))
    }
}

#[test]
fn a_front_end_spells_options_in_errors_and_findings() {
    let error = Analysis::new(&rules("greed", "dice=50")).unwrap_err();
    assert_mentions(&error.to_string(), &["use fewer `dice`"]);
    assert_mentions(&error.spelled(&Keywords), &["use fewer dice=…"]);
    let turn =
        turn(&rules("kcd", ""), &TurnOptions::default(), &Context::default().spelling(&Keywords));
    assert_mentions(&turn.unwrap().findings[2].to_string(), &["`advise` with scores=MINE,THEIRS"]);
}
