//! What the tables show, in plain sentences.

use itertools::Itertools;

use super::engines::{Difference, EngineComparison, EngineSummary};
use super::finding::{Details, Finding};
use super::tables::ThrowTables;
use crate::base::Context;
use crate::base::words::{counted, grouped, listed, one_in, percent, rounded};
use crate::rules::{Engine, Scope};

/// The subject of a sentence, which takes a verb in the singular.
pub(crate) fn engines_named(engines: &[Engine]) -> String {
    match engines {
        [engine] => format!("The engine {engine}"),
        _ => format!("Each of the engines {}", listed(engines)),
    }
}

impl ThrowTables {
    /// Engines that go wrong in just the same way share a paragraph.
    pub fn engine_findings(&self, context: &Context) -> Vec<Finding> {
        let mut groups: Vec<(Vec<Engine>, EngineComparison, &[EngineSummary])> = Vec::new();
        for (engine, sizes) in self.engines() {
            let taken = self.smallest(&engine, sizes).map(|example| example.taken);
            let alike = |other: &EngineComparison, its_sizes| {
                let mut rows =
                    self.rows_to_read(sizes, context).chain(self.rows_to_read(its_sizes, context));
                rows.all(|row| engine.gap(row) == other.gap(row))
                    && taken == self.smallest(other, its_sizes).map(|example| example.taken)
            };
            match groups.iter().position(|(_, other, its_sizes)| alike(other, its_sizes)) {
                Some(place) => groups[place].0.push(engine.engine()),
                None => groups.push((vec![engine.engine()], engine, sizes)),
            }
        }
        groups.sort_by_key(|(_, _, sizes)| sizes.iter().any(|size| size.differing > 0));
        let finding = |(engines, engine, sizes): &(Vec<Engine>, _, &[_])| {
            let subject = engines_named(engines);
            let optimal = Finding::new(format!("{subject} is optimal on every roll."));
            self.shortfall(&subject, engine, sizes, context).unwrap_or(optimal)
        };
        groups.iter().map(finding).collect()
    }

    /// The rows of each number of dice with which an engine differs, until cancelled.
    fn rows_to_read(
        &self,
        sizes: &[EngineSummary],
        context: &Context,
    ) -> impl Iterator<Item = usize> {
        let sizes = sizes.iter().filter(|size| size.differing > 0 && !context.is_cancelled());
        sizes.flat_map(|size| self.analysis.space.level(size.n))
    }

    fn smallest(&self, engine: &EngineComparison, sizes: &[EngineSummary]) -> Option<Difference> {
        let n = sizes.iter().find(|size| size.differing > 0)?.n;
        self.analysis.space.level(n).find_map(|row| engine.difference(row))
    }

    fn roll_count(&self) -> usize {
        self.summary.iter().map(|size| size.rolls).sum()
    }

    pub fn overview(&self) -> Option<Finding> {
        let (rules, full) = (self.rules(), self.summary.last()?);
        let from =
            if rules.min_dice < full.n { format!("{} to ", rules.min_dice) } else { String::new() };
        let kind = if rules.is_ordered() { "ordered roll" } else { "distinct roll" };
        let named = if rules.file.dice.is_empty() {
            String::new()
        } else {
            format!(" ({})", rules.hand.names(full.n))
        };
        let bust = match (full.bust.to_f64(), rules.file.bust.as_str()) {
            (0.0, _) => "never busts".into(),
            (chance, _) if rules.turn.is_some_and(|turn| !turn.must_score) => {
                format!("has nothing to keep {} of the time", percent(chance))
            }
            (chance, "Bust") => {
                format!("busts {} of the time ({})", percent(chance), one_in(chance))
            }
            (chance, name) => {
                format!("busts (\"{name}\") {} of the time ({})", percent(chance), one_in(chance))
            }
        };
        let left_out =
            rules.left_out(Scope::Roll).map(|sentence| format!(" {sentence}")).unwrap_or_default();
        Some(Finding::new(format!(
            "{}: {} of {from}{}. A throw of {}{named} scores {} on average, and {bust}.{left_out}",
            rules.name(),
            counted(self.roll_count(), kind),
            rules.hand.describe(full.n),
            counted(full.n, "die"),
            rounded(full.mean.to_f64()),
        )))
    }

    fn shortfall(
        &self,
        subject: &str,
        engine: &EngineComparison,
        sizes: &[EngineSummary],
        context: &Context,
    ) -> Option<Finding> {
        let (name, smallest) = (engine.engine().name(), self.smallest(engine, sizes)?);
        let most_dice = sizes.iter().rfind(|size| size.differing > 0)?;
        let (lowest, highest) =
            self.rows_to_read(sizes, context).map(|row| engine.gap(row)).minmax().into_option()?;
        let direction = match (lowest < 0, highest > 0) {
            (true, true) => "scoring some too high and some too low",
            (true, false) => "scoring too low",
            (false, _) => "scoring too high",
        };
        let (chance, cost) = (most_dice.probability.to_f64(), most_dice.mean_difference.to_f64());
        let sentences = format!(
            "{subject} differs on {} of {}, {direction}. With {} that is {} of throws ({}), \
             and {} {} points a throw on average. The smallest example is {}:",
            grouped(sizes.iter().map(|size| size.differing).sum::<usize>()),
            counted(self.roll_count(), "roll"),
            counted(most_dice.n, "die"),
            percent(chance),
            one_in(chance),
            if cost < 0.0 { "costs" } else { "adds" },
            rounded(cost.abs()),
            smallest.dice,
        );
        let scorings = vec![("optimal", smallest.optimal), (name, smallest.taken)];
        Some(Finding::with_details(sentences, Details::Partitions(scorings)))
    }
}
