//! The vector kernel: one backward pass over a turn, for many sets of stakes at once.
//!
//! For each total t, from the highest down, and each position p, it works out
//!
//! ```text
//! throw(t, p) = Σ P(end) × end + Σ over classes of P(class) × max over choices of V(t + gain, next)
//! V(t, p)     = the best of bank(t, p), throw(t, p) and bust that the position's freedom allows
//! ```
//!
//! The ends are a bust, a wipe and a win. Past an exact goal, V is a bust.
//!
//! It only compares, multiplies and adds, in one order and never fused, so every instruction set
//! gives the same bits.

use std::array::from_fn;
use std::cell::RefCell;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8};

use super::max_tree::MaxTree;
use super::pruning::RowChecks;
use super::tree::{Branch, MaxNode, Tree};
use crate::base::Context;
use crate::play::graph::{ByPosition, Ends, Position};
use crate::play::solve::vector::{BARRED, LEVEL, Ordered, Vector, is_narrow};
use crate::play::state::{Freedom, Steps, ties};

/// The vectors, of eight lanes each, that keep a processor's arithmetic units busy.
pub(crate) const WIDE: usize = 2;
pub(crate) const LANES: usize = 8 * WIDE;

/// Stands in for the worth of banking at a total that is a bust in itself.
pub(crate) const OVERSHOT: f64 = f64::INFINITY;

pub(crate) type Lanes<const V: usize> = [Vector; V];

#[inline]
pub(crate) fn lanes<const V: usize>(value: impl Fn(usize) -> f64) -> Lanes<V> {
    from_fn(|vector| Vector(from_fn(|lane| value(8 * vector + lane))))
}

#[inline]
pub(crate) fn lane(lanes: &[Vector], lane: usize) -> f64 {
    lanes[lane / 8].0[lane % 8]
}

#[inline]
pub(crate) fn set_lane(lanes: &mut [Vector], lane: usize, value: f64) {
    lanes[lane / 8].0[lane % 8] = value;
}

/// A worth, which choices go by, and after it any figures that follow those choices.
pub(crate) type Figures<const C: usize, const V: usize> = [Lanes<V>; C];

/// What the ends of a turn are worth.
pub(crate) struct Stakes<const C: usize, const V: usize, Bank> {
    /// The totals to work out. The table is given above them. If the tree has pruning, those rows
    /// are all the same, or each has one figure for all positions and is worth no less than the last.
    pub totals: Range<Steps>,
    pub ends: Ends<Figures<C, V>>,
    /// The worth of banking each total in each position, or [`BARRED`], or [`OVERSHOT`].
    pub bank: Bank,
    /// If not, `bank` is asked only about the whole hand.
    pub depends_on_position: bool,
    pub can_overshoot: bool,
    /// In each position, the total from which the player banks with no look at a throw. It is above
    /// 0, and such banks must be allowed.
    pub thresholds: ByPosition<Steps>,
    /// From this total on, any keep is as good as the best, to within an error that is allowed.
    pub moot_from: Steps,
}

/// Lends this thread's table, whose contents are whatever was last left in it.
pub(crate) fn with_table<const C: usize, const V: usize, T>(
    cells: usize,
    work: impl FnOnce(&mut [Figures<C, V>]) -> T,
) -> T {
    thread_local!(static TABLE: RefCell<Vec<Vector>> = const { RefCell::new(Vec::new()) });
    let mut table = TABLE.take();
    table.resize(table.len().max(C * V * cells), Vector([0.0; 8]));
    let result = work(table[..C * V * cells].as_chunks_mut().0.as_chunks_mut().0);
    TABLE.set(table);
    result
}

/// Fills in the worth of each total and position, and returns the worth of the first throw.
///
/// `throws` is empty, or gets the worth of throwing from each of them below its threshold.
///
/// Cancelling leaves the table unfinished, so the caller checks the context before using it.
pub(crate) fn backward_induction<const C: usize, const V: usize>(
    tree: &MaxTree,
    table: &mut [Figures<C, V>],
    throws: &mut [Figures<C, V>],
    stakes: &Stakes<C, V, impl Fn(Steps, Position) -> Figures<C, V>>,
    context: &Context,
) -> Figures<C, V> {
    dispatch!(*LEVEL, simd => pass(simd, tree, table, throws, stakes, context))
}

