//! How the best player plays.

use itertools::Itertools;

use super::figure::{Gauge, ReviewFigure};
use super::reviewer::Draft;
use super::sample::{Play, Sample};
use crate::base::words::{busts, counted, listed, rounded};
use crate::base::{Context, Result};
use crate::play::simulate::Estimate;
use crate::questions::TurnResult;

/// A sentence names so many boxes or combinations.
const NAMED: usize = 3;

pub(super) fn describe(
    draft: &mut Draft,
    sample: &Sample,
    turn: &TurnResult,
    context: &Context,
) -> Result<()> {
    let throws: usize = sample.plays.iter().map(|play| play.throws).sum();
    let throws = Gauge::Throws.write(throws as f64 / sample.turns() as f64);
    let throws = if throws == "1" { "once".into() } else { format!("about {throws} times") };
    if turn.rules.card.is_some() {
        draft.keep(ReviewFigure::exact(Gauge::Points, sample.mean));
        draft.say(format!(
            "The best player scores {} on average, and throws {throws} in a turn.",
            rounded(sample.mean)
        ));
        boxes(draft, sample);
        let settings = sample.settings();
        draft.method.push(format!("Exact for the score. The rest is simulated: {settings}."));
        return Ok(());
    }
    draft.keep(ReviewFigure::exact(Gauge::Points, turn.expected_points));
    let bust = draft.keep(ReviewFigure::exact(Gauge::Bust, turn.bust));
    draft.say(format!(
        "Playing for points, the best player throws {throws} in a turn, and scores {} on average. \
         Such a turn {}. {}",
        rounded(turn.expected_points),
        busts(turn.bust),
        if turn.bust > 0.0 { draft.beside(&bust) } else { String::new() },
    ));
    match turn.when_to_bank() {
        Some(thresholds) => draft.findings.push(thresholds),
        None if turn.rules.turn.is_some() => usual_stop(draft, sample),
        None => combinations(draft, turn),
    }
    draft.findings.extend(turn.past_the_goal(context));
    let settings = sample.settings();
    draft.method.push(match turn.when_to_bank() {
        _ if turn.one_throw => "Exact.".into(),
        None if turn.rules.turn.is_some() => {
            format!("Exact for the points and the busts. The rest is simulated: {settings}.")
        }
        _ => format!("Exact, but for the throws, which are simulated: {settings}."),
    });
    Ok(())
}

/// For a turn with too many positions to list.
fn usual_stop(draft: &mut Draft, sample: &Sample) {
    let stops = sample.stops();
    if stops.is_empty() {
        return;
    }
    if stops.iter().all(|(_, banks)| *banks == 0.0) {
        return draft.say("They throw on for as long as they may.".into());
    }
    let usual = stops.iter().rev().take_while(|(_, banks)| *banks > 0.5).last();
    let habit = match usual {
        None => "Even at the higher totals, they throw on at least as often as they bank.".into(),
        Some(usual) if *usual == stops[0] => "At any total, they bank more often than not.".into(),
        Some((total, _)) => format!(
            "They usually bank once they can bank {}, and usually throw on with less.",
            counted(total, "point")
        ),
    };
    draft.say(format!("When to bank depends on the dice, and not on the total alone. {habit}"));
}

fn combinations(draft: &mut Draft, turn: &TurnResult) {
    let used = turn.combinations.iter().filter(|odds| odds.used > 0.0);
    let used = used.sorted_by(|a, b| b.used.total_cmp(&a.used)).map(|odds| {
        let name = format!("\"{}\"", odds.combination);
        let figure = draft.keep(ReviewFigure::exact(Gauge::Scored, odds.used).about(&name));
        format!("{name} in {}", figure.written())
    });
    let used = used.collect_vec();
    if !used.is_empty() {
        draft.say(format!("They score {} of turns.", listed(used.iter().take(NAMED))));
    }
}

fn boxes(draft: &mut Draft, sample: &Sample) {
    let Some(first) = sample.plays.first().filter(|play| play.fills.len() > 1) else { return };
    let of_box = |name: &String| {
        let fill = |play: &Play| {
            let (turn, (_, is_zero)) = play.fills.iter().find_position(|fill| fill.0 == *name)?;
            Some((turn as f64 + 1.0, f64::from(*is_zero)))
        };
        let fills = sample.plays.iter().filter_map(fill).collect_vec();
        let turn = Estimate::ratio(&fills.iter().map(|(turn, _)| (*turn, 1.0)).collect_vec())?;
        let figure = ReviewFigure::simulated(Gauge::FilledInTurn, turn, fills.len() as u64);
        let zeros = fills.iter().map(|(_, zero)| zero).sum::<f64>() / fills.len() as f64;
        Some((figure.about(&format!("\"{name}\"")), zeros))
    };
    let boxes = first.fills.iter().filter_map(|(name, _)| of_box(name));
    let boxes = boxes.sorted_by(|a, b| a.0.value.total_cmp(&b.0.value)).collect_vec();
    let name = |figure: &ReviewFigure| figure.of.clone().unwrap_or_default();
    let named = NAMED.min(boxes.len() / 2);
    let [early, late] = [&boxes[..named], &boxes[boxes.len() - named..]]
        .map(|some| listed(some.iter().map(|(figure, _)| name(figure))));
    let mut text = if boxes.iter().all(|(figure, _)| figure.margin() == Some(0.0)) {
        "They fill the boxes in the same order in every game.".into()
    } else {
        format!("They tend to fill {early} first, and to leave {late} for last.")
    };
    let most_zeros = boxes.iter().max_by(|a, b| a.1.total_cmp(&b.1));
    if let Some((figure, zeros)) = most_zeros.filter(|(_, zeros)| *zeros > 0.0) {
        text += &format!(
            " The box that most often holds 0 is {}, in about {:.0}% of games.",
            name(figure),
            (100.0 * zeros).max(1.0)
        );
    }
    draft.say(text);
    draft.figures.extend(boxes.into_iter().map(|(figure, _)| figure));
}
