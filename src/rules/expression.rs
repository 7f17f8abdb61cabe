//! Expressions, and their checked 64-bit arithmetic.

use std::cell::Cell;

use num_integer::Integer;

use super::circumstances::{Circumstances, Unknown};
use super::source::{ByteRange, Checked, Fault};
use crate::dice::Faces;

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
    /// What was banked before this turn.
    Score,
    /// What this turn would bank.
    Total,
    Apply(Operator, Vec<Expression>),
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
}

/// What the names in an expression stand for.
#[derive(Default)]
pub(crate) struct Binding<'a> {
    pub letters: [i64; LETTERS],
    pub params: &'a [i64],
    pub dice: i64,
    /// Wide, as it need only fit 64 bits where it is used.
    pub pips: i128,
    pub rerolls: usize,
    pub score: i64,
    pub total: i64,
    /// The faces that `held` may ask for.
    pub faces: Option<Faces>,
    pub assumed: Circumstances,
    /// The first thing that was read and not assumed. The value is then of no use.
    pub missing: Cell<Option<Unknown>>,
    /// Set by a division that loses a remainder.
    pub rounded: Cell<bool>,
}

impl Binding<'_> {
    fn read(&self, unknown: Unknown) -> i64 {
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

    /// 0 if the param plays no part, 1 if the value is linear in it, and 2 otherwise.
    pub fn degree(&self, param: usize) -> u8 {
        let Node::Apply(operator, operands) = &self.node else {
            return matches!(self.node, Node::Param(other) if other == param).into();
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
            Node::Score => Ok(binding.score),
            Node::Total => Ok(binding.total),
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
        };
        result.ok_or_else(|| fault(OVERFLOW))
    }
}
