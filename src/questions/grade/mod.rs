//! The question `grade`: what a bot's mistakes cost, or those of games that were played.
//!
//! Both rest on one identity. What a player gives up beside the best play is, on average, the sum of
//! what each of their decisions gives up if the best play follows it.

mod arguments;
mod binomial;
mod exact;
mod fairness;
mod log;
mod mistakes;
mod questioning;
mod sampled;

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

pub use arguments::AdviseArguments;
pub use fairness::{DiceTest, FaceCount};
pub use log::{GameLog, GradedDecision, LogGrade, PlayerGrade, grade_log};
pub use mistakes::{Mistake, MistakeKind};

use super::advise::Measure;
use crate::base::words::grouped;
use crate::base::{Context, Error, Result, limits, message, option, option_with};
use crate::play::matches::{Bot, SolvedGame};
use crate::rules::Rules;

const SEED: u64 = 1;
const TOP: usize = 10;

/// The options of [`grade`].
#[derive(Clone, Debug, Deserialize, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[setters(into)]
#[must_use]
pub struct GradeOptions {
    /// Grade the chance to win the race against the best play, and not the mean of one turn.
    #[cfg_attr(feature = "cli", arg(long))]
    game: bool,
    /// The bot's seat in that race, 1 or 2. The default is the first.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    seat: Option<usize>,
    /// Grade by a sample of so many games or turns, and not exactly. The bot may then play at random.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    games: Option<u64>,
    /// The seed of a sample's dice.
    #[setters(into = false)]
    #[cfg_attr(feature = "cli", arg(long, value_name = "S", default_value_t = SEED))]
    seed: u64,
    /// List so many of the costliest mistakes.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = TOP))]
    top: usize,
    /// Fail if the bot costs more than this: points or, in a race, a chance from 0 to 1.
    #[cfg_attr(feature = "cli", arg(long, value_name = "COST"))]
    max_cost: Option<f64>,
}

impl Default for GradeOptions {
    fn default() -> Self {
        Self { game: false, seat: None, games: None, seed: SEED, top: TOP, max_cost: None }
    }
}

/// What [`grade`] finds.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct BotGrade {
    /// What the figures are.
    pub measure: Measure,
    /// The bot's mean: of a turn, of a card, or of a race in which a win counts 1.
    pub expected_points: f64,
    /// In a race, the same under its own name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub win_chance: Option<f64>,
    /// The same figure for the best play.
    pub optimal: f64,
    /// The difference. It is the sum of the shares of `kinds`, and of `mistakes` with `other_share`.
    pub cost: f64,
    /// Whether the bot was asked about every situation that it can come to.
    pub exact: bool,
    /// Half the width of the 95% interval of the cost, which is 0 if that is exact.
    pub margin: f64,
    /// How many games or turns were sampled, if it is not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub games: Option<u64>,
    /// How many situations the bot decided.
    pub situations: usize,
    /// Whether the cost is within `max_cost`, if that was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub passed: Option<bool>,
    /// All the mistakes by their kind, costliest first.
    pub kinds: Vec<MistakeKind>,
    /// The costliest situations.
    pub mistakes: Vec<Mistake>,
    /// In how many other situations the bot went wrong.
    pub other_mistakes: usize,
    /// Their share of the cost.
    pub other_share: f64,
    #[serde(skip)]
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub(crate) asked: (Rules, usize, Option<f64>),
}

/// Finds what a bot's play costs beside the best, and where.
///
/// The figures are exact if the bot can be asked about every situation that it comes to. Otherwise
/// they come from sample games, in which each decision's cost is exact.
///
/// ```
/// use hotdice::{Action, Bot, Context, GradeOptions, Rules};
///
/// let timid = Bot::new(|situation| {
///     let wanted = if situation.actions[0].total >= 10 { Action::Bank } else { Action::Throw };
///     situation.actions.iter().position(|legal| legal.action == wanted).unwrap()
/// });
/// let grade = hotdice::grade(&Rules::preset("pig")?, timid, &GradeOptions::default(), &Context::default())?;
/// assert!(grade.exact && (grade.cost - 1.268).abs() < 0.001);
/// assert_eq!(grade.mistakes[0].best.action, Action::Throw);
/// # Ok::<(), hotdice::Error>(())
/// ```
pub fn grade(
    rules: &Rules,
    bot: Bot,
    options: &GradeOptions,
    context: &Context,
) -> Result<BotGrade> {
    options.check(rules)?;
    let solved = if options.game {
        SolvedGame::new(rules, context)
    } else {
        SolvedGame::of_a_turn(rules, context)
    }?;
    solved.grade(bot, options, context)
}

impl GradeOptions {
    fn check(&self, rules: &Rules) -> Result<()> {
        if self.game && rules.card.is_none() {
            rules.game_rules()?;
        }
        limits::GAMES.check(self.games.unwrap_or(0)).map_err(|error| error.in_option("games"))?;
        Err(Error::input(match (self.seat, self.games, self.max_cost) {
            (Some(_), ..) if !self.game || rules.card.is_some() => {
                message![option("seat"), " is for a race, which needs a goal and ", option("game")]
            }
            (Some(0 | 3..), ..) => message![option("seat"), " must be 1 or 2"],
            (_, Some(..2), _) => message![option("games"), " must be at least 2, to give a margin"],
            (.., Some(most)) if most.is_nan() || most < 0.0 => {
                message![option("max_cost"), " must be 0 or more"]
            }
            (.., Some(1.0..)) if self.game && rules.card.is_none() => {
                message![option("max_cost"), " is a chance in a race, so give 0.02 for 2%"]
            }
            _ => return Ok(()),
        }))
    }
}

impl SolvedGame {
    /// As [`grade`], with no second solve. This game settles what is graded, and not the option `game`.
    pub fn grade(&self, bot: Bot, options: &GradeOptions, context: &Context) -> Result<BotGrade> {
        let (is_a_race, seat) = (self.is_of_a_race(), options.seat.unwrap_or(1).saturating_sub(1));
        options.clone().game(is_a_race).check(self.rules())?;
        let mut player = bot.seat(self.arena(), || Ok(self.clone()), context)?;
        let mut found = None;
        if options.games.is_none() {
            found = exact::examine(self, &mut player, seat, context)?;
            if found.is_none() {
                let most = grouped(limits::GRADED_SITUATIONS.most);
                context.note(message![
                    format!("there are over {most} situations, so a sample is graded; for a smaller margin, give more "),
                    option_with("games", "N")
                ]);
            }
        }
        let found = match found {
            Some(found) => found,
            None => sampled::examine(self, player, seat, (options.games, options.seed), context)?,
        };
        let optimal = if seat == 0 { self.start_value() } else { 1.0 - self.start_value() };
        let (kinds, mistakes, other_mistakes, other_share) =
            found.mistakes.sum_up(self.arena(), options.top)?;
        let cost = kinds.iter().fold(0.0, |sum, kind| sum + kind.share);
        Ok(BotGrade {
            measure: self.measure(),
            expected_points: optimal - cost,
            win_chance: is_a_race.then_some(optimal - cost),
            optimal,
            cost,
            exact: found.games.is_none(),
            margin: found.margin,
            games: found.games,
            situations: found.situations,
            passed: options.max_cost.map(|most| cost <= most),
            kinds,
            mistakes,
            other_mistakes,
            other_share,
            asked: (self.rules().clone(), seat, options.max_cost),
        })
    }
}
