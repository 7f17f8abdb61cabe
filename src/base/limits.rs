//! Every stated limit. `docs/limits.md` lists them for users.

use derive_setters::Setters;

use super::error::{Error, ErrorKind, Result};
use super::words::grouped;

/// The most there may be of something.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    pub what: &'static str,
    pub most: u64,
    /// What to change, where `what` does not say so and the caller knows no more.
    advice: Option<&'static str>,
}

const fn limit(what: &'static str, most: u64) -> Limit {
    Limit { what, most, advice: None }
}

const SMALLER_EXPORT: &str = "use a lower game.goal, fewer boxes or counters with fewer values";
const SIMPLER_PATTERN: &str = "use fewer sides, or fewer letters in the pattern";

pub(crate) const DICE: Limit = limit("dice", 60);
pub(crate) const SIDES: Limit = limit("sides", 250);
pub(crate) const ROLLS: Limit = limit("rolls in a table", 20_000_000);
pub(crate) const ORDERED_ROLLS: Limit = limit("ordered rolls in a table", 5_000_000);
pub(crate) const FITS: Limit = limit("ways to fit a combination to a roll", 20_000_000_000)
    .advising("use fewer dice, or patterns that fit in fewer ways");
pub(crate) const COUNT_BYTES: Limit =
    limit("bytes of exact counts", 2_000_000_000).advising("use fewer dice, or shorter weights");
pub(crate) const BINDINGS: Limit =
    limit("pattern bindings to try", 20_000_000).advising(SIMPLER_PATTERN);
pub(crate) const MOVES: Limit = limit("ways to score", 1_000_000).advising(SIMPLER_PATTERN);
pub(crate) const COMBOS: Limit = limit("combinations", 1_000);
pub(crate) const PARAMS: Limit = limit("params", 1_000);
pub(crate) const COUNTERS: Limit = limit("counters", 24);
pub(crate) const TRIGGERS: Limit = limit("triggers", 100);
pub(crate) const TRIGGER_BINDINGS: Limit =
    limit("bindings of a trigger's pattern", 10_000).advising(SIMPLER_PATTERN);
pub(crate) const SEARCH: Limit = limit("parts of a roll to search", 500_000);
pub(crate) const PARTITIONS: Limit = limit("partitions to list", 100_000);
pub(crate) const EXPRESSION_DEPTH: Limit = limit("levels in an expression", 200);
pub(crate) const EXPRESSION_STEPS: Limit = limit("steps of arithmetic", 2_000_000_000)
    .advising("use fewer sides, fewer letters or shorter expressions");
pub(crate) const RULE_FILE_BYTES: Limit = limit("bytes in a rule file", 1_000_000);
pub(crate) const WEIGHT_DIGITS: Limit = limit("digits in a die's weights", 30);
pub(crate) const CHECKED_ROLLS: Limit = limit("rolls to check", 2_000_000);
pub(crate) const BOX_ANSWERS: Limit = limit("answers to check box by box", 10_000_000)
    .advising("check fewer dice, or one combination at a time");
pub(crate) const KEEPS: Limit =
    limit("keeps to list", 500_000_000).advising("use fewer dice, or fewer kinds of them");
pub(crate) const HELD_KEEPS: Limit = limit("keeps to list for the dice held", 20_000_000);
pub(crate) const CONDITIONAL_SCORES: Limit = limit("scores under exact or bank_if", 10_000);
pub(crate) const FORCED_THROWS: Limit = limit("forced throws in a row", 100_000)
    .advising("let a player stop sooner, or make a bust likelier");
pub(crate) const REROLLS: Limit = limit("re-rolls in a turn", 50);
pub(crate) const REROLL_CASES: Limit = limit("values of the counters in reroll.times", 10_000)
    .advising("lower the `most` of those counters");
pub(crate) const EXACT_POSITIONS: Limit = limit("positions in a turn with fractions", 200_000)
    .advising("use fewer dice or re-rolls, or ask for no fractions");
pub(crate) const CARD_COUNTERS: Limit = limit("values of the counters that last on a card", 1_000);
pub(crate) const FIELD_STANDINGS: Limit = limit("scores in a race of three or more", 3_000);
pub(crate) const FIELD_ROUNDS: Limit = limit("rounds in a race of three or more", 2_000);
pub(crate) const HOLDS: Limit = limit("holds and rolls in a turn of re-rolls", 4_000_000);
pub(crate) const MISTAKEN_HOLDS: Limit = limit("holds to weigh for mistakes", 100_000_000)
    .advising("use fewer dice or re-rolls, or simulate that player");
