//! Games between two hands.

use itertools::{Itertools, iproduct};

use super::{SMALL, assert_close, number};
use crate::support::{Sandbox, assert_mentions};

#[test]
fn equal_hands_play_the_plain_game() {
    let sandbox = Sandbox::with_rules(SMALL);
    let hand = "[[die]]\nweights = [3, 1, 1, 1, 2, 1]\ncount = 2\n";
    sandbox.write("hand.toml", hand);
    sandbox.write("loaded.toml", format!("{SMALL}{hand}"));
    for ending in ["false", "true"] {
        let game =
            |line| sandbox.json(&format!("game {line} --set game.final_round={ending} --no-cache"));
        for (plain, two_handed) in [
            ("house.toml", "loaded.toml --hand fair --versus fair"),
            ("loaded.toml", "house.toml --hand hand.toml --versus hand.toml"),
        ] {
            let (wins, game) = (number(&game(plain)["first_player_wins"]), game(two_handed));
            assert_close(&game["first_player_wins"], wins);
            assert_close(&game["versus_wins_moving_first"], wins);
        }
    }
}

const GOAL: usize = 12;

/// Each side's chance at Pig when it moves first, by value iteration.
fn pig(weights: [[f64; 6]; 2]) -> [f64; 2] {
    // By side to move, its score, the other's score and the turn's total.
    let mut wins = [[[[0.0_f64; GOAL]; GOAL]; GOAL]; 2];
    for _ in 0..200 {
        for (side, ours, theirs) in iproduct!(0..2, 0..GOAL, 0..GOAL) {
            for total in (0..GOAL - ours).rev() {
                let pass = |banked: usize| 1.0 - wins[1 - side][theirs][ours + banked][0];
                let after = |face: usize| match face {
                    1 => pass(0),
                    _ if ours + total + face >= GOAL => 1.0,
                    _ => wins[side][ours][theirs][total + face],
                };
                let throw = (1..=6).map(|face| weights[side][face - 1] * after(face)).sum::<f64>()
                    / weights[side].iter().sum::<f64>();
                wins[side][ours][theirs][total] =
                    if total > 0 { throw.max(pass(total)) } else { throw };
            }
        }
    }
    wins.map(|side| side[0][0][0])
}

#[test]
fn unlike_hands_agree_with_value_iteration() {
    let weights = [[3.0, 1.0, 1.0, 0.0, 1.0, 4.0], [1.0, 5.0, 2.0, 1.0, 1.0, 0.0]];
    let sandbox = Sandbox::new();
    for (name, die) in ["a.csv", "b.csv"].into_iter().zip(weights) {
        sandbox.write(name, format!("Loaded,{}\n", die.iter().join(",")));
    }
    let game = sandbox
        .json(&format!("game pig --set game.goal={GOAL} --hand a.csv --versus b.csv --no-cache"));
    let [first, second] = pig(weights);
    assert_close(&game["first_player_wins"], first);
    assert_close(&game["second_player_wins"], 1.0 - first);
    assert_close(&game["versus_wins_moving_first"], second);
}

#[test]
fn a_hand_of_too_many_dice_is_refused() {
    let sandbox = Sandbox::with_rules(SMALL);
    sandbox.write("hand.toml", "[[die]]\ncount = 4\n");
    let refusal = sandbox.refusal("game house.toml --versus hand.toml --no-cache");
    assert_mentions(&refusal, &["lists 4 dice", "a hand has 3"]);
}
