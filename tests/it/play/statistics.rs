//! A designer's figures, against games that are small enough to follow exactly.

use std::collections::BTreeMap;

use hotdice::{Estimate, SimulateOptions, SimulateResult, Strategy};
use itertools::Itertools;

use super::{COIN, RACE};
use crate::support::{Sandbox, ask, assert_mentions, decimal, file, on_threads, records, rules};

fn figure(games: &SimulateResult, name: &str) -> Estimate {
    games.statistics.get(name.parse().unwrap()).unwrap()
}

/// Twice the 95% margin, since among so many comparisons one in 20 would miss the margin itself.
#[track_caller]
fn assert_covers(games: &SimulateResult, name: &str, exact: f64) {
    let Estimate { value, low, high, .. } = figure(games, name);
    assert!((value - exact).abs() <= high.unwrap() - low.unwrap(), "{name}: {value}, not {exact}");
}

/// A race to 4 in which each turn is one throw, and scores 1 or 0.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Race {
    scores: Vec<i64>,
    leader: Option<usize>,
    changes: i64,
    half_way: Option<Vec<usize>>,
}

impl Race {
    fn pass_lead(&mut self, to: usize) {
        self.changes += i64::from(self.leader.replace(to).is_some_and(|old| old != to));
    }

    /// Each end, with its turns, its winner and its chance.
    fn ends(seats: usize) -> Vec<(Self, usize, usize, f64)> {
        let mut open = BTreeMap::from([(Self { scores: vec![0; seats], ..Self::default() }, 1.0)]);
        let mut ends = Vec::new();
        for (turn, mover) in (1..=40 * seats).zip((0..seats).cycle()) {
            for ((mut race, chance), gain) in
                std::mem::take(&mut open).into_iter().cartesian_product([0, 1])
            {
                race.scores[mover] += gain;
                if race.scores[mover] == 4 {
                    race.pass_lead(mover);
                    ends.push((race, turn, mover, chance / 2.0));
                    continue;
                }
                let leaders = (0..seats).max_set_by_key(|seat| race.scores[*seat]);
                if mover + 1 == seats && leaders.len() == 1 {
                    race.pass_lead(leaders[0]);
                }
                if mover + 1 == seats && race.scores[leaders[0]] >= 2 {
                    race.half_way.get_or_insert(leaders);
                }
                *open.entry(race).or_default() += chance / 2.0;
            }
        }
        ends
    }
}

#[test]
fn every_figure_agrees_with_a_race_that_is_followed_exactly() {
    let one_throw_turns = "game.goal=4 turn.hot_dice=false";
    for (rules, player, seats) in [
        (rules(RACE, "game.goal=4"), Strategy::MaxPoints, 3),
        (rules(COIN, one_throw_turns), Strategy::MaxPoints, 4),
        (rules(COIN, one_throw_turns), Strategy::Optimal, 2),
        (rules(RACE, "game.goal=4 reroll.times=0"), Strategy::MaxPoints, 2),
    ] {
        let options = SimulateOptions::default().players([player]).seats(seats).games(40_000);
        let (games, ends) = (ask(hotdice::simulate, &rules, options), Race::ends(seats));
        let values = |(race, turns, ..): &(Race, usize, usize, f64)| {
            let second = race.scores.iter().filter(|score| **score < 4).max().unwrap();
            [turns.div_ceil(seats) as i64, *turns as i64, 4 - second, race.changes]
        };
        for (place, name) in
            ["rounds", "throws", "winning_margin", "lead_changes"].iter().enumerate()
        {
            let mean = ends.iter().map(|it| it.3 * values(it)[place] as f64).sum();
            assert_covers(&games, &format!("{name}_mean"), mean);
            for (summary, share) in [("p10", 0.1), ("median", 0.5), ("p90", 0.9)] {
                let up_to = |most| {
                    ends.iter().filter(|it| values(it)[place] <= most).map(|it| it.3).sum::<f64>()
                };
                let exact = (0..200).find(|most| up_to(*most) >= share).unwrap();
                assert_covers(&games, &format!("{name}_{summary}"), exact as f64);
            }
        }
        let behind = ends.iter().filter(|it| !it.0.half_way.as_ref().unwrap().contains(&it.2));
        assert_covers(&games, "comebacks", behind.map(|it| it.3).sum());
        for seat in 0..seats {
            let wins = ends.iter().filter(|it| it.2 == seat).map(|it| it.3).sum();
            assert_covers(&games, &format!("seat_{}_wins", seat + 1), wins);
        }
    }
}

