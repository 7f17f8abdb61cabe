//! The JSON Schema of a rule file.

use itertools::Itertools;
use schemars::{Schema, json_schema};
use serde_json::Map;

use super::file::{OTHER_KEYS, RuleFile};
use super::settings::Settings;
use super::shape::{Declared, Shape};

impl RuleFile {
    /// The JSON Schema of a rule file, with which an editor can complete and explain its keys.
    ///
    /// It checks names and types. Only [`Self::rules`] checks values and how they go together.
    pub fn schema() -> Schema {
        // Draft 7 is the latest that all TOML editors read.
        let mut schema = json_schema!({
            "$schema": "http://json-schema.org/draft-07/schema#",
            "title": "hotdice rule file",
        });
        let mut top = schema_of(Shape::Table(&[&OTHER_KEYS, Settings::DECLARED]));
        schema.ensure_object().append(top.ensure_object());
        schema
    }
}

fn schema_of(shape: Shape) -> Schema {
    match shape {
        Shape::Whole => json_schema!({ "type": "integer" }),
        Shape::Number => json_schema!({ "type": "number" }),
        Shape::Text => json_schema!({ "type": "string" }),
        Shape::Flag => json_schema!({ "type": "boolean" }),
        Shape::False => json_schema!({ "const": false }),
        Shape::Exactly(number) => json_schema!({ "const": number }),
        Shape::Words(words) => json_schema!({ "enum": words }),
        Shape::Either(shapes) => {
            json_schema!({ "anyOf": shapes.iter().copied().map(schema_of).collect_vec() })
        }
        Shape::List(item) => json_schema!({ "type": "array", "items": schema_of(*item) }),
        Shape::Map(value) => {
            json_schema!({ "type": "object", "additionalProperties": schema_of(*value) })
        }
        Shape::Table(lists) => table(&lists.concat()),
    }
}

fn table(keys: &[Declared]) -> Schema {
    let property = |key: &Declared| {
        let mut schema = schema_of(key.shape);
        schema.insert("description".into(), key.about.trim().into());
        (key.name.to_string(), schema.to_value())
    };
    let required = keys.iter().filter(|key| key.is_required).map(|key| key.name);
    json_schema!({
        "type": "object",
        "properties": Map::from_iter(keys.iter().map(property)),
        "required": required.collect_vec(),
        "additionalProperties": false,
    })
}
