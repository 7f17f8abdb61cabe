//! A game: what each end of a turn does to the standings, for any number of seats.

use super::penalty::Penalty;
use super::seat::Seat;
use super::steps::{StepSize, Steps};
use super::turn::TurnModel;
use crate::error::{Error, ErrorKind, Result};
use crate::message::{message, option_with};
use crate::rules::{GameRules, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TurnEnd {
    Bust,
    /// Where a turn is one throw, this may be 0 or less.
    Bank(Steps),
}

/// What one player carries from turn to turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Standing {
    pub score: Steps,
    /// In a row.
    pub busts: usize,
}

/// How a game of up to `N` players stands between turns.
#[derive(Clone, Copy)]
pub(crate) struct Standings<const N: usize> {
    players: [Standing; N],
    seats: usize,
    pub mover: Seat,
    /// Once the goal is reached: who leads, and how many turns are still to come.
    final_round: Option<(Seat, usize)>,
}

/// What the game asks of a turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Aim {
    /// The least total that may be banked.
    pub least: Steps,
    /// The least of those that reaches the goal, or in a last turn beats the leader.
    pub enough: Steps,
    /// Less than enough loses the game.
    pub is_last: bool,
}

/// The rules of a game, with points counted in steps.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct GameModel {
    pub step: StepSize,
    pub goal: Steps,
    /// The lowest score that can occur.
    pub floor: Steps,
    pub final_round: bool,
    pub penalty: Penalty,
    /// The points of the penalty.
    cost: Steps,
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

impl<const N: usize> Standings<N> {
    /// The first `seats` of `players` play, and none of them has reached the goal.
    pub fn new(players: [Standing; N], seats: usize, mover: Seat) -> Self {
        Self { players, seats, mover, final_round: None }
    }

    #[inline]
    pub fn of(&self, seat: Seat) -> Standing {
        self.players[seat.index()]
    }

    /// The score to beat, in a final round.
    #[inline]
    pub fn leader(&self) -> Option<Steps> {
        self.final_round.map(|(leader, _)| self.of(leader).score)
    }
}

impl Aim {
    /// A turn that is part of no game.
    pub fn for_points(least: Steps) -> Self {
        Self { least, enough: Steps::MAX, is_last: false }
    }
}

impl GameModel {
    /// A game of pressing one's luck, in which `divisor` divides every keep.
    pub fn pressed(game: GameRules, penalty: Penalty, divisor: i64) -> Self {
        let settings = step_settings(game, penalty).into_iter().map(|(_, points)| points);
        let step = StepSize::dividing(settings.chain([divisor]));
        let cost = step.steps(penalty.points);
        Self { penalty, cost, ..Self::one_throw(game, step, penalty.points > 0) }
    }

    /// A game of one throw a turn. If a turn `can_lose` points, `step` must divide the floor.
    pub fn one_throw(game: GameRules, step: StepSize, can_lose: bool) -> Self {
        let GameRules { goal, final_round, floor } = game;
        let (goal, floor) = (step.steps(goal), step.steps(if can_lose { floor } else { 0 }));
        Self { step, goal, floor, final_round, penalty: Penalty::NONE, cost: Steps::ZERO }
    }

    pub fn without_penalty(self) -> Self {
        Self { penalty: Penalty::NONE, cost: Steps::ZERO, ..self }
    }

    pub fn has_penalty(&self) -> bool {
        self.cost > Steps::ZERO
    }

    /// How many scores there are short of the goal.
    #[inline]
    pub fn scores(&self) -> usize {
        (self.goal - self.floor).row()
    }

    /// The place of a score among them.
    #[inline]
    pub fn place(&self, score: Steps) -> usize {
        (score - self.floor).row()
    }

    /// The inverse of [`Self::place`].
    #[inline]
    pub fn score(&self, place: usize) -> Steps {
        self.floor + Steps::of_row(place)
    }

    /// The least score that reaches the goal or, in a final round, takes the lead.
    #[inline]
    pub fn target(&self, leader: Option<Steps>) -> Steps {
        leader.map_or(self.goal, |leader| leader + Steps::ONE)
    }

    #[inline]
    pub fn aim(&self, turn: &TurnModel, standing: Standing, leader: Option<Steps>) -> Aim {
        let least = turn.least(standing.has_opened());
        let enough = standing.score.short_of(self.target(leader)).max(least);
        Aim { least, enough, is_last: leader.is_some() }
    }

    /// What a turn adds to a score, net of any penalty but before the floor is applied.
    #[inline(always)]
    pub fn gain(&self, standing: Standing, end: TurnEnd) -> Steps {
        match end {
            TurnEnd::Bank(total) => total,
            TurnEnd::Bust if self.penalty.after_bust(standing.busts).1 => Steps::ZERO - self.cost,
            TurnEnd::Bust => Steps::ZERO,
        }
    }

    /// The mover's standing after a turn.
    #[inline(always)]
    pub fn after_turn(&self, standing: Standing, end: TurnEnd) -> Standing {
        let score = (standing.score + self.gain(standing, end)).max(self.floor);
        let busts =
            if end == TurnEnd::Bust { self.penalty.after_bust(standing.busts).0 } else { 0 };
        Standing { score, busts }
    }

    /// Scores the mover's turn and passes the dice on. Gives the winner, if the game is over.
    #[inline(always)]
    pub fn end_turn<const N: usize>(&self, game: &mut Standings<N>, end: TurnEnd) -> Option<Seat> {
        let (mover, standing) = (game.mover, self.after_turn(game.of(game.mover), end));
        let takes_the_lead = standing.score >= self.target(game.leader());
        game.players[mover.index()] = standing;
        game.final_round = match game.final_round {
            Some((leader, turns)) => Some((if takes_the_lead { mover } else { leader }, turns - 1)),
            None => {
                takes_the_lead.then_some((mover, if self.final_round { game.seats - 1 } else { 0 }))
            }
        };
        game.mover = mover.next(game.seats);
        game.final_round.filter(|(_, turns)| *turns == 0).map(|(winner, _)| winner)
    }
}

/// The settings that the step of a game's scores must divide, as it does the keeps.
pub(crate) fn step_settings(game: GameRules, penalty: Penalty) -> Vec<(&'static str, i64)> {
    let settings =
        [("turn.penalty.points", penalty.points), ("game.floor", game.floor.max(-i64::MAX))];
    if penalty.points > 0 { settings.into() } else { Vec::new() }
}

pub(crate) fn cannot_end(why: &str) -> Error {
    Error::new(ErrorKind::Rules, format!("the game cannot end: {why}"))
}

impl Rules {
    pub(crate) fn game_rules(&self) -> Result<GameRules> {
        self.game.ok_or_else(|| {
            Error::input(format!("{} has no `[game]`, and so no goal", self.name()))
                .help(message!["give one with ", option_with("set", "game.goal=10000")])
        })
    }
}
