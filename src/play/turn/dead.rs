//! Combinations and triggers whose conditions no turn can meet.

use itertools::Itertools;

use super::best::{Turn, TurnKind};
use crate::base::{Context, Result};
use crate::play::graph::{KeepGraph, Position};
use crate::rules::{Counter, Moment, Move, Rules, Trigger};

/// Warns of each, and gives their places in the file. The rules' own warnings cover those that
/// match no dice at all.
pub(crate) fn warn_of_dead_combos(rules: &Rules, context: &Context) -> Result<Vec<usize>> {
    let can_occur = |fit: &&Move| fit.can_occur(&rules.hand);
    let mut dead =
        rules.moves.all().filter(can_occur).map(|fit| fit.combo).sorted().dedup().collect_vec();
    let strike_off = |dead: &mut Vec<usize>, thrown, held| {
        let fitting = rules.moves_in(thrown, &held).filter(|fit| fit.fits_a_throw_of(thrown));
        fitting
            .filter(can_occur)
            .dedup_by(|a, b| a.combo == b.combo)
            .for_each(|fit| dead.retain(|combo| *combo != fit.combo));
    };
    strike_off(&mut dead, rules.dice(), rules.roll("")?);
    if rules.turn.is_none() || dead.is_empty() {
        return Ok(Vec::new());
    }
    let Some(turn) = KeepGraph::of(rules, &context.quiet())? else { return Ok(Vec::new()) };
    for position in turn.reached().into_iter().filter(|position| *position != Position::WHOLE) {
        let thrown = turn.positions.size(position);
        turn.table.held_in(position).for_each(|held| strike_off(&mut dead, thrown, held));
    }
    for name in dead.iter().map(|combo| rules.combo_name(*combo)) {
        context.warn(format!(
            "`{name}` can never score: no turn comes to the dice held or thrown that it needs"
        ));
    }
    Ok(dead)
}

impl Turn {
    /// Warns of each trigger that no turn comes to. One that needs a later turn's counters might yet fire.
    pub(crate) fn warn_of_dead_triggers(&self, context: &Context) {
        let TurnKind::General(turn) = &self.0 else { return };
        let (rules, graph) = (&turn.rules, &turn.graph);
        let differs_later = |(place, counter): (usize, &Counter)| {
            counter.lasts_the_game
                && (rules.changing.contains(&place) || !counter.starts.iter().all_equal())
        };
        if rules.counters.iter().enumerate().any(differs_later) {
            return;
        }
        let has_fired = |trigger: &Trigger| {
            graph.fired.iter().any(|place| rules.triggers[*place].name() == trigger.name())
        };
        let dead = rules.distinct_triggers().filter(|trigger| {
            let may_come_later = trigger.condition_reads_total && !graph.beyond.is_empty();
            trigger.moment != Moment::End && !has_fired(trigger) && !may_come_later
        });
        for trigger in dead {
            context.warn(format!(
                "`{}` can never fire: no turn comes to what it needs",
                trigger.name()
            ));
        }
    }
}
