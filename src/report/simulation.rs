//! The report on simulated games.

use serde_json::json;

use super::{Answer, Block, Json, Table, row};
use crate::play::simulate::{Player, Tally};
use crate::rules::Rules;
use crate::words::{counted, rounded};

pub(crate) const PLAYERS: &str = "simulation";

pub(crate) fn answer(
    rules: &Rules,
    players: &[Player],
    seed: u64,
    tally: &Tally,
) -> Answer<'static> {
    let games = tally.games;
    let table = || {
        let rows = players.iter().zip(&tally.players).enumerate().map(|(place, (player, it))| {
            let (share, [low, high]) = it.share(games.count);
            let in_points = |steps: Option<f64>| steps.map(|steps| steps * tally.step as f64);
            let bust = (it.turns.count > 0).then(|| it.busts as f64 / it.turns.count as f64);
            row![
                place + 1,
                player.to_string(),
                share,
                low,
                high,
                in_points(it.turns.mean()),
                in_points(it.turns.margin()),
                bust
            ]
        });
        Table::new(
            PLAYERS,
            "player,strategy,wins,wins_low,wins_high,turn_points,turn_points_margin,bust",
            rows,
        )
    };
    let one_throw = if rules.turn.is_none() {
        " These rules have no [turn], so a turn is one throw and all strategies play alike."
    } else {
        ""
    };
    let sentences = format!(
        "{} of {} with seed {seed}, and player 1 always first.{one_throw} A game lasts {} \
         turns on average{}. Intervals and margins are of the averages, at 95%.",
        counted(games.count, "game"),
        rules.name(),
        rounded(games.mean().unwrap_or(0.0)),
        games.margin().map_or(String::new(), |margin| format!(
            ", and that average is good to within {}",
            rounded(margin)
        )),
    );
    let json = json!({
        "games": games.count,
        "seed": seed,
        "one_throw": rules.turn.is_none(),
        "turns": games.mean(),
        "turns_margin": games.margin(),
        "players": table().to_json(),
    });
    Answer {
        blocks: vec![Block::Sentences(sentences), Block::Table(table())],
        csv: table(),
        json: Json::Whole(json),
    }
}
