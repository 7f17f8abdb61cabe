//! Figures of games with triggers that are known from elsewhere.

use hotdice::{Game, Rules, Turn, TurnOptions};

use crate::support::{Sandbox, ask, rules};

#[track_caller]
fn assert_near(found: f64, known: f64, within: f64) {
    assert!((found - known).abs() <= within, "{found}, not {known}");
}

fn mean(name: &str) -> f64 {
    Turn::solve(&rules(name, "")).unwrap().expected_points()
}

fn chance(name: &str, target: i64) -> f64 {
    ask(hotdice::turn, &rules(name, ""), TurnOptions::default().target(target))
        .target
        .unwrap()
        .target_chance
}

fn with_text(name: &str, more: &str) -> Rules {
    Rules::from_toml(&format!("{}\n{more}", rules(name, "").as_ref().text())).unwrap()
}

#[test]
fn the_best_turns() {
    assert_near(mean("pickomino"), 1.644_729_674_0, 1e-10);
    assert_near(chance("pickomino", 1), 0.893_026_737_2, 1e-10);
    assert_near(mean("great-rolled-ones"), 8.918_054_196_5, 1e-10);
    // Every cargo is 2 or more, so this is the chance to qualify.
    assert_near(chance("ship-captain-crew", 1), 0.539_975_108_0, 1e-10);
    // With two dice throughout, the box is shut in 7.1432% of games, and 11.1575 points stay open.
    assert_near(chance("shut-the-box", 45), 466_473_281.0 / 6_530_347_008.0, 1e-14);
    assert_near(45.0 - mean("shut-the-box"), 11.157_508, 1e-6);
    // A player who wants only to qualify does so in 95.7% of turns.
    assert_near(chance("midnight", 1), 0.957, 5e-4);
}

#[test]
#[ignore = "too slow for a debug build"]
fn the_best_turns_of_thirteen_dice() {
    assert_near(mean("martian-dice"), 3.110_381_746_8, 1e-10);
    assert_near(mean("zombie-dice"), 2.259_115_392_4, 1e-10);
}

/// Neller and others published both chances.
#[test]
fn great_rolled_ones_for_two() {
    let wins =
        |more| Game::solve(&with_text("great-rolled-ones", more)).unwrap().first_player_wins();
    assert_near(wins(""), 0.449_553_413_1, 1e-10);
    assert_near(wins("start = [3, 0]"), 0.495_505, 1e-6);
}

#[test]
#[ignore = "too slow for a debug build"]
fn pig_in_which_a_player_is_sent_home() {
    let bump = "[[trigger]]\nname = 'home'\non = 'end'\nwhere = 'their_score == score and not busted'\nset = 'their_score = 0'";
    assert_near(
        Game::solve(&with_text("pig", bump)).unwrap().first_player_wins(),
        0.521_942_306_3,
        1e-9,
    );
}

#[test]
fn each_badge_and_the_one_to_wear() {
    let known = [
        ("transmutation", 0.885_016_428_2),
        ("warlord", 0.821_897_816_1),
        ("doppelganger", 0.793_264_544_0),
        ("might", 0.721_151_422_7),
        ("resurrection", 0.695_906_010_5),
    ];
    let owned: String = known.iter().map(|(badge, _)| format!(" --set {badge}=1")).collect();
    let hands = Sandbox::new().json(&format!("loadout kcd-badges --set game.goal=1000{owned}"));
    let bare = Game::solve(&rules("kcd", "game.goal=1000")).unwrap().first_player_wins();
    assert_near(hands[0]["value"].as_f64().unwrap(), bare, 1e-8);
    for (place, (badge, wins)) in known.into_iter().enumerate() {
        let found = &hands[0]["badges"][place];
        assert_eq!(found["badge"], badge);
        assert_near(found["wins"].as_f64().unwrap(), wins, 2e-10);
        assert_near(found["gain"].as_f64().unwrap(), wins - bare, 1e-8);
    }
}

/// Of 13 dice, 6 show a brain in three cases of six, 4 in two, and 3 in one.
#[test]
fn the_tables_of_a_bag_are_those_of_its_first_draw() {
    let table = Sandbox::new().json("table zombie-dice");
    assert_eq!(table.as_array().unwrap().len(), 3);
    assert_eq!((&table[0]["mean_num"], &table[0]["mean_den"]), (&"29".into(), &"78".into()));
    // Both of two dice do so in (29² - 6 × 3² - 4 × 2² - 3) of 13 × 12 × 6² cases.
    assert_near(table[1]["all_score"].as_f64().unwrap(), 768.0 / 5_616.0, 1e-15);
}
