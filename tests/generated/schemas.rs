//! The JSON Schemas of the results, and of the rule file.

use itertools::Itertools;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};

use crate::{File, NOTICE};

/// The schema of each question's JSON, after the name of its command.
pub fn results() -> Vec<(&'static str, Schema)> {
    vec![
        ("rules", schema_of::<hotdice::Presets>()),
        ("analyze", schema_of::<hotdice::AnalyzeResult>()),
        ("table", schema_of::<hotdice::Table>()),
        ("score", schema_of::<hotdice::ScoreResult>()),
        ("check", schema_of::<hotdice::Verdict>()),
        ("turn", schema_of::<hotdice::TurnResult>()),
        ("game", schema_of::<hotdice::GameResult>()),
        ("advise", schema_of::<hotdice::AdviseResult>()),
        ("simulate", schema_of::<hotdice::SimulateResult>()),
        ("grade", schema_of::<hotdice::BotGrade>()),
        ("grade_log", schema_of::<hotdice::LogGrade>()),
        ("export", schema_of::<hotdice::Export>()),
        ("review", schema_of::<hotdice::ReviewResult>()),
        ("balance", schema_of::<hotdice::BalanceResult>()),
        ("compare", schema_of::<hotdice::CompareResult>()),
        ("sweep", schema_of::<hotdice::SweepResult>()),
        ("loadout", schema_of::<hotdice::LoadoutResult>()),
    ]
}

/// The schemas of what a match and its players give.
pub fn parts_of_a_match() -> Vec<(&'static str, Schema)> {
    vec![
        ("legal-action", schema_of::<hotdice::LegalAction>()),
        ("situation", schema_of::<hotdice::Situation>()),
        ("outcome", schema_of::<hotdice::Outcome>()),
        ("step", schema_of::<hotdice::Step>()),
        ("handicap", schema_of::<hotdice::Handicap>()),
    ]
}

pub fn files() -> Vec<File> {
    let schemas = results()
        .into_iter()
        .chain(parts_of_a_match())
        .chain([("rule-file", hotdice::RuleFile::schema())]);
    let file = |(name, schema): (&str, Schema)| {
        let mut marked = json!({ "$comment": NOTICE });
        marked.as_object_mut().unwrap().extend(schema.as_object().unwrap().clone());
        (format!("docs/schemas/{name}.json"), format!("{marked:#}\n"))
    };
    schemas.map(file).collect()
}

fn schema_of<T: JsonSchema>() -> Schema {
    SchemaSettings::draft2020_12()
        .for_serialize()
        .with_transform(RecursiveTransform(reword))
        .with_transform(RecursiveTransform(leave_out_or_null))
        .into_generator()
        .into_root_schema_for::<T>()
}

/// Turns a doc comment into plain text, and drops the names of Rust's number types.
fn reword(schema: &mut Schema) {
    schema.remove("format");
    if let Some(Value::String(text)) = schema.get_mut("description") {
        *text = without_links(&text.split_whitespace().join(" ")).replace("`None`", "null");
    }
}

fn without_links(text: &str) -> String {
    let link =
        text.split_once("[`").and_then(|(before, rest)| Some((before, rest.split_once("`]")?)));
    let Some((before, (name, after))) = link else { return text.into() };
    let target = after.strip_prefix('(').and_then(|rest| rest.split_once(')'));
    format!("{before}`{name}`{}", without_links(target.map_or(after, |(_, rest)| rest)))
}

/// Schemars lets any `Option` be null. A key that is left out when it is `None` never is, so only
/// the few that are marked `nullable` may be both.
fn leave_out_or_null(schema: &mut Schema) {
    let required = schema.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    let Some(Value::Object(properties)) = schema.get_mut("properties") else { return };
    for (name, property) in properties {
        let Value::Object(property) = property else { continue };
        if property.shift_remove("nullable").is_some() || required.contains(&json!(name)) {
            continue;
        }
        if let Some(Value::Array(types)) = property.get("type") {
            property["type"] = types[0].clone();
        }
        if let Some(Value::Array(choices)) = property.shift_remove("anyOf") {
            property.extend(choices[0].as_object().unwrap().clone());
        }
    }
}
