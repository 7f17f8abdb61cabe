//! Every state in which a turn of a game can start, with its value.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use rayon::prelude::*;

use crate::analysis::{Cell, Table};
use crate::base::{Context, Result, limits};
use crate::play::graph::{CardGraph, Shape};
use crate::play::matches::{Board, Pad, SolvedGame};
use crate::play::state::{Boxes, Card, Filled, Seat, Stage, Standing, Standings};
use crate::rules::Rules;

const ROWS_IN_A_BATCH: usize = 10_000;

pub(super) struct Starts {
    pub columns: Vec<String>,
    /// Row by row, a number for each column.
    pub keys: Vec<i64>,
    pub values: Vec<f64>,
}

/// A column, and how it is read off some standings.
type Column<'a> = (String, Box<dyn Fn(&Standings) -> i64 + Sync + 'a>);

impl Starts {
    pub fn of(solved: &SolvedGame, context: &Context) -> Result<Self> {
        context.begin("Listing the values", 0);
        let arena = solved.arena();
        let (columns, all): (_, Box<dyn Iterator<Item = Standings>>) = match &arena.graph().shape {
            Shape::Layered(card) => {
                let start = arena.start().standings;
                let with = move |(card, counters)| Standings {
                    cards: vec![card],
                    counters: vec![counters; start.counters.len()],
                    players: vec![Standing::default()],
                    ..start.clone()
                };
                let all = cards(card).cartesian_product(card.counters.iter().copied());
                (card_columns(&card.boxes, solved.rules()), Box::new(all.map(with)))
            }
            _ => (race_columns(solved), race_standings(solved)),
        };
        let (mut keys, mut values) = (Vec::new(), Vec::new());
        for batch in &all.chunks(ROWS_IN_A_BATCH) {
            context.check()?;
            context.limits.check_growing(limits::EXPORTED_ROWS, values.len())?;
            let batch = batch.collect_vec();
            keys.extend(
                batch.iter().flat_map(|standings| columns.iter().map(|(_, read)| read(standings))),
            );
            let worth = |standings: Standings| {
                let turn = arena.rulebook().fresh_turn(standings.counters_of_the_mover());
                solved.worth(
                    arena,
                    &Board { standings, turn: turn.clone(), pad: Pad::default() },
                    turn,
                )
            };
            values.extend(batch.into_par_iter().map(worth).collect::<Result<Vec<_>>>()?);
        }
        Ok(Self { columns: columns.into_iter().map(|(name, _)| name).collect(), keys, values })
    }

    pub fn rows(&self) -> impl Iterator<Item = (&[i64], f64)> {
        self.keys.chunks(self.columns.len()).zip(self.values.iter().copied())
    }

    pub fn into_table(self) -> Table<'static> {
        let (columns, batches) =
            (self.columns.join(",") + ",value", self.values.len().div_ceil(ROWS_IN_A_BATCH));
        Table::streamed("values", &columns, batches, move |batch| {
            let rows = self.rows().skip(batch * ROWS_IN_A_BATCH).take(ROWS_IN_A_BATCH);
            rows.map(|(key, value)| {
                key.iter().map(|number| Cell::from(*number)).chain([value.into()]).collect()
            })
            .collect()
        })
    }
}

/// The sum towards the bonus that stands for all from which it is paid.
pub(super) fn paid_sum(boxes: &Boxes) -> i64 {
    boxes.rules.bonus.as_ref().map_or(0, |bonus| bonus.from.saturating_sub(boxes.most_to_lose()))
}

fn card_columns<'a>(boxes: &'a Boxes, rules: &Rules) -> Vec<Column<'a>> {
    let counter = |&place: &usize| {
        let (counter, read) =
            (&rules.counters[place], move |own: &Standings| own.counters[0][place].into());
        counter.lasts_the_game.then(|| (counter.name.clone(), Box::new(read) as _))
    };
    let card = Standings::card_of_the_mover;
    let bonus: Column = (
        "towards_bonus".into(),
        Box::new(move |own| card(own).towards_bonus.unwrap_or(paid_sum(boxes))),
    );
    let repeats: Column =
        ("repeats_pay".into(), Box::new(move |own| card(own).filled.repeats_pay.into()));
    let filled: Column = ("filled".into(), Box::new(move |own| card(own).filled.boxes.into()));
    [Some(filled), boxes.rules.bonus.as_ref().map(|_| bonus), boxes.paid_repeat().map(|_| repeats)]
        .into_iter()
        .flatten()
        .chain(rules.changing.iter().filter_map(counter))
        .collect()
}

