//! Scores that are already written down: a table of dice and scores.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::categories::{CATEGORY, keep_only, read_categories};
use super::number::{is_number, parse_whole};
use super::table;
use super::table::{DataTable, Heading, Items, Layout, Reader, Role, Row, in_row, layout};
use crate::base::words::{counted, plain};
use crate::base::{Context, Error, Message, Result, limits, message, option, text};
use crate::check::{Exam, Record, Sample, Scorer};
use crate::dice::{Face, Faces, Roll, parse_dice, parse_face, parse_roll};
use crate::rules::Rules;

const DICE: Role = Role { option: "dice_column", find: dice_columns };
const SCORE: Role = Role { option: "score_column", find: scores };

layout! {
    /// Settles what a file of scores leaves open. A column goes by its heading, or its place from 1.
    ResultsLayout under "Where a results file is ambiguous"
    one {
        /// The column of the score, by its heading or its place from 1.
        score_column: "COLUMN",
        /// The column that names each row's combination, or `none`.
        category_column: "COLUMN",
    }
    many {
        /// Say which combination a name in the column of categories stands for (repeats).
        category: "NAME=COMBINATION",
        /// The column of the dice; for a column a die, give several or 1..5 (repeats).
        dice_column: "COLUMN",
    }
}

impl Scorer<'static> {
    /// The scores in a table: CSV, Markdown, Gherkin, JSON, a workbook or the like. The path `-`
    /// is standard input.
    pub fn results(path: impl Into<PathBuf>, layout: ResultsLayout) -> Self {
        let path = path.into();
        Self(Box::new(move |exam| {
            let name = if path == Path::new("-") { Path::new("standard input") } else { &path };
            let bytes = if path == Path::new("-") {
                text::read_stream(std::io::stdin(), name, limits::RESULTS_BYTES)?
            } else {
                text::read(&path, limits::RESULTS_BYTES)?
            };
            read_answers(&name.display().to_string(), &bytes, &layout.by_name(), exam)
        }))
    }

    /// As [`Self::results`], for the contents of a file of that name.
    pub fn results_from_bytes(name: &str, bytes: Vec<u8>, layout: ResultsLayout) -> Self {
        let name = name.to_owned();
        Self(Box::new(move |exam| read_answers(&name, &bytes, &layout.by_name(), exam)))
    }
}

fn read_answers(name: &str, bytes: &[u8], layout: &Layout, exam: &Exam) -> Result<Vec<Record>> {
    limits::RESULTS_BYTES.check(bytes.len()).map_err(|error| error.at(name))?;
    let results = Results { rules: exam.rules, layout };
    let (mut rows, mut notes) =
        results.read(bytes, exam.context).map_err(|error| error.at(name))?;
    notes.extend(exam.combo.and_then(|combo| keep_only(combo, &mut rows)));
    notes.into_iter().for_each(|note| exam.context.note(note));
    if rows.is_empty() {
        return Err(Error::input("no row is left to check").at(name));
    }
    // The rolls that stretch the rules furthest are tried first, so that a refusal names its row.
    for size in [Roll::len, |dice: &Roll| dice.count(Face::WILD)] {
        if let Some((row, (sample, _))) =
            rows.iter().rev().max_by_key(|(_, answer)| size(&answer.0.dice))
        {
            let fitted = exam.rules.fitted_to(&sample.dice).and_then(|(rules, _)| rules.space());
            fitted.map_err(|error| in_row(*row)(error).at(name))?;
        }
    }
    Ok(rows.into_iter().map(|(_, answer)| answer).collect())
}

fn name_the_columns() -> Message {
    let columns = message![option(DICE.option), " and ", option(SCORE.option)];
    message![
        "name the columns with ",
        columns,
        ", by name or from 1; or say what parts them with ",
        option("delimiter")
    ]
}

