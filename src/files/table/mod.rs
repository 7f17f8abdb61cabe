//! Tables as people save them: from bytes to rows, to the tables among those, to columns by role.

mod columns;
mod delimited;
mod drawn;
mod json;
mod layout;
#[cfg(feature = "files")]
mod outline;
mod row;
mod split;
mod totals;
#[cfg(feature = "files")]
mod workbook;

pub(crate) use columns::{DataTable, Heading, Role, named, numbered};
use encoding_rs::Encoding;
use itertools::Itertools;
pub(crate) use layout::{Delimiter, Layout, layout};
use row::Sheet;
pub(crate) use row::{Row, in_row};

use crate::base::{Context, Error, ErrorKind, Result, text};
use crate::dice::Faces;

pub(crate) struct Reader<'a> {
    pub layout: &'a Layout,
    /// A header names one role of each of these groups.
    pub needed: &'a [&'a [&'static Role]],
    pub optional: &'a [&'static Role],
    pub faces: Faces,
    pub context: &'a Context,
    /// Whether a cell holds data, even wrong data, and not words.
    pub is_figure: &'a dyn Fn(&str) -> bool,
    /// Whether a row looks like data wherever it stands.
    pub is_record: &'a dyn Fn(&Row) -> bool,
}

/// An item for each row, with the row's number.
pub(crate) type Items<T> = Vec<(usize, T)>;

impl Reader<'_> {
    /// What `items` makes of each table, and notes on what was passed over or may surprise.
    pub fn read<T>(
        &self,
        bytes: &[u8],
        items: impl Fn(&mut DataTable) -> Result<Items<T>>,
    ) -> Result<(Items<T>, Vec<String>)> {
        let (sheets, encoding) = self.sheets(bytes)?;
        let (mut all, mut notes, has_header) = (Vec::new(), Vec::new(), self.has_header(&sheets));
        for sheet in &sheets {
            let place = sheet.name.iter().map(|name| format!("sheet `{name}`: ")).join("");
            let mut read = || {
                let (tables, mut remarks) = self.split(sheet, has_header)?;
                for mut table in tables {
                    table.place = all.len();
                    table.header.map_or(Ok(()), |header| check_decoding(header, encoding))?;
                    all.push(table.check().and_then(|()| items(&mut table))?);
                    remarks.extend(table.into_notes()?);
                }
                notes.extend(
                    remarks.iter().chain(&sheet.notes).map(|remark| format!("{place}{remark}")),
                );
                Ok(())
            };
            read().map_err(|error: Error| {
                place.strip_suffix(": ").into_iter().fold(error, Error::at)
            })?;
        }
        notes.extend((all.len() > 1).then(|| format!("read {} tables", all.len())));
        let guess = Some(encoding.name()).filter(|name| !name.starts_with("UTF"));
        notes.extend(
            guess.map(|name| format!("read as {name}; if names look wrong, save as UTF-8")),
        );
        Ok((all.into_iter().concat(), notes.into_iter().unique().collect()))
    }

    /// Of the ways to part a text's columns, the first that shows a header, or else the likeliest.
    fn sheets(&self, bytes: &[u8]) -> Result<(Vec<Sheet>, &'static Encoding)> {
        #[cfg(feature = "files")]
        if text::is_workbook(bytes) {
            return Ok((workbook::read(bytes)?, encoding_rs::UTF_8));
        }
        let (text, encoding) = text::decode(bytes)?;
        if let Some(sheet) = json::read(&text, self) {
            return Ok((vec![sheet?], encoding));
        }
        let mut likeliest = None;
        for sheets in
            delimited::readings(&text, self.layout.delimiter).map_ok(|reading| vec![reading])
        {
            match sheets {
                Ok(sheets) if self.has_header(&sheets) => return Ok((sheets, encoding)),
                Err(error) if error.kind() == ErrorKind::Limit && likeliest.is_none() => {
                    return Err(error);
                }
                sheets => likeliest = likeliest.or(Some(sheets)),
            }
        }
        Ok((likeliest.transpose()?.unwrap_or_default(), encoding))
    }

    fn has_header(&self, sheets: &[Sheet]) -> bool {
        sheets.iter().any(|sheet| sheet.rows.iter().any(|row| self.header_columns(row).is_some()))
    }

    fn roles(&self) -> impl Iterator<Item = &'static Role> {
        self.needed.iter().copied().flatten().chain(self.optional).copied()
    }
}

/// One stray byte makes all of a UTF-8 file decode as something else, and its headings with it.
fn check_decoding(header: &Row, encoding: &'static Encoding) -> Result<()> {
    let was_utf8 =
        |cell: &str| str::from_utf8(&encoding.encode(cell).0).is_ok_and(|decoded| decoded != cell);
    header.cells().find(|cell| cell.contains('\u{fffd}') || was_utf8(cell)).map_or(Ok(()), |cell| {
        let error = Error::input(format!("the heading `{cell}` was damaged by its encoding"));
        Err(in_row(header.number)(error.help("mend the file, and save it as UTF-8")))
    })
}