/// Every card that has an open box. Only the boxes of the bonus bear on its sum.
fn cards(graph: &CardGraph) -> impl Iterator<Item = Card> {
    let boxes = &graph.boxes;
    let mut of_the_bonus = BTreeSet::from([(0, boxes.start().0.towards_bonus)]);
    for of_box in (0..boxes.count).filter(|of_box| boxes.is_of_the_bonus(*of_box)) {
        let write = |((filled, towards_bonus), entry)| {
            let (card, _) = boxes.write(
                Card { filled: Filled { boxes: filled, repeats_pay: false }, towards_bonus },
                entry,
            );
            (card.filled.boxes, card.towards_bonus)
        };
        let entries = graph.entries[graph.entries_of[of_box].clone()].iter().copied();
        of_the_bonus.extend(iproduct!(of_the_bonus.clone(), entries).map(write).collect_vec());
    }
    let fillings = 0..(1_u32 << boxes.count) - 1;
    let fillings =
        fillings.filter(|bits| boxes.can_be(Filled { boxes: *bits, repeats_pay: false }));
    fillings.flat_map(move |filled| {
        let own = filled & boxes.of_the_bonus;
        let sums = of_the_bonus
            .range((own, None)..=(own, Some(i64::MAX)))
            .map(|(_, sum)| *sum)
            .collect_vec();
        let may_pay = boxes.paid_repeat().is_some_and(|repeat| filled >> repeat.of_box & 1 == 1);
        let pays = [false, true].into_iter().take(1 + usize::from(may_pay));
        iproduct!(sums, pays).map(move |(towards_bonus, repeats_pay)| Card {
            filled: Filled { boxes: filled, repeats_pay },
            towards_bonus,
        })
    })
}

fn race_columns(solved: &SolvedGame) -> Vec<Column<'_>> {
    let (rules, race) = (solved.rules(), solved.arena().rulebook().race());
    let mut columns = Vec::<Column>::new();
    if race.tells_seats_apart() {
        columns.push(("seat".into(), Box::new(|all| all.mover.index() as i64 + 1)));
    }
    for (whose, later) in [("", 0), ("their_", 1)] {
        let seat = move |all: &Standings| (all.mover.index() + later) % 2;
        columns.push((
            format!("{whose}score"),
            Box::new(move |all| race.step.points(all.players[seat(all)].score)),
        ));
        if race.penalty.counts > 1 {
            columns.push((
                format!("{whose}busts"),
                Box::new(move |all| all.players[seat(all)].busts as i64),
            ));
        }
        for (place, counter) in rules.counters.iter().enumerate() {
            if counter.lasts_the_game
                && (rules.changing.contains(&place) || !counter.starts.iter().all_equal())
            {
                columns.push((
                    format!("{whose}{}", counter.name),
                    Box::new(move |all| all.counters[seat(all)][place].into()),
                ));
            }
        }
    }
    columns
}

/// Those in which nobody has reached the goal.
pub(super) fn race_standings(solved: &SolvedGame) -> Box<dyn Iterator<Item = Standings> + '_> {
    if let Some(race) = solved.values().1.race().and_then(|game| game.of_any_shape()) {
        let open = race
            .game
            .turns()
            .filter(|turn| turn.offer.is_none() && turn.standings.stage == Stage::Open);
        let order = |all: &&Standings| {
            (all.mover.index(), [all.mover, all.mover.next(2)].map(|seat| all.of(seat).score))
        };
        return Box::new(open.map(|turn| &turn.standings).sorted_by_key(order).cloned());
    }
    let (race, counters) =
        (solved.arena().rulebook().race(), solved.arena().start().standings.counters);
    let standings = iproduct!(race.floor.until(race.goal), 0..race.penalty.counts);
    let standings = standings.map(|(score, busts)| Standing { score, busts });
    let all = iproduct!(
        Seat::all(1 + usize::from(race.tells_seats_apart())),
        standings.clone(),
        standings
    );
    Box::new(all.map(move |(mover, mine, theirs)| Standings {
        counters: counters.clone(),
        ..Standings::of_two(mover, mine, theirs)
    }))
}
