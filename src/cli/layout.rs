//! The options that settle what a file's table leaves open.

use std::path::Path;

use itertools::Itertools;

use super::Console;
use crate::balance::inventory::{COUNT, Inventory, NAME, WEIGHT, WILD};
use crate::check::categories::CATEGORY;
use crate::check::results::{DICE, SCORE};
use crate::error::{Error, Result};
use crate::files::number::DecimalMark;
use crate::files::table::Layout;
use crate::rules::Rules;
use crate::words::counted;

fn delimiter(text: &str) -> Result<u8> {
    match text.as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        [byte] if !b"\"\n\r".contains(byte) => Ok(*byte),
        _ => Err(Error::input("expected one character such as ; or the word tab")),
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Where a results file is ambiguous")]
pub(super) struct ResultsLayout {
    /// The column of the dice, by name or place from 1; for a column a die, repeat it or give 1..5
    #[arg(long, value_name = "COLUMN")]
    dice_column: Vec<String>,
    /// The column of the score
    #[arg(long, value_name = "COLUMN")]
    score_column: Option<String>,
    /// The column that names each row's combination, or `none`
    #[arg(long, value_name = "COLUMN")]
    category_column: Option<String>,
    /// What parts the columns: one character, or `tab`
    #[arg(long, value_name = "CHAR", value_parser = delimiter)]
    delimiter: Option<u8>,
    /// The mark before decimals
    #[arg(long, value_name = "MARK")]
    pub decimal: Option<DecimalMark>,
}

impl ResultsLayout {
    pub const IDS: [&str; 5] =
        ["dice_column", "score_column", "category_column", "delimiter", "decimal"];

    pub fn layout(&self) -> Layout {
        let columns = vec![
            (&DICE, self.dice_column.clone()),
            (&SCORE, Vec::from_iter(self.score_column.clone())),
            (&CATEGORY, Vec::from_iter(self.category_column.clone())),
        ];
        Layout { delimiter: self.delimiter, columns }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Where a table of dice is ambiguous")]
pub(super) struct InventoryLayout {
    /// The column of the names, by its heading or its place from 1
    #[arg(long, value_name = "COLUMN")]
    name_column: Option<String>,
    /// The column that lists the weights; for a column a face, repeat it or give 2..7
    #[arg(long, value_name = "COLUMN")]
    weight_column: Vec<String>,
    /// The column of the number owned, or `none` for one of each
    #[arg(long, value_name = "COLUMN")]
    count_column: Option<String>,
    /// The column of the joker's face or weight, or `none`
    #[arg(long, value_name = "COLUMN")]
    wild_column: Option<String>,
    /// What parts the columns: one character, or `tab`
    #[arg(long, value_name = "CHAR", value_parser = delimiter)]
    delimiter: Option<u8>,
}

impl InventoryLayout {
    pub fn read(&self, path: &Path, rules: &Rules, console: &Console) -> Result<Inventory> {
        let columns = vec![
            (&NAME, Vec::from_iter(self.name_column.clone())),
            (&WEIGHT, self.weight_column.clone()),
            (&COUNT, Vec::from_iter(self.count_column.clone())),
            (&WILD, Vec::from_iter(self.wild_column.clone())),
        ];
        let layout = Layout { delimiter: self.delimiter, columns };
        let inventory = Inventory::read(path, &layout, rules.hand.sides)?;
        inventory.notes.iter().for_each(|note| console.note(note));
        Ok(inventory)
    }

    /// The rules with the dice that a file lists, or with `fair` ones, or else as they are.
    pub fn with_hand(
        &self,
        rules: &Rules,
        path: Option<&Path>,
        console: &Console,
    ) -> Result<Rules> {
        let Some(path) = path else { return Ok(rules.clone()) };
        if path == "fair" && !path.is_file() {
            return rules.with_dice(&[]);
        }
        let listed = self.read(path, rules, console)?.dice;
        let count = listed.iter().map(|(_, count)| *count).fold(0, usize::saturating_add);
        if count > rules.dice() {
            let (path, count) = (path.display(), counted(count, "die"));
            let error =
                Error::input(format!("{path} lists {count}, and a hand has {}", rules.dice()));
            return Err(error.help("`hotdice loadout --out` writes the best hand of an inventory"));
        }
        let dice = listed.into_iter().flat_map(|(die, count)| std::iter::repeat_n(die, count));
        rules.with_dice(&dice.collect_vec())
    }
}
