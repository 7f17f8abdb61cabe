//! The kernel behind every table: for each roll, each part that fits it, and what is left.
//!
//! Rolls that agree on their lower faces are a run of ranks, and so are the rolls that remain when
//! a part is taken from them. The walk settles one face at a time, dropping the parts that no
//! longer fit, and hands over whole runs. No roll is ever built, tested or ranked by itself.

use std::iter::repeat_n;
use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::{Multisets, Roll};
use crate::base::{Context, Memo};

/// Rolls to a task: enough to pay for the walk down to them, few enough to stay in cache.
const CHUNK: usize = 4096;

/// Which parts are offered to a roll.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Fitting {
    /// All that fit.
    Any,
    /// Those that fit and hold its lowest die.
    LowestDie,
}

/// Sorted rolls, called parts, to be fitted to every multiset.
pub(crate) struct Spread<'a> {
    all: &'a Multisets,
    fitting: Fitting,
    /// [face index, count] for each part in turn, each list closed by a face that is never reached.
    groups: Vec<[u8; 2]>,
    parts: Vec<Fit>,
}

/// The parts for the rolls of one number of dice.
pub(crate) struct Level<'a> {
    spread: &'a Spread<'a>,
    dice: usize,
    /// Those of fewer dice.
    smaller: Vec<Fit>,
    /// The others fit one roll each, and need no walk. These are its place and the part, in order.
    whole: Vec<(usize, usize)>,
}

/// A part that fits the faces settled so far.
#[derive(Clone, Copy)]
struct Fit {
    part: u32,
    /// The place in `groups` of its first face that is not settled.
    group: u32,
    /// The share of the settled faces in the rank of what is left.
    rest: u32,
    /// Its dice that are not settled.
    left: u8,
    /// It must hold the lowest die, and none has been seen yet.
    waiting: bool,
}

/// A part fits a run of rolls, by their places in their level, and leaves those from `rest` on.
struct RowRun {
    part: u16,
    rolls: Range<u16>,
    rest: u16,
}

impl<'a> Spread<'a> {
    pub fn new(
        all: &'a Multisets,
        parts: impl IntoIterator<Item = Roll>,
        fitting: Fitting,
    ) -> Self {
        let mut spread = Self { all, fitting, groups: Vec::new(), parts: Vec::new() };
        parts.into_iter().for_each(|part| spread.add(&part));
        spread
    }

    fn add(&mut self, part: &Roll) {
        self.parts.push(Fit {
            part: self.parts.len() as u32,
            group: self.groups.len() as u32,
            rest: 0,
            left: part.len() as u8,
            waiting: self.fitting == Fitting::LowestDie,
        });
        let faces = self.all.faces;
        self.groups
            .extend(part.groups().map(|(face, count)| [faces.index(face) as u8, count as u8]));
        self.groups.push([u8::MAX, 0]);
    }

    /// Builds a table with a cell for every multiset, smallest first.
    ///
    /// A cell starts as `blank`, and the empty roll's is `empty`. `offer(n, part, cells, rest,
    /// smaller)` says that `part` fits the rolls of `n` dice that own `cells`, and leaves those
    /// from rank `rest` on; `smaller` is the finished table of fewer dice.
    ///
    /// Cancelling leaves cells blank, so whoever passes a context checks it before reading them.
    pub fn tabulate<T: Clone + Send + Sync>(
        &self,
        (empty, blank): (T, T),
        context: &Context,
        offer: impl Fn(usize, usize, &mut [T], usize, &[T]) + Sync,
    ) -> Vec<T> {
        let mut table = Vec::with_capacity(self.all.len());
        table.push(empty);
        let runs = self.shared_runs(context);
        for n in (1..=self.all.dice).take_while(|_| !context.is_cancelled()) {
            let level = self.all.level(n);
            if level.len() <= CHUNK {
                table.resize(level.end, blank.clone());
            } else {
                // Touching new memory costs as much as filling it, so the threads share that too.
                table.par_extend(rayon::iter::repeat_n(blank.clone(), level.len()));
            }
            let (smaller, cells) = table.split_at_mut(level.start);
            if let Some(runs) = &runs {
                for RowRun { part, rolls, rest } in &runs[n - 1] {
                    let cells = &mut cells[rolls.start.into()..rolls.end.into()];
                    offer(n, (*part).into(), cells, (*rest).into(), smaller);
                }
                continue;
            }
            let level = self.level(n);
            // The walk down to a task takes each part past each face, so many parts call for more rolls.
            let chunk = CHUNK.max(level.smaller.len() * self.all.kinds / 16);
            let fill = |(place, cells): (usize, &mut [T])| {
                if context.is_cancelled() {
                    return;
                }
                context.advance(cells.len() as u64);
                level.walk(place * chunk, cells, context, |part, run, rest| {
                    offer(n, part, run, rest, smaller);
                });
            };
            if cells.len() <= chunk {
                fill((0, cells));
            } else {
                cells.par_chunks_mut(chunk).enumerate().for_each(fill);
            }
        }
        table
    }

