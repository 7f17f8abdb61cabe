//! A file or a folder for each question: its options, its result, and the few calls between them.

mod advise;
mod analyze;
mod game;
mod presets;
mod score;
mod simulate;
mod table;
mod turn;

pub use advise::{Advice, AdviseOptions, AdviseResult, Measure, advise};
pub use analyze::{AnalyzeOptions, AnalyzeResult, analyze};
pub use game::{
    BonusOdds, BoxOdds, CardResult, GameOptions, GameResult, RaceResult, WinChances, game,
};
pub use presets::{Preset, Presets, presets};
pub use score::{ScoreOptions, ScoreResult, Scoring, score};
pub use simulate::{SimulateOptions, simulate};
pub use table::{TableOptions, table};
pub use turn::{TurnOptions, TurnResult, turn};
