//! A decision of a match, as the arguments that ask `advise` about it.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use crate::play::matches::{Arena, Board, Contest, ThrownFace};
use crate::play::state::{Entry, Phase, TableDie};
use crate::questions::AdviseOptions;

/// The roll and the options that ask [`advise`](crate::advise) about a situation, under their
/// keywords. Those at their defaults are left out.
///
/// It displays as the words that follow `hotdice advise RULES` in a shell.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct AdviseArguments {
    /// The dice. There are none for an offer.
    pub roll: String,
    /// The turn total before them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<i64>,
    /// The mover's score and the opponent's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scores: Option<[i64; 2]>,
    /// Their busts in a row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub busts: Option<[usize; 2]>,
    /// The mover's seat, where that matters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<usize>,
    /// The place in the rule file of each die.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hand: Option<String>,
    /// The dice that are held.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held: Option<String>,
    /// The re-rolls made.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rerolls: Option<usize>,
    /// The dice that are offered.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offer: Option<usize>,
    /// The counters before the throw.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub counter: BTreeMap<String, i64>,
    /// The trigger that has led to the roll.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// The boxes that are filled.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub card: BTreeMap<String, i64>,
    /// The repeats that were paid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeats: Option<usize>,
}

impl AdviseArguments {
    /// The options for [`advise`](crate::advise), which takes the `roll` beside them.
    pub fn options(&self) -> AdviseOptions {
        let places = self.hand.iter().flat_map(|hand| hand.split(',')).flat_map(str::parse);
        AdviseOptions::default()
            .total(self.total.unwrap_or(0))
            .scores(self.scores.into_iter().flatten())
            .busts(self.busts.unwrap_or_default())
            .seat(self.seat)
            .places(places.collect::<Vec<usize>>())
            .held(self.held.as_deref())
            .rerolls(self.rerolls.unwrap_or(0))
            .offer(self.offer)
            .counters(Vec::from_iter(self.counter.clone()))
            .after(self.after.as_deref())
            .card(Vec::from_iter(self.card.clone()))
            .repeats(self.repeats.unwrap_or(0))
    }

    /// For the decision that follows once some dice land on a board, or for the board's offer.
    pub(super) fn of(arena: &Arena, board: &Board, thrown: &[ThrownFace]) -> Self {
        let (rulebook, rules, standings) =
            (arena.rulebook(), arena.rules(), board.standings.as_a_duel());
        let (hands, faces, step) = (&rulebook.hands, rules.hand.faces, rulebook.step());
        let is_offer = board.turn.phase == Phase::Offered;
        let mut turn =
            if is_offer { board.turn.clone() } else { arena.with_faces(&board.turn, thrown) };
        // Of dice that show one face, `advise` takes the last as held.
        turn.dice.sort_by_key(|die| die.stays && !hands.are_alike());
        let seats = [standings.mover, standings.mover.next(standings.players.len())];
        let is_a_race = arena.contest == Contest::Race;

        // In a bag, the dice that are set aside are other dice of their kinds.
        let mut taken = turn.dice.iter().map(|die| die.place).collect_vec();
        let mut with_kind = |die: &TableDie| {
            let kind = &hands.kinds[die.kind];
            let is_unseen = |face: &&(_, u128)| {
                rules.lock.contains(&face.0) == die.stays && rulebook.most_remembered(face.0) == 0
            };
            let any = kind.die.weights().iter().find_or_first(is_unseen).map(|(face, _)| *face);
            let face = faces.label(die.face.or(any)?);
            let place = kind.places.iter().find(|place| !taken.contains(place));
            taken.extend(place);
            Some(match place.filter(|_| rulebook.tells_held_kinds_apart()) {
                Some(place) => format!("{}:{face}", arena.die_label(*place)),
                None => face.to_string(),
            })
        };
        let staying = turn.dice.iter().filter(|die| die.stays);
        let held = turn.aside.iter().chain(staying).filter_map(&mut with_kind).join(" ");
        let names_kinds =
            rules.has_a_bag() && !hands.are_alike() && !rules.adds_dice() && !is_offer;
        let shown = |die: &TableDie| {
            let face = faces.label(die.face?);
            Some(if names_kinds {
                format!("{}:{face}", arena.die_label(die.place))
            } else {
                face.to_string()
            })
        };
        let needs_places = !hands.are_alike() && !names_kinds && !turn.dice.is_empty();

        let mut counter = BTreeMap::new();
        for place in rules.changing.iter().copied() {
            let of_rules = &rules.counters[place];
            counter.insert(of_rules.name.clone(), turn.counters[place].into());
            if is_a_race && of_rules.lasts_the_game {
                let theirs = standings.counters[seats[1].index()][place];
                counter.insert(format!("their_{}", of_rules.name), theirs.into());
            }
        }
        let entries = board.pad.entries.iter().filter(|(seat, _)| *seat == board.mover());
        let entries = entries.map(|(_, entry)| *entry).collect_vec();
        let busts = seats.map(|seat| standings.of(seat).busts);
        Self {
            roll: turn.dice.iter().filter_map(shown).join(" "),
            total: Some(step.points(turn.total)).filter(|total| *total != 0),
            scores: is_a_race.then(|| seats.map(|seat| step.points(standings.of(seat).score))),
            busts: Some([busts[0], if is_a_race { busts[1] } else { 0 }])
                .filter(|busts| *busts != [0, 0]),
            seat: (is_a_race && (rulebook.race().tells_seats_apart() || !rules.has_regular_game()))
                .then_some(standings.mover.index() + 1),
            hand: needs_places.then(|| hands.numbers(turn.dice.iter()).join(",")),
            held: Some(held).filter(|held| !held.is_empty()),
            rerolls: Some(turn.rerolls).filter(|rerolls| *rerolls > 0),
            offer: is_offer.then_some(turn.dice.len()),
            counter,
            after: (turn.trigger.checked_sub(1))
                .map(|before| rules.triggers[before].name_of_this_time()),
            repeats: repeats_paid(arena, board, &entries),
            card: entries
                .iter()
                .map(|entry| (rules.combo_name(entry.of_box).into(), entry.points))
                .collect(),
        }
    }
}

