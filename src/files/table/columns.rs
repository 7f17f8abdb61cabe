//! A table, and which of its columns plays each role.

use itertools::Itertools;

use super::layout::{READ, SKIP};
use super::row::{RowMark, Sheet, UNCOMPUTED};
use super::{Items, Reader, Row, in_row};
use crate::base::words::{counted, listed, plain, plain_with_digits, shortened, unknown};
use crate::base::{Error, Result, limits, message, option};
use crate::dice::{Face, Faces, Label};
use crate::files::number::value;

/// What a column, or a set of columns, holds.
pub(crate) struct Role {
    /// The option that names its columns.
    pub option: &'static str,
    /// Each set of columns that the headings mark for it, given the dice's faces.
    pub find: fn(&[Heading], Faces) -> Vec<Vec<usize>>,
}

pub(crate) struct Heading {
    /// Without case, spacing, punctuation or a unit in brackets.
    pub name: String,
    /// The 1 of `Side 1 Weight`, `P(1)` or `Ones`, and the letters beside it.
    number: Option<(usize, String)>,
    /// Whether a minus sign stands before that number, as in `P(-1)`.
    is_negative: bool,
    /// As `name`, but with what is in brackets.
    whole: String,
}

impl Heading {
    pub fn new(cell: &str) -> Self {
        let name = plain(cell.split(['(', '[']).next().unwrap_or(cell));
        let number = |text: &str| {
            let (digits, letters): (String, String) = text.chars().partition(char::is_ascii_digit);
            Some((digits.parse().ok()?, letters))
        };
        let before_digits = cell.split(|c: char| c.is_ascii_digit()).next().unwrap_or(cell);
        Self {
            number: number(&name).or_else(|| number(&plain_with_digits(cell))),
            is_negative: before_digits.ends_with(['-', '−']),
            whole: plain(cell),
            name,
        }
    }

    /// The letters beside a face, if the heading mentions it: `weight` of `Shark weight`.
    pub fn beside(&self, face: Face, faces: Faces) -> Option<String> {
        let by_name = match faces.label(face) {
            Label::Name(name) => self.whole.split_once(&plain(&name)).map(|(a, b)| [a, b].concat()),
            _ => None,
        };
        by_name.or_else(|| {
            let (number, letters) = self.number.as_ref()?;
            let value = *number as i128 * if self.is_negative { -1 } else { 1 };
            (faces.value(face).map(i128::from) == Some(value)).then(|| letters.clone())
        })
    }
}

/// Each column whose heading is one of `words`, alone or run together with those `beside`.
pub(crate) fn named(headings: &[Heading], words: &str, beside: &str) -> Vec<Vec<usize>> {
    fn is_made_of(name: &str, lists: &[&str]) -> bool {
        let words = lists.iter().flat_map(|list| list.split_whitespace());
        let mut rests = words.filter_map(|word| name.strip_prefix(word));
        name.is_empty() || rests.any(|rest| is_made_of(rest, lists))
    }
    let fits = |word: &str| is_made_of(word, &[words, beside]) && !is_made_of(word, &[beside]);
    let columns =
        headings.iter().positions(|heading| heading.name.len() < 40 && fits(&heading.name));
    columns.map(|column| vec![column]).collect()
}

/// The number, the letters and the column of each heading that has a number, lowest first.
pub(crate) fn numbered(headings: &[Heading]) -> Vec<(usize, &str, usize)> {
    let numbers = headings.iter().map(|heading| heading.number.as_ref()).enumerate();
    numbers
        .filter_map(|(column, number)| Some((number?.0, number?.1.as_str(), column)))
        .sorted()
        .collect()
}

pub(crate) struct DataTable<'a> {
    pub(super) reader: &'a Reader<'a>,
    pub(super) sheet: &'a Sheet,
    /// Among the tables of the file, from 0.
    pub place: usize,
    pub header: Option<&'a Row>,
    pub headings: Vec<Heading>,
    /// With no header, the row of words before the data.
    pub title: Option<&'a Row>,
    pub rows: Vec<&'a Row>,
    /// The columns that were read. The rest get a note.
    pub used: Vec<usize>,
    pub notes: Vec<String>,
}

impl<'a> DataTable<'a> {
    pub(super) fn new(reader: &'a Reader, sheet: &'a Sheet, header: Option<&'a Row>) -> Self {
        let headings = header.iter().flat_map(|row| row.cells().map(Heading::new)).collect();
        let (title, rows, used, notes) = Default::default();
        Self { reader, sheet, place: 0, header, headings, title, rows, used, notes }
    }

