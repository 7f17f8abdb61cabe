//! The rules that a question has no place for, so that its answer can say so.

use itertools::Itertools;

use super::{Effect, FinalRound, Keeping, Moment, Rules};
use crate::base::words::listed;

/// How much of a game a question looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// A roll that stands alone.
    Roll,
    /// A keep, without the throw that it came from.
    Keep,
    /// A turn that is played for points, with no scores.
    Turn,
    /// Such a turn, beside the first throw of it.
    RollAndTurn,
}

impl Rules {
    /// A sentence on the house rules that the figures of a scope leave out, if there are any.
    pub(crate) fn left_out(&self, scope: Scope) -> Option<String> {
        let named = |effect| {
            let combos = self.combos().iter().filter(|combo| combo.effect() == Some(effect));
            Some(listed(combos.map(|combo| format!("\"{}\"", combo.name.value))))
                .filter(|names| !names.is_empty())
        };
        let (is_alone, game) = (matches!(scope, Scope::Roll | Scope::Keep), self.game);
        let keeps_all = self.turn.is_some_and(|turn| turn.keep != Keeping::Any);
        let settings = [
            ("turn.keep", scope == Scope::Keep && keeps_all),
            ("turn.lock", is_alone && self.turn.is_some() && !self.lock.is_empty()),
            (
                "game.final_round",
                game.is_some_and(|game| game.final_round == FinalRound::LaterSeats),
            ),
            ("game.exact", game.is_some_and(|game| game.exact)),
            ("game.bank_if", self.bank_if.is_some()),
            ("game.piggyback", game.is_some_and(|game| game.piggyback)),
            ("the card", self.card.is_some() && scope == Scope::Turn),
            (
                "card.repeat",
                is_alone && self.card.as_ref().is_some_and(|card| card.repeat.is_some()),
            ),
            ("game.start", game.is_some_and(|game| game.start.iter().any(|score| *score != 0))),
        ];
        let settings =
            settings.into_iter().filter(|setting| setting.1).map(|setting| setting.0).collect_vec();
        let plays = if settings.len() == 1 { "plays" } else { "play" };
        let held = match scope {
            Scope::Roll | Scope::Keep => Some("no dice are held"),
            Scope::RollAndTurn => Some("only the turn has dice held"),
            Scope::Turn => None,
        };
        let rerolls = match scope {
            Scope::Roll | Scope::Keep => Some("it counts as the first throw of a turn"),
            Scope::RollAndTurn => Some("the throw is scored as before any re-roll"),
            Scope::Turn => None,
        };
        let read = self
            .combos()
            .iter()
            .flat_map(|combo| &combo.counters)
            .any(|counter| self.changing.contains(counter));
        let lasting = self.carries_counters();
        let in_a_turn = self.triggers.iter().any(|trigger| trigger.moment != Moment::End);
        let at_the_end = Some(listed(
            self.distinct_triggers()
                .filter(|trigger| trigger.moment == Moment::End)
                .map(|trigger| format!("\"{}\"", trigger.name())),
        ));
        let may_keep_nothing =
            self.turn.is_some_and(|turn| !turn.must_score) && scope != Scope::Turn;
        let clauses = [
            may_keep_nothing.then(|| {
                "a roll with nothing to keep counts as a bust, though it ends no turn".into()
            }),
            (read && scope != Scope::Turn).then(|| "counters are read at their start".into()),
            (is_alone && !self.triggers.is_empty()).then(|| "no trigger is run".into()),
            (scope == Scope::RollAndTurn && in_a_turn)
                .then(|| "only the turn runs triggers".into()),
            (!is_alone && lasting)
                .then(|| "the turn spends the first seat's counters freely".into()),
            at_the_end
                .filter(|names| !is_alone && !names.is_empty())
                .map(|names| format!("no trigger on `end` is run ({names})")),
            rerolls.filter(|_| self.reads_rerolls()).map(String::from),
            held.filter(|_| !self.moves.with_held.is_empty()).map(String::from),
            named(Effect::Wipe).map(|names| format!("a wipe ({names}) counts as a plain bust")),
            named(Effect::Win).map(|names| format!("a win ({names}) counts at its score")),
            named(Effect::Throw)
                .filter(|_| is_alone)
                .map(|names| format!("{names} forces no throw")),
            (!settings.is_empty()).then(|| format!("{} {plays} no part", listed(&settings))),
        ];
        let lead = match scope {
            Scope::Roll => "A roll is scored by itself here:",
            Scope::Keep => "A keep is scored by itself here:",
            Scope::Turn => "A turn is played for points here, with no scores:",
            Scope::RollAndTurn => "In the figures of a throw and of a turn,",
        };
        let clauses = clauses.into_iter().flatten().join("; ");
        (!clauses.is_empty()).then(|| format!("{lead} {clauses}."))
    }
}
