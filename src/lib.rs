//! Exact answers about dice-scoring games: Greed, Farkle, Zilch, Cul de Chouette and house rules.
//!
//! A game is a rule file, read into [`Rules`]. From there:
//!
//! - [`Rules::score`] finds the true best [`Partition`] of a roll, and an [`Engine`] the one that
//!   a simple scorer would take;
//! - [`Analysis`] gives the odds of every roll and score as exact [`Fraction`]s;
//! - [`Check`] tests your own scorer on every roll, and says what is wrong with it;
//! - [`Turn`] and [`Game`] solve a turn for points, and a game for two for the win;
//! - [`Match`] steps through a game, and [`SolvedGame`] says what any point of it is worth.
//!
//! ```
//! use hotdice::{Analysis, Rules};
//!
//! let rules = Rules::from_toml(r#"
//!     dice = 3
//!
//!     [[combo]]
//!     name = "pair"
//!     dice = "a a"
//!     score = "10 * a"
//! "#)?;
//! assert_eq!(rules.score(&rules.roll("4 2 4")?)?.points(), 40);
//! assert_eq!(Analysis::new(&rules)?.summary()[2].bust.to_string(), "5/9");
//! # Ok::<(), hotdice::Error>(())
//! ```
//!
//! Each question that the `hotdice` command answers is also one function here. It takes the rules,
//! its options and a [`Context`], and gives a result that serializes as the command's JSON:
//! [`analyze`], [`table`], [`score`], [`presets`], [`check`], [`turn`], [`game`], [`advise`],
//! [`simulate`], [`grade`], [`export`], [`review`], [`balance`], [`compare`], [`sweep`] and
//! [`loadout`].
//!
//! The library never prints. All of the above works with no features, and on wasm32. The feature
//! `report` adds text, CSV, charts and pages. `tables` adds the reading of people's tables, and
//! `files` adds workbooks, output folders and child processes. `schema` adds JSON Schemas. `cli`,
//! the default, builds the command.

// The command names the library as any other program would.
#[cfg(feature = "cli")]
extern crate self as hotdice;

// Each of these imports only from those before it.
mod base;

mod dice;

mod rules;

mod score;

mod analysis;

mod check;

mod play;

mod questions;

mod balance;

#[cfg(feature = "report")]
mod report;

#[cfg(feature = "tables")]
mod files;

#[cfg(feature = "cli")]
mod cli;

pub use analysis::{
    Analysis, Cell, CombinationOdds, Difference, EngineComparison, EngineSummary, Finding,
    ScoreOdds, ScoredRoll, ScoringDice, SizeOdds, Summary, Table, TableName,
};
pub use balance::{
    BalanceOptions, BalanceResult, CompareOptions, CompareResult, Contender, Figure, GameFigures,
    Gauge, LoadoutOptions, LoadoutResult, RankBy, RankedBadge, RankedHand, ReviewFigure,
    ReviewOptions, ReviewResult, ReviewSection, SafeRange, Shard, SweepOptions, SweepResult,
    Target, Topic, TriggerWorth, Variant, Vary, Worth, balance, compare, loadout, review,
    review_step_by_step, sweep,
};
pub use base::{
    Cache, Cancel, Context, Error, ErrorKind, Limits, Progress, Result, Span, Spelling, keyword,
};
pub use check::{
    Check, CheckOptions, Effect, Explanation, Likeness, Mismatch, NearMatch, Scorer, Verdict, check,
};
/// The `hotdice` command. It is not part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::{ProgressLine, command, main as run_command, run as run_command_with};
pub use dice::{Face, Fraction, Roll};
#[cfg(feature = "tables")]
pub use files::{DecimalMark, InventoryLayout, LogLayout, ResultsLayout};
#[cfg(feature = "files")]
pub use files::{
    DiskCache, Folder, SaveOptions, stop_scorers_on_signals, sweep_into, sweep_on_disk,
};
pub use play::matches::{
    Bot, Computer, Handicap, Match, MatchOptions, Next, Outcome, Participant, Situation,
    SolvedGame, Step,
};
pub use play::policy::{Strategy, Strength};
pub use play::simulate::{
    CardFigures, Estimate, EvenSeats, PlayerResult, SimulateResult, Statistic, Statistics,
};
pub use play::solve::{CombinationChances, Game, TotalOdds};
pub use play::state::{Action, LegalAction};
pub use play::turn::{
    ActionRun, BankFrom, CheatSheet, Habit, HabitName, Opening, PlayerMean, TargetOdds, Turn,
};
pub use questions::{
    Advice, AdviseArguments, AdviseOptions, AdviseResult, AnalyzeOptions, AnalyzeResult, BonusOdds,
    BotGrade, BoxChance, BoxOdds, CardResult, CombinationFraction, DiceTest, Export, ExportOptions,
    FaceCount, GameLog, GameOptions, GameResult, GradeOptions, GradedDecision, LogGrade, Measure,
    Mistake, MistakeKind, PlayerGrade, Preset, Presets, RaceResult, ScoreOptions, ScoreResult,
    Scoring, SimulateOptions, TableOptions, TargetFractions, TotalFractions, TurnFractions,
    TurnOptions, TurnResult, WinChances, advise, analyze, export, game, grade, grade_log, presets,
    score, simulate, simulate_with_bots, table, turn,
};
#[cfg(feature = "report")]
pub use report::{Document, Format, Question, Report};
pub use rules::{Changes, CounterRange, DieKind, Engine, Inventory, Pieces, RuleFile, Rules};
pub use score::{Combination, Partition};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/matches.md")]
#[doc = include_str!("../docs/bots.md")]
struct Manual;
