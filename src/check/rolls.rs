//! The rolls that a scorer is asked.

use itertools::Itertools;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use crate::base::{Result, limits, message, option};
use crate::dice::Roll;
use crate::rules::Rules;

/// Sizes are sent in every order, smallest first, as long as the lines stay within this.
const EVERY_ORDER: u128 = 120_000;
const MOST_SHUFFLES: usize = 5;

/// Every roll that any part of the hand can show, in table order.
pub(super) fn distinct_rolls(rules: &Rules) -> Result<Vec<Roll>> {
    let space = rules.space()?;
    let rows = space.level(rules.min_dice).start..space.len();
    limits::CHECKED_ROLLS
        .check(rows.len())
        .map_err(|error| error.help(message!["use fewer ", option("dice")]))?;
    let fair = rules.hand.is_fair() && rules.wilds == 0 && rules.hand.faces.sides > 1;
    Ok(rows.map(|row| space.roll(row)).filter(|roll| fair || rules.can_show(roll)).collect())
}

/// Every ordering of each roll or, where those are too many, the sorted roll and seeded shuffles.
pub(super) fn orderings(rolls: &[Roll]) -> Vec<Roll> {
    let shuffles =
        (limits::CHECKED_ROLLS.most as usize / rolls.len().max(1)).clamp(1, MOST_SHUFFLES);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let (mut lines, mut orders_so_far) = (Vec::new(), 0_u128);
    for of_one_size in rolls.chunk_by(|a, b| a.len() == b.len()) {
        orders_so_far =
            of_one_size.iter().map(count_orders).fold(orders_so_far, u128::saturating_add);
        for &roll in of_one_size {
            if orders_so_far <= EVERY_ORDER || count_orders(&roll) <= shuffles as u128 + 1 {
                lines.extend(std::iter::successors(Some(roll), next_order));
                continue;
            }
            let shuffled = std::iter::repeat_with(|| {
                let mut order = roll;
                order.faces_mut().shuffle(&mut random);
                order
            });
            lines.extend([roll].into_iter().chain(shuffled).unique().take(shuffles + 1));
        }
    }
    lines
}

/// How many orders a sorted roll has, saturating.
pub(super) fn count_orders(roll: &Roll) -> u128 {
    let repeats = roll.groups().flat_map(|(_, count)| 1..=count as u128);
    let grow = |orders: u128, (placed, alike)| Some(orders.checked_mul(placed)? / alike);
    (1..).zip(repeats).try_fold(1, grow).unwrap_or(u128::MAX)
}

/// The next permutation. That of itertools would repeat those of equal faces.
fn next_order(roll: &Roll) -> Option<Roll> {
    let mut next = *roll;
    let faces = next.faces_mut();
    let pivot = faces.windows(2).rposition(|pair| pair[0] < pair[1])?;
    faces.swap(pivot, faces.iter().rposition(|face| *face > faces[pivot])?);
    faces[pivot + 1..].reverse();
    Some(next)
}
