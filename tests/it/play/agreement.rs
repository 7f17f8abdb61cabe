//! The solvers against plain value iteration, on small random games.

use std::ops::Range;

use hotdice::{Action, Advice, AdviseOptions, Context};
use itertools::Itertools;
use num_integer::Integer;

use super::assert_near;
use super::plain::{Plain, PlainTurn, Worth};
use super::toy::{Random, Toy, WILD, chosen};
use crate::support::{full_game, turn};

#[track_caller]
fn assert_within(found: f64, range: Worth, context: &str) {
    let allowed = range.low * (1.0 - 1e-6)..=range.high * (1.0 + 1e-6);
    assert!(allowed.contains(&found), "{found}, not {range:?}: {context}");
}

/// Asks about a random roll of a random part of the hand, and compares every option.
fn check_advice(toy: &Toy, options: AdviseOptions, mut turn: PlainTurn, rng: &mut Random) {
    let full = (1 << toy.dice.len()) - 1;
    let hand = rng.within(1, full) as usize;
    // Backwards, so that the order typed is not that of the file.
    let dice = chosen(&[0, 1, 2], hand).into_iter().rev().collect_vec();
    let face = |&die: &usize| loop {
        let face = [WILD, 1, 1, 2, 2, 3][rng.within(0, 5) as usize];
        if toy.dice[die][face] > 0 {
            return face;
        }
    };
    let faces = dice.iter().map(face).collect_vec();
    let total = rng.within(0, 3) * turn.plain.step();
    let name = |face: &usize| ["w", "1", "2", "3"][*face];
    let typed = faces.iter().map(name).join(" ");
    let places = dice.iter().map(|die| die + 1).filter(|_| toy.has_unlike_dice()).collect_vec();
    let options = options.total(total).places(places);

    let mut expected = Vec::new();
    for mask in 1..1 << dice.len() {
        let kept = chosen(&faces, mask);
        let Some(points) = toy.keep(&kept) else { continue };
        let left = chosen(&dice, !mask).iter().map(|die| 1 << die).sum();
        let keep = kept.iter().map(name).sorted().join(" ");
        let choices = turn.choices(total + points, left, false);
        if choices.iter().all(Option::is_none) {
            expected.push((keep.clone(), Action::Bust, turn.bust.value));
        }
        for (action, worth) in [Action::Bank, Action::Throw].into_iter().zip(choices) {
            expected.extend(worth.map(|it| (keep.clone(), action, it.value)));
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
    let best = expected.iter().map(|it| it.2).reduce(f64::max).unwrap_or(turn.bust.value);
    assert_near(advice.value, best, &context);
}

#[test]
fn turns_and_advice_for_points_agree() {
    for seed in 0..48 {
        let toy = Toy::new(seed);
        let (rules, plain, rng) = (toy.toml(), Plain::new(&toy), &mut Random(seed));
        let (turn, (average, ahead)) = (turn(&toy.rules()), plain.average());
        assert_near(turn.expected_points, average.value, &rules);
        assert_within(turn.bust, average, &rules);
        for busts in 0..plain.counts() {
            check_advice(
                &toy,
                AdviseOptions::default().busts([busts, 0]),
                plain.for_points(busts, &ahead),
                rng,
            );
        }
    }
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

fn check_games(seeds: Range<u64>, make: fn(u64) -> Toy) {
    for seed in seeds {
        let toy = make(seed);
        let (rules, plain, rng) = (toy.toml(), Plain::new(&toy), &mut Random(seed));
        let game = plain.game();
        let (found, start) = (full_game(&toy.rules()), game.start((0, 0, 0, 0)));
        assert_near(found.first_player_wins, start.value, &rules);
        assert_within(found.expected_turns.unwrap(), start, &rules);
        let wins = |head_start| game.start((0, head_start, 0, 0)).value;
        let fairest = wins(found.head_start);
        assert_near(found.first_player_wins_with_head_start, fairest, &rules);
        let fairer = |it: &i64| (wins(*it) - 0.5).abs() < (fairest - 0.5).abs() - 1e-7;
        assert_eq!((0..toy.goal).step_by(plain.step() as usize).find(fairer), None, "{rules}");
        if toy.race {
            assert_near(turn(&toy.rules()).expected_points, plain.average().0.value, &rules);
            continue;
        }
        for question in 0..4 {
            // Scores that cannot arise are refused.
            let (step, lowest) = (plain.step(), toy.penalty.map_or(0, |_| toy.floor));
            let step = toy.penalty.map_or(step, |it| step.gcd(&it.1));
            let [mine, mut theirs] =
                [(); 2].map(|()| rng.within(lowest, toy.goal - 1) / step * step);
            let [a, b] = [(); 2].map(|()| rng.within(0, plain.counts() as i64 - 1) as usize);
            let turn = if toy.final_round && question == 0 {
                theirs = ((toy.goal - 1) / step + rng.within(1, 3)) * step;
                plain.last_turn(mine, theirs)
            } else {
                game.turn((mine, theirs, a, b))
            };
            check_advice(
                &toy,
                AdviseOptions::default().scores([mine, theirs]).busts([a, b]),
                turn,
                rng,
            );
        }
    }
}

#[test]
fn games_and_advice_to_win_agree() {
    check_games(0..12, Toy::new);
}

#[test]
fn games_with_a_final_round_agree() {
    check_games(12..24, Toy::new);
}

#[test]
fn races_agree() {
    check_games(0..16, Toy::race);
}

#[test]
#[ignore = "too slow for a debug build"]
fn many_more_games_agree() {
    check_games(24..120, Toy::new);
}
