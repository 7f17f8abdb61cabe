//! The values of a param for which an engine is optimal on every roll.
//!
//! Where every move's points are a straight line in the param, a roll's optimal score is convex in
//! it, and an engine's is straight for as long as it takes the same moves. Three values then
//! decide a whole stretch, and only stretches that they do not decide are halved.

use std::ops::RangeInclusive;

use itertools::Itertools;
use serde::Serialize;

use crate::base::{Context, ErrorKind, Result, limits};
use crate::dice::Roll;
use crate::rules::{Engine, Rules};
use crate::score::{EngineTable, ScoreTable};

/// A linear param is followed this far from zero, or so many times its own value if that is more.
const FARTHEST: i64 = 1_000_000;
const TIMES_ITS_VALUE: i64 = 100;
/// A param that is not linear has each value tried, this far to either side of its own.
const NEIGHBOURS: i64 = 500;

/// Values of a param at which an engine is optimal on every roll, with all else as it is.
///
/// Where there are none, there is one of these with no `from` and no `to`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SafeRange {
    /// The name of the param.
    pub param: String,
    /// Its present value.
    pub value: i64,
    /// The engine.
    pub engine: Engine,
    /// The lowest safe value of this range.
    pub from: Option<i64>,
    /// The highest.
    pub to: Option<i64>,
    /// The first roll, in table order, that the engine gets wrong just below the range.
    pub breaks_below: Option<Roll>,
    /// The same, just above it.
    pub breaks_above: Option<Roll>,
    /// The lowest value that was searched.
    pub searched_from: i64,
    /// The highest.
    pub searched_to: i64,
}

/// What the search found for one param and one engine.
#[derive(Clone, Debug)]
pub(crate) struct SafeValues {
    pub param: String,
    pub value: i64,
    pub engine: Engine,
    pub searched: RangeInclusive<i64>,
    pub stretches: Vec<Stretch>,
}

/// Safe values in a row.
#[derive(Clone, Debug)]
pub(crate) struct Stretch {
    pub values: RangeInclusive<i64>,
    /// The first roll that the engine gets wrong just below, and just above. There is none where
    /// the rules are refused, or where the search ended.
    pub breaks: [Option<Roll>; 2],
}

impl SafeValues {
    /// The stretch that holds the param's present value, if that is safe.
    pub fn around_its_value(&self) -> Option<&Stretch> {
        self.stretches.iter().find(|stretch| stretch.values.contains(&self.value))
    }

    /// The nearest safe value below the present one, and the nearest above it.
    #[cfg(feature = "report")]
    pub fn nearest(&self) -> impl Iterator<Item = i64> {
        let ranges = || self.stretches.iter().map(|values| &values.values);
        let below = ranges().map(|values| *values.end()).rfind(|end| *end < self.value);
        below
            .into_iter()
            .chain(ranges().map(|values| *values.start()).find(|start| *start > self.value))
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = SafeRange> {
        self.stretches.iter().map(Some).pad_using(1, |_| None).map(|stretch| SafeRange {
            param: self.param.clone(),
            value: self.value,
            engine: self.engine,
            from: stretch.map(|stretch| *stretch.values.start()),
            to: stretch.map(|stretch| *stretch.values.end()),
            breaks_below: stretch.and_then(|stretch| stretch.breaks[0]),
            breaks_above: stretch.and_then(|stretch| stretch.breaks[1]),
            searched_from: *self.searched.start(),
            searched_to: *self.searched.end(),
        })
    }
}

/// The rules and the engine at one value.
struct Probe {
    value: i64,
    /// Absent if the rules are refused.
    run: Option<Run>,
}

struct Run {
    rules: Rules,
    /// For each row, the engine's first move and its points less the optimal ones.
    rows: Vec<(Option<usize>, i128)>,
}

struct Search<'a> {
    rules: &'a Rules,
    param: &'a str,
    engine: Engine,
    /// The rows that count: those that some part of the hand can show.
    counted: Vec<usize>,
    linear: bool,
    safe: Vec<RangeInclusive<i64>>,
    context: &'a Context,
}

