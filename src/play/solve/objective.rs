//! What each end of a turn is worth to the player whose turn it is.

use crate::base::{Context, Result};
use crate::play::graph::Graph;
use crate::play::state::{Stage, State, TurnEnd};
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

/// The worth of an end is `offset`, plus a factor times the worth of any turn that follows.
pub(super) struct EndWorth<'a> {
    pub offset: f64,
    pub next: Option<(f64, State<'a>)>,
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

    pub(super) fn worth<'a>(self, ended: &State<'a>, end: TurnEnd) -> EndWorth<'a> {
        let (rulebook, mover, mut next) =
            (ended.rulebook, ended.standings.mover, ended.next_turn());
        let points = match end {
            TurnEnd::Bank(total) => rulebook.step().points(total),
            TurnEnd::Fill(entry) => entry.points,
            TurnEnd::Bust | TurnEnd::Wipe | TurnEnd::Win => 0,
        };
        // Where points add up, the score so far has no bearing on what is still to come.
        let mut take_score = || std::mem::take(&mut next.standings.players[mover.index()].score);
        let (offset, factor) = match self {
            Self::Target(target) => (f64::from(points >= target), None),
            Self::Points => {
                take_score();
                let (penalty, busts) = (rulebook.race().penalty, ended.standings.of(mover).busts);
                let is_due = end.is_bust() && penalty.is_due(busts);
                (points as f64 - if is_due { penalty.points as f64 } else { 0.0 }, Some(1.0))
            }
            Self::FinalScore => (rulebook.step().points(take_score()) as f64, Some(1.0)),
            Self::Win => match next.standings.stage {
                Stage::Over(winner) => (winner.map_or(0.5, |seat| f64::from(seat == mover)), None),
                _ => (1.0, Some(-1.0)),
            },
        };
        EndWorth {
            offset,
            next: factor.filter(|_| !next.standings.is_over()).map(|factor| (factor, next)),
        }
    }
}
