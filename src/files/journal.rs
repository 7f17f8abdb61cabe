//! The variants of a sweep as CSV on disk, so that memory stays flat and a run can go on later.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};

use itertools::Itertools;

use super::checks::Checks;
use super::ledger::hash;
use crate::analysis::Cell;
use crate::balance::sweep::{Store, SweepGrid, VARIANTS_IN_A_BATCH};
use crate::balance::{Figure, Variant};
use crate::base::{Error, Result, lock, message, option};
use crate::report::format::csv::{encode, unmarked};

pub(super) struct Journal {
    file: Mutex<File>,
    pub path: PathBuf,
    /// For a sweep that may be resumed, and until it is whole.
    pub checks: Option<Checks>,
    columns: Columns,
    rows: usize,
    /// Where each batch of rows starts.
    starts: Vec<u64>,
    /// Where the last row ends.
    end: u64,
}

pub(super) struct Columns {
    /// How many things vary. Their values open each row.
    varied: usize,
    /// What follows those values, before the column of errors.
    figures: Vec<Figure>,
}

impl Journal {
    /// One that vanishes with the process.
    pub fn temporary(grid: &SweepGrid) -> Result<Self> {
        let path = std::env::temp_dir();
        let unwritable =
            |cause| Error::io("write to", &path, cause).help(message!["give ", option("out")]);
        Self::new((tempfile::tempfile().map_err(unwritable)?, path.clone()), grid, b"", None)
    }

    /// Gives an empty file `opening` and the header.
    pub fn new(
        (mut file, path): (File, PathBuf),
        grid: &SweepGrid,
        opening: &[u8],
        checks: Option<Checks>,
    ) -> Result<Self> {
        let mut begin = || -> io::Result<_> {
            let header = encode(vec![grid.columns().into_iter().map(Cell::from).collect()])?;
            checks.iter().try_for_each(|checks| checks.record_header(&header))?;
            file.write_all(&[opening, &header].concat())?;
            Ok((opening.len() + header.len()) as u64)
        };
        let (end, columns) =
            (begin().map_err(|error| Error::io("write", &path, error))?, Columns::of(grid));
        Ok(Self { file: file.into(), path, checks, columns, rows: 0, starts: Vec::new(), end })
    }

    /// Makes sure that the rows so far are on the disk, and gives the file's hash.
    pub fn sync(&self) -> Result<String> {
        let synced = self.at(0).and_then(|file| file.sync_data().and_then(|()| hash(&file)));
        synced.map_err(|cause| Error::io("write", &self.path, cause))
    }

    fn at(&self, place: u64) -> io::Result<MutexGuard<'_, File>> {
        let mut file = lock(&self.file);
        file.seek(SeekFrom::Start(place)).map(|_| file)
    }
}

impl Columns {
    pub fn of(grid: &SweepGrid) -> Self {
        Self { varied: grid.varied.len(), figures: grid.figures.clone() }
    }

    /// Each row, or `None` for one that is damaged.
    pub fn parse(&self, rows: &[u8]) -> impl Iterator<Item = Option<Variant>> {
        let records = csv::ReaderBuilder::new().has_headers(false).from_reader(rows).into_records();
        records.map(|record| self.variant(&record.ok()?.iter().collect_vec()))
    }

    fn variant(&self, fields: &[&str]) -> Option<Variant> {
        let (values, rest) = fields.split_at_checked(self.varied)?;
        let (error, numbers) = rest.split_last()?;
        let mut variant = Variant {
            values: values.iter().copied().map(unmarked).collect(),
            error: (!error.is_empty()).then(|| unmarked(error)),
            ..Variant::default()
        };
        let mut numbers = numbers.iter();
        let mut next = || match *numbers.next()? {
            "" => Some(None),
            number => number.parse().ok().map(Some),
        };
        for &figure in &self.figures {
            let value = next()?;
            let ends =
                if let Figure::Simulated(_) = figure { [next()?, next()?] } else { [None; 2] };
            value.into_iter().for_each(|value| variant.set(figure, value, ends));
        }
        numbers.next().is_none().then_some(variant)
    }
}

impl Store for Journal {
    fn len(&self) -> usize {
        self.rows
    }

    fn append(&mut self, variants: Vec<Variant>) -> Result<()> {
        let failed = |cause| Error::io("write", &self.path, cause);
        let rows = variants.iter().map(|variant| variant.row(&self.columns.figures));
        let bytes = encode(rows.collect()).map_err(failed)?;
        let lines = bytes.split_inclusive(|byte| *byte == b'\n');
        if let Some(checks) = &self.checks {
            let sound = lines
                .clone()
                .zip(&variants)
                .map(|(line, variant)| variant.error.is_none().then_some(line));
            checks.record(self.rows, sound).map_err(failed)?;
        }
        self.at(self.end).and_then(|mut file| file.write_all(&bytes)).map_err(failed)?;
        for line in lines {
            self.starts.extend(self.rows.is_multiple_of(VARIANTS_IN_A_BATCH).then_some(self.end));
            (self.rows, self.end) = (self.rows + 1, self.end + line.len() as u64);
        }
        Ok(())
    }

    fn batch(&self, batch: usize) -> Result<Vec<Variant>> {
        let failed = |cause| Error::io("read", &self.path, cause);
        let (start, end) = (self.starts[batch], self.starts.get(batch + 1).unwrap_or(&self.end));
        let mut bytes = vec![0; (end - start) as usize];
        self.at(start).and_then(|mut file| file.read_exact(&mut bytes)).map_err(failed)?;
        self.columns
            .parse(&bytes)
            .collect::<Option<_>>()
            .ok_or_else(|| failed(io::Error::other("it was changed")))
    }
}
