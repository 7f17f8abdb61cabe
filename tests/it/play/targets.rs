//! The chance of a target, and advice with no roll, against the plain solver.

use hotdice::{Action, AdviseOptions, Context, Rules, Turn, TurnOptions};
use itertools::Itertools;

use super::assert_near;
use super::plain::{End, Plain, PlainTurn, worth};
use super::toy::{Toy, chosen};
use crate::support::{Sandbox, ask, assert_mentions, rules};

fn for_target<'a>(plain: &'a Plain, target: i64) -> PlainTurn<'a> {
    let reaches = move |end| matches!(end, End::Bank { total, .. } if total >= target);
    plain.turn(None, target.max(plain.toy.min_bank), move |end| worth(reaches(end).into(), 0.0))
}

/// The best mean of a turn in which points past the goal count for nothing.
pub fn mean_up_to_the_goal(toy: &Toy) -> f64 {
    let points = |end| if let End::Bank { total, .. } = end { total.min(toy.goal) } else { 0 };
    let plain = Plain::new(toy);
    let mut turn =
        plain.turn(None, toy.goal.max(toy.min_bank), |end| worth(points(end) as f64, 0.0));
    turn.start().value
}

fn toys() -> impl Iterator<Item = Toy> {
    let toys = (0..24).map(Toy::new).chain((0..24).map(Toy::with_house_rules));
    toys.filter(|toy| Turn::solve(&toy.rules()).is_ok())
}

#[test]
fn the_known_chances_come_out() {
    let chance = |name, target: i64| {
        ask(hotdice::turn, &rules(name, ""), TurnOptions::default().target(target)).target.unwrap()
    };
    assert!((chance("farkle", 1000).target_chance - 0.277_080_332_2).abs() < 5e-11);
    assert!((chance("farkle", 2000).target_chance - 0.091_519_673_0).abs() < 5e-11);
    assert!((chance("farkle", 1000).at_least - 0.148).abs() < 5e-4);
    assert_eq!(chance("farkle", 951).target_chance, chance("farkle", 1000).target_chance);
    assert!((chance("yahtzee", 50).target_chance - 347_897.0 / 7_558_272.0).abs() < 1e-15);
    // Far past the table: 200 heads in a row.
    let coin = ask(hotdice::turn, &rules(super::COIN, ""), TurnOptions::default().target(200));
    assert_eq!(coin.target.unwrap().target_chance, 0.5_f64.powi(200));
    assert_eq!(chance("farkle", i64::MAX).target_chance, 0.0);
}

#[test]
fn every_target_agrees() {
    for toy in toys() {
        let (plain, text) = (Plain::new(&toy), toy.toml());
        let turn = ask(hotdice::turn, &toy.rules(), TurnOptions::default().target(7));
        for odds in turn.targets.iter().take(12).chain(&turn.target) {
            assert_near(odds.target_chance, for_target(&plain, odds.target).start().value, &text);
            let reaching = turn.distribution.iter().filter(|it| it.total >= odds.target);
            assert_near(odds.at_least, reaching.map(|it| it.probability).sum(), &text);
        }
        let next = turn.targets.last().map_or(1, |it| it.target + 1);
        assert!(for_target(&plain, next).start().value < 1e-9, "{text}");
    }
}

/// The options that say which dice are in a hand, and what is held.
fn in_hand(plain: &Plain, hand: usize) -> (AdviseOptions, Vec<usize>) {
    let (mask, held) = plain.hands[hand];
    let dice = chosen(&[0, 1, 2], mask);
    let held = (1..4).flat_map(|face| vec![face; held[face]]).collect_vec();
    let places = dice.iter().map(|die| die + 1).collect_vec();
    (AdviseOptions::default().places(places).held(plain.toy.spell(&held).as_str()), dice)
}

fn advise(rules: &Rules, dice: &str, options: AdviseOptions) -> hotdice::AdviseResult {
    hotdice::advise(rules, dice, &options, &Context::default()).unwrap()
}

