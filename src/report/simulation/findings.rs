//! What simulated games show, in plain sentences.

use itertools::Itertools;

use super::with_interval;
use crate::base::words::{counted, grouped, listed, percent, rounded};
use crate::base::{Context, message, option};
use crate::play::simulate::{EvenSeats, Quantity, Reduction, SimulateResult, Statistic};
use crate::rules::Rules;

pub(super) fn overview(result: &SimulateResult) -> String {
    let one_throw = if result.one_throw {
        " These rules have no [turn], so a turn is one throw and all strategies play alike."
    } else {
        ""
    };
    let first = if result.players.len() > 1 { ", and player 1 always first" } else { "" };
    let margin = |margin| format!(", and that average is good to within {}", rounded(margin));
    let ending = match result.ties {
        None => {
            let margin =
                result.turns_margin.filter(|margin| *margin > 0.0).map(margin).unwrap_or_default();
            format!(" A game lasts {} turns on average{margin}.", rounded(result.turns))
        }
        Some(_) if result.players.len() == 1 => String::new(),
        Some(ties) => format!(" In {} the highest score is a tie, and nobody wins.", percent(ties)),
    };
    format!(
        "{} of {} with seed {}{first}.{one_throw}{ending} Intervals, and \
         the margins of averages, are at 95%.",
        counted(result.games, "game"),
        result.rules.name(),
        result.seed,
    )
}

pub(super) fn on_the_games(
    result: &SimulateResult,
    context: &Context,
) -> impl Iterator<Item = String> {
    let seats = result
        .even_seats
        .as_ref()
        .map(|found| even_seats(&result.rules, found))
        .or_else(|| uneven_seats(result, context));
    seats.into_iter().chain([length(result).into_iter().chain(closeness(result)).join(" ")])
}

fn whole(result: &SimulateResult, quantity: Quantity, summary: Reduction) -> Option<i64> {
    result.statistics.get(Statistic::of(quantity, summary)).map(|estimate| estimate.value as i64)
}

/// "3 to 5 rounds", or "1 round".
fn span(least: i64, most: i64, noun: &str) -> String {
    let start = if least < most { format!("{} to ", grouped(least)) } else { String::new() };
    start + &counted(most, noun)
}

fn length(result: &SimulateResult) -> Option<String> {
    let (rounds, throws) = (
        |summary| whole(result, Quantity::Rounds, summary),
        |summary| whole(result, Quantity::Throws, summary),
    );
    Some(format!(
        "The median game takes {} and {}. At least 8 games in 10 have {}, and at least \
         8 in 10 have {}.",
        counted(rounds(Reduction::Median)?, "round"),
        counted(throws(Reduction::Median)?, "throw"),
        span(rounds(Reduction::P10)?, rounds(Reduction::P90)?, "round"),
        span(throws(Reduction::P10)?, throws(Reduction::P90)?, "throw"),
    ))
}

fn closeness(result: &SimulateResult) -> Option<String> {
    let changes = result.statistics.get(Statistic::of(Quantity::LeadChanges, Reduction::Mean))?;
    let comebacks = result.statistics.get(Statistic::COMEBACKS).map(|comebacks| {
        let share = with_interval(Statistic::COMEBACKS, comebacks);
        format!(" In {share} of games, the winner was behind at half-way.")
    });
    Some(format!(
        "The median winning margin is {}, and the lead changes {} times on average.{}",
        counted(whole(result, Quantity::WinningMargin, Reduction::Median)?, "point"),
        rounded(changes.value),
        comebacks.unwrap_or_default(),
    ))
}

fn even_seats(rules: &Rules, found: &EvenSeats) -> String {
    let (start, wins) = (
        found.start.iter().join(", "),
        listed(found.wins.iter().map(|share| percent(share.value))),
    );
    let lead = if found.is_even() {
        "The seats are even, as far as these games can tell,"
    } else {
        "Of the starts that were tried, the seats come nearest to even"
    };
    let gaps = found
        .wins
        .iter()
        .flat_map(|share| [share.low, share.high].map(|end| Some((end? - share.value).abs())));
    let mut text = format!(
        "{lead} with `start = [{start}]` under [game]. They then win {wins}, each good to \
         within {}; more games would narrow that.",
        percent(gaps.flatten().fold(0.0, f64::max))
    );
    if rules.turn.is_some_and(|turn| turn.has_opening())
        && found.start.iter().any(|start| *start > 0)
    {
        text += " A player with a head start has no need to open.";
    }
    text
}

/// Only among players who all play alike is an edge that of the seat.
fn uneven_seats(result: &SimulateResult, context: &Context) -> Option<String> {
    let (players, even) = (&result.players, 1.0 / result.players.len() as f64);
    // A smaller edge is no matter in play, and a whole step of a head start often overshoots it.
    const SLIGHT: f64 = 0.01;
    let is_uneven = players.iter().any(|player| {
        (player.wins - even).abs() > SLIGHT && !(player.wins_low..=player.wins_high).contains(&even)
    });
    let are_alike = players.iter().map(|player| &player.strategy).all_equal();
    (is_uneven && are_alike && result.ties.is_none()).then(|| {
        let hint = " finds the game.start that evens them.";
        context.spell(message!["The seats are uneven. ", option("even_seats"), hint])
    })
}
