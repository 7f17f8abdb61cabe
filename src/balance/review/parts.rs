//! Which rules matter: what changes when each is left out.

use itertools::Itertools;
use rayon::prelude::*;

use super::figure::{Gauge, ReviewFigure};
use super::games::{Games, for_points, mean};
use super::reviewer::Draft;
use crate::analysis::Finding;
use crate::base::words::{counted, listed, rounded};
use crate::base::{Context, Error, ErrorKind, Result};
use crate::play::simulate::{Estimate, Quantity, Series, Venue};
use crate::play::solve::SolvedCard;
use crate::play::turn::Turn;
use crate::questions::TurnResult;
use crate::rules::{Deed, Effect, FinalRound, HotDice, Keeping, Moment, Rules, TurnRules};

/// A rule that moves the points by less than this share hardly matters.
const SLIGHT: f64 = 0.01;
/// One that moves them by this share dominates.
const DOMINANT: f64 = 1.0 / 3.0;
/// Two solves of one turn may differ by this share within their error.
const SOLVE_ERROR: f64 = 1e-8;

/// A rule that can be left out.
#[derive(Clone)]
enum Part {
    Combo(usize),
    Trigger(String),
    /// What it is called, and the setting and value that do away with it.
    Setting(&'static str, &'static str, &'static str),
}

pub(super) struct Weights {
    is_a_card: bool,
    points: f64,
    /// The points of the best play without each rule of a turn or a card.
    of_turns: Vec<(String, Result<f64>)>,
    /// The share by which each rule of a race changes its throws.
    of_games: Vec<(String, Result<Estimate>)>,
    games: u64,
    seed: u64,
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
        let is_of_the_race = trigger.moment == Moment::End || trigger.deed == Some(Deed::Win);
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

/// "falls by 12.0%"
fn moves_by(figure: &ReviewFigure, [down, up]: [&str; 2]) -> String {
    let size = ReviewFigure { value: figure.value.abs(), low: None, high: None, ..figure.clone() };
    let margin = figure.margin().unwrap_or(0.0);
    let size = ReviewFigure { low: Some(size.value), high: Some(size.value + margin), ..size };
    format!("{} {}", size.with_margin(), if figure.value < 0.0 { down } else { up })
}

fn names<'a>(figures: impl IntoIterator<Item = &'a ReviewFigure>) -> String {
    listed(figures.into_iter().filter_map(|figure| figure.of.as_ref()))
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
            (large, "the game is too large or too long to work out"),
        ];
        for (failed, outcome) in outcomes.into_iter().filter(|(failed, _)| !failed.is_empty()) {
            let which = if failed.len() > 1 { "any one of " } else { "" };
            let failed = listed(failed.iter().map(|(name, _)| name));
            draft.say(format!("Without {which}{failed}, {outcome}."));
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
        if let Some(most) = figures.first().filter(|most| most.value != 0.0) {
            let dominant = within(DOMINANT..f64::INFINITY);
            let verdict = match dominant.len() {
                _ if figures.len() == 1 => String::new(),
                0 => "No rule dominates, as none moves the points by a third.".into(),
                1 => "It is the only rule that moves the points by a third or more.".into(),
                _ => format!("The points also move by a third or more without {}.", {
                    let which = if dominant.len() > 2 { "any one of " } else { "" };
                    format!("{which}{}", names(dominant.into_iter().skip(1)))
                }),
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
                names([most]),
                rounded(without),
                rounded(self.points),
                weightiest_of_presets(draft.presets()),
            ));
        }
        let (idle, slight) = (within(0.0..f64::MIN_POSITIVE), within(f64::MIN_POSITIVE..SLIGHT));
        let which = |some: &[&ReviewFigure]| {
            let any = if some.len() > 1 { "any one of " } else { "" };
            format!("{any}{}", names(some.iter().copied()))
        };
        if !idle.is_empty() {
            draft.say(format!("Without {}, {what} scores just the same.", which(&idle)));
        }
        if !slight.is_empty() {
            draft.say(format!("Without {}, its points move by less than 1%.", which(&slight)));
        }
        if idle.is_empty() && slight.is_empty() && figures.len() > 1 {
            draft.say(format!("Every rule of {what} moves its points by 1% or more."));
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
                format!("about as many, to within {margin}")
            } else {
                moves_by(&figure, ["fewer", "more"])
            };
            lines.push(format!("without {name}: {outcome}"));
        }
        if !lines.is_empty() {
            let lead = "Rules of the race show in the throws that a game for two takes:";
            draft.findings.push(Finding::with_lines(lead.into(), lines));
            draft.method.push(format!(
                "Simulated for the throws: {} each, with seed {}, in which both play `max-points`.",
                counted(self.games, "game"),
                self.seed
            ));
        }
    }
}

/// The figures of each preset come weightiest first.
fn weightiest_of_presets(presets: &[ReviewFigure]) -> String {
    let weights = presets.iter().filter(|figure| figure.figure == Gauge::PointsWithout);
    let most = weights
        .unique_by(|figure| &figure.rules)
        .map(|most| format!("{} in {}", Gauge::PointsWithout.write(most.value.abs()), most.rules));
    match listed(most) {
        most if most.is_empty() => most,
        most => format!("The weightiest rule moves the points by {most}."),
    }
}
