//! Axes: their scales, their ticks and the words on them.

use std::ops::Range;

use itertools::Itertools;
use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use crate::base::words::grouped;

/// About this many ticks fit any axis drawn here.
const TICKS: usize = 7;

#[derive(Clone)]
pub(crate) struct Axis {
    pub label: String,
    scale: Scale,
    /// If given, these stand for 0, 1, 2 and so on.
    names: Box<[String]>,
    /// If given, the only places for ticks.
    stops: Box<[f64]>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scale {
    Linear,
    /// Linear, with ticks at whole numbers only.
    Whole,
    Percent,
    /// Chances on a log scale, read as "1 in N".
    Rarity,
    /// Logarithmic beyond this size and linear within it, so that it holds zero and negatives.
    Stretched(f64),
}

/// An axis fitted to its data, as plotters takes it.
#[derive(Clone)]
pub(super) struct Fitted {
    scale: Scale,
    /// The ends, as positions on the scale.
    ends: Range<f64>,
    ticks: Vec<f64>,
    names: Vec<String>,
}

impl Axis {
    pub fn new(label: &str, scale: Scale) -> Self {
        Self { label: label.into(), scale, names: [].into(), stops: [].into() }
    }

    pub fn named(label: &str, names: Vec<String>) -> Self {
        Self { names: names.into(), ..Self::new(label, Scale::Whole) }
    }

    /// An axis of whole numbers that were tried. If they are few, it names no others.
    pub fn through(label: &str, values: Vec<f64>) -> Self {
        let stops = if values.len() <= 2 * TICKS { values } else { Vec::new() };
        Self { stops: stops.into(), ..Self::new(label, Scale::Whole) }
    }

    /// Holds all `values`, with a margin at each end that is a share of their span.
    pub(super) fn fit(&self, values: impl Iterator<Item = f64>, margins: [f64; 2]) -> Fitted {
        let positions =
            values.map(|value| self.scale.position(value)).filter(|position| position.is_finite());
        let (mut low, mut high) = positions.minmax().into_option().unwrap_or((1.0, 1.0));
        match self.scale {
            Scale::Percent => low = low.min(0.0),
            // Down to "1 in 2" at least, so that there are two ticks.
            Scale::Rarity => low = low.min(0.5_f64.log10()),
            _ => {}
        }
        if is_flat(low, high) {
            let room =
                (high.abs() * 0.01).max(if self.scale == Scale::Percent { 0.01 } else { 1.0 });
            (low, high) = match self.scale {
                Scale::Percent => (low, high + room),
                Scale::Whole => (low - room / 2.0, high + room / 2.0),
                _ => (low - room, high + room),
            };
        }
        let span = high - low;
        let ends = low - margins[0] * span..high + margins[1] * span;
        let reach = ends.start - 1e-9 * span..=ends.end + 1e-9 * span;
        let mut ticks =
            if self.stops.is_empty() { self.scale.ticks(&ends) } else { self.stops.to_vec() };
        ticks.retain(|tick| reach.contains(&self.scale.position(*tick)));
        Fitted { scale: self.scale, ends, ticks, names: self.names.to_vec() }
    }
}

impl Scale {
    fn position(self, value: f64) -> f64 {
        match self {
            Self::Rarity => value.log10(),
            Self::Stretched(unit) => (value / unit).asinh(),
            _ => value,
        }
    }

    fn value(self, position: f64) -> f64 {
        match self {
            Self::Rarity => 10_f64.powf(position),
            Self::Stretched(unit) => position.sinh() * unit,
            _ => position,
        }
    }

