//! The options that settle what a file's table leaves open.

use std::path::{Path, PathBuf};

use hotdice::{DecimalMark, Inventory, Rules};

use super::{Console, Parsed, Result};

fn delimiter(text: &str) -> Parsed<u8> {
    match text.as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        [byte] if !b"\"\n\r".contains(byte) => Ok(*byte),
        _ => Err("expected one character such as ; or the word tab"),
    }
}

#[derive(clap::Args)]
struct AnyTable {
    /// Pass over these rows: 4, 4..9, SHEET:4, or all that are hidden, struck or commented
    /// (repeats)
    #[arg(long, value_name = "ROWS")]
    skip_rows: Vec<String>,
    /// Read these rows, though they are hidden or look like a comment or a total (repeats)
    #[arg(long, value_name = "ROWS")]
    read_rows: Vec<String>,
    /// What parts the columns: one character, or `tab`
    #[arg(long, value_name = "CHAR", value_parser = delimiter)]
    delimiter: Option<u8>,
    /// The mark before decimals
    #[arg(long, value_name = "MARK")]
    decimal: Option<DecimalMark>,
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
    /// Say which combination a name in that column stands for (repeats)
    #[arg(long, value_name = "NAME=COMBINATION")]
    category: Vec<String>,
    #[command(flatten)]
    table: AnyTable,
}

impl ResultsLayout {
    pub const IDS: [&str; 8] = [
        "dice_column",
        "score_column",
        "category_column",
        "category",
        "skip_rows",
        "read_rows",
        "delimiter",
        "decimal",
    ];
}

impl From<ResultsLayout> for hotdice::ResultsLayout {
    fn from(flags: ResultsLayout) -> Self {
        Self::default()
            .dice_column(flags.dice_column)
            .score_column(flags.score_column.as_deref())
            .category_column(flags.category_column.as_deref())
            .category(flags.category)
            .skip_rows(flags.table.skip_rows)
            .read_rows(flags.table.read_rows)
            .delimiter(flags.table.delimiter)
            .decimal(flags.table.decimal)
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
    /// The column that lists each die's faces; for a column a side, repeat it or give 2..7
    #[arg(long, value_name = "COLUMN")]
    face_column: Vec<String>,
    /// The column of the number owned, or `none` for one of each
    #[arg(long, value_name = "COLUMN")]
    count_column: Option<String>,
    /// The column of the joker's face or weight, or `none`
    #[arg(long, value_name = "COLUMN")]
    wild_column: Option<String>,
    #[command(flatten)]
    table: AnyTable,
}

impl InventoryLayout {
    pub fn read(&self, path: &Path, rules: &Rules, console: &Console) -> Result<Inventory> {
        let layout = hotdice::InventoryLayout::default()
            .name_column(self.name_column.as_deref())
            .weight_column(&self.weight_column)
            .count_column(self.count_column.as_deref())
            .wild_column(self.wild_column.as_deref())
            .face_column(&self.face_column)
            .skip_rows(&self.table.skip_rows)
            .read_rows(&self.table.read_rows)
            .delimiter(self.table.delimiter)
            .decimal(self.table.decimal);
        Ok(Inventory::read(path, rules, &layout, &console.context)?)
    }

    /// The dice that a file lists, or `fair` ones.
    pub fn hand(
        &self,
        path: Option<PathBuf>,
        rules: &Rules,
        console: &Console,
    ) -> Result<Option<Inventory>> {
        match path {
            Some(path) if path == Path::new("fair") && !path.is_file() => {
                Ok(Some(Inventory::default()))
            }
            path => path.map(|path| self.read(&path, rules, console)).transpose(),
        }
    }
}