    /// Whether its rows are JSON objects.
    pub fn is_keyed(&self) -> bool {
        self.header.is_some_and(|keys| keys.number == 0)
    }

    /// A space for aligned columns, and 0 for JSON and workbooks.
    pub fn delimiter(&self) -> u8 {
        self.sheet.delimiter
    }

    pub fn width(&self) -> usize {
        let widest = || self.rows.iter().map(|row| row.len()).max().unwrap_or(0);
        // In a workbook, no cell can spill into the next, so one beside the table is a remark.
        let header = self.header.map(Row::len);
        header
            .filter(|_| self.sheet.name.is_none())
            .unwrap_or_else(|| widest().max(self.headings.len()))
    }

    pub(super) fn check(&self) -> Result<()> {
        let width = self.width();
        limits::COLUMNS.check(width)?;
        if let Some(long) = self.rows.iter().find(|row| row.len() > width) {
            let message = format!("it has {}, and the header {width}", counted(long.len(), "cell"));
            let advice = "put quotes round a cell that holds the delimiter, or name every column";
            return Err(self.blame(long, Error::input(message).help(advice)));
        }
        let mut given = self.reader.roles().flat_map(|role| self.given(role));
        let headings = self.header.or(self.title).into_iter().flat_map(Row::filled);
        let absent = given.find(|typed| self.find_typed(typed).is_none());
        absent.map_or(Ok(()), |typed| Err(Error::input(unknown("column", typed, headings))))
    }

