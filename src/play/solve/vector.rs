//! Eight figures side by side, and the vector instructions that this processor has for them.

#[cfg(target_feature = "simd128")]
use std::arch::wasm32::v128;
use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, f64x8};

/// The worth of a choice that is not allowed.
pub(crate) const BARRED: f64 = f64::NEG_INFINITY;

pub(crate) static LEVEL: LazyLock<Level> =
    LazyLock::new(|| match std::env::var_os("HOTDICE_PORTABLE") {
        Some(_) => Level::baseline(),
        None => Level::new(),
    });

/// Whether a vector fills four of only 16 registers, so that a kernel has no room for two.
#[inline(always)]
pub(crate) fn is_narrow<S: Simd>(_: S) -> bool {
    S::f64s::LEN <= 2 && !cfg!(target_arch = "aarch64")
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Vector(pub [f64; Vector::LANES]);

impl Vector {
    pub const LANES: usize = 8;
    pub const ZERO: Self = Self([0.0; Self::LANES]);
    pub const ONE: Self = Self([1.0; Self::LANES]);

    #[inline(always)]
    pub fn from_fn(value: impl FnMut(usize) -> f64) -> Self {
        Self(std::array::from_fn(value))
    }

    /// Unlike `f64::max`, it takes one instruction.
    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self::from_fn(
            |lane| if self.0[lane] > other.0[lane] { self.0[lane] } else { other.0[lane] },
        )
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> f64x8<S> {
        f64x8::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, value: f64x8<S>) {
        value.store_slice(&mut self.0);
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, value: f64x8<S>) {
        self.store(self.load(value.simd) + value);
    }
}

/// `max` and `min` for figures that are never NaN. WebAssembly's own look out for NaN, which takes
/// an x86 processor eight instructions in place of one.
pub(crate) trait Ordered {
    fn higher(self, other: Self) -> Self;
    fn lower(self, other: Self) -> Self;
}

impl<S: Simd> Ordered for f64x8<S> {
    #[inline(always)]
    fn higher(self, other: Self) -> Self {
        cfg_select! {
            target_feature = "simd128" => in_pairs(self, other, std::arch::wasm32::f64x2_pmax),
            _ => self.max(other),
        }
    }

    #[inline(always)]
    fn lower(self, other: Self) -> Self {
        cfg_select! {
            target_feature = "simd128" => in_pairs(self, other, std::arch::wasm32::f64x2_pmin),
            _ => self.min(other),
        }
    }
}

#[cfg(target_feature = "simd128")]
#[inline(always)]
fn in_pairs<S: Simd>(a: f64x8<S>, b: f64x8<S>, pick: fn(v128, v128) -> v128) -> f64x8<S> {
    use fearless_simd::{f64x2, f64x4};

    let of_two = |a: f64x2<S>, b: f64x2<S>| f64x2::simd_from(a.simd, pick(a.into(), b.into()));
    let of_four = |a: f64x4<S>, b: f64x4<S>| {
        let (a, b) = (a.split(), b.split());
        of_two(a.0, b.0).combine(of_two(a.1, b.1))
    };
    let (a, b) = (a.split(), b.split());
    of_four(a.0, b.0).combine(of_four(a.1, b.1))
}
