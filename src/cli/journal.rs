//! The rows of a sweep on disk as they finish, so that memory stays flat and a run can go on later.
//!
//! `NAME.partial.csv` grows row by row and becomes `NAME.csv` when it is whole. `NAME.resume.json`
//! says which sweep the rows belong to.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::balance::grid::Shard;
use crate::balance::sweep::Sweep;
use crate::error::{Error, Result};
use crate::files::folder::{BOM, Folder};
use crate::progress::Progress;
use crate::report::balance::sweep::{columns, read_cell};
use crate::report::{Row, Table, encode_csv};

const FORMAT: u64 = 1;
const ROWS_IN_A_BATCH: usize = 512;

pub(super) struct Journal {
    file: Mutex<File>,
    path: PathBuf,
    columns: Vec<String>,
    pub rows: usize,
    /// Where each batch of rows starts, and where the last row ends.
    starts: Vec<u64>,
    end: u64,
    failure: Mutex<Option<io::Error>>,
}

/// The finished rows, the rows so far, and what they belong to.
pub(super) fn file_names(sweep: &Sweep) -> [String; 3] {
    let stem = if sweep.shard.of == 1 {
        "sweep".into()
    } else {
        format!("sweep-{}-of-{}", sweep.shard.number, sweep.shard.of)
    };
    ["csv", "partial.csv", "resume.json"].map(|ending| format!("{stem}.{ending}"))
}

fn identity(sweep: &Sweep, shard: Shard, rules: u128) -> Value {
    json!({ "format": FORMAT, "rules": format!("{rules:032x}"), "sweep": sweep.spelled(shard) })
}

fn read_label(path: &Path) -> Result<Value> {
    let bytes = fs::read(path).map_err(|cause| Error::io("read", path, &cause))?;
    let label: Value =
        serde_json::from_slice(bytes.strip_prefix(BOM).unwrap_or(&bytes)).unwrap_or_default();
    let is_hash = |text: &str| text.len() == 32 && u128::from_str_radix(text, 16).is_ok();
    let is_whole = label["rules"].as_str().is_some_and(is_hash) && label["sweep"].is_string();
    let problem = match label["format"].as_u64() {
        Some(FORMAT) if is_whole => return Ok(label),
        Some(format) if format > FORMAT => "was written by a newer hotdice",
        _ => "is damaged, so the rows beside it cannot be matched to a sweep",
    };
    Err(Error::input(format!("{} {problem}", path.display())))
}

/// The label of a shard in the folder that would be joined with this one, but is of another sweep.
pub(super) fn foreign_shard(folder: &Folder, sweep: &Sweep, rules: u128) -> Option<PathBuf> {
    let of = sweep.shard.of;
    let ending = format!("-of-{of}.resume.json");
    let foreign = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let number = name.strip_prefix("sweep-")?.strip_suffix(&ending)?.parse().ok()?;
        let expected = identity(sweep, Shard { number, of }, rules);
        (read_label(&entry.path()).ok()? != expected).then(|| entry.path())
    };
    fs::read_dir(folder.path()).ok()?.flatten().filter_map(foreign).min()
}

impl Journal {
    /// One that vanishes with the process.
    pub fn temporary(sweep: &Sweep) -> Result<Self> {
        let path = std::env::temp_dir();
        let file = tempfile::tempfile()
            .map_err(|cause| Error::io("write to", &path, &cause).help("give --out"))?;
        Self::start(file, path, sweep, b"")
    }

