//! The cheat sheet for rules with counters, triggers or a bag. Players that share no code with the
//! library read its page, and must score what it says.

use fastrand::Rng;
use itertools::Itertools;

use crate::support::{Sandbox, assert_mentions};
use crate::triggers::toy::Toy;

/// Ones and fives, with one chance a turn to throw up to two dice again.
const LUCKY: &str = r#"
dice = 3
counters = { luck = { most = 1, start = 1 } }
combo = [{ name = "one", dice = "1", score = 100 }, { name = "five", dice = "5", score = 50 }]
turn = { hot_dice = true }
[[trigger]]
name = "fortune"
on = "throw"
optional = true
where = "luck > 0"
set = "luck = luck - 1"
reroll = 2
"#;

/// Gives each number that a sheet names.
type Seen<'a> = &'a dyn Fn(&str) -> i64;
type Conditions = Vec<(String, i64, i64)>;

/// The rules on a page.
struct Printed {
    banks: Vec<Conditions>,
    end: i64,
    lines: Vec<(i64, Option<String>, Conditions)>,
    mean: f64,
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).and_then(|(_, rest)| rest.split_once(end)).unwrap_or_default().0
}

fn words(markup: &str) -> String {
    format!(">{markup}").split('<').map(|part| part.split_once('>').unwrap().1).collect()
}

fn number(text: &str) -> i64 {
    text.replace('−', "-").replace(',', "").parse().unwrap()
}

fn conditions(text: &str) -> Conditions {
    let condition = |text: &str| {
        let (name, bounds) = text.split_once(": ").unwrap();
        let (least, most) = match bounds.split(' ').collect_vec()[..] {
            [least, "or", "more"] => (number(least), i64::MAX),
            [most, "or", "less"] => (i64::MIN, number(most)),
            [least, "to", most] => (number(least), number(most)),
            _ => (number(bounds), number(bounds)),
        };
        (name.to_string(), least, most)
    };
    text.split(", and ").filter(|text| !text.is_empty()).map(condition).collect()
}

fn hold(conditions: &Conditions, seen: Seen) -> bool {
    conditions.iter().all(|(name, least, most)| (*least..=*most).contains(&seen(name)))
}

impl Printed {
    fn read(sandbox: &Sandbox, rules: &str) -> Self {
        let turn = sandbox.json(&format!("turn {rules} --out turn"));
        let page = sandbox.read("turn/cheat-sheet.html");
        let items = |class: &str| {
            let list = between(&page, &format!("<ul class=\"{class}\">"), "</ul>");
            list.split_terminator("</li>").map(words).collect_vec()
        };
        let line = |text: &String| {
            let (sum, tests) = text.split_once(" if ").unwrap_or((text, ""));
            let (add, rest) = sum.split_once(' ').unwrap_or((sum, ""));
            let times = rest.strip_prefix("× ").map(|name| name.trim_end_matches(',').into());
            (number(add), times, conditions(tests))
        };
        let times = between(&page, "ends the turn rates ", "the points").strip_suffix(" times ");
        let mean = turn["cheat_sheet"]["expected_points"].as_f64().unwrap();
        assert!(mean > 0.96 * turn["expected_points"].as_f64().unwrap(), "{mean}");
        Self {
            banks: items("banks").iter().map(|text| conditions(text)).collect(),
            end: times.map_or(1, number),
            lines: items("ratings").iter().map(line).collect(),
            mean,
        }
    }

    fn banks(&self, seen: Seen) -> bool {
        self.banks.iter().any(|rule| hold(rule, seen))
    }

    fn rate(&self, seen: Seen) -> i64 {
        let lines = self.lines.iter().filter(|(.., conditions)| hold(conditions, seen));
        lines.map(|(add, times, _)| add * times.as_deref().map_or(1, seen)).sum()
    }

