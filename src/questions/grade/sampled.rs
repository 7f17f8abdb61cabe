//! Grades a bot by some seeded games. Each decision's loss is exact, so the luck of the dice only
//! decides which situations come up.

use std::sync::Arc;

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::mistakes::{Examined, Fault, Mistakes, Origin};
use crate::base::{Context, Result};
use crate::play::matches::{Arena, Board, Contest, Match, Player, SolvedGame, Taken, play_series};
use crate::play::policy::Strategy;

const GAMES: u64 = 2_000;
const TURNS: u64 = 100_000;
/// Under a penalty, so many turns are played in a row, as each bears on the next.
const ROUNDS: u64 = 200;

/// A fault, with the board on which it was made.
type Seen = (Fault, Board, Origin);

pub(super) fn examine(
    solved: &SolvedGame,
    bot: Player,
    seat: usize,
    (games, seed): (Option<u64>, u64),
    context: &Context,
) -> Result<Examined<'static>> {
    let (mut arena, mut rounds, mut players) = (solved.arena().clone(), 1, vec![bot]);
    let wanted = games.unwrap_or(if arena.contest.rounds().is_some() { TURNS } else { GAMES });
    if arena.contest.rounds().is_some() && arena.rulebook().race().penalty.counts > 1 {
        rounds = ROUNDS.min(wanted / 2);
        arena = Arc::new(Arena::new(arena.rules(), Contest::Rounds(rounds as usize), 1, context)?);
    }
    if solved.is_of_a_race() {
        players.push(Player::Computer(solved.computer(&Strategy::Optimal, context)?));
    }
    let (matches, seating) = (wanted.div_ceil(rounds), [seat, 1 - seat]);
    let mut faults = IndexMap::<_, (Fault, Origin, u64), FxBuildHasher>::default();
    let (mut situations, mut sum, mut squares) = (0, 0.0, 0.0);
    let see = |block: &[Match]| {
        let judged =
            block.par_iter().map(|game| context.check().and_then(|()| judge(solved, game, seat)));
        for (decisions, seen) in judged.collect::<Result<Vec<_>>>()? {
            let cost = seen.iter().map(|(fault, ..)| fault.loss).sum::<f64>() / rounds as f64;
            (situations, sum, squares) =
                (situations + decisions, sum + cost, squares + cost * cost);
            for (fault, board, origin) in seen {
                faults
                    .entry((board.standings, board.turn, fault.chosen))
                    .or_insert((fault, origin, 0))
                    .2 += 1;
            }
        }
        Ok(())
    };
    play_series(&arena, (&mut players, &seating), (matches, seed), see, context)?;
    let (count, games) = (matches as f64, matches * rounds);
    let variance = (squares - sum * sum / count).max(0.0) / (count - 1.0);
    let mistakes = Mistakes {
        faults: faults
            .values()
            .map(|(fault, _, times)| (*fault, *times as f64 / games as f64))
            .collect(),
        origin: Box::new(move |place| Ok(faults[place].1.clone())),
    };
    Ok(Examined {
        mistakes,
        situations,
        games: Some(games),
        margin: 1.96 * (variance / count).sqrt(),
    })
}

/// How many choices a seat had in a game, and those that were faults.
fn judge(solved: &SolvedGame, game: &Match, seat: usize) -> Result<(usize, Vec<Seen>)> {
    let (mut decisions, mut seen, mut last_throw) = (0, Vec::new(), None);
    game.replay(|step| {
        match step.taken {
            _ if step.before.mover() != seat => last_throw = None,
            Taken::Dice(thrown) => {
                last_throw = step.end.is_none().then(|| (step.before.clone(), thrown.into()))
            }
            Taken::Action(menu, chosen) if menu.legal.len() > 1 => {
                decisions += 1;
                let origin = last_throw.take().unwrap_or_else(|| (step.before.clone(), Vec::new()));
                let fault = Fault::of(solved, &game.arena, (step.before, menu), chosen)?;
                seen.extend(fault.map(|fault| (fault, step.before.clone(), origin)));
            }
            Taken::Action(..) => last_throw = None,
        }
        Ok(())
    })?;
    Ok((decisions, seen))
}
