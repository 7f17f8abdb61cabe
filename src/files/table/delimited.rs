//! The rows of a text whose columns are parted by a delimiter, or aligned with spaces.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::io::Read;

use csv::StringRecord;
use itertools::Itertools;

use super::drawn;
use super::row::{Row, RowMark, Sheet, in_row, is_rule, trim};
use crate::base::{Error, Result, limits};
use crate::files::number::is_number;

/// The ways to read a text, the likeliest first.
pub(super) fn readings(text: &str, given: Option<u8>) -> impl Iterator<Item = Result<Sheet>> {
    let lines_with = |mark: &u8| text.lines().filter(|line| line.as_bytes().contains(mark)).count();
    // Commas come late in a tie, as they also stand inside dice and numbers.
    let counts = [b'\t', b';', b',', b'|'].map(|mark| (Reverse(lines_with(&mark)), mark));
    let likely = counts.into_iter().filter(|(lines, _)| lines.0 > 0).sorted_by_key(|guess| guess.0);
    let likely = likely.map(|(_, mark)| mark).chain(text.contains("  ").then_some(b' '));
    let delimiters = given.map_or(likely.pad_using(1, |_| b',').collect(), |mark| vec![mark]);
    let size = limits::ROWS.check(text.lines().filter(|line| !line.is_empty()).count());
    let first = match size {
        Ok(()) => given.is_none_or(|mark| mark == b'|').then(|| drawn::read(text)).flatten(),
        Err(error) => Some(Err(error)),
    };
    first.into_iter().chain(delimiters.into_iter().map(move |delimiter| {
        let mut sheet = Sheet { delimiter, ..Sheet::default() };
        let is_aligned = delimiter == b' ' && text.contains("  ");
        (if is_aligned { read_aligned } else { read_delimited })(text, &mut sheet).map(|()| sheet)
    }))
}

fn read_delimited(text: &str, sheet: &mut Sheet) -> Result<()> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(sheet.delimiter);
    let mut reader = builder.from_reader(text.as_bytes().take(0));
    let (mut cells, mut start, mut line) = (StringRecord::new(), 0, 1);
    loop {
        let blank_lines = text[start..].bytes().take_while(|byte| *byte == b'\n').count();
        let number = line + blank_lines;
        // The reader holds a whole row, so it is given just enough to show that one is too long.
        reader.get_mut().set_limit(blank_lines as u64 + limits::ROW_BYTES.most + 2);
        let found = reader.read_record(&mut cells);
        let end = text.ceil_char_boundary(reader.position().byte() as usize);
        let raw = &text[start + blank_lines..end];
        if raw.strip_suffix('\n').unwrap_or(raw).len() as u64 > limits::ROW_BYTES.most {
            let error = in_row(number)(limits::ROW_BYTES.passed());
            return Err(error.help("look for a quote that is never closed"));
        }
        if !found.map_err(|cause| Error::input(cause.to_string()))? {
            return Ok(());
        }
        (start, line) = (end, number + raw.matches('\n').count());
        let raw = raw.trim();
        if raw.contains('\n') && raw.matches('"').count() % 2 == 1 {
            return Err(in_row(number)(Error::input("a quote opens and is never closed")));
        }
        let delimiter = char::from(sheet.delimiter);
        let is_a_row =
            |line: &str| line.contains(delimiter) && line.split(delimiter).any(is_number);
        let swallows = |cell: &str| cell.contains('\n') && cell.lines().any(is_a_row);
        let mark =
            if cells.iter().any(swallows) { RowMark::Doubtful("multiline") } else { mark(raw) };
        sheet.add(raw, Row::new(number, &rejoin(&cells, delimiter), mark))?;
    }
}

/// These formats have no comments, so a name might open with such a mark. `#1` is a number.
fn mark(line: &str) -> RowMark {
    let line = line.trim_start_matches([' ', '"']);
    let is_hash = line.strip_prefix('#').is_some_and(|rest| !rest.starts_with(char::is_numeric));
    if is_hash || line.starts_with("//") { RowMark::Doubtful("commented") } else { RowMark::Plain }
}

/// Rejoins the cells that a delimiter split inside brackets or padded quotes.
fn rejoin(cells: &StringRecord, delimiter: char) -> Vec<Cow<'_, str>> {
    let (mut whole, mut place) = (Vec::with_capacity(cells.len()), 0);
    while let Some(cell) = cells.get(place).map(trim) {
        let closer = ["[]", "()", "{}", "\"\""].iter().find(|pair| cell.starts_with(&pair[..1]));
        let closer = closer.map(|pair| &pair[1..]).filter(|closer| !cell[1..].contains(closer));
        let mut reach = (place + 1..cells.len()).take(limits::DICE.most as usize);
        let last =
            closer.and_then(|closer| reach.find(|last| trim(&cells[*last]).ends_with(closer)));
        let joined =
            |last| (place..=last).map(|cell| trim(&cells[cell])).join(&delimiter.to_string());
        whole.push(last.map_or(cell.into(), |last| joined(last).into()));
        place = last.unwrap_or(place) + 1;
    }
    whole
}

/// Two spaces part cells. Where that gives too few or too many, as when a cell is empty, the row
/// is cut where the header's cells start, or the dashes under them.
fn read_aligned(text: &str, sheet: &mut Sheet) -> Result<()> {
    let mut starts = Vec::new();
    for (number, (line, next)) in (1..).zip(text.lines().chain([""]).tuple_windows()) {
        let mut cells = line.split("  ").filter(|cell| !cell.trim().is_empty()).collect_vec();
        let is_indexed = line.starts_with("  ") && matches!(next.get(..3), Some("0  " | "1  "));
        if is_rule(next) && next.trim().contains(' ') {
            starts = cell_starts(next, " ");
        } else if starts.len() < 2 && is_indexed && line.contains(char::is_alphabetic) {
            // A printed data frame has no heading over its row numbers, and no place to cut at.
            cells = if cells.len() == 1 { line.split_whitespace().collect() } else { cells };
            cells.insert(0, "");
            starts = vec![usize::MAX; cells.len()];
        } else if starts.len() < 2 || line.trim().is_empty() {
            starts = cell_starts(line, "  ");
        }
        let is_prose = !line.contains(|c: char| c.is_ascii_digit()) && !is_rule(next);
        if cells.len() != starts.len() && !is_prose {
            cells = cut(line, &starts).unwrap_or(vec![line]);
        }
        sheet.add(line, Row::new(number, &cells, mark(line)))?;
    }
    Ok(())
}

/// Where, in characters, text follows a gap or opens the line.
fn cell_starts(line: &str, gap: &str) -> Vec<usize> {
    let follows_gap = |at: usize| line[..at].ends_with(gap) || line[..at].trim_end().is_empty();
    line.char_indices().positions(|(at, c)| c != ' ' && follows_gap(at)).collect()
}

/// `None` if a cut would fall inside a word, or leave text before the first cell.
fn cut<'a>(line: &'a str, starts: &[usize]) -> Option<Vec<&'a str>> {
    let offset = |start: &usize| Some(line.char_indices().nth(*start)?.0);
    let cuts = starts.iter().take(100).map_while(offset).chain([line.len()]).collect_vec();
    let cell = |(from, to)| {
        line.get(from..to).filter(|between| between.ends_with(' ') || to == line.len())
    };
    let starts_well = line[..cuts[0]].trim().is_empty();
    cuts.into_iter().tuple_windows().map(cell).collect::<Option<_>>().filter(|_| starts_well)
}
