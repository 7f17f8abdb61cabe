//! What the weights of the rules show: which dominate, and which never matter.

use itertools::Itertools;

use super::figure::{Gauge, ReviewFigure};
use super::reviewer::Draft;
use crate::analysis::Finding;
use crate::base::words::{counted, listed, rounded};
use crate::base::{Error, ErrorKind, Result};
use crate::play::simulate::Estimate;

/// A rule that moves the points by less than this share hardly matters.
const SLIGHT: f64 = 0.01;
/// One that moves them by this share dominates.
const DOMINANT: f64 = 1.0 / 3.0;
/// Two solves of one turn may differ by this share within their error.
const SOLVE_ERROR: f64 = 1e-8;

pub(super) struct Weights {
    pub is_a_card: bool,
    pub points: f64,
    /// The points of the best play without each rule of a turn or a card.
    pub of_turns: Vec<(String, Result<f64>)>,
    /// The share by which each rule of a race changes its throws.
    pub of_games: Vec<(String, Result<Estimate>)>,
    pub games: u64,
    pub seed: u64,
}

/// "12.0% less"
fn moves_by(figure: &ReviewFigure, [down, up]: [&str; 2]) -> String {
    let size = ReviewFigure { value: figure.value.abs(), low: None, high: None, ..figure.clone() };
    let margin = figure.margin().unwrap_or(0.0);
    let size = ReviewFigure { low: Some(size.value), high: Some(size.value + margin), ..size };
    format!("{} {}", size.with_margin(), if figure.value < 0.0 { down } else { up })
}

/// "a", "a or b", "any one of a, b and c"
fn one_of<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    match &names.into_iter().collect_vec()[..] {
        [first, second] => format!("either {first} or {second}"),
        names @ [_, _, _, ..] => format!("any one of {}", listed(names)),
        names => listed(names),
    }
}

fn names(figures: &[&ReviewFigure]) -> String {
    one_of(figures.iter().filter_map(|figure| figure.of.as_ref()))
}

impl Weights {
    pub fn describe(self, draft: &mut Draft) -> Result<()> {
        if self.points == 0.0 {
            return Err(Error::input("the best play scores nothing, so no rule has a share of it"));
        }
        self.describe_turns(draft);
        self.describe_games(draft);
        let failures = self.of_turns.iter().map(|(name, points)| (name, points.as_ref().err()));
        let others = self.of_games.iter().map(|(name, change)| (name, change.as_ref().err()));
        let failures = failures.chain(others).filter_map(|(name, error)| Some((name, error?)));
        let (large, needed): (Vec<_>, Vec<_>) =
            failures.partition(|(_, error)| error.kind() == ErrorKind::Limit);
        let outcomes = [
            (needed, "the rules no longer make a game that can be solved"),
            (large, "the game is too large or too long to work out quickly"),
        ];
        for (failed, outcome) in outcomes.into_iter().filter(|(failed, _)| !failed.is_empty()) {
            let failed = one_of(failed.iter().map(|(name, _)| *name));
            draft.say(format!("Without {failed}, {outcome}."));
        }
        Ok(())
    }

    fn describe_turns(&self, draft: &mut Draft) {
        let change = |points: f64| match (points - self.points) / self.points.abs() {
            share if share.abs() <= SOLVE_ERROR => 0.0,
            share => share,
        };
        let figures = self.of_turns.iter().filter_map(|(name, points)| {
            let figure = ReviewFigure::exact(Gauge::PointsWithout, change(*points.as_ref().ok()?));
            Some(figure.about(name))
        });
        let figures =
            figures.sorted_by(|a, b| b.value.abs().total_cmp(&a.value.abs())).collect_vec();
        let what = if self.is_a_card { "the card" } else { "the best turn" };
        let within = |sizes: std::ops::Range<f64>| {
            figures.iter().filter(move |figure| sizes.contains(&figure.value.abs())).collect_vec()
        };
        if let [only] = &figures[..]
            && only.value.abs() == 1.0
        {
            draft.say(format!("All the points come from one rule, {}.", names(&[only])));
        } else if let Some(most) = figures.first().filter(|most| most.value != 0.0) {
            let verdict = match &within(DOMINANT..f64::INFINITY)[..] {
                [] => "No rule dominates, as none moves the points by a third.".into(),
                [_] => "It is the only rule that moves the points by a third or more.".into(),
                [_, others @ ..] => {
                    format!("The points also move by a third or more without {}.", names(others))
                }
            };
            let without = self.points + most.value * self.points.abs();
            let by = if self.points > 0.0 && without > 0.0 {
                format!(", which is {}", moves_by(most, ["less", "more"]))
            } else {
                String::new()
            };
            draft.say(format!(
                "The rule that matters most is {}. Without it, {what} scores {} points in place of \
                 {}{by}. {verdict} {}",
                names(&[most]),
                rounded(without),
                rounded(self.points),
                weightiest_of_presets(draft.presets()),
            ));
        }
        let (idle, slight) = (within(0.0..f64::MIN_POSITIVE), within(f64::MIN_POSITIVE..SLIGHT));
        if !idle.is_empty() {
            draft.say(format!("Without {}, {what} scores just the same.", names(&idle)));
        }
        if !slight.is_empty() {
            draft.say(format!("Without {}, its points move by less than 1%.", names(&slight)));
        }
        if idle.is_empty() && slight.is_empty() && figures.len() > 1 {
            draft.say("No rule is idle: without any one, the points move by 1% or more.".into());
        }
        draft.figures.extend(figures.iter().cloned());
        draft.method.push(format!("Exact for the points, with {what} solved anew each time."));
        if self.is_a_card {
            draft.method.push("A box that is left out holds 0 from the start.".into());
        }
    }

    fn describe_games(&self, draft: &mut Draft) {
        let mut lines = Vec::new();
        for (name, change) in &self.of_games {
            let Ok(change) = change else { continue };
            let figure = ReviewFigure::simulated(Gauge::ThrowsWithout, *change, self.games);
            let figure = draft.keep(figure.among(2).about(name));
            let outcome = if change.covers(0.0) {
                let margin = Gauge::ThrowsWithout.write(figure.margin().unwrap_or(0.0));
                format!("about as many throws, to within {margin}")
            } else {
                moves_by(&figure, ["fewer throws", "more throws"])
            };
            lines.push(format!("without {name}: {outcome}"));
        }
        if !lines.is_empty() {
            let lead = "Some rules belong to the race, and not to a turn. A game for two takes:";
            draft.findings.push(Finding::with_lines(lead.into(), lines));
            draft.method.push(format!(
                "Simulated for the throws: {} each, with seed {}, in which both play `max-points`.",
                counted(self.games, "game"),
                self.seed
            ));
        }
    }
}

/// The figures of each preset come weightiest first. One rule that pays for all says nothing.
fn weightiest_of_presets(presets: &[ReviewFigure]) -> String {
    let weights = presets.iter().filter(|figure| figure.figure == Gauge::PointsWithout);
    let most = weights
        .unique_by(|figure| &figure.rules)
        .filter(|most| most.value != -1.0)
        .map(|most| format!("{} in {}", Gauge::PointsWithout.write(most.value.abs()), most.rules));
    match listed(most) {
        most if most.is_empty() => most,
        most => format!("The weightiest rule moves the points by {most}."),
    }
}
