//! The report on what to do with a roll.

use serde_json::json;

use super::{Answer, Block, Json, Table, row};
use crate::play::advise::{Action, Advice, Choice, Position};
use crate::play::hands::Hands;
use crate::rules::Rules;
use crate::words::{counted, grouped, percent, rounded};

pub(crate) fn answer(rules: &Rules, position: &Position, advice: &Advice) -> Answer<'static> {
    let hands = Hands::new(&rules.hand);
    let unlike = !hands.are_alike();
    let size = |it: &Choice| it.left.map_or(0, |hand| hands.size(hand));
    let spell = |it: &Choice, how: fn(&Hands, usize) -> String| {
        it.left.map_or(String::new(), |hand| how(&hands, hand))
    };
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
                size(it),
                action,
                it.value,
                (advice.value - it.value).max(0.0)
            ];
            if unlike {
                row.extend(row![spell(it, Hands::places), spell(it, Hands::names)]);
            }
            row
        });
        let hand = if unlike { ",hand,hand_names" } else { "" };
        Table::new("advice", &format!("keep,points,total,left,action,value,gives_up{hand}"), rows)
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
                "Keep {} and throw {}: {}.",
                best.keep,
                counted(size(best), "die"),
                spell(best, Hands::names)
            ),
            Action::Throw => {
                format!("Keep {} and throw {}.", best.keep, counted(size(best), "die"))
            }
            Action::Bust => "The turn must end with less than may be banked.".into(),
        },
    };
    let json = json!({
        "measure": measure,
        "value": advice.value,
        "bust": advice.choices.is_empty(),
        "reaches_goal": reaches_goal(rules, position, advice).is_some(),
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
        blocks: reaches_goal(rules, position, advice)
            .into_iter()
            .chain([format!("{action} {worth}")])
            .chain(opening)
            .map(Block::Sentences)
            .chain(listing)
            .collect(),
        csv: table(),
        json: Json::Whole(json),
    }
}

/// Advice that plays for points would risk a total that is enough to end the game.
pub(crate) fn reaches_goal(rules: &Rules, position: &Position, advice: &Advice) -> Option<String> {
    let game = rules.game.filter(|_| position.scores.is_none() && rules.turn.is_some())?;
    let total = position.total.saturating_add(advice.choices.iter().map(|it| it.points).max()?);
    let outcome = if game.final_round { "start the final round" } else { "win" };
    (total >= game.goal).then(|| {
        format!(
            "This turn can total {}, which reaches the goal of {}: to bank it would {outcome}. \
             This advice plays for points and ignores the goal. To play to win, give --scores \
             MINE,THEIRS.",
            grouped(total),
            grouped(game.goal),
        )
    })
}