#[inline(always)]
fn pass<S: Simd, const C: usize, const V: usize>(
    simd: S,
    MaxTree { trees, pruning, .. }: &MaxTree,
    table: &mut [Figures<C, V>],
    throws: &mut [Figures<C, V>],
    stakes: &Stakes<C, V, impl Fn(Steps, Position) -> Figures<C, V>>,
    context: &Context,
) -> Figures<C, V> {
    let width = trees.len();
    let bust = Loaded::load(simd, &stakes.ends.bust);
    let all = trees.iter().chain(pruning.trees());
    let branches = all.map(|tree| tree.branches.len()).max().unwrap_or(0);
    let mut maxima = vec![[[f64x8::splat(simd, BARRED); V]; C]; branches + 1];
    let mut first_throw = bust;
    let mut checks = RowChecks::new(simd, pruning, &stakes.thresholds, stakes.moot_from);
    let top = stakes.totals.end;
    if !pruning.is_empty() {
        let bank = (stakes.bank)(top, Position::WHOLE);
        checks.check(simd, top, &table[top.row() * width..], &bank[0]);
    }
    for total in stakes.totals.start.until(top).rev() {
        if context.is_cancelled() {
            break;
        }
        let rows = &mut table[total.row() * width..];
        let mut banked = (stakes.bank)(total, Position::WHOLE);
        // Before the first throw there is only the whole hand.
        let trees = &trees[..if total == Steps::ZERO { 1 } else { width }];
        for (position, (tree, threshold)) in trees.iter().zip(stakes.thresholds.iter()).enumerate()
        {
            if stakes.depends_on_position && position > 0 {
                banked = (stakes.bank)(total, Position::of_index(position));
            }
            let mut worth = Loaded::load(simd, &banked);
            if total < *threshold {
                let tree = checks.pruned_tree(total, position).unwrap_or(tree);
                let throw = weigh(simd, tree, rows, &stakes.ends, &mut maxima);
                if let Some(cell) = throws.get_mut(total.row() * width + position) {
                    *cell = throw.store();
                }
                worth = match tree.freedom {
                    Freedom::MustThrow => throw,
                    Freedom::MustStop => {
                        Loaded::load(simd, &bank_or_bust(&banked, &stakes.ends.bust))
                    }
                    Freedom::Free => throw.or_preferred(Loaded::load(simd, &banked)),
                };
                first_throw = throw;
            }
            if stakes.can_overshoot {
                worth = worth.unless_overshot(Loaded::load(simd, &banked), bust);
            }
            rows[position] = worth.store();
        }
        checks.check(simd, total, rows, &banked[0]);
    }
    first_throw.store()
}

/// The worth of a throw. `rows` starts at the total before it.
#[inline(always)]
fn weigh<S: Simd, const C: usize, const V: usize>(
    simd: S,
    tree: &Tree,
    rows: &[Figures<C, V>],
    ends: &Ends<Figures<C, V>>,
    maxima: &mut [[[f64x8<S>; V]; C]],
) -> Loaded<S, C, V> {
    let maxima = maxima.as_flattened_mut().as_flattened_mut();
    if !is_narrow(simd) {
        return weigh_strip(
            simd,
            tree,
            (rows, ends, 0),
            maxima.as_chunks_mut().0.as_chunks_mut().0,
        );
    }
    let maxima = maxima.as_chunks_mut::<1>().0.as_chunks_mut().0;
    let mut throw = [[f64x8::splat(simd, 0.0); V]; C];
    for part in 0..V {
        let Loaded(strip) = weigh_strip::<S, C, V, 1>(simd, tree, (rows, ends, part), maxima);
        for (figure, [vector]) in throw.iter_mut().zip(strip) {
            figure[part] = vector;
        }
    }
    Loaded(throw)
}

/// The same in `W` vectors of each cell, from the `first` on.
#[inline(always)]
fn weigh_strip<S: Simd, const C: usize, const V: usize, const W: usize>(
    simd: S,
    tree: &Tree,
    (rows, ends, first): (&[Figures<C, V>], &Ends<Figures<C, V>>, usize),
    maxima: &mut [[[f64x8<S>; W]; C]],
) -> Loaded<S, C, W> {
    let maxima = &mut maxima[..=tree.branches.len()];
    let bust = Loaded::strip(simd, &ends.bust, first);
    // Two sums, so that the additions of one need not wait for the other.
    let (mut of_branches, mut of_leaves) = (bust.times(tree.ends.bust), bust.times(0.0));
    if tree.ends.wipe + tree.ends.win > 0.0 {
        let wipe = Loaded::strip(simd, &ends.wipe, first).times(tree.ends.wipe);
        of_leaves = wipe.plus(Loaded::strip(simd, &ends.win, first).times(tree.ends.win));
    }
    let (alone, mut leaves) = tree.leaves.split_at(tree.leaves_of_the_root);
    let (pairs, odd) = alone.as_chunks();
    for [one, other] in pairs {
        of_branches = of_branches.plus(Loaded::of_leaf(simd, one, rows, first));
        of_leaves = of_leaves.plus(Loaded::of_leaf(simd, other, rows, first));
    }
    if let [leaf] = odd {
        of_branches = of_branches.plus(Loaded::of_leaf(simd, leaf, rows, first));
    }
    for (place, Branch { node, parent, leaves: count }) in tree.branches.iter().enumerate() {
        let worth = Loaded::strip(simd, &rows[node.offset as usize], first);
        let best = Loaded(maxima[*parent as usize]).or_preferred(worth);
        maxima[place + 1] = best.0;
        of_branches = of_branches.plus(best.times(node.chance));
        for leaf in leaves.split_off(..*count as usize).unwrap_or_default() {
            let best = best.or_preferred(Loaded::strip(simd, &rows[leaf.offset as usize], first));
            of_leaves = of_leaves.plus(best.times(leaf.chance));
        }
    }
    of_leaves.plus(of_branches)
}

