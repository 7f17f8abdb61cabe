//! The report on one roll.

use std::io::{self, Write};

use super::format::json;
use super::page::{Section, words};
use super::{Answer, Block};
use crate::analysis::{Details, Finding, Table, row};
use crate::base::Context;
use crate::base::words::counted;
use crate::questions::{ScoreResult, Scoring};

impl Answer for ScoreResult {
    fn blocks(&self, _: &Context) -> Vec<Block<'_>> {
        let mut blocks = vec![Block::sentences(verdict(self)), Block::Table(scorers(self))];
        let effect = self.effect.zip(self.effect_of.as_ref());
        let effect =
            effect.map(|(effect, name)| format!("\"{name}\" fits, and its effect is {effect}."));
        blocks.splice(1..1, effect.map(Block::sentences));
        if let Some(all) = &self.partitions {
            blocks.push(Block::sentences(format!("It has {}.", counted(all.len(), "partition"))));
            blocks.extend((!all.is_empty()).then(|| Block::Table(listing(all))));
        }
        blocks.extend(self.left_out.clone().map(Block::sentences));
        blocks
    }

    fn caveat(&self, _: &Context) -> Option<String> {
        self.left_out.clone()
    }

    fn csv(&self) -> Table<'_> {
        self.partitions.as_deref().map_or_else(|| scorers(self), listing)
    }

    fn write_json(&self, out: &mut dyn Write, _: &Context) -> io::Result<()> {
        json::write(self, out)
    }

    fn sections(&self, context: &Context) -> Vec<Section> {
        let drawn = Finding::with_details(verdict(self), Details::Partitions(self.drawn.clone()));
        let others = self.blocks(context).split_off(1);
        vec![Section::new("Partition").with([words(drawn)]).with(Block::paragraphs(others))]
    }
}

fn verdict(score: &ScoreResult) -> String {
    let (roll, points) = (score.dice, score.optimal);
    match score.legal {
        _ if roll.is_empty() => "The empty roll scores 0.".into(),
        Some(true) => format!("{roll} is a legal keep, worth {points}."),
        Some(false) => {
            format!("{roll} is not a legal keep, as no partition uses every die. It is worth 0.")
        }
        None if score.bust => format!("{roll} scores 0: {}.", score.partition.text),
        None => format!("{roll} scores {points}."),
    }
}

fn scorers(score: &ScoreResult) -> Table<'_> {
    let engines = score.engine_partitions.iter().map(|(engine, scoring)| (engine.name(), scoring));
    let scorers = [("optimal", &score.partition)].into_iter().chain(engines);
    let rows = scorers
        .map(|(name, scoring)| row![name, scoring.points, scoring.text.as_str(), scoring.unused]);
    Table::new("score", "scorer,points,partition,unused", rows)
}

fn listing(all: &[Scoring]) -> Table<'_> {
    Table::of_items("partitions", "points,partition,unused", all, |scoring| {
        row![scoring.points, scoring.text.as_str(), scoring.unused]
    })
}
