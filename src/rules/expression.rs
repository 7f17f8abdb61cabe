//! Expressions, and their checked 64-bit arithmetic.

use std::cell::Cell;
use std::ops::{Index, IndexMut};

use num_integer::Integer;

use super::circumstances::{Circumstances, Unknown};
use super::firing::Scene;
use super::listed_die::no_such_face;
use super::source::{ByteRange, Checked, Fault};
use crate::dice::{Faces, Roll};

/// The letters `a` to `m`.
pub(crate) const LETTERS: usize = 13;

const OVERFLOW: &str = "overflow: the result does not fit 64 bits";

#[derive(Clone, Debug)]
pub(crate) struct Expression {
    pub node: Node,
    pub span: ByteRange,
    /// The longest path to a leaf, which bounds every recursion over the tree.
    pub depth: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Node {
    Number(i64),
    Letter(usize),
    /// A param, by its place in the file.
    Param(usize),
    /// `n`
    Dice,
    /// `sum`
    Pips,
    Thrown,
    Rerolls,
    /// A counter, by its place in the file.
    Counter(usize),
    /// The same of another player.
    TheirCounter(usize),
    Fact(Fact),
    Apply(Operator, Vec<Expression>),
}

/// A number that only some moments of play know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fact {
    Total,
    Points,
    Left,
    Score,
    Before,
    Busted,
    Leader,
    TheirScore,
    Picked,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Facts([i64; Fact::NAMES.len()]);

impl Fact {
    const NAMES: [&str; 9] =
        ["total", "points", "left", "score", "before", "busted", "leader", "their_score", "picked"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

impl Index<Fact> for Facts {
    type Output = i64;

    fn index(&self, fact: Fact) -> &i64 {
        &self.0[fact as usize]
    }
}

impl IndexMut<Fact> for Facts {
    fn index_mut(&mut self, fact: Fact) -> &mut i64 {
        &mut self.0[fact as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Or,
    And,
    Not,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Negate,
    Power,
    If,
    Min,
    Max,
    Abs,
    Held,
    Count,
}

impl Operator {
    fn compares(self) -> bool {
        use Operator::*;
        matches!(self, Equal | Unequal | Less | AtMost | Greater | AtLeast)
    }
}

/// What the names in an expression stand for.
#[derive(Default)]
pub(crate) struct Binding<'a> {
    pub letters: [i64; LETTERS],
    pub params: &'a [i64],
    pub dice: i64,
    /// Wide, as it need only fit 64 bits where it is used.
    pub pips: i128,
    /// Those of a combination, which `count` counts.
    pub own_dice: Option<Roll>,
    pub rerolls: usize,
    /// The moment of play. For a combination it has only the counters.
    pub scene: Option<&'a Scene>,
    /// The faces that `held` and `count` may ask for.
    pub faces: Option<Faces>,
    pub assumed: Circumstances,
    /// The first thing that was read and not assumed. The value is then of no use.
    pub missing: Cell<Option<Unknown>>,
    /// Set by a division that loses a remainder.
    pub rounded: Cell<bool>,
}

impl Binding<'_> {
    fn seen(&self, read: impl FnOnce(&Scene) -> i64) -> i64 {
        self.scene.map_or(0, read)
    }

    /// A trigger knows the throw and the dice held. A combination is tried with each value.
    fn read(&self, unknown: Unknown) -> i64 {
        if let Some(Scene { held: Some(held), thrown, .. }) = self.scene {
            return match unknown {
                Unknown::Thrown => *thrown as i64,
                Unknown::Held(face) => held.count(face) as i64,
            };
        }
        let count = self.assumed.count(unknown);
        self.missing.update(|first| first.or(count.is_none().then_some(unknown)));
        count.unwrap_or(0) as i64
    }
}

impl Expression {
    pub fn number(value: i64, span: ByteRange) -> Self {
        Self { node: Node::Number(value), span, depth: 1 }
    }

    /// This expression and all within it.
    pub fn parts(&self) -> Vec<&Self> {
        let mut parts = vec![self];
        let mut next = 0;
        while let Some(part) = parts.get(next) {
            if let Node::Apply(_, operands) = &part.node {
                parts.extend(operands);
            }
            next += 1;
        }
        parts
    }

    /// Whether it is a call of `held`.
    pub fn is_held(&self) -> bool {
        matches!(self.node, Node::Apply(Operator::Held, _))
    }

    /// Whether it is a call of `count`.
    pub fn is_count(&self) -> bool {
        matches!(self.node, Node::Apply(Operator::Count, _))
    }

    /// Whether it is `n`, `sum` or a call of `count`.
    pub fn is_of_dice(&self) -> bool {
        self.is_count() || matches!(self.node, Node::Dice | Node::Pips)
    }

    /// Whether it reads nothing of dice or of play, leaving aside the parts within it.
    pub fn is_fixed(&self) -> bool {
        let is_arithmetic = matches!(self.node, Node::Number(_) | Node::Param(_) | Node::Apply(..));
        is_arithmetic && !self.is_held() && !self.is_count()
    }

    /// The counter that it is, whoever's that may be.
    pub fn counter(&self) -> Option<usize> {
        if let Node::Counter(place) | Node::TheirCounter(place) = self.node {
            Some(place)
        } else {
            None
        }
    }

    pub fn has(&self, is_wanted: impl Fn(&Node) -> bool) -> bool {
        self.parts().iter().any(|part| is_wanted(&part.node))
    }

    /// Refuses `held(7)` where no face is 7. `held(a+1)` may pass the last face, and is then 0.
    pub fn check_faces(&self, params: &[i64], faces: Faces) -> Checked<()> {
        for call in self.parts().into_iter().filter(|part| part.is_held() || part.is_count()) {
            if let [_, face @ Self { node: Node::Number(_) | Node::Param(_), .. }] =
                call.parts()[..]
            {
                let value = face.evaluate(&Binding { params, ..Binding::default() })?;
                faces.with_value(value).ok_or_else(|| no_such_face(value, faces, &face.span))?;
            }
        }
        Ok(())
    }

    /// Each call of `held`: its face if that is fixed, and the count from which more is the same.
    pub fn held_needs(&self, params: &[i64]) -> Vec<(Option<i64>, usize)> {
        let fixed = |part: &Self| {
            let binding = Binding { params, ..Binding::default() };
            part.parts().iter().all(|part| part.is_fixed()).then(|| part.evaluate(&binding).ok())?
        };
        let Node::Apply(operator, operands) = &self.node else { return Vec::new() };
        match (operator, &operands[..]) {
            (Operator::Held, [face]) => {
                [vec![(fixed(face), usize::MAX)], face.held_needs(params)].concat()
            }
            (operator, [call, bound])
                if operator.compares()
                    && call.is_held()
                    && let Some(bound) = fixed(bound) =>
            {
                let mut needs = call.held_needs(params);
                needs[0].1 = usize::try_from(bound).unwrap_or(0).saturating_add(1);
                needs
            }
            _ => operands.iter().flat_map(|operand| operand.held_needs(params)).collect(),
        }
    }

    /// 0 if the param plays no part, 1 if the value is linear in it, and 2 otherwise.
    pub fn degree(&self, param: usize) -> u8 {
        let Node::Apply(operator, operands) = &self.node else {
            // A counter may start from any expression of the param.
            let of_counter = 2 * u8::from(self.counter().is_some());
            return of_counter
                + u8::from(matches!(self.node, Node::Param(other) if other == param));
        };
        let degrees: Vec<u8> = operands.iter().map(|operand| operand.degree(param)).collect();
        let highest = degrees.iter().copied().max().unwrap_or(0);
        match operator {
            Operator::Add | Operator::Subtract | Operator::Negate => highest,
            Operator::If if degrees[0] == 0 => highest,
            Operator::Multiply => (degrees[0] + degrees[1]).min(2),
            _ => 2 * highest.min(1),
        }
    }

    pub fn evaluate(&self, binding: &Binding) -> Checked<i64> {
        match &self.node {
            Node::Number(value) => Ok(*value),
            Node::Letter(letter) => Ok(binding.letters[*letter]),
            Node::Param(param) => Ok(binding.params[*param]),
            Node::Dice => Ok(binding.dice),
            Node::Pips => binding.pips.try_into().map_err(|_| Fault::new(OVERFLOW, &self.span)),
            Node::Thrown => Ok(binding.read(Unknown::Thrown)),
            Node::Rerolls => Ok(binding.rerolls as i64),
            Node::Counter(place) => Ok(binding.seen(|scene| scene.counters[*place].into())),
            Node::TheirCounter(place) => {
                Ok(binding.seen(|scene| scene.their_counters[*place].into()))
            }
            Node::Fact(fact) => Ok(binding.seen(|scene| scene.facts[*fact])),
            Node::Apply(operator, operands) => self.apply(*operator, operands, binding),
        }
    }

    fn apply(&self, operator: Operator, operands: &[Self], binding: &Binding) -> Checked<i64> {
        use Operator::*;
        let fault = |message| Fault::new(message, &self.span);
        let operand = |place: usize| operands[place].evaluate(binding);
        let x = operand(0)?;
        let result = match operator {
            Or => Some((x != 0 || operand(1)? != 0).into()),
            And => Some((x != 0 && operand(1)? != 0).into()),
            Not => Some((x == 0).into()),
            Equal => Some((x == operand(1)?).into()),
            Unequal => Some((x != operand(1)?).into()),
            Less => Some((x < operand(1)?).into()),
            AtMost => Some((x <= operand(1)?).into()),
            Greater => Some((x > operand(1)?).into()),
            AtLeast => Some((x >= operand(1)?).into()),
            Add => x.checked_add(operand(1)?),
            Subtract => x.checked_sub(operand(1)?),
            Multiply => x.checked_mul(operand(1)?),
            Divide | Remainder => {
                let divisor = operand(1)?;
                if divisor == 0 {
                    return Err(fault("division by zero"));
                }
                let (quotient, remainder) = i128::from(x).div_mod_floor(&divisor.into());
                binding.rounded.update(|was| was || (operator == Divide && remainder != 0));
                i64::try_from(if operator == Divide { quotient } else { remainder }).ok()
            }
            Negate => x.checked_neg(),
            Power => match operand(1)? {
                ..0 => return Err(fault("a negative power")),
                // Past 64 only -1, 0 and 1 stay in range, and only the parity matters to them.
                power @ 64.. => x.checked_pow(64 + (power % 2) as u32),
                power => x.checked_pow(power as u32),
            },
            If => Some(operand(if x != 0 { 1 } else { 2 })?),
            Min | Max => {
                let pick = if operator == Min { i64::min } else { i64::max };
                Some(
                    (1..operands.len())
                        .try_fold(x, |best, place| Ok(pick(best, operand(place)?)))?,
                )
            }
            Abs => x.checked_abs(),
            Held => {
                let face = binding.faces.and_then(|faces| faces.with_value(x));
                Some(face.map_or(0, |face| binding.read(Unknown::Held(face))))
            }
            Count => {
                let face = binding.faces.and_then(|faces| faces.with_value(x));
                let dice = binding.own_dice.or(binding.scene.and_then(|scene| scene.dice));
                Some(face.zip(dice).map_or(0, |(face, dice)| dice.count(face) as i64))
            }
        };
        result.ok_or_else(|| fault(OVERFLOW))
    }
}
