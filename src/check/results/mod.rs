//! Scores that are already written down.

mod body;
mod headed;
mod headless;

use std::path::Path;

use itertools::Itertools;

use super::Sample;
use crate::dice::{Face, Roll, parse_face, parse_roll};
use crate::error::{Error, ErrorKind, Result};
use crate::files::number::{DecimalMark, parse_whole};
use crate::files::sheet::{self, Record, Sheet, in_row};
use crate::files::text;
use crate::limits;
use crate::words::{counted, shortened};

/// What the user has said about a file, where it cannot be told from the file itself.
#[derive(Default)]
pub(crate) struct Layout {
    pub delimiter: Option<u8>,
    /// Names, or places from 1.
    pub dice_columns: Vec<String>,
    pub score_column: Option<String>,
    pub decimal: Option<DecimalMark>,
}

impl Layout {
    fn column_flags(&self) -> impl Iterator<Item = &String> {
        self.dice_columns.iter().chain(&self.score_column)
    }
}

pub(crate) struct Results {
    /// Each with its row in the file.
    pub samples: Vec<(usize, Sample)>,
    pub notes: Vec<String>,
}

const NAME_THE_COLUMNS: &str = "name the columns with --dice-column and --score-column, by name \
                                or from 1, or write each row as 1 1 5,250";

/// Reads a file, or standard input for `-`.
pub(crate) fn read_results(path: &Path, layout: &Layout, sides: usize) -> Result<Results> {
    let (text, name) = if path == "-" {
        let name = Path::new("standard input");
        (text::read_stream(std::io::stdin(), name, limits::RESULTS_BYTES)?, name)
    } else {
        (text::read(path, limits::RESULTS_BYTES)?, path)
    };
    Reader { layout, sides }.read(&text).map_err(|error| error.at(name.display()))
}

struct Reader<'a> {
    layout: &'a Layout,
    sides: usize,
}

impl Reader<'_> {
    fn read(&self, text: &str) -> Result<Results> {
        let mut attempts = Vec::new();
        for sheet in sheet::readings(text, self.layout.delimiter) {
            let attempt = match sheet {
                // A header that names the columns settles the delimiter too.
                Ok(sheet) => match self.find_header(&sheet) {
                    Some(header) => {
                        return self.finish(&sheet, header, self.read_headed(&sheet, header)?);
                    }
                    None => self
                        .read_headless(&sheet)
                        .and_then(|(first, it)| self.finish(&sheet, first, it)),
                },
                // A file that is too large must not be read with a less likely delimiter.
                Err(error) if error.kind() == ErrorKind::Limit && attempts.is_empty() => {
                    return Err(error);
                }
                Err(error) => Err(error),
            };
            attempts.push(attempt);
        }
        let (read, failed): (Vec<_>, Vec<_>) = attempts.into_iter().partition_result();
        if let [one, other, ..] = &read[..]
            && let Some(((row, _), _)) =
                one.samples.iter().zip(&other.samples).find(|(a, b)| a != b)
        {
            let message = format!("row {row} reads in two ways, as it has two kinds of delimiter");
            return Err(Error::input(message).help("say which parts the columns with --delimiter"));
        }
        read.into_iter().next().ok_or_else(|| failed.into_iter().next().unwrap_or_else(no_rows))
    }

    fn finish(&self, sheet: &Sheet, titles: usize, mut results: Results) -> Result<Results> {
        if let [first, ..] = &sheet.records[..titles] {
            let (count, text) = (counted(titles, "title row"), first.cells().join(", "));
            let note =
                format!("passed over {count} from row {}: {}", first.number, shortened(&text, 60));
            results.notes.push(note);
        }
        let mut empty = results.samples.iter().filter(|(_, sample)| sample.dice.is_empty());
        if let Some((row, _)) = empty.next() {
            let count = counted(1 + empty.count(), "row");
            results
                .notes
                .push(format!("read {count} with no dice as the empty roll, from row {row}"));
        }
        results.notes.extend(sheet.notes.iter().cloned());
        if results.samples.is_empty() { Err(no_rows()) } else { Ok(results) }
    }

    /// Dice in one cell, or a die to a cell with blanks for dice not thrown.
    fn dice(&self, record: &Record, columns: &[usize]) -> Result<Roll> {
        let bare = |column: &usize| record.cell(*column).trim_start_matches('=');
        if let [column] = columns {
            let cell = bare(column);
            return parse_roll(cell.strip_suffix(".0").unwrap_or(cell), self.sides);
        }
        let cells = columns.iter().map(bare).filter(|cell| !is_absent(cell));
        limits::DICE.check(cells.clone().count())?;
        cells.map(|cell| self.face(cell)).process_results(|faces| Roll::of(faces))
    }

    /// A spreadsheet formats a die in a cell of its own as it does any number: `5,00`.
    fn face(&self, cell: &str) -> Result<Face> {
        parse_face(cell, self.sides).or_else(|error| {
            let pips = parse_whole(cell, self.layout.decimal).ok();
            pips.and_then(|pips| Face::new(pips, self.sides)).ok_or(error)
        })
    }

    fn score(&self, record: &Record, column: usize) -> Result<i64> {
        match record.cell(column) {
            "" => Err(Error::input("it has no score")),
            cell => parse_whole(cell, self.layout.decimal),
        }
    }
}

fn read_rows<'a>(
    rows: impl ExactSizeIterator<Item = &'a Record>,
    sample: impl Fn(&Record) -> Result<Sample>,
) -> Result<Vec<(usize, Sample)>> {
    // Collecting results would grow the list by doubling, to twice the size needed.
    let mut samples = Vec::with_capacity(rows.len());
    for row in rows {
        samples.push((row.number, sample(row).map_err(in_row(row.number))?));
    }
    Ok(samples)
}

/// A cell for a die that was not thrown.
fn is_absent(cell: &str) -> bool {
    ["", "-", "na", "n/a", "nan", "null"].iter().any(|it| it.eq_ignore_ascii_case(cell))
}

fn no_rows() -> Error {
    Error::input("no rows of dice and scores were found, so there is nothing to check")
        .help("write a row as 1 1 5,250")
}

/// The column that a flag gives by its place, if there are so many.
fn numbered_column(flag: &str, width: usize) -> Option<usize> {
    flag.parse::<usize>().ok()?.checked_sub(1).filter(|column| *column < width)
}
