//! Each kind of faulty scorer gets its own diagnosis.

use itertools::Itertools;
use serde_json::{Value, json};

use super::scorers::*;
use super::{report, rolls, throws};
use crate::support::{Sandbox, assert_mentions};

#[track_caller]
fn diagnose(rules: &str, scorer: impl Fn(&[u8]) -> i64) -> Value {
    let most = if rules.starts_with("greed-koans") { 5 } else { 6 };
    report(&Sandbox::new(), rules, &rolls(most), scorer)
}

/// Each finding as `cause (combination): smallest roll`, the commonest first.
fn causes(report: &Value) -> Vec<String> {
    let line = |it: &Value| {
        let combination = it["combination"].as_str().map(|name| format!(" ({name})"));
        let (cause, smallest) = (it["cause"].as_str().unwrap(), it["smallest"].as_str().unwrap());
        format!("{cause}{}: {smallest}", combination.unwrap_or_default())
    };
    report["causes"].as_array().unwrap().iter().map(line).collect()
}

fn first_text(report: &Value) -> &str {
    report["causes"][0]["text"].as_str().unwrap()
}

/// Right but for these rolls.
fn except(moves: Moves, wrong: &[(&[u8], i64)]) -> impl Fn(&[u8]) -> i64 {
    move |dice| wrong.iter().find(|it| it.0 == dice).map_or_else(|| best(&moves, dice), |it| it.1)
}

#[test]
fn a_combination_is_never_seen() {
    let moves = less(farkle(), &groups(&[3, 3], 2500));
    let report = diagnose("farkle", |dice| best(&moves, dice));
    assert_eq!(causes(&report), ["never-scored (two triples): 1 1 1 2 2 2"]);
    assert_eq!(report["differing"], 15);
    assert_mentions(first_text(&report), &["two triples [1 1 1 2 2 2] 2500"]);
}

#[test]
fn a_bust_is_called_before_three_pairs_are_looked_for() {
    let (moves, small) = (farkle(), koans());
    let scorer = |dice: &[u8]| if best(&small, dice) == 0 { 0 } else { best(&moves, dice) };
    assert_eq!(causes(&diagnose("farkle", scorer)), ["false-bust: 2 2 3 3 4 4"]);
}

#[test]
fn a_short_straight_is_missed_among_six_dice() {
    let (all, long) =
        (kcd(), kcd().into_iter().filter(|it| it.0.iter().unique().count() != 5).collect());
    let report = diagnose("kcd", |dice| best(if dice.len() == 6 { &long } else { &all }, dice));
    let expected = [
        "sometimes-missed (high straight): 2 2 3 4 5 6",
        "sometimes-missed (low straight): 1 1 2 3 4 5",
    ];
    assert_eq!(causes(&report).iter().sorted().collect_vec(), expected);
    assert_mentions(first_text(&report), &["missed among other dice"]);
}

#[test]
fn a_legal_keep_is_refused() {
    let moves = kcd();
    let straight_and_spare = |dice: &[u8]| dice.len() == 6 && dice.iter().unique().count() == 5;
    let scorer =
        |dice: &[u8]| keep(&moves, dice).filter(|_| !straight_and_spare(dice)).unwrap_or(0);
    let report = diagnose("kcd --keep", scorer);
    assert_eq!(causes(&report), ["keep-refused: 1 1 2 3 4 5"]);
    let last = json!({"dice": "2 3 4 5 5 6", "optimal": 800, "score": 0, "cause": "keep-refused"});
    assert_eq!(report["differences"][2], last);
}

#[test]
fn a_spare_one_or_five_is_dropped() {
    let moves = kcd();
    let scorer = |dice: &[u8]| match dice.iter().unique().join("").as_str() {
        "12345" => 500,
        "23456" => 750,
        _ => best(&moves, dice),
    };
    let report = diagnose("kcd", scorer);
    assert_eq!(causes(&report), ["spare-dice-dropped: 1 1 2 3 4 5"]);
    assert_eq!(report["differing"], 3);
}

