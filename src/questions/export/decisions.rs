//! The decisions of some games of the best play, for a learner to imitate.

use itertools::Itertools;
use rayon::prelude::*;

use crate::analysis::{Row, Table, row};
use crate::base::{Context, Result};
use crate::play::matches::{Match, Player, Situation, SolvedGame, Taken, play_series};
use crate::play::policy::Strategy;

/// The table, and how many rows it has.
pub(super) fn table(
    solved: &SolvedGame,
    series: (u64, u64),
    context: &Context,
) -> Result<(Table<'static>, usize)> {
    let (mut players, mut rows) =
        ([Player::Computer(solved.computer(&Strategy::Optimal, context)?)], Vec::new());
    let mut played = 0;
    let see = |block: &[Match]| {
        let each = block
            .par_iter()
            .enumerate()
            .map(|(place, game)| of_a_game(solved, game, played + place + 1));
        rows.extend(each.collect::<Result<Vec<_>>>()?.concat());
        played += block.len();
        context.check()
    };
    play_series(solved.arena(), (&mut players, &[0, 0]), series, see, context)?;
    let (count, columns) =
        (rows.len(), "game,score,their_score,total,roll,best,index,value,values,situation");
    Ok((Table::of_items("decisions", columns, rows, Row::clone), count))
}

fn of_a_game(solved: &SolvedGame, game: &Match, number: usize) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    game.replay(|step| {
        if let Taken::Action(menu, best) = step.taken
            && menu.legal.len() > 1
        {
            let (seen, values) = (
                Situation::of(&game.arena, step.before, Some(menu)),
                solved.worths(&game.arena, step.before, menu)?,
            );
            rows.push(row![
                number,
                seen.scores[seen.mover],
                seen.scores.get(1 - seen.mover).copied(),
                seen.total,
                seen.roll,
                seen.actions[best].to_string(),
                best,
                values[best],
                format!("[{}]", values.iter().join(",")),
                serde_json::to_string(&seen).unwrap_or_default()
            ]);
        }
        Ok(())
    })?;
    Ok(rows)
}
