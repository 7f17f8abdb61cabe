//! A way to play a turn that fits on one page, and exactly what it scores.

mod held;
mod press;
mod rated;
mod reroll;

use serde::Serialize;

pub(crate) use held::HeldSheet;
pub(crate) use press::PressSheet;
pub(crate) use rated::RatedSheet;
#[cfg(feature = "report")]
pub(crate) use rated::{SheetCondition, SheetRating};
pub(crate) use reroll::RerollSheet;

use super::best::{Turn, TurnKind};
use crate::base::{Context, Result};
use crate::play::solve::SolvedCard;
use crate::rules::Rules;

/// A few rules for a player at the table. Its JSON has the numbers in those rules too.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CheatSheet {
    /// What playing by it scores a turn in the long run, net of penalties.
    pub expected_points: f64,
    /// What that loses beside the best turn.
    pub cost: f64,
    /// The share of those turns that bust.
    pub bust: f64,
    #[serde(flatten)]
    pub(crate) play: SheetPlay,
    /// Those of each box, on a card that is small enough to solve.
    #[serde(skip)]
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub(crate) boxes: Vec<BoxRatings>,
}

/// The points that a box can get, each with what writing them into an empty card adds to the mean
/// final score.
pub(crate) type BoxRatings = Vec<(i64, f64)>;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub(crate) enum SheetPlay {
    Pressed(PressSheet),
    ByHeld(HeldSheet),
    Rerolled(RerollSheet),
    Rated(RatedSheet),
}

impl Turn {
    /// There is none for a turn in which no choice matters.
    pub(crate) fn cheat_sheet(
        &self,
        rules: &Rules,
        context: &Context,
    ) -> Result<Option<CheatSheet>> {
        let (play, (expected_points, bust)) = match &self.0 {
            TurnKind::OneThrow { .. } => {
                context.note("a turn of one throw has no choices, and so no cheat sheet");
                return Ok(None);
            }
            TurnKind::General(turn) => {
                let Some((sheet, mean)) = RatedSheet::search(turn, context)? else {
                    context.note("this turn has no choices, and so no cheat sheet");
                    return Ok(None);
                };
                (SheetPlay::Rated(sheet), mean)
            }
            TurnKind::Pressed(banking) if !banking.can_bank() => return Ok(None),
            TurnKind::Pressed(banking)
                if let Some((sheet, mean)) = HeldSheet::search(rules, banking, context)? =>
            {
                (SheetPlay::ByHeld(sheet), mean)
            }
            TurnKind::Pressed(banking) => {
                let (sheet, mean) = PressSheet::search(banking, context)?;
                (SheetPlay::Pressed(sheet), mean)
            }
            TurnKind::Rerolled { turn, .. } => {
                let (sheet, mean) = RerollSheet::search(rules, turn, context)?;
                (SheetPlay::Rerolled(sheet), mean)
            }
        };
        let limits = context.limits.for_a_side_figure();
        let card = rules.card.as_ref().filter(|_| !matches!(play, SheetPlay::Rated(_)));
        let card = card.map(|_| SolvedCard::new(rules, &context.clone().limits(limits)));
        let boxes = card.and_then(Result::ok).map(|card| card.ratings()).unwrap_or_default();
        context.check()?;
        Ok(Some(CheatSheet {
            expected_points,
            cost: self.cost_of(expected_points),
            bust,
            play,
            boxes,
        }))
    }
}