#[test]
fn four_and_a_pair_are_not_read_as_three_pairs() {
    let moves = less(farkle_flat(), &groups(&[4, 2], 1500));
    let report = diagnose("farkle-flat", |dice| best(&moves, dice));
    assert_eq!(causes(&report), ["distinctness (three pairs): 1 1 1 1 2 2"]);
    assert_mentions(first_text(&report), &["`distinct = true`"]);
}

#[test]
fn four_and_a_pair_are_wrongly_read_as_three_pairs() {
    let moves = [greed(), groups(&[4, 2], 1800), groups(&[6], 1800)].concat();
    let report = diagnose("greed", |dice| best(&moves, dice));
    assert_eq!(causes(&report), ["distinctness (three pairs): 1 1 2 2 2 2"]);
    assert_mentions(first_text(&report), &["`distinct = false`"]);
}

#[test]
fn the_larger_set_is_taken_though_two_combinations_pay_more() {
    let moves = farkle_flat();
    let scorer = |dice: &[u8]| {
        let takes_four =
            dice.iter().filter(|it| **it == 1).count() == 4 && best(&moves, dice) < 1500;
        best(&moves, dice) - if takes_four { 100 } else { 0 }
    };
    let report = diagnose("farkle-flat", scorer);
    assert_eq!(causes(&report), ["larger-combination-taken: 1 1 1 1"]);
}

#[test]
fn sets_double_where_the_rules_add() {
    let moves = facebook(doubling);
    let report = diagnose("farkle-facebook", |dice| best(&moves, dice));
    assert_eq!(causes(&report), ["paid-another-amount (set): 1 1 1 1 1"]);
    assert_mentions(first_text(&report), &["4000 in place of 3000"]);
}

#[test]
fn a_die_is_counted_twice() {
    fn recount(moves: &Moves, dice: &[u8]) -> i64 {
        let offer = |(part, points): &(Vec<u8>, i64)| {
            let alike = dice.iter().filter(|it| **it == part[0]).count() as i64;
            Some((points * if part.len() == 1 { alike } else { 1 }, without(dice, part)?))
        };
        let richest = moves.iter().filter_map(offer).max_by_key(|it| it.0);
        richest.map_or(0, |(points, left)| points + recount(moves, &left))
    }
    let moves = greed();
    let report = diagnose("greed", |dice| recount(&moves, dice));
    assert_eq!(causes(&report), ["too-high: 1 1"]);
    assert_eq!(report["matches"], json!([{"kind": "engine", "name": "greedy-recount"}]));
}

#[test]
fn dice_in_a_combination_are_paid_again() {
    let count = |dice: &[u8], face| dice.iter().filter(|it| **it == face).count() as i64;
    let triple = |dice: &[u8]| (1..=6).find(|face| count(dice, *face) >= 3).map(i64::from);
    let pays = |face| if face == 1 { 1000 } else { 100 * face };
    let scorer =
        |dice: &[u8]| 100 * count(dice, 1) + 50 * count(dice, 5) + triple(dice).map_or(0, pays);
    let report = diagnose("greed-koans", scorer);
    assert_eq!(causes(&report), ["paid-twice: 1 1 1"]);
    assert_mentions(first_text(&report), &["again as singles"]);

    let moves = greed();
    let also_as_three = |dice: &[u8]| {
        let four = [2, 3, 4, 6].into_iter().find(|face| count(dice, *face) == 4);
        best(&moves, dice) + four.map_or(0, |face| pays(face.into()))
    };
    let report = diagnose("greed", also_as_three);
    assert_eq!(causes(&report), ["paid-twice: 2 2 2 2"]);
    assert_mentions(first_text(&report), &["again in a smaller one"]);
}

#[test]
fn one_price_that_is_too_high_is_not_called_paying_twice() {
    let report = report(&Sandbox::new(), "greed-koans", &[vec![1, 1, 1]], |_| 1300);
    assert_eq!(causes(&report), ["paid-another-amount (three of a kind): 1 1 1"]);
}

#[test]
fn every_partition_that_pays_the_answer_is_shown() {
    let report = report(&Sandbox::new(), "farkle", &[vec![1, 1, 1, 2, 2, 2]], |_| 300);
    assert_mentions(
        first_text(&report),
        &["as if it took three of a kind [2 2 2]", "or three of a kind [1 1 1] 300"],
    );
}

