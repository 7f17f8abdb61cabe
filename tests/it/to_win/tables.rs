//! Races of three or more, against a plain solver of Pig with a die of three sides.

use std::collections::{BTreeMap, HashMap};

use hotdice::{AdviseOptions, AdviseResult, Context, Rules, SimulateOptions, Strategy};
use itertools::iproduct;

use super::assert_near;
use crate::rerolls::toy::read;

const GOAL: i64 = 14;
/// No turn is followed past this total, which it comes to less than once in 10^12.
const HIGHEST: usize = 210;

fn pig(final_round: &str) -> Rules {
    read(&format!(
        "dice = 1\nsides = 3\n[[combo]]\nname = 'pips'\ndice = 'a'\nwhere = 'a > 1'\nscore = 'a'\n[turn]\n\
         [game]\ngoal = {GOAL}\nfinal_round = {final_round}"
    ))
}

fn advise(rules: &Rules, scores: &[i64], seat: usize) -> AdviseResult {
    let options = AdviseOptions::default().left(1).scores(scores.iter().copied()).seat(seat);
    hotdice::advise(rules, "", &options, &Context::default()).unwrap()
}

/// The best turn for the first of two figures, given both for each total. A bust is a total of 0.
fn turn(end: impl Fn(i64) -> [f64; 2]) -> [f64; 2] {
    let (bust, mut worths) = (end(0), [end(HIGHEST as i64); HIGHEST + 3]);
    for total in (0..HIGHEST).rev() {
        let throw = [0, 1].map(|figure| {
            (bust[figure] + worths[total + 2][figure] + worths[total + 3][figure]) / 3.0
        });
        let bank = end(total as i64);
        worths[total] = if total > 0 && bank[0] >= throw[0] * (1.0 - 1e-12) { bank } else { throw };
    }
    worths[0]
}

fn passes(score: i64, leader: i64) -> f64 {
    turn(|total| [f64::from(score + total > leader); 2])[0]
}

/// The chance that a lead survives some players, who each play for their own win.
fn survives(leader: i64, later: &[i64], known: &mut HashMap<(i64, usize), f64>) -> f64 {
    let [next, rest @ ..] = later else { return 1.0 };
    if let Some(chance) = known.get(&(leader, later.len())) {
        return *chance;
    }
    let wins =
        Vec::from_iter((0..=HIGHEST as i64).map(|total| survives(next + total, rest, known)));
    let [_, passes] =
        turn(|total| if next + total > leader { [wins[total as usize], 1.0] } else { [0.0; 2] });
    let chance = (1.0 - passes) * survives(leader, rest, known);
    *known.entry((leader, later.len())).or_insert(chance)
}

#[test]
fn the_final_round_is_exact() {
    // Of the others, the first to have reached the goal began the round.
    let cases: [(&[i64], &[i64]); 4] = [
        (&[10, 16, 5], &[]),
        (&[12, 13, 15], &[13]),
        (&[11, 13, 12, 14], &[13, 12]),
        (&[9, 13, 2, 12, 15, 18], &[13, 2, 12]),
    ];
    for (scores, later) in cases {
        let (leader, known) = (*scores.iter().max().unwrap(), &mut HashMap::new());
        let wins = Vec::from_iter(
            (scores[0]..=scores[0] + HIGHEST as i64)
                .map(|score| if score > leader { survives(score, later, known) } else { 0.0 }),
        );
        let advice = advise(&pig("true"), scores, 1);
        assert_near(
            advice.value,
            turn(|total| [wins[total as usize]; 2])[0],
            &format!("{scores:?}"),
        );
        assert_eq!(advice.exact, Some(true));
    }
    // Only later seats reply, so after the third of four there is one more turn.
    let expected = turn(|total| [f64::from(total > 3) * (1.0 - passes(13, 12 + total)); 2])[0];
    assert_near(advise(&pig("'equal'"), &[12, 13, 9, 15], 3).value, expected, "equal turns");
}

/// The scores after a turn for points, which banks from 5 or at the goal.
fn for_points(score: i64, total: i64) -> Vec<(i64, f64)> {
    if total >= 5 || score + total >= GOAL {
        return vec![(score + total, 1.0)];
    }
    let all =
        [vec![(score, 1.0)], for_points(score, total + 2), for_points(score, total + 3)].concat();
    all.into_iter().map(|(score, chance)| (score, chance / 3.0)).collect()
}

