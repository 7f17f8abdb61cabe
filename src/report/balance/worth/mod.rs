//! The report on what each combination is worth, and how far each param can move.

mod page;

use std::io::{self, Write};

use itertools::Itertools;

use crate::analysis::{Cell, Table, row};
use crate::balance::{BalanceResult, Worth};
use crate::base::Context;
use crate::base::words::{counted, from_to, one_in, percent, rounded};
use crate::report::chart::{Axis, Bars, Chart, Plot, Scale};
use crate::report::format::json;
use crate::report::{Answer, Block, Document};

pub(in crate::report) const TABLES: [&str; 2] = ["balance", "safe-ranges"];
pub(in crate::report) const CHART: &str = "balance";
/// Only rules with triggers have this table.
pub(in crate::report) const TRIGGERS: &str = "balance-triggers";
const LATER: &str = "later in a turn";
const MOST_BARS: usize = 16;

impl Answer for BalanceResult {
    fn blocks(&self, _: &Context) -> Vec<Block<'_>> {
        let brief = self.combinations.iter().map(|worth| {
            let mut row = row![
                worth.combination.as_str(),
                if worth.pays_later.is_some() { LATER.into() } else { one_in(worth.available) },
                worth
                    .pays_min
                    .zip(worth.pays_max)
                    .or(worth.pays_later)
                    .map(|(least, most)| Cell::Digits(from_to(least, most))),
                Cell::Digits(rounded(worth.mean_change)),
                Cell::Digits(
                    if worth.bust_change > 0.0 { "+" } else { "" }.to_string()
                        + &percent(worth.bust_change)
                ),
                worth.turn_change.map(rounded).map(Cell::Digits)
            ];
            row.extend(worth.card_change.map(rounded).map(Cell::Digits));
            row
        });
        let card = if self.card_points.is_some() { ",card" } else { "" };
        let table = Table::new("", &format!("combination,fits,pays,mean,bust,turn{card}"), brief);
        let mut blocks = Block::findings(&self.findings);
        let after_the_lead = 1 + usize::from(self.most_important().is_some());
        blocks.insert(after_the_lead.min(blocks.len()), Block::Table(table));
        if !self.triggers.is_empty() {
            let game = self
                .first_player_wins
                .map(|chance| format!("The first player wins {} of games. ", percent(chance)));
            let lead = game.unwrap_or_default() + "Without each trigger, the figures change by:";
            let triggers = [Block::sentences(lead), Block::Table(triggers_in_brief(self))];
            let place = (after_the_lead + 1).min(blocks.len());
            blocks.splice(place..place, triggers);
        }
        blocks
    }

    fn csv(&self) -> Table<'_> {
        let columns = "combination,available,used,pays,pays_min,pays_max,mean_without,mean_change,\
             bust_without,bust_change,turn_without,turn_change,never_worth_taking,outpaid_by";
        let card = if self.rules.card.is_some() { ",card_without,card_change" } else { "" };
        Table::of_records(TABLES[0], &format!("{columns}{card}"), &self.combinations)
    }

    fn write_json(&self, out: &mut dyn Write, _: &Context) -> io::Result<()> {
        json::write(self, out)
    }

    fn documents(&self, _: &Context) -> Vec<Document<'_>> {
        let columns =
            "param,value,engine,from,to,breaks_below,breaks_above,searched_from,searched_to";
        let ranges = Table::of_records(TABLES[1], columns, &self.safe_ranges);
        let columns = "trigger,on,turn_without,turn_change,first_player_wins_without,first_player_wins_change,error";
        let triggers = (!self.triggers.is_empty())
            .then(|| Table::of_records(TRIGGERS, columns, &self.triggers));
        Document::all(
            [self.csv(), ranges].into_iter().chain(triggers),
            [chart(self)],
            Some(page::page(self)),
        )
    }
}

fn triggers_in_brief(result: &BalanceResult) -> Table<'_> {
    let has_game = result.first_player_wins.is_some();
    let rows = result.triggers.iter().map(move |worth| {
        let mut row = row![
            worth.trigger.as_str(),
            worth.on,
            worth.turn_change.map(rounded).map(Cell::Digits)
        ];
        row.extend(
            has_game.then(|| worth.first_player_wins_change.map(percent).map(Cell::Digits).into()),
        );
        row
    });
    Table::new(
        "",
        if has_game { "trigger,on,turn,first_player_wins" } else { "trigger,on,turn" },
        rows,
    )
}

fn chart(result: &BalanceResult) -> Chart {
    let series: &[_] = match (result.card_points, result.turn_points) {
        (Some(_), _) => &["the whole card"],
        (_, Some(_)) => &["a throw", "the best turn"],
        _ => &["a throw"],
    };
    let losses = |worth: &Worth| {
        let changes =
            [worth.card_change.unwrap_or(worth.mean_change), worth.turn_change.unwrap_or(f64::NAN)];
        (
            worth.combination.clone(),
            changes[..series.len()].iter().map(|change| -change).collect_vec(),
        )
    };
    let groups = result.combinations.iter().map(losses).sorted_by(|a, b| b.1[0].total_cmp(&a.1[0]));
    let bars = Bars {
        axis: Axis::new("Points lost on average without it", Scale::Linear),
        category: "Combination",
        series: series.iter().copied().map(String::from).collect(),
        groups: groups.take(MOST_BARS).collect(),
    };
    Chart {
        name: CHART,
        subject: result.rules.name().into(),
        title: "what each combination is worth".into(),
        note: format!("Each left out in turn, with {}", counted(result.rules.dice(), "die")),
        plot: Plot::Bars(bars),
    }
}
