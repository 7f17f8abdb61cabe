//! Exact chances and means.

use std::fmt;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

/// An exact number, in lowest terms. It displays, and is serialized, as `5/216`, or as `3` where it is
/// whole.
///
/// ```
/// let rules = hotdice::Rules::preset("pig")?;
/// let bust = &hotdice::Analysis::new(&rules)?.summary()[0].bust;
/// assert_eq!(bust.to_string(), "1/6");
/// assert_eq!(bust.to_f64(), 1.0 / 6.0);
/// # Ok::<(), hotdice::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fraction(pub(crate) BigRational);

impl Fraction {
    /// `denominator` is not zero.
    pub(crate) fn new(numerator: impl Into<BigInt>, denominator: impl Into<BigInt>) -> Self {
        let (numerator, denominator) = (numerator.into(), denominator.into());
        // A table of rolls reduces millions of fractions, nearly all of them small.
        if let (Some(top), Some(bottom)) = (numerator.to_u128(), denominator.to_u128()) {
            let common = if top == 0 { bottom } else { top.gcd(&(bottom % top)) };
            return Self(BigRational::new_raw((top / common).into(), (bottom / common).into()));
        }
        Self(BigRational::new(numerator, denominator))
    }

    /// The nearest floating-point number.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().unwrap_or(f64::NAN)
    }

    /// The numerator in decimal digits, with the sign. It may outgrow any integer type.
    pub fn numerator(&self) -> String {
        self.0.numer().to_string()
    }

    /// The denominator in decimal digits.
    pub fn denominator(&self) -> String {
        self.0.denom().to_string()
    }

    /// Whether this is exactly zero.
    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.to_string())
    }
}

impl serde::Serialize for Fraction {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Fraction {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Fraction".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": "string", "pattern": "^-?[0-9]+(/[0-9]+)?$" })
    }
}
