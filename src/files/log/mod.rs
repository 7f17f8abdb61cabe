//! Games that were played: saved matches, or a table with a row for each roll.

mod rows;

use std::path::Path;

use itertools::Itertools;

use super::table::{DataTable, Heading, Items, Layout, Reader, Role, Row, layout, named, numbered};
use crate::base::{Context, Error, Result, limits, message, option, text};
use crate::dice::Faces;
use crate::play::matches::Match;
use crate::questions::GameLog;
use crate::rules::Rules;
use rows::{LoggedRoll, play_rows, spell_names_alike};

const ROLL: Role = Role { option: "roll_column", find: roll_columns };
const KEEP: Role = Role {
    option: "keep_column",
    find: |all, _| named(all, "keep kept keeps hold held holds aside", "dice set"),
};
const ACTION: Role = Role {
    option: "action_column",
    find: |all, _| named(all, "action choice decision move then", ""),
};
const BOX: Role =
    Role { option: "box_column", find: |all, _| named(all, "box category", "filled") };
const PLAYER: Role =
    Role { option: "player_column", find: |all, _| named(all, "player who seat name", "id") };
const GAME: Role =
    Role { option: "game_column", find: |all, _| named(all, "game match", "id no number") };

layout! {
    /// Settles what a log leaves open. A column goes by its heading, or its place from 1.
    LogLayout under "Where a log is ambiguous"
    one {
        /// The column of the dice that were kept or held.
        keep_column: "COLUMN",
        /// The column of what the player did next, such as bank or throw.
        action_column: "COLUMN",
        /// The column of the box that was filled.
        box_column: "COLUMN",
        /// The column that names the player, or `none`.
        player_column: "COLUMN",
        /// The column that tells one game from the next, or `none`.
        game_column: "COLUMN",
    }
    many {
        /// The column of the dice thrown; for a column a die, give several or 3..8 (repeats).
        roll_column: "COLUMN",
    }
}

fn roll_columns(headings: &[Heading], _: Faces) -> Vec<Vec<usize>> {
    let dice =
        numbered(headings).into_iter().filter(|(_, stem, _)| ["d", "die", "dice"].contains(stem));
    let a_column_a_die =
        Some(dice.map(|(.., column)| column).collect_vec()).filter(|set| !set.is_empty());
    named(headings, "roll rolled dice thrown throw faces", "")
        .into_iter()
        .chain(a_column_a_die)
        .collect()
}

impl GameLog {
    /// Reads saved matches, which bring their own rules, or a table of rolls under these `rules`. The
    /// path `-` is standard input.
    pub fn read(
        path: impl AsRef<Path>,
        rules: Option<&Rules>,
        layout: &LogLayout,
        context: &Context,
    ) -> Result<Self> {
        let path = path.as_ref();
        let name = if path == "-" { Path::new("standard input") } else { path };
        let bytes = if path == "-" {
            text::read_stream(std::io::stdin(), name, limits::LOG_BYTES)?
        } else {
            text::read(path, limits::LOG_BYTES)?
        };
        Self::from_bytes(&name.display().to_string(), &bytes, rules, layout, context)
    }

    /// As [`Self::read`], for the contents of a file of that name.
    pub fn from_bytes(
        name: &str,
        bytes: &[u8],
        rules: Option<&Rules>,
        layout: &LogLayout,
        context: &Context,
    ) -> Result<Self> {
        let size = limits::LOG_BYTES.check(bytes.len());
        size.and_then(|()| Self::parse(bytes, rules, layout, context))
            .map_err(|error| error.at(name))
    }

    fn parse(
        bytes: &[u8],
        rules: Option<&Rules>,
        layout: &LogLayout,
        context: &Context,
    ) -> Result<Self> {
        let text = (!text::is_workbook(bytes)).then(|| text::decode(bytes)).transpose()?;
        if let Some((json, _)) = text.filter(|(text, _)| text.contains("\"hotdice_match\"")) {
            let log: Self = Match::all_from_json(&json)?.into_iter().collect();
            let terms =
                |rules: &Rules| (rules.file.text().to_owned(), rules.file.settings_made.clone());
            if rules.is_some() && rules.map(terms) != log.rules().map(terms) {
                context.note("the log was played under other rules than those given, and is graded by its own");
            }
            return Ok(log);
        }
        let rules = rules.ok_or_else(|| {
            Error::input("this is no saved match, so it needs the rules that it was played by")
        })?;
        let is_dice =
            |cell: &str| cell.len() > 2 && rules.roll(cell).is_ok_and(|roll| roll.len() > 1);
        let reader = Reader {
            layout: &layout.by_name(),
            needed: &[&[&ROLL], &[&KEEP, &ACTION, &BOX]],
            optional: &[&PLAYER, &GAME],
            faces: rules.hand.faces,
            context,
            is_figure: &|cell| {
                !cell.is_empty()
                    && (cell.contains(':')
                        || super::number::is_number(cell)
                        || rules.roll(cell).is_ok())
            },
            is_record: &|row| row.cells().any(is_dice),
        };
        let (mut rows, notes) = reader.read(bytes, logged_rolls)?;
        notes.into_iter().for_each(|note| context.note(note));
        spell_names_alike(&mut rows);
        play_rows(&rows, rules, context)
    }
}

fn logged_rolls(table: &mut DataTable) -> Result<Items<LoggedRoll>> {
    if table.header.is_none() {
        let error = table.under_title("a roll and a choice").map(|(_, error)| error);
        let error = error.unwrap_or_else(|| {
            Error::input("a log needs a header, such as player,roll,keep,action")
        });
        return Err(error.help(message![
            "name the columns with ",
            option(ROLL.option),
            " and ",
            option(ACTION.option)
        ]));
    }
    let text = |row: &Row, columns: &[usize]| {
        // People put a dash where there is nothing to write.
        let cells = columns.iter().map(|column| row.cell(*column));
        Ok(cells.filter(|cell| !["", "-", "–", "—"].contains(cell)).join(" "))
    };
    let columns: Vec<_> = [&GAME, &PLAYER, &ROLL, &KEEP, &ACTION, &BOX]
        .iter()
        .map(|role| table.columns(role, text))
        .try_collect()?;
    let place = table.place;
    table.read_rows(|row| {
        let [game, player, roll, keep, action, of_box] =
            std::array::from_fn(|role| text(row, &columns[role]).unwrap_or_default());
        Ok(LoggedRoll { table: place, game, player, roll, keep, action, of_box })
    })
}
