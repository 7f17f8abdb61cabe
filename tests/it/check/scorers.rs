//! Small scorers that share no code with the library, for the tests to break.

use itertools::Itertools;

/// Each way to score: its dice and its points.
pub type Moves = Vec<(Vec<u8>, i64)>;

pub fn without(dice: &[u8], part: &[u8]) -> Option<Vec<u8>> {
    part.iter().try_fold(dice.to_vec(), |mut left, face| {
        left.remove(left.iter().position(|it| it == face)?);
        Some(left)
    })
}

/// The points of each move that fits, and the dice that it leaves.
pub fn fitting(moves: &Moves, dice: &[u8]) -> Vec<(i64, Vec<u8>)> {
    moves.iter().filter_map(|(part, points)| Some((*points, without(dice, part)?))).collect()
}

pub fn best(moves: &Moves, dice: &[u8]) -> i64 {
    let totals = fitting(moves, dice).into_iter().map(|(points, left)| points + best(moves, &left));
    totals.max().unwrap_or(0)
}

/// The best score that uses every die.
pub fn keep(moves: &Moves, dice: &[u8]) -> Option<i64> {
    let total = |(points, left): (i64, Vec<u8>)| Some(points + keep(moves, &left)?);
    fitting(moves, dice).into_iter().filter_map(total).max().or(dice.is_empty().then_some(0))
}

/// Singles, and sets of three or more at `pay(points for three, size)`.
fn basics(three_ones: i64, pay: fn(i64, i64) -> i64) -> Moves {
    let set = |(face, size): (u8, i64)| {
        let three = if face == 1 { three_ones } else { 100 * i64::from(face) };
        (vec![face; size as usize], pay(three, size))
    };
    (1..=6).cartesian_product(3..=6).map(set).chain([(vec![1], 100), (vec![5], 50)]).collect()
}

pub fn doubling(three: i64, size: i64) -> i64 {
    three << (size - 3)
}

fn flat(three: i64, size: i64) -> i64 {
    if size == 3 { three } else { 1000 * (size - 3) }
}

/// Groups of different faces, of these sizes.
pub fn groups(sizes: &[usize], points: i64) -> Moves {
    let dice = |faces: Vec<u8>| {
        faces.iter().zip(sizes).flat_map(|(face, size)| vec![*face; *size]).sorted().collect_vec()
    };
    (1..=6).permutations(sizes.len()).map(dice).unique().map(|dice| (dice, points)).collect()
}

fn run(faces: std::ops::RangeInclusive<u8>, points: i64) -> Moves {
    vec![(faces.collect(), points)]
}

pub fn koans() -> Moves {
    basics(1000, doubling).into_iter().filter(|(dice, _)| dice.len() <= 3).collect()
}

pub fn greed() -> Moves {
    [basics(1000, doubling), run(1..=6, 1200), groups(&[2, 2, 2], 1800)].concat()
}

pub fn farkle() -> Moves {
    let sixes = [groups(&[3, 3], 2500), groups(&[2, 2, 2], 1500), groups(&[4, 2], 1500)];
    [basics(300, flat), run(1..=6, 1500), sixes.concat()].concat()
}

pub fn farkle_flat() -> Moves {
    [basics(1000, flat), run(1..=6, 2500), groups(&[2, 2, 2], 1500), groups(&[4, 2], 1500)].concat()
}

pub fn facebook(pay: fn(i64, i64) -> i64) -> Moves {
    [basics(1000, pay), run(1..=6, 1500), groups(&[2, 2, 2], 750)].concat()
}

pub fn kcd() -> Moves {
    [basics(1000, doubling), run(1..=6, 1500), run(2..=6, 750), run(1..=5, 500)].concat()
}

pub fn less(moves: Moves, dropped: &Moves) -> Moves {
    moves.into_iter().filter(|it| !dropped.contains(it)).collect()
}

pub fn chouette(dice: &[u8]) -> i64 {
    let (a, b, c) = dice.iter().map(|it| i64::from(*it)).sorted().collect_tuple().unwrap();
    match () {
        _ if a + b == c => 2 * c * c,
        _ if a == c => 40 + 10 * a,
        _ if a == b || b == c => b * b,
        _ if a + 2 == c => -10,
        _ => 0,
    }
}
