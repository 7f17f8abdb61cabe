//! The report on what to do with a roll.

use std::io::{self, Write};

use itertools::Itertools;

use super::format::json;
use super::page::{Entry, Grid, Section};
use super::{Answer, Block};
use crate::analysis::{Cell, Table};
use crate::base::words::{capitalized, counted, grouped, listed, percent, rounded};
use crate::base::{Context, option_with};
use crate::dice::Fraction;
use crate::play::state::Action;
use crate::questions::{Advice, AdviseResult, BoxChance, Measure};
use crate::rules::{FinalRound, Trigger};

impl Answer for AdviseResult {
    fn blocks(&self, context: &Context) -> Vec<Block<'_>> {
        let worth = match self.measure {
            Measure::WinChance => format!("The chance to win is then {}.", percent(self.value)),
            Measure::ExpectedPoints if self.options.is_empty() => {
                format!("The turn is worth {} points.", rounded(self.value))
            }
            Measure::ExpectedPoints => {
                format!("The turn is then worth {} points on average.", rounded(self.value))
            }
            Measure::TargetChance if let Some(score) = self.final_score => {
                format!(
                    "The chance of a final score of {} or more is then {}.",
                    grouped(score),
                    percent(self.value)
                )
            }
            Measure::BoxChance => {
                let name = self.of_box.as_deref().unwrap_or_default();
                format!(
                    "The chance that the last roll fits \"{name}\" is then {}.",
                    percent(self.value)
                )
            }
            Measure::TargetChance => format!(
                "The chance to {} with {} or more is then {}.",
                if self.asked.0.card.is_some() { "fill a box" } else { "end the turn" },
                grouped(self.target.unwrap_or_default()),
                percent(self.value)
            ),
            Measure::FinalScore => {
                format!("The final score is then {} on average.", rounded(self.value))
            }
        };
        let exact = self.fraction.as_ref().map(|exact| format!(" Exactly, that is {exact}."));
        let advice = format!("{} {worth}{}", best_action(self), exact.unwrap_or_default());
        let sentences = [
            past_the_goal(self, context),
            Some(advice),
            beside_the_mean(self),
            opened(self, context),
        ]
        .into_iter()
        .flatten()
        .chain(self.remarks.iter().cloned());
        let listing = (!self.options.is_empty()).then(|| Block::Table(listing(self)));
        let boxes = (!self.boxes.is_empty()).then(|| Block::Table(boxes(self)));
        sentences.map(Block::sentences).chain(listing).chain(boxes).collect()
    }

    fn csv(&self) -> Table<'_> {
        // A spreadsheet would read a fraction in one cell as a date.
        let table = listing(self).select(|name| name != "fraction");
        let exact = if self.fraction.is_some() { ",value_num,value_den" } else { "" };
        let opened = if self.opened.is_some() { ",opened" } else { "" };
        let row = |(mut row, option): (Vec<Cell>, &Advice)| {
            let exact =
                option.fraction.iter().flat_map(|exact| [exact.numerator(), exact.denominator()]);
            row.extend(exact.map(Cell::Digits).chain(self.opened.map(Cell::from)));
            row
        };
        Table::new(
            "advice",
            &(table.columns.join(",") + exact + opened),
            table.rows().zip(&self.options).map(row),
        )
    }

    fn write_json(&self, out: &mut dyn Write, _: &Context) -> io::Result<()> {
        json::write(self, out)
    }

    fn caveat(&self, context: &Context) -> Option<String> {
        let all = past_the_goal(self, context).into_iter().chain(self.remarks.iter().cloned());
        all.reduce(|a, b| format!("{a} {b}"))
    }

    fn sections(&self, context: &Context) -> Vec<Section> {
        let options = (!self.options.is_empty()).then(|| options_grid(self));
        let row = |odds: &BoxChance| {
            vec![
                Entry::text(&odds.name),
                with_fraction(Entry::percent(odds.chance), &odds.fraction),
            ]
        };
        let title = "The best chance of each box in this turn";
        let boxes = (!self.boxes.is_empty())
            .then(|| Grid::new(title, ["Box", "Chance"], self.boxes.iter().map(row)));
        vec![
            Section::new("Advice")
                .with(Block::paragraphs(self.blocks(context)))
                .with(options)
                .with(boxes),
        ]
    }
}

