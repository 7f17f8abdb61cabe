//! What the players carry from turn to turn.

use std::cmp::Reverse;

use itertools::Itertools;

use super::card::Card;
use super::seat::Seat;
use super::steps::Steps;
use crate::rules::Counters;

/// How a game stands between turns.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Standings {
    /// By seat.
    pub players: Vec<Standing>,
    /// The same, if the game is played on a card.
    pub cards: Vec<Card>,
    /// The same, if the rules have counters. Each is as that player's next turn starts.
    pub counters: Vec<Counters>,
    pub mover: Seat,
    pub stage: Stage,
}

/// One player's part of that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Standing {
    pub score: Steps,
    /// In a row.
    pub busts: usize,
}

/// How near a game is to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    Open,
    /// The goal is reached, and so many turns are still to come.
    FinalRound {
        leader: Seat,
        score: Steps,
        turns: usize,
    },
    /// With the winner, unless it is a tie.
    Over(Option<Seat>),
}

impl Standing {
    #[inline]
    pub fn with_score(score: Steps) -> Self {
        Self { score, busts: 0 }
    }

    #[inline]
    pub fn has_opened(self) -> bool {
        self.score > Steps::ZERO
    }
}

impl Standings {
    pub const NONE: Self = Self {
        players: Vec::new(),
        cards: Vec::new(),
        counters: Vec::new(),
        mover: Seat::FIRST,
        stage: Stage::Open,
    };

    /// A race for two in which nobody has reached the goal, as its mover sees it.
    pub fn of_two(mover: Seat, mine: Standing, theirs: Standing) -> Self {
        let players = if mover == Seat::FIRST { vec![mine, theirs] } else { vec![theirs, mine] };
        Self { players, mover, ..Self::NONE }
    }

    /// The race of the mover and the best of the others, if there are others.
    pub fn as_a_duel(&self) -> Self {
        let (mover, seats) = (self.mover, self.players.len());
        let best =
            mover.onwards(seats).take(seats - 1).min_by_key(|seat| Reverse(self.of(*seat).score));
        let other = match (self.stage, best) {
            (Stage::FinalRound { leader, .. }, _) => leader,
            (_, Some(best)) if seats > 2 => best,
            _ => return self.clone(),
        };
        let is_first = mover.index() < other.index();
        let (pair, own) =
            if is_first { ([mover, other], Seat::FIRST) } else { ([other, mover], Seat::SECOND) };
        let last_turn = |score| Stage::FinalRound { leader: own.next(2), score, turns: 1 };
        Self {
            players: pair.map(|seat| self.of(seat)).into(),
            counters: pair
                .iter()
                .filter_map(|seat| self.counters.get(seat.index()))
                .copied()
                .collect(),
            mover: own,
            stage: self.leader().map_or(Stage::Open, last_turn),
            ..Self::NONE
        }
    }

    /// One player's part of these, as a game alone.
    pub fn alone(&self, seat: Seat) -> Self {
        Self {
            players: vec![self.of(seat)],
            cards: self.cards.get(seat.index()).into_iter().copied().collect(),
            counters: self.counters.get(seat.index()).into_iter().copied().collect(),
            ..Self::NONE
        }
    }

    /// The seats but one, in the order in which they move after it.
    pub fn others(&self, seat: Seat) -> impl Iterator<Item = Seat> + use<> {
        seat.onwards(self.players.len()).take(self.players.len() - 1)
    }

    /// The seat that has just moved.
    pub fn last_mover(&self) -> Seat {
        self.others(self.mover).last().unwrap_or(self.mover)
    }

    /// A seat's share of the win, once the game is over. Those who tie share it equally.
    pub fn share_of(&self, seat: Seat) -> f64 {
        if let Stage::Over(Some(winner)) = self.stage {
            return f64::from(winner == seat);
        }
        let best = self.scores().max_set();
        if best.contains(&self.of(seat).score) { 1.0 / best.len() as f64 } else { 0.0 }
    }

    /// Becomes a copy of other standings of a race for two, in the memory that it has.
    #[inline(always)]
    pub fn reset_to(&mut self, other: &Self) {
        self.players[..2].copy_from_slice(&other.players[..2]);
        (self.mover, self.stage) = (other.mover, other.stage);
    }

    /// The same for any standings.
    pub fn copy_from(&mut self, other: &Self) {
        self.players.clone_from(&other.players);
        self.cards.clone_from(&other.cards);
        self.counters.clone_from(&other.counters);
        (self.mover, self.stage) = (other.mover, other.stage);
    }

    pub fn counters_of_the_mover(&self) -> Counters {
        self.counters_of(self.mover)
    }

    pub fn counters_of(&self, seat: Seat) -> Counters {
        self.counters.get(seat.index()).copied().unwrap_or_default()
    }

    #[inline]
    pub fn of(&self, seat: Seat) -> Standing {
        self.players[seat.index()]
    }

    #[inline]
    pub fn of_the_mover(&self) -> Standing {
        self.of(self.mover)
    }

    /// The game must be played on a card.
    #[inline]
    pub fn card_of_the_mover(&self) -> Card {
        self.cards[self.mover.index()]
    }

    /// By seat.
    #[inline]
    pub fn scores(&self) -> impl Iterator<Item = Steps> + Clone {
        self.players.iter().map(|player| player.score)
    }

    /// The score to beat, in a final round.
    #[inline]
    pub fn leader(&self) -> Option<Steps> {
        if let Stage::FinalRound { score, .. } = self.stage { Some(score) } else { None }
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Over(_))
    }
}
