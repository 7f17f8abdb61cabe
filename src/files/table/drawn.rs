//! The rows of tables that are drawn with `|`, as in Markdown and Gherkin.

use pulldown_cmark::{Event, Options, Parser, Tag};

use super::row::{Row, RowMark, Sheet, is_rule};
use crate::base::Result;

const MARKDOWN: Options = Options::ENABLE_TABLES.union(Options::ENABLE_STRIKETHROUGH);

/// `None` if the text has no such table. A line of `|` outside Markdown's own tables is a row too.
pub(super) fn read(text: &str) -> Option<Result<Sheet>> {
    let text = text.contains(['|', '│']).then(|| text.replace('│', "|"))?;
    let (mut tables, mut comments) = (Vec::new(), Vec::new());
    for (event, span) in Parser::new_ext(&text, MARKDOWN).into_offset_iter() {
        let is_comment = || text[span.clone()].trim().starts_with("<!--");
        match event {
            Event::Start(Tag::Table(_)) => tables.push(span),
            Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) if is_comment() => {
                comments
                    .extend(text[span.clone()].find("-->").map(|end| span.start..span.start + end));
            }
            _ => {}
        }
    }
    (!tables.is_empty() || text.lines().any(|line| line.trim().starts_with('|'))).then_some(())?;
    let (mut sheet, mut is_after_prose) = (Sheet { delimiter: b'|', ..Sheet::default() }, false);
    let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let read = lines.try_for_each(|(number, line)| {
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        let is_in = |spans: &[std::ops::Range<usize>]| {
            spans[..spans.partition_point(|span| span.start <= start)]
                .last()
                .is_some_and(|span| start < span.end)
        };
        let is_comment = is_in(&comments) || line.starts_with('#') && !is_in(&tables);
        if is_comment || !line.contains('|') && !is_in(&tables) && !is_rule(line) {
            is_after_prose |= !is_comment;
            return sheet.push(Row::new(number, &[line], RowMark::Prose));
        }
        let (cells, mut mark) = cells(line);
        // Gherkin has no rule under a header.
        let is_all_words = cells.iter().skip(1).all(|cell| cell.contains(char::is_alphabetic));
        let opens_examples =
            std::mem::take(&mut is_after_prose) && tables.is_empty() && is_all_words;
        let opens_table = tables.binary_search_by_key(&start, |table| table.start).is_ok();
        if opens_examples || opens_table && line.contains(char::is_alphabetic) {
            mark = RowMark::Header;
        }
        sheet.add(line, Row::new(number, &cells, mark))
    });
    Some(read.map(|()| sheet))
}

/// The text of each cell. Struck text is left out, unless a cell has no other.
fn cells(line: &str) -> (Vec<String>, RowMark) {
    // Under a header of its own, a row loses no cell for having too many.
    let (width, rest) = (line.matches('|').count() + 1, line.strip_prefix('|'));
    let table =
        format!("{}\n{}\n|{}", "|-".repeat(width), "|-".repeat(width), rest.unwrap_or(line));
    let (mut cells, mut is_struck) = (Vec::<[String; 2]>::new(), false);
    for event in Parser::new_ext(&table, MARKDOWN) {
        match (event, cells.last_mut()) {
            (Event::Start(Tag::TableCell), _) => cells.push(Default::default()),
            (Event::Start(Tag::Strikethrough), _) => is_struck = true,
            (Event::End(end), _) if end == Tag::Strikethrough.to_end() => is_struck = false,
            (Event::Text(text) | Event::Code(text), Some(cell)) => {
                cell[usize::from(is_struck)] += &text
            }
            (Event::InlineHtml(tag), Some([kept, _])) => match &*tag.to_lowercase() {
                "<del>" | "<s>" | "<strike>" => is_struck = true,
                "</del>" | "</s>" | "</strike>" => is_struck = false,
                // A footnote's number must not pass for a die or a digit.
                "<sup>" | "<sub>" => kept.push('^'),
                _ => kept.push(' '),
            },
            _ => {}
        }
    }
    let (mut texts, mut mark) = (Vec::from_iter(rest.map(|_| String::new())), RowMark::Plain);
    for [kept, struck] in cells.into_iter().skip(width) {
        let is_all_struck = kept.trim().is_empty() && !struck.is_empty();
        mark = if is_all_struck { RowMark::Doubtful("struck") } else { mark };
        texts.push(if is_all_struck { struck } else { kept });
    }
    texts.truncate(texts.iter().rposition(|text| !text.is_empty()).map_or(0, |last| last + 1));
    (texts, mark)
}