    /// What the walk offers to each number of dice. In a small table, the walk is most of the work.
    fn shared_runs(&self, context: &Context) -> Option<Arc<Vec<Vec<RowRun>>>> {
        const MOST_PARTS: usize = 500;
        let is_small = self.all.len() <= Memo::MOST_ROLLS && self.parts.len() <= MOST_PARTS;
        let runs = |n: usize| {
            let (mut places, mut runs) =
                (Vec::from_iter(0..self.all.level(n).len() as u16), Vec::new());
            self.level(n).walk(0, &mut places, &Context::default(), |part, run, rest| {
                let rolls = run[0]..run[0] + run.len() as u16;
                runs.push(RowRun { part: part as u16, rolls, rest: rest as u16 });
            });
            runs
        };
        let source = (self.all.kinds, self.all.dice, self.fitting, self.groups.as_flattened());
        let memo = context.memo.as_ref().filter(|_| is_small)?;
        memo.get(source, || (1..=self.all.dice).map(runs).collect())
    }

    fn rank(&self, part: &Fit) -> usize {
        let groups = self.groups[part.group as usize..].iter().take_while(|[_, count]| *count > 0);
        let faces = groups
            .flat_map(|&[face, count]| repeat_n(self.all.faces.at(face.into()), count.into()));
        self.all.rank(&Roll::of(self.all.faces, faces))
    }

    pub fn level(&self, dice: usize) -> Level<'_> {
        let (mut smaller, mut whole) = (Vec::new(), Vec::new());
        for fit in &self.parts {
            match dice.checked_sub(fit.left.into()) {
                Some(0) => {
                    whole.push((self.rank(fit) - self.all.below(0, dice), fit.part as usize))
                }
                Some(rest) => smaller.push(Fit { rest: self.all.below(0, rest) as u32, ..*fit }),
                None => {}
            }
        }
        whole.sort_unstable();
        Level { spread: self, dice, smaller, whole }
    }
}

impl Level<'_> {
    /// Offers the parts to `cells`, which belong to the rolls from the `first` on.
    pub fn walk<T>(
        &self,
        first: usize,
        cells: &mut [T],
        context: &Context,
        mut offer: impl FnMut(usize, &mut [T], usize),
    ) {
        let window = first..first + cells.len();
        let mut offer = |part, run: Range<usize>, rest| {
            offer(part, &mut cells[run.start - first..run.end - first], rest);
        };
        let whole = &self.whole[self.whole.partition_point(|(place, _)| *place < first)..];
        for &(place, part) in whole.iter().take_while(|(place, _)| window.contains(place)) {
            offer(part, place..place + 1, 0);
        }
        let (spread, fits) = (self.spread, self.smaller.clone());
        SpreadWalk { spread, window, fits, offer, context }.settle(0, self.dice, 0, 0);
    }
}

struct SpreadWalk<'a, F> {
    spread: &'a Spread<'a>,
    window: Range<usize>,
    /// A stack: each face's fits lie on top of those of the face before.
    fits: Vec<Fit>,
    offer: F,
    context: &'a Context,
}

