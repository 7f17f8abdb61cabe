//! Rule sets side by side.

use itertools::Itertools;

use crate::analysis::{Analysis, Summary};
use crate::dice::Roll;
use crate::error::Result;
use crate::play::game::Effort;
use crate::play::turn::Ending;
use crate::play::{Game, Turn};
use crate::rules::Rules;
use crate::score::Partition;

pub(crate) struct Contender<'a> {
    pub label: String,
    pub analysis: Analysis<'a>,
    pub summary: Vec<Summary>,
    /// The expected points of the best turn, and how it ends.
    pub turn: Result<(f64, Ending)>,
    /// The first player's chance and the expected turns, if asked for.
    pub game: Option<Result<(f64, f64)>>,
}

impl<'a> Contender<'a> {
    pub fn new(
        label: String,
        rules: &'a Rules,
        with_game: bool,
        effort: Effort<'a>,
    ) -> Result<Self> {
        let analysis =
            Analysis::reporting(rules, effort.progress).map_err(|error| error.at(&label))?;
        let play = || {
            Game::between(&[rules], effort)
                .and_then(|game| Ok((game.first_player_wins(), game.length(effort.progress)?)))
        };
        let turn = Turn::solve(rules).map(|turn| (turn.expected_points(), turn.ending()));
        Ok(Self { label, summary: analysis.summary(), analysis, turn, game: with_game.then(play) })
    }

    pub fn solved_game(&self) -> Option<(f64, f64)> {
        self.game.as_ref()?.as_ref().ok().copied()
    }

    /// For a roll that these rules' tables hold.
    pub fn partition(&self, roll: &Roll) -> Partition {
        self.analysis.scored(self.analysis.space.row(&self.analysis.rules.arrange(*roll))).optimal
    }

    /// The optimal score of a roll, if these rules' tables hold it.
    fn score(&self, roll: &Roll) -> Option<i64> {
        let (rules, roll) = (self.analysis.rules, self.analysis.rules.arrange(*roll));
        let is_held = rules.sizes().contains(&roll.len()) && rules.can_show(&roll);
        is_held.then(|| self.analysis.scores.optimal(self.analysis.space.row(&roll)))
    }
}

/// The rolls that all the rule sets can show, each with its score under each, in table order.
/// They are sequences if order matters to any.
pub(crate) fn common_rolls<'a>(
    contenders: &'a [Contender],
) -> impl Iterator<Item = (Roll, Vec<i64>)> + 'a {
    let ordered = contenders.iter().find_or_first(|it| it.analysis.space.is_ordered());
    let rolls = ordered
        .into_iter()
        .flat_map(|it| it.analysis.rows().map(|row| it.analysis.space.roll(row)));
    rolls.filter_map(|roll| {
        Some((roll, contenders.iter().map(|it| it.score(&roll)).collect::<Option<_>>()?))
    })
}
