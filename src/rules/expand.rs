//! Expands patterns into every concrete way to score.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::combo::Combo;
use super::expression::Binding;
use super::listed_die::no_such_face;
use super::pattern::{Pattern, letter_name};
use super::source::{Checked, Fault};
use super::{Pick, RuleFile};
use crate::dice::{Face, Hand, Roll};
use crate::limits;
use crate::words::counted;

/// Some dice that a combination takes, and what it pays for them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    /// The combination's place in the file.
    pub combo: usize,
    /// Sorted, unless `ordered`.
    pub dice: Roll,
    pub points: i64,
    /// The move takes a whole roll, in this order.
    pub ordered: bool,
}

impl Move {
    /// Whether the hand can show its dice.
    pub fn can_occur(&self, hand: &Hand) -> bool {
        match self.ordered {
            true => std::iter::zip(&hand.dice, self.dice.faces())
                .all(|(die, face)| die.weight(*face) > 0),
            false => hand.can_show(&self.dice),
        }
    }

    /// What is left of a roll if the move fits it. `sorted` is the roll, sorted.
    pub fn leaves(&self, roll: &Roll, sorted: &Roll) -> Option<Roll> {
        match self.ordered {
            true => (self.dice == *roll).then_some(Roll::EMPTY),
            false => sorted.without(&self.dice),
        }
    }
}

/// The moves in the order that breaks ties, and the warnings.
pub(crate) fn expand(
    file: &RuleFile,
    hand: &Hand,
    wilds: usize,
) -> Checked<(Vec<Move>, Vec<Fault>)> {
    check_size(file, hand)?;
    let params = file.params.iter().map(|(_, value)| *value).collect_vec();
    let (mut moves, mut warnings) = (Vec::new(), Vec::new());
    for (place, combo) in file.combos.iter().enumerate() {
        let mut expansion = Expansion {
            combo,
            pick: file.settings.pick(),
            hand,
            binding: Binding { params: &params, ..Binding::default() },
            scores: FxHashMap::default(),
            room: limits::MOVES.most as usize - moves.len(),
            switched_off: false,
            rounding: None,
        };
        combo.patterns.iter().try_for_each(|pattern| expansion.try_pattern(pattern))?;
        let first = moves.len();
        expansion.push_moves(place, if combo.wild { wilds } else { 0 }, &mut moves)?;
        if !expansion.switched_off {
            warnings.extend(never_matches(file, combo, hand, &moves[first..]));
        }
        warnings.extend(expansion.rounding);
    }
    Ok((moves, warnings))
}

/// Refuses before any work if there are too many bindings to try.
fn check_size(file: &RuleFile, hand: &Hand) -> Checked<()> {
    let (mut bindings, mut steps) = (0_u128, 0_u128);
    for combo in file.combos.iter() {
        let formulas = combo.condition.iter().chain([&combo.score]);
        let formula_steps: usize = formulas.map(|formula| formula.parts().len()).sum();
        for pattern in &combo.patterns {
            let letters = 0..pattern.letters.len();
            let choices =
                letters.map(|taken| hand.sides.saturating_sub(taken * usize::from(combo.distinct)));
            let repeats = count_repeats(
                pattern.terms.iter().map(|term| term.repeat.clone()),
                hand.dice.len(),
            );
            let count =
                choices.fold(repeats, |count, choices| count.saturating_mul(choices as u128));
            let term_steps: usize = pattern.terms.iter().map(|term| term.face.parts().len()).sum();
            bindings = bindings.saturating_add(count);
            steps =
                steps.saturating_add(count.saturating_mul((formula_steps + term_steps) as u128));
            limits::BINDINGS.check(bindings).map_err(Fault::at(&pattern.span))?;
            limits::EXPRESSION_STEPS.check(steps).map_err(Fault::at(&pattern.span))?;
        }
    }
    Ok(())
}

