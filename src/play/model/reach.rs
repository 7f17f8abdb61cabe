//! What can happen in a turn at all, whatever its chance.

use super::positions::Position;
use super::steps::Steps;
use super::throw::Choice;
use super::turn::TurnModel;

const WHOLE: Position = Position::WHOLE;

impl TurnModel {
    /// Whether a player can go on scoring for ever with no risk.
    pub fn can_score_for_ever(&self) -> bool {
        // Every endless turn passes through the whole hand, so one round of it decides.
        let mut safe = self.positions.map(|_| self.may_throw(WHOLE));
        for position in self.positions.by_size() {
            let throw = &self.throws[position];
            safe[position] = throw.bust == 0.0
                && throw.classes.iter().all(|class| class.choices.iter().any(|it| safe[it.next]));
        }
        safe[WHOLE] && self.may_throw(WHOLE)
    }

    /// Whether the turn goes on for ever, whatever the player does.
    pub fn is_endless(&self) -> bool {
        let whole = &self.throws[WHOLE];
        !self.may_bank(WHOLE) && whole.bust == 0.0 && whole.choices().all(|it| it.next == WHOLE)
    }

    /// Whether any turn can bank `least` or more.
    pub fn can_bank(&self, least: Steps) -> bool {
        // From each position: the most that can be banked before hot dice, and whether they can
        // come. If they can, and may be thrown, rounds add up to any total.
        let mut most = self.positions.map(|_| Steps::ZERO);
        let mut reaches_hot_dice = self.positions.map(|_| true);
        for position in self.positions.by_size() {
            let onward = |it: &Choice| match it.next {
                WHOLE if !self.may_bank(WHOLE) => Steps::ZERO,
                next => it.gain + most[next],
            };
            let throw = &self.throws[position];
            most[position] = throw.choices().map(onward).max().unwrap_or_default();
            reaches_hot_dice[position] = throw.choices().any(|it| reaches_hot_dice[it.next]);
        }
        let can_repeat = reaches_hot_dice[WHOLE] && self.may_throw(WHOLE);
        most[WHOLE] >= least || (most[WHOLE] > Steps::ZERO && can_repeat)
    }
}
