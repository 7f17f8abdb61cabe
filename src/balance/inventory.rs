//! The dice that a player owns: `[[die]]` entries, or a table with a row for each die.

use std::path::Path;

use itertools::Itertools;
use num_rational::BigRational;

use crate::dice::{Die, Face, parse_face, parse_weight};
use crate::error::{Error, Result};
use crate::files::number::parse_whole;
use crate::files::sheet::{self, MOST_TITLE_ROWS, Record, Sheet, in_row, plain_name};
use crate::files::text;
use crate::limits;
use crate::rules::read_listed_dice;
use crate::words::{counted, printable};

const NAME: [&str; 6] = ["die", "name", "dice", "diename", "dicename", "item"];
const COUNT: [&str; 6] = ["count", "quantity", "qty", "owned", "amount", "copies"];
/// What a spreadsheet calls the row that sums up the others.
const TOTAL: [&str; 5] = ["total", "totals", "grandtotal", "subtotal", "sum"];
const WILD: [&str; 4] = ["wild", "wildface", "joker", "jokerface"];
/// What may stand before a face's number, at the head of its weights.
const WEIGHT: [&str; 8] = ["w", "weight", "face", "side", "p", "chance", "prob", ""];

pub(crate) struct Inventory {
    /// Each die, with how many there are of it.
    pub dice: Vec<(Die, usize)>,
    pub notes: Vec<String>,
}

impl Inventory {
    pub fn read(path: &Path, sides: usize) -> Result<Self> {
        let text = text::read(path, limits::INVENTORY_BYTES)?;
        let is_toml = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"))
            || text.lines().any(|line| line.trim_start().starts_with("[[die"));
        let inventory = match is_toml {
            true => Self {
                dice: read_listed_dice(&path.display().to_string(), &text, sides)?,
                notes: Vec::new(),
            },
            false => Self::from_table(&text, sides).map_err(|error| error.at(path.display()))?,
        };
        limits::INVENTORY_DICE
            .check(inventory.dice.len())
            .map_err(|error| error.at(path.display()))?;
        match inventory.dice.iter().any(|(_, count)| *count > 0) {
            true => Ok(inventory),
            false => Err(Error::input(format!("{}: it lists no dice", path.display()))),
        }
    }

    /// A header settles the delimiter. Without one, the likeliest delimiter is taken.
    fn from_table(text: &str, sides: usize) -> Result<Self> {
        let (sheets, mut errors): (Vec<_>, Vec<_>) = sheet::readings(text, None).partition_result();
        let header = |sheet: &Sheet| {
            sheet.records.iter().take(MOST_TITLE_ROWS).position(Columns::are_named_in)
        };
        let Some(sheet) = sheets.iter().find_or_first(|sheet| header(sheet).is_some()) else {
            return Err(errors.swap_remove(0));
        };
        let (columns, titles, first) = match header(sheet) {
            Some(place) => (Columns::named(&sheet.records[place], sides)?, place, place + 1),
            None => {
                let titles = sheet.records.iter().take_while(|row| row.len() <= 1).count();
                (Columns::unnamed(sides), titles, titles)
            }
        };
        let mut notes = sheet.notes.clone();
        notes.extend((titles > 0).then(|| format!("passed over {}", counted(titles, "title row"))));
        let header = (first > titles).then(|| &sheet.records[titles]);
        // A count or a joker under a heading that is not known must not vanish unseen.
        notes.extend(header.and_then(|header| columns.unread(header)));
        let mut dice = Vec::new();
        for row in &sheet.records[first..] {
            if header.is_some_and(|header| row.cells().eq(header.cells())) {
                continue;
            }
            if columns.is_total(row) {
                notes.push(format!("passed over row {}, a total", row.number));
                continue;
            }
            if header.is_none() && parse_weight(row.cell(0)).is_ok() {
                let message = format!("`{}` could be a die's name or a weight", row.cell(0));
                let help = "name the columns, as in die,w1,w2,…,count,wild";
                return Err(in_row(row.number)(Error::input(message).help(help)));
            }
            dice.push(columns.die(row, sides).map_err(in_row(row.number))?);
        }
        Ok(Self { dice, notes })
    }
}

struct Columns {
    name: Option<usize>,
    /// One for each face in order, or a single one that lists them all.
    weights: Vec<usize>,
    count: Option<usize>,
    wild: Option<usize>,
    width: usize,
}

impl Columns {
    fn face_of(name: &str) -> Option<usize> {
        WEIGHT.iter().find_map(|prefix| name.strip_prefix(prefix)?.parse().ok())
    }

    fn are_named_in(row: &Record) -> bool {
        // Row 0 holds the keys of records that name their own fields.
        if row.number == 0 {
            return true;
        }
        let names = row.cells().map(plain_name).collect_vec();
        // Bare numbers are a header only beside a word that says so, or they could be weights.
        let has_word = names.iter().any(|name| NAME.contains(&name.as_str()));
        let may_head = |name: &&String| has_word || name.parse::<usize>().is_err();
        let has_weights = names
            .iter()
            .filter(may_head)
            .any(|name| name == "weights" || Self::face_of(name) == Some(1));
        let faces_differ = names.iter().filter_map(|name| Self::face_of(name)).all_unique();
        names.len() > 1 && has_weights && faces_differ
    }

