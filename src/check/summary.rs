//! The opening paragraphs of a verdict.

use itertools::Itertools;

use super::evidence::{Case, Evidence};
use super::likeness::{Likeness, Resemblance};
use super::rolls::count_orders;
use super::verdict::{Effect, Verdict};
use crate::base::words::{counted, grouped, listed, one_in, percent, rounded};
use crate::base::{Context, option, option_with};
use crate::rules::Rules;

impl Evidence<'_> {
    /// A better check if there is one, then the verdict, its cost and its reach.
    pub fn summary(&self, verdict: &Verdict, fits: &[Resemblance]) -> Vec<String> {
        let (covered, all) = self.coverage;
        let mut lead = headline(verdict, self.rules(), self.as_keeps) + ".";
        if let Some(effect) = verdict.effect {
            let sampled = |case: &Case| case.score().is_none() && !self.has_every_order(case);
            let hedge = match (self.cases.iter().any(sampled), covered < all) {
                (true, _) => "about ",
                (false, true) => "at least ",
                (false, false) => "",
            };
            lead += &effect.sentence(hedge);
        }
        let reach = if covered == all {
            format!("all {} that the hand can show", counted(all, "roll"))
        } else {
            format!(
                "{} of the {} that the hand can show ({})",
                grouped(covered),
                counted(all, "roll"),
                percent(covered as f64 / all as f64)
            )
        };
        let order = match verdict.answers {
            _ if self.rules().is_ordered() => "counting each order as a roll",
            _ if self.cases.iter().all(|case| self.has_every_order(case)) => "in every order",
            answers if answers == verdict.checked => "in one order each",
            _ => "in some of their orders",
        };
        let outside = match verdict.checked - covered {
            0 => String::new(),
            more => format!(", and {} outside those", counted(more, "roll")),
        };
        let answers = counted(verdict.answers, "answer");
        let reach = format!("The check has {answers}, and covers {reach}{outside}, {order}.");
        let better = better_checks(fits, verdict.differing, self.context);
        better.into_iter().chain([lead, reach]).chain(known_scorers(fits)).collect()
    }

    fn has_every_order(&self, case: &Case) -> bool {
        let tried = case.samples.iter().map(|sample| sample.dice).unique().count();
        self.rules().is_ordered() || tried as u128 >= count_orders(&self.roll(case))
    }
}

impl Effect {
    fn sentence(self, hedge: &str) -> String {
        let lost = (self.lost > 0.0).then(|| format!("loses {}", rounded(self.lost)));
        let gained = (self.gained > 0.0).then(|| format!("gains {}", rounded(self.gained)));
        format!(
            " That affects {hedge}{} of throws of {}{}. On average a throw {} points.",
            percent(self.share),
            counted(self.n, "die"),
            if self.share < 1.0 { format!(" ({})", one_in(self.share)) } else { String::new() },
            listed(lost.into_iter().chain(gained)),
        )
    }
}

/// "Wrong on 3 of 923 rolls of Greed"
pub(super) fn headline(verdict: &Verdict, rules: &Rules, as_keeps: bool) -> String {
    let noun = if as_keeps { "keep" } else { "roll" };
    let (name, checked) = (rules.name(), counted(verdict.checked, noun));
    match verdict.differing {
        0 => format!("Right on every {noun} checked: {checked} of {name}"),
        wrong => format!("Wrong on {} of {checked} of {name}", grouped(wrong)),
    }
}

/// The options or the preset under which most differences go away. The fits leave as many each.
fn better_checks(fits: &[Resemblance], differing: usize, context: &Context) -> Option<String> {
    let keep = context.spell(option("keep"));
    let change = |fit: &Resemblance| match &fit.likeness {
        Likeness::Keeps => {
            Some(("scores keeps, and gives 0 unless every die scores", format!("with {keep}")))
        }
        Likeness::Rolls => Some((
            "scores whole rolls, and passes over dice that do not score",
            format!("without {keep}"),
        )),
        Likeness::Set { params } => {
            let set = |(name, value): &(String, i64)| {
                context.spell(option_with("set", format!("{name}={value}")))
            };
            Some((
                "is written for other prices",
                format!("with {}", params.iter().map(set).join(" ")),
            ))
        }
        Likeness::Preset { name } => {
            Some(("is written for other rules", format!("against the preset {name}")))
        }
        Likeness::Constant { .. } | Likeness::Engine { .. } => None,
    };
    let (habits, changes): (Vec<_>, Vec<String>) = fits.iter().filter_map(change).unzip();
    let outcome = match &fits.first()?.left[..] {
        [] => "every answer is right".into(),
        [only] => format!("1 roll differs in place of {}: {only}", grouped(differing)),
        left => format!(
            "{} differ in place of {}, the smallest being {}",
            counted(left.len(), "roll"),
            grouped(differing),
            left[0]
        ),
    };
    let (habit, changes) = (habits.first()?, changes.join(" or "));
    Some(format!(
        "It looks as if this scorer {habit}. If that is meant, check it {changes}: then {outcome}."
    ))
}

/// The known scorers that give the very same answers.
fn known_scorers(fits: &[Resemblance]) -> Option<String> {
    if let Likeness::Constant { score } = fits.first()?.likeness {
        return Some(format!("It gives {score} for every roll."));
    }
    let engine = |fit: &Resemblance| {
        if let Likeness::Engine { name } = fit.likeness { Some(name) } else { None }
    };
    let engines = fits.iter().filter_map(engine).collect_vec();
    let (first, s) = (engines.first()?, if engines.len() == 1 { "" } else { "s" });
    let (names, habit) = (listed(&engines), first.habit());
    Some(format!(
        "On every roll checked it behaves exactly as the engine{s} {names}: {first} {habit}."
    ))
}
