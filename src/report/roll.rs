//! The report on one roll.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Answer, Block, Json, Table, row};
use crate::dice::Roll;
use crate::error::Result;
use crate::rules::{Engine, Rules};
use crate::score::{Partition, all_partitions};
use crate::words::counted;

pub(crate) struct RollReport<'a> {
    /// Rules that are fitted to the roll.
    pub rules: &'a Rules,
    pub roll: Roll,
    pub as_keep: bool,
}

impl RollReport<'_> {
    pub fn answer(&self, engines: &[Engine], list_all: bool) -> Result<Answer<'static>> {
        let (rules, roll) = (self.rules, &self.roll);
        let all = list_all.then(|| all_partitions(rules, roll)).transpose()?;
        let keep = if self.as_keep { rules.keep(roll)? } else { None };
        let best = keep.map_or_else(|| rules.score(roll), Ok)?;
        let taken: Vec<_> = engines
            .iter()
            .map(|it| Ok((it.name(), it.score(rules, roll)?)))
            .collect::<Result<_>>()?;

        let partitions = taken.iter().map(|(name, it)| (*name, self.describe(it)));
        let mut json = json!({
            "dice": roll.to_string(),
            "optimal": self.points(&best),
            "bust": best.is_bust(),
            "partition": self.describe(&best),
            "engines": Value::from_iter(taken.iter().map(|(name, it)| (*name, self.points(it)))),
            "engine_partitions": Value::from_iter(partitions),
        });
        if self.as_keep {
            json["legal"] = self.counts(&best).into();
        }
        let scorers = || {
            let scorers =
                [("optimal", &best)].into_iter().chain(taken.iter().map(|(name, it)| (*name, it)));
            let rows = scorers.map(|(name, it)| row![name, self.points(it), it, *it.unused()]);
            Table::new("score", "scorer,points,partition,unused", rows)
        };
        let mut blocks = vec![Block::Sentences(self.verdict(&best)), Block::Table(scorers())];
        let Some(mut all) = all else {
            return Ok(Answer { blocks, csv: scorers(), json: Json::Whole(json) });
        };

        all.retain(|it| self.counts(it));
        json["partitions"] = all.iter().map(|it| self.describe(it)).collect();
        let listing = || {
            let rows = all.iter().map(|it| row![it.points(), it, *it.unused()]);
            Table::new("partitions", "points,partition,unused", rows)
        };
        blocks.push(Block::Sentences(format!("It has {}.", counted(all.len(), "partition"))));
        blocks.extend((!all.is_empty()).then(|| Block::Table(listing())));
        Ok(Answer { blocks, csv: listing(), json: Json::Whole(json) })
    }

    fn counts(&self, partition: &Partition) -> bool {
        !self.as_keep || (partition.unused().is_empty() && !partition.is_bust())
    }

    fn points(&self, partition: &Partition) -> i64 {
        if self.counts(partition) { partition.points() } else { 0 }
    }

    fn verdict(&self, best: &Partition) -> String {
        let (roll, points) = (self.roll, best.points());
        match (self.as_keep, self.counts(best)) {
            _ if roll.is_empty() => "The empty roll scores 0.".into(),
            (true, true) => format!("{roll} is a legal keep, worth {points}."),
            (true, false) => format!(
                "{roll} is not a legal keep, as no partition uses every die. It is worth 0."
            ),
            _ if best.is_bust() => format!("{roll} scores 0: {best}."),
            _ => format!("{roll} scores {points}."),
        }
    }

    fn describe(&self, partition: &Partition) -> Value {
        let combinations = partition.combinations().iter();
        let combinations = combinations
            .map(|it| json!({ "name": it.name, "dice": it.dice.to_string(), "points": it.points }));
        json!({
            "points": self.points(partition),
            "combinations": combinations.collect_vec(),
            "unused": partition.unused().to_string(),
        })
    }
}
