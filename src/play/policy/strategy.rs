//! The named strategies.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::chooser::Mistakes;
use super::keeps::{KeepPolicy, keeping_most};
use super::strength::Strength;
use crate::base::words::{counted, unknown};
use crate::base::{Context, Error, Result};
use crate::play::graph::KeepGraph;
use crate::play::solve::{Terms, TurnSolver};
use crate::play::state::{Rulebook, Steps};
use crate::rules::Rules;

const MISTAKES: &str = ":mistakes=";
const NEVER: &str = "never";

/// How a player chooses. It displays, and is parsed, as its name.
///
/// In a race, those that play for points also bank on reaching the goal, and in a last turn throw
/// until they lead.
///
/// ```
/// use hotdice::Strategy;
///
/// let careless = Strategy::WithMistakes(Box::new(Strategy::BankAt(350)), 0.1);
/// assert_eq!("bank-at:350:mistakes=10%".parse::<Strategy>()?, careless);
/// assert_eq!(Strategy::BankAtByDice(vec![Some(300), None]).to_string(), "bank-at:300,never");
/// # Ok::<(), hotdice::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Strategy {
    /// Plays for the win. In a race for two, it takes the opponent to do so too. In a race of more
    /// and on a card, it follows the advice that [`advise`](crate::advise) gives there.
    Optimal,
    /// Plays a race to win, as if the best of the others were the only opponent.
    AgainstLeader,
    /// Plays the turn strategy that scores most or, on a card, for the best mean final score.
    MaxPoints,
    /// Always keeps the most points, and banks when that scores most.
    KeepMost,
    /// Always keeps the most points, and banks from this total.
    BankAt(i64),
    /// The same with a total for each number of dice left, from one die up. `None` never banks.
    BankAtByDice(Vec<Option<i64>>),
    /// With re-rolls or a card: goes for the most points in each turn, and fills the box that pays
    /// most.
    Greedy,
    /// Takes each legal option as often as any other.
    Random,
    /// Misjudges each action a little, by just so much that it has this strength.
    OfStrength(Strength),
    /// Someone's [`Bot`](crate::Bot) plays this seat.
    Bot,
    /// Plays a strategy, but at each decision has this chance, from 0 to 1, to take one of the
    /// other legal options.
    WithMistakes(Box<Strategy>, f64),
}

impl FromStr for Strategy {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        if let Some((meant, rate)) = name.split_once(MISTAKES) {
            return Ok(Self::WithMistakes(Box::new(meant.parse()?), parse_rate(rate)?));
        }
        if let Some(totals) = name.strip_prefix("bank-at:") {
            return parse_totals(totals);
        }
        if let Some((kind @ ("wins" | "scores"), share)) = name.split_once(':') {
            let wrong = |_| {
                Error::input(format!(
                    "{kind} needs a share from 0 to 1, or a percentage, as in {kind}:40%"
                ))
            };
            let strength = if kind == "wins" { Strength::Wins } else { Strength::Scores };
            return Ok(Self::OfStrength(strength(parse_rate(share).map_err(wrong)?)));
        }
        let named = [
            Self::Optimal,
            Self::AgainstLeader,
            Self::MaxPoints,
            Self::KeepMost,
            Self::Greedy,
            Self::Random,
            Self::Bot,
        ]
        .into_iter()
        .chain(Strength::LEVELS.map(Self::OfStrength))
        .find(|strategy| strategy.to_string() == name);
        named.ok_or_else(|| Error::input(unknown("strategy", name, Self::EXAMPLES.iter().copied())))
    }
}

crate::base::deserialize_from_text!(Strategy);

fn parse_rate(text: &str) -> Result<f64> {
    // An exponent moves the point without the rounding that a division would add.
    let rate = text.strip_suffix('%').map_or(text.into(), |percent| format!("{percent}e-2"));
    rate.parse().ok().filter(|rate| (0.0..=1.0).contains(rate)).ok_or_else(wrong_rate)
}

fn wrong_rate() -> Error {
    Error::input(
        "mistakes needs one rate from 0 to 1, or a percentage, as in max-points:mistakes=10%",
    )
}

fn parse_totals(text: &str) -> Result<Strategy> {
    if text.split(',').skip(1).any(|digits| digits.len() == 3 && digits.starts_with('0')) {
        return Err(Error::input("commas separate totals, so write 1000 and not 1,000"));
    }
    let total = |text: &str| match text.trim() {
        NEVER => Some(None),
        number => number.parse().ok().filter(|total| *total >= 0).map(Some),
    };
    match text.split(',').map(total).collect::<Option<Vec<_>>>().as_deref() {
        Some(&[Some(total)]) => Ok(Strategy::BankAt(total)),
        Some(totals) => Ok(Strategy::BankAtByDice(totals.into())),
        None => Err(Error::input(
            "bank-at needs a total, as in bank-at:350, or one for each number of dice left, as in \
             bank-at:300,250,450,1050,3100,never",
        )),
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Optimal => f.write_str("optimal"),
            Self::AgainstLeader => f.write_str("against-leader"),
            Self::MaxPoints => f.write_str("max-points"),
            Self::KeepMost => f.write_str("keep-most"),
            Self::Greedy => f.write_str("greedy"),
            Self::Random => f.write_str("random"),
            Self::Bot => f.write_str("bot"),
            Self::OfStrength(strength) => strength.fmt(f),
            Self::BankAt(total) => write!(f, "bank-at:{total}"),
            Self::BankAtByDice(totals) => {
                let totals = totals
                    .iter()
                    .map(|total| total.map_or(NEVER.into(), |total| total.to_string()));
                write!(f, "bank-at:{}", totals.format(","))
            }
            Self::WithMistakes(meant, rate) => write!(f, "{meant}{MISTAKES}{rate}"),
        }
    }
}

