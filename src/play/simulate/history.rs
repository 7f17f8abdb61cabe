//! What is remembered of a game as it goes: its turns and throws, and who led after each round.

use std::hint::select_unpredictable;

use crate::base::limits;
use crate::play::state::{Seat, Standings, Steps};

/// The seats that share the highest score, as a bit each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Leaders(u8);

const _: () = assert!(limits::PLAYERS.most <= u8::BITS as u64);

/// The highest of some scores, and who has it.
#[derive(Clone, Copy)]
pub(super) struct Lead {
    pub score: Steps,
    pub leaders: Leaders,
}

/// It is small, as a million games each carry theirs about. Its counts saturate.
#[derive(Clone, Copy, Default)]
pub(super) struct History {
    pub turns: u32,
    pub throws: u32,
    pub lead_changes: u16,
    /// The last to have led alone.
    leader: Leaders,
    /// Nobody, until half-way.
    half_way: Leaders,
}

impl Leaders {
    pub fn only(seat: Seat) -> Self {
        Self(1 << seat.index())
    }

    pub fn has(self, seat: Seat) -> bool {
        self.0 & Self::only(seat).0 != 0
    }
}

impl Lead {
    #[inline]
    pub fn of(standings: &Standings) -> Self {
        let nobody = Self { score: Steps::MIN, leaders: Leaders(0) };
        Seat::all(standings.players.len()).zip(standings.scores()).fold(nobody, Self::with)
    }

    /// The lead, once the score of one more seat is counted.
    #[inline]
    fn with(self, (seat, score): (Seat, Steps)) -> Self {
        // Who leads is as good as random, so this has no branch.
        let stay = self.leaders.0 * u8::from(score <= self.score);
        let leaders = Leaders(stay | u8::from(score >= self.score) << seat.index());
        Self { score: score.max(self.score), leaders }
    }
}

impl History {
    #[inline]
    pub fn add_turn(&mut self, throws: usize) {
        self.turns += 1;
        self.add_throws(throws);
    }

    /// Those of a turn that has yet to end.
    #[inline]
    pub fn add_throws(&mut self, throws: usize) {
        self.throws = self.throws.saturating_add(throws as u32);
    }

    /// A tie leaves the lead where it was.
    #[inline]
    pub fn end_round(&mut self, leaders: Leaders, is_past_half_way: bool) {
        let (nobody, before) = (Leaders::default(), self.leader);
        self.leader = select_unpredictable(leaders.0.is_power_of_two(), leaders, before);
        let has_changed = (self.leader != before) & (before != nobody);
        self.lead_changes = self.lead_changes.saturating_add(has_changed.into());
        let is_half_way = is_past_half_way & (self.half_way == nobody);
        self.half_way = select_unpredictable(is_half_way, leaders, self.half_way);
    }

    /// Whether any winner was behind at half-way, unless the game ended before it got there.
    pub fn is_a_comeback(&self, winner: Option<Seat>) -> Option<bool> {
        (self.half_way != Leaders::default())
            .then(|| winner.is_some_and(|seat| !self.half_way.has(seat)))
    }
}