pub(crate) const SHEET_HOLDS: Limit = limit("holds and rolls for a cheat sheet", 100_000);
pub(crate) const STRATEGY_NUMBERS: Limit = limit("worths in a strategy file", 1_000_000);
pub(crate) const BOXES: Limit = limit("boxes on a card", 30);
pub(crate) const CARD_POINTS: Limit = limit("points in one box or bonus", 1_000_000_000_000);
pub(crate) const PENALTY_BUSTS: Limit = limit("busts before a penalty", 20);
pub(crate) const TURN_STATES: Limit = limit("totals and hands in a turn", 4_000_000);
pub(crate) const OPTIONS: Limit =
    limit("options to list", 100_000).advising("use fewer dice, or fewer optional triggers");
pub(crate) const SCORINGS: Limit = limit("values of the counters that combinations read", 2_000);
pub(crate) const POSITIONS: Limit = limit("positions in a turn", 400_000);
pub(crate) const MOVES_TRIED: Limit = limit("rolls and choices in a turn", 3_000_000);
pub(crate) const VERTICES: Limit = limit("pairs of a position and a total", 2_500_000);
pub(crate) const EDGES: Limit = limit("steps between positions and totals", 15_000_000);
pub(crate) const GAME_EDGES: Limit = limit("steps in all the turns of a game", 30_000_000);
pub(crate) const LINKS: Limit = limit("pairs of a standing and a way to end its turn", 60_000_000);
pub(crate) const STANDINGS: Limit = limit("ways in which a game can stand", 1_000_000);
pub(crate) const TURN_WORK: Limit = limit("keeps to weigh in a turn", 4_000_000_000);
pub(crate) const GAME_BYTES: Limit = limit("bytes for a game", 2_000_000_000);
pub(crate) const GAME_WORK: Limit = limit("keeps to weigh in a game", 3_000_000_000_000);
const ANALYZED_CARD_WORK: u64 = 100_000_000_000;
pub(crate) const MACHINE_BYTES: Limit =
    limit("bytes for any game", if usize::BITS > 32 { 200_000_000_000 } else { 4_000_000_000 });
pub(crate) const PLAYERS: Limit = limit("players", 8);
pub(crate) const ROUNDS: Limit = limit("rounds", 10_000);
pub(crate) const OUTCOMES: Limit = limit("outcomes of a throw to list", 1_000_000)
    .advising("throw the dice, or use fewer of them");
pub(crate) const MATCH_STEPS: Limit = limit("throws and actions in a game between bots", 200_000);
pub(crate) const GRADED_SITUATIONS: Limit = limit("situations for an exact grade", 2_000_000);
pub(crate) const EXPORTED_ROWS: Limit =
    limit("rows in a table to export", 5_000_000).advising(SMALLER_EXPORT);
pub(crate) const EXPORTED_CELLS: Limit =
    limit("values in a compact file", 50_000_000).advising(SMALLER_EXPORT);
pub(crate) const EXPORTED_OUTCOMES: Limit = limit("outcomes in a turn to export", 200_000);
pub(crate) const EXPORTED_GAMES: Limit = limit("games to export", 10_000);
pub(crate) const GAMES: Limit = limit("games", 1_000_000_000);
pub(crate) const SIMULATED_TURNS: Limit = limit("turns in a simulated game", 1_000_000);
pub(crate) const SIMULATED_THROWS: Limit = limit("throws in a simulated turn", 1_000_000);
pub(crate) const FRUITLESS_THROWS: Limit =
    limit("throws in a simulated game with no bank", 10_000_000);
pub(crate) const RANGE_ROLLS: Limit = limit("rolls for a search of safe ranges", 50_000);
pub(crate) const RULE_SETS: Limit = limit("rule sets to compare", 16);
pub(crate) const GRID: Limit = limit("variants in a grid", 1_000_000_000_000);
pub(crate) const VARIANTS: Limit = limit("variants in one run", 10_000_000);
pub(crate) const GAME_VARIANTS: Limit = limit("games in one run of a sweep", 100_000);
pub(crate) const INVENTORY_DICE: Limit = limit("entries in an inventory", 1_000);
pub(crate) const HANDS_BY_THROW: Limit = limit("hands to rank by throw", 1_000_000_000);
pub(crate) const BAGS_BY_THROW: Limit = limit("bags to rank", 50_000).advising("list fewer dice");
pub(crate) const HANDS_TO_BOUND: Limit = limit("hands to rank by turn", 2_000_000);
pub(crate) const HANDS_TO_SOLVE: Limit = limit("hands to solve one by one", 5_000);
pub(crate) const CARDS_TO_SOLVE: Limit = limit("hands to rank by card", 100);
pub(crate) const LISTED_HANDS: Limit = limit("hands to list or shortlist", 1_000_000);

/// What shrinks each kind of game.
pub(crate) const SMALLER_RACE: &str = "use rounder scores or a lower game.goal";
pub(crate) const SMALLER_CARD: &str =
    "use fewer boxes, dice or re-rolls, or a bonus with fewer sums";

#[cfg(feature = "tables")]
pub(crate) use of_files::*;

