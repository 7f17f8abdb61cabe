//! The signatures and the result types of the Python package, laid out as ruff would.

use itertools::Itertools;

use crate::flags::{Flag, Question, engine_names, table_names};
use crate::records::{Field, ROW, Record, Type};
use crate::{NOTICE, WIDTH, wrapped};

/// The functions without their keywords, which go in place of the lines `@keywords` and
/// `@descriptions`. A keyword that means something else in Python is described there by hand.
pub const TEMPLATE: &str = "bindings/python/_questions.py.in";

/// Answers that are also parts of other answers, or one of several. Each is a plain record, from
/// which the class of the answer derives.
const ALSO_PARTS: [&str; 3] = ["Turn", "Race", "Card"];

/// Keys of the JSON that Python allows no field to be named.
const RESERVED: [&str; 1] = ["from"];

const RESULTS_OPENING: &str = r#""""The results of the questions. Their fields are the keys of the command's JSON.

Chances and means here are floats, as they are in that JSON. The exact ones are in the tables of
`hotdice.table` and `hotdice.analyze`, and in the fields that `fractions=True` adds.
"""

from __future__ import annotations

from fractions import Fraction
from typing import Literal

from ._records import Record, Row, Table
from ._report import RecordReport, VerdictReport"#;

pub fn questions(template: &str, questions: &[Question]) -> String {
    let mut lines = vec![format!("# {NOTICE}"), format!("# Its template is {TEMPLATE}.")];
    let (mut keywords, mut undescribed) = (Vec::new(), Vec::new());
    for line in template.lines() {
        if let Some((name, _)) = line.strip_prefix("def ").and_then(|rest| rest.split_once('(')) {
            let question = questions.iter().find(|question| question.name == name).unwrap();
            // What must be given is an argument, which the template has.
            let is_keyword = |flag: &&Flag| flag.is_in_python() && !flag.is_required;
            keywords = question.flags.iter().filter(is_keyword).collect();
            undescribed = keywords.clone();
        }
        match line.trim() {
            "@choices" => {
                lines
                    .extend([alias("Engine", &engine_names()), alias("TableName", &table_names())]);
            }
            "@keywords" => lines.extend(keywords.iter().copied().map(parameter)),
            "@descriptions" => lines.extend(undescribed.iter().copied().map(description)),
            text => {
                // The template may have a flag as an argument too, above `@keywords`.
                let is_not_named = |flag: &&Flag| !text.starts_with(&format!("{}: ", flag.keyword));
                keywords.retain(is_not_named);
                undescribed.retain(is_not_named);
                lines.push(line.into());
            }
        }
    }
    lines.join("\n") + "\n"
}

fn literal(words: &[String]) -> String {
    format!("Literal[{}]", words.iter().map(|word| format!("{word:?}")).join(", "))
}

fn alias(name: &str, words: &[String]) -> String {
    let line = format!("{name}: TypeAlias = {}", literal(words));
    if line.len() <= WIDTH {
        return line;
    }
    let each = words.iter().map(|word| format!("    {word:?},\n")).join("");
    format!("{name}: TypeAlias = Literal[\n{each}]")
}

fn parameter(flag: &Flag) -> String {
    let (keyword, hint) = (&flag.keyword, &flag.types.python);
    // Any of these asks `compare` and `sweep` for simulated games, so none is given unasked.
    let is_of_games = flag.group == "SimulateOptions";
    match flag.default.as_ref().filter(|_| !is_of_games) {
        None if flag.value_name.is_none() => format!("    {keyword}: bool = False,"),
        None => format!("    {keyword}: {hint} | None = None,"),
        Some(number) if number.parse::<f64>().is_ok() => {
            format!("    {keyword}: {hint} = {number},")
        }
        Some(text) => format!("    {keyword}: {hint} = {text:?},"),
    }
}

fn description(flag: &Flag) -> String {
    let text = format!("{}: {}", flag.keyword, flag.about_with_default());
    wrapped(&text, &" ".repeat(8), &" ".repeat(12))
}

pub fn results(records: &[Record]) -> String {
    let classes = records.iter().filter(|record| record.name != ROW).map(class);
    format!("# {NOTICE}\n{RESULTS_OPENING}\n\n\n{}\n", classes.format("\n\n\n"))
}

/// TypeScript has one type for a turn, whether it is an answer or a part of one.
fn class_name(record: &str) -> &str {
    if record == "TurnResult" { "Turn" } else { record }
}

fn class(record: &Record) -> String {
    let name = class_name(&record.name);
    let is_also_a_part = ALSO_PARTS.contains(&name);
    let base = match name {
        "Verdict" => "VerdictReport",
        _ if record.is_answer && !is_also_a_part => "RecordReport",
        _ => "Record",
    };
    let (reserved, fields): (Vec<_>, Vec<_>) =
        record.fields.iter().partition(|field| RESERVED.contains(&field.name.as_str()));
    let mut about = record.about.clone();
    for Field { name, about: meaning, .. } in reserved {
        about += &format!(" `{name}` is a word of Python, so read `[{name:?}]`: {meaning}");
    }
    let fields = fields.into_iter().map(field).join("\n");
    let class = format!("class {name}({base}):\n{}\n\n{fields}", docstring(&about));
    if !is_also_a_part {
        return class;
    }
    let about = docstring(&format!("A `{name}` as the answer to a question."));
    format!("{class}\n\n\nclass {name}Result(RecordReport, {name}):\n{about}")
}

fn field(field: &Field) -> String {
    let is_marked = matches!(field.holds, Type::OrNull(_));
    let or_none = if field.may_be_absent && !is_marked { " | None" } else { "" };
    let mut line = format!("    {}: {}{or_none}", field.name, hint(&field.holds));
    if let (Type::Words(words), true) = (&field.holds, line.len() > WIDTH) {
        let words = words.iter().map(|word| format!("        {word:?},\n")).join("");
        line = format!("    {}: Literal[\n{words}    ]{or_none}", field.name);
    }
    if field.about.is_empty() { line } else { format!("{line}\n{}", docstring(&field.about)) }
}

fn docstring(text: &str) -> String {
    let text = text.replace(" null", " `None`");
    let line = format!(r#"    """{text}""""#);
    if line.chars().count() <= WIDTH {
        return line;
    }
    // Ruff leaves the closing quotes on a line of their own only after two lines of text.
    let lines = wrapped(&format!(r#"{text}""""#), r#"    """"#, "    ");
    format!("{}\n    \"\"\"", lines.trim_end_matches('"'))
}

fn hint(holds: &Type) -> String {
    match holds {
        Type::Whole => "int".into(),
        Type::Number => "float".into(),
        Type::Text => "str".into(),
        Type::Fraction => "Fraction".into(),
        Type::Flag => "bool".into(),
        Type::Words(words) => literal(words),
        Type::List(item) if matches!(**item, Type::Record(_)) => format!("Table[{}]", hint(item)),
        Type::List(item) => format!("list[{}]", hint(item)),
        Type::Map(value) => format!("dict[str, {}]", hint(value)),
        Type::Record(name) => class_name(name).into(),
        Type::OrNull(present) => format!("{} | None", hint(present)),
    }
}
