//! A whole game as one file, from which a short program finds the best action anywhere.
//!
//! A table of all decisions would have billions of rows. So the file has the value of each start of a
//! turn, and the steps of a turn with no totals, and the reader works out one turn when it needs it.

use std::collections::BTreeMap;

use base64::Engine;
use itertools::Itertools;
use serde_json::{Value, json};

use super::starts::{Starts, paid_sum};
use crate::base::{Context, Result, limits};
use crate::play::graph::FxIndexSet;
use crate::play::matches::{Arena, Board, Situation, SolvedGame};
use crate::play::state::{
    Action, Boxes, Freedom, Seat, Stage, Standing, Standings, Steps, TurnEnd, TurnState,
};
use crate::rules::Joker;

const FORMAT: u32 = 1;
/// A last turn's chance is listed until it moves by less than this, which 32 bits do not show.
const SETTLED: f64 = 1e-12;

#[derive(Clone, Debug)]
pub(crate) struct CompactGame(pub Value);

impl CompactGame {
    pub(super) fn of(solved: &SolvedGame, starts: &Starts, context: &Context) -> Result<Self> {
        let axis = |column: usize| {
            starts.rows().map(|(key, _)| key[column]).unique().sorted().collect_vec()
        };
        let axes = (0..starts.columns.len()).map(axis).collect_vec();
        let cells = axes.iter().map(Vec::len).fold(1, usize::saturating_mul);
        context.limits.check_growing(limits::EXPORTED_CELLS, cells)?;
        let mut values = vec![f32::NAN; cells];
        for (key, value) in starts.rows() {
            let place = |place, (axis, number): (&Vec<i64>, &i64)| {
                place * axis.len() + axis.partition_point(|other| other < number)
            };
            values[axes.iter().zip(key).fold(0, place)] = value as f32;
        }
        let bytes = values.into_iter().flat_map(f32::to_le_bytes).collect_vec();
        let mut file = json!({
            "hotdice_game": FORMAT,
            "name": solved.rules().name(),
            "axes": starts.columns.iter().zip(axes).collect_vec(),
            "values": base64::engine::general_purpose::STANDARD.encode(bytes),
        });
        let (rules, rulebook) = (solved.rules(), solved.arena().rulebook());
        let is_plain = rules.has_regular_game()
            && !rulebook.banks.are_conditional()
            && !rulebook.race().has_piggyback()
            && rulebook
                .boxes
                .as_ref()
                .is_none_or(|boxes| boxes.most_to_lose() == 0 && !boxes.rules.in_order);
        if let Some([throws, situations]) =
            is_plain.then(|| turn(solved.arena(), context)).transpose()?.flatten()
        {
            match &rulebook.boxes {
                Some(boxes) => file["card"] = card(boxes, solved.arena()),
                None => file["race"] = race(solved)?,
            }
            (file["throws"], file["situations"]) = (throws, situations);
        }
        Ok(Self(file))
    }

    pub fn has_turn(&self) -> bool {
        self.0.get("throws").is_some()
    }
}

fn card(boxes: &Boxes, arena: &Arena) -> Value {
    let (bonus, repeat) = (boxes.rules.bonus.as_ref(), boxes.rules.repeat);
    let has_jokers = repeat.is_some_and(|repeat| repeat.joker != Joker::Never);
    json!({
        "boxes": (0..boxes.count).map(|of_box| arena.rules().combo_name(of_box)).collect_vec(),
        "bonus_boxes": bonus.map_or(&[][..], |bonus| &bonus.boxes),
        "bonus_from": paid_sum(boxes),
        "bonus_points": bonus.map_or(0, |bonus| bonus.points),
        "repeat_box": repeat.map(|repeat| repeat.of_box),
        "repeat_points": repeat.map_or(0, |repeat| repeat.points),
        "forced": repeat.is_some_and(|repeat| repeat.joker == Joker::Forced),
        "jokers": boxes.rules.jokers.iter().map(|points| points.filter(|_| has_jokers)).collect_vec(),
    })
}

