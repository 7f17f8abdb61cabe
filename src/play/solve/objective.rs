//! What each end of a turn is worth to the player whose turn it is.

use crate::base::{Context, Result};
use crate::play::graph::Graph;
use crate::play::state::{Rulebook, Standings, Steps, TurnEnd, TurnState};
use crate::rules::Rules;

/// What a player plays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Objective {
    /// The most points a turn in the long run, net of penalties.
    Points,
    /// The best chance to end this turn with so many points or more.
    Target(i64),
    /// The best chance to end this turn on a roll that some combination fits.
    Fit,
    /// The best mean final score.
    FinalScore,
    /// The best chance of a final score of so many points or more.
    FinalTarget(i64),
    /// The best chance to win against one other player, who plays for that too.
    Win,
    /// The best chance to win against others who play for points. What follows the turn is valued for
    /// the player whose turn it was.
    BestReply,
}

/// The worth of an end is `offset`, plus [`Objective::factor`] times the worth of any turn that follows.
pub(super) struct EndWorth {
    pub offset: f64,
    pub goes_on: bool,
    /// What that turn is offered.
    pub offer: Option<TurnState>,
}

impl Objective {
    /// The graph on which it is solved. A turn on a card is never alone, as it must fill a box.
    pub fn graph<'a>(self, rules: &'a Rules, seats: usize, context: &Context) -> Result<Graph<'a>> {
        if self.is_of_one_turn() && rules.card.is_none() {
            return Graph::of_a_turn(rules, context);
        }
        Graph::of_a_game(rules, seats, context)
    }

    pub fn is_of_one_turn(self) -> bool {
        matches!(self, Self::Points | Self::Target(_) | Self::Fit)
    }

    pub fn is_a_chance(self) -> bool {
        !matches!(self, Self::Points | Self::FinalScore)
    }

    /// What the end of a turn is worth by itself, if the objective [is of one](Self::is_of_one_turn).
    /// `busts` came before it.
    pub(super) fn of_one_end(self, rulebook: &Rulebook, end: TurnEnd, busts: usize) -> i64 {
        match self {
            Self::Target(target) if end.is_bust() => i64::from(target <= 0),
            Self::Target(target) => i64::from(rulebook.net_points(end, busts) >= target),
            Self::Fit => i64::from(!end.is_bust()),
            _ => rulebook.net_points(end, busts),
        }
    }

    /// What the worth of the next turn to its mover is worth to this one.
    pub(super) fn factor(self) -> f64 {
        if self == Self::Win { -1.0 } else { 1.0 }
    }

    /// `standings` are those of a turn that has ended, and become those of the next.
    pub(super) fn worth(
        self,
        rulebook: &Rulebook,
        ended: &TurnState,
        standings: &mut Standings,
    ) -> Result<EndWorth> {
        let (mover, busts) = (standings.mover, standings.of_the_mover().busts);
        let (end, _) = rulebook.finish_turn(standings, ended)?;
        let (is_over, score) =
            (standings.is_over(), rulebook.step().points(standings.of(mover).score));
        let offset = match self {
            Self::Points | Self::Target(_) | Self::Fit => {
                self.of_one_end(rulebook, end, busts) as f64
            }
            Self::FinalScore => score as f64,
            Self::FinalTarget(target) => f64::from(is_over && score >= target),
            Self::Win | Self::BestReply if is_over => standings.share_of(mover),
            Self::Win => 1.0,
            Self::BestReply => 0.0,
        };
        // Where points add up, the score so far has no bearing on what is still to come.
        if !self.is_a_chance() {
            standings.players[mover.index()].score = Steps::ZERO;
        }
        let goes_on = !matches!(self, Self::Target(_) | Self::Fit) && !is_over;
        Ok(EndWorth { offset, goes_on, offer: rulebook.offer((ended, end), standings) })
    }
}