    pub fn given(&self, role: &Role) -> &'a [String] {
        self.reader.layout.given(role.option)
    }

    /// The columns that an option gives: a heading, a place, places as `2..7`, or `none`.
    fn find_typed(&self, typed: &str) -> Option<Vec<usize>> {
        let exact = self.header.and_then(|header| header.cells().position(|cell| cell == typed));
        let (first, last) = typed.split_once("..").unwrap_or((typed, typed));
        let wanted = Heading::new(typed).name;
        let alike = self.headings.iter().position(|heading| heading.name == wanted);
        match (exact, first.parse::<usize>(), last.parse()) {
            (None, Ok(a @ 1..), Ok(b)) if a <= b && b <= self.width() => Some((a - 1..b).collect()),
            _ => exact.or(alike).map(|column| vec![column]).or((typed == "none").then(Vec::new)),
        }
    }

    /// The sets of columns that may play a role: that of its option, or else by their headings.
    pub fn candidates(&self, role: &Role) -> Vec<Vec<usize>> {
        let chosen: Option<Vec<_>> =
            self.given(role).iter().map(|typed| self.find_typed(typed)).collect();
        match self.given(role) {
            [] => (role.find)(&self.headings, self.reader.faces),
            _ => chosen
                .map(|found| found.concat())
                .into_iter()
                .filter(|set| !set.is_empty())
                .collect(),
        }
    }

    /// The columns whose heading, and not only its place, gives them a role.
    pub(super) fn named_columns(&self, role: &Role) -> Vec<usize> {
        let names = self.given(role).iter().filter(|typed| typed.contains(char::is_alphabetic));
        let chosen = names.filter_map(|typed| self.find_typed(typed));
        (role.find)(&self.headings, self.reader.faces).into_iter().chain(chosen).concat()
    }

    /// Whether a column counts up as the rows go.
    pub fn numbers_the_rows(&self, column: usize) -> bool {
        let numbers = self.rows.iter().map(|row| value(row.cell(column)).unwrap_or(f64::NAN));
        numbers.is_sorted_by(|a, b| a + 1.0 == *b)
    }

    /// The columns of a role, which are none if it has no candidate. Several candidates must agree
    /// on every row, but for those that hold something else, such as `score_notes` or row numbers.
    pub fn columns<T: PartialEq>(
        &mut self,
        role: &Role,
        read: impl Fn(&Row, &[usize]) -> Result<T>,
    ) -> Result<Vec<usize>> {
        let mut sets = self.candidates(role);
        let is_rival = |set: &Vec<usize>| {
            let filled = self.rows.iter().filter(|row| set.iter().any(|column| row.has(*column)));
            let mut reads = filled.map(|row| read(row, set).is_ok());
            reads.clone().any(|is_read| is_read)
                && (reads.all(|is_read| is_read) || !self.numbers_the_rows(set[0]))
        };
        if sets.len() > 1 && sets.iter().any(is_rival) {
            sets.retain(is_rival);
        }
        let disagree = |row: &&&Row| !sets.iter().map(|set| read(row, set).ok()).all_equal();
        if let Some(row) = (sets.len() > 1).then(|| self.rows.iter().find(disagree)).flatten() {
            let names = listed(sets.iter().map(|set| self.name(set)));
            let error = Error::input(format!("the columns {names} disagree"));
            return Err(in_row(row.number)(
                error.help(message!["choose with ", option(role.option)]),
            ));
        }
        self.used.extend(sets.concat());
        Ok(sets.into_iter().next().unwrap_or_default())
    }

    /// A column or a run of them, by heading or else by place.
    pub fn name(&self, columns: &[usize]) -> String {
        let name = |column: &usize| match self.header.filter(|header| header.has(*column)) {
            Some(header) => format!("`{}`", shortened(header.cell(*column), 40)),
            None => (column + 1).to_string(),
        };
        columns.first().into_iter().chain(columns.last()).dedup().map(name).join(" to ")
    }

    /// If the title has several cells, the empty table that it heads, and its refusal as a header.
    pub fn under_title(&self, lacking: &str) -> Option<(Self, Error)> {
        let title = self.title.filter(|title| title.filled().nth(1).is_some())?;
        let names = shortened(&title.filled().join(", "), 200);
        let error = Error::input(format!("found no columns for {lacking} among: {names}"));
        Some((Self::new(self.reader, self.sheet, Some(title)), in_row(title.number)(error)))
    }

    pub fn read_rows<T>(&self, read: impl Fn(&Row) -> Result<T>) -> Result<Items<T>> {
        let item = |row: &&Row| {
            if let Some(column) = self.used.iter().find(|column| row.cell(**column) == UNCOMPUTED) {
                let message = format!(
                    "column {} has a formula that was never computed",
                    self.name(&[*column])
                );
                let advice = "open the file in a spreadsheet, recalculate it and save it";
                return Err(self.blame(row, Error::input(message).help(advice)));
            }
            read(row).map(|item| (row.number, item)).map_err(|error| self.blame(row, error))
        };
        self.rows.iter().map(item).collect()
    }

    /// Whether the user has said that a row is data.
    pub fn is_to_be_read(&self, row: &Row) -> Result<bool> {
        self.reader.layout.picks(READ, self.sheet, row)
    }

    pub fn unsettled(&self, row: &Row, why: &str) -> Error {
        self.sheet.unsettled(row, why)
    }

    fn blame(&self, row: &Row, error: Error) -> Error {
        let skip = self.sheet.option_for(SKIP, row);
        in_row(row.number)(error.help(message!["if the row is not data, pass it over with ", skip]))
    }

    /// Refuses data that stands beside the table, under no heading.
    pub(super) fn into_notes(mut self) -> Result<Vec<String>> {
        let unused = (0..self.width()).filter(|column| !self.used.contains(column));
        let beside = unused
            .clone()
            .filter(|column| self.header.is_some_and(|row| !row.has(*column)))
            .collect_vec();
        for row in self.rows.iter().filter(|_| !beside.is_empty()) {
            let cells = beside.iter().map(|column| row.cell(*column)).collect_vec();
            if (self.reader.is_record)(&Row::new(row.number, &cells, RowMark::Plain)) {
                let error = Error::input("it seems to hold more data, in columns with no heading");
                return Err(in_row(row.number)(
                    error.help("head them, or move them under the table"),
                ));
            }
        }
        let unread = unused.filter(|column| self.rows.iter().any(|row| row.has(*column)));
        let unread = unread.map(|column| self.name(&[column])).collect_vec();
        let (count, names) = (counted(unread.len(), "column"), shortened(&listed(&unread), 300));
        let unfilled = self.reader.optional.iter().filter(|role| self.candidates(role).is_empty());
        let options =
            unfilled.map(|role| self.reader.context.spell(option(role.option))).join(", ");
        let hint = if options.is_empty() { options } else { format!(" (see {options})") };
        let note = format!("passed over {count}: {names}{hint}");
        self.notes.extend((!unread.is_empty()).then_some(note));
        Ok(self.notes)
    }
}
