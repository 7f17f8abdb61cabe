//! Goes through a rising turn. A level is a total, and a place is a position.

use super::positions::{Offer, Position};
use super::throw::{Choice, Ends};
use super::tie_order::best_choice;
use super::turn::KeepGraph;
use crate::play::graph::walk::{Node, Spot, Walk};
use crate::play::state::{Action, Aim, Steps, TurnEnd};

#[derive(Clone, Copy)]
pub(crate) struct KeepWalk<'a> {
    pub turn: &'a KeepGraph,
    pub aim: Aim<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum KeepChoice<'a> {
    /// Among the keeps of a throw from some total and position, in the order that breaks ties.
    Keep(Offer, &'a [Choice]),
    /// What to do after a keep that has led here.
    Action(Offer),
}

impl Offer {
    #[inline(always)]
    pub fn at(Spot { level, place }: Spot) -> Self {
        Self { total: Steps(level), position: Position::of_index(place) }
    }

    #[inline(always)]
    pub fn spot(self) -> Spot {
        Spot { level: self.total.0, place: self.position.index() }
    }

    #[inline(always)]
    pub fn after(self, choice: Choice) -> Self {
        Self { total: choice.added_to(self.total), position: choice.next }
    }
}

impl<'a> KeepWalk<'a> {
    /// The turn of a player who has opened, and plays for points.
    pub fn for_points(turn: &'a KeepGraph) -> Self {
        Self { turn, aim: Aim::for_points(turn.least(true)) }
    }

    /// What follows a keep. `banks` is asked only if the player has a choice.
    #[inline(always)]
    pub fn act(&self, at: Offer, banks: impl FnOnce() -> bool) -> Node<KeepChoice<'a>> {
        after(at, self.aim.act(self.turn.freedoms[at.position], at.total, banks))
    }

    /// The choices of a player who takes the keep that leads to the highest `worth`.
    #[inline(always)]
    pub fn by_worth(
        self,
        worth: impl Fn(Offer) -> f64,
        banks: impl Fn(Offer) -> bool,
    ) -> impl Fn(KeepChoice<'a>) -> Node<KeepChoice<'a>> {
        #[inline(always)]
        move |choice| match choice {
            KeepChoice::Keep(from, keeps) => {
                let best = best_choice(keeps, |keep| worth(from.after(keep)));
                Node::Choice(KeepChoice::Action(best.map_or(from, |keep| from.after(keep))))
            }
            KeepChoice::Action(at) => self.act(at, || banks(at)),
        }
    }
}

#[inline(always)]
fn after<'a>(at: Offer, action: Action) -> Node<KeepChoice<'a>> {
    match action {
        Action::Bank => Node::End(TurnEnd::Bank(at.total), at.position.index()),
        Action::Throw => Node::Throw(at.spot()),
        _ => Node::End(TurnEnd::Bust, 0),
    }
}

impl<'a> Walk for KeepWalk<'a> {
    type Choice = KeepChoice<'a>;

    fn places(&self) -> usize {
        self.turn.positions.count()
    }

    fn odds_count(&self) -> usize {
        self.places()
    }

    #[inline(always)]
    fn odds_at(&self, spot: Spot) -> usize {
        spot.place
    }

    /// Each class, and then a bust, a wipe and a win.
    #[inline]
    fn chances(&self, odds: usize) -> impl Iterator<Item = f64> {
        let throw = &self.turn.throws[Position::of_index(odds)];
        let Ends { bust, wipe, win } = throw.ends();
        throw.classes.iter().map(|class| class.chance).chain([bust, wipe, win])
    }

    #[inline(always)]
    fn outcome(&self, spot: Spot, index: usize) -> Node<KeepChoice<'a>> {
        let from = Offer::at(spot);
        let classes = &self.turn.throws[from.position].classes;
        match classes.get(index) {
            Some(class) => Node::Choice(KeepChoice::Keep(from, &class.choices)),
            None => {
                Node::End([TurnEnd::Bust, TurnEnd::Wipe, TurnEnd::Win][index - classes.len()], 0)
            }
        }
    }

    fn options(&self, choice: KeepChoice<'a>) -> Vec<Node<KeepChoice<'a>>> {
        match choice {
            KeepChoice::Keep(from, keeps) => keeps
                .iter()
                .map(|keep| Node::Choice(KeepChoice::Action(from.after(*keep))))
                .collect(),
            KeepChoice::Action(at) => {
                let actions = self.aim.actions(self.turn.freedoms[at.position], at.total);
                actions.iter().map(|action| after(at, *action)).collect()
            }
        }
    }
}
