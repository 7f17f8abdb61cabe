//! Dice as people type them: `1 1 5`, `1,1,5`, `1-1-5`, `[1, 1, 5]`, `115`, `⚀⚀⚄`, `coin shark`.

use itertools::Itertools;

use super::{Face, Faces, Label, Roll};
use crate::base::words::shortened;
use crate::base::{Error, Result, limits};

const PICTURES: std::ops::RangeInclusive<char> = '⚀'..='⚅';

/// Reads dice in the order typed. No dice at all is the empty roll.
pub(crate) fn parse_roll(text: &str, faces: Faces) -> Result<Roll> {
    parse_dice(text, faces, |word| parse_face(word, faces))
}

/// As [`parse_roll`], with each die read by `face`.
pub(crate) fn parse_dice(
    text: &str,
    faces: Faces,
    face: impl Fn(&str) -> Result<Face>,
) -> Result<Roll> {
    // Where a face is negative, a dash could be its sign.
    let has_signs = faces.value(faces.at(0)).is_some_and(|lowest| lowest < 0);
    let mut words = words(text, if has_signs { &[] } else { &['-', '–'] });
    let alone = words.len() == 1;
    // Only a lone word is read a character a die: in `1 12 5` the 12 is a mistake.
    let runs_together = |word: &str| {
        let digits = word.bytes().all(|c| matches!(c, b'0'..=b'9' | b'w' | b'W'));
        (alone && faces.are_digits() && digits) || word.chars().all(|c| PICTURES.contains(&c))
    };
    if words.iter().all(|word| runs_together(word)) {
        words = words.iter().flat_map(|word| word.split_inclusive(|_| true)).collect();
    }
    limits::DICE.check(words.len())?;
    words.into_iter().map(face).process_results(|dice| Roll::of(faces, dice))
}

fn words<'a>(text: &'a str, dashes: &[char]) -> Vec<&'a str> {
    let separates = |c: char| c.is_whitespace() || ",;|[](){}\"'\u{fe0e}\u{fe0f}".contains(c);
    let spaced = text.split(separates).filter(|word| !word.is_empty()).collect_vec();
    let mut words = Vec::with_capacity(spaced.len());
    for (place, word) in spaced.iter().enumerate() {
        // A dash parts two dice; anywhere else it is a minus sign, and so no face.
        let between = 0 < place && place + 1 < spaced.len();
        if word.split(dashes).all(|piece| !piece.is_empty()) {
            words.extend(word.split(dashes));
        } else if !(between && word.strip_prefix(dashes) == Some("")) {
            words.push(word);
        }
    }
    words
}

/// Reads one face: `5`, `5.0`, `⚄`, a name, `w` or `wild`.
pub(crate) fn parse_face(word: &str, faces: Faces) -> Result<Face> {
    if word.eq_ignore_ascii_case("w") || word.eq_ignore_ascii_case("wild") {
        return Ok(Face::WILD);
    }
    let value = match word.chars().exactly_one() {
        Ok(c) if PICTURES.contains(&c) => Some(c as i64 - *PICTURES.start() as i64 + 1),
        _ => word.strip_suffix(".0").unwrap_or(word).parse().ok(),
    };
    let label = value.map_or_else(|| Label::Name(word.into()), Label::Number);
    faces.find(&label).ok_or_else(|| no_such_face(word, faces))
}

pub(crate) fn no_such_face(word: &str, faces: Faces) -> Error {
    let word = shortened(word, 30);
    Error::input(format!("`{word}` is not a face: the dice show {faces}, and w is wild"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_reads_alike() {
        for text in ["1 5 1", "1,5,1", "[1, 5, 1]", "151", "1-5-1", "1 - 5 - 1", "⚀⚄⚀", "⚀ ⚄⚀"]
        {
            assert_eq!(
                parse_roll(text, Faces::numbered(6)).unwrap().to_string(),
                "1 5 1",
                "{text}"
            );
        }
        assert_eq!(parse_roll("1w", Faces::numbered(6)).unwrap().to_string(), "1 w");
        assert_eq!(parse_roll("12", Faces::numbered(12)).unwrap().to_string(), "12");
        assert!(parse_roll("[]", Faces::numbered(6)).unwrap().is_empty());
    }

    #[test]
    fn what_is_no_face_is_refused() {
        for text in ["7", "0", "-1", "1 -1", "1 12 5", "1--1", "1.5", "x", "-", "1 1 -", "1 256"] {
            assert!(parse_roll(text, Faces::numbered(6)).is_err(), "{text}");
        }
    }
}