fn listing(result: &AdviseResult) -> Table<'_> {
    let rules = &result.asked.0;
    let has_places =
        !rules.hand.is_of_one_kind() || result.options.iter().any(|option| option.hand.is_some());
    let hand = if has_places { ",hand,hand_names" } else { "" };
    let of_box = if rules.card.is_some() { ",box" } else { "" };
    let has = |is_wanted: fn(&Advice) -> bool| result.options.iter().any(is_wanted);
    let triggers = if rules.triggers.iter().any(Trigger::is_optional) { ",triggers" } else { "" };
    let picked = if has(|option| option.picked.is_some()) { ",picked" } else { "" };
    let mean = if result.for_the_mean.is_some() { ",mean" } else { "" };
    let fraction = if result.fraction.is_some() { ",fraction" } else { "" };
    let columns = format!(
        "keep,points,total,left,action{of_box},value,gives_up{mean}{fraction}{hand}{triggers}{picked}"
    );
    Table::of_records("advice", &columns, &result.options)
}

fn boxes(result: &AdviseResult) -> Table<'_> {
    let columns = if result.fraction.is_some() { "box,chance,fraction" } else { "box,chance" };
    Table { is_in_percent: true, ..Table::of_records("boxes", columns, &result.boxes) }
}

fn with_fraction(entry: Entry, exact: &Option<Fraction>) -> Entry {
    exact.iter().fold(entry, Entry::with_fraction)
}

/// Whether play for the mean would do otherwise, and what each would give up of the other's aim.
fn beside_the_mean(result: &AdviseResult) -> Option<String> {
    let (place, best) = (result.for_the_mean?, result.options.first()?);
    let other = &result.options[place];
    if place == 0 {
        return (result.options.len() > 1).then(|| "Play for the mean would do the same.".into());
    }
    let triggers = if other.triggers.is_empty() { "" } else { "use a trigger and " };
    Some(format!(
        "Play for the mean would {triggers}{}. That scores {} more on average, but its chance is {}.",
        hold_or_fill(other),
        rounded(other.mean? - best.mean?),
        percent(other.value),
    ))
}

fn options_grid(result: &AdviseResult) -> Grid {
    let (worth, entry): (_, fn(f64) -> Entry) = match result.measure {
        Measure::ExpectedPoints => ("Mean turn", Entry::decimal),
        Measure::FinalScore => ("Mean final score", Entry::decimal),
        Measure::WinChance => ("Chance to win", Entry::percent),
        Measure::TargetChance => ("Chance of the target", Entry::percent),
        Measure::BoxChance => ("Chance of the box", Entry::percent),
    };
    let row = |option: &Advice| {
        let dice = option.hand_names.clone().unwrap_or_else(|| counted(option.left, "die"));
        let action = match (option.action, &option.of_box) {
            (Action::Throw | Action::Reroll, _) => format!("Throw {dice}"),
            (_, Some(of_box)) => format!("Fill \"{of_box}\""),
            (Action::Bank, _) => "Bank".into(),
            (Action::Score, _) => "Stop".into(),
            (Action::Bust, _) => "Bust".into(),
            (Action::Win, _) => "Win".into(),
        };
        let action = use_of_triggers(option) + &action;
        let (keep, total) = (Entry::roll(&option.keep), Entry::whole(option.total));
        let value = with_fraction(entry(option.value), &option.fraction);
        let row = [keep, Entry::text(&action), total, value, entry(option.gives_up)];
        row.into_iter().chain(option.mean.map(Entry::decimal)).collect_vec()
    };
    let columns = ["Keep", "Then", "Turn total", worth, "Gives up"];
    let columns = columns.into_iter().chain(result.for_the_mean.map(|_| "Mean final score"));
    Grid::new("Every option, best first", columns, result.options.iter().map(row)).cards()
}

/// Without scores, a player is taken to have opened. JSON and CSV say so in `opened`.
fn opened(result: &AdviseResult, context: &Context) -> Option<String> {
    let rules = &result.asked.0;
    let turn =
        rules.turn.filter(|turn| turn.has_opening() && result.measure != Measure::WinChance)?;
    let other = (rules.game.is_some() && result.target.is_none()).then(|| {
        format!(" For one who has not, give {}.", context.spell(option_with("scores", "0,THEIRS")))
    });
    let opening = grouped(turn.opening);
    Some(format!(
        "This is for a player who has opened with {opening}.{}",
        other.unwrap_or_default()
    ))
}

/// Advice that plays for points would risk a total that is enough to end the game.
fn past_the_goal(result: &AdviseResult, context: &Context) -> Option<String> {
    let game = result.asked.0.game.filter(|_| result.reaches_goal)?;
    Some(format!(
        "This turn can total {}, which reaches the goal of {}: to bank it would {}. This \
             advice plays for points and ignores the goal. To play to win, give {}.",
        grouped(result.options.iter().map(|option| option.total).max()?),
        grouped(game.goal),
        match game.final_round {
            FinalRound::Nobody if game.exact => "win, but only with the goal hit exactly",
            FinalRound::Nobody => "win",
            _ => "start the final round",
        },
        context.spell(option_with("scores", "MINE,THEIRS")),
    ))
}

