//! A game: what each end of a turn does to the standings, for any number of seats.

use super::classify::Choices;
use super::penalty::Penalty;
use super::positions::Position;
use super::seat::Seat;
use super::steps::{StepSize, Steps};
use crate::error::{Error, ErrorKind, Result};
use crate::message::{message, option_with, question};
use crate::rules::{Effect, FinalRound, GameRules, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TurnEnd {
    Bust,
    /// A bust that takes a score above 0 back to 0.
    Wipe,
    /// The mover wins the game at once.
    Win,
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

/// What a bank leaves for the next player to go on from, under `piggyback`.
#[derive(Clone, Copy)]
pub(crate) struct Offer {
    pub total: Steps,
    pub position: Position,
}

/// Who may take an [`Offer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Piggyback {
    Nobody,
    Anyone,
    OnceOpened,
}

/// The rules of a game, with points counted in steps.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct GameModel {
    pub step: StepSize,
    pub goal: Steps,
    /// The lowest score that can occur.
    pub floor: Steps,
    /// The highest score that an exact goal allows.
    highest: Option<Steps>,
    final_round: FinalRound,
    piggyback: Piggyback,
    /// A turn can lower a score other than by a penalty: by a wipe, or by scoring below 0.
    pub can_fall: bool,
    pub penalty: Penalty,
    /// The points of the penalty.
    pub cost: Steps,
}

impl TurnEnd {
    #[inline]
    pub fn is_bust(self) -> bool {
        matches!(self, Self::Bust | Self::Wipe)
    }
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

    /// By seat.
    #[inline]
    pub fn scores(&self) -> impl Iterator<Item = Steps> + Clone {
        self.players[..self.seats].iter().map(|it| it.score)
    }

    /// The score to beat, in a final round.
    #[inline]
    pub fn leader(&self) -> Option<Steps> {
        self.final_round.map(|(leader, _)| self.of(leader).score)
    }
}

impl GameModel {
    /// A game of pressing one's luck, in which `divisor` divides every keep.
    pub fn pressed(rules: &Rules, penalty: Penalty, divisor: i64) -> Result<Self> {
        let (game, can_lose) = (rules.game_rules()?, penalty.points > 0);
        let settings = step_settings(game, penalty.points, can_lose).into_iter();
        let step = StepSize::dividing(settings.map(|(_, points)| points).chain([divisor]));
        let piggyback = match (game.piggyback, rules.turn.map(|turn| turn.opening)) {
            (false, _) => Piggyback::Nobody,
            (true, Some(1..)) => Piggyback::OnceOpened,
            (true, _) => Piggyback::Anyone,
        };
        let (cost, can_fall) = (step.steps(penalty.points), rules.has_effect(Effect::Wipe));
        Ok(Self { penalty, cost, piggyback, can_fall, ..Self::one_throw(game, step, can_lose) })
    }

    /// A game in which a turn ends on one roll's score. `step` divides the [`step_settings`].
    pub fn one_throw(game: GameRules, step: StepSize, can_lose: bool) -> Self {
        let lowest_start = game.start.into_iter().fold(0, i64::min);
        let goal = step.steps(game.goal);
        let is_on_a_step = step.points(goal) == game.goal;
        Self {
            step,
            goal,
            floor: step.steps(if can_lose { game.floor } else { lowest_start }),
            highest: game.exact.then(|| if is_on_a_step { goal } else { goal - Steps::ONE }),
            final_round: game.final_round,
            piggyback: Piggyback::Nobody,
            can_fall: can_lose,
            penalty: Penalty::NONE,
            cost: Steps::ZERO,
        }
    }

    pub fn without_penalty(self) -> Self {
        Self { penalty: Penalty::NONE, cost: Steps::ZERO, ..self }
    }

    pub fn has_penalty(&self) -> bool {
        self.cost > Steps::ZERO
    }