    /// `rules` is a hash of the rules. With `resume`, the rows already there are kept.
    pub fn open(
        folder: &Folder,
        sweep: &Sweep,
        rules: u128,
        resume: bool,
        force: bool,
    ) -> Result<Self> {
        let [finished, partial, label] = file_names(sweep);
        let identity = identity(sweep, sweep.shard, rules);
        let path = folder.path().join(&partial);
        let has_rows = |path: &Path| {
            File::open(path).is_ok_and(|file| BufReader::new(file).lines().nth(1).is_some())
        };
        let earlier =
            [path.clone(), folder.path().join(&finished)].into_iter().find(|path| has_rows(path));
        const START_AGAIN: &str =
            "choose another --out, or start again with --force and no --resume";
        let stored = || read_label(&folder.path().join(&label)).map_err(|it| it.help(START_AGAIN));
        match &earlier {
            Some(earlier) if resume && stored()? != identity => {
                let message =
                    format!("{} holds rows of other rules or another sweep", earlier.display());
                return Err(Error::input(message).help(START_AGAIN));
            }
            Some(earlier) if *earlier == path && !resume && !force => {
                let message = format!("{} holds an unfinished sweep", earlier.display());
                return Err(
                    Error::input(message).help("go on with --resume, or start again with --force")
                );
            }
            _ => {}
        }
        folder.claim(&partial)?;
        let failed = |cause| Error::io("write", &path, &cause);
        let mut file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(&path)
            .map_err(failed)?;
        if matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            return Err(Error::input(format!("another run is writing {}", path.display())));
        }
        match earlier.filter(|_| resume) {
            Some(earlier) if earlier == path => {}
            Some(finished) => {
                file.set_len(0).map_err(failed)?;
                File::open(finished)
                    .and_then(|mut rows| io::copy(&mut rows, &mut file))
                    .map_err(failed)?;
            }
            None => {
                // The old rows go before the label changes, so that no crash can leave them
                // under it.
                file.set_len(0).map_err(failed)?;
                folder.remove(&finished)?;
                folder.write(&label, |out| writeln!(out, "{identity:#}"))?;
            }
        }
        Self::start(file, path, sweep, folder.opening(&finished))
    }

    fn start(file: File, path: PathBuf, sweep: &Sweep, opening: &[u8]) -> Result<Self> {
        let (file, failure) = (Mutex::new(file), Mutex::new(None));
        let mut journal = Self {
            file,
            path,
            columns: columns(sweep),
            rows: 0,
            starts: Vec::new(),
            end: 0,
            failure,
        };
        journal
            .recover(sweep, opening)
            .map_err(|cause| Error::io("go on with", &journal.path, &cause))?;
        Ok(journal)
    }

    /// Keeps the rows that are whole and in their place, and cuts off whatever follows them.
    fn recover(&mut self, sweep: &Sweep, opening: &[u8]) -> io::Result<()> {
        let mut file =
            self.file.get_mut().map_err(|_| io::Error::other("a thread failed"))?.try_clone()?;
        let header =
            encode_csv(vec![self.columns.iter().map(|name| name.as_str().into()).collect()])?;
        file.rewind()?;
        let (mut lines, mut line) = (BufReader::new(&file), Vec::new());
        lines.read_until(b'\n', &mut line)?;
        let has_header =
            line.strip_prefix(BOM).unwrap_or(&line).trim_ascii_end() == header.trim_ascii_end();
        if !has_header && line.ends_with(b"\n") {
            let problem = "it is damaged, or its columns were changed; start again with --force";
            return Err(io::Error::other(problem));
        }
        let (header, width) = ([opening, &header].concat(), self.columns.len());
        self.end = line.len() as u64;
        while has_header && self.rows < sweep.len {
            line.clear();
            lines.read_until(b'\n', &mut line)?;
            let fields =
                parse(&line).next().filter(|fields| fields.len() == width && line.ends_with(b"\n"));
            let values = sweep.values(self.rows);
            if !fields.is_some_and(|fields| fields.iter().take(values.len()).eq(&values)) {
                break;
            }
            self.count(line.len());
        }
        if self.rows == 0 {
            file.rewind()?;
            file.write_all(&header)?;
            self.end = header.len() as u64;
        }
        file.set_len(self.end)
    }

    fn count(&mut self, bytes: usize) {
        self.starts.extend(self.rows.is_multiple_of(ROWS_IN_A_BATCH).then_some(self.end));
        (self.rows, self.end) = (self.rows + 1, self.end + bytes as u64);
    }

    /// Adds rows, each of which is one line.
    pub fn append(&mut self, rows: Vec<Row>) -> Result<()> {
        let written = encode_csv(rows)
            .and_then(|bytes| self.at(self.end, |file| file.write_all(&bytes)).map(|()| bytes));
        let bytes = written.map_err(|cause| Error::io("write", &self.path, &cause))?;
        bytes.split_inclusive(|byte| *byte == b'\n').for_each(|line| self.count(line.len()));
        Ok(())
    }

    fn at(&self, place: u64, work: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
        let mut file = self.file.lock().map_err(|_| io::Error::other("a thread failed"))?;
        file.seek(SeekFrom::Start(place))?;
        work(&mut file)
    }

    pub fn finish(&self, folder: &Folder, sweep: &Sweep) -> Result<()> {
        let [finished, ..] = file_names(sweep);
        folder.claim(&finished)?;
        let renamed = self
            .at(0, |file| file.sync_data())
            .and_then(|()| fs::rename(&self.path, folder.path().join(finished)));
        renamed.map_err(|cause| Error::io("finish", &self.path, &cause))
    }

    /// The rows, read back as they are needed. Call [`Self::check_reads`] afterwards.
    pub fn table<'a>(&'a self, progress: &'a dyn Progress) -> Table<'a> {
        let batch = move |batch: usize| {
            let (start, end) =
                (self.starts[batch], self.starts.get(batch + 1).unwrap_or(&self.end));
            let mut bytes = vec![0; (end - start) as usize];
            if let (Err(cause), Ok(mut failure)) =
                (self.at(start, |file| file.read_exact(&mut bytes)), self.failure.lock())
            {
                *failure = Some(cause);
                return Vec::new();
            }
            parse(&bytes)
                .map(|fields| {
                    self.columns
                        .iter()
                        .zip(&fields)
                        .map(|(column, field)| read_cell(column, field))
                        .collect()
                })
                .collect()
        };
        Table::streamed("sweep", &self.columns.iter().join(","), self.starts.len(), progress, batch)
    }

    pub fn check_reads(&self) -> Result<()> {
        let failure = self.failure.lock().ok().and_then(|mut failure| failure.take());
        failure.map_or(Ok(()), |cause| Err(Error::io("read", &self.path, &cause)))
    }
}

fn parse(bytes: &[u8]) -> impl Iterator<Item = csv::StringRecord> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(bytes)
        .into_records()
        .map_while(std::result::Result::ok)
}
