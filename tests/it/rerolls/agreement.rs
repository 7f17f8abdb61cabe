//! The solvers against the plain one, on small random games.

use hotdice::{Action, AdviseOptions, Context, GameOptions};
use itertools::Itertools;
use rayon::prelude::*;

use super::assert_near;
use super::plain::{Card, Held, PlainCard, PlainRace, PlainTurn, Worth};
use super::toy::{Toy, read};
use crate::play::toy::{Random, WILD};
use crate::support::{ask, card, race, turn};

fn each_toy(count: u64, check: impl Fn(&Toy, &mut Random) + Sync) {
    (0..count).into_par_iter().for_each(|seed| check(&Toy::new(seed), &mut Random(!seed)));
}

fn pick<T>(mut items: Vec<T>, rng: &mut Random) -> T {
    items.swap_remove(rng.within(0, items.len() as i64 - 1) as usize)
}

fn throw(toy: &Toy, held: &Held, rng: &mut Random) -> Vec<usize> {
    let faces = |die: &[i64; 4]| die.iter().positions(|weight| *weight > 0).collect();
    toy.dice.iter().zip(held).map(|(die, held)| held.unwrap_or(pick(faces(die), rng))).collect()
}

fn spell(faces: impl IntoIterator<Item = usize>) -> String {
    faces.into_iter().map(|face| if face == WILD { "w".into() } else { face.to_string() }).join(" ")
}

#[test]
fn turns_agree() {
    each_toy(90, |toy, rng| {
        let text = toy.toml("");
        let found = turn(&read(&text));
        let for_points = |figure: &dyn Fn(&[usize], usize) -> bool| {
            let stop = |roll: &[usize], rerolls| {
                Worth::new(
                    toy.score(roll, rerolls).unwrap_or(0) as f64,
                    figure(roll, rerolls).into(),
                )
            };
            PlainTurn::new(toy, stop).start()
        };
        let bust = for_points(&|roll, rerolls| toy.score(roll, rerolls).is_none());
        assert_near(found.expected_points, bust.value, &text);
        bust.assert_allows(found.bust, &text);
        let odds = pick(found.distribution.clone(), rng);
        for_points(&|roll, rerolls| toy.score(roll, rerolls).unwrap_or(0) >= odds.total)
            .assert_allows(odds.at_least, &text);
        for (combo, chances) in toy.combos.iter().zip_eq(&found.combinations) {
            let fits = |roll: &[usize], rerolls| combo.pays(roll, rerolls).is_some();
            for_points(&fits).assert_allows(chances.available, &text);
            let alone = |roll: &[usize], rerolls| Worth::new(fits(roll, rerolls).into(), 0.0);
            assert_near(chances.alone, PlainTurn::new(toy, alone).start().value, &text);
        }
        assert_near(
            found.combinations.iter().map(|it| it.used).sum::<f64>(),
            1.0 - found.bust,
            &text,
        );
    });
}

#[test]
fn cards_agree() {
    each_toy(60, |toy, rng| {
        let text = toy.card_toml();
        let found = card(&read(&text), true);
        let plain = |is_greedy, figure: &dyn Fn(&Card) -> f64| {
            PlainCard::new(toy, is_greedy, figure).worth(&Card::empty(toy))
        };
        let square = plain(false, &|card| card.total(toy).pow(2) as f64);
        assert_near(found.expected_points, square.value, &text);
        square.assert_allows(found.std_dev.unwrap().powi(2) + found.expected_points.powi(2), &text);
        let greedy = found.habits.unwrap()[0].expected_points;
        plain(true, &|card| card.total(toy) as f64).assert_allows(greedy, &text);

        let (boxes, bonuses) = (found.boxes.unwrap(), found.bonuses.unwrap());
        let means = boxes.iter().map(|it| it.mean).chain(bonuses.iter().map(|it| it.mean));
        assert_near(means.sum::<f64>(), found.expected_points, &text);
        let (place, odds) = pick(boxes.into_iter().enumerate().collect(), rng);
        plain(false, &|card| f64::from(card.boxes[place] == Some(0)))
            .assert_allows(odds.zero, &text);
        for odds in bonuses {
            let is_paid = |card: &Card| match odds.bonus {
                "bonus" => card.wins_bonus(toy),
                _ => card.repeats > 0,
            };
            plain(false, &|card| is_paid(card).into()).assert_allows(odds.chance, &text);
        }
        let odds = pick(found.distribution.unwrap(), rng);
        plain(false, &|card| f64::from(card.total(toy) >= odds.total))
            .assert_allows(odds.at_least, &text);
    });
}

