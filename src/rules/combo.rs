//! Combinations as a file lists them.

use itertools::Itertools;

use super::expression::{Expression, Node};
use super::fields::{Field, Lookup};
use super::parser::{parse_expression, read_formula};
use super::pattern::{Pattern, check_letters, read_patterns};
use super::shape::{self, Declared, Shape, optional, required};
use super::source::{Checked, Fault, Located};
use super::visible::Names;
use crate::base::limits;
use crate::base::words::unknown;

pub(super) const COMBO_KEYS: [Declared; 9] = [
    required("name", Shape::Text, "Its name, which is unique in the file."),
    required(
        "dice",
        Shape::Either(&[Shape::Text, Shape::List(&Shape::Text)]),
        "A pattern such as \"a a a\" or \"1 2 3\", or a list of alternatives.",
    ),
    optional("where", Shape::Text, "An expression. The combination does not fit where it is 0."),
    optional(
        "score",
        Shape::FORMULA,
        "A whole number, or an expression in quotes. Only a bust or a wipe has none.",
    ),
    optional(
        "distinct",
        Shape::Flag,
        "Whether no two letters may take the same face. A pattern of two letters or more needs it.",
    ),
    optional("wild", Shape::Flag, "false keeps wild faces out of this combination."),
    optional("ordered", Shape::Flag, "true makes the order of the dice matter."),
    optional("effect", Shape::Words(&Effect::NAMES), "What it does beside scoring."),
    optional("joker", Shape::FORMULA, "What its box on a card pays for a joker."),
];

#[derive(Clone, Debug)]
pub(crate) struct Combo {
    pub name: Located<String>,
    pub patterns: Vec<Pattern>,
    pub condition: Option<Expression>,
    pub score: Expression,
    pub distinct: bool,
    pub wild: bool,
    pub ordered: Located<bool>,
    pub effect: Option<Located<Effect>>,
    /// What it pays for a joker, as a box of a card.
    pub joker: Option<Expression>,
    pub reads_held: bool,
    pub reads_rerolls: bool,
    /// The places of the counters that it reads.
    pub counters: Vec<usize>,
    /// `where` and `score` as the file has them.
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub written: (Option<String>, String),
}

/// What a combination does beside scoring. Of two that fit one throw, the later outranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Effect {
    /// If it fits the keep, the player must throw again before banking.
    Throw,
    /// If it fits the throw, the thrower wins at once.
    Win,
    /// If it fits the throw, that is a bust.
    Bust,
    /// The same, and a score above 0 returns to 0.
    Wipe,
}

