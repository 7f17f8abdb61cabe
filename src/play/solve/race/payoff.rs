//! What each end of a turn is worth to the mover, for one figure such as the chance to win.

use std::ops::Range;

use super::states::{TurnStart, TurnStarts};
use crate::play::graph::{Ends, Offer, Position};
use crate::play::solve::keeps::LastTurn;
use crate::play::state::{BankRules, Steps, TurnEnd};

/// The mover's figure is `offset + factor ×` the opponent's, in the turn that follows.
#[derive(Clone, Copy)]
pub(crate) struct Payoff<'a> {
    pub offset: f64,
    pub factor: f64,
    states: &'a TurnStarts,
    state: TurnStart,
    /// Those of every state.
    figures: &'a [f64],
    /// Those after a bank that stays short of the goal, by its total.
    after_banks: &'a [f64],
    /// Whether the opponent may take what a bank leaves.
    has_offers: bool,
    opponent: &'a BankRules,
    reply: Reply<'a>,
}

/// The opponent's figure once the mover has reached the goal.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reply<'a> {
    /// In a last turn, by the total that it needs.
    pub by_needed: &'a [f64],
    /// Where that total is out of reach, or there is no last turn.
    pub otherwise: f64,
    pub with_offer: Option<&'a dyn WithOffer>,
}

/// A figure of a last turn that has an offer.
pub(crate) trait WithOffer: Sync {
    fn figure(&self, offer: Offer, enough: Steps) -> f64;
}

impl WithOffer for LastTurn {
    fn figure(&self, offer: Offer, enough: Steps) -> f64 {
        self.chance(enough).max(self.taking(offer, enough))
    }
}

impl<'a> Reply<'a> {
    /// The chance of an opponent who plays a last turn as well as it can be played.
    pub fn best(last: &'a LastTurn) -> Self {
        Self {
            by_needed: &last.chances,
            otherwise: last.chance(Steps::MAX),
            with_offer: Some(last),
        }
    }

    #[inline(always)]
    fn afresh(&self, needed: Steps) -> f64 {
        *self.by_needed.get(needed.row()).unwrap_or(&self.otherwise)
    }
}

impl<'a> Payoff<'a> {
    /// The mover's chance to win, from the `figures` that are the same chances in all `states`.
    #[inline]
    pub fn win(
        (states, figures): (&'a TurnStarts, &'a [f64]),
        state: TurnStart,
        opponent: &'a BankRules,
        reply: Reply<'a>,
    ) -> Self {
        Self {
            offset: 1.0,
            factor: -1.0,
            states,
            state,
            figures,
            after_banks: states.after_banks(state, figures),
            has_offers: states.game.may_piggyback(state.theirs),
            opponent,
            reply,
        }
    }

    /// The same for the number of turns, where a last turn counts 1.
    pub fn for_length(self, has_reply: bool) -> Self {
        Self {
            factor: 1.0,
            reply: Reply { otherwise: f64::from(has_reply), ..Reply::default() },
            ..self
        }
    }

    /// The same for a figure that each turn passes on as it is, and that the end of the game sets to 0.
    pub fn for_mark(self) -> Self {
        Self { offset: 0.0, ..self.for_length(false) }
    }

    #[inline]
    fn of_theirs(&self, theirs: f64) -> f64 {
        self.offset + self.factor * theirs
    }

    #[inline]
    pub fn ends(&self) -> Ends<f64> {
        let after = |end| {
            self.of_theirs(self.figures[self.states.index(self.states.after(self.state, end))])
        };
        let bust = after(TurnEnd::Bust);
        let wipe = if self.states.game.can_fall { after(TurnEnd::Wipe) } else { bust };
        Ends { bust, wipe, win: self.of_theirs(0.0) }
    }

    #[inline(always)]
    pub fn bank(&self, offer: Offer) -> f64 {
        self.of_theirs(match self.after_banks.get(offer.total.row()) {
            Some(_) if self.has_offers => self.figures[self.states.after_offer(self.state, offer)],
            Some(theirs) => *theirs,
            None => match self.reply.with_offer.filter(|_| self.has_offers) {
                Some(with_offer) => with_offer.figure(offer, self.needed_after(offer.total)),
                None => self.reply.afresh(self.needed_after(offer.total)),
            },
        })
    }

    /// The total that the opponent needs, after a bank that reaches the goal.
    #[inline(always)]
    fn needed_after(&self, total: Steps) -> Steps {
        self.opponent.enough(self.state.theirs, Some(self.state.mine.score + total))
    }

    /// Gives `set` the worth of each bank of these totals, after its cell in a table of totals that
    /// has so many positions `across`.
    #[inline(always)]
    pub fn each_bank(&self, totals: Range<Steps>, across: usize, mut set: impl FnMut(usize, f64)) {
        // This is the commonest case, and its figures lie in rows.
        if across == 1 && !self.has_offers {
            let short =
                self.after_banks.iter().enumerate().take(totals.end.row()).skip(totals.start.row());
            short.for_each(|(total, theirs)| set(total, self.of_theirs(*theirs)));
            for total in totals.start.max(Steps::of_row(self.after_banks.len())).until(totals.end) {
                set(total.row(), self.of_theirs(self.reply.afresh(self.needed_after(total))));
            }
            return;
        }
        for total in totals.start.until(totals.end) {
            for position in (0..across).map(Position::of_index) {
                set(total.row() * across + position.index(), self.bank(Offer { total, position }));
            }
        }
    }

    /// The figure of a state in which the goal is out of reach for someone, given `mine`, the rules
    /// of the mover. No game comes there, but its equation would have no one solution.
    #[inline]
    pub fn if_decided(&self, mine: &BankRules) -> Option<f64> {
        let TurnStart { mine: me, theirs, .. } = self.state;
        match (mine.is_out_of_reach(me.score), self.opponent.is_out_of_reach(theirs.score)) {
            (false, false) => None,
            (false, true) => Some(self.of_theirs(0.0)),
            (true, true) => Some(self.of_theirs(0.5)),
            (true, false) => Some(self.of_theirs(1.0)),
        }
    }
}
