//! Which triggers can fire, and which counters can change or matter.
//!
//! A trigger that cannot fire is dropped. So rules whose triggers are all switched off are solved
//! as quickly as rules that have none.

use itertools::Itertools;

use super::counters::Counter;
use super::expression::{Binding, Expression, Node, Operator};
use super::firing::{Scene, Trigger};
use super::source::Fault;
use super::trigger::Deed;
use super::{Combo, RuleFile};

/// A condition on counters is tried with all their values, if those are no more than so many.
const MOST_TRIED: usize = 4_096;

pub(super) struct Live {
    pub triggers: Vec<Trigger>,
    /// The places of the counters that some such trigger sets.
    pub changing: Vec<usize>,
    pub warnings: Vec<Fault>,
}

/// `dice` is the most that a throw has before any is added.
pub(super) fn find_live(
    file: &RuleFile,
    (counters, triggers): (&[Counter], Vec<Trigger>),
    (params, dice): (&[i64], usize),
) -> Live {
    let (mut is_live, mut changing) = (vec![false; triggers.len()], Vec::new());
    let may_grow = triggers.iter().any(|trigger| matches!(trigger.deed, Some(Deed::Add(1..))));
    let can_match = |trigger: &Trigger| {
        let needed = trigger.written.patterns.iter().map(|pattern| pattern.fewest_dice()).min();
        trigger.bindings.as_ref().is_none_or(|bindings| !bindings.is_empty())
            && (may_grow || needed.is_none_or(|needed| needed <= dice))
    };
    let may_fire = |trigger: &Trigger, changing: &[usize]| {
        let mut clauses = trigger.written.condition.iter().flat_map(clauses);
        can_match(trigger)
            && trigger.times > 0
            && !matches!(trigger.deed, Some(Deed::Reroll(0) | Deed::Add(0)))
            && clauses.all(|clause| may_hold(clause, (counters, changing), params))
    };
    while let Some(place) =
        (0..triggers.len()).find(|place| !is_live[*place] && may_fire(&triggers[*place], &changing))
    {
        is_live[place] = true;
        changing.extend(triggers[place].written.targets().filter_map(Expression::counter));
    }
    let dead = triggers.iter().zip(&is_live).filter(|(trigger, is_live)| {
        // A param of 0, or a smaller hand than the file's, switches a trigger off on purpose.
        !**is_live
            && !reads_a_param(file, trigger)
            && (can_match(trigger) || dice as i64 >= file.written_dice)
    });
    let dead = dead.map(|(trigger, _)| {
        let (written, name) = (&trigger.written, trigger.name());
        match written.condition.as_ref().filter(|_| can_match(trigger)) {
            Some(condition) => {
                Fault::new(format!("`{name}` can never fire: this never holds"), &condition.span)
            }
            None => {
                let span =
                    written.patterns.first().map_or(&written.name.span, |pattern| &pattern.span);
                Fault::new(format!("`{name}` can never fire: it has no dice to work on"), span)
            }
        }
    });
    let warnings = dead.collect();
    let live = triggers.into_iter().zip(is_live).filter(|(_, is_live)| *is_live);
    let changing = changing.into_iter().sorted().dedup().collect();
    Live { triggers: live.flat_map(|(trigger, _)| trigger.copies()).collect(), changing, warnings }
}

/// The parts of a condition that `and` joins.
fn clauses(condition: &Expression) -> Vec<&Expression> {
    match &condition.node {
        Node::Apply(Operator::And, both) => both.iter().flat_map(clauses).collect(),
        _ => vec![condition],
    }
}

/// It is false only of a clause that reads nothing but counters and params, and is 0 for all of them.
fn may_hold(
    clause: &Expression,
    (counters, changing): (&[Counter], &[usize]),
    params: &[i64],
) -> bool {
    let parts = clause.parts();
    if !parts.iter().all(|part| part.is_fixed() || matches!(part.node, Node::Counter(_))) {
        return true;
    }
    let read = parts.into_iter().filter_map(Expression::counter).unique().collect_vec();
    let values = |place: &usize| {
        let counter = &counters[*place];
        if changing.contains(place) { (0..=counter.most).collect() } else { counter.starts.clone() }
    };
    let holds = |values: Vec<u16>| {
        let mut scene = Scene::default();
        read.iter().zip(values).for_each(|(counter, value)| scene.counters[*counter] = value);
        let truth = clause.evaluate(&Binding { params, scene: Some(&scene), ..Binding::default() });
        !matches!(truth, Ok(0))
    };
    let mut all = read.iter().map(values).multi_cartesian_product().enumerate();
    all.any(|(tried, values)| tried >= MOST_TRIED || holds(values))
}

fn reads_a_param(file: &RuleFile, trigger: &Trigger) -> bool {
    let own = || trigger.written.expressions();
    let counters = own().flat_map(Expression::parts).filter_map(Expression::counter);
    let mut all = own().chain(counters.flat_map(|counter| file.counters[counter].expressions()));
    all.any(|formula| formula.has(|node| matches!(node, Node::Param(_))))
}

/// To read a counter only in order to set it again changes nothing else.
pub(super) fn unread_counters(
    file: &RuleFile,
    times: Option<&Expression>,
) -> impl Iterator<Item = Fault> {
    let is_read = move |counter: usize| {
        let reads = |formula: &Expression| {
            formula.parts().iter().any(|part| part.counter() == Some(counter))
        };
        let by_a_trigger = file.triggers.iter().any(|trigger| {
            let mut others = trigger.assignments.iter().filter(|set| !reads(&set.target));
            let turns_by_it = matches!(trigger.deed.as_ref().map(|deed| &deed.value), Some(Deed::ChangeBy(formula)) if reads(formula));
            turns_by_it || trigger.condition.iter().any(reads) || others.any(|set| reads(&set.value))
        });
        by_a_trigger || file.combos.iter().flat_map(Combo::expressions).chain(times).any(reads)
    };
    let unread = file.counters.iter().enumerate().filter(move |(place, _)| !is_read(*place));
    unread.map(|(_, counter)| {
        Fault::new(
            format!("nothing reads the counter `{}`", counter.name.value),
            &counter.name.span,
        )
    })
}
