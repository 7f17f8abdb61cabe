//! Results under a header that names their columns.

use itertools::Itertools;

use super::body::Body;
use super::{NAME_THE_COLUMNS, Reader, Results, numbered_column, read_rows};
use crate::check::Sample;
use crate::error::{Error, Result};
use crate::files::sheet::{MOST_TITLE_ROWS, Record, Sheet, in_row, plain_name};
use crate::limits;
use crate::words::{counted, shortened, unknown};

const DICE: [&str; 14] = [
    "dice", "roll", "faces", "throw", "hand", "input", "rolls", "die", "face", "rolled", "keep",
    "dices", "dés", "würfel",
];
/// Words that may stand with one of [`DICE`] in a name: `dice_values`.
const DICE_QUALIFIERS: [&str; 6] = ["values", "thrown", "kept", "sorted", "list", "string"];
const DIE_PREFIXES: [&str; 6] = ["d", "die", "dice", "face", "roll", "dé"];
/// A name that holds one of these is taken for the score.
const SCORE: [&str; 7] = ["score", "point", "expect", "optimal", "actual", "pts", "punkt"];
/// These are taken for it only if there is no better.
const VAGUE_SCORE: [&str; 7] = ["result", "value", "total", "output", "answer", "want", "got"];

/// The columns that may hold the dice, and those that may hold the score.
struct Candidates {
    dice: Vec<Vec<usize>>,
    scores: Vec<usize>,
}

impl Reader<'_> {
    /// The place of the header among the records. JSON objects always have one.
    pub(super) fn find_header(&self, sheet: &Sheet) -> Option<usize> {
        let is_header = |record: &Record| {
            let found = self.candidates(record);
            record.number == 0 || !(found.dice.is_empty() || found.scores.is_empty())
        };
        let titles =
            sheet.records.iter().take(MOST_TITLE_ROWS).take_while(|record| !self.is_data(record));
        titles
            .clone()
            .position(is_header)
            .or_else(|| titles.positions(|it| self.is_half_named(it)).last())
    }

    /// A header that lacks one of the two names gets an error of its own, unless it is plainly
    /// the dice and then the score.
    fn is_half_named(&self, record: &Record) -> bool {
        let Candidates { dice, scores } = self.candidates(record);
        let named_by_flag = self.layout.column_flags().any(|flag| flag.parse::<usize>().is_err());
        let names_one = !dice.is_empty() || !scores.is_empty();
        let in_usual_place = dice == [[0]] || scores == [1];
        match record.cells().filter(|cell| !cell.is_empty()).count() {
            0 | 1 => false,
            2 => names_one && (named_by_flag || !in_usual_place),
            _ => names_one,
        }
    }

    fn candidates(&self, header: &Record) -> Candidates {
        let names = header.cells().map(plain_name).collect_vec();
        let flagged = |flag: &String| {
            let exact = header.cells().position(|name| name == flag);
            exact
                .or_else(|| numbered_column(flag, header.len()))
                .or_else(|| names.iter().position(|it| *it == plain_name(flag)))
        };
        let dice = match &self.layout.dice_columns[..] {
            [] if self.numbers_its_dice(header) => vec![(0..header.len() - 1).collect()],
            [] => dice_columns(&names),
            flags => Vec::from_iter(flags.iter().map(flagged).collect::<Option<_>>()),
        };
        let scores = match &self.layout.score_column {
            None => score_columns(&names),
            Some(flag) => Vec::from_iter(flagged(flag)),
        };
        Candidates { dice, scores }
    }

    pub(super) fn read_headed(&self, sheet: &Sheet, place: usize) -> Result<Results> {
        let header = &sheet.records[place];
        limits::COLUMNS.check(header.len()).map_err(in_row(header.number))?;
        let is_repeat = |record: &&Record| record.cells().eq(header.cells());
        let (repeats, rows): (Vec<_>, Vec<_>) =
            sheet.records[place + 1..].iter().partition(is_repeat);
        if let Some(long) = rows.iter().find(|row| row.len() > header.len()) {
            let message =
                format!("it has {}, and the header {}", counted(long.len(), "cell"), header.len());
            let advice = "put quotes round a cell that holds the delimiter, or name every column";
            return Err(in_row(long.number)(Error::input(message).help(advice)));
        }
        let found = self.candidates(header);
        if found.dice.is_empty() {
            return Err(missing("dice", &self.layout.dice_columns, header));
        }
        if found.scores.is_empty() {
            return Err(missing("score", self.layout.score_column.as_slice(), header));
        }
        let mut body = Body { header, rows, notes: Vec::new() };
        if sheet.delimiter == Some(b',') && self.layout.score_column.is_none() {
            found.scores.iter().try_for_each(|column| body.refuse_split_thousands(*column))?;
        }
        let dice =
            body.choose(found.dice.iter().map(Vec::as_slice), "--dice-column", |row, it| {
                self.dice(row, it)
            })?;
        let score = body
            .choose(found.scores.chunks(1), "--score-column", |row, it| self.score(row, it[0]))?;
        found.dice.iter().for_each(|columns| body.note_gaps(columns));
        let Body { rows, mut notes, .. } = body;
        if !repeats.is_empty() {
            notes.push(format!("passed over {} of the header", counted(repeats.len(), "repeat")));
        }
        let sample = |row: &Record| {
            Ok(Sample { dice: self.dice(row, dice)?, score: self.score(row, score[0])? })
        };
        Ok(Results { samples: read_rows(rows.into_iter(), sample)?, notes })
    }
}

/// Each set of columns that the names mark as dice.
fn dice_columns(names: &[String]) -> Vec<Vec<usize>> {
    // Columns of one name, such as `die,die,die`, are a die each.
    let named = |name: &String| names.iter().positions(|it| it == name).collect_vec();
    let mut sets = names.iter().filter(|name| names_dice(name)).unique().map(named).collect_vec();
    let numbered =
        names.iter().enumerate().filter_map(|(column, name)| Some((die_number(name)?, column)));
    let numbered = numbered.sorted().map(|(_, column)| column).collect_vec();
    sets.extend((!numbered.is_empty()).then_some(numbered));
    sets
}

fn names_dice(name: &str) -> bool {
    let beside = |word| name.strip_prefix(word).or_else(|| name.strip_suffix(word));
    let mut rests = DICE.into_iter().filter_map(beside);
    rests.any(|rest| rest.is_empty() || DICE.contains(&rest) || DICE_QUALIFIERS.contains(&rest))
}

/// The 2 of `die2`.
fn die_number(name: &str) -> Option<u64> {
    DIE_PREFIXES.iter().find_map(|prefix| name.strip_prefix(prefix)?.parse().ok())
}

fn score_columns(names: &[String]) -> Vec<usize> {
    let is_clear = |name: &String| name.len() < 30 && SCORE.iter().any(|word| name.contains(word));
    match names.iter().any(is_clear) {
        true => names.iter().positions(is_clear).collect(),
        false => names.iter().positions(|name| VAGUE_SCORE.contains(&name.as_str())).collect(),
    }
}

fn missing(what: &str, flags: &[String], header: &Record) -> Error {
    let is_known = |flag: &String| {
        numbered_column(flag, header.len()).is_some()
            || header.cells().any(|name| plain_name(name) == plain_name(flag))
    };
    if let Some(flag) = flags.iter().find(|flag| !is_known(flag)) {
        return Error::input(unknown("column", flag, header.cells()));
    }
    let names = shortened(&header.cells().join(", "), 200);
    Error::input(format!("no column is named as the {what}, among: {names}")).help(NAME_THE_COLUMNS)
}
