//! The names that a rule file gives to its params and its faces.

use itertools::Itertools;

use super::fields::Field;
use super::source::{ByteRange, Checked, Fault, Located};
use super::visible::{BUILT_INS, OF_A_THROW};
use crate::base::limits;
use crate::dice::{Faces, Label};

/// No param may have these names. The lists never grow, so that a released file stays valid.
const RESERVED: [(&str, &[&str]); 3] = [
    ("a built-in", &BUILT_INS),
    ("a setting", &["dice", "min_dice", "sides", "pick"]),
    ("a column of `sweep`", &SWEEP_COLUMNS),
];
const SWEEP_COLUMNS: [&str; 8] = [
    "mean",
    "bust",
    "greedy_differing",
    "turn_points",
    "first_player_wins",
    "expected_turns",
    "error",
    "off_target",
];

pub(super) fn check_spelling(what: &str, name: &str, span: &ByteRange) -> Checked<()> {
    let is_word = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    if !is_word || name.chars().count() < 2 {
        let message =
            format!("a {what}'s name is two or more letters, digits or `_`, a letter first");
        return Err(Fault::new(message, span));
    }
    Ok(())
}

pub(super) fn read_params(field: Field) -> Checked<Vec<(String, i64)>> {
    let read = |(span, param): (ByteRange, Field)| {
        let name = param.name;
        check_spelling("param", name, &span)?;
        if let Some((what, _)) = RESERVED.iter().find(|(_, taken)| taken.contains(&name)) {
            return Err(Fault::new(format!("`{name}` is {what}; rename the param"), &span));
        }
        Ok((name.to_string(), param.whole()?))
    };
    let entries = field.entries()?;
    limits::PARAMS.check(entries.len()).map_err(Fault::at(&field.span()))?;
    entries.into_iter().map(read).collect()
}

/// A face wherever a file mentions one.
pub(super) fn read_label(field: Field) -> Checked<Located<Label>> {
    Ok(field.located(match field.text() {
        Ok("wild") => Label::Wild,
        Ok(name) => Label::Name(name.into()),
        Err(_) => Label::Number(field.whole()?),
    }))
}

/// The top-level `faces`.
pub(super) fn read_faces(field: Field, params: &[(String, i64)]) -> Checked<Located<Faces>> {
    let labels: Vec<_> = field.list()?.into_iter().map(read_label).try_collect()?;
    if labels.is_empty() {
        return Err(field.must_be("a list of one or more faces"));
    }
    limits::SIDES.check(labels.len()).map_err(Fault::at(&field.span()))?;
    for (place, label) in labels.iter().enumerate() {
        check_label(label, params)?;
        let mut earlier = labels[..place].iter().map(|label| &label.value).enumerate();
        if let Some(clash) = earlier.find_map(|other| clash(other, (place, &label.value))) {
            return Err(Fault::new(clash, &label.span));
        }
    }
    Ok(field.located(Faces::of_list(&labels.into_iter().map(|label| label.value).collect_vec())))
}

fn check_label(Located { value, span }: &Located<Label>, params: &[(String, i64)]) -> Checked<()> {
    let problem = match value {
        Label::Number(_) => return Ok(()),
        Label::Name(name) if name.parse::<i64>().is_ok() => format!("write {name} with no quotes"),
        Label::Name(name) if BUILT_INS.iter().chain(&OF_A_THROW).contains(&name.as_str()) => {
            format!("`{name}` is a built-in; rename the face")
        }
        Label::Name(name) if params.iter().any(|(param, _)| param == name) => {
            format!("`{name}` is a param too; rename one of them")
        }
        Label::Name(name) if !name.eq_ignore_ascii_case("wild") => {
            return check_spelling("face", name, span);
        }
        _ => "a wild is no face of its own; list it among the `faces` of a `[[die]]`".into(),
    };
    Err(Fault::new(problem, span))
}

/// Why two faces, each with its place in the list, could not be told apart.
fn clash(one: (usize, &Label), other: (usize, &Label)) -> Option<String> {
    let [value, other_value] =
        [one, other].map(|(place, label)| Faces::value_in_list(place, label));
    let (one, other) = (one.1, other.1);
    if one.to_string().to_lowercase() == other.to_string().to_lowercase() {
        return Some(format!(
            "`{other}` is listed twice; a die that shows it twice is a `[[die]]` with such `faces`"
        ));
    }
    (value == other_value).then(|| {
        format!(
            "`{one}` and `{other}` both have the value {value}, as a name stands for its place in \
             the list"
        )
    })
}
