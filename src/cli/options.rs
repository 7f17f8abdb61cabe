//! The options that several commands share.

use std::io::{self, Write};
use std::path::Path;

use itertools::Itertools;

use super::Console;
use crate::error::{Error, Result};
use crate::files::folder::BOM;
use crate::report::{Answer, Format, Table};
use crate::rules::{Engine, RuleFile, Rules, first_wording};

pub(super) const RULES_HELP: &str = "A rule file, or a preset's name (see `hotdice rules`)";

/// Changes to the rules.
#[derive(Clone, clap::Args)]
pub(super) struct Changes {
    /// Change a param, or a setting such as game.goal=4000 (repeats)
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    pub set: Vec<(String, String)>,

    /// Play with a hand of N dice; with A..B, tables cover A to B dice
    #[arg(long, value_name = "N|A..B", value_parser = dice_range)]
    dice: Option<(Option<i64>, i64)>,
}

pub(super) fn assignment(text: &str) -> Result<(String, String)> {
    let (name, value) = text.split_once('=').ok_or_else(|| Error::input("expected NAME=VALUE"))?;
    Ok((name.trim().into(), value.into()))
}

fn dice_range(text: &str) -> Result<(Option<i64>, i64)> {
    let wrong = |_| Error::input("expected a number such as 8, or a range such as 3..8");
    let number = |text: &str| text.trim().parse::<i64>().map_err(wrong);
    match text.split_once("..") {
        Some((least, most)) => match (number(least)?, number(most.trim_start_matches('='))?) {
            (least, most) if least > most => Err(Error::input("the smaller number comes first")),
            (least, most) => Ok((Some(least), most)),
        },
        None => Ok((None, number(text)?)),
    }
}

impl Changes {
    /// What `--set` gave, as typed.
    pub fn settings(&self) -> String {
        self.set.iter().map(|(name, value)| format!("{name}={value}")).join(" ")
    }

    pub fn dice_only(&self) -> Self {
        Self { set: Vec::new(), dice: self.dice }
    }

    /// A hash of a rule file's text and of these changes to it.
    pub fn fingerprint(&self, file: &RuleFile) -> u128 {
        let dice = self.dice.iter().flat_map(|(least, most)| least.iter().chain([most])).join("..");
        let text = first_wording(&file.source.text);
        xxhash_rust::xxh3::xxh3_128(format!("{text}\0{}\0{dice}", self.settings()).as_bytes())
    }

    /// The rules at a path or, where there is no such file, the preset of that name.
    pub fn open(&self, rules: &Path) -> Result<RuleFile> {
        let looks_like_a_path = rules.extension().is_some() || rules.components().count() > 1;
        let mut file = match looks_like_a_path || (rules.exists() && !rules.is_dir()) {
            true => RuleFile::read(rules)?,
            false => RuleFile::preset(&rules.to_string_lossy()).map_err(|error| {
                match rules.with_extension("toml") {
                    file if file.is_file() => {
                        error.help(format_args!("for the file, write {}", file.display()))
                    }
                    _ => error.help("no file has that name either"),
                }
            })?,
        };
        self.set.iter().try_for_each(|(name, value)| file.set(name, value))?;
        if let Some((least, most)) = self.dice {
            file.set_dice(most);
            least.into_iter().for_each(|least| file.set_number("min_dice", least));
        }
        Ok(file)
    }

    /// As [`Self::open`], validated, with the warnings shown.
    pub fn load(&self, rules: &Path, console: &Console) -> Result<Rules> {
        let rules = self.open(rules)?.validate()?;
        rules.warnings().iter().for_each(|warning| console.warn(warning));
        Ok(rules)
    }
}

#[derive(clap::Args)]
pub(super) struct Engines {
    /// Compare this engine: greedy, pipeline, longest or greedy-recount (repeats) [default:
    /// the rules' own]
    #[arg(long, value_name = "NAME")]
    engine: Vec<Engine>,
}

impl Engines {
    pub fn of(&self, rules: &Rules) -> Vec<Engine> {
        let chosen = if self.engine.is_empty() { &rules.file.engines } else { &self.engine };
        chosen.iter().copied().unique().collect()
    }
}

#[derive(clap::Args)]
pub(super) struct Printing {
    /// How to write the result [default: table]
    #[arg(long)]
    pub format: Option<Format>,
}

impl Printing {
    pub fn answer(&self, answer: &Answer, console: &Console) -> Result<()> {
        self.print(console, |format, out| answer.write(format, out))
    }

    pub fn table(&self, table: &Table, console: &Console) -> Result<()> {
        self.print(console, |format, out| format.write(table, out))
    }

    fn print(
        &self,
        console: &Console,
        write: impl FnOnce(Format, &mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let format = self.format.unwrap_or(Format::Table);
        let opening = if console.wants_bom && format == Format::Csv { BOM } else { b"" };
        console.print(|out| out.write_all(opening).and_then(|()| write(format, out)))
    }

    pub fn is_for_programs(&self) -> bool {
        matches!(self.format, Some(Format::Csv | Format::Json))
    }

    /// Says on standard error what CSV and JSON have no sentence for.
    pub fn note(&self, sentences: Option<String>, console: &Console) {
        if let Some(sentences) = sentences.filter(|_| self.is_for_programs()) {
            console.note(sentences);
        }
    }
}

/// A setting of the game moves no figure of a throw or a turn.
pub(super) fn note_unsolved_game<'a>(
    mut changed: impl Iterator<Item = &'a String>,
    console: &Console,
) {
    if let Some(name) = changed.find(|name| name.starts_with("game.")) {
        console.note(format_args!("{name} shows only in the figures that --game adds"));
    }
}
