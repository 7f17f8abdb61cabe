//! The vector kernel: one backward pass over a turn, for many sets of stakes at once.
//!
//! It only compares, multiplies and adds, in one order and never fused, so every instruction set
//! gives the same bits.

use std::array::from_fn;
use std::cell::RefCell;
use std::ops::Range;
use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8};

use super::hands::WHOLE;
use super::program::{Program, Tree};
use crate::rules::HotDice;

/// The vectors, of eight lanes each, that keep a processor's arithmetic units busy.
pub(crate) const WIDE: usize = 2;
pub(crate) const LANES: usize = 8 * WIDE;

/// The worth of banking where that is not allowed.
pub(crate) const BARRED: f64 = f64::NEG_INFINITY;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Vector([f64; 8]);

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
pub(crate) type Cell<const C: usize, const V: usize> = [Lanes<V>; C];

/// What the ends of a turn are worth.
pub(crate) struct Stakes<const C: usize, const V: usize, Bank> {
    /// The totals to work out. The table is given above them.
    pub totals: Range<usize>,
    pub bust: Cell<C, V>,
    /// The worth of banking each total.
    pub bank: Bank,
    /// From this total the player banks whenever that is allowed.
    pub stop: usize,
}

static LEVEL: LazyLock<Level> = LazyLock::new(|| match std::env::var_os("HOTDICE_PORTABLE") {
    Some(_) => Level::baseline(),
    None => Level::new(),
});

/// Lends this thread's table, whose contents are whatever was last left in it.
pub(crate) fn with_table<const C: usize, const V: usize, T>(
    cells: usize,
    work: impl FnOnce(&mut [Cell<C, V>]) -> T,
) -> T {
    thread_local!(static TABLE: RefCell<Vec<Vector>> = const { RefCell::new(Vec::new()) });
    let mut table = TABLE.take();
    table.resize(table.len().max(C * V * cells), Vector([0.0; 8]));
    let result = work(table[..C * V * cells].as_chunks_mut().0.as_chunks_mut().0);
    TABLE.set(table);
    result
}

/// Fills in the worth of each total and hand left, and returns the worth of the first throw.
///
/// The flag says whether the whole hand was the best to hold at every total, to within rounding.
pub(crate) fn play_back<const C: usize, const V: usize>(
    program: &Program,
    table: &mut [Cell<C, V>],
    stakes: &Stakes<C, V, impl Fn(usize) -> Cell<C, V>>,
) -> (Cell<C, V>, bool) {
    dispatch!(*LEVEL, simd => pass(simd, program, table, stakes))
}

#[inline(always)]
fn pass<S: Simd, const C: usize, const V: usize>(
    simd: S,
    program: &Program,
    table: &mut [Cell<C, V>],
    stakes: &Stakes<C, V, impl Fn(usize) -> Cell<C, V>>,
) -> (Cell<C, V>, bool) {
    let width = program.hands.len();
    let bust = Loaded::load(simd, &stakes.bust);
    let branches = program.hands.iter().map(|tree| tree.branches.len()).max().unwrap_or(0);
    let mut maxima = vec![Loaded::load(simd, &[[Vector([BARRED; 8]); V]; C]); branches + 1];
    let (mut first_throw, mut whole_is_best) = (bust, true);
    for total in stakes.totals.clone().rev() {
        let rows = &mut table[total * width..];
        let bank_cell = (stakes.bank)(total);
        let bank = Loaded::load(simd, &bank_cell);
        // Before the first throw there is only the whole hand.
        let hands = &program.hands[..if total == 0 { 1 } else { width }];
        for (hand, tree) in hands.iter().enumerate() {
            let throw = weigh(simd, tree, rows, bust, &mut maxima);
            let worth = match program.hot_dice {
                HotDice::Must if hand == WHOLE => throw,
                HotDice::Never if hand == WHOLE => {
                    Loaded::load(simd, &bank_or_bust(&bank_cell, &stakes.bust))
                }
                _ if total >= stakes.stop => bank,
                _ => bank.or_better(throw),
            };
            rows[hand] = worth.store();
            whole_is_best &= !worth.clearly_beats(Loaded::load(simd, &rows[WHOLE]));
            first_throw = throw;
        }
    }
    (first_throw.store(), whole_is_best)
}

/// The worth of a throw. `rows` starts at the total before it.
#[inline(always)]
fn weigh<S: Simd, const C: usize, const V: usize>(
    simd: S,
    tree: &Tree,
    rows: &[Cell<C, V>],
    bust: Loaded<S, C, V>,
    maxima: &mut [Loaded<S, C, V>],
) -> Loaded<S, C, V> {
    let maxima = &mut maxima[..=tree.branches.len()];
    let mut branches = bust.times(tree.bust);
    for (place, node) in tree.branches.iter().enumerate() {
        let best =
            maxima[node.parent as usize].or_better(Loaded::load(simd, &rows[node.offset as usize]));
        maxima[place + 1] = best;
        branches = branches.plus(best.times(node.chance));
    }
    // A sum of its own, so that its additions need not wait for those above.
    let mut leaves = bust.times(0.0);
    for node in &tree.leaves {
        let best =
            maxima[node.parent as usize].or_better(Loaded::load(simd, &rows[node.offset as usize]));
        leaves = leaves.plus(best.times(node.chance));
    }
    leaves.plus(branches)
}

fn bank_or_bust<const C: usize, const V: usize>(
    bank: &Cell<C, V>,
    bust: &Cell<C, V>,
) -> Cell<C, V> {
    from_fn(|figure| {
        lanes(|it| lane(&if lane(&bank[0], it) == BARRED { bust } else { bank }[figure], it))
    })
}

/// A cell in vector registers. Plain loops, as a closure would not inherit the instruction set.
#[derive(Clone, Copy)]
struct Loaded<S: Simd, const C: usize, const V: usize>([[f64x8<S>; V]; C]);

impl<S: Simd, const C: usize, const V: usize> Loaded<S, C, V> {
    #[inline(always)]
    fn load(simd: S, cell: &Cell<C, V>) -> Self {
        let mut loaded = [[f64x8::splat(simd, 0.0); V]; C];
        for (vectors, lanes) in loaded.iter_mut().zip(cell) {
            for (vector, lanes) in vectors.iter_mut().zip(lanes) {
                *vector = f64x8::load_array_ref(simd, &lanes.0);
            }
        }
        Self(loaded)
    }

    #[inline(always)]
    fn store(self) -> Cell<C, V> {
        let mut cell = [[Vector([0.0; 8]); V]; C];
        for (vectors, lanes) in self.0.iter().zip(&mut cell) {
            for (vector, lanes) in vectors.iter().zip(lanes) {
                vector.store_slice(&mut lanes.0);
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

    /// Whether some lane is worth more than `other`, by more than rounding accounts for.
    #[inline(always)]
    fn clearly_beats(self, other: Self) -> bool {
        let mut beats = false;
        for part in 0..V {
            beats |= self.0[0][part].simd_gt(other.0[0][part] + 1e-14).any_true();
        }
        beats
    }

    /// In each lane, `other` if it is worth more.
    #[inline(always)]
    fn or_better(mut self, other: Self) -> Self {
        for part in 0..V {
            let (ours, theirs) = (self.0[0][part], other.0[0][part]);
            for figure in 1..C {
                self.0[figure][part] =
                    theirs.simd_gt(ours).select(other.0[figure][part], self.0[figure][part]);
            }
            self.0[0][part] = ours.max(theirs);
        }
        self
    }
}
