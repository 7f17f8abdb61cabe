//! Patterns and expressions as a player would say them.

use itertools::Itertools;

use crate::base::words::{counted, grouped, listed};
use crate::rules::{Combo, Expression, Fact, Node, Operator, Pattern, Rules};

const ORDINALS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];

/// Words for the expressions of one combination, or of the rules at large.
pub(super) struct Wording<'a> {
    pub rules: &'a Rules,
    pub combo: Option<&'a Combo>,
}

impl Wording<'_> {
    /// "3 alike and 2 alike, of different faces"
    pub fn dice(&self) -> String {
        self.combo.map(|combo| self.patterns(&combo.patterns, combo.distinct)).unwrap_or_default()
    }

    pub fn patterns(&self, patterns: &[Pattern], distinct: bool) -> String {
        patterns.iter().map(|pattern| self.pattern(pattern, distinct)).unique().join(", or ")
    }

    /// "saves goes down by 1"
    pub fn assignment(&self, target: &Expression, value: &Expression) -> String {
        let name = self.say(target);
        match &value.node {
            Node::Apply(way @ (Operator::Add | Operator::Subtract), parts)
                if self.say(&parts[0]) == name =>
            {
                let way = if matches!(way, Operator::Add) { "up" } else { "down" };
                format!("{name} goes {way} by {}", self.say(&parts[1]))
            }
            _ => format!("{name} becomes {}", self.say(value)),
        }
    }

    fn pattern(&self, pattern: &Pattern, distinct: bool) -> String {
        let is_distinct = distinct && pattern.letters.len() > 1;
        let singles =
            pattern.terms.iter().map(|term| offset(&term.face).filter(|_| term.repeat == (1..=1)));
        let singles = singles
            .collect::<Option<Vec<_>>>()
            .unwrap_or_default()
            .into_iter()
            .sorted()
            .collect_vec();
        let count = pattern.terms.len();
        if singles.len() > 1 && singles.is_sorted_by(|a, b| (a.0, a.1 + 1) == *b) {
            return format!("{count} in a row");
        }
        if singles.len() > 1 && pattern.letters.len() == count {
            return format!(
                "any {}{}",
                counted(count, "die"),
                if is_distinct { " that differ" } else { "" }
            );
        }
        let by_face = pattern
            .terms
            .iter()
            .chunk_by(|term| (self.face(&term.face), matches!(term.face.node, Node::Letter(_))));
        let has_offsets = pattern
            .terms
            .iter()
            .any(|term| term.has_letters && !matches!(term.face.node, Node::Letter(_)));
        let are_apart =
            !pattern.terms.iter().map(|term| self.face(&term.face)).dedup().all_unique();
        let groups = by_face.into_iter().map(|((face, is_free), terms)| {
            let (least, most) = terms.fold((0, 0_usize), |(least, most), term| {
                (least + term.repeat.start(), most.saturating_add(*term.repeat.end()))
            });
            let count = match most {
                _ if most == least => least.to_string(),
                _ if most >= self.rules.dice() => format!("{least} or more"),
                _ => format!("{least} to {most}"),
            };
            match (is_free && !has_offsets && !are_apart, most) {
                (true, 1) => "any die".to_string(),
                (true, _) => format!("{count} alike"),
                (false, _) => format!("{count} showing {face}"),
            }
        });
        let groups = groups.dedup_with_count().flat_map(|(count, words)| match &*words {
            "any die" if count > 1 => vec![format!("any {count} dice")],
            _ => vec![words; count],
        });
        listed(groups) + if is_distinct { ", of different faces" } else { "" }
    }

    /// An expression that stands for a face.
    fn face(&self, expression: &Expression) -> String {
        let faces = self.rules.hand.faces;
        let face =
            if let Node::Number(value) = expression.node { faces.with_value(value) } else { None };
        face.map_or_else(|| self.say(expression), |face| faces.label(face).to_string())
    }

    pub fn say(&self, expression: &Expression) -> String {
        use Operator::*;
        let (operator, parts) = match &expression.node {
            Node::Number(number) => return grouped(number),
            Node::Param(param) => return grouped(self.rules.file.params[*param].1),
            Node::Letter(letter) => return self.letter(*letter),
            Node::Dice => return "the number of dice".into(),
            Node::Pips => return "their sum".into(),
            Node::Thrown => return "the number of dice thrown".into(),
            Node::Rerolls => return "the number of re-rolls".into(),
            Node::Counter(counter) => return self.rules.counters[*counter].name.replace('_', " "),
            Node::TheirCounter(counter) => {
                return format!("their {}", self.rules.counters[*counter].name.replace('_', " "));
            }
            Node::Fact(fact) => return fact_in_words(*fact).into(),
            Node::Apply(operator, parts) => (*operator, parts),
        };
        let is_of_faces = matches!(operator, Equal | Unequal)
            && parts.iter().any(|part| matches!(part.node, Node::Letter(_)));
        let part = |place: usize| {
            let words =
                if is_of_faces { self.face(&parts[place]) } else { self.say(&parts[place]) };
            let needed = match operator {
                Divide | Remainder | Negate => binding(Power),
                _ => binding(operator) + u8::from(place > 0 && operator != If || operator == Power),
            };
            match parts[place].node {
                Node::Apply(inner, _) if binding(inner) < needed || inner == If && place < 2 => {
                    format!("({words})")
                }
                _ => words,
            }
        };
        let all = || listed(parts.iter().map(|part| self.say(part)));
        // A counter that stands for a truth.
        let part = |place: usize| match (operator, &parts[place].node) {
            (And | Or | Not, Node::Counter(_)) => format!("{} is not 0", part(place)),
            _ => part(place),
        };
        let link = match operator {
            If => return format!("{} if {}, or else {}", part(1), part(0), part(2)),
            Held => return format!("the number of {} held", self.face(&parts[0])),
            Count => return format!("the number of {} among them", self.face(&parts[0])),
            Min => return format!("(the least of {})", all()),
            Max => return format!("(the most of {})", all()),
            Abs => return format!("({}, without its sign)", all()),
            Not => return format!("it is not so that {}", part(0)),
            Negate => return format!("minus {}", part(0)),
            Power if matches!(parts[1].node, Node::Number(2)) => {
                return format!("{} squared", part(0));
            }
            Divide => return format!("{} divided by {} and rounded down", part(0), part(1)),
            Remainder => return format!("the remainder of {} divided by {}", part(0), part(1)),
            Or => "or",
            And => "and",
            Equal => "is",
            Unequal => "is not",
            Less => "is less than",
            AtMost => "is at most",
            Greater => "is more than",
            AtLeast => "is at least",
            Add => "plus",
            Subtract => "minus",
            Multiply => "times",
            Power => "to the power of",
        };
        format!("{} {link} {}", part(0), part(1))
    }

    fn letter(&self, letter: usize) -> String {
        let patterns = self.combo.into_iter().flat_map(|combo| &combo.patterns);
        let letters =
            patterns.flat_map(|pattern| &pattern.terms).flat_map(|term| term.face.parts());
        let letters = letters.filter_map(|part| {
            if let Node::Letter(letter) = part.node { Some(letter) } else { None }
        });
        let letters = letters.unique().collect_vec();
        match letters.iter().position(|other| *other == letter).unwrap_or(0) {
            // A trigger's letters go by the alphabet.
            _ if letters.is_empty() && letter > 0 => format!("face number {}", letter + 1),
            _ if letters.len() <= 1 => "the face".into(),
            place if place < ORDINALS.len() => format!("the {} face", ORDINALS[place]),
            place => format!("face number {}", place + 1),
        }
    }
}

