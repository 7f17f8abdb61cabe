//! `hotdice grade`

use std::path::{Path, PathBuf};

use hotdice::{Bot, GameLog, GradeOptions, LogLayout, Question, Strategy};

use super::options::{Changes, Printing};
use super::program::BotCommand;
use super::saving::Saving;
use super::solving::Solving;
use super::{Console, Result};

/// Grade a bot, or games that were played: what the mistakes cost, and which cost most
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("graded").required(true).args(["command", "player", "log"]))]
#[command(override_usage = "\
hotdice grade [OPTIONS] <RULES> (-- <COMMAND>... | --player <STRATEGY>)
       hotdice grade [OPTIONS] [RULES] --log <FILE>")]
#[command(after_help = "\
A bot is a program that answers each situation. In Python, bot.py is:
  import json, sys
  for line in sys.stdin:
      actions = json.loads(line)[\"actions\"]
      print(max(actions, key=lambda action: action[\"points\"])[\"index\"], flush=True)

Examples:
  hotdice grade farkle -- python3 bot.py
  hotdice grade pig --game --max-cost 0.05 -- node bot.js
  hotdice grade farkle --player bank-at:350
  hotdice grade --log saved.json --out review
  hotdice grade farkle --log evening.csv

Exit status: 0 graded, 1 the cost is over --max-cost, 2 refused or failed.")]
pub(super) struct Args {
    /// A rule file, or a preset's name (see `hotdice rules`). A saved match brings its own
    #[arg(required_unless_present = "log")]
    rules: Option<PathBuf>,
    #[command(flatten)]
    bot: BotCommand,
    /// Grade one of the strategies of `simulate`
    #[arg(long, value_name = "STRATEGY")]
    player: Option<Strategy>,
    /// Grade games that were played: saved matches, or a table of rolls and choices (- for standard
    /// input)
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "seat", "games", "seed", "top", "max_cost"])]
    log: Option<PathBuf>,
    #[command(flatten)]
    options: GradeOptions,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    solving: Solving,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    layout: LogLayout,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<u8> {
        let rules =
            self.rules.as_ref().map(|rules| self.changes.load(rules, console)).transpose()?;
        let (context, bot) = (self.solving.context(console), self.bot.bot()?);
        let Some((rules, bot)) = rules.as_ref().zip(bot.or(self.player.map(Bot::from))) else {
            let path = self.log.unwrap_or_default();
            if path == Path::new("-") {
                console.await_input();
            }
            let log = GameLog::read(path, rules.as_ref(), &self.layout, &context)?;
            let folder =
                self.saving.prepare(Question::GradeLog, log.rules().as_slice(), console)?;
            let grade = hotdice::grade_log(&log, &context)?;
            folder.save(&grade, console)?;
            return self.printing.print(&grade, console).map(|()| 0);
        };
        let folder = self.saving.prepare(Question::Grade, &[rules], console)?;
        let grade = hotdice::grade(rules, bot, &self.options, &context)?;
        folder.save(&grade, console)?;
        self.printing.print(&grade, console)?;
        Ok(u8::from(grade.passed == Some(false)))
    }
}
