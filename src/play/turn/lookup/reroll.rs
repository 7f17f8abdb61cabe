//! The strategy file of a turn of re-rolls.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use super::decisions::ListedDecision;
use super::{decisions, key, kinds};
use crate::base::{Result, limits};
use crate::dice::Face;
use crate::play::graph::{ScoredTurn, Set};
use crate::play::solve::TurnPass;
use crate::rules::{Holding, Rules};

#[derive(Clone, Serialize)]
pub(super) struct RerollLookup {
    kinds: Vec<usize>,
    /// In the order that breaks ties.
    faces: Vec<String>,
    hold: &'static str,
    /// By re-rolls made, the worth of each hold. To hold every die is to stop.
    worths: Vec<BTreeMap<String, f64>>,
}

impl RerollLookup {
    pub fn new(rules: &Rules, turn: &ScoredTurn) -> Result<(Self, Vec<ListedDecision>)> {
        let (model, faces) = (&*turn.model, rules.hand.faces);
        // Whether a die had to stay does not bear on what a hold is worth.
        let holds = model.sets.all().filter(|set| model.sets.dice(*set).all(|die| !die.stays));
        let holds = holds.collect_vec();
        limits::STRATEGY_NUMBERS.check(holds.len() * model.rules.times)?;
        let mut pass = TurnPass::new(&turn.model);
        turn.solve_for_points(&mut pass);
        let worths = |rerolls: usize| {
            let entry = |&set: &Set| {
                let worth = match model.sets.next_kind(set) {
                    Some(_) => pass.worth_of_holding(0, rerolls, set)?,
                    None => turn.score(rerolls, model.roll(set)).unwrap_or(0) as f64,
                };
                let dice = model.sets.dice(set);
                Some((
                    key(dice.map(|die| format!("{}:{}", die.kind + 1, faces.label(die.face)))),
                    worth,
                ))
            };
            holds.iter().filter_map(entry).collect()
        };
        let lookup = Self {
            kinds: kinds(model.sets.kinds.iter().map(|kind| &kind.places[..])),
            faces: faces
                .all()
                .chain([Face::WILD])
                .map(|face| faces.label(face).to_string())
                .collect(),
            hold: match model.rules.hold {
                Holding::Free => "free",
                Holding::Stays => "stays",
                Holding::OneMore => "one-more",
            },
            worths: (0..model.rules.times).map(worths).collect(),
        };
        Ok((lookup, decisions::rerolling(rules, &pass)))
    }
}
