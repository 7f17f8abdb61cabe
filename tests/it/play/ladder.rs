//! Players who follow fixed rules or make mistakes, and the cheat sheet, against a plain recursion.

use std::collections::BTreeSet;

use hotdice::{Analysis, Context, Rules, Strategy, TurnOptions};
use itertools::Itertools;

use super::assert_near;
use super::simulation::simulate;
use super::toy::Toy;
use crate::support::{Sandbox, ask, assert_mentions, rules};

const FARKLES: [&str; 4] = ["farkle", "farkle-simple", "farkle-flat", "farkle-facebook"];

/// The points of a keep and the dice that it leaves, which are 0 for hot dice.
type Keep = (i64, usize);

/// Six fair dice, whose scores are multiples of 50.
struct Plain {
    /// By dice thrown: the chance of each roll, and its keeps.
    throws: Vec<Vec<(f64, Vec<Keep>)>>,
    min_bank: i64,
    /// Whether the third bust in a row costs 500.
    has_penalty: bool,
}

impl Plain {
    fn new(rules: &Rules, is_facebook: bool) -> Self {
        let mut throws = vec![Vec::new(); 7];
        for roll in Analysis::new(rules).unwrap().rolls() {
            let keep = |dice: Vec<String>| {
                let points = rules.keep(&rules.roll(&dice.join(" ")).unwrap()).unwrap()?.points();
                Some((points, roll.dice.len() - dice.len()))
            };
            let keeps: BTreeSet<_> = roll
                .dice
                .names()
                .into_iter()
                .powerset()
                .skip(1)
                .unique()
                .filter_map(keep)
                .collect();
            throws[roll.dice.len()].push((roll.probability.to_f64(), keeps.into_iter().collect()));
        }
        Self { throws, min_bank: if is_facebook { 300 } else { 0 }, has_penalty: is_facebook }
    }

    /// `decide` gets the busts in a row, the total, the dice thrown and the keeps. It gives keeps,
    /// each with whether to bank and with its chance.
    fn mean(&self, decide: impl Fn(usize, i64, usize, &[Keep]) -> Vec<(Keep, bool, f64)>) -> f64 {
        const TOTALS: usize = 700;
        let turn = |busts| {
            // The mean banked and the chance of a bust, by total and dice thrown.
            let mut known = vec![[(0.0, 1.0); 7]; TOTALS];
            for (row, thrown) in (0..TOTALS).rev().cartesian_product(1..=6) {
                let mut sum = (0.0, 0.0);
                for (chance, keeps) in &self.throws[thrown] {
                    if keeps.is_empty() {
                        sum.1 += chance;
                        continue;
                    }
                    for ((points, left), banks, share) in
                        decide(busts, 50 * row as i64, thrown, keeps)
                    {
                        let next = row + points as usize / 50;
                        let (mean, bust) = match known.get(next) {
                            Some(known) if !banks => known[if left == 0 { 6 } else { left }],
                            _ => (50.0 * next as f64, 0.0),
                        };
                        sum = (sum.0 + chance * share * mean, sum.1 + chance * share * bust);
                    }
                }
                known[row][thrown] = sum;
            }
            known[0][6]
        };
        if !self.has_penalty {
            return turn(0).0;
        }
        let [(a, p), (b, q), (c, r)] = [0, 1, 2].map(turn);
        (a + p * (b + q * (c - r * 500.0))) / (1.0 + p + p * q)
    }
}

fn means(rules: &Rules, players: &[&str]) -> Vec<f64> {
    let players = players.iter().map(|it| it.parse().unwrap()).collect::<Vec<Strategy>>();
    let turn = ask(hotdice::turn, rules, TurnOptions::default().players(players));
    turn.players.iter().map(|it| it.expected_points).collect()
}

#[test]
fn thresholds_with_mistakes_agree() {
    let from = [200, 300, 450, 1000, i64::MAX, 5000];
    for (name, rate) in [("farkle", 0.0), ("farkle", 1.0), ("farkle-facebook", 0.15)] {
        let rules = rules(name, "");
        let plain = Plain::new(&rules, name == "farkle-facebook");
        let expected = plain.mean(|_, before, _, keeps| {
            let to_throw = |left| if left == 0 { 6 } else { left };
            let most = keeps.iter().max_by_key(|(points, left)| (points, to_throw(*left)));
            let both = |keep: &Keep| {
                let chance = match keeps.len() {
                    1 => 1.0,
                    _ if Some(keep) == most => 1.0 - rate,
                    count => rate / (count - 1) as f64,
                };
                let banks = match before + keep.0 {
                    total if total < plain.min_bank => 0.0,
                    total if total >= from[to_throw(keep.1) - 1] => 1.0 - rate,
                    _ => rate,
                };
                [(*keep, true, chance * banks), (*keep, false, chance * (1.0 - banks))]
            };
            keeps.iter().flat_map(both).collect()
        });
        let player = format!("bank-at:200,300,450,1000,never,5000:mistakes={rate}");
        assert_near(means(&rules, &[&player])[0], expected, name);
    }
}

