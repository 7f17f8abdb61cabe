//! Patterns: terms with spaces between them, each with an optional repeat.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::expression::{Expression, Node};
use super::fields::Field;
use super::parser::{Quoted, parse_expression};
use super::source::{ByteRange, Checked, Fault};
use super::visible::Names;

#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub text: String,
    pub terms: Vec<Term>,
    /// The letters in the terms, in alphabetical order.
    pub letters: Vec<usize>,
    pub span: ByteRange,
}

#[derive(Clone, Debug)]
pub(crate) struct Term {
    pub face: Expression,
    pub repeat: RangeInclusive<usize>,
    pub has_letters: bool,
}

impl Pattern {
    pub fn parse(quoted: &Quoted, names: &Names) -> Checked<Self> {
        let mut terms = Vec::new();
        let mut rest = quoted.text.trim_start();
        while !rest.is_empty() {
            let start = quoted.text.len() - rest.len();
            let length = term_length(rest);
            terms.push(Term::parse(&quoted.part(start..start + length), names)?);
            rest = rest[length..].trim_start();
        }
        if terms.is_empty() {
            return Err(Fault::new("a pattern needs at least one die", &quoted.span));
        }
        let letters = terms.iter().flat_map(|term| letters(&term.face)).map(|(letter, _)| letter);
        let letters = letters.sorted().dedup().collect();
        Ok(Self { text: quoted.text.into(), terms, letters, span: quoted.span.clone() })
    }

    pub fn fewest_dice(&self) -> usize {
        self.terms.iter().map(|term| *term.repeat.start()).fold(0, usize::saturating_add)
    }
}

/// One pattern, or a list of alternatives.
pub(super) fn read_patterns(dice: Field, names: &Names) -> Checked<Vec<Pattern>> {
    let list = dice.list().unwrap_or(vec![dice]);
    if list.is_empty() {
        return Err(dice.must_be("a pattern, or a list of one or more"));
    }
    list.into_iter().map(|pattern| Pattern::parse(&pattern.quoted()?, names)).collect()
}

/// Refuses a letter in some formulas that one of the patterns lacks.
pub(super) fn check_letters<'a>(
    patterns: &[Pattern],
    formulas: impl IntoIterator<Item = &'a Expression>,
) -> Checked<()> {
    for (letter, span) in formulas.into_iter().flat_map(letters) {
        if let Some(pattern) = patterns.iter().find(|pattern| !pattern.letters.contains(&letter)) {
            let message =
                format!("`{}` is not in the pattern `{}`", letter_name(letter), pattern.text);
            return Err(Fault::new(message, span));
        }
    }
    Ok(())
}

/// A term ends at a space, unless that is inside its repeat: `a{3, 5}`.
fn term_length(text: &str) -> usize {
    let mut in_repeat = false;
    let end = text.find(|c: char| {
        in_repeat = c == '{' || (in_repeat && c != '}');
        c.is_whitespace() && !in_repeat
    });
    end.unwrap_or(text.len())
}

/// The letters in an expression, with where each stands.
pub(crate) fn letters(expression: &Expression) -> impl Iterator<Item = (usize, &ByteRange)> {
    expression.parts().into_iter().filter_map(|part| match part.node {
        Node::Letter(letter) => Some((letter, &part.span)),
        _ => None,
    })
}

pub(crate) fn letter_name(letter: usize) -> char {
    char::from(b'a' + letter as u8)
}

impl Term {
    fn parse(quoted: &Quoted, names: &Names) -> Checked<Self> {
        let text = quoted.text;
        let (face, repeat) = match text.find('{') {
            Some(brace) => (quoted.part(0..brace), parse_repeat(&quoted.part(brace..text.len()))?),
            None => (quoted.clone(), 1..=1),
        };
        let face = parse_expression(&face, names).map_err(|mut fault| {
            let runs_together =
                face.text.len() > 1 && face.text.bytes().all(|c| matches!(c, b'a'..=b'm'));
            if runs_together {
                fault.message =
                    format!("put spaces between dice: `{}`", face.text.chars().take(12).join(" "));
            } else if fault.message.starts_with("expected") {
                fault.message += "; spaces part the dice of a pattern, as in `a a+1 a+2`";
            }
            fault
        })?;
        let circular = |part: &&Expression| matches!(part.node, Node::Dice | Node::Pips);
        if let Some(part) = face.parts().into_iter().find(circular) {
            let message = "`n` and `sum` come from the pattern; use them in `where` or `score`";
            return Err(Fault::new(message, &part.span));
        }
        let is_of_play =
            |part: &&Expression| !part.is_fixed() && !matches!(part.node, Node::Letter(_));
        if let Some(part) = face.parts().into_iter().find(is_of_play) {
            let message = "a pattern may have only letters, faces and params; this may stand only in `where` and `score`";
            return Err(Fault::new(message, &part.span));
        }
        let has_letters = letters(&face).next().is_some();
        Ok(Self { face, repeat, has_letters })
    }
}

fn parse_repeat(quoted: &Quoted) -> Checked<RangeInclusive<usize>> {
    let fault = |message| Fault::new(message, &quoted.span);
    let malformed = || fault("a repeat is `{3}`, `{3,5}` or `{3,}`, at the end of a term");
    let inner = quoted.text[1..].strip_suffix('}').ok_or_else(malformed)?;
    let number = |text: &str| text.trim().parse::<usize>().map_err(|_| malformed());
    let repeat = match inner.split_once(',') {
        None => number(inner)?..=number(inner)?,
        Some((least, most)) if most.trim().is_empty() => number(least)?..=usize::MAX,
        Some((least, most)) => number(least)?..=number(most)?,
    };
    if *repeat.start() == 0 {
        Err(fault("a repeat is at least 1"))
    } else if repeat.is_empty() {
        Err(fault("a repeat's least is above its most"))
    } else {
        Ok(repeat)
    }
}