#[cfg(feature = "tables")]
mod of_files {
    use super::{Limit, limit};

    #[cfg(feature = "files")]
    pub(crate) const SCORER_RUNS: Limit = limit("runs of the scorer", 100_000)
        .advising("leave out {}, and read the rolls from standard input");
    pub(crate) const RESULTS_BYTES: Limit = limit("bytes in a results file", 500_000_000);
    pub(crate) const LOG_BYTES: Limit = limit("bytes in a log or a saved match", 100_000_000);
    pub(crate) const INVENTORY_BYTES: Limit = limit("bytes in an inventory", 1_000_000);
    pub(crate) const COLUMNS: Limit = limit("columns", 1_000);
    pub(crate) const ROWS: Limit = limit("rows in a file", 10_000_000).advising("split the file");
    pub(crate) const CELLS: Limit =
        limit("cells in a file", 200_000_000).advising("split the file");
    #[cfg(feature = "files")]
    pub(crate) const SHEET_CELLS: Limit = limit("cells in an ods or xls file", 5_000_000);
    pub(crate) const ROW_BYTES: Limit = limit("bytes in a row", 1_000_000);
    pub(crate) const JSON_MARKS: Limit =
        limit("commas and brackets in a JSON file", 50_000_000).advising("save it as CSV");
}

/// The largest game to solve, and the largest table. Work that is expected to pass a limit is
/// refused at once.
///
/// The other stated limits are fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Setters)]
#[setters(into)]
#[must_use]
pub struct Limits {
    /// The bytes of memory, or `None` for any that a machine could have.
    pub(crate) game_bytes: Option<u64>,
    /// The keeps to weigh, or `None` for any number.
    pub(crate) game_work: Option<u64>,
    /// The rolls in a table, where that is to be fewer than the stated limit.
    rolls: Option<u64>,
    /// What is explored may grow to only this fraction of each stated limit: 1 in so many.
    #[setters(skip)]
    thrift: u64,
}

impl Limits {
    /// Solves a game however long it takes.
    pub const NONE: Self = Self { game_bytes: None, game_work: None, rolls: None, thrift: 1 };

    /// For a card that is solved beside the question that was asked.
    pub(crate) fn for_a_side_figure(self) -> Self {
        self.at_most(ANALYZED_CARD_WORK)
    }

    /// The same, for a game of no more than this work.
    pub(crate) fn at_most(self, work: u64) -> Self {
        self.game_work(self.game_work.map_or(work, |most| most.min(work)))
    }

    /// For rules that may well have no end, and are not worth seconds to find that out.
    pub(crate) fn for_a_trial(self) -> Self {
        Self { thrift: 4, ..self }
    }

    pub(crate) fn check_rolls(self, rolls: usize) -> Result<()> {
        self.rolls.map_or(Ok(()), |most| Limit { most, ..ROLLS }.check(rolls))
    }

    /// Refuses what is still being counted, once it passes a limit that [`Self::NONE`] lifts.
    pub(crate) fn check_growing(self, limit: Limit, so_far: usize) -> Result<()> {
        let most =
            if self.game_bytes.is_some() { limit.most / self.thrift } else { 100 * limit.most };
        if so_far as u64 > most { Err(Limit { most, ..limit }.passed()) } else { Ok(()) }
    }

    pub(crate) fn check_game(self, bytes: f64, work: f64) -> Result<()> {
        let check = |most: Option<u64>, limit: Limit, asked: f64| {
            most.map_or(Ok(()), |most| Limit { most, ..limit }.check(asked as u128))
        };
        check(self.game_bytes, GAME_BYTES, bytes)?;
        check(self.game_work, GAME_WORK, work)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self { game_bytes: Some(GAME_BYTES.most), game_work: Some(GAME_WORK.most), ..Self::NONE }
    }
}

impl Limit {
    const fn advising(self, advice: &'static str) -> Self {
        Self { advice: Some(advice), ..self }
    }

    /// Refuses `asked` if it is past the limit. Counts that saturated arrive as `u128::MAX`.
    pub fn check(self, asked: impl TryInto<u128>) -> Result<()> {
        match asked.try_into().unwrap_or(u128::MAX) {
            asked if asked <= u128::from(self.most) => Ok(()),
            u128::MAX => Err(self.refuse("over 10^38")),
            asked => Err(self.refuse(&grouped(asked))),
        }
    }

    /// The refusal of work whose full size is unknown, because counting it is the work.
    pub fn passed(self) -> Error {
        self.refuse(&format!("over {}", grouped(self.most)))
    }

    fn refuse(self, asked: &str) -> Error {
        let (what, most) = (self.what, grouped(self.most));
        let message = format!("too many {what}: {asked}, and the limit is {most}");
        self.advice.into_iter().fold(Error::new(ErrorKind::Limit, message), Error::help)
    }
}
