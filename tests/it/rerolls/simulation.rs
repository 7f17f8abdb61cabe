//! Simulated games come near the solved ones.

use hotdice::{Rules, SimulateOptions, SimulateResult, Strategy};

use super::toy::{Toy, read};
use super::{SMALL, assert_near};
use crate::support::{ask, card, full_game, on_threads, rules};

const GAMES: u64 = 30_000;

fn simulate(rules: &Rules, players: &[Strategy]) -> SimulateResult {
    ask(hotdice::simulate, rules, SimulateOptions::default().players(players).games(GAMES))
}

/// Allows four standard errors.
#[track_caller]
fn assert_share(found: f64, chance: f64, context: &str) {
    let allowed = 4.0 * (chance * (1.0 - chance) / GAMES as f64).sqrt() + 1e-9;
    assert!((found - chance).abs() <= allowed, "{found}, not {chance}: {context}");
}

#[test]
fn cards_score_their_means_and_tie_as_often_as_their_scores_meet() {
    for text in (0..24).map(|seed| Toy::new(seed).card_toml()) {
        let (solved, rules) = (card(&read(&text), true), read(&text));
        let games = simulate(&rules, &[Strategy::MaxPoints, Strategy::Greedy]);
        let means = [solved.expected_points, solved.habits.unwrap()[0].expected_points];
        for (player, mean) in games.players.iter().map(|it| it.card.unwrap()).zip(means) {
            assert!((player.score - mean).abs() <= 2.0 * player.score_margin.unwrap(), "{text}");
        }
        let ties = solved.distribution.unwrap().iter().map(|it| it.probability.powi(2)).sum();
        assert_share(
            simulate(&rules, &[Strategy::MaxPoints, Strategy::MaxPoints]).ties.unwrap(),
            ties,
            &text,
        );
    }
}

#[test]
fn every_game_on_a_card_has_a_winner_or_is_a_tie_on_any_threads() {
    let rules = rules(SMALL, "");
    for count in [1, 3, 8] {
        let play = || simulate(&rules, &vec![Strategy::Greedy; count]);
        let games = on_threads(1, play);
        let wins: f64 = games.players.iter().map(|it| it.wins).sum();
        assert_near(wins + games.ties.unwrap(), 1.0, SMALL);
        assert_eq!(games.turns, 3.0 * count as f64);
        assert_eq!(format!("{games:?}"), format!("{:?}", on_threads(3, play)));
    }
}

#[test]
fn races_are_won_as_often_as_they_are_solved_to_be() {
    for seed in 0..12 {
        let text =
            Toy::new(seed).toml(&format!("[game]\ngoal = 15\nfinal_round = {}", seed % 2 == 0));
        let (solved, rules) = (full_game(&read(&text)), read(&text));
        let games = simulate(&rules, &[Strategy::Optimal, Strategy::Optimal]);
        assert_share(games.players[0].wins, solved.first_player_wins, &text);
        let off = (games.turns - solved.expected_turns.unwrap()).abs();
        assert!(off <= 2.0 * games.turns_margin.unwrap() + 1e-6, "{text}");
        let games = simulate(&rules, &[Strategy::Optimal, Strategy::MaxPoints]);
        assert_share(games.players[0].wins, solved.moving_first.unwrap(), &text);
        assert_eq!(simulate(&rules, &vec![Strategy::Greedy; 8]).ties, None);
    }
}
