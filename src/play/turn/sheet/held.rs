//! The cheat sheet for pressing one's luck where the dice held matter: a table by those dice.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use crate::base::{Context, Result};
use crate::dice::{Face, Roll};
use crate::play::graph::{KeepGraph, KeepWalk, Offer, Position};
use crate::play::policy::{NEGLIGIBLE, Policy, TurnMean};
use crate::play::state::Steps;
use crate::play::turn::banking::Banking;
use crate::rules::Rules;

/// One page has room for so many sets of dice held.
const MOST_ROWS: usize = 64;
/// A bonus is read off the best turn at one total. These are tried, as shares of the mean turn above
/// the least total with which the dice can come to lie so.
const TOTALS_TRIED: [f64; 4] = [0.0, 0.25, 0.5, 1.0];

/// A keep is rated at the turn total that it makes, plus the `bonus` of its entry if that total is
/// below the entry's `bank_from`. A player takes the keep that rates highest, and banks from there.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct HeldSheet {
    /// Where the dice held matter, an entry for each set of them and number of dice left.
    pub by_held: Vec<HeldEntry>,
    /// The faces that count among the dice held, each with the number from which more change nothing.
    #[serde(skip)]
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub counted: Vec<(Face, usize)>,
}

/// A cell of a cheat sheet that goes by the dice held.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct HeldEntry {
    /// The dice held that count.
    pub held: Roll,
    /// The number of dice left to throw.
    pub left: usize,
    /// The total from which to bank.
    pub bank_from: Option<i64>,
    /// What a keep that leads here rates above its total, if that is below `bank_from`.
    pub bonus: i64,
}

/// Positions that differ only in which dice are left, or in a forced throw, share an entry.
type HeldKey = (usize, Option<Roll>);

impl HeldSheet {
    /// Also gives its mean points and its chance of a bust. There is none if the dice held never
    /// matter, or make too many rows.
    pub(super) fn search(
        rules: &Rules,
        banking: &Banking,
        context: &Context,
    ) -> Result<Option<(Self, (f64, f64))>> {
        let (turn, mut reached) = (&banking.turn, banking.turn.reached());
        if reached.iter().all(|position| turn.positions.held(*position).is_none()) {
            return Ok(None);
        }
        reached.retain(|position| turn.may_throw(*position));
        let keyed = |position: &Position| {
            let key = key(turn, *position);
            turn.table.held_in(*position).map(move |held| {
                ((Roll::of(rules.hand.faces, held.faces().iter().copied()), key.0), key)
            })
        };
        let mut rows: BTreeMap<_, _> = reached.iter().flat_map(keyed).collect();
        let counted =
            rules.moves.held_faces().into_iter().map(|face| (face, merge(face, &mut rows, rules)));
        let counted = counted.filter(|(_, most)| *most > 0).collect();
        if rows.keys().map(|(held, _)| held).dedup().count() > MOST_ROWS {
            return Ok(None);
        }
        context.begin("Writing a cheat sheet", TOTALS_TRIED.len() as u64);
        let attempt = |share: &f64| {
            let entries = entries(banking, &reached, *share);
            let walk = KeepWalk::for_points(turn);
            let choose = walk
                .by_worth(|at| rating(turn, &entries, at).0, |at| !rating(turn, &entries, at).1);
            let mean = Policy::new(choose).mean(&walk, NEGLIGIBLE, context)?;
            context.advance(1);
            Ok((entries, TurnMean::in_the_long_run(turn, &vec![mean; turn.penalty.counts])))
        };
        let tried: Vec<_> = TOTALS_TRIED.iter().map(attempt).collect::<Result<_>>()?;
        let best = tried.into_iter().max_by(|a, b| a.1.gain.total_cmp(&b.1.gain));
        Ok(best.map(|(entries, TurnMean { gain, bust })| {
            let by_held =
                rows.iter().map(|((held, _), key)| HeldEntry { held: *held, ..entries[key] });
            (Self { by_held: by_held.collect(), counted }, (turn.step.mean_points(gain), bust))
        }))
    }
}

fn key(turn: &KeepGraph, position: Position) -> HeldKey {
    (turn.positions.size(position), turn.positions.held(position))
}

/// Drops the rows with more of a face than makes a difference, and gives the most that does.
fn merge(face: Face, rows: &mut BTreeMap<(Roll, usize), HeldKey>, rules: &Rules) -> usize {
    let with_at_most = |most: usize, held: &Roll| {
        let others = held.faces().iter().copied().filter(|other| *other != face);
        Roll::of(rules.hand.faces, others.chain(vec![face; held.count(face).min(most)])).sorted()
    };
    for most in 0..rules.dice() {
        let mut merged = BTreeMap::new();
        let agrees = |((held, left), key): (&(Roll, usize), &HeldKey)| {
            merged.insert((with_at_most(most, held), *left), *key).is_none_or(|other| other == *key)
        };
        if rows.iter().all(agrees) {
            *rows = merged;
            return most;
        }
    }
    rules.dice()
}

fn entries(
    Banking { turn, strategy }: &Banking,
    reached: &[Position],
    share: f64,
) -> BTreeMap<HeldKey, HeldEntry> {
    let (plan, mut least) = (&strategy.plans[0], turn.positions.map(|_| Steps::MAX));
    let partial = turn
        .positions
        .by_size()
        .into_iter()
        .rev()
        .filter(|position| !turn.positions.is_whole(*position));
    for position in [Position::WHOLE].into_iter().chain(partial) {
        let before = if position == Position::WHOLE { Steps::ZERO } else { least[position] };
        turn.throws[position]
            .choices()
            .for_each(|choice| least[choice.next] = least[choice.next].min(before + choice.gain));
    }
    let entry = |(key @ (left, _), mut alike): (HeldKey, Vec<Position>)| {
        // Of unlike dice, those in the middle stand for all.
        alike.sort_by_key(|position| {
            (!turn.may_bank(*position), plan.bank_from[*position].unwrap_or(Steps::MAX))
        });
        let position = alike[alike
            .iter()
            .filter(|position| turn.may_bank(**position))
            .count()
            .saturating_sub(1)
            / 2];
        let from = plan.bank_from[position];
        let total = least[position] + Steps((share * strategy.gain) as i64);
        let total = total.min(from.unwrap_or(plan.cut) - Steps::ONE).max(Steps::ONE);
        let bonus =
            turn.step.mean_points(plan.worth(total, position) - total.to_f64()).round() as i64;
        (
            key,
            HeldEntry {
                held: Roll::EMPTY,
                left,
                bank_from: from.map(|total| turn.step.points(total)),
                bonus,
            },
        )
    };
    reached
        .iter()
        .copied()
        .into_group_map_by(|position| key(turn, *position))
        .into_iter()
        .map(entry)
        .collect()
}

/// What the sheet rates a keep at that leads here, and whether it then says to throw.
fn rating(turn: &KeepGraph, entries: &BTreeMap<HeldKey, HeldEntry>, at: Offer) -> (f64, bool) {
    let (points, entry) = (turn.step.points(at.total), entries.get(&key(turn, at.position)));
    let throws = entry.filter(|entry| entry.bank_from.is_none_or(|from| points < from));
    (points.saturating_add(throws.map_or(0, |entry| entry.bonus)) as f64, throws.is_some())
}
