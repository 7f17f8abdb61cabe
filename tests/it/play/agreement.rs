//! The solvers against plain value iteration, on small random games.

use std::ops::Range;

use hotdice::{Action, Advice, AdviseOptions, Context, Error, ErrorKind, GameOptions};
use itertools::Itertools;
use num_integer::Integer;

use super::plain::{End, Plain, PlainTurn, Worth};
use super::toy::{Random, Round, Toy, WILD, chosen};
use super::{assert_near, is_long};
use crate::support::turn;

#[track_caller]
fn assert_within(found: f64, range: Worth, context: &str) {
    let allowed = range.low * (1.0 - 1e-6)..=range.high * (1.0 + 1e-6);
    assert!(allowed.contains(&found), "{found}, not {range:?}: {context}");
}

/// Asks about a random roll of a random hand, and compares every option. `is_live` says whether a
/// bank of some total leaves the goal in reach.
fn check_advice(
    options: AdviseOptions,
    mut turn: PlainTurn,
    is_live: impl Fn(i64) -> bool,
    rng: &mut Random,
) {
    let (plain, toy) = (turn.plain, turn.plain.toy);
    let place = plain.reached[rng.within(0, plain.reached.len() as i64 - 1) as usize];
    let hand = plain.hands[place];
    // Backwards, so that the order typed is not that of the file.
    let dice = chosen(&[0, 1, 2], hand.0).into_iter().rev().collect_vec();
    let face = |&die: &usize| loop {
        let face = [WILD, 1, 1, 2, 2, 3][rng.within(0, 5) as usize];
        if toy.dice[die][face] > 0 {
            return face;
        }
    };
    let faces = dice.iter().map(face).collect_vec();
    let (total, typed) = (rng.within(0, 3) * plain.step(), toy.spell(&faces));
    let places = dice.iter().map(|die| die + 1).filter(|_| toy.has_unlike_dice()).collect_vec();
    let held = toy.spell(&(1..4).flat_map(|face| vec![face; hand.1[face]]).collect_vec());
    let options = options.total(total).places(places).held(held.as_str());

    if toy.piggyback && total > 0 {
        let offer = options.clone().offer(dice.len());
        match hotdice::advise(&toy.rules(), "", &offer, &Context::default()) {
            Ok(advice) => {
                let taken = advice.options.iter().find(|it| it.total == total).unwrap();
                let (worth, context) = (turn.throw(total, place), toy.toml());
                assert_near(taken.value, worth.value, &context);
                assert_near(advice.value, worth.or(turn.start()).value, &context);
            }
            Err(refusal) => {
                let said = refusal.to_string();
                assert!(
                    said.contains("not opened") && toy.opening > 0
                        || said.contains("must count it"),
                    "{said}"
                );
            }
        }
    }

    let (throw, mut expected) = (plain.throw(hand, &dice, &faces), Vec::new());
    let ended = turn.ended_by(&throw);
    for (keep, mask) in throw.keeps.iter().filter(|_| ended.is_none()) {
        let kept = toy.spell(&chosen(&faces, *mask)).split(' ').sorted().join(" ");
        let [bank, throw] = turn.choices(total, keep);
        let choices = [bank.filter(|_| is_live(total + keep.points)), throw];
        if choices.iter().all(Option::is_none) {
            expected.push((kept.clone(), Action::Bust, (turn.end)(End::Bust).value));
        }
        for (action, worth) in [Action::Bank, Action::Throw].into_iter().zip(choices) {
            expected.extend(worth.map(|it| (kept.clone(), action, it.value)));
        }
    }

    let advice = hotdice::advise(&toy.rules(), &typed, &options, &Context::default()).unwrap();
    let context = format!("{typed} {options:?}\n{advice:?}\n{expected:?}\n{}", toy.toml());
    let found = &advice.options;
    let same = |found: &Advice, (keep, action, value): &(String, Action, f64)| {
        found.keep.to_string().split(' ').sorted().join(" ") == *keep
            && found.action == *action
            && (found.value - value).abs() < 1e-7
    };
    assert!(found.iter().all(|it| expected.iter().any(|other| same(it, other))), "{context}");
    assert!(expected.iter().all(|it| found.iter().any(|other| same(other, it))), "{context}");
    assert!(found.is_sorted_by(|a, b| a.gives_up <= b.gives_up + 1e-9), "{context}");
    let best =
        expected.iter().map(|it| it.2).chain(ended.map(|it| it.value)).fold(f64::MIN, f64::max);
    assert_near(advice.value, best, &context);
}

fn check_turns(seeds: Range<u64>, make: fn(u64) -> Toy) {
    for seed in seeds {
        let toy = make(seed);
        let (rules, mut plain, rng) = (toy.toml(), Plain::new(&toy), &mut Random(seed));
        let (turn, (average, ahead)) = (turn(&toy.rules()), plain.average());
        assert_near(turn.expected_points, average.value, &rules);
        assert_within(turn.bust, average, &rules);
        for busts in 0..plain.counts() {
            let options = AdviseOptions::default().busts([busts, 0]);
            check_advice(options, plain.for_points(busts, &ahead), |_| true, rng);
        }
        plain.bank_at = turn.habits[1].bank_at;
        assert_near(turn.habits[1].expected_points, plain.average().0.value, &rules);
    }
}

#[test]
fn turns_and_advice_for_points_agree() {
    check_turns(0..48, Toy::new);
}

