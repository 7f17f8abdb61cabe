//! What the question `game` finds on a card that is played for a target, or to win.

use std::sync::Arc;

use super::GameOptions;
use crate::base::{Context, ErrorKind, Result, message, option, question};
use crate::play::graph::CardGraph;
use crate::play::solve::{CardChances, Objective};
use crate::play::state::Rulebook;
use crate::rules::Rules;

#[derive(Default)]
pub(super) struct Chances {
    pub first_player_wins: Option<f64>,
    /// The target that was given, with its best chance.
    pub target: Option<(i64, f64)>,
    /// The same for every target, if that was asked for.
    pub targets: Option<Vec<(i64, f64)>>,
}

impl Chances {
    pub fn of(
        rules: &Rules,
        model: &Arc<CardGraph>,
        options: &GameOptions,
        context: &Context,
    ) -> Result<Self> {
        let rulebook = Rulebook::of_a_card(rules, context)?;
        let chance = |objective, seats| {
            CardChances::new(model, objective, &rulebook.start(seats), context)
                .map(|chances| chances.now())
        };
        let duel = (options.seats == Some(2)).then(|| chance(Objective::Win, 2));
        let first_player_wins = duel.transpose().map_err(|error| {
            let instead = message![
                question("advise"),
                " with ",
                option("their_cards"),
                " plays any card to win"
            ];
            if error.kind() == ErrorKind::Limit { error.help(instead) } else { error }
        })?;
        let Some(target) = options.target else {
            return Ok(Self { first_player_wins, ..Self::default() });
        };
        let targets = (options.full || options.win_chances)
            .then(|| CardChances::of_every_target(model, context));
        let targets = targets.transpose()?;
        let best = match &targets {
            Some(all) => {
                all.iter().find(|(score, _)| *score >= target).map_or(0.0, |(_, chance)| *chance)
            }
            None => chance(Objective::FinalTarget(target), 1)?,
        };
        Ok(Self { first_player_wins, target: Some((target, best)), targets })
    }
}
