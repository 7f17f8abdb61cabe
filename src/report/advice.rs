//! The report on what to do with a roll.

use std::io::{self, Write};

use super::format::json;
use super::{Answer, Block};
use crate::context::Context;
use crate::message::option_with;
use crate::play::{Action, Advice, AdviseResult, Measure};
use crate::table::Table;
use crate::words::{counted, grouped, percent, rounded};

impl Answer for AdviseResult {
    fn blocks(&self, context: &Context) -> Vec<Block<'_>> {
        let worth = match self.measure {
            Measure::WinChance => format!("The chance to win is then {}.", percent(self.value)),
            Measure::ExpectedPoints => {
                format!("The turn is then worth {} points on average.", rounded(self.value))
            }
        };
        let advice = format!("{} {worth}", best_action(self));
        let sentences =
            [self.caveat(context), Some(advice), opened(self, context)].into_iter().flatten();
        let listing = (!self.bust).then(|| Block::Table(self.csv()));
        sentences.map(Block::sentences).chain(listing).collect()
    }

    fn csv(&self) -> Table<'_> {
        let dice = &self.asked.0.hand.dice;
        let are_alike = dice.iter().all(|die| die.weights() == dice[0].weights());
        let hand = if are_alike { "" } else { ",hand,hand_names" };
        let columns = format!("keep,points,total,left,action,value,gives_up{hand}");
        Table::of_records("advice", &columns, &self.options)
    }

    fn write_json(&self, out: &mut dyn Write, _: &Context) -> io::Result<()> {
        json::write(self, out)
    }

    /// Advice that plays for points would risk a total that is enough to end the game.
    fn caveat(&self, context: &Context) -> Option<String> {
        let game = self.asked.0.game.filter(|_| self.reaches_goal)?;
        Some(format!(
            "This turn can total {}, which reaches the goal of {}: to bank it would {}. This \
             advice plays for points and ignores the goal. To play to win, give {}.",
            grouped(self.options.iter().map(|it| it.total).max()?),
            grouped(game.goal),
            if game.final_round { "start the final round" } else { "win" },
            context.spell(option_with("scores", "MINE,THEIRS")),
        ))
    }
}

fn best_action(result: &AdviseResult) -> String {
    let (rules, roll) = &result.asked;
    let Some(Advice { keep, points, total, left, action, hand_names, .. }) = result.options.first()
    else {
        return format!("Nothing in {roll} scores: {}.", rules.file.bust);
    };
    match (action, hand_names) {
        _ if rules.turn.is_none() => {
            format!("These rules have no [turn], so there is no choice: {roll} scores {points}.")
        }
        (Action::Bank, _) => format!("Keep {keep} and bank {}.", grouped(total)),
        (Action::Throw, Some(names)) => {
            format!("Keep {keep} and throw {}: {names}.", counted(left, "die"))
        }
        (Action::Throw, None) => format!("Keep {keep} and throw {}.", counted(left, "die")),
        (Action::Bust, _) => "The turn must end with less than may be banked.".into(),
    }
}

/// Advice for points takes it that the player has opened.
fn opened(result: &AdviseResult, context: &Context) -> Option<String> {
    let rules = &result.asked.0;
    let turn = rules
        .turn
        .filter(|it| it.opening > it.min_bank && result.measure == Measure::ExpectedPoints)?;
    let scores = context.spell(option_with("scores", "0,THEIRS"));
    let way =
        rules.game.map(|_| format!(" For one who has not, give {scores}.")).unwrap_or_default();
    Some(format!("This is for a player who has opened with {}.{way}", grouped(turn.opening)))
}
