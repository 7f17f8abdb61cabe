//! The variants of a sweep as CSV on disk, so that memory stays flat and a run can go on later.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use itertools::Itertools;

use super::folder::BOM;
use crate::balance::sweep::{Store, SweepGrid, VARIANTS_IN_A_BATCH};
use crate::balance::{Figure, Variant};
use crate::error::{Error, Result};
use crate::message::{message, option};
use crate::report::format::csv::{encode, unmarked};
use crate::table::Cell;

pub(super) struct Journal {
    file: Mutex<File>,
    path: PathBuf,
    /// How many things vary. Their values open each row.
    varied: usize,
    /// What follows those values, before the column of errors.
    figures: Vec<Figure>,
    rows: usize,
    /// Where each batch of rows starts.
    starts: Vec<u64>,
    /// Where the last row ends.
    end: u64,
}

impl Journal {
    /// One that vanishes with the process.
    pub fn temporary(grid: &SweepGrid) -> Result<Self> {
        let path = std::env::temp_dir();
        let unwritable =
            |cause| Error::io("write to", &path, &cause).help(message!["give ", option("out")]);
        Self::open(tempfile::tempfile().map_err(unwritable)?, path, grid, b"")
    }

    /// Keeps the rows of the file that are whole and in their place, and cuts off what follows
    /// them. A file with no rows gets `opening` and the header.
    pub fn open(file: File, path: PathBuf, grid: &SweepGrid, opening: &[u8]) -> Result<Self> {
        let (file, varied, figures) = (Mutex::new(file), grid.varied.len(), grid.figures.clone());
        let mut journal = Self { file, path, varied, figures, rows: 0, starts: Vec::new(), end: 0 };
        let failed = |journal: &Self, cause| Error::io("go on with", &journal.path, &cause);
        match journal.recover(grid, opening) {
            Ok(()) => Ok(journal),
            Err(cause) if cause.kind() == io::ErrorKind::InvalidData => {
                Err(failed(&journal, cause).help(message!["start again with ", option("force")]))
            }
            Err(cause) => Err(failed(&journal, cause)),
        }
    }

    fn recover(&mut self, grid: &SweepGrid, opening: &[u8]) -> io::Result<()> {
        let mut file = self.at(0)?.try_clone()?;
        let header = encode(vec![grid.columns().into_iter().map(Cell::from).collect()])?;
        let (mut lines, mut line) = (BufReader::new(&file), Vec::new());
        lines.read_until(b'\n', &mut line)?;
        let has_header =
            line.strip_prefix(BOM).unwrap_or(&line).trim_ascii_end() == header.trim_ascii_end();
        if !has_header && line.ends_with(b"\n") {
            let problem = "it is damaged, or its columns were changed";
            return Err(io::Error::new(io::ErrorKind::InvalidData, problem));
        }
        self.end = line.len() as u64;
        while has_header && self.rows < grid.len {
            line.clear();
            lines.read_until(b'\n', &mut line)?;
            // A stray carriage return makes two rows of one line.
            let variant = self.parse(&line).exactly_one().ok().flatten();
            let variant = variant.filter(|_| line.ends_with(b"\n"));
            if variant.is_none_or(|variant| variant.values != grid.values(self.rows)) {
                break;
            }
            self.count(line.len());
        }
        if self.rows == 0 {
            let header = [opening, &header].concat();
            file.rewind()?;
            file.write_all(&header)?;
            self.end = header.len() as u64;
        }
        file.set_len(self.end)
    }

    /// Gives the file its final name.
    pub fn finish(&mut self, finished: &Path) -> Result<()> {
        let renamed = self
            .at(0)
            .and_then(|it| it.sync_data())
            .and_then(|()| fs::rename(&self.path, finished));
        renamed.map_err(|cause| Error::io("finish", &self.path, &cause))?;
        self.path = finished.into();
        // The result may be read for long after the run is over.
        self.at(0).and_then(|file| file.unlock()).ok();
        Ok(())
    }

    fn count(&mut self, bytes: usize) {
        self.starts.extend(self.rows.is_multiple_of(VARIANTS_IN_A_BATCH).then_some(self.end));
        (self.rows, self.end) = (self.rows + 1, self.end + bytes as u64);
    }

    fn at(&self, place: u64) -> io::Result<MutexGuard<'_, File>> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(place)).map(|_| file)
    }

    /// Each row, or `None` for one that is damaged.
    fn parse(&self, rows: &[u8]) -> impl Iterator<Item = Option<Variant>> {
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
        let failed = |cause| Error::io("write", &self.path, &cause);
        let bytes =
            encode(variants.iter().map(|it| it.row(&self.figures)).collect()).map_err(failed)?;
        self.at(self.end).and_then(|mut file| file.write_all(&bytes)).map_err(failed)?;
        bytes.split_inclusive(|byte| *byte == b'\n').for_each(|line| self.count(line.len()));
        Ok(())
    }

    fn batch(&self, batch: usize) -> Result<Vec<Variant>> {
        let failed = |cause| Error::io("read", &self.path, &cause);
        let (start, end) = (self.starts[batch], self.starts.get(batch + 1).unwrap_or(&self.end));
        let mut bytes = vec![0; (end - start) as usize];
        self.at(start).and_then(|mut file| file.read_exact(&mut bytes)).map_err(failed)?;
        self.parse(&bytes)
            .collect::<Option<_>>()
            .ok_or_else(|| failed(io::Error::other("it was changed")))
    }
}