/// The ways to choose a number from each range, with a total of at most `most`.
fn count_repeats(ranges: impl Iterator<Item = RangeInclusive<usize>>, most: usize) -> u128 {
    let mut ways = vec![0_u128; most + 1];
    ways[0] = 1;
    for range in ranges {
        for total in (0..=most).rev() {
            let counts = *range.start()..=total.min(*range.end());
            ways[total] = counts.map(|count| ways[total - count]).sum();
        }
    }
    ways.iter().sum()
}

fn never_matches(file: &RuleFile, combo: &Combo, hand: &Hand, moves: &[Move]) -> Option<Fault> {
    if moves.iter().any(|it| it.can_occur(hand)) {
        return None;
    }
    // With fewer dice than the file was written for, its larger combinations are expected to rest.
    let (dice, needed) = (hand.dice.len(), combo.patterns.iter().map(Pattern::fewest_dice).min()?);
    let why = match (needed > dice, moves.is_empty()) {
        (true, _) if needed as u64 <= file.written_dice.unsigned_abs() => return None,
        (true, _) => format!("it needs {}, and the hand has {dice}", counted(needed, "die")),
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
    combo: &'a Combo,
    pick: Pick,
    hand: &'a Hand,
    binding: Binding<'a>,
    /// The best score of each set of dice so far.
    scores: FxHashMap<Roll, i64>,
    /// How many more moves there may be.
    room: usize,
    switched_off: bool,
    rounding: Option<Fault>,
}

impl Expansion<'_> {
    fn try_pattern(&mut self, pattern: &Pattern) -> Checked<()> {
        for term in pattern.terms.iter().filter(|term| !term.has_letters) {
            let (pips, sides) = (term.face.evaluate(&self.binding)?, self.hand.sides);
            if Face::new(pips, sides).is_none() {
                let mut fault = no_such_face(pips, sides, &term.face.span);
                fault.message +=
                    if pips > 10 && sides < 10 { "; put spaces between dice" } else { "" };
                return Err(fault);
            }
        }
        match self.hand.dice.len().checked_sub(pattern.fewest_dice()) {
            Some(spare) => self.bind_letters(pattern, 0, spare),
            None => Ok(()),
        }
    }

    fn bind_letters(&mut self, pattern: &Pattern, bound: usize, spare: usize) -> Checked<()> {
        let Some(&letter) = pattern.letters.get(bound) else {
            let mut faces = Roll::EMPTY;
            for term in &pattern.terms {
                let pips = term
                    .face
                    .evaluate(&self.binding)
                    .map_err(|fault| self.blame(fault, pattern, None))?;
                let Some(face) = Face::new(pips, self.hand.sides) else { return Ok(()) };
                faces.push(face);
            }
            return self.repeat_terms(pattern, faces.faces(), Roll::EMPTY, spare);
        };
        for pips in 1..=self.hand.sides as i64 {
            let taken =
                pattern.letters[..bound].iter().any(|other| self.binding.letters[*other] == pips);
            if !(self.combo.distinct && taken) {
                self.binding.letters[letter] = pips;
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
        mut dice: Roll,
        spare: usize,
    ) -> Checked<()> {
        let Some((&face, later)) = faces.split_first() else {
            self.score(pattern, dice).map_err(|fault| self.blame(fault, pattern, Some(dice)))?;
            return match self.scores.len() > self.room {
                true => Err(Fault::at(&pattern.span)(limits::MOVES.passed())),
                false => Ok(()),
            };
        };
        let repeat = &pattern.terms[pattern.terms.len() - faces.len()].repeat;
        (1..*repeat.start()).for_each(|_| dice.push(face));
        for extra in 0..=spare.min(repeat.end() - repeat.start()) {
            dice.push(face);
            self.repeat_terms(pattern, later, dice, spare - extra)?;
        }
        Ok(())
    }

    fn score(&mut self, pattern: &Pattern, dice: Roll) -> Checked<()> {
        let Combo { condition, score, ordered, .. } = self.combo;
        self.binding.dice = dice.len() as i64;
        self.binding.pips = dice.faces().iter().filter_map(|face| face.pips()).map(i64::from).sum();
        if let Some(condition) = condition
            && condition.evaluate(&self.binding)? == 0
        {
            return Ok(());
        }
        self.binding.rounded.set(false);
        let points = score.evaluate(&self.binding)?;
        if self.binding.rounded.get() && self.rounding.is_none() {
            let warning =
                Fault::new("this score loses a remainder, as `/` rounds down", &score.span);
            self.rounding = Some(self.blame(warning, pattern, Some(dice)));
        }
        match (points, self.pick) {
            (0, Pick::Many) => self.switched_off = true,
            (..0, Pick::Many) => {
                let message = format!("a negative score ({points}) needs `pick = \"one\"`");
                return Err(Fault::new(message, &score.span));
            }
            // Tables mark a bust with this value.
            (i64::MIN, _) => return Err(Fault::new("overflow: the score is too low", &score.span)),
            _ => {
                let best = self
                    .scores
                    .entry(if ordered.value { dice } else { dice.sorted() })
                    .or_insert(points);
                *best = points.max(*best);
            }
        }
        Ok(())
    }

    /// Adds the binding that caused a fault to its message.
    fn blame(&self, mut fault: Fault, pattern: &Pattern, dice: Option<Roll>) -> Fault {
        let letter =
            |&letter: &usize| format!("{} = {}", letter_name(letter), self.binding.letters[letter]);
        let size = dice.map(|dice| format!("n = {} (dice {dice})", dice.len()));
        let binding = pattern.letters.iter().map(letter).chain(size).join(", ");
        fault.message += &format!(", when {binding}");
        fault
    }

    /// Adds the moves, with up to `wilds` wild faces standing in.
    fn push_moves(&self, combo: usize, wilds: usize, moves: &mut Vec<Move>) -> Checked<()> {
        if wilds > 0 {
            let ways =
                |dice: &Roll| count_repeats(dice.groups().map(|(_, count)| 0..=count), wilds);
            let count = moves.len() as u128 + self.scores.keys().map(ways).sum::<u128>();
            limits::MOVES.check(count).map_err(Fault::at(&self.combo.patterns[0].span))?;
        }
        // More dice first, then lower faces, then fewer wilds.
        let mut found = Vec::new();
        for (faces, &points) in
            self.scores.iter().sorted_by_key(|(faces, _)| (Reverse(faces.len()), *faces))
        {
            let ordered = self.combo.ordered.value;
            found.extend(with_wilds(faces, wilds).into_iter().map(|dice| Move {
                combo,
                dice,
                points,
                ordered,
            }));
        }
        if wilds > 0 {
            // Wilds let several bindings use the same dice, and the higher score stands.
            let mut best = FxHashMap::default();
            for it in &found {
                best.entry(it.dice)
                    .and_modify(|best| *best = it.points.max(*best))
                    .or_insert(it.points);
            }
            found.retain(|it| {
                best.get(&it.dice) == Some(&it.points) && best.remove(&it.dice).is_some()
            });
        }
        moves.append(&mut found);
        Ok(())
    }
}

/// The dice that can stand for `faces` with at most `wilds` wilds, fewest wilds first.
fn with_wilds(faces: &Roll, wilds: usize) -> Vec<Roll> {
    let mut all = vec![*faces];
    let mut latest = 0;
    for _ in 0..wilds.min(faces.len()) {
        let one_more = |dice: &Roll| {
            let natural = dice.groups().filter(|(face, _)| *face != Face::WILD);
            let mut rolls =
                natural.filter_map(|(face, _)| dice.without(&Roll::of([face]))).collect_vec();
            rolls.iter_mut().for_each(|roll| roll.push(Face::WILD));
            rolls
        };
        let next = all[latest..].iter().flat_map(one_more).sorted().dedup().collect_vec();
        latest = all.len();
        all.extend(next);
    }
    all
}
