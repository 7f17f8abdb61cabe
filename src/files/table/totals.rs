//! Rows that sum up the rows above them.

use itertools::Itertools;

use super::{DataTable, Row};
use crate::error::Result;
use crate::files::number::{is_near, value};
use crate::words::plain;

/// A label proves nothing by itself, but it may confirm weak evidence or raise a doubt.
const LABELS: &str = "total totals grandtotal subtotal sum average avg mean median max min summe \
                      gesamt mittelwert somme moyenne celkem итого";

/// What a row's figures show, from the least to the most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    None,
    /// It repeats every row above, as a die that is listed twice would.
    Repeat,
    /// It is their mean, as a die between two others would be.
    Mean,
    /// It is their sum, or a mean with fractions that they lack.
    Proof,
}

/// Some rows, by the sums of their columns.
#[derive(Default)]
struct Sums {
    rows: f64,
    columns: Vec<f64>,
    are_unlike: bool,
    have_fractions: bool,
}

impl DataTable<'_> {
    /// Passes over totals and means, and refuses a row that may be one. `may_be` rules rows out.
    pub fn drop_totals(&mut self, may_be: impl Fn(&Row) -> bool) -> Result<()> {
        if !self.rows.iter().any(|row| may_be(row)) {
            return Ok(());
        }
        // Of all the rows so far, and of those since the last total.
        let (mut all, mut part) = (Sums::default(), Sums::default());
        for row in std::mem::take(&mut self.rows) {
            let figures = row.cells().enumerate().filter(|(_, it)| (self.reader.is_figure)(it));
            let figures = figures.map(|(at, it)| (at, value(it).unwrap_or(f64::NAN))).collect_vec();
            let label = row.filled().find(|cell| !(self.reader.is_figure)(cell)).map(plain);
            let is_labelled =
                label.is_some_and(|label| LABELS.split_whitespace().contains(&&*label));
            let is_open = may_be(row) && !self.is_to_be_read(row)?;
            match (all.evidence(&figures).max(part.evidence(&figures)), is_labelled) {
                (Evidence::Proof, _) | (Evidence::Mean | Evidence::Repeat, true) if is_open => {
                    self.notes.push(format!("passed over row {}, a total or a mean", row.number));
                    part = Sums::default();
                }
                (Evidence::Mean, false) | (Evidence::None, true) if is_open => {
                    return Err(self.unsettled(row, "it may only sum up the rows above"));
                }
                _ => {
                    [&mut all, &mut part].into_iter().for_each(|sums| sums.add(&figures));
                    self.rows.push(row);
                }
            }
        }
        Ok(())
    }
}

impl Sums {
    fn add(&mut self, figures: &[(usize, f64)]) {
        self.are_unlike |= self.rows > 0.0 && !self.come_to(figures, self.rows);
        self.rows += 1.0;
        for &(column, figure) in figures {
            self.columns.resize(self.columns.len().max(column + 1), 0.0);
            self.columns[column] += figure;
            self.have_fractions |= figure.fract() > 0.0;
        }
    }

    fn come_to(&self, figures: &[(usize, f64)], divisor: f64) -> bool {
        let sum = |column: usize| self.columns.get(column).unwrap_or(&0.0);
        figures.iter().all(|(column, figure)| is_near(*figure, sum(*column) / divisor))
    }

    fn evidence(&self, figures: &[(usize, f64)]) -> Evidence {
        let is_finer = !self.have_fractions && figures.iter().any(|(_, it)| it.fract() > 0.0);
        match self.come_to(figures, self.rows) {
            _ if figures.iter().all(|(_, figure)| *figure == 0.0) => Evidence::None,
            _ if self.rows > 1.0 && self.come_to(figures, 1.0) => Evidence::Proof,
            false => Evidence::None,
            true if !self.are_unlike => Evidence::Repeat,
            true if is_finer => Evidence::Proof,
            true => Evidence::Mean,
        }
    }
}