fn dice_columns(headings: &[Heading], _: Faces) -> Vec<Vec<usize>> {
    let words = "dice roll faces throw hand input rolls die face rolled keep dices dés würfel";
    let (mut sets, name) = (Vec::<Vec<_>>::new(), |column: usize| &headings[column].name);
    for first in table::named(headings, words, "values thrown kept sorted list string").concat() {
        // Columns of one name are a die each, and so may those be under a merged heading.
        sets.push((0..headings.len()).filter(|column| name(*column) == name(first)).collect());
        let unheaded =
            (first + 1..headings.len()).take_while(|column| name(*column).is_empty()).last();
        sets.extend(unheaded.map(|last| (first..=last).collect()));
    }
    for stems in [&["d", "die", "dice", "face", "roll", "dé"][..], &[""]] {
        let mut dice = table::numbered(headings);
        dice.retain(|die| stems.contains(&die.1));
        // A data frame numbers its columns 0, 1, 2.
        let counts_up = dice.len() > 1 && dice[0].0 < 2 && dice.is_sorted_by(|a, b| a.0 + 1 == b.0);
        sets.extend((counts_up || stems != [""]).then(|| dice.iter().map(|die| die.2).collect()));
    }
    sets.into_iter().filter(|set| !set.is_empty()).unique().collect()
}

fn scores(headings: &[Heading], _: Faces) -> Vec<Vec<usize>> {
    let parts = ["score", "point", "expect", "optimal", "actual", "pts", "punkt"];
    let is_clear = |heading: &Heading| {
        heading.name.len() < 30 && parts.iter().any(|x| heading.name.contains(x))
    };
    let clear = headings.iter().positions(is_clear).map(|column| vec![column]).collect_vec();
    // Beside a score, a value or a total is more likely something else.
    let vague = if clear.is_empty() { "value total" } else { "" };
    [clear, table::named(headings, &format!("result output answer want got {vague}"), "")].concat()
}

struct Results<'a> {
    rules: &'a Rules,
    layout: &'a Layout,
}

