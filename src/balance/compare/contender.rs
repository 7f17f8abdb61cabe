//! One of the rule sets in a comparison.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::CompareOptions;
use crate::analysis::{Analysis, Summary};
use crate::base::{Context, Result};
use crate::dice::Roll;
use crate::play::simulate::Statistics;
use crate::play::solve::{Game, SolvedCard};
use crate::play::turn::{Ending, Opening, Turn};
use crate::questions::simulate;
use crate::rules::Rules;

/// A rule set in a comparison, with the figures of its whole hand.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Contender {
    /// Its label: the preset or the file, with any changes that only it has.
    pub rules: String,
    /// The number of dice.
    pub n: usize,
    /// The mean score of a throw.
    pub mean: f64,
    /// The chance that it busts.
    pub bust: f64,
    /// The expected points of the best turn, if that could be solved.
    pub turn_points: Option<f64>,
    /// The share of those turns that bust.
    pub turn_bust: Option<f64>,
    /// The mean turn of a player who has yet to open, where the rule sets differ in `turn.opening`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opening_points: Option<f64>,
    /// The chance that such a turn busts, and so fails to open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opening_bust: Option<f64>,
    /// The best mean final score, if the rules have a `[card]` and it could be solved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card_points: Option<f64>,
    /// How many rolls it scores otherwise than the first rule set does.
    pub differing: usize,
    /// Present if games were asked for.
    #[serde(flatten)]
    pub game: Option<GameFigures>,
    /// The figures of simulated games, if they were asked for and could be played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub statistics: Option<Statistics>,
    #[serde(skip)]
    pub(crate) solved: Arc<Workings>,
}

/// A game for two who play their best. Both figures are `None` if it could not be solved, or is
/// played on a card.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct GameFigures {
    /// With `game`, the chance that the player who starts wins.
    #[cfg_attr(feature = "schema", schemars(extend("nullable" = true)))]
    pub first_player_wins: Option<f64>,
    /// With `game`, the turns in a game, both players' together.
    #[cfg_attr(feature = "schema", schemars(extend("nullable" = true)))]
    pub expected_turns: Option<f64>,
}

/// What lies behind a contender's figures.
#[cfg_attr(not(feature = "report"), expect(dead_code))]
pub(crate) struct Workings {
    pub analysis: Analysis<'static>,
    pub summary: Vec<Summary>,
    /// The chance of each score of a throw, and of each total of a turn.
    pub throw_chances: Vec<(i64, f64)>,
    pub turn_chances: Vec<(i64, f64)>,
    /// What was not solved, and why.
    pub problems: Vec<(&'static str, String)>,
}

impl Contender {
    pub(super) fn new(
        label: String,
        rules: Rules,
        (options, with_opening): (&CompareOptions, bool),
        context: &Context,
    ) -> Result<Self> {
        let analysis =
            Analysis::with(Cow::Owned(rules), context).map_err(|error| error.at(&label))?;
        let (rules, summary) = (&*analysis.rules, analysis.summary());
        let turn = solve_turn(rules, with_opening, context);
        let card = (!options.skip_card).then(|| SolvedCard::mean_if_any(rules, context));
        let card = card.flatten().transpose();
        let is_a_race = options.game && rules.card.is_none();
        let game = is_a_race.then(|| solve_game(rules, context)).transpose();
        let simulated =
            options.simulate.as_ref().map(|games| simulate(rules, games, context)).transpose();
        context.check()?;
        let errors = [
            ("turn", turn.as_ref().err()),
            ("card", card.as_ref().err()),
            ("game", game.as_ref().err()),
            ("simulation", simulated.as_ref().err()),
        ];
        let problems =
            errors.map(|(what, error)| Some((what, error?.on_one_line(context.spelling))));
        let opening = turn.as_ref().ok().and_then(|(_, _, opening)| *opening);
        let (turn_points, ending) = turn.ok().map(|(points, ending, _)| (points, ending)).unzip();
        let (first_player_wins, expected_turns) = game.ok().flatten().unzip();
        let throw = &summary[summary.len() - 1];
        Ok(Self {
            rules: label,
            n: throw.n,
            mean: throw.mean.to_f64(),
            bust: throw.bust.to_f64(),
            turn_points,
            turn_bust: ending.as_ref().map(|ending| ending.bust),
            opening_points: opening.map(|opening| opening.expected_points),
            opening_bust: opening.map(|opening| opening.bust),
            card_points: card.ok().flatten(),
            differing: 0,
            game: options.game.then_some(GameFigures { first_player_wins, expected_turns }),
            statistics: simulated.ok().flatten().map(|games| games.statistics),
            solved: Arc::new(Workings {
                summary,
                throw_chances: analysis.chances(),
                turn_chances: ending.map(|ending| ending.totals).unwrap_or_default(),
                problems: problems.into_iter().flatten().collect(),
                analysis: analysis.finished()?,
            }),
        })
    }

    /// The first player's chance and the expected turns.
    pub(crate) fn solved_game(&self) -> Option<(f64, f64)> {
        self.game.and_then(|game| game.first_player_wins.zip(game.expected_turns))
    }

    /// For a roll that these rules' tables hold.
    #[cfg(feature = "report")]
    pub(crate) fn partition(&self, roll: &Roll) -> crate::score::Partition {
        let analysis = &self.solved.analysis;
        analysis.scored(self.row(roll).unwrap_or_default()).optimal
    }

    /// The optimal score of a roll, if these rules' tables hold it.
    pub(super) fn score(&self, roll: &Roll) -> Option<i64> {
        self.row(roll).map(|row| self.solved.analysis.scores.optimal(row))
    }

    fn row(&self, roll: &Roll) -> Option<usize> {
        let Analysis { rules, space, .. } = &self.solved.analysis;
        let roll = rules.arrange(roll.among(rules.hand.faces).ok()?);
        let is_covered = rules.sizes().contains(&roll.len()) && rules.can_show(&roll);
        is_covered.then(|| space.row(&roll))
    }
}

fn solve_turn(
    rules: &Rules,
    with_opening: bool,
    context: &Context,
) -> Result<(f64, Ending, Option<Opening>)> {
    let turn = Turn::solve_in(rules, context)?;
    let opening = if with_opening { turn.opening(context)? } else { None };
    Ok((turn.expected_points(), turn.ending(context)?, opening))
}

fn solve_game(rules: &Rules, context: &Context) -> Result<(f64, f64)> {
    let game = Game::between(&[rules], context)?;
    Ok((game.first_player_wins(), game.length(context)?))
}

impl fmt::Debug for Contender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut contender = f.debug_struct("Contender");
        contender.field("rules", &self.rules).field("mean", &self.mean).finish_non_exhaustive()
    }
}
