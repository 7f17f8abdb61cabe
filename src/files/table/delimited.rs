//! The rows of a text whose columns are parted by a delimiter, or aligned with spaces.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::io::Read;

use csv::StringRecord;
use itertools::Itertools;

use super::row::{Row, Sheet, check_rows, in_row, trim};
use crate::error::{Error, Result};
use crate::limits;

/// The ways to read a text, the likeliest first.
pub(super) fn readings(text: &str, given: Option<u8>) -> impl Iterator<Item = Result<Vec<Sheet>>> {
    let lines_with = |mark: &u8| text.lines().filter(|it| it.as_bytes().contains(mark)).count();
    // Commas come late in a tie, as they also stand inside dice and numbers.
    let counts = [b'\t', b';', b',', b'|'].map(|mark| (Reverse(lines_with(&mark)), mark));
    let likely = counts.into_iter().filter(|(lines, _)| lines.0 > 0).sorted_by_key(|it| it.0);
    let likely = likely.map(|(_, mark)| mark).chain(text.contains("  ").then_some(b' '));
    let delimiters = given.map_or(likely.pad_using(1, |_| b',').collect(), |it| vec![it]);
    delimiters.into_iter().map(move |delimiter| {
        check_rows(text.lines().filter(|line| !line.is_empty()).count())?;
        let mut sheet = Sheet { delimiter, ..Sheet::default() };
        let is_aligned = delimiter == b' ' && text.contains("  ");
        (if is_aligned { read_aligned } else { read_delimited })(text, &mut sheet)?;
        Ok(vec![sheet])
    })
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
        } else if raw.contains('\n') && sheet.notes.is_empty() {
            sheet.notes.push(format!("a quoted cell runs over several lines, in row {number}"));
        }
        let cells = match sheet.delimiter {
            // A row of Gherkin that is commented out.
            b'|' if raw.starts_with('#') && raw.ends_with('|') => vec![raw.into()],
            b'|' => rejoin(&cells, '|').iter().map(|cell| without_marks(cell).into()).collect(),
            delimiter => rejoin(&cells, delimiter.into()),
        };
        add(sheet, number, raw, &cells)?;
    }
}

/// Rejoins the cells that a delimiter split inside brackets or padded quotes.
fn rejoin(cells: &StringRecord, delimiter: char) -> Vec<Cow<'_, str>> {
    let (mut whole, mut place) = (Vec::with_capacity(cells.len()), 0);
    while let Some(cell) = cells.get(place).map(trim) {
        let closer = ["[]", "()", "{}", "\"\""].iter().find(|pair| cell.starts_with(&pair[..1]));
        let closer = closer.map(|pair| &pair[1..]).filter(|closer| !cell[1..].contains(closer));
        let mut reach = (place + 1..cells.len()).take(limits::DICE.most as usize);
        let last = closer.and_then(|it| reach.find(|last| trim(&cells[*last]).ends_with(it)));
        let joined = |last| (place..=last).map(|it| trim(&cells[it])).join(&delimiter.to_string());
        whole.push(last.map_or(cell.into(), |last| joined(last).into()));
        place = last.unwrap_or(place) + 1;
    }
    whole
}

/// A cell of Markdown without its code, emphasis or link.
fn without_marks(cell: &str) -> String {
    let cell = cell.replace('`', "").replace("**", "");
    let cell = cell.trim_matches(['*', '_']);
    cell.strip_prefix('[').and_then(|it| it.split_once("](")).map_or(cell, |it| it.0).into()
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
        add(sheet, number, line, &cells)?;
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
    let cell = |(from, to)| line.get(from..to).filter(|it| it.ends_with(' ') || to == line.len());
    let starts_well = line[..cuts[0]].trim().is_empty();
    cuts.into_iter().tuple_windows().map(cell).collect::<Option<_>>().filter(|_| starts_well)
}

/// A line of dashes, as in `|---|--:|` or `=====  =====`.
fn is_rule(line: &str) -> bool {
    line.chars().all(|c| "-=+:|,; \t".contains(c)) && line.matches(['-', '=']).count() > 1
}

fn add(sheet: &mut Sheet, number: usize, line: &str, cells: &[impl AsRef<str>]) -> Result<()> {
    let row = Row::new(number, cells)?;
    if row.len() > 0 && !is_rule(line) {
        sheet.push(row)?;
    } else if let [before @ .., last] = &mut sheet.rows[..] {
        // Only the first row of a block is a header: a rule also stands above a total.
        let is_alike = |row: &Row| row.number + 3 >= number && row.len() == last.len();
        let is_first = last.len() > 1 && !before.last().is_some_and(is_alike);
        let is_ruled = last.number + 1 == number && is_rule(line) && line.contains(['|', '+', ' ']);
        last.is_header |= is_first && is_ruled && last.has_letters();
    }
    Ok(())
}
