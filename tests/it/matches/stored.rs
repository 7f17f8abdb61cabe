//! Saved matches and solved games open again, also those of the first format.

use hotdice::{Context, Match, Participant, SolvedGame, Strategy};

use super::{solve, solved_toys, start, take};
use crate::support::{assert_mentions, rules};

#[test]
fn matches_of_the_first_format_open() {
    let games = Match::all_from_json(include_str!("../data/matches-1.json")).unwrap();
    let found: Vec<_> = games.iter().map(|game| (game.rules().name(), game.scores())).collect();
    assert_eq!(
        found,
        [
            ("Pig", vec![22, 12]),
            ("Generala", vec![1, 1]),
            ("Zombie Dice", vec![3, 2, 1]),
            ("Farkle (simple rules)", vec![450]),
        ]
    );
}

#[test]
fn a_solved_game_of_the_first_format_opens() {
    let bytes = include_bytes!("../data/solved-game-1.bin");
    let solved = SolvedGame::from_bytes(bytes, &Context::default()).unwrap();
    // It is Pig to 10.
    let afresh = solve(&rules("pig", "game.goal=10"));
    assert!((solved.start_value() - afresh.start_value()).abs() < 1e-9);
    assert_eq!(solved.rules().name(), "Pig");
}

#[test]
fn a_saved_match_goes_on_with_the_same_dice_and_players() {
    let seat = |name: &str, strategy| Participant { name: name.into(), strategy };
    let seats = vec![seat("Ann", None), seat("Rival", Some(Strategy::BankAt(20)))];
    let mut game =
        start(&rules("farkle-simple", "game.goal=900"), 2, u64::MAX).seated(seats).unwrap();
    take(&mut game, &["1 2 3 3 4 6", "1 throw"]);
    let mut read = Match::from_json(&game.to_json().unwrap()).unwrap();
    assert_eq!((read.participants(), read.situation().goal), (game.participants(), Some(900)));
    game.throw().and(read.throw()).unwrap();
    assert_eq!(read.situation(), game.situation());
}

#[test]
fn a_match_that_was_tampered_with_is_refused() {
    let mut game = start(&rules("farkle-simple", ""), 2, 1);
    take(&mut game, &["1 2 3 3 4 6", "1 bank"]);
    let json = game.to_json().unwrap();
    for (edited, why) in [
        (json.replace("\"keep\":\"1\"", "\"keep\":\"3 3\""), "step 2: 3 3 is no legal keep"),
        (json.replace("\"hotdice_match\":1", "\"hotdice_match\":2"), "format 2"),
        (json.replace("\"players\":2", "\"players\":99"), "the limit is 8"),
        (json[..json.len() - 5].into(), "no saved match"),
        ("{}".into(), "lacks `hotdice_match`"),
    ] {
        assert_mentions(&Match::from_json(&edited).unwrap_err().to_string(), &[why]);
    }
}

#[test]
fn a_solved_game_is_read_back_to_the_bit() {
    for solved in (0..3).flat_map(solved_toys) {
        let bytes = solved.to_bytes().unwrap();
        let read = SolvedGame::from_bytes(&bytes, &Context::default()).unwrap();
        assert_eq!((read.start_value(), read.measure()), (solved.start_value(), solved.measure()));
        assert_eq!(read.to_bytes().unwrap(), bytes);
    }
}

#[test]
fn a_damaged_solved_game_is_refused() {
    let bytes = solve(&rules("pig", "game.goal=10")).to_bytes().unwrap();
    let mut flipped = bytes.clone();
    flipped[bytes.len() - 20] ^= 1;
    for (bytes, why) in [
        (&flipped[..], "damaged"),
        (&bytes[..bytes.len() - 1], "cut short"),
        (b"", "no solved game"),
    ] {
        let refusal = SolvedGame::from_bytes(bytes, &Context::default()).unwrap_err();
        assert_mentions(&refusal.to_string(), &[why]);
    }
}
