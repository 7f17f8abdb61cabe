//! A scorer in Rust, and the rolls that any scorer is sent.

use hotdice::{Check, ErrorKind, Rules};
use itertools::Itertools;

use super::scorers::{best, chouette, keep, koans};
use super::throws;
use crate::support::assert_mentions;

fn sent(rules: &str) -> Vec<Vec<u8>> {
    let rules =
        Rules::from_toml(&format!("{rules}\n[[combo]]\nname = 'one'\ndice = '1'\nscore = 1"))
            .unwrap();
    let mut sent = Vec::new();
    Check::new(&rules).assert(|dice| {
        sent.push(dice.to_vec());
        dice.iter().filter(|it| **it <= 1).count()
    });
    sent
}

#[test]
fn a_right_scorer_passes_for_rolls_and_for_keeps() {
    let (rules, moves) = (Rules::preset("greed-koans").unwrap(), koans());
    let verdict = Check::new(&rules).run(|dice| best(&moves, dice)).unwrap();
    assert_eq!((verdict.is_right(), verdict.checked), (true, 461));
    Check::new(&rules).keeps().assert(|dice| keep(&moves, dice).unwrap_or(0));
}

#[test]
#[should_panic(expected = "\"suite\" is never scored")]
fn a_wrong_scorer_fails_with_the_diagnosis() {
    Check::new(&Rules::preset("cul-de-chouette").unwrap()).assert(|dice| chouette(dice).max(0));
}

#[test]
fn ordered_rules_count_each_order_as_a_roll() {
    let verdict =
        Check::new(&Rules::preset("cul-de-chouette-kata").unwrap()).run(chouette).unwrap();
    let first = &verdict.differences[0];
    assert_eq!((first.dice.to_string(), first.optimal, first.score), ("1 2 1".into(), 1, 8));
    assert_eq!(verdict.checked, 216);
}

#[test]
fn a_panic_or_a_huge_score_names_its_roll() {
    let rules = Rules::preset("greed-koans").unwrap();
    let error = Check::new(&rules).run(|dice| [0; 3][dice.len()]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Scorer);
    assert_mentions(&error.to_string(), &["panicked on the roll 1 1 1"]);
    let error = Check::new(&rules).run(|_| u64::MAX).unwrap_err();
    assert_mentions(&error.to_string(), &["64 bits on the roll 1"]);
}

#[test]
fn six_dice_are_sent_in_every_order_once() {
    let all = (1..=6).flat_map(throws).sorted().collect_vec();
    assert_eq!(sent("dice = 6").into_iter().sorted().collect_vec(), all);
}

#[test]
fn ten_dice_are_sent_sorted_and_in_seeded_shuffles() {
    let lines = sent("dice = 10");
    let orders = lines.iter().counts_by(|dice| dice.iter().sorted().join(""));
    assert_eq!((orders.len(), orders["123456"], orders["1122334455"]), (8007, 720, 6));
    assert_eq!(lines.iter().filter(|dice| dice.is_sorted()).count(), 8007);
    assert_eq!(lines, sent("dice = 10"));
}

#[test]
fn only_what_some_part_of_the_hand_can_show_is_sent() {
    let lines =
        sent("dice = 2\n[[die]]\nfaces = ['wild', 2]\n[[die]]\nweights = [1, 0, 1, 0, 0, 0]");
    let rolls = lines.iter().map(|dice| dice.iter().sorted().join("")).unique().sorted();
    assert_eq!(rolls.collect_vec(), ["0", "01", "03", "1", "12", "2", "23", "3"]);
}
