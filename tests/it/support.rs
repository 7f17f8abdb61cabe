//! Builds rules, and runs the command as a user would, in a folder of its own.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use hotdice::{Changes, Context, RuleFile, Rules};
use serde_json::Value;
use tempfile::TempDir;

/// A row of CSV, by column name.
pub type Record = BTreeMap<String, String>;

/// The text of a rule file, or the name of a preset.
pub fn file(rules: &str) -> RuleFile {
    if rules.contains('=') { RuleFile::from_toml(rules) } else { RuleFile::preset(rules) }.unwrap()
}

/// Reads `run=900 game.goal=500`.
pub fn changes(settings: &str) -> Changes {
    let settings = settings.split_whitespace().map(|setting| setting.split_once('=').unwrap());
    settings.fold(Changes::default(), |changes, (name, value)| changes.set(name, value))
}

#[track_caller]
pub fn rules(rules: &str, settings: &str) -> Rules {
    file(rules).rules(&changes(settings)).unwrap()
}

/// Asks a question of some rules, in the default context.
#[track_caller]
pub fn ask<Options, Answer>(
    question: fn(&Rules, &Options, &Context) -> hotdice::Result<Answer>,
    rules: &Rules,
    options: Options,
) -> Answer {
    question(rules, &options, &Context::default()).unwrap()
}

pub fn turn(rules: &Rules) -> hotdice::TurnResult {
    ask(hotdice::turn, rules, Default::default())
}

#[track_caller]
pub fn race(rules: &Rules, options: hotdice::GameOptions) -> hotdice::RaceResult {
    ask(hotdice::game, rules, options).race().unwrap()
}

pub fn full_game(rules: &Rules) -> hotdice::RaceResult {
    race(rules, hotdice::GameOptions::default().full(true))
}

#[track_caller]
pub fn card(rules: &Rules, full: bool) -> hotdice::CardResult {
    ask(hotdice::game, rules, hotdice::GameOptions::default().full(full)).card().unwrap()
}

pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// An empty working folder, removed when dropped.
pub struct Sandbox(TempDir);

/// What one run of the command did.
#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A sandbox that holds these rules as `house.toml`.
    pub fn with_rules(rules: impl AsRef<[u8]>) -> Self {
        let sandbox = Self::new();
        sandbox.write("house.toml", rules);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The command, for a test that needs its own pipes.
    pub fn command(&self) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_hotdice"));
        command.current_dir(self.0.path()).env("HOTDICE_CACHE", self.path("cache"));
        command
    }

    /// Runs with the words of `line` as arguments.
    pub fn run(&self, line: &str) -> Run {
        self.run_args(&line.split_whitespace().collect::<Vec<_>>())
    }

    /// For arguments that hold spaces.
    pub fn run_args(&self, args: &[&str]) -> Run {
        let output = assert_cmd::Command::from_std(self.command()).args(args).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn stdout(&self, line: &str) -> String {
        self.run(line).success().stdout
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        self.run(&format!("{line} --format json")).success().json()
    }

    #[track_caller]
    pub fn csv(&self, line: &str) -> Vec<Record> {
        records(&self.stdout(&format!("{line} --format csv")))
    }

    #[track_caller]
    pub fn refusal(&self, line: &str) -> String {
        self.run(line).refusal()
    }
}

impl Run {
    #[track_caller]
    pub fn success(self) -> Self {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    /// The message of a run that exited with 2 and gave no result.
    #[track_caller]
    pub fn refusal(self) -> String {
        assert_eq!((self.status, self.stdout.as_str()), (Some(2), ""), "{}", self.stderr);
        self.stderr
    }
}

pub fn records(text: &str) -> Vec<Record> {
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let header = reader.headers().unwrap().clone();
    let named = |row: csv::StringRecord| {
        header.iter().zip(&row).map(|(name, cell)| (name.into(), cell.into())).collect()
    };
    reader.records().map(|row| named(row.unwrap())).collect()
}

/// A cell as the JSON parser reads it, which may be a bit off the nearest float.
pub fn decimal(cell: &str) -> Option<f64> {
    serde_json::from_str(cell).ok()
}

/// The files directly in a folder, by name.
pub fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let named = |path: PathBuf| {
        (path.file_name().unwrap().to_str().unwrap().into(), fs::read(&path).unwrap())
    };
    paths.filter(|path| path.is_file()).map(named).collect()
}

#[track_caller]
pub fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is missing from:\n{text}");
    }
}
