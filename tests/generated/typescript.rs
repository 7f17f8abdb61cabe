//! The option and result types of the npm package, laid out as prettier would.

use itertools::Itertools;

use crate::flags::{Flag, Question, engine_names, table_names};
use crate::records::{Field, ROW, Record, Type};
use crate::{NOTICE, WIDTH, wrapped};

/// An interface of keywords that several questions take.
struct Shared {
    name: &'static str,
    extends: &'static [&'static str],
    keywords: &'static [&'static str],
}

const SHARED: [Shared; 5] = [
    Shared { name: "Common", extends: &["Callbacks"], keywords: &["set", "dice"] },
    Shared { name: "Engines", extends: &[], keywords: &["engine"] },
    Shared { name: "Players", extends: &[], keywords: &["player", "players", "games", "seed"] },
    Shared { name: "Limits", extends: &[], keywords: &["no_limit"] },
    Shared { name: "Solving", extends: &["Limits"], keywords: &["no_cache"] },
];

/// Keywords whose types are in `values.ts`, or in a function's overloads.
const BY_HAND: [&str; 4] = ["out", "format", "boxes", "log"];

const OPTIONS_OPENING: &str = r#"// The keywords of the questions. A keyword is the command's flag, with underscores.

import type {
  Assignments,
  Callbacks,
  Dice,
  Inventory,
  OneOrMore,
  Saving,
  Setting,
  Throwing,
} from "./values.js";

export type * from "./values.js";"#;

pub fn options(questions: &[Question]) -> String {
    let formats = &questions[0].flag("format").unwrap().choices;
    let choices = [
        alias("Engine", &engine_names()),
        alias("Format", formats),
        alias("TableName", &table_names()),
    ];
    let mut parts = vec![format!("// {NOTICE}\n{OPTIONS_OPENING}"), choices.join("\n")];
    for shared in &SHARED {
        let flags = questions.iter().find_map(|question| shared.flags_of(question)).unwrap();
        parts.push(interface(shared.name, shared.extends, flags.into_iter().map(keyword)));
    }
    parts.extend(questions.iter().filter(|question| question.name != "rules").map(options_of));
    parts.join("\n\n") + "\n"
}

impl Shared {
    /// Its flags, if the question has them all.
    fn flags_of<'a>(&self, question: &'a Question) -> Option<Vec<&'a Flag>> {
        self.keywords.iter().map(|keyword| question.flag(keyword)).collect()
    }
}

fn options_of(question: &Question) -> String {
    let shared = SHARED.iter().filter(|shared| shared.flags_of(question).is_some()).collect_vec();
    let is_inherited = |name: &&str| shared.iter().any(|shared| shared.extends.contains(name));
    let mut extends = shared.iter().map(|shared| shared.name).collect_vec();
    extends.retain(|name| !is_inherited(name));
    extends.extend(question.flag("out").map(|_| "Saving"));
    extends.extend((question.name == "check").then_some("Throwing"));

    let elsewhere = shared.iter().flat_map(|shared| shared.keywords).chain(&BY_HAND).collect_vec();
    let is_own = |flag: &&Flag| flag.is_in_javascript() && !elsewhere.contains(&&&*flag.keyword);
    let capitalized = |word: &str| word[..1].to_uppercase() + &word[1..];
    let name = question.name.split('_').map(capitalized).join("") + "Options";
    interface(&name, &extends, question.flags.iter().filter(is_own).map(keyword))
}

fn keyword(flag: &Flag) -> String {
    member(&flag.keyword, !flag.is_required, &flag.types.typescript, &flag.about_with_default())
}

pub fn results(records: &[Record]) -> String {
    let opening =
        "// The results of the questions. Their fields are the keys of the command's JSON.";
    let game = "/** What `game` finds. `\"first_player_wins\" in result` tells which. */\n\
                export type GameResult = Race | Card;";
    format!("// {NOTICE}\n{opening}\n\n{}\n\n{game}\n", records.iter().map(record).format("\n\n"))
}

fn record(record: &Record) -> String {
    let field = |field: &Field| {
        let holds = match &field.holds {
            Type::Words(words) if union(words).len() > WIDTH => {
                words.iter().map(|word| format!("\n    | {word:?}")).join("")
            }
            holds => spelled(holds),
        };
        member(&field.name, field.may_be_absent, &holds, &field.about).replace(": \n", ":\n")
    };
    let declaration = if record.name == ROW {
        format!("export type {ROW} = Record<string, string | number | boolean | null>;")
    } else {
        interface(&record.name, &[], record.fields.iter().map(field))
    };
    comment(&record.about, "") + &declaration
}

fn interface(name: &str, extends: &[&str], members: impl Iterator<Item = String>) -> String {
    let parents =
        if extends.is_empty() { String::new() } else { format!(" extends {}", extends.join(", ")) };
    let members: String = members.collect();
    let opening = if members.is_empty() { "" } else { "\n" };
    format!("export interface {name}{parents} {{{opening}{members}}}")
}

fn member(name: &str, is_optional: bool, holds: &str, about: &str) -> String {
    let mark = if is_optional { "?" } else { "" };
    format!("{}  {name}{mark}: {holds};\n", comment(about, "  "))
}

fn comment(text: &str, indent: &str) -> String {
    let line = format!("{indent}/** {text} */");
    if text.is_empty() {
        String::new()
    } else if line.chars().count() <= WIDTH {
        line + "\n"
    } else {
        let margin = format!("{indent} * ");
        format!("{indent}/**\n{}\n{indent} */\n", wrapped(text, &margin, &margin))
    }
}

fn union(words: &[String]) -> String {
    words.iter().map(|word| format!("{word:?}")).join(" | ")
}

fn alias(name: &str, words: &[String]) -> String {
    let line = format!("export type {name} = {};", union(words));
    if line.len() <= WIDTH {
        return line;
    }
    format!("export type {name} ={};", words.iter().map(|word| format!("\n  | {word:?}")).join(""))
}

fn spelled(holds: &Type) -> String {
    match holds {
        Type::Whole | Type::Number => "number".into(),
        Type::Text | Type::Fraction => "string".into(),
        Type::Flag => "boolean".into(),
        Type::Words(words) => union(words),
        Type::List(item) if matches!(**item, Type::OrNull(_) | Type::Words(_)) => {
            format!("({})[]", spelled(item))
        }
        Type::List(item) => format!("{}[]", spelled(item)),
        Type::Map(value) => format!("Record<string, {}>", spelled(value)),
        Type::Record(name) => name.clone(),
        Type::OrNull(present) => format!("{} | null", spelled(present)),
    }
}
