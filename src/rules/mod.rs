//! Text → typed file → validated rules, expanded once into concrete moves.

mod bank_if;
mod bindings;
mod card;
mod changes;
mod circumstances;
mod combo;
mod counters;
mod engine;
mod expand;
mod expression;
mod fields;
mod file;
mod firing;
mod inventory;
mod kinds;
mod left_out;
mod listed_die;
mod live;
mod mechanisms;
mod moves;
mod names;
mod parser;
mod pattern;
mod pieces;
mod preset_texts;
mod reroll;
mod rule_set;
#[cfg(feature = "schema")]
mod schema;
mod section;
mod settings;
mod shape;
mod source;
mod trigger;
mod validate;
mod visible;

pub(crate) use bank_if::BankIf;
pub(crate) use card::{Bonus, CardRules, Joker, Repeat};
pub use changes::Changes;
pub(crate) use combo::{Combo, Effect};
pub(crate) use counters::{Counter, Counters};
pub use engine::Engine;
pub(crate) use expression::Fact;
pub use file::RuleFile;
pub(crate) use firing::{Scene, Trigger};
pub use inventory::Inventory;
pub(crate) use kinds::parse_with_kinds;
pub(crate) use left_out::Scope;
pub(crate) use moves::Move;
pub use pieces::{CounterRange, DieKind, Pieces};
pub(crate) use preset_texts::PRESETS;
pub(crate) use reroll::{Holding, RerollRules};
pub use rule_set::Rules;
pub(crate) use settings::{FinalRound, GameRules, HotDice, Keeping, Pick, TurnRules};
pub(crate) use trigger::{Deed, Moment};
#[cfg(feature = "report")]
pub(crate) use {
    expression::{Expression, Node, Operator},
    pattern::Pattern,
};
