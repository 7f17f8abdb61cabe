//! The penalty for busts in a row.

use crate::base::{Result, limits};
use crate::rules::Rules;

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Penalty {
    /// A player's count of busts in a row is always below this.
    pub counts: usize,
    pub points: i64,
}

impl Penalty {
    pub const NONE: Self = Self { counts: 1, points: 0 };

    pub fn of(rules: &Rules) -> Result<Self> {
        let Some(penalty) = rules.turn.and_then(|turn| turn.penalty) else { return Ok(Self::NONE) };
        limits::PENALTY_BUSTS.check(penalty.busts)?;
        Ok(Self { counts: penalty.busts as usize, points: penalty.points })
    }

    /// Whether a bust loses the points, after so many in a row.
    #[inline]
    pub fn is_due(self, count: usize) -> bool {
        count + 1 >= self.counts
    }

    /// The count after one more bust. A bank sets it to 0.
    #[inline]
    pub fn after_bust(self, count: usize) -> usize {
        if self.is_due(count) { 0 } else { count + 1 }
    }
}
