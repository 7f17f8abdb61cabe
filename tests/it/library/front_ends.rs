//! What the library offers to front ends other than the command.

use hotdice::{
    AnalyzeOptions, Cell, CheckOptions, CompareOptions, Context, ErrorKind, Limits, Report, Roll,
    RuleFile, Rules, ScoreOptions, Scorer, TableName, TableOptions, TurnOptions,
};

fn preset(name: &str) -> Rules {
    Rules::preset(name).unwrap()
}

#[test]
fn a_table_with_fractions_differs_only_in_the_form_of_its_exact_figures() {
    let rules = preset("greed-straight");
    let analysis = hotdice::analyze(&rules, &AnalyzeOptions::default(), &Context::default());
    let analysis = analysis.unwrap();
    for &name in TableName::ALL {
        let table = analysis.table(name);
        let exact = table.with_fractions().unwrap();
        for (row, exact_row) in table.rows().zip(exact.rows()) {
            for ((column, cell), exact) in table.columns().iter().zip(row).zip(exact_row) {
                match exact {
                    Cell::Exact(exact) => assert_eq!(cell, Cell::Decimal(exact.to_f64())),
                    Cell::Decimal(_) => assert_eq!(column, "std_dev"),
                    exact => assert_eq!(cell, exact),
                }
            }
        }
    }
}

#[test]
fn a_batch_of_scores_is_judged_as_single_ones_are_and_must_be_whole() {
    let (rules, options, context) =
        (preset("greed-koans"), CheckOptions::default(), Context::default());
    let check = |scorer| hotdice::check(&rules, scorer, &options, &context);
    let score = |roll: &Roll| 100 * roll.len() as i64;
    let in_a_batch = check(Scorer::batch(move |rolls| Ok(rolls.iter().map(score).collect())));
    assert_eq!(
        in_a_batch.unwrap().to_string(),
        check(Scorer::with_faces(score)).unwrap().to_string()
    );

    let short = check(Scorer::batch(|_| Ok(vec![1, 2]))).unwrap_err();
    assert_eq!(short.to_string(), "the scorer gave 2 scores for 9330 rolls");
    let failed = check(Scorer::batch_by_box(|_, _| Err("no".into()))).unwrap_err();
    assert_eq!(failed.kind(), ErrorKind::Scorer);
}

#[test]
fn a_lower_limit_on_rolls_is_met_exactly() {
    let table = |rolls: u64| {
        let context = Context::default().limits(Limits::default().rolls(rolls));
        hotdice::table(&preset("greed"), &TableOptions::default(), &context)
    };
    assert!(table(923).is_ok());
    assert!(table(922).unwrap_err().to_string().contains("923, and the limit is 922"));
}

#[test]
fn a_card_can_be_left_unsolved() {
    let context = Context::default();
    let options = AnalyzeOptions::default().skip_card(true);
    let analysis = hotdice::analyze(&preset("generala"), &options, &context).unwrap();
    assert!(analysis.card.is_none() && analysis.turn.is_some());
    let files = ["generala", "yatzy"].map(|name| RuleFile::preset(name).unwrap());
    let compared = hotdice::compare(&files, &CompareOptions::default().skip_card(true), &context);
    assert!(compared.unwrap().rules.iter().all(|it| it.card_points.is_none()));
}

#[test]
fn a_hint_that_names_an_option_is_shown_but_not_serialized() {
    let context = Context::default();
    let turn = hotdice::turn(&preset("farkle"), &TurnOptions::default(), &context).unwrap();
    assert!(Report::from(&turn).html(&context).contains("To play to win, use `advise`"));
    let findings = serde_json::to_string(&turn.findings).unwrap();
    assert!(findings.contains("ignores the goal") && !findings.contains("advise"));
}

#[test]
fn the_section_on_a_roll_draws_only_the_engines_that_differ() {
    let (rules, context) = (preset("greed-straight"), Context::default());
    let drawn = |roll| {
        let score = hotdice::score(&rules, roll, &ScoreOptions::default(), &context).unwrap();
        Report::from(&score).sections(&context).unwrap().remove(0).1
    };
    assert!(drawn("123456").contains("<dt>greedy</dt>"));
    assert_eq!(drawn("115").matches("<dt>").count(), 1);
}
