//! The report on a two-player game.

use itertools::Itertools;

use super::chart::{Axis, Chart, Map, Plot, Scale, Shading};
use super::{Answer, Block, Json, Table, row};
use crate::error::Result;
use crate::play::game::{Game, GameKind};
use crate::progress::Progress;
use crate::rules::Rules;
use crate::words::{grouped, percent, rounded};

pub(crate) const WIN_CHANCE: &str = "win-chance";

pub(crate) struct GameReport<'a> {
    pub rules: &'a Rules,
    /// Those of the second player, if that one has other dice.
    pub rival: Option<&'a Rules>,
    pub game: &'a Game,
}

impl GameReport<'_> {
    /// `full` adds the figures that take solves of their own.
    pub fn answer(&self, full: bool, progress: &dyn Progress) -> Result<Answer<'static>> {
        let (game, first) = (self.game, self.game.first_player_wins());
        let (head_start, with_head_start) = game.fairest_head_start()?;
        let one_throw = matches!(game.kind, GameKind::Race(_));
        let turns = (full || one_throw).then(|| game.length(progress)).transpose()?;
        let against = match &game.kind {
            GameKind::Duel(duel, wins)
                if full && self.rival.is_none() && !duel.seats[0].throws.can_score_for_ever() =>
            {
                Some(duel.against_turn_strategy(wins, progress)?)
            }
            _ => None,
        };
        let beats = against.map(|[first, second]| (first + second) / 2.0);

        let (name, goal) = (self.rules.name(), grouped(self.rules.game_rules()?.goal));
        let play = if one_throw {
            "has no [turn], so a turn is one throw and nobody has a choice"
        } else {
            "is solved for two players who both play to win"
        };
        let mut sentences = vec![format!(
            "{name} to {goal} {play}. The first player wins {} of games ({first:.9}, converged \
             to {:.0e}).",
            percent(first),
            game.error().max(1e-15),
        )];
        let second_starting = self.rival.map(|_| game.second_player_wins_starting()).transpose()?;
        sentences.extend(self.rival.zip(second_starting).map(|(rival, second)| {
            let side = |rules: &Rules, starting: f64, following: f64| {
                format!(
                    "The hand of {} wins {} moving first and {} moving second.",
                    rules.hand.names(rules.dice()),
                    percent(starting),
                    percent(following)
                )
            };
            format!(
                "{} {}",
                side(self.rules, first, 1.0 - second),
                side(rival, second, 1.0 - first)
            )
        }));
        sentences.push(match head_start {
            0 => "No head start for the second player makes it fairer.".into(),
            _ => format!(
                "The fairest head start for the second player is {}; the first then wins {} \
                 ({with_head_start:.6}).",
                grouped(head_start),
                percent(with_head_start)
            ),
        });
        sentences.extend(turns.map(|turns| {
            format!("A game lasts {} turns on average, both players' together.", rounded(turns))
        }));
        sentences.extend(against.zip(beats).map(|([first, second], beats)| {
            format!(
                "Optimal play beats the turn strategy that scores most in {} of games: {} \
                 moving first, {} moving second.",
                percent(beats),
                percent(first),
                percent(second)
            )
        }));
        if turns.is_none() {
            sentences.push(
                "--full adds the length of a game, and optimal play against the turn strategy."
                    .into(),
            );
        }
        let columns = "first_player_wins,error,head_start,first_player_wins_with_head_start,\
             expected_turns,optimal_beats_max_points,moving_first,moving_second,one_throw,\
             second_player_wins,versus_wins_moving_first";
        let figures = row![
            first,
            game.error(),
            head_start,
            with_head_start,
            turns,
            beats,
            against.map(|it| it[0]),
            against.map(|it| it[1]),
            one_throw,
            1.0 - first,
            second_starting
        ];
        let csv = Table::new("game", columns, [figures]);
        Ok(Answer {
            blocks: sentences.into_iter().map(Block::Sentences).collect(),
            json: Json::Whole(csv.to_json()[0].take()),
            csv,
        })
    }

    /// The chance of the player to move over both scores, as a table and as a chart.
    pub fn win_chance(&self) -> Result<(Table<'static>, Chart)> {
        // A race costs a run for each score.
        let (scores, chances) = self
            .game
            .chance_map(if matches!(self.game.kind, GameKind::Race(_)) { 100 } else { 250 })?;
        let chances = chances.into_iter().map(|chance| chance.clamp(0.0, 1.0)).collect_vec();
        let rows = scores
            .iter()
            .cartesian_product(&scores)
            .zip(&chances)
            .map(|((mine, theirs), chance)| row![*mine, *theirs, *chance]);
        let table = Table::new(WIN_CHANCE, "mine,theirs,wins", rows);
        let scores = scores.iter().map(|score| *score as f64).collect_vec();
        let map = Map {
            x: Axis::new("Opponent's score (points)", Scale::Whole),
            y: Axis::new("Score of the player to move (points)", Scale::Whole),
            xs: scores.clone(),
            ys: scores,
            row_names: Vec::new(),
            row_marks: Vec::new(),
            contour: Some(0.5),
            values: chances,
            shading: Shading::Scale(Axis::new("Chance to win", Scale::Percent)),
        };
        let note = "At the start of a turn, with both playing to win. On the white line the \
                    chances are even"
            .into();
        Ok((
            table,
            Chart {
                name: WIN_CHANCE,
                subject: self.rules.name().into(),
                title: "chance to win".into(),
                note,
                plot: Plot::Map(map.into()),
            },
        ))
    }
}