/// `Use "fortune" on 2 3. `
fn use_of_triggers(option: &Advice) -> String {
    let names =
        listed(option.triggers.iter().dedup_with_count().map(|(count, name)| match count {
            1 => format!("\"{name}\""),
            _ => format!("\"{name}\" {count} times"),
        }));
    let picked = option.picked.map(|dice| format!(" on {dice}")).unwrap_or_default();
    if names.is_empty() { names } else { format!("Use {names}{picked}. ") }
}

fn best_action(result: &AdviseResult) -> String {
    let (rules, roll) = &result.asked;
    let Some(best @ Advice { keep, points, total, left, action, hand_names, overshoots, .. }) =
        result.options.first()
    else {
        let bust = &rules.file.bust;
        return match result.effect {
            Some("win") => format!("{roll} wins the game at once."),
            Some("wipe") => format!("{roll} is a bust that wipes out the score."),
            Some(_) => format!("{roll} is a bust, whatever else it shows."),
            None if !rules.has_regular_turn() => format!("{roll} ends the turn: {bust}."),
            None => format!("Nothing in {roll} scores: {bust}."),
        };
    };
    let keep = if keep.is_empty() { "nothing".into() } else { keep.to_string() };
    let action = match (action, hand_names) {
        (Action::Win, _) => "That wins the game at once.".into(),
        (Action::Throw, _) if rules.has_a_bag() && roll.is_empty() => "Throw on.".into(),
        (Action::Throw, _) if rules.has_a_bag() => format!("Keep {keep} and throw on."),
        (Action::Reroll, _) if rules.reroll.is_none() && best.keep.is_empty() => {
            format!("Throw {} again.", counted(left, "die"))
        }
        (Action::Reroll | Action::Score, _) => hold_or_score(best, result.rerolls_left),
        _ if result.is_of_an_offer && *total == 0 => {
            "Turn down the offer, and start afresh.".into()
        }
        _ if result.is_of_an_offer => {
            format!("Take the offer, and throw {}.", counted(left, "die"))
        }
        (Action::Bank, _) if roll.is_empty() => format!("Bank {}.", grouped(total)),
        (Action::Throw, _) if roll.is_empty() => format!("Throw {}.", counted(left, "die")),
        (Action::Bust, _) if rules.turn.is_none() && rules.has_regular_turn() => {
            format!("{roll} scores {points}, which may not be banked from this score.")
        }
        (Action::Throw, _) if rules.turn.is_none() => format!("Throw {}.", counted(left, "die")),
        (Action::Bank, _) if rules.turn.is_none() && !rules.has_regular_turn() => {
            format!("Score {}.", grouped(total))
        }
        (Action::Bank, _) if rules.turn.is_none() => {
            format!("These rules have no [turn], so there is no choice: {roll} scores {points}.")
        }
        (Action::Bank, _) => format!("Keep {keep} and bank {}.", grouped(total)),
        (Action::Throw, Some(names)) => {
            format!("Keep {keep} and throw {}: {names}.", counted(left, "die"))
        }
        (Action::Throw, None) => format!("Keep {keep} and throw {}.", counted(left, "die")),
        (Action::Bust, _) if *overshoots && !roll.is_empty() => {
            format!("Keep {keep} and bust, as that passes the goal.")
        }
        (Action::Bust, _) if !rules.has_regular_turn() => "The turn ends in a bust.".into(),
        (Action::Bust, _) => "The turn must end with a total that may not be banked.".into(),
    };
    use_of_triggers(best) + &action
}

fn hold_or_fill(best: &Advice) -> String {
    let (keep, points, dice) = (best.keep, grouped(best.points), counted(best.left, "die"));
    let names = best.hand_names.as_ref().map(|names| format!(": {names}")).unwrap_or_default();
    match (best.action, &best.of_box) {
        (Action::Reroll, _) if keep.is_empty() => "hold nothing and throw again".into(),
        (Action::Reroll, _) => format!("hold {keep} and throw {dice}{names}"),
        (_, Some(of_box)) => format!("write {points} into \"{of_box}\""),
        _ => format!("stop and score {points}"),
    }
}

fn hold_or_score(best: &Advice, rerolls_left: Option<usize>) -> String {
    let action = hold_or_fill(best);
    match rerolls_left {
        Some(0) => format!("With no re-roll left, {action}."),
        Some(left) => format!("With {} left, {action}.", counted(left, "re-roll")),
        None => capitalized(&action) + ".",
    }
}
