//! The page that lists every option.

use itertools::Itertools;

use crate::flags::{Flag, Question};
use crate::{NOTICE, wrapped};

const OPENING: &str = "\
# Options

Each option is a flag of the command, a keyword of [Python](python.md) and of
[JavaScript](javascript.md), and a setter in [Rust](library.md). A setter with no type before it
belongs to the question's own options, such as `TurnOptions`. A flag with `…` may be repeated, and
its keyword takes one value or a list. A switch is off unless it is given.";

/// The structs of the flags that several questions share, each with the heading of its section.
const SHARED: [(&str, &str); 7] = [
    ("Changes", "Changing the rules"),
    ("Solving", "Solving"),
    ("Printing", "Printing"),
    ("Saving", "Saving"),
    ("InventoryLayout", "Tables of dice"),
    ("ResultsLayout", "Tables of results"),
    ("LogLayout", "Tables of games"),
];

/// The flags that the command takes before any subcommand, too.
const GLOBAL: [&str; 2] = ["threads", "bom"];

pub fn page(questions: &[Question]) -> String {
    let mut parts = vec![format!("<!-- {NOTICE} -->"), OPENING.into()];
    parts.extend(questions.iter().map(section));
    let flags = || questions.iter().rev().flat_map(|question| &question.flags);
    for (group, heading) in SHARED {
        let own = flags().filter(|flag| flag.group == group).unique_by(|flag| &flag.keyword);
        parts.push(format!("## {heading}\n\n{}", table(own, "")));
    }
    let global = GLOBAL.map(|keyword| flags().find(|flag| flag.keyword == keyword).unwrap());
    parts.push(format!("## Any question\n\n{}", table(global.into_iter(), "")));
    parts.join("\n\n") + "\n"
}

fn section(question: &Question) -> String {
    let is_shared = |flag: &Flag| SHARED.iter().any(|(group, _)| flag.group == *group);
    let own = question.flags.iter();
    let own = own.filter(|flag| !is_shared(flag) && !GLOBAL.contains(&flag.keyword.as_str()));
    let links = SHARED
        .iter()
        .filter(|(group, _)| question.flags.iter().any(|flag| flag.group == *group))
        .map(|(_, heading)| heading.to_lowercase())
        .map(|heading| format!("[{heading}](#{})", heading.replace(' ', "-")));
    let name = &question.name;
    let about = format!("{} Its JSON has a [schema](schemas/{name}.json).", question.about);
    let shared = format!("It also takes these shared options: {}.", links.format(", "));
    let [about, shared] = [about, shared].map(|text| wrapped(&text, "", ""));
    format!("## `{name}`\n\n{about}\n\n{}\n\n{shared}", table(own, name))
}

fn table<'a>(flags: impl Iterator<Item = &'a Flag>, question: &str) -> String {
    let head = "| Flag | Keyword | In Rust | Default | Meaning |\n|---|---|---|---|---|";
    format!("{head}\n{}", flags.map(|flag| row(flag, question)).format("\n"))
}

fn row(flag: &Flag, question: &str) -> String {
    let value = flag.value_name.as_ref().map(|name| format!(" {name}")).unwrap_or_default();
    let more = if flag.repeats { " …" } else { "" };
    let keyword = match (flag.is_in_python(), flag.is_in_javascript()) {
        (true, true) => format!("`{}`", flag.keyword),
        (true, false) => format!("`{}` (Python)", flag.keyword),
        (false, true) => format!("`{}` (JavaScript)", flag.keyword),
        (false, false) => "none".into(),
    };
    let default = if flag.is_required { "required" } else { flag.default.as_deref().unwrap_or("") };
    let choices = flag.choices.iter().map(|choice| format!("`{choice}`")).join(", ");
    let choices = if choices.is_empty() { choices } else { format!(" It is one of {choices}.") };
    let cells = [
        format!("`--{}{value}`{more}", flag.keyword.replace('_', "-")),
        keyword,
        in_rust(flag, question),
        default.into(),
        flag.about.replace("[[die]]", "`[[die]]`") + &choices,
    ];
    format!("| {} |", cells.iter().map(|cell| cell.replace('|', "\\|")).format(" | "))
}

fn in_rust(flag: &Flag, question: &str) -> String {
    let setter = match flag.keyword.as_str() {
        "inventory" => return "an argument".into(),
        "threads" => return "rayon's pool".into(),
        "hand" if question == "advise" => "places",
        "player" if question == "grade" => return "`Bot::from`".into(),
        "log" => return "`GameLog::read`".into(),
        "timeout" if question != "check" => return "`Bot::command`".into(),
        "engine" => "engines",
        "player" => "players",
        "players" => "seats",
        "no_limit" => return "`Context::limits`".into(),
        "no_cache" => return "`Context::cache`".into(),
        "format" => return "`Report::write`".into(),
        "schema" => return "`RuleFile::schema`".into(),
        "results" => return "`Scorer::results`".into(),
        "boxes" => return "`Scorer::by_box`".into(),
        "timeout" => return "`Scorer::command`".into(),
        "out" | "force" | "bom" | "resume" => return format!("`SaveOptions::{}`", flag.keyword),
        keyword => keyword,
    };
    let is_own = flag.group.is_empty() || flag.group.to_lowercase() == format!("{question}options");
    if is_own { format!("`{setter}`") } else { format!("`{}::{setter}`", flag.group) }
}
