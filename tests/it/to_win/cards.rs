//! Every objective on a card, against a plain solver and against figures from other programs.

use std::collections::HashMap;
use std::ops::Range;

use hotdice::{
    AdviseOptions, AdviseResult, CardResult, Context, GameOptions, Rules, SimulateOptions, Strategy,
};
use itertools::Itertools;

use super::assert_near;
use super::plain_card::{BOXES, COUNTERS, Card, Toy};
use crate::play::toy::Random;
use crate::rerolls::toy::read;

fn solved(rules: &Rules, options: GameOptions) -> CardResult {
    hotdice::game(rules, &options, &Context::default()).unwrap().card().unwrap()
}

fn entries(card: &Card) -> Vec<(String, i64)> {
    BOXES
        .iter()
        .zip(card.boxes)
        .filter_map(|(name, points)| Some((name.to_string(), points?)))
        .collect()
}

/// Before the first throw. The opponents must all have the same counters.
fn position(mine: &Card, others: &[Card]) -> AdviseOptions {
    let sides = [("", mine)].into_iter().chain(others.first().map(|card| ("their_", card)));
    let counters = sides.flat_map(|(whose, card)| {
        COUNTERS.map(|name| format!("{whose}{name}")).into_iter().zip(card.counters)
    });
    (AdviseOptions::default().left(2).card(entries(mine)).repeats(mine.repeats))
        .counters(counters.collect_vec())
        .their_cards(others.iter().map(entries).collect_vec())
        .their_repeats(others.iter().map(|card| card.repeats).collect_vec())
}

fn after_turns(toy: &Toy, turns: usize, random: &mut Random) -> Card {
    (0..turns).fold(toy.empty(), |card, _| {
        let all = toy.next_cards(card);
        all[random.within(0, all.len() as i64 - 1) as usize]
    })
}

fn check_toys(seeds: Range<u64>) {
    for seed in seeds {
        let (toy, mut random) = (Toy::new(seed), Random(seed + 1_000));
        let (rules, about) = (read(&toy.toml()), format!("seed {seed}: {toy:?}"));
        let advise = |options: &AdviseOptions, is_general: bool| -> AdviseResult {
            let context = Context::default().general_solver(is_general);
            hotdice::advise(&rules, "", options, &context)
                .unwrap_or_else(|error| panic!("{error}: {about}"))
        };
        let alone = |card, worth: &dyn Fn(i64) -> f64| toy.alone(card, worth, &mut HashMap::new());
        let for_the_mean = |card| alone(card, &|score| score as f64);

        let (mean, target) = (for_the_mean(toy.empty()), random.within(8, 18));
        let result = solved(&rules, GameOptions::default().target(target).full(true));
        let chance = alone(toy.empty(), &|score| f64::from(score >= target)).0;
        assert_near(result.expected_points, mean.0, &about);
        assert_near(result.target.unwrap().target_chance, chance, &about);
        assert_near(
            result.target.unwrap().at_least,
            mean.1.range(target..).map(|(_, chance)| chance).sum(),
            &about,
        );
        assert_near(
            solved(&rules, GameOptions::default().target(target)).target.unwrap().target_chance,
            chance,
            &about,
        );

        let mine = after_turns(&toy, 2, &mut random);
        let theirs = after_turns(&toy, 2 + seed as usize % 2, &mut random);
        let chance = alone(mine, &|score| f64::from(score >= target)).0;
        let duel = toy.duel(mine, theirs, &mut HashMap::new());
        for is_general in [false, true] {
            assert_near(
                advise(&position(&mine, &[]), is_general).value,
                for_the_mean(mine).0,
                &about,
            );
            assert_near(
                advise(&position(&mine, &[]).final_score(target), is_general).value,
                chance,
                &about,
            );
            let advice = advise(&position(&mine, &[theirs]), is_general);
            assert_near(advice.value, duel, &about);
            assert_eq!(advice.exact, Some(true), "{about}");
        }

        let third = Card { counters: theirs.counters, ..after_turns(&toy, 3, &mut random) };
        let [first, second] = [theirs, third].map(|card| for_the_mean(card).1);
        let share = |score: i64| {
            let both =
                first.iter().cartesian_product(&second).filter(|(a, b)| score >= *a.0.max(b.0));
            both.map(|(a, b)| {
                a.1 * b.1 / (1.0 + f64::from(*a.0 == score) + f64::from(*b.0 == score))
            })
            .sum()
        };
        let advice = advise(&position(&mine, &[third, theirs]), false);
        assert_near(advice.value, alone(mine, &share).0, &about);
        assert_eq!(advice.exact, Some(false), "{about}");
    }
}

#[test]
fn every_objective_agrees_with_a_plain_solver() {
    check_toys(0..15);
}

#[test]
#[ignore = "slow"]
fn every_objective_agrees_with_a_plain_solver_on_many_cards() {
    check_toys(15..80);
}

