//! Ranks a few hands by their chance to win.

use super::RankedHand;
use crate::base::{Context, Result};
use crate::play::solve::Game;
use crate::rules::Rules;

/// Each hand moves first against `fair`. If any game fails, the hands are left as they were.
pub(super) fn rank(
    hands: &mut [(RankedHand, Rules)],
    fair: &Rules,
    context: &Context,
) -> Result<()> {
    context.begin("Playing each leading hand against fair dice", hands.len() as u64);
    let chance = |(_, rules): &(_, Rules)| {
        let game = Game::between(&[rules, fair], &context.quiet());
        game.map(|game| game.first_player_wins().clamp(0.0, 1.0)).inspect(|_| context.advance(1))
    };
    let chances: Vec<_> = hands.iter().map(chance).collect::<Result<_>>()?;
    hands.iter_mut().zip(chances).for_each(|((hand, _), chance)| hand.value = chance);
    hands.sort_by(|a, b| b.0.value.total_cmp(&a.0.value));
    Ok(())
}