#[test]
fn advice_agrees_at_every_throw_of_a_random_game() {
    each_toy(48, |toy, rng| {
        let (text, mut plain) = (toy.card_toml(), PlainCard::new(toy, false, &|_| 0.0));
        let (rules, mut card) = (read(&text), Card::empty(toy));
        let (mut held, mut rerolls) = (vec![None; toy.dice.len()], 0);
        while card.boxes.contains(&None) {
            let roll = throw(toy, &held, rng);
            let filled = toy.combos.iter().zip(&card.boxes);
            let filled = filled.filter_map(|(combo, points)| Some((combo.name(), (*points)?)));
            // Where held dice are told by their faces, they are taken to be the last typed.
            let order = (0..roll.len()).sorted_by_key(|die| held[*die].is_some()).collect_vec();
            let options = AdviseOptions::default()
                .card(filled.collect_vec())
                .repeats(card.repeats)
                .rerolls(rerolls)
                .places(order.iter().map(|die| die + 1).collect_vec())
                .held(spell(held.iter().flatten().copied()).as_str());
            let typed = spell(order.iter().map(|die| roll[*die]));
            let context = format!("{typed} {options:?}\n{text}");
            let found = hotdice::advise(&rules, &typed, &options, &Context::default());
            let found = found.unwrap_or_else(|error| panic!("{error}: {context}"));

            let entries = card.entries(toy, &roll, rerolls);
            let (of_holds, of_boxes): (Vec<_>, Vec<_>) =
                found.options.iter().partition(|it| it.action == Action::Reroll);
            assert_eq!(of_boxes.len(), entries.len(), "{context}");
            for (of_box, next) in &entries {
                let advice =
                    of_boxes.iter().find(|it| it.of_box == Some(toy.combos[*of_box].name()));
                assert_eq!(advice.map(|it| it.points), next.boxes[*of_box], "{context}");
                assert_near(advice.map(|it| it.value), plain.worth(next).value, &context);
            }
            let mut turn = plain.turn(&card);
            let holds = turn.holds(&roll, &held, rerolls);
            let mut weigh = |hold: &Held| {
                let keep = hold.iter().flatten().map(|face| spell([*face])).sorted().collect_vec();
                (keep, turn.throw(hold.clone(), rerolls + 1).value)
            };
            let expected = holds.iter().map(&mut weigh).collect_vec();
            let listed = of_holds
                .iter()
                .map(|it| (it.keep.names().into_iter().sorted().collect_vec(), it.value));
            let listed = listed.collect_vec();
            for (some, others) in [(&expected, &listed), (&listed, &expected)] {
                for (keep, value) in some {
                    let is_it = |it: &(_, f64)| it.0 == *keep && (it.1 - value).abs() < 1e-8;
                    assert!(others.iter().any(is_it), "{keep:?} {value}: {context}");
                }
            }
            assert!(found.options.iter().all(|it| it.value <= found.value + 1e-9), "{context}");
            drop(turn);
            (held, rerolls) = if holds.is_empty() || rng.one_in(3) {
                card = pick(entries, rng).1;
                (vec![None; roll.len()], 0)
            } else {
                (pick(holds, rng), rerolls + 1)
            };
        }
    });
}

#[test]
fn a_box_is_worth_what_the_card_loses_when_it_is_crossed_out() {
    each_toy(12, |toy, _| {
        let (text, mut plain) = (toy.card_toml(), PlainCard::new(toy, false, &|_| 0.0));
        let found = ask(hotdice::balance, &read(&text), Default::default());
        for (of_box, worth) in found.combinations.iter().enumerate() {
            let mut card = Card::empty(toy);
            card.boxes[of_box] = Some(0);
            let without = plain.worth(&card).value;
            assert_near(worth.card_without, without, &text);
            assert_near(worth.card_change, without - plain.worth(&Card::empty(toy)).value, &text);
        }
    });
}

#[test]
fn races_agree() {
    each_toy(24, |toy, rng| {
        let (goal, ending) = (rng.within(5, 12), rng.within(0, 2));
        let is_exact = ending == 1 && toy.dice.iter().all(|die| die[WILD] == 0) && toy.times > 0;
        let plain = PlainRace { toy, goal, is_exact, has_final_round: ending == 2 };
        let text = toy.toml(&format!(
            "[game]\ngoal = {goal}\nexact = {is_exact}\nfinal_round = {}",
            ending == 2
        ));
        let (rules, wins) = (read(&text), plain.wins());
        let found = race(&rules, GameOptions::default());
        assert_near(found.first_player_wins, wins[&(0, 0)], &text);
        assert_near(found.first_player_wins_with_head_start, wins[&(0, found.head_start)], &text);
    });
}
