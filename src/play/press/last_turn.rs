//! The last turn of a final round: the best chance to bank at least some total.
//!
//! With n steps still needed in position p, the chance is `C(n, p) = Σ P(class) × max C(n − gain,
//! next)`, and `C(0, p)` is 1 wherever the player may bank.

use crate::context::Context;
use crate::error::Result;
use crate::limits;
use crate::play::model::{Action, Position, Steps, TurnModel, cannot_end};

const WHOLE: Position = Position::WHOLE;

/// A chance below this counts as none. It is a ten-thousandth of a game's tolerance.
pub(crate) const HOPELESS: f64 = 1e-13;

#[derive(Clone)]
pub(crate) struct LastTurn {
    width: usize,
    /// By steps still needed and position.
    worths: Vec<f64>,
    /// By steps needed, before the first throw.
    pub chances: Vec<f64>,
}

impl LastTurn {
    /// Totals past `farthest` count as out of reach.
    pub fn new(turn: &TurnModel, farthest: Steps, context: &Context) -> Result<Self> {
        let width = turn.positions.count();
        let with_enough = |position| match turn.freedoms[position].act(true, || true) {
            Action::Throw => ForcedThrow::new(turn).worth(1.0, 0.0),
            _ => 1.0,
        };
        let worths = turn.positions.all().map(with_enough).collect();
        let mut last = Self { width, worths, chances: vec![1.0] };
        let work_at_a_total: usize = turn.throws.iter().map(|throw| throw.choices().count()).sum();
        while last.chances[last.chances.len() - 1] > HOPELESS && last.horizon() <= farthest {
            context.check()?;
            let needed = last.horizon();
            for (limit, size) in
                [(limits::TURN_STATES, width), (limits::TURN_WORK, work_at_a_total)]
            {
                limit.check(needed.0 as u128 * size as u128).map_err(|_| limit.passed())?;
            }
            let throws = turn.positions.map(|position| last.throw(turn, needed, position));
            last.chances.push(throws[WHOLE]);
            let with_too_little = |position| match turn.freedoms[position].act(false, || true) {
                Action::Throw => throws[position],
                _ => 0.0,
            };
            last.worths.extend(turn.positions.all().map(with_too_little));
        }
        Ok(last)
    }

    /// The least total that is out of reach.
    pub fn horizon(&self) -> Steps {
        Steps::of_row(self.chances.len())
    }

    /// The chance to bank `needed` or more in a turn.
    #[inline]
    pub fn chance(&self, needed: Steps) -> f64 {
        self.chances.get(needed.row()).copied().unwrap_or(0.0)
    }

    /// The chance of a player who has just made a keep.
    #[inline]
    pub fn worth(&self, needed: Steps, position: Position) -> f64 {
        let cell = needed.row().saturating_mul(self.width).saturating_add(position.index());
        self.worths.get(cell).copied().unwrap_or(0.0)
    }

    /// The chance of a player who throws from a position.
    pub fn throw(&self, turn: &TurnModel, needed: Steps, position: Position) -> f64 {
        turn.throws[position].worth(0.0, |it| self.worth(it.gain.short_of(needed), it.next))
    }
}

/// Forced hot dice, for a player who only wants to stop.
///
/// The whole hand is thrown until it busts or offers a keep that may be banked, so the chance of a
/// bust is `P(bust) / (P(bust) + P(may stop))`.
#[derive(Clone, Copy)]
pub(crate) struct ForcedThrow {
    bust: f64,
}

impl ForcedThrow {
    pub fn new(turn: &TurnModel) -> Self {
        let whole = &turn.throws[WHOLE];
        let may_stop =
            whole.classes.iter().filter(|it| it.choices.iter().any(|it| turn.may_bank(it.next)));
        Self { bust: whole.bust / (whole.bust + may_stop.map(|class| class.chance).sum::<f64>()) }
    }

    pub fn worth(self, bank: f64, bust: f64) -> f64 {
        bank + self.bust * (bust - bank)
    }
}

/// Refuses a turn with which no game could be won.
pub(crate) fn check_can_end(turn: &TurnModel, context: &Context) -> Result<()> {
    /// With rarer banks, rounding would swamp the figures.
    const RAREST_BANK: f64 = 1e-7;
    let least = turn.least(false);
    match (turn.can_bank(Steps::ONE), turn.can_bank(least)) {
        (false, _) => Err(cannot_end("no turn can ever bank anything")),
        (_, false) => Err(cannot_end("no turn can reach the least total that may be banked")),
        _ if LastTurn::new(turn, least, context)?.chance(least) < RAREST_BANK => Err(cannot_end(
            "less than one turn in ten million can reach turn.min_bank and turn.opening",
        )),
        _ => Ok(()),
    }
}