impl Results<'_> {
    /// The answers, and notes on the file.
    fn read(&self, bytes: &[u8], context: &Context) -> Result<(Items<Record>, Vec<String>)> {
        let is_dice = |cell: &str| {
            // Any small number could pass for two dice.
            cell.len() > 2
                && parse_roll(cell, self.rules.hand.faces).is_ok_and(|roll| roll.len() > 1)
        };
        let reader = Reader {
            layout: self.layout,
            needed: &[&[&DICE], &[&SCORE]],
            optional: &[&CATEGORY],
            faces: self.rules.hand.faces,
            context,
            is_figure: &|cell| self.is_figure(cell),
            is_record: &|row| {
                let is_spread = |(a, b, c, score): (&str, &str, &str, &str)| {
                    is_number(score) && [a, b, c].iter().all(|die| self.face(die).is_ok())
                };
                row.cells().any(is_dice)
                    && row.cells().filter(|cell| self.is_figure(cell)).count() > 1
                    || row.cells().tuple_windows().any(is_spread)
            },
        };
        let found = reader.read(bytes, |table| self.answers(table))?;
        let no_rows = Error::input("it has no rows of dice and scores to check");
        if found.0.is_empty() { Err(no_rows.help(name_the_columns())) } else { Ok(found) }
    }

    fn is_figure(&self, cell: &str) -> bool {
        let opens_with_dice =
            || cell.split(' ').take(2).flat_map(|word| self.face(word)).count() == 2;
        let is_roll = || !cell.is_empty() && self.roll(cell).is_ok();
        let is_score = || cell.contains(char::is_numeric) && self.score(cell).is_ok();
        is_number(cell) || is_roll() || is_score() || opens_with_dice()
    }

    fn answers(&self, table: &mut DataTable) -> Result<Items<Record>> {
        // A row that has dice is no total, whatever it scores.
        let of_dice = table.candidates(&DICE).concat();
        table.drop_totals(|row| match &of_dice[..] {
            [] => row.cells().filter(|cell| self.is_figure(cell)).count() < 2,
            columns => !columns.iter().any(|column| self.is_figure(row.cell(*column))),
        })?;
        refuse_split_thousands(table)?;
        let mut dice = table.columns(&DICE, |row, columns| self.dice(row, columns))?;
        let mut score = table.columns(&SCORE, |row, columns| self.score(row.cell(columns[0])))?;
        let is_headless = table.header.is_none();
        if is_headless {
            [dice, score] = self.by_place(table, [dice, score])?;
        }
        let mut answers = table.read_rows(|row| {
            // With no header, rows may vary in length, and each ends in its score.
            let score = *score.iter().rfind(|column| row.has(**column)).unwrap_or(&score[0]);
            let dice = dice.iter().copied().filter(|column| *column != score).collect_vec();
            let advise =
                |error: Error| if is_headless { error.help(name_the_columns()) } else { error };
            let dice = self.dice(row, &dice).map_err(advise)?;
            Ok((Sample { dice, score: self.score(row.cell(score))? }, None))
        })?;
        let rolls =
            || table.rows.iter().zip(&answers).map(|(row, (_, answer))| (*row, answer.0.dice));
        let has_gap =
            |row: &Row| !dice.iter().is_sorted_by_key(|column| self.is_absent(row.cell(*column)));
        let has_zero =
            |row: &Row| !dice.iter().any(|column| row.cell(*column).contains(['w', 'W']));
        let zeros =
            rolls().filter(|read| read.1.count(Face::WILD) > 0 && has_zero(read.0)).collect_vec();
        self.refuse_padding(&zeros)?;
        let notes = [
            ("a gap in the dice as fewer dice", rolls().filter(|read| has_gap(read.0)).collect()),
            ("no dice as the empty roll", rolls().filter(|read| read.1.is_empty()).collect()),
            ("0 as a wild", zeros),
        ];
        for (what, rows) in notes.iter().filter(|(_, rows)| !rows.is_empty()) {
            let (count, first) = (counted(rows.len(), "row"), rows[0].0.number);
            table.notes.push(format!("read {what}, in {count} from row {first}"));
        }
        read_categories(self.rules, self.layout, table, &mut answers).map(|()| answers)
    }

    /// With no header, the figures are the dice and then the score. Columns of words are remarks.
    fn by_place(&self, table: &mut DataTable, given: [Vec<usize>; 2]) -> Result<[Vec<usize>; 2]> {
        let ([dice, mut score], faces) = (given, self.rules.hand.faces);
        if let Some((titled, error)) = table.under_title("both dice and scores") {
            let (dice, scores) = (titled.candidates(&DICE), titled.candidates(&SCORE));
            let is_pair = table.title.is_some_and(|title| title.filled().count() == 2);
            let is_usual = is_pair && (dice == [[0]] || scores == [[1]]);
            if titled.is_keyed() || dice.is_empty() != scores.is_empty() && !is_usual {
                return Err(error.help(name_the_columns()));
            }
        }
        let cells = |column| table.rows.iter().map(move |row| row.cell(column));
        let has_figures = |column: &usize| cells(*column).any(|cell| self.is_figure(cell));
        let figures =
            (0..table.width()).filter(|column| !dice.contains(column) && has_figures(column));
        let figures = figures.collect_vec();
        // Short rows that end in what could be a die lack their score, unless others show that
        // rows do vary in length.
        let is_ragged = table.rows.iter().any(|row| {
            let end = figures.iter().rposition(|column| row.has(*column));
            let end = end.filter(|end| (1..figures.len() - 1).contains(end));
            end.is_some_and(|end| parse_face(row.cell(figures[end]), faces).is_err())
        });
        if score.is_empty() {
            score.extend(figures.iter().skip(if is_ragged { 1 } else { figures.len().max(1) - 1 }));
        }
        // Scores end in zeros, which must not pass for wilds when the score comes first.
        let are_dice = |column: &usize| cells(*column).all(|cell| parse_roll(cell, faces).is_ok());
        let is_swapped = dice.is_empty()
            && matches!(&figures[..], [a, b] if score[..] == [*b] && !are_dice(a) && are_dice(b));
        let rest = figures.iter().copied().filter(|column| is_ragged || !score.contains(column));
        let dice = if dice.is_empty() { rest.collect() } else { dice };
        if dice.is_empty() || score.is_empty() || is_swapped {
            let error = Error::input("with no header, it is unclear which cells are dice");
            return Err(in_row(table.rows[0].number)(error.help(name_the_columns())));
        }
        table.used.extend(dice.iter().chain(&score));
        Ok([dice, score])
    }

    /// Dice in one cell, or a die to a cell with blanks for dice not thrown.
    fn dice(&self, row: &Row, columns: &[usize]) -> Result<Roll> {
        if let [column] = columns {
            return self.roll(row.cell(*column));
        }
        let cells =
            columns.iter().map(|column| row.cell(*column)).filter(|cell| !self.is_absent(cell));
        limits::DICE.check(cells.clone().count())?;
        cells
            .map(|cell| self.face(cell))
            .process_results(|dice| Roll::of(self.rules.hand.faces, dice))
    }

    fn roll(&self, cell: &str) -> Result<Roll> {
        let cell = cell.trim_start_matches('=');
        parse_dice(cell.strip_suffix(".0").unwrap_or(cell), self.rules.hand.faces, |word| {
            self.word(word)
        })
    }

    /// Where faces are listed, a 0 that is none of them more likely counts them from 0.
    fn word(&self, word: &str) -> Result<Face> {
        let faces = self.rules.hand.faces;
        if word == "0" && faces.are_numbered() { Ok(Face::WILD) } else { parse_face(word, faces) }
    }

    /// A spreadsheet formats a die in a cell of its own as it does any number: `5,00`.
    fn face(&self, cell: &str) -> Result<Face> {
        let pips =
            parse_whole(cell, self.layout.decimal).map_or(cell.into(), |pips| pips.to_string());
        self.word(&pips)
    }

    /// A cell for a die that was not thrown.
    fn is_absent(&self, cell: &str) -> bool {
        ["", "-", "na", "n/a", "nan", "null"].iter().any(|absent| absent.eq_ignore_ascii_case(cell))
            && self.rules.hand.faces.names().all(|(name, _)| !name.eq_ignore_ascii_case(cell))
    }

    /// Also reads a bust as a dash or by its name, and a score with its working: `50 + 200 = 250`.
    fn score(&self, cell: &str) -> Result<i64> {
        let is_bust = || ["bust".into(), plain(&self.rules.file.bust)].contains(&plain(cell));
        if ["-", "--", "–", "—", "−"].contains(&cell)
            || cell.starts_with(char::is_alphabetic) && is_bust()
        {
            return Ok(0);
        }
        let explained =
            cell.split_once(": ").filter(|parts| !is_number(parts.1)).map_or(cell, |parts| parts.0);
        let result = cell.rsplit_once(" = ").map_or(explained, |parts| parts.1);
        let result = Some(result).filter(|result| !result.is_empty());
        parse_whole(
            result.ok_or_else(|| Error::input("it has no score"))?.trim(),
            self.layout.decimal,
        )
    }

    /// Where the rules say nothing of wilds, zeros that only end rolls may stand for no die.
    fn refuse_padding(&self, zeros: &[(&Row, Roll)]) -> Result<()> {
        let knows_wilds =
            self.rules.wilds > 0 || self.rules.combos().iter().any(|combo| !combo.wild);
        let are_last =
            |roll: &Roll| roll.faces().iter().is_sorted_by_key(|face| *face == Face::WILD);
        let is_unclear = !knows_wilds && zeros.iter().all(|zero| are_last(&zero.1));
        let error = Error::input("`0` could be a wild, or a die that was not thrown");
        let error = error.help(message![
            "write w for a wild, and nothing for no die; or see ",
            option(DICE.option)
        ]);
        zeros
            .first()
            .filter(|_| is_unclear)
            .map_or(Ok(()), |zero| Err(in_row(zero.0.number)(error)))
    }
}

/// An unquoted `1,050` spills into the next column, which shows if that is not for numbers.
fn refuse_split_thousands(table: &DataTable) -> Result<()> {
    let is_open = table.delimiter() == b',' && table.given(&SCORE).is_empty();
    for column in table.candidates(&SCORE).concat().into_iter().filter(|_| is_open) {
        let joined = |row: &Row| format!("{},{}", row.cell(column), row.cell(column + 1));
        let (split, whole): (Vec<&Row>, Vec<_>) = table.rows.iter().partition(|row| {
            let fits = row.cell(column).len() <= 2 && row.cell(column + 1).len() == 3;
            fits && parse_whole(&joined(row), None).is_ok_and(|score| score.abs() >= 1000)
        });
        let has_number = whole.iter().any(|row| row.cell(column + 1).parse::<f64>().is_ok());
        if let Some(row) = split.first().filter(|_| !whole.is_empty() && !has_number) {
            let error = Error::input(format!("`{}` may be one number or two cells", joined(row)));
            let advice = message![
                "put quotes round one number; if they are two, give ",
                option(SCORE.option)
            ];
            return Err(in_row(row.number)(error.help(advice)));
        }
    }
    Ok(())
}
