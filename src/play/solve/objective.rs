//! What each end of a turn is worth to the player whose turn it is.

use crate::base::{Context, Result};
use crate::play::graph::Graph;
use crate::play::state::{Rulebook, Stage, Standings, TurnState};
use crate::rules::Rules;

/// What a player plays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Objective {
    /// The most points a turn in the long run, net of penalties.
    Points,
    /// The best chance to end this turn with so many points or more.
    Target(i64),
    /// The best mean final score.
    FinalScore,
    /// The best chance to win against one other player, who plays for that too.
    Win,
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
    pub fn graph<'a>(self, rules: &'a Rules, context: &Context) -> Result<Graph<'a>> {
        match self {
            Self::Points | Self::Target(_) if rules.card.is_none() => {
                Graph::of_a_turn(rules, context)
            }
            _ => Graph::of_a_game(rules, self.seats(), context),
        }
    }

    pub fn seats(self) -> usize {
        if self == Self::Win { 2 } else { 1 }
    }

    pub fn is_a_chance(self) -> bool {
        matches!(self, Self::Target(_) | Self::Win)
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
        let points = rulebook.net_points(end, busts);
        // Where points add up, the score so far has no bearing on what is still to come.
        let mut take_score = || std::mem::take(&mut standings.players[mover.index()].score);
        let offset = match self {
            Self::Target(target) if end.is_bust() => f64::from(target <= 0),
            Self::Target(target) => f64::from(points >= target),
            Self::Points => {
                take_score();
                points as f64
            }
            Self::FinalScore => rulebook.step().points(take_score()) as f64,
            Self::Win => match standings.stage {
                Stage::Over(winner) => winner.map_or(0.5, |seat| f64::from(seat == mover)),
                _ => 1.0,
            },
        };
        let goes_on = !matches!(self, Self::Target(_)) && !standings.is_over();
        Ok(EndWorth { offset, goes_on, offer: rulebook.offer((ended, end), standings) })
    }
}
