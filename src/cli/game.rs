//! `hotdice game`

use std::path::PathBuf;

use super::Console;
use super::cache::Solving;
use super::options::{self, Changes, Printing, RULES_HELP, Saving};
use crate::error::Result;
use crate::play::Game;
use crate::report::game::{GameReport, WIN_CHANCE};

/// Solve the game for two: the first player's edge, and the fairest head start
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hotdice game farkle-simple
  hotdice game pig --full --out pig-game
  hotdice game zilch --set game.goal=5000")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: PathBuf,
    /// Also find the length of a game, and how often optimal play beats the turn strategy
    #[arg(long)]
    full: bool,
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
        let folder =
            self.saving.prepare(&options::file_names(&["game", WIN_CHANCE], &[WIN_CHANCE]))?;
        let game = self.solving.with(console, |effort| Game::between(&[&rules], effort))?;
        let report = GameReport { rules: &rules, game: &game };
        let answer = report.answer(self.full, console)?;
        if let Some(folder) = folder {
            let (table, chart) = report.win_chance()?;
            [&answer.csv, &table]
                .into_iter()
                .try_for_each(|table| options::save_table(&folder, table))?;
            options::save_chart(&folder, WIN_CHANCE, &chart)?;
            options::tell_saved(&folder, "tables and a chart", console);
        }
        self.printing.answer(&answer, console)
    }
}
