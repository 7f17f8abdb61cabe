//! Totals and scores, counted in the steps in which they move.

use std::ops::{Add, Sub};

use itertools::Itertools;
use num_integer::Integer;

use crate::base::words::counted;
use crate::base::{Error, ErrorKind};
use crate::rules::Rules;

/// A number of points, divided by a [`StepSize`]. Its arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Steps(pub i64);

/// The points in a step: a common divisor of all that a total can gain or lose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct StepSize(i64);

impl Steps {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1);
    pub const MIN: Self = Self(i64::MIN);
    pub const MAX: Self = Self(i64::MAX);

    /// The total of a row, in a table that starts at 0.
    #[inline]
    pub fn of_row(row: usize) -> Self {
        Self(i64::try_from(row).unwrap_or(i64::MAX))
    }

    /// The inverse of [`Self::of_row`]. A total below 0 lies past the end of any table.
    #[inline]
    pub fn row(self) -> usize {
        usize::try_from(self.0 as u64).unwrap_or(usize::MAX)
    }

    #[inline]
    pub fn to_f64(self) -> f64 {
        self.0 as f64
    }

    /// What this still lacks of `target`, which is 0 once it is there.
    #[inline]
    pub fn short_of(self, target: Self) -> Self {
        (target - self).max(Self::ZERO)
    }

    /// Each total from this one up to just below `end`.
    pub fn until(self, end: Self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (self.0..end.0).map(Self)
    }
}

impl Add for Steps {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Steps {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl StepSize {
    pub const POINT: Self = Self(1);

    /// The largest step that divides all of `points`.
    pub fn dividing(points: impl IntoIterator<Item = i64>) -> Self {
        Self(points.into_iter().fold(0, |step, points| points.max(-i64::MAX).gcd(&step)).max(1))
    }

    /// The fewest steps that make at least so many points.
    #[inline]
    pub fn steps(self, points: i64) -> Steps {
        Steps(Integer::div_ceil(&points, &self.0))
    }

    #[inline]
    pub fn points(self, steps: Steps) -> i64 {
        steps.0.saturating_mul(self.0)
    }

    /// Refuses a total whose points would pass 64 bits.
    pub fn check(self, total: Steps) -> Result<(), Error> {
        total.0.checked_mul(self.0).map(drop).ok_or_else(overflow)
    }

    /// The points of a mean that was worked out in steps. It is never -0.
    pub fn mean_points(self, steps: f64) -> f64 {
        steps * self.0 as f64 + 0.0
    }

    /// For points that need not be a whole number of steps.
    pub fn fractional_steps(self, points: i64) -> f64 {
        points as f64 / self.0 as f64
    }
}

pub(crate) fn overflow() -> Error {
    Error::new(ErrorKind::Rules, "overflow: a total can pass 64 bits").help("use smaller scores")
}

/// Adds to a refusal for size the reason why there are so many totals.
pub(crate) fn blame_step(rules: &Rules, step: StepSize) -> impl Fn(Error) -> Error {
    move |error| match error.kind() {
        ErrorKind::Limit => error.help(explain_step(rules, step, &[])),
        _ => error,
    }
}

/// Names the score that does most to make the step small, or the dice if they are many. `others`
/// are settings that share in the step.
pub(crate) fn explain_step(
    rules: &Rules,
    StepSize(step): StepSize,
    others: &[(&str, i64)],
) -> String {
    const USUAL_DICE: usize = 8;
    let scores = rules.moves.all().map(|fit| (rules.combo_name(fit.combo), fit.points));
    let scores = scores.chain(others.iter().copied()).unique().collect_vec();
    let step_without = |name: &str| {
        scores.iter().filter(|score| score.0 != name).fold(0, |step, score| score.1.gcd(&step))
    };
    let names = scores.iter().map(|(name, _)| *name).unique().collect_vec();
    let culprit =
        names.into_iter().map(|name| (step_without(name), name)).max_by_key(|(step, _)| *step);
    // Each die more makes a turn longer and its throws richer in keeps, by far more than a step does.
    let has_many_dice = rules.turn.is_some() && rules.dice() > USUAL_DICE;
    let dice =
        format!("a turn with {} dice is long and has many keeps, so use fewer", rules.dice());
    if has_many_dice && culprit.is_none_or(|(coarser, _)| coarser / step <= 2) {
        return dice;
    }
    let odd_score = culprit.and_then(|(coarser, name)| {
        let (_, points) = scores
            .iter()
            .find(|score| score.0 == name && coarser > step && score.1 % coarser != 0)?;
        Some(format!(" because \"{name}\" is {points}; the other scores allow steps of {coarser}"))
    });
    let steps = format!(
        "totals move in steps of {}{}",
        counted(step, "point"),
        odd_score.unwrap_or_default()
    );
    if has_many_dice { format!("{dice}; and {steps}") } else { steps }
}
