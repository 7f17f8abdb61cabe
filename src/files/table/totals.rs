//! Rows that sum up the rows above them.

use itertools::Itertools;

use super::{DataTable, Row};
use crate::base::Result;
use crate::base::words::plain;
use crate::files::number::{is_near, value};

/// A label proves nothing by itself, but it may confirm weak evidence or raise a doubt.
const LABELS: &str = "total totals grandtotal subtotal sum average avg mean median max min summe \
                      gesamt mittelwert somme moyenne celkem итого";

/// These do so as a label's first word too.
const FIRST_WORDS: [&str; 6] = ["total", "totals", "subtotal", "sum", "std", "stdev"];
/// With fewer rows or figures than this, a sum comes about by chance: odd and even make a fair die.
const ENOUGH: usize = 3;

/// What a row's figures show, from the least to the most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum SignsOfASum {
    None,
    /// It repeats every row above, as a die that is listed twice would.
    Repeat,
    /// It is their sum or their mean, as a die could be too.
    Likely,
    /// It is that beyond chance.
    Proof,
}

/// Some rows, by the sums of their columns.
#[derive(Default)]
struct RunningSums {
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
        let (mut all, mut part) = (RunningSums::default(), RunningSums::default());
        for row in std::mem::take(&mut self.rows) {
            let figures = row.cells().enumerate().filter(|(_, cell)| (self.reader.is_figure)(cell));
            let figures =
                figures.map(|(at, cell)| (at, value(cell).unwrap_or(f64::NAN))).collect_vec();
            let label = row.filled().find(|cell| !(self.reader.is_figure)(cell));
            let is_labelled = label.is_some_and(|label| {
                let first = label.split_whitespace().next().map(plain).unwrap_or_default();
                LABELS.split_whitespace().contains(&&*plain(label))
                    || FIRST_WORDS.contains(&&*first)
            });
            let evidence = all.evidence(&figures).max(part.evidence(&figures));
            let is_proved = match evidence {
                SignsOfASum::Proof => true,
                SignsOfASum::Likely => is_labelled || label.is_none() && figures.len() >= ENOUGH,
                SignsOfASum::Repeat => is_labelled,
                // Its formulas may never have been computed.
                SignsOfASum::None => is_labelled && figures.is_empty(),
            };
            match may_be(row) && !self.is_to_be_read(row)? {
                true if is_proved => {
                    self.notes.push(format!("passed over row {}, a total or a mean", row.number));
                    part = RunningSums::default();
                }
                true if is_labelled || evidence == SignsOfASum::Likely => {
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

impl RunningSums {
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

    fn evidence(&self, figures: &[(usize, f64)]) -> SignsOfASum {
        let is_finer =
            !self.have_fractions && figures.iter().any(|(_, figure)| figure.fract() > 0.0);
        let is_sum = self.rows > 1.0 && self.come_to(figures, 1.0);
        let is_telling = self.rows >= ENOUGH as f64
            && figures.len() >= ENOUGH
            && !figures.iter().map(|(_, figure)| figure).all_equal();
        match self.come_to(figures, self.rows) {
            _ if figures.iter().all(|(_, figure)| *figure == 0.0) => SignsOfASum::None,
            false if !is_sum => SignsOfASum::None,
            true if !self.are_unlike && !is_sum => SignsOfASum::Repeat,
            _ if is_telling && (is_sum || is_finer) => SignsOfASum::Proof,
            _ => SignsOfASum::Likely,
        }
    }
}