#[test]
fn the_cheat_sheets_of_farkle_score_what_they_say_and_within_two_percent_of_the_best() {
    for name in FARKLES {
        let rules = rules(name, "");
        let turn = ask(hotdice::turn, &rules, TurnOptions::default().cheat_sheet(true));
        let (sheet, plain) =
            (turn.cheat_sheet.unwrap(), Plain::new(&rules, name == "farkle-facebook"));
        assert!((0.98..1.0).contains(&(sheet.expected_points / turn.expected_points)), "{sheet:?}");
        let printed = serde_json::to_value(&sheet).unwrap();
        let [die_cost, few] =
            ["die_cost", "keep_most_up_to"].map(|it| printed[it].as_i64().unwrap());
        let from: Vec<[Option<i64>; 6]> =
            serde_json::from_value(printed["bank_from"].clone()).unwrap();
        let expected = plain.mean(|busts, total, thrown, keeps| {
            let cost = if thrown as i64 <= few { 0 } else { die_cost };
            let merit =
                |(points, left): &&Keep| (*left == 0, points + cost * *left as i64, *points);
            let pick = *keeps.iter().max_by_key(merit).unwrap();
            let most = *keeps.iter().max().unwrap();
            let from = from[busts / 2][(pick.1 + 5) % 6];
            let banks = from.is_some_and(|from| total + most.0 >= from.max(plain.min_bank));
            vec![(if banks { most } else { pick }, banks, 1.0)]
        });
        assert_near(sheet.expected_points, expected, name);
    }
}

#[test]
fn players_without_mistakes_score_as_the_best_turn_and_its_habits_do() {
    for toy in (0..24).map(Toy::new).chain((0..12).map(Toy::with_house_rules)) {
        let (rules, text, options) =
            (toy.rules(), toy.toml(), TurnOptions::default().cheat_sheet(true));
        let turn = ask(hotdice::turn, &rules, options);
        let both = format!("bank-at:{}", turn.habits[2].bank_at.unwrap());
        let found = means(&rules, &["max-points:mistakes=0", "keep-most", &both]);
        assert_near(found[0], turn.expected_points, &text);
        assert_near(found[1], turn.habits[0].expected_points, &text);
        assert_near(found[2], turn.habits[2].expected_points, &text);
        assert!(turn.cheat_sheet.unwrap().expected_points <= turn.expected_points + 1e-7, "{text}");
    }
}

#[test]
fn simulated_players_score_their_exact_means() {
    let unlike = format!(
        "{}[[die]]\nweights = [3, 1, 1, 1, 2, 1]\ncount = 2",
        crate::support::file("kcd").text()
    );
    for name in ["zilch", "wreck-divers", "ten-thousand", "threes", "generala", &unlike] {
        let players = match name {
            "threes" | "generala" => &["max-points:mistakes=20%"][..],
            _ => &[
                "max-points:mistakes=20%",
                "keep-most:mistakes=0.6",
                "bank-at:9,8,400,never,7,900",
            ],
        };
        // One long race, in which the last turn and the floor hardly count.
        let text =
            crate::support::file(name).text().split("[game]").next().unwrap().replace("[card]", "");
        let text = text.replace("effect = \"win\"", "").replace("\"-sum\"", "\"30 - sum\"");
        let turns = rules(&text, "");
        for (player, mean) in players.iter().zip(means(&turns, players)) {
            let race = turns.with("game.goal", (mean * 2e4) as i64).unwrap();
            let race = race.with("game.floor", -100_000).unwrap();
            let found = &simulate(&race, &[player.parse().unwrap()], 1, 1).players[0];
            let gap = (found.turn_points.unwrap() - mean).abs();
            assert!(gap < 2.0 * found.turn_points_margin.unwrap(), "{name}: {found:?}, not {mean}");
        }
    }
}

#[test]
fn mistakes_cost_an_optimal_player_games() {
    let rules = rules("farkle", "game.goal=1500");
    let wins = ["optimal:mistakes=0", "optimal", "optimal:mistakes=0.1", "optimal:mistakes=0.5"]
        .map(|it| {
            simulate(&rules, &[it.parse().unwrap(), Strategy::Optimal], 5_000, 1).players[0].wins
        });
    assert!(wins[0] == wins[1] && wins[1] > wins[2] + 0.03 && wins[2] > wins[3] + 0.1, "{wins:?}");
}

#[test]
fn the_command_names_what_is_wrong_with_a_player() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.csv("turn pig --player bank-at:20:mistakes=7%")[0]["strategy"],
        "bank-at:20:mistakes=0.07"
    );
    for (player, cause) in [
        ("bank-at:300,400", "has 2 totals, but a hand is 6 dice"),
        ("bank-at:never", "give one number, or a total for each"),
        ("bank-at:1,000", "write 1000 and not 1,000"),
        ("bank-at:300,,400", "one for each number of dice left"),
        ("keep-most:mistakes=10", "from 0 to 1, or a percentage"),
        ("keep-most:mistakes=NaN", "from 0 to 1, or a percentage"),
        ("optimal:mistakes=1%", "depends on the scores"),
        ("greedy:mistakes=1%", "needs `[reroll]`"),
    ] {
        assert_mentions(&sandbox.refusal(&format!("turn farkle --player {player}")), &[cause]);
    }
}

#[test]
fn a_cheat_sheet_lists_no_price_that_is_never_paid() {
    let rules = Rules::from_toml(
        r#"
        dice = 3
        sides = 4
        combo = [
            { name = "pair", dice = "a a", score = "1110 * a" },
            { name = "two ones", dice = "1 1", score = 5550 },
            { name = "a two", dice = "2", effect = "bust" },
        ]
        [turn]
        hot_dice = false
        "#,
    );
    let (options, context) = (TurnOptions::default().cheat_sheet(true), Context::default());
    let turn = hotdice::turn(&rules.unwrap(), &options, &context).unwrap();
    let (documents, mut sheet) = (hotdice::Report::from(&turn).documents(&context), Vec::new());
    let document = documents.iter().find(|it| it.name() == "cheat-sheet.html").unwrap();
    document.write(&mut sheet, &context).unwrap();
    let sheet = String::from_utf8(sheet).unwrap();
    let prices = sheet.split(r#"<table class="prices">"#).nth(1).unwrap().split("</table>").next();
    let is_listed = |points| prices.unwrap().contains(points);
    assert_eq!(["1,110", "2,220", "3,330", "5,550"].map(is_listed), [false, false, true, true]);
}
