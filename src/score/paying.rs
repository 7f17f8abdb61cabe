//! The partitions that pay a given sum, to show what another scorer may have taken.

use std::cmp::Reverse;

use itertools::Itertools;

use super::ScoreTable;
use super::parts::fitting;
use crate::dice::{Roll, Space};
use crate::rules::{Pick, Rules};

/// Enough for every partition of an ordinary hand. Past it, those found so far stand.
const MOST_STEPS: usize = 5_000;

/// The moves of each partition that pays just `points`.
pub(crate) fn partitions_paying(
    rules: &Rules,
    space: &Space,
    scores: &ScoreTable,
    roll: &Roll,
    points: i64,
) -> Vec<Vec<usize>> {
    let moves = &rules.moves.scoring;
    let candidates = fitting(rules, roll, roll.len())
        .sorted_by_key(|id| Reverse(moves[*id].points))
        .collect_vec();
    let mut found = Vec::new();
    if rules.pick() == Pick::One {
        found.extend(
            candidates.iter().filter(|id| moves[**id].points == points).map(|id| vec![*id]),
        );
    } else {
        // The table scores each roll as a throw, and not as what is left of a larger one.
        let knows_rests = !rules.moves.depend_on_thrown();
        // The dice left, the points owed, the first candidate still allowed, and the moves so far.
        let mut open = vec![(*roll, points, 0, Vec::new())];
        for _ in 0..MOST_STEPS {
            let Some((left, owed, first, taken)) = open.pop() else { break };
            for (place, &id) in candidates.iter().enumerate().skip(first).rev() {
                let rest = (moves[id].points <= owed).then(|| left.without(&moves[id].dice));
                let Some(rest) = rest.flatten() else { continue };
                let (owed, taken) = (owed - moves[id].points, || [&taken[..], &[id]].concat());
                if owed == 0 {
                    found.push(taken());
                } else if !knows_rests || owed <= scores.optimal(space.row(&rest)) {
                    open.push((rest, owed, place, taken()));
                }
            }
        }
    }
    found
}
