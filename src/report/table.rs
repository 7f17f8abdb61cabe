//! One table type for every format. Rows are made in batches, so a table need not fit in memory.

use std::io::{self, Write};

use itertools::Itertools;
use rayon::prelude::*;

use crate::dice::{Fraction, Roll};
use crate::progress::{Progress, Silent};
use crate::score::Partition;

pub(super) const ROWS_IN_A_BATCH: usize = 2048;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cell {
    Empty,
    Text(String),
    Whole(i128),
    Decimal(f64),
    /// A whole number of any size, which JSON holds as a string.
    Digits(String),
    Flag(bool),
}

impl Cell {
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Whole(number) => Some(*number as f64),
            Self::Decimal(number) => Some(*number),
            _ => None,
        }
    }
}

pub(crate) type Row = Vec<Cell>;

/// Makes a row of anything that fills cells. A [`Fraction`] in brackets fills three:
/// its decimal, its numerator and its denominator.
macro_rules! row {
    ($($value:expr),* $(,)?) => {{
        let mut row = $crate::report::Row::with_capacity(16);
        $($crate::report::table::Fills::fill($value, &mut row);)*
        row
    }};
}
pub(crate) use row;

pub(crate) trait Fills {
    fn fill(self, row: &mut Row);
}

impl<T: Into<Cell>> Fills for T {
    fn fill(self, row: &mut Row) {
        row.push(self.into());
    }
}

impl Fills for [&Fraction; 1] {
    fn fill(self, row: &mut Row) {
        let [exact] = self;
        row.extend([
            exact.into(),
            Cell::Digits(exact.numerator()),
            Cell::Digits(exact.denominator()),
        ]);
    }
}

macro_rules! cells_from {
    ($($source:ty => |$value:ident| $cell:expr;)*) => {
        $(impl From<$source> for Cell {
            fn from($value: $source) -> Self {
                $cell
            }
        })*
    };
}

cells_from! {
    &str => |text| Self::Text(text.into());
    String => |text| Self::Text(text);
    i64 => |number| Self::Whole(number.into());
    usize => |number| Self::Whole(number as i128);
    f64 => |number| Self::Decimal(number);
    bool => |flag| Self::Flag(flag);
    &Fraction => |exact| Self::Decimal(exact.to_f64());
    Roll => |roll| Self::Text(roll.to_string());
    &Partition => |partition| Self::Text(partition.to_string());
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

pub(crate) struct Table<'a> {
    /// Also the stem of its file.
    pub name: &'static str,
    pub columns: Vec<String>,
    batches: usize,
    batch: Box<dyn Fn(usize) -> Vec<Row> + Sync + 'a>,
    progress: &'a dyn Progress,
}

impl<'a> Table<'a> {
    /// `columns` has commas between the names.
    pub fn new(name: &'static str, columns: &str, rows: impl IntoIterator<Item = Row>) -> Self {
        let rows = rows.into_iter().collect_vec();
        Self::streamed(name, columns, 1, &Silent, move |_| rows.clone())
    }

    /// A table whose rows are those of `batch(0)`, `batch(1)` and so on, made as they are written.
    pub fn streamed(
        name: &'static str,
        columns: &str,
        batches: usize,
        progress: &'a dyn Progress,
        batch: impl Fn(usize) -> Vec<Row> + Sync + 'a,
    ) -> Self {
        let columns = columns.split(',').map(String::from).collect();
        Self { name, columns, batches, batch: Box::new(batch), progress }
    }

    /// A row for each item, made as it is written.
    pub fn of_items<T: Sync>(
        name: &'static str,
        columns: &str,
        items: &'a [T],
        row: impl Fn(usize, &T) -> Row + Sync + 'a,
    ) -> Self {
        let batch = move |batch: usize| {
            let places = batch * ROWS_IN_A_BATCH..items.len().min((batch + 1) * ROWS_IN_A_BATCH);
            places.map(|place| row(place, &items[place])).collect()
        };
        Self::streamed(name, columns, items.len().div_ceil(ROWS_IN_A_BATCH), &Silent, batch)
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> {
        (0..self.batches).flat_map(&self.batch)
    }

    /// Digests the batches on all threads, a few at a time, and hands the results on in order.
    pub(super) fn digest<T: Send>(
        &self,
        digest: impl Fn(Vec<Row>) -> T + Sync,
        mut take: impl FnMut(T) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.batches == 1 {
            return take(digest((self.batch)(0)));
        }
        self.progress.begin(&format!("Writing {}", self.name), self.batches as u64);
        let at_once = 4 * rayon::current_num_threads().min(16);
        for first in (0..self.batches).step_by(at_once) {
            let batches = (first..self.batches.min(first + at_once)).into_par_iter();
            let digests: Vec<T> = batches.map(|batch| digest((self.batch)(batch))).collect();
            self.progress.advance(digests.len() as u64);
            digests.into_iter().try_for_each(&mut take)?;
        }
        Ok(())
    }

    /// Writes the bytes that `encode` makes of each batch.
    pub(super) fn write_rows(
        &self,
        out: &mut dyn Write,
        encode: impl Fn(Vec<Row>) -> io::Result<Vec<u8>> + Sync,
    ) -> io::Result<()> {
        self.digest(encode, |bytes| out.write_all(&bytes?))
    }
}