#[test]
fn advice_agrees_from_every_hand_with_a_roll_and_without() {
    for toy in toys() {
        let (plain, rules, text) = (Plain::new(&toy), toy.rules(), toy.toml());
        let (total, target, (_, ahead)) = (2 * plain.step(), 5 * plain.step() - 1, plain.average());
        for &hand in &plain.reached {
            let (options, dice) = in_hand(&plain, hand);
            let options = options.total(total);
            let turns =
                [(for_target(&plain, target), Some(target)), (plain.for_points(0, &ahead), None)];
            for (mut turn, target) in turns {
                let left = options.clone().target(target).left(dice.len());
                let Ok(unthrown) = hotdice::advise(&rules, "", &left, &Context::default()) else {
                    // Only a target that is out of reach may be refused.
                    assert_eq!((target.is_some(), turn.start().value), (true, 0.0), "{text}");
                    continue;
                };
                for option in unthrown.options.iter().filter(|it| it.action == Action::Throw) {
                    assert_near(option.value, turn.throw(total, hand).value, &text);
                }
                let faces = vec![1; dice.len()];
                let throw = plain.throw(plain.hands[hand], &dice, &faces);
                let keeps = throw.keeps.iter().map(|(keep, _)| turn.choices(total, keep));
                let best = keeps.flatten().flatten().map(|it| it.value).reduce(f64::max);
                let rolled = advise(&rules, &toy.spell(&faces), options.clone().target(target));
                assert_near(rolled.value, best.unwrap_or((turn.end)(End::Bust).value), &text);
            }
        }
    }
}

#[test]
fn with_no_roll_the_options_are_those_that_follow_a_keep() {
    let rules = rules("farkle-simple", "game.goal=2000 turn.min_bank=300");
    for (before, scores) in [(100, None), (250, None), (250, Some([500, 1800]))] {
        let options = AdviseOptions::default().scores(scores.into_iter().flatten());
        let rolled = advise(&rules, "1 2 3 4", options.clone().total(before)).options;
        let unthrown = advise(&rules, "", options.total(before + 100).left(3)).options;
        let brief =
            |it: Vec<hotdice::Advice>| it.iter().map(|it| (it.action, it.value)).collect_vec();
        assert_eq!(brief(unthrown), brief(rolled));
    }
}

#[test]
fn the_command_labels_both_chances_and_refuses_what_makes_no_sense() {
    let sandbox = Sandbox::new();
    let text = sandbox.stdout("turn farkle --target 1000 --out turn");
    assert_mentions(&text, &["wants only 1,000 or more", "27.71%", "14.77%"]);
    assert_mentions(
        &sandbox.read("turn/turn-targets.csv"),
        &["target,target_chance,at_least\n", "\n1000,0.27708"],
    );
    assert_eq!(sandbox.json("turn cul-de-chouette --target=-10")["target_chance"], 1.0);
    assert_eq!(sandbox.json("advise farkle 1 5 3 --target 150")["measure"], "target_chance");
    assert!(sandbox.stdout("advise farkle --total 350 --left 3").starts_with("Throw 3 dice."));
    assert!(sandbox.stdout("advise farkle --total 400 --left 3").starts_with("Bank 400."));
    assert_eq!(
        sandbox.csv("advise farkle --left 6 --set turn.hot_dice=false")[0]["action"],
        "throw"
    );
    for (line, cause) in [
        ("turn farkle --target 0", "--target must be at least 1"),
        ("advise farkle 1 --target 500 --scores 0,0", "give no --scores"),
        ("advise farkle 1 --left 3", "--left stands in place of a roll"),
        ("advise farkle --total 50 --left 0", "after hot dice it is 6"),
        ("advise farkle --total 350", "give the number to throw with --left"),
        ("advise yahtzee 1 2 3 4 6 --target 230", "no turn can score 230"),
        ("advise yahtzee 11234 --target 50 --card yahtzee=0", "50 in an open box"),
        ("advise cul-de-chouette 1 2 3 --target 500", "no turn can score 500"),
        ("advise yahtzee --left 2", "with the dice --held make up the hand of 5"),
        ("advise yacht --left 3 --held 1,1", "the whole hand of 5, as a turn is one throw"),
        ("advise yahtzee --left 2 --held 6,6,6", "before the first re-roll; give --rerolls"),
    ] {
        assert_mentions(&sandbox.refusal(line), &[cause]);
    }
}

#[test]
fn advice_says_whether_the_player_has_opened() {
    let sandbox = Sandbox::new();
    let line = "advise farkle 1 5 3 --set turn.opening=500 --set game.goal=1000";
    for (flags, opened) in [("", true), ("--scores 0,0", false), ("--scores 500,0", true)] {
        assert_eq!(sandbox.json(&format!("{line} {flags}"))["opened"], opened);
        assert_eq!(sandbox.csv(&format!("{line} {flags}"))[0]["opened"], opened.to_string());
    }
    assert_eq!(sandbox.json("advise pig 3").get("opened"), None);
}