/// The best reply that does not see the others' scores again, with any play in later turns.
/// `replies(a, b)` says whether b gets a last turn after a, where the asker is 0.
fn best_reply(scores: [i64; 3], replies: impl Fn(usize, usize) -> bool) -> f64 {
    let mut known = HashMap::new();
    let mut pass = |finisher, player, score: i64, leader: i64| {
        f64::from(replies(finisher, player))
            * *known.entry(leader - score).or_insert_with(|| passes(score, leader))
    };
    let (mut open, mut rounds) = (BTreeMap::from([((scores[1], scores[2]), 1.0)]), Vec::new());
    for _ in 0..60 {
        // By the asker's score after this turn, the chance to win before the next.
        let (mut wins, mut next) = (vec![0.0; GOAL as usize + HIGHEST + 1], BTreeMap::new());
        for (&(first, second), chance) in &open {
            for own in GOAL..wins.len() as i64 {
                wins[own as usize] +=
                    chance * (1.0 - pass(0, 1, first, own)) * (1.0 - pass(0, 2, second, own));
            }
            for ((one, share), (two, other_share)) in
                iproduct!(for_points(first, 0), for_points(second, 0))
            {
                let chance = chance * share * other_share;
                let (finisher, leader, other) =
                    if one >= GOAL { (1, one, second) } else { (2, two, one) };
                if leader < GOAL {
                    *next.entry((one, two)).or_insert(0.0) += chance;
                    continue;
                }
                let stands = 1.0 - pass(finisher, 3 - finisher, other, leader);
                (0..GOAL).for_each(|own| {
                    wins[own as usize] += chance * stands * pass(finisher, 0, own, leader)
                });
            }
        }
        rounds.push(wins);
        open = next;
    }
    let before = |later: Vec<f64>, wins: &Vec<f64>| {
        let end = |score: usize| [wins[score] + later.get(score).unwrap_or(&0.0); 2];
        (0..GOAL).map(|score| turn(|total| end((score + total) as usize))[0]).collect()
    };
    rounds.iter().rfold(Vec::new(), before)[scores[0] as usize]
}

#[test]
fn the_reply_is_within_a_point_of_the_best_to_its_model() {
    for (final_round, seat) in
        [("false", 1), ("true", 1), ("'equal'", 1), ("'equal'", 2), ("'equal'", 3)]
    {
        let replies = |finisher: usize, player: usize| match final_round {
            "'equal'" => (player + seat - 1) % 3 > (finisher + seat - 1) % 3,
            _ => final_round == "true",
        };
        for scores in [[0, 0, 0], [2, 11, 7], [12, 3, 13], [10, 0, 4]] {
            let (advice, best) =
                (advise(&pig(final_round), &scores, seat), best_reply(scores, replies));
            let about =
                format!("{} of {best}: {scores:?} from seat {seat}, {final_round}", advice.value);
            // Later turns have only eight plans. The manual states what that costs.
            assert!((-1e-9..0.007).contains(&(best - advice.value)), "{about}");
            assert_eq!(advice.exact, Some(false));
        }
    }
}

/// The first seat's share of some games against players for points, with its interval.
fn wins(rules: &Rules, strategy: Strategy, seats: usize, games: u64) -> [f64; 2] {
    let mut players = vec![Strategy::MaxPoints; seats];
    players[0] = strategy;
    let options = SimulateOptions::default().players(players).games(games);
    let first =
        hotdice::simulate(rules, &options, &Context::default()).unwrap().players.swap_remove(0);
    [first.wins_low, first.wins_high]
}

#[test]
fn the_player_wins_at_least_what_the_advice_says() {
    for final_round in ["false", "true"] {
        let (rules, games) = (pig(final_round), 10_000);
        let [low, high] = wins(&rules, Strategy::Optimal, 4, games);
        let planned = advise(&rules, &[0; 4], 1).value;
        assert!(high > planned && low < planned + 0.04, "{low} to {high}, beside {planned}");
        assert!(low > wins(&rules, Strategy::MaxPoints, 4, games)[1]);
    }
}

#[test]
#[ignore = "slow"]
fn the_player_beats_play_against_the_leader() {
    let (rules, games) = (Rules::preset("pig").unwrap().with("game.goal", 50).unwrap(), 60_000);
    let [reply, duel] =
        [Strategy::Optimal, Strategy::AgainstLeader].map(|player| wins(&rules, player, 6, games));
    assert!(reply[0] > duel[1], "{reply:?} beside {duel:?}");
    assert!(duel[0] > wins(&rules, Strategy::MaxPoints, 6, games)[1]);
}

#[test]
fn for_two_the_play_against_the_leader_is_optimal() {
    let rules = pig("true");
    let options = SimulateOptions::default()
        .players([Strategy::AgainstLeader, Strategy::Optimal])
        .games(20_000);
    let first =
        hotdice::simulate(&rules, &options, &Context::default()).unwrap().players.swap_remove(0);
    let exact = hotdice::Game::solve(&rules).unwrap().first_player_wins();
    assert!((first.wins - exact).abs() < 0.012, "{} beside {exact}", first.wins);
}