#[test]
fn turns_with_house_rules_agree() {
    check_turns(0..48, Toy::with_house_rules);
}

#[test]
fn habits_agree() {
    for seed in 0..24 {
        let toy = Toy::new(seed);
        let rules = toy.toml();
        let turn = turn(&toy.rules());
        let points = |most, bank_at| {
            let mut plain = Plain::keeping(&toy, most);
            plain.bank_at = bank_at;
            plain.average().0.value
        };
        let [keep_most, fixed, both] = &turn.habits[..] else { panic!("{turn:?}") };
        // Which of two unlike dice a habit keeps is left open.
        let settled = !(toy.has_unlike_dice() && Plain::keeping(&toy, true).has_choices());
        if settled {
            assert_near(keep_most.expected_points, points(true, None), &rules);
        }
        for (habit, most) in [(fixed, false)].into_iter().chain(settled.then_some((both, true))) {
            let context = format!("{habit:?}\n{rules}");
            let best = (1..20).map(|from| points(most, Some(from))).fold(f64::MIN, f64::max);
            assert_near(habit.expected_points, best, &context);
            assert_near(habit.expected_points, points(most, habit.bank_at), &context);
        }
    }
}

/// Gives the number of games that end soon enough, and so were compared.
fn check_games(seeds: Range<u64>, make: fn(u64) -> Toy) -> usize {
    seeds.filter(|seed| check_game(&make(*seed), &mut Random(*seed))).count()
}

fn check_game(toy: &Toy, rng: &mut Random) -> bool {
    let (rules, plain) = (toy.toml(), Plain::new(toy));
    let found =
        hotdice::game(&toy.rules(), &GameOptions::default().full(true), &Context::default())
            .map(|game| game.race().unwrap());
    // A race that drifts backwards can be too long even for the solver.
    let is_too_long = |refusal: &Error| toy.race && refusal.kind() == ErrorKind::Limit;
    if toy.has_house_rules && found.as_ref().map_or_else(is_too_long, is_long) {
        return false;
    }
    let Some(game) = plain.game() else {
        let refusal = found.expect_err(&rules);
        assert_eq!(refusal.kind(), ErrorKind::Rules, "{refusal}\n{rules}");
        assert!(refusal.to_string().contains(" end: "), "{refusal}\n{rules}");
        return false;
    };
    let from = |theirs| game.start((0, toy.start[0], theirs, 0, 0));
    let (found, start) = (found.expect(&rules), from(toy.start[1]));
    assert_near(found.first_player_wins, start.value, &rules);
    assert_within(found.expected_turns.unwrap(), start, &rules);
    let fairest = from(found.head_start).value;
    assert_near(found.first_player_wins_with_head_start, fairest, &rules);
    let fairer = |it: &i64| (from(*it).value - 0.5).abs() < (fairest - 0.5).abs() - 1e-7;
    assert_eq!((0..toy.goal).step_by(plain.step() as usize).find(fairer), None, "{rules}");
    if toy.race {
        assert_near(turn(&toy.rules()).expected_points, plain.average().0.value, &rules);
        return true;
    }
    // Scores that cannot arise are refused.
    let (step, lowest) = (plain.step(), toy.penalty.map_or(0, |_| toy.floor));
    let step = toy.penalty.map_or(step, |it| step.gcd(&it.1));
    for question in 0..4 {
        let [mine, mut theirs] = [(); 2].map(|()| rng.within(lowest, toy.goal - 1) / step * step);
        let [a, b] = [(); 2].map(|()| rng.within(0, plain.counts() as i64 - 1) as usize);
        let seat = usize::from(toy.round == Round::Equal && question % 2 == 0);
        let turn = match [mine, theirs].map(|score| game.live.contains(&score)) {
            [true, _] if toy.round != Round::None && question == 0 => {
                theirs = ((toy.goal - 1) / step + rng.within(1, 3)) * step;
                plain.last_turn(mine, theirs)
            }
            [true, true] => game.turn((seat, mine, theirs, a, b)),
            _ => continue,
        };
        let options = AdviseOptions::default().scores([mine, theirs]).busts([a, b]).seat(seat + 1);
        let is_live = |total| mine + total >= toy.goal || game.live.contains(&(mine + total));
        check_advice(options, turn, is_live, rng);
    }
    true
}

#[test]
fn games_and_advice_to_win_agree() {
    assert_eq!(check_games(0..12, Toy::new), 12);
}

#[test]
fn games_with_a_final_round_agree() {
    assert_eq!(check_games(12..24, Toy::new), 12);
}

#[test]
fn races_agree() {
    assert_eq!(check_games(0..16, Toy::race), 16);
    assert!(check_games(0..32, Toy::race_with_house_rules) > 16);
}

#[test]
#[ignore = "too slow for a debug build"]
fn many_more_games_agree() {
    assert_eq!(check_games(24..120, Toy::new), 96);
}

#[test]
fn games_with_house_rules_agree() {
    assert!(check_games(0..12, Toy::with_house_rules) > 8);
}

#[test]
#[ignore = "too slow for a debug build"]
fn many_more_games_with_house_rules_agree() {
    check_turns(48..100, Toy::with_house_rules);
    assert!(check_games(32..100, Toy::race_with_house_rules) > 34);
    assert!(check_games(12..100, Toy::with_house_rules) > 66);
}
