//! The names that an expression can see.

use super::expression::Node;
use crate::dice::Faces;
use crate::words::unknown;

/// Names that no param may take.
pub(crate) const BUILT_INS: [&str; 9] = ["n", "sum", "if", "min", "max", "abs", "and", "or", "not"];

/// Built-ins that came later, and so give way to a param of the same name.
pub(crate) const OF_A_THROW: [&str; 3] = ["thrown", "held", "rerolls"];

/// The names that an expression may use.
#[derive(Clone, Copy)]
pub(crate) struct Names<'a> {
    params: &'a [(String, i64)],
    faces: Option<Faces>,
    /// It sees a score and a total, and no dice.
    pub is_of_a_bank: bool,
}

impl<'a> Names<'a> {
    pub fn of_a_combination(params: &'a [(String, i64)], faces: Option<Faces>) -> Self {
        Self { params, faces, is_of_a_bank: false }
    }

    pub fn of_a_bank(params: &'a [(String, i64)]) -> Self {
        Self { params, faces: None, is_of_a_bank: true }
    }

    fn faces(&self) -> impl Iterator<Item = (&'static str, i64)> {
        self.faces.into_iter().flat_map(Faces::names)
    }

    pub fn find(&self, word: &str) -> Option<Node> {
        // Params come first, so that a built-in added later gives way to them.
        let param = self.params.iter().position(|(param, _)| param == word).map(Node::Param);
        param.or_else(|| match (self.is_of_a_bank, word.as_bytes()) {
            (true, b"score") => Some(Node::Score),
            (true, b"total") => Some(Node::Total),
            (true, _) => None,
            (_, b"n") => Some(Node::Dice),
            (_, b"sum") => Some(Node::Pips),
            (_, b"thrown") => Some(Node::Thrown),
            (_, b"rerolls") => Some(Node::Rerolls),
            (_, [letter @ b'a'..=b'm']) => Some(Node::Letter((letter - b'a').into())),
            _ => self.faces().find(|(name, _)| *name == word).map(|(_, value)| Node::Number(value)),
        })
    }

    pub fn unknown(&self, word: &str) -> String {
        let params = self.params.iter().map(|(param, _)| param.as_str());
        match (self.is_of_a_bank, word) {
            (true, _) => unknown("name", word, ["score", "total"].into_iter().chain(params)),
            (_, "score" | "total") => format!("`{word}` is known only to `game.bank_if`"),
            _ if word.len() == 1 => format!("unknown name `{word}`; the letters are `a` to `m`"),
            _ => {
                let built_ins = BUILT_INS[..6].iter().chain(&OF_A_THROW).copied();
                unknown("name", word, params.chain(self.faces().map(|it| it.0)).chain(built_ins))
            }
        }
    }
}
