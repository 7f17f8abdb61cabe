//! `[[trigger]]`: something that happens at a moment of a turn, as a file lists it.

use itertools::Itertools;

use super::expression::{Expression, Fact, Node};
use super::fields::{Field, Lookup};
use super::names::read_label;
use super::parser::{Quoted, parse_expression, read_formula};
use super::pattern::{Pattern, check_letters, letters, read_patterns};
use super::shape::{self, Declared, Shape, optional, required};
use super::source::{Checked, Fault, Located};
use super::visible::{Names, Viewer};
use crate::base::limits;
use crate::base::words::{listed, unknown};
use crate::dice::Label;

const TEXT_OR_LIST: Shape = Shape::Either(&[Shape::Text, Shape::List(&Shape::Text)]);

pub(super) const TRIGGER_KEYS: [Declared; 13] = [
    required("name", Shape::Text, "Its name, which is unique among the triggers."),
    required("on", Shape::Words(&Moment::NAMES), "The moment at which it is asked."),
    optional("optional", Shape::Flag, "true lets the player decide whether to use it."),
    optional(
        "times",
        Shape::FORMULA,
        "How often it may fire in a row at one moment. The default is 1.",
    ),
    optional("dice", TEXT_OR_LIST, "A pattern that must be found among the dice of the moment."),
    optional("distinct", Shape::Flag, "true lets no two letters take the same face."),
    optional("where", Shape::Text, "An expression. The trigger does not fit where it is 0."),
    optional(
        "set",
        TEXT_OR_LIST,
        "An assignment such as \"saves = saves - 1\", or a list of them.",
    ),
    optional("do", Shape::Words(&DO_WORDS), "What happens then. It ends that moment's triggers."),
    optional("reroll", Shape::FORMULA, "On a throw, the player throws up to so many dice again."),
    optional(
        "change",
        Shape::FACE,
        "On a throw, the player turns one die to this face, or by an expression of `picked`.",
    ),
    optional("add", Shape::FORMULA, "On a throw, so many fair dice join it, until hot dice."),
    optional("release", Shape::FACE, "On a keep, a held die of this face goes back to the hand."),
];

const DO_WORDS: [&str; 4] = ["throw", "bank", "bust", "win"];

/// When a trigger is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Moment {
    /// The dice have landed, and nothing is judged yet.
    Throw,
    Bust,
    /// A keep's points are in the total, and its dice have left the hand.
    Keep,
    Bank,
    /// The score has its bank, wipe or penalty, and the goal is judged next.
    End,
}

/// What a trigger does after its `set`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deed<Count, Face, Formula = ()> {
    Throw,
    Bank,
    Bust,
    Win,
    Reroll(Count),
    Change(Face),
    /// The new face is an expression of the old one.
    ChangeBy(Formula),
    Add(Count),
    Release(Face),
}

type WrittenDeed = Located<Deed<Expression, Located<Label>, Expression>>;

#[derive(Clone, Debug)]
pub(crate) struct Assignment {
    /// A counter, the total or a score.
    pub target: Expression,
    pub value: Expression,
}

#[derive(Clone, Debug)]
pub(crate) struct WrittenTrigger {
    pub name: Located<String>,
    pub moment: Located<Moment>,
    pub is_optional: bool,
    pub times: Option<Expression>,
    pub patterns: Vec<Pattern>,
    pub distinct: bool,
    pub condition: Option<Expression>,
    pub assignments: Vec<Assignment>,
    pub deed: Option<WrittenDeed>,
    /// `where` and each `set`, as the file has them.
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub written: (Option<String>, Vec<String>),
}

impl Moment {
    const ALL: [Self; 5] = [Self::Throw, Self::Bust, Self::Keep, Self::Bank, Self::End];
    const NAMES: [&str; 5] = ["throw", "bust", "keep", "bank", "end"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// What its triggers may `do`, and the keys that may stand in place of that.
    fn deeds(self) -> &'static [&'static str] {
        match self {
            Self::Throw => &["throw", "bust", "win", "reroll", "change", "add"],
            Self::Bust => &["throw", "bank"],
            Self::Keep => &["throw", "bank", "bust", "win", "release"],
            Self::Bank => &["bust", "win"],
            Self::End => &[],
        }
    }

