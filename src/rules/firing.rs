//! A checked trigger: whether it fits a moment, and what its `set` then changes.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::Rules;
use super::counters::Counters;
use super::expression::{Binding, Expression, Fact, Facts, LETTERS, Node};
use super::listed_die::{find_face, no_such_face};
use super::pattern::Pattern;
use super::source::{Checked, Fault};
use super::trigger::{Deed, Moment, WrittenTrigger};
use crate::base::{Error, Result, limits};
use crate::dice::{Face, Faces, Roll};

#[derive(Clone)]
pub(crate) struct Trigger {
    pub written: WrittenTrigger,
    pub moment: Moment,
    pub deed: Option<Deed<usize, Face>>,
    /// One that may fire several times stands in the rules as so many copies. This many follow.
    pub copies_after: usize,
    pub times: usize,
    /// Each way to give its patterns' letters faces, if it has a pattern.
    pub(super) bindings: Option<Vec<BoundPattern>>,
    /// Whether it looks at the dice of its moment.
    pub reads_dice: bool,
    pub condition_reads_total: bool,
    /// Whether it reads or sets the total in any way.
    pub touches_total: bool,
    /// Whether it names another player's score or counter, and so is asked once for each.
    pub names_another: bool,
}

#[derive(Clone)]
pub(super) struct BoundPattern {
    letters: [i64; LETTERS],
    terms: Vec<(Face, RangeInclusive<usize>)>,
}

/// All that a trigger can see at its moment.
#[derive(Clone, Default)]
pub(crate) struct Scene {
    pub dice: Option<Roll>,
    pub held: Option<Roll>,
    pub thrown: usize,
    pub rerolls: usize,
    pub facts: Facts,
    pub counters: Counters,
    pub their_counters: Counters,
}

/// The dice that a pattern has found. Of several, the greatest is taken.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Found {
    dice: i64,
    pips: i128,
    letters: [i64; LETTERS],
}

impl Trigger {
    pub(super) fn new(written: &WrittenTrigger, params: &[i64], faces: Faces) -> Checked<Self> {
        let count = |formula: &Expression| {
            let count = formula.evaluate(&Binding { params, ..Binding::default() })?;
            let most = limits::DICE.most;
            usize::try_from(count).ok().filter(|count| *count as u64 <= most).ok_or_else(|| {
                Fault::new(format!("this must be from 0 to {most}, not {count}"), &formula.span)
            })
        };
        let deed = written.deed.as_ref().map(|deed| {
            Ok(match &deed.value {
                Deed::Throw => Deed::Throw,
                Deed::Bank => Deed::Bank,
                Deed::Bust => Deed::Bust,
                Deed::Win => Deed::Win,
                Deed::Reroll(most) => Deed::Reroll(count(most)?),
                Deed::Add(more) => Deed::Add(count(more)?),
                Deed::Change(face) => Deed::Change(find_face(face, faces)?),
                Deed::ChangeBy(_) => Deed::ChangeBy(()),
                Deed::Release(face) => Deed::Release(find_face(face, faces)?),
            })
        });
        let bound =
            written.patterns.iter().map(|pattern| bind(pattern, written.distinct, params, faces));
        let bindings: Vec<_> = bound.flatten_ok().try_collect()?;
        let is_total = |node: &Node| matches!(node, Node::Fact(Fact::Total));
        let is_theirs =
            |node: &Node| matches!(node, Node::TheirCounter(_) | Node::Fact(Fact::TheirScore));
        let all = || written.expressions().chain(written.targets());
        all().try_for_each(|formula| formula.check_faces(params, faces))?;
        Ok(Self {
            written: written.clone(),
            moment: written.moment.value,
            deed: deed.transpose()?,
            copies_after: 0,
            times: written.times.as_ref().map_or(Ok(1), count)?,
            bindings: (!written.patterns.is_empty()).then_some(bindings),
            reads_dice: !written.patterns.is_empty()
                || all().flat_map(Expression::parts).any(Expression::is_of_dice),
            condition_reads_total: written
                .condition
                .iter()
                .any(|condition| condition.has(is_total)),
            touches_total: all().any(|formula| formula.has(is_total)),
            names_another: all().any(|formula| formula.has(is_theirs)),
        })
    }

    /// One for each time that it may fire.
    pub(super) fn copies(self) -> impl Iterator<Item = Self> {
        (0..self.times).rev().map(move |copies_after| Self { copies_after, ..self.clone() })
    }

    pub fn name(&self) -> &str {
        &self.written.name.value
    }

    /// Its name, with a number from the second time that it fires in a row: "cog", "cog 2".
    pub fn name_of_this_time(&self) -> String {
        match self.times - self.copies_after {
            1 => self.name().into(),
            nth => format!("{} {nth}", self.name()),
        }
    }

    pub fn is_optional(&self) -> bool {
        self.written.is_optional
    }

    pub fn sets(&self, fact: Fact) -> bool {
        self.written.targets().any(|target| matches!(target.node, Node::Fact(set) if set == fact))
    }
}

/// A binding in which some term is no face is skipped.
fn bind(
    pattern: &Pattern,
    distinct: bool,
    params: &[i64],
    faces: Faces,
) -> Checked<Vec<BoundPattern>> {
    let count = (faces.sides as u128).saturating_pow(pattern.letters.len() as u32);
    limits::TRIGGER_BINDINGS.check(count).map_err(Fault::at(&pattern.span))?;
    let values = faces.all().filter_map(|face| faces.value(face)).collect_vec();
    let choices = pattern.letters.iter().map(|_| values.iter().copied()).multi_cartesian_product();
    let mut all = Vec::new();
    for chosen in choices.filter(|chosen| !distinct || chosen.iter().all_unique()) {
        let mut binding = Binding { params, ..Binding::default() };
        pattern
            .letters
            .iter()
            .zip(chosen)
            .for_each(|(letter, value)| binding.letters[*letter] = value);
        let mut terms = Vec::new();
        for term in &pattern.terms {
            let value = term.face.evaluate(&binding)?;
            match faces.with_value(value) {
                Some(face) => terms.push((face, term.repeat.clone())),
                None if term.has_letters => break,
                None => return Err(no_such_face(value, faces, &term.face.span)),
            }
        }
        if terms.len() == pattern.terms.len() {
            all.push(BoundPattern { letters: binding.letters, terms });
        }
    }
    Ok(all)
}