impl<F: FnMut(usize, Range<usize>, usize)> SpreadWalk<'_, F> {
    /// Visits the run that begins at `start`, whose rolls have `size` dice from `face` up.
    /// Its fits are those on the stack from `bottom`.
    fn settle(&mut self, face: usize, size: usize, start: usize, bottom: usize) {
        let all = self.spread.all;
        let next = face + 1;
        let at = |higher: usize| start + all.below(next, higher);
        let mut top = bottom;
        for place in bottom..self.fits.len() {
            let fit = self.fits[place];
            let (fit_after, higher) = self.take_face(fit, face, size);
            if fit_after.left == 0 || next + 1 == all.kinds {
                let skipped = higher.start - usize::from(fit_after.left);
                let rest = fit.rest as usize + all.below(next, skipped);
                self.offer_run(fit.part, at(higher.start)..at(higher.end), rest);
            } else {
                self.fits[top] = fit;
                top += 1;
            }
        }
        if top == bottom || (top - bottom > CHUNK && self.context.is_cancelled()) {
            return;
        }
        for higher in 0..=size {
            if at(higher + 1) <= self.window.start || self.window.end <= at(higher) {
                continue;
            }
            self.fits.truncate(top);
            for place in bottom..top {
                let (mut fit, allowed) = self.take_face(self.fits[place], face, size);
                if allowed.contains(&higher) {
                    fit.rest += all.below(next, higher - usize::from(fit.left)) as u32;
                    self.fits.push(fit);
                }
            }
            // The last branch has no more need of these fits. With many faces, it is the deep one.
            let from = if higher == size { bottom } else { top };
            self.fits.drain(from..top);
            if self.fits.len() > from {
                self.settle(next, higher, at(higher), from);
            }
        }
    }

    /// The fit once `face` is settled, and how many of the `size` dice may then show higher faces.
    fn take_face(&self, mut fit: Fit, face: usize, size: usize) -> (Fit, Range<usize>) {
        let [its_face, count] = self.spread.groups[fit.group as usize];
        if usize::from(its_face) != face {
            let least = if fit.waiting { size } else { fit.left.into() };
            return (fit, least..size + 1);
        }
        fit = Fit { group: fit.group + 1, left: fit.left - count, waiting: false, ..fit };
        (fit, fit.left.into()..size + 1 - usize::from(count))
    }

    fn offer_run(&mut self, part: u32, run: Range<usize>, rest: usize) {
        let seen = run.start.max(self.window.start)..run.end.min(self.window.end);
        if !seen.is_empty() {
            let rest = rest + seen.start - run.start;
            (self.offer)(part as usize, seen, rest);
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::dice::Faces;

    #[test]
    fn offers_are_those_that_testing_every_roll_finds() {
        // The first size has levels of more than one chunk.
        for (sides, wild, dice) in [(5, true, 12), (2, false, 6), (9, false, 3)] {
            let all = Multisets::new(Faces::numbered(sides), wild, dice);
            let parts = (1..all.len().min(500)).step_by(7).map(|rank| all.roll(rank)).collect_vec();
            for fitting in [Fitting::Any, Fitting::LowestDie] {
                let spread = Spread::new(&all, parts.iter().copied(), fitting);
                let table = spread.tabulate(
                    (vec![], vec![]),
                    &Context::default(),
                    |_, part, cells, rest, _| {
                        cells
                            .iter_mut()
                            .zip(rest..)
                            .for_each(|(cell, rest)| cell.push((part, rest)));
                    },
                );
                for (rank, offers) in table.into_iter().enumerate() {
                    let roll = all.roll(rank);
                    let expected = (parts.iter().enumerate())
                        .filter(|(_, part)| {
                            fitting == Fitting::Any || part.faces().first() == roll.faces().first()
                        })
                        .filter_map(|(id, part)| Some((id, all.rank(&roll.without(part)?))));
                    assert_eq!(offers.into_iter().sorted().collect_vec(), expected.collect_vec());
                }
            }
        }
    }
}
