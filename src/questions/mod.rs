//! A file or a folder for each question: its options, its result, and the few calls between them.

mod advise;
mod analyze;
mod export;
mod game;
mod grade;
mod presets;
mod score;
mod simulate;
mod table;
mod turn;

pub use advise::{Advice, AdviseOptions, AdviseResult, BoxChance, Measure, advise};
pub use analyze::{AnalyzeOptions, AnalyzeResult, analyze};
pub use export::{Export, ExportOptions, export};
pub use game::{
    BonusOdds, BoxOdds, CardResult, GameOptions, GameResult, RaceResult, WinChances, game,
};
pub use grade::{
    AdviseArguments, BotGrade, DiceTest, FaceCount, GameLog, GradeOptions, GradedDecision,
    LogGrade, Mistake, MistakeKind, PlayerGrade, grade, grade_log,
};
pub use presets::{Preset, Presets, presets};
pub use score::{ScoreOptions, ScoreResult, Scoring, score};
pub use simulate::{SimulateOptions, simulate, simulate_with_bots};
pub use table::{TableOptions, table};
pub use turn::{
    CombinationFraction, TargetFractions, TotalFractions, TurnFractions, TurnOptions, TurnResult,
    turn,
};
