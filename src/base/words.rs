//! Numbers, lists and users' text, as they stand in a sentence.

use std::fmt::Display;

use itertools::Itertools;
use textwrap::core::Word;
use textwrap::{WordSeparator, WordSplitter, WrapAlgorithm};

/// A number with commas between its thousands.
pub(crate) fn grouped(number: impl Display) -> String {
    let text = number.to_string();
    let start = usize::from(text.starts_with('-'));
    let end = text.find('.').unwrap_or(text.len());
    let groups =
        text.as_bytes()[start..end].rchunks(3).rev().map(String::from_utf8_lossy).join(",");
    format!("{}{groups}{}", &text[..start], &text[end..])
}

/// "1 roll", "2 rolls", "2 dice".
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    match (grouped(count), noun) {
        (count, _) if count == "1" => format!("1 {noun}"),
        (count, "die") => format!("{count} dice"),
        (count, "box") => format!("{count} boxes"),
        (count, _) => format!("{count} {noun}s"),
    }
}

/// "200 to 4,000", or "200" if both ends are that.
pub(crate) fn from_to(least: i64, most: i64) -> String {
    [least, most].map(grouped).into_iter().dedup().join(" to ")
}

/// "a", "a and b", "a, b and c".
pub(crate) fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let items = items.into_iter().map(|item| item.to_string()).collect_vec();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// "2 × a, b"
pub(crate) fn tallied<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let name = |(count, name): (usize, &str)| match count {
        1 => name.to_string(),
        _ => format!("{count} × {name}"),
    };
    names.dedup_with_count().map(name).join(", ")
}

/// A figure to two decimals, or to three significant digits where that shows more.
pub(crate) fn rounded(value: f64) -> String {
    match value.abs() {
        0.0 => "0".into(),
        size if size < 1e-4 => format!("{value:.2e}"),
        size if size < 1.0 => format!("{value:.*}", (2.0 - size.log10().floor()) as usize),
        size if size >= 1e13 => format!("{value:.5e}"),
        _ => grouped(format!("{value:.2}")),
    }
}

/// How often a throw or a turn busts, as the rest of a sentence.
pub(crate) fn busts(chance: f64) -> String {
    match chance {
        0.0 => "never busts".into(),
        _ => format!("busts {} of the time", percent(chance)),
    }
}

/// A chance as a percentage that reads 0% or 100% only when it is.
pub(crate) fn percent(chance: f64) -> String {
    match chance {
        1.0 => "100%".into(),
        0.99995.. if chance < 1.0 => "over 99.99%".into(),
        _ => format!("{}%", rounded(100.0 * chance)),
    }
}

/// A chance as "1 in 43".
pub(crate) fn one_in(chance: f64) -> String {
    match 1.0 / chance {
        odds if odds.is_infinite() => "never".into(),
        odds if odds >= 1e15 => format!("1 in {odds:.2e}"),
        odds if odds >= 99.95 => format!("1 in {}", grouped(odds.round())),
        // Two decimals would make these "1 in 1".
        odds if 1.0 < odds && odds < 1.0001 => "nearly always".into(),
        odds if 1.0 < odds && odds < 1.01 => format!("1 in {odds:.4}"),
        odds if odds < 2.0 => format!("1 in {}", (odds * 100.0).round() / 100.0),
        odds => format!("1 in {}", (odds * 10.0).round() / 10.0),
    }
}

/// A name is suggested for one that was typed if its [`similarity`] is at least this.
const SIMILAR: f64 = 0.6;
/// With no name to suggest, the known ones are listed if they are no more than this.
const MOST_LISTED: usize = 30;

/// Says that `typed` is none of `known`, and which of them was probably meant.
pub(crate) fn unknown<'a>(
    what: &str,
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    let known = known.into_iter().collect_vec();
    let typed_lower = typed.to_lowercase();
    let nearest = known
        .iter()
        .rev()
        .map(|name| (similarity(&typed_lower, &name.to_lowercase()), name))
        .filter(|(similarity, _)| *similarity >= SIMILAR)
        .max_by(|a, b| a.0.total_cmp(&b.0));
    let hint = match nearest {
        Some((_, name)) => format!("; did you mean `{name}`?"),
        None if known.is_empty() || known.len() > MOST_LISTED => String::new(),
        None => format!("; choose from {}", known.iter().join(", ")),
    };
    format!("unknown {what} `{}`{hint}", shortened(typed, 60))
}

