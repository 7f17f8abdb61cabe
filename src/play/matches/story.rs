//! What has happened in a match, step by step and in words.

use itertools::Itertools;
use serde::Serialize;

use super::arena::Arena;
use super::game::{Match, Replayed, Taken};
use crate::base::Result;
use crate::base::words::{counted, grouped, listed};
use crate::play::state::{Action, LegalAction, TurnEnd};

/// A throw or an action that was taken.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Step {
    /// The player whose turn it was, from 0.
    pub mover: usize,
    /// The dice that were thrown, if it was a throw.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub roll: Option<String>,
    /// The action, if it was one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<LegalAction>,
    /// Whether it ended the turn.
    pub ends_turn: bool,
    /// Each player's score after it.
    pub scores: Vec<i64>,
    /// What happened, in words that follow the player's name: "throws 2 3 4 and busts".
    pub words: String,
}

impl Match {
    /// Every step so far.
    pub fn steps(&self) -> Result<Vec<Step>> {
        let mut steps = Vec::new();
        self.replay(|step| {
            steps.push(Step::of(&self.arena, &step));
            Ok(())
        })?;
        Ok(steps)
    }
}

impl Step {
    pub(crate) fn of(arena: &Arena, step: &Replayed) -> Self {
        let (rules, before) = (arena.rules(), step.before);
        let (mut roll, mut action, mut clauses) = (None, None, Vec::new());
        match step.taken {
            Taken::Dice(thrown) => {
                let dice = roll.insert(arena.spell_throw(&before.turn, thrown));
                let all = rules.arrange(step.turn.roll(rules.hand.faces));
                let joins_others = before.turn.unthrown().count() < before.turn.dice.len();
                let beside =
                    (joins_others && !all.is_empty()).then(|| format!(", which makes {all}"));
                clauses.push(format!("throws {dice}{}", beside.unwrap_or_default()));
            }
            Taken::Action(menu, index) => {
                clauses = deeds(
                    action.insert(menu.shown(index, arena.rulebook(), &before.standings)),
                    arena,
                );
            }
        }
        let fired = step.fired.iter().map(|trigger| &rules.triggers[*trigger]);
        let unasked = fired
            .filter(|trigger| !trigger.is_optional())
            .map(|trigger| format!("\"{}\"", trigger.name()));
        let unasked = listed(unasked.dedup());
        let at = clauses.len()
            - usize::from(action.is_some() && step.end.is_none() && !clauses.is_empty());
        clauses.splice(at..at, (!unasked.is_empty()).then(|| format!("sets off {unasked}")));
        clauses.extend(step.end.map(|(end, _)| ending(end, arena)));
        let (scores, mover) = (arena.scores(step.after), before.mover());
        let mut words = listed(clauses);
        if step.end.is_some() {
            let earlier = arena.scores(before);
            let moved = (0..scores.len()).filter(|seat| scores[*seat] != earlier[*seat]);
            for seat in moved.sorted_by_key(|seat| *seat != mover) {
                let whose = if seat == mover {
                    "for a score of".into()
                } else {
                    format!("and player {} now has", seat + 1)
                };
                words += &format!(", {whose} {}", grouped(scores[seat]));
            }
        }
        Self { mover, roll, action, ends_turn: step.end.is_some(), scores, words }
    }
}

/// All but the end of the turn.
fn deeds(legal: &LegalAction, arena: &Arena) -> Vec<String> {
    let picked = legal.picked.map(|dice| format!(" on {dice}")).unwrap_or_default();
    let triggers = listed(legal.triggers.iter().map(|name| format!("\"{name}\"")));
    let triggers = (!triggers.is_empty()).then(|| format!("uses {triggers}{picked}"));
    let triggers = triggers.or(legal.picked.map(|dice| format!("picks {dice}")));
    let offer = legal.offer.map(|takes| {
        if takes {
            format!("takes over a total of {}", grouped(legal.total))
        } else {
            "turns down the offer".into()
        }
    });
    let keep = match legal.action {
        _ if legal.keep.is_empty() => None,
        Action::Reroll => Some(format!("holds {}", legal.keep)),
        _ if arena.rules().turn.is_none() => None,
        _ => Some(format!("keeps {} for {}", legal.keep, grouped(legal.points))),
    };
    let then = match legal.action {
        Action::Throw if legal.offer.is_some() => None,
        Action::Throw => Some(format!("goes on with {} at stake", grouped(legal.total))),
        Action::Reroll => Some(format!("picks up {}", counted(legal.left, "die"))),
        _ => None,
    };
    [triggers, offer, keep, then].into_iter().flatten().collect()
}

fn ending(end: TurnEnd, arena: &Arena) -> String {
    let rules = arena.rules();
    match end {
        TurnEnd::Bust => "busts".into(),
        TurnEnd::Wipe => "is wiped out".into(),
        TurnEnd::Win => "wins at once".into(),
        TurnEnd::Bank(total) => {
            let verb = if rules.turn.is_some() { "banks" } else { "scores" };
            format!("{verb} {}", grouped(arena.rulebook().step().points(total)))
        }
        TurnEnd::Fill(entry) => {
            format!("writes {} into \"{}\"", grouped(entry.points), rules.combo_name(entry.of_box))
        }
    }
}
