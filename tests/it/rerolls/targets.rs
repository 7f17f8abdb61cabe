//! The chance of a target in a turn of re-rolls, against the plain solver.

use hotdice::{AdviseOptions, Context, TurnOptions};
use itertools::Itertools;

use super::assert_near;
use super::plain::{Card, PlainTurn, Worth};
use super::toy::{Toy, read};
use crate::support::ask;

#[test]
fn every_target_agrees() {
    for toy in (0..24).map(Toy::new) {
        let text = toy.toml("");
        let turn = ask(hotdice::turn, &read(&text), TurnOptions::default().target(3));
        assert!(
            turn.distribution
                .iter()
                .all(|it| turn.targets.iter().any(|odds| odds.target == it.total))
        );
        for odds in turn.targets.iter().chain(&turn.target) {
            let reaches =
                |roll: &[usize], rerolls| toy.score(roll, rerolls).unwrap_or(0) >= odds.target;
            let mut plain = PlainTurn::new(&toy, |roll, rerolls| {
                Worth::new(reaches(roll, rerolls).into(), 0.0)
            });
            assert_near(odds.target_chance, plain.start().value, &text);
        }
    }
}

#[test]
fn advice_for_a_target_agrees_and_on_a_card_counts_only_the_open_boxes() {
    for (seed, has_card) in (0..24).cartesian_product([false, true]) {
        let toy = Toy::new(seed);
        let mut card = Card::empty(&toy);
        card.boxes[2] = Some(0);
        let points = |roll: &[usize], rerolls| {
            if has_card {
                card.entries(&toy, roll, rerolls)
                    .iter()
                    .map(|(it, card)| card.boxes[*it])
                    .max()
                    .flatten()
            } else {
                toy.score(roll, rerolls)
            }
        };
        let stop =
            |roll: &[usize], rerolls| Worth::new((points(roll, rerolls) >= Some(4)).into(), 0.0);
        let (mut plain, roll) = (PlainTurn::new(&toy, stop), vec![1; toy.dice.len()]);
        let holds = plain.holds(&roll, &vec![None; roll.len()], 0);
        let best = holds
            .into_iter()
            .map(|it| plain.throw(it, 1).value)
            .fold(stop(&roll, 0).value, f64::max);

        let text = if has_card { toy.card_toml() } else { toy.toml("") };
        let filled = Vec::from_iter(has_card.then(|| ("all alike".to_string(), 0)));
        let options =
            AdviseOptions::default().target(4).card(filled).places((1..=roll.len()).collect_vec());
        let advice =
            hotdice::advise(&read(&text), &roll.iter().join(" "), &options, &Context::default());
        assert_near(advice.unwrap().value, best, &text);
    }
}
