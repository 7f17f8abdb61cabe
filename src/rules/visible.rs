//! The names that an expression can see.

use super::expression::Node;
use crate::base::words::unknown;
use crate::dice::Faces;

/// Names that no param may take.
pub(crate) const BUILT_INS: [&str; 9] = ["n", "sum", "if", "min", "max", "abs", "and", "or", "not"];

/// Those of the built-ins that are operators, and so are never suggested in place of a name.
const OPERATORS: [&str; 3] = ["and", "or", "not"];

/// Built-ins that a param of the same name hides, since format 1 does not reserve them.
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
        // Params come first, so that they hide the built-ins that are not reserved.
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
                let built_ins = BUILT_INS.into_iter().filter(|name| !OPERATORS.contains(name));
                let built_ins = built_ins.chain(OF_A_THROW);
                unknown(
                    "name",
                    word,
                    params.chain(self.faces().map(|face| face.0)).chain(built_ins),
                )
            }
        }
    }
}
