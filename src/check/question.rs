//! The question `check`: is this scorer right, and if not, why?

use std::cell::RefCell;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use derive_setters::Setters;
use itertools::Itertools;
use serde::Deserialize;

use super::boxes::judge_box;
use super::categories::judge_by_category;
use super::rolls::{distinct_rolls, orderings};
use super::{Record, Sample, Verdict};
use crate::base::words::listed;
use crate::base::{Context, Error, ErrorKind, Result, limits, message, name_setters, option};
use crate::dice::Roll;
use crate::rules::{Joker, Rules, Scope};

/// The options of [`check`].
#[derive(Clone, Debug, Default, Deserialize, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[setters(into)]
#[must_use]
pub struct CheckOptions {
    /// Check the scores of keeps: every die must score, or the answer is 0.
    #[cfg_attr(feature = "cli", arg(long))]
    keep: bool,
    /// Score each roll in this combination alone.
    #[setters(skip)]
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    combo: Option<String>,
}

name_setters!(CheckOptions {
    /// Scores each roll in the combination of this name alone.
    combo,
});

/// Where the answers to check come from.
pub struct Scorer<'a>(pub(crate) Box<Answering<'a>>);

type Answering<'a> = dyn FnOnce(&Exam) -> Result<Vec<Record>> + 'a;

/// What a scorer is asked.
pub(crate) struct Exam<'a> {
    /// With all their combinations.
    pub rules: &'a Rules,
    /// The one combination that counts, if one was chosen.
    pub combo: Option<usize>,
    /// Every roll that the hand can show, in table order.
    pub rolls: &'a [Roll],
    pub context: &'a Context,
    is_ordered: bool,
    /// Why the scorer gave no answers in some boxes.
    failures: RefCell<Vec<Error>>,
}

impl Exam<'_> {
    /// The rolls, each in as many orders as are worth asking.
    pub fn orderings(&self) -> Vec<Roll> {
        if self.is_ordered { self.rolls.into() } else { orderings(self.rolls) }
    }

    /// Asks for some rolls in each combination that counts, by its name. A failure in one does
    /// not stop the others.
    pub fn in_each_box(
        &self,
        rolls: &[Roll],
        mut ask: impl FnMut(&str) -> Result<Vec<i64>>,
    ) -> Result<Vec<Record>> {
        let scoring = self.rules.combos().iter().positions(|combo| !combo.busts());
        let combos = scoring
            .filter(|numbered| self.combo.is_none_or(|combo| combo == *numbered))
            .collect_vec();
        limits::BOX_ANSWERS.check(rolls.len() * combos.len())?;
        let mut records = Vec::new();
        for combo in combos {
            let name = self.rules.combo_name(combo);
            match ask(name).map_err(|error| error.at(format_args!("in \"{name}\""))) {
                // A combination that was chosen is the only one of the rules that are checked.
                Ok(scores) => {
                    records.extend(recorded(rolls, scores, self.combo.is_none().then_some(combo)))
                }
                Err(error) if error.kind() == ErrorKind::Scorer => {
                    self.failures.borrow_mut().push(error)
                }
                Err(error) => return Err(error),
            }
        }
        // A scorer that fails in every box most likely does so for one reason.
        self.failures
            .borrow()
            .first()
            .filter(|_| records.is_empty())
            .cloned()
            .map_or(Ok(records), Err)
    }
}

pub(crate) fn recorded(rolls: &[Roll], scores: Vec<i64>, combo: Option<usize>) -> Vec<Record> {
    rolls.iter().zip(scores).map(|(&dice, score)| (Sample { dice, score }, combo)).collect()
}

/// The answers of a function, which may panic.
fn call<Score: TryInto<i64>>(
    rolls: &[Roll],
    mut scorer: impl FnMut(&Roll) -> Score,
    context: &Context,
) -> Result<Vec<i64>> {
    let ask = |dice: &Roll| {
        context.check()?;
        let failed =
            |how| Error::new(ErrorKind::Scorer, format!("the scorer {how} on the roll {dice}"));
        let score =
            catch_unwind(AssertUnwindSafe(|| scorer(dice))).map_err(|_| failed("panicked"))?;
        score.try_into().map_err(|_| failed("passed 64 bits"))
    };
    rolls.iter().map(ask).collect()
}

impl<'a> Scorer<'a> {
    /// A function of the pips of the dice, with 0 for a wild face, that returns any integer type.
    ///
    /// It gets every order of every roll, or seeded shuffles where there would be over 120,000.
    /// If it panics, the error names the roll.
    ///
    /// A named face is its place in the rule file's list. Rules with a face below 1 or above 255
    /// are refused, and need [`Self::with_faces`].
    pub fn function<Score: TryInto<i64>>(mut scorer: impl FnMut(&[u8]) -> Score + 'a) -> Self {
        let pips = |value: Option<i64>| value.map_or(0, |value| value as u8);
        let Self(ask) = Self::with_faces(move |dice| {
            scorer(&dice.values().into_iter().map(pips).collect_vec())
        });
        Self(Box::new(|exam| {
            let faces = exam.rules.hand.faces;
            match faces
                .all()
                .filter_map(|face| faces.value(face))
                .find(|value| !(1..=255).contains(value))
            {
                Some(face) => Err(Error::input(format!(
                    "the face {face} cannot be given as pips, which are 1 to 255 with 0 for a wild"
                ))
                .help("use `Check::run_with_faces` or `Scorer::with_faces`")),
                None => ask(exam),
            }
        }))
    }

