//! The question `advise`: what to do with a roll.

mod card;
mod checks;
mod counters;
mod dice;
mod options;
mod rank;
mod remarks;
mod situation;
mod solved;

use serde::Serialize;

pub use options::AdviseOptions;
use rank::rank;
use situation::Situation;

use crate::base::{Context, Result};
use crate::dice::Roll;
use crate::play::solve::{Objective, Values};
use crate::play::state::{Action, Menus, State};
use crate::rules::{Effect, Rules};

/// What [`advise`] finds.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct AdviseResult {
    /// What the values are.
    pub measure: Measure,
    /// The total that is played for, if one was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<i64>,
    /// That of the best option, or of the bust.
    pub value: f64,
    /// Whether the roll is a bust.
    pub bust: bool,
    /// Whether advice that plays for points ignores a total that would reach the goal.
    pub reaches_goal: bool,
    /// Under rules with an `opening`, whether the advice is for a player who has opened.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opened: Option<bool>,
    /// Every keep with every action that it allows, or every hold and every box, best first. For an
    /// offer they are two throws with nothing kept: one that takes it, and one that starts afresh
    /// from a total of 0. With dice `left` and no roll, they are a bank and a throw.
    pub options: Vec<Advice>,
    /// The `effect` that ends the turn, if a combination with one fits: `bust`, `wipe` or, when
    /// playing to win, `win`. There are then no options.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effect: Option<&'static str>,
    /// Sentences on what was assumed, or left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<String>,
    /// The rules, and the roll as it was typed. It is empty if none was.
    #[serde(skip)]
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub(crate) asked: (Rules, Roll),
    #[serde(skip)]
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub(crate) is_of_an_offer: bool,
    /// Under `[reroll]`, how many the player has left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rerolls_left: Option<usize>,
}

/// What advice plays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Measure {
    /// The expected final total, less what a bust costs in penalties.
    ExpectedPoints,
    /// The chance to win the game.
    WinChance,
    /// The expected final score of a card, with what it holds already.
    FinalScore,
    /// The chance to end the turn with the target or more.
    TargetChance,
}

/// A keep, and what to do after it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Advice {
    /// The dice to keep, or to hold.
    pub keep: Roll,
    /// What they score.
    pub points: i64,
    /// The turn total with them. On a card, it counts any repeat, and a bonus that it makes sure.
    pub total: i64,
    /// How many dice there then are to throw.
    pub left: usize,
    /// What to do next.
    pub action: Action,
    /// On a card, the box to fill.
    #[serde(rename = "box")]
    pub of_box: Option<String>,
    /// What that is worth, with the best play from there on.
    pub value: f64,
    /// How much less that is than the best option's value: 0 if the two tie.
    pub gives_up: f64,
    /// Where the dice differ, the places in the rule file of those left to throw: `1,4,6`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hand: Option<String>,
    /// Their names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hand_names: Option<String>,
    /// The optional triggers to use, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub triggers: Vec<String>,
    /// The dice that those throw again, turn or release.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picked: Option<Roll>,
    /// Whether the keep takes the score past an exact goal.
    #[serde(skip)]
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub(crate) overshoots: bool,
}

/// Weighs every keep of a roll, each with banking and with throwing on. With re-rolls or a card, it
/// weighs every hold and every box.
///
/// The dice are typed as for [`Rules::roll`].
///
/// ```
/// use hotdice::{Action, AdviseOptions, Context, Rules};
///
/// let (rules, options) = (Rules::preset("farkle")?, AdviseOptions::default().total(400));
/// let best = &hotdice::advise(&rules, "1 5 3", &options, &Context::default())?.options[0];
/// assert_eq!((best.keep, best.action), (rules.roll("1 5")?, Action::Bank));
/// # Ok::<(), hotdice::Error>(())
/// ```
pub fn advise(
    rules: &Rules,
    dice: &str,
    options: &AdviseOptions,
    context: &Context,
) -> Result<AdviseResult> {
    let situation = Situation::new(rules, dice, options)?;
    let objective = situation.objective();
    let graph = objective.graph(rules, context)?;
    let (state, effect) = situation.state(&graph, objective.seats(), context)?;
    let values = Values::new(&graph, objective, &state, context)?;
    situation.advice((&state, effect), &Menus::new(rules), (objective, &values), context)
}

impl Measure {
    fn of(objective: Objective) -> Self {
        match objective {
            Objective::Points => Self::ExpectedPoints,
            Objective::Target(_) => Self::TargetChance,
            Objective::FinalScore => Self::FinalScore,
            Objective::Win => Self::WinChance,
        }
    }
}

impl Situation<'_> {
    fn objective(&self) -> Objective {
        match (self.options.target, &self.rules.card, self.options.scores) {
            (Some(target), ..) => Objective::Target(target),
            (_, Some(_), _) => Objective::FinalScore,
            (.., Some(_)) => Objective::Win,
            _ => Objective::Points,
        }
    }

    fn advice(
        &self,
        (state, effect): (&State, Option<Effect>),
        menus: &Menus,
        (objective, values): (Objective, &Values),
        context: &Context,
    ) -> Result<AdviseResult> {
        let (rules, options, measure) = (self.rules, self.options, Measure::of(objective));
        let advice = rank(state, menus, values)?;
        let value = advice.first().map_or_else(|| values.value(state), |best| Ok(best.value))?;

        let ignored = rules.game.filter(|_| measure == Measure::ExpectedPoints && rules.has_turn());
        Ok(AdviseResult {
            measure,
            target: options.target,
            is_of_an_offer: options.offer.is_some(),
            value,
            bust: advice.is_empty() && effect != Some(Effect::Win),
            effect: effect.map(Effect::name),
            opened: rules.turn.filter(|turn| turn.has_opening()).map(|_| self.has_opened()),
            remarks: self.remarks(state, advice.first().map(|best| best.value), context),
            reaches_goal: ignored
                .is_some_and(|game| advice.iter().any(|option| option.total >= game.goal)),
            options: advice,
            rerolls_left: rules
                .reroll
                .map(|reroll| reroll.times_with(rules.dice()).saturating_sub(options.rerolls)),
            asked: (rules.clone(), self.roll),
        })
    }
}
