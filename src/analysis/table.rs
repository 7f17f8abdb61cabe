//! Rows under named columns. They are made in batches, so a table need not fit in memory.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use crate::dice::{Fraction, Roll};
use crate::score::Partition;

pub(crate) const ROWS_IN_A_BATCH: usize = 2048;

/// One value in a [`Table`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cell {
    /// No value.
    Empty,
    /// A name, a roll or a partition.
    Text(String),
    /// A whole number.
    Whole(i128),
    /// A number at full precision.
    Decimal(f64),
    /// A whole number of any size, which JSON holds as a string.
    Digits(String),
    /// Yes or no.
    Flag(bool),
    /// Only in [`Table::with_fractions`]. JSON holds its numerator and denominator, as two strings.
    Exact(Box<Fraction>),
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Empty => serializer.serialize_none(),
            Self::Text(text) | Self::Digits(text) => serializer.serialize_str(text),
            Self::Whole(number) => match i64::try_from(*number) {
                Ok(number) => serializer.serialize_i64(number),
                Err(_) => serializer.serialize_i128(*number),
            },
            Self::Decimal(number) => serializer.serialize_f64(*number),
            Self::Flag(flag) => serializer.serialize_bool(*flag),
            Self::Exact(exact) => [exact.numerator(), exact.denominator()].serialize(serializer),
        }
    }
}

pub(crate) type Row = Vec<Cell>;

/// Makes a row of anything that fills cells.
macro_rules! row {
    ($($value:expr),* $(,)?) => {{
        let mut row = $crate::analysis::table::Row::with_capacity(16);
        $($crate::analysis::table::Fills::fill($value, &mut row);)*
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

impl<const N: usize> Fills for [Cell; N] {
    fn fill(self, row: &mut Row) {
        row.extend(self);
    }
}

/// How a table holds its exact figures.
#[derive(Clone, Copy)]
pub(crate) enum Form {
    Decimal,
    Fraction,
}

impl Form {
    pub fn cell(self, exact: &Fraction) -> Cell {
        match self {
            Self::Decimal => exact.into(),
            Self::Fraction => Cell::Exact(exact.clone().into()),
        }
    }

    /// The figure, its numerator and its denominator.
    pub fn cells(self, exact: &Fraction) -> [Cell; 3] {
        [self.cell(exact), Cell::Digits(exact.numerator()), Cell::Digits(exact.denominator())]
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

/// Rows whose columns depend on the question, or that may be too many to hold.
///
/// It is serialized as a list of rows, each a map from the names of the columns.
#[derive(Clone)]
pub struct Table<'a> {
    /// Also the stem of its file.
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub(crate) name: &'static str,
    pub(crate) columns: Vec<String>,
    /// A sentence that a reader of the rows should have too.
    pub(crate) remark: Option<String>,
    /// Its decimals are all chances, and people get them as percentages.
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub(crate) is_in_percent: bool,
    pub(crate) batches: usize,
    pub(crate) batch: Arc<dyn Fn(usize) -> Vec<Row> + Send + Sync + 'a>,
    pub(crate) with_fractions: Option<Arc<dyn Fn() -> Table<'static> + Send + Sync>>,
    /// What CSV has in its place, as a spreadsheet reads `1/6` as a date.
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub(crate) for_csv: Option<Box<Self>>,
}

impl<'a> Table<'a> {
    /// `columns` has commas between the names.
    pub(crate) fn new(
        name: &'static str,
        columns: &str,
        rows: impl IntoIterator<Item = Row>,
    ) -> Self {
        let rows = rows.into_iter().collect_vec();
        Self::streamed(name, columns, 1, move |_| rows.clone())
    }

    /// A table whose rows are those of `batch(0)`, `batch(1)` and so on, made as they are read.
    pub(crate) fn streamed(
        name: &'static str,
        columns: &str,
        batches: usize,
        batch: impl Fn(usize) -> Vec<Row> + Send + Sync + 'a,
    ) -> Self {
        let columns = columns.split(',').map(String::from).collect();
        Self {
            name,
            columns,
            remark: None,
            is_in_percent: false,
            batches,
            batch: Arc::new(batch),
            with_fractions: None,
            for_csv: None,
        }
    }

    /// A row for each item, made as it is read.
    pub(crate) fn of_items<T>(
        name: &'static str,
        columns: &str,
        items: impl Deref<Target = [T]> + Send + Sync + 'a,
        row: impl Fn(&T) -> Row + Send + Sync + 'a,
    ) -> Self {
        Self::streamed(name, columns, items.len().div_ceil(ROWS_IN_A_BATCH), move |batch| {
            items[batch * ROWS_IN_A_BATCH..].iter().take(ROWS_IN_A_BATCH).map(&row).collect()
        })
    }

    /// The same rows, with only the columns of some names.
    pub(crate) fn select(&self, is_wanted: impl Fn(&str) -> bool) -> Self {
        let (places, all) = (
            self.columns.iter().positions(|column| is_wanted(column)).collect_vec(),
            self.batch.clone(),
        );
        let columns = places.iter().map(|place| self.columns[*place].clone()).collect();
        let batch = move |number| {
            let select = |row: Row| places.iter().map(|place| row[*place].clone()).collect();
            all(number).into_iter().map(select).collect()
        };
        Self { columns, batch: Arc::new(batch), with_fractions: None, ..self.clone() }
    }

    /// The names of the columns.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// The same rows with each exact figure as a [`Cell::Exact`], if this is a table of a throw.
    pub fn with_fractions(&self) -> Option<Self> {
        self.with_fractions.as_ref().map(|make| make())
    }

    /// Those rows with each fraction written in one cell, and with no columns for its two parts.
    pub(crate) fn in_fractions(self) -> Self {
        let Some(exact) = self.with_fractions() else { return self };
        let Self { columns, batch, .. } =
            exact.select(|name| !name.ends_with("_num") && !name.ends_with("_den"));
        let write = |cell| {
            if let Cell::Exact(exact) = cell { Cell::Digits(exact.to_string()) } else { cell }
        };
        let batch = move |number| {
            batch(number).into_iter().map(|row| row.into_iter().map(write).collect()).collect()
        };
        Self { columns, batch: Arc::new(batch), for_csv: Some(self.clone().into()), ..self }
    }

    /// The rows, each with a cell for every column.
    pub fn rows(&self) -> impl Iterator<Item = Vec<Cell>> {
        (0..self.batches).flat_map(&*self.batch)
    }
}

/// A row, with the names of its columns.
pub(crate) struct NamedRow<'a>(pub &'a [String], pub Row);

impl Serialize for NamedRow<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().zip(&self.1))
    }
}

impl Serialize for Table<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows().map(|row| NamedRow(&self.columns, row)))
    }
}

crate::base::schema_as!(Table<'_>, Vec<NamedRow<'static>>);

#[cfg(feature = "schema")]
impl schemars::JsonSchema for NamedRow<'_> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Row".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "description": "A row of a table whose columns depend on the question. Where a figure \
                has columns that end in `_num` and `_den`, those hold its exact fraction as \
                strings of digits.",
            "type": "object",
            "additionalProperties": { "type": ["string", "number", "boolean", "null"] },
        })
    }
}

impl fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("columns", &self.columns).finish_non_exhaustive()
    }
}
