//! Sentences on what advice takes for granted, or leaves out.

use super::situation::Situation;
use crate::base::words::{grouped, listed};
use crate::base::{Context, message, option, option_with};
use crate::play::state::State;
use crate::rules::{FinalRound, Holding, Scope};

impl Situation<'_> {
    /// `best` is the value of the best option.
    pub fn remarks(&self, state: &State, best: Option<f64>, context: &Context) -> Vec<String> {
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
        let is_open =
            options.scores.zip(rules.game).is_some_and(|([_, theirs], game)| theirs < game.goal);
        let seat = (seats_differ && is_open && options.seat.is_none()).then(|| {
            message![
                "This is for the player who moved first; for the other, give ",
                option_with("seat", 2),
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
        let is_hopeless = options.target.is_some() && best == Some(0.0);
        let hopeless = is_hopeless.then(|| {
            message!["No play from here reaches the target, so no option is better than another."]
        });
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
