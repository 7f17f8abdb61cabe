//! The last turn of a final round: the best chance to bank at least some total.

use crate::error::Result;
use crate::limits;
use crate::play::hands::WHOLE;
use crate::play::throws::Throws;

/// A chance below this counts as none.
pub(super) const HOPELESS: f64 = 1e-13;

pub(crate) struct Chase {
    width: usize,
    /// By steps still needed and hand left.
    worths: Vec<f64>,
    /// By steps needed, before the first throw.
    chances: Vec<f64>,
}

impl Chase {
    /// Totals past `farthest` count as out of reach.
    pub fn new(throws: &Throws, farthest: usize) -> Result<Self> {
        let width = throws.hands.count;
        let mut chase = Self { width, worths: vec![1.0; width], chances: vec![1.0] };
        if !throws.may_bank(WHOLE) {
            chase.worths[WHOLE] = Forced::new(throws).worth(1.0, 0.0);
        }
        let work_at_a_total: usize = throws.throws.iter().map(|throw| throw.keeps().count()).sum();
        while chase.chances[chase.chances.len() - 1] > HOPELESS && chase.chances.len() <= farthest {
            let needed = chase.chances.len();
            for (limit, size) in
                [(limits::TURN_STATES, width), (limits::TURN_WORK, work_at_a_total)]
            {
                limit.check(needed * size).map_err(|_| limit.passed())?;
            }
            let mut row: Vec<f64> =
                (0..width).map(|hand| chase.throw(throws, needed, hand)).collect();
            chase.chances.push(row[WHOLE]);
            row[WHOLE] *= f64::from(throws.may_throw(WHOLE));
            chase.worths.extend(row);
        }
        Ok(chase)
    }

    /// The least total that is out of reach.
    pub fn horizon(&self) -> usize {
        self.chances.len()
    }

    /// The chance to bank `needed` steps or more in a turn.
    pub fn chance(&self, needed: usize) -> f64 {
        self.chances.get(needed).copied().unwrap_or(0.0)
    }

    /// The chance of a player who has just made a keep.
    pub fn worth(&self, needed: usize, left: usize) -> f64 {
        self.worths
            .get(needed.saturating_mul(self.width).saturating_add(left))
            .copied()
            .unwrap_or(0.0)
    }

    /// The chance of a player who throws a hand.
    pub fn throw(&self, throws: &Throws, needed: usize, hand: usize) -> f64 {
        throws.throws[hand]
            .worth(0.0, |keep| self.worth(needed.saturating_sub(keep.points), keep.left))
    }
}

/// Forced hot dice, for a player who only wants to stop.
#[derive(Clone, Copy)]
pub(super) struct Forced {
    /// The chance to bust before a throw allows a bank.
    bust: f64,
}

impl Forced {
    pub fn new(throws: &Throws) -> Self {
        let whole = &throws.throws[WHOLE];
        let may_stop =
            whole.classes.iter().filter(|class| class.keeps.iter().any(|keep| keep.left != WHOLE));
        Self { bust: whole.bust / (whole.bust + may_stop.map(|class| class.chance).sum::<f64>()) }
    }

    pub fn worth(self, bank: f64, bust: f64) -> f64 {
        bank + self.bust * (bust - bank)
    }
}
