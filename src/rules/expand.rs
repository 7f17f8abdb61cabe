//! Expands patterns into every concrete way to score.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::bindings::{check_size, count_repeats, standing_for};
use super::circumstances::{Circumstances, Unknown};
use super::combo::Combo;
use super::expression::{Binding, Expression};
use super::listed_die::no_such_face;
use super::moves::{ConditionalMove, Move, Moves};
use super::pattern::{Pattern, letter_name};
use super::source::{Checked, Fault};
use super::{Counters, Pick, RuleFile, Scene};
use crate::base::limits;
use crate::base::words::counted;
use crate::dice::{Face, Hand, Roll};

/// The best score of each set of dice.
type Scores = FxHashMap<Roll, i64>;

/// The moves, and the warnings.
pub(crate) fn expand(
    file: &RuleFile,
    hand: &Hand,
    (wilds, rerolls): (usize, usize),
    counters: Counters,
) -> Checked<(Moves, Vec<Fault>)> {
    check_size(file, hand, rerolls)?;
    let params = file.params.iter().map(|(_, value)| *value).collect_vec();
    let scene = Scene { counters, ..Scene::default() };
    let (mut moves, mut warnings, mut tries) = (Moves::default(), Vec::new(), 0);
    for (place, combo) in file.combos.iter().enumerate() {
        let mut expansion = Expansion {
            file,
            combo,
            place,
            hand,
            wilds: if combo.wild { wilds } else { 0 },
            binding: Binding {
                params: &params,
                faces: Some(hand.faces),
                scene: Some(&scene),
                ..Binding::default()
            },
            scores: BTreeMap::new(),
            room: (limits::MOVES.most as usize).saturating_sub(moves.len()),
            tries: &mut tries,
            switched_off: false,
            rounding: None,
        };
        combo.expressions().try_for_each(|formula| formula.check_faces(&params, hand.faces))?;
        let (alone, with_held) = expansion.after_rerolls(0, moves.len())?;
        let mut with_rerolls = Vec::new();
        for count in (1..=rerolls).filter(|_| combo.reads_rerolls) {
            let before = moves.len() + alone.len() + with_rerolls.len();
            let (later, _) = expansion.after_rerolls(count, before)?;
            with_rerolls.extend(later.into_iter().map(|fit| (count, fit)));
        }
        let all = alone.iter().chain(with_held.iter().map(|(_, fit)| fit));
        let mut all = all.chain(with_rerolls.iter().map(|(_, fit)| fit));
        if !combo.counters.is_empty() {
            // It may match at other values of those.
        } else if !expansion.switched_off {
            warnings.extend(never_matches(file, combo, hand, all));
        } else if combo.effect.is_some() && all.next().is_none() {
            let message = format!("a score of 0 turns `{}` off, effect and all", combo.name.value);
            warnings.push(Fault::new(message, &combo.score.span));
        }
        warnings.extend(expansion.rounding);
        if combo.busts() { &mut moves.busting } else { &mut moves.scoring }.extend(alone);
        moves.with_held.extend(with_held);
        moves.with_rerolls.extend(with_rerolls);
    }
    Ok((moves, warnings))
}

fn never_matches<'a>(
    file: &RuleFile,
    combo: &Combo,
    hand: &Hand,
    mut moves: impl Iterator<Item = &'a Move> + Clone,
) -> Option<Fault> {
    if moves.clone().any(|fit| fit.can_occur(hand)) {
        return None;
    }
    // With fewer dice than the file was written for, its larger combinations need no warning.
    let (dice, needed) = (hand.dice.len(), combo.patterns.iter().map(Pattern::fewest_dice).min()?);
    let why = match (needed > dice, moves.next().is_none()) {
        (true, _) if needed as u64 <= file.written_dice.unsigned_abs() => return None,
        (true, _) => format!("it needs {}, and the hand has {dice}", counted(needed, "die")),
        (false, true) if combo.reads_rerolls => "no faces and no re-rolls satisfy it".into(),
        (false, true) => "no faces satisfy it".into(),
        (false, false) => "the dice cannot show its faces".into(),
    };
    Some(Fault::new(
        format!("`{}` can never match: {why}", combo.name.value),
        &combo.patterns[0].span,
    ))
}

/// The expansion of one combination.
struct Expansion<'a> {
    file: &'a RuleFile,
    combo: &'a Combo,
    /// That of the combination in the file.
    place: usize,
    hand: &'a Hand,
    /// How many wild faces may stand in.
    wilds: usize,
    binding: Binding<'a>,
    /// What was found so far, under what had to be assumed to find it.
    scores: BTreeMap<Circumstances, Scores>,
    /// How many more moves there may be.
    room: usize,
    /// How many circumstances the whole file has had tried.
    tries: &'a mut u64,
    switched_off: bool,
    rounding: Option<Fault>,
}