impl BoundPattern {
    /// Adds each way to find the terms from `term` on, beside the dice that are `taken` already.
    fn find(
        &self,
        term: usize,
        (dice, faces): (&Roll, Faces),
        taken: &mut Roll,
        all: &mut Vec<Found>,
    ) {
        let Some((face, repeat)) = self.terms.get(term) else {
            return all.push(Found { letters: self.letters, ..Found::of(taken, faces) });
        };
        let before = taken.len();
        for count in 1..=(dice.count(*face) - taken.count(*face)).min(*repeat.end()) {
            taken.push(*face);
            if count >= *repeat.start() {
                self.find(term + 1, (dice, faces), taken, all);
            }
        }
        taken.truncate(before);
    }
}

impl Found {
    fn of(dice: &Roll, faces: Faces) -> Self {
        let values = dice.faces().iter().filter_map(|face| faces.value(*face));
        Self { dice: dice.len() as i64, pips: values.map(i128::from).sum(), ..Self::default() }
    }
}

impl Rules {
    /// The dice with which a trigger fits a scene, if it does.
    pub(crate) fn fit(&self, trigger: &Trigger, scene: &Scene) -> Result<Option<Found>> {
        let (faces, dice) = (self.hand.faces, scene.dice.unwrap_or(Roll::EMPTY));
        let holds = |found: &Found| match &trigger.written.condition {
            Some(condition) => {
                self.evaluate(condition, (trigger, scene, found)).map(|truth| truth != 0)
            }
            None => Ok(true),
        };
        let Some(bindings) = &trigger.bindings else {
            let found = Found::of(&dice, faces);
            return Ok(holds(&found)?.then_some(found));
        };
        let (mut all, mut taken) = (Vec::new(), Roll::of(faces, []));
        bindings.iter().for_each(|bound| bound.find(0, (&dice, faces), &mut taken, &mut all));
        for found in all.into_iter().sorted_unstable().rev() {
            if holds(&found)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// Runs a trigger's `set`. `bounds` gives the least and the most that a total or a score may be
    /// set to, from its value so far.
    pub(crate) fn assign(
        &self,
        (trigger, found): (&Trigger, &Found),
        scene: &mut Scene,
        bounds: impl Fn(Fact, i64) -> [i64; 2],
    ) -> Result<()> {
        for assignment in &trigger.written.assignments {
            let value = self.evaluate(&assignment.value, (trigger, scene, found))?;
            let held_to =
                |counter: usize| value.clamp(0, self.counters[counter].most.into()) as u16;
            match assignment.target.node {
                Node::Counter(counter) => scene.counters[counter] = held_to(counter),
                Node::TheirCounter(counter) => scene.their_counters[counter] = held_to(counter),
                Node::Fact(fact) => {
                    let [least, most] = bounds(fact, scene.facts[fact]);
                    scene.facts[fact] = value.min(most).max(least);
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The face to which a trigger turns a die that shows `old`, unless it cannot turn that die.
    pub(crate) fn new_face(
        &self,
        trigger: &Trigger,
        counters: Counters,
        old: Face,
    ) -> Result<Option<Face>> {
        let faces = self.hand.faces;
        match (
            trigger.deed,
            trigger.written.deed.as_ref().map(|deed| &deed.value),
            faces.value(old),
        ) {
            (Some(Deed::Change(face)), ..) => Ok(Some(face)),
            (_, Some(Deed::ChangeBy(formula)), Some(value)) => {
                let mut scene = Scene { counters, ..Scene::default() };
                scene.facts[Fact::Picked] = value;
                Ok(faces.with_value(self.evaluate(formula, (trigger, &scene, &Found::default()))?))
            }
            _ => Ok(None),
        }
    }

    fn evaluate(
        &self,
        formula: &Expression,
        (trigger, scene, found): (&Trigger, &Scene, &Found),
    ) -> Result<i64> {
        let binding = Binding {
            letters: found.letters,
            dice: found.dice,
            pips: found.pips,
            rerolls: scene.rerolls,
            params: &self.params,
            faces: Some(self.hand.faces),
            scene: Some(scene),
            ..Binding::default()
        };
        formula.evaluate(&binding).map_err(|fault| self.blame(fault, trigger, scene))
    }

    /// Adds the values that caused a fault to its message.
    #[cold]
    fn blame(&self, mut fault: Fault, trigger: &Trigger, scene: &Scene) -> Error {
        let parts = trigger.written.expressions().flat_map(Expression::parts);
        let values = parts.filter_map(|part| match part.node {
            Node::Counter(counter) => Some(scene.counters.spelled(&self.counters, [&counter])),
            Node::Fact(fact) => Some(format!("{} = {}", fact.name(), scene.facts[fact])),
            _ => None,
        });
        let dice =
            scene.dice.filter(|_| trigger.reads_dice).map(|dice| format!("the dice are {dice}"));
        let values = values.unique().chain(dice).join(", ");
        if !values.is_empty() {
            fault.message += &format!(", when {values}");
        }
        self.file.source.error(fault)
    }
}
