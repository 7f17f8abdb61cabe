//! Every preset, restated as tests on a handful of faces, with no patterns or expressions.

use itertools::Itertools;

use super::model::{Combo, Face, Game, fair};

fn combo(name: &str, pays: impl Fn(&[Face]) -> Option<i64> + 'static) -> Combo {
    Combo {
        name: name.into(),
        pays: Box::new(pays),
        wild: true,
        ordered: false,
        bonus: 0,
        busts: false,
    }
}

fn exactly(name: &str, faces: &'static [Face], points: i64) -> Combo {
    combo(name, move |dice| (dice == faces).then_some(points))
}

/// The sizes of the groups of like dice, largest first.
fn shape(dice: &[Face]) -> Vec<usize> {
    dice.iter().counts().into_values().sorted().rev().collect()
}

fn shaped(name: &str, shapes: &'static [&[usize]], points: i64) -> Combo {
    combo(name, move |dice| shapes.contains(&shape(dice).as_slice()).then_some(points))
}

/// `pays` is given the face and the number of dice.
fn alike(name: &str, least: i64, most: i64, pays: fn(Face, i64) -> i64) -> Combo {
    combo(name, move |dice| {
        let n = dice.len() as i64;
        (dice.iter().all_equal() && (least..=most).contains(&n)).then(|| pays(dice[0], n))
    })
}

fn is_run(dice: &[Face], length: usize) -> bool {
    dice.len() == length && dice.windows(2).all(|pair| pair[0] + 1 == pair[1])
}

fn triple(face: Face) -> i64 {
    [1000, 200, 300, 400, 500, 600][face as usize - 1]
}

/// A game in which `combos` come before single ones and fives.
fn farkle_like(dice: usize, bust: &'static str, mut combos: Vec<Combo>) -> Game {
    combos.extend([exactly("single one", &[1], 100), exactly("single five", &[5], 50)]);
    Game { hand: vec![fair(6); dice], min_dice: 1, sides: 6, pick_one: false, bust, combos }
}

fn one_throw(dice: usize, bust: &'static str, combos: Vec<Combo>) -> Game {
    Game { hand: vec![fair(6); dice], min_dice: dice, sides: 6, pick_one: true, bust, combos }
}

fn cul_de_chouette(ordered: bool) -> Game {
    let velute = |name, pair: bool| Combo {
        ordered,
        ..combo(name, move |dice| match *dice {
            [x, y, z] if x + y == z && (x == y) == pair => Some(2 * z * z),
            _ => None,
        })
    };
    let combos = vec![
        velute("chouette velute", true),
        velute("velute", false),
        alike("cul de chouette", 3, 3, |face, _| 40 + 10 * face),
        alike("chouette", 2, 2, |face, _| face * face),
        combo("suite", |dice| is_run(dice, 3).then_some(-10)),
    ];
    one_throw(3, "Néant (Grelottine)", combos)
}

fn pips_if(name: &str, holds: impl Fn(&[Face]) -> bool + 'static) -> Combo {
    combo(name, move |dice| holds(dice).then(|| dice.iter().sum()))
}

/// The boxes for ones to sixes.
fn upper_boxes() -> impl Iterator<Item = Combo> {
    let names = (1..).zip(["ones", "twos", "threes", "fours", "fives", "sixes"]);
    names.map(|(face, name)| pips_if(name, move |dice| dice.iter().all(|it| *it == face)))
}

fn card(lower_boxes: Vec<Combo>) -> Game {
    one_throw(5, "Bust", upper_boxes().chain(lower_boxes).collect())
}

/// `five_alike` is the name of that box.
fn yahtzee(five_alike: &str) -> Game {
    card(vec![
        pips_if("three of a kind", |dice| dice.len() == 5 && shape(dice)[0] >= 3),
        pips_if("four of a kind", |dice| dice.len() == 5 && shape(dice)[0] >= 4),
        shaped("full house", &[&[3, 2]], 25),
        combo("small straight", |dice| is_run(dice, 4).then_some(30)),
        combo("large straight", |dice| is_run(dice, 5).then_some(40)),
        shaped(five_alike, &[&[5]], 50),
        pips_if("chance", |dice| dice.len() == 5),
    ])
}

