//! The state machine, solved as a plain graph, against each kernel.
//!
//! The general solver takes every step through a state, and the kernels read numbered tables. Advice
//! gives the value of every option by either, so it is what is compared.

use std::ops::Range;

use hotdice::{AdviseOptions, AdviseResult, Context, ErrorKind, Game, Limits, Rules, Turn};
use itertools::Itertools;

use super::toy::{Random, Toy};
use crate::rerolls::toy as rerolls;
use crate::support::{assert_mentions, card, rules};

/// Why some random races are refused, by the kernels or before either solver is asked.
const ENDLESS: [&str; 2] = ["cannot end", "may never end"];

fn advise(rules: &Rules, dice: &str, options: &AdviseOptions, in_general: bool) -> AdviseResult {
    // With an offer for each total of a last turn, a small game can be a large graph.
    let context = Context::default().general_solver(in_general).limits(Limits::NONE);
    hotdice::advise(rules, dice, options, &context)
        .unwrap_or_else(|error| panic!("{error}\n{dice} {options:?}\n{}", rules.as_ref().text()))
}

/// Gives the value on which both agree.
#[track_caller]
fn assert_agree(rules: &Rules, dice: &str, options: &AdviseOptions) -> f64 {
    let [kernel, general] =
        [false, true].map(|in_general| advise(rules, dice, options, in_general));
    let listed = |advice: &AdviseResult| {
        let named = advice.options.iter().map(|option| {
            (
                format!(
                    "{} {:?} {:?} {:?}",
                    option.keep, option.action, option.of_box, option.hand
                ),
                option.value,
            )
        });
        named.chain([("best".into(), advice.value)]).sorted_by(|a, b| a.0.cmp(&b.0)).collect_vec()
    };
    for (kernel, general) in listed(&kernel).into_iter().zip_eq(listed(&general)) {
        assert!(
            kernel.0 == general.0 && (kernel.1 - general.1).abs() <= 2e-8 * kernel.1.abs().max(1.0),
            "{kernel:?}, but {general:?} in general\n{dice} {options:?}\n{}",
            rules.as_ref().text()
        );
    }
    general.value
}

/// Compares the start of a turn with a figure that is known otherwise, and then one first throw.
#[track_caller]
fn assert_conforms(
    rules: &Rules,
    options: &AdviseOptions,
    start: Option<f64>,
    random: &mut Random,
) {
    let found = assert_agree(rules, "", &options.clone().left(rules.dice()));
    let known = start.unwrap_or(found);
    assert!(
        (found - known).abs() <= 2e-8 * known.abs().max(1.0),
        "{found}, not {known}\n{}",
        rules.as_ref().text()
    );

    let (faces, options) =
        (rules.faces(), options.clone().places(Vec::from_iter(1..=rules.dice())));
    let mut throw = || {
        (0..rules.dice())
            .map(|_| &faces[random.within(0, faces.len() as i64 - 1) as usize])
            .join(" ")
    };
    let can_show = |roll: &String| {
        let refusal = hotdice::advise(rules, roll, &options, &Context::default()).err();
        !refusal.is_some_and(|error| error.to_string().contains("cannot show"))
    };
    let roll = std::iter::repeat_with(&mut throw).find(can_show).unwrap();
    assert_agree(rules, &roll, &options);
}

fn check_turn(rules: &Rules, random: &mut Random) {
    let mean = Turn::solve(rules).unwrap().expected_points();
    assert_conforms(rules, &AdviseOptions::default(), Some(mean), random);
}

fn check_target(rules: &Rules, random: &mut Random) {
    // Some turns lose points, but pressing one's luck takes no target below 1.
    let mean = Turn::solve(rules).unwrap().expected_points().ceil() as i64;
    let target = if rules.as_ref().text().contains("[turn]") { mean.max(1) } else { mean };
    let odds =
        hotdice::turn(rules, &hotdice::TurnOptions::default().target(target), &Context::default());
    let chance = odds.unwrap().target.unwrap().target_chance;
    let options = AdviseOptions::default().target(target);
    if chance == 0.0 {
        let start = options.left(rules.dice());
        let refusal = hotdice::advise(rules, "", &start, &Context::default()).unwrap_err();
        return assert_mentions(&refusal.to_string(), &["no turn can score"]);
    }
    assert_conforms(rules, &options, Some(chance), random);
}