    fn ticks(self, ends: &Range<f64>) -> Vec<f64> {
        let span = ends.end - ends.start;
        // 1, 2, 5, 10 and on, as densely as so many decades have room for.
        let round_numbers = |decades: f64, first: i32| {
            let leads: &[f64] = match decades {
                ..1.8 => &[1.0, 2.0, 5.0],
                ..2.4 => &[1.0, 3.0],
                _ => &[1.0],
            };
            let powers = (first..first + 310).step_by((decades / 6.0).ceil().max(1.0) as usize);
            powers.cartesian_product(leads).map(|(power, lead)| lead * 10_f64.powi(power))
        };
        match self {
            Self::Rarity => round_numbers(span, 0).map(f64::recip).collect(),
            Self::Stretched(unit) => {
                let sizes = round_numbers(
                    span / std::f64::consts::LN_10,
                    if span > 12.0 { unit.log10().ceil() } else { unit.log10().floor() } as i32,
                );
                let sizes = sizes.filter(|size| *size >= unit);
                sizes.flat_map(|size| [size, -size]).chain([0.0]).collect()
            }
            _ => {
                let least = (span / TICKS as f64).max(if self == Self::Whole { 1.0 } else { 0.0 });
                let decade = 10_f64.powf(least.log10().floor());
                let step = [1.0, 2.0, 5.0].into_iter().find(|lead| lead * decade >= least);
                let step = step.unwrap_or(10.0) * decade;
                let first = (ends.start / step).floor();
                (0..=TICKS + 1).map(|tick| (first + tick as f64) * step).collect()
            }
        }
    }
}

impl Fitted {
    pub fn label(&self, value: f64) -> String {
        match self.scale {
            _ if !self.names.is_empty() => {
                self.names.get(value as usize).cloned().unwrap_or_default()
            }
            Scale::Percent => format!("{}%", brief(100.0 * value)),
            Scale::Rarity if value >= 1.0 => "always".into(),
            Scale::Rarity => format!("1 in {}", brief(value.recip())),
            _ => brief(value),
        }
    }

    /// A value to three significant digits, or to the nearest whole where that shows more.
    pub fn figure(&self, value: f64) -> String {
        let is_plain = self.scale != Scale::Percent && (1e3..1e7).contains(&value.abs());
        self.label(if is_plain {
            value.round()
        } else {
            format!("{value:.2e}").parse().unwrap_or(value)
        })
    }

    pub fn labels(&self) -> impl Iterator<Item = String> {
        self.ticks.iter().map(|tick| self.label(*tick))
    }

    /// Leaves out ticks until their labels are clear of each other. `width` is a share of the axis.
    pub fn spaced(self, width: impl Fn(&str) -> f64) -> Self {
        let room = self.labels().map(|label| width(&label)).fold(0.0, f64::max);
        let mut ticks = self.ticks.iter().copied().sorted_by(f64::total_cmp).collect_vec();
        ticks.dedup_by(|next, kept| self.share(*next) - self.share(*kept) < room);
        Self { ticks, ..self }
    }

    /// How far along the axis a value lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        let position = self.scale.position(value).clamp(self.ends.start, self.ends.end);
        (position - self.ends.start) / (self.ends.end - self.ends.start)
    }
}

/// Whether two figures differ by no more than a solver's error.
pub(super) fn is_flat(low: f64, high: f64) -> bool {
    high - low <= 1e-8 * high.abs()
}

/// A number in few characters, rounded to ten significant digits. Adding 0 turns -0 into 0.
pub(super) fn brief(value: f64) -> String {
    let value = format!("{value:.9e}").parse().unwrap_or(value) + 0.0;
    match value.abs() {
        size if size >= 1e7 || (size > 0.0 && size < 1e-4) => format!("{value:e}"),
        _ => grouped(value),
    }
}

impl Ranged for Fitted {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        from + (self.share(*value) * f64::from(to - from)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() || hint.max_num_points() == 0 {
            Vec::new()
        } else {
            self.ticks.clone()
        }
    }

    fn range(&self) -> Range<f64> {
        self.scale.value(self.ends.start)..self.scale.value(self.ends.end)
    }
}

impl ValueFormatter<f64> for Fitted {
    fn format_ext(&self, value: &f64) -> String {
        self.label(*value)
    }
}
