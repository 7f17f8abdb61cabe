//! Eight figures side by side, and the vector instructions that this processor has for them.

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
