//! A Pratt parser for expressions.

use std::ops::Range;

use super::expression::{Expression, Node, Operator};
use super::fields::Field;
use super::source::{ByteRange, Checked, Fault};
use super::visible::Names;
use crate::base::limits;
use crate::base::words::shortened;

// How tightly each kind of operator binds.
const OR: u8 = 1;
const AND: u8 = 2;
const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const SUM: u8 = 5;
const PRODUCT: u8 = 6;
const NEGATION: u8 = 7;
const POWER: u8 = 8;

/// The tokens of two characters, with those that other languages have and a message corrects.
const PAIRS: [&str; 7] = ["==", "!=", "<=", ">=", "&&", "||", "**"];

/// A string from a rule file, or a part of one.
#[derive(Clone)]
pub(crate) struct Quoted<'a> {
    pub text: &'a str,
    pub span: ByteRange,
    /// The file holds the text as it is, with no escapes, so carets can point inside it.
    pub verbatim: bool,
}

impl Quoted<'_> {
    pub fn part(&self, range: Range<usize>) -> Self {
        let span = match &self.span {
            Some(whole) if self.verbatim => {
                Some(whole.start + range.start..whole.start + range.end)
            }
            whole => whole.clone(),
        };
        Self { text: &self.text[range], span, verbatim: self.verbatim }
    }
}

pub(crate) fn parse_expression(quoted: &Quoted, names: &Names) -> Checked<Expression> {
    let mut parser = Parser { quoted, names, token: 0..0, consumed: 0, nesting: 0 };
    parser.advance();
    let expression = parser.expression(0)?;
    match parser.peek() {
        "" => Ok(expression),
        _ => Err(parser.unexpected("an operator")),
    }
}

/// A whole number, or an expression in quotes.
pub(crate) fn read_formula(field: Field, names: &Names) -> Checked<Expression> {
    if field.is_text() {
        parse_expression(&field.quoted()?, names)
    } else {
        Ok(Expression::number(field.whole()?, field.span()))
    }
}

