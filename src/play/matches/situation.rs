//! A point of a match, as its players see it.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use super::arena::{Arena, Board, Contest};
use crate::dice::Roll;
use crate::play::state::{LegalAction, Menu, Phase, Stage, TableDie};
use crate::rules::Counters;

/// Who takes the next step of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Next {
    /// Dice are to be thrown.
    Dice,
    /// The mover is to take one of the legal actions.
    Player,
    /// The game is over.
    Nobody,
}

/// All that the players of a match can see. It is what a bot is asked about.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Situation {
    /// Who takes the next step.
    pub next: Next,
    /// The player whose turn it is, as an index of `scores`.
    pub mover: usize,
    /// Each player's score, without the turn in progress.
    pub scores: Vec<i64>,
    /// The score that a race goes to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<i64>,
    /// In a final round, the score to beat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_beat: Option<i64>,
    /// In several rounds for points, how many are left, with this one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rounds_left: Option<usize>,
    /// The winner, if the game is over and is no tie.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winner: Option<usize>,
    /// The dice that lie on the table. Before a re-roll, they are those held.
    pub roll: Roll,
    /// The number that each of them stands for, or `None` for a wild. That of a named face is its
    /// place in the rule file's list, from 1.
    pub dice: Vec<Option<i64>>,
    /// The turn total, before any keep from this roll. With an offer, it is the total offered.
    pub total: i64,
    /// How many dice are in hand: those of the roll, or those that are about to be thrown.
    pub left: usize,
    /// Where the dice differ, the kind of each of those. With a bag, more are drawn to join them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub kinds: Vec<String>,
    /// The dice that may not be thrown again, as far as some rule asks about them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held: Option<Roll>,
    /// Where the dice differ, those that are held, each with its kind: `loaded:6`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub held_kinds: Vec<String>,
    /// With a bag of dice that differ, how many of each kind it holds.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub bag: BTreeMap<String, usize>,
    /// Under `[reroll]`, how many the mover has left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rerolls_left: Option<usize>,
    /// Under a penalty, each player's busts in a row.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub busts: Vec<usize>,
    /// Each player's counters, if the rules have any.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub counters: Vec<BTreeMap<String, u16>>,
    /// On a card, each player's filled boxes with their points.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<BTreeMap<String, i64>>,
    /// The legal actions, if a player is to move.
    pub actions: Vec<LegalAction>,
}

impl Next {
    pub(super) fn on(board: &Board) -> Self {
        if board.is_over() {
            Self::Nobody
        } else if board.awaits_dice() {
            Self::Dice
        } else {
            Self::Player
        }
    }
}

impl Situation {
    pub(crate) fn of(arena: &Arena, board: &Board, menu: Option<&Menu>) -> Self {
        let (Board { standings, turn, pad }, rulebook) = (board, arena.rulebook());
        let (rules, step, hands) = (rulebook.rules, rulebook.step(), &rulebook.hands);
        let (faces, roll) = (rules.hand.faces, turn.roll(rules.hand.faces));
        let is_to_throw = turn.is_before_a_throw() || turn.phase == Phase::Offered;
        let in_hand = turn.dice.iter().filter(|die| die.face.is_none() || !is_to_throw);
        let in_hand = in_hand.sorted_by_key(|die| die.place);
        // A whole roll in order shows which die is which.
        let need_kinds = !hands.are_alike() && (is_to_throw || !rules.is_ordered());
        let kinds = in_hand.clone().filter(|_| need_kinds);
        let staying = turn.dice.iter().filter(|die| die.stays).chain(&turn.aside);
        let held = Roll::of(faces, staying.filter_map(|die| die.face)).sorted();
        let on_the_table =
            turn.dice.iter().filter(|die| !hands.are_alike() && (is_to_throw || die.stays));
        let aside = turn.aside.iter().filter(|_| rulebook.tells_held_kinds_apart());
        let with_kind = |die: &TableDie| {
            let kind = arena.kind_label(die.kind);
            Some(format!("{kind}:{}", faces.label(die.face?)))
        };
        let held_kinds = on_the_table.chain(aside).filter_map(with_kind).sorted().collect();
        let in_the_bag = (rules.has_a_bag() && !hands.are_alike()).then(|| turn.in_the_bag(hands));
        let named = |(seat, counters): (usize, &Counters)| {
            let counters = if seat == board.mover() { &turn.counters } else { counters };
            let all = rules.counters.iter().enumerate();
            all.map(|(place, counter)| (counter.name.clone(), counters[place])).collect()
        };
        let card = |seat: usize| {
            let own = pad.entries.iter().filter(|(writer, _)| *writer == seat);
            own.map(|(_, entry)| (rules.combo_name(entry.of_box).into(), entry.points)).collect()
        };
        let has_penalty = rulebook.race().penalty.counts > 1;
        Self {
            next: Next::on(board),
            mover: board.mover(),
            scores: arena.scores(board),
            goal: rules.game.filter(|_| arena.contest == Contest::Race).map(|game| game.goal),
            to_beat: standings.leader().map(|score| step.points(score)),
            rounds_left: (arena.contest.rounds().filter(|rounds| *rounds > 1))
                .map(|rounds| rounds - pad.turns / arena.seats),
            winner: match standings.stage {
                Stage::Over(winner) => winner.map(|seat| seat.index()),
                _ => None,
            },
            dice: roll.values(),
            roll,
            total: step.points(turn.total),
            left: if turn.phase == Phase::Draw {
                turn.next_draw(hands, rules.dice())
            } else {
                in_hand.len()
            },
            kinds: kinds.map(|die| arena.kind_label(die.kind)).collect(),
            held: Some(held).filter(|held| !held.is_empty()),
            held_kinds,
            bag: (in_the_bag.into_iter().flatten().enumerate())
                .map(|(kind, count)| (arena.kind_label(kind), count))
                .collect(),
            rerolls_left: rules.reroll.map(|_| turn.rerolls_left()),
            busts: standings
                .players
                .iter()
                .filter(|_| has_penalty)
                .map(|player| player.busts)
                .collect(),
            counters: standings.counters.iter().enumerate().map(named).collect(),
            cards: (0..standings.cards.len()).map(card).collect(),
            actions: menu.map(|menu| menu.all_shown(rulebook, standings)).unwrap_or_default(),
        }
    }
}
