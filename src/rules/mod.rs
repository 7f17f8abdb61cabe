//! Text → typed file → validated rules, expanded once into concrete moves.

mod changes;
mod combo;
mod engine;
mod expand;
mod expression;
mod fields;
mod file;
mod inventory;
mod listed_die;
mod parser;
mod pattern;
mod preset_texts;
mod presets;
mod rule_set;
mod section;
mod settings;
mod source;
mod validate;

pub use changes::Changes;
pub(crate) use combo::Combo;
pub use engine::Engine;
pub(crate) use expand::Move;
pub use file::RuleFile;
pub use inventory::Inventory;
pub(crate) use preset_texts::PRESETS;
pub use presets::{Preset, Presets, presets};
pub use rule_set::Rules;
pub(crate) use settings::{GameRules, HotDice, Pick, TurnRules};
