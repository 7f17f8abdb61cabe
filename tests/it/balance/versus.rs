//! Games between two hands.

use hotdice::{Context, GameOptions, Inventory};
use itertools::iproduct;

use super::{SMALL, assert_close};
use crate::support::{assert_mentions, race, rules};

fn hand(text: &str) -> Inventory {
    Inventory::from_toml(text, &rules(SMALL, "")).unwrap()
}

#[test]
fn equal_hands_play_the_plain_game() {
    let dice = "[[die]]\nweights = [3, 1, 1, 1, 2, 1]\ncount = 2\n";
    let loaded = format!("{SMALL}{dice}");
    for ending in ["game.final_round=false", "game.final_round=true"] {
        for (plain, other, hand) in
            [(SMALL, &*loaded, Inventory::default()), (&loaded, SMALL, hand(dice))]
        {
            let wins = race(&rules(plain, ending), GameOptions::default()).first_player_wins;
            let both = GameOptions::default().hand(hand.clone()).versus(hand);
            let game = race(&rules(other, ending), both);
            assert_close(game.first_player_wins, wins);
            assert_close(game.versus_wins_moving_first, wins);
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
    let [a, b] = weights.map(|die| hand(&format!("[[die]]\nweights = {die:?}")));
    let pig_rules = rules("pig", &format!("game.goal={GOAL}"));
    let game = race(&pig_rules, GameOptions::default().hand(a).versus(b));
    let [first, second] = pig(weights);
    assert_close(game.first_player_wins, first);
    assert_close(game.second_player_wins, 1.0 - first);
    assert_close(game.versus_wins_moving_first, second);
}

#[test]
fn a_hand_of_too_many_dice_is_refused() {
    let options = GameOptions::default().versus(hand("[[die]]\ncount = 4\n"));
    let error = hotdice::game(&rules(SMALL, ""), &options, &Context::default()).unwrap_err();
    assert_mentions(&error.to_string(), &["lists 4 dice", "a hand has 3"]);
    assert_eq!(error.option(), Some("versus"));
}
