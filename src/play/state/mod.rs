//! The rules of play. Nothing outside this folder knows one.
//!
//! A [`State`] is a game in progress, of any kind and for any number of seats. It says whose move it
//! is, lists the decisions or the outcomes of a throw, and applies one. Each of its steps asks the
//! [`Rulebook`], which has a file for each part of a game.

mod aside;
mod bag;
mod banks;
mod between_turns;
mod card;
mod decision;
mod hands;
mod holds;
mod keeps;
mod legal_action;
mod listing;
mod machine;
mod menu;
mod moments;
mod penalty;
mod race;
mod rulebook;
mod scorers;
mod scoring;
mod seat;
mod standings;
mod steps;
pub(crate) mod ties;
mod turn;

pub(crate) use banks::{Aim, BankRules, least_banks};
pub(crate) use card::{Boxes, Card, CountsAs, Entry, Filled, Fits};
pub use decision::Action;
pub(crate) use decision::{Decision, Freedom};
pub(crate) use hands::{Hands, Kind, TableDie};
pub(crate) use keeps::{KeepRules, PartEnumerator, ScoredPart, ThrownDie};
pub use legal_action::LegalAction;
pub(crate) use machine::{Mover, State};
pub(crate) use menu::{Menu, Menus, Way};
pub(crate) use penalty::Penalty;
pub(crate) use race::{RaceRules, cannot_end};
pub(crate) use rulebook::{Rulebook, TurnRulebook};
pub(crate) use scoring::KeepScoring;
pub(crate) use seat::{BySeat, Seat};
pub(crate) use standings::{Stage, Standing, Standings};
pub(crate) use steps::{StepSize, Steps, blame_step, overflow};
pub(crate) use turn::{Phase, TurnEnd, TurnState};
