//! The question `advise`: what to do with a roll.

mod card;
mod checks;
mod counters;
mod dice;
mod one_box;
mod options;
mod rank;
mod remarks;
mod situation;
mod solved;
mod standings;

use std::sync::Arc;

use serde::Serialize;

pub use one_box::BoxChance;
pub use options::AdviseOptions;
use rank::rank;
use situation::Situation;

use crate::base::{Context, Error, Result, message, option};
use crate::dice::{Fraction, Roll};
use crate::play::graph::{Graph, Shape, TurnGraphs};
use crate::play::policy::{Field, Foresight};
use crate::play::solve::{ExactTurn, Objective, Values};
use crate::play::state::{Action, Menus, State, ties};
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
    /// The final score that is played for, if one was given.
    #[serde(rename = "final", skip_serializing_if = "Option::is_none")]
    pub final_score: Option<i64>,
    /// The box that is played for, if one was given.
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    pub of_box: Option<String>,
    /// That of the best option, or of the bust.
    pub value: f64,
    /// The same as an exact fraction, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fraction: Option<Fraction>,
    /// Against other cards or several opponents: whether all are taken to play to win. Otherwise the
    /// advice is the best reply to opponents who play for points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact: Option<bool>,
    /// On a card that is played for a chance, the place from 0 of the option that play for the mean
    /// takes. The advice differs from such play unless it is 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub for_the_mean: Option<usize>,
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
    /// Where a box is played for, the chance of each open one, in file order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub boxes: Vec<BoxChance>,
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
    /// The chance to end the turn with the target or more, or the card with the final score or more.
    TargetChance,
    /// The chance that the last roll of the turn fits the box.
    BoxChance,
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
    /// On a card that is played for a chance, the mean final score if it is played for that after this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean: Option<f64>,
    /// The value as an exact fraction, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fraction: Option<Fraction>,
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
/// The dice are typed as for [`Rules::roll`]. With a final score, a box or an opponent's card there
/// need be none, and the turn is then about to start.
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
    let has_an_aim = options.final_score.is_some()
        || options.of_box.is_some()
        || !options.their_cards.is_empty();
    if has_an_aim && dice.trim().is_empty() && options.left.is_none() && options.rerolls == 0 {
        return advise(rules, dice, &options.clone().left(rules.dice()), context);
    }
    let situation = Situation::new(rules, dice, options)?;
    match &options.of_box {
        Some(name) => situation.advice_for_a_box(name, dice, context),
        None => situation.solve(context),
    }
}

impl Measure {
    fn of(objective: Objective) -> Self {
        match objective {
            Objective::Points => Self::ExpectedPoints,
            Objective::Target(_) | Objective::FinalTarget(_) => Self::TargetChance,
            Objective::Fit => Self::BoxChance,
            Objective::FinalScore => Self::FinalScore,
            Objective::Win | Objective::BestReply => Self::WinChance,
        }
    }
}

impl Situation<'_> {
    /// Against one other card, the best reply gives way to an exact solve if that is small.
    fn objective(&self) -> Objective {
        let AdviseOptions { target, final_score, of_box, .. } = self.options;
        match (target, final_score, self.seats()) {
            (Some(target), ..) => Objective::Target(*target),
            (_, Some(target), _) => Objective::FinalTarget(*target),
            _ if of_box.is_some() => Objective::Fit,
            (.., 1) if self.rules.card.is_some() => Objective::FinalScore,
            (.., 1) => Objective::Points,
            (.., 2) if self.rules.card.is_none() => Objective::Win,
            _ => Objective::BestReply,
        }
    }

    fn solve(&self, context: &Context) -> Result<AdviseResult> {
        let mut objective = self.objective();
        self.check_fractions(objective)?;
        let graph = objective.graph(self.rules, self.seats(), context)?;
        let (state, effect) = self.state(&graph, context)?;
        let (values, means) = match &graph.shape {
            Shape::Layered(card) if objective.is_a_chance() && !objective.is_of_one_turn() => {
                let to_win = Foresight::OF_ADVICE.objective(card, &state.standings, context)?;
                objective = to_win.unwrap_or(objective);
                let alone = State {
                    standings: state.standings.alone(state.standings.mover),
                    ..state.clone()
                };
                let values = Values::new(&graph, objective, &state, context)?;
                (values, Some(Values::new(&graph, Objective::FinalScore, &alone, context)?))
            }
            _ if objective == Objective::BestReply => {
                (reply_to_a_field(&graph, &state, context)?, None)
            }
            _ => (Values::new(&graph, objective, &state, context)?, None),
        };
        self.advice(
            (&state, effect),
            &Menus::new(self.rules),
            (objective, &values, means.as_ref()),
            context,
        )
    }

    fn check_fractions(&self, objective: Objective) -> Result<()> {
        if !self.options.fractions || objective.is_of_one_turn() {
            return Ok(());
        }
        let error = Error::input(message![
            option("fractions"),
            " is for one turn, and not for a whole game"
        ]);
        Err(error.help(message!["it goes with ", option("target"), " and with ", option("of_box")]))
    }

    fn advice(
        &self,
        (state, effect): (&State, Option<Effect>),
        menus: &Menus,
        (objective, values, means): (Objective, &Values, Option<&Values>),
        context: &Context,
    ) -> Result<AdviseResult> {
        let (rules, options, measure) = (self.rules, self.options, Measure::of(objective));
        self.check_fractions(objective)?;
        let advice =
            rank(state, menus, (values, means), options.fractions.then_some((objective, context)))?;
        let value = advice.first().map_or_else(|| values.value(state), |best| Ok(best.value))?;
        let fraction = match advice.first() {
            None if options.fractions => ExactTurn::new(state, vec![state.turn.clone()], context)?
                .values(objective, context)?
                .pop(),
            best => best.and_then(|best| best.fraction.clone()),
        };
        let best_mean = advice.iter().filter_map(|option| option.mean).reduce(f64::max);
        let is_for_the_mean = |option: &Advice| {
            best_mean.zip(option.mean).is_some_and(|(best, own)| !ties::beats(best, own))
        };

        let ignored = rules.game.filter(|_| measure == Measure::ExpectedPoints && rules.has_turn());
        Ok(AdviseResult {
            measure,
            target: options.target,
            is_of_an_offer: options.offer.is_some(),
            final_score: options.final_score,
            of_box: None,
            value,
            fraction,
            exact: self.opponents(state, objective).map(|(is_exact, _)| is_exact),
            for_the_mean: advice.iter().position(is_for_the_mean),
            boxes: Vec::new(),
            bust: advice.is_empty() && effect != Some(Effect::Win),
            effect: effect.map(Effect::name),
            opened: rules.turn.filter(|turn| turn.has_opening()).map(|_| self.has_opened()),
            remarks: self.remarks(
                (state, objective),
                advice.first().map(|best| best.value),
                context,
            ),
            reaches_goal: ignored
                .is_some_and(|game| advice.iter().any(|option| option.total >= game.goal)),
            options: advice,
            rerolls_left: rules.reroll.map(|_| state.turn.rerolls_left()),
            asked: (rules.clone(), self.roll),
        })
    }
}

fn reply_to_a_field(graph: &Graph, state: &State, context: &Context) -> Result<Values> {
    let graphs = match &graph.shape {
        Shape::General(graphs) => graphs.clone(),
        _ => TurnGraphs::stopping_at_a_win(&graph.rulebook).into(),
    };
    let starts = state.standings.scores().chain([state.turn.total]);
    let field =
        Arc::new(Field::new(&graph.rulebook, graphs, starts, Foresight::OF_ADVICE, context)?);
    field.values(state, context)
}
