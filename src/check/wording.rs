//! A diagnosis in sentences.

use itertools::Itertools;

use super::cause::{Diagnosis, Fault};
use super::evidence::{Case, Evidence};
use super::questions::count_orders;
use super::verdict::{Effect, Finding, Verdict};
use super::{Cause, Likeness};
use crate::score::Partition;
use crate::words::{counted, grouped, listed, one_in, percent, rounded};

impl Cause {
    /// The name in JSON and CSV.
    pub fn key(self) -> &'static str {
        match self {
            Self::DependsOnOrder => "depends-on-order",
            Self::Inconsistent => "inconsistent",
            Self::NeverScored(_) => "never-scored",
            Self::Distinctness(_) => "distinctness",
            Self::PaidOtherwise(_) => "paid-another-amount",
            Self::FalseBust => "false-bust",
            Self::KeepRefused => "keep-refused",
            Self::IllegalKeepPaid => "illegal-keep-paid",
            Self::TooHigh => "too-high",
            Self::LargerCombinationTaken => "larger-combination-taken",
            Self::SpareDiceDropped => "spare-dice-dropped",
            Self::WildMisplaced => "wild-misplaced",
            Self::SometimesMissed(_) => "sometimes-missed",
            Self::LesserPartition => "lesser-partition",
            Self::Unexplained => "unexplained",
        }
    }

    fn combo(self) -> Option<usize> {
        use Cause::*;
        let (NeverScored(combo)
        | Distinctness(combo)
        | PaidOtherwise(combo)
        | SometimesMissed(combo)) = self
        else {
            return None;
        };
        Some(combo)
    }
}