fn bank_or_bust<const C: usize, const V: usize>(
    bank: &Figures<C, V>,
    bust: &Figures<C, V>,
) -> Figures<C, V> {
    from_fn(|figure| {
        lanes(|index| {
            lane(&if lane(&bank[0], index) == BARRED { bust } else { bank }[figure], index)
        })
    })
}

/// A cell in vector registers. Plain loops, as a closure would not inherit the instruction set.
#[derive(Clone, Copy)]
struct Loaded<S: Simd, const C: usize, const V: usize>([[f64x8<S>; V]; C]);

impl<S: Simd, const C: usize, const V: usize> Loaded<S, C, V> {
    #[inline(always)]
    fn load(simd: S, cell: &Figures<C, V>) -> Self {
        Self::strip(simd, cell, 0)
    }

    /// Some of the vectors of a cell, from the `first` on.
    #[inline(always)]
    fn strip<const ALL: usize>(simd: S, cell: &Figures<C, ALL>, first: usize) -> Self {
        let mut loaded = [[f64x8::splat(simd, 0.0); V]; C];
        for figure in 0..C {
            for part in 0..V {
                loaded[figure][part] = cell[figure][first + part].load(simd);
            }
        }
        Self(loaded)
    }

    /// What a class with one choice adds to a throw.
    #[inline(always)]
    fn of_leaf<const ALL: usize>(
        simd: S,
        leaf: &MaxNode,
        rows: &[Figures<C, ALL>],
        first: usize,
    ) -> Self {
        Self::strip(simd, &rows[leaf.offset as usize], first).times(leaf.chance)
    }

    #[inline(always)]
    fn store(self) -> Figures<C, V> {
        let mut cell = [[Vector([0.0; 8]); V]; C];
        for (vectors, lanes) in self.0.iter().zip(&mut cell) {
            for (vector, lanes) in vectors.iter().zip(lanes) {
                lanes.store(*vector);
            }
        }
        cell
    }

    #[inline(always)]
    fn times(self, factor: f64) -> Self {
        let mut product = self;
        for figure in 0..C {
            for part in 0..V {
                product.0[figure][part] = self.0[figure][part] * factor;
            }
        }
        product
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let mut sum = self;
        for figure in 0..C {
            for part in 0..V {
                sum.0[figure][part] = self.0[figure][part] + other.0[figure][part];
            }
        }
        sum
    }

    /// The figures of `bust`, in the lanes where `bank` is [`OVERSHOT`].
    #[inline(always)]
    fn unless_overshot(mut self, bank: Self, bust: Self) -> Self {
        for part in 0..V {
            let is_overshot = bank.0[0][part].simd_eq(OVERSHOT);
            for figure in 0..C {
                self.0[figure][part] =
                    is_overshot.select(bust.0[figure][part], self.0[figure][part]);
            }
        }
        self
    }

    /// In each lane the higher worth, and the figures of `other` unless that is beaten by more
    /// than a tie. Where there are such figures, worths are chances, and so not negative.
    #[inline(always)]
    fn or_preferred(mut self, other: Self) -> Self {
        for part in 0..V {
            let (ours, theirs) = (self.0[0][part], other.0[0][part]);
            for figure in 1..C {
                let is_beaten = ours.simd_gt(theirs * (1.0 + ties::TOLERANCE));
                self.0[figure][part] =
                    is_beaten.select(self.0[figure][part], other.0[figure][part]);
            }
            self.0[0][part] = ours.higher(theirs);
        }
        self
    }
}
