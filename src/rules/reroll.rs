//! `[reroll]`: a turn of throwing, holding and throwing again.

use itertools::Itertools;

use super::bank_if::Formula;
use super::counters::Counter;
use super::expression::{Binding, Expression};
use super::fields::Field;
use super::section::{Key, List, Setting, Value, fault, or_default, section};
use super::shape::Shape;
use super::source::{Checked, Fault};
use super::visible::Viewer;
use super::{Counters, RuleFile, Scene};
use crate::base::words::unknown;
use crate::base::{Error, Result, limits};
use crate::dice::Label;

section! {
    /// `[reroll]`
    RerollSection {
        /// The most re-rolls in a turn: a number, or an expression of params and of counters as
        /// they stand when the turn starts. The player may stop sooner.
        required times: Key<Times>,
        /// With "free", the default, held dice may be thrown later. With "stays" they may not. With
        /// "one-more" they stay, and each re-roll needs at least one more die held.
        optional hold: Key<Holding>,
        /// A die that shows one of these faces may not be thrown again.
        optional lock: List<Label>,
    }
}

/// `times`, as it is written.
#[derive(Clone, Debug)]
pub(crate) enum Times {
    Number(i64),
    Formula(Formula),
}

/// The re-rolls of a turn, where they depend on the counters that it starts with.
#[derive(Clone, Debug)]
pub(crate) struct TimesByCounters {
    /// The place of each counter that is read, and how many values it has.
    read: Vec<(usize, usize)>,
    /// With a digit for each of those, the last the lowest.
    times: Vec<u8>,
}

/// Whether a die that was held may be thrown again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Holding {
    /// It may.
    Free,
    /// It may not.
    Stays,
    /// It may not, and each re-roll needs at least one more die held.
    OneMore,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RerollRules {
    /// The most re-rolls in any turn.
    pub times: usize,
    pub hold: Holding,
}

impl RerollRules {
    /// A turn of one throw.
    pub const NONE: Self = Self { times: 0, hold: Holding::Free };

    /// The most re-rolls that so many dice allow. Under `one-more`, they run out.
    pub fn times_with(self, dice: usize) -> usize {
        if self.hold == Holding::OneMore { self.times.min(dice - 1) } else { self.times }
    }
}

impl TimesByCounters {
    pub fn at(&self, counters: Counters) -> u8 {
        let digit = |place, (counter, values): &(usize, usize)| {
            place * values + usize::from(counters[*counter])
        };
        self.times[self.read.iter().fold(0, digit)]
    }
}

impl RerollSection {
    /// The expression of `times`.
    pub fn times(&self, file: &RuleFile) -> Checked<Expression> {
        let unset = || fault("reroll.times", &self.times, "must be set too");
        let times = self.times.as_ref().ok_or_else(unset)?;
        match &times.value {
            Times::Number(number) => Ok(Expression::number(*number, times.span.clone())),
            Times::Formula(formula) => formula.parsed(file, Viewer::Times).map_err(name_the_key),
        }
    }

    /// `times` is worked out at every value that its counters can have, of which some are `changing`.
    pub fn check(
        &self,
        times: &Expression,
        (counters, changing): (&[Counter], &[usize]),
        params: &[i64],
    ) -> Checked<(RerollRules, Option<TimesByCounters>)> {
        let varies = |place: &usize| {
            let counter = &counters[*place];
            counter.lasts_the_game
                && (changing.contains(place) || !counter.starts.iter().all_equal())
        };
        let read =
            times.parts().into_iter().filter_map(Expression::counter).unique().filter(varies);
        let read = read.map(|place| (place, usize::from(counters[place].most) + 1)).collect_vec();
        let cases = read.iter().map(|(_, values)| *values).fold(1, usize::saturating_mul);
        limits::REROLL_CASES.check(cases).map_err(Fault::at(&times.span))?;
        let at = |mut case: usize| {
            let mut scene =
                Scene { counters: Counters::at_the_start(counters, 0), ..Scene::default() };
            for (place, values) in read.iter().rev() {
                (scene.counters[*place], case) = ((case % values) as u16, case / values);
            }
            let binding = Binding { params, scene: Some(&scene), ..Binding::default() };
            let count = times.evaluate(&binding).map_err(name_the_key)?;
            if count < 0 {
                let when = scene.counters.spelled(counters, read.iter().map(|(place, _)| place));
                let when = if when.is_empty() { when } else { format!(", when {when}") };
                let problem = format!("must be at least 0, not {count}{when}");
                return Err(fault("reroll.times", &self.times, &problem));
            }
            limits::REROLLS.check(count).map(|()| count as u8).map_err(Fault::at(&times.span))
        };
        let times: Vec<_> = (0..cases).map(at).try_collect()?;
        let most = times.iter().max().map_or(0, |most| usize::from(*most));
        let rules = RerollRules { times: most, hold: or_default(&self.hold, Holding::Free) };
        Ok((rules, (!times.iter().all_equal()).then_some(TimesByCounters { read, times })))
    }
}

/// What was set from outside the file has no caret to show where the fault is.
fn name_the_key(fault: Fault) -> Fault {
    Fault { message: format!("in `reroll.times`: {}", fault.message), ..fault }
}

impl Value for Times {
    const SHAPE: Shape = Shape::FORMULA;

    fn read(field: Field) -> Checked<Self> {
        if field.is_text() {
            <Formula as Value>::read(field).map(Self::Formula)
        } else {
            field.whole().map(Self::Number)
        }
    }

    fn parse(name: &str, text: &str) -> Result<Self> {
        let number = <i64 as Value>::parse(name, text).map(Self::Number);
        number.or_else(|_| Formula::parse(name, text).map(Self::Formula))
    }

    fn as_whole(&self) -> Option<i64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }
}

impl Value for Holding {
    const SHAPE: Shape = Shape::Words(&["free", "stays", "one-more"]);

    fn read(field: Field) -> Checked<Self> {
        Self::parse(field.name, field.text()?).map_err(Fault::at(&field.span()))
    }

    fn parse(_: &str, text: &str) -> Result<Self> {
        match text {
            "free" => Ok(Self::Free),
            "stays" => Ok(Self::Stays),
            "one-more" => Ok(Self::OneMore),
            _ => Err(Error::input(unknown("hold", text, ["free", "stays", "one-more"]))),
        }
    }
}
