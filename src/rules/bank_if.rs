//! `game.bank_if`: a condition on the score and the total, which a bank must meet.

use std::sync::Arc;

use super::expression::{Binding, Expression};
use super::fields::Field;
use super::parser::{Quoted, parse_expression};
use super::section::Value;
use super::shape::Shape;
use super::source::{ByteRange, Checked, Fault, Source};
use super::visible::{Names, Viewer};
use super::{Fact, RuleFile, Scene};
use crate::base::Result;

/// An expression that a setting holds. It is parsed only once the file is whole.
#[derive(Clone, Debug)]
pub(crate) struct Formula {
    text: String,
    span: ByteRange,
    verbatim: bool,
}

impl Value for Formula {
    const SHAPE: Shape = Shape::Text;

    fn read(field: Field) -> Checked<Self> {
        let Quoted { text, span, verbatim } = field.quoted()?;
        Ok(Self { text: text.into(), span, verbatim })
    }

    fn parse(_: &str, text: &str) -> Result<Self> {
        Ok(Self { text: text.into(), span: None, verbatim: false })
    }
}

impl Formula {
    pub(super) fn parsed(&self, file: &RuleFile, viewer: Viewer) -> Checked<Expression> {
        let quoted = Quoted { text: &self.text, span: self.span.clone(), verbatim: self.verbatim };
        let names = Names { params: &file.params, faces: None, counters: &file.counters, viewer };
        parse_expression(&quoted, &names)
    }
}

#[derive(Clone)]
pub(crate) struct BankIf {
    pub condition: Expression,
    params: Vec<i64>,
    source: Arc<Source>,
}

impl BankIf {
    pub(super) fn new(formula: &Formula, file: &RuleFile) -> Checked<Self> {
        Ok(Self {
            condition: formula.parsed(file, Viewer::BankIf).map_err(name_the_key)?,
            params: file.params.iter().map(|(_, value)| *value).collect(),
            source: file.source.clone(),
        })
    }

    /// Whether a player with this score may bank this total.
    pub fn holds(&self, score: i64, total: i64) -> Result<bool> {
        let mut scene = Scene::default();
        (scene.facts[Fact::Score], scene.facts[Fact::Total]) = (score, total);
        let binding = Binding { params: &self.params, scene: Some(&scene), ..Binding::default() };
        self.condition.evaluate(&binding).map(|truth| truth != 0).map_err(|mut fault| {
            fault.message += &format!(", when score = {score}, total = {total}");
            self.source.error(name_the_key(fault))
        })
    }
}

/// What was set from outside the file has no caret to show where the fault is.
fn name_the_key(fault: Fault) -> Fault {
    Fault { message: format!("in `game.bank_if`: {}", fault.message), ..fault }
}
