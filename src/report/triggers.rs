//! Counters and triggers as tables, for a page.

use itertools::Itertools;

use super::page::{Entry, Grid};
use super::plain_words::Wording;
use crate::base::words::{counted, grouped, listed};
use crate::rules::{Counter, Deed, Moment, Rules, Trigger};

/// Those that cannot change are left out, unless a combination reads them.
pub(super) fn counters(rules: &Rules) -> Option<Grid> {
    let is_read = |place: &usize| rules.combos().iter().any(|combo| combo.counters.contains(place));
    let shown =
        (0..rules.counters.len()).filter(|place| rules.changing.contains(place) || is_read(place));
    let row = |counter: &Counter| {
        let by_seat = if counter.starts.iter().all_equal() { "" } else { ", by seat" };
        vec![
            Entry::code(&counter.name),
            Entry::text(&(listed(counter.starts.iter().dedup().map(grouped)) + by_seat)),
            Entry::whole(counter.most),
            Entry::text(if counter.lasts_the_game { "the game" } else { "a turn" }),
        ]
    };
    let rows = shown.map(|place| row(&rules.counters[place])).collect_vec();
    (!rows.is_empty())
        .then(|| Grid::new("Counters", ["Counter", "Starts at", "Most", "Lasts"], rows).cards())
}

/// Those that can fire.
pub(super) fn triggers(rules: &Rules) -> Option<Grid> {
    let row = |trigger: &Trigger| {
        let (condition, sets) = &trigger.written.written;
        let patterns = trigger.written.patterns.iter().map(|pattern| pattern.text.as_str());
        vec![
            Entry::text(trigger.name()),
            Entry::text(&when(trigger)),
            (patterns.len() > 0).then(|| Entry::choices(patterns)).into(),
            condition.as_deref().map(Entry::code).into(),
            (!sets.is_empty()).then(|| Entry::code(&sets.join("; "))).into(),
            deed(rules, trigger).map(|deed| Entry::text(&deed)).into(),
        ]
    };
    let (title, columns) = (
        "Triggers, in the order in which they are asked",
        ["Trigger", "When", "Dice", "If", "Sets", "Then"],
    );
    (!rules.triggers.is_empty())
        .then(|| Grid::new(title, columns, rules.distinct_triggers().map(row)).cards())
}

pub(super) fn when(trigger: &Trigger) -> String {
    let moment = match trigger.moment {
        Moment::Throw => "after a throw",
        Moment::Bust => "at a bust",
        Moment::Keep => "after a keep",
        Moment::Bank => "at a bank",
        Moment::End => "when a turn is scored",
    };
    let times = Some(trigger.times)
        .filter(|times| *times > 1)
        .map(|times| format!(", up to {times} times"));
    format!(
        "{moment}{}{}",
        if trigger.is_optional() { ", by choice" } else { "" },
        times.unwrap_or_default()
    )
}

pub(super) fn deed(rules: &Rules, trigger: &Trigger) -> Option<String> {
    let faces = rules.hand.faces;
    Some(match (trigger.deed?, trigger.moment) {
        (Deed::Throw, Moment::Keep) => "the player must throw on".into(),
        (Deed::Throw, _) => "the same dice are thrown again".into(),
        (Deed::Bank, _) => "the total is banked".into(),
        (Deed::Bust, _) => "the turn is a bust".into(),
        (Deed::Win, _) => "the player wins".into(),
        (Deed::Reroll(1), _) => "the player throws one die again".into(),
        (Deed::Reroll(most), _) => format!("the player throws up to {most} dice again"),
        (Deed::Change(face), _) => format!("the player turns one die to {}", faces.label(face)),
        (Deed::ChangeBy(()), _) => match &trigger.written.deed.as_ref()?.value {
            Deed::ChangeBy(formula) => format!(
                "the player turns one die to {}",
                Wording { rules, combo: None }.say(formula)
            ),
            _ => return None,
        },
        (Deed::Add(count), _) => format!("the throw gets {} more", counted(count, "die")),
        (Deed::Release(face), _) => format!("a held {} goes back to the hand", faces.label(face)),
    })
}
