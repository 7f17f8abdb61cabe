//! The one place that knows the rules of play.
//!
//! A turn is numbered positions. Each has its classes of throws, and each class its choices, which
//! add to the turn total and lead to another position ([`TurnModel`]). A game is what each end of a
//! turn does to the standings ([`GameModel`]), and which totals may be banked ([`BankRules`]).
//! A turn of re-rolls is sets of dice, with the throws and holds between them ([`RerollModel`]), and
//! a card is what each roll may write into each box ([`CardModel`]).
//! Ties between choices are broken in [`ties`].

mod banks;
mod bonus;
mod card;
mod classify;
mod game;
mod hands;
mod held;
mod keeps;
mod listing;
mod parts;
mod penalty;
mod positions;
mod reach;
mod reroll;
mod scoring;
mod seat;
mod sets;
mod steps;
mod throw;
mod throws;
pub(super) mod ties;
mod turn;

pub(super) use banks::{Aim, BankRules};
pub(super) use bonus::BonusModel;
pub(super) use card::{Card, CardModel, Entry, Filled, Written, box_points};
pub(super) use classify::{Choices, class_of_each_throw};
pub(super) use game::{GameModel, Offer, Standing, Standings, TurnEnd, cannot_end, step_settings};
pub(super) use hands::Hands;
pub(super) use keeps::{Keep, KeepEnumerator, KeepTable};
pub(super) use listing::KeepList;
pub(super) use parts::ThrownDie;
pub(super) use positions::{ByPosition, Position, Positions};
pub(super) use reroll::{RerollModel, Rows};
pub(super) use seat::{BySeat, Seat};
pub(super) use sets::{Set, Sets, ShownDie};
pub(super) use steps::{StepSize, Steps, blame_step, explain_step, overflow};
pub(super) use throw::{Choice, Class, Ends, Throw};
pub use turn::Action;
pub(super) use turn::{Freedom, TurnModel};
