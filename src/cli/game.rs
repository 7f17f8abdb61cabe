//! `hotdice game`

use std::path::PathBuf;

use itertools::Itertools;

use super::Console;
use super::cache::Solving;
use super::layout::InventoryLayout;
use super::options::{Changes, Printing, RULES_HELP};
use super::saving::{self, Saving};
use crate::error::Result;
use crate::play::Game;
use crate::report::game::{GameReport, WIN_CHANCE};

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
    #[command(flatten)]
    layout: InventoryLayout,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let rules = self.changes.load(&self.rules, console)?;
        rules.game_rules()?;
        let with_hand = |path| self.layout.with_hand(&rules, path, console);
        let rival = self.versus.as_deref().map(|path| with_hand(Some(path))).transpose()?;
        let rules = with_hand(self.hand.as_deref())?;
        let players = [&rules].into_iter().chain(&rival).collect_vec();
        let folder =
            self.saving.prepare(&saving::names(&["game", WIN_CHANCE], &[WIN_CHANCE]), console)?;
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