fn fact_in_words(fact: Fact) -> &'static str {
    match fact {
        Fact::Total => "the turn total",
        Fact::Points => "the points of the keep",
        Fact::Left => "the number of dice left",
        Fact::Score => "your score",
        Fact::Before => "your score before the turn",
        Fact::Busted => "you have busted",
        Fact::Leader => "the best other score",
        Fact::Picked => "the face of the die",
        Fact::TheirScore => "their score",
    }
}

/// The letter of a face such as `a` or `a+2`, and what is added to it.
fn offset(face: &Expression) -> Option<(usize, i64)> {
    match &face.node {
        Node::Letter(letter) => Some((*letter, 0)),
        Node::Apply(Operator::Add, parts) => match (&parts[0].node, &parts[1].node) {
            (Node::Letter(letter), Node::Number(added @ 0..=250)) => Some((*letter, *added)),
            _ => None,
        },
        _ => None,
    }
}

/// How tightly an operator holds its operands.
fn binding(operator: Operator) -> u8 {
    use Operator::*;
    match operator {
        If => 0,
        Or => 1,
        And | Not => 2,
        Equal | Unequal | Less | AtMost | Greater | AtLeast => 3,
        Add | Subtract | Divide | Remainder | Negate => 4,
        Multiply => 5,
        Power | Held | Count => 6,
        Min | Max | Abs => 7,
    }
}
