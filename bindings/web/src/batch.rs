//! Many situations, with a column for each keyword of `advise`.

use hotdice::SolvedGame;
use hotdice_bindings::{Batch, Column, Failure, Language, Result, dice_from_json};
use wasm_bindgen::prelude::*;

/// Situations whose values are wanted. Each column has an item for each of them.
#[wasm_bindgen]
#[derive(Debug)]
pub struct BatchHandle {
    len: usize,
    batch: Batch,
}

#[wasm_bindgen]
impl BatchHandle {
    /// `rolls` and `held` have the JSON of some dice for each situation, or are empty.
    #[wasm_bindgen(constructor)]
    pub fn new(len: usize, rolls: Vec<String>, held: Vec<String>) -> Self {
        Self { len, batch: Batch { rolls, held, columns: Vec::new() } }
    }

    /// Adds a column of numbers.
    pub fn add(&mut self, keyword: String, part: String, numbers: Vec<f64>) {
        self.batch.columns.push(Column { keyword, part, numbers });
    }
}

impl BatchHandle {
    pub(crate) fn values(self, solved: &SolvedGame) -> Result<Vec<f64>> {
        let Self { len, mut batch } = self;
        let at = |row| move |failure: Failure| failure.in_row(row, &Language::JavaScript);
        for column in [&mut batch.rolls, &mut batch.held] {
            for (row, dice) in column.iter_mut().enumerate() {
                *dice = dice_from_json(dice, solved.rules()).map_err(at(row))?;
            }
        }
        (0..len).map(|row| batch.value(solved, row).map_err(at(row))).collect()
    }
}
