//! One view of every shape of turn, for whatever goes through it from its start to its end.

use crate::play::state::TurnEnd;

/// A point of a turn.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Node<Choice> {
    Throw(Spot),
    Choice(Choice),
    /// With the place from which the turn could have gone on, which makes an offer.
    End(TurnEnd, usize),
}

/// Where dice are thrown from. Play only goes on to a higher level, or to a higher place in this one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Spot {
    pub level: i64,
    pub place: usize,
}

impl Spot {
    pub const START: Self = Self { level: 0, place: 0 };
}

/// A turn as its throws and its choices, for a player with some standing.
pub(crate) trait Walk {
    /// All that a player sees in making a choice.
    type Choice: Copy + PartialEq;

    /// How many places a level has.
    fn places(&self) -> usize;

    /// How many lists of chances its throws have among them.
    fn odds_count(&self) -> usize;

    /// Which of those a throw has.
    fn odds_at(&self, spot: Spot) -> usize;

    fn chances(&self, odds: usize) -> impl Iterator<Item = f64>;

    /// What a throw leads to, by the index of its chance. The dice may fall one at a time.
    fn outcome(&self, spot: Spot, index: usize) -> Node<Self::Choice>;

    /// Throws all the dice. `draw` picks an index from one of the lists of chances.
    #[inline(always)]
    fn land(&self, spot: Spot, mut draw: impl FnMut(usize) -> usize) -> Node<Self::Choice> {
        self.outcome(spot, draw(self.odds_at(spot)))
    }

    /// All that a choice may lead to. No two are equal.
    fn options(&self, choice: Self::Choice) -> Vec<Node<Self::Choice>>;
}
