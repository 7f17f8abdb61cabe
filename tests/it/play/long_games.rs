//! Games of one throw a turn that last thousands of rounds or more.

use itertools::{Itertools, iproduct};

use crate::support::{full_game, rules};

/// A die whose faces move the score by these points.
fn walk(points: [i64; 6]) -> String {
    let combo = |(face, score)| {
        format!("[[combo]]\nname = 'face {face}'\ndice = '{face}'\nscore = {score}\n")
    };
    "dice = 1\npick = 'one'\n[game]\ngoal = 8\n".to_string()
        + &(1..).zip(points).map(combo).join("")
}

/// The first player's chance and the game's length, from the chance of each pair of scores round by
/// round. `replies` says for each seat whether the other gets a last throw.
fn follow(points: [i64; 6], goal: i64, replies: [bool; 2]) -> (f64, f64) {
    let size = goal as usize;
    let (mut chances, mut wins, mut turns) = (vec![vec![0.0; size]; size], [0.0; 2], 0.0);
    chances[0][0] = 1.0;
    for seat in [0, 1].into_iter().cycle() {
        let left: f64 = chances.iter().flatten().sum();
        if left < 1e-13 {
            break;
        }
        turns += left;
        let mut next = vec![vec![0.0; size]; size];
        for (mine, theirs, gain) in iproduct!(0..size, 0..size, points) {
            let (score, chance) = ((mine as i64 + gain).max(0), chances[mine][theirs] / 6.0);
            if score < goal {
                next[theirs][score as usize] += chance;
                continue;
            }
            let beating =
                points.iter().filter(|gain| replies[seat] && theirs as i64 + **gain > score);
            let caught = beating.count() as f64 / 6.0;
            wins[seat] += chance * (1.0 - caught);
            wins[1 - seat] += chance * caught;
            turns += chance * f64::from(replies[seat]);
        }
        chances = next;
    }
    (wins[0], turns)
}

#[test]
fn long_games_equal_one_that_is_followed_round_by_round() {
    let ends = [("false", [false, false]), ("true", [true, true]), ("equal", [true, false])];
    let dice = [([-2, -2, -2, -1, 1, 3], 14), ([-1, -1, -1, 1, 1, 1], 11)];
    for ((points, goal), (last, replies)) in iproduct!(dice, ends) {
        let settings = format!("game.goal={goal} game.final_round={last}");
        let (game, (wins, turns)) =
            (full_game(&rules(&walk(points), &settings)), follow(points, goal, replies));
        assert!((game.first_player_wins - wins).abs() < 1e-11, "{settings}: {game:?}, {wins}");
        assert!((game.expected_turns.unwrap() / turns - 1.0).abs() < 1e-10, "{settings}: {game:?}");
    }
}

/// One player climbs from k to k + 1 in `2 (4^(k+1) − 1)` turns on average. So rare a wait is all but
/// exponential, and the first of two such ends after half of it, which is as many turns of both.
#[test]
fn a_game_of_a_million_million_turns_keeps_its_digits() {
    let game = full_game(&rules(&walk([-1, -1, -1, -1, 0, 1]), "game.goal=20"));
    let alone: f64 = (1..=20).map(|score| 2.0 * (4.0_f64.powi(score) - 1.0)).sum();
    assert!((game.expected_turns.unwrap() / alone - 1.0).abs() < 1e-10, "{game:?}, {alone}");
    assert!((game.first_player_wins - 0.5).abs() < 1e-12, "{game:?}");
}
