//! What can happen in a turn at all, whatever its chance.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::positions::{ByPosition, Position};
use super::throw::{Choice, Ends, Throw};
use super::turn::KeepGraph;
use crate::base::{Context, Error, ErrorKind, Result};
use crate::play::state::{Freedom, Steps, cannot_end};

const WHOLE: Position = Position::WHOLE;

/// The ways in which a turn can end.
#[derive(Default)]
pub(crate) struct Endings {
    /// The totals at which the player may choose to bank, and those at which the turn must end.
    pub chosen: BTreeSet<Steps>,
    pub forced: BTreeSet<Steps>,
    /// The least total with which a throw can have each end.
    pub first_at: Ends<Option<Steps>>,
}

impl KeepGraph {
    /// Whether a player can go on scoring for ever with no risk.
    pub fn can_score_for_ever(&self) -> bool {
        // Every endless turn passes through the whole hand, so one round of it decides.
        let mut safe = self.positions.map(|_| self.may_throw(WHOLE));
        for position in self.positions.by_size() {
            let throw = &self.throws[position];
            safe[position] = throw.bust == 0.0
                && throw
                    .classes
                    .iter()
                    .all(|class| class.choices.iter().any(|choice| safe[choice.next]));
        }
        safe[WHOLE] && self.may_throw(WHOLE)
    }

    /// Refuses a turn that goes on for ever, whatever the player does.
    pub fn check_can_stop(&self) -> Result<()> {
        let is_open =
            |position: &Position| self.may_bank(*position) || self.throws[*position].bust > 0.0;
        if self.throws[WHOLE].bust > 0.0 || self.reached().iter().any(is_open) {
            return Ok(());
        }
        let cause = if self.positions.all().any(|position| self.positions.is_forced(position)) {
            "no throw busts, and every keep calls for another"
        } else {
            "every throw scores with all its dice, and hot dice are forced"
        };
        Err(Error::new(ErrorKind::Rules, format!("a turn cannot end: {cause}")))
    }

    /// The positions that a keep can lead to.
    pub fn reached(&self) -> Vec<Position> {
        let (mut is_reached, mut open) = (self.positions.map(|_| false), vec![WHOLE]);
        while let Some(position) = open.pop() {
            for choice in self.throws[position].choices() {
                if !std::mem::replace(&mut is_reached[choice.next], true) && choice.next != WHOLE {
                    open.push(choice.next);
                }
            }
        }
        self.positions.all().filter(|position| is_reached[*position]).collect()
    }

    /// Whether a throw can win the game at once.
    pub fn can_win(&self) -> bool {
        self.reached().into_iter().chain([WHOLE]).any(|position| self.throws[position].win > 0.0)
    }

    /// Refuses a turn with which no game could be won.
    pub fn check_can_open(&self) -> Result<()> {
        match [Steps::ONE, self.least(false)].map(|total| self.can_bank(total) || self.can_win()) {
            [false, _] => Err(cannot_end("no turn can ever bank anything")),
            [_, false] => Err(cannot_end("no turn can reach the least total that may be banked")),
            _ => Ok(()),
        }
    }

    /// Whether any turn can bank `least` or more.
    pub fn can_bank(&self, least: Steps) -> bool {
        // From each position: the most that can be banked up to hot dice, and whether they can
        // come. If they can, and may be thrown, rounds add up to any total.
        let mut most: ByPosition<Option<Steps>> = self.positions.map(|_| None);
        let mut reaches_hot_dice = self.positions.map(|_| true);
        for position in self.positions.by_size() {
            let onward = |choice: &Choice| {
                let thrown = most[choice.next].filter(|_| !self.positions.is_whole(choice.next));
                Some(choice.gain + thrown.or(self.may_bank(choice.next).then_some(Steps::ZERO))?)
            };
            let throw = &self.throws[position];
            most[position] = throw.choices().filter_map(onward).max();
            reaches_hot_dice[position] =
                throw.choices().any(|choice| reaches_hot_dice[choice.next]);
        }
        let can_repeat = reaches_hot_dice[WHOLE] && self.may_throw(WHOLE);
        most[WHOLE].is_some_and(|most| most >= least || can_repeat)
    }

    /// The ways in which the turn of a game can end. Totals past `highest` count as that.
    pub fn endings(&self, highest: Steps, context: &Context) -> Result<Endings> {
        let distinct = |throw: &Throw| throw.choices().copied().sorted().dedup().collect_vec();
        let choices = self.positions.map(|position| distinct(&self.throws[position]));
        let mut is_reached = vec![self.positions.map(|_| false); highest.row() + 1];
        let mut endings = Endings::default();
        let mut open = vec![(Steps::ZERO, WHOLE)];
        while let Some((total, position)) = open.pop() {
            context.check()?;
            let ends = self.throws[position].ends();
            let Ends { bust, wipe, win } = &mut endings.first_at;
            for (first_at, chance) in [(bust, ends.bust), (wipe, ends.wipe), (win, ends.win)] {
                *first_at = first_at.iter().copied().chain((chance > 0.0).then_some(total)).min();
            }
            for choice in &choices[position] {
                let (total, next) = (choice.added_to(total).min(highest), choice.next);
                if !std::mem::replace(&mut is_reached[total.row()][next], true) {
                    match self.freedoms[next] {
                        Freedom::Free => _ = endings.chosen.insert(total),
                        Freedom::MustStop => _ = endings.forced.insert(total),
                        Freedom::MustThrow => {}
                    }
                    open.extend(self.may_throw(next).then_some((total, next)));
                }
            }
        }
        Ok(endings)
    }
}
