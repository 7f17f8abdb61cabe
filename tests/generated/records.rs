//! The results' schemas as records with typed fields, which is all that either language needs.

use serde_json::Value;

use crate::schemas;

/// Rust's name for a record, and the name that it has in Python and TypeScript.
const RENAMED: [(&str, &str); 6] = [
    ("Scoring", "Partition"),
    ("Explanation", "Cause"),
    ("Likeness", "Match"),
    ("NearMatch", "Match"),
    ("RaceResult", "Race"),
    ("CardResult", "Card"),
];

/// The record of a table whose columns depend on the question.
pub const ROW: &str = "Row";

#[derive(Clone, PartialEq)]
pub enum Type {
    Whole,
    Number,
    Text,
    /// A string such as "5/216".
    Fraction,
    Flag,
    Words(Vec<String>),
    List(Box<Type>),
    Map(Box<Type>),
    Record(String),
    OrNull(Box<Type>),
}

pub struct Field {
    pub name: String,
    pub about: String,
    pub holds: Type,
    pub may_be_absent: bool,
}

pub struct Record {
    pub name: String,
    pub about: String,
    pub fields: Vec<Field>,
    /// Whether it is the whole answer to a question.
    pub is_answer: bool,
}

/// Every record, each after those that it holds.
pub fn records() -> Vec<Record> {
    let mut records = Vec::new();
    for (_, schema) in schemas::results() {
        let root = schema.as_value();
        let mut reader = Reader { root, records: &mut records };
        if root["type"] == "array" {
            reader.read(root);
        } else if root["type"] == "object" {
            reader.add(text(&root["title"]), root).is_answer = true;
        } else {
            for choice in choices(root) {
                let (name, answer) = reader.follow(choice).expect("an answer has a name");
                reader.add(name, answer).is_answer = true;
            }
        }
    }
    for (_, schema) in schemas::parts_of_a_match() {
        let root = schema.as_value();
        Reader { root, records: &mut records }.add(text(&root["title"]), root);
    }
    records
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn choices(schema: &Value) -> impl Iterator<Item = &Value> {
    ["oneOf", "anyOf"].into_iter().filter_map(|key| schema[key].as_array()).flatten()
}

/// The values of an enum of plain names.
fn words(schema: &Value) -> Option<Vec<String>> {
    let word = |value: &Value| value.as_str().map(String::from);
    if let Some(only) = word(&schema["const"]) {
        return Some(vec![only]);
    }
    if let Some(listed) = schema["enum"].as_array() {
        return listed.iter().map(word).collect();
    }
    let each: Option<Vec<_>> = choices(schema).map(words).collect();
    each.map(|each| each.concat()).filter(|all| !all.is_empty())
}

struct Reader<'a> {
    root: &'a Value,
    records: &'a mut Vec<Record>,
}

impl<'a> Reader<'a> {
    /// The name and the schema that a reference leads to.
    fn follow(&self, schema: &'a Value) -> Option<(&'a str, &'a Value)> {
        let name = schema["$ref"].as_str()?.strip_prefix("#/$defs/")?;
        Some((name, &self.root["$defs"][name]))
    }

    fn read(&mut self, schema: &'a Value) -> Type {
        if let Some((name, named)) = self.follow(schema) {
            return match words(named) {
                Some(words) => Type::Words(words),
                None => Type::Record(self.add(name, named).name.clone()),
            };
        }
        if let Some(words) = words(schema) {
            return Type::Words(words);
        }
        match (&schema["type"], choices(schema).next()) {
            (Value::String(name), _) => self.read_as(name, schema),
            (Value::Array(names), _) => Type::OrNull(self.read_as(text(&names[0]), schema).into()),
            (_, Some(present)) => Type::OrNull(self.read(present).into()),
            _ => panic!("no type is known for {schema}"),
        }
    }

    fn read_as(&mut self, name: &str, schema: &'a Value) -> Type {
        match name {
            "integer" => Type::Whole,
            "number" => Type::Number,
            "string" if text(&schema["pattern"]).contains('/') => Type::Fraction,
            "string" => Type::Text,
            "boolean" => Type::Flag,
            "array" => Type::List(self.read(&schema["items"]).into()),
            "object" => Type::Map(self.read(&schema["additionalProperties"]).into()),
            _ => panic!("no type is known for {schema}"),
        }
    }

    /// Adds a record, or adds to the one that has its name.
    fn add(&mut self, name: &str, schema: &'a Value) -> &mut Record {
        let name = RENAMED.iter().find(|(rust, _)| *rust == name).map_or(name, |(_, other)| other);
        let fields = self.fields(schema);
        if let Some(place) = self.records.iter().position(|record| record.name == name) {
            merge(&mut self.records[place].fields, fields);
            return &mut self.records[place];
        }
        let about = text(&schema["description"]).into();
        self.records.push(Record { name: name.into(), about, fields, is_answer: false });
        self.records.last_mut().unwrap()
    }

    /// An object's own fields, and then those of all the forms that it may take.
    fn fields(&mut self, schema: &'a Value) -> Vec<Field> {
        let schema = self.follow(schema).map_or(schema, |(_, named)| named);
        let required = schema["required"].as_array().map_or(&[][..], Vec::as_slice);
        let mut fields = Vec::new();
        for (name, property) in schema["properties"].as_object().into_iter().flatten() {
            fields.push(Field {
                name: name.clone(),
                about: text(&property["description"]).into(),
                holds: self.read(property),
                may_be_absent: !required.iter().any(|key| key == name),
            });
        }
        let forms = choices(schema).map(|form| self.fields(form));
        let of_any_form = forms.reduce(|mut all, form| {
            merge(&mut all, form);
            all
        });
        fields.extend(of_any_form.unwrap_or_default());
        fields
    }
}

/// Widens the fields of one form of an object, so that they describe another form too.
fn merge(fields: &mut Vec<Field>, others: Vec<Field>) {
    for field in fields.iter_mut() {
        field.may_be_absent |= others.iter().all(|other| other.name != field.name);
    }
    for other in others {
        let Some(field) = fields.iter_mut().find(|field| field.name == other.name) else {
            fields.push(Field { may_be_absent: true, ..other });
            continue;
        };
        field.may_be_absent |= other.may_be_absent;
        if !field.about.contains(&other.about) {
            field.about = format!("{} {}", field.about, other.about);
        }
        match (&mut field.holds, other.holds) {
            (Type::Words(words), Type::Words(more)) => {
                let new: Vec<_> = more.into_iter().filter(|word| !words.contains(word)).collect();
                words.extend(new);
            }
            (holds @ (Type::Words(_) | Type::Text), Type::Words(_) | Type::Text) => {
                *holds = Type::Text;
            }
            (holds, other) => assert!(*holds == other, "`{}` has two types", field.name),
        }
    }
}