    #[track_caller]
    fn assert_scores(&self, turns: usize, play: impl Fn(&mut Rng) -> i64) {
        let mut random = Rng::with_seed(1);
        let scores = (0..turns).map(|_| play(&mut random) as f64).collect_vec();
        let mean = scores.iter().sum::<f64>() / turns as f64;
        let squares: f64 = scores.iter().map(|score| (score - mean).powi(2)).sum();
        let error = squares.sqrt() / turns as f64;
        assert!((mean - self.mean).abs() < 4.0 * error, "{mean} ± {error}, not {}", self.mean);
    }
}

fn throw(random: &mut Rng, dice: usize) -> Vec<i64> {
    (0..dice).map(|_| random.i64(1..=6)).sorted().collect()
}

fn count(dice: &[i64], face: i64) -> i64 {
    dice.iter().filter(|die| **die == face).count() as i64
}

fn quoted(name: &str) -> &str {
    between(name, "“", "”")
}

#[test]
fn a_player_of_midnight_scores_what_the_sheet_says() {
    let sheet = Printed::read(&Sandbox::new(), "midnight");
    let score = |held: &[i64]| {
        if held.contains(&1) && held.contains(&4) { held.iter().sum::<i64>() - 5 } else { 0 }
    };
    let rate = |held: &[i64]| match held.len() {
        6 => sheet.end * score(held),
        _ => sheet.rate(&|name| match name {
            "turn total" => held.iter().sum(),
            "dice to throw" => 6 - held.len() as i64,
            _ => count(held, number(quoted(name))),
        }),
    };
    sheet.assert_scores(30_000, |random| {
        let mut held = Vec::new();
        while held.len() < 6 {
            let keeps = throw(random, 6 - held.len()).into_iter().powerset().skip(1);
            let ways = keeps.map(|keep| [held.clone(), keep].concat());
            held = ways.max_by_key(|way| (rate(way), way.iter().sum::<i64>(), way.len())).unwrap();
        }
        score(&held)
    });
}

#[test]
fn a_player_of_zombie_dice_scores_what_the_sheet_says() {
    const COLOURS: [&str; 3] = ["green", "yellow", "red"];
    let sheet = Printed::read(&Sandbox::new(), "zombie-dice");
    sheet.assert_scores(400_000, |random| {
        let mut bag = [vec![0; 6], vec![1; 4], vec![2; 3]].concat();
        let (mut table, mut eaten, mut total, mut shots) = (Vec::new(), Vec::new(), 0, 0);
        loop {
            while table.len() < 3 {
                table.push(bag.swap_remove(random.usize(..bag.len())));
            }
            for colour in std::mem::take(&mut table) {
                // Green has three brains, yellow two and red one, and each has two feet.
                match random.i64(0..6) + colour {
                    ..3 => (total += 1, eaten.push(colour)).0,
                    3..5 => table.push(colour),
                    _ => shots += 1,
                }
            }
            if shots > 2 {
                return 0;
            }
            if table.len() + bag.len() < 3 {
                table.append(&mut bag);
                bag.append(&mut eaten);
            }
            let colour = |name: &str| COLOURS.iter().position(|one| *one == quoted(name)).unwrap();
            let banks = sheet.banks(&|name| match name {
                "turn total" => total,
                "dice on the table" => table.len() as i64,
                "“shotgun” held" => shots,
                _ if name.ends_with("in the bag") => count(&bag, colour(name) as i64),
                _ => count(&table, colour(name) as i64),
            });
            if banks {
                return total;
            }
        }
    });
}

#[test]
fn a_player_of_shut_the_box_scores_what_the_sheet_says() {
    let sheet = Printed::read(&Sandbox::new(), "shut-the-box");
    sheet.assert_scores(30_000, |random| {
        let (mut open, mut total) = ((1..=9).rev().collect_vec(), 0);
        loop {
            let sum: i64 = throw(random, 2).iter().sum();
            let fits =
                open.iter().copied().powerset().filter(|shut| shut.iter().sum::<i64>() == sum);
            let rate = |shut: &[i64]| {
                sheet.rate(&|name| match name.strip_prefix("open ").map(number) {
                    Some(tile) => count(&open, tile) - count(shut, tile),
                    None => total + sum,
                })
            };
            // On a tie, a player passes over the higher tiles, as those are asked first.
            match fits.min_by_key(|shut| (-rate(shut), shut.clone())) {
                Some(shut) if rate(&shut) > sheet.end * total => {
                    open.retain(|tile| !shut.contains(tile))
                }
                _ => return total,
            }
            total += sum;
        }
    });
}

