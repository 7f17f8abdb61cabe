//! What calamine does not tell of a workbook's sheets, such as which rows are hidden.

use std::collections::{BTreeSet, HashMap};
use std::io::{BufReader, Cursor, Read, Seek};

use calamine::Dimensions;
use itertools::Itertools;
use quick_xml::events::Event;
use zip::ZipArchive;

use crate::base::{Error, limits};

pub(super) type Fallible<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Rows and columns count from 0.
#[derive(Default)]
pub(super) struct Outline {
    pub hidden: BTreeSet<u32>,
    /// In xlsx files, the rows with a cell that is struck through.
    pub struck: BTreeSet<u32>,
    /// Whether the workbook asks to be calculated when it is opened.
    pub is_stale: bool,
    /// These two are of ods files alone.
    pub merged: Vec<Dimensions>,
    pub uncomputed: Vec<(u32, u32)>,
}

/// One for each sheet, in order.
pub(super) fn outlines(bytes: &[u8]) -> Fallible<Vec<Outline>> {
    if !bytes.starts_with(b"PK") {
        return of_xls(bytes);
    }
    let mut parts = ZipArchive::new(Cursor::new(bytes))?;
    // A part is verified only at its end, and calamine stops after the last cell.
    for part in 0..parts.len() {
        let read = std::io::copy(&mut parts.by_index(part)?, &mut std::io::sink());
        read.map_err(|cause| {
            Error::input(format!("this workbook is damaged: {cause}")).caused_by(cause)
        })?;
    }
    if parts.index_for_name("content.xml").is_some() {
        of_ods(&mut parts)
    } else {
        of_xlsx(&mut parts)
    }
}

