//! The totals at which the best play banks, in every state of a race of pressing one's luck.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rayon::prelude::*;

use super::starts::race_standings;
use crate::analysis::{Table, row};
use crate::base::{Context, Result, limits};
use crate::play::graph::Position;
use crate::play::matches::SolvedGame;
use crate::play::solve::{LANES, TurnStart};
use crate::play::state::{Seat, Steps, ties};

const COLUMNS: &str = "seat,score,their_score,busts,their_busts,left,hand,held,bank_from,banks_at";

/// Nothing, if the game is of another kind or has too many rows.
pub(super) fn table(solved: &SolvedGame, context: &Context) -> Result<Option<Table<'static>>> {
    let Some(solution) = solved.values().1.race().and_then(|game| game.of_keeps()) else {
        return Ok(None);
    };
    let (states, turn) = (&solution.game.states, solution.game.players[Seat::FIRST].turn.clone());
    let is_free = |position: &Position| turn.may_bank(*position) && turn.may_throw(*position);
    let positions = turn
        .positions
        .all()
        .filter(is_free)
        .sorted_by_key(|position| turn.positions.size(*position))
        .collect_vec();
    if states.starts().saturating_mul(positions.len()) as u64 > limits::EXPORTED_ROWS.most {
        return Ok(None);
    }
    let starts = race_standings(solved).map(|standings| states.of(&standings)).collect_vec();
    context.begin("Listing when to bank", starts.len() as u64);
    let of_batch = |batch: &[TurnStart]| {
        let all = solution.prospects(batch, context)?;
        context.advance(batch.len() as u64);
        let each = batch.iter().zip(&all).cartesian_product(&positions).map(
            |((start, prospects), position)| {
                let (aim, after_bank) = (solution.game.aim(*start), solution.after_bank(*start));
                let highest = prospects.last_total().max(aim.enough).min(aim.ceiling);
                let banks = |total: &Steps| {
                    aim.allows(*total)
                        && ties::banks(
                            after_bank(*total, *position),
                            prospects.worth(*total, *position),
                        )
                };
                let mut runs = Vec::<RangeInclusive<Steps>>::new();
                for total in Steps::ONE.until(highest + Steps::ONE).filter(banks) {
                    let first = runs
                        .pop_if(|run| *run.end() + Steps::ONE == total)
                        .map_or(total, |run| *run.start());
                    runs.push(first..=total);
                }
                // Past the highest total that is followed, nothing changes any more.
                let is_open =
                    highest < aim.ceiling && runs.last().is_some_and(|run| *run.end() == highest);
                (*start, *position, runs.into_boxed_slice(), is_open)
            },
        );
        Ok(each.collect_vec())
    };
    let rows = starts.par_chunks(LANES).map(of_batch).collect::<Result<Vec<_>>>()?.concat();

    let (race, remembers) =
        (states.game, positions.iter().any(|position| turn.positions.held(*position).is_some()));
    let is_wanted = |column: &str| match column {
        "seat" => race.tells_seats_apart(),
        "busts" | "their_busts" => race.penalty.counts > 1,
        "hand" => !turn.positions.are_alike(),
        "held" => remembers,
        _ => true,
    };
    let wanted = COLUMNS.split(',').map(is_wanted).collect_vec();
    let columns = COLUMNS.split(',').filter(|column| is_wanted(column)).join(",");
    let row = move |(start, position, runs, is_open): &(
        TurnStart,
        Position,
        Box<[RangeInclusive<Steps>]>,
        bool,
    )| {
        let points = |steps: &Steps| race.step.points(*steps);
        let spell = |(place, run): (usize, &RangeInclusive<Steps>)| match points(run.start()) {
            first if *is_open && place + 1 == runs.len() => format!("{first}.."),
            first => format!("{first}..{}", points(run.end())),
        };
        let held = turn
            .table
            .held_in(*position)
            .map(|held| if held.is_empty() { "none".into() } else { held.to_string() });
        let cells = row![
            start.mover.index() + 1,
            points(&start.mine.score),
            points(&start.theirs.score),
            start.mine.busts,
            start.theirs.busts,
            turn.positions.size(*position),
            turn.positions.places(*position),
            held.filter(|_| remembers).sorted().join("; "),
            runs.first().map(|run| points(run.start())),
            runs.iter().enumerate().map(spell).join(" ")
        ];
        cells
            .into_iter()
            .zip(&wanted)
            .filter(|(_, is_wanted)| **is_wanted)
            .map(|(cell, _)| cell)
            .collect()
    };
    Ok(Some(Table::of_items("banks", &columns, rows, row)))
}