pub(super) fn search(
    rules: &Rules,
    param: usize,
    engine: Engine,
    context: &Context,
) -> Result<SafeValues> {
    let ((name, value), space) = (&rules.file.params[param], rules.space()?);
    limits::RANGE_ROLLS.check(space.len() - 1)?;
    // With `thrown`, the rows do not show which moves an engine takes from what it has left.
    let linear = !rules.moves.depend_on_thrown()
        && rules.combos().iter().all(|combo| combo.is_linear_in(param));
    let farthest = FARTHEST.max(value.saturating_abs().saturating_mul(TIMES_ITS_VALUE));
    let searched = if linear {
        -farthest..=farthest
    } else {
        value.saturating_sub(NEIGHBOURS)..=value.saturating_add(NEIGHBOURS)
    };
    let counted = (space.level(rules.min_dice).start..space.len())
        .filter(|row| rules.can_show(&space.roll(*row)))
        .collect();
    let mut search =
        Search { rules, param: name, engine, counted, linear, safe: Vec::new(), context };

    // The rules are valid at their own value, so each side has one stretch at most where
    // they are not.
    let probes: Vec<_> = [*searched.start(), *value, *searched.end()]
        .into_iter()
        .dedup()
        .map(|value| search.probe(value))
        .try_collect()?;
    search.add_if_safe(&probes[0]);
    for (low, high) in probes.iter().tuple_windows() {
        search.between(low, high)?;
        search.add_if_safe(high);
    }
    let broken = |value: Option<i64>| -> Result<Option<Roll>> {
        let Some(value) = value.filter(|value| searched.contains(value)) else { return Ok(None) };
        let row = search.probe(value)?.run.and_then(|run| search.first_break(&run));
        Ok(row.map(|row| space.roll(row)))
    };
    let stretch = |values: &RangeInclusive<i64>| {
        let breaks = [broken(values.start().checked_sub(1))?, broken(values.end().checked_add(1))?];
        Ok(Stretch { values: values.clone(), breaks })
    };
    let stretches = search.safe.iter().map(stretch).collect::<Result<_>>()?;
    Ok(SafeValues { param: name.clone(), value: *value, engine, searched, stretches })
}

impl Search<'_> {
    fn probe(&self, value: i64) -> Result<Probe> {
        let run = self.rules.with(self.param, value).and_then(|rules| {
            let space = rules.space()?;
            let (scores, engine) = (
                ScoreTable::new(&rules, &space, self.context),
                EngineTable::new(self.engine, &rules, &space, self.context)?,
            );
            let row = |row| {
                (
                    engine.first_move(&rules, &space, row),
                    i128::from(engine.points(row)) - i128::from(scores.optimal(row)),
                )
            };
            Ok(Run { rows: (0..space.len()).map(row).collect(), rules })
        });
        self.context.check()?;
        match run {
            Err(error) if error.kind() == ErrorKind::Limit => {
                Err(error.at(format_args!("{} = {value}", self.param)))
            }
            run => Ok(Probe { value, run: run.ok() }),
        }
    }

    fn first_break(&self, run: &Run) -> Option<usize> {
        self.counted.iter().copied().find(|row| run.rows[*row].1 != 0)
    }

    fn add_if_safe(&mut self, probe: &Probe) {
        if probe.run.as_ref().is_some_and(|run| self.first_break(run).is_none()) {
            self.add(probe.value..=probe.value);
        }
    }

    fn add(&mut self, values: RangeInclusive<i64>) {
        match self.safe.last_mut() {
            Some(last) if *last.end() + 1 == *values.start() => {
                *last = *last.start()..=*values.end()
            }
            _ => self.safe.push(values),
        }
    }

    /// Adds the safe values strictly between two probes, in ascending order.
    fn between(&mut self, low: &Probe, high: &Probe) -> Result<()> {
        if low.value.abs_diff(high.value) < 2
            || (self.linear && low.run.is_none() && high.run.is_none())
        {
            return Ok(());
        }
        let middle = self.probe(low.value.midpoint(high.value))?;
        match self.linear.then(|| self.decide([low, &middle, high])).flatten() {
            Some(true) => self.add(low.value + 1..=high.value - 1),
            Some(false) => {}
            None => {
                self.between(low, &middle)?;
                self.add_if_safe(&middle);
                self.between(&middle, high)?;
            }
        }
        Ok(())
    }

    /// Whether the whole stretch is safe or none of it is, if three values show that.
    fn decide(&self, probes: [&Probe; 3]) -> Option<bool> {
        let [x, y, z] = probes.map(|probe| i128::from(probe.value));
        let straight = |[a, b, c]: [i128; 3]| {
            (b - a)
                .checked_mul(z - y)
                .is_some_and(|product| Some(product) == (c - b).checked_mul(y - x))
        };
        let runs = [probes[0].run.as_ref()?, probes[1].run.as_ref()?, probes[2].run.as_ref()?];
        let moves = runs.map(|run| &run.rules.moves.scoring);
        let move_is_straight = |id: usize| {
            moves.iter().map(|fits| (fits[id].combo, fits[id].dice)).all_equal()
                && straight(moves.map(|fits| fits[id].points.into()))
        };
        let same_moves = moves.iter().map(|fits| fits.len()).all_equal()
            && (0..moves[0].len()).all(move_is_straight);
        if !same_moves
            || !(0..runs[0].rows.len())
                .all(|row| runs.iter().map(|run| run.rows[row].0).all_equal())
        {
            return None;
        }
        let gaps = || self.counted.iter().map(|row| runs.map(|run| run.rows[*row].1));
        // A concave gap that is above zero at both ends stays so. Below zero, it must be straight.
        let never_closes = |gaps: [i128; 3]| {
            gaps.iter().all(|gap| *gap > 0) || (gaps.iter().all(|gap| *gap < 0) && straight(gaps))
        };
        if gaps().any(never_closes) {
            Some(false)
        } else {
            gaps().all(|gaps| gaps == [0; 3]).then_some(true)
        }
    }
}
