//! What the endings of a turn are worth: for points, for a target, and in a race for two.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::plain::PlainTurn;
use super::plain_graph::{Ending, Graph, Id, Offer, Outcome, Question, until_still, without_cap};
use super::toy::{Counters, Moment, Place, Round, Seen, Toy};

/// The best mean of a turn. Under a penalty it is the mean in the long run, net of penalties.
pub fn expected_points(toy: &Toy) -> f64 {
    without_cap(|cap| {
        let (turn, start) = lone_turn(toy, cap);
        let counts = toy.penalty.map_or(1, |(busts, _)| busts);
        // Relative value iteration: `ahead` is what each count of busts is worth beside none.
        let (mut ahead, mut mean) = (vec![0.0; counts], 0.0);
        until_still(|| {
            let means = (0..counts).map(|busts| {
                let (next, cost) = after_bust(toy, busts);
                lone_value(toy, &turn.graph, start, |outcome| match outcome {
                    Outcome::Bank(total, _) => *total as f64,
                    _ => ahead[next] - cost as f64,
                })
            });
            let means = means.collect_vec();
            mean = means[0];
            // Half steps, as a cycle of busts would make whole ones swing.
            let steps = ahead.iter_mut().zip(means).map(|(old, new)| {
                let step = (new - mean - *old) / 2.0;
                *old += step;
                step.abs()
            });
            steps.sum()
        });
        (mean, turn.is_capped)
    })
}

/// The best chance to bank `target` or more.
pub fn target_chance(toy: &Toy, target: i64) -> f64 {
    without_cap(|cap| {
        let (turn, start) = lone_turn(toy, cap + target);
        let reaches = |outcome: &Outcome| {
            f64::from(matches!(outcome, Outcome::Bank(total, _) if *total >= target))
        };
        (lone_value(toy, &turn.graph, start, reaches), turn.is_capped)
    })
}

fn lone_turn(toy: &Toy, cap: i64) -> (PlainTurn<'_>, Id) {
    let mut turn = PlainTurn::new(toy, false, cap);
    let start = turn.start(toy.first_counters(0), None);
    turn.graph.sort();
    (turn, start)
}

fn lone_value(toy: &Toy, graph: &Graph, start: Id, worth: impl Fn(&Outcome) -> f64) -> f64 {
    let worths = graph.endings.iter().map(|(outcome, _)| worth(outcome)).collect_vec();
    let mut values = graph.zeros();
    until_still(|| graph.sweep(&mut values, &worths, |question| answer(toy, None, question)));
    values[start]
}

/// Outside a game there is no score.
fn answer(toy: &Toy, score: Option<i64>, question: Question) -> bool {
    match question {
        Question::PassesGoal(total) => score.is_some_and(|score| score + total > toy.goal),
        // Only a last roll can make such a total, and it always counts.
        Question::MayBank(total) if total < 0 => true,
        Question::MayBank(total) => {
            let game_allows = |score: i64| {
                let seen = Seen { score, total, ..Seen::default() };
                (score > 0 || total >= toy.opening)
                    && (score + total >= toy.goal || toy.bank_if.is_none_or(|test| test.1(&seen)))
            };
            total >= toy.min_bank && score.is_none_or(game_allows)
        }
    }
}

/// The count of busts after one more, and the points that it costs.
fn after_bust(toy: &Toy, busts: usize) -> (usize, i64) {
    match toy.penalty {
        Some((most, points)) if busts + 1 == most => (0, points),
        Some(_) => (busts + 1, 0),
        None => (0, 0),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Player {
    score: i64,
    busts: usize,
    counters: Counters,
}

/// The start of a turn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Standing {
    mover: Player,
    other: Player,
    /// Whether the other player gets a last turn if the mover reaches the goal.
    has_reply: bool,
    is_last_turn: bool,
}

/// Where an ending leads.
enum Sequel<Next> {
    Won,
    Lost,
    Play(Next),
}

/// The `end` moment, and the judging of the goal.
fn sequel<'a>(
    toy: &Toy,
    standing: Standing,
    (outcome, counters): &'a Ending,
) -> Sequel<(Standing, Option<&'a Offer>)> {
    let Standing { mover, other, has_reply, is_last_turn } = standing;
    let (more_busts, cost) = after_bust(toy, mover.busts);
    let (score, banked, offer) = match outcome {
        Outcome::Win => return Sequel::Won,
        Outcome::Bank(total, offer) if !toy.exact || mover.score + total <= toy.goal => {
            (mover.score + total, Some(*total), offer.as_ref())
        }
        Outcome::Bank(..) | Outcome::Bust => (mover.score - cost, None, None),
        Outcome::Wipe => (mover.score.min(0) - cost, None, None),
    };
    let seen = Seen {
        score: score.max(toy.floor),
        before: mover.score,
        busted: banked.is_none(),
        total: banked.unwrap_or(0),
        counters: *counters,
        their_score: other.score,
        their_counters: other.counters,
        ..Seen::default()
    };
    let seen = run_end_triggers(toy, seen);
    let has_reached = seen.score >= toy.goal;
    if is_last_turn {
        return if seen.score > seen.their_score { Sequel::Won } else { Sequel::Lost };
    }
    if has_reached && !has_reply {
        return Sequel::Won;
    }
    let busts = if seen.busted { more_busts } else { 0 };
    let next = Standing {
        mover: Player { score: seen.their_score, counters: seen.their_counters, ..other },
        other: Player { score: seen.score, counters: seen.counters, busts },
        has_reply: if toy.round == Round::Equal { !has_reply } else { has_reply },
        is_last_turn: has_reached,
    };
    Sequel::Play((next, offer.filter(|_| toy.opening == 0 || next.mover.score > 0)))
}

