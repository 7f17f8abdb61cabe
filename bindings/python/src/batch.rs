//! The values of many situations, on every core. Doubles cross as bytes, which NumPy takes whole.

use hotdice::{Context, SolvedGame};
use hotdice_bindings::{Batch, Column, Language, Result};
use pyo3::pybacked::PyBackedBytes;
use rayon::prelude::*;

/// A keyword, the part of it, and its numbers.
pub type Packed = (String, String, PyBackedBytes);

pub fn unpack((keyword, part, bytes): Packed) -> Column {
    let numbers = bytes.as_chunks().0.iter().copied().map(f64::from_ne_bytes).collect();
    Column { keyword, part, numbers }
}

/// A refusal names the first row that is at fault.
pub fn values(
    batch: &Batch,
    size: usize,
    solved: &SolvedGame,
    context: &Context,
) -> Result<Vec<u8>> {
    let value = |row| {
        context.check()?;
        batch.value(solved, row).map_err(|failure| failure.in_row(row, &Language::Python))
    };
    let rows = || (0..size).into_par_iter();
    match rows().map(value).collect::<Result<Vec<_>>>() {
        Ok(values) => Ok(values.into_iter().flat_map(f64::to_ne_bytes).collect()),
        Err(any) => Err(rows().find_map_first(|row| value(row).err()).unwrap_or(any)),
    }
}
