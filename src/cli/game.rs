//! `hotdice game`

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::Console;
use super::cache::Solving;
use super::options::{Changes, Printing, RULES_HELP};
use super::saving::{self, Saving};
use crate::error::{Error, Result};
use crate::play::Game;
use crate::report::game::{GameReport, WIN_CHANCE};
use crate::rules::Rules;
use crate::words::counted;

/// Solve the game for two: the first player's edge, and the fairest head start
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hotdice game farkle-simple
  hotdice game pig --full --out pig-game
  hotdice game zilch --set game.goal=5000
  hotdice game kcd --hand best-hand.toml --versus fair")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: PathBuf,
    /// Also find the length of a game, and how often optimal play beats the turn strategy
    #[arg(long)]
    full: bool,
    /// Give the first player these dice: [[die]] entries or an inventory table, or `fair`
    #[arg(long, value_name = "FILE")]
    hand: Option<PathBuf>,
    /// Give the second player these dice, and find each side's chance [default: the same dice]
    #[arg(long, value_name = "FILE")]
    versus: Option<PathBuf>,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    solving: Solving,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    saving: Saving,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let rules = self.changes.load(&self.rules, console)?;
        rules.game_rules()?;
        let rival =
            self.versus.as_ref().map(|path| with_hand(&rules, path, console)).transpose()?;
        let rules = self
            .hand
            .as_ref()
            .map(|path| with_hand(&rules, path, console))
            .transpose()?
            .unwrap_or(rules);
        let players = [&rules].into_iter().chain(&rival).collect_vec();
        let folder = self.saving.prepare(&saving::names(&["game", WIN_CHANCE], &[WIN_CHANCE]))?;
        let game = self.solving.with(console, |effort| Game::between(&players, effort))?;
        let report = GameReport { rules: &rules, rival: rival.as_ref(), game: &game };
        let answer = report.answer(self.full, console)?;
        if let Some(folder) = folder {
            let (table, chart) = report.win_chance()?;
            saving::table(&folder, &answer.csv)?;
            saving::tables_and_charts(&folder, &[table], &[chart])?;
            saving::tell(&folder, "tables and a chart", console);
        }
        self.printing.answer(&answer, console)
    }
}

/// The rules with the dice that a file lists, or with fair ones.
fn with_hand(rules: &Rules, path: &Path, console: &Console) -> Result<Rules> {
    if path == "fair" && !path.is_file() {
        return rules.with_dice(&[]);
    }
    let listed = super::loadout::read_inventory(path, rules, console)?.dice;
    let count = listed.iter().map(|(_, count)| *count).fold(0, usize::saturating_add);
    if count > rules.dice() {
        let message = format!(
            "{} lists {}, and a hand has {}",
            path.display(),
            counted(count, "die"),
            rules.dice()
        );
        return Err(Error::input(message)
            .help("`hotdice loadout --out` writes the best hand of an inventory"));
    }
    rules.with_dice(
        &listed.into_iter().flat_map(|(die, count)| std::iter::repeat_n(die, count)).collect_vec(),
    )
}
