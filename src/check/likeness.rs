//! Known scorers that give the very same answers as the one checked.

use itertools::Itertools;

use super::evidence::{Evidence, points};
use crate::progress::Silent;
use crate::rules::{Engine, RuleFile, Rules};
use crate::score::{EngineTable, ScoreTable};

/// On fewer rolls than this, engines and presets match by chance.
const ROLLS_TO_MATCH: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Likeness {
    Constant(i64),
    /// It scores keeps, and was checked as a scorer of rolls.
    Keeps,
    /// The other way round.
    Rolls,
    Engine(Engine),
    Preset(&'static str),
}

impl Evidence<'_> {
    pub fn likenesses(&self) -> Vec<Likeness> {
        let mut found = Vec::new();
        if let Ok(Some(score)) = self.cases.iter().map(|case| case.score()).all_equal_value()
            && self.cases.iter().map(|case| case.right).unique().nth(2).is_some()
        {
            return vec![Likeness::Constant(score)];
        }
        if self.always_gives(|row| points(&self.analysis.scores, row, !self.as_keeps)) {
            found.push(if self.as_keeps { Likeness::Rolls } else { Likeness::Keeps });
        }
        if self.cases.len() < ROLLS_TO_MATCH {
            return found;
        }
        found.extend(
            Engine::ALL.into_iter().filter(|engine| self.is_engine(*engine)).map(Likeness::Engine),
        );
        found.extend(
            Rules::presets()
                .filter(|name| self.is_preset(name) == Some(true))
                .map(Likeness::Preset),
        );
        found
    }

    fn is_engine(&self, engine: Engine) -> bool {
        let (rules, space) = (self.rules(), self.space());
        let Ok(table) = EngineTable::new(engine, rules, space, &Silent) else { return false };
        let uses_all = |row| table.partition(rules, space, &space.roll(row)).unused().is_empty();
        self.always_gives(|row| if !self.as_keeps || uses_all(row) { table.points(row) } else { 0 })
    }

    /// `None` if the preset cannot score these dice.
    fn is_preset(&self, name: &str) -> Option<bool> {
        let mut file = RuleFile::preset(name).ok()?;
        file.set_dice(self.rules().dice() as i64);
        let preset = file.validate_for_wilds(self.rules().wilds).ok()?;
        // One wrong answer rules most presets out, with no table.
        let first = self.cases.iter().find(|case| case.differs())?.example();
        let best = if self.as_keeps {
            preset.keep(&first.dice).ok()?
        } else {
            preset.score(&first.dice).ok()
        };
        if preset.hand.sides != self.rules().hand.sides
            || best.map_or(0, |it| it.points()) != first.score
        {
            return Some(false);
        }
        let space = preset.space().ok()?;
        let table = ScoreTable::new(&preset, &space, &Silent);
        let mut samples = self.cases.iter().flat_map(|case| case.samples);
        Some(samples.all(|it| {
            it.score == points(&table, space.row(&preset.arrange(it.dice)), self.as_keeps)
        }))
    }
}