struct Parser<'a> {
    quoted: &'a Quoted<'a>,
    names: &'a Names<'a>,
    token: Range<usize>,
    /// Where the token before this one ends.
    consumed: usize,
    nesting: usize,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> &'a str {
        &self.quoted.text[self.token.clone()]
    }

    fn advance(&mut self) {
        self.consumed = self.token.end;
        let rest = self.quoted.text[self.consumed..].trim_start();
        let start = self.quoted.text.len() - rest.len();
        let in_word = |c: char| c.is_alphanumeric() || c == '_';
        let length = match rest.chars().next() {
            None => 0,
            Some(c) if in_word(c) => rest.find(|c| !in_word(c)).unwrap_or(rest.len()),
            Some(_) if PAIRS.iter().any(|pair| rest.starts_with(pair)) => 2,
            Some(c) => c.len_utf8(),
        };
        self.token = start..start + length;
    }

    fn eat(&mut self, token: &str) -> bool {
        let found = self.peek() == token;
        if found {
            self.advance();
        }
        found
    }

    fn expect(&mut self, token: &str) -> Checked<()> {
        if self.eat(token) { Ok(()) } else { Err(self.unexpected(&format!("`{token}`"))) }
    }

    fn token_span(&self) -> ByteRange {
        self.quoted.part(self.token.clone()).span
    }

    fn unexpected(&self, wanted: &str) -> Fault {
        let instead = |right| format!("write `{right}` in place of `{}`", self.peek());
        let message = match self.peek() {
            "" => format!("expected {wanted}, but the expression ends"),
            "=" => instead("=="),
            "&&" | "&" => instead("and"),
            "||" | "|" => instead("or"),
            "!" => instead("not"),
            "**" => instead("^"),
            "×" => instead("*"),
            "−" | "–" => instead("-"),
            "." => "expressions work on whole numbers only".into(),
            found => format!("expected {wanted}, found `{}`", shortened(found, 30)),
        };
        Fault::new(message, &self.token_span())
    }

    /// Parses operators that bind at least as tightly as `least`.
    fn expression(&mut self, least: u8) -> Checked<Expression> {
        self.nesting += 1;
        if self.nesting as u64 > limits::EXPRESSION_DEPTH.most {
            return Err(Fault::at(&self.token_span())(limits::EXPRESSION_DEPTH.passed()));
        }
        let start = self.token.start;
        let mut left = self.operand(least)?;
        let mut compared = false;
        while let Some((operator, precedence)) =
            infix(self.peek()).filter(|(_, precedence)| *precedence >= least)
        {
            if precedence == COMPARISON && compared {
                let message = "comparisons cannot be chained; join them with `and`";
                return Err(Fault::new(message, &self.token_span()));
            }
            compared = precedence == COMPARISON;
            self.advance();
            let right = self.expression(if operator == Operator::Power {
                precedence
            } else {
                precedence + 1
            })?;
            left = self.apply(operator, vec![left, right], start)?;
        }
        self.nesting -= 1;
        Ok(left)
    }

    fn operand(&mut self, least: u8) -> Checked<Expression> {
        let start = self.token.start;
        if self.eat("(") {
            let inner = self.expression(0)?;
            self.expect(")")?;
            return Ok(inner);
        }
        let (operator, operands) = match self.peek() {
            "-" => (Operator::Negate, self.prefixed(NEGATION)?),
            "not" if least <= NOT => (Operator::Not, self.prefixed(NOT)?),
            "if" => (Operator::If, self.arguments(3..4, "if(condition, then, otherwise)")?),
            "min" => (Operator::Min, self.arguments(2..usize::MAX, "min(x, y)")?),
            "max" => (Operator::Max, self.arguments(2..usize::MAX, "max(x, y)")?),
            "abs" => (Operator::Abs, self.arguments(1..2, "abs(x)")?),
            "held" if self.names.calls("held") => {
                (Operator::Held, self.arguments(1..2, "held(face)")?)
            }
            "count" if self.names.calls("count") => {
                (Operator::Count, self.arguments(1..2, "count(face)")?)
            }
            _ => return self.leaf(),
        };
        self.apply(operator, operands, start)
    }

    fn prefixed(&mut self, precedence: u8) -> Checked<Vec<Expression>> {
        self.advance();
        Ok(vec![self.expression(precedence)?])
    }

    fn arguments(&mut self, allowed: Range<usize>, usage: &str) -> Checked<Vec<Expression>> {
        let misused = Fault::new(format!("write it as `{usage}`"), &self.token_span());
        self.advance();
        if !self.eat("(") {
            return Err(misused);
        }
        let mut arguments = vec![self.expression(0)?];
        while self.eat(",") {
            arguments.push(self.expression(0)?);
        }
        self.expect(")")?;
        if allowed.contains(&arguments.len()) { Ok(arguments) } else { Err(misused) }
    }

    fn leaf(&mut self) -> Checked<Expression> {
        let (word, span) = (self.peek(), self.token_span());
        let node = match self.names.find(word) {
            Some(node) => node,
            None if word.starts_with(|c: char| c.is_ascii_digit()) => {
                Node::Number(number(word, &span)?)
            }
            None if word.starts_with(char::is_alphabetic)
                && !["and", "or", "not"].contains(&word) =>
            {
                return Err(Fault::new(self.names.unknown(word), &span));
            }
            _ => return Err(self.unexpected("a number or a name")),
        };
        self.advance();
        Ok(Expression { node, span, depth: 1 })
    }

    fn apply(&self, op: Operator, operands: Vec<Expression>, start: usize) -> Checked<Expression> {
        let span = self.quoted.part(start..self.consumed).span;
        let depth = 1 + operands.iter().map(|operand| operand.depth).max().unwrap_or(0);
        if depth as u64 > limits::EXPRESSION_DEPTH.most {
            return Err(Fault::at(&span)(limits::EXPRESSION_DEPTH.passed()));
        }
        Ok(Expression { node: Node::Apply(op, operands), span, depth })
    }
}