impl Effect {
    const NAMES: [&str; 4] = ["throw", "win", "bust", "wipe"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn busts(self) -> bool {
        self >= Self::Bust
    }

    fn read(field: Field) -> Checked<Located<Self>> {
        let (all, word) = ([Self::Bust, Self::Wipe, Self::Win, Self::Throw], field.text()?);
        let effect =
            all.into_iter().find(|known| known.name() == word).map(|known| field.located(known));
        effect
            .ok_or_else(|| Fault::new(unknown("effect", word, all.map(Self::name)), &field.span()))
    }
}

pub(crate) fn read_combos(combos: Lookup, names: &Names) -> Checked<Vec<Combo>> {
    let fields = combos.optional(Field::tables)?.unwrap_or_default();
    if fields.is_empty() {
        return Err(Fault::new("the rule file needs at least one `[[combo]]`", &Some(0..0)));
    }
    limits::COMBOS.check(fields.len()).map_err(Fault::at(&None))?;
    let combos: Vec<_> = fields.into_iter().map(|combo| read_combo(combo, names)).try_collect()?;
    if let Some(twin) = combos.iter().duplicates_by(|combo| &combo.name.value).next() {
        let message = format!("two combinations are named `{}`; rename one", twin.name.value);
        return Err(Fault::new(message, &twin.name.span));
    }
    Ok(combos)
}

fn read_combo(field: Field, names: &Names) -> Checked<Combo> {
    let [name, dice, written_condition, score, distinct, wild, ordered, effect, joker] =
        field.keys(const { shape::names(&COMBO_KEYS) })?;
    let (name, dice) = (name.required()?, dice.required()?);
    let effect = effect.optional(Effect::read)?;
    let busts = effect.as_ref().is_some_and(|effect| effect.value.busts());
    let expression = |field: Field| parse_expression(&field.quoted()?, names);
    let patterns = read_patterns(dice, names)?;
    let (written_score, score) = match score.get() {
        Some(score) if busts => {
            return Err(Fault::new("a bust scores nothing; remove `score`", &score.span()));
        }
        None if busts => (String::new(), Expression::number(0, None)),
        None if let Some(effect) = &effect => {
            let message = "with this `effect`, a combination still needs a `score` above 0, which \
                           is what it counts for in tables and in a turn's total";
            return Err(Fault::new(message, &effect.span));
        }
        _ => match score.required()? {
            score if score.is_text() => (score.text()?.into(), expression(score)?),
            score => (score.whole()?.to_string(), Expression::number(score.whole()?, score.span())),
        },
    };
    let read_wild = |wild: Field| match wild.flag()? {
        true if busts => Err(Fault::new("wilds never stand in for a bust", &wild.span())),
        flag => Ok(flag),
    };
    let condition = written_condition.optional(expression)?;
    let distinct = distinct.optional(Field::flag)?;
    check_letters(&patterns, condition.iter().chain([&score]))?;
    for pattern in &patterns {
        if pattern.letters.len() > 1 && distinct.is_none() {
            let message = "with two or more letters, say whether they must be different faces: \
                           add `distinct = true` or `distinct = false`";
            return Err(Fault::new(message, &pattern.span));
        }
    }
    let parts = condition.iter().chain([&score]).flat_map(Expression::parts).collect_vec();
    let reads_held = parts.iter().any(|part| part.is_held());
    let reads_rerolls = parts.iter().any(|part| matches!(part.node, Node::Rerolls));
    let counters = parts.into_iter().filter_map(Expression::counter).collect();
    let ordered = ordered.optional(|field| Ok(field.located(field.flag()?)))?;
    Ok(Combo {
        name: name.located(name.label()?),
        joker: joker.optional(|joker| read_joker(joker, names))?,
        reads_held,
        reads_rerolls,
        counters,
        effect,
        patterns,
        condition,
        score,
        written: (written_condition.optional(Field::text)?.map(String::from), written_score),
        distinct: distinct.unwrap_or(false),
        wild: wild.optional(read_wild)?.unwrap_or(!busts),
        ordered: ordered.unwrap_or(Located::nowhere(false)),
    })
}

/// A joker need not fit the pattern, so there are no dice for its points to read.
fn read_joker(field: Field, names: &Names) -> Checked<Expression> {
    let joker = read_formula(field, names)?;
    match joker.parts().into_iter().find(|part| !part.is_fixed()) {
        Some(part) => Err(Fault::new("`joker` may use only numbers and params", &part.span)),
        None => Ok(joker),
    }
}

impl Combo {
    pub fn effect(&self) -> Option<Effect> {
        self.effect.as_ref().map(|effect| effect.value)
    }

    /// Whether a throw that it fits is a bust.
    pub fn busts(&self) -> bool {
        self.effect().is_some_and(Effect::busts)
    }

    /// What decides whether it matches: its terms and its condition.
    fn criteria(&self) -> impl Iterator<Item = &Expression> {
        let terms = self.patterns.iter().flat_map(|pattern| &pattern.terms).map(|term| &term.face);
        terms.chain(&self.condition)
    }

    pub fn expressions(&self) -> impl Iterator<Item = &Expression> {
        self.criteria().chain([&self.score]).chain(&self.joker)
    }

    /// Whether the param leaves alone what matches, and moves each score along a straight line.
    pub fn is_linear_in(&self, param: usize) -> bool {
        self.criteria().all(|criterion| criterion.degree(param) == 0)
            && self.score.degree(param) <= 1
    }
}