impl Serialize for Strategy {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

crate::base::schema_as!(Strategy, String);

impl Strategy {
    /// A name of each kind.
    pub const EXAMPLES: &[&str] = &[
        "optimal",
        "against-leader",
        "max-points",
        "keep-most",
        "bank-at:350",
        "greedy",
        "random",
        "max-points:mistakes=0.1",
        "easy",
        "medium",
        "hard",
        "wins:0.4",
        "scores:0.9",
        "bot",
    ];

    /// The strategy without its mistakes.
    pub(crate) fn meant(&self) -> &Self {
        match self {
            Self::WithMistakes(meant, _) => meant,
            Self::Random => &Self::MaxPoints,
            _ => self,
        }
    }

    pub(crate) fn mistakes(&self) -> Mistakes {
        match self {
            Self::WithMistakes(_, rate) => Mistakes::Rate(*rate),
            Self::Random => Mistakes::ByLot,
            _ => Mistakes::NONE,
        }
    }

    pub(crate) fn any_makes_mistakes(players: &[Self]) -> bool {
        players.iter().any(|player| player.mistakes().are_made())
    }

    /// Refuses a strategy whose choices are not those of the rules.
    pub(crate) fn check(&self, rules: &Rules) -> Result<()> {
        let refuse =
            |problem: &str, advice: &str| Error::input(format!("`{self}` {problem}")).help(advice);
        let error = match self.meant() {
            Self::WithMistakes(..) => wrong_rate(),
            _ if !(0.0..=1.0).contains(&self.mistakes().rate(|| 1)) => wrong_rate(),
            Self::Random => refuse("cannot be played", "random means no option more than another"),
            Self::Bot if self.mistakes().are_made() => {
                refuse("cannot be played", "a bot makes its own mistakes")
            }
            Self::Greedy if rules.turn.is_some() => {
                refuse("needs `[reroll]` or `[card]`", "keep-most always keeps the most points")
            }
            Self::KeepMost | Self::BankAt(_) | Self::BankAtByDice(_)
                if rules.reroll.is_some() || rules.card.is_some() =>
            {
                refuse("needs `[turn]`", "max-points and greedy play with re-rolls and cards")
            }
            Self::AgainstLeader if rules.card.is_some() => {
                refuse("needs a `[game]` with a goal", "optimal plays a card to win")
            }
            Self::BankAtByDice(totals) if totals.len() != rules.dice() => refuse(
                &format!(
                    "has {}, but a hand is {}",
                    counted(totals.len(), "total"),
                    counted(rules.dice(), "die")
                ),
                "give one number, or a total for each number of dice left, from 1 die up",
            ),
            _ if (1..=rules.dice())
                .any(|left| self.bank_total(left).is_some_and(|total| total < 0)) =>
            {
                Error::input("bank-at needs a total of 0 or more")
            }
            _ => return Ok(()),
        };
        Err(error.in_option("players"))
    }

    /// The total from which it banks with so many dice left, if its name gives one.
    pub(super) fn bank_total(&self, left: usize) -> Option<i64> {
        match self.meant() {
            Self::BankAt(total) => Some(*total),
            Self::BankAtByDice(totals) => totals[left - 1],
            _ => None,
        }
    }

    /// Whether it banks a total with so many dice left, if its name says that.
    pub(crate) fn banks(&self, rulebook: &Rulebook, total: Steps, left: usize) -> Option<bool> {
        let dice = rulebook.rules.dice();
        let from = || self.bank_total(if (1..=dice).contains(&left) { left } else { dice });
        matches!(self.meant(), Self::BankAt(_) | Self::BankAtByDice(_))
            .then(|| from().is_some_and(|from| total >= rulebook.step().steps(from)))
    }

    pub(crate) fn plays_to_win(&self) -> bool {
        matches!(self.meant(), Self::Optimal | Self::AgainstLeader)
    }

    pub(crate) fn keeps_most(&self) -> bool {
        matches!(self.meant(), Self::KeepMost | Self::BankAt(_) | Self::BankAtByDice(_))
    }

    /// Whether it can only be played on real dice, and not on a graph.
    pub(crate) fn needs_a_match(&self) -> bool {
        matches!(self.meant(), Self::OfStrength(_) | Self::Bot)
    }

    /// The policies by busts in a row, or one for any count. Optimal play has none.
    pub(crate) fn policies(
        &self,
        turn: &KeepGraph,
        opened: bool,
        context: &Context,
    ) -> Result<Vec<KeepPolicy>> {
        let terms = Terms::at_least(turn.least(opened));
        let plans = |turn: &KeepGraph| -> Result<_> {
            Ok(TurnSolver::new(turn, context)?.strategy(terms)?.plans.into_iter())
        };
        Ok(match self {
            Self::Optimal | Self::AgainstLeader | Self::OfStrength(_) | Self::Bot => Vec::new(),
            Self::MaxPoints | Self::Greedy => {
                plans(&*turn.where_points_never_hurt(context)?)?.map(KeepPolicy::Planned).collect()
            }
            Self::KeepMost => plans(&keeping_most(turn, context)?)?
                .map(|plan| KeepPolicy::keep_most(turn, plan))
                .collect(),
            Self::BankAt(_) | Self::BankAtByDice(_) => {
                let total = |left| {
                    self.bank_total(left).map_or(Steps::MAX, |points| turn.step.steps(points))
                };
                vec![KeepPolicy::bank_at(turn, total)]
            }
            Self::WithMistakes(..) | Self::Random => {
                self.meant().policies(turn, opened, context)?
            }
        })
    }
}
