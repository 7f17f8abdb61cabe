//! Which rules matter: what changes when each is left out.

use itertools::Itertools;
use rayon::prelude::*;

use super::games::{Games, for_points, mean};
use super::weights::Weights;
use crate::base::{Context, Result};
use crate::play::simulate::{Quantity, Series, Venue};
use crate::play::solve::SolvedCard;
use crate::play::turn::Turn;
use crate::questions::TurnResult;
use crate::rules::{Deed, Effect, FinalRound, HotDice, Keeping, Moment, Rules, TurnRules};

/// A rule that can be left out.
#[derive(Clone)]
enum Part {
    Combo(usize),
    Trigger(String),
    /// What it is called, and the setting and value that do away with it.
    Setting(&'static str, &'static str, &'static str),
}

impl Part {
    fn name(&self, rules: &Rules) -> String {
        match self {
            Self::Combo(combo) => format!("\"{}\"", rules.combo_name(*combo)),
            Self::Trigger(name) => format!("\"{name}\""),
            Self::Setting(name, ..) => name.to_string(),
        }
    }

    fn left_out(&self, rules: &Rules) -> Result<Rules> {
        match self {
            Self::Combo(combo) => Ok(rules.only(|other| other != *combo)),
            Self::Trigger(name) => rules.without_trigger(name),
            Self::Setting(_, setting, value) => rules.with(setting, value),
        }
    }
}

/// The rules that show in the points of a turn or a card, and those that show only in a race.
fn parts(rules: &Rules) -> [Vec<Part>; 2] {
    let (turn, card, game) = (rules.turn, rules.card.as_ref(), rules.game);
    let in_turn = |has: fn(TurnRules) -> bool| turn.is_some_and(has);
    // In other turns, these two only say how the dice are handled.
    let [has_hot_dice, keeps_all] = [
        in_turn(|turn| turn.hot_dice != HotDice::Never),
        in_turn(|turn| turn.keep == Keeping::All),
    ]
    .map(|is_there| is_there && rules.has_regular_turn());
    let pays_repeats = card.and_then(|card| card.repeat).is_some_and(|repeat| repeat.points != 0);
    let of_turns = [
        (has_hot_dice && rules.dice() > 1, "hot dice", "turn.hot_dice", "false"),
        (in_turn(|turn| turn.min_bank > 0), "the least bank", "turn.min_bank", "0"),
        (in_turn(|turn| turn.penalty.is_some()), "the penalty", "turn.penalty.points", "0"),
        (keeps_all, "having to keep all", "turn.keep", "any"),
        (card.is_some_and(|card| card.bonus.is_some()), "the bonus", "card.bonus.points", "0"),
        (pays_repeats, "the pay for repeats", "card.repeat.points", "0"),
    ];
    let has_final_round = game.is_some_and(|game| game.final_round != FinalRound::Nobody);
    let of_games = [
        (game.is_some() && in_turn(|turn| turn.has_opening()), "the opening", "turn.opening", "0"),
        (has_final_round, "the final round", "game.final_round", "false"),
        (game.is_some_and(|game| game.exact), "the exact goal", "game.exact", "false"),
        (game.is_some_and(|game| game.piggyback), "piggybacking", "game.piggyback", "false"),
        (rules.bank_if.is_some(), "the condition on a bank", "game.bank_if", "1 == 1"),
    ];
    let settings = |settings: &[(bool, &'static str, &'static str, &'static str)]| {
        let present = settings.iter().filter(|(is_there, ..)| *is_there);
        present.map(|&(_, name, setting, value)| Part::Setting(name, setting, value)).collect_vec()
    };
    let (mut of_turns, mut of_games) = (settings(&of_turns), settings(&of_games));
    for (combo, written) in rules.combos().iter().enumerate() {
        let is_of_the_race = matches!(written.effect(), Some(Effect::Win | Effect::Wipe));
        let list = if game.is_some() && is_of_the_race { &mut of_games } else { &mut of_turns };
        list.push(Part::Combo(combo));
    }
    for trigger in rules.distinct_triggers() {
        // One turn would spend at once a power that has to last the game.
        let is_of_the_race = trigger.moment == Moment::End
            || trigger.deed == Some(Deed::Win)
            || rules.carries_counters();
        let list = if game.is_some() && is_of_the_race { &mut of_games } else { &mut of_turns };
        list.push(Part::Trigger(trigger.name().into()));
    }
    [of_turns, of_games]
}

pub(super) fn weigh(games: &Games, turn: &TurnResult, context: &Context) -> Result<Weights> {
    let (rules, with_solves) = (games.rules, games.venue.context().quiet());
    let card = rules.card.as_ref().map(|_| SolvedCard::new(rules, &with_solves)).transpose()?;
    let points = |part: &Part| match (part, &card) {
        (Part::Combo(of_box), Some(card)) => card.mean_without(*of_box, context),
        (_, Some(_)) => Ok(SolvedCard::new(&part.left_out(rules)?, context)?.mean()),
        (_, None) => Ok(Turn::solve_in(&part.left_out(rules)?, context)?.expected_points()),
    };
    let throws = |part: &Part| {
        let lesser = part.left_out(rules)?;
        let series = Series::of(games.count, games.seed);
        let played = Venue::new(&lesser, context)?.play(&for_points(2), series)?;
        Ok(mean(&played, Quantity::Throws).change_from(mean(games.of_two(), Quantity::Throws)))
    };
    let [of_turns, of_games] = parts(rules).map(|parts| parts.into_par_iter().with_max_len(1));
    let (of_turns, of_games) = rayon::join(
        || of_turns.map(|part| (part.name(rules), points(&part))).collect(),
        || of_games.map(|part| (part.name(rules), throws(&part))).collect(),
    );
    Ok(Weights {
        is_a_card: card.is_some(),
        points: card.as_ref().map_or(turn.expected_points, SolvedCard::mean),
        of_turns,
        of_games,
        games: games.count,
        seed: games.seed,
    })
}
