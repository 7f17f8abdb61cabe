//! A designer's figures of simulated games: how long they last, and how close they are.

use std::fmt;
use std::str::FromStr;

use itertools::{Itertools, iproduct};
use serde::{Serialize, Serializer};

use super::estimate::{Estimate, Histogram};
use super::tally::Tally;
use crate::analysis::Cell;
use crate::base::words::unknown;
use crate::base::{Error, Result, limits};
use crate::play::state::{StepSize, Steps};

/// Something of which each game has a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Quantity {
    Rounds,
    Throws,
    WinningMargin,
    LeadChanges,
}

/// What is said of such numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reduction {
    Mean,
    P10,
    Median,
    P90,
}

/// Names one of the [`Statistics`]. It displays, and is parsed, as that name.
///
/// The names are `rounds`, `throws`, `winning_margin` and `lead_changes`, each followed by `_mean`,
/// `_p10`, `_median` or `_p90`; `comebacks`; and `seat_1_wins` to `seat_8_wins`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Statistic(pub(crate) StatisticKind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum StatisticKind {
    Of(Quantity, Reduction),
    Comebacks,
    /// By the seat, from 1.
    Wins(usize),
}

/// The figures of some simulated games. It is serialized as a map from their names.
///
/// ```
/// use hotdice::{Context, Rules, SimulateOptions};
///
/// let options = SimulateOptions::default().seats(3).games(2_000);
/// let games = hotdice::simulate(&Rules::preset("pig")?, &options, &Context::default())?;
/// let rounds = games.statistics.get("rounds_median".parse()?).unwrap();
/// assert!((7.0..=10.0).contains(&rounds.value));
/// # Ok::<(), hotdice::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Statistics(pub(crate) Vec<(Statistic, Estimate)>);

impl Quantity {
    pub const ALL: [Self; 4] = [Self::Rounds, Self::Throws, Self::WinningMargin, Self::LeadChanges];

    pub fn name(self) -> &'static str {
        match self {
            Self::Rounds => "rounds",
            Self::Throws => "throws",
            Self::WinningMargin => "winning_margin",
            Self::LeadChanges => "lead_changes",
        }
    }
}

impl Reduction {
    pub const ALL: [Self; 4] = [Self::Mean, Self::P10, Self::Median, Self::P90];

    fn name(self) -> &'static str {
        match self {
            Self::Mean => "mean",
            Self::P10 => "p10",
            Self::Median => "median",
            Self::P90 => "p90",
        }
    }

    fn of(self, histogram: &Histogram) -> Option<Estimate> {
        match self {
            Self::Mean => histogram.mean(),
            Self::P10 => histogram.percentile(10),
            Self::Median => histogram.percentile(50),
            Self::P90 => histogram.percentile(90),
        }
    }
}

impl Statistic {
    pub(crate) const COMEBACKS: Self = Self(StatisticKind::Comebacks);

    /// Those that sum a game up, where there is no room for all.
    #[cfg(feature = "report")]
    pub(crate) const MAIN: [Self; 6] = [
        Self::of(Quantity::Rounds, Reduction::Median),
        Self::of(Quantity::Throws, Reduction::Median),
        Self::of(Quantity::WinningMargin, Reduction::Median),
        Self::of(Quantity::LeadChanges, Reduction::Mean),
        Self::COMEBACKS,
        Self(StatisticKind::Wins(1)),
    ];

    pub(crate) const fn of(quantity: Quantity, summary: Reduction) -> Self {
        Self(StatisticKind::Of(quantity, summary))
    }

    /// Those of a game for so many, in order.
    pub(crate) fn all(seats: usize) -> impl Iterator<Item = Self> + Clone {
        let of_quantities = iproduct!(Quantity::ALL, Reduction::ALL).map(|(a, b)| Self::of(a, b));
        let wins = (1..=seats).map(|seat| Self(StatisticKind::Wins(seat)));
        of_quantities.chain([Self::COMEBACKS]).chain(wins)
    }

    /// The names of its three columns: its value, and the ends of its interval.
    pub(crate) fn columns(self) -> [String; 3] {
        ["", "_low", "_high"].map(|ending| format!("{self}{ending}"))
    }
}

impl fmt::Display for Statistic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            StatisticKind::Of(quantity, summary) => {
                write!(f, "{}_{}", quantity.name(), summary.name())
            }
            StatisticKind::Comebacks => f.write_str("comebacks"),
            StatisticKind::Wins(seat) => write!(f, "seat_{seat}_wins"),
        }
    }
}

impl FromStr for Statistic {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let mut all = Self::all(limits::PLAYERS.most as usize);
        let names = all.clone().map(|statistic| statistic.to_string()).collect_vec();
        all.find(|statistic| statistic.to_string() == name).ok_or_else(|| {
            Error::input(unknown("statistic", name, names.iter().map(String::as_str)))
        })
    }
}

impl Statistics {
    /// One figure. A game for one has no margin, lead changes or comebacks.
    pub fn get(&self, statistic: Statistic) -> Option<Estimate> {
        self.iter().find(|(other, _)| *other == statistic).map(|(_, estimate)| estimate)
    }

    /// Every figure that the games have.
    pub fn iter(&self) -> impl Iterator<Item = (Statistic, Estimate)> {
        self.0.iter().copied()
    }

    /// The cells of one figure's [`Statistic::columns`].
    pub(crate) fn cells(&self, statistic: Statistic) -> [Cell; 3] {
        let cell = |figure: f64| match statistic.0 {
            StatisticKind::Of(_, summary) if summary != Reduction::Mean => {
                Cell::Whole(figure as i128)
            }
            _ => Cell::Decimal(figure),
        };
        let figures = self
            .get(statistic)
            .map_or([None; 3], |estimate| [Some(estimate.value), estimate.low, estimate.high]);
        figures.map(|figure| figure.map_or(Cell::Empty, cell))
    }

    /// Also gives the histogram of each quantity, in their order.
    pub(super) fn of(tally: &Tally, step: StepSize) -> (Self, [Histogram; 4]) {
        let histograms = Quantity::ALL.map(|quantity| match quantity {
            Quantity::Rounds => tally.rounds.histogram(|rounds| rounds),
            Quantity::Throws => tally.throws.histogram(|throws| throws),
            Quantity::WinningMargin => tally.margins.histogram(|margin| step.points(Steps(margin))),
            Quantity::LeadChanges => tally.lead_changes.histogram(|changes| changes),
        });
        let wins = tally.wins();
        let estimate = |statistic: Statistic| match statistic.0 {
            StatisticKind::Of(quantity, summary) => summary.of(&histograms[quantity as usize]),
            StatisticKind::Comebacks => (tally.past_half_way > 0)
                .then(|| Estimate::share(tally.comebacks, tally.past_half_way)),
            StatisticKind::Wins(seat) => Some(wins[seat - 1]),
        };
        let all = Statistic::all(wins.len())
            .filter_map(|statistic| Some((statistic, estimate(statistic)?)));
        (Self(all.collect()), histograms)
    }
}

impl Serialize for Statistics {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer
            .collect_map(self.iter().map(|(statistic, estimate)| (statistic.to_string(), estimate)))
    }
}

crate::base::schema_as!(Statistics, std::collections::BTreeMap<String, Estimate>);
