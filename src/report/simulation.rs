//! The report on simulated games.

use std::io::{self, Write};

use super::format::json;
use super::{Answer, Block};
use crate::context::Context;
use crate::play::SimulateResult;
use crate::table::Table;
use crate::words::{counted, rounded};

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
        let sentences = format!(
            "{} of {} with seed {}, and player 1 always first.{one_throw} A game lasts {} turns \
             on average{}. Intervals and margins are of the averages, at 95%.",
            counted(self.games, "game"),
            self.name,
            self.seed,
            rounded(self.turns),
            self.turns_margin.map(margin).unwrap_or_default(),
        );
        vec![Block::sentences(sentences), Block::Table(self.csv())]
    }

    fn csv(&self) -> Table<'_> {
        let columns = "player,strategy,wins,wins_low,wins_high,turn_points,turn_points_margin,bust";
        Table::of_records(TABLE, columns, &self.players)
    }

    fn write_json(&self, out: &mut dyn Write, _: &Context) -> io::Result<()> {
        json::write(self, out)
    }
}
