//! A match as an app's rules engine.

use hotdice::{Context, Match, MatchOptions, Next, Rules, SolvedGame};
use itertools::Itertools;
use serde_json::json;

use super::{solve, start, step_at_random, take};
use crate::play::toy::Random;
use crate::support::{assert_mentions, rules};

#[test]
fn a_situation_has_what_a_bot_needs() {
    let mut game = start(&rules("farkle", ""), 2, 0);
    take(&mut game, &["1 2 3 3 4 6", "keep 1, throw", "5 2 2 3 4"]);
    let action = |index, action| json!({"index": index, "keep": "5", "points": 50, "total": 150, "left": 4, "action": action});
    let expected = json!({
        "next": "player", "mover": 0, "scores": [0, 0], "goal": 10000, "roll": "2 2 3 4 5",
        "dice": [2, 2, 3, 4, 5], "total": 100, "left": 5,
    });
    let mut found = serde_json::to_value(&game).unwrap();
    // Farkle needs 500 to open.
    assert_eq!(
        found.as_object_mut().unwrap().remove("actions").unwrap(),
        json!([action(0, "throw")])
    );
    assert_eq!(found, expected);
}

#[test]
fn an_illegal_step_is_refused_with_the_reason_and_changes_nothing() {
    let cases: [(&str, &[&str], &str, &str); 12] = [
        ("farkle", &[], "1 2 3", "this throw is of 6 dice, not 3"),
        ("farkle", &[], "1 2 3 4 5 7", "7"),
        ("farkle", &["1 2 3 3 4 6"], "keep 5, throw", "does not have 5"),
        ("farkle", &["1 2 3 3 4 6"], "keep 1 2, throw", "1 2 is no legal keep"),
        ("farkle", &["1 2 3 3 4 6"], "keep 1, bank", "100 may not be banked, as it takes 500"),
        ("farkle-simple", &["1 5 3 3 4 6"], "bank", "that fits 3 actions"),
        ("farkle-simple", &["1 5 3 3 4 6"], "use luck", "luck"),
        ("yahtzee", &["1 1 2 3 4", "ones", "1 1 2 3 4", "twos", "1 1 1 3 4"], "ones", "is filled"),
        (
            "yahtzee",
            &["1 1 2 3 4", "hold 1 1", "2 3 4", "hold 1 1", "2 3 4"],
            "hold 1",
            "no re-roll",
        ),
        ("yahtzee", &["1 1 2 3 4", "hold 1 1"], "2 2 3 4 5", "lack 1 1, which was held"),
        ("yahtzee", &["1 1 2 3 4"], "reroll 2 3", "name the dice that stay"),
        ("zombie-dice", &[], "brain brain brain", "give each its kind"),
    ];
    for (name, before, step, reason) in cases {
        let mut game = start(&rules(name, ""), 2, 0);
        take(&mut game, before);
        let saved = game.to_json().unwrap();
        let refusal =
            if game.next() == Next::Dice { game.roll(step) } else { game.find(step).map(drop) };
        assert_mentions(&refusal.unwrap_err().to_string(), &[reason]);
        assert_eq!(game.to_json().unwrap(), saved);
    }
}

#[test]
fn a_step_out_of_turn_is_refused() {
    let mut game = start(&rules("pig", "game.goal=6"), 2, 0);
    let why = |refusal: hotdice::Result<()>| refusal.unwrap_err().to_string();
    assert_eq!(why(game.apply(0)), "the dice must be thrown first");
    take(&mut game, &["6"]);
    assert_eq!(why(game.throw()), "the player must choose an action first");
    assert_eq!(why(game.apply(2)), "there is no action 2; they go from 0 to 1");
    take(&mut game, &["bank"]);
    assert_eq!((why(game.throw()).as_str(), game.winner()), ("the game is over", Some(0)));
}

#[test]
fn a_final_round_gives_each_of_three_a_turn() {
    let mut game = start(&rules("pig", "game.goal=6 game.final_round=true"), 3, 0);
    take(&mut game, &["1", "6", "bank", "6", "throw", "2", "bank"]);
    assert_eq!((game.mover(), game.situation().to_beat), (0, Some(8)));
    take(&mut game, &["1"]);
    assert_eq!((game.scores(), game.winner()), (vec![0, 6, 8], Some(2)));
}