fn yatzy() -> Game {
    card(vec![
        pips_if("one pair", |dice| shape(dice) == [2]),
        pips_if("two pairs", |dice| shape(dice) == [2, 2]),
        pips_if("three of a kind", |dice| shape(dice) == [3]),
        pips_if("four of a kind", |dice| shape(dice) == [4]),
        exactly("small straight", &[1, 2, 3, 4, 5], 15),
        exactly("large straight", &[2, 3, 4, 5, 6], 20),
        pips_if("full house", |dice| shape(dice) == [3, 2]),
        pips_if("chance", |dice| dice.len() == 5),
        shaped("yatzy", &[&[5]], 50),
    ])
}

fn maxi_yatzy() -> Game {
    let alike = |name, groups: &'static [usize]| pips_if(name, move |dice| shape(dice) == groups);
    let lower_boxes = [
        alike("one pair", &[2]),
        alike("two pairs", &[2, 2]),
        alike("three pairs", &[2, 2, 2]),
        alike("three of a kind", &[3]),
        alike("four of a kind", &[4]),
        alike("five of a kind", &[5]),
        exactly("small straight", &[1, 2, 3, 4, 5], 15),
        exactly("large straight", &[2, 3, 4, 5, 6], 20),
        exactly("full straight", &[1, 2, 3, 4, 5, 6], 21),
        alike("full house", &[3, 2]),
        alike("villa", &[3, 3]),
        alike("tower", &[4, 2]),
        pips_if("chance", |dice| dice.len() == 6),
        shaped("maxi yatzy", &[&[6]], 100),
    ];
    one_throw(6, "Bust", upper_boxes().chain(lower_boxes).collect())
}

/// As served at the first throw.
fn generala() -> Game {
    card(vec![
        combo("straight", |dice| (is_run(dice, 5) || dice == [1, 3, 4, 5, 6]).then_some(25)),
        shaped("full house", &[&[3, 2]], 35),
        shaped("four of a kind", &[&[4]], 45),
        shaped("generala", &[&[5]], 50),
    ])
}

fn threes() -> Game {
    let sum = combo("sum", |dice| (dice.len() == 5).then(|| -dice.iter().sum::<Face>()));
    let die = [0, 1, 2, 4, 5, 6].map(|face| (face, 1)).to_vec();
    Game { hand: vec![die; 5], ..one_throw(5, "Bust", vec![sum]) }
}

fn yacht() -> Game {
    let mut combos = vec![
        shaped("yacht", &[&[5]], 50),
        exactly("big straight", &[2, 3, 4, 5, 6], 30),
        exactly("little straight", &[1, 2, 3, 4, 5], 30),
        pips_if("full house", |dice| shape(dice) == [3, 2]),
        pips_if("four of a kind", |dice| shape(dice) == [4]),
        pips_if("choice", |dice| dice.len() == 5),
    ];
    combos.extend(upper_boxes());
    one_throw(5, "Bust", combos)
}

/// With numbers for its faces.
fn wreck_divers() -> Game {
    let sharks =
        combo("third 4", |dice| (dice.len() >= 3 && dice.iter().all(|it| *it == 4)).then_some(1));
    let maps = combo("maps", |dice| {
        (dice.len() >= 3 && dice.iter().all(|it| *it == 3)).then(|| 6 * (dice.len() as i64 - 2))
    });
    let haul = Combo { bonus: 2, ..exactly("haul", &[1, 2, 3], 5) };
    let combos = vec![
        Combo { busts: true, ..sharks },
        haul,
        maps,
        exactly("pearls", &[2, 2], 3),
        exactly("1", &[1], 1),
    ];
    let hand = vec![vec![(1, 2), (2, 1), (3, 1), (4, 1), (5, 1)]; 6];
    Game { hand, min_dice: 1, sides: 5, pick_one: false, bust: "Out of air", combos }
}

