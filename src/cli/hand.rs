//! The flags that name a file of dice to play with.

use std::path::{Path, PathBuf};

use hotdice::{Inventory, InventoryLayout, Rules};

use super::{Console, Result};

/// The dice that a file lists, or `fair` ones.
pub(super) fn read_hand(
    path: Option<PathBuf>,
    layout: &InventoryLayout,
    rules: &Rules,
    console: &Console,
) -> Result<Option<Inventory>> {
    let Some(path) = path else { return Ok(None) };
    if path == Path::new("fair") && !path.is_file() {
        return Ok(Some(Inventory::default()));
    }
    Ok(Some(Inventory::read(path, rules, layout, &console.context)?))
}
