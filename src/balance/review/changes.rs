//! What differs between two versions of the rules.

use itertools::Itertools;

use super::figure::{Gauge, ReviewFigure};
use super::skill::{CHANCE, HABIT, POINTS};
use super::{ReviewResult, ReviewSection, Topic};
use crate::analysis::Finding;
use crate::base::words::listed;

/// What a figure is called, if it is one of those that sum a game up.
fn headline(figure: &ReviewFigure) -> Option<&'static str> {
    Some(match (figure.figure, figure.players, figure.of.as_deref()) {
        (Gauge::Throws, Some(2), _) => "the throws in a game for two",
        (Gauge::Throws, Some(4), _) => "the throws in a game for four",
        (Gauge::FirstSeatToWin, ..) => "the first seat's wins, of two who play to win",
        (Gauge::FirstSeat, Some(2), _) => "the first seat's wins, of two who play for points",
        (Gauge::FirstSeat, Some(4), _) => "the first seat's wins among four",
        (Gauge::BestPlayWins, _, Some(POINTS)) => "the best player's wins against play for points",
        (Gauge::BestPlayWins, _, Some(HABIT)) => "the best player's wins against a habit",
        (Gauge::BestPlayWins, _, Some(CHANCE)) => "the best player's wins against chance",
        (Gauge::RealDecisions, ..) => "the real decisions in a turn",
        (Gauge::Comebacks, Some(2), _) => "the comebacks in games for two",
        (Gauge::Points, ..) => "the best player's points",
        (Gauge::Bust, ..) => "the best player's busts",
        _ => return None,
    })
}

/// Whether two figures differ by more than chance would explain, and by enough to be seen.
fn differ(before: &ReviewFigure, after: &ReviewFigure) -> bool {
    let [first, second] = [before, after].map(|figure| figure.margin().unwrap_or(0.0));
    (after.value - before.value).abs() > first.hypot(second) && before.written() != after.written()
}

pub(super) fn section(result: &ReviewResult) -> ReviewSection {
    let (before, after): (Vec<_>, Vec<_>) =
        result.figures.iter().partition(|figure| figure.rules == result.names[0]);
    let pairs = after.iter().filter_map(|after| {
        Some((headline(after)?, *before.iter().find(|before| before.is_like(after))?, *after))
    });
    let (changed, alike): (Vec<_>, Vec<_>) = pairs.partition(|(_, old, new)| differ(old, new));
    let line = |(what, old, new): &(&str, &ReviewFigure, &ReviewFigure)| {
        let way = if new.value > old.value { "up" } else { "down" };
        format!("{what}: {way} from {} to {}", old.with_margin(), new.with_margin())
    };
    let span = match &result.names[..] {
        [old, new] if old != "Before" => format!("From {old} to {new}"),
        _ => "With the changes".into(),
    };
    let mut findings = vec![if changed.is_empty() {
        Finding::new(format!("{span}, none of the main figures differs clearly."))
    } else {
        Finding::with_lines(format!("{span}, these differ:"), changed.iter().map(line).collect())
    }];
    if !changed.is_empty() && !alike.is_empty() {
        let alike = alike.iter().map(|(what, ..)| what.to_string()).collect();
        findings.push(Finding::with_lines("These show no clear difference:".into(), alike));
    }
    let idle = |figures: &[&ReviewFigure]| {
        let idle = figures.iter().filter(|rule| rule.figure == Gauge::PointsWithout);
        idle.filter_map(|rule| Some((rule.of.clone()?, rule.value == 0.0))).collect_vec()
    };
    let (was, is) = (idle(&before), idle(&after));
    for (is_idle, words) in [(true, "no longer depend on"), (false, "now also depend on")] {
        let turned = is
            .iter()
            .filter(|(rule, idle)| *idle == is_idle && was.contains(&(rule.clone(), !is_idle)));
        let turned = listed(turned.map(|(rule, _)| rule));
        let sentence = format!("The best player's points {words} {turned}.");
        findings.extend((!turned.is_empty()).then(|| Finding::new(sentence)));
    }
    let method = "Both versions are worked out alike, with the same seed. A figure with a margin is \
                  simulated, and the others are exact. A difference counts if it is outside the \
                  margins at 95%, so luck alone puts about 1 simulated figure in 20 on the list.";
    let topic = Topic::Changes;
    ReviewSection { topic, title: topic.title(), findings, method: Some(method.into()) }
}