    /// As [`Self::function`], for a function of the [`Roll`], whose [`names`](Roll::names) and
    /// [`values`](Roll::values) show any faces as the rule file has them.
    pub fn with_faces<Score: TryInto<i64>>(scorer: impl FnMut(&Roll) -> Score + 'a) -> Self {
        Self(Box::new(move |exam| {
            let rolls = exam.orderings();
            Ok(recorded(&rolls, call(&rolls, scorer, exam.context)?, None))
        }))
    }

    /// As [`Self::with_faces`], for a function that scores a roll in one box. It is asked for every
    /// combination, by its name in the rule file, and gives 0 for a roll that does not fit.
    pub fn by_box<Score: TryInto<i64>>(mut scorer: impl FnMut(&str, &Roll) -> Score + 'a) -> Self {
        Self(Box::new(move |exam| {
            let rolls = exam.orderings();
            exam.in_each_box(&rolls, |name| call(&rolls, |roll| scorer(name, roll), exam.context))
        }))
    }
}

/// For scorers in another thread or another language, to which each call has a price.
impl<'a> Scorer<'a> {
    /// A function that gets all the rolls of [`Self::with_faces`] at once. It gives a score for
    /// each, or the message of an error.
    pub fn batch(scorer: impl FnOnce(&[Roll]) -> Batch + 'a) -> Self {
        Self(Box::new(move |exam| {
            let rolls = exam.orderings();
            Ok(recorded(&rolls, whole_batch(&rolls, scorer(&rolls), exam.context)?, None))
        }))
    }

    /// As [`Self::batch`], and asked once for each box as in [`Self::by_box`].
    pub fn batch_by_box(mut scorer: impl FnMut(&str, &[Roll]) -> Batch + 'a) -> Self {
        Self(Box::new(move |exam| {
            let rolls = exam.orderings();
            exam.in_each_box(&rolls, |name| whole_batch(&rolls, scorer(name, &rolls), exam.context))
        }))
    }
}

type Batch = std::result::Result<Vec<i64>, String>;

fn whole_batch(rolls: &[Roll], batch: Batch, context: &Context) -> Result<Vec<i64>> {
    context.check()?;
    let problem = match batch {
        Ok(scores) if scores.len() == rolls.len() => return Ok(scores),
        Ok(scores) => format!("the scorer gave {} scores for {} rolls", scores.len(), rolls.len()),
        Err(problem) => problem,
    };
    Err(Error::new(ErrorKind::Scorer, problem))
}

impl fmt::Debug for Scorer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scorer").finish_non_exhaustive()
    }
}

/// Checks a scorer against the optimum. In a test, [`Check`](crate::Check) says the same in less.
///
/// ```
/// use hotdice::{CheckOptions, Context, Rules, Scorer};
///
/// let scorer = Scorer::function(|dice| dice[0]); // forgets that a 1 scores nothing
/// let rules = Rules::preset("pig")?;
/// let verdict = hotdice::check(&rules, scorer, &CheckOptions::default(), &Context::default())?;
/// assert_eq!((verdict.checked, verdict.differing), (6, 1));
/// # Ok::<(), hotdice::Error>(())
/// ```
pub fn check(
    rules: &Rules,
    scorer: Scorer<'_>,
    options: &CheckOptions,
    context: &Context,
) -> Result<Verdict> {
    let combo = options.combo.as_ref().map(|name| rules.find_combo(name)).transpose();
    let combo = combo.map_err(|error| error.in_option("combo"))?;
    let mut checked = combo.map_or_else(|| Ok(rules.clone()), |combo| rules.in_combo(combo))?;
    if let Some(combo) = combo {
        checked.file.name += &format!(", in \"{}\" alone", rules.combo_name(combo));
    }
    let rolls = distinct_rolls(&checked)?;
    let (is_ordered, failures) = (checked.is_ordered(), RefCell::default());
    let exam = Exam { rules, combo, rolls: &rolls, context, is_ordered, failures };
    let answers = (scorer.0)(&exam)?;
    let takes_the_best_box =
        checked.card.is_some() && answers.iter().all(|answer| answer.1.is_none());
    let mut verdict = match combo {
        Some(combo) => {
            let samples = answers.into_iter().map(|(sample, _)| sample).collect();
            judge_box((rules, &checked, combo), &rolls, samples, options.keep, context)?
        }
        None => judge_by_category(rules, &rolls, answers, options.keep, context)?,
    };
    if takes_the_best_box {
        let lead = "Each roll was taken at its best box. To check every box, use ";
        verdict.summary.push(context.spell(message![lead, option("boxes"), "."]));
    }
    verdict.summary.extend(checked.left_out(if options.keep { Scope::Keep } else { Scope::Roll }));
    verdict.summary.extend(unchecked_on_a_card(rules));
    let failures = exam.failures.into_inner().into_iter().reduce(Error::followed_by);
    let others = || Error::input(format!("In the other boxes:\n{verdict}"));
    failures.map(|failures| failures.followed_by(others())).map_or(Ok(verdict), Err)
}

fn unchecked_on_a_card(rules: &Rules) -> Option<String> {
    let card = rules.card.as_ref()?;
    let parts = [
        card.bonus.as_ref().map(|_| "bonus"),
        card.repeat.filter(|repeat| repeat.points != 0).map(|_| "points for repeats"),
        card.repeat.filter(|repeat| repeat.joker != Joker::Never).map(|_| "jokers"),
    ];
    let parts = Some(listed(parts.into_iter().flatten())).filter(|parts| !parts.is_empty())?;
    Some(format!("Not checked: the card's {parts}. Each box was scored as on an empty card."))
}
