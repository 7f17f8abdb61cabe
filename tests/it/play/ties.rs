//! The solvers, advice and simulated players break ties alike.

use hotdice::Strategy::{MaxPoints, Optimal};
use hotdice::{Action, AdviseOptions, Context};

use super::simulation::{assert_wins, simulate};
use crate::support::{full_game, rules};

/// A run pays what its 1 pays alone. Only the run ends the turn, which tells in a last turn.
const TIED: &str = r#"
dice = 3
sides = 3
combo = [{ name = "one", dice = "1", score = 100 }, { name = "run", dice = "1 2 3", score = 100 }]
die = [{ weights = [1, 1, 2], count = 2 }]
turn = { hot_dice = false }
game = { goal = 100, final_round = true }
"#;

#[test]
fn simulation_agrees_with_the_solver_where_keeps_tie() {
    let rules = rules(TIED, "");
    let game = full_game(&rules);
    // Enough games to tell apart two figures that are 0.005 apart.
    let play = |players: [_; 2]| simulate(&rules, &players, 1_000_000, 1).players;
    assert_wins(&play([Optimal, MaxPoints])[0], game.moving_first.unwrap(), "first");
    assert_wins(&play([MaxPoints, Optimal])[1], game.moving_second.unwrap(), "second");
}

#[test]
fn of_equal_keeps_advice_takes_most_points_and_then_most_dice_and_banks() {
    let best = |rules, dice, options| {
        let advice = hotdice::advise(&rules, dice, &options, &Context::default()).unwrap().options;
        assert_eq!(advice[1].gives_up, 0.0, "no tie in {advice:?}");
        (advice[0].keep.to_string(), advice[0].action)
    };
    let options = AdviseOptions::default().total(1000).places([1, 2, 3]);
    assert_eq!(best(rules(TIED, ""), "1 2 3", options), ("1 2 3".into(), Action::Bank));
    // Any keep wins the game.
    let options = AdviseOptions::default().scores([950, 0]);
    assert_eq!(
        best(rules("farkle-simple", "game.goal=1000"), "1 5 3", options),
        ("1 5".into(), Action::Bank)
    );
}

#[test]
fn an_option_that_differs_from_the_best_only_by_rounding_gives_up_nothing() {
    // Either pair is as good a start for five alike, but their sums round differently.
    let (rules, options) = (rules("yahtzee", ""), AdviseOptions::default().target(50));
    let advice = hotdice::advise(&rules, "2 2 5 5 6", &options, &Context::default()).unwrap();
    let best = advice.options.iter().filter(|it| it.gives_up == 0.0);
    assert_eq!(Vec::from_iter(best.map(|it| it.keep.to_string())), ["5 5", "2 2"]);
}