impl Expansion<'_> {
    /// The [`Self::moves`] of every pattern, after so many re-rolls.
    fn after_rerolls(
        &mut self,
        rerolls: usize,
        before: usize,
    ) -> Checked<(Vec<Move>, Vec<ConditionalMove>)> {
        self.scores.clear();
        self.binding.rerolls = rerolls;
        self.combo.patterns.iter().try_for_each(|pattern| self.try_pattern(pattern))?;
        self.moves(before)
    }

    fn check_face(&self, face: &Expression) -> Checked<()> {
        let (value, faces) = (face.evaluate(&self.binding)?, self.hand.faces);
        faces.with_value(value).map(drop).ok_or_else(|| {
            let mut fault = no_such_face(value, faces, &face.span);
            let is_several = value > 10 && faces.are_digits();
            fault.message += if is_several { "; put spaces between dice" } else { "" };
            fault
        })
    }

    fn try_pattern(&mut self, pattern: &Pattern) -> Checked<()> {
        let mut fixed = pattern.terms.iter().filter(|term| !term.has_letters);
        fixed.try_for_each(|term| self.check_face(&term.face))?;
        match self.hand.dice.len().checked_sub(pattern.fewest_dice()) {
            Some(spare) => self.bind_letters(pattern, 0, spare),
            None => Ok(()),
        }
    }

    fn bind_letters(&mut self, pattern: &Pattern, bound: usize, spare: usize) -> Checked<()> {
        let (all, none) = (self.hand.faces, Roll::of(self.hand.faces, []));
        let Some(&letter) = pattern.letters.get(bound) else {
            let (mut faces, mut dice) = (none, none);
            for term in &pattern.terms {
                let value = term.face.evaluate(&self.binding);
                let value = value.map_err(|fault| self.blame(fault, pattern, None))?;
                let Some(face) = all.with_value(value) else { return Ok(()) };
                faces.push(face);
            }
            return self.repeat_terms(pattern, faces.faces(), &mut dice, spare);
        };
        for value in all.all().filter_map(|face| all.value(face)) {
            let taken =
                pattern.letters[..bound].iter().any(|other| self.binding.letters[*other] == value);
            if !(self.combo.distinct && taken) {
                self.binding.letters[letter] = value;
                self.bind_letters(pattern, bound + 1, spare)?;
            }
        }
        Ok(())
    }

    /// Adds each of `faces`, those of the last terms, to `dice` as often as its term allows.
    fn repeat_terms(
        &mut self,
        pattern: &Pattern,
        faces: &[Face],
        dice: &mut Roll,
        spare: usize,
    ) -> Checked<()> {
        let Some((&face, later)) = faces.split_first() else {
            let values = dice.faces().iter().filter_map(|face| self.hand.faces.value(*face));
            (self.binding.dice, self.binding.pips) =
                (dice.len() as i64, values.map(i128::from).sum());
            self.binding.own_dice = Some(*dice);
            return self.score_in_any_throw(pattern, *dice);
        };
        let repeat = &pattern.terms[pattern.terms.len() - faces.len()].repeat;
        let before = dice.len();
        (1..*repeat.start()).for_each(|_| dice.push(face));
        for extra in 0..=spare.min(repeat.end() - repeat.start()) {
            dice.push(face);
            self.repeat_terms(pattern, later, dice, spare - extra)?;
        }
        dice.truncate(before);
        Ok(())
    }

    /// Scores a binding. If that reads `thrown` or `held`, it is done over for each of its values,
    /// so only the counts that are really read multiply the work.
    fn score_in_any_throw(&mut self, pattern: &Pattern, dice: Roll) -> Checked<()> {
        let points = self.evaluate();
        let Some(unknown) = self.binding.missing.take() else {
            let recorded = points.and_then(|points| self.record(pattern, dice, points));
            return if recorded.map_err(|fault| self.blame(fault, pattern, Some(dice)))? {
                Ok(())
            } else {
                Err(Fault::at(&pattern.span)(limits::MOVES.passed()))
            };
        };
        for count in self.binding.assumed.range(unknown, dice.len(), self.hand) {
            *self.tries += 1;
            if *self.tries > limits::BINDINGS.most {
                return Err(Fault::at(&pattern.span)(limits::BINDINGS.passed()));
            }
            self.binding.assumed.0.push((unknown, count));
            self.score_in_any_throw(pattern, dice)?;
            self.binding.assumed.0.pop();
        }
        Ok(())
    }

    /// The score, if the condition holds.
    fn evaluate(&self) -> Checked<Option<i64>> {
        if let Some(condition) = &self.combo.condition
            && condition.evaluate(&self.binding)? == 0
        {
            return Ok(None);
        }
        self.binding.rounded.set(false);
        self.combo.score.evaluate(&self.binding).map(Some)
    }

    /// Keeps the score of a binding, if its condition held. Gives false past the limit on moves.
    fn record(&mut self, pattern: &Pattern, dice: Roll, points: Option<i64>) -> Checked<bool> {
        let (Some(points), Combo { score, ordered, .. }) = (points, self.combo) else {
            return Ok(true);
        };
        if self.binding.rounded.get() && self.rounding.is_none() {
            let warning =
                Fault::new("this score loses a remainder, as `/` rounds down", &score.span);
            self.rounding = Some(self.blame(warning, pattern, Some(dice)));
        }
        match (points, self.file.settings.pick()) {
            (0, Pick::Many) if !self.combo.busts() => self.switched_off = true,
            (..0, Pick::Many) => {
                let message = format!("a negative score ({points}) needs `pick = \"one\"`");
                return Err(Fault::new(message, &score.span));
            }
            // Tables mark a bust with this value.
            (i64::MIN, _) => return Err(Fault::new("overflow: the score is too low", &score.span)),
            _ => {
                let scores = self.scores.entry(self.binding.assumed.clone()).or_default();
                if keep_best(scores, if ordered.value { dice } else { dice.sorted() }, points) {
                    let Some(room) = self.room.checked_sub(1) else { return Ok(false) };
                    self.room = room;
                }
            }
        }
        Ok(true)
    }

    /// Adds the binding that caused a fault to its message.
    fn blame(&self, mut fault: Fault, pattern: &Pattern, dice: Option<Roll>) -> Fault {
        let faces = self.hand.faces;
        let letter = |&letter: &usize| {
            let face = faces.with_value(self.binding.letters[letter]).unwrap_or(Face::WILD);
            format!("{} = {}", letter_name(letter), faces.label(face))
        };
        let size = dice.map(|dice| format!("n = {} (dice {dice})", dice.len()));
        let letters = pattern.letters.iter().map(letter);
        let rerolls =
            self.combo.reads_rerolls.then(|| format!("rerolls = {}", self.binding.rerolls));
        let counts = size.into_iter().chain(self.binding.assumed.spelled(faces)).chain(rerolls);
        let counters = self.combo.counters.iter().unique().map(|counter| {
            let value = self.binding.scene.map_or(0, |scene| scene.counters[*counter]);
            format!("{} = {value}", self.file.counters[*counter].name.value)
        });
        let binding = letters.chain(counts).chain(counters).join(", ");
        fault.message += &format!(", when {binding}");
        fault
    }

    /// Its moves with no dice held and, if it reads `held`, all its moves. `before` are the file's
    /// moves so far.
    fn moves(&self, before: usize) -> Checked<(Vec<Move>, Vec<ConditionalMove>)> {
        if let Ok((Circumstances(read), scores)) = self.scores.iter().exactly_one()
            && read.is_empty()
            && !self.combo.reads_held
        {
            return Ok((self.with_wilds(scores, None, before)?, Vec::new()));
        }
        let (mut alone, mut with_held) = (Vec::new(), Vec::new());
        let reads_thrown =
            self.scores.keys().any(|circumstances| circumstances.count(Unknown::Thrown).is_some());
        for thrown in 1..=if reads_thrown { self.hand.dice.len() } else { 1 } {
            let mut best = Scores::default();
            for (_, scores) in
                self.scores.iter().filter(|scored| scored.0.hold_in(thrown, &Roll::EMPTY))
            {
                scores.iter().for_each(|(dice, points)| _ = keep_best(&mut best, *dice, *points));
            }
            let thrown = reads_thrown.then_some(thrown as u8);
            alone.extend(self.with_wilds(&best, thrown, before + alone.len())?);
        }
        for (circumstances, scores) in self.scores.iter().filter(|_| self.combo.reads_held) {
            let moves = self.with_wilds(scores, None, before + alone.len() + with_held.len())?;
            with_held.extend(moves.into_iter().map(|fit| (circumstances.clone(), fit)));
        }
        Ok((alone, with_held))
    }

    /// The moves of some scores in the order that breaks ties, with wild faces standing in.
    fn with_wilds(&self, scores: &Scores, thrown: Option<u8>, before: usize) -> Checked<Vec<Move>> {
        let (combo, ordered, wilds) = (self.place, self.combo.ordered.value, self.wilds);
        let ways = |dice: &Roll| match wilds {
            0 => 1,
            _ => count_repeats(dice.groups().map(|(_, count)| 0..=count), wilds),
        };
        let count = before as u128 + scores.keys().map(ways).sum::<u128>();
        limits::MOVES.check(count).map_err(Fault::at(&self.combo.patterns[0].span))?;
        // More dice first, then lower faces, then fewer wilds.
        let mut found = Vec::new();
        for (faces, &points) in
            scores.iter().sorted_by_key(|(dice, _)| (Reverse(dice.len()), *dice))
        {
            let all = standing_for(faces, wilds).into_iter();
            found.extend(all.map(|dice| Move { combo, dice, points, ordered, thrown }));
        }
        if wilds > 0 {
            // Wilds let several bindings use the same dice, and the higher score stands.
            let mut best = Scores::default();
            found.iter().for_each(|fit| _ = keep_best(&mut best, fit.dice, fit.points));
            found.retain(|fit| {
                best.get(&fit.dice) == Some(&fit.points) && best.remove(&fit.dice).is_some()
            });
        }
        Ok(found)
    }
}

/// Keeps the higher of the dice's scores, and says whether they had none before.
fn keep_best(scores: &mut Scores, dice: Roll, points: i64) -> bool {
    let before = scores.len();
    scores.entry(dice).and_modify(|best| *best = points.max(*best)).or_insert(points);
    scores.len() > before
}
