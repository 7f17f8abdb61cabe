//! What the tables show, in plain sentences.

use itertools::Itertools;

use super::{EngineComparison, EngineSummary, ThrowTables};
use crate::finding::{Details, Finding};
use crate::rules::Engine;
use crate::words::{counted, grouped, listed, one_in, percent, rounded};

/// The subject of a sentence, which takes a verb in the singular.
pub(crate) fn engines_named(engines: &[Engine]) -> String {
    match engines {
        [engine] => format!("The engine {engine}"),
        _ => format!("Each of the engines {}", listed(engines)),
    }
}

impl ThrowTables {
    pub fn engine_findings(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        // Engines that go wrong in just the same way share a paragraph.
        let mut groups: Vec<Vec<(EngineComparison, &[EngineSummary])>> = Vec::new();
        for (engine, sizes) in self.engines() {
            let alike = |other: &EngineComparison| {
                self.analysis.rows().all(|row| engine.gap(row) == other.gap(row))
                    && engine.differences().next().map(|it| it.taken)
                        == other.differences().next().map(|it| it.taken)
            };
            match groups.iter_mut().find(|group| alike(&group[0].0)) {
                Some(group) => group.push((engine, sizes)),
                None => groups.push(vec![(engine, sizes)]),
            }
        }
        groups.sort_by_key(|group| group[0].1.iter().any(|it| it.differing > 0));
        for group in groups {
            let subject =
                engines_named(&group.iter().map(|(engine, _)| engine.engine()).collect_vec());
            let optimal = Finding::new(format!("{subject} is optimal on every roll."));
            findings.push(self.shortfall(&subject, &group[0].0, group[0].1).unwrap_or(optimal));
        }
        findings
    }

    fn roll_count(&self) -> usize {
        self.summary.iter().map(|it| it.rolls).sum()
    }

    pub fn overview(&self) -> Option<Finding> {
        let (rules, full) = (self.rules(), self.summary.last()?);
        let from =
            if rules.min_dice < full.n { format!("{} to ", rules.min_dice) } else { String::new() };
        let kind = if rules.is_ordered() { "ordered roll" } else { "distinct roll" };
        let named = match rules.file.dice.is_empty() {
            true => String::new(),
            false => format!(" ({})", rules.hand.names(full.n)),
        };
        let bust = match (full.bust.to_f64(), rules.file.bust.as_str()) {
            (0.0, _) => "never busts".into(),
            (chance, "Bust") => {
                format!("busts {} of the time ({})", percent(chance), one_in(chance))
            }
            (chance, name) => {
                format!("busts (\"{name}\") {} of the time ({})", percent(chance), one_in(chance))
            }
        };
        Some(Finding::new(format!(
            "{}: {} of {from}{}. A throw of {}{named} scores {} on average, and {bust}.",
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
    ) -> Option<Finding> {
        let (name, smallest) = (engine.engine().name(), engine.differences().next()?);
        let most_dice = sizes.iter().rfind(|it| it.differing > 0)?;
        let (lowest, highest) =
            self.analysis.rows().map(|row| engine.gap(row)).minmax().into_option()?;
        let direction = match (lowest < 0, highest > 0) {
            (true, true) => "scoring some too high and some too low",
            (true, false) => "scoring too low",
            (false, _) => "scoring too high",
        };
        let (chance, cost) = (most_dice.probability.to_f64(), most_dice.mean_difference.to_f64());
        let sentences = format!(
            "{subject} differs on {} of {}, {direction}. With {} that is {} of throws ({}), \
             and {} {} points a throw on average. The smallest example is {}:",
            grouped(sizes.iter().map(|it| it.differing).sum::<usize>()),
            counted(self.roll_count(), "roll"),
            counted(most_dice.n, "die"),
            percent(chance),
            one_in(chance),
            if cost < 0.0 { "costs" } else { "adds" },
            rounded(cost.abs()),
            smallest.dice,
        );
        let scorings = vec![("optimal", smallest.optimal), (name, smallest.taken)];
        Some(Finding { sentences, details: Details::Partitions(scorings) })
    }
}
