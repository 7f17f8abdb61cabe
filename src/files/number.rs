//! Numbers as spreadsheets and programs write them.

use num_rational::BigRational;
use num_traits::ToPrimitive;

use crate::base::words::shortened;
use crate::base::{Error, Result, message, option_with};
use crate::dice::parse_weight;

/// The mark before a number's decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum DecimalMark {
    /// 1,000.0 is a thousand
    Point,
    /// 1.000,0 is a thousand
    Comma,
}

impl DecimalMark {
    pub(super) const BOTH: [Self; 2] = [Self::Point, Self::Comma];

    /// Reads a number with no sign, whose thousands may be grouped.
    pub(super) fn read(self, text: &str) -> Result<BigRational> {
        let [decimal, thousands] = if self == Self::Point { ['.', ','] } else { [',', '.'] };
        let (whole, decimals) = text.split_once(decimal).unwrap_or((text, ""));
        let parts = |c: char| c == thousands || c.is_whitespace() || "'’_".contains(c);
        let groups: Vec<_> = whole.split(parts).collect();
        let in_threes = matches!(groups[0].as_bytes(), [b'1'..=b'9', rest @ ..] if rest.len() < 3)
            && groups[1..].iter().all(|group| group.len() == 3 && !group.contains(['e', 'E']));
        if groups.len() > 1 && !in_threes {
            return Err(Error::input(format!("`{}` is not a weight", shortened(text, 30))));
        }
        parse_weight(&(groups.concat() + if decimals.is_empty() { "" } else { "." } + decimals))
    }
}

/// The refusal of a number such as `1.200`.
pub(super) fn ambiguous(text: &str) -> Error {
    let [point, comma] = ["point", "comma"].map(|mark| option_with("decimal", mark));
    let advice = message!["say which mark stands before decimals, with ", point, " or ", comma];
    Error::input(format!("`{}` is ambiguous", shortened(text, 40))).help(advice)
}

/// Reads `1000`, `1,000`, `1 000`, `1000.0` or `1e3`. Without `mark`, `1.000` is ambiguous.
pub(crate) fn parse_whole(text: &str, mark: Option<DecimalMark>) -> Result<i64> {
    let bare = text.trim_start_matches(['=', '\'']).trim_matches('"');
    // Zeros in front are what an unquoted `1,000` leaves behind.
    let is_padded = matches!(bare.as_bytes(), [b'0', b'0'..=b'9', ..]);
    if let (Ok(number), false) = (bare.parse(), is_padded) {
        return Ok(number);
    }
    let (sign, digits) =
        bare.strip_prefix(['-', '−', '–']).map_or((1, bare), |digits| (-1, digits));
    let read = |mark: DecimalMark| mark.read(digits.trim_start_matches('+')).ok();
    let number = match (mark, DecimalMark::BOTH.map(read)) {
        (Some(mark), _) => read(mark),
        (None, [Some(a), Some(b)]) if a != b && digits.contains('.') => {
            return Err(ambiguous(text));
        }
        (None, [as_point, as_comma]) => as_point.or(as_comma),
    };
    let fails = |how| Error::input(format!("`{}` {how}", shortened(text, 40)));
    let whole = number.filter(|number| number.is_integer() && !is_padded);
    let whole = whole.ok_or_else(|| fails("is not a whole number"))?.to_integer() * sign;
    i64::try_from(whole)
        .map_err(|_: num_bigint::TryFromBigIntError<_>| fails("does not fit 64 bits"))
}

/// What a cell is worth in a sum, if it is one number.
pub(super) fn value(cell: &str) -> Option<f64> {
    let number = cell.trim_end_matches('%').trim();
    let read = || DecimalMark::BOTH.iter().find_map(|mark| mark.read(number).ok()?.to_f64());
    number.parse().ok().or_else(read)
}

/// Whether a figure is another, as far as its decimals show it. Whole numbers are not rounded.
pub(super) fn is_near(shown: f64, exact: f64) -> bool {
    let decimals = shown.to_string().split_once('.').map(|(_, decimals)| decimals.len() as i32);
    let rounding = decimals.map_or(0.0, |decimals| 0.501 * 0.1_f64.powi(decimals));
    let of_terms = if exact.fract() == 0.0 { 0.0 } else { 0.005 * exact.abs().min(100.0) };
    (shown - exact).abs() <= rounding.max(of_terms)
}

/// Whether a cell has digits and no letters, and is no date.
pub(crate) fn is_number(cell: &str) -> bool {
    let is_date = || {
        let lengths = cell.split(['-', '/', '.', ' ']).take(3).map(str::len).collect::<Vec<_>>();
        matches!(lengths[..], [4, 1..=2, 1..=2] | [1..=2, 1..=2, 4])
    };
    let is_figure = cell.bytes().any(|c| c.is_ascii_digit()) && !cell.contains(char::is_alphabetic);
    is_figure && !(cell.bytes().any(|c| b"-/.".contains(&c)) && is_date())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_thousand_reads() {
        let spellings = [
            "1000",
            "1,000",
            "1 000",
            "1\u{202f}000",
            "1'000",
            "1000.0",
            "1000,00",
            "1,000.00",
            "1.000,0",
            "+1000",
            "1.000E+03",
            "1,000E+03",
            "1000.000",
        ];
        for text in spellings {
            assert_eq!(parse_whole(text, None).unwrap(), 1000, "{text}");
        }
        assert_eq!(parse_whole("−1.000.000", None).unwrap(), -1_000_000);
        assert_eq!(parse_whole("0.000", None).unwrap(), 0);
    }

    #[test]
    fn a_lone_point_before_three_digits_needs_the_mark() {
        assert!(parse_whole("1.000", None).unwrap_err().option() == Some("decimal"));
        assert_eq!(parse_whole("1.000", Some(DecimalMark::Comma)).unwrap(), 1000);
        assert_eq!(parse_whole("1.000", Some(DecimalMark::Point)).unwrap(), 1);
    }

    #[test]
    fn what_is_not_whole_is_refused() {
        for text in ["", "-", "12.5", "1,5", "000", "1 1 5", "1e99", "NaN", "9223372036854775808"] {
            assert!(parse_whole(text, None).is_err(), "{text}");
        }
    }

    #[test]
    fn zero_needs_a_sound_exponent_too() {
        assert_eq!(parse_whole("0.00E+00", None).unwrap(), 0);
        for text in ["0e", "0each", "0.e1e30"] {
            assert!(parse_whole(text, None).is_err(), "{text}");
        }
    }
}