impl Evidence<'_> {
    /// `faults` share a cause, and are in table order.
    pub fn finding(&self, faults: &[&Fault], diagnosis: &Diagnosis) -> Finding {
        let (first, cause) = (faults[0], faults[0].cause);
        let combination = cause.combo().map(|combo| self.rules().combo_name(combo).to_string());
        let claim = self.claim(faults, combination.as_deref().unwrap_or_default(), diagnosis);
        let smallest = first.case.example().dice;
        let which = if faults.len() == 1 { "," } else { ". The smallest is" };
        let (rolls, zeros) = (counted(faults.len(), "roll"), self.zeros(faults));
        let sentences = format!("{claim}: {rolls}{zeros}{which} {smallest}:");
        Finding {
            cause,
            combination,
            rolls: faults.len(),
            smallest,
            sentences,
            example: self.example(first).into_iter().chain(self.unlike_examples(faults)).collect(),
        }
    }

    /// How many of the faults score nothing, where their cause does not already say.
    fn zeros(&self, faults: &[&Fault]) -> String {
        use Cause::*;
        let zeros = faults.iter().filter(|fault| fault.case.example().score == 0).count();
        if zeros == 0
            || matches!(faults[0].cause, FalseBust | KeepRefused | DependsOnOrder | Inconsistent)
        {
            return String::new();
        }
        let what = if self.as_keeps { "a legal keep refused" } else { "a false bust" };
        format!(", with {what} on {}", grouped(zeros))
    }

    fn claim(&self, faults: &[&Fault], name: &str, diagnosis: &Diagnosis) -> String {
        let moves = &self.rules().moves;
        match faults[0].cause {
            Cause::DependsOnOrder => "The score depends on the order of the dice".into(),
            Cause::Inconsistent => "The same dice in the same order get different scores".into(),
            Cause::NeverScored(_) => format!("\"{name}\" is never scored"),
            Cause::Distinctness(combo) if self.rules().combos()[combo].distinct => {
                format!(
                    "\"{name}\" is also scored where its faces coincide, as if `distinct = false`"
                )
            }
            Cause::Distinctness(_) => {
                format!("\"{name}\" is missed where its faces coincide, as if `distinct = true`")
            }
            Cause::PaidOtherwise(combo) => {
                let its = diagnosis.prices.iter().filter(|(id, _)| moves[**id].combo == combo);
                let its = its
                    .map(|(id, paid)| (moves[*id].dice, *paid, moves[*id].points))
                    .sorted()
                    .collect_vec();
                let is_all = its.len() == moves.iter().filter(|it| it.combo == combo).count();
                let prices = match its.iter().map(|(_, paid, due)| (paid, due)).all_equal_value() {
                    Ok((paid, due)) if is_all => format!("{paid} in place of {due}"),
                    _ => {
                        let mut some = its.iter().take(3).map(|(dice, paid, due)| {
                            format!("{paid} in place of {due} for {dice}")
                        });
                        some.join("; ") + if its.len() > 3 { "; and more" } else { "" }
                    }
                };
                format!("\"{name}\" is paid another amount ({prices})")
            }
            Cause::FalseBust => "False bust, where a combination fits".into(),
            Cause::KeepRefused => "A legal keep is refused".into(),
            Cause::IllegalKeepPaid => {
                "An illegal keep is paid, though some of its dice do not score".into()
            }
            Cause::TooHigh => "It pays more than any partition can".into(),
            Cause::LargerCombinationTaken => {
                "A larger combination is taken, though smaller ones together pay more".into()
            }
            Cause::SpareDiceDropped => {
                "Spare dice are dropped, which score beside the best combination".into()
            }
            Cause::WildMisplaced => "A wild does not stand for the face that pays most".into(),
            Cause::SometimesMissed(combo) => {
                let has_spare = |fault: &&Fault| {
                    let its = self
                        .optimal_moves(&fault.case)
                        .into_iter()
                        .filter(|id| moves[*id].combo == combo);
                    its.map(|id| moves[id].dice.len())
                        .all(|size| size < self.roll(&fault.case).len())
                };
                let when = if faults.iter().all(has_spare) {
                    "among other dice"
                } else {
                    "where it is best"
                };
                format!("\"{name}\" is missed {when}")
            }
            Cause::LesserPartition => "It takes a legal partition, but not the best".into(),
            Cause::Unexplained => "Unexplained".into(),
        }
    }

    /// A cause that names no combination may be several faults. Rolls that hold none of those
    /// shown before them are likely to show another.
    fn unlike_examples(&self, faults: &[&Fault]) -> Option<String> {
        const MOST: usize = 3;
        let mut shown = vec![self.roll(&faults[0].case).sorted()];
        let is_broad =
            matches!(faults[0].cause, Cause::TooHigh | Cause::FalseBust | Cause::Unexplained);
        let unlike = faults.iter().filter(|_| is_broad).filter_map(|fault| {
            let (roll, wrong) = (self.roll(&fault.case).sorted(), fault.case.example());
            shown.iter().all(|it| roll.without(it).is_none()).then(|| {
                shown.push(roll);
                format!("{} ({} for {})", wrong.dice, wrong.score, fault.case.right)
            })
        });
        let unlike = listed(unlike.take(MOST));
        (!unlike.is_empty()).then(|| format!("also    {unlike}"))
    }

    fn example(&self, fault: &Fault) -> Vec<String> {
        let (case, roll) = (&fault.case, self.roll(&fault.case));
        let partition =
            |moves: &[usize]| Partition::of(self.rules(), &roll, moves.iter().copied().sorted());
        let right = match self.as_keeps && self.analysis.scores.keep(case.row).is_none() {
            true => "not a legal keep".into(),
            false => partition(&self.optimal_moves(case)).to_string(),
        };
        let wrong = case.example();
        let others = || case.samples.iter().filter(|other| other.score != wrong.score);
        let other = others().find(|other| other.dice == wrong.dice).or_else(|| others().next());
        let how = match (&fault.partition, other) {
            (_, Some(other)) => {
                format!("for {}, but {} for {}", wrong.dice, other.score, other.dice)
            }
            (Some(moves), _) => format!("which is {}", partition(moves)),
            _ => String::new(),
        };
        let width = case.right.to_string().len().max(wrong.score.to_string().len());
        let lines = [
            format!("right   {:width$}  {right}", case.right),
            format!("scorer  {:width$}  {how}", wrong.score),
        ];
        lines.map(|line| line.trim_end().into()).into()
    }

    /// The verdict, its reach and its cost, then what the scorer is like.
    pub fn summary(&self, verdict: &Verdict) -> Vec<String> {
        let (noun, (covered, all)) =
            (if self.as_keeps { "keep" } else { "roll" }, verdict.coverage);
        let (name, checked) = (self.rules().name(), counted(verdict.checked, noun));
        let mut lead = match verdict.mismatches.len() {
            0 => format!("Right on every {noun} checked: {checked} of {name}."),
            wrong => format!("Wrong on {} of {checked} of {name}.", grouped(wrong)),
        };
        if let Some(effect) = verdict.effect {
            let sampled = |case: &Case| case.score().is_none() && !self.has_every_order(case);
            let hedge = match (self.cases.iter().any(sampled), covered < all) {
                (true, _) => "about ",
                (false, true) => "at least ",
                (false, false) => "",
            };
            lead += &effect.sentence(hedge);
        }
        let reach = match covered == all {
            true => format!("all {} that the hand can show", counted(all, "roll")),
            false => format!(
                "{} of the {} that the hand can show ({})",
                grouped(covered),
                counted(all, "roll"),
                percent(covered as f64 / all as f64)
            ),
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
        let mut summary = vec![
            lead,
            format!(
                "With {}, that covers {reach}{outside}, {order}.",
                counted(verdict.answers, "answer")
            ),
        ];
        summary.extend(likeness_sentences(&verdict.likenesses));
        summary
    }

    fn has_every_order(&self, case: &Case) -> bool {
        let tried = case.samples.iter().map(|it| it.dice).unique().count();
        self.rules().is_ordered() || tried as u128 >= count_orders(&self.roll(case))
    }
}

