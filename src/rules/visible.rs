//! The names that an expression can see.

use itertools::Itertools;

use super::counters::WrittenCounter;
use super::expression::{Fact, Node};
use super::trigger::Moment;
use crate::base::words::{listed, unknown};
use crate::dice::Faces;

/// Names that no param may take.
pub(crate) const BUILT_INS: [&str; 9] = ["n", "sum", "if", "min", "max", "abs", "and", "or", "not"];

/// Built-ins that no face may take, but that a param of the same name hides.
pub(crate) const OF_A_THROW: [&str; 3] = ["thrown", "held", "rerolls"];

const FUNCTIONS: [&str; 4] = ["if", "min", "max", "abs"];

const THEIR: &str = "their_";

/// Where an expression stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Viewer {
    /// It is worked out once, from the params.
    Constant,
    Combination,
    BankIf,
    /// The re-rolls that a turn has.
    Times,
    Trigger(Moment),
    /// The new face of a die that a trigger turns.
    Change,
}

const COMBINATION: Viewer = Viewer::Combination;
const THROW: Viewer = Viewer::Trigger(Moment::Throw);
const BUST: Viewer = Viewer::Trigger(Moment::Bust);
const KEEP: Viewer = Viewer::Trigger(Moment::Keep);
const BANK: Viewer = Viewer::Trigger(Moment::Bank);
const END: Viewer = Viewer::Trigger(Moment::End);
const WITH_DICE: &[Viewer] = &[COMBINATION, THROW, BUST, KEEP, BANK];

/// Each built-in that only some can see, and who can. `count` and `held` are functions.
const SEEN_BY: [(&str, Option<Node>, &[Viewer]); 15] = [
    ("n", Some(Node::Dice), WITH_DICE),
    ("sum", Some(Node::Pips), WITH_DICE),
    ("count", None, WITH_DICE),
    ("held", None, WITH_DICE),
    ("thrown", Some(Node::Thrown), &[COMBINATION, THROW, BUST, KEEP]),
    ("rerolls", Some(Node::Rerolls), &[COMBINATION, THROW, BANK]),
    ("total", Some(Node::Fact(Fact::Total)), &[Viewer::BankIf, THROW, BUST, KEEP, BANK, END]),
    ("points", Some(Node::Fact(Fact::Points)), &[KEEP]),
    ("left", Some(Node::Fact(Fact::Left)), &[KEEP, BANK]),
    ("score", Some(Node::Fact(Fact::Score)), &[Viewer::BankIf, END]),
    ("before", Some(Node::Fact(Fact::Before)), &[END]),
    ("busted", Some(Node::Fact(Fact::Busted)), &[END]),
    ("leader", Some(Node::Fact(Fact::Leader)), &[END]),
    ("picked", Some(Node::Fact(Fact::Picked)), &[Viewer::Change]),
    ("their_score", Some(Node::Fact(Fact::TheirScore)), &[END]),
];

pub(super) fn is_built_in(word: &str) -> bool {
    BUILT_INS.contains(&word) || SEEN_BY.iter().any(|(name, ..)| *name == word)
}

/// The names that an expression may use.
#[derive(Clone, Copy)]
pub(crate) struct Names<'a> {
    pub params: &'a [(String, i64)],
    pub faces: Option<Faces>,
    pub counters: &'a [WrittenCounter],
    pub viewer: Viewer,
}

impl Names<'_> {
    fn faces(&self) -> impl Iterator<Item = (&'static str, i64)> {
        self.faces.into_iter().flat_map(Faces::names)
    }

    fn built_ins(&self) -> impl Iterator<Item = (&'static str, Option<Node>)> {
        let seen = SEEN_BY.into_iter().filter(|(.., viewers)| viewers.contains(&self.viewer));
        seen.map(|(name, node, _)| (name, node))
    }

    /// Whether a word calls `held` or `count` here.
    pub fn calls(&self, word: &str) -> bool {
        self.find(word).is_none() && self.built_ins().any(|(name, _)| name == word)
    }

    /// Params and faces come first, so that they hide the built-ins that are not reserved.
    pub fn find(&self, word: &str) -> Option<Node> {
        let param = self.params.iter().position(|(param, _)| param == word).map(Node::Param);
        let face = || self.faces().find(|(name, _)| *name == word).map(|(_, value)| value);
        let letter = match word.as_bytes() {
            [letter @ b'a'..=b'm'] if WITH_DICE.contains(&self.viewer) => Some(letter - b'a'),
            _ => None,
        };
        param
            .or_else(|| face().map(Node::Number))
            .or(letter.map(|letter| Node::Letter(letter.into())))
            .or_else(|| self.built_ins().find(|(name, _)| *name == word)?.1)
            .or_else(|| self.find_counter(word))
    }

    fn counter(&self, word: &str) -> Option<usize> {
        self.counters.iter().position(|counter| counter.name.value == word)
    }

    fn find_counter(&self, word: &str) -> Option<Node> {
        let lasting =
            |word| self.counter(word).filter(|place| self.counters[*place].lasts_the_game);
        match (self.viewer, word.strip_prefix(THEIR)) {
            (END, Some(theirs)) => lasting(theirs).map(Node::TheirCounter),
            (END, None) => lasting(word).map(Node::Counter),
            (Viewer::Combination | Viewer::Times | Viewer::Trigger(_) | Viewer::Change, _) => {
                self.counter(word).map(Node::Counter)
            }
            _ => None,
        }
    }

    /// Why a word is not found.
    pub fn unknown(&self, word: &str) -> String {
        if let Some((.., viewers)) = SEEN_BY.iter().find(|(name, ..)| *name == word) {
            return format!("`{word}` is known only to {}", in_words(viewers));
        }
        let own = word.strip_prefix(THEIR).unwrap_or(word);
        match (self.counter(own), self.viewer) {
            (Some(_), END) => {
                return format!(
                    "`{own}` lasts only a turn, so `end` cannot see it; give it `lasts = \"game\"`"
                );
            }
            (Some(_), _) if own != word => {
                return format!("`{word}` is known only to {}", in_words(&[END]));
            }
            (Some(_), _) => {
                return format!(
                    "`{word}` is known only to combinations, triggers and `reroll.times`"
                );
            }
            _ => {}
        }
        if word.len() == 1 && WITH_DICE.contains(&self.viewer) {
            return format!("unknown name `{word}`; the letters are `a` to `m`");
        }
        let counters = self.counters.iter().map(|counter| &counter.name.value);
        let counters = counters.flat_map(|name| [name.clone(), format!("{THEIR}{name}")]);
        let counters = counters.filter(|name| self.find_counter(name).is_some()).collect_vec();
        let params = self.params.iter().map(|(param, _)| param);
        let built_ins = self.built_ins().map(|(name, _)| name).chain(FUNCTIONS);
        let fixed = self.faces().map(|(name, _)| name).chain(built_ins).collect_vec();
        unknown("name", word, counters.iter().chain(params).map(String::as_str).chain(fixed))
    }
}

/// "`game.bank_if` and triggers on `keep` and `bank`"
fn in_words(viewers: &[Viewer]) -> String {
    let (mut moments, mut others) = (Vec::new(), Vec::new());
    for viewer in viewers {
        match viewer {
            Viewer::Trigger(moment) => moments.push(format!("`{}`", moment.name())),
            Viewer::BankIf => others.push("`game.bank_if`".to_string()),
            Viewer::Change => others.push("`change`".into()),
            _ => others.push("combinations".into()),
        }
    }
    others.extend((!moments.is_empty()).then(|| format!("triggers on {}", listed(moments))));
    others.join(", and to ")
}
