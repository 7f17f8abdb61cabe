//! The page of `compare`.

use maud::html;

use super::{CompareReport, TABLES};
use crate::balance::compare::Contender;
use crate::dice::Roll;
use crate::report::page::{Entry, Grid, Page, Part, Section};
use crate::report::{Block, rules};

/// More partitions than this do not fit side by side, so the points stand alone.
const MOST_PARTITIONS: usize = 3;

impl CompareReport<'_> {
    pub fn page(&self) -> Page {
        let each = || self.contenders.iter();
        let overviews = self.overviews();
        let changes = self.changes_made().map(|text| text + ".");
        let findings = changes
            .into_iter()
            .chain(overviews)
            .chain(self.problems())
            .chain([self.verdict() + "."]);
        // The findings say how the rules before a change differ from those after it.
        let rules =
            self.named().skip(usize::from(!self.changes.is_empty())).flat_map(|(name, it)| {
                let heading = Part::from(html! { h3.rules { (name) } });
                [heading].into_iter().chain(rules::describe(it.analysis.rules))
            });
        Page {
            title: self.subject(),
            about: String::new(),
            sides: each().map(|it| it.analysis.rules.hand.sides).max().unwrap_or(0),
            sections: vec![
                Section::findings(findings.map(Block::Sentences)),
                Section::new("Side by side").with([self.figures_grid()]).with(self.charts()),
                Section::new("Differences")
                    .with((!self.differing.is_empty()).then(|| self.rolls_grid())),
                Section::new("Rules").with(rules),
                Section::files(TABLES),
            ],
        }
    }

    fn figures_grid(&self) -> Grid {
        let rows = self.contenders.iter().enumerate().filter_map(|(place, it)| {
            let (throw, turn, game) = (it.summary.last()?, it.turn.as_ref().ok(), it.solved_game());
            Some(vec![
                Entry::text(&self.names[place]),
                Entry::decimal(throw.mean.to_f64()),
                Entry::chance(throw.bust.to_f64()),
                turn.map(|(points, _)| Entry::decimal(*points)).into(),
                turn.map(|(_, ending)| Entry::percent(ending.bust)).into(),
                game.map(|(first, _)| Entry::percent(first)).into(),
                game.map(|(_, turns)| Entry::decimal(turns)).into(),
                (self.common > 0).then(|| Entry::whole(self.differing_from_first(place))).into(),
            ])
        });
        let columns = [
            "Rules",
            "Mean throw",
            "Throw busts",
            "Best turn",
            "Turn busts",
            "First player wins",
            "Turns a game",
            "Rolls unlike the first",
        ];
        Grid::new("With a full hand", columns, rows).cards()
    }

    fn rolls_grid(&self) -> Grid {
        let row = |(roll, scores): &(Roll, Vec<i64>)| {
            let score = |(it, points): (&Contender, &i64)| {
                let drawn = (scores.len() <= MOST_PARTITIONS).then(|| it.partition(roll));
                drawn.as_ref().map_or(Entry::whole(*points), Entry::partition)
            };
            [Entry::roll(roll)]
                .into_iter()
                .chain(self.contenders.iter().zip(scores).map(score))
                .collect()
        };
        let columns = ["Roll"].into_iter().chain(self.names.iter().map(String::as_str));
        Grid::new("Rolls that they score differently", columns, self.differing.iter().map(row))
            .part_of(self.differing.len(), TABLES[1])
            .cards()
    }
}