fn race(solved: &SolvedGame) -> Result<Value> {
    let (arena, rulebook) = (solved.arena(), solved.arena().rulebook());
    let (race, points) = (rulebook.race(), |steps| rulebook.step().points(steps));
    let standings = [Steps::ZERO, Steps::ONE].map(Standing::with_score);
    // The chance of a last turn that is so many steps behind.
    let last_turn = |mine: Standing, behind: Steps| {
        let (mut board, leader) = (arena.start(), Standing::with_score(mine.score + behind));
        let stage = Stage::FinalRound { leader: Seat::FIRST, score: leader.score, turns: 1 };
        board.standings = Standings {
            players: vec![leader, mine],
            mover: Seat::SECOND,
            stage,
            ..board.standings
        };
        solved.worth(arena, &board, board.turn.clone())
    };
    let chances = |mine: Standing| {
        let (mut chances, far) =
            (Vec::new(), last_turn(mine, Steps(i64::MAX / 4 / points(Steps::ONE)))?);
        while chances.last().is_none_or(|last| last - far > SETTLED) {
            limits::EXPORTED_ROWS.check(chances.len())?;
            chances.push(last_turn(mine, Steps::of_row(chances.len()))?);
        }
        Ok(chances)
    };
    let last_turns = standings
        .into_iter()
        .filter(|_| race.has_final_round())
        .map(chances)
        .collect::<Result<Vec<_>>>()?;
    let least = standings
        .map(|standing| rulebook.banks.aim(standing, None).least)
        .map(|least| (least > Steps::MIN).then(|| points(least)));
    let beyond = last_turns.iter().map(Vec::len).max().unwrap_or(0);
    Ok(json!({
        "goal": points(race.goal),
        "floor": points(race.floor),
        "step": points(Steps::ONE),
        "highest": points(rulebook.banks.highest_total() + Steps::of_row(beyond)),
        "least": least,
        "penalty_busts": race.penalty.counts,
        "penalty_points": race.penalty.points,
        "has_reply": [race.has_reply(Seat::FIRST), race.has_reply(Seat::SECOND)],
        "last_turns": last_turns,
    }))
}

/// The throws of a turn, and the actions in each of its situations. Nothing, if they are too many.
fn turn(arena: &Arena, context: &Context) -> Result<Option<[Value; 2]>> {
    let (rulebook, start) = (arena.rulebook(), arena.start());
    let (mut throws, mut listed, mut situations) =
        (FxIndexSet::from_iter([start.turn.clone()]), Vec::new(), BTreeMap::new());
    let mut work = 0_usize;
    while let Some(throw) = throws.get_index(listed.len()).cloned() {
        context.check()?;
        work = work.saturating_add(arena.count_outcomes(&throw));
        if work as u64 > limits::EXPORTED_OUTCOMES.most {
            return Ok(None);
        }
        // Rolls that offer the same steps are listed as one.
        let mut classes = BTreeMap::<String, (f64, Value)>::new();
        for (thrown, chance) in arena.outcomes(&throw)? {
            let board = Board { turn: arena.land(&throw, &thrown)?.0, ..start.clone() };
            let mut steps = vec![json!([0, name_of(board.turn.end())])];
            if !board.turn.has_ended() {
                let (menu, mut actions) =
                    (arena.menus().of(rulebook, &board.standings, &board.turn)?, Vec::new());
                steps.clear();
                // A bust after a keep only stands for a bank that is not allowed.
                for way in menu
                    .ways
                    .iter()
                    .filter(|way| way.gate.is_none_or(|gate| gate.action != Action::Bust))
                    // The reader picks the box itself, so one way stands for all that fill one.
                    .dedup_by(|a, b| a.fits().is_some() && b.fits().is_some())
                {
                    let (last, is_forced) = (
                        menu.after_way(way),
                        way.gate.is_some_and(|gate| gate.freedom == Freedom::MustStop),
                    );
                    let next = match way.fits() {
                        Some(fits) => json!(fits),
                        None if !last.has_ended() => {
                            json!(throws.insert_full(TurnState { total: Steps::ZERO, ..last }).0)
                        }
                        None if is_forced => json!("stop"),
                        None => json!(name_of(last.end())),
                    };
                    let shown = way.shown();
                    let total = if way.fits().is_some() { 0 } else { shown.total };
                    actions.push(json!([shown.keep, shown.action, shown.hand, total, next]));
                    steps.push(json!([total, next]));
                }
                situations.insert(key(&Situation::of(arena, &board, None)), actions);
            }
            let steps = Value::from_iter(steps.into_iter().unique_by(Value::to_string));
            classes.entry(steps.to_string()).or_insert((0.0, steps)).0 += chance;
        }
        listed.push(classes.into_values().collect_vec());
    }
    Ok(Some([json!(listed), json!(situations)]))
}

fn name_of(end: TurnEnd) -> &'static str {
    match end {
        TurnEnd::Bank(_) | TurnEnd::Fill(_) => "bank",
        TurnEnd::Bust => "bust",
        TurnEnd::Wipe => "wipe",
        TurnEnd::Win => "win",
    }
}

fn key(situation: &Situation) -> String {
    let Situation { roll, kinds, held, held_kinds, rerolls_left, .. } = situation;
    let held = held.map(|held| held.to_string()).unwrap_or_default();
    let (kinds, held_kinds) = (kinds.join(" "), held_kinds.join(" "));
    format!("{roll}|{kinds}|{held}|{held_kinds}|{}", rerolls_left.unwrap_or(0))
}
