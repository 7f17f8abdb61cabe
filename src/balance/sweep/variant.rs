//! One variant of a sweep, and the figures that it has.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use crate::analysis::{Cell, Row};
use crate::base::words::unknown;
use crate::base::{Error, Result, limits};
use crate::play::simulate::{Statistic, Statistics};

/// The figures of one variant with its whole hand, as far as they were asked for and its rules
/// allow.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Variant {
    /// The value of each thing that varies, in the order given.
    pub values: Vec<String>,
    /// The mean score of a throw.
    pub mean: Option<f64>,
    /// The chance that it busts.
    pub bust: Option<f64>,
    /// How many rolls, of any size, the engine `greedy` gets wrong.
    pub greedy_differing: Option<usize>,
    /// The expected points of the best turn.
    pub turn_points: Option<f64>,
    /// The chance that the player who starts wins.
    pub first_player_wins: Option<f64>,
    /// The turns in a game, both players' together.
    pub expected_turns: Option<f64>,
    /// The best mean final score on a card.
    pub card_points: Option<f64>,
    /// The mean turn of a player who has yet to open, where `turn.opening` is varied.
    pub opening_points: Option<f64>,
    /// The chance that such a turn busts, and so fails to open.
    pub opening_bust: Option<f64>,
    /// The figures of its simulated games.
    pub statistics: Statistics,
    /// Why figures are missing, on one line.
    pub error: Option<String>,
}

/// Names a figure of a [`Variant`]. It displays, and is parsed, as the name of its column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Figure {
    /// [`Variant::mean`]
    Mean,
    /// [`Variant::bust`]
    Bust,
    /// [`Variant::greedy_differing`]
    GreedyDiffering,
    /// [`Variant::turn_points`]
    TurnPoints,
    /// [`Variant::first_player_wins`]
    FirstPlayerWins,
    /// [`Variant::expected_turns`]
    ExpectedTurns,
    /// [`Variant::card_points`]
    CardPoints,
    /// [`Variant::opening_points`]
    OpeningPoints,
    /// [`Variant::opening_bust`]
    OpeningBust,
    /// One of [`Variant::statistics`]
    Simulated(Statistic),
}

impl Figure {
    /// Those of rules with a card, which are no race.
    pub(super) const OF_A_CARD: [Self; 5] =
        [Self::Mean, Self::Bust, Self::GreedyDiffering, Self::TurnPoints, Self::CardPoints];

    pub(super) const OF_OPENING: [Self; 2] = [Self::OpeningPoints, Self::OpeningBust];

    /// Those that are solved, in the order of the columns, which for a race is also by cost.
    pub(crate) const ALL: [Self; 9] = [
        Self::Mean,
        Self::Bust,
        Self::GreedyDiffering,
        Self::TurnPoints,
        Self::FirstPlayerWins,
        Self::ExpectedTurns,
        Self::CardPoints,
        Self::OpeningPoints,
        Self::OpeningBust,
    ];

    /// Its own, and for a simulated figure those of its interval.
    pub(crate) fn columns(self) -> Vec<String> {
        if let Self::Simulated(statistic) = self {
            statistic.columns().into()
        } else {
            vec![self.to_string()]
        }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Mean => "mean",
            Self::Bust => "bust",
            Self::GreedyDiffering => "greedy_differing",
            Self::TurnPoints => "turn_points",
            Self::FirstPlayerWins => "first_player_wins",
            Self::ExpectedTurns => "expected_turns",
            Self::CardPoints => "card_points",
            Self::OpeningPoints => "opening_points",
            Self::OpeningBust => "opening_bust",
            Self::Simulated(statistic) => return statistic.fmt(f),
        })
    }
}

impl FromStr for Figure {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let simulated = Statistic::all(limits::PLAYERS.most as usize).map(Self::Simulated);
        let mut all = Self::ALL.into_iter().chain(simulated);
        let names = all.clone().map(|figure| figure.to_string()).collect_vec();
        let found = all.find(|figure| figure.to_string() == name);
        found.ok_or_else(|| Error::input(unknown("figure", name, names.iter().map(String::as_str))))
    }
}

impl Variant {
    /// One of its figures.
    pub fn figure(&self, figure: Figure) -> Option<f64> {
        match figure {
            Figure::Mean => self.mean,
            Figure::Bust => self.bust,
            Figure::GreedyDiffering => self.greedy_differing.map(|rolls| rolls as f64),
            Figure::TurnPoints => self.turn_points,
            Figure::FirstPlayerWins => self.first_player_wins,
            Figure::ExpectedTurns => self.expected_turns,
            Figure::CardPoints => self.card_points,
            Figure::OpeningPoints => self.opening_points,
            Figure::OpeningBust => self.opening_bust,
            Figure::Simulated(statistic) => {
                self.statistics.get(statistic).map(|estimate| estimate.value)
            }
        }
    }

    /// Only a simulated figure has the ends of an interval.
    #[cfg(feature = "files")]
    pub(crate) fn set(&mut self, figure: Figure, value: f64, [low, high]: [Option<f64>; 2]) {
        match figure {
            Figure::Mean => self.mean = Some(value),
            Figure::Bust => self.bust = Some(value),
            Figure::GreedyDiffering => self.greedy_differing = Some(value as usize),
            Figure::TurnPoints => self.turn_points = Some(value),
            Figure::FirstPlayerWins => self.first_player_wins = Some(value),
            Figure::ExpectedTurns => self.expected_turns = Some(value),
            Figure::CardPoints => self.card_points = Some(value),
            Figure::OpeningPoints => self.opening_points = Some(value),
            Figure::OpeningBust => self.opening_bust = Some(value),
            Figure::Simulated(statistic) => {
                self.statistics
                    .0
                    .push((statistic, crate::play::simulate::Estimate { value, low, high }));
            }
        }
    }

    /// Its values, each as the number, flag or word that it is.
    pub(crate) fn value_cells(&self) -> impl Iterator<Item = Cell> {
        self.values.iter().map(|value| match (value.parse::<i64>(), value.parse::<bool>()) {
            (Ok(number), _) => number.into(),
            (_, Ok(flag)) => flag.into(),
            _ => value.as_str().into(),
        })
    }

    /// Its values, these figures and its error.
    pub(crate) fn row(&self, figures: &[Figure]) -> Row {
        let cells = |figure: &Figure| match *figure {
            Figure::GreedyDiffering => vec![self.greedy_differing.into()],
            Figure::Simulated(statistic) => self.statistics.cells(statistic).into(),
            _ => vec![self.figure(*figure).into()],
        };
        self.value_cells()
            .chain(figures.iter().flat_map(cells))
            .chain([self.error.as_deref().into()])
            .collect()
    }
}
