//! How much skill counts: the best play against a simple habit, and against chance.

use super::figure::{Gauge, ReviewFigure};
use super::games::Games;
use super::reviewer::Draft;
use crate::base::Result;
use crate::base::words::{counted, grouped, listed};
use crate::play::policy::Strategy;
use crate::play::turn::HabitName;
use crate::questions::TurnResult;

/// What a figure calls each opponent, and what a chart does.
#[cfg(feature = "report")]
pub(crate) const OPPONENTS: [(&str, &str); 3] =
    [(CHANCE, "plays by lot"), (HABIT, "has a simple habit"), (POINTS, "plays for points")];
pub(super) const CHANCE: &str = "chance";
pub(super) const HABIT: &str = "habit";
pub(super) const POINTS: &str = "points";

/// A player who plays to win solves each turn, so a duel has at most this share of a table's games.
const FEWER: u64 = 20;
const LEAST_GAMES: u64 = 2_000;

/// The best of the habits that need no thought, with what its player does.
fn habit(games: &Games, turn: Option<&TurnResult>) -> Option<(Strategy, String)> {
    if games.rules.card.is_some() {
        let words = "goes for the most points in each turn and fills the box that pays most";
        return Some((Strategy::Greedy, words.into()));
    }
    let both = turn?.habits.iter().find(|habit| habit.habit == HabitName::Both)?;
    let total = both.bank_at?;
    let words = format!("always keeps the most points and banks from {}", grouped(total));
    Some((Strategy::BankAt(total), words))
}

pub(super) fn judge(draft: &mut Draft, games: &Games, turn: Option<&TurnResult>) -> Result<()> {
    if !games.rules.has_turn() && games.rules.card.is_none() {
        draft.say("Not at all. A turn is one throw, and nobody has a choice to make.".into());
        draft.keep(ReviewFigure::exact(Gauge::BestPlayWins, 0.5).about(CHANCE));
        draft.method.push("Exact.".into());
        return Ok(());
    }
    let is_solved = games.venue.game.is_some();
    let best = if is_solved { Strategy::Optimal } else { Strategy::MaxPoints };
    let in_a_seat = (games.count / FEWER).max(LEAST_GAMES.min(games.count));
    let by_lot = (Strategy::Random, "chooses by lot".to_string());
    let opponents = [(CHANCE, Some(by_lot)), (HABIT, habit(games, turn))];
    let mut named = Vec::new();
    for (key, opponent) in opponents {
        let Some((strategy, words)) = opponent else { continue };
        let wins = games.venue.duel([&best, &strategy], in_a_seat, games.seed)?;
        let figure = ReviewFigure::simulated(Gauge::BestPlayWins, wins, 2 * in_a_seat);
        against(draft, &words, figure.about(key));
        named.push(format!("`{strategy}`"));
    }
    let context = games.venue.context();
    let exact = games.venue.game.as_ref().and_then(|game| game.against_max_points(context));
    let aim = match (is_solved, &games.rules.card) {
        (true, _) => "who plays to win",
        (false, Some(_)) => "who plays for the best mean",
        (false, None) => "who plays each turn for the most points",
    };
    draft.method.push(format!(
        "Simulated: {} in each seat, with seeds {} and {}. The best player is `{best}`, {aim}, \
         against {}. A tie is half a win. Margins are at 95%.",
        counted(in_a_seat, "game"),
        games.seed,
        games.seed.wrapping_add(1),
        listed(named),
    ));
    if let Some([first, second]) = exact.transpose()? {
        let figure = ReviewFigure::exact(Gauge::BestPlayWins, (first + second) / 2.0);
        let words = "plays each turn for the most points, whatever the scores";
        against(draft, words, figure.about(POINTS));
        draft.method.push("Exact against `max-points`.".into());
    }
    Ok(())
}

fn against(draft: &mut Draft, opponent: &str, wins: ReviewFigure) {
    let share = match wins.low {
        Some(low) if wins.value == 1.0 => {
            format!("every game that was played (so at least {})", wins.figure.write(low))
        }
        Some(low) if low <= 0.5 => {
            format!("{} of games, which is no clear edge", wins.with_margin())
        }
        _ => format!("{} of games", wins.with_margin()),
    };
    let beside = draft.beside(&wins);
    draft.say(format!("Against a player who {opponent}, the best player wins {share}. {beside}"));
    draft.keep(wins);
}
