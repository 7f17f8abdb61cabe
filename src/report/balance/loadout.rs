//! The report on the best hands.

use std::io::{self, Write};

use itertools::Itertools;
use serde_json::Value;

use crate::analysis::Table;
use crate::balance::LoadoutResult;
use crate::base::Context;
use crate::dice::{Die, Face, Label};
use crate::report::format::json;
use crate::report::{Answer, Block, Document, Format};
use crate::rules::Inventory;

pub(in crate::report) const TABLE: &str = "loadout";
pub(in crate::report) const BADGES: &str = "loadout-badges";
pub(in crate::report) const BEST_HAND: &str = "best-hand.toml";

impl Answer for LoadoutResult {
    fn blocks(&self, _: &Context) -> Vec<Block<'_>> {
        let tables = [self.csv()].into_iter().chain(badges(self)).map(Block::Table);
        [Block::sentences(self.method.clone())].into_iter().chain(tables).collect()
    }

    fn csv(&self) -> Table<'_> {
        let by_game = self.hands.iter().any(|hand| hand.turn_to_goal.is_some());
        let to_goal = if by_game { "turn_to_goal," } else { "" };
        Table::of_records(
            TABLE,
            format!("rank,value,mean,bust,exhaustive,dice,{to_goal}").trim_end_matches(','),
            &self.hands,
        )
    }

    fn write_json(&self, out: &mut dyn Write, _: &Context) -> io::Result<()> {
        json::write(self, out)
    }

    fn caveat(&self, _: &Context) -> Option<String> {
        self.has_caveat.then(|| self.method.clone())
    }

    fn documents(&self, _: &Context) -> Vec<Document<'_>> {
        let tables = [self.csv()].into_iter().chain(badges(self));
        let tables = tables.map(|table| Document::table(table, Format::Csv));
        tables.chain([Document::text(BEST_HAND, as_toml(&self.best))]).collect()
    }
}

fn badges(result: &LoadoutResult) -> Option<Table<'_>> {
    let best = result.hands.first().filter(|best| !best.badges.is_empty())?;
    Some(Table::of_records(BADGES, "badge,value,wins,gain", &best.badges))
}

/// A hand as `[[die]]` entries, to paste into a rule file or give to `game`.
fn as_toml(hand: &Inventory) -> String {
    let face = |face: Face| match hand.faces.map(|faces| faces.label(face)) {
        Some(Label::Number(number)) => number.to_string(),
        Some(Label::Name(name)) => format!("\"{name}\""),
        _ => "\"wild\"".into(),
    };
    // TOML's whole numbers end at 64 bits, but decimals are read exactly.
    let weight = |whole_weight: u128| {
        if i64::try_from(whole_weight).is_ok() {
            whole_weight.to_string()
        } else {
            format!("{whole_weight}.0")
        }
    };
    let entry = |(die, count): &(Die, usize)| {
        let name = Value::from(die.name.as_str());
        let faces = die.weights().iter().map(|side| face(side.0)).join(", ");
        let weights = die.weights().iter().map(|side| weight(side.1)).join(", ");
        format!(
            "[[die]]\nname = {name}\nfaces = [{faces}]\nweights = [{weights}]\ncount = {count}\n"
        )
    };
    hand.dice.iter().map(entry).join("\n")
}