fn infix(token: &str) -> Option<(Operator, u8)> {
    Some(match token {
        "or" => (Operator::Or, OR),
        "and" => (Operator::And, AND),
        "==" => (Operator::Equal, COMPARISON),
        "!=" => (Operator::Unequal, COMPARISON),
        "<" => (Operator::Less, COMPARISON),
        "<=" => (Operator::AtMost, COMPARISON),
        ">" => (Operator::Greater, COMPARISON),
        ">=" => (Operator::AtLeast, COMPARISON),
        "+" => (Operator::Add, SUM),
        "-" => (Operator::Subtract, SUM),
        "*" => (Operator::Multiply, PRODUCT),
        "/" => (Operator::Divide, PRODUCT),
        "%" => (Operator::Remainder, PRODUCT),
        "^" => (Operator::Power, POWER),
        _ => return None,
    })
}

fn number(word: &str, span: &ByteRange) -> Checked<i64> {
    let digits = word.replace('_', "");
    digits.parse().map_err(|_| {
        if digits.bytes().all(|c| c.is_ascii_digit()) {
            Fault::new("overflow: this number does not fit 64 bits", span)
        } else {
            let word = shortened(word, 30);
            Fault::new(format!("`{word}` is not a number; to multiply, write `*`"), span)
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::expression::Binding;
    use crate::rules::visible::Viewer;

    fn value(text: &str) -> Result<i64, String> {
        let params = [("bonus".to_string(), 7)];
        let names =
            Names { params: &params, faces: None, counters: &[], viewer: Viewer::Combination };
        let parsed = parse_expression(&Quoted { text, span: None, verbatim: false }, &names);
        let binding = Binding { params: &[7], ..Binding::default() };
        parsed.and_then(|expression| expression.evaluate(&binding)).map_err(|fault| fault.message)
    }

    #[test]
    fn operators_bind_and_round_as_documented() {
        for (text, expected) in [
            ("2 ^ 3 ^ 2", 512),
            ("-2 ^ 2", -4),
            ("2 ^ --2 * 3", 12),
            ("-7 / 2", -4),
            ("-7 % 3", 2),
            ("7 % -3", -2),
            ("10 - 3 - 2", 5),
            ("1 + 2 * bonus", 15),
            ("not 1 == 2", 1),
            ("not 0 and 0", 0),
            ("1 or 0 and 0", 1),
            ("(1 < 2) < 3", 1),
            ("5 and 7", 1),
            ("0 and 1 / 0", 0),
            ("1 or 1 / 0", 1),
            ("if(0, 1 / 0, 4)", 4),
            ("min(3, 1, 2) + max(3, 9) + abs(-1_000)", 1010),
            ("(-1) ^ 99999999999", -1),
            ("(-2) ^ 63 % -1", 0),
        ] {
            assert_eq!(value(text), Ok(expected), "{text}");
        }
    }

    #[test]
    fn mistakes_are_named() {
        let (deep, long) = ("(".repeat(9999), vec!["1"; 9999].join("+"));
        for (text, cause) in [
            ("1 < 2 < 3", "chained"),
            ("2 ^ -1", "negative power"),
            ("2 ^ 63", "overflow"),
            ("(-2) ^ 63 / -1", "overflow"),
            ("99999999999999999999", "overflow"),
            ("1 % 0", "division by zero"),
            ("bonsu", "did you mean `bonus`"),
            ("a = 1", "`==`"),
            ("2a", "`*`"),
            ("1.5", "whole numbers"),
            ("if(1, 2)", "if(condition"),
            ("1 +", "ends"),
            ("1 + not 1", "found `not`"),
            (&deep, "limit is 200"),
            (&long, "limit is 200"),
        ] {
            assert!(value(text).is_err_and(|message| message.contains(cause)), "{text}");
        }
    }
}
