//! The counters as a player has them now, and the triggers still to be asked.

use itertools::Itertools;

use super::AdviseOptions;
use crate::base::words::unknown;
use crate::base::{Error, Result, message, option};
use crate::play::state::Standings;
use crate::rules::{Counters, Deed, Rules};

/// Gives the mover's counters in this turn, and notes in the standings those that last the game.
pub(super) fn read_counters(
    rules: &Rules,
    options: &AdviseOptions,
    standings: &mut Standings,
) -> Result<Counters> {
    let (mine, theirs) =
        (standings.mover.index(), standings.mover.next(standings.players.len().max(2)).index());
    let mut both = [mine, theirs].map(|seat| Counters::at_the_start(&rules.counters, seat));
    if let Some((name, _)) = options.counters.iter().duplicates_by(|(name, _)| name).next() {
        return Err(Error::input(format!("`{name}` is given twice")).in_option("counters"));
    }
    for (name, value) in &options.counters {
        let (side, own) = name.strip_prefix("their_").map_or((0, name.as_str()), |own| (1, own));
        let names = || rules.counters.iter().map(|counter| counter.name.as_str());
        let Some(place) = names().position(|other| other == own) else {
            return Err(Error::input(unknown("counter", own, names())).in_option("counters"));
        };
        let (counter, start) = (&rules.counters[place], i64::from(both[side][place]));
        let problem = match u16::try_from(*value).ok().filter(|value| *value <= counter.most) {
            _ if side == 1 && !counter.lasts_the_game => {
                message![format!("`{own}` lasts only a turn, so the opponent has none")]
            }
            _ if side == 1 && standings.players.len() == 1 => {
                let opponent = if rules.card.is_some() { "their_cards" } else { "scores" };
                message![format!("`{name}` needs "), option(opponent)]
            }
            None => message![format!("`{name}` must be from 0 to {}", counter.most)],
            Some(_) if *value != start && !rules.changing.contains(&place) => {
                message![format!(
                    "`{name}` is always {start} under these rules, as no trigger that sets it can fire"
                )]
            }
            Some(value) => {
                both[side][place] = value;
                continue;
            }
        };
        return Err(Error::input(problem).in_option("counters"));
    }
    let seats = if rules.counters.is_empty() { 0 } else { standings.players.len() };
    let of_seat = |seat| both[usize::from(seat != mine)].carried_over(&rules.counters);
    standings.counters = (0..seats).map(of_seat).collect();
    Ok(both[0])
}

/// The place of the first trigger that a roll is still to be asked.
pub(super) fn first_trigger(rules: &Rules, options: &AdviseOptions) -> Result<usize> {
    let Some(name) = &options.after else { return Ok(0) };
    let triggers = rules.triggers.iter().enumerate().filter(|(_, trigger)| {
        matches!(
            trigger.deed,
            Some(Deed::Reroll(_) | Deed::Change(_) | Deed::ChangeBy(()) | Deed::Add(_))
        )
    });
    let error = match triggers.clone().find(|(_, trigger)| trigger.name_of_this_time() == *name) {
        Some(_) if options.left.or(options.offer).is_some() => "it needs a roll".into(),
        Some((place, _)) => return Ok(place + 1),
        None => unknown(
            "trigger that changes a roll",
            name,
            triggers.map(|(_, trigger)| trigger.name()),
        ),
    };
    Err(Error::input(error).in_option("after"))
}
