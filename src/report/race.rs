//! The report on a race to a goal between two players.

use std::io::{self, Write};

use itertools::Itertools;

use super::chart::{Axis, Chart, Map, Plot, Scale, Shading};
use super::format::json;
use super::page::Section;
use super::{Answer, Block, Document};
use crate::analysis::{Table, row};
use crate::base::words::{grouped, percent, rounded};
use crate::base::{Context, message, option};
use crate::questions::{RaceResult, WinChances};
use crate::rules::{FinalRound, Rules};

/// The chart has the name of the second.
pub(super) const TABLES: [&str; 2] = ["game", "win-chance"];

impl Answer for RaceResult {
    fn blocks(&self, context: &Context) -> Vec<Block<'_>> {
        let length = self.expected_turns.map(|turns| {
            format!("A game lasts {} turns on average, both players' together.", rounded(turns))
        });
        let adds = " adds the length of a game, and optimal play against the turn strategy.";
        let hint = (!self.is_full).then(|| context.spell(message![option("full"), adds]));
        let sentences = [
            Some(edge(self)),
            hands(self),
            Some(head_start(self)),
            length.or(hint),
            against_points(self),
        ];
        sentences.into_iter().flatten().map(Block::sentences).collect()
    }

    fn csv(&self) -> Table<'_> {
        let columns = "first_player_wins,error,head_start,first_player_wins_with_head_start,\
             expected_turns,optimal_beats_max_points,moving_first,moving_second,one_throw,\
             second_player_wins,versus_wins_moving_first";
        Table::of_records(TABLES[0], columns, std::slice::from_ref(self))
    }

    fn write_json(&self, out: &mut dyn Write, _: &Context) -> io::Result<()> {
        json::write(self, out)
    }

    fn sections(&self, context: &Context) -> Vec<Section> {
        let chart = self.win_chances.iter().map(|chances| chart(&self.players[0], chances));
        vec![Section::new("The game").with(Block::paragraphs(self.blocks(context))).with(chart)]
    }

    fn documents(&self, _: &Context) -> Vec<Document<'_>> {
        let chart = self.win_chances.iter().map(|chances| chart(&self.players[0], chances));
        Document::all(
            [self.csv()].into_iter().chain(self.win_chances.iter().map(table)),
            chart,
            None,
        )
    }
}

fn edge(game: &RaceResult) -> String {
    let (rules, first) = (&game.players[0], game.first_player_wins);
    let play = if game.one_throw {
        "has no [turn], so a turn is one throw and nobody has a choice"
    } else {
        "is solved for two players who both play to win"
    };
    let start =
        rules.game.map(|game| game.start).filter(|start| start.iter().any(|score| *score != 0));
    let start = start.map(|[first, second, others @ ..]| {
        let others =
            if others.iter().any(|start| *start != 0) { " (later seats play no part)" } else { "" };
        format!(", from scores of {} and {}{others},", grouped(first), grouped(second))
    });
    let start = start.unwrap_or_default();
    format!(
        "{} to {}{start} {play}. The first player wins {} of games ({first:.9}, converged to {:.0e}).",
        rules.name(),
        grouped(rules.game.map_or(0, |game| game.goal)),
        percent(first),
        game.error.max(1e-15),
    )
}

fn hands(game: &RaceResult) -> Option<String> {
    let hand = |rules: &Rules, starting: f64, other_starting: f64| {
        format!(
            "The hand of {} wins {} moving first and {} moving second.",
            rules.hand.names(rules.dice()),
            percent(starting),
            percent(1.0 - other_starting)
        )
    };
    let (first, second) = (game.first_player_wins, game.versus_wins_moving_first?);
    Some(format!(
        "{} {}",
        hand(&game.players[0], first, second),
        hand(game.players.get(1)?, second, first)
    ))
}

fn head_start(game: &RaceResult) -> String {
    match (game.head_start, game.first_player_wins_with_head_start) {
        (0, ..0.5) => {
            "The second player has the edge, so only the first could use a head start.".into()
        }
        (0, _) => {
            "No head start makes it fairer: even the smallest favours the second player by more."
                .into()
        }
        (points, chance) => format!(
            "The fairest head start for the second player is {}; the first then wins {} \
             ({chance:.6}).",
            grouped(points),
            percent(chance)
        ),
    }
}

fn against_points(game: &RaceResult) -> Option<String> {
    Some(format!(
        "Optimal play beats the turn strategy that scores most in {} of games: {} moving first, \
         {} moving second.",
        percent(game.optimal_beats_max_points?),
        percent(game.moving_first?),
        percent(game.moving_second?)
    ))
}

fn table(WinChances { scores, chances }: &WinChances) -> Table<'_> {
    let cells = scores.iter().cartesian_product(scores).zip(chances.iter().flatten());
    let rows = cells.map(|((mine, theirs), chance)| row![*mine, *theirs, *chance]);
    Table::new(TABLES[1], "mine,theirs,wins", rows)
}

fn chart(rules: &Rules, WinChances { scores, chances }: &WinChances) -> Chart {
    let scores = scores.iter().map(|score| *score as f64).collect_vec();
    let map = Map {
        x: Axis::new("Opponent's score (points)", Scale::Whole),
        y: Axis::new("Score of the player to move (points)", Scale::Whole),
        xs: scores.clone(),
        ys: scores,
        row_names: Vec::new(),
        row_marks: Vec::new(),
        contour: Some(0.5),
        values: chances.concat(),
        shading: Shading::Scale(Axis::new("Chance to win", Scale::Percent)),
    };
    let turn = match rules.game.map(|game| (game.final_round, game.piggyback)) {
        Some((FinalRound::LaterSeats, true)) => "a fresh turn of the first seat",
        Some((FinalRound::LaterSeats, false)) => "the first seat's turn",
        Some((_, true)) => "a fresh turn",
        _ => "a turn",
    };
    let note = format!(
        "At the start of {turn}, with both playing to win. On the white line the chances are even"
    );
    Chart {
        name: TABLES[1],
        subject: rules.name().into(),
        title: "chance to win".into(),
        note,
        plot: Plot::Map(map.into()),
    }
}
