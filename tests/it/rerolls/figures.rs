//! Figures that other programs computed, and some that can be worked out on paper.

use hotdice::{Action, AdviseOptions, Context, RuleFile, Rules};

use super::{SMALL, assert_near};
use crate::support::{Sandbox, card, on_threads, rules, turn};

fn mean(preset: &str, settings: &str) -> String {
    format!("{:.10}", card(&rules(preset, settings), false).expected_points)
}

#[test]
fn turns_have_their_figures() {
    let threes = turn(&rules("threes", "")).expected_points;
    assert!((threes + 504_205_555.0 / 80_621_568.0).abs() < 1e-13, "{threes}");
    let five_alike = &turn(&rules("yahtzee", "")).combinations[11];
    assert!((five_alike.alone - 347_897.0 / 7_558_272.0).abs() < 1e-15, "{five_alike:?}");
}

#[test]
fn generala_has_its_figure() {
    assert_eq!(mean("generala", ""), "151.8989551830");
}

#[test]
#[ignore = "too slow for a debug build"]
fn yahtzee_and_yatzy_have_their_figures() {
    assert_eq!(mean("yatzy", ""), "248.4399893779");
    assert_eq!(mean("yahtzee", "card.repeat.joker=false card.repeat.points=0"), "245.8707745141");
    let forced = card(&rules("yahtzee", ""), true);
    let figures = format!("{:.10} {:.4}", forced.expected_points, forced.std_dev.unwrap());
    assert_eq!(figures, "254.5877287345 59.6079");

    let rules = rules("yahtzee", "card.repeat.joker=free");
    let free = card(&rules, true);
    let (std_dev, bonus) = (free.std_dev.unwrap(), free.bonuses.unwrap()[0].chance);
    let figures = format!("{:.10} {std_dev:.4} {bonus:.4}", free.expected_points);
    assert_eq!((figures.as_str(), free.median), ("254.5896094820 59.6117 0.6812", Some(248)));
    assert_eq!(free.habits.unwrap()[0].cost.round(), 37.0);

    let advice =
        hotdice::advise(&rules, "1 1 6 6 6", &AdviseOptions::default(), &Context::default());
    let options = advice.unwrap().options;
    assert_eq!(format!("{} {:.2}", options[0].keep, options[0].value), "6 6 6 265.12");
    let stop = options.iter().find(|it| it.action == Action::Score).unwrap();
    assert_eq!(format!("{} {:.2}", stop.of_box.as_ref().unwrap(), stop.value), "full house 253.91");
}

#[test]
fn one_die_is_thrown_again_below_the_mean() {
    let die = "dice = 1\ncombo = [{ name = 'pips', dice = 'a', score = 'a' }]\n[reroll]\ntimes = 1";
    assert_near(turn(&rules(die, "")).expected_points, 4.25, die);
    assert_near(turn(&rules(die, "reroll.times=2")).expected_points, 14.0 / 3.0, die);
    // To throw again takes a die that is held.
    assert_near(turn(&rules(die, "reroll.hold=one-more")).expected_points, 3.5, die);
}

#[test]
fn a_last_roll_may_score_several_combinations() {
    // Each die is thrown until it shows a 6, whatever the others show.
    let sixes = "dice = 4\ncombo = [{ name = 'six', dice = '6', score = 1 }]\n[reroll]\ntimes = 2";
    let (found, miss) = (turn(&rules(sixes, "")), (5.0_f64 / 6.0).powi(3));
    assert_near(found.expected_points, 4.0 * (1.0 - miss), sixes);
    assert_near(found.bust, miss.powi(4), sixes);
}

#[test]
fn a_card_needs_no_rerolls() {
    let one_throw = card(&rules(&SMALL.replace("[reroll]\ntimes = 1", ""), ""), false);
    assert_eq!(
        one_throw.expected_points,
        card(&rules(SMALL, "reroll.times=0"), false).expected_points
    );
    assert!(one_throw.expected_points < card(&rules(SMALL, ""), false).expected_points);
}

#[test]
fn the_comment_of_yacht_makes_it_the_whole_game() {
    let text = RuleFile::preset("yacht").unwrap().text().to_string();
    let lines: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("#   ")).collect();
    let whole = Rules::from_toml(&format!("{text}\n{}", lines.join("\n"))).unwrap();
    // A box is filled each turn, so the card scores less than as many turns that may take any.
    let (found, best_turn) = (card(&whole, false), turn(&whole).expected_points);
    assert_eq!(found.states, 1 << 12);
    assert!((6.0 * best_turn..12.0 * best_turn).contains(&found.expected_points));
}

#[test]
fn threads_and_vector_instructions_change_no_bit() {
    let rules = rules("generala", "");
    let solve = |threads| on_threads(threads, || serde_json::to_value(card(&rules, true)).unwrap());
    assert_eq!(solve(1), solve(3));
    let sandbox = Sandbox::with_rules(SMALL);
    let line = "game house.toml --full --format json";
    let portable = sandbox.command().env("HOTDICE_PORTABLE", "1").args(line.split(' ')).output();
    assert_eq!(portable.unwrap().stdout, sandbox.stdout(line).as_bytes());
}
