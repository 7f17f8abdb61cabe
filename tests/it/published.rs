//! Three published scorers, rewritten from their descriptions, beside the engines that model them.

use hotdice::{Engine, Rules};
use itertools::Itertools;

/// How many dice show each face; place 0 is unused.
type Counts = [i64; 7];

fn count(dice: &[usize]) -> Counts {
    std::array::from_fn(|face| dice.iter().filter(|it| **it == face).count() as i64)
}

fn triple(face: usize) -> i64 {
    if face == 1 { 1000 } else { 100 * face as i64 }
}

/// Asks every rule for its points, applies the best, and goes round again.
fn greed_rules_engine(dice: &[usize], recounts: bool) -> i64 {
    let (mut counts, mut total) = (count(dice), 0);
    loop {
        let mut offers: Vec<(i64, Vec<usize>)> = Vec::new();
        if counts[1..] == [1; 6] {
            offers.push((1200, vec![1, 2, 3, 4, 5, 6]));
        }
        if counts.iter().filter(|it| **it == 2).count() == 3 {
            offers.push((1800, dice.to_vec()));
        }
        for (size, times) in [(6, 8), (5, 4), (4, 2), (3, 1)] {
            for face in (1..=6).filter(|face| counts[*face] >= size) {
                offers.push((triple(face) * times, vec![face; size as usize]));
            }
        }
        for (face, points) in [(1, 100), (5, 50)] {
            if counts[face] > 0 {
                offers.push((if recounts { points * counts[face] } else { points }, vec![face]));
            }
        }
        let Some((points, used)) = offers.into_iter().min_by_key(|(points, _)| -points) else {
            return total;
        };
        total += points;
        used.into_iter().for_each(|face| counts[face] -= 1);
    }
}

/// Each filter scores what it can and passes the other dice on.
fn greed_pipes_and_filters(dice: &[usize]) -> i64 {
    let (mut counts, mut total) = (count(dice), 0);
    for straight in [1..6, 2..7] {
        if counts[straight.clone()].iter().all(|it| *it > 0) {
            counts[straight].iter_mut().for_each(|it| *it -= 1);
            total += 2000;
        }
    }
    for (face, count) in counts.iter_mut().enumerate() {
        total += *count / 3 * triple(face);
        *count %= 3;
    }
    total + 100 * counts[1] + 50 * counts[5]
}

fn cul_de_chouette_guards(dice: &[usize]) -> i64 {
    let [owl, other_owl, bottom] = [0, 1, 2].map(|place| dice[place] as i64);
    let mut sorted = [owl, other_owl, bottom];
    sorted.sort();
    let [low, middle, high] = sorted;
    if owl + other_owl == bottom {
        2 * bottom * bottom
    } else if low == high {
        40 + 10 * low
    } else if low == middle || middle == high {
        middle * middle
    } else if low + 1 == middle && middle + 1 == high {
        -10
    } else {
        0
    }
}

fn greed_rolls() -> Vec<Vec<usize>> {
    (1..=6).flat_map(|n| (1..=6).combinations_with_replacement(n)).collect()
}

fn assert_models(preset: &str, engine: Engine, rolls: &[Vec<usize>], scorer: fn(&[usize]) -> i64) {
    let rules = Rules::preset(preset).unwrap();
    for dice in rolls {
        let roll = rules.roll(&dice.iter().join(" ")).unwrap();
        assert_eq!(engine.score(&rules, &roll).unwrap().points(), scorer(dice), "{roll}");
    }
}

#[test]
fn greedy_recount_is_the_rules_engine() {
    let scorer = |dice: &[usize]| greed_rules_engine(dice, true);
    assert_models("greed", Engine::GreedyRecount, &greed_rolls(), scorer);
}

#[test]
fn greedy_is_the_rules_engine_with_its_slip_mended() {
    assert_models("greed", Engine::Greedy, &greed_rolls(), |dice| greed_rules_engine(dice, false));
}

#[test]
fn pipeline_is_the_pipes_and_filters_scorer() {
    assert_models("greed-straight", Engine::Pipeline, &greed_rolls(), greed_pipes_and_filters);
}

#[test]
fn pipeline_is_the_chain_of_guards() {
    let throws = (0..3).map(|_| 1..=6).multi_cartesian_product().collect_vec();
    assert_models("cul-de-chouette-kata", Engine::Pipeline, &throws, cul_de_chouette_guards);
}
