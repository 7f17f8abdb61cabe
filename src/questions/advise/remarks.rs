//! Sentences on what advice takes for granted, or leaves out.

use super::situation::Situation;
use crate::base::words::{grouped, listed};
use crate::base::{Context, Message, message, option, option_with};
use crate::play::solve::Objective;
use crate::play::state::{Seat, State};
use crate::rules::{FinalRound, Holding, Scope};

impl Situation<'_> {
    /// On a card or with several opponents: whether the chance to win is exact, and what they are
    /// taken to do.
    pub fn opponents(&self, state: &State, objective: Objective) -> Option<(bool, &'static str)> {
        let State { standings, rulebook, .. } = state;
        let is_full = |seat: Seat| {
            let mut boxes = rulebook.boxes.iter();
            boxes.any(|boxes| boxes.open(standings.cards[seat.index()].filled).next().is_none())
        };
        Some(match (objective, &self.rules.card) {
            (Objective::Win | Objective::BestReply, Some(_))
                if standings.others(standings.mover).all(is_full) =>
            {
                (true, "This is exact, as no opponent has a turn left. A tie shares the win.")
            }
            (Objective::Win, Some(_)) => {
                (true, "This is exact, for an opponent who plays to win too. A tie shares the win.")
            }
            (Objective::BestReply, Some(_)) if self.seats() == 2 => (
                false,
                "Too many boxes are open to solve both cards, so this is the best reply to an \
                 opponent who plays for their own mean. A tie shares the win.",
            ),
            (Objective::BestReply, Some(_)) => (
                false,
                "This is the best reply to opponents who each play for their own mean. A tie shares \
                 the win.",
            ),
            (Objective::BestReply, None) if standings.leader().is_some() => (
                true,
                "The final round has begun, so this is exact, for opponents who play to win too.",
            ),
            (Objective::BestReply, None) => (
                false,
                "Three or more players are not solved exactly. This is the best reply to opponents \
                 who play for points, and it plans later turns without seeing their scores again.",
            ),
            _ => return None,
        })
    }

    /// `best` is the value of the best option.
    pub fn remarks(
        &self,
        (state, objective): (&State, Objective),
        best: Option<f64>,
        context: &Context,
    ) -> Vec<String> {
        let (rules, options) = (self.rules, self.options);
        let reads_held = !rules.moves.with_held.is_empty()
            || !(rules.has_regular_turn() || rules.held_needs().is_empty());
        let may_hold = rules.has_a_bag() || (reads_held && self.dice.len() < rules.dice());
        let held = (may_hold && options.held.is_none()).then(|| {
            message![
                "This takes it that none of the dice set aside counts; name them with ",
                option("held"),
                "."
            ]
        });
        let seats_differ =
            rules.game.is_some_and(|game| game.final_round == FinalRound::LaterSeats);
        let (is_open, seats) = (state.standings.leader().is_none(), self.seats());
        let is_unclear = seats > 2 || (seats == 2 && is_open);
        let seat = (seats_differ && is_unclear && options.seat.is_none()).then(|| {
            if seats == 2 {
                return message![
                    "This is for the player who moved first; for the other, give ",
                    option_with("seat", 2),
                    "."
                ];
            }
            let seat = if is_open { "first" } else { "last" };
            message![
                format!("This is for the player in the {seat} seat; for another, give "),
                option("seat"),
                "."
            ]
        });
        let may_stay = rules.reroll.is_some_and(|reroll| {
            reroll.hold == Holding::Stays && (1..reroll.times).contains(&options.rerolls)
        });
        let stay = (may_stay && options.held.is_none()).then(|| {
            message!["This takes it that no die has to stay; name those with ", option("held"), "."]
        });
        let least = rules.turn.map_or(0, |turn| turn.min_bank);
        let too_little = (options.left.is_some() && (1..least).contains(&options.total))
            .then(|| message![format!("Less than {} may not be banked.", grouped(least))]);
        let is_alone = options.scores.is_none() && rules.card.is_none();
        let left_out = rules.left_out(Scope::Turn).filter(|_| is_alone);
        let hopeless = match objective {
            Objective::Target(_) => {
                Some("No play from here reaches the target, so no option is better than another.")
            }
            Objective::Fit => {
                Some("No play from here makes it fit, so no option is better than another.")
            }
            Objective::FinalTarget(_) => {
                Some("No play from here reaches that score, so this plays for the mean.")
            }
            _ => None,
        };
        let hopeless = hopeless.filter(|_| best == Some(0.0)).map(Message::from);
        let opponents = self.opponents(state, objective).map(|(_, sentence)| sentence.into());
        let is_given = |counter: &&usize| {
            options.counters.iter().any(|(name, _)| *name == rules.counters[**counter].name)
        };
        let assumed = state
            .standings
            .counters_of_the_mover()
            .spelled(&rules.counters, rules.changing.iter().filter(|counter| !is_given(counter)));
        let counters = (!assumed.is_empty()).then(|| {
            let moment = if self.roll.is_empty() { "" } else { " before this throw" };
            message![
                format!("This takes it that {assumed}{moment}; give other values with "),
                option("counters"),
                "."
            ]
        });
        let fired =
            state.fired.iter().map(|trigger| format!("\"{}\"", rules.triggers[*trigger].name()));
        let fired = (!state.fired.is_empty())
            .then(|| message![format!("This throw sets off {}.", listed(fired))]);
        fired
            .into_iter()
            .chain(hopeless)
            .chain(opponents)
            .chain(counters)
            .chain(held)
            .chain(stay)
            .chain(seat)
            .chain(too_little)
            .map(|remark| context.spell(remark))
            .chain(left_out)
            .collect()
    }
}
