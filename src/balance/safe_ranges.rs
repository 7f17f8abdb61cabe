//! The values of a param for which an engine is optimal on every roll.
//!
//! Where every move's points are a straight line in the param, a roll's optimal score is convex in
//! it, and an engine's is straight for as long as it takes the same moves. Three values then
//! decide a whole stretch, and only stretches that they do not decide are halved.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::dice::Roll;
use crate::error::{ErrorKind, Result};
use crate::limits;
use crate::progress::Silent;
use crate::rules::{Engine, Rules};
use crate::score::{EngineTable, ScoreTable};

/// How far from zero a param is followed, if its own value asks for no more.
const FARTHEST: i64 = 1_000_000;
/// A param that is not linear has each value tried, this far to either side of its own.
const NEIGHBOURS: i64 = 500;

pub(crate) struct SafeRanges {
    pub param: String,
    pub value: i64,
    pub engine: Engine,
    pub searched: RangeInclusive<i64>,
    pub ranges: Vec<SafeRange>,
}

impl SafeRanges {
    /// The range that holds the param's present value, if that is safe.
    pub fn around_its_value(&self) -> Option<&SafeRange> {
        self.ranges.iter().find(|range| range.values.contains(&self.value))
    }

    /// The nearest safe value below the present one, and the nearest above it.
    pub fn nearest(&self) -> impl Iterator<Item = i64> {
        let ranges = || self.ranges.iter().map(|range| &range.values);
        let below = ranges().map(|it| *it.end()).rfind(|end| *end < self.value);
        below.into_iter().chain(ranges().map(|it| *it.start()).find(|start| *start > self.value))
    }
}

pub(crate) struct SafeRange {
    pub values: RangeInclusive<i64>,
    /// What lies just below, and just above.
    pub outside: [Outside; 2],
}

#[derive(Clone, Copy)]
pub(crate) enum Outside {
    /// The first roll, in table order, that the engine gets wrong there.
    Breaks(Roll),
    /// The rules are refused there.
    Invalid,
    Unsearched,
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
}

pub(crate) fn safe_ranges(rules: &Rules, param: usize, engine: Engine) -> Result<SafeRanges> {
    let ((name, value), space) = (&rules.file.params[param], rules.space()?);
    limits::RANGE_ROLLS.check(space.len() - 1)?;
    let linear = rules.combos().iter().all(|combo| combo.is_linear_in(param));
    let farthest = FARTHEST.max(value.saturating_abs().saturating_mul(100));
    let searched = if linear {
        -farthest..=farthest
    } else {
        value.saturating_sub(NEIGHBOURS)..=value.saturating_add(NEIGHBOURS)
    };
    let counted = (space.level(rules.min_dice).start..space.len())
        .filter(|row| rules.can_show(&space.roll(*row)))
        .collect();
    let mut search = Search { rules, param: name, engine, counted, linear, safe: Vec::new() };

    // The rules are valid at their own value, so each side has one stretch at most where
    // they are not.
    let probes: Vec<_> = [*searched.start(), *value, *searched.end()]
        .into_iter()
        .dedup()
        .map(|it| search.probe(it))
        .try_collect()?;
    search.note(&probes[0]);
    for (low, high) in probes.iter().tuple_windows() {
        search.between(low, high)?;
        search.note(high);
    }
    let outside = |value: Option<i64>| -> Result<Outside> {
        let Some(value) = value.filter(|value| searched.contains(value)) else {
            return Ok(Outside::Unsearched);
        };
        let broken = search.probe(value)?.run.and_then(|run| search.first_break(&run));
        Ok(broken.map_or(Outside::Invalid, |row| Outside::Breaks(space.roll(row))))
    };
    let range = |values: &RangeInclusive<i64>| {
        Ok(SafeRange {
            values: values.clone(),
            outside: [
                outside(values.start().checked_sub(1))?,
                outside(values.end().checked_add(1))?,
            ],
        })
    };
    let ranges = search.safe.iter().map(range).collect::<Result<_>>()?;
    Ok(SafeRanges { param: name.clone(), value: *value, engine, searched, ranges })
}

impl Search<'_> {
    fn probe(&self, value: i64) -> Result<Probe> {
        let run = self.rules.with(self.param, value).and_then(|rules| {
            let space = rules.space()?;
            let (scores, engine) = (
                ScoreTable::new(&rules, &space, &Silent),
                EngineTable::new(self.engine, &rules, &space, &Silent)?,
            );
            let row = |row| {
                (
                    engine.first_move(&rules, &space, row),
                    i128::from(engine.points(row)) - i128::from(scores.optimal(row)),
                )
            };
            Ok(Run { rows: (0..space.len()).map(row).collect(), rules })
        });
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

    fn note(&mut self, probe: &Probe) {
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

    /// Notes the safe values strictly between two probes, in ascending order.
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
                self.note(&middle);
                self.between(&middle, high)?;
            }
        }
        Ok(())
    }

    /// Whether the whole stretch is safe or none of it is, if three values show that.
    fn decide(&self, probes: [&Probe; 3]) -> Option<bool> {
        let [x, y, z] = probes.map(|probe| i128::from(probe.value));
        let straight = |[a, b, c]: [i128; 3]| {
            (b - a).checked_mul(z - y).is_some_and(|it| Some(it) == (c - b).checked_mul(y - x))
        };
        let runs = [probes[0].run.as_ref()?, probes[1].run.as_ref()?, probes[2].run.as_ref()?];
        let moves = runs.map(|run| &run.rules.moves);
        let move_is_straight = |id: usize| {
            moves.iter().map(|it| (it[id].combo, it[id].dice)).all_equal()
                && straight(moves.map(|it| it[id].points.into()))
        };
        let same_moves = moves.iter().map(|it| it.len()).all_equal()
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