    fn read(field: Field) -> Checked<Located<Self>> {
        let word = field.text()?;
        let moment = Self::ALL.into_iter().find(|moment| moment.name() == word);
        let unknown = || Fault::new(unknown("moment", word, Self::NAMES), &field.span());
        moment.map(|moment| field.located(moment)).ok_or_else(unknown)
    }
}

impl WrittenTrigger {
    /// All that it reads.
    pub fn expressions(&self) -> impl Iterator<Item = &Expression> {
        let terms = self.patterns.iter().flat_map(|pattern| &pattern.terms).map(|term| &term.face);
        let count = self.deed.iter().filter_map(|deed| match &deed.value {
            Deed::Reroll(count) | Deed::Add(count) | Deed::ChangeBy(count) => Some(count),
            _ => None,
        });
        let values = self.assignments.iter().map(|assignment| &assignment.value);
        self.condition.iter().chain(values).chain(terms).chain(count).chain(&self.times)
    }

    pub fn targets(&self) -> impl Iterator<Item = &Expression> {
        self.assignments.iter().map(|assignment| &assignment.target)
    }
}

pub(super) fn read_triggers(field: Field, names: &Names) -> Checked<Vec<WrittenTrigger>> {
    let fields = field.tables()?;
    limits::TRIGGERS.check(fields.len()).map_err(Fault::at(&None))?;
    let triggers: Vec<_> =
        fields.into_iter().map(|field| read_trigger(field, names)).try_collect()?;
    if let Some(twin) = triggers.iter().duplicates_by(|trigger| &trigger.name.value).next() {
        let message = format!("two triggers are named `{}`; rename one", twin.name.value);
        return Err(Fault::new(message, &twin.name.span));
    }
    Ok(triggers)
}

fn read_trigger(field: Field, names: &Names) -> Checked<WrittenTrigger> {
    let [name, on, optional, times, dice, distinct, condition, set, deeds @ ..] =
        field.keys(const { shape::names(&TRIGGER_KEYS) })?;
    let (name, moment) = (name.required()?, Moment::read(on.required()?)?);
    let names = &Names { viewer: Viewer::Trigger(moment.value), ..*names };
    let is_optional = optional.optional(Field::flag)?.unwrap_or(false);
    if moment.value == Moment::End {
        if let Some(optional) = optional.get().filter(|_| is_optional) {
            let message = "a trigger on `end` is never optional; let the player choose on `bank`, \
                           and note the choice in a counter that lasts the game";
            return Err(Fault::new(message, &optional.span()));
        }
        if let Some(dice) = dice.get() {
            return Err(Fault::new("`end` has no dice; remove this key", &dice.span()));
        }
    }
    let sets = set.get().map(|set| set.list().unwrap_or(vec![set])).unwrap_or_default();
    let trigger = WrittenTrigger {
        name: name.located(name.label()?),
        is_optional,
        times: times
            .optional(|times| read_formula(times, &Names { viewer: Viewer::Constant, ..*names }))?,
        patterns: dice.optional(|dice| read_patterns(dice, names))?.unwrap_or_default(),
        distinct: distinct.optional(Field::flag)?.unwrap_or(false),
        condition: condition.optional(|field| parse_expression(&field.quoted()?, names))?,
        assignments: sets.iter().map(|set| read_assignment(&set.quoted()?, names)).try_collect()?,
        deed: read_deed(deeds, moment.value, names)?,
        written: (
            condition.optional(Field::text)?.map(String::from),
            sets.iter().map(|set| set.text().map(String::from)).try_collect()?,
        ),
        moment,
    };
    if trigger.assignments.is_empty() && trigger.deed.is_none() {
        let message = "this trigger does nothing; give it a `set` or a `do`";
        return Err(Fault::new(message, &trigger.name.span));
    }
    let values = trigger.assignments.iter().map(|assignment| &assignment.value);
    let formulas = trigger.condition.iter().chain(values).collect_vec();
    if trigger.patterns.is_empty()
        && let Some((_, span)) = formulas.iter().flat_map(|formula| letters(formula)).next()
    {
        return Err(Fault::new("a letter needs a `dice` pattern that has it", span));
    }
    check_letters(&trigger.patterns, formulas).map(|()| trigger.clone())
}

