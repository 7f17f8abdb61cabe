//! The penalty for busts in a row.

use crate::error::Result;
use crate::limits;
use crate::rules::TurnRules;

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Penalty {
    /// A player's count of busts in a row is always below this.
    pub counts: usize,
    pub points: i64,
}

impl Penalty {
    pub const NONE: Self = Self { counts: 1, points: 0 };

    pub fn of(turn: TurnRules) -> Result<Self> {
        let Some(penalty) = turn.penalty else { return Ok(Self::NONE) };
        limits::PENALTY_BUSTS.check(penalty.busts)?;
        Ok(Self { counts: penalty.busts as usize, points: penalty.points })
    }

    /// The count after one more bust, and whether the points are lost. A bank sets the count to 0.
    #[inline]
    pub fn after_bust(self, count: usize) -> (usize, bool) {
        if count + 1 < self.counts { (count + 1, false) } else { (0, true) }
    }
}