#[test]
fn a_card_pays_its_bonus_and_its_repeats() {
    let mut game = start(&rules("yahtzee", ""), 1, 0);
    take(&mut game, &["66666", "yahtzee", "66666", "sixes", "55555", "fives", "44443", "fours"]);
    assert_eq!(game.scores(), [50 + 130 + 125 + 16 + 35]);
    assert_eq!(game.situation().cards[0]["fives"], 25);
}

#[test]
fn every_preset_is_played_to_its_end() {
    for (name, seats) in Rules::presets().zip((1..=8).cycle()) {
        let (mut game, random) = (start(&rules(name, ""), seats, 1), &mut Random(1));
        while game.next() != Next::Nobody {
            step_at_random(&mut game, random);
        }
        let steps = game.steps().unwrap();
        assert_eq!(steps.last().unwrap().scores, game.scores(), "{name}");
        assert_eq!(steps.iter().map(|step| step.mover).unique().count(), seats, "{name}");
    }
}

#[test]
fn seeded_dice_repeat_and_fall_as_the_outcomes_say() {
    let loaded = "dice = 2\nsides = 3\nturn = {}\ndie = [{ weights = [6, 1, 1] }]\n\
        combo = [{ name = 'any', dice = 'a', score = 'a' }]";
    for rules in [rules(loaded, ""), rules("zombie-dice", "")] {
        let first = start(&rules, 1, 0);
        let thrown = |seed| {
            let mut game = first.again(seed);
            game.throw().map(|()| game.steps().unwrap()[0].roll.clone().unwrap()).unwrap()
        };
        assert_eq!(thrown(7), thrown(7));
        let (counts, outcomes) = ((0..20_000).map(thrown).counts(), first.outcomes().unwrap());
        assert!(counts.keys().all(|roll| outcomes.iter().any(|outcome| outcome.roll == *roll)));
        for outcome in outcomes {
            let (found, usual) =
                (counts.get(&outcome.roll).map_or(0, |it| *it), 2e4 * outcome.chance);
            assert!((found as f64 - usual).abs() < 4.5 * usual.sqrt(), "{found} of {outcome:?}");
        }
    }
}

#[test]
fn a_game_is_told_in_words() {
    let mut game = start(&rules("farkle-simple", ""), 2, 0);
    take(&mut game, &["1 5 2 3 3 4", "1 5 throw", "2 3 4 6", "1 1 1 2 3 4", "1 1 1 bank"]);
    let words = game.steps().unwrap().into_iter().map(|step| step.words).collect_vec();
    assert_eq!(
        words,
        [
            "throws 1 2 3 3 4 5",
            "keeps 1 5 for 150 and goes on with 150 at stake",
            "throws 2 3 4 6 and busts",
            "throws 1 1 1 2 3 4",
            "keeps 1 1 1 for 1,000 and banks 1,000, for a score of 1,000"
        ]
    );
}

#[test]
fn a_solved_game_refuses_a_match_of_another() {
    let pig = rules("pig", "game.goal=10");
    let (race, turn) = (solve(&pig), SolvedGame::of_a_turn(&pig, &Context::default()).unwrap());
    let rounds = Match::new(&pig, &MatchOptions::default().rounds(3_usize)).unwrap();
    for (solved, game, why) in [
        (&race, start(&rules("pig", "game.goal=11"), 2, 0), "other rules"),
        (&race, start(&pig, 1, 0), "a race for one"),
        (&race, rounds, "rounds for points"),
        (&turn, start(&pig, 2, 0), "only a turn"),
    ] {
        assert_mentions(&solved.value(&game).unwrap_err().to_string(), &[why]);
    }
}

#[test]
fn limits_are_refused_at_once() {
    let options = MatchOptions::default;
    for (options, why) in [
        (options().seats(0_usize), "at least 1"),
        (options().seats(9_usize), "the limit is 8"),
        (options().rounds(10_001_usize), "the limit is 10,000"),
    ] {
        assert_mentions(&Match::new(&rules("pig", ""), &options).unwrap_err().to_string(), &[why]);
    }
}