fn read_assignment(quoted: &Quoted, names: &Names) -> Checked<Assignment> {
    let text = quoted.text;
    let is_a_name = |name: &str| {
        !name.trim().is_empty() && name.trim().chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    let halves = text.split_once('=');
    let Some((name, _)) = halves.filter(|(name, value)| is_a_name(name) && !value.starts_with('='))
    else {
        let message = "write it as `name = expression`, such as `heat = heat + 1`";
        return Err(Fault::new(message, &quoted.span));
    };
    let target = parse_expression(&quoted.part(0..name.len()), names)?;
    let is_the_end = names.viewer == Viewer::Trigger(Moment::End);
    match target.node {
        Node::Counter(_) | Node::TheirCounter(_) | Node::Fact(Fact::Score | Fact::TheirScore) => {}
        Node::Fact(Fact::Total) if !is_the_end => {}
        _ => {
            let can = if is_the_end { "`score`, `their_score`" } else { "`total`" };
            let message =
                format!("`{}` cannot be set here; only {can} and counters can", name.trim());
            return Err(Fault::new(message, &target.span));
        }
    }
    let value = parse_expression(&quoted.part(name.len() + 1..text.len()), names)?;
    Ok(Assignment { target, value })
}

/// `keys` are `do` and those that stand in its place.
fn read_deed(keys: [Lookup; 5], moment: Moment, names: &Names) -> Checked<Option<WrittenDeed>> {
    let field = match keys.into_iter().filter_map(Lookup::get).collect_vec()[..] {
        [] => return Ok(None),
        [field] => field,
        [one, other, ..] => {
            let message =
                format!("`{}` stands in place of `{}`; write two triggers", other.name, one.name);
            return Err(Fault::new(message, &other.span()));
        }
    };
    let word = if field.name == "do" { field.text()? } else { field.name };
    let count = || read_formula(field, &Names { viewer: Viewer::Constant, ..*names });
    let is_a_face = |text: &str| {
        text == "wild"
            || names.faces.is_some_and(|faces| faces.find(&Label::Name(text.into())).is_some())
    };
    let deed = match (field.name, word) {
        ("reroll", _) => Deed::Reroll(count()?),
        ("add", _) => Deed::Add(count()?),
        ("change", _) if field.text().is_ok_and(|text| !is_a_face(text)) => {
            Deed::ChangeBy(read_formula(field, &Names { viewer: Viewer::Change, ..*names })?)
        }
        ("change", _) => Deed::Change(read_label(field)?),
        ("release", _) => Deed::Release(read_label(field)?),
        (_, "throw") => Deed::Throw,
        (_, "bank") => Deed::Bank,
        (_, "bust") => Deed::Bust,
        (_, "win") => Deed::Win,
        _ => return Err(Fault::new(unknown("do", word, DO_WORDS), &field.span())),
    };
    if moment.deeds().contains(&word) {
        return Ok(Some(field.located(deed)));
    }
    let quoted = |word: &str| format!("`{word}`");
    let able = Moment::ALL.into_iter().filter(|other| other.deeds().contains(&word));
    let can = match moment.deeds() {
        [] => "only `set`".into(),
        deeds => listed(deeds.iter().copied().map(quoted)),
    };
    let message = format!(
        "a trigger on `{}` cannot `{word}`, which is for {}; it can {can}",
        moment.name(),
        listed(able.map(Moment::name).map(quoted)),
    );
    Err(Fault::new(message, &field.span()))
}
