//! Each cause in sentences, with an example.

use itertools::Itertools;

use super::cause::{Cause, Discrepancy, SecondPayment};
use super::diagnosis::Diagnosis;
use super::evidence::Evidence;
use super::verdict::Explanation;
use crate::analysis::Finding;
use crate::base::words::{counted, grouped, listed};
use crate::rules::Pick;
use crate::score::Partition;

/// Of the partitions that pay what the scorer said, no more than these are listed.
const MOST_READINGS: usize = 3;
/// The same for the wrong prices of one combination.
const MOST_PRICES: usize = 3;

impl Evidence<'_> {
    /// `faults` share a cause, and are in table order.
    pub fn explain(&self, faults: &[&Discrepancy], diagnosis: &Diagnosis) -> Explanation {
        let (first, cause) = (faults[0], faults[0].cause);
        let combination = cause.combo().map(|combo| self.rules().combo_name(combo).to_string());
        let claim = self.claim(faults, combination.as_deref().unwrap_or_default(), diagnosis);
        let smallest = first.case.example().dice;
        let which = if faults.len() == 1 { "," } else { ". The smallest is" };
        let (rolls, zeros) = (counted(faults.len(), "roll"), self.zeros(faults));
        let sentences = format!("{claim}: {rolls}{zeros}{which} {smallest}:");
        let example = self.example(first).into_iter().chain(self.unlike_examples(faults));
        let text = Finding::with_lines(sentences, example.collect());
        Explanation { cause: cause.key(), combination, rolls: faults.len(), smallest, text }
    }

    /// How many of the faults score nothing, where their cause does not already say.
    fn zeros(&self, faults: &[&Discrepancy]) -> String {
        use Cause::*;
        let zeros = faults.iter().filter(|fault| fault.case.example().score == 0).count();
        if zeros == 0
            || matches!(faults[0].cause, FalseBust | KeepRefused | DependsOnOrder | Inconsistent)
        {
            return String::new();
        }
        let what = match self.as_keeps {
            true => "a legal keep refused",
            false if self.is_of_one_box() => "a false 0",
            false => "a false bust",
        };
        let which = match zeros {
            1 if faults.len() == 1 => "it".into(),
            _ if zeros == faults.len() => "each".into(),
            _ => format!("{} of them", grouped(zeros)),
        };
        format!(", with {what} on {which}")
    }

    /// A roll that misses a box is no bust.
    pub fn is_of_one_box(&self) -> bool {
        self.rules().combos().len() == 1 && self.rules().pick() == Pick::One
    }

    fn claim(&self, faults: &[&Discrepancy], name: &str, diagnosis: &Diagnosis) -> String {
        let moves = &self.rules().moves.scoring;
        match faults[0].cause {
            Cause::DependsOnOrder => {
                "The score seems to depend on the order of the dice, or on earlier rolls".into()
            }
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
                let is_all = its.len() == moves.iter().filter(|fit| fit.combo == combo).count();
                let prices = match its.iter().map(|(_, paid, due)| (paid, due)).all_equal_value() {
                    Ok((paid, due)) if is_all => format!("{paid} in place of {due}"),
                    _ => {
                        let mut some = its.iter().take(MOST_PRICES).map(|(dice, paid, due)| {
                            format!("{paid} in place of {due} for {dice}")
                        });
                        some.join("; ") + if its.len() > MOST_PRICES { "; and more" } else { "" }
                    }
                };
                format!("\"{name}\" seems to be paid another amount ({prices})")
            }
            Cause::PaidTwice(SecondPayment::Singles) => {
                "Dice in a combination seem to be paid again as singles".into()
            }
            Cause::PaidTwice(SecondPayment::SmallerCombination) => {
                "Dice in a combination seem to be paid again in a smaller one".into()
            }
            Cause::PaidUnfitting(_) => format!("\"{name}\" seems to be paid where it does not fit"),
            Cause::BustIgnored(_) => {
                format!("Points are paid where \"{name}\" makes the throw a bust")
            }
            Cause::FalseBust if self.is_of_one_box() => "It pays 0 for a roll that fits".into(),
            Cause::FalseBust => "False bust, where a combination fits".into(),
            Cause::KeepRefused => "A legal keep is refused".into(),
            Cause::IllegalKeepPaid => {
                "An illegal keep is paid, though some of its dice do not score".into()
            }
            Cause::TooHigh => "It pays more than any partition can".into(),
            Cause::LargerCombinationTaken => {
                "A larger combination seems to be taken, though smaller ones together pay more"
                    .into()
            }
            Cause::SpareDiceDropped => {
                "Spare dice seem to be dropped, which score beside the best combination".into()
            }
            Cause::WildMisplaced => {
                "A wild does not stand for the face that pays most, it seems".into()
            }
            Cause::SometimesMissed(combo) => {
                let has_spare = |fault: &&Discrepancy| {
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
                format!("\"{name}\" seems to be missed {when}")
            }
            Cause::LesserPartition => "It pays as a legal partition does, but not the best".into(),
            Cause::Unexplained => "Unexplained".into(),
        }
    }

    /// A cause that names no combination may be several faults. Rolls that hold none of those
    /// shown before them are likely to show another.
    fn unlike_examples(&self, faults: &[&Discrepancy]) -> Option<String> {
        const MOST: usize = 3;
        let mut shown = vec![self.roll(&faults[0].case).sorted()];
        let is_broad =
            matches!(faults[0].cause, Cause::TooHigh | Cause::FalseBust | Cause::Unexplained);
        let unlike = faults.iter().filter(|_| is_broad).filter_map(|fault| {
            let (roll, wrong) = (self.roll(&fault.case).sorted(), fault.case.example());
            shown.iter().all(|dice| roll.without(dice).is_none()).then(|| {
                shown.push(roll);
                format!("{} ({} for {})", wrong.dice, wrong.score, fault.case.right)
            })
        });
        let unlike = listed(unlike.take(MOST));
        (!unlike.is_empty()).then(|| format!("also    {unlike}"))
    }

    fn example(&self, fault: &Discrepancy) -> Vec<String> {
        let (case, roll) = (&fault.case, self.roll(&fault.case));
        let partition =
            |moves: &[usize]| Partition::of(self.rules(), &roll, moves.iter().copied().sorted());
        let right = if self.as_keeps && self.analysis.scores.keep(case.row).is_none() {
            "not a legal keep".into()
        } else {
            partition(&self.optimal_moves(case)).to_string()
        };
        let wrong = case.example();
        let others = || case.samples.iter().filter(|other| other.score != wrong.score);
        let other = others().find(|other| other.dice == wrong.dice).or_else(|| others().next());
        let readings = if fault.cause.is_lesser_partition() {
            self.all_paying(case, wrong.score)
        } else {
            Vec::new()
        };
        let how = match (other, &readings[..]) {
            (Some(other), _) => {
                vec![format!("for {}, but {} for {}", wrong.dice, other.score, other.dice)]
            }
            (_, []) => vec![String::new()],
            (_, many) if many.len() > MOST_READINGS => {
                vec!["as several partitions would pay".into()]
            }
            (_, some) => {
                let words = ["as if it took"].into_iter().chain(std::iter::repeat("or"));
                words
                    .zip(some)
                    .map(|(word, moves)| format!("{word} {}", partition(moves)))
                    .collect()
            }
        };
        let width = case.right.to_string().len().max(wrong.score.to_string().len());
        let lines = [
            format!("right   {:width$}  {right}", case.right),
            format!("scorer  {:width$}  {}", wrong.score, how[0]),
        ];
        let more = how[1..].iter().map(|reading| format!("        {:width$}  {reading}", ""));
        lines.into_iter().chain(more).map(|line| line.trim_end().into()).collect()
    }
}
