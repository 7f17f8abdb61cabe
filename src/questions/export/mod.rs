//! The question `export`: the values and the best play of a whole game, for use without this library.

mod banks;
mod compact;
mod decisions;
mod starts;

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use super::advise::Measure;
use crate::analysis::Table;
use crate::base::{Context, Error, Result, limits, message, question};
use crate::play::matches::SolvedGame;
use crate::rules::Rules;
use compact::CompactGame;
use starts::Starts;

const GAMES: u64 = 1_000;
const SEED: u64 = 1;

/// The options of [`export`].
#[derive(Clone, Debug, Deserialize, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[must_use]
pub struct ExportOptions {
    /// List the decisions of so many games of the best play.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = GAMES))]
    games: u64,
    /// The seed of their dice.
    #[cfg_attr(feature = "cli", arg(long, value_name = "S", default_value_t = SEED))]
    seed: u64,
}

impl Default for ExportOptions {
    fn default() -> Self {
        Self { games: GAMES, seed: SEED }
    }
}

/// What [`export`] finds. Its tables and its compact file are the documents of its report.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Export {
    /// What the values are.
    pub measure: Measure,
    /// That of the start of the game.
    pub value: f64,
    /// How many states there are at the start of a turn.
    pub states: usize,
    /// How many decisions the sample games have.
    pub decisions: usize,
    /// Whether there is a table of when to bank.
    pub has_banks: bool,
    /// Whether the compact file has the turn, from which the best action anywhere follows.
    pub has_turn: bool,
    /// The values, the decisions, and any table of when to bank.
    #[serde(skip)]
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub(crate) tables: Vec<Table<'static>>,
    #[serde(skip)]
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub(crate) compact: CompactGame,
}

/// Solves a race or a card, and lists its values and its best play.
pub fn export(rules: &Rules, options: &ExportOptions, context: &Context) -> Result<Export> {
    check(rules, options)?;
    SolvedGame::new(rules, context)?.export(options, context)
}

fn check(rules: &Rules, options: &ExportOptions) -> Result<()> {
    if rules.card.is_none() {
        rules.game_rules()?;
        if !rules.has_turn() && rules.has_regular_game() {
            let error = Error::input(format!(
                "nobody has a choice in {}, so it has no best play",
                rules.name()
            ));
            return Err(error.help(message![question("game"), " writes its chances to win"]));
        }
    }
    limits::EXPORTED_GAMES.check(options.games).map_err(|error| error.in_option("games"))
}

impl SolvedGame {
    /// As [`export`], with no second solve.
    pub fn export(&self, options: &ExportOptions, context: &Context) -> Result<Export> {
        check(self.rules(), options)?;
        if self.arena().contest.rounds().is_some() {
            let error = Error::input("only a turn is solved, and no whole game");
            return Err(
                error.help(message![question("turn"), " writes the strategy file of a turn"])
            );
        }
        let starts = Starts::of(self, context)?;
        let (compact, banks) =
            (CompactGame::of(self, &starts, context)?, banks::table(self, context)?);
        let (decisions, count) = decisions::table(self, (options.games, options.seed), context)?;
        Ok(Export {
            measure: self.measure(),
            value: self.start_value(),
            states: starts.values.len(),
            decisions: count,
            has_banks: banks.is_some(),
            has_turn: compact.has_turn(),
            tables: [starts.into_table(), decisions].into_iter().chain(banks).collect(),
            compact,
        })
    }
}
