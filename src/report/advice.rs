//! The report on what to do with a roll.

use serde_json::json;

use super::{Answer, Block, Json, Table, row};
use crate::play::advise::{Action, Advice, Position};
use crate::play::hands::Hands;
use crate::rules::Rules;
use crate::words::{counted, grouped, percent, rounded};

pub(crate) fn answer(rules: &Rules, position: &Position, advice: &Advice) -> Answer<'static> {
    let unlike = !Hands::new(&rules.hand).are_alike();
    let table = || {
        let rows = advice.choices.iter().map(|it| {
            let action = match it.action {
                Action::Bank => "bank",
                Action::Throw => "throw",
                Action::Bust => "bust",
            };
            let total = position.total.saturating_add(it.points);
            let mut row = row![
                it.keep,
                it.points,
                total,
                it.left.0,
                action,
                it.value,
                (advice.value - it.value).max(0.0)
            ];
            row.extend(unlike.then(|| it.left.1.as_str().into()));
            row
        });
        let mut table = Table::new("advice", "keep,points,total,left,action,value,gives_up", rows);
        table.columns.extend(unlike.then(|| "hand".into()));
        table
    };
    let (measure, worth) = match position.scores {
        Some(_) => ("win_chance", format!("The chance to win is then {}.", percent(advice.value))),
        None => (
            "expected_points",
            format!("The turn is then worth {} points on average.", rounded(advice.value)),
        ),
    };
    let action = match advice.choices.first() {
        None => format!("Nothing in {} scores: {}.", position.roll, rules.file.bust),
        Some(best) if rules.turn.is_none() => format!(
            "These rules have no [turn], so there is no choice: {} scores {}.",
            position.roll, best.points
        ),
        Some(best) => match best.action {
            Action::Bank => format!(
                "Keep {} and bank {}.",
                best.keep,
                grouped(position.total.saturating_add(best.points))
            ),
            Action::Throw if unlike => format!(
                "Keep {} and throw {} ({}).",
                best.keep,
                counted(best.left.0, "die"),
                best.left.1
            ),
            Action::Throw => {
                format!("Keep {} and throw {}.", best.keep, counted(best.left.0, "die"))
            }
            Action::Bust => "The turn must end with less than may be banked.".into(),
        },
    };
    let json = json!({
        "measure": measure,
        "value": advice.value,
        "bust": advice.choices.is_empty(),
        "options": table().to_json(),
    });
    let opening =
        rules.turn.filter(|turn| turn.opening > turn.min_bank && position.scores.is_none());
    let opening = opening.map(|turn| {
        let way =
            if rules.game.is_some() { " For one who has not, give --scores 0,THEIRS." } else { "" };
        format!("This is for a player who has opened with {}.{way}", grouped(turn.opening))
    });
    let listing = (!advice.choices.is_empty()).then(|| Block::Table(table()));
    Answer {
        blocks: [format!("{action} {worth}")]
            .into_iter()
            .chain(opening)
            .map(Block::Sentences)
            .chain(listing)
            .collect(),
        csv: table(),
        json: Json::Whole(json),
    }
}