impl Effect {
    fn sentence(self, hedge: &str) -> String {
        let lost = (self.lost > 0.0).then(|| format!("loses {}", rounded(self.lost)));
        let gained = (self.gained > 0.0).then(|| format!("gains {}", rounded(self.gained)));
        format!(
            " That affects {hedge}{} of throws of {} ({}), and {} points a throw on average.",
            percent(self.share),
            counted(self.n, "die"),
            one_in(self.share),
            listed(lost.into_iter().chain(gained)),
        )
    }
}

fn likeness_sentences(likenesses: &[Likeness]) -> Vec<String> {
    let (mut sentences, mut engines, mut presets) = (Vec::new(), Vec::new(), Vec::new());
    for likeness in likenesses {
        match likeness {
            Likeness::Constant(score) => {
                sentences.push(format!("It gives {score} for every roll."))
            }
            Likeness::Keeps => sentences.push(
                "It is right as a scorer of keeps, which gives 0 unless every die scores. If \
                 that is meant, check it with --keep."
                    .into(),
            ),
            Likeness::Rolls => sentences.push(
                "It is right as a scorer of whole rolls, which passes over dice that do not \
                 score. If that is meant, leave out --keep."
                    .into(),
            ),
            Likeness::Engine(engine) => engines.push(*engine),
            Likeness::Preset(name) => presets.push(name),
        }
    }
    let plural = |count| if count == 1 { "" } else { "s" };
    if let Some(first) = engines.first() {
        let habit = first.habit();
        let (s, names) = (plural(engines.len()), listed(&engines));
        sentences.push(format!(
            "On every roll checked it behaves exactly as the engine{s} {names}: {first} {habit}."
        ));
    }
    if !presets.is_empty() {
        let (s, names) = (plural(presets.len()), listed(presets));
        sentences.push(format!(
            "On every roll checked it matches the preset{s} {names}: it may be written for \
             other rules."
        ));
    }
    sentences
}
