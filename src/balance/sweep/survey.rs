//! What stands out among the variants: the extremes of each figure, and those nearest a target.

use std::str::FromStr;

use super::{Figure, Store, SweepGrid, VARIANTS_IN_A_BATCH, Variant};
use crate::base::{Context, Error, Result, message, option, option_with};

/// Figures that differ by no more than this share, which is a solver's error, are a tie.
const TIE: f64 = 1e-9;
const NEAREST_KEPT: usize = 5;

/// A value that is wanted of a figure. It is parsed from `turn_points=500`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub(crate) figure: Figure,
    pub(crate) value: f64,
}

impl Target {
    /// Aims a figure at a value.
    pub fn new(figure: Figure, value: f64) -> Self {
        Self { figure, value }
    }

    /// A variant's figure, minus the value.
    pub(crate) fn off_by(self, variant: &Variant) -> Option<f64> {
        Some(variant.figure(self.figure)? - self.value)
    }

    fn is_within(self, most: f64, variant: &Variant) -> bool {
        self.off_by(variant).is_some_and(|off| off.abs() <= most + TIE * (self.value.abs() + most))
    }

    pub(super) fn check(self, worked_out: &[Figure]) -> Result<()> {
        let need = match self.figure {
            _ if !self.value.is_finite() => "a finite value".into(),
            figure if worked_out.contains(&figure) => return Ok(()),
            Figure::Simulated(_) => message!["games with enough ", option("simulate")],
            Figure::CardPoints => "rules with a `[card]`".into(),
            Figure::OpeningPoints | Figure::OpeningBust => "`turn.opening` to be varied".into(),
            _ if worked_out.contains(&Figure::CardPoints) => "a race to a goal, not a card".into(),
            Figure::ExpectedTurns => message![option("game"), " and ", option("full")],
            _ => option("game"),
        };
        Err(Error::input(message![option_with("target", self.figure), " needs ", need]))
    }
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let wrong = || Error::input("expected a figure and a number, as in turn_points=500");
        let (figure, value) = text.split_once('=').ok_or_else(wrong)?;
        let value = value.trim().parse().ok().filter(|value: &f64| value.is_finite());
        Ok(Self::new(figure.trim().parse()?, value.ok_or_else(wrong)?))
    }
}

crate::base::deserialize_from_text!(Target);

/// Variants that share a figure.
#[derive(Clone, Default)]
pub(crate) struct Tie {
    pub count: usize,
    /// For each thing that varies, its value if they all have the same.
    pub common: Vec<Option<String>>,
}

impl Tie {
    fn add_if(&mut self, is_tied: bool, variant: &Variant) {
        if !is_tied {
            return;
        }
        if self.count == 0 {
            self.common = variant.values.iter().cloned().map(Some).collect();
        }
        for (common, value) in self.common.iter_mut().zip(&variant.values) {
            common.take_if(|common| common != value);
        }
        self.count += 1;
    }
}

/// The lowest and the highest value of a figure, and the variants that have each.
#[derive(Clone)]
pub(crate) struct Extremes {
    pub figure: Figure,
    /// The lowest is above the highest if no variant has the figure.
    pub values: [f64; 2],
    pub ties: [Tie; 2],
}

#[derive(Clone, Default)]
pub(crate) struct Survey {
    /// How many variants have an error.
    pub failed: usize,
    /// Whether any lacks a figure.
    pub has_gaps: bool,
    /// How many lack the figure of the target.
    pub without_target: usize,
    pub extremes: Vec<Extremes>,
    /// Those that are as near to the target as the nearest.
    pub equally_near: Tie,
}

impl Survey {
    /// Also gives the variants nearest to the target, nearest first.
    ///
    /// It reads the variants twice and holds none, first for the extremes and then for their ties.
    pub(super) fn new(
        grid: &SweepGrid,
        store: &impl Store,
        context: &Context,
    ) -> Result<(Self, Vec<Variant>)> {
        let (values, ties) = ([f64::INFINITY, f64::NEG_INFINITY], <[Tie; 2]>::default());
        let extremes =
            grid.figures.iter().map(|&figure| Extremes { figure, values, ties: ties.clone() });
        let mut survey = Self { extremes: extremes.collect(), ..Self::default() };
        let mut nearest: Vec<(f64, Variant)> = Vec::new();
        for_each(store, context, |variant| {
            survey.widen(&variant);
            let Some(target) = grid.target else { return };
            match target.off_by(&variant).map(f64::abs) {
                Some(gap) => {
                    nearest.insert(
                        nearest.partition_point(|(other, _)| *other <= gap),
                        (gap, variant),
                    );
                    nearest.truncate(NEAREST_KEPT);
                }
                None => survey.without_target += 1,
            }
        })?;
        let least = grid.target.zip(nearest.first().map(|(gap, _)| *gap));
        for_each(store, context, |variant| survey.count_ties(&variant, least))?;
        Ok((survey, nearest.into_iter().map(|(_, variant)| variant).collect()))
    }

    fn widen(&mut self, variant: &Variant) {
        self.failed += usize::from(variant.error.is_some());
        for Extremes { figure, values: [low, high], .. } in &mut self.extremes {
            match variant.figure(*figure) {
                Some(value) => (*low, *high) = (value.min(*low), value.max(*high)),
                None => self.has_gaps = true,
            }
        }
    }

    /// `least` is the target, and how near any variant comes to it.
    fn count_ties(&mut self, variant: &Variant, least: Option<(Target, f64)>) {
        self.equally_near
            .add_if(least.is_some_and(|(goal, gap)| goal.is_within(gap, variant)), variant);
        for Extremes { figure, values, ties } in &mut self.extremes {
            for (value, tie) in values.iter().zip(ties) {
                tie.add_if(Target::new(*figure, *value).is_within(0.0, variant), variant);
            }
        }
    }
}

fn for_each(store: &impl Store, context: &Context, mut visit: impl FnMut(Variant)) -> Result<()> {
    (0..store.len().div_ceil(VARIANTS_IN_A_BATCH)).try_for_each(|batch| {
        store.batch(batch)?.into_iter().for_each(&mut visit);
        context.check()
    })
}
