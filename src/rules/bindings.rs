//! Counts the bindings of patterns, and lists the ways in which wilds can stand in.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::RuleFile;
use super::source::{Checked, Fault};
use crate::base::limits;
use crate::dice::{Face, Hand, Roll};

/// Refuses before any work if there are too many bindings to try.
pub(super) fn check_size(file: &RuleFile, hand: &Hand, rerolls: usize) -> Checked<()> {
    let (mut bindings, mut steps) = (0_u128, 0_u128);
    for combo in file.combos.iter() {
        let formulas = combo.condition.iter().chain([&combo.score]);
        let formula_steps: usize = formulas.map(|formula| formula.parts().len()).sum();
        for pattern in &combo.patterns {
            let letters = 0..pattern.letters.len();
            let choices = letters
                .map(|taken| hand.faces.sides.saturating_sub(taken * usize::from(combo.distinct)));
            let repeats = count_repeats(
                pattern.terms.iter().map(|term| term.repeat.clone()),
                hand.dice.len(),
            );
            let count =
                choices.fold(repeats, |count, choices| count.saturating_mul(choices as u128));
            let count =
                count.saturating_mul(1 + if combo.reads_rerolls { rerolls as u128 } else { 0 });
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
pub(super) fn count_repeats(
    ranges: impl Iterator<Item = RangeInclusive<usize>>,
    most: usize,
) -> u128 {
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

/// The dice that can stand for `faces` with at most `wilds` wilds, fewest wilds first.
pub(super) fn standing_for(faces: &Roll, wilds: usize) -> Vec<Roll> {
    let mut all = vec![*faces];
    let mut latest = 0;
    for _ in 0..wilds.min(faces.len()) {
        let one_more = |dice: &Roll| {
            let wild_for = |place: usize| {
                let mut dice = *dice;
                dice.faces_mut()[place] = Face::WILD;
                dice.sorted()
            };
            let naturals = dice.faces().iter().enumerate().filter(|(_, face)| **face != Face::WILD);
            naturals.dedup_by(|a, b| a.1 == b.1).map(|(place, _)| wild_for(place)).collect_vec()
        };
        let next = all[latest..].iter().flat_map(one_more).sorted().dedup().collect_vec();
        latest = all.len();
        all.extend(next);
    }
    all
}
