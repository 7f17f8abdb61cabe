//! The questions and their flags, as the command has them from the library's options.

use clap::{Arg, ArgAction, Command};

use crate::keyword_types::{Types, types_of};

/// Subcommands that ask no question.
const OTHER_COMMANDS: [&str; 3] = ["play", "completions", "man"];

/// Keywords for what JavaScript has no disk, no programs and no threads for.
const NOT_IN_JAVASCRIPT: [&str; 6] = ["force", "bom", "threads", "results", "timeout", "resume"];

pub struct Question {
    pub name: String,
    pub about: String,
    pub flags: Vec<Flag>,
}

#[derive(Clone)]
pub struct Flag {
    pub keyword: String,
    /// What the help calls its value. A switch has none.
    pub value_name: Option<String>,
    /// Whole sentences, which name other options by their keywords.
    pub about: String,
    pub default: Option<String>,
    pub choices: Vec<String>,
    pub is_required: bool,
    pub repeats: bool,
    /// The struct that declares it, unless that struct flattens others.
    pub group: String,
    pub types: Types,
}

impl Question {
    /// `grade --log` is a question of its own, with another result.
    fn split(self) -> Vec<Self> {
        if self.name != "grade" {
            return vec![self];
        }
        let of_a_log = |flag: &Flag| flag.keyword == "log" || flag.group == "LogLayout";
        let of_a_bot = |flag: &Flag| {
            flag.keyword == "player" || ["GradeOptions", "BotCommand"].contains(&&*flag.group)
        };
        let (mut bot, mut log) = (self.flags.clone(), self.flags);
        bot.retain(|flag| !of_a_log(flag));
        log.retain(|flag| !of_a_bot(flag));
        log.iter_mut().for_each(|flag| flag.is_required |= flag.keyword == "log");
        let about = "Grade games that were played, as `hotdice grade --log` does.";
        vec![
            Self { flags: bot, ..self },
            Self { name: "grade_log".into(), about: about.into(), flags: log },
        ]
    }

    pub fn flag(&self, keyword: &str) -> Option<&Flag> {
        self.flags.iter().find(|flag| flag.keyword == keyword)
    }
}

impl Flag {
    fn new(argument: &Arg, command: &Command) -> Self {
        let takes_value = argument.get_action().takes_values();
        let value_name = argument.get_value_names().filter(|_| takes_value);
        let default = argument.get_default_values().first();
        let default = default.filter(|_| !argument.is_hide_default_value_set());
        let group = command.get_groups().find(|group| {
            let is_a_struct = group.get_id().as_str().starts_with(char::is_uppercase);
            is_a_struct && group.get_args().any(|id| id == argument.get_id())
        });
        Self {
            keyword: argument.get_id().to_string(),
            value_name: value_name.map(|names| names[0].to_string()),
            about: sentences(argument),
            default: default.map(|value| value.display().to_string()),
            choices: if takes_value { choices(argument) } else { Vec::new() },
            is_required: argument.is_required_set(),
            repeats: matches!(argument.get_action(), ArgAction::Append),
            group: group.map(|group| group.get_id().to_string()).unwrap_or_default(),
            types: types_of(argument),
        }
    }

    /// Its description, and then any default.
    pub fn about_with_default(&self) -> String {
        match &self.default {
            Some(default) => format!("{} The default is {default}.", self.about),
            None => self.about.clone(),
        }
    }

    /// A result has `text(format)` instead, and `rules` has no keywords.
    pub fn is_in_python(&self) -> bool {
        !["format", "schema"].contains(&self.keyword.as_str())
    }

    pub fn is_in_javascript(&self) -> bool {
        self.keyword != "schema" && !NOT_IN_JAVASCRIPT.contains(&&*self.keyword)
    }
}

pub fn questions() -> Vec<Question> {
    let hotdice = hotdice::command();
    let question = |command: &Command| {
        let saves = command.get_arguments().any(|argument| argument.get_id() == "out");
        // Of the flags that every subcommand takes, these are of some use to it.
        let global = hotdice.get_arguments().filter(|argument| match argument.get_id().as_str() {
            "bom" => saves,
            "threads" => !["score", "rules"].contains(&command.get_name()),
            _ => true,
        });
        // `mut_arg` moves an argument to the end, but keeps its place in the help.
        let mut arguments: Vec<_> = command.get_arguments().chain(global).collect();
        arguments.retain(|argument| !argument.is_positional() && !argument.is_hide_set());
        arguments.sort_by_key(|argument| argument.get_display_order());
        Question {
            name: command.get_name().into(),
            about: format!("{}.", command.get_about().unwrap()),
            flags: arguments.into_iter().map(|argument| Flag::new(argument, command)).collect(),
        }
    };
    let commands = hotdice.get_subcommands();
    let asking = commands.filter(|command| !OTHER_COMMANDS.contains(&command.get_name()));
    asking.map(question).flat_map(Question::split).collect()
}

/// The names of the tables of a throw.
pub fn table_names() -> Vec<String> {
    let hotdice = hotdice::command();
    let mut arguments = hotdice.find_subcommand("table").unwrap().get_positionals();
    choices(arguments.find(|argument| argument.get_id() == "name").unwrap())
}

pub fn engine_names() -> Vec<String> {
    hotdice::Engine::ALL.iter().map(ToString::to_string).collect()
}

fn choices(argument: &Arg) -> Vec<String> {
    argument.get_possible_values().iter().map(|value| value.get_name().into()).collect()
}

/// A flag's help, without what holds only on the command line.
fn sentences(argument: &Arg) -> String {
    let help = argument.get_help().expect("every flag has help").to_string();
    let help =
        help.replace(" (repeats)", "").replace("--out", "`out`").replace("--format", "`format`");
    let (help, default) = help.split_once(" [default: ").unwrap_or((&help, ""));
    let stop = if help.ends_with(['.', '?']) { "" } else { "." };
    // Only the command has a default folder.
    match default.strip_suffix(']').filter(|_| argument.get_id() != "out") {
        Some(default) => format!("{help}{stop} The default is {default}."),
        None => format!("{help}{stop}"),
    }
}
