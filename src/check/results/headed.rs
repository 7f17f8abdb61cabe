//! Results under a header that names their columns.

use itertools::Itertools;

use super::{NAME_THE_COLUMNS, Reader, Results, in_row, numbered_column};
use crate::check::Sample;
use crate::error::{Error, Result};
use crate::files::sheet::{Record, Sheet, plain_name};
use crate::words::{counted, listed, unknown};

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
const MOST_TITLE_ROWS: usize = 100;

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
        let place = titles.clone().position(is_header);
        // A header that lacks one of the two names gets an error of its own, unless all is plain.
        let half_named = |record: &Record| {
            let found = self.candidates(record);
            record.cells().filter(|cell| !cell.is_empty()).count() > 2
                && found.dice.len() + found.scores.len() > 0
        };
        place.or_else(|| {
            titles.enumerate().filter(|(_, it)| half_named(it)).last().map(|(place, _)| place)
        })
    }

    fn candidates(&self, header: &Record) -> Candidates {
        let names = header.cells().map(plain_name).collect_vec();
        let columns =
            |test: &dyn Fn(&str) -> bool| names.iter().positions(|name| test(name)).collect_vec();
        let flagged = |flag: &String| {
            let exact = header.cells().position(|name| name == flag);
            exact
                .or_else(|| numbered_column(flag))
                .or_else(|| names.iter().position(|it| *it == plain_name(flag)))
        };
        let numbered = columns(&|name| {
            let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
            stem != name && DIE_PREFIXES.contains(&stem)
        });
        let whole = columns(&|name| {
            let other_word = |word| name.strip_prefix(word).or_else(|| name.strip_suffix(word));
            let mut others = DICE.into_iter().filter_map(other_word);
            others.any(|other| {
                other.is_empty() || DICE.contains(&other) || DICE_QUALIFIERS.contains(&other)
            })
        });
        // Columns of one name, such as `die,die,die`, are a die each.
        let mut dice = whole
            .iter()
            .map(|column| columns(&|name| name == names[*column]))
            .unique()
            .collect_vec();
        dice.extend((!numbered.is_empty()).then_some(numbered));
        let mut scores =
            columns(&|name| name.len() < 30 && SCORE.iter().any(|word| name.contains(word)));
        if scores.is_empty() {
            scores = columns(&|name| VAGUE_SCORE.contains(&name));
        }
        if !self.layout.dice_columns.is_empty() {
            dice = self
                .layout
                .dice_columns
                .iter()
                .map(flagged)
                .collect::<Option<_>>()
                .into_iter()
                .collect();
        }
        if let Some(flag) = &self.layout.score_column {
            scores = flagged(flag).into_iter().collect();
        }
        Candidates { dice, scores }
    }

    pub(super) fn read_headed(&self, sheet: &Sheet, place: usize) -> Result<Results> {
        let header = &sheet.records[place];
        let is_repeat = |record: &&Record| record.cells().eq(header.cells());
        let (repeats, rows): (Vec<_>, Vec<_>) =
            sheet.records[place + 1..].iter().partition(is_repeat);
        if let Some(long) = rows.iter().find(|row| row.len() > header.len()) {
            let message =
                format!("it has {}, and the header {}", counted(long.len(), "cell"), header.len());
            let advice = "put quotes round a cell that holds the delimiter, or name every column";
            return Err(in_row(long)(Error::input(message).help(advice)));
        }
        let found = self.candidates(header);
        let names = |columns: &[usize]| {
            columns.iter().map(|it| format!("`{}`", header.cell(*it))).join(" ")
        };
        let dice_choices = found.dice.iter().map(|columns| {
            (
                names(columns),
                rows.iter().map(|row| self.dice(row, columns).map_err(in_row(row))).collect(),
            )
        });
        let score_choices = found.scores.iter().map(|&column| {
            (
                names(&[column]),
                rows.iter().map(|row| self.score(row, column).map_err(in_row(row))).collect(),
            )
        });
        let mut notes = Vec::new();
        let dice = choose(dice_choices, &rows, "--dice-column", &mut notes)?;
        let scores = choose(score_choices, &rows, "--score-column", &mut notes)?;
        let dice = dice.ok_or_else(|| missing("dice", &self.layout.dice_columns, header))?;
        let scores =
            scores.ok_or_else(|| missing("score", self.layout.score_column.as_slice(), header))?;
        if !repeats.is_empty() {
            notes.push(format!("passed over {} of the header", counted(repeats.len(), "repeat")));
        }
        let samples = itertools::izip!(rows, dice, scores)
            .map(|(row, dice, score)| (row.number, Sample { dice, score }));
        Ok(Results { samples: samples.collect(), notes })
    }
}

/// The values of the one candidate that reads, or of several if they agree on every row.
fn choose<T: PartialEq>(
    choices: impl Iterator<Item = (String, Vec<Result<T>>)>,
    rows: &[&Record],
    flag: &str,
    notes: &mut Vec<String>,
) -> Result<Option<Vec<T>>> {
    let mut choices = choices.collect_vec();
    // A column that mostly fails is something else, such as `score_notes`. One bad cell is an error.
    let readable = |values: &[Result<T>]| 2 * values.iter().flatten().count() > values.len();
    if choices.iter().any(|(_, values)| readable(values)) {
        let dropped = choices.extract_if(.., |(_, values)| !readable(values)).collect_vec();
        let doubtful = dropped.iter().filter(|(_, values)| values.iter().any(Result::is_ok));
        notes.extend(
            doubtful.map(|(name, _)| format!("passed over the column {name}; {flag} picks it")),
        );
    }
    let read =
        |(name, values): (String, Vec<Result<T>>)| Ok((name, values.into_iter().try_collect()?));
    let choices: Vec<(String, Vec<T>)> = choices.into_iter().map(read).collect::<Result<_>>()?;
    if let Some(row) =
        (0..rows.len()).find(|row| !choices.iter().map(|(_, values)| &values[*row]).all_equal())
    {
        let message =
            format!("the columns {} disagree", listed(choices.iter().map(|(name, _)| name)));
        return Err(in_row(rows[row])(
            Error::input(message).help(format!("say which to check with {flag}")),
        ));
    }
    Ok(choices.into_iter().next().map(|(_, values)| values))
}

fn missing(what: &str, flags: &[String], header: &Record) -> Error {
    match flags.iter().find(|flag| !header.cells().any(|name| plain_name(name) == plain_name(flag)))
    {
        Some(flag) => Error::input(unknown("column", flag, header.cells())),
        None => {
            let names = crate::words::shortened(&header.cells().join(", "), 200);
            Error::input(format!("no column is named as the {what}, among: {names}"))
                .help(NAME_THE_COLUMNS)
        }
    }
}