    fn named(header: &Record, sides: usize) -> Result<Self> {
        let names = header.cells().map(plain_name).collect_vec();
        let at_header = |message: String| in_row(header.number)(Error::input(message));
        let one_of = |words: &[&str]| {
            let found = names.iter().positions(|name| words.contains(&name.as_str())).at_most_one();
            found.map_err(|_| at_header(format!("two columns could be `{}`; rename one", words[0])))
        };
        let faces = names
            .iter()
            .enumerate()
            .filter_map(|(column, name)| Some((Self::face_of(name)?, column)))
            .sorted()
            .collect_vec();
        let weights = match one_of(&["weights"])? {
            Some(column) if faces.is_empty() => vec![column],
            _ if faces.iter().map(|(face, _)| *face).eq(1..=sides) => {
                faces.iter().map(|(_, column)| *column).collect()
            }
            _ => {
                let found = faces.iter().map(|(face, _)| face).join(", ");
                return Err(at_header(format!(
                    "the dice have {sides} sides, so weights need the columns w1 to w{sides}; \
                     found the faces [{found}]"
                )));
            }
        };
        let (count, wild) = (one_of(&COUNT)?, one_of(&WILD)?);
        let unused =
            |column: &usize| !weights.contains(column) && ![count, wild].contains(&Some(*column));
        let name = NAME
            .iter()
            .find_map(|word| names.iter().position(|name| name == word))
            .or((0..1).find(unused));
        Ok(Self { name, weights, count, wild, width: header.len() })
    }

    /// A name, the weights, and perhaps a count.
    fn unnamed(sides: usize) -> Self {
        Self {
            name: Some(0),
            weights: (1..=sides).collect(),
            count: Some(sides + 1),
            wild: None,
            width: sides + 2,
        }
    }

    /// A note on the columns that have a heading and no meaning.
    fn unread(&self, header: &Record) -> Option<String> {
        let is_read = |column| {
            self.weights.contains(&column)
                || [self.name, self.count, self.wild].contains(&Some(column))
        };
        let unread = header
            .cells()
            .enumerate()
            .filter(|(column, heading)| !is_read(*column) && !heading.is_empty())
            .map(|(_, heading)| format!("`{heading}`"))
            .join(", ");
        (!unread.is_empty()).then(|| {
            format!("passed over {unread}: only a name, weights, `count` and `wild` are read")
        })
    }

    fn is_total(&self, row: &Record) -> bool {
        let mut labels =
            [0].into_iter().chain(self.name).map(|column| plain_name(row.cell(column)));
        labels.any(|label| TOTAL.contains(&label.as_str()))
    }

    fn die(&self, row: &Record, sides: usize) -> Result<(Die, usize)> {
        if row.len() > self.width {
            let message = format!(
                "it has {}, and {} at most were expected",
                counted(row.len(), "cell"),
                self.width
            );
            return Err(Error::input(message).help(
                "name the columns, as in die,w1,w2,…,count,wild; put quotes round a cell that \
                 holds the delimiter",
            ));
        }
        let cell = |column: Option<usize>| column.map_or("", |column| row.cell(column));
        let weights = match self.weights[..] {
            [column] if sides > 1 => list(row.cell(column)).collect_vec(),
            _ => self.weights.iter().map(|column| row.cell(*column)).collect_vec(),
        };
        if weights.len() != sides || weights.contains(&"") {
            let given = counted(weights.iter().filter(|it| !it.is_empty()).count(), "weight");
            return Err(Error::input(format!("it has {given} for {}", counted(sides, "face")))
                .help("write 0 for a face that never shows"));
        }
        let none = ["", "-", "no", "none", "false", "0", "[]"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(cell(self.wild)));
        let wilds: Vec<Face> = list(if none { "" } else { cell(self.wild) })
            .map(|face| parse_face(face, sides))
            .try_collect()
            .map_err(|error: Error| {
                error.help("the column `wild` holds the face that shows a joker, such as 1")
            })?;
        let faces = (0..sides)
            .map(|index| Face::at(index, sides))
            .map(|face| if wilds.contains(&face) { Face::WILD } else { face });
        let weights: Vec<_> = weights.into_iter().map(weight).try_collect()?;
        let count = match cell(self.count) {
            "" => 1,
            count => usize::try_from(parse_whole(count, None)?)
                .map_err(|_| Error::input("a count cannot be negative"))?,
        };
        let name = match cell(self.name) {
            "" => format!("die in row {}", row.number),
            name => printable(name),
        };
        Ok((Die::new(name, faces.zip(weights))?, count))
    }
}

fn list(cell: &str) -> impl Iterator<Item = &str> {
    cell.split(|c: char| c.is_whitespace() || ",;[]\"".contains(c)).filter(|word| !word.is_empty())
}

/// Also reads `28,6` and `28.6 %`.
fn weight(cell: &str) -> Result<BigRational> {
    let number = cell.trim_start_matches(['\'', '+']).trim_end_matches('%').trim();
    match number.split_once(',') {
        Some((whole, decimals)) if decimals.len() == 3 && whole != "0" => {
            Err(Error::input(format!("`{cell}` is ambiguous"))
                .help("write it with a decimal point, or with no mark at all"))
        }
        _ => parse_weight(&number.replacen(',', ".", 1)),
    }
}