#[test]
fn a_player_who_picks_dice_to_throw_again_scores_what_the_sheet_says() {
    let sheet = Printed::read(&Sandbox::with_rules(LUCKY), "house.toml");
    let points = |dice: &[i64]| 100 * count(dice, 1) + 50 * count(dice, 5);
    let idle = |dice: &[i64]| dice.len() as i64 - count(dice, 1) - count(dice, 5);
    let read = |name: &str, (total, left, luck, lying): &(i64, usize, i64, Vec<i64>)| match name {
        "turn total" => *total,
        "dice to throw" => *left as i64,
        "luck" => *luck,
        "dice left lying" => lying.len() as i64,
        "points left lying" => points(lying),
        "dice left lying that do not score" => idle(lying),
        "most alike left lying" => lying.iter().map(|face| count(lying, *face)).max().unwrap_or(0),
        _ => count(lying, number(quoted(name))),
    };
    sheet.assert_scores(200_000, |random| {
        let (mut total, mut left, mut luck, mut lying) = (0, 3, 1, Vec::new());
        loop {
            let roll = throw(random, left).into_iter().chain(lying).sorted().collect_vec();
            let keeps = roll.iter().copied().powerset().skip(1).filter(|keep| idle(keep) == 0);
            // Each way has its rating, and the points that it ends on or the throw that it leads to.
            let mut ways = Vec::new();
            for keep in keeps.sorted_by_key(|keep| (-points(keep), -(keep.len() as i64))) {
                let left = if keep.len() == roll.len() { 3 } else { roll.len() - keep.len() };
                let next = (total + points(&keep), left, luck, Vec::new());
                ways.push(if sheet.banks(&|name| read(name, &next)) {
                    (sheet.end * next.0, Err(next.0))
                } else {
                    (sheet.rate(&|name| read(name, &next)), Ok(next))
                });
            }
            if ways.is_empty() {
                ways.push((0, Err(0)));
            }
            let picks =
                (0..roll.len()).powerset().filter(|pick| luck > 0 && matches!(pick.len(), 1 | 2));
            for pick in picks.sorted_by_key(|pick| pick.iter().map(|die| roll[*die]).collect_vec())
            {
                let rest = (0..roll.len()).filter(|die| !pick.contains(die)).map(|die| roll[die]);
                let next = (total, pick.len(), 0, rest.collect());
                ways.push((sheet.rate(&|name| read(name, &next)), Ok(next)));
            }
            match ways.into_iter().min_by_key(|(rating, _)| -rating).unwrap().1 {
                Ok(next) => (total, left, luck, lying) = next,
                Err(points) => return points,
            }
        }
    });
}

#[test]
fn counters_and_triggers_are_said_in_words_and_names_are_escaped() {
    let sandbox = Sandbox::with_rules(LUCKY.replace("fortune", "<i>fortune"));
    sandbox.stdout("turn house.toml --out turn");
    let said = [
        "Luck starts each turn at 1",
        "&lt;i&gt;fortune",
        "if luck is more than 0: luck goes down by 1; the player throws up to 2 dice again.",
    ];
    assert_mentions(&sandbox.read("turn/cheat-sheet.html"), &said);
}

#[test]
fn no_sheet_of_random_rules_beats_the_best_turn() {
    let sandbox = Sandbox::new();
    for text in (0..24).map(|seed| Toy::new(seed).toml()) {
        sandbox.write("house.toml", &text);
        let turn = sandbox.json("turn house.toml --out turn --force");
        let best = turn["expected_points"].as_f64().unwrap();
        let mean = turn["cheat_sheet"]["expected_points"].as_f64().unwrap_or(best);
        assert!((best - 0.2 * best.abs()..best + 1e-8).contains(&mean), "{mean}, {best}\n{text}");
    }
}
