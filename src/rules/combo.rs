//! Combinations as a file lists them.

use itertools::Itertools;

use super::expression::Expression;
use super::fields::{Field, Lookup};
use super::parser::parse_expression;
use super::pattern::{Pattern, letter_name, letters};
use super::source::{Checked, Fault, Located};
use crate::limits;

#[derive(Clone, Debug)]
pub(crate) struct Combo {
    pub name: Located<String>,
    pub patterns: Vec<Pattern>,
    pub condition: Option<Expression>,
    pub score: Expression,
    pub distinct: bool,
    pub wild: bool,
    pub ordered: Located<bool>,
    /// `where` and `score` as the file has them.
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub written: (Option<String>, String),
}

pub(crate) fn read_combos(combos: Lookup, params: &[(String, i64)]) -> Checked<Vec<Combo>> {
    let params = params.iter().map(|(name, _)| name.as_str()).collect_vec();
    let fields = combos.optional(Field::tables)?.unwrap_or_default();
    if fields.is_empty() {
        return Err(Fault::new("the rule file needs at least one `[[combo]]`", &Some(0..0)));
    }
    limits::COMBOS.check(fields.len()).map_err(Fault::at(&None))?;
    let combos: Vec<_> =
        fields.into_iter().map(|combo| read_combo(combo, &params)).try_collect()?;
    if let Some(twin) = combos.iter().duplicates_by(|combo| &combo.name.value).next() {
        let message = format!("two combinations are named `{}`; rename one", twin.name.value);
        return Err(Fault::new(message, &twin.name.span));
    }
    Ok(combos)
}

fn read_combo(field: Field, params: &[&str]) -> Checked<Combo> {
    let [name, dice, written_condition, score, distinct, wild, ordered] =
        field.keys(["name", "dice", "where", "score", "distinct", "wild", "ordered"])?;
    let (name, dice, score) = (name.required()?, dice.required()?, score.required()?);
    let expression = |field: Field| parse_expression(&field.quoted()?, params);
    let patterns: Vec<_> = (dice.list().unwrap_or(vec![dice]).into_iter())
        .map(|pattern| Pattern::parse(&pattern.quoted()?, params))
        .try_collect()?;
    if patterns.is_empty() {
        return Err(dice.must_be("a pattern, or a list of one or more"));
    }
    let (written_score, score) = match score.is_text() {
        true => (score.text()?.into(), expression(score)?),
        false => (score.whole()?.to_string(), Expression::number(score.whole()?, score.span())),
    };
    let condition = written_condition.optional(expression)?;
    let distinct = distinct.optional(Field::flag)?;
    let used = condition.iter().chain([&score]).flat_map(letters).unique_by(|(letter, _)| *letter);
    let used = used.collect_vec();
    for pattern in &patterns {
        if let Some(&(letter, span)) =
            used.iter().find(|(letter, _)| !pattern.letters.contains(letter))
        {
            let message =
                format!("`{}` is not in the pattern `{}`", letter_name(letter), pattern.text);
            return Err(Fault::new(message, span));
        }
        if pattern.letters.len() > 1 && distinct.is_none() {
            let message = "with two or more letters, say whether they must be different faces: \
                           add `distinct = true` or `distinct = false`";
            return Err(Fault::new(message, &pattern.span));
        }
    }
    let ordered = ordered.optional(|field| Ok(field.located(field.flag()?)))?;
    Ok(Combo {
        name: name.located(name.label()?),
        patterns,
        condition,
        score,
        written: (written_condition.optional(Field::text)?.map(String::from), written_score),
        distinct: distinct.unwrap_or(false),
        wild: wild.optional(Field::flag)?.unwrap_or(true),
        ordered: ordered.unwrap_or(Located::nowhere(false)),
    })
}

impl Combo {
    /// What decides whether it matches: its terms and its condition.
    fn criteria(&self) -> impl Iterator<Item = &Expression> {
        let terms = self.patterns.iter().flat_map(|pattern| &pattern.terms).map(|term| &term.face);
        terms.chain(&self.condition)
    }

    pub fn expressions(&self) -> impl Iterator<Item = &Expression> {
        self.criteria().chain([&self.score])
    }

    /// Whether the param leaves alone what matches, and moves each score along a straight line.
    pub fn is_linear_in(&self, param: usize) -> bool {
        self.criteria().all(|it| it.degree(param) == 0) && self.score.degree(param) <= 1
    }
}