    /// How a seat starts the game.
    pub fn start(&self, rules: &GameRules, seat: Seat) -> Standing {
        Standing::with_score(self.step.steps(rules.start[seat.index()]))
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

    pub fn is_exact(&self) -> bool {
        self.highest.is_some()
    }

    /// The highest total that does not take a score past an exact goal.
    #[inline]
    pub fn ceiling(&self, score: Steps) -> Steps {
        self.highest.map_or(Steps::MAX, |highest| highest - score)
    }

    /// The choices that a player must weigh: all, if fewer points can be better in one position.
    pub fn choices(&self, rules: &Rules) -> Choices {
        let can_hurt = self.has_final_round() || self.is_exact() || self.has_piggyback();
        if can_hurt || rules.bank_if.is_some() { Choices::All } else { Choices::Richest }
    }

    pub fn has_final_round(&self) -> bool {
        self.final_round != FinalRound::Nobody
    }

    /// Whether it matters, beside the scores, in which seat the mover is.
    pub fn tells_seats_apart(&self) -> bool {
        self.final_round == FinalRound::LaterSeats
    }

    /// How many of so many seats get a last turn, once this one has reached the goal.
    #[inline]
    pub fn replies(&self, seat: Seat, seats: usize) -> usize {
        match self.final_round {
            FinalRound::Nobody => 0,
            FinalRound::Everyone => seats - 1,
            FinalRound::LaterSeats => seats - 1 - seat.index(),
        }
    }

    #[inline]
    pub fn has_piggyback(&self) -> bool {
        self.piggyback != Piggyback::Nobody
    }

    /// Whether a player may take what the bank before has left.
    #[inline]
    pub fn may_piggyback(&self, standing: Standing) -> bool {
        self.piggyback == Piggyback::Anyone
            || (self.piggyback == Piggyback::OnceOpened && standing.has_opened())
    }

    /// What a turn adds to a score, net of any wipe and penalty but before the floor is applied.
    #[inline(always)]
    pub fn gain(&self, standing: Standing, end: TurnEnd) -> Steps {
        let cost =
            || if self.penalty.after_bust(standing.busts).1 { self.cost } else { Steps::ZERO };
        match end {
            TurnEnd::Bank(total) => total,
            TurnEnd::Bust => Steps::ZERO - cost(),
            TurnEnd::Wipe => Steps::ZERO - standing.score.max(Steps::ZERO) - cost(),
            TurnEnd::Win => Steps::ZERO,
        }
    }

    /// The mover's standing after a turn.
    #[inline(always)]
    pub fn after_turn(&self, standing: Standing, end: TurnEnd) -> Standing {
        let score = (standing.score + self.gain(standing, end)).max(self.floor);
        let busts = if end.is_bust() { self.penalty.after_bust(standing.busts).0 } else { 0 };
        Standing { score, busts }
    }

    /// Scores the mover's turn and passes the dice on. Gives the winner, if the game is over.
    #[inline(always)]
    pub fn end_turn<const N: usize>(&self, game: &mut Standings<N>, end: TurnEnd) -> Option<Seat> {
        let (mover, standing) = (game.mover, self.after_turn(game.of(game.mover), end));
        let takes_the_lead = standing.score >= self.target(game.leader());
        game.players[mover.index()] = standing;
        game.final_round = match game.final_round {
            _ if end == TurnEnd::Win => Some((mover, 0)),
            Some((leader, turns)) => Some((if takes_the_lead { mover } else { leader }, turns - 1)),
            None => takes_the_lead.then(|| (mover, self.replies(mover, game.seats))),
        };
        game.mover = mover.next(game.seats);
        game.final_round.filter(|(_, turns)| *turns == 0).map(|(winner, _)| winner)
    }
}

/// The settings that the step of a game's scores must divide, as it does the keeps.
pub(crate) fn step_settings(
    game: GameRules,
    penalty: i64,
    can_lose: bool,
) -> Vec<(&'static str, i64)> {
    let floor = if can_lose { game.floor.max(-i64::MAX) } else { 0 };
    let starts = game.start.map(|points| ("game.start", points));
    let settings =
        [("turn.penalty.points", penalty), ("game.floor", floor)].into_iter().chain(starts);
    settings.filter(|(_, points)| *points != 0).collect()
}

pub(crate) fn cannot_end(why: &str) -> Error {
    Error::new(ErrorKind::Rules, format!("the game cannot end: {why}"))
}

impl Rules {
    pub(crate) fn game_rules(&self) -> Result<GameRules> {
        self.game.ok_or_else(|| {
            if self.card.is_some() {
                return Error::input(format!(
                    "{} is played on a card, and has no goal",
                    self.name()
                ));
            }
            let error = Error::input(format!("{} has no `[game]`, and so no goal", self.name()));
            let error = match self.moves.all().any(|it| it.points > 0) {
                true => {
                    error.help(message!["give one with ", option_with("set", "game.goal=10000")])
                }
                false => error.help("nothing scores above 0, so no goal could be reached"),
            };
            match self.reroll {
                Some(_) => error.help(message![question("turn"), " solves one turn, with no goal"]),
                None => error,
            }
        })
    }
}
