//! Plays the rows of a log through matches, so that each is checked against the rules.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::base::words::plain;
use crate::base::{Context, Error, Result, limits};
use crate::files::table::in_row;
use crate::play::matches::{Arena, Contest, Match, Next, Wanted};
use crate::play::state::Action;
use crate::questions::GameLog;
use crate::rules::Rules;

/// The cells of a row. Those that are blank are empty.
pub(super) struct LoggedRoll {
    pub table: usize,
    pub game: String,
    pub player: String,
    pub roll: String,
    pub keep: String,
    pub action: String,
    pub of_box: String,
}

type Rows<'a> = &'a [(usize, LoggedRoll)];

struct Logs<'a> {
    rules: &'a Rules,
    context: &'a Context,
    /// By seats, and rounds for points.
    arenas: BTreeMap<(usize, Option<usize>), Arc<Arena>>,
}

pub(super) fn play_rows(rows: Rows, rules: &Rules, context: &Context) -> Result<GameLog> {
    let (mut logs, mut log) =
        (Logs { rules, context, arenas: BTreeMap::new() }, GameLog::default());
    let (mut rest, mut has_noted) = (rows, false);
    while let Some(((_, first), later)) = rest.split_first() {
        let goes_on = |(_, row): &&(usize, LoggedRoll)| {
            row.table == first.table && (row.game.is_empty() || row.game == first.game)
        };
        let rows =
            rest.split_off(..1 + later.iter().take_while(goes_on).count()).unwrap_or_default();
        let names = rows.iter().map(|(_, row)| row.player.as_str()).filter(|name| !name.is_empty());
        let names = names.unique().collect_vec();
        let is_for_points = rules.card.is_none() && (rules.game.is_none() || names.len() < 2);
        if is_for_points && rules.game.is_some() && !std::mem::replace(&mut has_noted, true) {
            context.note("a game with fewer than two players named is graded as turns for points, and not as a race");
        }
        let mut game =
            logs.play(rows, &names, is_for_points.then_some(limits::ROUNDS.most as usize))?;
        if is_for_points {
            let begun = game.board.pad.turns
                + usize::from(game.steps()?.last().is_some_and(|step| !step.ends_turn));
            game = logs.play(rows, &names, Some(begun.div_ceil(game.arena.seats).max(1)))?;
        }
        log = log.with(game, &names);
    }
    Ok(log)
}

impl Logs<'_> {
    fn play(&mut self, rows: Rows, names: &[&str], rounds: Option<usize>) -> Result<Match> {
        let seats = names.len().max(1);
        let arena = match self.arenas.entry((seats, rounds)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let arena =
                    Arena::new(self.rules, Contest::of(self.rules, rounds)?, seats, self.context);
                new.insert(arena.map_err(in_row(rows[0].0))?.into())
            }
        };
        let mut game = Match::in_arena(arena.clone(), 0);
        for (place, (number, row)) in rows.iter().enumerate() {
            self.context.check()?;
            let next = rows.get(place + 1).map(|(_, next)| next);
            take_row(&mut game, (row, next), names).map_err(in_row(*number))?;
        }
        Ok(game)
    }
}

/// A name that is typed in another way is no other player. Each is spelled as it was first.
pub(super) fn spell_names_alike(rows: &mut [(usize, LoggedRoll)]) {
    let mut spellings = BTreeMap::new();
    for (_, row) in rows.iter_mut().filter(|(_, row)| !row.player.is_empty()) {
        let letters = row.player.nfkc().filter(|c| !c.is_whitespace() && !matches!(c, '.' | ','));
        let key: String = letters.flat_map(char::to_lowercase).collect();
        row.player = spellings.entry(key).or_insert_with(|| row.player.clone()).clone();
    }
}

fn take_row(
    game: &mut Match,
    (row, next): (&LoggedRoll, Option<&LoggedRoll>),
    names: &[&str],
) -> Result<()> {
    if game.next() == Next::Nobody {
        return Err(Error::input("the game is over before this row")
            .help("tell games apart in a column `game`"));
    }
    let mover = names.get(game.mover()).copied().unwrap_or_default();
    if !row.player.is_empty() && row.player != mover {
        let error = Error::input(format!("it is the turn of {mover}, and not of {}", row.player));
        return Err(
            error.help("a row before it may be missing, or the rules may differ from those played")
        );
    }
    let rules = game.rules();
    let is_a_bust = ["bust", "busted", "farkle", "zilch", &plain(&rules.file.bust)]
        .contains(&plain(&row.action).as_str())
        && !row.action.is_empty();
    let mut wanted = if is_a_bust {
        Wanted { action: Some(Action::Bust), ..Wanted::default() }
    } else {
        Wanted::parse(&row.action, rules)?
    };
    wanted.of_box = Some(row.of_box.clone()).filter(|name| !name.is_empty()).or(wanted.of_box);
    if !row.keep.is_empty() {
        wanted.keep = Wanted::parse(&format!("keep {}", row.keep), rules)?.keep;
    }
    if !row.roll.is_empty() {
        game.roll(&row.roll)?;
    }
    let has_no_choice =
        game.next() != Next::Player || (!row.roll.is_empty() && game.actions()[0].offer.is_some());
    if has_no_choice {
        let says_nothing = wanted.keep.as_ref().is_none_or(String::is_empty)
            && wanted.of_box.is_none()
            && wanted.triggers.is_empty();
        return match wanted.action {
            _ if row.roll.is_empty() => Err(Error::input("it has no roll")),
            None | Some(Action::Bust | Action::Win) if says_nothing => Ok(()),
            _ => Err(Error::input(format!(
                "the roll {} leaves nothing to choose under these rules",
                row.roll
            ))),
        };
    }
    if wanted == Wanted::default() && next.is_none() && game.action_count() > 1 {
        return Ok(());
    }
    // With no action written, who throws next shows whether the turn went on.
    let next_player =
        next.map(|next| next.player.as_str()).filter(|name| names.len() > 1 && !name.is_empty());
    if let Some(name) =
        next_player.filter(|_| wanted.action.is_none() && game.find_wanted(&wanted).is_err())
    {
        wanted.action = Some(if name == mover { Action::Throw } else { Action::Bank });
    }
    game.apply(game.find_wanted(&wanted)?)
}
