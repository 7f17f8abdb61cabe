//! Decisions that gave something up, and their shares of a cost.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::arguments::AdviseArguments;
use crate::base::Result;
use crate::play::matches::{Arena, Board, SolvedGame, ThrownFace, first_best};
use crate::play::state::{Action, LegalAction, Menu, ties};

/// A situation in which a bot does not take the best action.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Mistake {
    /// Its part of the cost, which is `frequency` times `loss`.
    pub share: f64,
    /// How often it comes up in a turn, or in a game where that is graded.
    pub frequency: f64,
    /// What it gives up each time.
    pub loss: f64,
    /// The situation, as the keywords of `advise`.
    pub situation: AdviseArguments,
    /// The same, as the words that follow `hotdice advise RULES`.
    pub advise: String,
    /// What the bot does.
    pub chosen: LegalAction,
    /// What it should do.
    pub best: LegalAction,
}

/// All of a bot's mistakes that are alike.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MistakeKind {
    /// What the bot does, such as "banks where it should throw on".
    pub kind: &'static str,
    /// Their part of the cost.
    pub share: f64,
    /// How often one comes up.
    pub frequency: f64,
    /// In how many situations.
    pub situations: usize,
}

/// What is wrong with one decision.
#[derive(Clone, Copy)]
pub(super) struct Fault {
    pub loss: f64,
    pub chosen: usize,
    pub best: usize,
    kind: &'static str,
}

/// The board before a throw and the dice that then land, or a board that has an offer.
pub(super) type Origin = (Board, Vec<ThrownFace>);

/// Faults, each with how often it comes up.
pub(super) struct Mistakes<'a> {
    pub faults: Vec<(Fault, f64)>,
    /// Where each was made, by its place among those. Few are asked for.
    pub origin: Box<dyn Fn(usize) -> Result<Origin> + 'a>,
}

/// What asking a bot has shown.
pub(super) struct Examined<'a> {
    pub mistakes: Mistakes<'a>,
    pub situations: usize,
    /// Present for a sample.
    pub games: Option<u64>,
    pub margin: f64,
}

impl Fault {
    /// Nothing, if the action is as good as any.
    pub fn of(
        solved: &SolvedGame,
        arena: &Arena,
        (board, menu): (&Board, &Menu),
        chosen: usize,
    ) -> Result<Option<Self>> {
        let worths = solved.worths(arena, board, menu)?;
        let best = first_best(&worths);
        Ok(ties::beats(worths[best], worths[chosen]).then(|| {
            let shown =
                [chosen, best].map(|action| menu.shown(action, arena.rulebook(), &board.standings));
            Self { loss: worths[best] - worths[chosen], chosen, best, kind: kind_of(&shown) }
        }))
    }
}

fn kind_of([chosen, best]: &[LegalAction; 2]) -> &'static str {
    let goes_on = |legal: &LegalAction| matches!(legal.action, Action::Throw | Action::Reroll);
    let is_of_holds =
        [chosen, best].iter().any(|legal| matches!(legal.action, Action::Reroll | Action::Score));
    let keeps_alike = chosen.keep == best.keep && chosen.left == best.left;
    match (goes_on(chosen), goes_on(best)) {
        _ if chosen.offer != best.offer && best.offer == Some(true) => {
            "turns down an offer that it should take"
        }
        _ if chosen.offer != best.offer => "takes an offer that it should turn down",
        _ if chosen.triggers.len() < best.triggers.len() => {
            "passes over a trigger that it should use"
        }
        _ if chosen.triggers.len() > best.triggers.len() => "uses a trigger that it should save",
        _ if chosen.triggers != best.triggers || chosen.picked != best.picked => {
            "uses a trigger in the wrong way"
        }
        (false, false) if chosen.of_box.is_some() => "fills the wrong box",
        (true, true) if is_of_holds => "holds the wrong dice",
        (false, true) if is_of_holds => "stops where it should throw again",
        (true, false) if is_of_holds => "throws again where it should stop",
        (false, true) if keeps_alike => "banks where it should throw on",
        (false, true) => "banks where it should keep other dice and throw on",
        (true, false) if keeps_alike => "throws on where it should bank",
        (true, false) => "throws on where it should keep other dice and bank",
        _ => "keeps the wrong dice",
    }
}

impl Mistakes<'_> {
    /// By kind; the `top` costliest; and the count and the share of the others.
    pub fn sum_up(
        &self,
        arena: &Arena,
        top: usize,
    ) -> Result<(Vec<MistakeKind>, Vec<Mistake>, usize, f64)> {
        let share = |place: &usize| self.faults[*place].0.loss * self.faults[*place].1;
        let places =
            (0..self.faults.len()).sorted_by(|a, b| share(b).total_cmp(&share(a))).collect_vec();
        let mut kinds = FxHashMap::default();
        // The smallest come first, so that rounding loses none.
        for (Fault { kind, loss, .. }, frequency) in
            places.iter().rev().map(|place| self.faults[*place])
        {
            let all = kinds.entry(kind).or_insert(MistakeKind {
                kind,
                share: 0.0,
                frequency: 0.0,
                situations: 0,
            });
            all.share += frequency * loss;
            all.frequency += frequency;
            all.situations += 1;
        }
        let kinds = kinds
            .into_values()
            .sorted_by(|a, b| b.share.total_cmp(&a.share).then(a.kind.cmp(b.kind)));
        let (listed, others) = places.split_at(top.min(places.len()));
        let mistake = |place: &usize| {
            let ((fault, frequency), (mut board, thrown)) =
                (self.faults[*place], (self.origin)(*place)?);
            let situation = AdviseArguments::of(arena, &board, &thrown);
            if !thrown.is_empty() {
                board.turn = arena.land(&board.turn, &thrown)?.0;
            }
            let menu = arena.menus().of(arena.rulebook(), &board.standings, &board.turn)?;
            let [chosen, best] = [fault.chosen, fault.best]
                .map(|action| menu.shown(action, arena.rulebook(), &board.standings));
            Ok(Mistake {
                share: share(place),
                frequency,
                loss: fault.loss,
                advise: situation.to_string(),
                situation,
                chosen,
                best,
            })
        };
        let other_share = others.iter().rev().fold(0.0, |sum, place| sum + share(place));
        let listed = listed.iter().map(mistake).collect::<Result<_>>()?;
        Ok((kinds.collect(), listed, others.len(), other_share))
    }
}
