//! Whole numbers as spreadsheets and programs write them.

use crate::error::{Error, Result};
use crate::message::{message, option_with};
use crate::words::shortened;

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

/// Reads `1000`, `1,000`, `1 000`, `1000.0` or `1e3`. Without `mark`, `1.000` is ambiguous.
pub(crate) fn parse_whole(text: &str, mark: Option<DecimalMark>) -> Result<i64> {
    let bare = text.trim_start_matches(['=', '\'']).trim_matches('"');
    // Zeros in front are what an unquoted `1,000` leaves behind.
    if let Ok(number) = bare.parse()
        && (bare.len() == 1 || !bare.starts_with('0'))
    {
        return Ok(number);
    }
    let shown = shortened(text, 40);
    let (as_point, as_comma) = (read(bare, '.', ','), read(bare, ',', '.'));
    let number = match (mark, as_point, as_comma) {
        (Some(DecimalMark::Point), number, _) | (Some(DecimalMark::Comma), _, number) => number,
        (None, Some(_), Some(thousands)) if bare.contains('.') && as_point != as_comma => {
            let meant =
                thousands.whole().map_or(String::new(), |whole| format!(" if it means {whole}"));
            let advice = message![
                "give ",
                option_with("decimal", "comma"),
                meant,
                ", or else ",
                option_with("decimal", "point")
            ];
            return Err(Error::input(format!("`{shown}` is ambiguous")).help(advice));
        }
        (None, as_point, as_comma) => as_point.or(as_comma),
    };
    match number.map(Scaled::whole) {
        Some(Some(whole)) => i64::try_from(whole)
            .map_err(|_| Error::input(format!("`{shown}` does not fit 64 bits"))),
        _ => Err(Error::input(format!("`{shown}` is not a whole number"))),
    }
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

/// `digits` × 10 ^ `power`, with no zeros at the end of `digits`.
#[derive(Clone, Copy, PartialEq)]
struct Scaled {
    digits: i128,
    power: i32,
}

impl Scaled {
    fn whole(self) -> Option<i128> {
        Some(self.digits.saturating_mul(10_i128.saturating_pow(self.power.try_into().ok()?)))
    }
}

fn read(text: &str, decimal: char, thousands: char) -> Option<Scaled> {
    let negative = text.starts_with(['-', '−', '–']);
    let text = text.strip_prefix(['-', '−', '–', '+']).unwrap_or(text);
    let (text, exponent) = text.split_once(['e', 'E']).map_or((text, None), |(a, b)| (a, Some(b)));
    let (whole, decimals) = text.split_once(decimal).unwrap_or((text, ""));
    let groups: Vec<_> =
        whole.split(|c: char| c == thousands || c.is_whitespace() || "'’_".contains(c)).collect();
    let in_threes = groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3);
    // A number with an exponent has no thousands.
    let grouped_well = groups.len() == 1 || (in_threes && exponent.is_none());
    let digits = groups.concat() + decimals;
    let starts_well = !groups[0].is_empty() && (whole == "0" || !whole.starts_with('0'));
    if !(grouped_well && starts_well && digits.bytes().all(|c| c.is_ascii_digit())) {
        return None;
    }
    let exponent: i32 = exponent.unwrap_or("0").parse().ok()?;
    let significant = digits.trim_end_matches('0');
    if significant.is_empty() {
        return Some(Scaled { digits: 0, power: 0 });
    }
    let shift = (digits.len() - significant.len()) as i32 - decimals.len() as i32;
    let digits = significant.parse().unwrap_or(i128::MAX);
    Some(Scaled {
        digits: if negative { -digits } else { digits },
        power: shift.saturating_add(exponent),
    })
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