#[test]
fn simulated_players_score_and_win_as_the_solves_say() {
    for seed in [0, 3, 4, 5] {
        let (rules, about) = (read(&Toy::new(seed).toml()), format!("seed {seed}"));
        let exact = solved(&rules, GameOptions::default().seats(2));
        let play = |strategy: Strategy| {
            let options = SimulateOptions::default().players([strategy]).seats(2).games(1_500);
            hotdice::simulate(&rules, &options, &Context::default()).unwrap().players.swap_remove(0)
        };
        let mean = play(Strategy::MaxPoints).card.unwrap();
        assert!(
            (mean.score - exact.expected_points).abs() < 1.6 * mean.score_margin.unwrap(),
            "{about}"
        );
        let first = play(Strategy::Optimal);
        let share = first.wins + first.card.unwrap().ties / 2.0;
        assert!((share - exact.first_player_wins.unwrap()).abs() < 0.04, "{share}: {about}");
    }
}

#[test]
fn two_whole_cards_agree_with_a_plain_solver() {
    for seed in [0, 3] {
        let toy = Toy::new(seed);
        let wins = solved(&read(&toy.toml()), GameOptions::default().seats(2)).first_player_wins;
        assert_near(wins.unwrap(), toy.duel(toy.empty(), toy.empty(), &mut HashMap::new()), "");
    }
}

#[test]
fn playing_to_win_beats_playing_for_the_mean() {
    let rules = read(
        "dice = 1\npick = 'one'\n[[combo]]\nname = 'pips'\ndice = 'a'\nscore = 'a'\n[reroll]\ntimes = 1\n[card]",
    );
    // The first player keeps 4 or more. The second keeps what does better than a new throw.
    let share = |first: i32, second: i32| f64::from(1 + (second - first).signum()) / 2.0;
    let reply = |first: i32| {
        let anew = (1..=6).map(|second| share(first, second)).sum::<f64>() / 6.0;
        (1..=6).map(|second| share(first, second).max(anew)).sum::<f64>() / 6.0
    };
    let expected: f64 =
        (1..=6).map(|first| reply(first) / if first < 4 { 12.0 } else { 4.0 }).sum();
    let players = [Strategy::MaxPoints, Strategy::Optimal];
    let options = SimulateOptions::default().players(players).games(20_000);
    let second =
        hotdice::simulate(&rules, &options, &Context::default()).unwrap().players.remove(1);
    let found = second.wins + second.card.unwrap().ties / 2.0;
    assert!(expected > 0.52 && (found - expected).abs() < 0.01, "{found} beside {expected}");
}

#[test]
fn the_presets_have_the_figures_of_other_programs() {
    let preset = |name| Rules::preset(name).unwrap();
    let every = solved(&preset("generala"), GameOptions::default().target(150).full(true));
    for (target, chance) in [(100, 0.9736698545), (150, 0.5548173821), (200, 0.1019550086)] {
        let odds = every.targets.iter().flatten().find(|odds| odds.target == target).unwrap();
        assert_near(odds.target_chance, chance, "generala");
        assert!(odds.at_least < chance);
    }
    let in_order = preset("yatzy").with("card.order", true).unwrap();
    for (rules, mean) in [
        (in_order, 122.558527396),
        (preset("forced-yatzy"), 150.216796511),
        (preset("kniffel"), 245.8707745141),
    ] {
        assert_near(solved(&rules, GameOptions::default()).expected_points, mean, rules.name());
    }
    let card = |names: [&str; 7], points: [i64; 7]| {
        names.map(String::from).into_iter().zip(points).collect_vec()
    };
    let mine = card(
        ["ones", "twos", "threes", "fours", "fives", "full house", "four of a kind"],
        [1, 4, 9, 12, 15, 30, 40],
    );
    let theirs = card(
        ["ones", "twos", "threes", "fours", "sixes", "straight", "generala"],
        [0, 6, 9, 12, 24, 20, 50],
    );
    let options = AdviseOptions::default().card(mine).their_cards([theirs]);
    let advice = hotdice::advise(&preset("generala"), "", &options, &Context::default()).unwrap();
    assert_near(advice.value, 0.1575027175, "10 behind");
}

/// jokkebk/maxiyatzy has 383.305389 for the whole card, which the benchmark asserts. The last boxes
/// need only a small solve.
#[test]
fn the_end_of_a_large_card_is_solved_alone() {
    let rules = Rules::preset("maxi-yatzy").unwrap();
    let filled =
        rules.pieces().boxes.into_iter().filter(|name| name != "chance").map(|name| (name, 0));
    let options = AdviseOptions::default().left(6).card(filled.collect_vec());
    // One die that may be thrown three times is worth 14/3.
    assert_near(
        hotdice::advise(&rules, "", &options, &Context::default()).unwrap().value,
        28.0,
        "",
    );
}

#[test]
fn greedy_play_costs_nothing_where_it_is_the_best() {
    let card = crate::support::card(&Rules::preset("forced-yatzy").unwrap(), true);
    assert_eq!(card.habits.unwrap()[0].cost, 0.0);
}