/// From 0 to 1, by edit distance. The start or the end of a name is always [`SIMILAR`] to it.
fn similarity(typed: &str, name: &str) -> f64 {
    // Edit distance takes quadratic time.
    const LONGEST: usize = 200;
    if typed.len() > LONGEST || name.len() > LONGEST {
        return 0.0;
    }
    let is_part = typed.len() >= 3 && (name.starts_with(typed) || name.ends_with(typed));
    let by_edits = strsim::normalized_damerau_levenshtein(typed, name);
    if is_part { SIMILAR + (1.0 - SIMILAR) * by_edits } else { by_edits }
}

/// A name without case, spacing or punctuation.
pub(crate) fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// As [`plain`], with digits for the faces of a die: "Four of a kind" is `4ofakind`, and both
/// "Ones" and "Aces" are `1s`.
pub(crate) fn plain_with_digits(name: &str) -> String {
    let words = ["one", "two", "three", "four", "five", "six"];
    let name = plain(name).replace("sixes", "sixs");
    let name = if ["ace", "aces"].contains(&&*name) { "ones".into() } else { name };
    (1..).zip(words).fold(name, |name, (digit, word)| name.replace(word, &digit.to_string()))
}

pub(crate) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// At most `most` characters of a text.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    match text.chars().nth(most) {
        Some(_) => text.chars().take(most - 1).chain(['…']).collect(),
        None => text.into(),
    }
}

/// Spells out the characters that would drive a terminal, reorder a line or break an SVG file.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        let reorders = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || reorders || matches!(c, '\u{fffe}' | '\u{ffff}') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// The words of a text, each with the space after it. Numbers side by side count as one word, since
/// they are probably dice.
pub(crate) fn unbroken(text: &str) -> Vec<&str> {
    let is_die =
        |word: &str| word.trim_end_matches([' ', ':', ',', '.', ';', ')']).parse::<u8>().is_ok();
    let (words, mut rest) = (text.split_inclusive(' ').collect_vec(), text);
    let take = |words: &[&str]| {
        let (unit, after) = rest.split_at(words.iter().map(|word| word.len()).sum());
        rest = after;
        unit
    };
    words.chunk_by(|a, b| is_die(a) && is_die(b)).map(take).collect()
}

pub(crate) fn wrapped(text: &str) -> String {
    // Fixed, so that output is the same bytes on every terminal.
    const LINE_WIDTH: usize = 100;
    let words = WordSeparator::Custom(|line| Box::new(unbroken(line).into_iter().map(Word::from)));
    let options = textwrap::Options::new(LINE_WIDTH).word_separator(words).break_words(false);
    let options = options.wrap_algorithm(WrapAlgorithm::FirstFit);
    textwrap::fill(text, options.word_splitter(WordSplitter::NoHyphenation))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        assert_eq!(grouped(-1_234_567.25), "-1,234,567.25");
        assert_eq!(grouped(999), "999");
        assert_eq!(rounded(0.012_345), "0.0123");
        assert_eq!(rounded(1234.567), "1,234.57");
        assert_eq!(percent(0.999_999), "over 99.99%");
        assert_eq!(percent(1e-9), "1.00e-7%");
        assert_eq!(one_in(5.0 / 216.0), "1 in 43.2");
        assert_eq!([0.999, 0.999_999].map(one_in), ["1 in 1.0010", "nearly always"]);
        assert_eq!(counted(2, "die"), "2 dice");
    }

    #[test]
    fn the_nearest_name_is_suggested_only_when_near() {
        let names = ["goal", "floor"];
        assert_eq!(unknown("key", "gaol", names), "unknown key `gaol`; did you mean `goal`?");
        assert_eq!(unknown("key", "zz", names), "unknown key `zz`; choose from goal, floor");
    }
}
