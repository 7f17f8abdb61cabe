//! The combinations as they score at some point of a turn.
//!
//! They can depend on counters, on the re-rolls made, and on dice that a trigger has added or turned
//! wild. Each such case is expanded when play first comes to it.

use std::sync::{Arc, Mutex, MutexGuard};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::keeps::KeepRules;
use super::listing::KeepListing;
use super::rulebook::{Rulebook, TurnRulebook};
use super::scoring::KeepScoring;
use super::turn::TurnState;
use crate::base::words::listed;
use crate::base::{Context, Result, limits, lock};
use crate::dice::Face;
use crate::rules::{Counters, RerollRules, Rules};

/// So many throws have their keeps remembered.
const MOST_LISTINGS: usize = 200_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ScoringCase {
    counters: Counters,
    dice: usize,
    wilds: usize,
    rerolls: usize,
}

pub(super) struct Scorer {
    pub rules: Rules,
    keeps: Option<Arc<KeepRules>>,
}

pub(super) struct Scorers {
    /// The places of the counters that combinations read.
    counters: Vec<usize>,
    /// So many re-rolls score as more do.
    most_rerolls: usize,
    first: ScoringCase,
    known: Mutex<KnownScorers>,
}

#[derive(Default)]
struct KnownScorers {
    by_case: FxHashMap<ScoringCase, Arc<Scorer>>,
    /// By the address of a scoring, which lives as long as its scorer, and the dice as they lie.
    listings: FxHashMap<(usize, Vec<u8>), Arc<KeepListing>>,
}

impl Scorers {
    pub fn new(rules: &Rules) -> Self {
        let read =
            rules.combos().iter().flat_map(|combo| &combo.counters).copied().unique().collect_vec();
        let counters = only(&read, Counters::at_the_start(&rules.counters, 0));
        Self {
            counters: read,
            most_rerolls: RerollRules::scorings(rules) - 1,
            first: ScoringCase { counters, dice: rules.dice(), wilds: rules.wilds, rerolls: 0 },
            known: Mutex::default(),
        }
    }

    fn known(&self) -> MutexGuard<'_, KnownScorers> {
        lock(&self.known)
    }
}

fn only(wanted: &[usize], counters: Counters) -> Counters {
    let mut some = Counters::default();
    wanted.iter().for_each(|counter| some[*counter] = counters[*counter]);
    some
}

impl Rulebook<'_> {
    pub(super) fn scorer(&self, turn: &TurnState) -> Result<Arc<Scorer>> {
        let Scorers { counters, most_rerolls, first, .. } = &*self.scorers;
        let held = if !self.rules.has_a_bag() { turn.aside.len() } else { 0 };
        let case = ScoringCase {
            counters: only(counters, turn.counters),
            dice: first.dice.max(turn.dice.len() + held),
            wilds: first
                .wilds
                .max(turn.dice.iter().filter(|die| die.face == Some(Face::WILD)).count()),
            rerolls: turn.rerolls.min(*most_rerolls),
        };
        if let Some(scorer) = self.scorers.known().by_case.get(&case) {
            return Ok(scorer.clone());
        }
        let scorer = Arc::new(self.expand(case)?);
        let mut known = self.scorers.known();
        if known.by_case.len() as u64 >= limits::SCORINGS.most {
            let names =
                counters.iter().map(|counter| format!("`{}`", self.rules.counters[*counter].name));
            let advice =
                format!("lower the `most` of {}, or let a trigger add those points", listed(names));
            return Err(limits::SCORINGS.passed().help(advice));
        }
        Ok(known.by_case.entry(case).or_insert(scorer).clone())
    }

    fn expand(&self, case: ScoringCase) -> Result<Scorer> {
        let is_as_at_first = ScoringCase { rerolls: 0, ..case } == self.scorers.first;
        let rules = if is_as_at_first {
            self.rules.clone()
        } else {
            self.rules.scoring_at(case.counters, case.dice, case.wilds)?
        };
        let keeps = match (&self.turn, rules.turn) {
            (TurnRulebook::Keeps(keeps), _) if is_as_at_first => Some(keeps.clone()),
            (_, Some(turn)) => Some(Arc::new(KeepRules::new(&rules, turn, &Context::default())?)),
            _ => None,
        };
        Ok(Scorer { rules: rules.after_rerolls(case.rerolls).into_owned(), keeps })
    }

    /// What the dice in hand are worth, if the turn is one of keeps. It lives as long as this does.
    pub fn keep_scoring(
        &self,
        turn: &TurnState,
    ) -> Result<Option<(Arc<KeepRules>, Arc<KeepScoring>)>> {
        let scorer = self.scorer(turn)?;
        let Scorer { rules, keeps: Some(keeps) } = &*scorer else { return Ok(None) };
        let held = keeps.remember(turn.aside.iter().filter_map(|die| die.face.as_ref()));
        let scoring = keeps.scorings.get(rules, (turn.dice.len(), &held), &Context::default())?;
        Ok(Some((keeps.clone(), scoring)))
    }

    /// What the dice on the table offer, if the turn is one of keeps.
    pub(super) fn listing(&self, turn: &TurnState) -> Result<Option<Arc<KeepListing>>> {
        let Some((keeps, scoring)) = self.keep_scoring(turn)? else { return Ok(None) };
        let faces = self.rules.hand.faces;
        let dice =
            turn.dice.iter().filter_map(|die| Some([die.kind as u8, faces.index(die.face?) as u8]));
        let key = (Arc::as_ptr(&scoring).addr(), dice.collect_vec().into_flattened());
        let listings = &mut self.scorers.known().listings;
        if listings.len() >= MOST_LISTINGS {
            listings.clear();
        }
        let list = || {
            KeepListing::new((&keeps, &scoring), &turn.dice, (&self.hands, self.remembering.kinds))
                .into()
        };
        Ok(Some(listings.entry(key).or_insert_with(list).clone()))
    }
}