#[test]
fn throws_are_counted_in_turns_of_many() {
    // Two heads in a row take 6 throws on average.
    let options = SimulateOptions::default().players([Strategy::BankAt(2)]).games(20_000);
    assert_covers(&ask(hotdice::simulate, &rules(COIN, ""), options), "throws_mean", 6.0);
    // So does a head with each of three tries, however they fall into turns.
    let options = SimulateOptions::default().seats(1).games(20_000);
    assert_covers(
        &ask(hotdice::simulate, &rules(RACE, "game.goal=3 reroll.times=2"), options),
        "throws_mean",
        6.0,
    );
}

#[test]
fn a_card_has_its_half_way_after_half_its_boxes() {
    let combo = |name| format!("[[combo]]\nname = '{name}'\ndice = 'a'\nscore = 'a'\n");
    let card = format!("dice = 1\nsides = 3\npick = 'one'\n{}{}[card]", combo("x"), combo("y"));
    let games = ask(hotdice::simulate, &rules(&card, ""), SimulateOptions::default().seats(2));
    // One is behind by 1 in 4 games of 9, and then gains 2 in 1 of 9.
    assert_covers(&games, "comebacks", 4.0 / 81.0);
    assert_covers(&games, "lead_changes_mean", 4.0 / 81.0);
    assert_covers(
        &games,
        "winning_margin_mean",
        2.0 * (16.0 + 2.0 * 10.0 + 3.0 * 4.0 + 4.0) / 81.0,
    );
    assert_eq!(["rounds_p10", "throws_p90"].map(|it| figure(&games, it).value), [2.0, 4.0]);
}

#[test]
fn the_interval_of_a_percentile_covers_the_true_one_19_times_in_20() {
    // A game for one ends with the first 1 of a d100, so its median is 69 rounds.
    let rules =
        rules("dice = 1\nsides = 100\n[[combo]]\nname = 'a'\ndice = '1'\nscore = 1", "game.goal=1");
    let covers = |seed: &u64| {
        let options = SimulateOptions::default().seats(1).games(100).seed(*seed);
        let median = figure(&ask(hotdice::simulate, &rules, options), "rounds_median");
        (median.low.unwrap()..=median.high.unwrap()).contains(&69.0)
    };
    assert!((372..=396).contains(&(0..400).filter(covers).count()));
    let few = ask(hotdice::simulate, &rules, SimulateOptions::default().seats(1).games(3));
    assert_eq!(figure(&few, "rounds_p90").high, None);
}

#[test]
fn the_suggested_start_gives_the_shares_that_it_says() {
    for (name, seats) in [("farkle", 3), ("pig", 5)] {
        let options = SimulateOptions::default().seats(seats).games(20_000);
        let search = |threads| {
            on_threads(threads, || {
                ask(hotdice::simulate, &rules(name, ""), options.clone().even_seats(true))
            })
        };
        let (games, again) = (search(1), search(3));
        assert_eq!(serde_json::to_value(&games).unwrap(), serde_json::to_value(again).unwrap());
        let found = games.even_seats.unwrap();
        let text = format!("{}\nstart = {:?}", file(name).text(), found.start);
        let evened = ask(hotdice::simulate, &rules(&text, ""), options).players;
        assert_eq!(
            evened.iter().map(|it| it.wins).collect_vec(),
            found.wins.iter().map(|it| it.value).collect_vec()
        );
        let off = |wins: f64| (wins - 1.0 / seats as f64).abs();
        assert!(
            off(games.players[0].wins) > 0.02 && evened.iter().all(|it| off(it.wins) < 0.01),
            "{found:?}"
        );
    }
}

#[test]
fn the_command_writes_the_figures_and_refuses_seats_that_do_not_add_up() {
    let sandbox = Sandbox::new();
    let json = sandbox.json("simulate pig --players 3 --games 500 --out games");
    let rows = records(&sandbox.read("games/simulation-statistics.csv"));
    assert_eq!(rows.len(), 20);
    for (row, column) in rows.iter().cartesian_product(["value", "low", "high"]) {
        assert_eq!(decimal(&row[column]), json["statistics"][&row["statistic"]][column].as_f64());
    }
    let counts = records(&sandbox.read("games/simulation-distribution.csv"));
    assert_eq!(counts.iter().map(|it| it["games"].parse::<u32>().unwrap()).sum::<u32>(), 4 * 500);
    sandbox.stdout("simulate pig --players 1 --games 1 --out games --force");
    assert!(!sandbox.path("games/simulation-seats.svg").exists());
    for (line, cause) in [
        ("pig --players 9", "too many players"),
        ("pig --players 0", "--players must be at least 1"),
        (
            "pig --players 3 --player keep-most --player keep-most",
            "--players is 3, but there are 2",
        ),
        ("pig --players 1 --even-seats", "two players or more"),
        ("generala --players 2 --even-seats", "no seat has an edge"),
    ] {
        assert_mentions(&sandbox.refusal(&format!("simulate {line}")), &[cause]);
    }
}