/// They are what the score has beyond the boxes and their bonus.
fn repeats_paid(arena: &Arena, board: &Board, entries: &[Entry]) -> Option<usize> {
    let boxes = arena.rulebook().boxes.as_ref()?;
    let write = |(card, score), entry: &Entry| {
        let (card, points) = boxes.write(card, Entry { is_repeat: false, ..*entry });
        (card, score + points)
    };
    let (_, plain) = entries.iter().fold(boxes.start(), write);
    let repeats = (board.standings.of_the_mover().score.0 - plain) / boxes.paid_repeat()?.points;
    usize::try_from(repeats).ok().filter(|repeats| *repeats > 0)
}

impl fmt::Display for AdviseArguments {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs = |map: &BTreeMap<String, i64>| {
            let pairs = map.iter().map(|(name, value)| format!("{name}={value}")).join(",");
            Some(pairs).filter(|pairs| !pairs.is_empty())
        };
        let options = [
            ("total", self.total.map(|total| total.to_string())),
            ("offer", self.offer.map(|dice| dice.to_string())),
            ("scores", self.scores.map(|scores| scores.iter().join(","))),
            ("busts", self.busts.map(|busts| busts.iter().join(","))),
            ("seat", self.seat.map(|seat| seat.to_string())),
            ("hand", self.hand.clone()),
            ("rerolls", self.rerolls.map(|rerolls| rerolls.to_string())),
            ("counter", pairs(&self.counter)),
            ("after", self.after.clone()),
            ("card", pairs(&self.card)),
            ("repeats", self.repeats.map(|repeats| repeats.to_string())),
            ("held", self.held.as_ref().map(|held| held.replace(' ', ","))),
        ];
        let options = options.into_iter().filter_map(|(name, value)| {
            let (value, is_like_a_flag) =
                value.map(|value| (quoted(&value), value.starts_with('-')))?;
            Some(format!("--{name}{}{value}", if is_like_a_flag { '=' } else { ' ' }))
        });
        f.pad(&self.roll.split_whitespace().map(quoted).chain(options).join(" "))
    }
}

/// One word for a POSIX shell.
fn quoted(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || "_-+=:,.".contains(c));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
