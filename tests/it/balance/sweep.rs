//! The variants of a sweep.

use hotdice::{Analysis, Cell, Context, Engine, Figure, SweepOptions, SweepResult, Target, Vary};
use itertools::Itertools;

use super::{SMALL, assert_close, assert_figures, figures};
use crate::support::{assert_mentions, file, full_game, rules};

fn varying(grid: &str) -> SweepOptions {
    SweepOptions::default()
        .vary(grid.split(' ').map(|it| it.parse::<Vary>().unwrap()).collect_vec())
}

fn sweep(rules: &str, options: SweepOptions) -> SweepResult {
    hotdice::sweep(&file(rules), &options, &Context::default()).unwrap()
}

#[test]
fn a_variant_has_the_figures_of_its_rules() {
    let sweep =
        sweep(SMALL, varying("run=100,400 dice=3,4 turn.min_bank=0,300 game.goal=500").game(true));
    assert_eq!(sweep.variants().count(), 8);
    for variant in sweep.variants() {
        let settings = sweep.rows.columns().iter().zip(&variant.values);
        let rules =
            rules(SMALL, &settings.map(|(name, value)| format!("{name}={value}")).join(" "));
        assert_figures([variant.mean, variant.bust, variant.turn_points], figures(&rules));
        let analysis = Analysis::new(&rules).unwrap();
        let wrong = analysis.compare(Engine::Greedy).unwrap().differences().count();
        assert_eq!(variant.greedy_differing, Some(wrong));
        assert_close(variant.first_player_wins, full_game(&rules).first_player_wins);
    }
    assert!(sweep.variants().any(|it| it.greedy_differing != Some(0)));
}

#[test]
fn an_invalid_variant_has_an_error_and_no_figures() {
    let variants = sweep(SMALL, varying("dice=0,3,61")).variants().collect_vec();
    assert_mentions(variants[0].error.as_ref().unwrap(), &["at least 1"]);
    assert_mentions(variants[2].error.as_ref().unwrap(), &["too many dice"]);
    assert_eq!(variants.iter().map(|it| it.mean.is_none()).collect_vec(), [true, false, true]);
    assert_eq!(variants[1].error, None);
}

#[test]
fn lists_ranges_and_words_make_a_grid() {
    let variants = sweep(SMALL, varying("run=900,100..350:100 turn.hot_dice=false,forced"))
        .variants()
        .collect_vec();
    let column = |place: usize| variants.iter().map(|it| &it.values[place]).join(" ");
    assert_eq!(column(0), "900 900 100 100 200 200 300 300");
    assert!(column(1).starts_with("false forced false"));
    assert_ne!(variants[0].turn_points, variants[1].turn_points);
}

#[test]
fn a_target_lists_the_five_nearest() {
    // Runs are 24 of the 216 throws, so 90 more points for one add 10 to the mean.
    let target = Target::new(Figure::Mean, figures(&rules(SMALL, "run=580"))[0] + 1.0);
    let sweep = sweep(SMALL, varying("run=220..1030:90").target(target));
    assert_eq!(sweep.nearest.iter().map(|it| &it.values[0]).join(" "), "580 670 490 760 400");
    let Some(Cell::Decimal(off_target)) = sweep.rows.rows().nth(1).unwrap().pop() else { panic!() };
    assert_close(off_target, 9.0);
}

#[test]
fn a_full_sweep_finds_the_goal_that_gives_a_game_its_length() {
    let options =
        varying("game.goal=10..40:10").full(true).target(Target::new(Figure::ExpectedTurns, 6.0));
    let nearest = &sweep("pig", options).nearest[0];
    let length =
        |goal| full_game(&rules("pig", &format!("game.goal={goal}"))).expected_turns.unwrap();
    let goal =
        [10, 20, 30, 40].into_iter().min_by_key(|goal| (1e6 * (length(*goal) - 6.0).abs()) as u64);
    assert_eq!(nearest.values, [goal.unwrap().to_string()]);
    assert_close(nearest.expected_turns, length(goal.unwrap()));
}

#[test]
fn variants_come_back_from_disk_as_they_are_in_memory() {
    // More than a batch, with errors among them.
    let options = varying("run=-100..2900:10 turn.hot_dice=true,forced dice=3");
    let on_disk =
        hotdice::sweep_on_disk(&file(SMALL), &options, None, &Context::default()).unwrap();
    assert_eq!(on_disk.variants().collect_vec(), sweep(SMALL, options).variants().collect_vec());
    assert_eq!(on_disk.variants().count(), 602);
    assert!(on_disk.variants().any(|it| it.error.is_some()));
}

/// A score of 0 changes which dice score, and the grid has more shapes than can be shared.
#[test]
fn variants_that_share_tables_have_the_very_digits_of_their_rules() {
    let grid = "dice=1..5:1 sides=5..9:1 run=0,50,400 triple=0,100 turn.keep=any,all";
    let sweep = sweep(SMALL, varying(grid));
    assert_eq!(sweep.variants().count(), 300);
    for variant in sweep.variants() {
        let settings = sweep.rows.columns().iter().zip(&variant.values);
        let settings = settings.map(|(name, value)| format!("{name}={value}")).join(" ");
        let found = [variant.mean, variant.bust, variant.turn_points];
        assert_eq!(found, figures(&rules(SMALL, &settings)).map(Some), "{settings}");
    }
}
