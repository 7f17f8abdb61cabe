//! The options that several commands share.

use std::io::{self, Write};
use std::path::Path;

use hotdice::{Format, Report, RuleFile, Rules};

use super::{Console, Parsed, Result};

pub(super) const RULES_HELP: &str = "A rule file, or a preset's name (see `hotdice rules`)";

/// Changes to the rules.
#[derive(Clone, clap::Args)]
pub(super) struct Changes {
    /// Change a param, or a setting such as game.goal=4000 (repeats)
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,

    /// Play with a hand of N dice; with A..B, tables cover A to B dice
    #[arg(long, value_name = "N|A..B", value_parser = dice_range)]
    dice: Option<(Option<usize>, usize)>,
}

fn assignment(text: &str) -> Parsed<(String, String)> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    Ok((name.trim().into(), value.into()))
}

fn dice_range(text: &str) -> Parsed<(Option<usize>, usize)> {
    let wrong = |_| "expected a number such as 8, or a range such as 3..8";
    let number = |text: &str| text.trim().parse::<usize>().map_err(wrong);
    match text.split_once("..") {
        Some((least, most)) => match (number(least)?, number(most.trim_start_matches('='))?) {
            (least, most) if least > most => Err("the smaller number comes first"),
            (least, most) => Ok((Some(least), most)),
        },
        None => Ok((None, number(text)?)),
    }
}

impl From<Changes> for hotdice::Changes {
    fn from(Changes { set, dice }: Changes) -> Self {
        let (least, most) = dice.unzip();
        let changes = Self::default().dice(most).min_dice(least.flatten());
        set.iter().fold(changes, |changes, (name, value)| changes.set(name, value))
    }
}

impl Changes {
    /// The rules of a file or a preset with these changes, once their warnings are shown.
    pub fn load(&self, rules: &Path, console: &Console) -> Result<Rules> {
        let rules = RuleFile::open(rules)?.rules(&self.clone().into())?;
        rules.warnings().iter().for_each(|warning| console.warn(warning));
        Ok(rules)
    }
}

#[derive(clap::Args)]
pub(super) struct Printing {
    /// How to write the result [default: table]
    #[arg(long)]
    pub format: Option<Format>,
}

impl Printing {
    pub fn print<'a>(&self, result: impl Into<Report<'a>>, console: &Console) -> Result<()> {
        let (format, opening) = self.format(console);
        console.print(|out| {
            out.write_all(opening.as_bytes())?;
            result.into().write(format, out, &console.context)
        })
    }

    /// For a result that is written while the work goes on.
    pub fn stream(
        &self,
        console: &Console,
        write: impl FnOnce(Format, &mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let (format, opening) = self.format(console);
        console.stream(opening, |out| write(format, out))
    }

    /// With what the output opens with.
    fn format(&self, console: &Console) -> (Format, &'static str) {
        let format = self.format.unwrap_or(Format::Table);
        (format, if console.wants_bom && format == Format::Csv { "\u{feff}" } else { "" })
    }
}
