//! The figures of a review, each with how it was found.

use serde::{Deserialize, Serialize};

use crate::base::words::{grouped, percent, rounded};
use crate::play::simulate::Estimate;

/// One figure of one rule set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ReviewFigure {
    /// The name of the rules.
    pub rules: String,
    /// What it measures.
    pub figure: Gauge,
    /// How many play, if that matters.
    pub players: Option<usize>,
    /// The opponent, seat, rule or box that it is about, if any.
    pub of: Option<String>,
    /// Its value.
    pub value: f64,
    /// The low end of its 95% interval, if it has one.
    pub low: Option<f64>,
    /// The high end.
    pub high: Option<f64>,
    /// How many games or turns were simulated for it. An exact figure has none.
    pub sample: Option<u64>,
}

/// What a [`ReviewFigure`] measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Gauge {
    /// The mean number of rounds in a game.
    Rounds,
    /// The mean number of throws in a game, of all players together.
    Throws,
    /// The share of games that the first seat wins, among players for points.
    FirstSeat,
    /// The same for two who play to win.
    FirstSeatToWin,
    /// The score for a seat to start with, so that all win alike.
    HeadStart,
    /// How often the best play beats `points`, `habit` or `chance`, over both seats.
    BestPlayWins,
    /// How many real decisions a turn has, on average.
    RealDecisions,
    /// The share of moves that are `forced`, `idle`, `clear` or `real`.
    Moves,
    /// The share of games whose winner was behind at half-way.
    Comebacks,
    /// The mean number of times that the lead changes in a game.
    LeadChanges,
    /// The share by which the points of the best play change without a rule.
    PointsWithout,
    /// The share by which the throws in a game for two change without a rule.
    ThrowsWithout,
    /// The mean points of the best turn or, on a card, the best mean final score.
    Points,
    /// The share of the best turns that bust.
    Bust,
    /// On a card, the mean number of the turn in which a box is filled.
    FilledInTurn,
    /// Under `[reroll]`, the share of turns that score a combination.
    Scored,
}

impl ReviewFigure {
    /// It gets the name of its rules when it joins a review.
    pub(super) fn exact(figure: Gauge, value: f64) -> Self {
        let (rules, players, of, low, high, sample) = Default::default();
        Self { rules, figure, players, of, value, low, high, sample }
    }

    pub(super) fn simulated(figure: Gauge, estimate: Estimate, sample: u64) -> Self {
        let Estimate { value, low, high } = estimate;
        Self { low, high, sample: Some(sample), ..Self::exact(figure, value) }
    }

    pub(super) fn among(self, players: usize) -> Self {
        Self { players: Some(players), ..self }
    }

    pub(super) fn about(self, of: &str) -> Self {
        Self { of: Some(of.into()), ..self }
    }

    /// Whether another figure measures the same thing, perhaps of other rules.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        (self.figure, self.players, &self.of) == (other.figure, other.players, &other.of)
    }

    /// The wider side of its interval.
    pub(super) fn margin(&self) -> Option<f64> {
        Some((self.value - self.low?).max(self.high? - self.value))
    }

    /// "52.3%"
    pub(crate) fn written(&self) -> String {
        self.figure.write(self.value)
    }

    /// "9.2 (±0.1) rounds", or "1 round".
    pub(super) fn counting(&self, noun: &str) -> String {
        let count = self.with_margin();
        format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
    }

    /// "52.3% (±0.5)", or no more than its value if it is exact or the same in every game.
    pub(crate) fn with_margin(&self) -> String {
        let Some(margin) = self.margin().filter(|margin| *margin > 0.0) else {
            return self.written();
        };
        let (value, margin, unit) = if self.figure.is_a_share() {
            (100.0 * self.value, 100.0 * margin, "%")
        } else {
            (self.value, margin, "")
        };
        // The margin is rounded up, so that it never claims too much.
        let decimals = self.figure.decimals(value);
        let scale = 10_f64.powi(decimals as i32);
        let [value, margin] = [value, (margin * scale).ceil() / scale]
            .map(|number| grouped(format!("{number:.decimals$}")));
        let is_nearly_all = unit == "%" && value == "100.0";
        let value = if is_nearly_all { self.written() } else { value + unit };
        format!("{value} (±{margin})")
    }
}

impl Gauge {
    pub(crate) fn is_a_share(self) -> bool {
        use Gauge::*;
        !matches!(
            self,
            Rounds | Throws | HeadStart | RealDecisions | LeadChanges | Points | FilledInTurn
        )
    }

    /// As many as a review's games can bear out.
    fn decimals(self, value: f64) -> usize {
        match self {
            Self::RealDecisions | Self::LeadChanges => 2,
            _ => usize::from(self.is_a_share() || value.abs() < 100.0),
        }
    }

    pub(crate) fn write(self, value: f64) -> String {
        let digits = |value: f64| match self.decimals(value) {
            _ if value.fract() == 0.0 => grouped(value + 0.0),
            decimals => grouped(format!("{value:.decimals$}")),
        };
        match self {
            Self::Points => rounded(value),
            Self::FirstSeatToWin | Self::Bust => percent(value),
            _ if !self.is_a_share() => digits(value),
            _ if value != 0.0 && value.abs() < 0.0005 => "under 0.1%".into(),
            _ if (0.9995..1.0).contains(&value) => "over 99.9%".into(),
            _ => digits(100.0 * value) + "%",
        }
    }
}
