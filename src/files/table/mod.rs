//! Tables as people save them: from bytes to rows, to the tables among those, to columns by role.

mod columns;
mod delimited;
mod json;
mod row;
mod split;
mod workbook;

pub(crate) use columns::{DataTable, Heading, Role, named, numbered};
use itertools::Itertools;
use row::Sheet;
pub(crate) use row::{Row, in_row};

use crate::context::Context;
use crate::dice::Faces;
use crate::error::{Error, ErrorKind, Result};
use crate::message::{message, option};
use crate::text;

/// Names in a table may come from any European edition of Excel.
pub(crate) const REGION: &str = "eu";

/// What the user has said about a file, where it cannot be told from the file itself.
pub(crate) struct Layout {
    pub delimiter: Option<u8>,
    /// Each role, with what its option gave. The first says what a row is about.
    pub columns: Vec<(&'static Role, Vec<String>)>,
}

pub(crate) struct Reader<'a> {
    pub layout: &'a Layout,
    pub faces: Faces,
    pub context: &'a Context,
    /// Whether a cell holds data, even wrong data, and not words.
    pub is_figure: &'a dyn Fn(&str) -> bool,
}

/// An item for each row, with the row's number.
pub(crate) type Items<T> = Vec<(usize, T)>;

impl Reader<'_> {
    /// What `items` makes of each table, and notes on what was passed over or may surprise.
    pub fn read<T: PartialEq>(
        &self,
        bytes: &[u8],
        items: impl Fn(&mut DataTable) -> Result<Items<T>>,
    ) -> Result<(Items<T>, Vec<String>)> {
        let read = |sheets: &[Sheet], with_headers| {
            let (mut all, mut notes) = (Vec::new(), Vec::new());
            for sheet in sheets {
                let (tables, outside) = self.split(sheet, with_headers);
                notes.extend(split::passed_over(outside).map(|it| sheet.placed(it)));
                for mut table in tables {
                    table.place = all.len();
                    let read = table.check().and_then(|()| items(&mut table));
                    all.push(read.map_err(|error| sheet.blame(error))?);
                    notes.extend(table.into_notes().iter().map(|it| sheet.placed(it)));
                }
                notes.extend(sheet.notes.iter().cloned());
            }
            notes.extend((all.len() > 1).then(|| format!("read {} tables", all.len())));
            Ok((all.into_iter().concat(), notes.into_iter().unique().collect_vec()))
        };
        if text::is_workbook(bytes) {
            return best_reading([workbook::read(bytes)], read);
        }
        let (text, encoding) = text::decode(bytes, REGION)?;
        let text = if text.contains('│') { text.replace('│', "|") } else { text };
        let (items, mut notes) = match json::read(&text, self) {
            Some(sheet) => best_reading([sheet.map(|it| vec![it])], read)?,
            None => best_reading(delimited::readings(&text, self.layout.delimiter), read)?,
        };
        let guess = Some(encoding.name()).filter(|name| !name.starts_with("UTF"));
        notes.extend(guess.map(|it| format!("read as {it}; if names look wrong, save as UTF-8")));
        Ok((items, notes))
    }
}

/// A header settles which reading is meant. Without one, all that read must agree.
fn best_reading<T: PartialEq>(
    readings: impl IntoIterator<Item = Result<Vec<Sheet>>>,
    read: impl Fn(&[Sheet], bool) -> Result<(Items<T>, Vec<String>)>,
) -> Result<(Items<T>, Vec<String>)> {
    let mut attempts: Vec<Result<_>> = Vec::new();
    for sheets in readings {
        // A file that is too large must not be read with a less likely delimiter.
        let sheets = match sheets {
            Err(error) if error.kind() != ErrorKind::Limit || !attempts.is_empty() => {
                attempts.push(Err(error));
                continue;
            }
            sheets => sheets?,
        };
        let found = read(&sheets, true)?;
        if !found.0.is_empty() {
            return Ok(found);
        }
        // Commas and spaces also stand between dice. After a likelier delimiter, commas must
        // explain every row, and spaces are not tried.
        let least = match &sheets[..] {
            [it] if it.delimiter == b' ' && !attempts.is_empty() => continue,
            [it] if it.delimiter == b',' && !attempts.is_empty() => it.rows.len(),
            _ => 1,
        };
        attempts.push(read(&sheets, false));
        attempts.pop_if(|it| it.as_ref().is_ok_and(|(items, _)| items.len() < least));
    }
    if let Some((one, other)) = attempts.iter().flatten().next_tuple()
        && let Some(((row, _), _)) = one.0.iter().zip(&other.0).find(|(a, b)| a != b)
    {
        let message = format!("row {row} reads in two ways, as it has two kinds of delimiter");
        return Err(Error::input(message)
            .help(message!["say which parts the columns with ", option("delimiter")]));
    }
    attempts.into_iter().find_or_first(Result::is_ok).unwrap_or(Ok(Default::default()))
}
