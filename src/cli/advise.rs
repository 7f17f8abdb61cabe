//! `hotdice advise`

use std::path::PathBuf;
use std::str::FromStr;

use super::Console;
use super::cache::Solving;
use super::options::{Changes, Printing, RULES_HELP};
use crate::dice::parse_roll;
use crate::error::{Error, Result};
use crate::play::advise::{Position, advise};
use crate::report;

/// Say what to keep from a roll, and whether to bank or throw
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hotdice advise farkle 1 5 5 2 3 4
  hotdice advise farkle-simple 1 5 3 --total 250 --scores 7000,9500
  hotdice advise my-dice.toml 1 1 6 --hand 1,4,6")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: PathBuf,
    /// The dice just thrown, as 1 1 5, 1,1,5, [1, 1, 5] or 115; w is wild
    #[arg(value_name = "DICE", required = true)]
    roll: Vec<String>,
    /// The turn total before this roll
    #[arg(long, value_name = "T", default_value_t = 0, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(i64).range(0..=1_000_000_000_000_000))]
    total: i64,
    /// Both banked scores; values are then chances to win, not points
    #[arg(long, value_name = "MINE,THEIRS", value_parser = pair::<i64>, allow_hyphen_values = true)]
    scores: Option<[i64; 2]>,
    /// Busts in a row so far, under rules with a penalty
    #[arg(long, value_name = "MINE,THEIRS", value_parser = busts)]
    busts: Option<[usize; 2]>,
    /// With unlike dice: the place in the rule file of each die typed, from 1
    #[arg(long, value_name = "PLACES", value_delimiter = ',', value_parser = place)]
    hand: Option<Vec<usize>>,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    solving: Solving,
    #[command(flatten)]
    printing: Printing,
}

fn place(text: &str) -> Result<usize> {
    let error = Error::input("expected the place of each die typed, such as 1,4,6, and not a file");
    let advice = "to play with a file's dice, add its [[die]] entries to the rule file; \
                  `hotdice loadout --out` writes them as best-hand.toml";
    text.trim().parse().map_err(|_| error.help(advice))
}

fn pair<T: FromStr>(text: &str) -> Result<[T; 2]> {
    let numbers = text
        .split_once(',')
        .and_then(|(mine, theirs)| Some([mine.trim().parse().ok()?, theirs.trim().parse().ok()?]));
    numbers.ok_or_else(|| Error::input("expected two whole numbers with a comma between"))
}

/// The opponent's count does not bear on points, and may be left out.
fn busts(text: &str) -> Result<[usize; 2]> {
    text.parse().map(|mine| [mine, 0]).or_else(|_| pair(text))
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let rules = self.changes.load(&self.rules, console)?;
        let position = Position {
            roll: parse_roll(&self.roll.join(" "), rules.hand.sides)?,
            places: self.hand,
            total: self.total,
            scores: self.scores,
            busts: self.busts.unwrap_or_default(),
        };
        let advice = self.solving.with(console, |effort| advise(&rules, &position, effort))?;
        self.printing.note(report::advice::reaches_goal(&rules, &position, &advice), console);
        self.printing.answer(&report::advice::answer(&rules, &position, &advice), console)
    }
}
