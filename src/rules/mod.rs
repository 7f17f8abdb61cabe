//! Text → unchecked file → validated rules, expanded once into concrete moves.

mod combo;
mod engine;
mod expand;
mod expression;
mod fields;
mod file;
mod first_wording;
mod listed_die;
mod parser;
mod pattern;
mod presets;
mod rule_set;
mod settings;
mod source;
mod validate;

pub(crate) use combo::Combo;
pub use engine::Engine;
pub(crate) use expand::Move;
pub(crate) use file::RuleFile;
pub(crate) use first_wording::first_wording;
pub(crate) use listed_die::read_listed_dice;
pub(crate) use presets::{PRESETS, preset_text};
pub use rule_set::Rules;
pub(crate) use rule_set::{GameRules, HotDice, Penalty, Pick, TurnRules};
