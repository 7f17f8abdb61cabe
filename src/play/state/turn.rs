//! A turn in progress: the dice on the table, the total, and what happens next.

use std::hash::{Hash, Hasher};

use itertools::Itertools;

use super::card::Entry;
use super::decision::Freedom;
use super::hands::{Hands, Kind, TableDie};
use super::steps::Steps;
use crate::dice::{Faces, Multisets, Roll};
use crate::rules::{Counters, Moment};

/// All of a [`State`](super::State) but the standings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TurnState {
    pub phase: Phase,
    /// The dice in hand.
    pub dice: Vec<TableDie>,
    /// The dice that have left the hand since it was last whole, as far as a rule asks about them.
    pub aside: Vec<TableDie>,
    pub total: Steps,
    /// Those made so far.
    pub rerolls: usize,
    pub counters: Counters,
    /// The place of the trigger that is being asked or used, or from which a moment goes on.
    pub trigger: usize,
    /// Present during the moment `keep`, if a rule asks about it.
    pub last_keep: Option<Box<LastKeep>>,
    /// During the moment `bust`, whether that is a wipe.
    pub wipes: bool,
    /// The re-rolls that the turn has in all.
    pub most_rerolls: u8,
    /// During the moment `bank` on a card: the box that gets the total, and whether that is a repeat.
    pub into_box: Option<(u8, bool)>,
}

/// The last two fields seldom tell turns apart, and a turn is explored by hashing millions.
impl Hash for TurnState {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.phase, &self.dice, &self.aside, self.total, self.rerolls).hash(state);
        (&self.counters, self.trigger, &self.last_keep, self.wipes).hash(state);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LastKeep {
    pub dice: Roll,
    pub points: i64,
    /// The size of the throw that it came from.
    pub thrown: usize,
    pub calls_for_a_throw: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    /// The player may go on from the total and the dice that the last bank left.
    Offered,
    /// The offer is turned down.
    Afresh,
    /// Dice are about to be drawn from the bag.
    Draw,
    /// The dice that have no face are about to be thrown.
    Throw,
    /// The triggers of a moment are being asked.
    Moment(Moment),
    /// An optional trigger fits, and the player uses it or not.
    Asked,
    Firing,
    /// The player picks the dice that the trigger works on.
    Picking,
    /// A keep has cost points, and the total stops at 0.
    Losing,
    /// The dice have landed, and the player keeps or holds some.
    Landed,
    /// The player banks the total or throws on, as far as the rules leave a choice.
    Kept(Freedom),
    /// The roll stands, and the player picks a box for it.
    Stopped,
    Ended(TurnEnd),
}

// With a tag of a whole word it is copied in words, which a simulation does after every turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u64)]
pub(crate) enum TurnEnd {
    Bust,
    /// A bust that takes a score above 0 back to 0.
    Wipe,
    /// The mover wins the game at once.
    Win,
    /// Where a turn ends on one roll's score, this may be 0 or less.
    Bank(Steps),
    Fill(Entry),
}

impl TurnEnd {
    /// Whether the turn has come to nothing. On a card, that is to write a 0.
    #[inline]
    pub fn is_bust(self) -> bool {
        matches!(self, Self::Bust | Self::Wipe | Self::Fill(Entry { points: 0, .. }))
    }
}

impl TurnState {
    /// With no dice and no total.
    pub fn cleared(phase: Phase, counters: Counters) -> Self {
        let (dice, aside, total) = Default::default();
        Self {
            phase,
            dice,
            aside,
            total,
            rerolls: 0,
            counters,
            trigger: 0,
            last_keep: None,
            wipes: false,
            most_rerolls: 0,
            into_box: None,
        }
    }

    pub fn rerolls_left(&self) -> usize {
        usize::from(self.most_rerolls).saturating_sub(self.rerolls)
    }

    /// A turn that is cut off before its end counts as a bust.
    pub fn end(&self) -> TurnEnd {
        if let Phase::Ended(end) = self.phase { end } else { TurnEnd::Bust }
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.phase, Phase::Ended(_))
    }

    /// Whether chance moves next.
    pub fn is_before_a_throw(&self) -> bool {
        matches!(self.phase, Phase::Draw | Phase::Throw)
    }

    /// Whether dice are about to be thrown beside others that stay on the table.
    pub fn joins_others(&self) -> bool {
        self.phase == Phase::Throw && self.dice.iter().any(|die| die.face.is_some())
    }

    /// In how many ways the dice that have no face can land.
    pub fn count_outcomes(&self, hands: &Hands) -> usize {
        let of_kind = |(number, kind): (usize, &Kind)| {
            let thrown = self.unthrown().filter(|die| die.kind == number).count();
            Multisets::count(kind.die.weights().len() - 1, thrown)
        };
        let count = hands.kinds.iter().enumerate().map(of_kind).fold(1, u128::saturating_mul);
        count.try_into().unwrap_or(usize::MAX)
    }

    pub fn held(&self, faces: Faces) -> Roll {
        Roll::of(faces, self.aside.iter().filter_map(|die| die.face)).sorted()
    }

    /// The dice that have a face, by their places.
    pub fn roll(&self, faces: Faces) -> Roll {
        Roll::of(faces, self.dice.iter().sorted_by_key(|die| die.place).filter_map(|die| die.face))
    }

    /// The dice that a throw would throw.
    pub fn unthrown(&self) -> impl Iterator<Item = &TableDie> {
        self.dice.iter().filter(|die| die.face.is_none())
    }

    /// Puts like dice in one order, so that turns which differ only in that are equal.
    pub fn sort_dice(&mut self, hands: &Hands) {
        self.dice.sort_unstable();
        for alike in self.dice.chunk_by_mut(|a, b| a.kind == b.kind) {
            let places = hands.kinds[alike[0].kind]
                .places
                .iter()
                .chain(std::iter::repeat(&TableDie::NO_PLACE));
            alike.iter_mut().zip(places).for_each(|(die, place)| die.place = *place);
        }
    }
}
