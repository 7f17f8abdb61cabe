//! The type of a keyword in each language.

use std::any::TypeId;

use clap::{Arg, ArgAction};
use itertools::Itertools;

#[derive(Clone)]
pub struct Types {
    pub python: String,
    pub typescript: String,
}

pub fn types_of(argument: &Arg) -> Types {
    if let Some((python, typescript)) = with_a_form_of_its_own(argument) {
        return Types { python: python.into(), typescript: typescript.into() };
    }
    let Types { python, typescript } = of_one_value(argument);
    if matches!(argument.get_action(), ArgAction::Append) {
        let python = format!("{python} | Iterable[{python}]");
        return Types { python, typescript: format!("OneOrMore<{typescript}>") };
    }
    Types { python, typescript }
}

/// Values that the command takes as text, and other languages as maps, pairs or lists. They go by
/// what the help calls them.
fn with_a_form_of_its_own(argument: &Arg) -> Option<(&'static str, &'static str)> {
    let value_name = argument.get_value_names()?[0].as_str();
    Some(match (value_name, argument.get_id().as_str()) {
        ("NAME=VALUE", _) => ("Settings", "Assignments<Setting>"),
        ("NAME=VALUES", _) => (
            "Mapping[str, Iterable[Setting]] | str | Iterable[str]",
            "Assignments<OneOrMore<Setting>>",
        ),
        ("NAME=COMBINATION", _) => ("Mapping[str, str]", "Assignments<string>"),
        ("FIGURE=VALUE", _) => {
            ("Mapping[str, float] | str", "Readonly<Record<string, number>> | string")
        }
        ("BOX=POINTS,...", "their_card") => (
            "Mapping[str, int] | Iterable[Mapping[str, int]]",
            "OneOrMore<Readonly<Record<string, number>>>",
        ),
        ("BOX=POINTS,..." | "COUNTER=N", _) => {
            ("Mapping[str, int]", "Readonly<Record<string, number>>")
        }
        ("N|A..B", _) => {
            ("int | tuple[int, int] | str", "number | readonly [number, number] | string")
        }
        ("MINE,THEIRS", "busts") => ("int | Sequence[int]", "number | readonly number[]"),
        ("MINE,THEIRS", _) => ("Sequence[int]", "readonly number[]"),
        ("PLACES", _) => ("Iterable[int] | str", "readonly number[] | string"),
        ("DICE", _) => ("Dice", "Dice"),
        ("ROWS", _) => ("Rows", "OneOrMore<string | number>"),
        ("SECONDS", _) => ("float", "number"),
        ("DIR", _) | ("FILE", "results" | "log") => ("Path", "string"),
        ("FILE", _) => ("Source", "Inventory"),
        _ => return None,
    })
}

fn of_one_value(argument: &Arg) -> Types {
    let held = argument.get_value_parser().type_id();
    let whole =
        [TypeId::of::<i64>(), TypeId::of::<u64>(), TypeId::of::<usize>(), TypeId::of::<u16>()];
    let choices = argument.get_possible_values();
    let (python, typescript) = if held == TypeId::of::<bool>() {
        ("bool", "boolean")
    } else if whole.iter().any(|number| held == *number) {
        ("int", "number")
    } else if held == TypeId::of::<f64>() {
        ("float", "number")
    } else if held == TypeId::of::<hotdice::Engine>() {
        ("Engine", "Engine")
    } else if argument.get_value_names().is_some_and(|names| names[0] == "COLUMN") {
        ("Column", "string | number")
    } else if choices.is_empty() {
        ("str", "string")
    } else {
        let quoted = choices.iter().map(|choice| format!("{:?}", choice.get_name())).collect_vec();
        let python = format!("Literal[{}]", quoted.join(", "));
        return Types { python, typescript: quoted.join(" | ") };
    };
    Types { python: python.into(), typescript: typescript.into() }
}