/// Says whether the race has an end, and so was compared.
fn check_race(rules: &Rules, start: [i64; 2], random: &mut Random) -> bool {
    match Game::solve(rules) {
        Ok(game) => {
            let options = AdviseOptions::default().scores(start);
            assert_conforms(rules, &options, Some(game.first_player_wins()), random);
            true
        }
        Err(error) => {
            let is_endless = ENDLESS.iter().any(|cause| error.to_string().contains(cause));
            assert!(error.kind() == ErrorKind::Rules && is_endless, "{error}");
            false
        }
    }
}

fn check_toys(seeds: Range<u64>) {
    let mut races = 0;
    for seed in seeds.clone() {
        let random = &mut Random(seed);
        for toy in [Toy::new(seed), Toy::with_house_rules(seed), Toy::race_with_house_rules(seed)] {
            check_turn(&toy.rules(), random);
            check_target(&toy.rules(), random);
            races += usize::from(check_race(&toy.rules(), toy.start, random));
        }

        let toy = rerolls::Toy::new(seed);
        let ending = ["", "exact = true", "final_round = true", "final_round = 'equal'"];
        let race =
            toy.toml(&format!("[game]\ngoal = 11\nfloor = -2\n{}", ending[seed as usize / 3 % 4]));
        let (race, on_a_card) = (rerolls::read(&race), rerolls::read(&toy.card_toml()));
        check_turn(&race, random);
        check_target(&race, random);
        races += usize::from(check_race(&race, [0, 0], random));
        let mean = card(&on_a_card, false).expected_points;
        assert_conforms(&on_a_card, &AdviseOptions::default(), Some(mean), random);
        assert_conforms(&on_a_card, &AdviseOptions::default().target(4), None, random);
    }
    assert!(races >= 3 * seeds.count(), "only {races} races have an end");
}

#[test]
fn a_throw_is_worth_what_the_hold_before_it_was() {
    let (threes, options) = (rules("threes", ""), AdviseOptions::default());
    let holds = advise(&threes, "0 1 4 5 6", &options, false).options;
    let hold = holds.iter().find(|hold| hold.keep.to_string() == "0 1").unwrap();
    let before_the_throw = options.left(3).held("0 1").rerolls(1_usize);
    assert!((assert_agree(&threes, "", &before_the_throw) - hold.value).abs() < 1e-12);

    let sure = AdviseOptions::default().left(5).target(0);
    assert_eq!(advise(&rules("yacht", ""), "", &sure, false).value, 1.0);
}

#[test]
fn random_rules_conform() {
    check_toys(0..6);
}

#[test]
#[ignore = "too slow for a debug build"]
fn many_more_random_rules_conform() {
    check_toys(6..48);
}

/// Each plays as it is for a target. For the rest it is cut down to what a plain graph can hold: a
/// card to its last three boxes, and a turn that rises to three dice and a low goal.
#[test]
#[ignore = "too slow for a debug build"]
fn every_preset_conforms() {
    for (seed, name) in (0..).zip(Rules::presets()) {
        let (whole, random) = (rules(name, ""), &mut Random(seed));
        let text = whole
            .as_ref()
            .text()
            .lines()
            .map(|line| line.split('#').next().unwrap().trim())
            .collect_vec();
        // These have no kernel. The reference solver in `triggers` checks the general one on such rules.
        if text.contains(&"[[trigger]]") || text.contains(&"draw = 3") {
            continue;
        }
        if text.contains(&"[card]") {
            let boxes = whole.pieces().boxes;
            let can_be_crossed_out = boxes.iter().filter(|name| *name != "chance");
            let filled = can_be_crossed_out.take(boxes.len() - 3).map(|name| (name.clone(), 0));
            let options = AdviseOptions::default().card(filled.collect_vec());
            assert_conforms(&whole, &options, None, random);
            assert_conforms(&whole, &options.target(20), None, random);
            continue;
        }
        check_target(&whole, random);
        let small = if text.contains(&"[turn]") {
            whole.with("dice", whole.dice().min(3)).unwrap()
        } else {
            whole.clone()
        };
        check_turn(&small, random);
        if text.contains(&"[game]") {
            let goal = 2 * Turn::solve(&small).unwrap().expected_points().abs().ceil() as i64;
            let small = small.with("game.goal", goal).unwrap().with("game.floor", 0).unwrap();
            assert!(check_race(&small, [0, 0], random), "{name}");
        }
    }
}