#[test]
fn the_wild_fills_the_first_straight_and_not_the_best() {
    let sandbox = Sandbox::new();
    let joker = "\n[[die]]\nfaces = [\"wild\", 2, 3, 4, 5, 6]\n";
    sandbox.write("house.toml", sandbox.stdout("rules kcd") + joker);
    let rules = hotdice::Rules::from_toml(&sandbox.read("house.toml")).unwrap();
    let verdict = hotdice::Check::new(&rules).run(|dice| {
        let wild_as = |face| dice.iter().map(|it| if *it == 0 { face } else { *it }).collect_vec();
        let text = dice.iter().join(" ").replace('0', "w");
        match wild_as(1).iter().sorted().join("").as_str() {
            "12345" => 500,
            _ => rules.score(&rules.roll(&text).unwrap()).unwrap().points(),
        }
    });
    let text = verdict.unwrap().to_string();
    assert_mentions(
        &text,
        &["Wrong on 1 of", "A wild does not stand for", "1 roll, 2 3 4 5 w:", "750"],
    );
}

#[test]
fn the_score_depends_on_the_order_of_the_dice() {
    let pair_comes_last = |dice: &[u8]| dice[0] > dice[1] && dice[1] == dice[2];
    let scorer = |dice: &[u8]| if pair_comes_last(dice) { 0 } else { chouette(dice) };
    let report = report(&Sandbox::new(), "cul-de-chouette", &throws(3), scorer);
    assert_eq!(causes(&report), ["depends-on-order: 2 1 1"]);
    assert_mentions(first_text(&report), &["for 2 1 1, but 8 for 1 1 2"]);
}

#[test]
fn the_same_dice_get_two_scores() {
    let answers = std::cell::Cell::new(100);
    let twice = [vec![1], vec![1]];
    let report = report(&Sandbox::new(), "greed", &twice, |_| answers.replace(0));
    assert_eq!(causes(&report), ["inconsistent: 1"]);
}

#[test]
fn what_one_answer_shows_is_all_that_is_claimed() {
    let cases: [(&[u8], i64, &str); 4] = [
        (&[1, 1, 5], 251, "too-high: 1 1 5"),
        (&[1, 1, 5], 249, "unexplained: 1 1 5"),
        (&[1, 1, 5], -250, "unexplained: 1 1 5"),
        (&[1, 1, 1, 2, 5], 350, "sometimes-missed (three of a kind): 1 1 1 2 5"),
    ];
    for (dice, score, expected) in cases {
        let report = diagnose("greed-koans", except(koans(), &[(dice, score)]));
        assert_eq!(causes(&report), [expected]);
        assert_eq!(report["matches"], json!([]));
    }
}

#[test]
fn a_lesser_partition_is_shown() {
    let report = diagnose("greed", except(greed(), &[(&[2, 2, 2, 2, 5], 250)]));
    assert_eq!(causes(&report), ["lesser-partition: 2 2 2 2 5"]);
    assert_mentions(first_text(&report), &["set [2 2 2] 200"]);
}

#[test]
fn two_rows_do_not_show_that_a_combination_is_never_scored() {
    let report = report(&Sandbox::new(), "farkle", &[vec![2, 2, 3, 3, 4, 4], vec![2]], |_| 0);
    assert_eq!(causes(&report), ["false-bust: 2 2 3 3 4 4"]);
    assert_eq!(report["matches"], json!([]));
}

#[test]
fn a_low_score_does_not_show_that_a_single_is_never_scored() {
    let four_and_a_five = [2, 3, 4].map(|face| vec![face, face, face, face, 5]);
    let as_three = |dice: &[u8]| 100 * i64::from(dice[0]) + 50;
    let report = report(&Sandbox::new(), "greed", &four_and_a_five, as_three);
    assert_eq!(causes(&report), ["lesser-partition: 2 2 2 2 5"]);
}

#[test]
fn a_scorer_of_keeps_is_told_to_use_the_flag() {
    let moves = koans();
    let report = diagnose("greed-koans", |dice| keep(&moves, dice).unwrap_or(0));
    assert_eq!(report["matches"], json!([{"kind": "keeps"}]));
    assert_mentions(&report["summary"].to_string(), &["check it with --keep"]);
}