/// Visits each element of the part whose path ends so, with its attributes by name.
fn elements(
    parts: &mut ZipArchive<impl Read + Seek>,
    ending: &str,
    mut visit: impl FnMut(&str, HashMap<String, String>) -> Fallible<()>,
) -> Fallible<()> {
    let is_it = |part: &usize| {
        parts
            .name_for_index(*part)
            .is_some_and(|name| name.is_ok_and(|name| name.ends_with(ending)))
    };
    let part = parts
        .index_for_name(ending)
        .or((0..parts.len()).find(is_it))
        .ok_or(format!("it has no {ending}"))?;
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(parts.by_index(part)?));
    loop {
        match reader.read_event_into(&mut Vec::new())? {
            Event::Start(element) | Event::Empty(element) => {
                let attributes = element.attributes().flatten();
                let pairs = attributes
                    .map(|pair| (pair.key.local_name().as_ref().into(), pair.value.into()));
                visit(element.local_name().as_ref(), pairs.collect())?;
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

fn of_xlsx(parts: &mut ZipArchive<impl Read + Seek>) -> Fallible<Vec<Outline>> {
    let is_set = |flag: Option<&String>| flag.is_some_and(|flag| flag == "1" || flag == "true");
    let (mut ids, mut targets, mut is_stale) = (Vec::new(), HashMap::new(), false);
    elements(parts, "workbook.xml", |name, mut attributes| {
        ids.extend(attributes.remove("id").filter(|_| name == "sheet"));
        is_stale |= is_set(attributes.get("fullCalcOnLoad"));
        Ok(())
    })?;
    elements(parts, "workbook.xml.rels", |_, mut attributes| {
        targets.extend(attributes.remove("Id").zip(attributes.remove("Target")));
        Ok(())
    })?;
    let struck_styles = struck_styles(parts).unwrap_or_default();
    let outline = |id: &String| {
        let (mut outline, mut row) = (Outline { is_stale, ..Outline::default() }, 0_u32);
        let mut is_struck = false;
        let target = targets.get(id).ok_or("a sheet is missing")?.trim_start_matches(['/', '.']);
        elements(parts, target, |name, attributes| {
            if name == "row" {
                row = attributes
                    .get("r")
                    .map_or(Ok(row.saturating_add(1)), |number| number.parse())?;
                outline
                    .hidden
                    .extend(row.checked_sub(1).filter(|_| is_set(attributes.get("hidden"))));
            } else if name == "c" {
                is_struck = attributes.get("s").is_some_and(|style| struck_styles.contains(style));
            } else if is_struck && matches!(name, "v" | "is") {
                outline.struck.extend(row.checked_sub(1));
            }
            Ok(())
        })?;
        Ok(outline)
    };
    ids.iter().map(outline).collect()
}

/// The numbers of the cell styles whose font is struck through.
fn struck_styles(parts: &mut ZipArchive<impl Read + Seek>) -> Fallible<BTreeSet<String>> {
    let (mut fonts, mut styles) = (Vec::new(), Vec::new());
    elements(parts, "styles.xml", |name, attributes| {
        let is_off = attributes.get("val").is_some_and(|given| given == "0" || given == "false");
        match (name, fonts.last_mut()) {
            ("font", _) => fonts.push(false),
            ("strike", Some(is_struck)) => *is_struck = !is_off,
            ("cellXfs", _) => styles.clear(),
            ("xf", _) => {
                styles.push(attributes.get("fontId").map_or(Ok(0), |number| number.parse())?)
            }
            _ => {}
        }
        Ok(())
    })?;
    let struck = styles.iter().positions(|font: &usize| fonts.get(*font) == Some(&true));
    Ok(struck.map(|style| style.to_string()).collect())
}

fn of_ods(parts: &mut ZipArchive<impl Read + Seek>) -> Fallible<Vec<Outline>> {
    let (mut outlines, mut rows, mut column) = (Vec::new(), 0..0, 0_u32);
    let (mut is_hidden, mut widest, mut in_earlier_sheets, mut cells) = (false, 0, 0, 0);
    elements(parts, "content.xml", |name, attributes| {
        let count = |name: &str| attributes.get(name).map_or(Ok(1), |number| number.parse::<u32>());
        match (name, outlines.last_mut()) {
            ("table", _) => {
                outlines.push(Outline::default());
                (rows, widest, in_earlier_sheets) = (0..0, 0, cells);
            }
            ("table-row", _) => {
                (rows, column) =
                    (rows.end..count("number-rows-repeated")?.saturating_add(rows.end), 0);
                is_hidden =
                    attributes.get("visibility").is_some_and(|visibility| visibility != "visible");
            }
            ("table-cell" | "covered-table-cell", Some(outline)) => {
                let start = (rows.start, column);
                column = column.saturating_add(count("number-columns-repeated")?);
                if attributes.contains_key("value-type") {
                    widest = widest.max(u64::from(column));
                    cells = in_earlier_sheets + widest * u64::from(rows.end);
                    check_cells(cells, rows.end)?;
                    outline.hidden.extend(rows.clone().filter(|_| is_hidden));
                    let last =
                        rows.start.saturating_add(count("number-rows-spanned")?.saturating_sub(1));
                    outline
                        .merged
                        .extend((last > start.0).then(|| Dimensions::new(start, (last, start.1))));
                } else if attributes.contains_key("formula") {
                    outline.uncomputed.push(start);
                }
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(outlines)
}

/// An xls file is a list of records, each a kind and a length and then its bytes. See [MS-XLS].
fn of_xls(bytes: &[u8]) -> Fallible<Vec<Outline>> {
    let [sheet, row, extent, end]: [u32; 4] = [0x0085, 0x0208, 0x0200, 0x000a];
    let (mut file, mut stream) = (cfb::CompoundFile::open(Cursor::new(bytes))?, Vec::new());
    file.open_stream(if file.is_stream("Book") { "Book" } else { "Workbook" })?
        .read_to_end(&mut stream)?;
    let number = |at: usize, size: usize| {
        stream.iter().skip(at).take(size).rfold(0, |number, byte| number << 8 | u32::from(*byte))
    };
    let records = |start: usize| {
        let starts =
            std::iter::successors(Some(start), move |at| Some(at + 4 + number(at + 2, 2) as usize));
        starts
            .take_while(|at| *at < stream.len() && number(*at, 2) != end)
            .map(|at| (number(at, 2), at + 4))
    };
    let (mut outlines, mut cells) = (Vec::new(), 0);
    for (_, at) in records(0).filter(|(kind, _)| *kind == sheet) {
        let mut outline = Outline::default();
        for (kind, at) in records(number(at, 4) as usize) {
            outline
                .hidden
                .extend((kind == row && number(at + 12, 1) & 0x20 > 0).then(|| number(at, 2)));
            if kind == extent {
                let rows = number(at + 4, 4).min(u32::from(u16::MAX));
                cells += u64::from(rows * number(at + 10, 2));
                check_cells(cells, rows)?;
            }
        }
        outlines.push(outline);
    }
    Ok(outlines)
}

/// For ods and xls files, calamine fills the whole rectangle around each sheet's cells.
fn check_cells(cells: u64, row: u32) -> Fallible<()> {
    let advice = format!("look for a stray cell in row {row}, or save the file as xlsx or CSV");
    Ok(limits::SHEET_CELLS.check(cells).map_err(|error| error.help(advice))?)
}
