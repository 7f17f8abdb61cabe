//! The states at which a turn of a two-player game starts, and their numbers.

use std::ops::{Range, RangeInclusive};

use crate::play::graph::Offer;
use crate::play::state::{RaceRules, Seat, Standing, Standings, Steps, TurnEnd};

/// The standings of two, as the player to move sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TurnStart {
    /// Always the first seat, where seats are not told apart.
    pub mover: Seat,
    pub mine: Standing,
    pub theirs: Standing,
}

/// Numbers the states in which neither player has reached the goal.
///
/// Under `piggyback`, the same states with each offer follow them. An offer's total is at least one
/// step, and at most all that the opponent has above the floor.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct TurnStarts {
    pub game: RaceRules,
    /// The seats that are told apart: 1 if the players and their seats are alike, else 2.
    pub seats: usize,
    /// The positions in which an offer can be, which are none without `piggyback`.
    pub offer_positions: usize,
}

impl TurnStart {
    /// With these scores, and no busts behind either player.
    pub fn with_scores(mover: Seat, mine: Steps, theirs: Steps) -> Self {
        Self { mover, mine: Standing::with_score(mine), theirs: Standing::with_score(theirs) }
    }
}

impl TurnStarts {
    /// How many figures a solve has.
    pub fn len(&self) -> usize {
        self.starts()
            + self.seats
                * self.game.penalty.counts
                * self.game.scores()
                * self.offers_below(self.game.scores())
    }

    /// How many states there are with no offer.
    #[inline]
    pub fn starts(&self) -> usize {
        self.seats * (self.game.penalty.counts * self.game.scores()).pow(2)
    }

    #[inline]
    pub fn of(&self, standings: &Standings) -> TurnStart {
        let (mine, theirs) = (standings.of(standings.mover), standings.of(standings.mover.next(2)));
        TurnStart { mover: self.told_apart(standings.mover), mine, theirs }
    }

    /// The seat that states have for this one.
    #[inline]
    pub fn told_apart(&self, seat: Seat) -> Seat {
        if self.seats == 1 { Seat::FIRST } else { seat }
    }

    /// How many offers all opponents can make whose scores have a place below this.
    #[inline]
    fn offers_below(&self, place: usize) -> usize {
        place * place.saturating_sub(1) / 2 * self.offer_positions
    }

    /// The totals that the mover may be offered. An opponent with busts has not just banked.
    #[inline]
    pub fn offered(&self, TurnStart { mine, theirs, .. }: TurnStart) -> Range<Steps> {
        let has_offers = self.game.may_piggyback(mine) && theirs.busts == 0;
        Steps::ONE
            ..Steps::ONE + if has_offers { theirs.score - self.game.floor } else { Steps::ZERO }
    }

    /// The number of a state with its first offer. The others follow, by total and position.
    #[inline]
    pub fn first_offer(&self, TurnStart { mover, mine, theirs }: TurnStart) -> usize {
        let game = &self.game;
        let plane = mover.index() * game.penalty.counts + mine.busts;
        let row =
            (plane * game.scores() + game.place(mine.score)) * self.offers_below(game.scores());
        self.starts() + row + self.offers_below(game.place(theirs.score))
    }

    /// The number of the opponent's state with the offer that a bank short of the goal makes.
    #[inline]
    pub fn after_offer(&self, state: TurnStart, offer: Offer) -> usize {
        self.with_offer(self.after(state, TurnEnd::Bank(offer.total)), offer)
    }

    /// The number of a state in which the mover has an offer.
    #[inline]
    pub fn with_offer(&self, state: TurnStart, Offer { total, position }: Offer) -> usize {
        self.first_offer(state) + (total.row() - 1) * self.offer_positions + position.index()
    }

    /// The opponent's score comes last, so that the states after each bank lie in a row.
    #[inline]
    pub fn index(&self, state: TurnStart) -> usize {
        let (game, plane) = (&self.game, self.plane(state));
        (plane * game.scores() + game.place(state.mine.score)) * game.scores()
            + game.place(state.theirs.score)
    }

    /// A number for all of a state but its scores.
    #[inline]
    pub fn plane(&self, TurnStart { mover, mine, theirs }: TurnStart) -> usize {
        let counts = self.game.penalty.counts;
        (mover.index() * counts + mine.busts) * counts + theirs.busts
    }

    /// The opponent's state once the mover's turn has ended.
    #[inline]
    pub fn after(&self, state: TurnStart, end: TurnEnd) -> TurnStart {
        let theirs = self.game.after_turn(state.mine, end);
        TurnStart { mover: state.mover.next(self.seats), mine: state.theirs, theirs }
    }

    /// The number of the state after a bust.
    #[inline]
    pub fn after_bust(&self, state: TurnStart) -> usize {
        self.index(self.after(state, TurnEnd::Bust))
    }

    /// The figures of the states after a bank, by its total, for as long as the goal is not reached.
    #[inline]
    pub fn after_banks<'a>(&self, state: TurnStart, figures: &'a [f64]) -> &'a [f64] {
        let first = self.index(self.after(state, TurnEnd::Bank(Steps::ZERO)));
        &figures[first..][..state.mine.score.short_of(self.game.goal).row()]
    }

    /// The sum of the places of the two scores. Banking always raises it.
    #[inline]
    pub fn sum(&self, state: TurnStart) -> usize {
        self.game.place(state.mine.score) + self.game.place(state.theirs.score)
    }

    pub fn sums(&self) -> RangeInclusive<usize> {
        0..=2 * (self.game.scores() - 1)
    }

    /// The states with these sums of scores and of bust counts, by seat and then by own score.
    pub fn with_sums(&self, sum: usize, busts: usize) -> Vec<TurnStart> {
        let splits = |sum: usize, bound: usize| sum.saturating_sub(bound - 1)..=sum.min(bound - 1);
        let standing = |place, busts| Standing { score: self.game.score(place), busts };
        let all = itertools::iproduct!(
            Seat::all(self.seats),
            splits(sum, self.game.scores()),
            splits(busts, self.game.penalty.counts)
        );
        let state = |(mover, place, my_busts)| TurnStart {
            mover,
            mine: standing(place, my_busts),
            theirs: standing(sum - place, busts - my_busts),
        };
        all.map(state).collect()
    }
}