fn run_end_triggers(toy: &Toy, mut seen: Seen) -> Seen {
    for trigger in toy.triggers.iter().filter(|trigger| trigger.on == Moment::End) {
        if trigger.fit(&[], seen).is_none() {
            continue;
        }
        for (place, value) in &trigger.sets {
            let value = value.1(&seen);
            match *place {
                Place::Score => seen.score = value.max(toy.floor),
                Place::TheirScore if seen.their_score < toy.goal => {
                    seen.their_score = value.clamp(toy.floor, toy.goal - 1);
                }
                Place::TheirScore => seen.their_score = value.max(toy.floor),
                Place::Counter(counter) => seen.counters[counter] = toy.clamped(counter, value),
                Place::TheirCounter(counter) => {
                    seen.their_counters[counter] = toy.clamped(counter, value);
                }
                Place::Total => unreachable!("`end` cannot set the total"),
            }
        }
    }
    seen
}

/// A turn that starts with given counters, and its first node afresh and with each offer.
struct Opening<'a> {
    turn: PlainTurn<'a>,
    afresh: Id,
    offers: FxHashMap<Offer, Id>,
}

/// The turn for every value of the counters that last the game.
fn openings(toy: &Toy, cap: i64) -> FxHashMap<Counters, Opening<'_>> {
    let ranges = toy.counters.map(|counter| 0..=counter.map_or(0, |counter| counter.most));
    let all = ranges.into_iter().multi_cartesian_product();
    let all = all.map(|values| toy.carried(values.try_into().unwrap())).unique();
    let open = |counters| {
        let mut turn = PlainTurn::new(toy, true, cap);
        let afresh = turn.start(counters, None);
        (counters, Opening { turn, afresh, offers: FxHashMap::default() })
    };
    let mut openings: FxHashMap<_, _> = all.map(open).collect();
    // An offer that is taken can lead to new offers.
    loop {
        let endings = openings.values().flat_map(|opening| &opening.turn.graph.endings);
        let offers = endings.filter_map(|(outcome, _)| match outcome {
            Outcome::Bank(_, offer) => offer.clone(),
            _ => None,
        });
        let offers = offers.unique().collect_vec();
        if openings.values().all(|opening| opening.offers.len() == offers.len()) {
            break;
        }
        for (counters, opening) in &mut openings {
            for offer in &offers {
                let id = opening.turn.start(*counters, Some(offer.clone()));
                opening.offers.insert(offer.clone(), id);
            }
        }
    }
    for opening in openings.values_mut() {
        opening.turn.graph.sort();
    }
    openings
}

/// The first player's chance when both play to win.
pub fn first_player_wins(toy: &Toy) -> f64 {
    without_cap(|cap| {
        let openings = openings(toy, cap);
        (race(toy, &openings), openings.values().any(|opening| opening.turn.is_capped))
    })
}

fn race(toy: &Toy, openings: &FxHashMap<Counters, Opening>) -> f64 {
    let opening = |standing: &Standing| &openings[&standing.mover.counters];
    let [mover, other] =
        [0, 1].map(|seat| Player { score: 0, busts: 0, counters: toy.first_counters(seat) });
    let first = Standing { mover, other, has_reply: toy.round != Round::None, is_last_turn: false };

    // For each ending at each standing: the next standing, and the two nodes it may start from.
    let (mut standings, mut sequels) = (vec![first], Vec::new());
    let mut places = FxHashMap::from_iter([(first, 0)]);
    while let Some(&standing) = standings.get(sequels.len()) {
        let follow = |ending| match sequel(toy, standing, ending) {
            Sequel::Won => Sequel::Won,
            Sequel::Lost => Sequel::Lost,
            Sequel::Play((next, offer)) => {
                let place = *places.entry(next).or_insert_with(|| {
                    standings.push(next);
                    standings.len() - 1
                });
                let Opening { afresh, offers, .. } = opening(&next);
                Sequel::Play((place, *afresh, offer.map_or(*afresh, |offer| offers[offer])))
            }
        };
        sequels.push(opening(&standing).turn.graph.endings.iter().map(follow).collect_vec());
    }

    // The mover's chance at each node of the turn, at each standing.
    let graphs = standings.iter().map(|standing| &opening(standing).turn.graph).collect_vec();
    let mut values = graphs.iter().map(|graph| graph.zeros()).collect_vec();
    let progress = |place: &usize| standings[*place].mover.score + standings[*place].other.score;
    let order = (0..standings.len()).sorted_by_key(progress).rev().collect_vec();
    // A last turn depends on no other, so once it is still it stays so.
    let mut is_final = vec![false; standings.len()];
    until_still(|| {
        let mut largest = 0.0_f64;
        for &place in &order {
            if is_final[place] {
                continue;
            }
            let worth = |sequel: &Sequel<(usize, Id, Id)>| match *sequel {
                Sequel::Won => 1.0,
                Sequel::Lost => 0.0,
                Sequel::Play((next, afresh, offer)) => {
                    1.0 - values[next][afresh].max(values[next][offer])
                }
            };
            let worths = sequels[place].iter().map(worth).collect_vec();
            let ask = |question| answer(toy, Some(standings[place].mover.score), question);
            let change = graphs[place].sweep(&mut values[place], &worths, ask);
            is_final[place] = standings[place].is_last_turn && change == 0.0;
            largest = largest.max(change);
        }
        largest
    });
    values[0][opening(&first).afresh]
}