pub fn preset(name: &str) -> Game {
    let straight = |points| exactly("straight", &[1, 2, 3, 4, 5, 6], points);
    let three_pairs = |points| shaped("three pairs", &[&[2, 2, 2]], points);
    let any_three_pairs = || shaped("three pairs", &[&[2, 2, 2], &[4, 2], &[6]], 1500);
    let triples = || alike("three of a kind", 3, 3, |face, _| triple(face));
    let doubling_sets = || alike("set", 3, 6, |face, n| triple(face) << (n - 3));
    let flat_sets = || alike("big set", 4, 6, |_, n| [1000, 2000, 3000][n as usize - 4]);
    match name {
        "greed" => farkle_like(6, "Bust", vec![straight(1200), three_pairs(1800), doubling_sets()]),
        "greed-kata" => {
            farkle_like(6, "Bust", vec![straight(1200), three_pairs(800), doubling_sets()])
        }
        "greed-straight" => {
            let run = combo("straight", |dice| is_run(dice, 5).then_some(2000));
            farkle_like(6, "Bust", vec![run, triples()])
        }
        "greed-koans" => farkle_like(5, "Bust", vec![triples()]),
        "farkle-simple" => farkle_like(6, "Bust", vec![triples()]),
        "farkle" => {
            let combos = vec![
                shaped("two triples", &[&[3, 3]], 2500),
                straight(1500),
                three_pairs(1500),
                shaped("four and a pair", &[&[4, 2]], 1500),
                flat_sets(),
                alike("three of a kind", 3, 3, |face, _| if face == 1 { 300 } else { 100 * face }),
            ];
            farkle_like(6, "Farkle", combos)
        }
        "farkle-flat" => farkle_like(
            6,
            "Farkle",
            vec![straight(2500), any_three_pairs(), flat_sets(), triples()],
        ),
        "farkle-facebook" => {
            let sets = alike("set", 3, 6, |face, n| triple(face) * (n - 2));
            farkle_like(6, "Farkle", vec![straight(1500), three_pairs(750), sets])
        }
        "zilch" => {
            let nothing = combo("nothing", |dice| {
                let plain = !dice.contains(&1) && !dice.contains(&5);
                (plain && shape(dice) == [2, 2, 1, 1]).then_some(500)
            });
            farkle_like(
                6,
                "Zilch",
                vec![straight(1500), any_three_pairs(), nothing, doubling_sets()],
            )
        }
        "kcd" | "kcd-badges" => {
            let combos = vec![
                exactly("full straight", &[1, 2, 3, 4, 5, 6], 1500),
                exactly("high straight", &[2, 3, 4, 5, 6], 750),
                exactly("low straight", &[1, 2, 3, 4, 5], 500),
                doubling_sets(),
            ];
            let mut game = farkle_like(6, "Bust", combos);
            game.combos[4..].iter_mut().for_each(|single| single.wild = false);
            game
        }
        "pig" => {
            let pips = combo("pips", |dice| (dice != [1]).then_some(dice[0]));
            Game { pick_one: false, ..one_throw(1, "Bust", vec![pips]) }
        }
        "two-dice-pig" => {
            let pips =
                combo("pips", |dice| (dice.len() == 2 && dice[0] != 1).then(|| dice.iter().sum()));
            let snake_eyes = Combo { busts: true, ..exactly("snake eyes", &[1, 1], 1) };
            Game { pick_one: false, ..one_throw(2, "Bust", vec![snake_eyes, pips]) }
        }
        "ten-thousand" => {
            let sets = alike("set", 3, 6, |face, n| triple(face) * (n - 2));
            let (ones, added) =
                (exactly("six ones", &[1; 6], 8000), combo("added to a set", |_| None));
            farkle_like(6, "Bust", vec![ones, straight(1500), three_pairs(1500), sets, added])
        }
        "wreck-divers" => wreck_divers(),
        "cul-de-chouette" => cul_de_chouette(false),
        "cul-de-chouette-kata" => cul_de_chouette(true),
        "yacht" => yacht(),
        "yahtzee" | "kniffel" => yahtzee(name),
        "yatzy" | "forced-yatzy" => yatzy(),
        "maxi-yatzy" => maxi_yatzy(),
        "generala" => generala(),
        "threes" => threes(),
        "midnight" => {
            let combos = vec![alike("any die", 1, 1, |face, _| face)];
            Game { pick_one: false, min_dice: 1, ..one_throw(6, "No 1 and 4", combos) }
        }
        "shut-the-box" => {
            let sum = combo("the sum", |dice| (dice.len() == 2).then(|| dice.iter().sum()));
            Game { min_dice: 1, ..one_throw(2, "Bust", vec![sum]) }
        }
        _ => panic!("restate the preset `{name}` in {}", file!()),
    }
}