#[test]
fn a_scorer_of_rolls_pays_illegal_keeps() {
    let moves = koans();
    let report = diagnose("greed-koans --keep", |dice| best(&moves, dice));
    assert_eq!(causes(&report), ["illegal-keep-paid: 1 2"]);
    assert_eq!(report["matches"], json!([{"kind": "rolls"}]));
}

#[test]
fn a_scorer_for_other_rules_is_named() {
    let moves = kcd();
    let report = diagnose("farkle", |dice| best(&moves, dice));
    assert_eq!(report["matches"], json!([{"kind": "preset", "name": "kcd"}]));
}

#[test]
fn one_wrong_price_does_not_hide_the_combinations_that_are_missing() {
    let moves = koans();
    let report = diagnose("farkle", |dice| best(&moves, dice));
    let expected = [
        "never-scored (big set): 1 1 1 1",
        "never-scored (four and a pair): 1 1 1 1 2 2",
        "never-scored (straight): 1 2 3 4 5 6",
        "never-scored (three pairs): 1 1 2 2 3 3",
        "never-scored (two triples): 1 1 1 2 2 2",
        "paid-another-amount (three of a kind): 1 1 1",
    ];
    assert_eq!(causes(&report).iter().sorted().collect_vec(), expected);
}

#[test]
fn scores_at_the_ends_of_64_bits_do_not_overflow() {
    let moves = koans();
    for extreme in [i64::MAX, i64::MIN] {
        let report = diagnose("greed-koans", |dice| best(&moves, dice).signum() * extreme);
        assert_eq!(report["differences"][0]["score"], extreme);
    }
}

#[test]
fn six_rolls_are_too_few_to_name_a_preset() {
    let report = report(&Sandbox::new(), "pig", &rolls(1), |dice| dice[0].into());
    assert_eq!(report["matches"], json!([]));
}

#[test]
fn a_scorer_that_ignores_the_dice_gets_one_finding() {
    let report = diagnose("greed", |_| 0);
    assert_eq!(report["matches"], json!([{"kind": "constant", "score": 0}]));
    assert_eq!(causes(&report), ["never-scored (set): 1 1 1"]);
}

#[test]
fn two_faults_that_both_pay_too_much_each_get_an_example() {
    let moves = farkle();
    let scorer = |dice: &[u8]| match dice {
        [1, 1, 1, ..] => best(&moves, dice) + 7000,
        _ if dice.iter().unique().count() == 3 => 9000,
        _ => best(&moves, dice),
    };
    let report = diagnose("farkle", scorer);
    let texts = report["causes"].as_array().unwrap().iter().map(|it| &it["text"]).join(" ");
    assert_mentions(&texts, &["1 1 1", "1 2 3"]);
    assert_mentions(first_text(&report), &["also", "1 2 4 (9000 for 100)"]);
}

#[test]
fn a_price_that_is_wrong_for_one_face_names_that_face() {
    let moves = farkle().into_iter().map(|(dice, points)| {
        let points = if dice == [1, 1, 1] { 320 } else { points };
        (dice, points)
    });
    let moves: Moves = moves.collect();
    let report = diagnose("farkle", |dice| best(&moves, dice));
    assert_mentions(first_text(&report), &["(320 in place of 300 for 1 1 1)"]);
}

#[test]
fn a_combination_is_paid_where_it_does_not_fit() {
    let sandbox = Sandbox::with_rules(
        "dice = 4\ncombo = [{ name = 'two pairs', dice = 'a a b b', distinct = true, score = 700 },\n\
         { name = 'one', dice = '1', score = 100 }]",
    );
    // Three and one pass for two pairs too.
    let scorer = |dice: &[u8]| match (dice.len(), dice.iter().unique().count()) {
        (4, 2) => 700,
        _ => 100 * dice.iter().filter(|die| **die == 1).count() as i64,
    };
    let report = report(&sandbox, "house.toml", &rolls(4), scorer);
    assert_eq!(causes(&report), ["paid-without-fitting (two pairs): 1 1 1 2"]);
    assert_eq!(report["differing"], 30);
}
