//! The report on simulated games.

use std::io::{self, Write};

use super::format::json;
use super::{Answer, Block};
use crate::context::Context;
use crate::play::SimulateResult;
use crate::table::Table;
use crate::words::{counted, percent, rounded};

pub(super) const TABLE: &str = "simulation";

impl Answer for SimulateResult {
    fn blocks(&self, _: &Context) -> Vec<Block<'_>> {
        let one_throw = match self.one_throw {
            true => {
                " These rules have no [turn], so a turn is one throw and all strategies play alike."
            }
            false => "",
        };
        let margin = |margin| format!(", and that average is good to within {}", rounded(margin));
        let ending = match self.ties {
            None => {
                let margin = self.turns_margin.map(margin).unwrap_or_default();
                format!(" A game lasts {} turns on average{margin}.", rounded(self.turns))
            }
            Some(_) if self.players.len() == 1 => String::new(),
            Some(ties) => {
                format!(" In {} the highest score is a tie, and nobody wins.", percent(ties))
            }
        };
        let sentences = format!(
            "{} of {} with seed {}, and player 1 always first.{one_throw}{ending} Intervals and \
             margins are of the averages, at 95%.",
            counted(self.games, "game"),
            self.name,
            self.seed,
        );
        vec![Block::sentences(sentences), Block::Table(self.csv())]
    }

    fn csv(&self) -> Table<'_> {
        let columns = "player,strategy,wins,wins_low,wins_high,turn_points,turn_points_margin,bust";
        let on_a_card = if self.ties.is_some() { ",ties,score,score_margin" } else { "" };
        Table::of_records(TABLE, &format!("{columns}{on_a_card}"), &self.players)
    }

    fn write_json(&self, out: &mut dyn Write, _: &Context) -> io::Result<()> {
        json::write(self, out)
    }
}
